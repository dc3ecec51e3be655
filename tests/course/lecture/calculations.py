"""The numbers of the supplied slides, worked out again, with other libraries where they can be.

Each function is for one slide. It yields the slide's inputs and results. A tuple must stand on
the slide in that order, as a formula or a row of a table does. A percentage is yielded as a share.
"""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import ceil, comb

import nbformat
import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import lcdlab as lab
from lcdlab.course.competition import secret
from lcdlab.course.diagrams import DIAGRAMS
from lcdlab.panels import SPECS
from lcdlab.studies.examples import question_bank as bank
from tools.lesson_forms import ROOT, STUDENT

BOLD, STAR = "**", "*"
CALCULATIONS = []


def slide(calculation):
    CALCULATIONS.append(calculation)
    return calculation


def only_given(name, *numbers):
    """For a slide that calculates nothing. Its numbers are inputs, or those of lessons."""

    def calculation():
        yield from numbers

    calculation.__name__ = name
    slide(calculation)


def bold(wanted, *numbers):
    return (BOLD, *numbers) if wanted else numbers


def z(level):
    return stats.norm.ppf((1 + level) / 2)


def t(degrees):
    return stats.t.ppf(0.975, degrees)


def chance_covered(n, p, low, high):
    """`low` and `high` are the interval's ends for each number of mistakes, from 0 to n."""
    return stats.binom.pmf(range(n + 1), n, p)[(low <= p) & (p <= high)].sum()


def coverage(n, p, method):
    return chance_covered(n, p, *proportion_confint(np.arange(n + 1), n, method=method))


def audited(row):
    """The rates in a row of the docs' audits over data sets, which are too long for a test."""
    page = (ROOT / "docs/many-data-sets.md").read_text(encoding="utf-8")
    cells = re.search(rf"^\| [^|]*{row}[^|]*\|(.*)", page, re.MULTILINE)[1]
    return [float(rate) / 100 for rate in re.findall(r"([\d.]+)%", cells)]


# How good is this model?

SVMS = pd.read_csv(ROOT / "lcdlab/studies/svm/reference.csv")
WORLD = lab.LCD()
N_SEGMENTS = WORLD.sample(1, rng=0).X.shape[1] - WORLD.n_irrelevant

only_given("opening_question", 12, 40)
only_given("summary_of_models", 4)


@slide
def the_world():
    yield from (N_SEGMENTS, 1 / WORLD.noise)


@slide
def attributes():
    yield from (N_SEGMENTS, WORLD.n_irrelevant)


@slide
def points():
    yield from (0.2, 0.23, 100 * (0.23 - 0.2))


@slide
def overfitting():
    svm = SVMS.loc[SVMS.training_error.idxmin()]
    yield from (svm.training_error / 100, svm.true_error / 100, (svm.C, 2, svm.sigma2), 9)


@slide
def spread_of_a_sample_error():
    yield from (0.25, 100, 2**2, stats.binom.std(100, 0.25))


@slide
def central_limit():
    yield from ((10, 25, 10 / np.sqrt(25)), 30)


@slide
def multipliers():
    levels = 0.68, 0.8, 0.9, 0.95, 0.99
    yield *levels, *map(z, levels)


@slide
def twelve_in_forty():
    e = 12 / 40
    se, (low, high) = stats.binom.std(40, e) / 40, proportion_confint(12, 40)
    yield from (12, 40, 0.9, (12, 40, e), (e, 1 - e, 40, se), (z(0.95), se, high - e))
    yield e, high - e, low, high
    yield e, z(0.9), se, proportion_confint(12, 40, 0.1)[1]


@slide
def meaning_of_95():
    least_n, least_variance = 30, 5
    yield from (z(0.95), least_n, least_variance, 12, 40)
    # The last row is the smallest test set that meets the usual conditions at its error.
    just_enough = max(least_n, ceil(least_variance / stats.bernoulli.var(0.02)))
    for n, p in [(30, 0.12), (30, 0.05), (just_enough, 0.02)]:
        yield n, p, coverage(n, p, "normal"), coverage(n, p, "wilson")
    yield proportion_confint(12, 40, method="wilson")


