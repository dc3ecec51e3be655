"""Which rows of a table take part: those of one data set and one metric, and no summaries."""

from typing import Any

import pandas as pd

from lcdlab.checks import option
from lcdlab.reading import headings
from lcdlab.reading.cells import as_whole, is_blank, label, place, quoted
from lcdlab.reading.headings import FOLD, INDEX, REPEAT, SPLIT, SUMMARY, find
from lcdlab.reading.refusals import use_read_benchmark
from lcdlab.reading.request import Request, as_list, choose


def selected(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    return _one_dataset(without_summary_splits(wanted_rows(table, request), request), request)


def wanted_rows(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    for heading, wanted in (request["where"] or {}).items():
        column = choose("where", heading, list(table.columns))
        table = _only(table, column, wanted, "where", request)
        if headings.means(SPLIT, column) and table[column].nunique() == 1:
            table = table.drop(columns=[column])  # It named a part of the data, such as "test".
    return table


def one_metric(table: pd.DataFrame, request: Request) -> tuple[pd.DataFrame, str | None]:
    """Where a column names the metric: the rows of one, and its name."""
    for column in _unclaimed(table, headings.METRIC, request)[:1]:
        table = _only(table, column, request["metric"], "metric", request)
        return table.drop(columns=[column]), str(label(table[column].iloc[0]))
    return table, None


def _unclaimed(table: pd.DataFrame, pattern: str, request: Request) -> list[Any]:
    claimed = request.columns(table, "learner", "split", "score")
    return [name for name in headings.find_labels(table, pattern) if name not in claimed]


def _texts(cells: Any) -> list[str]:
    return ["" if is_blank(cell) else str(as_whole(label(cell))).strip("'") for cell in cells]


def _only(
    table: pd.DataFrame, column: Any, wanted: Any, what: str, request: Request
) -> pd.DataFrame:
    texts = pd.Series(_texts(table[column]))
    offered = texts.unique().tolist()
    values = [choose(what, each, offered) for each in _texts(as_list(wanted))]
    values = values or [choose(what, None, offered)]
    keep = texts.isin(values).to_numpy()
    if not keep.all():
        rows = f"{(~keep).sum():,} rows whose {column!r}"
        request.notes.append(f"Set aside {rows} is not {quoted(values, 'or')}.")
    return table[keep]


def without_summary_splits(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Rows labelled as a mean or the like, where all the others are numbered."""
    first = [
        c for c in table.columns[:1] if table[c].is_unique and request["learner"] not in (c, [c])
    ]
    for column in [
        *request.columns(table, "split"),
        *find(table, FOLD, SPLIT, REPEAT, INDEX),
        *first,
    ]:
        labels = [cell for cell in table[column].dropna().unique() if cell != ""]
        words = [cell for cell in labels if not headings.is_split_label(cell)]
        if 0 < len(words) < len(labels) and all(headings.means(SUMMARY, word) for word in words):
            request.notes.append(f"Set aside each summary row, labelled {quoted(words, 'or')}.")
            table = table[~table[column].isin(words)]
    return table


def _one_dataset(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    columns, wanted = _unclaimed(table, headings.DATASET, request), request["dataset"]
    if not columns and wanted is not None:
        raise ValueError(f"The source names no data sets. Omit {option('dataset', wanted)}.")
    for column in columns:
        names = pd.Series(_texts(table[column]))
        if names.nunique() > 1:
            if (blank := names == "").any():
                raise ValueError(f"Name the data set on {place(table, int(blank.argmax()))}.")
            learner = request.columns(table, "learner")[:1] or headings.learner_column(table)
            if names.value_counts().max() <= (table[learner[0]].nunique() if learner else 1):
                raise ValueError(
                    f"Each of {quoted(names.unique())} has one score. {use_read_benchmark(request)}"
                )
            if wanted is None:
                raise ValueError(
                    f"There are several data sets: {quoted(names.unique())}. Choose one, as in "
                    f"{option('dataset', names[0])}. {use_read_benchmark(request)}"
                )
        table = _only(table, column, wanted, "dataset", request).drop(columns=[column])
        wanted = None
    return table
