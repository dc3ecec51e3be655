"""Which learners could be the best, although the winner was picked after looking."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from lcdlab.checks import check_confidence, warnings_silenced
from lcdlab.randomness import Seed
from lcdlab.results import Benchmark, Results, Scores
from lcdlab.results.base import check_kind
from lcdlab.running import progress
from lcdlab.stats.choosing import choose_method
from lcdlab.stats.core.analysis import Analysis, prepare
from lcdlab.stats.core.distinct import Groups, about_groups, complete_learners, distinct
from lcdlab.stats.core.margins import check_margin
from lcdlab.stats.core.resampling import Resampling
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.wording.candidates import BestSet
from lcdlab.text import listed

MAX_DISTINCT_LEARNERS = 5_000


def best_set(
    scores: Results,
    *,
    method: str | None = None,
    confidence: float = 0.95,
    margin: float | None = None,
    n_resamples: int = 9999,
    rng: Seed = None,
) -> BestSet:
    """The learners that could be the best, and how far each can be behind the true best.

    Parameters
    ----------
    scores : Scores, Predictions or Benchmark
        `Scores` need two or more splits.
    method : str, optional
        The test that compares each pair, as in `compare`. It must bound the difference of the
        scores, which the 5x2cv tests and the permutation test do not.
    confidence : float, default 0.95
        How often the set is meant to keep the true best.
    margin : float, optional
        A gap too small to matter, in the metric's units. It sets `.practical` and
        `.within_margin`. Choose it before looking at the scores.
    n_resamples : int, default 9999
        For the bootstrap, up to a million.
    rng : int or numpy.random.Generator, optional
        Its seed. One seed gives one result.

    Returns
    -------
    BestSet

    Notes
    -----
    Of m distinct learners, one is dropped if some rival beats it in a one-sided test at level
    alpha / (m - 1). Only the true best's own m - 1 tests can drop it wrongly, so it is kept with
    probability at least 1 - alpha, provided that each test holds its level.

    Over data sets, A can beat B, B beat C, and C beat A. The learners of such a cycle are kept
    unless one outside it beats one of them, so the set is never empty.

    "Within the margin" rests on the upper bounds. "Worse" rests on two-sided intervals with a
    Bonferroni correction for all pairs. Each of the two lists holds at `confidence`.

    References
    ----------
    This is subset selection in the manner of Gupta, with bounds in the manner of Hsu's comparisons
    with the best. Bonferroni's inequality [1]_ takes the place of their exact quantiles.

    .. [1] statsmodels, ``statsmodels.stats.multitest.multipletests``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {
    ...     "svm": [0.10, 0.12, 0.09, 0.11, 0.13],
    ...     "bayes": [0.11, 0.11, 0.10, 0.13, 0.12],
    ...     "tree": [0.17, 0.20, 0.15, 0.19, 0.19],
    ... }
    >>> scores = lab.Scores(table, higher_is_better=False, design=lab.Design.k_fold(5))
    >>> print(lab.best_set(scores).verdict)
    At 95% confidence, the best is one of svm and bayes; the data cannot tell which. The other
    one is ruled out.
    >>> lab.best_set(scores, margin=0.03).practical
    {'svm': 'equivalent', 'bayes': 'equivalent', 'tree': 'worse'}
    """
    check_kind(scores)
    confidence = check_confidence(confidence)
    if isinstance(scores, Scores) and len(scores) == 1:
        raise ValueError(
            "best_set needs two or more splits, such as cv=10. For one holdout split, use compare "
            "or compare_all with method='mcnemar'."
        )
    learners = complete_learners(scores)
    test = choose_method(scores, method, learners, to_rank=True).using(Resampling(n_resamples, rng))
    analysis, groups = distinct(prepare(scores, test, learners))
    if len(groups) > MAX_DISTINCT_LEARNERS:
        raise ValueError(
            f"best_set takes up to {MAX_DISTINCT_LEARNERS:,} distinct learners, not "
            f"{len(groups):,}. Choose fewer, without looking at these scores."
        )
    if margin is not None:
        margin = check_margin(margin, analysis)

    losses = analysis
    if scores.higher_is_better:
        losses = replace(analysis, values=-analysis.values, means=-analysis.means)
    tails = _tails_of_each(confidence, len(groups))
    found = _screen(losses, tails)
    kept, flat = found["could_be_best"].to_numpy(), found["no_spread"].to_numpy()
    if kept.sum() == 1 and len(groups[analysis.learners[kept.argmax()]]) > 1:
        found["no_spread"] = flat = flat | kept  # Their bound of zero rests on never differing.
    found.insert(0, "mean", analysis.means)
    if margin is not None:
        found["behind_at_least"] = _behind_at_least(analysis, kept, confidence)
    table = _for_every_learner(found, groups, order=np.argsort(losses.means, kind="stable"))

    on_datasets, one_of_two = isinstance(scores, Benchmark), len(groups) == 2 and kept.sum() == 1
    # A winner of two is held to the two-sided test as well, for which there may be too few.
    hardest = Tails(confidence) if on_datasets and one_of_two else tails
    analysis.note(*(out_of_reach := analysis.out_of_reach(hardest)))
    used_sign_test = bool((flat & ~kept).any() or (flat.any() and kept.sum() > 1))
    if used_sign_test:
        for_t = "" if on_datasets else " for t"
        analysis.note(f"Some differences have no spread, so the sign test stands in{for_t} there.")
    cycle = tuple(table.index[table["in_a_cycle"]])
    remarks = _remarks(confidence, cycle, on_datasets=on_datasets, one_of_two=one_of_two)

    best = BestSet(
        table=table[["mean", "could_be_best", "behind_at_most"]],
        procedure=test,
        metric=scores.metric,
        confidence=confidence,
        level_of_each=tails.alpha,
        groups=groups,
        failed=scores.missing,
        no_spread=tuple(table.index[table["no_spread"]]),
        notes=(*about_groups(groups, test.row), *analysis.notes, *remarks),
        used_sign_test=used_sign_test,
        too_few=on_datasets and bool(out_of_reach),
        in_a_cycle=cycle,
    )
    return best if margin is None else _with_margin(best, table, margin)


def _tails_of_each(confidence: float, m: int) -> Tails:
    # A one-sided level above one half would let a learner be "beaten" by a worse one.
    return Tails(max(0.5, 1 - (1 - confidence) / max(1, m - 1)), "less")


def _screen(losses: Analysis, tails: Tails) -> pd.DataFrame:
    """Suppose each learner in turn to be the best, and bound every rival's excess loss over it."""
    m = len(losses.learners)
    beats, behind, flat = np.zeros((m, m), dtype=bool), np.zeros(m), np.zeros(m, dtype=bool)

    def suppose(best: int, *, even_if_beaten: bool = False) -> None:
        rivals = np.arange(m) != best
        with warnings_silenced():
            excess = losses.difference(rivals, best, tails)
        beats[rivals, best] = excess.significant
        if even_if_beaten or not beats[:, best].any():
            behind[rivals] = np.maximum(behind[rivals], excess.high)
            flat[rivals] |= excess.no_spread

    for learner in progress(range(m if m > 1 else 0), unit="learner"):
        suppose(learner)
    kept = unbeaten = beats.sum(axis=0) == 0
    if losses.method.rows == "datasets":  # Wins by a difference of means can form no cycle.
        kept = _unbeaten_from_outside(beats)
    for in_a_cycle in np.flatnonzero(kept & ~unbeaten):
        suppose(int(in_a_cycle), even_if_beaten=True)
    columns = {"could_be_best": kept, "behind_at_most": behind}
    return pd.DataFrame(columns | {"no_spread": flat, "in_a_cycle": kept & ~unbeaten})


