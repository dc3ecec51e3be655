"""Settings in which the examples follow each other in time."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import signal, special
from sklearn.model_selection import TimeSeriesSplit
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab
from benchmarks.beyond_luck.setting import Setting
from lcdlab.results.splits.scores import Scores

# The promise is for a test set that lasts this many spells, or lengths of the errors' memory.
FEWEST_SPELLS = 15
# Each metric's true value for normal errors with standard deviation s.
TRUE_LOSS = {
    "mse": lambda s: s**2,
    "mae": lambda s: s * np.sqrt(2 / np.pi),
    "rmse": lambda s: s,
    "median_absolute_error": lambda s: s * special.ndtri(0.75),
}


def wandering(n: int, memory: float, rng: np.random.Generator) -> np.ndarray:
    """Standard normal values, each of which keeps a share `memory` of the last: AR(1)."""
    shocks = rng.normal(size=n)
    shocks[1:] *= np.sqrt(1 - memory**2)
    return signal.lfilter([1], [1, -memory], shocks)


def ignoring_time(results: Any) -> lab.Estimate:
    plain = results._from_arguments(**results._arguments() | {"time_ordered": False})
    verb: Any = lab.interval if len(results.learners) == 1 else lab.compare
    return verb(plain, *results.learners, n_resamples=199, rng=0)


def forecasts(n: int, memory: float, metric: str, sizes: tuple, rng: Any) -> lab.Predictions:
    errors = {i: size * wandering(n, memory, rng) for i, size in enumerate(sizes)}
    return lab.Predictions(np.zeros(n), errors, metric=metric, time_ordered=True)


def foggy(n: int, spell: int, names: list[str], rng: Any) -> lab.Predictions:
    marks = lab.studies.FoggyCameras(spell=spell).sample(n, rng=rng)
    return lab.Predictions.from_scores(marks[names], higher_is_better=True)


def bursts(n: int, rates: tuple, metric: str, rng: Any) -> lab.Predictions:
    """A fifth of the examples are positive, and each model's mistakes come in bursts."""
    y = (rng.random(n) < 0.2).astype(int)
    wrong = (wandering(n, 0.9, rng) < special.ndtri(rate) for rate in rates)
    return lab.Predictions(
        y, {i: y ^ x for i, x in enumerate(wrong)}, metric=metric, time_ordered=True
    )


def true_score(rate: float, metric: str) -> float:
    hits = 0.2 * (1 - rate)
    return rate if metric == "error" else 2 * hits / (2 * hits + rate)


def shops(n_shops: int, n_days: int, rng: Any) -> lab.Predictions:
    """A loss for each shop on each day. Each model has good shops and good spells."""
    day, shop = np.indices((n_days, n_shops)).reshape(2, -1)
    losses = {
        name: wandering(n_days, 0.6, rng)[day]
        + rng.normal(size=n_shops)[shop] / 2
        + rng.normal(size=len(day))
        for name in "ab"
    }
    options: dict[str, Any] = {"clusters": shop, "time_ordered": day}
    return lab.Predictions.from_scores(losses, higher_is_better=False, **options)


