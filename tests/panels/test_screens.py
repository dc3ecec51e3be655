"""Each lecture screen, performed on the real panel as its run sheet says, must show its point.

A `point_of_` function gets the scene at the opening and after each step.
"""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy import stats

from lcdlab.course.lecture.run_sheet import cues
from lcdlab.panels import SPECS
from lcdlab.widgets.building import lecture_panel

# What would answer the question, or speak for a wrong option, as the screen opens.
SPOILERS = {
    "digits": "11.8|floor|wrong",
    "sample_error": "two test errors|deviation",
    "central_limit": "normal",
    "coverage": r"\d+ miss|of these|long run",
    "t_and_z": r"4\.30|81|95%",
    "two_hypotheses": "as wide|Shared set:|McNemar",
    "folds": r"share|overlap",
    "poor_and_good": "[Pp]aired|is better",
    "repeated_splits": "miss|false",
    "many_algorithms": r"alarm|\d% of|bound",
    "svm_grid": "truly|behind",
    "audit": r"[Pp]romised|\d\.\d%",
    "thresholds": "True values|true AUC|true curve",
    "margins": "The truth|true gap",
    "judge": "The truth|true gap|long run|miss",
    "bootstrap": r"5,000|narrow|\d miss",
    "leaderboard": "true best|truly|could be",
    "tuning": "true error|nested",
    "mean_ranks": "cannot tell|True gap|until",
}
# The dark theme swaps these.
SHADES = r"(?i)\b(black|white|dark|pale|grey)(er)?\b"


def point_of_digits(opening, truth, noisier, padded):
    shown = truth.demo.data.X[truth.demo.disguised, :7]
    assert len(shown) and (shown[:, :6] == 1).all()
    assert 0.1 < truth.demo.bayes_error < noisier.demo.bayes_error == padded.demo.bayes_error


def point_of_sample_error(opening, two, many, larger):
    question = SPECS["sample_error"].screen.question
    assert f"true error {many.demo.true_error:.0%}" in question.text
    gap = np.abs(np.diff(many.demo.sample_errors.reshape(-1, 2))).mean()
    assert gap == pytest.approx(many.demo.mean_gap, abs=4 * 0.037 / 250**0.5)
    assert question.answer.text == "About 5 points"
    assert 0.035 < np.ptp(two.demo.sample_errors) < 0.065
    assert 1.7 < many.demo.sample_errors.std() / larger.demo.sample_errors.std() < 2.3
    assert many.demo.training_error < many.demo.sample_errors.min()


def point_of_central_limit(one, five, thirty, most, cauchy):
    skews = [stats.skew(scene.demo.means) for scene in (one, five, thirty, most)]
    assert skews == sorted(skews, reverse=True) and skews[-1] < 0.3
    assert stats.skew(most.demo.first_values) > 1
    assert most.demo.first_values.mean() == pytest.approx(most.demo.means[0])
    assert stats.iqr(cauchy.demo.means) == pytest.approx(2, abs=0.3)


def point_of_coverage(opening, truth, another, normal, wilson):
    assert truth.demo.n_missed in (3, 4, 6, 7)
    assert another.demo.n_missed != truth.demo.n_missed
    assert normal.demo.n_missed > 15 > 10 > wilson.demo.n_missed


def point_of_t_and_z(opening, three, ten, thirty):
    assert SPECS["t_and_z"].screen.question.answer.text == "About 80%"
    assert "81.1%" in three.reading and "4.303" in three.reading
    assert "2.262" in ten.reading and "2.045" in thirty.reading


def point_of_two_hypotheses(opening, both, truth, unrelated):
    demo = both.demo
    assert demo.shared.half_width < 0.7 * demo.separate.half_width
    assert demo.shared.low > 0 > demo.separate.low
    assert demo.shared.covers(demo.truth) and demo.separate.covers(demo.truth)
    demo = unrelated.demo
    assert demo.exact_sds[0] == pytest.approx(demo.exact_sds[1])
    assert 0.85 < demo.shared.half_width / demo.separate.half_width < 1.15


def point_of_folds(opening, every, truth, twenty):
    assert SPECS["folds"].screen.question.answer.text == "About 90%"
    assert "share on average 89%" in truth.description and "95% of" in twenty.description
    assert np.ptp(truth.demo.true_errors) < 0.04 < 0.1 < np.ptp(truth.demo.errors)


def point_of_poor_and_good(opening, tests, truth, broken):
    assert opening.reading.endswith("They overlap.")
    demo = truth.demo
    assert stats.ttest_rel(demo.a, demo.b).pvalue < 0.05 < stats.ttest_ind(demo.a, demo.b).pvalue
    assert demo.paired.high < 0 and demo.truth < 0
    assert not broken.demo.paired.significant
    assert broken.demo.unpaired.half_width == pytest.approx(demo.unpaired.half_width)


