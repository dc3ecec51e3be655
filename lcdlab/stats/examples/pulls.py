"""How far each unit of a test set pulls a score, found by leaving it out and scoring the rest."""

import numpy as np
from scipy import sparse

from lcdlab.metrics.kinds import kinds_of
from lcdlab.metrics.ranking import placements
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.resampling import WEIGHTS_AT_ONCE
from lcdlab.stats.examples.paired import unit_totals

# Past this many different units, they are left out in this many random groups, to bound the time.
MOST_GROUPS = 1000


def groups_of(marked: MarkedSet) -> np.ndarray | None:
    """The number of the group that each example leaves with, or None if each leaves alone."""
    if marked.metric.is_mean or marked.n_units <= MOST_GROUPS:
        return marked.clusters
    if marked.clusters is None:
        kinds = (kinds_of(marked.truth, answers)[0] for answers in marked.all_columns())
        if marked.is_roc_auc or all(kind.max() < MOST_GROUPS for kind in kinds):
            return None
    return joined_at_random(np.arange(marked.n) if marked.clusters is None else marked.clusters)


def joined_at_random(units: np.ndarray) -> np.ndarray:
    """Into `MOST_GROUPS` or fewer. The seed is fixed, so that one test set gives one result."""
    return np.random.default_rng(0).permutation(units.max() + 1)[units] % MOST_GROUPS


def shares_of(marked: MarkedSet, n_groups: int) -> np.ndarray:
    """The share of the examples that is in each group."""
    groups = None if marked.clusters is None else groups_of(marked)
    return np.full(n_groups, 1 / n_groups) if groups is None else np.bincount(groups) / marked.n


def degrees_of_freedom(shares: np.ndarray) -> float:
    """Bell and McCaffrey's: one less than the number of groups, and fewer if they are uneven."""
    ratios = shares**2 / (1 - shares)
    return round(1 / (shares @ shares + ratios.sum() ** 2 - ratios @ ratios), 6)


def pulls_of(marked: MarkedSet, answers: np.ndarray, groups: np.ndarray | None) -> np.ndarray:
    """For each group or example, the score on the whole test set minus the score without it."""
    if marked.metric.is_mean:
        sizes = 1 if groups is None else np.bincount(groups)
        return unit_totals(answers - answers.mean(), groups) / (marked.n - sizes)
    if marked.is_roc_auc and groups is None:
        places = placements(marked.truth, answers)
        classmates = np.bincount(marked.truth)[marked.truth] - 1
        return (places - places.mean()) / np.where(classmates > 0, classmates, np.nan)
    return by_scoring_again(marked, answers, groups)


def by_scoring_again(
    marked: MarkedSet, answers: np.ndarray, groups: np.ndarray | None
) -> np.ndarray:
    """The plain way, which works for any metric. Examples that are alike are left out only once."""
    kind, examples = kinds_of(marked.truth, answers)
    score = marked.metric.prepare(marked.truth[examples], answers[examples])
    counts = np.bincount(kind)
    if groups is None:
        left_out = sparse.eye_array(len(counts), dtype=int, format="csr")
    else:
        left_out = sparse.csr_array((np.ones(marked.n, dtype=int), (groups, kind)))
    at_once = max(1, WEIGHTS_AT_ONCE // len(counts))
    without = [
        score(counts - left_out[start : start + at_once].toarray())
        for start in range(0, left_out.shape[0], at_once)
    ]
    pulls = score(counts) - np.concatenate(without)
    return pulls[kind] if groups is None else pulls
