"""Each step that a lesson asks of a panel can be done, and shows its point, in both places.

A panel's cell lists its steps. A `point_of_` function gets the simulation as the panel opens and
after each step: once from the notebook's controls, and once from the website's frames.
"""

import re

import nbformat
import numpy as np
import pytest
from scipy import stats

import lcdlab as lab
from lcdlab.panels import SPECS
from lcdlab.panels.common.settings import Switch
from tools.lesson_forms import STUDENT
from tools.site.choosing import EXAMPLE, RUN, SAMPLE, choose
from tools.site.frames import scene_of
from tools.site.openings import openings_in

NOTEBOOKS = {name: nbformat.read(STUDENT / f"{name}.ipynb", 4) for name in lab.course.LESSONS}
OPENINGS = {name: list(openings_in(notebook).values()) for name, notebook in NOTEBOOKS.items()}
EVERY_LABEL = {control.label for spec in SPECS.values() for control in spec.controls.values()}
EVERY_LABEL |= {SAMPLE, EXAMPLE, RUN, "Reset", "Show truth", "Large type", "Stop"}


def buttons_in(step):
    pressed = {SAMPLE: step.new_sample, EXAMPLE: step.find_example, RUN: step.run}
    return [label for label, wanted in pressed.items() if wanted]


def in_the_notebook(opening):
    panel = getattr(lab.widgets, opening.name)(**opening.keywords)
    buttons = {button.description: button for button in panel.buttons.values()}
    yield panel.demo
    for step in opening.steps:
        for name, value in step.settings.items():
            panel.controls[name].value = value
        for label in buttons_in(step):
            (panel.runner.button if label == RUN else buttons[label]).click()
        yield panel.demo
    assert panel.errors == []
    panel.close()


def on_the_website(opening):
    """As static/panels.js moves between frames. tests/browser/test_player.py holds it to that."""
    axes, first, jobs = choose(opening), opening.demo(), {}
    values = {name: offered[0] for name, offered in axes.items()}
    yield scene_of(opening, first, values, jobs).demo
    for step in opening.steps:
        values |= step.settings
        if RUN in values:
            values[RUN] = 0
        for label in buttons_in(step):
            values[label] += 1
        if step.find_example:
            values[SAMPLE] = 0
        assert all(value in axes[name] for name, value in values.items())
        yield scene_of(opening, first, values, jobs).demo


def prose_faults(prose, openings):
    """The prose and the steps must name the same controls, and the prose each step's value."""
    in_steps = set()
    for opening in openings:
        for step in opening.steps:
            in_steps.update(buttons_in(step))
            for name, value in step.settings.items():
                control = opening.spec.controls[name]
                in_steps.add(control.label)
                lines = [line for line in prose.splitlines() if f"**{control.label}**" in line]
                words = rf"(?<![\w.,]){re.escape(control.show(value))}(?![\w%]|[.,]\d)"
                if not isinstance(control, Switch) and not re.search(words, " ".join(lines)):
                    yield f"{control.label} is not set to {control.show(value)}"
    in_prose = set(re.findall(r"\*\*(.+?)\*\*", prose)) & EVERY_LABEL
    yield from (f"{label} is not in both" for label in in_prose ^ in_steps)


@pytest.mark.parametrize("lesson", NOTEBOOKS)
def test_the_steps_are_those_of_the_prose(lesson):
    cells = NOTEBOOKS[lesson].cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert list(prose_faults(prose, OPENINGS[lesson])) == []


def test_prose_that_strays_from_its_steps_is_found():
    openings = OPENINGS["01_sample_and_true_error"]
    found = prose_faults("Move **Test set size** to 2,000. Press **Reset**.", openings)
    assert list(found) == ["Test set size is not set to 200", "Reset is not in both"]


@pytest.mark.parametrize("place", [in_the_notebook, on_the_website])
@pytest.mark.parametrize(
    "opening", [each for openings in OPENINGS.values() for each in openings], ids=lambda o: o.name
)
def test_the_steps_show_their_point(opening, place):
    name = "few_positives" if opening.keywords.get("score") == "difference" else opening.name
    globals()[f"point_of_{name}"](*place(opening))


def falling(values):
    return bool(np.all(np.diff(values) < 0))


def point_of_digits(opening, noisier, another, example):
    assert noisier.n_flipped > opening.n_flipped and noisier.bayes_error > opening.bayes_error
    assert len({noisier.seed, another.seed, example.seed}) == 3
    assert opening.meets_rule and example.meets_rule and example.noise == noisier.noise


def point_of_sample_error(small, large):
    assert 1.7 < small.sample_errors.std() / large.sample_errors.std() < 2.3


def point_of_central_limit(one, five, thirty, bimodal, few, cauchy):
    assert falling([demo.means.std() for demo in (one, five, thirty)])
    assert falling([stats.skew(demo.means) for demo in (one, five, thirty)])
    assert abs(stats.kurtosis(bimodal.means)) < 0.4
    assert 0.8 < few.means.std() / bimodal.means.std() < 1.2
    assert stats.iqr(cauchy.means) > 1.4


def point_of_coverage(*samples):
    misses = [demo.n_missed for demo in samples]
    assert min(misses) >= 2 and max(misses) <= 9 and len(set(misses)) > 1


