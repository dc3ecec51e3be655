"""Running a design on many fresh data sets, a chunk of trials at a time.

A chunk's size and seed depend only on the study, so who runs it makes no difference.
"""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.model_selection import KFold, LeaveOneOut, RepeatedKFold, ShuffleSplit

from lcdlab.data import LCD
from lcdlab.data.population import values_per_row
from lcdlab.fitting.evaluating import score_on_split
from lcdlab.fitting.interval_splitters import NestedIntervalKFold, PairedHalves
from lcdlab.fitting.splitting import count_splits, draw_splits
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.randomness import draw_seeds
from lcdlab.results import Design
from lcdlab.results.splits.row_numbers import Split
from lcdlab.results.splits.scale import scale_of
from lcdlab.studies.loop import on_workers
from lcdlab.studies.splits.worlds import DataSets, World, draw, lcd_columns, mean_loss, true_loss
from lcdlab.studies.twinning import NAMED_LEARNERS, predicts_numbers, unwrapped

MAX_ROWS_TIMES_SPLITS = 60_000_000
CELLS_PER_CHUNK = 1_500_000
MOST_TRIALS_PER_CHUNK = 200
PLAIN_SPLITS_PER_CHUNK = 30
# The examples are independent, so splits that ignore them can serve a whole chunk of data sets.
_BLIND_TO_THE_DATA = (
    KFold,
    RepeatedKFold,
    ShuffleSplit,
    LeaveOneOut,
    PairedHalves,
    NestedIntervalKFold,
    list,
    tuple,
)


@dataclass(frozen=True)
class Chunk:
    """Some trials. Each array has shape (learners, trials, ...), and is empty if not asked for."""

    scores: np.ndarray  # The mean loss on each split.
    outcomes: np.ndarray  # Whether each test example was mislabelled, split after split.
    truths: np.ndarray  # The true loss of each model that the target is about.

    def __len__(self) -> int:
        return self.scores.shape[1]


