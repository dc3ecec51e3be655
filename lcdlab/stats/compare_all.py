"""Many comparisons at once, with the allowance that their number needs."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_choice, check_confidence
from lcdlab.randomness import Seed
from lcdlab.results import Benchmark, Results
from lcdlab.results.base import check_kind
from lcdlab.stats.choosing import choose_method
from lcdlab.stats.compare import better_of, lead_of
from lcdlab.stats.core.adjustment import CORRECTIONS, adjust_pvalues
from lcdlab.stats.core.analysis import Analysis, by_signs, prepare
from lcdlab.stats.core.distinct import (
    Groups,
    about_groups,
    complete_learners,
    distinct,
    who_was_left_out,
)
from lcdlab.stats.core.margins import against_margin, check_margin
from lcdlab.stats.core.resampling import Resampling
from lcdlab.stats.core.tails import Tails, is_significant
from lcdlab.stats.wording.comparisons import Comparisons
from lcdlab.text import counted

MAX_COMPARISONS = 500_000
_COLUMNS = ["estimate", "low", "high", "pvalue", "no_spread"]
_RECORD = ["wins", "ties", "losses"]
# Pairs that are tested in one call: the rows of a and of b, and the pairs' names.
Block = tuple[Any, Any, list[tuple[Hashable, Hashable]]]


def compare_all(
    scores: Results,
    *,
    baseline: Hashable | None = None,
    method: str | None = None,
    correction: str = "holm",
    confidence: float = 0.95,
    alternative: str = "two-sided",
    margin: float | None = None,
    n_resamples: int = 9999,
    rng: Seed = None,
) -> Comparisons:
    """Compare every learner with `baseline`, or without one, every pair.

    Parameters
    ----------
    scores : Scores, Predictions or Benchmark
        Identical learners count once, and a learner with a missing score is left out, with a note.
    baseline : name, optional
        The learner that the others are compared with.
    method : str, optional
        As in `compare`.
    correction : {"holm", "bonferroni", "sidak", "fdr", "none"}, default "holm"
        How the p-values allow for the number of tests; see `adjust_pvalues`.
    confidence : float, default 0.95
        The confidence level. A test's significance level is 1 minus this.
    alternative : {"two-sided", "less", "greater"}, default "two-sided"
        "less" gives an upper bound alone, and "greater" a lower bound.
    margin : float, optional
        The largest difference that does not matter, as in `compare`. Each pair's interval is read
        against it, so these verdicts hold all at once unless `correction` is "none". Identical
        learners then get a row too, since being the same here may not make them equivalent.
    n_resamples : int, default 9999
        For the bootstrap and the permutation test, up to a million.
    rng : int or numpy.random.Generator, optional
        Their seed. One seed gives one result.

    Returns
    -------
    Comparisons
        Its `table` has a row for each pair.

    Notes
    -----
    Name the baseline before looking at the scores. To ask whether the observed leader is the
    best, use `best_set`.

    References
    ----------
    Each pair is tested as in `compare`. The default correction is Holm's [1]_.

    .. [1] statsmodels, ``statsmodels.stats.multitest.multipletests``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {
    ...     "svm": [0.10, 0.12, 0.09, 0.11, 0.13],
    ...     "bayes": [0.11, 0.11, 0.10, 0.13, 0.12],
    ...     "tree": [0.27, 0.30, 0.25, 0.29, 0.29],
    ... }
    >>> scores = lab.Scores(table, higher_is_better=False, design=lab.Design.k_fold(5))
    >>> lab.compare_all(scores, baseline="svm").table["winner"].tolist()
    [None, 'svm']
    >>> lab.compare_all(scores, baseline="svm", margin=0.02).table["practical"].tolist()
    ['undecided', 'worse']
    """
    check_kind(scores)
    check_choice("correction", correction, (*CORRECTIONS, "none"))
    confidence = check_confidence(confidence)
    learners = complete_learners(scores)
    if baseline is not None:
        scores.check_complete([baseline])
        learners.sort(key=lambda name: name != baseline)
    test = choose_method(scores, method, learners).using(Resampling(n_resamples, rng))
    analysis, groups = distinct(prepare(scores, test, learners))
    if margin is not None:
        margin = check_margin(margin, analysis)

    count = _count_pairs(len(groups), baseline is not None)
    interval_correction = correction if correction in ("sidak", "none") else "bonferroni"
    each = Tails(confidence_of_each(confidence, count, interval_correction), alternative)
    table = _differences(analysis, _blocks(analysis.learners, baseline is not None), each)
    raw = table["pvalue"]
    table["adjusted"] = raw if correction == "none" else adjust_pvalues(raw, method=correction)
    if margin is not None and (copies := list(_copies(groups, baseline is not None))):
        same = _differences(analysis, copies, each)
        table = pd.concat([table, same.assign(adjusted=same["pvalue"])])
    table["winner"] = _winners(scores, table, confidence)
    if margin is not None:
        verdicts = [against_margin(r, margin, scores.higher_is_better) for r in table.itertuples()]
        table[["practical", "no_worse"]] = pd.DataFrame(
            verdicts, table.index, ["practical", "no_worse"]
        )

    on_datasets = isinstance(scores, Benchmark)
    # If all the p-values are small, false discovery rate control asks no more than one test does.
    hardest = Tails(confidence, alternative) if on_datasets and correction == "fdr" else each
    out_of_reach = analysis.out_of_reach(hardest)
    analysis.note(*out_of_reach)
    if flat := int(table["by_signs"].sum()):
        analysis.note(f"The sign test stands in for {counted(flat, 'comparison')} with no spread.")
    notes = [*about_groups(groups, test.row), *analysis.notes]
    if test.about_table:
        notes.append(test.about_table)
    if baseline is not None and count > 1 and _first_leads(analysis):
        notes.append(
            f"The baseline {baseline} has the best mean score. If it was chosen for that, these "
            "corrections do not allow for the choice; best_set does."
        )
    table = table.drop(columns=["no_spread", "lead", "by_signs"])
    table.attrs = {"metric": scores.metric, "difference": True, "margin": margin}  # For plots.
    return Comparisons(
        table=table,
        procedure=test,
        metric=scores.metric,
        margin=margin,
        correction=correction,
        interval_correction=interval_correction,
        confidence=confidence,
        alternative=alternative,
        groups=groups,
        n_tests=count,
        left_out=who_was_left_out(scores),
        notes=tuple(notes),
        too_few=on_datasets and bool(out_of_reach),
    )


def _count_pairs(m: int, has_baseline: bool) -> int:
    count = m - 1 if has_baseline else m * (m - 1) // 2
    if count > MAX_COMPARISONS:
        raise ValueError(
            f"{m:,} distinct learners make {count:,} comparisons; the limit is "
            f"{MAX_COMPARISONS:,}. Name a baseline, or use best_set."
        )
    return count


def _winners(results: Results, table: pd.DataFrame, confidence: float) -> pd.Series:
    decided = is_significant(table["adjusted"], confidence)
    winners = [
        better_of(results, a, b, lead) if significant else None
        for (a, b), lead, significant in zip(table.index, table["lead"], decided, strict=True)
    ]
    return pd.Series(winners, index=table.index, dtype=object)


def _blocks(names: list[Hashable], first_is_baseline: bool) -> Iterator[Block]:
    """Each learner against all that follow it, or all the others against the first."""
    if not first_is_baseline:
        for row, first in enumerate(names[:-1]):
            yield row, slice(row + 1, None), [(first, name) for name in names[row + 1 :]]
    elif len(names) > 1:
        yield slice(1, None), 0, [(name, names[0]) for name in names[1:]]


def _copies(groups: Groups, first_is_baseline: bool) -> Iterator[Block]:
    """The first of each group against its copies, or the baseline's copies against it."""
    for row, (first, *copies) in enumerate(groups.values()):
        if copies and not first_is_baseline:
            yield row, [row] * len(copies), [(first, name) for name in copies]
        elif copies and row == 0:
            yield [row] * len(copies), row, [(name, first) for name in copies]


