"""The fold scores of every learner in one setting. All of them share its data sets and splits."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import brentq
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

import lcdlab as lab
from benchmarks.league import plan
from benchmarks.league.scoring import BIASED, HIGHER_IS_BETTER, SCORERS
from benchmarks.league.worlds import handicaps, world_called
from lcdlab.fitting.splitting import draw_splits
from lcdlab.randomness import draw_seeds
from lcdlab.studies import LeastSquares, NaiveBayes, NearestNeighbor
from lcdlab.studies.splits.worlds import draw

EXAMPLES_AT_ONCE = 25_000
FRESH_DRAWS, FRESH_TESTS = 400, 2000
# Least squares fits 2y - 1. So many times that is roughly the log odds, which log loss needs.
LOG_ODDS = 3
BATCHED = {
    plan.NAIVE_BAYES: NaiveBayes(),
    plan.LEAST_SQUARES: LeastSquares(),
    plan.NEAREST: NearestNeighbor(),
}
ITSELF, TWIN, NEAR_COPY, DULLED = "itself", "twin", "near copy", "dulled"


class Player(NamedTuple):
    """A learner and its variant: ITSELF, TWIN, NEAR_COPY, DULLED or the name of a handicap."""

    learner: str
    variant: str = ITSELF


class Data(NamedTuple):
    """Data sets side by side. `noise` is an attribute that only a dulled learner looks at."""

    seen: dict[str, np.ndarray]  # By variant.
    y: np.ndarray
    noise: np.ndarray


def players(setting: plan.Setting) -> Iterator[Player]:
    yield Player(plan.LEAST_SQUARES, NEAR_COPY)
    for learner in setting.learners:
        hidden = ["some hidden"] if learner == plan.TREE else handicaps(setting.world)
        yield from (Player(learner, variant) for variant in (ITSELF, TWIN, *hidden))


def seed_of(setting: plan.Setting, *more: int) -> int:
    words = [*setting.world.encode(), setting.n, setting.stratified, *more]
    return draw_seeds(np.random.default_rng(words), 1)[0]


def draw_data(setting: plan.Setting, size: int, seed: int, n_fresh: int = 0) -> Data:
    """For stratified splits, each data set is sorted by class. Any fresh rows follow it."""
    n = setting.n + n_fresh
    data = draw(world_called(setting.world), size, n, seed)
    first, second = lab.twins("naive_bayes").values()
    views = {ITSELF: first, NEAR_COPY: first, TWIN: second}
    for name, hidden in handicaps(setting.world).items():
        views[name] = lab.twins("naive_bayes", handicap=hidden)["twin B"]
    rows = np.tile(np.arange(n), (size, 1))
    if setting.stratified:
        rows[:, : setting.n] = np.argsort(data.y[:, : setting.n], kind="stable")
    each = np.arange(size)[:, None], rows
    seen = {name: data.seen_by(twin)[each] for name, twin in views.items()}
    return Data(seen, data.y[each], np.random.default_rng(seed).normal(size=(size, n)))


def splits_of(setting: plan.Setting, seed: int) -> dict[Any, list]:
    """Stratified splits are for data sets whose rows are sorted by class."""
    n, rng = setting.n, np.random.default_rng(seed)
    found = {}
    for key, splitter in plan.SPLITTERS.items():
        if setting.stratified:
            k, count = (3, 1) if key == "2:1" else (key, key)
            repeats = range(splitter.get_n_splits() // count)
            dealt = [rng.random((n // k + 1, k)).argsort().ravel()[:n] for _ in repeats]
            tests = [folds == fold for folds in dealt for fold in range(count)]
            found[key] = [(np.flatnonzero(~test), np.flatnonzero(test)) for test in tests]
        else:
            splits = draw_splits(splitter, np.empty((n, 1)), None, seed=seed)
            found[key] = [(np.sort(train), test) for train, test in splits]
    return found


def decide(setting: plan.Setting, player: Player, data: Data, splits: list) -> Iterator[np.ndarray]:
    """For each split, the player's decisions or predicted values on its test rows."""
    X, y = data.seen[player.variant], data.y
    if player.learner == plan.TREE:
        found = (_tree(X.astype(np.float32), y, *split) for split in splits)
        return found if setting.is_regression else (2 * each - 1 for each in found)
    learner = BATCHED[player.learner]
    if player.variant == NEAR_COPY:
        learner = LeastSquares(alpha=setting.n / 50)
    found = learner.decide_batch(X, y, splits)
    if player.learner == plan.NEAREST:
        return (2.0 * each - 1 for each in found)
    if setting.is_regression:
        return ((each + 1) / 2 for each in found)
    needs_odds = player.learner == plan.LEAST_SQUARES and "log loss" in setting.metrics
    return (LOG_ODDS * each for each in found) if needs_odds else found


