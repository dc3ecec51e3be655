"""Read results whose rows are data sets."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lcdlab.reading import pipeline, sources
from lcdlab.reading.request import Request
from lcdlab.reading.roles import orientation
from lcdlab.reading.roles.layout import Layout, find_rows, layout_of
from lcdlab.reading.roles.mixed_directions import WAY, facing_one_way, note_each_direction
from lcdlab.reading.table.cells import quoted
from lcdlab.results.datasets.benchmark import Benchmark
from lcdlab.results.splits.scores import Scores
from lcdlab.text import counted, listed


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
    note_each_direction(layout)
    pairing = pipeline.pair_rows(layout)
    if layout.row and not request[request.row_option]:
        orientation.check_rows_are_data_sets(layout)
    results = pipeline.by_learner(pipeline.results_of(layout, pairing))
    ways = layout.table[WAY].groupby(pairing.label_of).first().to_numpy()
    if (empty := results.isna().all(axis=1).to_numpy()).any() and not empty.all():
        notes.append(f"Set aside {quoted(results.index[empty])}, with no results.")
        results, ways = results[~empty], ways[~empty]
    results, higher = facing_one_way(results, list(ways), layout)
    if (counts := np.bincount(pairing.owner)).max() > 1:
        many = listed(dict.fromkeys([counts.min(), counts.max()]), "to")
        notes.append(f"Each result is the mean of {many} folds or runs, and needs them all.")
    if len(results) == 1 and layout.part:
        notes.append(f"To test on one data set's splits: {request.call_of('read_scores')}")
    names = [" ".join(map(str, label)) if layout.row[1:] else label for label in results.index]
    benchmark = Benchmark(results.set_axis(names), higher_is_better=higher, metric=layout.metric)
    notes += [f"{name!r} has no result on {quoted(x)}." for name, x in benchmark.missing.items()]
    learners = f"{quoted(results)} on {counted(len(names), 'data set')}: {quoted(names)}"
    pipeline.annotate(benchmark, layout, learners, "a data set")
    return benchmark
