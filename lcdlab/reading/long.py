"""The layout of a long table: a row for each learner on each split."""

from typing import Any, NoReturn

import pandas as pd

from lcdlab.reading import headings, refusals
from lcdlab.reading.cells import is_number, quoted
from lcdlab.reading.headings import ASIDE, INDEX, TEST_SIZE, TRAIN_SIZE, find
from lcdlab.reading.layouts import Layout
from lcdlab.reading.request import Request, choose
from lcdlab.reading.selecting import one_metric


def long_layout(
    table: pd.DataFrame, request: Request, learner: list[Any], split: list[Any], offered: Any = None
) -> Layout:
    """The caller's choices override these columns. A tool says which scores are `offered`."""
    learner, score = request.columns(table, "learner") or learner, request.columns(table, "score")
    split = [key for key in split if key not in learner + score]
    # A seed that differs on every row pairs nothing.
    split = request.columns(table, "split") or [c for c in split if not table[c].is_unique] or split
    if not learner or (offered is not None and not split):
        raise ValueError(f"This holds {refusals.ONE_LEARNER}" if split else refusals.MEANS)
    table, metric = one_metric(table, request)
    others = table.drop(columns=[*learner, *split, *find(table, INDEX, TRAIN_SIZE, TEST_SIZE)])
    if not split:
        _refuse_unpaired(table, request, learner, score or _numeric(others)[-1:])
    score, name = score_column(table, others, metric, offered, request)
    if not offered and request["split"] is None:
        _check_one_problem(
            table.drop(columns=[*learner, *score, *find(table, ASIDE)]), split, request
        )
    return Layout(table, learner, split, score, name)


def score_column(
    table: pd.DataFrame, others: pd.DataFrame, metric: str | None, offered: Any, request: Request
) -> tuple[list[Any], str]:
    """The column to compare, of the `others` that label nothing, and the name of its metric."""
    score, numeric = request.columns(table, "score"), offered or _numeric(others)
    wanted = None if metric else request["metric"]
    if wanted is None and not offered:
        numeric = [name for name in numeric if not headings.means(ASIDE, name)]
        numeric = find(others, headings.SCORE) or numeric or list(others)[-1:]
    if not (score or numeric):
        raise ValueError(f"No column holds scores. The columns are {quoted(table.columns)}.")
    name = metric or (wanted if score else None)
    score = score[:1] or [choose("metric", wanted, numeric)]
    return score, str(name or score[0])


def _numeric(table: pd.DataFrame) -> list[Any]:
    return [name for name in table if any(map(is_number, table[name]))]


def _refuse_unpaired(table: pd.DataFrame, request: Request, learner: list, score: list) -> NoReturn:
    refusals.refuse_examples(table, score, request)
    problem = f"Column {learner[0]!r} names the learners, but no column is called split or fold."
    if len(folds := find(table, headings.NUMBERED_SPLIT)) > 1:
        raise ValueError(f"{problem} To transpose it: {request.call(learner=learner, score=folds)}")
    n_learners = len(table.drop_duplicates(learner))
    for name in table.columns.drop([*learner, *score]):
        shared = 1 < table[name].nunique() == len(table) / n_learners
        if shared and not table.duplicated([*learner, name]).any():
            raise ValueError(
                f"{problem} Does {name!r} name data sets? {refusals.use_read_benchmark(request)} "
                f"Only if it labels splits of one data set: {request.call(split=name)}"
            )
    raise ValueError(f"{problem} {refusals.MEANS} Number the splits in a column called split.")


def _check_one_problem(table: pd.DataFrame, split: list[Any], request: Request) -> None:
    """Words that change with the split but not with the learner may name data sets."""
    for name in table.columns.drop(split):
        words = table[name].astype(str)
        per_split = words.groupby([table[key] for key in split], observed=True).nunique()
        changes = words.nunique() > 1 and per_split.max() == 1 < len(words) / len(per_split)
        if changes and not any(map(is_number, words)):
            raise ValueError(
                f"Column {name!r} changes from split to split: {quoted(words.unique())}. Are these "
                f"data sets? {refusals.use_read_benchmark(request)} Only if they are not: "
                + request.call(split=split)
            )
