"""How far one more example could move a score, if it were of a kind that the test set lacks.

A test set that happens to show few mistakes also shows little spread. These steps stand in for
what it missed. Their sizes were chosen with the audit in benchmarks/one_test_set.
"""

import numpy as np
import pandas as pd

from lcdlab.metrics.kinds import by_rarity, kinds_of
from lcdlab.metrics.ranking import placements
from lcdlab.results.examples.marked import MarkedSet

RAREST_CLASSES = 3


def unseen_steps(marked: MarkedSet, answers: np.ndarray, pulls: np.ndarray) -> tuple[float, float]:
    """The longest step down, and up, that one more unit could give one model's score."""
    steps = np.append(_made_up_steps(marked, answers), 0)
    if not marked.has_labels and marked.metric.takes != "scores":
        steps = np.append(steps, enlarged(pulls, marked))
    return -steps.min(), steps.max()


def enlarged(pulls: np.ndarray, marked: MarkedSet) -> np.ndarray:
    """A loss has no worst case to try. A small test set seldom shows its longest pull in full."""
    # A difference is less lopsided than a loss, so it needs less.
    return pulls * min(2, (1 if len(marked.columns) == 1 else 0.75) + 24 / marked.n)


def share_hidden(marked: MarkedSet) -> float:
    """How much of a made-up step may part two models' scores or probabilities, and not yet show."""
    if not (marked.has_classes or marked.metric.if_wrong):
        return 0
    by_rarest = marked.has_classes or len(marked.class_sizes) == 2
    units = marked.units_of_rarest_class if by_rarest else marked.n_units
    count = units * marked.effective_units / marked.n_units
    return min(1, 1 / np.sqrt(count), 6 / count)


def _made_up_steps(marked: MarkedSet, answers: np.ndarray) -> np.ndarray:
    """Add each made-up example in turn, and see how far the score moves."""
    new_truth, new_answers = _made_up(marked, answers)
    if not len(new_truth):
        return np.zeros(0)
    kind, examples = kinds_of(marked.truth, answers)
    score = marked.metric.prepare(
        np.concatenate([marked.truth[examples], new_truth]),
        np.concatenate([answers[examples], new_answers]),
    )
    counts = np.append(np.bincount(kind), np.zeros(len(new_truth), dtype=int))
    one_more = np.eye(len(new_truth), len(counts), k=len(examples), dtype=int)
    steps = score(counts + moving_together(marked, answers) * one_more) - score(counts)
    if not (marked.has_labels or marked.metric.is_mean):
        # The more examples there are, the less likely is one at the very top or bottom. The AUC's
        # steps are short anyway, and a nearly perfect AUC has nothing else to go on.
        steps *= np.clip(4 / np.sqrt(marked.units_of_rarest_class), 0.6 * marked.is_roc_auc, 1)
    return steps[np.isfinite(steps)]


def _made_up(marked: MarkedSet, answers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Examples that could have occurred: the true value of each, and the model's answer to it."""
    metric, truth = marked.metric, marked.truth
    if marked.is_right_or_wrong or (metric.is_mean and metric.limits == (0, 1)):
        return truth[:2], np.array([0.0, 1.0])
    if metric.if_wrong:
        return truth[:1], np.array([metric.if_wrong(np.median(answers))])
    if not marked.has_classes:
        return truth[:0], answers[:0]

    # A class that only the model names counts too, as the rarest of all.
    strangers = answers[~pd.Index(answers).isin(truth)] if marked.has_labels else truth[:0]
    strangers = strangers[by_rarity(strangers)[-1:]]
    order = by_rarity(truth)
    one_of_each = order[~pd.Index(truth[order]).duplicated()]
    picked = np.unique([*one_of_each[:RAREST_CLASSES], one_of_each[-1]])
    classes = np.concatenate([truth[picked], strangers]) if len(strangers) else truth[picked]
    if marked.has_labels:
        possible = classes
    elif answers.ndim > 1:
        possible = answers[picked]
    elif metric.takes == "scores":
        possible = np.array([-np.inf, np.inf])
    else:
        possible = np.sort(answers)[[0, -1]] if len(one_of_each) == 2 else answers[:0]
    which_class, which_answer = np.indices((len(classes), len(possible))).reshape(2, -1)
    return classes[which_class], possible[which_answer]


def moving_together(marked: MarkedSet, answers: np.ndarray) -> int:
    """How many examples of a cluster go right or wrong as one: the design effect."""
    if marked.clusters is None or marked.n_units == marked.n:
        return 1
    results = _own_results(marked, answers)
    deviations = results - results.mean()
    sizes = np.bincount(marked.clusters)
    totals, squares = (np.bincount(marked.clusters, each) for each in (deviations, deviations**2))
    several = sizes > 1
    shared = max(0, np.sum((totals**2 - squares)[several] / (sizes[several] - 1)))

    # A few clusters may show no likeness, so count some more whose examples all move together. Two
    # models need fewer, since their step already supposes that one gains just as the other loses.
    variance = 0.25 if marked.has_labels else results.var() or 1
    more = (3 if len(marked.columns) == 1 else 1) * variance * sizes.mean()
    correlation = (shared + more) / (squares[several].sum() + more)
    return round(1 + (sizes[marked.clusters].mean() - 1) * correlation)


def _own_results(marked: MarkedSet, answers: np.ndarray) -> np.ndarray:
    """A number for how the model did on each example."""
    if marked.metric.is_mean:
        return answers
    if marked.has_labels:
        return (answers == marked.truth).astype(float)
    classes = np.unique(marked.truth, return_inverse=True)[1]
    if answers.ndim == 1:
        return placements(classes, answers)
    return (answers.argmax(axis=1) == classes).astype(float)