def _tree(X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> np.ndarray:
    tree = DecisionTreeRegressor(random_state=np.random.RandomState(0))
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return np.array([
            tree.fit(x[train], labels[train], check_input=False).predict(x[test], check_input=False)
            for x, labels in zip(X, y.astype(float), strict=True)
        ])  # fmt: skip


class Preparation(NamedTuple):
    """What fresh test sets show. The keys begin with the metric."""

    truths: dict[tuple[str, Player, Any], float]  # For the BIASED metrics, by splitter.
    dulling: dict[tuple[str, str], tuple[Player, Player, float]]  # Better, worse, and its noise.


def prepare(setting: plan.Setting) -> Preparation:
    """Find the true scores, and how much noise makes the better of two unlike learners equal."""
    data = draw_data(setting, FRESH_DRAWS, seed_of(setting, 0), FRESH_TESTS)
    test = setting.n + np.arange(FRESH_TESTS)
    y, noise = data.y[:, test], data.noise[:, test]
    biased = [metric for metric in setting.metrics if metric in BIASED]
    found, at_ten_fold = Preparation({}, {}), {}
    for key, ((train, _), *_) in splits_of(setting, 0).items():
        for player in players(setting):
            if biased or (key == 10 and player.variant == ITSELF):
                (said,) = decide(setting, player, data, [(train, test)])
                at_ten_fold.setdefault(player, said)
                for metric in biased:
                    found.truths[metric, player, key] = SCORERS[metric](y, said).mean()

    # Every learner is tuned against least squares by the first metric, and one by the others.
    pairs = [(setting.metrics[0], other) for other in setting.learners[1:]]
    pairs += [(metric, other) for metric in setting.metrics[1:] for other in setting.learners[1:2]]
    for metric, other in pairs:
        said = {each: at_ten_fold[each] for each in map(Player, (plan.LEAST_SQUARES, other))}
        if dulling := _dulling(metric, y, noise, said):
            found.dulling[metric, other] = dulling
    return found


def _dulling(
    metric: str, y: np.ndarray, noise: np.ndarray, said: dict[Player, np.ndarray]
) -> tuple[Player, Player, float] | None:
    sign = -1 if metric in HIGHER_IS_BETTER else 1

    def loss(player: Player, amount: float = 0) -> float:
        return sign * SCORERS[metric](y, said[player] + amount * noise).mean()

    better, worse = sorted(said, key=loss)
    goal, most = loss(worse), 10 * said[better].std() + 1
    if loss(better, most) <= goal:
        return None
    return better, worse, brentq(lambda amount: loss(better, amount) - goal, 0, most, rtol=1e-3)


def play(setting: plan.Setting, dulling: dict, size: int, number: int) -> dict[tuple, np.ndarray]:
    """One block. By metric and player, a row for each trial and a column for each split."""
    seed = seed_of(setting, 1, number)
    splits = [split for each in splits_of(setting, seed).values() for split in each]
    step, found = max(1, EXAMPLES_AT_ONCE // setting.n), {}
    for start in range(0, size, step):
        data = draw_data(setting, min(step, size - start), seed + start)
        tests = [(data.y[:, test], data.noise[:, test]) for _, test in splits]
        for player in players(setting):
            said = list(decide(setting, player, data, splits))
            wanted = [(metric, player, 0) for metric in setting.metrics]
            for (metric, other), (better, _, amount) in dulling.items():
                if better == player:
                    wanted.append((metric, Player(other, DULLED), amount))
            for metric, name, amount in wanted:
                with np.errstate(invalid="ignore", divide="ignore"):  # A fold may lack a class.
                    scores = [
                        SCORERS[metric](y, each + amount * noise if amount else each)
                        for each, (y, noise) in zip(said, tests, strict=True)
                    ]
                found.setdefault((metric, name), []).append(np.transpose(scores))
    return {key: np.concatenate(parts, dtype=np.float32) for key, parts in found.items()}
