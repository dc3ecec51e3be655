"""Every metric by its scikit-learn name, and a user's own function as a metric."""

import re
from difflib import get_close_matches
from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics as sk

from lcdlab.metrics import confusion, means, ranking
from lcdlab.metrics.borrowed import BORROWED, as_metric
from lcdlab.metrics.confusion import counting, counting_positives, macro
from lcdlab.metrics.metric import ERROR_RATE, Metric
from lcdlab.metrics.regression import absolute_error, squared_error
from lcdlab.metrics.scorers import made_scorer
from lcdlab.metrics.top_k import top_k_accuracy
from lcdlab.text import listed

_mean = partial(Metric, prepare=means.mean, is_mean=True, higher_is_better=False)
_regression = partial(_mean, takes="values", limits=(0, np.inf))
_counted = partial(Metric, takes="labels", higher_is_better=True, by_class=True)
_ranked = partial(_counted, takes="scores", two_class=True)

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
    "neg_mean_absolute_error": _regression(name="MAE", per_example=absolute_error),
    "neg_mean_squared_error": _regression(name="MSE", per_example=squared_error),
    "neg_root_mean_squared_error": _regression(
        name="RMSE", per_example=squared_error, prepare=means.root_mean, is_mean=False
    ),
}
for _name, _formula, _out_of in (
    ("precision", confusion.precision, lambda truth, said: said == 1),
    ("recall", confusion.recall, lambda truth, said: truth == 1),
    ("F1", confusion.f1, None),
    ("Jaccard", confusion.jaccard, None),
):
    METRICS[_name.lower()] = _counted(
        name=_name, prepare=counting_positives(_formula), out_of=_out_of, two_class=True
    )
    METRICS[f"{_name.lower()}_macro"] = _counted(
        name=f"macro {_name}", prepare=counting(macro(_formula))
    )

# lcdlab's own "error" is left out: as a user's label, it could mean any error.
SCIKIT_LEARN_NAMES = {key: metric for key, metric in METRICS.items() if key != "error"} | {
    key: as_metric(function, *nature, name=key.removeprefix("neg_").replace("_", " "))
    for key, (function, nature) in BORROWED.items()
}
_ALL = METRICS | SCIKIT_LEARN_NAMES

# These are too many to list: "top_5_accuracy", and so on.
_TOP_K = re.compile(r"top_?([1-9][0-9]{0,8})_accuracy")

# Each also answers to its readable name, and a loss to its name without "neg_".
_SPELLINGS = {"auc": "roc_auc", "brier": "neg_brier_score", "top_k_accuracy": "top_2_accuracy"}
for _key, _metric in _ALL.items():
    for _spelling in (_key, _key.removeprefix("neg_"), _metric.name.lower().replace(" ", "_")):
        _SPELLINGS[_spelling] = _key


def key_of(name: Any) -> str:
    """scikit-learn's name for a metric in any spelling. "error" and "top_5_accuracy" are ours."""
    spelling = re.sub(r"[ -]", "_", str(name).strip().lower())
    if top := _TOP_K.fullmatch(spelling):
        return f"top_{top[1]}_accuracy"
    if spelling not in _SPELLINGS:
        known = [*_SPELLINGS, "top_5_accuracy"]
        near = get_close_matches(spelling, known) or ["error", "f1", "roc_auc"]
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
    key = key_of(metric)
    found = top_k_accuracy(int(top[1])) if (top := _TOP_K.fullmatch(key)) else _ALL[key]
    if higher_is_better not in (None, found.higher_is_better):
        better = "higher" if found.higher_is_better else "lower"
        raise ValueError(
            f"For {found.name}, {better} is better: losses are kept as positive numbers. "
            "Leave higher_is_better out."
        )
    return found


def ready_made(name: str, higher_is_better: bool, *, are_shares: bool) -> Metric:
    """The mean of scores that each example already has."""
    limits = (0.0, 1.0) if are_shares else (-np.inf, np.inf)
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
    is_known = key and function is getattr(sk, name, None)
    limits = find_metric(key).limits if is_known else (-np.inf, np.inf)
    return as_metric(function, bool(higher_is_better), limits, name=readable)
