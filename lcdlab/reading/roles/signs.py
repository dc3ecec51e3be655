"""Signs that a column is not a learner's results.

No list of headings can name every size, feature or average, so the numbers are examined too.
"""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.roles import headings
from lcdlab.reading.roles.headings import says, words_in
from lcdlab.reading.table.cells import quoted
from lcdlab.reading.table.numbers import is_counter, rounding_step

Doubts = dict[Any, str]  # For each doubtful column, the reason.
FACT, SUMMARY = "Headed like a size, a time or a property", "Perhaps a summary of the others"
SCALE, NOT_MOVING = "On another scale", "Not moving with the rest"
CROSSED = "Perhaps several metrics of each"
# The kinds of column, from the least to the most likely to hold scores.
KINDS = ["constant", "round like a setting", "only 0 or 1", "whole numbers", "fractions"]
CONSTANT, ROUND, MARKS, WHOLE, FRACTIONS = KINDS


def doubts_about(numbers: pd.DataFrame, request: Request, is_named: bool, truth: Any) -> Doubts:
    """If `is_named`, the source says that these are learners, and only plain signs count."""
    doubts = _by_heading(list(numbers), is_named, request)
    doubts |= unlike_the_rest(numbers.drop(columns=list(doubts)), request, is_named)
    alike = numbers.drop(columns=list(doubts)).dropna(axis=1, how="all")
    if _ends_in_a_summary(alike.dropna().to_numpy()):
        doubts[alike.columns[-1]] = SUMMARY
    if not is_named:
        # On splits, learners have less in common, and two that agree may be near copies.
        least = 3 if request.reader == "read_scores" else 2
        doubts |= dict.fromkeys(_not_moving(alike, truth, least), NOT_MOVING)
    return doubts


def explained(doubts: Doubts) -> str:
    groups = {why: [name for name in doubts if doubts[name] == why] for why in doubts.values()}
    return " ".join(f"{why}: {quoted(names)}." for why, names in groups.items())


def are_plain_to_see(kept: pd.DataFrame, doubts: Doubts, request: Request) -> bool:
    """Whether to offer these as the learners. A baseline may be constant, or not move, too."""
    kinds = {_kind(column) for _, column in kept.items() if column.count()}
    are_results = kinds == {FRACTIONS} or (kinds == {MARKS} and request.of_examples)
    is_open = {NOT_MOVING, f"Unlike the others, {CONSTANT}"} & {*doubts.values()}
    return are_results and kept.shape[1] > 1 and not is_open


def unlike_the_rest(numbers: pd.DataFrame, request: Request, is_named: bool) -> Doubts:
    """Columns are grouped by kind and scale, and the group most like results is the standard."""
    numbers = numbers.dropna(axis=1, how="all")
    kinds, tops = {name: _kind(column) for name, column in numbers.items()}, numbers.max().to_dict()
    sizes = np.minimum(numbers.abs().mean(), 2 * numbers.abs().quantile(0.9)).to_dict()
    groups = []
    for kind in KINDS:
        if names := [name for name in kinds if kinds[name] == kind]:
            groups += [names] if kind in (MARKS, CONSTANT) else _by_scale(names, sizes, tops)

    def merit(group: list[Any]) -> tuple[Any, ...]:
        kind = kinds[group[0]]
        are_marks = request.of_examples and kind == MARKS
        return len(group) > 1, are_marks, KINDS.index(kind), len(group), -sizes[group[0]]

    main, doubts = max(groups, key=merit, default=[]), {}
    for name in numbers.columns.drop(main):
        apart = sizes[name] > 0 and len(_by_scale([name, *main], sizes, tops)) > 1
        apart, other_kind = apart and kinds[main[0]] != MARKS, kinds[name] != kinds[main[0]]
        if not is_named or (apart and (other_kind or sizes[name] > 20 * sizes[main[-1]])):
            doubts[name] = SCALE if apart else f"Unlike the others, {kinds[name]}"
    return doubts


def orders_the_rows(numbers: pd.DataFrame) -> bool:
    """Whether the first column counts the rows, or rises steadily through a far wider range."""
    if len(numbers) < 3 or numbers.shape[1] < 2:
        return False
    first, second = numbers.to_numpy().T[:2]
    # Counts of errors can run 1, 2, 3 by chance, but then the other columns are counts too.
    if len(set(first)) > 2 and is_counter(first):
        return len(set(first)) == len(first) > 4 or bool(np.nansum(second % 1))
    in_order = abs(np.sign(np.diff(first)).sum()) == len(first) - 1 > 3
    return in_order and np.ptp(first) > max(4 * np.ptp(second), np.abs(first).max() / 2)


