"""Every number on a supplied slide, or in its notes, is worked out again here.

Each slide has phrases, built from computed values, that it must contain. Any number outside them
must be one of its givens: an input of the example, or the number of a lesson.
"""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

import lcdlab as lab
from lcdlab.course.diagrams import DIAGRAMS
from lcdlab.course.lecture.library import source

ROOT = Path(lab.__file__).parents[1]
SVMS = pd.read_csv(ROOT / "lcdlab/studies/svm/reference.csv")
RIVALS = SVMS.dropna()
LEAGUE = pd.read_csv(ROOT / "docs/textbook_tests.csv").query("question == 'false alarms'")
WORLD = lab.LCD()
SEGMENTS = f"{WORLD.sample(1, rng=0).X.shape[1] - WORLD.n_irrelevant} segments"
A = np.array([19, 16, 21, 12, 17, 14, 20, 15, 18, 13])
B = np.array([20, 19, 20, 15, 20, 15, 23, 15, 21, 15])
D = A - B
VAR_A, VAR_B, VAR_D = (each.var(ddof=1) for each in (A, B, D))
PAIRED = stats.ttest_rel(A, B).confidence_interval().high - D.mean()
UNPAIRED = stats.ttest_ind(A, B).confidence_interval().high - D.mean()
# These are part of formulas, such as s^2, k - 1 and N(0, 1), and 95 is the usual level.
EVERYWHERE = {"0", "1", "2", "95"}

ROC = DIAGRAMS["roc_by_hand"]


def z(level):
    return stats.norm.ppf((1 + level) / 2)


def t(degrees):
    return stats.t.ppf(0.975, degrees)


def row(*cells):
    return " | ".join(map(str, cells)).replace("-", "−") + " |"


def bold(text, wanted):
    return f"**{text}**" if wanted else text


def covers(n, p, method):
    mistakes = np.arange(n + 1)
    low, high = proportion_confint(mistakes, n, method=method)
    return f"{stats.binom.pmf(mistakes, n, p)[(low <= p) & (p <= high)].sum():.1%}"


def overfitting():
    svm = SVMS.loc[SVMS.training_error.idxmin()]
    yield f"training error {svm.training_error}% and true error {svm.true_error}%"
    yield rf"$C = {svm.C:g}$ and $\sigma^2 = {svm.sigma2:g}$"


def twelve_in_forty():
    e = 12 / 40
    se = stats.binom.std(40, e) / 40
    low, high = proportion_confint(12, 40)
    yield f"12/40 = {e:.2f}"
    yield rf"{e:.2f} \times {1 - e:.2f} / 40}} = {se:.4f}"
    yield rf"{z(0.95):.2f} \times {se:.4f} = {high - e:.3f}"
    yield rf"{e:.2f} \pm {high - e:.3f}$, or **{low:.1%} to {high:.1%}"
    yield rf"{e:.2f} + {z(0.9):.2f} \times {se:.4f} = {proportion_confint(12, 40, 0.1)[1]:.3f}"


def meaning_of_95():
    yield f"{z(0.95):.2f} SE"
    for n, p in [(30, 0.12), (30, 0.05), (256, 0.02)]:
        yield row(n, f"{p:.0%}", covers(n, p, "normal"), covers(n, p, "wilson"))
    assert 256 * 0.02 * 0.98 >= 5
    yield "{:.1%} to {:.1%}".format(*proportion_confint(12, 40, method="wilson"))


def t_interval():
    y = np.array([12, 14, 15, 19])
    mean, away, se = f"{y.mean():g}", y - y.mean(), stats.sem(y)
    yield ", ".join(map(str, y))
    yield rf"\bar y = {mean}"
    yield rf"\sqrt{{{(away**2).sum():g}/3}} = {y.std(ddof=1):.2f}"
    yield f"k}} = {se:.2f}"
    yield rf"{mean} \pm {t(3):.2f} \times {se:.2f} = {mean} \pm {t(3) * se:.1f}"
    yield row(*(degrees := [2, 3, 9, 18, 29]))
    yield row(*(f"{t(each):.2f}" for each in [*degrees, 1e9]))
    yield "${:g}$, ${:g}$, {:g} and {:g}".format(*away)


