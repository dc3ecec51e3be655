"""Read results whose rows are the splits of one data set."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import keyword, option
from lcdlab.reading import designs, pipeline, sources
from lcdlab.reading.request import Request, choose
from lcdlab.reading.roles import headings
from lcdlab.reading.roles.direction import shown_by
from lcdlab.reading.roles.headings import find, find_labels, is_split_label, says, words_in
from lcdlab.reading.roles.layout import Layout, layout_of
from lcdlab.reading.roles.selecting import only, wanted_rows
from lcdlab.reading.table.cells import quoted
from lcdlab.reading.table.framing import tidied
from lcdlab.reading.table.numbers import as_numbers, holds_words
from lcdlab.reading.tools.export import MEANS
from lcdlab.reading.tools.sklearn import cross_validation, searches
from lcdlab.results.splits.scores import Scores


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
        A table, wide or long; saved `Scores`; results from scikit-learn, Weka, caret, tidymodels,
        mlr3 or PyCaret; ``{name: scores}``; or a table for each learner, as ``{name: path}``.
    metric, dataset, sheet : str, optional
        Which one, where there are several. A page's tables count as the sheets "1", "2", ...
    higher_is_better : bool, optional
        True as for accuracy, or False as for error. Needed unless the source shows it.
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
    given = {"metric": metric, "dataset": dataset, "higher_is_better": higher_is_better}
    given |= {"test_train_ratio": test_train_ratio, "n_folds": n_folds, "encoding": encoding}
    given |= {"sheet": sheet, "learner": learner, "split": split, "score": score, "where": where}
    request = Request("read_scores", source, given)
    if isinstance(source, Mapping) and searches.has_split_columns(source):
        source = pd.DataFrame(dict(source))
    content = sources.content_of(source, request)
    is_table = isinstance(content, pd.DataFrame)
    if is_table and searches.has_split_columns(content) and not (learner or score):
        scores = searches.read_results(wanted_rows(tidied(content, request), request), request)
    elif is_table or (isinstance(content, Mapping) and not cross_validation.wrote(content)):
        return _read_table(sources.one_table(content, request), request)
    else:
        scores = _read_object(content, request)
    scores.notes, scores.where = tuple(request.notes), request.kept
    return scores


def _read_object(content: Any, request: Request) -> Scores:
    for name in ("dataset", "learner", "split", "score", "where"):
        if request[name] is not None:
            raise ValueError(f"{keyword(name)} applies to tables, and this source is not one.")
    if isinstance(content, Scores):
        metric = choose("metric", request["metric"], [content.metric])
        known = (metric, content.higher_is_better, content.design)
        scores = designs.completed(request, content.table, *known)
        scores.outcomes, scores.groups_checked = content.outcomes, content.groups_checked
        scores.tuned, scores.failures = content.tuned, content.failures
        request.kept = dict(content.where)
        return scores
    if isinstance(content, Mapping):
        return cross_validation.read_cross_validate(content, request)
    if hasattr(content, "cv_results_"):
        return searches.read_search(content, request)
    if hasattr(content, "param_grid") or hasattr(content, "param_distributions"):
        raise ValueError(f"This {type(content).__name__} has no results yet. Call its fit first.")
    kinds = "a path, a DataFrame, a fitted search or a mapping from names to scores"
    raise TypeError(f"source must be {kinds}, not {type(content).__name__}.")


def _read_table(table: pd.DataFrame, request: Request) -> Scores:
    layout = layout_of(table, request)
    if not layout.row and not find(layout.table, *headings.SPLITS):
        _check_not_means(layout)
    _keep_one_dataset(layout)
    layout.other = find(layout.free, headings.TRAIN_SIZE, headings.TEST_SIZE)
    pairing, keys = pipeline.pair_rows(layout), layout.row
    is_told = request["split"] or request.export.name
    if keys and not is_told:
        _check_rows_are_splits(layout)
    order = sorted(range(len(pairing.labels)), key=lambda i: _natural_order(pairing.labels[i]))
    results = pipeline.by_learner(pipeline.results_of(layout, pairing)).iloc[order]
    sizes = (layout.table[name] for name in layout.other)
    shared = [pairing.shared(size, np.nan_to_num(as_numbers(size)))[order] for size in sizes]
    design = designs.design_of(results.index, shared, request)

    # Rows labelled only as runs or seeds may all have had the same split.
    is_told = is_told or design.n_folds or design.test_sizes
    are_runs = keys and not is_told and all(says(headings.REPEAT, key) for key in keys)
    levels = [str(key).lower() for key in keys] if len(keys) > 1 else ["split"]
    results.index.names = [*levels[:-1], "run"] if are_runs else levels
    evidence = shown_by(layout, results.to_numpy())
    scores = designs.scores_of(results, layout.metric, evidence, design, request)
    pipeline.annotate(scores, layout, quoted(results), "a run" if are_runs else "a split")
    return scores


def _check_not_means(layout: Layout) -> None:
    """For a table in which no column labels splits."""
    is_optuna = {"number", "datetime_start", "state"} <= {*layout.table}
    has = [any(words_in(c, kind) for c in layout.free) for kind in ("mean|avg", "sd|std|se")]
    are_summaries = all(has) and not find(layout.free, headings.DATASET)
    if is_optuna or are_summaries or layout.request.export.name:
        raise ValueError(MEANS)


def _keep_one_dataset(layout: Layout) -> None:
    table, request, wanted = layout.table, layout.request, layout.request["dataset"]
    if not (found := find_labels(layout.free, headings.DATASET)):
        if wanted is not None:
            raise ValueError(f"The source names no data sets. Omit {option('dataset', wanted)}.")
        return
    column = max(found, key=lambda name: table[name].nunique())
    names = table[column].dropna().unique().tolist()
    has_splits = table.duplicated([*layout.learner, column]).any()
    if len(names) > 1 and (wanted is None or not has_splits):
        one = f" Or choose one: {request.call(dataset=str(names[0]))}" if has_splits else ""
        raise ValueError(
            f"There are several data sets: {quoted(names)}. They are not splits of one "
            f"data set. To compare over them: {request.call_of('read_benchmark')}{one}"
        )
    layout.table = only(table, column, wanted, "dataset", request).drop(columns=[column])


def _check_rows_are_splits(layout: Layout) -> None:
    """Words that change from split to split, and are no dates, may name data sets."""
    table, request, keys = layout.table, layout.request, layout.row
    for name in [*keys, *layout.free]:
        labels = table[name].dropna().unique().tolist()
        usual = r".*\d" if says("|".join(headings.SPLITS), name) else r"\d{4}-\d\d\b"
        words = [x for x in labels if not (is_split_label(x) or re.match(usual, str(x)))]
        if name in keys and 0 < len(words) < len(labels) / 2:
            raise ValueError(f"{words[0]!r:.60} looks like a summary row or a note. Delete it.")
        is_doubtful = len(words) > 1 and holds_words(table[name]) and not says(headings.ASIDE, name)
        if is_doubtful and (name in keys or table.groupby(keys)[name].nunique().max() == 1):
            column = None if headings.is_nameless(name) else name
            other = f"data sets: {request.call_of('read_benchmark', dataset=column)}"
            if len(folds := find(table, headings.NUMBERED_PART)) > 1:
                other = f"learners, to transpose it: {request.call(learner=name, score=folds)}"
            raise ValueError(
                f"The rows are labelled {quoted(labels)}. If they are {other} Means alone cannot "
                f"be tested. Only if they are splits of one data set: {request.call(split=keys)}"
            )


def _natural_order(label: Any) -> list[Any]:
    """'fold2' before 'fold10', and 'fold2.rep1' before 'fold1.rep2'."""
    if isinstance(label, tuple):
        return list(map(_natural_order, label))
    repeat = re.search(r"rep\D*(\d+)", text := str(label).lower())
    pieces: list[Any] = re.split(r"(\d+)", text)
    pieces[1::2] = map(int, pieces[1::2])
    return [int(repeat[1]) if repeat else 0, pieces]
