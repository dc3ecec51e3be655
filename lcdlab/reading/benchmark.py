"""Read results whose rows are data sets."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.reading import pipeline, sources
from lcdlab.reading.request import Request
from lcdlab.reading.roles import headings, orientation
from lcdlab.reading.roles.direction import DIRECTION, direction, of_metric, shown_by
from lcdlab.reading.roles.layout import Layout, find_rows, layout_of
from lcdlab.reading.table.cells import converted, quoted, without_arrow
from lcdlab.reading.table.numbers import holds_words
from lcdlab.results.datasets.benchmark import Benchmark
from lcdlab.results.splits.scores import Scores
from lcdlab.text import counted, listed

WAY = "(higher is better)"  # A column with True, False or None for each row.


def read_benchmark(
    source: Any,
    *,
    higher_is_better: bool | None = None,
    metric: str | None = None,
    dataset: Any = None,
    learner: Any = None,
    score: Any = None,
    split: Any = None,
    transpose: bool = False,
    where: Mapping[Any, Any] | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> Benchmark:
    """Read the scores of several learners on many data sets.

    Folds and runs within a data set are averaged. A cell such as ``71.2 ± 1.1*`` is read as 71.2,
    and one such as ``OOM`` as a missing result.

    Parameters
    ----------
    source : path, DataFrame or mapping
        A table, wide or long, also in Markdown or LaTeX; a saved `Benchmark`; ``{heading:
        column}``; a table for each learner, as ``{name: path}``; or ``{data set's name: Scores}``.
    higher_is_better : bool, optional
        True as for accuracy, or False as for error. Needed unless arrows or headings show it.
    metric : str, optional
        Which one, where there are several. Otherwise, what to call the scores.
    dataset : column, optional
        Names the data sets. To keep only some of them, use `where`.
    learner : column or list of columns, optional
        Names the learners. For a wide table, lists the learners' own columns.
    score : column or list of columns, optional
        In a long table, holds the score, or a score for each fold. With `transpose`, lists the
        data sets' own columns.
    split : column or list of columns, optional
        Labels the folds or runs. Columns called "fold", "run" or "seed" are found without it.
    transpose : bool, default False
        True if the table has a row for each learner and a column for each data set.
    where : mapping, optional
        Keep the rows with these values, as in ``{"budget": "1h"}``.
    encoding, sheet : str, optional
        Of a text file, and of a workbook. A page's tables count as the sheets "1", "2", ...

    Returns
    -------
    Benchmark
        Its `notes` say how a table was understood, what was set aside and what is missing.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {
    ...     "dataset": ["apples", "boats", "Avg. rank"],
    ...     "svm": ["71.2 ± 1.1", "64.0 ± 2.3", "1.5"],
    ...     "tree": ["69.9 ± 0.8", "66.1 ± 1.9*", "1.5"],
    ... }
    >>> lab.read_benchmark(table, higher_is_better=True).table
             svm  tree
    apples  71.2  69.9
    boats   64.0  66.1
    """
    given = {"higher_is_better": higher_is_better, "metric": metric, "dataset": dataset}
    given |= {"learner": learner, "score": score, "split": split, "transpose": transpose or None}
    given |= {"where": where, "encoding": encoding, "sheet": sheet}
    request = Request("read_benchmark", source, given)
    content = sources.content_of(source, request)
    if isinstance(content, Mapping) and any(isinstance(each, Scores) for each in content.values()):
        content = Benchmark.from_scores(content)
    if isinstance(content, Benchmark):
        sources.refuse_options(content, request)
        return content
    table = sources.one_table(content, request)
    return _read(orientation.turned(table, request) if transpose else layout_of(table, request))


def _read(layout: Layout) -> Benchmark:
    request, notes = layout.request, layout.request.notes
    find_rows(layout)
    _note_each_direction(layout)
    pairing = pipeline.pair_rows(layout)
    if layout.row and not request[request.row_option]:
        orientation.check_rows_are_data_sets(layout)
    results = pipeline.by_learner(pipeline.results_of(layout, pairing))
    results, higher = _facing_one_way(results, layout, pairing.label_of)
    if (empty := results.isna().all(axis=1)).any() and not empty.all():  # As a group's title is.
        notes.append(f"Set aside {quoted(results.index[empty])}, with no results.")
        results = results[~empty]
    if (counts := np.bincount(pairing.owner)).max() > 1:
        many = listed(dict.fromkeys([counts.min(), counts.max()]), "to")
        notes.append(f"Each result is the mean of {many} folds or runs, and needs them all.")
    if len(results) == 1 and layout.part:
        notes.append(f"To test on one data set's splits: {request.call_of('read_scores')}")
    names = [" ".join(map(str, label)) if layout.row[1:] else label for label in results.index]
    benchmark = Benchmark(results.set_axis(names), higher_is_better=higher, metric=layout.metric)
    notes += [f"{name!r} has no result on {quoted(x)}." for name, x in benchmark.missing.items()]
    learners = f"{quoted(results)} on {counted(len(names), 'data set')}: {quoted(names)}"
    benchmark.notes = pipeline.notes_on(layout, learners, "a data set")
    return benchmark


def _note_each_direction(layout: Layout) -> None:
    """A row may show which way is better, by an arrow or a metric beside its data set's name."""
    table, request, free = layout.table.copy(), layout.request, layout.free
    metrics = headings.find_labels(free, headings.METRIC)[:1] if not request["metric"] else []
    shown = [*layout.row, *(name for name in free if holds_words(free[name]))]
    ways = pd.DataFrame({i: converted(table[c], _arrow) for i, c in enumerate(shown)}, dtype=object)
    for name in metrics if layout.row else []:
        if table[name].nunique() > 1 == table.groupby(layout.row)[name].nunique().max():
            request.notes.append(f"Each data set has its own {name!r}.")
            ways["metric"] = converted(table.pop(name), of_metric)
    for name in layout.row:
        ways[name, "arrow"] = converted(table[name], request.arrows.get)
        ways[name, "metric"] = converted(table[name], _by_metric_in)
        table[name] = converted(table[name], lambda cell: without_arrow(cell)[0])
    first = [next((up for up in row if up is not None), None) for row in ways.to_numpy()]
    layout.table = table.assign(**{WAY: np.array(first or None, dtype=object)})
    layout.other.append(WAY)


def _arrow(cell: Any) -> bool | None:
    return without_arrow(cell)[1]


def _by_metric_in(label: Any) -> bool | None:
    """As in "Bike RMSE" or "iris (log loss)"."""
    names = headings.words_in(label, headings.PLAIN_METRIC) or re.findall(r"\((.*)\)", str(label))
    return of_metric(names[-1]) if names else None


def _facing_one_way(results: pd.DataFrame, layout: Layout, label_of: np.ndarray) -> tuple:
    """Where the data sets differ in direction, the losses are negated, as scikit-learn does."""
    request, own = layout.request, layout.table[WAY].groupby(label_of).first().tolist()
    if None in own:
        usual = direction(shown_by(layout, results.to_numpy()), request)
        own = [usual if up is None else up for up in own]
    elif request[DIRECTION] is not None:
        for name, up in zip(results.index, own, strict=True):
            direction({f"the arrow or metric of {name!r}": bool(up)}, request)
    if len(set(own)) == 1:
        return results, own[0]
    losses = quoted(results.index[~np.array(own)])
    request.notes.append(f"Lower is better on {losses}, so those scores are negated.")
    return results.mul([1 if up else -1 for up in own], axis=0), True
