"""Which learners could be the best, although the winner was picked after looking."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from lcdlab.checks import check_confidence, warnings_silenced
from lcdlab.randomness import Seed
from lcdlab.results import Benchmark, Predictions, Results, Scores
from lcdlab.results.base import check_kind
from lcdlab.running import progress
from lcdlab.stats.choosing import choose_method
from lcdlab.stats.compare import compare, lead_of
from lcdlab.stats.core.adjustment import adjust_pvalues
from lcdlab.stats.core.analysis import Analysis, by_signs, prepare
from lcdlab.stats.core.distinct import (
    Groups,
    about_groups,
    complete_learners,
    distinct,
    who_was_left_out,
)
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.margins import check_margin
from lcdlab.stats.core.resampling import Resampling
from lcdlab.stats.core.tails import Tails, is_significant
from lcdlab.stats.wording.candidates import BestSet
from lcdlab.text import listed

MAX_DISTINCT_LEARNERS = 5_000
# Other resamples do not make a p-value this many times larger: at 95% that is z = 3.0 against 2.0.
CLEAR_BY = 20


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
    alpha / (m - 1), and never above alpha / 2. Only the true best's own m - 1 tests can drop it
    wrongly, so it is kept with probability at least 1 - alpha, provided that each test holds its
    level. No test is easier than that of `compare`, and two learners get its very verdict. A
    winner is named only if it beats every rival itself.

    On a `Benchmark` the report and the diagram show every pair, so there the wins are those of
    `compare_all`, with Holm's correction. A can beat B, B beat C, and C beat A. The learners of
    such a cycle are kept unless one outside it beats one of them, so the set is never empty.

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
    ...     "tree": [0.37, 0.40, 0.35, 0.39, 0.39],
    ... }
    >>> scores = lab.Scores(table, higher_is_better=False, design=lab.Design.k_fold(5))
    >>> print(lab.best_set(scores).verdict)
    At 95% confidence, the best is one of svm and bayes; the data cannot tell which. The other
    one is ruled out.
    >>> lab.best_set(scores, margin=0.08).practical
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

    m, on_datasets = len(groups), isinstance(scores, Benchmark)
    for_all_pairs = _shared_among(m * (m - 1) / 2, confidence)
    # Each tail of a two-sided interval is one of the m - 1 one-sided tests.
    tails = for_all_pairs if on_datasets else _shared_among((m - 1) / 2, confidence)
    analysis.note(*(out_of_reach := analysis.out_of_reach(tails)))

    pairs = _test_every_pair(analysis, groups, tails)
    if on_datasets:
        beats = pairs.is_ahead & is_significant(_by_holm(pairs.pvalue), confidence)
    else:
        beats = pairs.is_ahead & is_significant(pairs.pvalue, tails.confidence)
    if isinstance(scores, Predictions) and len(learners) > 2:
        options = {"method": method, "confidence": confidence, "n_resamples": n_resamples}
        alone = partial(compare, scores, rng=rng, **options)  # type: ignore[arg-type]
        _confirm(beats, pairs.pvalue <= (1 - confidence) / CLEAR_BY, analysis, alone)
    kept, in_a_cycle = _survivors(beats)

    found = pd.DataFrame({"mean": analysis.means, "could_be_best": kept, "in_a_cycle": in_a_cycle})
    # Any learner that was kept may be the true best, so take the worst case.
    found["behind_at_most"] = pairs.behind.max(axis=1, where=kept, initial=0) + 0.0
    found["no_spread"] = pairs.no_spread.any(axis=1, where=kept)
    if margin is not None:
        # The leaders were picked after looking, so a lower bound must allow for every pair.
        for reason in [] if out_of_reach else analysis.out_of_reach(for_all_pairs):
            analysis.note(f"No learner can be shown to be beyond the margin. {reason}")
        found["behind_at_least"] = _behind_at_least(analysis, kept, for_all_pairs)
    table = _for_every_learner(found, groups, _best_first(analysis))

    if used_sign_test := pairs.by_signs and bool(np.triu(pairs.no_spread, 1).any()):
        analysis.note("Some differences have no spread, so the sign test stands in for t there.")
    cycle = tuple(table.index[table["in_a_cycle"]])
    spared = [analysis.learners[row] for row in np.flatnonzero(kept & beats.any(0) & ~in_a_cycle)]
    remarks = _remarks(table["could_be_best"], cycle, spared, on_datasets=on_datasets)
    best = BestSet(
        table=table[["mean", "could_be_best", "behind_at_most"]],
        procedure=test,
        metric=scores.metric,
        confidence=confidence,
        level_of_each=tails.area,
        groups=groups,
        failed=scores.missing,
        left_out=who_was_left_out(scores),
        no_spread=tuple(table.index[table["no_spread"]]),
        notes=(*about_groups(groups, test.row), *analysis.notes, *remarks),
        used_sign_test=used_sign_test,
        too_few=on_datasets and bool(out_of_reach),
        has_no_test=m > 1 and bool(np.isnan(pairs.pvalue).all()),
        in_a_cycle=cycle,
    )
    return best if margin is None else _with_margin(best, table, margin)


def _shared_among(n_intervals: float, confidence: float) -> Tails:
    """Bonferroni's two-sided level, which is never easier than that of one `compare`."""
    return Tails(1 - (1 - confidence) / n_intervals if n_intervals > 1 else confidence)


