import numpy as np
import pytest
from scipy import stats

import lcdlab as lab
from lcdlab.studies import audit_datasets, draw_benchmark

# Skewed differences, so that the mean, the typical one and the median all differ.
GAPS = np.random.default_rng(0).exponential(0.05, 400) - 0.025
SKEWED = lab.Benchmark({"a": 0.5 + GAPS, "b": np.full(400, 0.5)}, higher_is_better=True)


def paired_t(results):
    return lab.paired_t(*results.table.to_numpy().T)


def test_each_method_is_held_to_its_own_truth():
    result = audit_datasets(SKEWED, methods=["wilcoxon", "sign", paired_t], n_trials=2, rng=0)
    pairs = np.add.outer(GAPS, GAPS)[np.triu_indices(400)] / 2
    assert result.trials["truth"].xs(0, level="trial").to_dict() == pytest.approx(
        {"wilcoxon": np.median(pairs), "sign": np.median(GAPS), "paired_t": GAPS.mean()}
    )
    assert "for sign" in str(result.target)


def test_the_sign_tests_power_is_a_binomial_sum():
    wins = np.arange(13)
    rejects = np.array([stats.binomtest(int(k), 12).pvalue <= 0.05 for k in wins])
    exact = stats.binom.pmf(wins, 12, np.mean(GAPS > 0)) @ rejects
    result = audit_datasets(SKEWED, n=12, methods="sign", n_trials=1500, rng=0)
    assert stats.binomtest(int(result.trials["rejected"].sum()), 1500, exact).pvalue > 0.001


def test_twins_are_equal_until_copies_count_as_data_sets():
    copies = lab.Benchmark(np.repeat(SKEWED.table.to_numpy(), 4, axis=0), higher_is_better=True)
    options = {"n": 12, "methods": "sign", "twins": True, "n_trials": 800, "rng": 0}
    for population, rows in [(SKEWED, 1), (copies, 4)]:
        result = audit_datasets(population, rows_per_problem=rows, **options)
        wins = np.arange(13)
        rejects = [stats.binomtest(rows * int(k), rows * 12).pvalue <= 0.05 for k in wins]
        exact = stats.binom.pmf(wins, 12, 0.5) @ rejects
        assert stats.binomtest(int(result.trials["rejected"].sum()), 800, exact).pvalue > 0.001
        assert result.truth == 0 and "false alarms" in str(result).splitlines()[1]
    assert exact > 0.3


def test_a_biased_function_is_caught():
    def biased(results):
        result = paired_t(results)
        return result.low + 5, result.high + 5

    options = {"methods": biased, "n_trials": 50, "rng": 0}
    assert audit_datasets(SKEWED, **options).table["coverage"].item() == 0
    assert audit_datasets(SKEWED, truth=GAPS.mean() + 5, **options).table["coverage"].item() > 0.8


def test_a_winner_behind_many_ties_is_no_false_alarm():
    gaps = np.r_[np.zeros(400), np.linspace(0.01, 0.05, 100)]
    never_loses = lab.Benchmark({"a": gaps, "b": 0 * gaps}, higher_is_better=True)
    result = audit_datasets(never_loses, n=40, methods=["wilcoxon", "sign"], n_trials=200, rng=0)
    assert not result.target.is_zero and "Ties make it zero" in str(result)
    assert result.truth == 0 and (result.table["coverage"] >= 0.95).all()
    # Six wins and no loss are significant.
    winners = int(result.trials.loc["wilcoxon", "rejected"].sum())
    assert stats.binomtest(winners, 200, stats.binom.sf(5, 40, 0.2)).pvalue > 0.001


def test_a_negated_loss_is_named_as_the_loss():
    losses = lab.Benchmark({"a": [-1, -2, -3]}, higher_is_better=True, metric="neg_log_loss")
    assert str(audit_datasets(losses, n_trials=2, rng=0).target) == "The true log loss is 2."


def test_workers_do_not_change_the_result():
    options = {"methods": ["sign", lambda results: (-1, 1)], "n_trials": 120, "rng": 3}
    serial, parallel = (audit_datasets(SKEWED, n_jobs=jobs, **options) for jobs in (1, 2))
    assert serial.trials.equals(parallel.trials)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"population": {"a": 0.1}}, "must be a Benchmark"),
        ({"population": draw_benchmark(dict.fromkeys("abc", 0.1), rng=0)}, "select"),
        ({"population": SKEWED.select(["a"]), "twins": True}, "only one"),
        ({"population": lab.Benchmark({"a": [1, np.nan]}, higher_is_better=True)}, "lacks"),
        ({"rows_per_problem": 7}, "whole problems"),
        ({"n": 1}, "at least 2"),
        ({"n": 10**6}, "at most 10,000"),
        ({"methods": []}, "one or more"),
        ({"methods": [3]}, "a name or a function"),
        ({"truth": "mean"}, "must be a number"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        audit_datasets(**({"population": SKEWED} | options))
