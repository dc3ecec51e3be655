"""Which row holds each model's entry for each example. There must be exactly one."""

from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from lcdlab.reading.cells import label, place, quoted
from lcdlab.reading.entries import as_label, converted
from lcdlab.reading.layouts import name_from
from lcdlab.reading.request import Request
from lcdlab.reading.roles import MODEL_KEY, Roles
from lcdlab.results.examples.lining_up import whose


@dataclass(frozen=True)
class Pairing:
    """`rows[model, run]` follows `examples`. None stands for a wide table, or for no runs."""

    examples: pd.Index
    rows: dict[tuple[Any, Any], np.ndarray]

    def shared(self, column: pd.Series, values: np.ndarray) -> np.ndarray:
        """One value for each example, from a column that repeats it for every model and run."""
        first, *others = self.rows.values()
        for rows in others:
            if (differs := values[rows] != values[first]).any():
                i = int(differs.argmax())
                one, other = (
                    f"{column.tolist()[row]!r:.60} ({place(column, row)})"
                    for row in (first[i], rows[i])
                )
                raise ValueError(
                    f"For example {self.examples.tolist()[i]!r:.60}, {column.name!r} is both {one} "
                    f"and {other}. Every model must have had the same test set."
                )
        return values[first]


def paired(table: pd.DataFrame, roles: Roles, request: Request) -> Pairing:
    model, names = _numbered(table, roles.learner, label)
    run, runs = _numbered(table, roles.run, as_label)
    if len(roles.learner) > 1:
        names = [name_from(dict(zip(roles.learner, name, strict=True))) for name in names]
    answerer = pd.Series(model * len(runs) + run)
    if roles.example:
        example, labels = _numbered(table, roles.example, as_label)
        examples = pd.Index(labels).set_names(roles.example)
    else:
        example = answerer.groupby(answerer).cumcount().to_numpy()
        examples = pd.RangeIndex(example.max() + 1)
    keys = answerer * len(examples) + example
    if (again := keys.duplicated()).any():
        row = int(again.argmax())
        _refuse_repeats(
            f"Example {examples.tolist()[example[row]]!r:.60} is repeated: see "
            f"{place(table, int((keys == keys[row]).argmax()))} and {place(table, row)}.",
            table, keys, roles, request,
        )  # fmt: skip
    rows = {}
    for _, own in answerer.groupby(answerer, sort=False):
        positions = own.index.to_numpy()
        name, its_run = names[model[positions[0]]], runs[run[positions[0]]]
        if len(positions) < len(examples):
            who = whose(name, its_run) if roles.learner else f"run {its_run!r}"
            absent = examples.delete(example[positions]).tolist()
            raise ValueError(
                f"There is no row of {who} for {len(absent):,} of the {len(examples):,} examples: "
                f"{quoted(absent)}. Check the spelling of names and labels. Then add those rows, "
                "as wrong answers if that is what they are, or leave them out for every model."
            )
        rows[name, its_run] = positions[np.argsort(example[positions])]
    return Pairing(examples, rows)


def filled(column: pd.Series, values: np.ndarray) -> np.ndarray:
    if (empty := pd.isna(values)).any():
        raise ValueError(f"Column {column.name!r} is empty: see {place(column, empty.argmax())}.")
    return values


def _numbered(table: pd.DataFrame, columns: list[Any], read: Any) -> tuple[np.ndarray, list[Any]]:
    """The number of each row's label, and the labels in the order in which they first appear."""
    if not columns:
        return np.zeros(len(table), dtype=int), [None]
    parts = [filled(table[name], converted(table[name], read)) for name in columns]
    numbers, labels = pd.factorize(pd.MultiIndex.from_arrays(parts) if parts[1:] else parts[0])
    return numbers, labels.tolist()


def _refuse_repeats(
    problem: str, table: pd.DataFrame, keys: pd.Series, roles: Roles, request: Request
) -> NoReturn:
    """Name the other column, if any, that tells the repeated rows apart."""
    others = {name: pd.factorize(table[name])[0] for name in [*roles.unused(table), *roles.cluster]}
    for name in sorted(others, key=lambda name: others[name].max()):
        few = others[name].max() < len(table) / 2 / (
            table[roles.learner[0]].nunique() if roles.learner else 1
        )
        if few and not pd.MultiIndex.from_arrays([keys, others[name]]).has_duplicates:
            values = table[name].astype(str).unique().tolist()
            advice: dict[str, dict[str, Any]] = {
                "To keep one of these": {"where": {**(request["where"] or {}), name: values[0]}},
                "If each has its own examples": {"example": [name, *roles.example]},
                "If they are training runs": {"run": name},
            }
            if roles.learner:
                learner = [key for key in [*roles.learner, name] if key != MODEL_KEY]
                advice["If they are models"] = {"learner": learner, "score": roles.entries[0]}
            calls = " ".join(f"{case}: {request.call(**change)}" for case, change in advice.items())
            raise ValueError(
                f"{problem} Column {name!r} tells such rows apart: {quoted(values)}. {calls}"
            )
    raise ValueError(
        f"{problem} Delete the copy, give each example its own label, or tell training runs apart "
        "in a column called run."
    )