class _Pairs(NamedTuple):
    """Square tables, in which [row, column] is about that row's learner against that column's."""

    pvalue: np.ndarray
    is_ahead: np.ndarray
    behind: np.ndarray  # At most.
    no_spread: np.ndarray
    by_signs: bool


def _test_every_pair(analysis: Analysis, groups: Groups, tails: Tails) -> _Pairs:
    m, sign = len(groups), 1 if analysis.results.higher_is_better else -1
    pvalue, behind = np.full((m, m), np.nan), np.zeros((m, m))
    (is_ahead, flat), any_by_signs = np.zeros((2, m, m), dtype=bool), False
    for row, members in enumerate(progress(groups.values(), total=m, unit="learner")):
        # One that is identical here may differ elsewhere, so a copy is a rival like any other.
        first = row if len(members) > 1 else row + 1
        if first == m:
            break
        rivals = slice(first, None)
        result = analysis.difference(row, rivals, tails)
        lead, (least, most) = sign * lead_of(result), _shortfall(analysis, result)
        pvalue[row, rivals] = pvalue[rivals, row] = result.pvalue
        flat[row, rivals] = flat[rivals, row] = result.no_spread
        is_ahead[row, rivals], is_ahead[rivals, row] = lead > 0, lead < 0
        behind[row, rivals], behind[rivals, row] = most, -least
        any_by_signs |= by_signs(result)
    return _Pairs(pvalue, is_ahead, behind, flat, any_by_signs)


def _shortfall(analysis: Analysis, gap: Estimate) -> tuple[Any, Any]:
    """The least and the most by which a is worse than b. With no interval, it could be anything."""
    low = np.where(np.isnan(gap.low), -np.inf, gap.low)
    high = np.where(np.isnan(gap.high), np.inf, gap.high)
    return (-high, -low) if analysis.results.higher_is_better else (low, high)


def _by_holm(pvalues: np.ndarray) -> np.ndarray:
    pairs, adjusted = np.triu_indices(len(pvalues), 1), pvalues.copy()
    adjusted[pairs] = adjusted.T[pairs] = adjust_pvalues(pvalues[pairs])
    return adjusted


