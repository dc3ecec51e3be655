"""From a table whose columns are understood, to one result for each learner on each data set."""

from typing import Any

import numpy as np
import pandas as pd

from lcdlab.reading import headings, papers, refusals, splits, summaries
from lcdlab.reading.cells import as_scores, is_blank, place, quoted
from lcdlab.reading.dataset_layouts import DatasetLayout
from lcdlab.reading.entries import as_label, converted
from lcdlab.reading.layouts import Layout, number_learners
from lcdlab.reading.limits import check_size
from lcdlab.reading.pairing import filled
from lcdlab.reading.request import Request
from lcdlab.text import listed


def averaged(layout: DatasetLayout, request: Request) -> pd.DataFrame:
    """A learner that lacks a fold which another has gets no result on that data set."""
    table = layout.table if layout.learner else _without_empty_rows(layout, request)
    labels = filled(table[layout.dataset], converted(table[layout.dataset], as_label))
    dataset, datasets = pd.factorize(labels)
    learner, names = 0 * dataset, layout.scores
    if layout.learner:
        keys = [layout.dataset, *layout.split]
        learner, names = number_learners(Layout(table, layout.learner, keys, [], ""))
    fold, folds = _folds(table, layout.split, dataset, learner, request)
    row, pairs = pd.factorize(dataset * len(folds) + fold)
    check_size(len(pairs), learners=len(names))
    if (again := pd.Series(row * len(names) + learner).duplicated()).any():
        i = int(again.argmax())
        whose = f" for {names[learner[i]]!r}" if layout.learner else ""
        problem = f"Data set {labels[i]!r} is repeated{whose} on {place(table, i)}."
        columns = (layout.learner, layout.split, layout.scores)
        refusals.refuse_repeats(table, *columns, request, problem, [layout.dataset])

    cells = papers.plain(table[layout.scores])
    scores = as_scores(cells, or_else="empty for a missing result")
    papers.note_what_was_stripped(table[layout.scores], cells, request)
    if layout.learner:
        values = np.full((len(pairs), len(names)), np.nan)
        values[row, learner] = scores[:, 0]
    else:
        values = scores
        if len(pairs) == len(datasets):
            summaries.check_no_summary_row(values, table, labelled=True)
    owner, own_fold = np.divmod(pairs, len(folds))
    totals = np.zeros((len(datasets), len(names)))
    np.add.at(totals, owner, np.where(np.isfinite(values), values, np.nan))
    counts = np.bincount(owner)
    results = pd.DataFrame(
        totals / counts[:, None], datasets.tolist(), pd.Index(names, tupleize_cols=False)
    )
    if counts.max() > 1:
        many = listed(dict.fromkeys([counts.min(), counts.max()]), "to")
        request.notes.append(
            f"Each result is the mean of {many} folds or runs within its data set."
        )
    _note_gaps(results, ~np.isfinite(values), owner, folds[own_fold], request)
    return results


def _without_empty_rows(layout: DatasetLayout, request: Request) -> pd.DataFrame:
    """In a wide table without folds, a label with nothing beside it heads a group of rows."""
    table = layout.table
    empty = table[layout.scores].map(is_blank).all(axis=1)
    if layout.split or empty.all() or not empty.any():
        return table
    names = quoted(table.loc[empty, layout.dataset])
    request.notes.append(f"Set aside {names}, where no learner has an entry.")
    return table[~empty]


def _folds(
    table: pd.DataFrame, keys: list[Any], dataset: np.ndarray, learner: np.ndarray, request: Request
) -> tuple[np.ndarray, pd.Index]:
    """The number of each row's fold or run within its data set, and their labels."""
    parts = table[keys].copy()
    for key in headings.find(parts, headings.REPEAT) if request["split"] is None else []:
        groups = [dataset, learner, *(parts[c].to_numpy() for c in parts if c != key)]
        nth = pd.Series(learner).groupby(groups, dropna=False).cumcount().to_numpy()
        sharers = pd.Series(learner).groupby([dataset, parts[key].to_numpy()]).nunique()
        if not nth.any():  # It tells no rows apart, like a seed that is noted beside each fold.
            parts = parts.drop(columns=[key])
        elif learner.any() and sharers.max() == 1:
            request.notes.append(
                f"Each learner has its own {key!r}, so its runs were numbered from 1."
            )
            parts[key] = nth + 1
    if parts.columns.empty:
        return 0 * dataset, pd.Index([1])
    return splits.label_rows(parts, list(parts.columns), request.amended(split=keys))


def _note_gaps(
    results: pd.DataFrame, gaps: np.ndarray, owner: np.ndarray, folds: pd.Index, request: Request
) -> None:
    """`gaps` has a row for each fold of each data set, whose number is in `owner`."""
    datasets, counts = results.index.tolist(), np.bincount(owner)
    for name, own in zip(results.columns, gaps.T, strict=True):
        places = []
        for i, lacking in pd.Series(folds[own].tolist(), dtype=object).groupby(owner[own]):
            partly = f" (it lacks split {quoted(lacking)})" if len(lacking) < counts[i] else ""
            places.append(f"{datasets[i]!r}{partly}")
        if places:
            request.notes.append(f"{name!r} has no result on {listed(places)}.")
