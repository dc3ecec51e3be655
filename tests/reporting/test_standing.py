"""The report against a margin, and on one test set."""

import numpy as np
import pytest

import lcdlab as lab


def errors_with(gaps, rng):
    """The corrected test is exact for these: each learner's luck is shared by all ten splits."""
    luck = rng.normal(0, np.sqrt(1 / 9), len(gaps))
    errors = gaps + luck + rng.normal(size=(10, len(gaps)))
    return lab.Scores(errors, higher_is_better=False, test_train_ratio=1 / 9)


def leaderboard(**options):
    rng = np.random.default_rng(0)
    ease, skills = rng.random(2000), {"<b>big": 0.8, "mid": 0.79, "tiny": 0.6}
    luck = {name: np.where(rng.random(2000) < 0.8, ease, rng.random(2000)) for name in skills}
    marks = {name: luck[name] < skill for name, skill in skills.items()}
    return lab.Predictions.from_scores(marks, higher_is_better=True, **options)


def test_a_learner_far_behind_is_worse_and_not_undecided():
    report = lab.report(errors_with(np.array([0, 0.1, 4, 16]), np.random.default_rng(0)), margin=4)
    assert report.practical == {0: "equivalent", 1: "equivalent", 2: "undecided", 3: "worse"}
    assert (set(report.within_margin), report.undecided) == ({0, 1}, [2])
    assert list(report.table) == ["mean", "could_be_best", "behind_at_most", "within_margin"]
    assert "more than 4 behind the best: 3. Undecided: 2." in " ".join(repr(report).split())


def test_learners_just_at_the_margin_are_seldom_called_worse():
    rng, gaps, n_trials = np.random.default_rng(0), np.array([0, 0, 0, 2, 2, 2]), 200
    reports = (lab.report(errors_with(gaps, rng), margin=2) for _ in range(n_trials))
    wrong = np.mean(["worse" in report.practical.values() for report in reports])
    assert wrong <= 0.05 + 3 * np.sqrt(0.05 * 0.95 / n_trials)


@pytest.mark.parametrize("margin", [0.5, 1, 2, 3, 4])
def test_with_two_learners_worse_means_what_it_does_in_compare(margin):
    scores = errors_with(np.array([0, 3]), np.random.default_rng(1))
    is_worse = lab.compare(scores, 1, 0, margin=margin).practical == "worse"
    assert (lab.report(scores, margin=margin).practical == {0: "better", 1: "worse"}) == is_worse


@pytest.mark.parametrize("options", [{}, {"clusters": np.arange(2000) // 10}])
def test_a_leaderboard_says_which_could_be_first(options, tmp_path):
    results = leaderboard(**options)
    report = lab.report(results, margin=0.05)
    assert report.best.candidates == lab.best_set(results).candidates
    assert report.practical["tiny"] == "worse"
    assert f"{lab.interval(results, 'mid').low:.3f} to" in report.to_markdown()
    assert ("200 clusters" in report.paragraph) == bool(options)
    assert "split" not in repr(report) and "<b>big" not in report.to_html()
    report.save(tmp_path / "report.tex")
    assert (tmp_path / "report-ranking.png").exists()


def test_two_models_also_get_their_difference():
    marks = {"old": [0] * 12 + [1] * 8, "new": [1] * 20}
    report = lab.report(lab.Predictions.from_scores(marks, higher_is_better=True))
    assert report.pair.pvalue == pytest.approx(2 / 2**12)
    assert "p = 0.000488" in report.to_markdown()