@slide
def t_interval():
    y, degrees = np.array([12, 14, 15, 19]), (2, 3, 9, 18, 29)
    away, se = y - y.mean(), stats.sem(y)
    yield from (tuple(y), y.mean(), tuple(away), len(y) - 1, se)
    yield away @ away, len(y) - 1, y.std(ddof=1)
    yield y.mean(), t(3), se, y.mean(), t(3) * se
    yield from (degrees, (*map(t, degrees), z(0.95)))


@slide
def thirty_against_twenty():
    first, second = (stats.binom.var(100, e) / 100**2 for e in (0.3, 0.2))
    d, se = 0.3 - 0.2, np.sqrt(first + second)
    low, high = stats.norm.interval(0.95, 100 * d, 100 * se)
    yield from ((30, 100), (20, 100), (0.3, 0.2, d), (first, second, se), (d, z(0.95), se))
    yield from ((low, high), high, d / se, 2 * stats.norm.sf(d / se), stats.norm.sf(d / se))


@slide
def disagreements():
    yield from ((12, 3), 12 + 3, (2, 3, 15, stats.binomtest(3, 15).pvalue), 0.05, 4)


# Which algorithm is better?

A = np.array([19, 16, 21, 12, 17, 14, 20, 15, 18, 13])
B = np.array([20, 19, 20, 15, 20, 15, 23, 15, 21, 15])
D = A - B
VAR_A, VAR_B, VAR_D = (each.var(ddof=1) for each in (A, B, D))
PAIRED = stats.ttest_rel(A, B).confidence_interval().high - D.mean()
UNPAIRED = stats.ttest_ind(A, B).confidence_interval().high - D.mean()
RIVALS = SVMS.dropna()

only_given("k_folds", 30, 10)
only_given("random_splits", 30)
only_given("false_alarms", 1 - 0.95)
only_given("summary_of_algorithms", 5, 9, 10)
only_given("summary_of_the_single_lecture", 4, 5, 8, 9)


@slide
def unpaired_test():
    yield from (10, (2 * 10 - 2, t(18)))


@slide
def paired_test():
    yield from (10, (10 - 1, t(9)))


@slide
def both_tests():
    yield tuple(range(1, 11))
    for errors in (A, B, D):
        yield *errors, errors.mean(), errors.var(ddof=1)
    yield D.mean(), t(18), (VAR_A + VAR_B) / 2, 2, 10, D.mean(), UNPAIRED
    yield D.mean(), t(9), VAR_D, 10, D.mean(), PAIRED


@slide
def covariance():
    yield VAR_D, VAR_A, VAR_B, 2, np.cov(A, B)[0, 1]


@slide
def corrected_test():
    yield from (10, (1, 10 - 1), PAIRED, t(9) * np.sqrt(VAR_D * (1 / 10 + 1 / 9)))


@slide
def false_alarms_of_each_test():
    """The runs of the screen before it, so that the class sees one figure for one experiment."""
    folds, splits = (SPECS["audit"].state_at(position).demo for position in (1, 3))
    yield from (0.05, folds.n)
    for demo, n_splits, methods in [
        (folds, 10, ["unpaired", "paired", "corrected"]),
        (splits, 30, ["paired", "corrected"]),
    ]:
        runs = [replace(demo, learners=each.learners).finished() for each in (folds, splits)]
        for method in methods:
            two = [run.audit.table.loc[method] for run in runs]
            first, second = (bold(c.rejection_low > 0.05, c.rejection_rate) for c in two)
            yield n_splits, demo.n_trials, *first, *second


@slide
def levels_add():
    yield from (10, 0.05, (10, 0.05, 10 * 0.05), 1 - 10 * 0.05, (0.05, 10, 0.05 / 10), 0.95**10, 8)


@slide
def svm_experiment():
    yield from (100_000, 1000, tuple(SVMS.C.unique()), len(SVMS))


