"""One block of trials in one setting. All designs and gaps share its data sets and its fits."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn import config_context

import lcdlab as lab
from benchmarks.league import plan
from lcdlab.fitting.splitting import draw_splits
from lcdlab.randomness import draw_seeds
from lcdlab.stats.choosing import methods_for
from lcdlab.stats.core.method import OnResults
from lcdlab.studies.splits.judging import Judge
from lcdlab.studies.splits.target import first_minus_second
from lcdlab.studies.splits.trials import Chunk, error_rates, find_losses
from lcdlab.studies.splits.worlds import DataSets, draw

PILOT_DRAWS, PILOT_TESTS = 30, 1000
FRESH_TESTS = 300
EXAMPLES_AT_ONCE = 50_000
# A handicap stands for a gap if it comes within this factor of it.
NEAR = 1.5
ALONE = "alone"


class Block(NamedTuple):
    """The keys begin with the gap, or with ALONE for the first twin's own error."""

    verdicts: dict[tuple[Any, str, str], np.ndarray]  # By gap, design and method.
    means: dict[tuple[Any, str], np.ndarray]  # By gap and design: the mean over its main splits.
    on_all: dict[Any, np.ndarray]  # By gap: trained on all n examples, and tested on fresh ones.


def twins_of(setting: plan.Setting, handicap: Any = "") -> list[Any]:
    learner = (plan.FAST_LEARNERS | plan.SLOW_LEARNERS)[setting.learner]
    return list(lab.twins(learner, handicap=handicap).values())


def seed_of(setting: plan.Setting, *more: int) -> list[int]:
    return [*f"{setting.world} {setting.learner}".encode(), setting.n, *more]


def find_handicaps(setting: plan.Setting) -> dict[int, Any]:
    """For each gap that can be reached, the handicap that comes nearest in a small pilot."""
    options = plan.handicaps(setting.world)
    views = [twins_of(setting, handicap)[1] for handicap in ["", *options]]
    (seed,) = draw_seeds(np.random.default_rng(seed_of(setting)), 1)
    whole, *hindered = _on_fresh_data(setting, views, PILOT_DRAWS, PILOT_TESTS, seed).mean(axis=1)
    points = np.maximum(100 * (np.array(hindered) - whole), 1e-9)
    found = {0: ""}
    for gap in setting.gaps:
        off_by = np.abs(np.log(points / gap))
        if off_by.min() < np.log(NEAR) and options[off_by.argmin()] not in found.values():
            found[gap] = options[off_by.argmin()]
    return found


def play(
    setting: plan.Setting, handicaps: dict[int, Any], designs: Sequence[str], size: int, number: int
) -> Block:
    split_seed, fresh_seed, data_seed = draw_seeds(
        np.random.default_rng(seed_of(setting, 1 + number)), 3
    )
    views = [twins_of(setting)[0], *(twins_of(setting, each)[1] for each in handicaps.values())]
    sides = {ALONE: [0]} | {gap: [0, 1 + i] for i, gap in enumerate(handicaps)}
    layouts, places, splits = shared_splits(designs, setting.n, split_seed)
    data = draw(plan.world_called(setting.world), size, setting.n, data_seed)
    step = max(1, EXAMPLES_AT_ONCE // setting.n)

    scores, found = [], {}
    for start in range(0, size, step):
        wrong = _mistakes(views, data[start : start + step], splits, data_seed + start)
        scores.append(np.array([error_rates(each) for each in wrong]))
        for name, layout in layouts.items():
            if _methods(layout, outcomes=True):
                outcomes = np.array([np.hstack([each[i] for i in places[name]]) for each in wrong])
                part = Chunk(scores[-1][..., places[name]], outcomes, np.empty(0))
                for key, verdicts in _judge_all(name, layout, part, sides, outcomes=True):
                    found.setdefault(key, []).append(verdicts)

    block = Block({key: np.concatenate(parts) for key, parts in found.items()}, {}, {})
    every_score = np.concatenate(scores, axis=1)
    for name, layout in layouts.items():
        whole = Chunk(every_score[..., places[name]], np.empty((len(views), 0)), np.empty(0))
        block.verdicts.update(_judge_all(name, layout, whole, sides, outcomes=False))
        means = whole.scores[..., layout.main_splits].mean(axis=-1)
        block.means.update(
            {(gap, name): first_minus_second(means[rows]) for gap, rows in sides.items()}
        )
    if any(layout.n_nested_folds for layout in layouts.values()):
        errors = _on_fresh_data(setting, views, size, FRESH_TESTS, fresh_seed)
        block.on_all.update({gap: first_minus_second(errors[rows]) for gap, rows in sides.items()})
    return block


def shared_splits(designs: Sequence[str], n: int, seed: int) -> tuple[dict, dict, list]:
    """Each design, where its splits are in the list of distinct splits, and that list.

    Under one seed, 3 x 10-fold is the start of 10 x 10-fold, so it costs nothing.
    """
    layouts, places, distinct = {}, {}, {}
    for name in designs:
        splits = draw_splits(plan.DESIGNS[name], np.empty((n, 1)), None, seed=seed)
        layouts[name], places[name] = lab.Design.from_splits(splits), []
        for train, test in splits:
            split = np.sort(train), test
            key = tuple(rows.tobytes() for rows in split)
            places[name].append(distinct.setdefault(key, (len(distinct), split))[0])
    return layouts, places, [split for _, split in distinct.values()]


def _methods(layout: lab.Design, *, outcomes: bool, alone: bool = False) -> list[OnResults]:
    fitting = methods_for("splits", layout, has_outcomes=True, alone=alone)
    return [method for method in fitting if method.uses_outcomes == outcomes]


def _judge_all(name: str, layout: lab.Design, chunk: Chunk, sides: dict, *, outcomes: bool) -> Any:
    for gap, rows in sides.items():
        some = Chunk(chunk.scores[rows], chunk.outcomes[rows], chunk.truths)
        for method in _methods(layout, outcomes=outcomes, alone=gap == ALONE):
            yield (gap, name, method.name), Judge(method.name, method, layout, 0.95).verdicts(some)


def _mistakes(views: list[Any], data: DataSets, splits: list, seed: int) -> list[list[np.ndarray]]:
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return [
            find_losses("twin", twin.estimator, data.seen_by(twin), data.y, splits, seed)
            for twin in views
        ]


def _on_fresh_data(
    setting: plan.Setting, views: list[Any], size: int, n_tests: int, seed: int
) -> np.ndarray:
    n = setting.n
    data = draw(plan.world_called(setting.world), size, n + n_tests, seed)
    split = np.arange(n), np.arange(n, n + n_tests)
    return np.array([error_rates(each)[:, 0] for each in _mistakes(views, data, [split], seed)])