def _unbeaten_from_outside(beats: np.ndarray) -> np.ndarray:
    """Treat each cycle of wins as one learner, and keep those that nobody else beats."""
    _, cycle = sparse.csgraph.connected_components(sparse.csr_array(beats), connection="strong")
    beaten = (beats & (cycle[:, None] != cycle)).any(axis=0)
    return ~np.isin(cycle, cycle[beaten])


def _for_every_learner(found: pd.DataFrame, groups: Groups, order: np.ndarray) -> pd.DataFrame:
    """Identical learners get the row of their group."""
    members = list(groups.values())
    rows = np.repeat(order, [len(members[row]) for row in order])
    names = [name for row in order for name in members[row]]
    return found.iloc[rows].set_axis(pd.Index(names, name="learner", tupleize_cols=False))


def _behind_at_least(analysis: Analysis, kept: np.ndarray, confidence: float) -> np.ndarray:
    """How far each learner is at least behind one of those that were kept.

    They were picked after looking, so the level allows for every pair of learners. The bounds then
    hold all at once. With two learners they are the ends of `compare`'s interval.
    """
    m = len(kept)
    tails = Tails(1 - (1 - confidence) / max(1, m * (m - 1) // 2))
    for reason in analysis.out_of_reach(tails):
        analysis.note(f"No learner can be shown to be beyond the margin. {reason}")
    bounds = np.zeros(m)
    for leader in np.flatnonzero(kept) if m > 1 else []:
        rivals = np.arange(m) != leader
        with warnings_silenced():
            gap = analysis.difference(rivals, leader, tails)
        least = -gap.high if analysis.results.higher_is_better else gap.low
        bounds[rivals] = np.maximum(bounds[rivals], np.where(gap.no_spread, 0, least))
    return bounds


def _with_margin(best: BestSet, found: pd.DataFrame, margin: float) -> BestSet:
    within = ((found["behind_at_most"] <= margin) & ~found["no_spread"]).to_numpy()
    beyond = (found["behind_at_least"] > margin).to_numpy()
    practical = np.select([within, beyond], ["equivalent", "worse"], "undecided")
    kept = found["could_be_best"].to_numpy()
    if kept.sum() == 1 and (practical[~kept] == "worse").all():
        practical[kept] = "better"
    table = best.table.assign(within_margin=within, practical=practical.tolist())
    at_least = found["behind_at_least"].to_dict()
    return replace(best, table=table, margin=margin, behind_at_least=at_least)


def _remarks(
    confidence: float, cycle: Sequence[Hashable], *, on_datasets: bool, one_of_two: bool
) -> Iterator[str]:
    if on_datasets:
        yield "The means only order the table. Each pair is judged by its own differences."
    if cycle:
        yield (
            f"{listed(cycle)} beat each other in a circle, so there may be no single best. "
            "They are all kept."
        )
    if one_of_two:
        yield (
            "With two learners this is a one-sided test each way, so it can name a winner where "
            f"the two-sided compare cannot. It names one of two equal learners up to "
            f"{100 * min(1, 2 * (1 - confidence)):.4g}% of the time."
        )