@slide
def svm_errors():
    for svm in SVMS.itertuples():
        chosen, best = svm.cv_error == SVMS.cv_error.min(), svm.true_error == SVMS.true_error.min()
        yield (
            *bold(chosen, svm.C),
            *bold(chosen, svm.sigma2),
            svm.training_error,
            *bold(best, svm.true_error),
            svm.holdout_error,
            svm.holdout_half_width,
            *bold(chosen, svm.cv_error, svm.cv_half_width),
        )
    narrowest = SVMS[["holdout_half_width", "cv_half_width"]].min(axis=None)
    yield from (10, 9, (4, np.ptp(SVMS.true_error.nsmallest(4)), narrowest))


@slide
def svm_differences():
    for svm in RIVALS.itertuples():
        widths = (svm.unpaired_half_width, svm.paired_half_width)
        unpaired, paired = (bold(svm.difference > each, each) for each in widths)
        yield svm.C, svm.sigma2, svm.difference, *unpaired, *paired
    for test in ("unpaired", "paired"):
        yield (RIVALS.difference > RIVALS[f"{test}_half_width"]).sum(), len(RIVALS)


@slide
def three_doubts():
    m, winner = len(RIVALS), SVMS.loc[SVMS.cv_error.idxmin()]
    yield from (m, 0.05, (m, 0.05, m * 0.05), winner.cv_error / 100, winner.true_error / 100, t(9))
    yield (RIVALS.difference > t(9) * RIVALS.paired_half_width).sum(), m


# Beyond error rate

TP, FN, FP, TN = CELLS = 30, 20, 10, 940
ACTUAL, SAID = np.repeat([1, 1, 0, 0], CELLS), np.repeat([1, 0, 1, 0], CELLS)
SCORES, POSITIVE = DIAGRAMS["roc_by_hand"].SCORES, DIAGRAMS["roc_by_hand"].POSITIVE
BEATS = SCORES[POSITIVE, None] > SCORES[~POSITIVE]

only_given("opening_share", 20)
only_given("summary_of_metrics", 11)


@slide
def lazy_model():
    yield from ((19, 20), 19 / 20)


@slide
def confusion_matrix():
    yield TP + FN, TP, FN, FP + TN, FP, TN
    yield TP, TP + FN, metrics.recall_score(ACTUAL, SAID)
    yield TP, TP + FP, metrics.precision_score(ACTUAL, SAID)
    yield FP, FP + TN, SAID[ACTUAL == 0].mean()
    yield metrics.accuracy_score(ACTUAL, SAID)


@slide
def f1_and_its_interval():
    n, true_f1, recall = sum(CELLS), metrics.f1_score(ACTUAL, SAID), TP / (TP + FN)
    yield from ((2 * TP, 2 * TP, FP, FN, true_f1), n, TN, 12)
    # The exact coverage, summed over the numbers of true positives and of mistakes.
    tp, wrong = np.mgrid[1:100, :100]
    counts = np.stack([tp, wrong, n - tp - wrong], axis=-1)
    chances = stats.multinomial.pmf(counts, n, np.array([TP, FP + FN, TN]) / n)
    f1 = 2 * tp / (2 * tp + wrong)
    yield chances[abs(f1 - true_f1) <= z(0.95) * np.sqrt(f1 * (1 - f1) / n)].sum()
    yield recall, 100 * (proportion_confint(TP, TP + FN)[1] - recall)


@slide
def three_thresholds():
    yield *SCORES, *np.where(POSITIVE, "+", "−")
    for threshold in SCORES[POSITIVE]:
        said = POSITIVE[threshold <= SCORES]
        yield threshold, said.sum(), POSITIVE.sum(), said.sum(), len(said)


@slide
def roc_curve():
    yield from ((BEATS.sum(), BEATS.size), metrics.roc_auc_score(POSITIVE, SCORES), 0.5)


@slide
def pairs():
    yield from (tuple(BEATS.sum(axis=1)), (BEATS.sum(), BEATS.size), 10, 0.5, 11)


