"""From rows of text, or a caller's own frame, to a table with one heading for each column."""

import re
from collections.abc import Hashable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import warn
from lcdlab.frames import as_pandas
from lcdlab.reading.request import Request
from lcdlab.reading.table.cells import LINE, Row, label, quoted, without_arrow
from lcdlab.reading.table.limits import check_size
from lcdlab.reading.table.numbers import is_counter, is_number, written_number
from lcdlab.text import listed


def framed(rows: list[Row], request: Request) -> pd.DataFrame:
    """Without titles, comments or remarks. Cells stay text, so a learner may be called 007."""
    if len(rows) < 2:
        raise ValueError("The file has no scores. It needs a line of headings, then rows.")
    top = _count_titles([cells for _, cells in rows[:200]])
    (first, header), aside, body = rows[top], rows[:top], list[Row]()
    for row in rows[top + 1 :]:
        (aside if _is_remark(row[1], len(header)) else body).append(row)
    for line, cells in aside:
        request.notes.append(f"Set aside line {line}, {excerpt(cells)}.")
        if (up := without_arrow(" ".join(cells))[1]) is not None:
            request.title_arrows[f"line {line}"] = up
            if body and body[0][0] < line < body[-1][0]:
                how = "Put an arrow beside each data set's name instead."
                raise ValueError(f"Line {line} gives a direction to only some of the rows. {how}")
    has_a_fraction = is_number(header[-1]) and re.search(r"[.,]\d*[1-9]", header[-1])
    if has_a_fraction or (all(map(is_number, header)) and not is_counter(header)):
        how = "Add a first line of headings, and put any decimal commas in quotation marks."
        raise ValueError(f"Line {first} holds scores. {how}")
    width = len(header)
    for line, cells in body:
        if len(cells) < width or any(cells[width:]):
            raise ValueError(
                f"Line {line} has {len(cells)} cells, but the headings on line {first} have "
                f"{width}: {excerpt(cells)}. The usual causes are decimal commas or commas in "
                "names without quotation marks, and a missing cell."
            )
        del cells[width:]
    grid = np.array([cells for _, cells in body], dtype=object).reshape(-1, width)
    grid[grid == ""] = None
    return pd.DataFrame(grid, pd.Index([line for line, _ in body], name=LINE), header, dtype=object)


def excerpt(cells: list[str]) -> str:
    return repr(", ".join(filter(None, cells[:30]))[:60])


def _count_titles(rows: list[list[str]]) -> int:
    """A title is a comment, or is narrower than the table. It never stands just above scores."""
    filled = [sum(map(bool, cells)) for cells in rows]
    width = sorted(filled)[len(rows) * 2 // 3]
    for i, (cells, below) in enumerate(pairwise(rows)):
        is_full = filled[i + 1] >= width and below[0][:1] != "#"
        above_scores = is_full and any(map(written_number, below)) and filled[i] > 1
        narrow = filled[i] < width - (not cells[0])  # An index may have no heading.
        if above_scores or not (narrow or cells[0][:1] == "#"):
            return i
    return 0


def _is_remark(cells: list[str], width: int) -> bool:
    """A comment, or words alone on their line. An example's row may start with a hashtag."""
    if len(cells) >= width and (width == 1 or cells[1]):
        return False
    is_a_row = re.search(r"(?i)(?:^|[,;\t] ?|fold |split )[\d.]+$", cells[0])
    alone = not (any(cells[1:]) or is_a_row)
    return cells[0][:1] == "#" or (alone and (" " in cells[0] or len(cells) == 1))


def of_columns(columns: Mapping[Hashable, Any]) -> pd.DataFrame:
    """pandas' Series are paired by label, and anything else by position."""
    if not columns:
        raise ValueError("The mapping is empty. Pass {name: scores} for each learner.")
    first = next(iter(columns))
    labelled = [column for column in columns.values() if isinstance(column, pd.Series)]
    lined_up = []
    for name, column in columns.items():
        if not isinstance(column, list | tuple | range) and np.ndim(as_pandas(column)) != 1:
            raise ValueError(f"{name!r} must have one entry for each row, not {column!r:.60}.")
        check_size(len(column), learners=len(columns))
        if len(column) != (n := len(columns[first])):
            raise ValueError(f"{first!r} has {n} scores and {name!r} has {len(column)}.")
        if isinstance(column, pd.Series) and not column.index.equals(labelled[0].index):
            if column.index.has_duplicates or set(column.index) != set(labelled[0].index):
                raise ValueError(f"{name!r} needs the same labels as the others, once each.")
            column = column.reindex(labelled[0].index)
        lined_up.append(pd.Series(as_pandas(column)).reset_index(drop=True))
    table = pd.concat(lined_up, axis=1)
    table.columns = pd.Index(list(columns), tupleize_cols=False)
    return table.set_axis(labelled[0].index) if labelled else table


def tidied(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """With any index as columns, no empty rows, and the headings' arrows noted and removed."""
    check_size(len(table), columns=table.shape[1])
    if table.columns.nlevels > 1:
        table = table.set_axis([" ".join(map(str, x)).strip() for x in table.columns], axis=1)
    if table.index.name != LINE:
        table = _with_index_as_columns(table)
    names = []
    for i, heading in enumerate(table.columns):
        name, up = without_arrow(str(heading) if isinstance(heading, bool) else label(heading))
        names.append(f"Unnamed: column {i + 1}" if name is None or name == "" else name)
        if up is not None and request.arrows.setdefault(names[-1], up) != up:
            request.title_arrows[f"another table's {name!r}"] = up
    table = table.set_axis(pd.Index(names, dtype=object, tupleize_cols=False), axis=1)
    nameless = [str(name).startswith("Unnamed: ") for name in names]
    table = table.loc[:, table.notna().any().to_numpy() | ~np.array(nameless, dtype=bool)]
    if table.empty:
        raise ValueError("The table has no scores.")
    if table.columns.has_duplicates:
        repeated = table.columns[table.columns.duplicated()].unique()
        raise ValueError(f"Each column needs its own name; repeated: {quoted(repeated)}.")
    return table


def _with_index_as_columns(table: pd.DataFrame) -> pd.DataFrame:
    index, table = table.index.to_frame(index=False), table.reset_index(drop=True)
    for i in np.flatnonzero([dtype.kind not in "iufb" for dtype in table.dtypes]):
        table.isetitem(i, pd.Series(map(_tidy_cell, table.iloc[:, i]), dtype=object))
    kept = table.notna().any(axis=1)
    if any(isinstance(name, str) for name in index.columns):
        kept |= index.notna().all(axis=1)  # A labelled row on which every learner failed.
    elif not kept.all() and all(dtype.kind == "f" for dtype in table.dtypes):
        warn(f"Left out for having no score at all: row {listed(np.flatnonzero(~kept))}.")
    index.columns = [x if isinstance(x, str) else f"Unnamed: index {x}" for x in index.columns]
    index = index.drop(columns=[name for name in index if name in list(table.columns)])
    names = pd.Index([*index.columns, *table.columns], dtype=object, tupleize_cols=False)
    return pd.concat([index, table], axis=1, ignore_index=True).set_axis(names, axis=1)[kept]


def _tidy_cell(cell: Any) -> Any:
    if isinstance(cell, str):
        return cell.strip() or None
    return str(cell) if not isinstance(cell, Hashable) else None if pd.isna(cell) is True else cell
