import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from benchmarks import audit_gate
from lcdlab.cli import compare as command
from lcdlab.cli import main
from lcdlab.reporting.baseline import against_baseline

ROOT = Path(__file__).parents[2]
GATE = "--baseline old --margin 0.02 --gate -o result.json"
MARKS = "marks.csv --rows examples --higher-is-better"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    try:
        return main(["compare", *line.split()])
    except SystemExit as stop:
        return stop.code


def result():
    return json.loads(Path("result.json").read_text(), parse_constant=pytest.fail)


def gate(results, margin=0.02):
    return against_baseline(results, "old", margin=margin, is_gate=True)


def marks(n, gap=0.0, seed=0):
    table = audit_gate.marks(np.random.default_rng(seed), 1, n=n, gap=gap)[0].table
    return table.astype(int).set_axis(["old", "new"], axis=1).rename_axis("question")


def of_kind(rows, gain, metric):
    """The new model is truly better by `gain`. Losses are 1 minus the accuracy."""
    rng, n = np.random.default_rng(0), {"splits": 10, "examples": 500, "datasets": 20}[rows]
    old = rng.uniform(0.8, 0.9, n)
    table = pd.DataFrame({"old": old, "new": old + gain + rng.normal(0, 0.003, n)})
    table = {"accuracy": table, "log_loss": 1 - table, "neg_log_loss": table - 1}[metric]
    options = {"higher_is_better": metric != "log_loss", "metric": metric}
    if rows == "splits":
        return lab.Scores(table, design=lab.Design.k_fold(10), **options)
    return (lab.Benchmark if rows == "datasets" else lab.Predictions.from_scores)(table, **options)


@pytest.mark.parametrize("metric", ["accuracy", "log_loss", "neg_log_loss"])
@pytest.mark.parametrize("rows", ["splits", "examples", "datasets"])
@pytest.mark.parametrize(("gain", "code"), [(0.1, 0), (0, 0), (-0.1, 1)])
def test_every_kind_and_direction(rows, metric, gain, code):
    of_kind(rows, gain, metric).save("saved.json")
    assert run("saved.json " + GATE.replace("0.02", "0.05")) == code == result()["exit_code"]
    (row,) = result()["table"]
    assert row["low"] < row["gain"] == pytest.approx(gain, abs=0.005)
    assert row["gain"] < row["high"]


@pytest.mark.parametrize("margin", [0.01, 0.02])
def test_a_regression_of_four_points_fails(margin, capsys):
    marks(5000, -0.04).to_csv("marks.csv")
    assert run(f"{MARKS} {GATE} --margin {margin}") == 1
    assert "FAIL: at 95% confidence, new is worse than old" in capsys.readouterr().out
    assert result()["outcome"] == "fail"
    assert run(f"{MARKS} --baseline old --margin {margin} -o result.json") == 0
    assert (result()["outcome"], result()["exit_code"]) == ("fail", 0)
    assert run(f"{MARKS} --baseline old -o result.json") == 0
    assert result()["verdict"] == "At 95% confidence, new is worse than old."
    assert run(f"{MARKS} -o result.json") == 0
    assert result()["best"]["winner"] == "old"


def unchanged(what, n):
    rng = np.random.default_rng(0)
    y, right = np.arange(n) % 2, rng.random(n) < 0.8
    if what == "f1":
        return lab.Predictions(y, dict.fromkeys(["old", "new"], y ^ ~right), metric="f1")
    table = dict.fromkeys(["old", "new"], rng.random(n) if what == "losses" else right)
    clusters = np.arange(n) // 2 if what == "clusters" else None
    return lab.Predictions.from_scores(table, higher_is_better=what != "losses", clusters=clusters)