@slide
def two_shares():
    yield from (0.9, 0.1, 1000)
    for positives in (500, 50):
        tp, fp = 0.9 * positives, 0.1 * (1000 - positives)
        yield positives, tp, fp, tp / (tp + fp)


@slide
def placements():
    for axis in (1, 0):
        yield tuple(each for beaten in BEATS.sum(axis=axis) for each in (beaten, BEATS.shape[axis]))
    first, second = (BEATS.mean(axis=axis).var(ddof=1) for axis in (1, 0))
    yield from ((first, 3, second, 5, np.sqrt(first / 3 + second / 5)), 11)


# The bootstrap and permutation tests

LABELS, SAYS_A, SAYS_B = (np.array(list(row), int) for row in ("11110000", "11101000", "10000000"))

only_given("summary_of_resampling", 12)


@slide
def three_resamples():
    yield len(LABELS)
    yield tuple(np.flatnonzero(LABELS & SAYS_A) + 1)
    yield tuple(np.flatnonzero(LABELS != SAYS_A) + 1)
    for resample in ("12345678", "12245578", "11236678", "34456778"):
        examples = np.array(list(resample), int)
        y, a = LABELS[examples - 1], SAYS_A[examples - 1]
        yield *examples, np.sum(y & a), np.sum(y != a)
        yield metrics.f1_score(y, a)


@slide
def bootstrap_coverage():
    yield from (20, 0, 0.05, 0.95**20)
    for n in (20, 50, 200, 1000):
        ends = np.array(stats.binom.interval(0.95, n, np.arange(n + 1) / n)) / n
        yield n, chance_covered(n, 0.05, *ends), coverage(n, 0.05, "wilson")


@slide
def every_swap():
    def scores(examples):
        heads = np.isin(np.arange(1, 9), examples)
        swapped = np.where(heads, SAYS_B, SAYS_A), np.where(heads, SAYS_A, SAYS_B)
        return [metrics.f1_score(LABELS, each) for each in swapped]

    def bold_where(wanted, values):
        return tuple(each for pair in zip(wanted, values, strict=True) for each in bold(*pair))

    differ = SAYS_A != SAYS_B
    yield from (tuple(range(1, 9)), tuple(LABELS))
    for answers in (SAYS_A, SAYS_B):
        yield *bold_where(differ, answers), metrics.f1_score(LABELS, answers)
    swaps = [s for size in range(4) for s in combinations(np.flatnonzero(differ) + 1, size)]
    differences = np.array([np.subtract(*scores(each)) for each in swaps])
    extreme = abs(differences) >= differences[0]
    yield tuple(example for swap in swaps[:-1] for example in swap)
    yield bold_where(extreme, differences)
    yield extreme.sum(), len(swaps), extreme.mean()
    first, second = scores([5])
    yield from (5, (first * 7, 7, second * 6, 6))


@slide
def four_disagreements():
    yield from ((4, 1000), 4, stats.binom.pmf(0, 1000, 4 / 1000), (2, 2**4))
    yield stats.binomtest(0, 4).pvalue
    yield next(k for k in range(1, 9) if stats.binomtest(0, k).pvalue <= 0.05)


# Reading a benchmark. The simulation's numbers are worked out exactly.

only_given("opening_scores", 1000, 0.73, 0.69)
only_given("topics", 50, 20, 1000, 0.05)
only_given("runs", 5, 20, 1000)
only_given("summary_of_benchmarks", 13)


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


@slide
def question_by_question():
    yield from (1000, 730, 690, z(0.95))
    for only_a in (110, 280):
        only_b = only_a - (730 - 690)
        points = np.repeat([100, -100, 0], [only_a, only_b, 1000 - only_a - only_b])
        yield only_a, only_b, np.mean(points != 0)
        yield points.mean(), z(0.95) * stats.sem(points)


@slide
def topics_as_values():
    gaps = 20, -10, 15, 0, -5
    mean, se = np.mean(gaps), stats.sem(gaps)
    yield from ((len(gaps), *range(1, 6), *gaps), (mean, stats.tstd(gaps)), se, 50, 0.05)
    yield mean, t(4), se, mean, t(4) * se


