"""The gap within each group."""

import json

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.meta_analysis import combine_effects
from statsmodels.stats.multitest import multipletests

import lcdlab as lab
from benchmarks.beyond_luck import grouped
from lcdlab import subgroups

WORLD = lab.studies.WornDisplays()
MARKS = WORLD.sample(2000, rng=0).rename(index="q{}".format)
RESULTS = lab.Predictions.from_scores(MARKS[["A", "B"]], higher_is_better=True)


def test_each_row_is_the_comparison_within_its_group_at_a_shared_level():
    by = MARKS["display"] + np.where(np.arange(2000) % 2, " odd", " even")
    found = subgroups(RESULTS, "A", "B", by=by, margin=0.02)
    assert list(found.table) == list(lab.compare_all(RESULTS, margin=0.02).table)
    for group, row in found.table.iterrows():
        part = lab.Predictions.from_scores(MARKS[by == group][["A", "B"]], higher_is_better=True)
        one = lab.compare(part, "A", "B", confidence=1 - 0.05 / 4, margin=0.02)
        assert (row["low"], row["high"], row["pvalue"]) == pytest.approx(
            (one.low, one.high, one.pvalue)
        )
        assert (row["practical"], found.sizes[group]) == (one.practical, len(part))
    holm = multipletests(found.table["pvalue"], method="holm")[1]
    np.testing.assert_allclose(found.table["adjusted"], holm)


def test_on_large_groups_the_test_is_cochrans_q():
    rng, by = np.random.default_rng(0), np.arange(60_000) % 3
    gap = pd.Series(rng.normal(0.02 * by, 1 + by))
    results = lab.Predictions.from_scores({"a": gap, "b": 0 * gap}, higher_is_better=True)
    theirs = combine_effects(
        gap.groupby(by).mean().to_numpy(), gap.groupby(by).sem().to_numpy() ** 2
    )
    found = subgroups(results, "a", "b", by=by)
    assert found.statistic == pytest.approx(theirs.q, rel=0.01)
    assert found.pvalue == pytest.approx(theirs.test_homogeneity().pvalue, rel=0.1)
    assert subgroups(results, "b", "a", by=by, confidence=0.8).pvalue == pytest.approx(found.pvalue)


@pytest.mark.parametrize(
    "name", ["losses, groups of 3 of 200", "40 patients, opposite in the two groups"]
)
def test_the_intervals_hold_together_and_equal_gaps_seldom_differ(name):
    setting = next(each for each in grouped.settings() if each.name == name)
    row = setting.measure(120, np.random.default_rng(0)).iloc[0]
    most = 0.05 + 3 * np.sqrt(0.05 * 0.95 / 120)
    assert (
        row["question"] == "equal" and 1 - row["coverage"] < most and row["rejection_rate"] < most
    )


@pytest.mark.parametrize(
    "by",
    [
        MARKS["display"].sample(frac=1, random_state=0),
        MARKS["display"].to_dict(),
        MARKS["display"].tolist(),
        MARKS["display"].astype("category"),
        pd.concat([MARKS["display"], pd.Series({"training example": "old"})]),
    ],
    ids=["shuffled", "mapping", "list", "category", "more labels"],
)
def test_groups_in_any_form_give_the_same_table(by):
    expected = subgroups(RESULTS, "A", "B", by=MARKS["display"]).table
    found = subgroups(RESULTS, "A", "B", by=by).table
    pd.testing.assert_frame_equal(found, expected, check_names=False)


@pytest.mark.parametrize(
    ("by", "message"),
    [
        ("display", r"by=table\['display'\]"),
        (["x"] * 2000, "2 to 200 groups, not 1"),
        (range(2000), "2 to 200 groups, not 2,000"),
        (["x", "y"], "each of the 2,000 rows"),
        ([None] + ["x"] * 1999, "no group for 1"),
    ],
)
def test_bad_groups_are_refused(by, message):
    with pytest.raises(ValueError, match=message):
        subgroups(RESULTS, "A", "B", by=by)


def test_a_long_tables_row_numbers_are_not_taken_for_its_questions():
    table = MARKS.assign(question=np.arange(2000, 0, -1))
    long = table.melt(["question", "display"], var_name="model", value_name="correct")
    results = lab.read_predictions(long)
    for by in ("display", long["display"]):
        with pytest.raises(ValueError, match=r"table.set_index\('question'\)\['display'\]"):
            subgroups(results, "A", "B", by=by)
    found = subgroups(results, "A", "B", by=long.set_index("question")["display"])
    pd.testing.assert_frame_equal(
        found.table, subgroups(RESULTS, "A", "B", by=MARKS["display"]).table
    )


def test_the_groups_may_be_the_index():
    results = lab.Predictions.from_scores(MARKS.set_index("display"), higher_is_better=True)
    expected = subgroups(RESULTS, "A", "B", by=MARKS["display"]).table
    pd.testing.assert_frame_equal(subgroups(results, "A", "B", by="display").table, expected)


def test_ordered_categories_keep_their_order():
    by = pd.Categorical(MARKS["display"], ["worn", "new"])
    assert subgroups(RESULTS, "A", "B", by=by).table.index.tolist() == ["worn", "new"]


def test_a_group_with_no_score_keeps_its_row_and_is_named():
    data = lab.LCD().sample(400, rng=0)
    answers = {"e": (data.X[:, 4] > 0).astype(int), "f": (data.X[:, 5] > 0).astype(int)}
    by = np.where(data.digit == 1, "ones", np.where(np.arange(400) % 2, "odd", "even"))
    with pytest.warns(lab.StatisticsWarning, match="In 'ones': There are too few"):
        found = subgroups(
            lab.Predictions(data.y, answers, metric="f1"), "e", "f", by=by, margin=0.1
        )
    ones = found.table.loc["ones"]
    assert np.isnan(ones["low"]) and (ones["winner"], ones["practical"]) == (None, "undecided")
    assert found.pvalue > 0 and "nan" not in repr(found).lower().split()
    assert lab.plots.intervals(found).get_title("left") == "e − f, in each group"
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["pvalue"] == found.pvalue


def test_a_judge_is_corrected_within_each_group():
    judged, trusted = lab.studies.JudgedReaders().sample(20_000, rng=0)
    results = lab.Predictions.from_scores(judged, higher_is_better=True, checked=trusted[:400])
    table = subgroups(results, "A", "B", by=np.arange(20_000) % 2).table
    assert table["winner"].isna().all() and (table["high"] - table["low"] > 0.05).all()


def test_splits_are_refused():
    scores = lab.Scores({"a": [0.1, 0.2], "b": [0.2, 0.4]}, higher_is_better=True)
    with pytest.raises(TypeError, match="Predictions"):
        subgroups(scores, "a", "b", by=[0, 1])


def test_the_plain_data_say_what_the_result_says():
    found = subgroups(RESULTS, "A", "B", by=MARKS["display"])
    data = found.to_dict()
    assert (data["verdict"], data["differs"]) == (found.verdict, True)
