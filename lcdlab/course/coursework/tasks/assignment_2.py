"""Assignment 2: five algorithms and a search, by cross-validation."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import f_classif
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

from lcdlab.course.coursework.keys import Secret
from lcdlab.course.coursework.tasks.clouds import draw_examples
from lcdlab.course.coursework.tasks.task import Task, any_of, as_csv, brief, in_points
from lcdlab.stats import adjust_pvalues, corrected_t, paired_t, unpaired_t

N_FOLDS, N_INNER = 10, 3


def deal(secret: Secret) -> Task:
    choose, random = secret.stream("brief"), secret.stream("data")
    pool = [GaussianNB(), LinearDiscriminantAnalysis(), NearestCentroid()]
    pool += [KNeighborsClassifier(int(choose.choice(k))) for k in ([1, 3, 7], [11, 15, 21])]
    learners = [pool[i] for i in choose.permutation(5)]
    percent = int(choose.choice([90, 92, 94, 96, 98, 99]))
    grid = [choose.randint(*ends) for ends in ((1, 4), (4, 8), (8, 14), (14, 25))]
    # Every fold, outer or inner, has the same size, so a mean of folds equals the pooled error.
    n = N_FOLDS * N_INNER * choose.randint(10, 16)
    places = [choose.permutation(n) for _ in range(3)]
    folds, inner = [place % N_FOLDS for place in places], places[0] // N_FOLDS % N_INNER
    every_row, size, level = np.ones(n, dtype=bool), n // N_FOLDS, percent / 100

    def errors_of(learner: Any, fold: np.ndarray) -> np.ndarray:
        return np.array([mistakes(learner, X, fold != k, fold == k) for k in range(N_FOLDS)]) / size

    def mistakes(learner: Any, columns: np.ndarray, train: np.ndarray, test: np.ndarray) -> int:
        return int(np.sum(learner.fit(columns[train], y[train]).predict(columns[test]) != y[test]))

    def along_grid(rows: np.ndarray, fold: np.ndarray, k: int) -> np.ndarray:
        train, test = rows & (fold != k), rows & (fold == k)
        ranked = X[:, np.argsort(-f_classif(X[train], y[train])[0])]
        return np.array([mistakes(GaussianNB(), ranked[:, :m], train, test) for m in grid])

    # Draw again if a test has no spread, or if a well-known mistake would give the right answer.
    while True:
        table = draw_examples(random, n, n_useful=7, n_all=30)
        X, y = table.to_numpy()[:, :-1], table["label"].to_numpy()
        errors = np.array([errors_of(learner, folds[0]) for learner in learners])
        if np.std(errors[1:] - errors[0], axis=1).min() < 0.01:
            continue
        paired, unpaired = (t(*errors[:2], confidence=level) for t in (paired_t, unpaired_t))
        raw = [corrected_t(errors[0], rival, test_train_ratio=1 / 9).pvalue for rival in errors[1:]]
        holm, bonferroni = (adjust_pvalues(raw, method=name) for name in ("holm", "bonferroni"))
        if abs(paired.low - unpaired.low) < 0.002 or np.max(bonferroni - holm) < 0.02:
            continue
        outer = np.array([along_grid(every_row, folds[0], k) for k in range(N_FOLDS)]) / size
        nested = []
        for k in range(N_FOLDS):
            inside = np.sum([along_grid(folds[0] != k, inner, j) for j in range(N_INNER)], axis=0)
            nested.append(np.unique(outer[k, inside == inside.min()]))  # A tie may go either way.
        if not any(all(map(np.isin, one_setting, nested)) for one_setting in outer.T):
            break

    a, b = (np.concatenate([errors_of(each, fold) for fold in folds]) for each in learners[:2])
    corrected = corrected_t(a, b, test_train_ratio=1 / 9, confidence=level)
    labels = {f"fold_{i + 1}": fold + 1 for i, fold in enumerate(folds)} | {"inner": inner + 1}
    return Task(
        files={
            "brief.md": brief("assignment_2", learners=learners, percent=percent, grid=grid),
            "data.csv": as_csv(table),
            "folds.csv": as_csv(pd.DataFrame(labels)),
        },
        answers={
            "cv_errors": any_of(errors.mean(axis=1)),
            "paired_interval": any_of([paired.low, paired.high]),
            "corrected_interval": any_of([corrected.low, corrected.high]),
            "p_values": any_of([raw, holm], within=0.0021),  # Four times a rounded p-value.
            "search_errors": any_of(outer.mean(axis=0)),
            "nested_errors": any_of(*product(*nested)),
        },
        facts={
            "percent": percent,
            "errors": (100 * errors.mean(axis=1)).tolist(),
            "paired": in_points(paired),
            "corrected": in_points(corrected),
            "holm": np.ravel(holm).tolist(),
            "best_score": 100 * float(outer.mean(axis=0).min()),
            "nested": 100 * float(np.mean([each.mean() for each in nested])),
        },
    )
