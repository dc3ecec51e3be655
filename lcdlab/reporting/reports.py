"""From results to a report that shows itself in a notebook and saves itself as a file."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from lcdlab.checks import check_confidence, warnings_silenced
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.reporting import prose
from lcdlab.reporting.kinds import kind_of
from lcdlab.reporting.limits import check_size
from lcdlab.reporting.one_metric import Report
from lcdlab.reporting.over_datasets import BenchmarkReport
from lcdlab.reporting.several_metrics import MetricsReport
from lcdlab.results import Benchmark, Results, Scores
from lcdlab.stats import best_set, compare, compare_all, friedman, interval
from lcdlab.studies.splits.learning import LearningCurves
from lcdlab.text import listed

SEED = 0
# The interval that goes with a test, where their names differ.
FOR_ONE_LEARNER: dict[Any, Any] = {"paired": "mean", "unpaired": "mean", "mcnemar": "wilson"}


def report(
    results: Results | Mapping[Hashable, Results],
    *,
    margin: float | Mapping[Hashable, float] | None = None,
    method: str | None = None,
    confidence: float = 0.95,
    n_resamples: int = 9999,
    rng: Seed = None,
) -> Any:
    """Which learners could be the best, how far behind each can be, and how to write that up.

    Statistical doubts are not issued as warnings but written into the report, so that they stay
    with it.

    Parameters
    ----------
    results : Scores, Predictions, Benchmark or mapping
        `Scores` need two or more splits. ``{metric: results}``, as `evaluate` returns for a list
        of scorings, gives one table with a column for each metric.
    margin : float or mapping, optional
        A gap too small to matter, in the units of the scores: 0.01 for one point of accuracy.
        With several metrics, it may be ``{metric: margin}``.
    method, confidence, n_resamples, rng
        As in `best_set`, but without `rng` the seed is 0, so that the same results always give the
        same report.

    Returns
    -------
    Report, or for several metrics, MetricsReport

    Notes
    -----
    The learners and the margin must have been chosen without sight of these scores. The report's
    paragraph states the other assumptions.

    It takes up to 5,000 distinct learners on splits, 1,000 on data sets and 500 models on one test
    set, and fewer where there are very many rows. More are refused at once.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"svm": [0.90, 0.88, 0.92], "tree": [0.60, 0.59, 0.61]}
    >>> lab.report(lab.read_scores(table, higher_is_better=True, n_folds=3)).verdict
    'At 95% confidence, svm is the best of these 2 learners.'
    """
    if isinstance(results, LearningCurves):
        raise TypeError(
            "A report is about one training size, as in report(curves[100]). To ask whether one "
            "learner overtakes another, use curves.compare(a, b)."
        )
    # One seed for every part, since a Generator would give each its own resamples.
    seed = draw_seeds(rng, 1)[0] if isinstance(rng, np.random.Generator) else rng
    options: dict[str, Any] = {
        "confidence": check_confidence(confidence),
        "n_resamples": n_resamples,
    }
    options["rng"] = SEED if seed is None else seed
    with warnings_silenced():  # Each result keeps its notes, and the report lists them.
        if not isinstance(results, Mapping):
            shows_intervals = kind_of(results).shows_intervals
            check_size(results)
            return _on_one_metric(results, margin, method, shows_intervals, options)
        margins = margin if isinstance(margin, Mapping) else dict.fromkeys(results, margin)
        _check_alike(results, margins)
        for each in results.values():
            check_size(each)
        return MetricsReport(
            {
                key: _on_one_metric(each, margins.get(key), method, True, options)
                for key, each in results.items()
            }
        )


def _check_alike(metrics: Mapping[Hashable, Results], margins: Mapping[Hashable, Any]) -> None:
    if not metrics:
        raise ValueError("There are no results. Pass {metric: results}, with one or more metrics.")
    if unknown := [key for key in margins if key not in metrics]:
        known = listed(map(repr, metrics))
        raise ValueError(f"There is a margin for {unknown[0]!r}, but the metrics are {known}.")
    (first, one), *others = ((key, kind_of(results)) for key, results in metrics.items())
    for key, other in others:
        if (
            set(other.results.learners) != set(one.results.learners)
            or other.evidence != one.evidence
        ):
            raise ValueError(
                f"One table needs the same learners and the same design for every metric, but "
                f"{first!r} has {one.results.heading} And {key!r} has {other.results.heading}"
            )


def _on_one_metric(
    results: Results, margin: Any, method: str | None, with_intervals: bool, options: dict[str, Any]
) -> Report:
    kind = kind_of(results)
    kind.check(method)
    intervals, pair = {}, None
    best = best_set(results, method=method, margin=margin, **options)
    if with_intervals:
        own = FOR_ONE_LEARNER.get(method, method)
        intervals = {name: interval(results, name, method=own, **options) for name in best.groups}
    if not isinstance(results, Scores) and len(best.table) == 2:
        pair = compare(results, *best.table.index, method=method, margin=margin, **options)
    parts: list[Any] = [best, *intervals.values(), *([] if pair is None else [pair])]
    notes = [*(note for part in parts for note in part.notes), *prose.cautions(kind, best)]
    fields: dict[str, Any] = {"scores": results, "best": best, "pair": pair}
    fields |= {"warnings": tuple(dict.fromkeys(notes)), "intervals": intervals}
    if not isinstance(results, Benchmark):
        return Report(**fields)
    ranks = friedman(results, confidence=best.confidence)
    pairs = compare_all(results, method=method, confidence=best.confidence)
    return BenchmarkReport(ranks=ranks, pairs=pairs, **fields)
