"""Any metric's true value: the metric on every possible example, weighted by its probability."""

import inspect
from typing import Any

import numpy as np
from sklearn import metrics as sk

from lcdlab.data.dataset import Dataset
from lcdlab.data.patterns import MAX_ENUMERATED_ATTRIBUTES, decode
from lcdlab.data.rbf import as_kernel_machine
from lcdlab.data.truth import ask, check_model, in_batches, says_zero_by_code
from lcdlab.data.world import LCD
from lcdlab.metrics.catalogue import find_metric
from lcdlab.metrics.encoding import encode
from lcdlab.metrics.metric import Metric

# Any other function is given the model's labels, which would be wrong for these.
OF_SCORES = (
    (sk.roc_auc_score, "roc_auc"),
    (sk.average_precision_score, "average_precision"),
    (sk.log_loss, "log_loss"),
    (sk.brier_score_loss, "brier"),
    (sk.top_k_accuracy_score, "top_k_accuracy"),
)


def true_score(model: Any, population: Dataset | LCD, metric: Any) -> float:
    """The score that a fitted model would get on an endless test set from `population`.

    Parameters
    ----------
    model : fitted estimator
        Fitted on ``data.y``, where the digit 0 is the positive class, 1. As in scikit-learn,
        ROC AUC, average precision and top-k accuracy use its `decision_function`, or else
        `predict_proba`; log loss and the Brier score use `predict_proba`; and the other metrics
        use `predict`. There are two classes, so the only k is 1.
    population : LCD or Dataset
        As in `true_error`.
    metric : str or callable
        Any name that `Predictions` takes, or a function of (y_true, y_pred). Your own function
        gets the answers of `predict`, and on an `LCD` it must also take `sample_weight`.

    Returns
    -------
    float
        A loss is a positive number, under any of its names.

    Notes
    -----
    Each input pattern gets two rows, one for each class, weighted by their probabilities. The
    model is asked about each pattern once, so it must be deterministic.

    Examples
    --------
    >>> import lcdlab as lab
    >>> from sklearn.naive_bayes import BernoulliNB
    >>> world = lab.LCD(n_irrelevant=0, zero_share=0.05)
    >>> data = world.sample(1000, rng=0)
    >>> model = BernoulliNB().fit(data.X, data.y)
    >>> [round(lab.true_score(model, world, m), 2) for m in ("accuracy", "f1", "roc_auc")]
    [0.96, 0.5, 0.94]
    """
    check_model(model, population)
    metric = "roc_auc" if str(metric).startswith("roc_auc_ov") else metric  # There are two classes.
    metric = next((name for function, name in OF_SCORES if metric is function), metric)
    found = find_metric(metric, True if callable(metric) else None)
    if callable(metric) and isinstance(population, LCD):
        _check_takes_weights(metric)
    if isinstance(population, Dataset) and population.n_attributes > MAX_ENUMERATED_ATTRIBUTES:
        asking = _way_to_ask(model, found)
        answers = np.concatenate([ask(model, asking, X) for X in in_batches(population.X)])
        y, weights = population.y, np.ones(len(population))
    else:
        codes, zeros, others = population._tally
        answers = answers_by_code(model, found, codes, population.n_attributes)
        answers = np.concatenate([answers, answers])
        y, weights = np.repeat([1, 0], len(codes)), np.concatenate([zeros, others])
    if found.by_class and not (weights[y == 1].any() and weights[y == 0].any()):
        raise ValueError(f"This population has only one class, so {found.name} has no meaning.")
    truth, columns = encode(found, y, {"the model": answers})
    return float(found.prepare(truth, columns["the model"])(weights))


def answers_by_code(model: Any, metric: Metric, codes: np.ndarray, d: int) -> np.ndarray:
    if metric.takes == "labels":
        return says_zero_by_code(model, codes, d).astype(int)
    asking = _way_to_ask(model, metric)
    if asking == "decision_function" and (machine := as_kernel_machine(model)):
        return machine.decide_all_patterns()[codes]
    return np.concatenate([ask(model, asking, decode(batch, d)) for batch in in_batches(codes)])


def _way_to_ask(model: Any, metric: Metric) -> str:
    ways = {"scores": ["decision_function", "predict_proba"], "probabilities": ["predict_proba"]}
    for way in ways.get(metric.takes, ["predict"]):
        if hasattr(model, way):
            return way
    raise TypeError(
        f"{metric.name} needs {metric.takes}, but {type(model).__name__} has no predict_proba."
    )


def _check_takes_weights(function: Any) -> None:
    parameters = inspect.signature(function).parameters
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    if "sample_weight" not in parameters and not takes_any:
        raise TypeError(
            "An exact score weights each pattern by its probability, so the function must take "
            "sample_weight. Or use a large finite population, such as world.sample(100_000)."
        )