def thirty_against_twenty():
    first, second = (stats.binom.var(100, e) / 100**2 for e in (0.3, 0.2))
    d, se = 0.3 - 0.2, (first + second) ** 0.5
    yield f"0.30 - 0.20 = {d:.2f}"
    yield rf"{first:.4f} + {second:.4f}}} = {se:.3f}"
    yield rf"{d:.2f} \pm {z(0.95):.2f} \times {se:.3f}"
    yield f"−{100 * (z(0.95) * se - d):.0f} to {100 * (d + z(0.95) * se):.0f} points"
    yield f"{100 * (d + z(0.95) * se):.0f} points better"
    yield f"= {d / se:.2f}$"
    yield f"chance {2 * stats.norm.sf(d / se):.2f}"
    assert 0.05 < stats.norm.sf(d / se) < 0.051


def both_tests():
    yield row(*range(1, 11))
    for errors in (A, B, D):
        yield row(*errors, f"{errors.mean():.1f}", f"{errors.var(ddof=1):.2f}")
    mean, pooled = f"{D.mean():.1f}", f"{(VAR_A + VAR_B) / 2:.2f}"
    yield (
        rf"{mean} \pm {t(18):.3f} \times \sqrt{{{pooled}}} \times \sqrt{{2/10}} "
        rf"= {mean} \pm {UNPAIRED:.2f}"
    )
    yield (
        rf"{mean} \pm {t(9):.3f} \times \sqrt{{{VAR_D:.2f}}} / \sqrt{{10}} "
        rf"= {mean} \pm {PAIRED:.2f}"
    )


def league():
    cells = LEAGUE.set_index(["design", "method", "learner"]).sort_index()
    for design, label, methods in [
        ("10-fold", "10 folds", ["unpaired", "paired", "corrected"]),
        ("30 random 2:1 splits", "30 random", ["paired", "corrected"]),
    ]:
        for method in methods:
            two = [cells.loc[design, method, each] for each in ("naive Bayes", "nearest neighbour")]
            rates = (bold(f"{c.rejection_rate:.1%}", c.rejection_low > 0.05) for c in two)
            yield row(label, method, *rates)
            yield from (f"{c.n_trials:,.0f} data sets" for c in two)


def svm_errors():
    for svm in SVMS.itertuples():
        best = svm.cv_error == SVMS.cv_error.min()
        yield row(
            bold(svm.C, best),
            bold(svm.sigma2, best),
            svm.training_error,
            bold(svm.true_error, best),
            f"{svm.holdout_error} ± {svm.holdout_half_width}",
            bold(f"{svm.cv_error} ± {svm.cv_half_width}", best),
        )
    yield f"best 4 lie within {np.ptp(SVMS.true_error.nsmallest(4)):.1f} points"
    yield f"at least {SVMS[['holdout_half_width', 'cv_half_width']].min(axis=None):g}."
    assert SVMS.cv_error.idxmin() == SVMS.true_error.idxmin()


def svm_differences():
    for svm in RIVALS.itertuples():
        widths = (svm.unpaired_half_width, svm.paired_half_width)
        cells = (bold(f"± {each}", svm.difference > each) for each in widths)
        yield row(svm.C, svm.sigma2, svm.difference, *cells)
    for test in ("unpaired", "paired"):
        yield f"{(RIVALS.difference > RIVALS[f'{test}_half_width']).sum()} of {len(RIVALS)} {test}"


