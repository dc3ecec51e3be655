"""Invented numbers in the shapes of files that people bring, and advice that leads somewhere."""

import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.cli import main

FOLDER = Path(__file__).parent / "brought"
FIVE_FOLD = {"higher_is_better": True, "n_folds": 5}


@pytest.mark.parametrize(
    ("name", "options", "means", "pvalue"),
    [
        ("caret_resamples_regression", {"metric": "RMSE"}, [4.6235, 3.4124], 1.24e-6),
        ("tidymodels_folds", {"metric": "accuracy"}, [0.7420, 0.8118], 1.95e-5),
        ("benchmark_framework", FIVE_FOLD, [0.8962, 0.8452], 0.0199),
    ],
)
def test_the_right_values(name, options, means, pvalue):
    scores = lab.read_scores(FOLDER / f"{name}.csv", **options)
    assert list(scores.table.mean()) == pytest.approx(means, abs=6e-5)
    assert lab.compare(scores, *scores.names).pvalue == pytest.approx(pvalue, rel=0.005)


@pytest.mark.parametrize("options", [{}, FIVE_FOLD, {"higher_is_better": False, "n_folds": 10}])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("caret_resamples_regression", "several metrics: 'MAE', 'RMSE' and 'Rsquared'"),
        ("caret_one_model", "one learner's metrics"),
        ("pycaret_folds_with_mean", "one learner's metrics"),
        ("tuning_curve", "no scores by split"),
        ("means_only", "means alone cannot be tested. Keep each split's score"),
        ("optuna_trials", "means alone cannot be tested. Keep each split's score"),
        ("extra_factor", "Column 'script' tells such rows apart"),
        ("per_question_long", "an example in a test set"),
        ("per_question_wide", "an example in a test set"),
        ("many_datasets", "not splits of one data set"),
        ("mean_sd_cells", "If they are data sets"),
    ],
)
def test_a_refusal_gives_its_cause_whatever_the_options(name, cause, options):
    with pytest.raises(ValueError, match=cause):
        lab.read_scores(FOLDER / f"{name}.csv", **options)


def test_arff():
    scores = lab.read_scores(FOLDER / "weka_experiment.arff")
    assert scores.table.mean().to_dict() == {"J48": 84, "OneR": 72}


def test_several_learners_tables_lose_their_summary_rows():
    one = pd.read_csv(FOLDER / "pycaret_folds_with_mean.csv")
    other = one.assign(Accuracy=one["Accuracy"] - 0.1)
    scores = lab.read_scores({"lr": one, "dt": other}, metric="Accuracy")
    assert list(scores.table["lr"]) == list(one["Accuracy"][:-2])
    assert scores.higher_is_better and "'Mean' or 'Std'" in " ".join(scores.notes)


def test_runs_are_not_called_splits():
    scores = lab.read_scores(FOLDER / "seeds_one_split.csv", higher_is_better=True)
    with pytest.raises(ValueError, match=r"reruns on one split.*method='paired'"):
        lab.report(scores)
    text = " ".join(str(lab.report(scores, method="paired")).split())
    assert "train/test splits" not in text and "only the luck of training" in text


def advice_in(message):
    return re.findall(r"`(.*?)`", str(message))


def test_the_advice_on_an_extra_factor_can_be_pasted(capsys):
    path = FOLDER / "extra_factor.csv"
    with pytest.raises(ValueError) as refusal:
        lab.read_scores(path, **FIVE_FOLD)
    one, every = (eval(call, vars(lab)) for call in advice_in(refusal.value))
    assert lab.compare(one, "a", "b").pvalue == pytest.approx(0.7366, abs=1e-4)
    assert set(every.names) == {"a plain", "b plain", "a tuned", "b tuned"}

    assert main(["compare", str(path), "--higher-is-better", "--folds", "5"]) == 2
    for command, scores in zip(advice_in(capsys.readouterr().err), (one, every), strict=True):
        assert main(shlex.split(command)[1:]) == 0
        assert capsys.readouterr().out == f"{lab.report(scores)}\n"


WORDS = ["red", "tan", "blue", "pink", "grey", "gold", "teal", "lime", "navy", "plum"]
DOUBTFUL = {
    "transposed": lambda t: t.T.add_prefix("fold"),
    "unknown word for a fold": lambda t: t.rename_axis("Pli"),
    "splits named in words": lambda t: t.set_axis(pd.Index(WORDS, name="site")),
    "long, with such names": lambda t: (
        t.assign(site=WORDS).melt("site", var_name="model").set_index("site")
    ),
    "long, with an unknown word for a fold": lambda t: t.rename_axis("Pli").melt(
        var_name="model", ignore_index=False
    ),
    "long, with an unknown word for a learner": lambda t: t.melt(
        var_name="solver", ignore_index=False
    ),
    "train and test rows": lambda t: pd.concat([t.assign(split="train"), t.assign(split="test")]),
    "a setting that changes by fold": lambda t: (
        t.assign(site=WORDS).reset_index().melt(["fold", "site"]).set_index("fold")
    ),
}


@pytest.mark.parametrize("form", DOUBTFUL)
def test_following_a_refusals_call_gives_the_clean_result(form, table, read):
    with pytest.raises(ValueError) as refusal:
        read(DOUBTFUL[form](table).to_csv())
    call = next(call for call in advice_in(refusal.value) if call.startswith("read_scores"))
    scores = eval(call, vars(lab))
    assert scores.names == list(table)
    assert sorted(map(tuple, scores.table.to_numpy())) == sorted(map(tuple, table.to_numpy()))


@pytest.mark.parametrize("name", ["time", "date", "notes"])
def test_a_learner_with_a_remarks_name_never_vanishes_silently(name, table, read):
    table = table.rename(columns={"b": name})
    with pytest.raises(ValueError, match=f"a time or a property: '{name}'"):
        read(table.to_csv())
    assert read(table.to_csv(), learner=list(table)).names == list(table)


def test_named_columns_override_every_heading(table, long, read):
    long.columns = ["model", "fold", "n_test"]  # Each heading says something else.
    scores = read(long.to_csv(index=False), split="model", learner="fold", score="n_test")
    assert np.array_equal(scores.table, table)


def test_a_row_for_each_learner_and_a_column_for_each_fold(table, read):
    assert np.array_equal(read(table.T.add_prefix("fold").rename_axis("model")).table, table)
