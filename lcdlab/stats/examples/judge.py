"""The default for a judge's marks of which some were checked: prediction-powered inference."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from scipy import stats

from lcdlab.results import Predictions
from lcdlab.results.examples.checked import corrected, terms_of
from lcdlab.results.examples.marked import MarkedSet, are_marks
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import register
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.examples.drift import about_few_periods, in_blocks
from lcdlab.stats.examples.jackknife import Jackknife, JackknifeInterval
from lcdlab.stats.examples.jackknife_steps import SPREAD, TEST
from lcdlab.stats.examples.more_checks import more_checks
from lcdlab.stats.examples.paired import unit_totals
from lcdlab.stats.examples.pulls import degrees_of_freedom
from lcdlab.stats.examples.sensitivity import Sensitivity
from lcdlab.stats.examples.unseen import enlarged, moving_together
from lcdlab.stats.wording.working import Step
from lcdlab.text import listed

# Checked examples that were really picked at random look this unusual once in 10,000 times.
NOT_RANDOM = 1e-4
CORRECTION = (
    Step(
        "judge",
        "By the judge's marks on all $N = @n$ examples, the figure is @by_judge. That may be "
        "biased. By the trusted marks on the @n_checked checked examples it is @by_trusted, which "
        "is right on average but noisy.",
    ),
    Step(
        "estimate",
        "The judge's figure is @shift higher on the unchecked examples than on the checked ones. "
        "Add that, times the weight $w$ that gives the least variance. A judge that "
        "agrees well with the trusted marks gets a weight near 1, and one that guesses gets none.",
        r"@by_trusted + @weight \times (@shift) = @estimate",
    ),
)


class PredictionPowered(Jackknife):
    """Correct a judge's mean by its error on a random subset of examples with trusted marks.

    The judge's weight is tuned for each model or pair, so a poor judge does no harm. The interval
    is that of `Jackknife`, whose padding stands in for the mistakes that the checks did not show.

    References
    ----------
    .. [1] The package ppi-python, ``ppi_py.ppi_mean_ci``.
    """

    name = "prediction_powered"
    title = "prediction-powered test"
    target = "the difference in true score of these two models, by trusted marks"
    steps: tuple[Step, ...] = (*CORRECTION, *SPREAD, TEST)
    needs = "a judge's marks with some of them checked, as from from_scores(table, checked=...)"
    in_full = "prediction-powered tests, which correct the judge by the checked marks"
    caveat = "the checked examples must have been picked at random, and their marks must be right"
    uses_checks = True
    about_table = (
        "The judge gets the weight that suits each pair, so a difference need not be exactly that "
        "of the two models' own corrected scores."
    )

    def fits(self, marked: MarkedSet) -> bool:
        return True

    def values(self, predictions: Predictions, learners: Sequence[Hashable]) -> np.ndarray:
        marked: Any = predictions.marked
        return np.array(
            [terms_of(marked.columns[m][0], marked.checked[m]).ravel() for m in learners]
        )

    def means(self, values: np.ndarray, marked: MarkedSet, learners: Any) -> np.ndarray:
        return corrected(_unpacked(values)).score

    def sensitivity(self, rows: Sequence[np.ndarray], marked: MarkedSet) -> Sensitivity:
        marked, models = in_blocks(marked), [_unpacked(row) for row in rows]
        found = corrected(*models, pool=_pooling(marked.clusters))
        across = [corrected(*models, pool=_pooling(grouping)).pulls for grouping in marked.crossing]
        down, up, limits = _unseen(models, found.weight, found.pulls, marked)
        return Sensitivity(
            score=np.clip(found.score, *limits),
            pulls=found.pulls,
            across=across,
            down=down,
            up=up,
            limits=limits,
            most_df=_checked_df(marked),
            terms=_worked(models),
        )

    def formula(self, found: Sensitivity, marked: MarkedSet, tails: Tails) -> Estimate:
        result = super().formula(found, marked, tails)
        more = np.nan if result.half_width is None else more_checks(result, 0.5)
        return replace(result, terms={**result.terms, "more_to_halve": more})

    def cautions(self, values: np.ndarray, marked: MarkedSet) -> Iterator[str]:
        if np.isnan(_checked_df(in_blocks(marked))):
            yield (
                "The checked examples all lie in one cluster or block of time, which cannot show "
                "how the judge's mistakes vary. Check a random sample of them all."
            )
        yield from about_few_periods(marked)
        if odd := [name for name in marked.columns if _looks_chosen(name, marked)]:
            yield (
                f"The judge's marks for {listed(odd)} differ more than luck allows between the "
                "checked examples and the rest, so these seem not to have been picked at random. "
                "If so, the correction is wrong. Check a random sample instead."
            )

    def sentence(self, result: Estimate) -> str:
        return f"{super().sentence(result)} {_about_checks(result)}"

    def details(self, marked: MarkedSet) -> str:
        return "with the judge's weight tuned for each pair"


class PredictionPoweredInterval(PredictionPowered, JackknifeInterval):
    """One model's interval, by the method of `PredictionPowered`, which names the source."""

    title = "prediction-powered interval"
    target = "this model's true score, by trusted marks"
    steps = (*CORRECTION, *SPREAD)


