"""Every control of every panel, through its extremes and options."""

import itertools
import re
from html import unescape

import ipywidgets as widgets
import numpy as np
import pytest
from scipy import stats

import lcdlab as lab
from lcdlab.widgets import PANELS

# What fits on one line, in a notebook and on a projector.
LONGEST_READING = 108
QUICK = {"audit": {"n_trials": 20}, "svm_grid": {"n": 300}}


def bounds(result):
    return pytest.approx((result.low, result.high), abs=1e-12)


def check_digits(demo, reading):
    assert demo.data.n_attributes == 7 + demo.n_irrelevant
    assert f"{lab.LCD(noise=demo.noise).bayes_error:.1%}" in reading


def check_sample_error(demo, reading):
    total = stats.binom(demo.n * demo.n_sets, demo.true_error)
    assert total.ppf(1e-6) <= demo.n_errors.sum() <= total.isf(1e-6)
    assert f"true error is {demo.true_error:.1%}" in reading


def check_central_limit(demo, reading):
    assert len(demo.means) == demo.repetitions
    if demo.parent == "cauchy":
        assert f"{stats.iqr(demo.means):.2f}" in reading
    else:
        assert abs(demo.means.mean() - demo.source.mean) < 5 * demo.stderr / demo.repetitions**0.5
        assert f"σ/√n is {demo.source.sd / demo.n**0.5:.3f}" in reading


def check_coverage(demo, reading):
    held = int(reading.split()[0])
    assert held == np.sum((demo.intervals.low <= demo.error) & (demo.error <= demo.intervals.high))
    assert stats.binomtest(held, 100, demo.exact).pvalue > 1e-6


def check_t_and_z(demo, reading):
    assert f"t = {stats.t.interval(demo.confidence, demo.k - 1)[1]:.3f}" in reading


def check_two_hypotheses(demo, reading):
    assert ("Shared" in reading) == demo.show_shared
    assert demo.table.sum() == demo.n
    assert demo.shared.estimate == pytest.approx((demo.table[1, 0] - demo.table[0, 1]) / demo.n)
    assert f"is {100 * (demo.error_a - demo.error_b):+.1f} points" in reading.replace("−", "-")


def check_folds(demo, reading):
    assert (len(demo.sizes), demo.sizes.sum()) == (demo.k, demo.n)
    if not demo.show_all:
        assert f"{demo.errors[0]:.1%} wrong" in reading
        return
    assert f"mean {demo.errors.mean():.1%}" in reading
    assert ("under 30" in reading) == (demo.n < 30 * demo.k)


def check_poor_and_good(demo, reading):
    assert stats.ttest_ind(demo.a, demo.b).confidence_interval() == bounds(demo.unpaired)
    if not demo.paired.no_spread:
        assert stats.ttest_rel(demo.a, demo.b).confidence_interval() == bounds(demo.paired)
    assert ("Wrongly" in reading) == (demo.break_pairing and demo.show_tests)
    own = stats.ttest_1samp(demo.a, 0).confidence_interval()
    assert np.clip(own, 0, 1) == pytest.approx(
        np.clip([demo.own_intervals[0].low, demo.own_intervals[0].high], 0, 1)
    )


def check_repeated_splits(demo, reading):
    both = demo.after(demo.repeats)
    plain, corrected = (each[0] for each in both)
    assert len(demo.differences) == demo.repeats
    if not plain.no_spread:
        assert stats.ttest_1samp(demo.differences, 0).confidence_interval() == bounds(plain)
        assert corrected.stderr / plain.stderr == pytest.approx((1 + demo.repeats / 2) ** 0.5)
    first, second = (np.sum((each.low > 0) | (each.high < 0)) for each in both)
    assert f"misses it {first} time" in reading and f"corrected {second} time" in reading


def check_many_algorithms(demo, reading):
    assert len(demo.first.significant) == demo.n_rivals
    assert (np.diff(demo.curve("uncorrected")) >= 0).all()
    assert (demo.curve("corrected") <= demo.curve("uncorrected")).all()
    assert f"Union bound: {min(100, 5 * demo.n_rivals)}%" in reading


def check_svm_grid(demo, reading):
    means = demo.fold_errors.mean(axis=1)
    expected = np.delete(means, demo.baseline_row) - means[demo.baseline_row]
    np.testing.assert_allclose(demo.family.estimate, expected, atol=1e-12)
    assert f"Significant: {demo.family.significant.sum()} of 8" in reading


def check_audit(demo, reading):
    for method in demo.shown:
        assert f" {method} {demo.audit.table.loc[method, 'rejection_rate']:.1%}" in reading
    assert ("Power" in reading) == bool(demo.learners == "unequal" and demo.shown)