def _differences(analysis: Analysis, blocks: Iterable[Block], tails: Tails) -> pd.DataFrame:
    pairs: list[tuple[Hashable, Hashable]] = []
    record = _RECORD if analysis.method.rows == "datasets" else []
    headings = [*record, *_COLUMNS, "lead", "by_signs"]
    numbers = [np.empty((0, len(headings)))]
    for a, b, names in blocks:
        result = analysis.difference(a, b, tails)
        columns = [result.terms[name] for name in record]
        columns += [getattr(result, name) for name in _COLUMNS]
        numbers.append(
            np.column_stack([*columns, lead_of(result), result.no_spread & by_signs(result)])
        )
        pairs += names
    index = pd.MultiIndex.from_tuples(pairs, names=["a", "b"])
    table = pd.DataFrame(np.vstack(numbers), index=index, columns=headings)
    return table.astype(dict.fromkeys(record, int)) if record else table


def confidence_of_each(confidence: float, count: int, correction: str) -> float:
    if correction == "none" or count == 0:
        return confidence
    return confidence ** (1 / count) if correction == "sidak" else 1 - (1 - confidence) / count


def _first_leads(analysis: Analysis) -> bool:
    means = analysis.means
    return bool(means[0] == (means.max() if analysis.results.higher_is_better else means.min()))