def doubts():
    m, winner = len(RIVALS), SVMS.loc[SVMS.cv_error.idxmin()]
    yield f"{m} tests"
    yield rf"{m} \times 0.05 = {m * 0.05:g}"
    yield f"{winner.cv_error}%, against a true {winner.true_error}%"
    survivors = (RIVALS.difference > t(9) * RIVALS.paired_half_width).sum()
    yield f"factor {t(9):.3f}. With it, {survivors} of the {m}"


TP, FN, FP, TN = CELLS = 30, 20, 10, 940
ACTUAL, SAID = np.repeat([1, 1, 0, 0], CELLS), np.repeat([1, 0, 1, 0], CELLS)
BEATS = ROC.SCORES[ROC.POSITIVE, None] > ROC.SCORES[~ROC.POSITIVE]
AUC = metrics.roc_auc_score(ROC.POSITIVE, ROC.SCORES)


def confusion_matrix():
    yield f"{TP + FN} positives | {TP} true positives (TP) | {FN} false negatives"
    yield f"{FP + TN} negatives | {FP} false positives (FP) | {TN} true negatives"
    yield f"{TP}/{TP + FN} = {metrics.recall_score(ACTUAL, SAID):.0%}"
    yield f"{TP}/{TP + FP} = {metrics.precision_score(ACTUAL, SAID):.0%}"
    yield f"{FP}/{FP + TN} = {SAID[ACTUAL == 0].mean():.1%}"
    yield f"accuracy is {metrics.accuracy_score(ACTUAL, SAID):.0%}"


def f1_and_its_interval():
    n, true_f1 = sum(CELLS), metrics.f1_score(ACTUAL, SAID)
    yield rf"\frac{{{2 * TP}}}{{{2 * TP} + {FP} + {FN}}} = {true_f1:.3f}"
    yield from (f"= {n:,}?", f"{TN} of the examples")
    # The exact coverage, summed over the numbers of true positives and of mistakes.
    tp, wrong = np.mgrid[1:100, :100]
    counts = np.stack([tp, wrong, n - tp - wrong], axis=-1)
    chances = stats.multinomial.pmf(counts, n, np.array([TP, FP + FN, TN]) / n)
    f1 = 2 * tp / (2 * tp + wrong)
    covered = abs(f1 - true_f1) <= z(0.95) * np.sqrt(f1 * (1 - f1) / n)
    yield f"only {chances[covered].sum():.0%} of the time"
    recall = TP / (TP + FN)
    yield f"{recall:.0%} ± {100 * (proportion_confint(TP, TP + FN)[1] - recall):.0f} points"


def three_thresholds():
    yield row(*ROC.SCORES)
    yield row(*np.where(ROC.POSITIVE, "+", "-"))
    for threshold in ROC.SCORES[ROC.POSITIVE]:
        said = ROC.POSITIVE[threshold <= ROC.SCORES]
        found = said.sum()
        yield f"{threshold}: recall {found}/{ROC.POSITIVE.sum()}, precision {found}/{len(said)}"


def two_shares():
    for positives in (500, 50):
        tp, fp = round(0.9 * positives), round(0.1 * (1000 - positives))
        yield row(positives, tp, fp, f"{tp / (tp + fp):.0%}")


def placements():
    yield "{}/5, {}/5 and {}/5".format(*BEATS.sum(axis=1))
    yield "{}/3, {}/3, {}/3, {}/3 and {}/3".format(*BEATS.sum(axis=0))
    first, second = (BEATS.mean(axis=axis).var(ddof=1) for axis in (1, 0))
    yield f"{first:.3f}/3 + {second:.3f}/5}} = {(first / 3 + second / 5) ** 0.5:.2f}"


def not_significant():
    only_a, only_b = np.mgrid[:40, :40]
    counts = np.stack([only_a, only_b, 100 - only_a - only_b], axis=-1)
    chances = stats.multinomial.pmf(counts, 100, [0.07, 0.03, 0.9])
    pvalues = 2 * stats.binom.cdf(np.minimum(only_a, only_b), only_a + only_b, 0.5)
    yield f"in {chances[pvalues > 0.05].sum():.0%} of test sets"


