"""Every number on a supplied slide, or in its notes, against its calculation in calculations.py.

Only the numbers are read, so a slide's words and its title can change freely. Each is compared
to as many places as the slide prints.
"""

import re
from functools import cache
from typing import NamedTuple

import calculations
import numpy as np
import pytest
from calculations import BOLD, CALCULATIONS
from scipy import stats

from lcdlab.course.lecture.library import FOLDER

# These are part of formulas, such as s^2, k - 1 and N(0, 1), or the usual level, or learners.
EVERYWHERE = {"0", "1", "2", "95%", "A", "B"}
NUMBER = r"(?:(?<![\w)}])[−-])?\d+(?:,\d{3})*(?:\.\d+)?%?"
# In a table, a bold number, a star, a winner and a class are results too.
MARK = r"(?<=\| )\*\*(?=[^|a-z]*\*\* \|)|(?<=\\)\*|(?<=\| )[AB+−](?= \|)"


class Misfit(NamedTuple):
    missing: list
    unexplained: list


def printed(text):
    text = re.sub(r"^(Minutes: .*|\d[.)] )", "", text, flags=re.MULTILINE)
    return re.findall(f"{NUMBER}|{MARK}", text)


def shows(token, value):
    if isinstance(value, str) or not re.fullmatch(NUMBER, token):
        return token == value
    digits = token.replace("−", "-").replace(",", "").removesuffix("%")
    scale = 100 if token.endswith("%") else 1
    return abs(float(digits) - scale * value) <= 0.5001 * 10 ** -len(digits.partition(".")[2])


@cache
def runs_of(calculation):
    return [each if isinstance(each, tuple) else (each,) for each in calculation()]


def misfit(tokens, calculation):
    """What the calculation gives that the slide lacks, and what the slide has besides."""
    missing, explained = [], set()
    for run in runs_of(calculation):
        spans = (range(start, start + len(run)) for start in range(len(tokens) - len(run) + 1))
        found = [span for span in spans if all(map(shows, (tokens[i] for i in span), run))]
        explained.update(*found)
        if not found:
            missing.append(run)
    rest = [token for i, token in enumerate(tokens) if i not in explained]
    return Misfit(missing, [token for token in rest if token not in EVERYWHERE])


def size(misfit):
    return len(misfit.missing) + len(misfit.unexplained)


def nearest(tokens):
    return min(CALCULATIONS, key=lambda calculation: size(misfit(tokens, calculation)))


SLIDES = {
    f"{path.stem}: {text.splitlines()[0]}": text
    for path in sorted(FOLDER.glob("*.md"))
    for text in re.split(r"^##? ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    if set(printed(text)) - EVERYWHERE and "\nFrom: " not in text
}


@pytest.mark.parametrize("slide", SLIDES)
def test_a_calculation_gives_every_number_on_the_slide(slide):
    tokens = printed(SLIDES[slide])
    calculation = nearest(tokens)
    assert misfit(tokens, calculation) == ([], []), f"The nearest is {calculation.__name__}."


@pytest.mark.parametrize("calculation", CALCULATIONS, ids=lambda each: each.__name__)
def test_no_calculation_has_lost_its_slide(calculation):
    misfits = (misfit(printed(text), calculation) for text in SLIDES.values())
    assert min(misfits, key=size) == ([], [])


@pytest.mark.parametrize("slide", SLIDES)
def test_a_slip_in_the_last_digit_of_any_number_is_noticed(slide):
    tokens = printed(SLIDES[slide])
    calculation, unnoticed = nearest(tokens), []
    for i, token in enumerate(tokens):
        slip = re.sub(r"\d(?=%?$)", lambda digit: str((int(digit[0]) + 1) % 10), token)
        if token in EVERYWHERE or slip == token:
            continue
        if not size(misfit([*tokens[:i], slip, *tokens[i + 1 :]], calculation)):
            unnoticed.append(token)
    assert unnoticed == []


def test_the_false_alarms_that_the_benchmark_slides_give_in_words():
    """One time in four with topics or with 5 runs, and half of the time with 20 runs."""
    too_narrow = np.sqrt(calculations.design_effect())
    assert 2 * stats.norm.sf(1.96 / too_narrow) == pytest.approx(1 / 4, abs=0.03)
    for n_runs, alarms in {5: 1 / 4, 20: 1 / 2}.items():
        training, t = calculations.luck_of_training(n_runs), stats.t(2 * n_runs - 2)
        both = np.hypot(training, calculations.luck_of_questions())
        assert 2 * t.sf(t.ppf(0.975) * training / both) == pytest.approx(alarms, abs=0.04)


@pytest.mark.parametrize("hours", [1000, 10_000])
def test_the_false_alarms_that_the_slides_on_time_give_in_words(hours):
    """Almost half, from less than half of the standard error, and about 5% with blocks."""
    rng, n_sets = np.random.default_rng(0), 400
    gaps = np.array([calculations.CAMERAS.sample(hours, rng=rng) @ [1, -1] for _ in range(n_sets)])
    only_a, only_b = np.sum(gaps == 1, axis=1), np.sum(gaps == -1, axis=1)
    mcnemar = 2 * stats.binom.cdf(np.minimum(only_a, only_b), only_a + only_b, 0.5)
    blocks = stats.ttest_1samp(gaps.reshape(n_sets, 4, -1).mean(axis=2), 0, axis=1).pvalue
    for pvalues, rate in ((mcnemar, 0.45), (blocks, 0.05)):
        luck = np.sqrt(rate * (1 - rate) / n_sets)
        assert np.mean(pvalues <= 0.05) == pytest.approx(rate, abs=3 * luck)
    assert 0.3 < stats.sem(gaps, axis=1).mean() / gaps.mean(axis=1).std() < 0.42


def test_the_picture_of_the_worn_displays_shows_its_point():
    (ax,) = calculations.DIAGRAMS["worn_displays"].draw().axes
    rows = [label.get_text().split()[0] for label in ax.get_yticklabels()]
    sides = {row: set() for row in rows}
    for line in ax.lines[1:]:  # The first marks zero.
        for x, y in line.get_xydata()[np.isfinite(line.get_xdata())]:
            sides[rows[int(y)]].add(np.sign(x))
    assert sides == {"new": {1}, "worn": {-1}, "all": {1}}


def test_words_do_not_count_but_signs_places_and_bold_type_do():
    def calculation():
        yield np.sqrt(2), -0.123
        yield BOLD, 7

    def fits(text):
        return not size(misfit(printed(text), calculation))

    assert fits("It is 1.41, or −12.3%.\n| **7** |")
    assert fits("| **7.0** |\nQuite other words: 1.414 and then $-0.12$, with $k-1$.")
    assert not fits("It is 1.42, or −12.3%.\n| **7** |")
    assert not fits("It is 1.41, or 12.3%.\n| **7** |")
    assert not fits("It is 1.41, or −12.3%.\n| 7 |")
    assert not fits("It is 1.41, or −12.3%, and 5.\n| **7** |")
