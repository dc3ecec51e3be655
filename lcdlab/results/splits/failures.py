"""The record of fits that failed, whose cells in a table of scores hold only a stand-in."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from lcdlab.checks import check_count
from lcdlab.text import LONGEST_LIST, counted, listed

LONGEST_ERROR = 300


class Failure(NamedTuple):
    """A learner's name, a split's position from 0, and the error's type and message."""

    learner: Hashable
    split: int
    error: str


def failed_cells(failures: Sequence[Failure], table: pd.DataFrame) -> np.ndarray:
    """True for each cell of the table that belongs to a failed fit."""
    column = {name: position for position, name in enumerate(table.columns)}
    failed = np.zeros(table.shape, dtype=bool)
    for learner, split, _ in failures:
        if learner in column:
            check_count("A failure's split", split, least=0, most=len(table) - 1)
            failed[split, column[learner]] = True
    return failed


def about_failures(failures: Sequence[Failure]) -> Iterator[str]:
    """A sentence for each of the first few learners, with its first error."""
    by_learner: dict[Hashable, list[Failure]] = {}
    for failure in failures:
        by_learner.setdefault(failure.learner, []).append(failure)
    for learner, own in list(by_learner.items())[:LONGEST_LIST]:
        splits = sorted({failure.split for failure in own})
        error = " ".join(own[0].error.split())
        error = error if len(error) <= LONGEST_ERROR else f"{error[:LONGEST_ERROR]}..."
        error += "" if error.endswith(".") else "."
        where = f"split {splits[0]}" if len(splits) == 1 else f"splits {listed(splits)}, first"
        yield f"Learner {learner!r} failed on {where} with {error}"
    if len(by_learner) > LONGEST_LIST:
        yield f"{counted(len(by_learner) - LONGEST_LIST, 'more learner')} failed."
