"""Logs written by the tools themselves, against the means that each tool printed.

Inspect 0.3.299 ran six sums through mockllm, and lm-evaluation-harness 0.4.13 ran twelve through
its dummy model, with --log_samples.
"""

import gzip
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.cli import main

FOLDER = Path(__file__).parent / "logs"
INSPECT = {name: FOLDER / f"inspect_{name}.eval" for name in ("owl", "fox")}
HARNESS = {name: FOLDER / f"harness_sums_{name}.jsonl" for name in ("owl", "fox")}


def refusal(source, **options):
    with pytest.raises(ValueError) as error:
        lab.read_predictions(source, **options)
    return str(error.value)


def means_by_advice(source):
    calls = re.findall("`(.*?)`", refusal(source))
    return [eval(call, vars(lab)).means.tolist() for call in calls]


@pytest.fixture
def save(tmp_path):
    def save(content, name="log.json"):
        (tmp_path / name).write_text(json.dumps(content))
        return tmp_path / name

    return save


@pytest.fixture
def log():
    return json.loads(gzip.decompress((FOLDER / "inspect_fox.json.gz").read_bytes()))


def test_epochs_are_averaged_within_each_question():
    results = lab.read_predictions(INSPECT)
    assert len(results) == 6 and results.higher_is_better and not results.marked.has_runs
    assert results.means.tolist() == pytest.approx([0.9444444, 0.2777778])
    assert results.table.sem().tolist() == pytest.approx([0.0555556, 0.1024394])
    assert lab.read_predictions(INSPECT | {"fox": FOLDER / "inspect_fox.json.gz"}) == results
    assert lab.read_predictions(INSPECT, cluster="metadata.topic").marked.n_units == 2


def test_a_task_that_takes_the_best_epoch():
    means = lab.read_predictions(FOLDER / "inspect_best_of_three.eval").means
    assert means.to_dict() == pytest.approx({"mockllm/fox": 2 / 3})


def test_several_scorers():
    path = FOLDER / "inspect_two_scorers.eval"
    assert means_by_advice(path) == [[0.75]]
    assert lab.read_predictions(path, score="parts_half").means.tolist() == [0.5]


def test_logs_that_cannot_be_compared(log, save):
    assert "log_samples=True" in refusal(FOLDER / "inspect_no_samples.json")
    assert "status 'error'" in refusal(save(log | {"status": "error"}))
    assert "not laid out as expected" in refusal(save(log | {"samples": [{"id": 1}]}))
    other = [sample | {"input": "another task"} for sample in log["samples"]]
    assert "'input' is both" in refusal(INSPECT | {"fox": save(log | {"samples": other})})
    log["samples"][2]["scores"] = {}
    assert "missing for 1 of the examples: 3" in refusal(save(log))
    with pytest.raises(ValueError, match=r"logs of Inspect: `read_predictions"):
        lab.read_scores(INSPECT)


def test_the_harness():
    assert np.allclose(means_by_advice(HARNESS), [[0.5, 0.3333]], atol=1e-4)
    means = lab.read_predictions(HARNESS, score="acc_norm").means
    assert means.tolist() == pytest.approx([0.4167, 0.0833], abs=1e-4)
    assert "--log_samples" in refusal(FOLDER / "harness_results.json")


def test_the_harness_with_two_filters(tmp_path):
    rows = map(json.loads, (FOLDER / "harness_words.jsonl").read_text().splitlines())
    lines = [json.dumps({key: x for key, x in row.items() if key != "filter"}) for row in rows]
    (older := tmp_path / "older.jsonl").write_text("\n".join(lines))
    for path in (FOLDER / "harness_words.jsonl", older):
        assert np.allclose(means_by_advice({"a": path}), [[2 / 3], [0]])


@pytest.mark.parametrize(("files", "flags"), [(INSPECT, []), (HARNESS, ["--score", "acc"])])
def test_the_command_knows_a_log(files, flags, capsys):
    assert main(["compare", *(f"{name}={path}" for name, path in files.items()), *flags]) == 0
    assert "2 models on" in capsys.readouterr().out


def test_other_json(save):
    marks = {"owl": [True] * 7 + [False], "fox": [True] * 3 + [False] * 5}
    nested = {
        m: {f"t{i}": {"resolved": x, "cost": 1} for i, x in enumerate(marks[m])} for m in marks
    }
    assert lab.read_predictions(save(nested)).means.to_dict() == {"owl": 7 / 8, "fox": 3 / 8}
    deep = [{"instance_id": i, "trial": 0, "n": 4, "stats": [{"a": 1}, {"b": i}]} for i in range(5)]
    by_example = {key: {model: nested[model][key] for model in marks} for key in nested["owl"]}
    for content in (deep, by_example, nested["owl"], {"model": "owl", "rows": deep}, [1, 2], {}):
        assert "pass a DataFrame" in refusal({"a": save(content), "b": save(content)})
    table = pd.DataFrame({"model": np.repeat([*marks], 8), "id": [*range(8)] * 2})
    table["score"] = marks["owl"] + marks["fox"]
    assert lab.read_predictions(table, higher_is_better=True).means["owl"] == 7 / 8


def test_several_answers_under_any_heading():
    rows = [(m, q, t, t < q + (m == "a")) for m in "ab" for q in range(3) for t in range(2 + q % 2)]
    table = pd.DataFrame(rows, columns=["model", "question", "sample", "correct"])
    expected = table.groupby(["question", "model"])["correct"].mean().unstack()
    assert np.array_equal(lab.read_predictions(table).table, expected)
    renamed = table.rename(columns={"sample": "Versuch"})
    assert "sample='Versuch'" in refusal(renamed)
    assert np.array_equal(lab.read_predictions(renamed, sample="Versuch").table, expected)
