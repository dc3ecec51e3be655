"""What each column of a table of examples holds: as the caller says, or as its heading does."""

import re
from dataclasses import dataclass
from typing import Any

import pandas as pd

from lcdlab.checks import option, warn
from lcdlab.metrics.catalogue import find_metric
from lcdlab.reading import headings
from lcdlab.reading.cells import is_counter, is_number, quoted
from lcdlab.reading.entries import holds_marks, holds_words, labels_in
from lcdlab.reading.headings import find, find_labels, means
from lcdlab.reading.request import Request
from lcdlab.reading.splits import PART_OF_THE_DATA

# The columns that hold a mapping's keys, once its tables are stacked.
MODEL_KEY, RUN_KEY = "(model)", "(run)"
READY_MADE = (headings.RIGHT, headings.WRONG, headings.LOSS, headings.SCORE, "mark|f1|reward")


@dataclass(frozen=True)
class Roles:
    """Lists of columns. With no `learner` column, each column of `entries` is a model."""

    learner: list[Any]
    run: list[Any]
    example: list[Any]
    cluster: list[Any]
    truth: list[Any]
    entries: list[Any]

    def unused(self, table: pd.DataFrame) -> list[Any]:
        used = [name for names in vars(self).values() for name in names]
        return [name for name in table if name not in used]


def find_roles(table: pd.DataFrame, request: Request) -> Roles:
    for name in ("truth", "cluster", "run", "score"):
        if len(request.columns(table, name)) > 1:
            raise ValueError(f"{option(name)} takes one column.")
    named = request.columns(table, "truth", "example", "cluster", "run", "learner", "score")
    free = table.drop(columns=named)
    truth = request.columns(table, "truth")
    learner = _learner(table, free, truth, request)
    run = request.columns(table, "run") or [name for name in table if name == RUN_KEY]
    seeds = [name for name in find_labels(free, headings.RUN) if free[name].nunique() > 1]
    example = request.columns(table, "example") or _example(
        table, free, learner, run or seeds, request
    )
    if not run and (not example or table.duplicated([*learner, *example]).any()):
        run = seeds[:1]
    cluster = request.columns(table, "cluster") or find(free, headings.CLUSTER)[:1]
    _check_one_test_set(free, request)
    rest = free.drop(columns=[*learner, *run, *example, *cluster], errors="ignore")
    if learner:
        entries = request.columns(table, "score") or _entry_column(rest, truth, request)
    else:
        entries = request.columns(table, "learner", "score") or _model_columns(
            table, rest, truth, request
        )
    if both := [name for name in entries if name in [*learner, *run, *example, *cluster, *truth]]:
        raise ValueError(f"Column {both[0]!r} cannot hold a model's entries and something else.")
    if not truth:
        _check_no_truth(rest, learner, entries, request)
    return Roles(learner, run, example, cluster, truth, entries)


def _learner(table: pd.DataFrame, free: pd.DataFrame, truth: list, request: Request) -> list[Any]:
    """The columns that name the models, which make a table long."""
    named = request.columns(table, "learner")
    if MODEL_KEY in table:
        return list(dict.fromkeys([MODEL_KEY, *named]))
    columns = named or find(free, headings.LEARNER, "variable")[:1]
    if not columns or request["score"] is not None:
        return columns
    # In a wide table, a model may be called "model".
    answers = truth and labels_in(table[columns[0]]) & labels_in(table[truth[0]])
    has_entries = len(columns) == 1 and find(free, *READY_MADE, headings.PREDICTION)
    return columns if has_entries or (holds_words(table[columns[0]]) and not answers) else []


def _example(
    table: pd.DataFrame, free: pd.DataFrame, learner: list, runs: list, request: Request
) -> list[Any]:
    n_models = len(table.drop_duplicates(learner)) if learner else 1
    # What differs on every row of a long table pairs nothing.
    found = [
        name
        for pattern in headings.EXAMPLE_LABELS
        for name in find_labels(free, pattern)
        if (n_models == 1 or not free[name].is_unique)
        and not (len(free) > 2 * n_models and holds_marks(free[name]))
    ]
    if runs:  # Each run has the same examples, which a mere count of the rows would hide.
        repeated = [name for name in found if table.duplicated([*learner, name]).any()]
        found = repeated or [name for name in found if not means(headings.INDEX, name)]
    if found and not means("unnamed.*", found[0]):
        return found[:1]
    for name in find_labels(free, f"{headings.FOLD}|{headings.SPLIT}|{headings.REPEAT}"):
        if not table.duplicated([*learner, name]).any():
            raise ValueError(
                f"Going by {name!r}, each row is a split or a run, and not an example. Read it as "
                f"splits: {request.call_of('read_scores')}"
            )
    for name in find_labels(free, headings.DATASET):
        if not table.duplicated([*learner, name]).any():
            raise ValueError(
                f"Does {name!r} name data sets? They are not the examples of one test set. "
                f"Read them as data sets: {request.call_of('read_benchmark')} "
                f"Only if each is one example: {request.call(example=name)}"
            )
    if MODEL_KEY in table or (found and (learner or runs)):
        return found[:1]
    if runs:
        raise ValueError(f"Column {runs[0]!r} may label runs. {_how_to_label_examples()}")
    if learner:
        raise ValueError(
            f"Column {learner[0]!r} names the models, so each needs a row for every example. "
            f"{_how_to_label_examples()} The columns are {quoted(table.columns)}."
        )
    counters = [c for c in free if len(free) > 4 and free[c].is_unique and is_counter(free[c])]
    return (found or counters)[:1]