def equivalence():
    points = np.repeat([100, -100, 0], [130, 120, 2250])
    low, high = stats.norm.interval(0.95, points.mean(), stats.sem(points))
    yield from (f"= {points.mean():.1f} points", f"= {stats.sem(points):.2f} points")
    yield f"−{-low:.1f} to +{high:.1f}"


SHARES_OF_A = np.array([0.1, 0.3, 0.5, 0.7, 0.9])


def five_gaps():
    likelihoods = stats.binom.pmf(7, 10, SHARES_OF_A)
    products = 0.2 * likelihoods
    yield row(*(f"{gap:+.0f}" if gap else 0 for gap in 10 * (2 * SHARES_OF_A - 1)))
    yield from (row(*SHARES_OF_A), row(*[0.2] * 5), row(*(f"{x:.3f}" for x in likelihoods)))
    yield f"is {products[2]:.4f}. All five add up to {products.sum():.4f}"
    yield f"{products[2]:.4f} / {products.sum():.4f} = {products[2] / products.sum():.0%}"
    yield f"which is {products.max() / products.sum():.0%}"
    yield f"p = {stats.binomtest(7, 10).pvalue:.2f}"


def two_priors():
    for prior in ([1, 1, 1, 1, 1], [1, 1, 16, 1, 1]):
        products = [prior * stats.binom.pmf(7 * m // 10, m, SHARES_OF_A) for m in (0, 10, 100)]
        yield "{:.0%} | {:.0%} | {:.2%}".format(*(each[2] / each.sum() for each in products))


def audit_of_the_posterior():
    page = (ROOT / "docs/many-data-sets.md").read_text(encoding="utf-8")
    cells = re.search(r"2\.9-point margin \|(.*)", page)[1].split("|")
    wrong, confident = re.findall(r"[\d.]+%", cells[2])
    yield f"on {confident} of benchmarks, and a wrong one on {wrong}"


LEVELS = [0.68, 0.8, 0.9, 0.95, 0.99]
CORRECTED = t(9) * (VAR_D * (1 / 10 + 1 / 9)) ** 0.5
# For each slide: its givens, and its phrases.
CHECKS = {
    "How good is this model?": ("12 40", []),
    "A world where we know the truth": ("", [SEGMENTS, f"one time in {1 / WORLD.noise:g}"]),
    "Examples, models and algorithms": ("", [SEGMENTS, f"{WORLD.n_irrelevant} coin flips"]),
    "True error and sample error": ("", [f"20% to 23% is {23 - 20} "]),
    "Two ways for an estimate to be wrong": ("9", overfitting()),
    "How much does the sample error vary?": (
        "0.25 100 4",
        [f"SD is {stats.binom.std(100, 0.25):.1f} points"],
    ),
    "The central limit theorem": ("30", [rf"10$ and $n = 25$, then $\mathrm{{SE}} = {10 / 5:g}$"]),
    "Four steps to an interval": (
        "",
        [row(*(f"{each:.0%}" for each in LEVELS)), row(*(f"{z(each):.2f}" for each in LEVELS))],
    ),
    "Worked example: 12 mistakes in 40": ("12 40 90", twelve_in_forty()),
    "What 95% means": ("30 5 12 40", meaning_of_95()),
    "The t interval for a mean": ("3", t_interval()),
    "Worked example: is B better than A?": ("30 20 100 0.05", thirty_against_twenty()),
    "On one test set, count the disagreements": (
        "0.05 4",
        [
            "$u = 12$, $v = 3$",
            f"{12 + 3} disagreements",
            f"3 heads in 15 flips}}) = {stats.binomtest(3, 15).pvalue:.3f}",
        ],
    ),
    "Summary: judging a model": ("4", []),
    "k-fold cross-validation": ("30 10", []),
    "The unpaired t test": ("10", [f"t_{{18}} = {t(18):.3f}"]),
    "The paired t test": ("10", [f"t_9 = {t(9):.3f}"]),
    "Worked example: both tests": ("", both_tests()),
    "Why pairing helps": (
        "",
        [rf"{VAR_D:.2f} = {VAR_A:.2f} + {VAR_B:.2f} - 2 \times {np.cov(A, B)[0, 1]:.3f}"],
    ),
    "Repeated random splits": ("30", []),
    "The corrected t test": (
        "10",
        [rf"$1/9$, and $\pm {PAIRED:.2f}$ becomes $\pm {CORRECTED:.2f}$"],
    ),
    "How often is each test wrong?": ("0.05 300", league()),
    "False alarms": ("0.05", []),
    "Significance levels add": (
        "10 0.05 8",
        [
            rf"10 \times 0.05 = {10 * 0.05:g}$",
            f"only {1 - 10 * 0.05:.0%}",
            f"0.05/10 = {0.05 / 10:g}$",
            f"hold {0.95**10:.1%}",
        ],
    ),
    "A classroom experiment with SVMs": (
        "100,000 1,000",
        ["values {}, {} and {}".format(*SVMS.C.unique()), f"{len(SVMS)} SVMs"],
    ),
    "The SVM tables: errors in percent": ("10 9", svm_errors()),
    "The SVM tables: points behind the baseline": ("", svm_differences()),
    "Three doubts about those tables": ("0.05", doubts()),
    "Summary: comparing algorithms": ("5 9 10", []),
    "Summary: from one model to many algorithms": ("4 5 8 9", []),
    "Beyond error rate": ("20", []),
    "When one class is rare": ("", ["19 digits in 20", f"accuracy is {19 / 20:.0%}"]),
    "The confusion matrix": ("", confusion_matrix()),
    "F1, and how sure we can be": ("12", f1_and_its_interval()),
    "Scores and thresholds": ("", three_thresholds()),
    "The ROC curve": ("0.5", [f"{BEATS.sum()} of the {BEATS.size} cells, or {AUC:g}"]),
    "What the AUC measures": (
        "10 0.5 11",
        ["beat {}, {} and {}".format(*BEATS.sum(axis=1)), f"{BEATS.sum()} of the {BEATS.size}"],
    ),
    "Why precision falls": ("90 10 1,000", two_shares()),
    "Comparing two AUCs: the DeLong test": ("11", placements()),
    "Summary: beyond error rate": ("11", []),
    'What "not significant" shows': ("10 4 100", not_significant()),
    "Showing equivalence": ("2,500 2500 130 120", equivalence()),
    "No worse than the old model": ("0.8 1.6 5.0 1.0 5", []),
    "Bayes' rule on five gaps": ("10 7", five_gaps()),
    "What a posterior assumes": ("80 26 7 10 70 100", two_priors()),
    "A posterior for many data sets": ("99 16 20", audit_of_the_posterior()),
    "Summary: too small to matter": ("16", []),
    "What is a row of your results?": ("16", []),
}
# A slide that the single lecture borrows is the same slide, so it is checked once.
SLIDES = {
    text.splitlines()[0]: text
    for name in ("single", "both", "metrics", "margins")
    for text in re.split(r"^##? ", source(name), flags=re.MULTILINE)[1:]
}


@pytest.mark.parametrize("title", SLIDES)
def test_every_number_is_computed_or_given(title):
    givens, phrases = CHECKS.get(title, ("", []))
    phrases = list(phrases)
    text = re.sub(r"^(Minutes: .*|\d[.)] )", "", SLIDES[title], flags=re.MULTILINE)
    assert [phrase for phrase in phrases if phrase not in text] == []
    for phrase in sorted(phrases, key=len, reverse=True):
        text = text.replace(phrase, " ")
    assert set(re.findall(r"\d+(?:[.,]\d+)*", text)) - EVERYWHERE == set(givens.split())


def test_no_check_has_lost_its_slide():
    assert set(CHECKS) <= set(SLIDES)