def _unpacked(row: np.ndarray) -> np.ndarray:
    return row.reshape(*row.shape[:-1], 3, -1)


def _pooling(clusters: np.ndarray | None) -> Any:
    return None if clusters is None else partial(unit_totals, clusters=clusters)


def _trusted(marked: MarkedSet) -> np.ndarray:
    """A row for each model, with NaN where it was not checked."""
    return np.array(list((marked.checked or {}).values()))


def _unseen(
    models: Sequence[np.ndarray], weight: Any, pulls: np.ndarray, marked: MarkedSet
) -> tuple[Any, Any, tuple[float, float]]:
    """How far one more checked example could move the figure down and up, and its limits."""
    part, trusted = _checked_part(marked), _trusted(marked)
    trusted = trusted[np.isfinite(trusted)]
    share = moving_together(part, part.all_columns()[0]) / (part.n + 1)
    if not are_marks(trusted):
        # A judge that was never seen to err still can. On a short scale, by all of its length.
        is_short = trusted.min() >= 0 and (trusted.max() <= 1 or set(trusted) <= set(range(11)))
        length = trusted.max() - min(trusted.min(), 1 if trusted.max() > 1 else 0)
        least, seen = share * max(2 * trusted.std(), is_short * length), enlarged(pulls, part)
        down, up = np.maximum(least, -seen.min(axis=-1)), np.maximum(least, seen.max(axis=-1))
        return down, up, (-np.inf, np.inf)

    steps = []
    for model in models:
        checked, marks, judged = np.moveaxis(model, -2, 0)
        error = np.vecdot(checked, marks - weight[..., None] * judged) / checked.sum(axis=-1)
        # The judge passes a wrong answer, or fails a right one.
        steps.append(
            (error + weight * judged.max(axis=-1), 1 - weight * judged.min(axis=-1) - error)
        )
    (down, up), *other = steps
    if other:  # It could help one model and harm the other.
        return share * (down + other[0][1]), share * (up + other[0][0]), (-1.0, 1.0)
    return share * down, share * up, (0.0, 1.0)


def _checked_part(marked: MarkedSet) -> MarkedSet:
    """The examples on which the least-checked model was checked, with its trusted marks."""
    trusted = min(_trusted(marked), key=lambda marks: np.isfinite(marks).sum())
    columns = dict.fromkeys(marked.columns, (trusted,))
    return replace(marked, columns=columns, checked=None).rows(np.isfinite(trusted))


def _checked_df(marked: MarkedSet) -> float:
    """The checked units set the degrees of freedom, and the judge's weight takes one of them."""
    part = _checked_part(marked)
    if part.clusters is None:
        return part.n - 2
    shares = np.bincount(part.clusters) / part.n
    return max(1, degrees_of_freedom(shares) - 1) if len(shares) > 1 else np.nan


def _worked(models: Sequence[np.ndarray]) -> dict[str, Any]:
    """The numbers that the working and the sentence show."""
    found = corrected(*models)
    checked, _, judged = zip(*(np.moveaxis(model, -2, 0) for model in models), strict=True)
    n_checked = np.minimum(checked[0].sum(axis=-1), checked[-1].sum(axis=-1)).astype(int)
    of_checked = np.maximum(checked[0], checked[-1]) * found.pulls
    return {
        "by_judge": (judged[0] - sum(judged[1:])).mean(axis=-1),
        "by_trusted": found.by_trusted,
        "weight": found.weight,
        "shift": found.shift,
        "n_checked": n_checked,
        # The variance, on one example, of the trusted mark less the judge's weighted one.
        "unexplained": (n_checked - 1) * np.vecdot(of_checked, of_checked),
    }


def _about_checks(result: Estimate) -> str:
    n, n_checked, more = (result.terms[name] for name in ("n", "n_checked", "more_to_halve"))
    if n_checked == n:
        return "Every mark was checked."
    found = f"The judge is corrected by {n_checked:,} checked examples"
    if more is None:
        return f"{found}."
    if math.isinf(more):
        return f"{found}; even checking all {n:,} would not halve the interval's width."
    more = min(round(more, 1 - int(math.log10(more))), n - n_checked)
    return f"{found}; checking about {more:,.0f} more would halve the interval's width."


def _looks_chosen(name: Hashable, marked: Any) -> bool:
    judged, checked = marked.columns[name][0], np.isfinite(marked.checked[name])
    if checked.all() or marked.clusters is not None:  # Whole clusters may have been picked.
        return False
    return stats.ks_2samp(judged[checked], judged[~checked], method="asymp").pvalue < NOT_RANDOM


PREDICTION_POWERED = register(PredictionPowered())
PREDICTION_POWERED_INTERVAL = register(PredictionPoweredInterval())