def _confirm(
    beats: np.ndarray, is_clear: np.ndarray, analysis: Analysis, alone: Callable[..., Estimate]
) -> None:
    """Strike out wins until each beaten model has one that `compare` also finds.

    Two models on their own get other resamples than they do among many, which can undo only a
    narrow win. They may also get another test, as when only the rest have several runs.
    """
    names, order = analysis.learners, _best_first(analysis)
    for loser in range(len(names)):
        for winner in order[beats[order, loser]]:
            pair = names[winner], names[loser]
            if is_clear[winner, loser] and _is_tested_alike(pair, analysis):
                break
            with warnings_silenced():
                beats[winner, loser] = alone(*pair).winner == names[winner]
            if beats[winner, loser]:
                break


def _is_tested_alike(pair: Sequence[Hashable], analysis: Analysis) -> bool:
    """Whether the pair has all that chooses the test, and its padding, in common with the rest."""
    own, whole = analysis.results.layout(pair), analysis.layout
    facts = attrgetter("has_runs", "has_labels", "is_right_or_wrong", "behaviour")
    return facts(own) == facts(whole)


def _survivors(beats: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Who could be the best, and which of those beat each other in a cycle."""
    # Treat each cycle of wins as one learner, and keep those that nobody else beats.
    _, cycle = sparse.csgraph.connected_components(sparse.csr_array(beats), connection="strong")
    beaten = (beats & (cycle[:, None] != cycle)).any(axis=0)
    kept = ~np.isin(cycle, cycle[beaten])
    in_a_cycle = kept & beats.any(axis=0)
    if kept.sum() == 1:  # It is the best only if it beats every rival itself.
        kept = ~beats[kept.argmax()]
    return kept, in_a_cycle


def _behind_at_least(analysis: Analysis, kept: np.ndarray, tails: Tails) -> np.ndarray:
    """How far each learner that was ruled out is at least behind one of those that were kept."""
    bounds = np.zeros(len(kept))
    for leader in [] if kept.all() else np.flatnonzero(kept):
        gap = analysis.difference(~kept, leader, tails)
        least, _ = _shortfall(analysis, gap)
        bounds[~kept] = np.maximum(bounds[~kept], np.where(gap.no_spread, 0, least))
    return bounds


def _best_first(analysis: Analysis) -> np.ndarray:
    losses = -analysis.means if analysis.results.higher_is_better else analysis.means
    return np.argsort(losses, kind="stable")


def _for_every_learner(found: pd.DataFrame, groups: Groups, order: np.ndarray) -> pd.DataFrame:
    """Identical learners get the row of their group."""
    members = list(groups.values())
    rows = np.repeat(order, [len(members[row]) for row in order])
    names = [name for row in order for name in members[row]]
    return found.iloc[rows].set_axis(pd.Index(names, name="learner", tupleize_cols=False))


def _with_margin(best: BestSet, found: pd.DataFrame, margin: float) -> BestSet:
    within = ((found["behind_at_most"] <= margin) & ~found["no_spread"]).to_numpy()
    beyond = (found["behind_at_least"] > margin).to_numpy()
    practical = np.select([within, beyond], ["equivalent", "worse"], "undecided")
    if within.sum() == 1 and beyond[~within].all():
        practical[within] = "better"
    elif len(found) == 2 and not within.all():  # As in `compare`, it takes both to be equivalent.
        practical[within] = "undecided"
    table = best.table.assign(within_margin=within, practical=practical.tolist())
    at_least = found["behind_at_least"].to_dict()
    return replace(best, table=table, margin=margin, behind_at_least=at_least)


def _remarks(
    kept: pd.Series, cycle: Sequence[Hashable], spared: Sequence[Hashable], *, on_datasets: bool
) -> Iterator[str]:
    if on_datasets and not kept.is_monotonic_decreasing:
        yield "The means only order the table. Each pair is judged by its own differences."
    if cycle:
        yield (
            f"{listed(cycle)} beat each other in a circle, so there may be no single best. "
            "They are all kept."
        )
    if spared:
        yield (
            f"Only one learner is unbeaten, but the data cannot tell it from {listed(spared)}. So "
            "no winner is named."
        )
