"""A learner that notes which rows it is fitted on and asked about.

A check can then see a leak directly. That takes a few fits and no luck, where measuring the
leak's bias would take hundreds.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Self

import numpy as np
from sklearn.base import clone
from sklearn.metrics import zero_one_loss

from lcdlab.course.labs.attempts import require
from lcdlab.data.population import take_rows

ASKING = ("predict", "predict_proba", "decision_function", "score")
UNKNOWN = -1


@dataclass
class Fit:
    """One model. `train` and `asked` are positions among the rows that the check knows."""

    model: Any
    train: np.ndarray
    labels: np.ndarray
    asked: list[np.ndarray] = field(default_factory=list)

    def held_out(self, fewer_than: float = np.inf) -> np.ndarray:
        """The new rows that the model was asked about, in batches of `fewer_than` rows."""
        batches = [rows for rows in self.asked if len(rows) < fewer_than]
        return np.setdiff1d(np.concatenate([self.train, *batches]), self.train)


class Watch:
    """Give `learner` to the student's function, and then read `fits`. No two rows may be alike."""

    def __init__(self, learner: Any, X: Any, y: np.ndarray, argument: str = "learner") -> None:
        self.X, self.y, self.argument = X, y, argument
        self.learner, self.noted = Watched(clone(learner), self), list[Fit]()
        self.ways_asked: set[str] = set()
        self._positions = {row.tobytes(): i for i, row in enumerate(np.asarray(X, dtype=float))}

    def positions(self, X: Any) -> np.ndarray:
        rows = np.asarray(X, dtype=float)
        return np.array([self._positions.get(row.tobytes(), UNKNOWN) for row in rows], dtype=int)

    @property
    def fits(self) -> list[Fit]:
        """Every fit so far, provided that each was on the given rows with their own labels."""
        require(
            self.noted,
            f"Your function never fits the `{self.argument}` that it is given. Fit that one, or "
            "a `clone` of it, and not a learner from the notebook.",
        )
        for fit in self.noted:
            require(
                UNKNOWN not in np.concatenate([fit.train, *fit.asked]),
                "The learner gets rows that are not from the data that your function is given. Do "
                "not use the notebook's data, and do not scale the rows or drop columns.",
            )
            require(
                np.array_equal(fit.labels, self.y[fit.train]),
                "The training rows and their labels no longer match. Pick both with the same "
                "positions, from the same sample.",
            )
        return self.noted

    def loss(self, fit: Fit, rows: Any = None, loss: Callable[..., Any] = zero_one_loss) -> float:
        """On `rows`, or on every row, which gives the truth if they are the population."""
        rows = np.arange(len(self.y)) if rows is None else rows
        if len(rows) == 0:
            return np.nan
        return float(loss(self.y[rows], fit.model.predict(take_rows(self.X, rows))))


class Watched:
    """Acts as `model` does, even inside scikit-learn's own functions."""

    def __init__(self, model: Any, watch: Watch) -> None:
        self.model, self.watch = model, watch
        self.latest: Fit | None = None

    def fit(self, X: Any, y: Any, **options: Any) -> Self:
        self.model = clone(self.model).fit(X, y, **options)
        self.latest = Fit(self.model, self.watch.positions(X), np.array(y).ravel())
        self.watch.noted.append(self.latest)
        return self

    def __getattr__(self, name: str) -> Any:
        found, fit = getattr(self.model, name), self.latest
        if name not in ASKING or fit is None:
            return found

        @wraps(found)
        def asking(X: Any, *more: Any, **options: Any) -> Any:
            answer = found(X, *more, **options)
            fit.asked.append(self.watch.positions(X))
            self.watch.ways_asked.add(name)
            return answer

        return asking

    def set_params(self, **settings: Any) -> Self:
        self.model = clone(self.model).set_params(**settings)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return self.latest is not None

    def __sklearn_clone__(self) -> "Watched":
        return Watched(clone(self.model), self.watch)

    def __copy__(self) -> "Watched":
        twin = Watched(self.model, self.watch)
        twin.latest = self.latest
        return twin

    def __deepcopy__(self, _: Any) -> "Watched":
        return self.__copy__()

    def __repr__(self) -> str:
        return repr(self.model)
