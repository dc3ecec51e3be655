"""Where the methods for one test set fail. benchmarks/one_test_set.py measures these limits."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from lcdlab.metrics.ranking import placements
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.text import counted, listed

FEWEST_EXAMPLES = 100
FEWEST_CLUSTERS = 50
FEWEST_OF_A_CLASS = 50
FEWEST_INFORMATIVE = 10
# These have lopsided sampling distributions, which take longer to become normal.
FEWEST_OF_A_CLASS_FOR = {"ROC AUC": 200, "average precision": 300}
FEWEST_FOR_ONE_LOG_LOSS = 1000
FEWEST_BEHIND_ONE_LOSS = 20
FEWEST_MISRANKED = 5

TOO_NARROW = "an interval can miss the truth far more often than it promises"


def about_intervals(marked: MarkedSet) -> Iterator[str]:
    """For the t, DeLong and bootstrap methods. Of reasons about size, the first is enough."""
    if single := marked.with_one_run:
        yield (
            f"There is only one run of {listed(single)}, so the luck of its training is not "
            "allowed for. The result is about that fitted model, and not about its recipe."
        )
    for reason in (_few_clusters, _rare_class, _few_examples, _nearly_perfect, _few_informative):
        if found := reason(marked):
            yield found
            return


def _few_clusters(marked: MarkedSet) -> str:
    if marked.clusters is None:
        return ""
    sizes = np.bincount(marked.clusters)
    worth = round(_effective_count(sizes))
    if worth >= FEWEST_CLUSTERS:
        return ""
    found = f"There are only {len(sizes)} clusters"
    if worth < 0.9 * len(sizes):
        found = f"The {len(sizes):,} clusters are so uneven that they count as about {worth}"
    advice = "Leaving the clusters out would be worse."
    if len(marked.columns) > 1 and marked.metric.takes != "scores" and not marked.has_runs:
        advice += " The permutation test gives no interval, but keeps its level."
    return f"{found}. Below {FEWEST_CLUSTERS}, {TOO_NARROW}. {advice}"


def _rare_class(marked: MarkedSet) -> str:
    name = marked.metric.name
    fewest = FEWEST_OF_A_CLASS_FOR.get(name, FEWEST_OF_A_CLASS)
    if not _has_classes(marked) or marked.units_of_rarest_class >= fewest:
        return ""
    return (
        f"The rarest class is in only {_units(marked.units_of_rarest_class, marked)}. For {name}, "
        f"below {fewest}, {TOO_NARROW}. Test on more of that class."
    )


def _few_examples(marked: MarkedSet) -> str:
    is_one_log_loss = marked.metric.name == "log loss" and len(marked.columns) == 1
    fewest = FEWEST_FOR_ONE_LOG_LOSS if is_one_log_loss else FEWEST_EXAMPLES
    if marked.n >= fewest:
        return ""
    return (
        f"There are only {marked.n} test examples. For {marked.metric.name}, below {fewest:,}, "
        f"{TOO_NARROW}."
    )


def _nearly_perfect(marked: MarkedSet) -> str:
    """Then the true score hangs on rare cases, which this test set may not hold at all."""
    if marked.metric.takes != "scores" or len(marked.columns) > 1:
        return ""
    (scores,) = marked.run_scores.values()
    if marked.units_of_rarest_class * (1 - scores.mean()) >= FEWEST_MISRANKED:
        return ""
    return (
        f"The {marked.metric.name} is so near 1 that its distance from 1 rests on a handful of "
        f"examples. With so few, {TOO_NARROW}."
    )


def _few_informative(marked: MarkedSet) -> str:
    """A large test set says little if the models make few mistakes, or seldom disagree."""
    takes = marked.metric.takes
    if takes == "anything":
        return ""
    count = _count_of_events if takes == "labels" or marked.is_right_or_wrong else _count_of_spread
    needed = FEWEST_INFORMATIVE
    if len(marked.columns) == 1:
        if count is _count_of_spread and takes != "scores":
            needed = FEWEST_BEHIND_ONE_LOSS
        fewest, what = count(marked, *marked.columns.values()), "a model's score"
    else:
        # Neighbours in the ranking are the pairs that are hard to tell apart.
        ranked = sorted(marked.columns, key=lambda name: marked.run_scores[name].mean())
        counts = [count(marked, marked.columns[a], marked.columns[b]) for a, b in pairwise(ranked)]
        # Identical models get a warning of their own.
        fewest = min(filter(None, counts), default=needed)
        what = "the difference between two models"
    if fewest >= needed:
        return ""
    return (
        f"Fewer than {needed} {'examples' if marked.clusters is None else 'clusters'} "
        f"account for most of the variation in {what}. With so few, {TOO_NARROW}."
    )


def _count_of_events(
    marked: MarkedSet, runs: Sequence, other_runs: Sequence | None = None
) -> float:
    """The units where two models disagree; or one model's mistakes or successes, if fewer."""
    everywhere = np.ones(marked.n, dtype=bool)
    counts = marked.truth == 1 if marked.metric.name == "recall" else everywhere
    if other_runs is not None:
        return _units_with(counts & np.any(np.array([*runs, *other_runs]) != runs[0], 0), marked)
    if marked.metric.is_mean:
        kinds = [np.any(np.equal(runs, mark), axis=0) for mark in (0, 1)]
    else:
        said, right = np.array(runs), np.equal(runs, marked.truth)
        counts = said == 1 if marked.metric.name == "precision" else counts
        kinds = [np.any(counts & each, axis=0) for each in (right, ~right)]
    return min(_units_with(kind, marked) for kind in kinds)


def _count_of_spread(
    marked: MarkedSet, runs: Sequence, other_runs: Sequence | None = None
) -> float:
    """How many examples the variance effectively comes from."""

    def each_examples_part(runs: Sequence) -> np.ndarray:
        if marked.metric.takes == "scores":
            runs = [placements(marked.truth, run) for run in runs]
        return np.mean(runs, axis=0)

    parts = each_examples_part(runs) - (each_examples_part(other_runs) if other_runs else 0)
    return _effective_count((parts - parts.mean()) ** 2)


def _effective_count(weights: np.ndarray) -> float:
    """The number of equal weights that would be as evenly spread as these."""
    if not weights.any():
        return 0
    return float(1 / np.sum((weights / weights.sum()) ** 2))


def _has_classes(marked: MarkedSet) -> bool:
    """For a user's function, that is read from y_true."""
    if marked.metric.takes != "anything":
        return marked.metric.by_class
    return marked.truth.ndim == 1 and len(set(marked.truth.tolist())) <= np.sqrt(marked.n)


def _units_with(chosen: np.ndarray, marked: MarkedSet) -> int:
    return int(chosen.sum()) if marked.clusters is None else len(set(marked.clusters[chosen]))


def _units(count: int, marked: MarkedSet) -> str:
    return counted(count, "test example" if marked.clusters is None else "cluster")