@slide
def worth_of_questions():
    effect = design_effect()
    yield from (np.sqrt(effect), (np.sqrt(effect), 2, effect), 1000)
    yield 1000, effect, 1000 / round(effect, 1)


@slide
def two_kinds_of_luck():
    few, many = luck_of_training(5), luck_of_training(20)
    questions = np.floor(100 * luck_of_questions()) / 100  # The lesson rounds it down.
    yield 5, 20, few, many, questions, questions, *np.hypot([few, many], questions)
    yield few, 2, questions, 2, np.hypot(few, questions)


@slide
def could_be_first():
    scores, quantile = (0.74, 0.73, 0.7, 0.66), stats.norm.isf(0.05 / 3)
    yield from (scores, 1.5, len(scores) - 1, (0.05, 3), quantile, (quantile, 1.5, quantile * 1.5))


@slide
def questions_needed():
    yield from (0.8, z(0.95) + stats.norm.ppf(0.8), 0.18)
    for gap in (4, 2, 1):
        yield gap, 0.18 * (2.8 / (gap / 100)) ** 2
    yield lab.examples_needed(0.02, disagreement=0.18)


# Tuning. The slides quote lesson 14, whose saved outputs nbval holds to a fresh run.

only_given("summary_of_tuning", 14)


@cache
def lesson_14():
    cells = nbformat.read(STUDENT / "14_honest_tuning.ipynb", 4).cells
    outputs = (output for cell in cells for output in cell.get("outputs", ()))
    return "\n".join(each.get("text") or each.data.get("text/plain", "") for each in outputs)


def simulated_means():
    """Each block that the lesson prints: its number of data sets, and its errors."""
    blocks = re.findall(r"over (\d+) data sets\n((?:[a-z ]+[\d.]+\n)+)", lesson_14())
    return [(int(n), [float(x) / 100 for x in re.findall(r"[\d.]+", b)]) for n, b in blocks]


def rows_with_the_worst_leak_in_bold(first_block):
    rows = [errors for _, errors in simulated_means()[first_block : first_block + 2]]
    leakiest = max(rows, key=lambda row: row[-1] - row[0])
    return (bold(row is leakiest, *row) for row in rows)


@slide
def three_sets():
    n_data_sets, errors = simulated_means()[0]
    yield from (16, n_data_sets, tuple(errors))


@slide
def nested_example():
    depths, outer = (2, 4, 8), np.array([19, 20, 15])
    inner = np.array([[18, 14, 20], [15, 17, 21], [19, 16, 17]]) / 100
    yield depths
    for split, row in enumerate(inner):
        cells = (each for error in row for each in bold(error == row.min(), error))
        yield split + 1, *cells, depths[row.argmin()], outer[split] / 100
    yield from ((*outer, 3, outer.mean()), inner.min(axis=1).mean())


@slide
def cost_of_nesting():
    yield from (16, 3, 5, (5, 1, 16, 3, 1, (5 + 1) * (16 * 3 + 1)))


@slide
def preparing_the_data():
    yield from ((15, 507), *rows_with_the_worst_leak_in_bold(2))


@slide
def groups():
    yield from (50, 6, *rows_with_the_worst_leak_in_bold(4))


@slide
def time_order():
    yield from rows_with_the_worst_leak_in_bold(6)


@slide
def table_for_a_thesis():
    for name in ("tuned tree", "untuned tree", "naive Bayes"):
        error, _, auc = re.split(
            r"  +", re.search(rf"^{name}  +(.*)", lesson_14(), re.M)[1].strip()
        )
        yield tuple(
            x if x == STAR else float(x) for x in re.findall(r"[\d.]+|\*", f"{error} {auc}")
        )


# Many data sets

ERRORS = np.array(list(DIAGRAMS["ranks_by_hand"].ERRORS.values()))
DIFFERENCES = ERRORS[0] - ERRORS[1]

only_given("summary_of_data_sets", 15)


