import numpy as np
import pytest

import lcdlab as lab


def verdict(gap, noise, *, higher_is_better=True, **options):
    b = np.linspace(0.5, 0.6, 10)
    table = {"a": b + gap + noise * np.tile([1, -1], 5), "b": b}
    scores = lab.Scores(table, higher_is_better=higher_is_better, design=lab.Design.k_fold(10))
    return lab.compare(scores, "a", "b", **({"margin": 0.02, "method": "corrected"} | options))


@pytest.mark.parametrize(
    ("gap", "noise", "higher", "lower"),
    [
        (0.16, 0.01, "better", "worse"),
        (-0.16, 0.01, "worse", "better"),
        (0.005, 0.002, "equivalent", "equivalent"),
        (0.02, 0.005, "undecided", "undecided"),
        (0, 0.1, "undecided", "undecided"),
    ],
)
def test_the_four_verdicts_follow_the_metrics_direction(gap, noise, higher, lower):
    assert verdict(gap, noise).practical == higher
    assert verdict(gap, noise, higher_is_better=False).practical == lower


@pytest.mark.parametrize(("higher_is_better", "answers"), [(True, "greater"), (False, "less")])
def test_only_the_bound_on_the_bad_side_answers_no_worse_than(
    higher_is_better, answers, alternative
):
    result = verdict(0, 0.002, higher_is_better=higher_is_better, alternative=alternative)
    assert result.no_worse == (alternative in (answers, "two-sided"))
    assert result.practical == ("equivalent" if alternative == "two-sided" else "undecided")
    assert ("by no more than" in repr(result)) == (alternative == answers)
    assert "no better" not in repr(result) and "no worse" not in repr(result)


def test_with_no_spread_it_is_undecided():
    with pytest.warns(lab.StatisticsWarning, match="no spread"):
        assert verdict(0.1, 0).practical == "undecided"


def test_a_margin_in_points_is_questioned_and_one_with_no_interval_refused():
    with pytest.warns(lab.StatisticsWarning, match="pass 0.02"):
        verdict(0.1, 0.01, margin=2)
    marks = lab.Predictions.from_scores({"a": [1, 0] * 20, "b": [1, 1] * 20}, higher_is_better=True)
    assert lab.compare(marks, "a", "b", margin=0.1).practical == "worse"
    with pytest.raises(ValueError, match="gives none"):
        lab.compare(marks, "a", "b", margin=0.1, method="permutation")


def test_the_picture_has_the_margin_and_the_verdict():
    ax = lab.plots.intervals(verdict(0.16, 0.01))
    (band,) = ax.patches
    assert (band.get_x(), band.get_width()) == pytest.approx((-0.02, 0.04))
    assert ax.get_xlim()[0] < -0.02
    assert [label.get_text() for label in ax.child_axes[0].get_yticklabels()] == ["better"]


@pytest.mark.parametrize("higher_is_better", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_many_learners_are_read_against_the_margin_as_each_pair_is(seed, higher_is_better):
    rng = np.random.default_rng(seed)
    table = dict(zip("abcd", rng.normal([[0.5], [0.5], [0.52], [0.6]], 0.01, (4, 10)), strict=True))
    scores = lab.Scores(table, higher_is_better=higher_is_better, design=lab.Design.k_fold(10))
    pairs = lab.compare_all(scores, margin=0.03).table
    for (a, b), row in pairs.iterrows():
        one = lab.compare(scores, a, b, margin=0.03, confidence=1 - 0.05 / len(pairs))
        assert (row["practical"], row["no_worse"]) == (one.practical, one.no_worse)
    best = lab.best_set(scores, margin=0.03)
    assert best.within_margin == best.table.index[best.table["behind_at_most"] <= 0.03].tolist()
    assert best.practical["d"] == ("better" if higher_is_better else "worse")
    assert best.candidates == lab.best_set(scores).candidates


def test_under_a_textbook_test_learners_that_never_differ_are_undecided(a):
    scores = lab.Scores({"a": a, "b": a}, higher_is_better=True, design=lab.Design.k_fold(10))
    with pytest.warns(lab.StatisticsWarning):
        pairs = lab.compare_all(scores, method="corrected", margin=0.01)
        best = lab.best_set(scores, method="corrected", margin=0.01)
    assert {*pairs.table["practical"], *best.practical.values()} == {"undecided"}
