"""The numbers in the lecture on benchmarks. Those of the simulation are exact, not simulated."""

import re

import numpy as np
import pytest
from scipy import stats

import lcdlab as lab
from lcdlab.course.lecture.library import load, source
from lcdlab.studies.examples import question_bank as bank

TEXT = source("benchmarks")


def half_disagreement(correlation):
    """Of two marks of accuracy 70%, whose normal levels have this correlation."""
    level = stats.norm.ppf(0.7)
    both = stats.multivariate_normal(cov=[[1, correlation], [correlation, 1]]).cdf([level, level])
    return 0.7 - both


def variance_of_gap(shared, lasting):
    """The part of one question's difference that comes from the `lasting` luck of each model."""
    return 2 * (half_disagreement(shared) - half_disagreement(shared + lasting))


def design_effect():
    of_question = 2 * half_disagreement(bank.TOPIC_EASE + bank.QUESTION_EASE)
    return 1 + 19 * variance_of_gap(bank.TOPIC_EASE, bank.TOPIC_STRENGTH) / of_question


def luck_of_training(n_runs):
    on_questions = half_disagreement(1 - bank.RUN_LUCK - bank.RUN_QUALITY) / 1000
    overall = bank.RUN_QUALITY * stats.norm.pdf(stats.norm.ppf(0.7)) ** 2
    return 100 * np.sqrt(2 * (on_questions + overall) / n_runs)


def luck_of_questions():
    lasting = bank.TOPIC_STRENGTH + bank.OWN_LUCK - bank.RUN_LUCK - bank.RUN_QUALITY
    return 100 * np.sqrt(variance_of_gap(bank.TOPIC_EASE + bank.QUESTION_EASE, lasting) / 1000)


def test_it_takes_half_a_lecture_and_has_notes_throughout():
    slides = load("benchmarks")
    assert sum(slide.minutes for slide in slides) == 25
    assert all(slide.minutes and slide.notes for slide in slides)
    titles = [slide.panel or slide.title for slide in slides]
    assert titles.index("leaderboard") < titles.index("Which could be first?")


def test_the_worked_examples():
    phrases = []
    for only_a, only_b in ((110, 70), (280, 240)):
        differences = np.repeat([1, -1, 0], [only_a, only_b, 1000 - only_a - only_b])
        phrases.append(f"| {only_a} | {only_b} | {np.mean(differences != 0):.0%} |")
        phrases.append(rf"{100 * differences.mean():.1f} \pm {196 * stats.sem(differences):.1f}$")
    gaps = [20, -10, 15, 0, -5]
    t, se, z = stats.t.ppf(0.975, 4), stats.sem(gaps), stats.norm.isf(0.05 / 3)
    phrases += [
        f"mean is {np.mean(gaps):g}, and their standard deviation is $s = {stats.tstd(gaps):.1f}$",
        rf"{t:.3f} \times {se:.1f} = 4 \pm {t * se:.0f}$",
        rf"{z:.2f} \times 1.5 = {1.5 * z:.1f}$",
        f"1000/2.6 = {1000 / 2.6:.0f}$",
        f"more: {lab.examples_needed(0.02, disagreement=0.18):,} for",
        *(f"| {0.18 * (2.8 / gap) ** 2:,.0f} |" for gap in (0.04, 0.02, 0.01)),
    ]
    assert [phrase for phrase in phrases if phrase not in TEXT] == []


def test_the_figures_for_topics():
    effect = design_effect()
    assert rf"${effect**0.5:.1f}^2 \approx {effect:.1f}$" in TEXT
    assert 2 * stats.norm.sf(1.96 / effect**0.5) == pytest.approx(1 / 4, abs=0.03)


@pytest.mark.parametrize(("column", "n_runs", "alarms"), [(0, 5, 1 / 4), (1, 20, 1 / 2)])
def test_the_figures_for_runs(column, n_runs, alarms):
    rows = re.findall(r"^\| (?:training|the questions|both) \| (\S+) \| (\S+) \|", TEXT, re.M)
    training, questions = luck_of_training(n_runs), luck_of_questions()
    both = np.hypot(training, questions)
    assert [float(row[column]) for row in rows] == pytest.approx(
        [training, questions, both], abs=0.01
    )
    t = stats.t(2 * n_runs - 2)
    assert 2 * t.sf(t.ppf(0.975) * training / both) == pytest.approx(alarms, abs=0.04)
