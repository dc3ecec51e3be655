"""From whatever a reader is given to one tidy table, with only the rows that take part."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

import pandas as pd

from lcdlab.checks import option
from lcdlab.frames import as_pandas
from lcdlab.reading import files
from lcdlab.reading.request import Request
from lcdlab.reading.roles.headings import MODEL_KEY, RUN_KEY
from lcdlab.reading.roles.selecting import wanted_rows
from lcdlab.reading.table.cells import LINE, SOURCE
from lcdlab.reading.table.framing import of_columns, tidied
from lcdlab.reading.table.limits import check_size
from lcdlab.reading.tools import caret, harness, inspect_logs, mlr3, pycaret, tidymodels, weka
from lcdlab.results import Results
from lcdlab.results.examples.lining_up import by_model_and_run, whose
from lcdlab.writing import user_path

TOOLS = (weka, caret, tidymodels, mlr3, pycaret, harness, inspect_logs)


def content_of(source: Any, request: Request) -> Any:
    """A file's table or saved results, or ``{heading: column}`` as a table. Others are as given."""
    if isinstance(source, str | PathLike):
        source = files.opened(user_path(source), request)
    if isinstance(source, Results) and source.saved_as.reader != request.reader:
        form = source.saved_as
        raise ValueError(f"These are saved {form.holds}: {request.call_of(form.reader)}")
    if isinstance(source, Mapping):
        tables = str | PathLike | pd.DataFrame | Mapping | Results
        if not any(isinstance(as_pandas(each), tables) for each in source.values()):
            return of_columns(source)
    return as_pandas(source)


def one_table(content: Any, request: Request) -> pd.DataFrame:
    """A tool's export is put in the usual form, and `request.export` says what it records."""
    if not isinstance(content, pd.DataFrame | Mapping):
        kinds = "a path, a DataFrame, or a mapping from learners' names to their scores or tables"
        raise TypeError(f"source must be {kinds}, not {type(content).__name__}.")
    table = _stacked(content, request) if isinstance(content, Mapping) else tidied(content, request)
    for tool in TOOLS:
        if found := tool.recognised(table, request):
            table, request.export = found
            if request.of_examples != bool(request.export.example):
                other = "read_scores" if request.of_examples else "read_predictions"
                raise ValueError(f"These are {request.export.name}: {request.call_of(other)}")
            break
    return wanted_rows(table, request)


def refuse_options(saved: Results, request: Request) -> None:
    agreed = {"higher_is_better": saved.higher_is_better, "encoding": request["encoding"]}
    for name, value in request.given.items():
        if value is not None and value != agreed.get(name):
            raise ValueError(
                f"Saved {saved.saved_as.holds} keep their own layout, metric ({saved.metric}) and "
                f"direction. Leave {option(name, value)} out."
            )


def _stacked(sources: Mapping[Any, Any], request: Request) -> pd.DataFrame:
    """One long table from each learner's own, whose rows remember where they came from."""
    tables: dict[str, pd.DataFrame] = {}
    spelling: dict[str, Any] = {}
    models = by_model_and_run(sources)
    has_runs = any(list(runs) != [None] for runs in models.values())
    for name, runs in models.items():
        for run, source in runs.items():
            who, n_notes = f"the table of {whose(name, run)}", len(request.notes)
            try:
                if not isinstance(content := content_of(source, request), pd.DataFrame):
                    raise ValueError("This is not one learner's table. Read it by itself.")
                table = tidied(content, request)
            except ValueError as error:
                raise ValueError(f"In {who}: {error}") from None
            request.notes[n_notes:] = [f"In {who}: {note}" for note in request.notes[n_notes:]]
            same = {heading: spelling.get(str(heading).lower(), heading) for heading in table}
            table = table.rename(columns=same)
            spelling = spelling or {str(heading).lower(): heading for heading in table}
            keys = {MODEL_KEY: name} | ({RUN_KEY: 1 if run is None else run} if has_runs else {})
            table = table.assign(**{key: [value] * len(table) for key, value in keys.items()})
            tables[f"{who}, {'line' if table.index.name == LINE else 'row'}"] = table
            check_size(sum(map(len, tables.values())))
    return pd.concat(tables, names=[SOURCE, LINE])
