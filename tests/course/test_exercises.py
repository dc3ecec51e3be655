"""The checker, held against answers written out as students would write them."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from ppi_py import ppi_mean_pointestimate
from scipy import optimize, stats
from sklearn.metrics import f1_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import lcdlab as lab
from lcdlab.course.checking import assess
from lcdlab.course.diagnosis.calling import Call
from lcdlab.course.diagnosis.clues import misused_arguments
from lcdlab.course.diagnosis.exercise import Exercise
from lcdlab.course.diagnosis.mistakes import Mistake, Step, worded
from lcdlab.course.diagnosis.values import close
from lcdlab.course.exercises import EXERCISES
from lcdlab.course.labs.attempts import LabStep


def corrected(d, ratio, confidence=0.95):
    return lab.corrected_t(d, 0 * d, test_train_ratio=ratio, confidence=confidence)


def ends(result):
    return result.low, result.high


def around(centre, margin):
    return centre - margin, centre + margin


def t(confidence, df):
    return stats.t.ppf((1 + confidence) / 2, df)


def five_by_two(d):
    squares = [(p - (p + q) / 2) ** 2 + (q - (p + q) / 2) ** 2 for p, q in d]
    return d[0][0] / (sum(squares) / 5) ** 0.5


# Where a library knows the answer it is used, which also checks the checker's own formulas.
WRITTEN_DIFFERENTLY = {
    "error_rate": lambda p, a: sum(int(x != y) for x, y in zip(p, a, strict=True)) / len(a),
    "error_sd": lambda p, n: stats.binom(n, p).std() / n,
    "chance_of_at_most": lambda r, n, p: sum(stats.binom.pmf(i, n, p) for i in range(r + 1)),
    "honest_error": lambda g, y, n: 1 - (g == y)[n:].mean(),
    "standard_error": stats.sem,
    "examples_needed": lambda s, goal: next(n for n in range(1, 9999) if s / n**0.5 <= goal),
    "chance_mean_exceeds": lambda x, mu, s, n: 1 - stats.norm.cdf(n * x, n * mu, s * n**0.5),
    "normal_interval": lambda r, n, c: list(proportion_confint(r, n, 1 - c)),
    "upper_bound": lambda r, n, c: proportion_confint(r, n, 2 * (1 - c))[1],
    "t_interval": lambda v, c: stats.ttest_1samp(v, 0).confidence_interval(c),
    "difference_interval": lambda r1, n1, r2, n2, c: confint_proportions_2indep(
        r1, n1, r2, n2, method="wald", alpha=1 - c
    ),
    "mcnemar_pvalue": lambda a, b: (
        mcnemar(np.bincount(2 * a + b, minlength=4).reshape(2, 2)).pvalue
    ),
    "two_sided_pvalue": lambda d, se: stats.chi2.sf((d / se) ** 2, 1),
    "errors_by_fold": lambda wrong, fold: [wrong[fold == i].mean() for i in sorted(set(fold))],
    "best_setting": lambda errors: min(range(len(errors)), key=lambda row: sum(errors[row])),
    "cv_interval": lambda e, n, c: np.array(
        stats.t.interval(c, len(e) - 1, e.mean(), stats.sem(e))
    ),
    "unpaired_interval": lambda a, b, c: stats.ttest_ind(a, b).confidence_interval(c),
    "paired_interval": lambda a, b, c: stats.ttest_rel(a, b).confidence_interval(c),
    "paired_stderr": lambda a, b: np.sqrt(np.cov(a, b) @ [1, -1] @ [1, -1] / len(a)),
    "corrected_interval": lambda d, train, test, c: ends(corrected(d, test / train, c)),
    "five_by_two_statistic": five_by_two,
    "my_test": lambda a, b: lab.corrected_t(a, b, test_train_ratio=0.5),
    "guaranteed_confidence": lambda levels: 1 - min(1, sum(levels)),
    "holm_rejections": lambda p, alpha: multipletests(p, alpha, "holm")[0].sum(),
    "survivors": lambda p, alpha: multipletests(p, alpha, "bonferroni")[0].sum(),
    "implied_test_size": lambda e, h: e * (1 - e) / (h / 1.96) ** 2,
    "unpaired_half_width": lambda g, h, k: t(0.95, 2 * k - 2) * abs(g + 1j * h) / t(0.95, k - 1),
    "cost_of_choosing": lambda cv, true: min(zip(cv, true, strict=True))[1] - min(true),
    "fold_ratio": lambda k, repeats: (1 / k) / (1 - 1 / k),
    "corrected_pvalue": lambda d, n, k: corrected(d, 1 / (k - 1)).pvalue,
    "within_margin": lambda low, high, margin: np.abs([low, high]).max() < margin,
    "f1_from_labels": lambda predicted, actual: f1_score(actual, predicted),
    "precision_at_share": lambda r, f, share: 1 / (1 + f / r * (1 / share - 1)),
    "auc_from_pairs": lambda s, y: (
        stats.mannwhitneyu(s[y == 1], s[y == 0]).statistic / (y.sum() * (1 - y).sum())
    ),
    "recall_stderr": lambda predicted, actual: stats.sem(predicted[actual == 1], ddof=0),
    "no_worse": lambda low, high, margin, higher: (-low if higher else high) <= margin,
    "examples_for_equivalence": lambda q, margin, power: optimize.brentq(
        lambda n: 2 * stats.norm.cdf(margin * (n / q) ** 0.5 - 1.959964) - 1 - power, 1, 1e7
    ),
    "posterior_within": lambda gaps, prior, likelihood, margin: np.average(
        np.abs(gaps) < margin, weights=prior * likelihood
    ),
    "corrected_accuracy": lambda judged, checked, trusted: ppi_mean_pointestimate(
        trusted, checked, judged, lam=1
    ).item(),
    "z_between_groups": lambda d1, se1, d2, se2: (
        stats.ttest_ind_from_stats(d1, se1 * 10, 100, d2, se2 * 10, 100, equal_var=False).statistic
    ),
    "overall_difference": lambda d, sizes: np.repeat(d, sizes).mean(),
    "stderr_from_blocks": lambda d, k: stats.sem([block.mean() for block in np.split(d, k)]),
    "chance_equivalent": lambda d, se, df, margin: (
        1 - stats.t.sf((margin - d) / se, df) - stats.t.sf((margin + d) / se, df)
    ),
    "percentile_interval": lambda s, c: np.sort(s)[[k := round(len(s) * (1 - c) / 2), -k]],
    "chance_of_none": lambda k, n: stats.binom.pmf(0, n, k / n),
    "permutation_pvalue": lambda d, swapped: np.mean(np.append(swapped, d) ** 2 >= d**2),
    "bootstrap_stderr": lambda a, b: np.sqrt(np.cov(a, b, ddof=0) @ [1, -1] @ [1, -1]),
    "effective_size": lambda n, ignoring, topics: (ignoring * n**0.5) ** 2 / topics**2,
    "count_could_be_first": lambda scores, se, alpha: sum(
        stats.norm.sf((scores - own) / se).min() * (len(scores) - 1) >= alpha for own in scores
    ),
    "questions_needed": lambda gap, d, effect: 7.84 * d * effect / gap / gap,
    "topic_interval": lambda d, c: stats.ttest_1samp(d.mean(axis=1), 0).confidence_interval(c),
    "models_trained": lambda m, inner, outer: sum(m * inner + 1 for _ in range(outer + 1)),
    "leaked_share": lambda train, test: sum(group in set(train) for group in test) / len(test),
    "usable_examples": lambda days, delay, today: np.searchsorted(np.sort(days), today - delay),
    "nested_error": lambda inner, outer: outer[inner == inner.min(axis=1, keepdims=True)].mean(),
    "sign_pvalue": lambda a, b: stats.binomtest(np.sum(a < b), np.sum(a != b)).pvalue,
    "positive_rank_sum": lambda d: np.triu(np.sign(d[:, None] + d) + 1).sum() / 2,
    "mean_rank": lambda e, j: 0.5 + np.mean((np.sign(e[:, [j]] - e) + 1).sum(axis=1) / 2),
    "pvalue_from_folds": lambda a, b: stats.wilcoxon(a.sum(axis=1), b.sum(axis=1)).pvalue,
}


def paired(margin):
    return lambda a, b, c: around((a - b).mean(), margin(a - b, len(a), c))


WRONG = [
    ("paired_interval", paired(lambda d, k, c: t(c, np.inf) * stats.sem(d)), ["z where t"]),
    ("paired_interval", paired(lambda d, k, c: t(c, k - 1) * d.std() / k**0.5), ["ddof=1"]),
    ("paired_interval", paired(lambda d, k, c: t(c, k - 1) * d.std(ddof=1)), ["√k is missing"]),
    (
        "paired_interval",
        paired(lambda d, k, c: stats.t.ppf(c, k - 1) * stats.sem(d)),
        ["in one tail"],
    ),
    ("paired_interval", paired(lambda d, k, c: t(c, k) * stats.sem(d)), ["k − 1, not k"]),
    ("paired_interval", paired(lambda d, k, c: 1.96 * stats.sem(d)), ["z where t", "whatever"]),
    ("paired_interval", paired(lambda d, k, c: t(c, 1e9) * d.std() / k**0.5), ["z where", "ddof"]),
    ("paired_interval", WRITTEN_DIFFERENTLY["unpaired_interval"], ["as unpaired"]),
    ("paired_interval", lambda a, b, c: stats.ttest_rel(b, a).confidence_interval(c), ["sign"]),
    ("paired_interval", paired(lambda d, k, c: -t(c, k - 1) * stats.sem(d)), ["reverse order"]),
    ("paired_interval", lambda a, b, c: 0.1, ["(low, high)"]),
    ("unpaired_interval", WRITTEN_DIFFERENTLY["paired_interval"], ["as the paired test"]),
    ("error_rate", lambda p, a: 100 * np.mean(p != a), ["percentage"]),
    ("error_rate", lambda p, a: 100 * np.mean(p == a), ["accuracy", "percentage"]),
    ("error_rate", lambda p, a: print(np.mean(p != a)), ["returns nothing"]),
    ("error_rate", lambda p, a: str(np.mean(p != a)), ["should return one number"]),
    ("error_rate", lambda p, a: np.sum(p != a) / 10, ["always divide by 10"]),
    ("error_rate", lambda p, a: float("nan"), ["`nan`"]),
    ("error_rate", lambda p, a: float("inf"), ["`inf`"]),
    ("error_rate", lambda p, a: p[99], ["IndexError"]),
    ("error_rate", lambda p, a: round(np.mean(p != a), 3), ["Do not round"]),
    ("upper_bound", lambda r, n, c: proportion_confint(r, n, 1 - c)[1], ["two-sided"]),
    (
        "cv_interval",
        lambda e, n, c: around(e.mean(), t(c, n - 1) * e.std(ddof=1) / n**0.5),
        ["standard error counts examples", "degrees of freedom count examples"],
    ),
    ("my_test", lambda a, b: lab.paired_t(a, b), ["Too many false alarms"]),
    ("my_test", lambda a, b: (-1, 1), ["Too little power"]),
    ("my_test", lambda a, b: lab.corrected_t(b, a, test_train_ratio=0.5), ["a minus b"]),
    ("my_test", lambda a, b: 0.1, ["should return two numbers"]),
    ("my_test", lambda a, b: a[99], ["IndexError"]),
]

FORMULAS = {name: each for name, each in EXERCISES.items() if isinstance(each, Exercise)}


@pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if not isinstance(e, LabStep)])
def test_a_correct_answer_written_differently_is_accepted(name, monkeypatch):
    monkeypatch.setattr("gc.collect", int)  # statsmodels calls it for each Holm test, slowly.
    verdict = assess(name, WRITTEN_DIFFERENTLY[name], thorough=True)
    assert verdict.status == "correct", verdict


@pytest.mark.parametrize("name", EXERCISES)
def test_an_untouched_exercise_is_not_attempted(name):
    def untouched(*arguments):
        raise NotImplementedError()

    assert assess(name, untouched).status == "not attempted"


@pytest.mark.parametrize(("name", "function", "phrases"), WRONG)
def test_a_wrong_answer_is_named(name, function, phrases):
    verdict = assess(name, function)
    assert verdict.status == "not yet"
    assert all(phrase in verdict.message for phrase in phrases), verdict


ONLY_BESIDE_ANOTHER = {"capped", "rows_mismatched", "absolute_cost", "cost_cut_at_0"}


def same(a, b):
    return close(a, b, 1e-6)


def committing(exercise, mistake):
    return lambda *case: exercise.formula(Step([mistake]), *case)


@pytest.mark.parametrize("name", FORMULAS)
def test_the_inputs_tell_each_known_mistake_from_every_other_and_from_the_right_answer(name):
    exercise = FORMULAS[name]
    cases = exercise.cases(thorough=False)
    with np.errstate(all="ignore"):
        answers = {
            mistake.diagnosis: [committing(exercise, mistake)(*case) for case in cases]
            for mistake in exercise.mistakes
            if mistake.id not in ONLY_BESIDE_ANOTHER
        }
        answers["right"] = [exercise.solution(*case) for case in cases]
        # Answers that are all `nan`, or all the same, are never taken as proof of a mistake.
        telling = {
            diagnosis: given
            for diagnosis, given in answers.items()
            if not all(close(each, given[0]) for each in given)
        }
        alike = [
            (a, b) for a, b in combinations(telling, 2) if all(map(same, telling[a], telling[b]))
        ]
    assert alike == []
    assert len(telling) > 0.85 * len(answers)


@pytest.mark.parametrize("name", FORMULAS)
def test_a_known_mistake_gets_its_own_diagnosis_and_no_other(name):
    exercise = FORMULAS[name]
    first_of_each_step = {step: mistake for mistake, step in reversed(exercise.mistakes.items())}
    for mistake in first_of_each_step.values():
        if mistake.id not in ONLY_BESIDE_ANOTHER:
            verdict = assess(name, committing(exercise, mistake))
            assert (verdict.status, verdict.message) == ("not yet", mistake.diagnosis)


@pytest.mark.parametrize("name", FORMULAS)
def test_an_id_names_one_mistake(name):
    exercise = FORMULAS[name]
    ids = Counter(mistake.id for mistake in exercise.mistakes if mistake.id)
    assert {id for id, count in ids.items() if count > 1} <= {"risk"}  # It has two forms.
    assert not ids.keys() & {slip.id for slip in exercise.returns.slips}


# The checker changes an array by scaling it, which leaves these two answers as they were.
@pytest.mark.parametrize(
    "name", sorted(FORMULAS.keys() - {"best_setting", "five_by_two_statistic"})
)
def test_an_answer_that_ignores_an_argument_is_told_so_whatever_the_arguments_type(name):
    exercise = FORMULAS[name]
    calls = [Call(case, 0.5) for case in exercise.cases(thorough=False)]
    with np.errstate(all="ignore"):
        told = misused_arguments(lambda *case: 0.5, exercise.solution, exercise.arguments, calls)
    assert any(f"`{argument}`" in told for argument in exercise.arguments)


def test_forms_of_one_mistake_are_told_once_and_other_ties_are_told_as_two_readings():
    first, second = Mistake("a", "One form."), Mistake("a", "Other words altogether.")
    assert worded([(first,), (second,)]) == "One form."
    alike = Mistake("", "Brackets. Here."), Mistake("", "Brackets. There.")
    assert worded([alike[:1], alike[1:]]).endswith("(1) Brackets. Here. (2) Brackets. There.")


def test_an_answer_that_changes_its_input_cannot_disturb_the_check():
    def in_place(p, alpha):
        p.sort()
        p *= len(p)
        return np.sum(p <= alpha)

    assert [assess("survivors", in_place).status for _ in range(2)] == ["correct"] * 2
