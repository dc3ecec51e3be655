"""Lining up labels, answers and clusters, so that row i is the same example in all of them."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import warn
from lcdlab.frames import as_array, as_columns, as_pandas
from lcdlab.metrics.encoding import in_class_order
from lcdlab.results.base import check_unique
from lcdlab.results.examples.classes import as_class, class_columns
from lcdlab.text import listed

Runs = dict[Hashable, Any]


def by_model_and_run(predicted: Any) -> dict[Hashable, Runs]:
    """``{name: {run: answers}}``. A model that was given no runs has the one run None."""
    predicted = as_columns(predicted)
    if isinstance(predicted, pd.DataFrame):
        check_unique(predicted.columns)
        if predicted.columns.nlevels > 1:
            raise ValueError(
                "The columns have several levels. For training runs, pass {name: {run: column}}."
            )
        predicted = dict(predicted.items())
    if not isinstance(predicted, Mapping) or not predicted:
        raise TypeError(
            "Pass a name and an array for each model, as in {'svm': svm.predict(X_test)}, or a "
            f"DataFrame with a column for each, not {predicted!r:.60}."
        )
    if None in predicted:
        raise ValueError("None cannot name a model, since it means 'no winner'. Use 'None'.")
    models: dict[Hashable, Runs] = {
        name: dict(given) if isinstance(given, Mapping) else {None: given}
        for name, given in predicted.items()
    }
    if empty := [name for name, runs in models.items() if not runs]:
        raise ValueError(f"Model {empty[0]!r} has no runs.")
    return models


def whose(name: Hashable, run: Hashable) -> str:
    return f"model {name!r}" if run is None else f"run {run!r} of model {name!r}"


def in_order_of_classes(who: str, answers: Any, y_true: Any) -> Any:
    """A table of probabilities, with its columns in the sorted order of the classes."""
    table = as_pandas(answers)
    if not isinstance(table, pd.DataFrame) or table.shape[1] < 2:
        return answers
    columns = table.columns.tolist()
    classes = [x for x in pd.unique(np.ravel(as_array(y_true))).tolist() if not pd.isna(x)]
    named = columns if set(columns) == set(classes) else [as_class(x, classes) for x in columns]
    if set(named) != set(classes) and len(groups := class_columns(columns, classes)) == 1:
        named = [groups[next(iter(groups))].get(x) for x in columns]  # As in prob_cat, prob_dog.
    if len(named) == len(classes) and set(named) == set(classes):
        table = table.iloc[:, [named.index(label) for label in in_class_order(classes)]]
    # Columns that were given no names: pandas numbers them, and polars writes column_0.
    elif any(str(x).removeprefix("column_") != str(i) for i, x in enumerate(columns)):
        raise ValueError(
            f"The columns of {who} are {listed(map(repr, columns))}, but the classes are "
            f"{listed(map(repr, classes))}. Name each column after its class. If they are "
            "training runs, pass {run: column}."
        )
    return table if isinstance(answers, pd.DataFrame) else table.to_numpy()


def line_up(given: Mapping[str, Any]) -> tuple[pd.Index, dict[str, np.ndarray]]:
    """The examples' labels, and a copy of each array. pandas objects are matched by label."""
    indexed = {who: x for who, x in given.items() if isinstance(x, pd.Series | pd.DataFrame)}
    leader = next(iter(indexed or given))
    arrays = {who: _as_array(who, values) for who, values in given.items()}
    n = len(arrays[leader])
    examples = indexed[leader].index if indexed else pd.RangeIndex(n)
    for who, values in indexed.items():
        if not values.index.equals(examples):
            if values.index.equals(pd.RangeIndex(n)) and set(examples) == set(range(n)):
                warn(
                    f"{who} has a default index and {leader} a shuffled one, and they are paired "
                    "by label. If their rows are already in the same order, pass .to_numpy()."
                )
            arrays[who] = arrays[who][_positions(examples, leader, values.index, who)]
    for who, array in arrays.items():
        if len(array) != n:
            raise ValueError(
                f"{who} has {len(array):,} entries, but {leader} has {n:,}. Each needs one for "
                "every test example."
            )
        missing = pd.isna(array).any(axis=tuple(range(1, array.ndim)))
        if missing.any():
            raise ValueError(
                f"{who} is missing for {missing.sum():,} of the examples: "
                f"{listed(examples[missing])}. Fill them in, as wrong answers if that is what they "
                "are, or leave those examples out for every model."
            )
        array.flags.writeable = False
    if n < 2:
        raise ValueError(f"A test set needs at least two examples to show any spread, not {n}.")
    return examples, arrays


def side_by_side(predicted: Mapping[Hashable, Any], y_true: Any) -> pd.DataFrame:
    """A column for each model, with further levels only for runs and classes that are there."""
    columns: dict[tuple[Any, Any, Any], np.ndarray] = {}
    for name, runs in by_model_and_run(predicted).items():
        for run, answers in runs.items():
            run = "" if run is None else run  # pandas skips a level that is "".
            if answers.ndim == 1:
                columns[name, run, ""] = answers
                continue
            parts = answers.reshape(len(answers), -1).T
            classes = in_class_order(pd.unique(np.ravel(y_true)).tolist())
            labels = classes if len(classes) == len(parts) else range(len(parts))
            columns |= {(name, run, label): part for label, part in zip(labels, parts, strict=True)}
    table = pd.DataFrame(dict(enumerate(columns.values())))
    table.columns = pd.MultiIndex.from_tuples(columns, names=[None, "run", "class"])
    unused = [level for level in (1, 2) if all(key[level] == "" for key in columns)]
    return table.droplevel(unused, axis=1)


def _as_array(who: str, values: Any) -> np.ndarray:
    values = as_array(values)
    if np.ma.is_masked(values):
        values = np.where(values.mask, None, values.data)
    try:
        array = np.array(values)
    except ValueError:
        raise ValueError(f"The entries of {who} differ in length.") from None
    if array.ndim == 0:
        raise TypeError(f"{who} must have an entry for each example, not be {values!r:.60}.")
    if array.dtype.kind == "U":
        # NumPy would have turned a NaN or a number among text into text.
        array = np.array(values, dtype=object)
    return array[:, 0] if array.shape[1:] == (1,) else array


def _positions(examples: pd.Index, leader: str, own: pd.Index, who: str) -> np.ndarray:
    advice = "To pair them by position, pass .to_numpy()."
    if examples.has_duplicates or own.has_duplicates:
        raise ValueError(f"The indexes of {leader} and {who} differ, and labels repeat. {advice}")
    if unmatched := [*examples.difference(own, sort=False), *own.difference(examples, sort=False)]:
        raise ValueError(
            f"The indexes of {leader} and {who} differ: only one of them has "
            f"{listed(unmatched)}. {advice}"
        )
    return own.get_indexer(examples)
