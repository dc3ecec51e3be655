"""The audit's settings in the LCD world, where a model's true score is an exact sum."""

import copy
import itertools
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LogisticRegression

import lcdlab as lab

N_TRIALS = 1000
N_RESAMPLES = 399
POOL = 60
MAIN_METRICS = ("error", "f1", "roc_auc", "log_loss")
OTHER_METRICS = (
    *("balanced_accuracy", "precision", "recall", "f1_macro", "mcc"),
    *("average_precision", "brier", "rmse"),
)
# The test set's size, its share of zeros, and the noise. They expect from 5 to 500 positives.
PLAIN = {
    **{f"{n:,} examples": (n, 0.5, 0.125) for n in (30, 120, 300, 1000)},
    **{f"{n:,} examples, 5% positive": (n, 0.05, 0.125) for n in (100, 400, 2400)},
    "1,000 examples, little noise": (1000, 0.5, 0.02),
}
CLUSTERS = {
    "5 clusters of 60": [60] * 5,
    "15 clusters of 20": [20] * 15,
    "50 clusters of 10": [10] * 50,
    "150 clusters of 5": [5] * 150,
    "60 uneven clusters": [2] * 40 + [10] * 16 + [80] * 4,
}
SHOWN_CLUSTERS = ("15 clusters of 20", "150 clusters of 5")
QUESTIONS = ("one model", "large gap", "twins", "small gap")
HIDDEN_SEGMENT = {"small gap": "e", "large gap": "g"}
SHOWN_WITH_RIVALS = "300 examples"
RIVALS = {
    "error": ("paired", "bootstrap", "permutation"),
    "f1": ("permutation",),
    "roc_auc": ("bootstrap",),
}


class Probabilities(LogisticRegression):
    """Logistic regression as a regressor of the label, for RMSE."""

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.predict_proba(X)[:, 1]


@cache
def fitted(world: lab.LCD, run: int, *, regressor: bool) -> dict[str, Any]:
    """A model; its twin, which reads the coins in reverse; and two that cannot see a segment."""
    kind = Probabilities if regressor else LogisticRegression
    data = world.sample(round(40 / world.zero_share), rng=run)
    model = kind().fit(data.X, data.y)
    twin = copy.deepcopy(model)
    twin.coef_[:, 7:] = model.coef_[:, :6:-1]
    blind = {
        gap: kind().fit(data.X * (np.arange(11) != "abcdefg".index(segment)), data.y)
        for gap, segment in HIDDEN_SEGMENT.items()
    }
    return {"A": model, "twins": twin} | blind


def textbook_method(metric: Any, *, alone: bool, has_clusters: bool) -> str:
    """What a careful reader of the lessons would use."""
    if metric == "error" and not has_clusters:
        return "wilson" if alone else "mcnemar"
    if metric in ("error", "log_loss", "brier", "mae", "mse"):
        return "mean" if alone else "paired"
    return "delong" if metric == "roc_auc" else "bootstrap"


def ignoring_clusters(results: lab.Predictions) -> lab.Estimate:
    return lab.compare(lab.Predictions(results.y_true, results.predicted), "A", "B")


def t_over_runs(results: lab.Predictions) -> lab.Estimate:
    """Welch's test on the runs' scores, which misses the luck of the test set."""
    a, b = results.marked.run_scores.values()
    test = stats.ttest_ind(a, b, equal_var=False)
    low, high = test.confidence_interval()
    numbers = {"estimate": a.mean() - b.mean(), "low": low, "high": high, "pvalue": test.pvalue}
    return lab.Estimate(method="unpaired", confidence=0.95, **numbers)


def middle_of_posterior(results: lab.Predictions) -> lab.Estimate:
    """The central 95% of the Dirichlet posterior, judged as an interval."""
    seed = int(results.y_true @ np.arange(len(results)))
    draws = lab.posterior(results, "A", "B", margin=0.01, n_draws=2000, rng=seed).draws
    low, middle, high = np.quantile(draws, [0.025, 0.5, 0.975])
    return lab.Estimate(method="mcnemar", confidence=0.95, estimate=middle, low=low, high=high)


def cells() -> Iterator[dict[str, Any]]:
    def cell(design: str, metric: str, question: str, **settings: Any) -> dict[str, Any]:
        plain = {"n": 300, "world": lab.LCD(n_irrelevant=4), "n_runs": 1, "others": {}}
        return {"design": design, "metric": metric, "question": question} | plain | settings

    asked = [*itertools.product(MAIN_METRICS, QUESTIONS)]
    asked += itertools.product(OTHER_METRICS, QUESTIONS[:2])
    for (design, (n, share, noise)), (metric, question) in itertools.product(PLAIN.items(), asked):
        world = lab.LCD(n_irrelevant=4, zero_share=share, noise=noise)
        is_shown = question != "one model" and design == SHOWN_WITH_RIVALS
        rivals = RIVALS.get(metric, ()) if is_shown else ()
        yield cell(design, metric, question, n=n, world=world, others={m: m for m in rivals})
    for (design, sizes), metric, question in itertools.product(CLUSTERS.items(), RIVALS, QUESTIONS):
        others = {}
        if metric == "error" and question != "one model" and design in SHOWN_CLUSTERS:
            others = {"permutation": "permutation", "ignoring clusters": ignoring_clusters}
        yield cell(design, metric, question, n=sizes, others=others)
    for n_runs, n, question in itertools.product((2, 3, 10), (300, 3000), QUESTIONS):
        others = {} if question == "one model" else {"t test over runs": t_over_runs}
        design = f"{n_runs} runs on {n:,} examples"
        yield cell(design, "error", question, n=n, n_runs=n_runs, others=others)
    rare = lab.LCD(n_irrelevant=4, zero_share=0.05)
    for question in QUESTIONS:
        yield cell("5,000 examples, 5% positive", "roc_auc", question, n=5000, world=rare)
        yield cell("500 clusters of 3", "roc_auc", question, n=[3] * 500)
    for question in QUESTIONS[:3]:
        yield cell("3 runs, 100 examples, 5% positive", "f1", question, n=100, n_runs=3, world=rare)
    for question in QUESTIONS[1:]:
        yield cell(SHOWN_WITH_RIVALS, "error", question, methods={"posterior": middle_of_posterior})


def measure(seed: int, cell: dict[str, Any], n_trials: int = N_TRIALS) -> pd.DataFrame:
    regressor, question = cell["metric"] == "rmse", cell["question"]
    runs = range(POOL) if cell["n_runs"] > 1 else [0]
    pool = [fitted(cell["world"], run, regressor=regressor) for run in runs]
    models = {"A": [each["A"] for each in pool]}
    if question != "one model":
        models["B"] = [each[question] for each in pool]
    textbook = textbook_method(
        cell["metric"], alone=len(models) == 1, has_clusters=np.ndim(cell["n"]) > 0
    )
    if cell["n_runs"] > 1:
        textbook = "bootstrap"
    result = lab.studies.audit_examples(
        models,
        world=cell["world"],
        methods=cell.get("methods") or {"default": None, "textbook": textbook} | cell["others"],
        n_trials=n_trials,
        n_resamples=N_RESAMPLES,
        rng=seed,
        **{key: cell[key] for key in ("metric", "n", "n_runs")},
    )
    labels = {key: cell[key] for key in ("design", "metric", "question")}
    if result.interrupted:
        raise SystemExit("Interrupted, so the table stays as it was.")
    table = result.table.reset_index().assign(**labels, truth=result.truth, held_back=False)
    return table[[*labels, "held_back", "method", "truth", *result.table.columns]]
