"""Read results whose rows are data sets."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from lcdlab.checks import option, warn
from lcdlab.reading import files, headings, papers, refusals, summaries, tools
from lcdlab.reading.averaging import averaged
from lcdlab.reading.cells import quoted, tidied
from lcdlab.reading.completing import DIRECTION, direction
from lcdlab.reading.dataset_layouts import DatasetLayout, check_way_round, dataset_layout
from lcdlab.reading.request import Request, requested
from lcdlab.reading.selecting import wanted_rows
from lcdlab.results.datasets.benchmark import Benchmark
from lcdlab.results.splits.scores import Scores
from lcdlab.text import counted
from lcdlab.writing import user_path

UNLIKE = 20  # A learner whose scores are this many times another's may be in other units.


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
        A CSV, ARFF, JSON Lines or .xlsx table, wide or long; results from Weka's Experimenter; a
        saved `Benchmark`; ``{heading: column}``; or ``{data set's name: Scores}``.
    higher_is_better : bool, optional
        True as for accuracy, or False as for error. Needed unless the source records it.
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
        Of a text file, and of a workbook that has several.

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
    request = requested("read_benchmark", **locals()).amended(transpose=transpose or None)
    content = source if request.path is None else files.opened(user_path(source), request)
    if isinstance(content, Mapping):
        has_scores = any(isinstance(each, Scores) for each in content.values())
        content = Benchmark.from_scores(content) if has_scores else pd.DataFrame(dict(content))
    if isinstance(content, Benchmark):
        refusals.refuse_options(content, request)
        return content
    refusals.refuse_other_results(content, request)
    if not isinstance(content, pd.DataFrame):
        kinds = "a path, a DataFrame, or a mapping from data sets' names to Scores"
        raise TypeError(f"source must be {kinds}, not {type(content).__name__}.")
    benchmark = _read_table(wanted_rows(tidied(content), request), request)
    benchmark.notes = tuple(request.notes)
    return benchmark


def _read_table(table: pd.DataFrame, request: Request) -> Benchmark:
    layout = dataset_layout(table, request)
    results = averaged(layout, request)
    if not (
        layout.learner or layout.split or request["transpose"] or request["dataset"] is not None
    ):
        check_way_round(results, layout.dataset, request)
    if request["learner"] is None:
        summaries.check_no_summary_column(results.to_numpy(), list(results.columns))
        _check_units(results)
    papers.check_no_row_of_ranks(results)
    higher = direction(request, results, layout.metric, layout.higher)
    benchmark = Benchmark(results, higher_is_better=higher, metric=layout.metric)
    opposite = f"{tools.LOWER}|error(?:rate)?|loss" if higher else tools.HIGHER
    if headings.means(opposite, layout.metric) and not (results < 0).any(axis=None):
        warn(f"{option(DIRECTION, higher)} is unusual for {layout.metric!r}. Check the direction.")
    request.notes.insert(0, _understood(layout, results))
    if len(results) == 1 and layout.split:
        request.notes.append(f"To test on one data set's splits: {request.call_of('read_scores')}")
    return benchmark


def _check_units(results: pd.DataFrame) -> None:
    sizes = results.abs().dropna(axis=1, how="all").median()
    sizes = sizes[sizes > 0]
    if sizes.max() > UNLIKE * sizes.min():
        warn(
            f"{sizes.idxmax()!r} is typically {sizes.max():.3g}, and {sizes.idxmin()!r} "
            f"{sizes.min():.3g}. Check that both are learners, scored in the same units."
        )


def _understood(layout: DatasetLayout, results: pd.DataFrame) -> str:
    used = [layout.dataset, *layout.learner, *layout.split, *layout.scores]
    aside = [
        repr(name)
        for name, column in layout.table.items()
        if name not in used
        and (not headings.means("unnamed.*", name) or headings.holds_fractions(column))
    ]
    from_weka = bool(headings.find(layout.table, "keyscheme"))
    return (
        f"Read as {'results from Weka' if from_weka else 'a table'}, with the learners "
        f"{quoted(results.columns)} on {counted(len(results), 'data set')}: "
        f"{quoted(results.index)}. The metric is "
        f"{'not named' if layout.metric == 'score' else repr(layout.metric)}."
        + (f" Columns not compared: {', '.join(aside)}." if aside and not from_weka else "")
    )
