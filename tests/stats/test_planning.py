import numpy as np
import pytest

import lcdlab as lab
from benchmarks import audit_gate
from lcdlab.stats.planning import wins_needed


@pytest.mark.parametrize(("gap", "n"), [(0.02, 2043), (0.01, 8032)])
def test_the_reference_sizes(gap, n):
    assert lab.examples_needed(gap, disagreement=0.1) == n
    assert lab.detectable_gap(n, disagreement=0.1) == pytest.approx(gap, rel=1e-3)


@pytest.mark.parametrize(
    ("gap", "disagreement", "power", "confidence"),
    [(0.05, 0.3, 0.8, 0.95), (0.1, 0.1, 0.9, 0.95), (0.01, 0.05, 0.5, 0.99)],
)
def test_simulated_test_sets_of_that_size_have_that_power(gap, disagreement, power, confidence):
    n = lab.examples_needed(gap, disagreement=disagreement, power=power, confidence=confidence)
    shares = [(disagreement + gap) / 2, (disagreement - gap) / 2, 1 - disagreement]
    only_a, only_b, _ = np.random.default_rng(0).multinomial(n, shares, size=20_000).T
    found = lab.mcnemar(only_a, only_b, confidence=confidence).significant.mean()
    assert found == pytest.approx(power, abs=4 * np.sqrt(0.25 / 20_000))


@pytest.mark.parametrize(("n", "margin"), [(12, 0.3), (200, 0.02), (200, 0.1)])
def test_the_fast_rule_for_no_worse_is_mcnemars_interval(n, margin):
    m, wins = np.tril_indices(13)
    shown = lab.mcnemar(m - wins, wins, n=n).high <= margin
    assert shown.any() and not shown.all()
    assert np.array_equal(wins >= wins_needed(m, n, 0.05, margin), shown)


@pytest.mark.parametrize(
    ("gap", "disagreement", "margin"), [(0, 0.1, 0.05), (-0.01, 0.02, 0.03), (0.05, 0.2, 0.02)]
)
def test_a_plan_for_a_margin_has_its_power(gap, disagreement, margin):
    n = lab.examples_needed(gap, disagreement=disagreement, margin=margin)
    shares = [(disagreement - gap) / 2, (disagreement + gap) / 2, 1 - disagreement]
    only_new, only_old, _ = np.random.default_rng(0).multinomial(n, shares, size=10_000).T
    shown = lab.mcnemar(only_new, only_old, n=n).high <= margin
    assert shown.mean() == pytest.approx(0.8, abs=4 * np.sqrt(0.16 / 10_000) + 0.005)
    found = lab.detectable_gap(n, disagreement=disagreement, margin=margin)
    assert found == pytest.approx(gap, abs=0.001)


def test_models_that_never_disagree_need_enough_to_show_it():
    n = lab.examples_needed(0, disagreement=0, margin=0.02)
    assert 0.98**n <= 0.025 < 0.98 ** (n - 1)


@pytest.mark.parametrize("aim", [{"gap": 0.05}, {"gap": 0, "margin": 0.05}])
def test_a_plan_for_clusters_has_its_power_under_the_default_test(aim):
    clusters = {"disagreement": 0.2, "cluster_size": 9, "correlation": 0.25}
    n, power = audit_gate.power(aim | clusters, 200, np.random.default_rng(0))
    assert n == 3 * lab.examples_needed(**aim, disagreement=0.2)
    assert power == pytest.approx(0.8, abs=3.5 * np.sqrt(0.16 / 200))
    found = lab.detectable_gap(n, margin=aim.get("margin"), **clusters)
    assert found == pytest.approx(aim["gap"], abs=0.001)


def test_a_plan_has_enough_clusters():
    assert lab.examples_needed(0, disagreement=0.1, margin=0.05, cluster_size=50) == 40 * 50


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.examples_needed(0, disagreement=0.1), "pass margin="),
        (lambda: lab.examples_needed(-0.02, disagreement=0.1, margin=0.02), "truly worse"),
        (lambda: lab.examples_needed(0, disagreement=0.1, margin=2), "pass 0.02"),
        (lambda: lab.examples_needed(0, disagreement=0.1, margin=1e-7), "over 100,000,000"),
        (lambda: lab.examples_needed(0.02, disagreement=0.1, cluster_size=0), "from 1 to"),
        (lambda: lab.examples_needed(0.02, disagreement=0.1, correlation=-0.1), "from 0 to 1"),
        (lambda: lab.detectable_gap(500, disagreement=0.1, cluster_size=50), "40 clusters"),
        (lambda: lab.examples_needed(2, disagreement=0.1), "For 2%, pass 0.02"),
        (lambda: lab.examples_needed(0.2, disagreement=0.1), "at least that share"),
        (lambda: lab.examples_needed(1e-7, disagreement=0.1), "over 100,000,000"),
        (lambda: lab.examples_needed(0.02, disagreement=0.1, power=80), "pass 0.8"),
        (lambda: lab.detectable_gap(20, disagreement=0.1), "too few"),
        (lambda: lab.detectable_gap(200, disagreement=0), "never disagree"),
    ],
)
def test_impossible_plans_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
