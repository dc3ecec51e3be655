"""Whether a learner is known to choose its own hyperparameters whenever it is fitted."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn import linear_model as lm
from sklearn.feature_selection import RFECV
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import TunedThresholdClassifierCV

GRIDS = ("param_grid", "param_distributions", "search_spaces")
# These have a search built in. A `cv` alone is no sign of one: a stack and a calibrator have it.
TUNE_THEMSELVES = (
    *(lm.LogisticRegressionCV, lm.RidgeCV, lm.RidgeClassifierCV, lm.LassoCV, lm.ElasticNetCV),
    *(lm.LarsCV, lm.MultiTaskLassoCV, lm.MultiTaskElasticNetCV, lm.OrthogonalMatchingPursuitCV),
    *(RFECV, TunedThresholdClassifierCV),
)


def is_tuned(value: Any) -> bool:
    """Whether it is, or holds, a search that has a choice to make."""
    if isinstance(value, list | tuple):
        return any(map(is_tuned, value))
    if isinstance(value, type | FrozenEstimator) or not hasattr(value, "get_params"):
        return False
    parameters = value.get_params(deep=False)
    if parameters.get("prefit") or (isinstance(cv := parameters.get("cv"), str) and cv == "prefit"):
        return False  # It was fitted beforehand, on data that we know nothing of.
    return _searches(value, parameters) or is_tuned(list(parameters.values()))


def _searches(estimator: Any, parameters: dict[str, Any]) -> bool:
    if isinstance(estimator, TUNE_THEMSELVES):
        penalties: Any = parameters.get("alphas", parameters.get("Cs"))
        return np.ndim(penalties) == 0 or np.size(penalties) > 1
    grid = next((parameters[name] for name in GRIDS if name in parameters), None)
    return "cv" in parameters and parameters.get("n_iter") != 1 and _has_a_choice(grid)


def _has_a_choice(grid: Any) -> bool:
    if isinstance(grid, list | tuple):
        return len(grid) > 1 or any(map(_has_a_choice, grid))
    choices = grid.values() if isinstance(grid, Mapping) else ()
    return any(not hasattr(each, "__len__") or len(each) > 1 for each in choices)
