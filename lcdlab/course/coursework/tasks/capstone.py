"""The capstone: one question, a hidden truth, and a trap that the student is not told of."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from lcdlab.checks import warnings_silenced
from lcdlab.course.coursework.keys import Secret
from lcdlab.course.coursework.tasks.instruments import Instrument, World, draw_world
from lcdlab.course.coursework.tasks.task import Task, as_csv, brief, in_points
from lcdlab.fitting import evaluate
from lcdlab.stats import compare

N_FRESH_SETS, N_FRESH_TESTS = 100, 600
STORIES = [
    ("A clinic", "scan", "patient", "shows a disease"),
    ("A factory", "reading", "machine", "shows a fault"),
    ("A farm", "soil sample", "field", "is polluted"),
    ("A water company", "water sample", "well", "is unsafe"),
    ("A wildlife park", "recording", "bird", "shows an infection"),
]


def deal(secret: Secret) -> Task:
    # The brief has a stream of its own, so none of its words or numbers depends on the trap.
    choose, random = secret.stream("brief"), secret.stream("data")
    story = STORIES[choose.randint(len(STORIES))]
    n, width = choose.randint(240, 320), choose.randint(300, 360)
    kept, k, margin = choose.randint(25, 36), int(choose.choice([7, 9, 11])), choose.randint(3, 6)

    world = draw_world(secret.stream("world"), width)
    # Each test set needs several units, and several of the 1s.
    n_folds = 5 if world.trap in ("groups", "rare_class") else 10
    y, unit = world.labels_and_units(n, random)
    X = np.hstack([instrument.read(y, unit, random) for instrument in world.instruments])
    table = pd.DataFrame(X, columns=[f"{side}{j + 1}" for side in "ab" for j in range(width)])
    table = pd.concat([pd.DataFrame({story[2]: unit + 1, "label": y}), table], axis=1)

    def analysis(*, careless: bool) -> dict[str, Any]:
        """The careless analysis makes only the one mistake that this world punishes."""
        slip, methods = world.trap if careless else None, {}
        for name, columns in zip("AB", np.split(np.arange(2 * width), 2), strict=True):
            if slip == "selection":
                columns = columns[_best(X[:, columns], y, kept)]
            take = FunctionTransformer(np.take, kw_args={"indices": columns, "axis": 1})
            methods[name] = make_pipeline(take, SelectKBest(k=kept), KNeighborsClassifier(k))
        with warnings_silenced():
            scores = evaluate(
                methods,
                X,
                y,
                cv=n_folds,
                repeats=10 if slip == "near_equal" else 3,
                scoring="accuracy" if slip == "rare_class" else "balanced_accuracy",
                groups=unit if world.trap == "groups" and not careless else None,
                stratify=True,
                rng=secret.stream("folds").randint(2**31 - 1),
            )
            found = compare(scores, "A", "B", method="paired" if slip == "near_equal" else None)
        return in_points(found) | {"scores": (100 * scores.means).tolist()}

    words = dict(zip(("client", "example", "unit", "finding"), story, strict=True))
    return Task(
        files={
            "brief.md": brief("capstone", **words, width=width, kept=kept, k=k, margin=margin),
            "data.csv": as_csv(table),
        },
        facts={
            "trap": world.trap,
            "truth": _truth(world, n - n // n_folds, kept, k, secret.stream("truth")),
            "sound": analysis(careless=False),
            "naive": analysis(careless=True),
            "margin": margin,
            "n_folds": n_folds,
            "n": n,
            "n_positive": int(y.sum()),
            "n_units": len(set(unit)),
            "unit": words["unit"],
        },
    )


def _best(X: np.ndarray, y: np.ndarray, kept: int) -> np.ndarray:
    return np.argsort(f_classif(X, y)[0])[-kept:]


def _truth(world: World, n: int, kept: int, k: int, random: np.random.RandomState) -> Any:
    """Balanced accuracy in percent, over fresh training sets of `n` rows and on new units."""
    y_new = np.arange(N_FRESH_TESTS) % 2  # With equal classes, accuracy is balanced accuracy.

    def score(instrument: Instrument, y: np.ndarray, unit: np.ndarray) -> float:
        X = instrument.read(y, unit, random)
        best = _best(X, y, kept)
        only_best = replace(instrument, loading=instrument.loading[best])
        X_new = only_best.read(y_new, np.arange(N_FRESH_TESTS), random)
        model = KNeighborsClassifier(k, algorithm="brute").fit(X[:, best].astype(float), y)
        return 100 * float(np.mean(model.predict(X_new.astype(float)) == y_new))

    fresh = (world.labels_and_units(n, random) for _ in range(N_FRESH_SETS))
    scores = np.array([[score(each, *rows) for each in world.instruments] for rows in fresh])
    gaps = scores[:, 0] - scores[:, 1]
    return {
        "value": float(gaps.mean()),
        "stderr": float(gaps.std(ddof=1) / np.sqrt(N_FRESH_SETS)),
        "scores": scores.mean(axis=0).tolist(),
        "n_train": n,
        "n_sets": N_FRESH_SETS,
    }