@pytest.mark.parametrize("what", ["marks", "losses", "f1", "clusters"])
def test_an_unchanged_model_passes_once_there_are_as_many_examples_as_advised(what):
    small = gate(unchanged(what, 10))
    assert small.exit_code == 3
    assert f"about {small.rows_needed:,} examples" in small.advice
    assert gate(unchanged(what, small.rows_needed)).exit_code == 0
    assert gate(unchanged(what, small.rows_needed // 8)).exit_code == 3


@pytest.mark.parametrize(("lost", "code"), [(5, 0), (12, 1)])
def test_the_advised_size_settles_it_if_the_gap_stays(lost, code):
    def table(times):
        counts = np.array([lost, 5, 190 - lost, 5]) * times
        columns = {"old": np.repeat([1, 0, 1, 0], counts), "new": np.repeat([0, 1, 1, 0], counts)}
        return lab.Predictions.from_scores(columns, higher_is_better=True)

    times = -(-gate(table(1)).rows_needed // 200)
    assert (gate(table(times)).exit_code, gate(table(times // 4)).exit_code) == (code, 3)


def test_a_judges_doubt_is_not_put_down_to_too_few_examples():
    table = marks(1000)
    checked = marks(1000, seed=1)[:50]
    found = gate(lab.Predictions.from_scores(table, higher_is_better=True, checked=checked))
    assert (found.exit_code, found.rows_needed) == (3, None)
    assert "judge's marks" in found.advice


def test_copies_share_their_verdict_and_one_failure_decides():
    table = marks(3000, -0.06).assign(twin=lambda t: t["new"], same=lambda t: t["old"])
    found = gate(lab.Predictions.from_scores(table, higher_is_better=True))
    assert found.table["outcome"].to_dict() == {"new": "fail", "twin": "fail", "same": "pass"}
    assert found.exit_code == 1


@pytest.mark.parametrize("others", [[], ["fine"]])
@pytest.mark.parametrize("rows", ["splits --folds 10", "datasets"])
def test_a_missing_score_never_passes(rows, others):
    table = of_kind("splits", 0.1, "accuracy").table.assign(fine=lambda t: t["new"])
    table.loc[table.index[3], "new"] = np.nan
    table = table[["old", "new", *others]].set_axis(range(10))
    table.rename_axis("dataset" if rows == "datasets" else "fold").to_csv("t.csv")
    assert run(f"t.csv --rows {rows} --higher-is-better {GATE}") == 3
    assert result()["table"][0]["gain"] is None and "missing" in result()["advice"]
    assert run(f"t.csv --rows {rows} --higher-is-better {GATE} --baseline new") == 2


def test_no_bound_is_null_and_undecided():
    lab.Benchmark({"old": [0.7, 0.8], "new": [0.9, 0.95]}, higher_is_better=True).save("b.json")
    assert run(f"b.json {GATE}") == 3
    assert (result()["table"][0]["low"], result()["rows_needed"]) == (None, None)


@pytest.mark.parametrize(
    "line",
    [
        f"{MARKS} --gate --margin 0.02 -o result.json",
        f"{MARKS} --gate --baseline old -o result.json",
        f"{MARKS} {GATE} --baseline olde",
        *(f"{MARKS} {GATE} --margin={margin}" for margin in ("2", "0", "nan", "-1", "", "2%")),
        f"{MARKS} {GATE} --learner old",
        f"{MARKS} {GATE} --method permutation",
        f"{MARKS} {GATE} --unknown",
        f"absent.csv {GATE}",
    ],
)
def test_bad_input_gives_two_and_withdraws_the_earlier_pass(line):
    marks(300).assign(new=lambda t: t["old"]).to_csv("marks.csv")
    assert run(f"{MARKS} {GATE}") == 0
    assert run(line) == 2
    assert (result()["outcome"], result()["exit_code"]) == ("error", 2)


def test_an_unexpected_failure_is_no_verdict(monkeypatch, capsys):
    def crash(*_, **__):
        seen.append(result()["outcome"])  # What a killed process would leave.
        raise ZeroDivisionError

    marks(3000).to_csv("marks.csv")
    seen = [run(f"{MARKS} {GATE}")]
    monkeypatch.setattr(command, "against_baseline", crash)
    assert (run(f"{MARKS} {GATE}"), seen) == (2, [0, "error"])
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["result.json", "result.html"])
def test_a_failure_leaves_other_files_and_says_so(name, capsys):
    Path(name).write_text('{"mine": 1}')
    assert run(f"absent.csv {GATE} -o {name}") == 2
    assert Path(name).read_text() == '{"mine": 1}'
    assert "not this run's result" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["r.md", "r.tex", "r.html"])
def test_the_other_formats(name):
    marks(3000, -0.06).to_csv("marks.csv")
    assert run(f"{MARKS} {GATE} -o {name}") == 1
    assert "FAIL: at 95" in Path(name).read_text()


def test_an_advised_command_is_still_a_gate(capsys):
    marks(3000, -0.06).to_csv("marks.csv")
    assert run(f"marks.csv --higher-is-better {GATE}") == 2
    advised = re.search("`lcdlab compare (.*?)`", capsys.readouterr().err)[1]
    assert run(advised.replace("'", "")) == 1


def test_the_recipe_in_the_docs():
    recipe = re.search(r"```sh\n(.*?)```", (ROOT / "docs" / "gate.md").read_text("utf-8"), re.S)[1]
    assert len(recipe.splitlines()) == 5
    table = marks(3000, -0.06)
    table["old"].rename("correct").to_csv("main.csv")
    Path("evaluate.py").write_text(f"print({table['new'].rename('correct').to_csv()!r}, end='')")
    tools = 'python() { "$PYTHON" "$@"; }; lcdlab() { python -m lcdlab "$@"; }\n'
    environment = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(["sh", "-c", tools + recipe], env=environment, capture_output=True)
    assert (done.returncode, result()["outcome"]) == (1, "fail")


@pytest.mark.parametrize(("world", "k"), [("Marks on 2,000 examples", 1), ("20 data sets", 5)])
def test_a_model_on_the_margin_seldom_passes_or_fails(world, k):
    rates = audit_gate.mistakes(audit_gate.WORLDS[world], k, 200, np.random.default_rng(0))
    assert rates.max() <= 0.025 + 3 * np.sqrt(0.025 * 0.975 / 200)


def test_a_first_run_that_fails_still_writes_its_file(tmp_path):
    result = tmp_path / "first.json"
    flags = ["--baseline", "main", "--margin", "0.02", "--gate", "-o", str(result)]
    assert main(["compare", str(tmp_path / "absent.csv"), *flags]) == 2
    assert json.loads(result.read_text())["outcome"] == "error"
