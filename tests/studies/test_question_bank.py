"""The simulated benchmark against its stated truth, within four Monte Carlo standard errors."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lcdlab as lab
from lcdlab.studies import QuestionBank
from lcdlab.studies.examples import question_bank as parts

TRUTH = {"poor": 0.05, "fair": 0.7, "good": 0.9}
BANK = QuestionBank(TRUTH)


def assert_mean(values, expected):
    assert abs(np.mean(values) - expected) < 4 * stats.sem(values)


def both_right(correlation):
    level = stats.norm.ppf(0.7)
    return stats.multivariate_normal(cov=[[1, correlation], [correlation, 1]]).cdf([level, level])


@pytest.mark.parametrize("per_topic", [1, 5])
def test_the_true_accuracies_are_the_long_run_scores(per_topic):
    by_topic = BANK.sample(100_000, per_topic, rng=0).groupby("topic").mean()
    for name, accuracy in TRUTH.items():
        assert_mean(by_topic[name], accuracy)
    assert BANK.accuracies.to_dict() == TRUTH


def test_they_are_also_the_mean_over_training_runs():
    samples = [BANK.sample_runs(1000, 2, rng=seed) for seed in range(300)]
    for name, accuracy in TRUTH.items():
        assert_mean([np.mean(list(runs[name].values())) for runs in samples], accuracy)


def test_marks_share_the_luck_of_their_topic_question_and_model():
    marks = QuestionBank({"A": 0.7, "B": 0.7}).sample(200_000, 2, rng=1)
    a, b = (marks[name].to_numpy().reshape(-1, 2) for name in "AB")
    assert_mean(a[:, 0] * b[:, 0], both_right(parts.TOPIC_EASE + parts.QUESTION_EASE))
    assert_mean(a[:, 0] * a[:, 1], both_right(parts.TOPIC_EASE + parts.TOPIC_STRENGTH))
    assert_mean(a[:, 0] * b[:, 1], both_right(parts.TOPIC_EASE))
    assert_mean(a[::2, 0] * a[1::2, 0], 0.7**2)


def test_two_runs_of_a_model_share_all_but_the_luck_of_training():
    bank = QuestionBank({"A": 0.7})
    samples = [bank.sample_runs(1000, 2, rng=seed)["A"] for seed in range(300)]
    expected = both_right(1 - parts.RUN_LUCK - parts.RUN_QUALITY)
    assert_mean([np.mean(runs[1] * runs[2]) for runs in samples], expected)


def test_more_topics_extend_the_same_benchmark():
    pd.testing.assert_frame_equal(BANK.sample(30, 4, rng=2).head(40), BANK.sample(10, 4, rng=2))
    assert not BANK.sample(10, 4, rng=2).equals(BANK.sample(10, 4, rng=3))


def test_runs_go_straight_into_predictions():
    runs = BANK.sample_runs(200, 3, rng=0)
    results = lab.Predictions.from_scores(runs, higher_is_better=True)
    assert results.means["fair"] == pytest.approx(np.mean(list(runs["fair"].values())))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: QuestionBank({}), "a name and a fraction"),
        (lambda: QuestionBank([0.7, 0.6]), "a name and a fraction"),
        (lambda: QuestionBank({"A": 73}), "accuracy of 'A'"),
        (lambda: QuestionBank({"A": 1.0}), "accuracy of 'A'"),
        (lambda: QuestionBank({"topic": 0.5}), "cannot name a model"),
        (lambda: BANK.sample(0), "n_topics"),
        (lambda: BANK.sample(10, 2.5), "per_topic"),
        (lambda: BANK.sample(10**6, 10**6), "the limit is"),
        (lambda: BANK.sample_runs(1000, 0), "n_runs"),
        (lambda: BANK.sample_runs(1000, 10**9), "the limit is"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
