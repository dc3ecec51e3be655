"""Samples chosen by a rule: the stored surveys, and what a panel says about the choice."""

from dataclasses import fields, replace

import pytest
from scipy import stats

from lcdlab.panels import SPECS
from lcdlab.panels.common.demo import first_sample
from lcdlab.panels.common.examples import stored_surveys, take_survey
from lcdlab.panels.common.settings import Menu, Slider
from lcdlab.widgets import central_limit, coverage, digits, two_hypotheses
from tools.survey_examples import WITH_RULES, settings_to_store

RARE = 1e-4


@pytest.mark.parametrize("name", WITH_RULES)
def test_a_stored_survey_starts_as_a_fresh_one_does(name):
    """If this fails, run python -m tools.survey_examples."""
    spec = SPECS[name]
    surveys, rule = stored_surveys(spec.demo_type), spec.demo_type.rule
    assert [survey.settings for survey in surveys] == settings_to_store(spec)
    for survey in surveys:
        count = min(rule.n_live // 2, survey.seeds[-1])
        fresh = take_survey(spec.demo_type, survey.settings, count)
        assert fresh.seeds == [seed for seed in survey.seeds if seed < count]
        assert survey.n_samples == rule.n_stored
        # The kept seeds are the start of the same survey, so they must agree with its total.
        start = stats.binomtest(len(survey.seeds), survey.seeds[-1] + 1, survey.share)
        assert start.pvalue > RARE


def test_the_stored_frequency_for_digits_is_the_exact_one():
    (survey,) = stored_surveys(SPECS["digits"].demo_type)
    one = (1 / 2 + 1 / 18) * (1 / 8) * (7 / 8) ** 6  # A 0 or an 8, with only its middle flipped.
    assert stats.binomtest(survey.n_found, survey.n_samples, 1 - (1 - one) ** 16).pvalue > RARE


@pytest.mark.parametrize("name", [name for name in WITH_RULES if name != "svm_grid"])
def test_an_example_stays_one_when_settings_that_its_rule_does_not_use_change(name):
    demo = first_sample(SPECS[name].demo(), rng=1, example=True)
    assert demo.meets_rule
    defaults = {field.name: field.default for field in fields(demo)}
    for setting, control in SPECS[name].controls.items():
        if setting not in demo.rule.uses:
            if isinstance(control, Slider):
                other = control.steps[0]
            else:
                other = [*control.names][-1] if isinstance(control, Menu) else not defaults[setting]
            assert replace(demo, **{setting: other}).meets_rule, setting


def test_find_an_example_goes_to_the_next_and_new_sample_to_any():
    panel = coverage(example=True, rng=3)
    first, survey = panel.demo.seed, panel.demo.survey
    assert panel.demo.rule.words in panel.note
    assert f"{survey.n_found:,} of {survey.n_samples:,} samples" in panel.note
    assert panel.note in repr(panel) and "Chosen sample" in panel._repr_mimebundle_()["text/html"]
    panel.buttons["find_example"].click()
    between = [replace(panel.demo, seed=seed) for seed in range(first + 1, panel.demo.seed + 1)]
    assert [demo.meets_rule for demo in between] == [False] * (len(between) - 1) + [True]
    met = set()
    for _ in range(8):
        panel.buttons["new_sample"].click()
        assert panel.note == ""
        met.add(panel.demo.meets_rule)
    assert met == {True, False}
    panel.reset()
    assert panel.demo.seed == first and "Chosen sample" in panel.note
    assert panel.errors == []


def test_the_note_says_at_which_settings_the_sample_was_chosen():
    panel = digits(example=True)
    panel.controls["noise"].value = 0.25
    assert panel.note.startswith("Sample chosen with Noise at 12.5%: ")
    panel.find_example()
    assert panel.demo.meets_rule and "of 200 samples" in panel.note


def test_the_rule_hides_with_the_truth_but_the_choice_is_admitted():
    panel = two_hypotheses(example=True, show_truth=False)
    assert "chosen by a rule" in panel.note and "better" not in panel.note


def test_where_no_sample_meets_the_rule_the_panel_says_so_and_keeps_its_sample():
    panel = digits(noise=0)
    seed = panel.demo.seed
    panel.find_example()
    assert panel.note.startswith("No example in 200 samples") and panel.demo.seed == seed
    panel.controls["noise"].value = 0.125
    assert panel.note == ""


def test_a_panel_that_measures_has_no_rule():
    assert "find_example" not in central_limit().buttons
    with pytest.raises(TypeError, match="no rule"):
        central_limit(example=True)