def point_of_t_and_z(three, ten, hundred):
    assert three.t > ten.t > hundred.t > hundred.z > hundred.t - 0.03


def point_of_two_hypotheses(most, half, none):
    assert falling([demo.shared.half_width for demo in (none, half, most)])
    assert none.shared.half_width > none.separate.half_width > half.shared.half_width


def point_of_folds(ten, two, twenty):
    assert falling([np.ptp(demo.errors) for demo in (twenty, ten, two)])


def point_of_poor_and_good(opening, broken, mended, *others):
    assert broken.unpaired.half_width == pytest.approx(opening.unpaired.half_width)
    assert broken.paired.half_width > 2 * opening.paired.half_width == 2 * mended.paired.half_width
    assert all(demo.paired.half_width < demo.unpaired.half_width for demo in (opening, *others))
    assert {bool(demo.paired.significant) for demo in (opening, *others)} == {True, False}


def point_of_repeated_splits(opening, three, most):
    plain, corrected = most.after(most.repeats)
    assert three.after(3)[0][0].covers(0) and not plain[0].covers(0)
    assert plain.half_width.max() < 0.006 < 0.03 < np.ptp(plain.estimate)
    assert np.sum(~plain.covers(0)) > 5
    assert corrected.half_width.min() > 0.04 and corrected.covers(0).all()


def point_of_audit(opening, on_folds, changed, on_splits):
    assert on_folds.done and on_splits.done
    assert on_folds.audit.table["rejection_low"].max() < 0.05
    broken = on_splits.audit.table["rejection_low"] > 0.05
    assert broken[["unpaired", "paired"]].all() and not broken["corrected"]


def point_of_many_algorithms(ten, one, forty):
    rates = [demo.curve("uncorrected")[-1] for demo in (one, ten, forty)]
    assert rates[0] < 0.08 and 0.2 < rates[1] < 0.35 and rates[2] > 0.45


def point_of_svm_grid(*samples):
    assert len({demo.fold_errors.mean(axis=1).argmin() for demo in samples}) > 1


def point_of_thresholds(even, rare, strict, *small):
    assert rare.true_auc == pytest.approx(even.true_auc)
    assert rare.truth.precision < 0.3 < 0.5 < strict.truth.precision < even.truth.precision
    assert strict.truth.recall < rare.truth.recall - 0.2
    assert all(5 <= demo.seen.zeros <= 15 for demo in small)
    assert np.ptp([demo.seen.precision for demo in small]) > 0.2


def point_of_bootstrap(opening, more, *larger):
    assert 0.9 < more.width / opening.width < 1.1 and 0.4 < larger[0].width / more.width < 0.6
    assert np.ptp([demo.resampled.mean() for demo in larger]) > 0.01
    assert len({demo.fresh.mean() for demo in larger}) == 1


def point_of_few_positives(even, fewer, fewest):
    assert even.n_missed <= 5 and 2 * even.n_missed < fewer.n_missed < fewest.n_missed
    for demo in (fewer, fewest):
        misses = demo.audit.trials.query("covered == 0")
        assert (misses["high"] == 0).mean() > 0.5


def point_of_leaderboard(first, second, third, larger, with_set):
    assert first.true_best == "D" and len({demo.leader for demo in (first, second, third)}) > 1
    assert third.first_rate < larger.first_rate < 0.9
    assert with_set.table.loc["D", "could_be_best"]
    assert with_set.n_kept >= 0.95 * with_set.n_benchmarks


def point_of_tuning(*demos):
    _, one, fifty, most, larger, coins, nested = (demo.on_average for demo in demos)
    assert abs(one.best_score - one.truth) < 0.012 and one.truth - fifty.truth > 0.05
    assert abs(fifty.truth - most.truth) < 0.005 < 0.01 < fifty.best_score - most.best_score
    assert (round(most.best_score, 2), round(most.truth, 2)) == (0.11, 0.15)
    assert 0 < larger.truth - larger.best_score < (most.truth - most.best_score) / 2
    assert coins.best_score < 0.46 and coins.truth == pytest.approx(0.5)
    assert 0 < nested.nested - nested.truth < (nested.truth - nested.best_score) / 3
    assert demos[-1].meets_rule


def point_of_mean_ranks(alone, one, four, middling):
    assert [demo.rank_winner for demo in (alone, one, four)] == ["A", None, None]
    (pvalue,) = {demo.wilcoxon.pvalue for demo in (alone, one, four, middling)}
    assert pvalue < 0.05 and middling.true_gap > four.true_gap + 0.3


def point_of_judge(small, large, more_checks, even_handed):
    assert small.by_judge[-1].covers(0) and large.by_judge[-1].low > 0.03
    assert large.corrected[-1].covers(0) and more_checks.corrected[-1].covers(0)
    assert more_checks.corrected[-1].half_width < 0.4 * large.corrected[-1].half_width
    assert even_handed.judges_gap == 0 and even_handed.by_judge[-1].covers(0)


def point_of_margins(small, larger, largest, *on_the_margin):
    assert not small.result.significant and larger.result.practical == "undecided"
    assert largest.result.significant and largest.result.practical == "equivalent"
    assert on_the_margin[0].result.pvalue == largest.result.pvalue
    assert {demo.result.practical for demo in on_the_margin} == {"undecided"}