def _by_heading(names: list[Any], is_named: bool, request: Request) -> Doubts:
    if is_named:  # A baseline that predicts the mean or the median is often called so.
        summary = f"(?!mean$|median$)(?:{headings.SUMMARY_WORD})+(?:score)?"
        facts = {name: FACT for name in names if says(f"{headings.FACT}|{headings.ASIDE}", name)}
        return facts | {name: SUMMARY for name in names if says(summary, name)}
    doubts = {name: FACT for name in names if headings.is_other_number(name)}
    doubts |= {name: "Without a learner's name" for name in names if headings.is_nameless(name)}
    summaries = {c: words_in(c, headings.SUMMARY_WORD) for c in names if c not in doubts}
    if len(set(map(tuple, summaries.values()))) > 1:  # svm_mean and tree_mean are alike.
        doubts |= {name: SUMMARY for name, words in summaries.items() if words}
    for pattern in (headings.METRIC_WORD, headings.PART_OF_THE_DATA):
        words = {c: "".join(words_in(c, pattern)[-1:]) for c in names if c not in doubts}
        if len(found := [word for word in dict.fromkeys(words.values()) if word]) > 1:
            first = next(
                x for x in (str(request["metric"]).lower(), "test", found[0]) if x in found
            )
            doubts |= {c: f"Not headed {first!r}" for c in words if words[c] != first}
    rest = [name for name in names if name not in doubts]
    if headings.are_crossed(rest) and not request["truth"]:
        doubts |= dict.fromkeys(rest, CROSSED)
    return doubts


def _by_scale(names: list[Any], sizes: dict, tops: dict) -> list[list[Any]]:
    """Sorted by size, and cut wherever one column is several times the one before."""
    names = sorted(names, key=sizes.__getitem__)
    groups = [names[:1]]
    for small, large in pairwise(names):
        # Error rates differ widely. But fractions stay below 1, and percentages below 100.
        crosses = any(tops[small] <= limit < sizes[large] for limit in (1, 100))
        if sizes[large] > sizes[small] * (1.5 if crosses else 10 if tops[large] <= 1 else 4):
            groups.append([])
        groups[-1].append(large)
    return groups


def _kind(column: pd.Series) -> str:
    distinct, is_long = np.unique(column.dropna()), column.count() > 3
    if set(distinct[:3]) <= {0, 1}:
        return MARKS
    if len(distinct) == 1 and is_long:
        return CONSTANT
    if not (distinct % 1).any():
        return WHOLE
    is_round = all(float(f"{x:.0e}") == x for x in distinct[:30])
    return ROUND if is_round and is_long and distinct[-1] > 4 * distinct[0] else FRACTIONS


def _not_moving(numbers: pd.DataFrame, truth: Any, least: int) -> list[Any]:
    """Learners find the same rows hard. One is suspect if it does not, but `least` others do."""
    ranks = (numbers if truth is None else numbers.assign(**{"(truth)": truth})).rank()
    ranks = (ranks - ranks.mean()).fillna(0).to_numpy()
    n, k = ranks.shape
    if n < 5 or k < 3:
        return []
    # Scaled so that the product of two columns is their rank correlation.
    ranks = ranks / np.maximum(np.linalg.norm(ranks, axis=0), 1e-12)
    core = ranks[:, np.argsort(-ranks.T @ ranks.sum(axis=1))[: max(least, k // 2)]]
    size, own = core.shape[1], ranks.T @ core.mean(axis=1)
    usual = np.clip(((core.sum(axis=1) ** 2).sum() - size) / (size * (size - 1)), 0, 0.98)
    gap = (np.arctanh(usual) - np.arctanh(own.clip(0, 0.98))) * np.sqrt(n - 3)  # Fisher's z.
    odd = (own < max(0.05, 1.5 / np.sqrt(n))) & (gap > 3) & (usual > 0.15) & ranks.any(axis=0)
    # A few folds show little of that, but a column may swing far more widely than any other.
    spreads = numbers.std().to_numpy()
    wild = (spreads > 2 * np.sort(spreads)[-2]) & (spreads > 3 * np.median(spreads))
    odd = odd[: len(wild)] | (wild & (own[: len(wild)] < 0.7) & (least > 2))
    return list(numbers.columns[odd])


def _ends_in_a_summary(values: np.ndarray) -> bool:
    """Whether the last column is the mean, the best or the gap of the others."""
    if min(values.shape) < 3 or not (values % 1).any():
        return False
    own, others = values[:, -1], values[:, :-1]
    step, gap = rounding_step(own), others[:, 0] - others[:, 1]
    if np.ptp(others, axis=1).mean() < 4 * step or (others == own[:, None]).all(axis=0).any():
        return False  # It would match by chance, or is a copy of one learner.
    summaries = [f(others, axis=1) for f in (np.mean, np.median, np.min, np.max)]
    return any(np.allclose(own, each, rtol=0, atol=1.01 * step) for each in (*summaries, gap, -gap))
