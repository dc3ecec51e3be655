"""Refusing a column that only counts the rows, which would be ranked as a learner and win."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import product

import numpy as np

from lcdlab.text import listed

HEADINGS = re.compile(
    r"unnamed: \d+|level_\d+|(cv|k|outer|inner)?[ _.-]?"
    r"(fold|split|repeat|repetition|resample|run|seed|trial|iteration|epoch|index|idx|id|row"
    r"|example|question|item|dataset)[ _.-]?(id|idx|index|no|nr|num|number)?",
    re.IGNORECASE,
)
_CHECKING = ContextVar("checking", default=True)


@contextmanager
def known_to_be_results() -> Iterator[None]:
    """For tables that lcdlab measured, saved or has already accepted."""
    token = _CHECKING.set(False)
    try:
        yield
    finally:
        _CHECKING.reset(token)


def is_checking() -> bool:
    return _CHECKING.get()


def check_no_counter(
    columns: Iterable[tuple[Hashable, np.ndarray]], advice: str, truth: np.ndarray | None = None
) -> None:
    """Refuse what a heading or the numbers give away. With `truth`, the columns are answers."""
    if not is_checking():
        return
    numeric = [(name, x) for name, x in columns if x.ndim == 1 and x.dtype.kind in "iuf"]
    by_heading = [i for i, (name, x) in enumerate(numeric) if _is_headed_as_one(name, x)]
    rest = {i: x for i, (_, x) in enumerate(numeric) if i not in by_heading}
    if truth is None:
        by_numbers = _among_scores(rest)
    else:
        # Labels and ranks are whole numbers too, so only a long count in order stands out.
        by_numbers = [i for i, x in rest.items() if _counts_up(x) and not _counts_up(truth)]
    if found := list(dict.fromkeys(numeric[i][0] for i in sorted(by_heading + by_numbers))):
        one = len(found) == 1
        raise ValueError(
            f"The column{'' if one else 's'} {listed(map(repr, found))} only "
            f"{'numbers' if one else 'number'} the rows, and would be ranked with the results. "
            f"Leave {'it' if one else 'them'} out, as in table.drop(columns={found!r}), or in "
            f"polars table.drop({found!r}). {advice}"
            + ("" if by_numbers else " If a learner really has such a name, rename it.")
        )


def _is_headed_as_one(name: Hashable, values: np.ndarray) -> bool:
    if not HEADINGS.fullmatch(str(name).strip()) or not _are_whole(values):
        return False
    are_marks = np.isin(values, (0, 1)).all()
    return not are_marks or length_of_count(values) > 0


def _among_scores(columns: dict[int, np.ndarray]) -> list[int]:
    """Scores can run 1, 2, 3 by chance. The more they look like the rest, the longer they may."""
    lengths = {i: k for i, x in columns.items() if (k := length_of_count(x)) > 1}
    tops = {i: np.nanmax(columns[i]) for i in lengths}
    alike = Counter(tops.values())
    # 0 and 1 may be marks, and three columns of the same numbers are ranks.
    suspects = [i for i, top in tops.items() if top > 1 and alike[top] < 3]
    scores = [x for i, x in columns.items() if i not in suspects]
    longest = {i: _longest_by_chance(tops[i], scores) for i in suspects if scores}
    found = [i for i in longest if lengths[i] > longest[i]]
    # The repeat and the fold count the rows together, even if one of them is only 0 or 1.
    for i, j in product(longest, lengths):
        n, pairs = lengths[i] * lengths[j], columns[i] * lengths[j] + columns[j]
        if len(pairs) == n > longest[i] and len(np.unique(pairs)) == n:
            found += [i, j]
    return found


def _longest_by_chance(top: float, scores: list[np.ndarray]) -> int:
    """How long a count up to `top` can be, and still pass for one more column of these scores."""
    of_like_size = [x for x in scores if ((x > 1) & (x <= 3 * top)).any()]
    # Beside a single column of counts, nothing shows which of the two is the odd one.
    if any(map(_are_whole, of_like_size if len(scores) > 1 else scores)):
        return 9
    return 4 if of_like_size or all(map(_are_whole, scores)) else 1


def length_of_count(values: np.ndarray) -> int:
    """k, if the values are the k numbers from 0 or from 1, each equally often. Otherwise 0."""
    numbers, uses = np.unique(values[np.isfinite(values)], return_counts=True)
    from_0_or_1 = any(np.array_equal(numbers, first + np.arange(len(numbers))) for first in (0, 1))
    return len(numbers) if from_0_or_1 and len(set(uses.tolist())) == 1 else 0


def _counts_up(values: np.ndarray) -> bool:
    n = len(values)
    return n >= 10 and any(np.array_equal(values, first + np.arange(n)) for first in (0, 1))


def _are_whole(values: np.ndarray) -> bool:
    known = values[np.isfinite(values)]
    is_exact = np.abs(known) < 2**53  # Beyond that, no float has a fraction.
    return len(known) > 0 and bool((is_exact & (known == np.round(known))).all())
