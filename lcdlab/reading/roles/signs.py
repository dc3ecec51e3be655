"""Signs that a column is not a learner's results.

No list of headings can name every size, feature or average, so the numbers are examined too.
"""

import re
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
SCALE, OTHER_KIND, FLAT = "On another scale", "Another kind of number", "Constant"
CONSTANT, ROUND, MARKS, WHOLE, FRACTIONS = range(5)  # The later are likelier to be scores.


def doubts_about(numbers: pd.DataFrame, request: Request, is_named: bool, truth: Any) -> Doubts:
    """If `is_named`, the source says that these are learners, and only plain signs count."""
    doubts = _by_heading(list(numbers), is_named)
    doubts |= unlike_the_rest(numbers.drop(columns=list(doubts)), is_named)
    alike = numbers.drop(columns=list(doubts)).dropna(axis=1, how="all")
    for name in {*alike.columns[:1], *alike.columns[-1:]}:
        if _is_a_summary(name, alike.dropna()):
            doubts[name] = SUMMARY
    if not is_named:
        odd = _not_moving(alike, truth, on_splits=request.reader == "read_scores")
        doubts |= dict.fromkeys(odd, "Not moving with the rest")
    return doubts


def explained(doubts: Doubts) -> str:
    groups = {why: [name for name in doubts if doubts[name] == why] for why in doubts.values()}
    return " ".join(f"{why}: {quoted(names)}." for why, names in groups.items())


def are_plain_to_see(kept: pd.DataFrame, doubts: Doubts) -> bool:
    """Whether to offer these as the learners. Under other doubts, that could well be wrong."""
    kinds = {_kind(column) for _, column in kept.items() if column.count()}
    is_plain = {*doubts.values()} <= {FACT, SUMMARY, SCALE, OTHER_KIND}
    return is_plain and kept.shape[1] > 1 and kinds in ({FRACTIONS}, {MARKS})


def unlike_the_rest(numbers: pd.DataFrame, is_named: bool) -> Doubts:
    """Columns are grouped by kind and scale, and those outside the largest group are doubted."""
    numbers = numbers.dropna(axis=1, how="all")
    kinds, tops = {name: _kind(column) for name, column in numbers.items()}, numbers.max().to_dict()
    sizes = np.minimum(numbers.abs().mean(), 2 * numbers.abs().quantile(0.9)).to_dict()
    sizes |= {name: 0.5 for name in kinds if kinds[name] == MARKS}
    groups = []
    for kind in set(kinds.values()):
        names = [name for name in kinds if kinds[name] == kind]
        groups += [names] if kind == CONSTANT else _by_scale(names, sizes, tops)
    main = max(groups, key=lambda x: (len(x), kinds[x[0]], -sizes[x[0]]), default=[])
    doubts, grouped = {}, {name for group in groups if len(group) > 1 for name in group}
    for name in numbers.columns.drop(main):
        apart = kinds[name] != MARKS and len(_by_scale([name, *main], sizes, tops)) > 1
        is_plain = apart and (kinds[name] != kinds[main[0]] or sizes[name] > 20 * sizes[main[-1]])
        if is_plain or not is_named:
            alone = SCALE if apart else FLAT if kinds[name] == CONSTANT else OTHER_KIND
            doubts[name] = "Like each other, but not like the rest" if name in grouped else alone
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


def _by_heading(names: list[Any], is_named: bool) -> Doubts:
    doubts = {name: FACT for name in names if says(f"{headings.FACT}|{headings.ASIDE}", name)}
    # A baseline that predicts the mean or the median is often called so.
    summary = f"(?!mean$|median$)(?:{headings.SUMMARY_WORD}|all)+(?:score)?"
    doubts |= {name: SUMMARY for name in names if says(summary, name)}
    if is_named:
        return doubts
    doubts |= {name: FACT for name in names if headings.is_other_number(name)}
    doubts |= {name: "Without a learner's name" for name in names if headings.is_nameless(name)}
    worded = rf"(?i)avg|average|(?<![^\W_])(?:{headings.SUMMARY_WORD})(?![^\W_])"
    found = {c: tuple(re.findall(worded, str(c))) for c in names if c not in doubts}
    if len(set(found.values())) > 1:  # svm_mean and tree_mean are alike.
        doubts |= {name: SUMMARY for name, words in found.items() if words}
    rest = [name for name in names if name not in doubts]
    for pattern in (headings.METRIC_WORD, headings.PART_OF_THE_DATA):
        words = {"".join(words_in(name, pattern)[-1:]) for name in rest}
        if len(words - {""}) > 1 or (len(words) > 1 and headings.are_crossed(rest)):
            doubts |= dict.fromkeys(rest, "Perhaps several metrics, or parts of the data")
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


def _kind(column: pd.Series) -> int:
    distinct, is_long = np.unique(column.dropna()), column.count() > 3
    if set(distinct[:3]) <= {0, 1}:
        return MARKS
    if len(distinct) == 1 and is_long:
        return CONSTANT
    if not (distinct % 1).any():
        return WHOLE
    is_round = all(float(f"{x:.0e}") == x for x in distinct[:30])
    return ROUND if is_round and is_long and distinct[-1] > 4 * distinct[0] else FRACTIONS


def _not_moving(numbers: pd.DataFrame, truth: Any, *, on_splits: bool) -> list[Any]:
    """Learners find the same rows hard. One is suspect if it does not, but the others do."""
    ranks = (numbers if truth is None else numbers.assign(**{"(truth)": truth})).rank()
    ranks = (ranks - ranks.mean()).fillna(0).to_numpy()
    n, k = ranks.shape
    if n < 5 or k < 3:
        return []
    # Scaled so that the product of two columns is their rank correlation.
    ranks = ranks / np.maximum(np.linalg.norm(ranks, axis=0), 1e-12)
    least = 3 if on_splits else 2  # On splits, two that agree may just be near copies.
    core = ranks[:, np.argsort(-ranks.T @ ranks.sum(axis=1))[: max(least, k // 2)]]
    size, own = core.shape[1], ranks.T @ core.mean(axis=1)
    usual = np.clip(((core.sum(axis=1) ** 2).sum() - size) / (size * (size - 1)), 0, 0.98)
    gap = (np.arctanh(usual) - np.arctanh(own.clip(0, 0.98))) * np.sqrt(n - 3)  # Fisher's z.
    odd = (own < max(0.05, 1.5 / np.sqrt(n))) & (gap > 3) & (usual > 0.15) & ranks.any(axis=0)
    # A few folds show little of that, but a column may swing far more widely than any other.
    spreads = numbers.std().to_numpy()
    wild = (spreads > 2 * np.sort(spreads)[-2]) & (spreads > 3 * np.median(spreads))
    odd = odd[: len(wild)] | (wild & (own[: len(wild)] < 0.7) & on_splits)
    return list(numbers.columns[odd])


def _is_a_summary(name: Any, numbers: pd.DataFrame) -> bool:
    """Whether this column is the mean, the best or the gap of the others."""
    own, others = numbers[name].to_numpy(), numbers.drop(columns=[name]).to_numpy()
    if min(numbers.shape) < 3 or not (own % 1).any():
        return False
    step, gap = rounding_step(own), others[:, 0] - others[:, 1]
    if np.ptp(others, axis=1).mean() < 4 * step or (others == own[:, None]).all(axis=0).any():
        return False  # It would match by chance, or is a copy of one learner.
    summaries = [f(others, axis=1) for f in (np.mean, np.median, np.min, np.max)]
    return any(np.allclose(own, each, rtol=0, atol=1.01 * step) for each in (*summaries, gap, -gap))
