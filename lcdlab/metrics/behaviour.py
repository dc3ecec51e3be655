"""How a function's value answers to one more example, which decides what method can be trusted.

A mean moves a little with each example. A median stays put and then jumps. A maximum is set by one
example, and says nothing of those that were not seen.
"""

from enum import Enum, auto

import numpy as np

from lcdlab.metrics.kinds import are_labels, by_rarity, kinds_of
from lcdlab.metrics.metric import Metric

N_TRIED = 6
N_RESAMPLES = 100


class Behaviour(Enum):
    SMOOTH = auto()
    JUMPS = auto()
    EXTREME = auto()


def behaviour_of(metric: Metric, truth: np.ndarray, answers: np.ndarray) -> Behaviour:
    """Found by trying the function, since nothing else is known about it."""
    if metric.takes != "anything":
        return Behaviour.SMOOTH
    kind, examples = kinds_of(truth, answers)
    truth, answers, counts = truth[examples], answers[examples], np.bincount(kind)
    score = metric.prepare(truth, answers)

    # In a test set of twice the size, one more example moves a smooth score half as far.
    order = by_rarity(kinds_of(truth)[0])
    tried = np.unique([*order[: N_TRIED // 2], *order[-N_TRIED // 2 :]])
    one_more = np.arange(len(counts)) == tried[:, None]
    small, large = (np.abs(score(k * counts + one_more) - score(k * counts)).max() for k in (2, 4))
    if 1.5 * large < small < 2.5 * large or (small == 0 and are_labels(truth, answers)):
        return Behaviour.SMOOTH

    rng, shares = np.random.default_rng(0), counts / len(kind)
    scores = np.array([score(rng.multinomial(len(kind), shares)) for _ in range(N_RESAMPLES)])
    # A model that does alike on every example, such as a perfect one, shows nothing of the metric.
    if np.allclose(scores, score(one_more.sum(axis=0)), rtol=1e-9, atol=0):
        return Behaviour.SMOOTH
    # If many resamples give the very same highest or lowest score, that end is one example's.
    at_an_end = max(np.mean(scores == np.nanmax(scores)), np.mean(scores == np.nanmin(scores)))
    return Behaviour.EXTREME if at_an_end > 0.1 else Behaviour.JUMPS