@dataclass(frozen=True)
class Trials:
    """Each trial draws `n` examples from `world` and tests every learner on the splits of `cv`."""

    learners: Mapping[Any, Any]
    world: World
    n: int
    cv: Any
    target: str = "algorithm"

    @cached_property
    def design(self) -> Design:
        """Of a typical trial. Only the sizes of the splits are used, so any seed will do."""
        X, y = draw(self.world, 1, self.n, seed=0).first()
        check_size_of_trial(self.n, count_splits(self.cv, X, y))
        return scored_by(self.metric, Design.from_splits(draw_splits(self.cv, X, y, seed=0)))

    @property
    def metric(self) -> str:
        return "mean squared error" if self.is_regression else ERROR_RATE

    @property
    def is_regression(self) -> bool:
        return any(map(predicts_numbers, self.learners.values()))

    @property
    def chunk_size(self) -> int:
        world = self.world
        width = world.n_attributes if isinstance(world, LCD) else values_per_row(world)
        cells = self.n * (width + self.design.n_splits)
        fits_in_memory = max(1, min(MOST_TRIALS_PER_CHUNK, CELLS_PER_CHUNK // cells))
        if all(map(runs_batched, self.learners.values())):
            return fits_in_memory
        plain = max(1, PLAIN_SPLITS_PER_CHUNK // self.design.n_splits)
        return plain if isinstance(world, LCD) else min(plain, fits_in_memory)

    def chunks(
        self, n_trials: int, seed: int, n_jobs: int | None = None, *, outcomes: bool = False
    ) -> Generator[Chunk, None, None]:
        size = self.chunk_size
        starts = range(0, n_trials, size)
        seeds = draw_seeds(seed, len(starts))
        study = (self.learners, self.world, self.n, self.cv, self.target, outcomes)
        calls = [
            (*study, min(size, n_trials - start), chunk_seed)
            for start, chunk_seed in zip(starts, seeds, strict=True)
        ]
        return on_workers(_run_chunk, calls, n_jobs)


def scored_by(metric: str, design: Design) -> Design:
    """The design as a method meets it in `Scores` of that loss."""
    return design.scored_on(scale_of(np.empty(0), metric, False, design.test_sizes))


def check_size_of_trial(n: int, n_splits: int) -> None:
    if n * n_splits > MAX_ROWS_TIMES_SPLITS:
        raise ValueError(
            f"Each trial would have {n:,} examples and {n_splits:,} splits. Their product is "
            f"limited to {MAX_ROWS_TIMES_SPLITS:,}. Use fewer splits or a smaller n."
        )


def runs_batched(learner: Any) -> bool:
    # Exact types only: a subclass may have changed what `fit` does.
    return type(unwrapped(learner)) in NAMED_LEARNERS.values()


def find_mistakes(
    name: Any, learner: Any, X: np.ndarray, y: np.ndarray, splits: Sequence[Split], seed: int
) -> list[np.ndarray]:
    """For each split, whether each test example of each LCD data set was mislabelled."""
    return find_losses(name, unwrapped(learner), lcd_columns(learner, X), y, splits, seed)


def find_losses(
    name: Any, estimator: Any, X: Any, y: np.ndarray, splits: Sequence[Split], seed: int
) -> list[np.ndarray]:
    """As `find_mistakes`, on any data. A regressor has one mean squared error a data set."""
    if runs_batched(estimator) and _are_numbers(X) and (second := _in_second_class(y)) is not None:
        said = estimator.predict_batch(X, second, splits)
        return [each != second.T[test].T for each, (_, test) in zip(said, splits, strict=True)]
    scorer = mean_loss if predicts_numbers(estimator) else None
    return _fit_one_by_one(name, estimator, X, y, splits, seed, scorer)


def _are_numbers(X: Any) -> bool:
    if not isinstance(X, np.ndarray) or X.ndim != 3:
        return False
    return X.dtype.kind in "biu" or (X.dtype.kind == "f" and bool(np.isfinite(X).all()))


def _in_second_class(y: np.ndarray) -> np.ndarray | None:
    if y.dtype == bool:
        return y
    classes = np.unique(y)
    return y == classes[-1] if len(classes) <= 2 else None


def _fit_one_by_one(
    name: Any,
    estimator: Any,
    X: Any,
    y: np.ndarray,
    splits: Sequence[Split],
    seed: int,
    scorer: Any,
) -> list[np.ndarray]:
    # LCD data travel in single bytes, but learners should meet them as `sample` gives them.
    if isinstance(X, np.ndarray) and X.dtype == np.int8:
        X, y = X.astype(np.int64, order="C"), y.astype(int) if y.dtype == bool else y
    seeds = iter(draw_seeds(seed, len(y) * len(splits)))
    by_data_set = [
        [
            score_on_split(name, estimator, one_X, one_y, number, split, next(seeds), scorer)
            for number, split in enumerate(splits)
        ]
        for one_X, one_y in zip(X, y, strict=True)
    ]
    return [np.reshape(on_split, (len(y), -1)) for on_split in zip(*by_data_set, strict=True)]


def error_rates(mistakes: list[np.ndarray]) -> np.ndarray:
    return np.stack([wrong.mean(axis=-1) for wrong in mistakes], axis=-1)


def _true_losses(
    name: Any, learner: Any, data: DataSets, splits: Sequence[Split], seed: int, target: str
) -> np.ndarray:
    """The true loss of each model that `target` is about, with a row for each data set."""
    if target == "algorithm":
        return np.empty((len(data.y), 0))
    main = Design.from_splits(splits).main_splits
    if target == "model" and len(splits) > 1:
        rows = np.arange(data.y.shape[1])
        splits, main = [(rows, rows[:1])], np.arange(1)

    # The same seeds give the same models again, even if the learner is random.
    numbers = cycle(range(len(splits)))

    def on_the_world(model: Any, *_: Any) -> float:
        return true_loss(model, learner, data.world, seed) if next(numbers) in main else 0.0

    X = data.seen_by(learner)
    found = _fit_one_by_one(name, unwrapped(learner), X, data.y, splits, seed, on_the_world)
    return np.hstack(found)[:, main]


def _run_chunk(
    learners: Mapping[Any, Any],
    world: World,
    n: int,
    cv: Any,
    target: str,
    keeps_outcomes: bool,
    size: int,
    seed: int,
) -> Chunk:
    data_seed, *seeds = draw_seeds(seed, 1 + 2 * size)
    everything = draw(world, size, n, data_seed)
    sharing = size if isinstance(cv, Integral) or type(cv) in _BLIND_TO_THE_DATA else 1
    chunks = []
    for first in range(0, size, sharing):
        data, fit_seed = everything[first : first + sharing], seeds[2 * first + 1]
        splits = draw_splits(cv, *data.first(), seed=seeds[2 * first])
        parts = []
        for name, each in learners.items():
            losses = find_losses(
                name, unwrapped(each), data.seen_by(each), data.y, splits, fit_seed
            )
            outcomes = np.hstack(losses) if keeps_outcomes else np.empty((sharing, 0))
            truths = _true_losses(name, each, data, splits, fit_seed, target)
            parts.append((error_rates(losses), outcomes, truths))
        chunks.append(Chunk(*map(np.array, zip(*parts, strict=True))))
    return joined(chunks)


def joined(chunks: Sequence[Chunk]) -> Chunk:
    parts = zip(*((chunk.scores, chunk.outcomes, chunk.truths) for chunk in chunks), strict=True)
    return Chunk(*(np.concatenate(arrays, axis=1) for arrays in parts))
