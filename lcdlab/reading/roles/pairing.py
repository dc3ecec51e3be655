"""Which row of a table holds each learner's entry for each split, example or data set."""

from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.roles.headings import MODEL_KEY, RESULT, find, is_nameless, is_split_label, says
from lcdlab.reading.roles.layout import Layout
from lcdlab.reading.table.cells import as_label, filled, label, place, quoted
from lcdlab.reading.table.limits import check_size
from lcdlab.reading.table.numbers import is_number
from lcdlab.results.examples.lining_up import whose


@dataclass(frozen=True)
class Pairing:
    """`at` has a column for each of the `answerers`, and -1 where the table has no such row.

    It has a row for each of the `labels`, or for each of their parts, whose label is in `owner`.
    """

    labels: pd.Index
    answerers: list[tuple[Any, Any]]  # (learner, run), with None for a wide table or for no runs.
    at: np.ndarray
    owner: np.ndarray
    label_of: np.ndarray  # For each row of the table.

    def shared(self, column: pd.Series, values: np.ndarray) -> np.ndarray:
        """One value for each label, from a column that repeats it for every learner."""
        first = np.unique(self.label_of, return_index=True)[1]
        if (differs := (values != values[first][self.label_of]) & pd.notna(values)).any():
            row = int(differs.argmax())
            rows = (first[self.label_of[row]], row)
            both = " and ".join(f"{column.tolist()[i]!r:.60} ({place(column, i)})" for i in rows)
            raise ValueError(
                f"For {self.labels.tolist()[self.label_of[row]]!r:.60}, {column.name!r} is both "
                f"{both}. Every learner must have been tested on the same data."
            )
        return values[first]

    def averaged(self, values: np.ndarray, *, if_absent: float) -> np.ndarray:
        """By label, answerer and column of `values`, which has a row for each of the table's."""
        present, starts = (self.at >= 0)[..., None], np.unique(self.owner, return_index=True)[1]
        with np.errstate(invalid="ignore"):
            totals = np.add.reduceat(np.where(present, values[self.at], if_absent), starts)
            return totals / np.add.reduceat(present.astype(int), starts)


