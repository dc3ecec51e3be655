"""Where a table keeps its learners, splits and scores, and how they are put together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.reading import headings, refusals, splits, summaries
from lcdlab.reading.cells import as_scores, is_blank, is_number, label, place, quoted
from lcdlab.reading.completing import completed
from lcdlab.reading.limits import check_size
from lcdlab.reading.request import Request
from lcdlab.results.splits.scores import Scores


@dataclass(frozen=True)
class Layout:
    """Lists of columns. With no `learner` column, each column of `scores` is a learner."""

    table: pd.DataFrame
    learner: list[Any]
    split: list[Any]
    scores: list[Any]
    metric: str


def assembled(
    layout: Layout, request: Request, tool: str = "", higher: bool | None = None
) -> Scores:
    """Pair the scores by their labels. Each learner must have each split exactly once."""
    table, cells = layout.table, layout.table[layout.scores]
    rows, index = splits.label_rows(table, layout.split, request)
    columns, names = number_learners(layout) if layout.learner else (0 * rows, layout.scores)
    check_size(len(index), learners=len(names))
    if (again := pd.Series(rows * len(names) + columns).duplicated()).any():
        row = int(again.argmax())
        who = (
            f"The pair of learner {names[columns[row]]!r} and split" if layout.learner else "Split"
        )
        problem = f"{who} {index.tolist()[rows[row]]!r} is repeated on {place(table, row)}."
        refusals.refuse_repeats(
            table, layout.learner, layout.split, layout.scores, request, problem
        )
    if layout.learner:
        values = np.full((len(index), len(names)), np.nan)
        values[rows, columns] = as_scores(cells)[:, 0]
    else:
        values = as_scores(cells)[np.argsort(rows)]
    if cells.size < values.size:
        short = int(np.bincount(columns).argmin())
        raise ValueError(
            f"Learner {names[short]!r} is missing split "
            f"{quoted(index.delete(rows[columns == short]).tolist())}, which others have. Check "
            "the spelling of its name; for a failed fit, add its row with no score."
        )
    if request["learner"] is None:
        summaries.check_no_summary_column(values, names)
    design = splits.design_of(table, layout.split, request, rows, index)
    runs = layout.split and all(headings.means(headings.REPEAT, key) for key in layout.split)
    if runs := runs and not (tool or request["split"] or design.n_folds or design.test_sizes):
        index.names = [*index.names[:-1], "run"]  # Nothing says that each had a split of its own.
    request.notes.insert(0, _understood(layout, names, tool, "a run" if runs else "a split"))
    scores = pd.DataFrame(values, index, pd.Index(names, tupleize_cols=False))
    return completed(request, scores, layout.metric, higher, design)


def number_learners(layout: Layout) -> tuple[np.ndarray, list[Any]]:
    """The number of each row's learner, and the learners' names."""
    cells = layout.table[layout.learner]
    names = [label(name) for name in cells.iloc[:, 0]]
    if len(layout.learner) > 1:
        names = [name_from(row) for row in cells.to_dict("records")]
    if any(blank := [is_blank(name) for name in names]):
        raise ValueError(f"The learner's name on {place(cells, blank.index(True))} is empty.")
    # 'SVM' and 'svm' are one learner, unless both have a score on some split.
    spelling: dict[str, Any] = {}
    merged = [spelling.setdefault(str(name).casefold(), name) for name in names]
    clash = layout.table[layout.split].assign(**{" learner": merged}).duplicated().any()
    numbers, distinct = pd.factorize(pd.Series(names if clash else merged, dtype=object))
    return numbers, list(distinct)


def name_from(row: dict[Any, Any]) -> str:
    """Such as 'svm C=4'."""
    filled = {key: label(cell) for key, cell in row.items() if not is_blank(cell)}
    return " ".join(f"{key}={x}" if is_number(x) else str(x) for key, x in filled.items())


def _understood(layout: Layout, names: list[Any], tool: str, row: str) -> str:
    keys = [key for key in layout.split if not headings.means("unnamed.*", key)]
    used = [*layout.learner, *layout.split, *layout.scores]
    aside = [repr(c) for c in layout.table if c not in used and not headings.means("unnamed.*", c)]
    row = f"one learner on {row}" if layout.learner else row
    return (
        f"Read as {tool or 'a table'}, with the learners {quoted(names)}. A row is taken to be "
        f"{row}{f', labelled by {quoted(keys)}' if keys else ''}. The metric is "
        f"{'not named' if layout.metric == 'score' else repr(layout.metric)}."
        + (f" Columns not compared: {', '.join(aside)}." if aside and not tool else "")
    )
