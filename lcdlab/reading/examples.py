"""Read results whose rows are the examples of one test set."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import pandas as pd

from lcdlab.reading import files, refusals
from lcdlab.reading.answers import as_predictions
from lcdlab.reading.cells import LINE, SOURCE, tidied
from lcdlab.reading.limits import check_size
from lcdlab.reading.request import Request, requested
from lcdlab.reading.roles import MODEL_KEY, RUN_KEY, find_roles
from lcdlab.reading.selecting import wanted_rows
from lcdlab.results.examples.lining_up import by_model_and_run, whose
from lcdlab.results.examples.predictions import Predictions
from lcdlab.writing import user_path


def read_predictions(
    source: Any,
    *,
    truth: Any = None,
    example: Any = None,
    cluster: Any = None,
    run: Any = None,
    learner: Any = None,
    score: Any = None,
    metric: Any = None,
    higher_is_better: bool | None = None,
    positive: Any = None,
    where: Mapping[Any, Any] | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> Predictions:
    """Read several models' marks, losses or answers on the same test examples.

    Parameters
    ----------
    source : path, DataFrame or mapping
        A CSV, JSON Lines or .xlsx table, wide or long; saved `Predictions`; ``{heading: column}``;
        or a table for each model, as ``{name: path}`` or ``{name: {run: path}}``.
    truth : column, optional
        Holds the true labels or values. The models' entries are then answers, to be scored by
        `metric`. Without it they are marks (0 or 1, False or True), losses or scores.
    example : column or list of columns, optional
        Labels the examples. Needed only if its heading is not a usual one, such as "question".
    cluster : column, optional
        Groups examples that are not independent, such as the questions on one passage.
    run : column, optional
        Labels each model's training runs. A column called "run" or "seed" is found by itself.
    learner : column or list of columns, optional
        In a long table, names the models. For a wide table, lists the models' own columns.
    score : column, optional
        In a long table, or one model's table, holds the mark, loss or answer.
    metric : str or callable, optional
        With `truth`, as for `Predictions`; the default is "error". Otherwise, what to call the
        mean of the entries.
    higher_is_better : bool, optional
        True as for marks, or False as for losses. Needed unless `metric` with `truth`, or a
        heading such as "correct" or "loss", settles it.
    positive : label, optional
        As for `Predictions`.
    where : mapping, optional
        Keep the rows with these values, as in ``{"split": "test"}``.
    encoding, sheet : str, optional
        Of a text file, and of a workbook that has several.

    Returns
    -------
    Predictions
        Its `notes` say how a table was understood, and how to read it otherwise.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"question": ["a", "b", "c", "d"], "large": [1, 1, 0, 1], "small": [1, 0, 0, 0]}
    >>> lab.read_predictions(table, higher_is_better=True).means.to_dict()
    {'large': 0.75, 'small': 0.25}
    """
    request = requested("read_predictions", **locals())
    content = _opened(source, request)
    if isinstance(content, Predictions):
        refusals.refuse_options(content, request)
        return content
    table = _stacked(content, request) if isinstance(content, Mapping) else _table(content, request)
    table = wanted_rows(table, request)
    predictions = as_predictions(table, find_roles(table, request), request)
    predictions.notes = tuple(request.notes)
    return predictions


def _opened(source: Any, request: Request) -> Any:
    if isinstance(source, str | PathLike):
        return files.opened(user_path(source), request)
    tables = str | PathLike | pd.DataFrame | Mapping
    if isinstance(source, Mapping) and not any(isinstance(x, tables) for x in source.values()):
        return pd.DataFrame(dict(source))
    return source


def _table(content: Any, request: Request) -> pd.DataFrame:
    refusals.refuse_other_results(content, request)
    if not isinstance(content, pd.DataFrame):
        kinds = "a path, a DataFrame, or a mapping from models' names to those"
        raise TypeError(f"source must be {kinds}, not {type(content).__name__}.")
    return tidied(content)


def _stacked(sources: Mapping[Any, Any], request: Request) -> pd.DataFrame:
    """One long table from each model's own, whose rows remember where they came from."""
    tables: dict[str, pd.DataFrame] = {}
    models = by_model_and_run(sources)
    has_runs = any(list(runs) != [None] for runs in models.values())
    for name, runs in models.items():
        for run, source in runs.items():
            who, n_notes = f"the table of {whose(name, run)}", len(request.notes)
            try:
                if not isinstance(content := _opened(source, request), pd.DataFrame):
                    raise ValueError("This is not one model's table. Read it by itself.")
                table = tidied(content)
            except ValueError as error:
                raise ValueError(f"In {who}: {error}") from None
            request.notes[n_notes:] = [f"In {who}: {note}" for note in request.notes[n_notes:]]
            table[MODEL_KEY] = [name] * len(table)
            if has_runs:
                table[RUN_KEY] = [1 if run is None else run] * len(table)
            tables[f"{who}, {'line' if table.index.name == LINE else 'row'}"] = table
            check_size(sum(map(len, tables.values())))
    return pd.concat(tables, names=[SOURCE, LINE])
