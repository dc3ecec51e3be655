import inspect
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.cli import main
from lcdlab.cli.compare import KINDS, READING

LONG = Path(__file__).parents[1] / "reading" / "brought" / "per_question_long.csv"


@pytest.fixture
def compare(capsys):
    return lambda *arguments: (main(["compare", *map(str, arguments)]), *capsys.readouterr())


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_option_of_a_reader_has_a_flag(kind):
    assert {"source", *READING, *kind.reading} == set(inspect.signature(kind.read).parameters)


def test_the_refusal_of_examples_as_splits_can_be_pasted(compare):
    status, _, err = compare(LONG, "--folds", 5)
    (command,) = re.findall(r"`(.*?)`", err)
    assert status == 2 and command.endswith("--rows examples")
    assert compare(*shlex.split(command)[2:])[1] == f"{lab.report(lab.read_predictions(LONG))}\n"


def test_a_saved_file_says_what_its_rows_are(compare, tmp_path):
    lab.read_predictions(LONG).save(path := tmp_path / "saved.json")
    assert compare(path)[1] == f"{lab.report(lab.read_predictions(path))}\n"
    assert "--rows examples" in compare(path, "--rows", "splits")[2]


def test_one_file_gives_one_report(compare, tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).integers(2, size=(200, 3)), columns=[*"yab"])
    table.to_csv(path := tmp_path / "answers.csv")
    usual = (path, "--rows", "examples", "--truth", "y", "--metric", "f1", "--resamples", 499)
    usual += ("--method", "bootstrap")
    results = lab.read_predictions(path, truth="y", metric="f1")
    options = {"method": "bootstrap", "n_resamples": 499}
    expected = [f"{lab.report(results, rng=seed, **options)}\n" for seed in (0, 1)]
    assert [compare(*usual)[1], compare(*usual, "--seed", 1)[1]] == expected
    assert expected[0] != expected[1]


def test_a_file_for_each_model(compare, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, rows in pd.read_csv(LONG).groupby("system"):
        rows[["question", "correct"]].to_csv(f"{name}.md", index=False)
    files = ("large=big.md", "small.md", "--rows", "examples")
    assert "large is the best" in compare(*files)[1]
    assert "overwrite" in compare(*files, "-o", "small.md")[2]
    assert "Two learners would be called 'small'" in compare("small=big.md", *files[1:])[2]
    assert "large=big.md small.md --rows examples" in compare(*files[:2])[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--cluster", "topic"), "--cluster goes with --rows examples"),
        (("--rows", "examples", "--folds", 5), "--folds goes with --rows splits"),
        (("--rows", "examples", "--truth", "y"), "--truth 'y' is not there"),
        (("--rows", "examples", "--method", "corrected"), "is not for one test set"),
    ],
)
def test_messages_name_flags(arguments, message, compare):
    status, out, err = compare(LONG, *arguments)
    assert (status, out) == (2, "") and message in err
