import json

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.cli import main
from lcdlab.reporting import reports
from lcdlab.reporting.baseline import against_baseline
from lcdlab.reporting.limits import check_size

WORDS, WHERE = "rows where Script is", {"Script": ["plain", "bold"]}
READERS = {
    "fold": (lab.read_scores, {"n_folds": 12, "split": "fold"}),
    "question": (lab.read_predictions, {}),
    "dataset": (lab.read_benchmark, {}),
}


def table(label):
    rng = np.random.default_rng(0)
    values = rng.uniform(0.6, 0.9, (18, 1)) + rng.normal(0, 0.01, (18, 3))
    frame = pd.DataFrame(values, columns=["a", "b", "c"]).rename_axis(label)
    return frame.assign(Script=np.repeat(["plain", "bold", "faint"], 6))


def read(label):
    reader, options = READERS[label]
    where = {"script": ["PLAIN", "bold"]}
    return reader(table(label), higher_is_better=True, where=where, **options)


@pytest.mark.parametrize("label", READERS)
def test_a_report_states_the_filter(label):
    results = read(label).select(["b", "a"])
    results.notes = ()
    assert results.where == WHERE
    for report in (lab.report(results), against_baseline(results, "a")):
        assert f"{WORDS} 'plain' or 'bold'" in report.paragraph
        assert report.to_dict()["where"] == WHERE
        forms = [str(report), report.to_markdown(), report.to_latex(fragment=True)]
        assert all(WORDS in " ".join(form.split()) for form in forms)


def test_each_metric_may_have_its_own_filter():
    plain = lab.read_predictions(read("question").table, higher_is_better=True)
    report = lab.report({"x": read("question"), "y": plain})
    assert "'bold' for x; all the rows for y." in report.paragraph
    assert WORDS in report.to_html()
    assert "rows where" not in str(lab.report(plain))


def test_the_command_states_the_filter(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    table("fold").to_csv("t.csv")
    line = "compare t.csv --higher-is-better --folds 6 --where script=bold -o r.json"
    assert main(line.split()) == 0
    assert f"{WORDS} 'bold'" in " ".join(capsys.readouterr().out.split())
    assert json.loads((tmp_path / "r.json").read_text())["where"] == {"Script": ["bold"]}


@pytest.mark.parametrize("label", READERS)
def test_the_filter_is_saved(label, tmp_path):
    read(label).save(tmp_path / "saved.json")
    assert READERS[label][0](tmp_path / "saved.json").where == WHERE


def large(kind, n_rows, n_learners):
    values = pd.DataFrame(np.random.default_rng(0).random((n_rows, n_learners))).add_prefix("m")
    return kind(values, higher_is_better=True)


@pytest.mark.parametrize(
    ("kind", "n_rows", "most"),
    [
        (lab.Benchmark, 20, 1000),
        (lab.Benchmark, 1000, 141),
        (lab.Scores, 10, 5000),
        (lab.Predictions.from_scores, 10, 500),
    ],
)
def test_too_large_a_report_is_refused_before_any_test(kind, n_rows, most, monkeypatch):
    monkeypatch.setattr(reports, "best_set", lambda *_, **__: pytest.fail("It set to work."))
    results = large(kind, n_rows, most + 1)
    check_size(results.select(results.learners[1:]))
    for given in (results, {"x": results, "y": results}):
        with pytest.raises(ValueError, match=f"takes up to {most:,} .* not {most + 1:,}"):
            lab.report(given)


def test_copies_among_a_searchs_candidates_do_not_count():
    columns = np.tile(np.random.default_rng(0).random((10, 3)), 2000)
    scores = lab.Scores(pd.DataFrame(columns), higher_is_better=True, test_train_ratio=1 / 9)
    assert len(lab.report(scores).best.groups) == 3


def test_the_command_refuses_too(tmp_path, capsys):
    large(lab.Benchmark, 30, 1001).save(path := tmp_path / "b.json")
    assert main(["compare", str(path)]) == 2
    assert "takes up to 816 learners" in capsys.readouterr().err