def point_of_repeated_splits(opening, three, thirty, most, others):
    plain, corrected = zip(
        *(s.demo.after(s.demo.repeats) for s in (three, thirty, most)), strict=True
    )
    assert plain[0][0].half_width > 2 * plain[1][0].half_width > 4 * plain[2][0].half_width
    assert plain[0][0].covers(0) and not plain[2][0].covers(0)
    assert all(each[0].covers(0) for each in corrected)
    for scene in (most, others):
        first, second = (np.sum(~each.covers(0)) for each in scene.demo.after(300))
        assert first >= 5 and second <= 1


def point_of_many_algorithms(opening, ten, forty, holm):
    assert 1 <= ten.demo.first.significant.sum() <= forty.demo.first.significant.sum()
    rate, survey = ten.demo.curve("uncorrected")[-1], ten.demo.survey
    assert stats.binomtest(round(200 * rate), 200, survey.share).pvalue > 0.01
    answer = SPECS["many_algorithms"].screen.question.answer
    assert f"{survey.share:.0%}" in answer.feedback
    assert forty.demo.curve("uncorrected")[-1] > rate + 0.1
    assert forty.demo.curve("optimism")[-1] > ten.demo.curve("optimism")[-1]
    assert holm.demo.curve("corrected")[-1] <= 0.06


def point_of_svm_grid(opening, truth, another, careful):
    assert truth.demo.seed != another.demo.seed
    for scene in (truth, another):
        winner = scene.demo.fold_errors.mean(axis=1).argmin()
        assert 0.001 <= scene.demo.true_errors[winner] - scene.demo.true_errors.min() < 0.02
        assert "behind the true best" in scene.reading
    assert (careful.demo.family.high >= another.demo.family.high).all()
    assert careful.demo.family.significant.sum() < 4


def point_of_audit(opening, run, truth, overlapping):
    assert (opening.demo.n_trials, truth.demo.n_finished) == (5000, 5000)
    rates = truth.demo.audit.table["rejection_rate"]
    assert 0.025 < rates["paired"] < 0.06 and rates[["unpaired", "corrected"]].max() < 0.02
    rates = overlapping.demo.audit.table["rejection_rate"]
    assert rates["paired"] > 0.25 and rates["corrected"] < 0.02


def point_of_thresholds(opening, truth, rare, stricter, small):
    before, after = truth.demo, rare.demo
    for of in ("seen", "truth"):
        a, b = getattr(before, of), getattr(after, of)
        assert a.precision - b.precision > 0.5 and b.fp > b.tp
        assert abs(a.recall - b.recall) < 0.03 and abs(a.accuracy - b.accuracy) < 0.03
        c = getattr(stricter.demo, of)
        assert c.precision > b.precision + 0.2 and c.recall < b.recall - 0.2
    assert abs(before.auc.estimate - after.auc.estimate) < 0.01
    assert small.demo.recall.half_width > 2.5 * stricter.demo.recall.half_width


def point_of_bootstrap(opening, truth, more, larger, difference, few):
    demo = more.demo
    assert 0.8 < demo.resampled.std() / demo.fresh.std() < 1.25
    assert abs(demo.resampled.mean() - demo.interval.estimate) < 0.01
    assert abs(demo.resampled.mean() - demo.truth) > 0.04
    assert 0.9 < demo.width / opening.demo.width < 1.1
    assert 0.4 < larger.demo.width / demo.width < 0.6
    assert difference.demo.n_missed <= 5 and few.demo.n_missed >= 12
    assert (few.demo.audit.trials.eval("high - low") == 0).any()


def point_of_leaderboard(opening, truth, with_set, larger):
    assert truth.demo.leader != truth.demo.true_best and 0.4 < truth.demo.first_rate < 0.6
    assert with_set.demo.table.loc[truth.demo.true_best, "could_be_best"]
    assert with_set.demo.n_kept >= 0.95 * with_set.demo.n_benchmarks
    assert 1 < larger.demo.n_candidates < with_set.demo.n_candidates
    assert (larger.demo.table["behind_at_most"] - with_set.demo.table["behind_at_most"]).max() < 0
    assert truth.demo.first_rate < larger.demo.first_rate < 0.9


def point_of_tuning(fifty, more, truth, nested, coins):
    before, after = fifty.demo.on_average, nested.demo.on_average
    assert SPECS["tuning"].screen.question.answer.text == "hardly changes"
    assert before.best_score - after.best_score > 0.01 > 3 * abs(before.truth - after.truth)
    assert truth.demo.mean[2, 0] > before.truth + 0.05
    assert after.truth - after.best_score > 0.04 and abs(after.nested - after.truth) < 0.015
    best_score, estimate, true_error = coins.demo.on_average
    assert true_error == pytest.approx(0.5) and best_score < 0.4
    # One data set's nested estimate has an SD of about 0.07 here.
    assert estimate == pytest.approx(0.5, abs=4 * 0.07 / coins.demo.n_data_sets**0.5)


