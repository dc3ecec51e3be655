"""Every metric by its scikit-learn name, and a user's own function as a metric."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics as sk

from lcdlab.metrics import confusion, means, ranking
from lcdlab.metrics.confusion import counting, macro, of_positives
from lcdlab.metrics.metric import ERROR_RATE, Metric, Scorer
from lcdlab.metrics.scorers import made_scorer
from lcdlab.text import listed

_mean = partial(Metric, prepare=means.mean, is_mean=True, higher_is_better=False)
_regression = partial(_mean, takes="values", limits=(0, np.inf))
_counted = partial(Metric, takes="labels", higher_is_better=True, by_class=True)
_ranked = partial(_counted, takes="scores", two_class=True)


def _squared_error(truth: np.ndarray, values: np.ndarray) -> np.ndarray:
    return (values - truth) ** 2


METRICS = {
    "error": _mean(name=ERROR_RATE, takes="labels", per_example=np.not_equal),
    "accuracy": _mean(name="accuracy", takes="labels", per_example=np.equal, higher_is_better=True),
    "balanced_accuracy": _counted(
        name="balanced accuracy", prepare=counting(confusion.balanced_accuracy)
    ),
    "matthews_corrcoef": _counted(name="MCC", prepare=counting(confusion.mcc), limits=(-1, 1)),
    "roc_auc": _ranked(name="ROC AUC", prepare=ranking.roc_auc),
    "average_precision": _ranked(name="average precision", prepare=ranking.average_precision),
    "neg_log_loss": _mean(
        name="log loss",
        takes="probabilities",
        per_example=means.log_loss,
        if_wrong=means.log_loss_if_wrong,
        limits=(0, np.inf),
    ),
    "neg_brier_score": _mean(
        name="Brier score",
        takes="probabilities",
        per_example=means.brier,
        if_wrong=means.brier_if_wrong,
        limits=(0, 2),
    ),
    "neg_mean_absolute_error": _regression(
        name="MAE", per_example=lambda truth, values: np.abs(values - truth)
    ),
    "neg_mean_squared_error": _regression(name="MSE", per_example=_squared_error),
    "neg_root_mean_squared_error": _regression(
        name="RMSE", per_example=_squared_error, prepare=means.root_mean, is_mean=False
    ),
}
for _name, _formula, _out_of in (
    ("precision", confusion.precision, lambda truth, said: said == 1),
    ("recall", confusion.recall, lambda truth, said: truth == 1),
    ("F1", confusion.f1, None),
    ("Jaccard", confusion.jaccard, None),
):
    METRICS[_name.lower()] = _counted(
        name=_name, prepare=counting(of_positives(_formula)), out_of=_out_of, two_class=True
    )
    METRICS[f"{_name.lower()}_macro"] = _counted(
        name=f"macro {_name}", prepare=counting(macro(_formula))
    )


def _calling(
    function: Callable[..., float],
    higher_is_better: bool,
    limits: tuple[float, float],
    *,
    name: str,
) -> Metric:
    def prepare(truth: np.ndarray, answers: np.ndarray) -> Scorer:
        def score(weights: np.ndarray) -> float:
            counts = weights.astype(np.int64)
            if not np.array_equal(counts, weights):
                return float(function(truth, answers, sample_weight=weights))
            return float(function(truth.repeat(counts, axis=0), answers.repeat(counts, axis=0)))

        return lambda weights: np.apply_along_axis(score, -1, weights)

    return Metric(
        name=name,
        higher_is_better=higher_is_better,
        takes="anything",
        prepare=prepare,
        limits=limits,
    )


def _auc_of_many_classes(truth: np.ndarray, chances: np.ndarray, **options: Any) -> float:
    if chances.ndim > 1 and len(np.unique(truth)) < chances.shape[1]:
        return np.nan  # A resample can lack a class.
    two_columns = chances.shape[1:] == (2,)
    return sk.roc_auc_score(truth, chances[:, 1] if two_columns else chances, **options)


# scikit-learn's other scorers go through its own, slower, functions.
_LOSS, _RATE, _UP_TO_ONE = (False, (0, np.inf)), (True, (0.0, 1.0)), (True, (-np.inf, 1.0))
_BORROWED: dict[str, tuple[Callable[..., float], tuple[bool, tuple[float, float]]]] = {
    "r2": (sk.r2_score, _UP_TO_ONE),
    "explained_variance": (sk.explained_variance_score, _UP_TO_ONE),
    "neg_median_absolute_error": (sk.median_absolute_error, _LOSS),
    "neg_mean_absolute_percentage_error": (sk.mean_absolute_percentage_error, _LOSS),
    "neg_mean_squared_log_error": (sk.mean_squared_log_error, _LOSS),
    "neg_root_mean_squared_log_error": (sk.root_mean_squared_log_error, _LOSS),
    "neg_max_error": (sk.max_error, _LOSS),
    "neg_mean_poisson_deviance": (sk.mean_poisson_deviance, _LOSS),
    "neg_mean_gamma_deviance": (sk.mean_gamma_deviance, _LOSS),
    "d2_absolute_error_score": (sk.d2_absolute_error_score, _UP_TO_ONE),
}
for _way in ("ovr", "ovo"):
    for _suffix, _average in (("", "macro"), ("_weighted", "weighted")):
        _auc = partial(_auc_of_many_classes, multi_class=_way, average=_average)
        _BORROWED[f"roc_auc_{_way}{_suffix}"] = _auc, _RATE
for _name in ("precision", "recall", "f1", "jaccard"):
    for _average in ("micro", "weighted"):
        _function = partial(getattr(sk, f"{_name}_score"), average=_average, zero_division=0)
        _BORROWED[f"{_name}_{_average}"] = _function, _RATE


# lcdlab's own "error" is left out: as a user's label, it could mean any error.
SCIKIT_LEARN_NAMES = {key: metric for key, metric in METRICS.items() if key != "error"} | {
    key: _calling(function, *nature, name=key.removeprefix("neg_").replace("_", " "))
    for key, (function, nature) in _BORROWED.items()
}
_ALL = METRICS | SCIKIT_LEARN_NAMES

# Each also answers to its readable name, and a loss to its name without "neg_".
_SPELLINGS = {"auc": "roc_auc", "brier": "neg_brier_score"}
for _key, _metric in _ALL.items():
    for _spelling in (_key, _key.removeprefix("neg_"), _metric.name.lower().replace(" ", "_")):
        _SPELLINGS[_spelling] = _key


def key_of(name: Any) -> str:
    """scikit-learn's name for a metric in any of its spellings, or "error" for the error rate."""
    spelling = re.sub(r"[ -]", "_", str(name).strip().lower())
    if spelling not in _SPELLINGS:
        near = get_close_matches(spelling, _SPELLINGS) or ["error", "f1", "roc_auc"]
        raise ValueError(
            f"There is no metric {name!r}. Try {listed(map(repr, near), 'or')}. For one of your "
            "own, give evaluate a scorer, or Predictions a function of (y_true, y_pred)."
        )
    return _SPELLINGS[spelling]