def paired(layout: Layout) -> Pairing:
    """There may be no more than one such row. Only a benchmark may lack any."""
    table, request = layout.table, layout.request
    learner, names = _numbered(table, layout.learner, label)
    run, runs = _numbered(table, layout.run, as_label)
    part, parts = _numbered(table, layout.part, as_label)
    row, labels = _numbered(table, layout.row, as_label)
    if len(layout.learner) > 1:
        names = [_name_from(dict(zip(layout.learner, name, strict=True))) for name in names]
    if not layout.row:
        row = pd.Series(run).groupby([learner, run, part]).cumcount().to_numpy()
        labels = list(range(row.max() + 1))
    if parts[1:] and names[1:] and not table.duplicated([*layout.row, *layout.part]).any():
        # Each learner has seeds of its own. They are numbered, so that a missing run still shows.
        part = pd.Series(part).groupby([row, learner]).cumcount().to_numpy()
    learner, names = _one_spelling(learner, names, [row, part, run], request)
    row, labels = _one_spelling(row, labels, [learner, part, run], request)
    column, answerers = pd.factorize(learner * len(runs) + run)
    line, lines = pd.factorize(row * len(parts) + part, sort=True)
    check_size(len(lines), learners=len(answerers))
    if (again := (keys := pd.Series(line * len(answerers) + column)).duplicated()).any():
        i = int(again.argmax())
        both = f"{place(table, int((keys == keys[i]).argmax()))} and {place(table, i)}"
        problem = f"{request.row_noun.capitalize()} {labels[row[i]]!r:.60} is repeated: see {both}."
        _refuse_repeats(problem, keys, layout)
    at, owner = np.full((len(lines), len(answerers)), -1), lines // len(parts)
    at[line, column] = np.arange(len(table))
    index = pd.Index(labels, tupleize_cols=len(layout.row) > 1)
    index.names = [None if is_nameless(name) else name for name in layout.row] or [None]
    whom = [(names[each // len(runs)], runs[each % len(runs)]) for each in answerers]
    pairing = Pairing(index, whom, at, owner, row)
    if request.reader != "read_benchmark":
        _check_none_absent(pairing, request)
    return pairing


def _check_none_absent(pairing: Pairing, request: Request) -> None:
    labels = pairing.labels
    for who, rows in zip(pairing.answerers, pairing.at.T, strict=True):
        if rows.min() < 0 and (absent := labels.delete(pairing.owner[rows >= 0]).tolist()):
            raise ValueError(
                f"There is no row of {whose(*who)} for {len(absent):,} of the {len(labels):,} "
                f"{request.row_noun}s: {quoted(absent)}. Check the spelling of names and labels. "
                "Then add those rows, as wrong answers or failed fits, or leave them out for all."
            )


def _numbered(table: pd.DataFrame, columns: list[Any], read: Any) -> tuple[np.ndarray, list[Any]]:
    """The number of each row's label, and the labels in the order in which they first appear."""
    if not columns:
        return np.zeros(len(table), dtype=int), [None]
    if read is label and len(columns) > 1:  # A setting may not apply to every learner.
        table = table[columns].astype(object).fillna("")
    cells = [filled(table[name], read) for name in columns]
    numbers, labels = pd.factorize(pd.MultiIndex.from_arrays(cells) if cells[1:] else cells[0])
    return numbers, labels.tolist()


def _name_from(cells: dict[Any, Any]) -> str:
    """Such as 'svm C=4'."""
    return " ".join(f"{key}={x}" if is_number(x) else str(x) for key, x in cells.items() if x != "")


def _one_spelling(numbers: Any, labels: list, others: list, request: Request) -> tuple[Any, list]:
    """'SVM' and 'svm' are one label, unless that would give some entry two rows."""
    merged, _ = pd.factorize(pd.Series([repr(each).casefold() for each in labels]))
    kept = [labels[i] for i in np.unique(merged, return_index=True)[1]]
    if kept == labels or pd.MultiIndex.from_arrays([merged[numbers], *others]).has_duplicates:
        return numbers, labels
    request.notes.append(f"Letter case is ignored in {quoted(sorted({*labels} - {*kept}))}.")
    return merged[numbers], kept


def _telling_apart(keys: pd.Series, layout: Layout) -> Any:
    """The column with the fewest values that tells the repeated rows apart, or None."""
    table = layout.table
    others = [c for c in [*layout.free, *layout.other] if not says(RESULT, c)]
    sizes = {c: table[c].nunique() for c in reversed(others)}  # Of equals, the last one wins.
    for name in sorted(sizes, key=lambda c: sizes[c]):
        if sizes[name] > len(table) / 2:
            break
        if pd.MultiIndex.from_arrays([keys, table[name].factorize()[0]]).is_unique:
            return name
    return None


def _refuse_repeats(problem: str, keys: pd.Series, layout: Layout) -> NoReturn:
    """Name the other column, if any, that tells the repeated rows apart."""
    table, request = layout.table, layout.request
    if len(table) < 1.2 * keys.nunique() or (name := _telling_apart(keys, layout)) is None:
        tries = ", or for several answers to one question, sample" if request.of_examples else ""
        raise ValueError(
            f"{problem} Delete the copy, or tell them apart in a column called run{tries}."
        )
    values, calls = table[name].dropna().astype(str).unique().tolist(), dict[str, str]()
    if not layout.learner and find(layout.free, RESULT) and not is_number(values[0]):
        calls["If it names the learners"] = request.call(learner=name)
    if table[name].notna().all():
        calls["To keep one of these"] = request.call_where(name, values[0])
    if request.reader != "read_scores" and not request["transpose"]:
        labels = {request.row_option: [name, *layout.row]}
        calls[f"If each has its own {request.row_noun}s"] = request.call(**labels)
    if not layout.entries[1:] and (layout.learner or not is_number(values[0])):
        learner = [key for key in [*layout.learner, name] if key != MODEL_KEY]
        calls.setdefault("If it names the learners", request.call(learner=learner))
    if request.of_examples:
        calls["If they are training runs"] = request.call(run=name)
        calls["If they are tries"] = request.call(sample=name)
    elif all(map(is_split_label, values)) and not request["transpose"]:
        splits = layout.row if request.reader == "read_scores" else layout.part
        calls["If it labels folds or runs"] = request.call(split=[name, *splits])
    advice = " ".join(f"{case}: {call}" for case, call in calls.items())
    raise ValueError(f"{problem} Column {name!r} tells such rows apart: {quoted(values)}. {advice}")