def point_of_mean_ranks(opening, truth, one, four, middling):
    demos = [scene.demo for scene in (truth, one, four, middling)]
    assert [demo.rank_winner for demo in demos[:3]] == ["A", None, None]
    (pvalue,) = {demo.wilcoxon.pvalue for demo in demos}
    assert pvalue < 0.05 and truth.demo.wilcoxon.high < 0 and truth.demo.true_difference < 0
    assert middling.demo.gap > four.demo.gap and middling.demo.true_gap > four.demo.true_gap + 0.3


def point_of_margins(opening, truth, large, stricter):
    assert not truth.demo.result.significant and truth.demo.result.practical == "undecided"
    both = large.demo.result
    assert both.significant and both.practical == "equivalent" and both.high - both.low < 0.01
    assert large.demo.belief.equivalent > 0.975
    assert stricter.demo.result.pvalue == both.pvalue and not stricter.demo.result.no_worse


def point_of_judge(opening, truth, large, more_checks):
    assert truth.demo.by_judge[-1].covers(0) and truth.demo.corrected[-1].covers(0)
    by_judge, corrected = large.demo.by_judge[-1], large.demo.corrected
    assert by_judge.low > 0.03 and by_judge.estimate == pytest.approx(
        large.demo.judges_gap, abs=0.01
    )
    assert corrected[-1].covers(0) and corrected[-1].half_width > 0.9 * corrected[3].half_width
    narrowed = more_checks.demo.corrected[-1]
    assert narrowed.covers(0) and narrowed.half_width < 0.4 * corrected[-1].half_width


def without_note(panel):
    return panel.view.value.partition('<p class="lcd-note"')[0]


def by_hand(panel, step):
    for name, value in step.settings.items():
        panel.controls[name].value = value
    if step.new_sample:
        panel.buttons["new_sample"].click()
    if step.find_example:
        panel.buttons["find_example"].click()
    if step.truth:
        panel.controls["show_truth"].value = True
    if step.run:
        panel.runner.button.click()


@pytest.mark.parametrize("name", SPECS)
def test_the_steps_show_the_point_and_the_clicker_can_go_back_through_them(name):
    spec, panel = SPECS[name], lecture_panel(name)
    texts = [text.get_text() for text in panel.figure().findobj(plt.Text)]
    words = " ".join([panel.reading, panel.scene.description, panel.note, *texts])
    assert not re.search(SPOILERS[name], words)

    scenes, views = [panel.scene], [without_note(panel)]
    for step in spec.screen.steps:
        by_hand(panel, step)
        assert without_note(panel) != views[-1], "Every step changes what is shown."
        scenes.append(panel.scene)
        views.append(without_note(panel))
    globals()[f"point_of_{name}"](*scenes)
    assert scenes[spec.screen.best].show_truth
    best = scenes[spec.screen.best]
    labels = [text.get_text() for text in best.figure().findobj(plt.Text)]
    said = [*cues(name), *labels, *(f"{each.reading} {each.description}" for each in scenes)]
    assert not re.search(SHADES, " ".join(said))

    for position in reversed(range(len(views))):
        panel.go_to(spec.state_at(position))
        assert without_note(panel) == views[position]
        assert panel.is_at(spec.state_at(position))
        if getattr(panel.demo, "survey", None):
            # A rule tells the result, so it waits for the step that shows it.
            assert "chosen" in panel.note.lower()
            assert (panel.demo.rule.words in panel.note) == (position >= spec.screen.best)
        assert all(getattr(panel.demo, key) == panel.controls[key].value for key in panel._settings)
    assert panel.errors == []
    panel.close()


@pytest.mark.parametrize(("name", "position"), [("coverage", 3), ("audit", 0), ("audit", 3)])
def test_a_still_shows_what_the_panel_shows(name, position):
    panel = lecture_panel(name)
    panel.go_to(SPECS[name].state_at(position))
    still = SPECS[name].scene_at(position)
    assert (still.reading, still.note) == (panel.reading, panel.note)


@pytest.mark.parametrize("name", SPECS)
def test_each_still_is_named_by_its_settings_with_those_that_changed(name):
    spec = SPECS[name]
    assert spec.evidence[-1] == spec.screen.best
    for position, step in enumerate(spec.screen.steps, 1):
        changed = " ".join(words for words, new in spec.settings_at(position).items() if new)
        shown = [spec.controls[key].label for key in step.settings if not spec.controls[key].secret]
        assert all(label in changed for label in shown)
        assert ("Another sample" in changed) == (step.new_sample or step.find_example)


def test_an_answer_about_a_change_has_the_pictures_from_before_and_after_it():
    spec = SPECS["bootstrap"]
    before, after = (spec.state_at(position).demo for position in spec.evidence)
    assert before.n_resamples < after.n_resamples and before.n == after.n


def test_a_move_is_worded_from_the_controls():
    spec = SPECS["sample_error"]
    assert spec.move(spec.screen.steps[1]) == "Set Test sets to 500. Tick Show truth."


def test_the_right_answer_moves_about():
    questions = [spec.screen.question for spec in SPECS.values()]
    places = [question.options.index(question.answer) for question in questions]
    assert set(places) == {0, 1, 2, 3}
    assert all(np.diff(places))
