"""What an audit needs from a world, be it an LCD or a population: data sets, and true losses."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lcdlab.data import LCD, true_error
from lcdlab.data.population import Population, check_size, take_rows, warn_of_repeats
from lcdlab.data.segments import N_SEGMENTS
from lcdlab.data.world import draw_bits
from lcdlab.randomness import draw_streams
from lcdlab.studies.twinning import Twin, predicts_numbers

World = LCD | Population

COINS_EACH = 5  # The irrelevant attributes that are made for a twin, or for one of many rivals.
# A twin's loss on a population also depends on its coins, so it is averaged over this many rows.
ROWS_WITH_COINS = 20_000


@dataclass(frozen=True)
class DataSets:
    """Several data sets of one size. `y` has a row for each.

    From an LCD they are the array `X`. From a population they are row numbers, and `X` holds the
    coins that are tossed for the twins.
    """

    world: World
    X: np.ndarray
    y: np.ndarray
    rows: np.ndarray | None = None

    def __getitem__(self, some: slice) -> "DataSets":
        rows = None if self.rows is None else self.rows[some]
        return DataSets(self.world, self.X[some], self.y[some], rows)

    def seen_by(self, learner: Any) -> Any:
        """Each data set's attributes, or for a twin only those that it may see."""
        is_twin = type(learner) is Twin
        if isinstance(self.world, LCD):
            return lcd_columns(learner, self.X)
        assert self.rows is not None
        X = self.world.X
        if not is_twin:
            return (
                X[self.rows] if isinstance(X, np.ndarray) else [take_rows(X, r) for r in self.rows]
            )
        kept, coins = kept_columns(self.world, learner), np.split(self.X, 2, axis=-1)[learner.half]
        if isinstance(X, np.ndarray):
            return np.concatenate([X[self.rows][..., kept], coins], axis=-1)
        return [
            _with_coins(take_rows(X, r), kept, c) for r, c in zip(self.rows, coins, strict=True)
        ]

    def first(self) -> tuple[Any, np.ndarray]:
        """The first data set, as a splitter should see it."""
        y = self.y[0].astype(int) if isinstance(self.world, LCD) else self.y[0]
        return self[:1].seen_by(None)[0], y


def check_suits(world: Any, learners: Mapping[Any, Any], n: int) -> None:
    regressors = [name for name, learner in learners.items() if predicts_numbers(learner)]
    if not isinstance(world, World):
        raise TypeError(
            "world must be an LCD, such as LCD(noise=0.1), or a Population(X, y), "
            f"not {world!r:.200}."
        )
    if regressors and (isinstance(world, LCD) or world.y.dtype.kind not in "iuf"):
        raise ValueError(
            f"Learner {regressors[0]!r} is a regressor, but this world has classes. Audit it on a "
            "Population whose y holds numbers."
        )
    if 0 < len(regressors) < len(learners):
        raise ValueError(
            f"Only {regressors[0]!r} is a regressor. A squared error cannot be compared with an "
            "error rate."
        )
    if isinstance(world, Population):
        if not regressors and world.y.dtype.kind == "f" and (world.y % 1).any():
            raise ValueError(
                "y holds numbers that are not whole, so the learners must be scikit-learn "
                "regressors, such as Ridge()."
            )
        for learner in learners.values():
            if type(learner) is Twin:
                kept_columns(world, learner)
        warn_of_repeats(world, check_size(world, n))


def lcd_columns(learner: Any, X: np.ndarray) -> np.ndarray:
    return X.T[learner.columns(X.shape[-1])].T if type(learner) is Twin else X


def draw(world: World, size: int, n: int, seed: int) -> DataSets:
    if isinstance(world, LCD):
        return DataSets(world, *draw_data_sets(world, size, n, seed))
    for_rows, for_coins = draw_streams(seed, 2)
    return _of_rows(world, for_rows.integers(len(world), size=(size, n)), for_coins)


