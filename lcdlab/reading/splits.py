"""Which split each row of a table is about, and what the table records of the design."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import option, warn
from lcdlab.reading import headings
from lcdlab.reading.cells import as_scores, as_whole, is_blank, label, place, quoted
from lcdlab.reading.completing import stated_design
from lcdlab.reading.request import Request
from lcdlab.results.splits.design import Design, ratios_agree

PART_OF_THE_DATA = r"train(?:ing)?|test(?:ing)?|val|valid|validation|dev"


def label_rows(
    table: pd.DataFrame, keys: list[Any], request: Request
) -> tuple[np.ndarray, pd.Index]:
    """The number of each row's split, and the splits' labels in order."""
    if not keys:
        return np.arange(len(table)), pd.RangeIndex(len(table), name="split")
    labels = list(zip(*(_split_labels(table[name], request) for name in keys), strict=True))
    distinct = sorted(set(labels), key=lambda parts: list(map(_natural_order, parts)))
    number = {parts: position for position, parts in enumerate(distinct)}
    index = pd.MultiIndex.from_tuples(distinct, names=[str(name).lower() for name in keys])
    if len(keys) == 1:
        index = pd.Index([parts[0] for parts in distinct], name="split", tupleize_cols=False)
    return np.array([number[parts] for parts in labels]), index


def _split_labels(column: pd.Series, request: Request) -> list[Any]:
    if headings.holds_fractions(column):
        raise ValueError(f"Column {column.name!r} holds fractions, so it cannot label the splits.")
    read = {cell: as_whole(label(cell)) for cell in column.dropna().unique()}
    labels = [read.get(cell, "") for cell in column]
    distinct = dict.fromkeys(labels)
    numbered = sum(map(headings.is_split_label, distinct)) > len(distinct) / 2
    for name in distinct:
        odd = numbered and not headings.is_split_label(name)
        if is_blank(name):
            problem = "is empty. Label every split, and delete any summary row or note."
        elif headings.means(PART_OF_THE_DATA, name):
            chosen = "test" if "test" in distinct else name
            problem = f"is {name!r}, a part of the data and not a split. Keep one part: "
            problem += request.call(where={**(request["where"] or {}), column.name: chosen})
        elif odd or headings.means(headings.SUMMARY, name):
            problem = f"is {name!r:.60}, which looks like a summary row or a note. Delete that row."
        else:
            continue
        raise ValueError(f"The split's label on {place(column, labels.index(name))} {problem}")
    # Words may name the groups that were left out in turn, so they are doubted and not refused.
    words = all(re.fullmatch(r"\D{2,}", str(name)) for name in distinct)
    if words and len(distinct) > 1 and request["split"] is None:
        warn(
            f"Column {column.name!r} labels the splits {quoted(distinct)}. If these are different "
            "data sets, the result is void: the tests apply only to splits of one data set."
        )
    return [name.casefold() if isinstance(name, str) else name for name in labels]


def _natural_order(name: Any) -> tuple[int, float, list[Any]]:
    """'fold2' before 'fold10', and 'fold2.rep1' before 'fold1.rep2'."""
    if isinstance(name, int):
        return 0, name, []
    repeat = re.search(r"rep\D*(\d+)", str(name))
    pieces = re.split(r"(\d+)", str(name))
    pieces[1::2] = map(int, pieces[1::2])
    return 1, int(repeat[1]) if repeat else 0, pieces


def design_of(
    table: pd.DataFrame, keys: list[Any], request: Request, rows: Any, index: Any
) -> Design:
    """People call any split a fold, so labels prove no k-fold. They can only confirm it."""
    design = stated_design(request, _design_from_sizes(table, rows, len(index)))
    k, stated, ratio = _count_labelled_folds(keys, index), design.n_folds, design.test_train_ratio
    if stated and k not in (None, stated):
        problem = f"{option('n_folds', stated)} contradicts the table's {k} folds a repeat."
        if k != len(index):
            raise ValueError(problem)
        warn(
            f"Read as {k // stated} repeats of {stated}-fold. If not, pass {option('n_folds', k)}."
        )
    if k and not stated and ratio and ratios_agree(ratio * (k - 1), 1):
        return replace(design, n_folds=k, n_disjoint=k)
    # Repeats overlap, whatever their sizes.
    return replace(design, n_disjoint=k) if k and k < len(index) and not ratio else design


def _count_labelled_folds(keys: list[Any], index: pd.Index) -> int | None:
    if len(keys) < 2:
        return (
            len(index) if len(index) > 1 and keys and headings.means(headings.FOLD, *keys) else None
        )
    k, *others = set(index.droplevel(-1).value_counts())
    return None if others or k < 2 or headings.means(headings.REPEAT, keys[-1]) else int(k)


def _design_from_sizes(table: pd.DataFrame, rows: np.ndarray, n_splits: int) -> Design:
    columns = headings.find(table, headings.TRAIN_SIZE, headings.TEST_SIZE)
    sizes = np.hstack([as_scores(table[[name]]) for name in columns]) if len(columns) == 2 else None
    if sizes is None or not ((sizes >= 1) & (sizes < np.inf)).all():
        return Design(n_splits=n_splits)
    per_split = np.zeros((n_splits, 2))
    per_split[rows] = sizes
    if (differs := (per_split[rows] != sizes).any(axis=1)).any():
        where = place(table, int(differs.argmax()))
        raise ValueError(f"The learners did not share their splits: the sizes on {where} differ.")
    train, test = (tuple(map(round, column)) for column in per_split.T)
    return Design(n_splits=n_splits, train_sizes=train, test_sizes=test)
