import io
import re
import sys

import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.cli import main

TABLE = pd.DataFrame(
    {
        "naïve 模型": [0.81, 0.84, 0.79, 0.88, 0.83, 0.86, 0.80, 0.85, 0.82, 0.87],
        "metric=cosine": [0.80, 0.81, 0.80, 0.85, 0.80, 0.85, 0.77, 0.85, 0.79, 0.85],
    }
)
USUAL = ("--higher-is-better", "--folds", "10")


@pytest.fixture
def path(tmp_path):
    TABLE.to_csv(tmp_path / "scores.csv")
    return tmp_path / "scores.csv"


@pytest.fixture
def compare(capsys):
    return lambda *arguments: (main(["compare", *map(str, arguments)]), *capsys.readouterr())


@pytest.mark.parametrize("ratio", [("--folds", "10"), ("--test-train-ratio", "1/9")])
def test_it_prints_the_report(ratio, path, compare):
    given = {"n_folds": 10} if "--folds" in ratio else {"test_train_ratio": 1 / 9}
    report = lab.report(lab.read_scores(TABLE, higher_is_better=False, **given), margin=0.02)
    assert compare(path, "--lower-is-better", *ratio, "--margin", 0.02) == (0, f"{report}\n", "")
    assert report.best.winner == "metric=cosine"


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        ((), "--lower-is-better"),
        (USUAL[:1], "--folds 10"),
        ((*USUAL[:2], "3"), "--folds 3 needs"),
        ((*USUAL[:2], "1"), "--folds must"),
        ((*USUAL, "--test-train-ratio", "0.5"), "--test-train-ratio 0.5 contradicts"),
        ((*USUAL, "--dataset", "iris"), "--dataset 'iris'"),
        ((*USUAL, "--encoding", "ascii"), "--encoding 'cp1252'"),
        ((*USUAL, "--confidence", "95"), "--confidence must"),
        ((*USUAL, "--margin", "0"), "--margin must"),
    ],
)
def test_messages_name_flags(arguments, flag, path, compare):
    status, out, err = compare(path, *arguments)
    assert (status, out) == (2, "")
    assert flag in err
    assert not re.search(r"\w=|[a-z]_[a-z]", err)


def test_advice_names_flags_but_names_are_left_alone(path, compare):
    _, out, _ = compare(path, *USUAL[:2], "5", "--method", "paired")
    assert "--method cautious" in " ".join(out.split())
    TABLE.assign(**{"metric=cosine": None}).to_csv(path)
    assert "metric=cosine" in compare(path, *USUAL)[2]


def test_doubts_about_the_file_are_printed(path, compare):
    TABLE.rename_axis("fold").to_csv(path)
    status, _, err = compare(path, *USUAL[:2], "5")
    assert status == 0
    assert re.match("Warning: .*pass --folds 10", err)


def test_it_saves_but_never_over_its_input(path, compare, monkeypatch):
    assert compare(path, *USUAL, "-o", path.with_suffix(".html"))[0] == 0
    assert "naïve 模型 is the best" in path.with_suffix(".html").read_text(encoding="utf-8")
    source = path.rename(path.with_suffix(".md"))
    before = source.read_bytes()
    monkeypatch.chdir(source.parent)
    for name in (source, "~/scores.md"):
        monkeypatch.setenv("HOME", str(source.parent))
        monkeypatch.setenv("USERPROFILE", str(source.parent))
        status, _, err = compare("scores.md", *USUAL, "-o", name)
        assert (status, "overwrite" in err, source.read_bytes()) == (2, True, before)


def test_a_console_that_lacks_a_letter(path, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["compare", str(path), *USUAL]) == 0
    assert r"naïve \u6a21\u578b is the best" in console.buffer.getvalue().decode("cp1252")


def test_a_missing_file(tmp_path, compare):
    status, _, err = compare(tmp_path / "absent.csv")
    assert (status, "absent.csv" in err) == (2, True)


def test_names_and_paths_may_have_equals_signs(tmp_path, compare, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for i, name in enumerate(TABLE):
        TABLE[name].rename("accuracy").to_csv(f"C={i}.csv")
    assert "'C=0' and 'C=1'" in compare("C=0=C=0.csv", "C=1=C=1.csv", "--folds", 10)[1]