def nemenyi(k, n):
    q = stats.studentized_range.ppf(0.95, k, np.inf) / np.sqrt(2)
    return q, q * np.sqrt(k * (k + 1) / (6 * n))


@slide
def averages():
    a, b = np.array([[1, 2, 1, 3, 48], [3, 4, 2, 5, 36]])
    yield from ((*a, a.mean()), (*b, b.mean()), (np.sum(a < b), len(a)))


@slide
def signs():
    n, losses = len(DIFFERENCES), np.sum(DIFFERENCES > 0)
    ways = [comb(n, count) for count in range(losses + 1)]
    yield *DIFFERENCES, *np.where(DIFFERENCES < 0, "A", "B")
    yield from ((2, n, 2**n), (losses, *ways, sum(ways)))
    yield 2, sum(ways), 2**n, stats.binomtest(losses, n).pvalue


@slide
def signed_ranks():
    ordered, result = np.array(sorted(DIFFERENCES, key=abs)), stats.wilcoxon(DIFFERENCES)
    every = (s for size in range(9) for s in combinations(range(1, 9), size))
    sets = [each for each in every if sum(each) <= result.statistic]
    yield *ordered, *range(1, 9)
    yield from ((*np.flatnonzero(ordered > 0) + 1, result.statistic), result.statistic)
    yield *(rank for each in sets for rank in each), 2, len(sets), 2**8, result.pvalue
    yield stats.binomtest(0, 5).pvalue * 2**5, 2**5


@slide
def folds_as_data_sets():
    yield from (10, 0.05)
    yield tuple(audited(row)[1] for row in ("Wilcoxon", "10 folds pooled", "3 near-duplicates"))


@slide
def friedman():
    ranks, result = stats.rankdata(ERRORS, axis=0), stats.friedmanchisquare(*ERRORS)
    yield from ((*each, each.mean()) for each in ranks)
    squares = (x for away in abs(ranks.mean(axis=1) - ranks.mean()) for x in (away, 2))
    yield from (ranks.mean(), (12, 1, *squares, result.statistic, result.pvalue))


@slide
def critical_difference():
    (k, n), (q, needed) = ERRORS.shape, nemenyi(*ERRORS.shape)
    yield 6, q, k * (k + 1), 6 * n, needed


@slide
def who_else_entered():
    yield from (8, stats.wilcoxon(np.arange(1, 9)).pvalue)
    yield tuple(x for k, gap in ((2, 1), (3, 1), (3, 2)) for x in (gap, nemenyi(k, 8)[1]))


# Too small to matter

SHARES_OF_A = np.array([0.1, 0.3, 0.5, 0.7, 0.9])

only_given("no_worse", (-0.8, 1.6), (-5, 1), (-1, 5), 5)
only_given("summary_of_margins", 16)


@slide
def not_significant():
    only_a, only_b = np.mgrid[:40, :40]
    counts = np.stack([only_a, only_b, 100 - only_a - only_b], axis=-1)
    chances = stats.multinomial.pmf(counts, 100, [0.07, 0.03, 0.9])
    pvalues = 2 * stats.binom.cdf(np.minimum(only_a, only_b), only_a + only_b, 0.5)
    yield from (0.07 + 0.03, 7 - 3, 100, chances[pvalues > 0.05].sum())


@slide
def equivalence():
    points = np.repeat([100, -100, 0], [130, 120, 2250])
    yield from (
        2500,
        130,
        120,
        (130, 120, 2500, points.mean()),
        (130, 120, 2500, stats.sem(points)),
    )
    yield stats.norm.interval(0.95, points.mean(), stats.sem(points))


@slide
def examples_for_equivalence():
    reach = round(z(0.95) + z(0.8), 2)
    yield from (0.8, z(0.95), z(0.8), (z(0.95), z(0.8), reach), reach)
    yield 0.1, 0.02, reach**2 * 0.1 / 0.02**2


