"""The half lecture on many data sets: its length, its order, and every number worked out again."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from lcdlab.course.diagrams import DIAGRAMS
from lcdlab.course.lecture.library import load, source
from tools.lesson_forms import ROOT

TABLE = np.array(list(DIAGRAMS["ranks_by_hand"].ERRORS.values()))
DIFFERENCES = TABLE[0] - TABLE[1]
SLIDES = {
    text.splitlines()[0]: re.sub(r"^(Minutes: .*|\d\) )", "", text, flags=re.MULTILINE)
    for text in re.split(r"^##? ", source("datasets"), flags=re.MULTILINE)[1:]
}


def row(*cells):
    return " | ".join(map(str, cells)).replace("-", "−") + " |"


def nemenyi(k, n):
    q = stats.studentized_range.ppf(0.95, k, np.inf) / 2**0.5
    return q, q * (k * (k + 1) / (6 * n)) ** 0.5


def averages():
    a, b = np.array([[1, 2, 1, 3, 48], [3, 4, 2, 5, 36]])
    yield from (row(*each, f"{each.mean():g}") for each in (a, b))
    yield f"A wins on {np.sum(a < b)} of the {len(a)}"


def signs():
    n, losses = len(DIFFERENCES), np.sum(DIFFERENCES > 0)
    ways = [len(list(combinations(range(n), count))) for count in range(losses + 1)]
    yield row(*(f"{each:+}" for each in DIFFERENCES))
    yield row(*np.where(DIFFERENCES < 0, "A", "B"))
    yield f"2^{n} = {2**n}"
    yield f"at most {losses} losses: ${' + '.join(map(str, ways))} = {sum(ways)}"
    yield rf"2 \times {sum(ways)}/{2**n} = {stats.binomtest(losses, n).pvalue:.2f}"


def signed_ranks():
    ordered, result = np.array(sorted(DIFFERENCES, key=abs)), stats.wilcoxon(DIFFERENCES)
    yield row(*(f"{each:+}" for each in ordered))
    yield row(*range(1, 9))
    yield "{} + {} = {:g}".format(*np.flatnonzero(ordered > 0) + 1, result.statistic)
    yield f"up to {result.statistic:g} or less"
    sets = [s for size in range(9) for s in combinations(range(1, 9), size) if sum(s) <= 3]
    yield "None, {}, {}, {} and {}".format(*map(set, sets[1:]))
    yield rf"2 \times {len(sets)}/256 = {result.pvalue:.3f}"
    yield f"is {stats.binomtest(0, 5).pvalue * 32:g}/32"


def audited_rates():
    """The audit is too long for a test, so the slide must agree with the page that reports it."""
    page = (ROOT / "docs" / "many-data-sets.md").read_text(encoding="utf-8")
    for label, digits in (("Wilcoxon", 1), ("Wilcoxon, with 10 folds", 0), ("Wilcoxon, with 3", 0)):
        on_ten = re.search(rf"^\| {label}[^|]*\|[^|]*\| ([\d.]+)%", page, re.MULTILINE)[1]
        yield f": {float(on_ten):.{digits}f}%."


def friedman():
    ranks, result = stats.rankdata(TABLE, axis=0), stats.friedmanchisquare(*TABLE)
    yield from (row(*each.astype(int), f"{each.mean():.2f}") for each in ranks)
    yield f"mean rank of {ranks.mean():g}"
    squares = " + ".join(f"{abs(each):g}^2" for each in ranks.mean(axis=1) - ranks.mean())
    yield f"({squares}) = {result.statistic:g}$, so $p = {result.pvalue:.3f}"


def critical_difference():
    yield r"{:.3f}\sqrt{{12/48}} = {:.2f}".format(*nemenyi(*TABLE.shape))


def who_else_entered():
    yield f"{stats.wilcoxon(np.arange(1, 9)).pvalue:.4f}"
    for k, gap in ((2, 1), (3, 1), (3, 2)):
        needed = nemenyi(k, 8)[1]
        yield row(gap, f"{needed:.2f}", "A is better" if gap > needed else "cannot tell")


# For each slide: the numbers that are given, and the phrases that are computed.
CHECKS = {
    "Many data sets": ("20", list),
    "What an average hides": ("", averages),
    "The sign test": ("", signs),
    "The Wilcoxon signed-rank test": ("", signed_ranks),
    "Can folds count as data sets?": ("10 5", audited_rates),
    "Mean ranks and the Friedman test": ("1 12", friedman),
    "The critical-difference diagram": ("1 6", critical_difference),
    "Why the verdict changed": ("8", who_else_entered),
    "Summary: many data sets": ("15", list),
}


@pytest.mark.parametrize("title", SLIDES | CHECKS)
def test_every_number_is_computed_or_given(title):
    givens, phrases = CHECKS.get(title, ("", list))
    text = SLIDES[title]
    for phrase in sorted(phrases(), key=len, reverse=True):
        assert phrase in text
        text = text.replace(phrase, " ")
    assert set(re.findall(r"\b\d+(?:[.,]\d+)*", text)) == set(givens.split())


def test_it_takes_half_a_lecture_and_asks_before_it_answers():
    slides = load("datasets")
    assert sum(slide.minutes for slide in slides) == 25
    assert all(slide.minutes and slide.notes for slide in slides)
    order = [slide.panel or slide.title for slide in slides]
    assert order.index("mean_ranks") < order.index("Why the verdict changed")
