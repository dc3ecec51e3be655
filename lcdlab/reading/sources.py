"""Recognise a source of scores and hand it to the reader for its kind."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from lcdlab.checks import option
from lcdlab.reading import files, headings, mappings, refusals, searches, tools
from lcdlab.reading.cells import is_text, tidied
from lcdlab.reading.completing import completed
from lcdlab.reading.layouts import Layout, assembled
from lcdlab.reading.long import long_layout
from lcdlab.reading.request import Request, choose, requested
from lcdlab.reading.selecting import selected
from lcdlab.reading.weka import read_weka
from lcdlab.reading.wide import wide_layout
from lcdlab.results.splits.scores import Scores
from lcdlab.writing import user_path

TOOLS = (read_weka, tools.read_caret, tools.read_tidymodels, tools.read_mlr3, tools.read_pycaret)


def read_scores(
    source: Any,
    *,
    metric: str | None = None,
    dataset: Any = None,
    higher_is_better: bool | None = None,
    test_train_ratio: float | None = None,
    n_folds: int | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
    learner: Any = None,
    split: Any = None,
    score: Any = None,
    where: Mapping[Any, Any] | None = None,
) -> Scores:
    """Read the scores of several learners on the same splits of one data set.

    Parameters
    ----------
    source : path, DataFrame, fitted search or mapping
        A CSV, ARFF or .xlsx table, wide or long; saved `Scores`; results from scikit-learn, Weka,
        caret, tidymodels, mlr3 or PyCaret; or ``{name: scores}`` or ``{name: table}``.
    metric, dataset, sheet : str, optional
        Which one, where there are several.
    higher_is_better : bool, optional
        True as for accuracy, or False as for error. Needed unless the source records it.
    test_train_ratio, n_folds : number, optional
        Test size over training size; or k, for k-fold. The corrected test needs one of them.
    encoding : str
        Of a text file.
    learner, split, score : column or list of columns, optional
        Those that name the learner, label the split and hold the score. For a wide table,
        `learner` lists the learners' columns.
    where : mapping, optional
        Keep the rows with these values, as in ``{"script": "plain"}``.

    Returns
    -------
    Scores
        Its `notes` say how a table was understood, and what was set aside.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"fold": [1, 2, 3], "svm": [0.81, 0.84, 0.79], "tree": [0.80, 0.81, 0.80]}
    >>> lab.read_scores(table, higher_is_better=True, n_folds=3).learners
    ['svm', 'tree']
    """
    request = requested("read_scores", **locals())
    scores = _read(
        source if request.path is None else files.opened(user_path(source), request), request
    )
    scores.notes = tuple(request.notes)
    return scores


def _read(source: Any, request: Request) -> Scores:
    refusals.refuse_other_results(source, request)
    if isinstance(source, Mapping):
        results = [each for each in source.values() if isinstance(each, Mapping | pd.DataFrame)]
        tested = any(str(key).startswith("test_") for each in results for key in each)
        if searches.has_split_columns(source):
            source = pd.DataFrame(dict(source))
        elif not results:
            source = mappings.as_table(source)
        elif not tested and all(isinstance(each, pd.DataFrame) for each in source.values()):
            source = pd.concat(source, names=["learner"])
    if isinstance(source, pd.DataFrame):
        return _read_table(selected(tidied(source), request), request)
    for name in ("dataset", "learner", "split", "score", "where"):
        if request[name] is not None:
            raise ValueError(f"{option(name)} applies to tables, and this source is not one.")
    if isinstance(source, Scores):
        choose("metric", request["metric"], [source.metric])
        scores = completed(
            request, source.table, source.metric, source.higher_is_better, source.design
        )
        scores.outcomes, scores.groups_checked = source.outcomes, source.groups_checked
        return scores
    if hasattr(source, "cv_results_"):
        return searches.read_search(source, request)
    if hasattr(source, "param_grid") or hasattr(source, "param_distributions"):
        raise ValueError(f"This {type(source).__name__} has no results yet. Call its fit first.")
    if isinstance(source, Mapping):
        return mappings.read_cross_validate(source, request)
    kinds = "a path, a DataFrame, a fitted search or a mapping from names to scores"
    raise TypeError(f"source must be {kinds}, not {type(source).__name__}.")


def _read_table(table: pd.DataFrame, request: Request) -> Scores:
    if searches.has_split_columns(table.columns) and not request.columns(table, "learner", "score"):
        return searches.read_results(table, request)
    tools.refuse_optuna(table, request)
    learner, score = request.columns(table, "learner"), request.columns(table, "score")
    if len(learner) > 1 and not score and not any(is_text(table[name]) for name in learner):
        return assembled(wide_layout(table, request, learner), request)
    if len(score) > 1 and learner:  # A row for each learner, and a column for each split.
        table = table.melt(learner, score, var_name="split", value_name="score")
        return assembled(
            Layout(table, learner, ["split"], ["score"], request["metric"] or "score"), request
        )
    for read in TOOLS:
        if (scores := read(table, request)) is not None:
            return scores
    if len(score) < 2 and (learner := learner or headings.learner_column(table)):
        return assembled(
            long_layout(table, request, learner, headings.split_columns(table)), request
        )
    return assembled(wide_layout(table, request, score), request)
