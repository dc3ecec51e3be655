"""Small results of every kind, which a release and every later one can build alike."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab


def to_save() -> dict[str, Any]:
    """Between them, they use every field of the saved files. Nothing in them is random."""
    rows = np.arange(6)
    folds = lab.Design.from_splits([(np.delete(rows, test), test) for test in np.split(rows, 3)])
    wrong = {"svm": [[0, 1], [0, 0], [1, 1]], ("tree", 2): [[1, 1], [0, 1], [0, 0]]}
    outcomes = {name: tuple(np.array(marks, dtype=bool)) for name, marks in wrong.items()}
    errors = pd.DataFrame([np.mean(marks, axis=1) for marks in wrong.values()]).T
    errors.columns = pd.Index(list(wrong), tupleize_cols=False)
    losses = {"ridge": [-54.5, -50.25, np.nan, -52, -51], "lasso": [-55, -51, -np.inf, -53, -50]}
    y = pd.Series(["spam", "ham", "ham", "spam"], pd.date_range("2024-01-01", periods=4))
    chances = np.array([[0.25, 0.75], [0.5, 0.5], [0.875, 0.125], [0.375, 0.625]])
    runs = {"net": {1: chances, 2: chances[::-1]}, "bayes": chances}
    accuracies = pd.DataFrame({"a": [0.9, np.nan], "é": [0.8, 0.7]}, ["iris", "wine"])
    return {
        "scores_with_outcomes": lab.Scores(
            errors, higher_is_better=False, design=folds, metric="error rate", outcomes=outcomes
        ),
        "scores_in_time_order": lab.Scores(
            losses,
            higher_is_better=True,
            design=lab.Design(n_splits=5, time_ordered=True, grouped=True, test_train_ratio=0.5),
            metric="neg_root_mean_squared_error",
        ),
        "scores_of_halves": lab.Scores(
            losses, higher_is_better=True, design=lab.Design(n_splits=5, n_halvings=2)
        ),
        "predictions_with_runs": lab.Predictions(
            y, runs, metric="roc_auc", positive="spam", clusters=["x", "x", 2, 2]
        ),
        "predictions_marked": lab.Predictions.from_scores(
            {"a": [0, 50, 100], "b": [0, 0, 100]}, higher_is_better=False, metric="error rate"
        ),
        "benchmark": lab.Benchmark(accuracies, higher_is_better=True, metric="accuracy"),
    }


def results() -> dict[str, Any]:
    """What each call returns. The docs show these objects' attributes, and seldom their classes."""
    world, twins = lab.LCD(), lab.twins("naive_bayes")
    data = world.sample(300, rng=0)
    model = {"bayes": BernoulliNB().fit(data.X, data.y)}
    with warnings.catch_warnings(action="ignore", category=lab.StatisticsWarning):
        scores = lab.evaluate(twins, data.X, data.y, rng=0)
        benchmark = lab.studies.draw_benchmark({"a": 0.1, "b": 0.5}, 8, rng=0)
        return {
            "LCD": world,
            "sample": data,
            "evaluate": scores,
            "design": scores.design,
            "Predictions": to_save()["predictions_with_runs"],
            "Benchmark": benchmark,
            "compare": lab.compare(scores, *twins),
            "compare_all": lab.compare_all(scores),
            "best_set": lab.best_set(scores),
            "posterior": lab.posterior(scores, *twins, margin=0.01),
            "friedman": lab.friedman(benchmark),
            "report": lab.report(scores),
            "report of a benchmark": lab.report(benchmark),
            "report of metrics": lab.report({"error": scores}),
            "audit": (audit := lab.audit(twins, n_trials=5, rng=0)),
            "audit's target": audit.target,
            "audit_examples": lab.studies.audit_examples(model, world=world, n_trials=2, rng=0),
        }
