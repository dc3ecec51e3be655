"""`Scores` as versioned JSON."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_count, check_positive, warn
from lcdlab.results.json_files import SavedFormat, axis_from_json, axis_to_json
from lcdlab.results.splits.design import Design
from lcdlab.results.splits.failures import Failure, failed_cells

# Version 1 is the same, but never has the counts of extra splits.
FORMAT = SavedFormat(
    "lcdlab scores",
    version=2,
    holds="scores",
    reader="read_scores",
    if_too_large="Save the table alone, without the row numbers: scores.table.to_csv(path).",
)
# Written only where they are set.
OPTIONAL_COUNTS = ("n_halvings", "n_nested_folds")
OPTIONAL_FLAGS = ("time_ordered", "shuffles_dates", "grouped", "stratified")
MOST_DIRECT_FIRST = (
    *("splits", "train_sizes", "test_sizes"),
    *("n_folds", "n_disjoint", "test_train_ratio"),
)


def to_fields(
    table: pd.DataFrame,
    higher_is_better: bool,
    design: Design,
    metric: str,
    outcomes: Any,
    groups_checked: bool,
    tuned: Sequence[Hashable],
    failures: Sequence[Failure],
) -> dict[str, Any]:
    # A row number takes at least two bytes, which tells before the text is made.
    splits = design.splits
    FORMAT.check_size(sum(2 * len(part) for split in splits or () for part in split))
    optional = {name: getattr(design, name) for name in OPTIONAL_COUNTS + OPTIONAL_FLAGS}
    optional["groups_checked"] = groups_checked
    column = {name: position for position, name in enumerate(table.columns)}
    values = table.to_numpy()
    of_the_fits = {
        "tuned": [column[name] for name in tuned if name in column],
        "failures": [
            {
                "learner": column[name],
                "split": split,
                "error": error,
                "stand_in": _score_to_json(float(values[split, column[name]])),
            }
            for name, split, error in failures
            if name in column
        ],
    }
    # A program that knows nothing of failures must not take a stand-in for a score.
    measured = np.where(failed_cells(failures, table), np.nan, values)
    return {
        "metric": metric,
        "higher_is_better": higher_is_better,
        "test_train_ratio": design.test_train_ratio,
        "learners": axis_to_json(table.columns),
        "splits": axis_to_json(table.index),
        "scores": [list(map(_score_to_json, row)) for row in measured.tolist()],
        "design": {
            "n_folds": design.n_folds,
            "n_disjoint": design.n_disjoint,
            "train_sizes": design.train_sizes,
            "test_sizes": design.test_sizes,
            "rows": None if splits is None else [{"train": a, "test": b} for a, b in splits],
            **{name: value for name, value in optional.items() if value},
        },
        "outcomes": outcomes
        and [_outcomes_to_json(name, outcomes.get(name)) for name in table.columns],
        **{name: value for name, value in of_the_fits.items() if value},
    }


def right_or_wrong(name: Any, outcomes: Any) -> np.ndarray:
    if not np.isin(outcomes, (0, 1)).all():
        raise ValueError(
            f"The outcomes of {name!r} must be True (wrong) or False (right) for each example. "
            "For other numbers, such as losses, leave outcomes out."
        )
    return np.asarray(outcomes, dtype=bool)


def from_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `Scores`."""
    learners, splits = axis_from_json(fields["learners"]), axis_from_json(fields["splits"])
    ratio, outcomes = fields["test_train_ratio"], fields["outcomes"]
    if outcomes is not None:
        outcomes = {
            name: tuple(np.array([int(mark) for mark in marks], dtype=bool) for marks in per_split)
            for name, per_split in zip(learners, outcomes, strict=True)
            if per_split is not None
        }
    names, values, failures = list(learners), np.array(fields["scores"], dtype=float), []
    for failure in fields.get("failures", ()):
        column, split = _position(failure["learner"], names), _position(failure["split"], splits)
        values[split, column] = np.array(failure["stand_in"], dtype=float)
        failures.append(Failure(names[column], split, str(failure["error"])))
    return {
        "table": pd.DataFrame(values, splits, learners),
        "higher_is_better": fields["higher_is_better"],
        "design": _design_from_json(fields["design"], ratio, len(splits)),
        "metric": str(fields["metric"]),
        "outcomes": outcomes,
        "groups_checked": fields["design"].get("groups_checked") is True,
        "tuned": [names[_position(column, names)] for column in fields.get("tuned", ())],
        "failures": failures,
    }


def _position(position: Any, among: Any) -> int:
    return check_count("a position", position, least=0, most=len(among) - 1)


def _design_from_json(fields: dict[str, Any], ratio: Any, n_splits: int) -> Design:
    known: dict[str, Any] = {}
    if ratio is not None:
        known["test_train_ratio"] = check_positive("the ratio", ratio)
    for name, least in (("n_folds", 2), ("n_disjoint", 1)):
        if fields[name] is not None:
            known[name] = check_count(name, fields[name], least=least, most=n_splits)
    for name in ("train_sizes", "test_sizes"):
        if fields[name] is not None:
            known[name] = tuple(check_count(name, size) for size in fields[name])
    if fields["rows"] is not None:
        known["splits"] = tuple(
            (np.array(rows["train"], dtype=int), np.array(rows["test"], dtype=int))
            for rows in fields["rows"]
        )
    if any(isinstance(value, tuple) and len(value) != n_splits for value in known.values()):
        raise ValueError(f"the design does not describe {n_splits} splits")
    optional = {name: fields[name] for name in OPTIONAL_COUNTS + OPTIONAL_FLAGS if name in fields}
    for name in OPTIONAL_FLAGS:
        if not isinstance(optional.get(name, False), bool):
            raise ValueError(f"{name} must be true or false")
    return replace(_without_contradictions(known, n_splits), **optional)


def _without_contradictions(known: dict[str, Any], n_splits: int) -> Design:
    """Version 1 could hold accounts of the splits that disagree. Keep the more direct ones."""
    try:
        return Design(n_splits=n_splits, **known)
    except ValueError:
        kept: dict[str, Any] = {}
    for name in MOST_DIRECT_FIRST:
        with_this: dict[str, Any] = kept | {name: known.get(name)}
        try:
            Design(n_splits=n_splits, **with_this)
            kept = with_this
        except ValueError as error:
            warn(f"The saved {name} is set aside, so results may change. {error}")
    return Design(n_splits=n_splits, **kept)


def _score_to_json(score: float) -> float | str | None:
    if math.isnan(score):
        return None
    return score if math.isfinite(score) else str(score)


def _outcomes_to_json(name: Any, per_split: tuple[np.ndarray, ...] | None) -> list[str] | None:
    if per_split is None:
        return None
    return [
        "".join(np.where(right_or_wrong(name, wrong), "1", "0").tolist()) for wrong in per_split
    ]