def check_thresholds(demo, reading):
    seen = demo.seen
    assert seen.tp + seen.fn + seen.fp + seen.tn == demo.n
    assert stats.binomtest(seen.zeros, demo.n, demo.zero_share).pvalue > 1e-6
    assert (f"precision {seen.tp / seen.said:.1%}" if seen.said else "undefined") in reading


def check_bootstrap(demo, reading):
    assert len(demo.resampled) == demo.n_resamples and len(demo.predictions) == demo.n
    assert demo.truth == pytest.approx(demo.audit.truth)
    assert reading.replace("−", "-").endswith(f"{demo.audit.truth:.2f}.")


def check_leaderboard(demo, reading):
    scores = demo.marks.drop(columns="topic").mean()
    assert reading.startswith(f"{scores.idxmax()} leads here")
    assert len(demo.marks) == 20 * demo.n_topics
    assert (f"{demo.table['could_be_best'].sum()} of 8 could" in reading) == demo.show_set
    assert demo.table["truly_behind"].max() == pytest.approx(7 * demo.gap)


def check_tuning(demo, reading):
    best_score, nested, truth = demo.mean[:, demo.n_settings - 1]
    assert (f"nested {nested:.1%}" in reading) == demo.show_nested
    assert f"best score {best_score:.1%}" in reading and f"true error {truth:.1%}" in reading
    assert best_score == pytest.approx(nested) if demo.n_settings == 1 else best_score < truth


def check_mean_ranks(demo, reading):
    assert demo.results.table.shape == (demo.n_datasets, 2 + demo.n_others)
    assert demo.true_ranks.mean() == pytest.approx((3 + demo.n_others) / 2)
    undecided = abs(demo.gap) <= demo.overall.critical_difference
    assert ("Nemenyi: cannot tell" in reading) == undecided
    assert ("Wilcoxon: cannot tell" in reading) == (demo.wilcoxon.pvalue > 0.05)


def check_margins(demo, reading):
    only_a, only_b = demo.counts
    assert stats.binomtest(only_a, demo.n, 0.05 + demo.gap / 2).pvalue > 1e-6
    assert ("not significant" in reading) == (
        stats.binomtest(only_a, only_a + only_b).pvalue > 0.05
    )


def check_judge(demo, reading):
    judged, _ = lab.studies.JudgedReaders(passes_a=demo.passes).sample(demo.n, rng=demo.seed)
    only_a, only_b = (int(np.sum(judged["A"] - judged["B"] == gap)) for gap in (1, -1))
    has_winner = stats.binomtest(only_a, only_a + only_b).pvalue <= 0.05
    assert ("wins" in reading.partition("Corrected")[0]) == has_winner
    assert demo.corrected[-1].terms["n_checked"] == min(demo.checked, demo.n)


def values_of(control):
    if isinstance(control, widgets.SelectionSlider):
        return [control.options[0][1], control.options[-1][1]]
    if isinstance(control, widgets.Dropdown):
        return [value for _, value in control.options]
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    return [(), ("5x2cv",), ("unpaired", "paired", "corrected", "5x2cv")]


def move(panel, **settings):
    for setting, value in settings.items():
        control = panel.controls[setting]
        if isinstance(control, widgets.Dropdown):  # `value = None` would select nothing.
            control.index = values_of(control).index(value)
        else:
            control.value = value


def check(name, panel):
    while name == "audit" and not panel.demo.n_finished:
        panel._advance()
    assert panel.errors == []
    assert all(getattr(panel.demo, key) == panel.controls[key].value for key in panel._settings)
    assert len(panel.reading) <= LONGEST_READING
    assert not re.search(r"\b(nan|inf|None)\b", panel.alt)
    assert panel.alt in unescape(panel.view.value)
    if panel.scene.show_truth:
        globals()[f"check_{name}"](panel.demo, panel.reading)


@pytest.mark.parametrize("name", PANELS)
def test_each_control_in_turn(name):
    panel = PANELS[name](**QUICK.get(name, {}))
    for setting, control in panel.controls.items():
        first = control.value
        for value in [*values_of(control), first]:
            move(panel, **{setting: value})
            check(name, panel)
    panel.close()


@pytest.mark.parametrize("name", [name for name in PANELS if name not in QUICK])
def test_every_corner_of_the_sliders(name):
    panel = PANELS[name]()
    sliders = {k: c for k, c in panel.controls.items() if isinstance(c, widgets.SelectionSlider)}
    for corner in itertools.product(*map(values_of, sliders.values())):
        move(panel, **dict(zip(sliders, corner, strict=True)))
        check(name, panel)
    panel.close()