def busy_week(has_clock: bool, rng: Any) -> lab.Predictions:
    """Each day has its own luck, and one week has half of the year's examples."""
    day = np.arange(365).repeat(np.where(np.arange(365) // 7 == 14, 51, 1))
    losses = {m: wandering(365, 0.7, rng)[day] + rng.normal(size=len(day)) for m in "ab"}
    times = day + has_clock * rng.random(len(day))
    return lab.Predictions.from_scores(losses, higher_is_better=False, time_ordered=times)


def visits(gap: float, rng: Any) -> lab.Predictions:
    """Patients who come back at random. Time does not matter, but the visits have dates."""
    patient = rng.integers(400, size=1000)
    losses = {
        "a": gap + rng.normal(size=400)[patient] / 2 + rng.normal(size=1000),
        "b": rng.normal(size=1000),
    }
    options: dict[str, Any] = {"clusters": patient, "time_ordered": True}
    return lab.Predictions.from_scores(losses, higher_is_better=False, **options)


def forward_splits(learner: Any, n: int, n_splits: int, spell: int, rng: Any) -> Scores:
    """Twins, each of which sees the segments through a camera with its own spells of fog."""
    digits = lab.LCD(noise=0, n_irrelevant=5).sample(n, rng=rng)
    outcomes = {}
    for name in "ab":
        is_foggy = (rng.integers(2) + np.cumsum(rng.random(n) < 1 / spell)) % 2
        flips = rng.random((n, 7)) < np.where(is_foggy, 0.3, 0.05)[:, None]
        X = np.hstack([np.where(flips, -1, 1) * digits.X[:, :7], rng.choice([-1, 1], (n, 5))])
        outcomes[name] = lab.evaluate(
            {name: learner}, X, digits.y, cv=TimeSeriesSplit(n_splits), rng=rng
        )
    table = pd.concat([each.table for each in outcomes.values()], axis=1)
    kept = {name: each.outcomes[name] for name, each in outcomes.items()}
    design = outcomes["a"].design
    return Scores(table, higher_is_better=False, design=design, metric="error rate", outcomes=kept)


def twins_in_time(learner: str, n: int, rng: Any) -> Scores:
    """Twins on independent examples, which differ only by the luck of training."""
    data = lab.LCD().sample(n, rng=rng)
    return lab.evaluate(lab.twins(learner), data.X, data.y, cv=TimeSeriesSplit(5), rng=rng)


def settings() -> Iterator[Setting]:
    setting = partial(Setting, "time order", naive=ignoring_time)
    for n, memory, metric in [
        *((n, memory, "mse") for n in (60, 200, 1000) for memory in (0, 0.8, 0.9)),
        *((200, 0.8, metric) for metric in ("mae", "rmse", "median_absolute_error")),
        (30, 0.8, "mse"),
    ]:
        name, loss = f"{n:,} forecasts, memory {memory}, {metric}", TRUE_LOSS[metric]
        for sizes, truth in [((1, 1), 0), ((1, 1.3), loss(1) - loss(1.3)), ((1,), loss(1))]:
            yield setting(
                name,
                partial(forecasts, n, memory, metric, sizes),
                truth,
                is_promised=n * (1 - memory) >= FEWEST_SPELLS,
            )
    for n, spell in [(200, 2), (200, 5), (1000, 20), (5000, 20), (200, 20), (200, 60)]:
        name, options = (
            f"{n:,} digits, spells of {spell}",
            {"is_promised": n / spell >= FEWEST_SPELLS},
        )
        yield setting(name, partial(foggy, n, spell, ["A", "B"]), 0, **options)
        accuracy = lab.studies.FoggyCameras().truth["A"]
        yield setting(name, partial(foggy, n, spell, ["A"]), accuracy, **options)
    for n, rate, metric in [
        (300, 0.02, "error"),
        (300, 0.1, "error"),
        (2000, 0.02, "error"),
        (500, 0.1, "f1"),
    ]:
        name, score = (
            f"{n:,} labels, {rate:.0%} wrong in bursts, {metric}",
            partial(true_score, metric=metric),
        )
        for rates in [(rate, rate), (rate, 2 * rate), (rate,)]:
            truth = score(rates[0]) - sum(map(score, rates[1:]))
            yield setting(name, partial(bursts, n, rates, metric), truth)
    for n_shops, n_days in [(10, 100), (40, 50)]:
        yield setting(f"{n_shops} shops on {n_days} days", partial(shops, n_shops, n_days), 0)
    yield setting("a year, half of it in one week", partial(busy_week, False), 0)
    yield setting("a year, half of it in one week, to the second", partial(busy_week, True), 0)
    for gap in (0, 0.15):
        yield setting("1,000 independent visits of 400 patients", partial(visits, gap), gap)

    setting = partial(
        Setting, "splits in time order", truth=0, naive="paired", others={"cautious": "cautious"}
    )
    learners = {"naive Bayes": lab.studies.NaiveBayes(), "tree": DecisionTreeClassifier()}
    for label, n, k, spell in [
        ("naive Bayes", 600, 5, 10),
        ("naive Bayes", 600, 30, 10),
        ("tree", 1200, 5, 20),
        ("tree", 600, 2, 2),
    ]:
        name = f"{label}, {n:,} digits, {k} splits, spells of {spell}"
        yield setting(name, partial(forward_splits, learners[label], n, k, spell))
    for learner, n in [
        ("naive_bayes", 120),
        ("naive_bayes", 600),
        ("nearest_neighbor", 600),
        ("least_squares", 120),
    ]:
        yield setting(
            f"{learner} twins, {n:,} independent digits, 5 splits",
            partial(twins_in_time, learner, n),
        )