def _how_to_label_examples() -> str:
    return (
        f"Name the column that labels the examples with the option {option('example')}, or add one."
    )


def _check_one_test_set(free: pd.DataFrame, request: Request) -> None:
    for name in find_labels(free, f"{headings.FOLD}|{headings.SPLIT}|set"):
        parts = free[name].dropna().unique().tolist()
        if len(parts) > 1 and all(means(PART_OF_THE_DATA, part) for part in parts):
            test = next((part for part in parts if means("test.*", part)), parts[0])
            raise ValueError(
                f"Column {name!r} has the parts {quoted(parts)}. Keep the test set: "
                + request.call(where={**(request["where"] or {}), name: test})
            )
        if len(parts) > 1 and not means("set", name):
            warn(
                f"Column {name!r} has several splits. Answers pooled from cross-validation are not "
                "independent, so these tests can be too sure of themselves. Score each split, and "
                "compare those scores."
            )


def _entry_column(rest: pd.DataFrame, truth: list, request: Request) -> list[Any]:
    """The column of a long table that holds the marks, losses or answers."""
    others = _unexplained(rest)
    if truth:
        found = find(rest, headings.PREDICTION, headings.SCORE) or others
    else:
        found = find(rest, *READY_MADE) or [name for name in others if not holds_words(rest[name])]
        found = [name for name in found if name == request["metric"]] or found or others
    if not found:
        raise ValueError(
            f"No column holds marks or answers. Name it with the option {option('score')}."
        )
    if len(found) > 1:
        raise ValueError(
            f"Which column is to be compared: {quoted(found, 'or')}? For the first: "
            + request.call(score=found[0])
        )
    return found


def _model_columns(
    table: pd.DataFrame, rest: pd.DataFrame, truth: list, request: Request
) -> list[Any]:
    """The columns of a wide table that hold the same kind of entry."""
    others = _unexplained(rest)
    if truth and takes_labels(request):
        classes = labels_in(table[truth[0]])
        models = [name for name in others if _could_answer(labels_in(rest[name]), classes)]
    else:
        models = [name for name in others if not holds_words(rest[name])]
    if not (models := models or others):
        raise ValueError(
            f"No column is left for a model. List them with the option {option('learner')}."
        )
    if measures := find(rest[models], *READY_MADE):
        raise ValueError(
            f"Going by {quoted(measures)}, the columns are measures and not models. Give a table "
            f"for each model, or name the column of models' names with the option "
            f"{option('learner')}. Only if these are models: {request.call(learner=models)}"
        )
    marks = [name for name in models if holds_marks(rest[name])]
    unlike = [name for name in models if name not in marks and any(map(is_number, rest[name]))]
    if marks and unlike and not truth:
        raise ValueError(
            f"There are only 0s and 1s in {quoted(marks)}, but other entries in "
            f"{quoted(unlike)}. To compare the former: "
            f"{request.call(learner=marks)} If all are models: {request.call(learner=models)}"
        )
    if seeded := [name for name in models if re.search(r"(?i)(seed|run)[ _=-]?\d+$", str(name))]:
        request.notes.append(
            f"Each of {quoted(seeded)} is taken as a model of its own. To treat them as training "
            "runs, use a long table with the columns model and run."
        )
    return models


def _could_answer(labels: set[Any], classes: set[Any]) -> bool:
    """An empty column may be a model whose answers are missing."""
    return not labels or not labels.isdisjoint(classes)


def takes_labels(request: Request) -> bool:
    metric = find_metric(request["metric"] or "error", request["higher_is_better"])
    if metric.takes == "anything":  # Of scikit-learn's other scorers, these few take labels.
        return re.match("precision|recall|f1|jaccard", metric.name) is not None
    return metric.takes == "labels"


def _unexplained(rest: pd.DataFrame) -> list[Any]:
    """The columns whose headings do not mark them as something other than entries."""
    kinds = (headings.GROUP, headings.REPEAT, headings.FOLD, headings.SPLIT, headings.TRUTH)
    known = [c for kind in (*kinds, *headings.EXAMPLE_LABELS) for c in find_labels(rest, kind)]
    return [name for name in rest if name not in known and not means(headings.ASIDE, name)]


def _check_no_truth(rest: pd.DataFrame, learner: list, entries: list, request: Request) -> None:
    """Predicted labels of 0 and 1 look just like marks, and predicted values like losses."""
    truths = [name for name in find(rest, headings.TRUTH) if name not in entries]
    said = request["score"] is not None if learner else request["learner"] is not None
    marked = any(means(pattern, entries[0]) for pattern in READY_MADE[:3])
    if truths and not (said or marked):
        own = request.call(score=entries[0]) if learner else request.call(learner=entries)
        raise ValueError(
            f"Does {truths[0]!r} hold the true answers, against which to score {quoted(entries)}? "
            f"Then: {request.call(truth=truths[0], higher_is_better=None)} If the entries are "
            f"marks or losses already: {own}"
        )
    if learner and means(headings.PREDICTION, entries[0]):
        raise ValueError(
            f"Column {entries[0]!r} holds answers. Name the true ones with the option "
            f"{option('truth')}."
        )