def draw_data_sets(world: LCD, size: int, n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The examples of ``world.sample(size * n, rng=seed)``, cut into `size` data sets.

    X has shape (data sets, examples, attributes), and y is True for a zero.
    """
    on, digit = draw_bits(world, size * n, seed)
    # In Fortran order the data sets lie side by side, as the batched learners read them.
    on = np.asfortranarray(on.reshape(size, n, -1), dtype=np.int8)
    return 2 * on - 1, np.asfortranarray(digit.reshape(size, n) == 0)


def _of_rows(population: Population, rows: np.ndarray, stream: np.random.Generator) -> DataSets:
    coins = 2 * stream.integers(2, size=(*rows.shape, 2 * COINS_EACH), dtype=np.int8) - 1
    return DataSets(population, coins, population.y[rows], rows)


def _with_coins(X: Any, kept: np.ndarray, coins: np.ndarray) -> Any:
    if sparse.issparse(X):
        return sparse.hstack([X[:, kept], coins], format="csr")
    # scikit-learn refuses column names that mix text with numbers.
    if all(isinstance(name, str) for name in X.columns):
        names: Any = [f"lcdlab coin {number}" for number in range(COINS_EACH)]
    else:
        names = -1 - np.arange(COINS_EACH)
    return pd.concat([X.iloc[:, kept], pd.DataFrame(coins, columns=names)], axis=1)


def kept_columns(population: Population, twin: Twin) -> np.ndarray:
    """The positions of the population's columns that are not hidden from the twin."""
    X = population.X
    if X.ndim != 2 or (isinstance(X, np.ndarray) and X.dtype.kind in "US"):
        raise ValueError(
            "Twins add columns of coin tosses, so X must be a DataFrame or a table of numbers. "
            "Turn texts or images into columns first."
        )
    if isinstance(twin.hidden, str) and twin.hidden:
        raise ValueError(
            f"handicap={twin.hidden!r} names LCD segments. For a Population, list the columns to "
            f"hide, as in handicap=[0, 3] or handicap=[{twin.hidden!r}]."
        )
    names = list(X.columns if isinstance(X, pd.DataFrame) else range(X.shape[1]))
    if unknown := [column for column in twin.hidden if column not in names]:
        raise ValueError(
            f"handicap lists {unknown[0]!r}, but the population's columns run from {names[0]!r} "
            f"to {names[-1]!r}."
        )
    return np.flatnonzero([name not in tuple(twin.hidden) for name in names])


def mean_loss(model: Any, X: Any, y: np.ndarray) -> float:
    """A regressor's mean squared error, or a classifier's error rate."""
    predicted = np.asarray(model.predict(X)).reshape(y.shape)
    return float(np.mean((predicted - y) ** 2 if predicts_numbers(model) else predicted != y))


def true_loss(model: Any, learner: Any, world: World, seed: int) -> float:
    """The mean loss on the whole world, of a model fitted on what `learner` sees."""
    if isinstance(world, Population):
        copies = -(-ROWS_WITH_COINS // len(world)) if type(learner) is Twin else 1
        rows = np.tile(np.arange(len(world)), copies)
        everyone = _of_rows(world, rows[None], np.random.default_rng(seed))
        return mean_loss(model, everyone.seen_by(learner)[0], world.y[rows])
    if type(learner) is not Twin:
        return true_error(model, world)
    # The coins that a twin never sees cannot matter, and a world without them is far smaller.
    columns = learner.columns(world.n_attributes)
    coins = world.n_irrelevant // 2
    smaller = LCD(noise=world.noise, n_irrelevant=coins, zero_share=world.zero_share)
    if learner.hidden:
        model = _OnColumns(
            model, np.r_[columns[columns < N_SEGMENTS], N_SEGMENTS + np.arange(coins)]
        )
    return true_error(model, smaller)


@dataclass(frozen=True)
class _OnColumns:
    model: Any
    columns: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.model.predict(X[:, self.columns])