def find_metric(metric: Any, higher_is_better: bool | None = None) -> Metric:
    """The metric of that name, or the one that calls ``metric(y_true, y_pred)``."""
    if higher_is_better is not None and not isinstance(higher_is_better, bool | np.bool_):
        raise TypeError(f"higher_is_better must be True or False, not {higher_is_better!r}.")
    if callable(metric):
        return _from_function(metric, higher_is_better)
    found = _ALL[key_of(metric)]
    if higher_is_better not in (None, found.higher_is_better):
        better = "higher" if found.higher_is_better else "lower"
        raise ValueError(
            f"For {found.name}, {better} is better: losses are kept as positive numbers. "
            "Leave higher_is_better out."
        )
    return found


def ready_made(name: str, higher_is_better: bool, *, are_marks: bool) -> Metric:
    """The mean of scores that each example already has."""
    limits = (0.0, 1.0) if are_marks else (-np.inf, np.inf)
    return _mean(name=name, takes="values", higher_is_better=higher_is_better, limits=limits)


def _from_function(function: Any, higher_is_better: bool | None) -> Metric:
    if made_scorer(function):
        raise TypeError("A scorer needs a model. Pass its name, or a function of (y_true, y_pred).")
    plain = getattr(function, "func", function)  # It may be a partial.
    name = getattr(plain, "__name__", "score")
    if higher_is_better is None:
        raise ValueError(
            f"Say which way {name} points: higher_is_better=True for a score such as accuracy, or "
            "higher_is_better=False for a loss."
        )
    readable = "score" if name == "<lambda>" else name.replace("_", " ")
    # Options such as normalize=False change a function's range, so only a bare one is looked up.
    key = _SPELLINGS.get(name, _SPELLINGS.get(re.sub("_score(_loss)?$", "", name)))
    limits = _ALL[key].limits if key and function is getattr(sk, name, None) else (-np.inf, np.inf)
    return _calling(function, bool(higher_is_better), limits, name=readable)