@slide
def five_gaps():
    likelihoods = stats.binom.pmf(7, 10, SHARES_OF_A)
    products = 0.2 * likelihoods
    yield from (10, 7, 0.1, (*10 * (2 * SHARES_OF_A - 1), *SHARES_OF_A, *[0.2] * 5))
    yield from (tuple(likelihoods), products[2], products.sum())
    yield products[2], products.sum(), products[2] / products.sum()
    yield from (products.max() / products.sum(), stats.binomtest(7, 10).pvalue)


@slide
def two_priors():
    yield 7, 10, 70, 100
    for prior in ([1, 1, 1, 1, 1], [1, 1, 16, 1, 1]):
        products = [prior * stats.binom.pmf(7 * m // 10, m, SHARES_OF_A) for m in (0, 10, 100)]
        row = tuple(each[2] / each.sum() for each in products)
        yield row
        yield row[0] if prior[2] > 1 else row[1]  # The question quotes her prior and our answer.


@slide
def audit_of_the_posterior():
    wrong, confident = audited("2.9-point margin")[4:6]
    yield from (0.99, 16, 20, (confident, wrong))


# When more data does not help

READERS, DISPLAYS = lab.studies.JudgedReaders(), lab.studies.WornDisplays()
CAMERAS = lab.studies.FoggyCameras()

only_given("the_judge", (READERS.passes_a, READERS.passes_b))
only_given("spells_of_fog", CAMERAS.spell)
only_given("end_of_the_course", 17)


@slide
def mistakes_that_stay():
    right = READERS.truth.loc["A", "true"]
    yield 1 - right
    for name, share in {"A": READERS.passes_a, "B": READERS.passes_b}.items():
        yield right, share, 1 - right, share * (1 - right), READERS.truth.loc[name, "by the judge"]
    yield 100 * (READERS.passes_a - READERS.passes_b) * (1 - right)


@slide
def checking_the_judge():
    score, passed, right = 0.83, 81, 74
    bias = passed - right
    yield from ((score, 2000), 100, (passed, right, passed / 100, right / 100, bias))
    yield from ((score, bias / 100, score - bias / 100), 17)


@slide
def error_of_the_correction():
    score, bias, trusted = (
        100 * stats.sem(np.arange(n) < count, ddof=0)
        for count, n in ((1660, 2000), (7, 100), (74, 100))
    )
    both = np.hypot(score, bias)
    yield 0.83, 2000, 100, 0.83, 1 - 0.83, 2000, score
    yield 7, 100, 100, 0.07, 1 - 0.07, 100, bias
    yield from ((score, 2, bias, 2, both), (0.83 - 0.07, z(0.95) * both), trusted)


@slide
def better_overall():
    yield from (DIAGRAMS["worn_displays"].N_DISPLAYS, (20, 20 * DISPLAYS.worn_share))


@slide
def worse_for_some():
    new, worn, overall = 100 * (DISPLAYS.truth["A"] - DISPLAYS.truth["B"])
    yield from ((1 - DISPLAYS.worn_share, new, DISPLAYS.worn_share, worn, overall), 0.05)


@slide
def here_and_not_there():
    both = np.hypot(2, 4)
    yield from ((5, 2, 5 / 2, 3, 4, 3 / 4), (5, 3, 5 - 3), (2, 2, 4, 2, both))
    yield from ((2, both, 2 / both, z(0.95)), stats.norm.interval(0.95, 3, 4))


@slide
def more_hours():
    yield from ((0.05, 1000, 10_000), (1000, 1000 / CAMERAS.spell))


@slide
def blocks_of_time():
    blocks = np.array([12, -8, 20, -4])
    mean, sd, stderr, k = blocks.mean(), blocks.std(ddof=1), stats.sem(blocks), len(blocks)
    yield from ((*range(1, k + 1), *blocks, mean, sd), (sd, k, stderr), 0.05)
    yield k - 1, mean, t(k - 1), stderr, mean, t(k - 1) * stderr


only_given("rules_of_the_competition", secret.N_TRAINING, secret.N_PUBLIC, secret.N_PRIVATE)
only_given("reveal_of_the_competition", 8)
