"""The audit's settings beyond the LCD world. Each is a finite population, so its scores are exact.

A population holds the true values and two models' answers. Test sets are drawn from it with
replacement. The settings that are `held_back` played no part in choosing the default's constants.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.datasets import load_breast_cancer, load_diabetes, load_digits
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import scale

import lcdlab as lab
from benchmarks.one_test_set.lcd import N_RESAMPLES, N_TRIALS, textbook_method
from lcdlab.studies.methods import by_method, try_methods
from lcdlab.studies.tally import tally

SIZE = 200_000
PER_CLUSTER = 50
HUGE = 100_000  # A test set this slow gets fewer trials, and one model only.
Rows = tuple[np.ndarray, np.ndarray, np.ndarray]


def labels(rng: np.random.Generator, share: float, hits: tuple, alarms: tuple) -> Rows:
    y, luck = 1 * (rng.random(SIZE) < share), rng.random(SIZE)
    lucks = luck, np.where(rng.random(SIZE) < 0.7, luck, rng.random(SIZE))
    a, b = (1 * (u < np.where(y, h, f)) for u, h, f in zip(lucks, hits, alarms, strict=True))
    return y, a, b


def chances(rng: np.random.Generator, share: float, skills: tuple, likeness: float) -> Rows:
    y, luck = 1 * (rng.random(SIZE) < share), rng.normal(size=SIZE)
    lucks = luck, likeness * luck + np.sqrt(1 - likeness**2) * rng.normal(size=SIZE)
    a, b = (
        expit(skill * (u + skill * (y - 0.5)) + logit(share))
        for u, skill in zip(lucks, skills, strict=True)
    )
    return y, a, b


def values(rng: np.random.Generator, errors: str) -> Rows:
    draw = {
        "normal": rng.normal,
        "Laplace": rng.laplace,
        "log-normal": partial(rng.lognormal, 0, 1),
    }[errors]
    y, error = 2 * rng.normal(size=SIZE), draw(size=SIZE)
    return y, y + error, y + 1.1 * error + 0.4 * draw(size=SIZE)


def classes(rng: np.random.Generator, count: int, tail: float) -> Rows:
    """The k-th class has a share in proportion to 1 / k ** tail. Rarer ones are harder."""
    size, shares = max(SIZE, 2000 * count), 1 / np.arange(1, count + 1) ** tail
    y, *guesses = rng.choice(count, (3, size), p=shares / shares.sum())
    luck = rng.random(size)
    lucks = luck, np.where(rng.random(size) < 0.5, luck, rng.random(size))
    a, b = (
        np.where(u < np.linspace(0.9, worst, count)[y], y, guess)
        for u, worst, guess in zip(lucks, (0.5, 0.2), guesses, strict=True)
    )
    return y, a, b


def topics(rng: np.random.Generator, skill: float, spread: float) -> Rows:
    """Each run of `PER_CLUSTER` rows is one cluster, with a difficulty for each model."""

    def luck(of_topic: float) -> np.ndarray:
        topic = np.repeat(rng.normal(size=SIZE // PER_CLUSTER), PER_CLUSTER)
        return of_topic * spread * topic + np.sqrt(0.5) * rng.normal(size=SIZE)

    y, shared = rng.integers(2, size=SIZE), luck(0.8)
    a, b = (y ^ (each + shared + luck(0.6) < 0) for each in (skill, skill - 0.4))
    return y, a, b


def real(_rng: np.random.Generator, load: Callable, models: tuple, method: str = "predict") -> Rows:
    X, y = load(return_X_y=True)
    a, b = (cross_val_predict(model, scale(X), y, method=method) for model in models)
    return y, a, b


# These two go through the path for a user's function, and are quicker than scikit-learn's.
def r2(y: np.ndarray, answers: np.ndarray) -> float:
    return 1 - np.mean((y - answers) ** 2) / y.var()


def median_error(y: np.ndarray, answers: np.ndarray) -> float:
    return np.median(np.abs(y - answers))


class Setting(NamedTuple):
    name: str
    make: Callable[[np.random.Generator], Rows]
    sizes: list[Any]
    metrics: list[Any]
    held_back: bool = False


COUNTED = ["f1", "balanced_accuracy", "recall", "precision"]
RANKED = ["roc_auc", "average_precision", "log_loss"]
MACRO = ["f1_macro", "balanced_accuracy"]
CLUSTERS = {
    "6 clusters": [40] * 6,
    "12 clusters": [25] * 12,
    "200 clusters": [5] * 200,
    "30 very uneven clusters": [300, 100] + [5] * 28,
}
_cancer = partial(real, load=load_breast_cancer, models=(LogisticRegression(), GaussianNB()))
_digits = partial(real, load=load_digits, models=(KNeighborsClassifier(), GaussianNB()))
_diabetes = partial(real, load=load_diabetes, models=(Ridge(), KNeighborsRegressor()))
SETTINGS = [
    Setting(
        "10% positive, few mistakes",
        partial(labels, share=0.1, hits=(0.97, 0.9), alarms=(0.005, 0.01)),
        [100],
        COUNTED,
    ),
    Setting(
        "1% positive",
        partial(labels, share=0.01, hits=(0.8, 0.55), alarms=(0.004, 0.002)),
        [1000],
        COUNTED,
        held_back=True,
    ),
    Setting(
        "7% positive, scores",
        partial(chances, share=0.07, skills=(2.8, 2.2), likeness=0.9),
        [100],
        RANKED,
    ),
    Setting(
        "40% positive, scores",
        partial(chances, share=0.4, skills=(1.5, 1.3), likeness=0.7),
        [1000],
        RANKED,
    ),
    Setting(
        "normal errors", partial(values, errors="normal"), [10, 30, 1000], ["mse", "mae", "rmse"]
    ),
    Setting(
        "normal errors",
        partial(values, errors="normal"),
        [30, 200],
        [r2, median_error],
    ),
    Setting("Laplace errors", partial(values, errors="Laplace"), [30, 200], ["mse"]),
    Setting(
        "log-normal errors",
        partial(values, errors="log-normal"),
        [30, 200],
        ["mae"],
        held_back=True,
    ),
    Setting("10 classes", partial(classes, count=10, tail=0), [100, 1000], MACRO),
    Setting("100 classes", partial(classes, count=100, tail=0), [600], MACRO),
    Setting("100 classes, most of them rare", partial(classes, count=100, tail=1), [600], MACRO),
    Setting(
        "1,000 classes",
        partial(classes, count=1000, tail=0),
        [HUGE],
        ["f1_macro"],
        held_back=True,
    ),
    Setting("hard topics", partial(topics, skill=0.7, spread=0.5), list(CLUSTERS), ["error"]),
    Setting("easy topics", partial(topics, skill=1.8, spread=0.8), list(CLUSTERS), ["error"]),
    Setting("breast cancer", _cancer, [50, 200], ["f1", "mcc"], held_back=True),
    Setting(
        "breast cancer",
        partial(_cancer, method="predict_proba"),
        [50, 200],
        ["roc_auc", "brier"],
        held_back=True,
    ),
    Setting("digits", _digits, [60, 300], ["f1_macro"], held_back=True),
    Setting("diabetes", _diabetes, [20, 100], ["mse", "rmse", r2], held_back=True),
]


def cells() -> Iterator[tuple[Setting, Any, Any, str]]:
    for setting in SETTINGS:
        for size in setting.sizes:
            for metric in setting.metrics:
                for question in ("one model", "large gap", "twins"):
                    if size != HUGE or question == "one model":
                        yield setting, size, metric, question


def draw(n_rows: int, size: Any, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray | None]:
    """The rows of one test set, and their clusters."""
    if size not in CLUSTERS:
        return rng.integers(n_rows, size=size), None
    clusters = np.repeat(np.arange(len(CLUSTERS[size])), CLUSTERS[size])
    first_rows = PER_CLUSTER * rng.integers(n_rows // PER_CLUSTER, size=len(CLUSTERS[size]))
    return first_rows[clusters] + rng.integers(PER_CLUSTER, size=len(clusters)), clusters


def measure(
    seed: int, cell: tuple[Setting, Any, Any, str], n_trials: int = N_TRIALS
) -> pd.DataFrame:
    setting, size, metric, question = cell
    rng = np.random.default_rng(seed)
    y, a, b = setting.make(rng)
    if question == "twins":  # With each row also the other way round, the models are exactly equal.
        y, a, b = np.concatenate([y, y]), np.concatenate([a, b]), np.concatenate([b, a])
    models = {"A": a} if question == "one model" else {"A": a, "B": b}
    options = {"metric": metric, "higher_is_better": metric is r2 if callable(metric) else None}
    scores = lab.Predictions(y, models, **options).means.to_numpy()
    truth = 0.0 if question == "twins" else scores[0] - scores[1:].sum()

    textbook = textbook_method(metric, alone=len(models) == 1, has_clusters=size in CLUSTERS)
    methods, trials = {"default": None, "textbook": textbook}, []
    while len(trials) < (n_trials // 5 if size == HUGE else n_trials):
        rows, clusters = draw(len(y), size, rng)
        if np.ptp(y[rows]):  # With one class there is no score, and so no trial.
            answers = {name: each[rows] for name, each in models.items()}
            results = lab.Predictions(y[rows], answers, clusters=clusters, **options)
            trials.append(try_methods(methods, results, n_resamples=N_RESAMPLES, rng=rng))

    design = f"{size if size in CLUSTERS else f'{size:,} examples'}, {setting.name}"
    about = {"design": design, "metric": getattr(metric, "__name__", metric), "question": question}
    return pd.DataFrame(
        about
        | {"held_back": setting.held_back, "method": method, "truth": truth}
        | tally(verdicts, truth, one_learner=len(models) == 1)
        for method, verdicts in by_method(methods, trials).items()
    )
