"""Keeping groups whole within a learner that splits its own training data, such as a search.

Every part of the learner that has a `cv` is found. One that is fitted on the training set as it
stands is given its splits as row numbers. One that sees other rows, such as a search within a
search, is given a group splitter, and scikit-learn's metadata routing takes the groups to it.
"""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

from sklearn import compose, config_context, ensemble, get_config, multioutput, pipeline
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GroupKFold,
    GroupShuffleSplit,
    StratifiedGroupKFold,
)
from sklearn.multiclass import OneVsRestClassifier

from lcdlab.fitting.groups import count_cut, group_numbers, splits_by, takes_groups

DEFAULT_FOLDS = 5  # What scikit-learn means by cv=None,
CHAINS = (multioutput.ClassifierChain, multioutput.RegressorChain)  # but these do not split then.
STACKS = (ensemble.StackingClassifier, ensemble.StackingRegressor)
# These fit the estimators within them on all their own rows, in the same order.
PASS_ROWS_ON = (
    *(pipeline.Pipeline, pipeline.FeatureUnion, compose.ColumnTransformer),
    *(compose.TransformedTargetRegressor, ensemble.VotingClassifier, ensemble.VotingRegressor),
    *(multioutput.MultiOutputClassifier, multioutput.MultiOutputRegressor, *CHAINS),
    *(OneVsRestClassifier, FixedThresholdClassifier, SelectFromModel, RFE),
)


class GroupsAtRisk(ValueError):
    """An inner cross-validation would cut groups, or cannot be told what they are."""


def fit_with_groups(model: Any, X: Any, y: Any, groups: Any, *, stratify: bool) -> None:
    """Fit `model` with inner splits that keep groups whole. It is changed, so pass a copy."""
    needs_routing = _keep_groups_whole(model, X, y, groups, stratify=stratify)
    if needs_routing or (get_config()["enable_metadata_routing"] and takes_groups(model)):
        with config_context(enable_metadata_routing=True):
            model.fit(X, y, groups=groups)
    else:
        model.fit(X, y)


def _keep_groups_whole(model: Any, X: Any, y: Any, groups: Any, *, stratify: bool) -> bool:
    """Set each `cv` within `model`, and say whether any needs the groups to be routed to it."""
    routed = []
    for part, sees_all_rows in list(_parts_that_split(model)):
        cv = _for_groups(part.get_params(deep=False)["cv"], stratify)
        if sees_all_rows:
            cv = list(splits_by(cv, X, y, groups) if hasattr(cv, "split") else cv)
            numbers = group_numbers(groups)
            is_safe = not any(count_cut(split, numbers) for split in cv)
        else:
            is_safe = takes_groups(cv, "split")
            routed.append(part)
        if not is_safe:
            raise GroupsAtRisk(
                f"The cv of its {type(part).__name__} does not keep groups whole, so it would "
                "reward remembering them. Give it a number of folds, as in cv=3, and evaluate "
                "keeps them whole."
            )
        part.set_params(cv=cv)
    for part in routed:
        asks = takes_groups(part) or takes_groups(part, "fit_transform")
        if not (asks and takes_groups(model)):
            raise _out_of_reach(type(part).__name__)
    return bool(routed)


def needs_groups(model: Any) -> bool:
    """Whether some splitter within `model` cannot work without them."""
    parameters = model.get_params() if hasattr(model, "get_params") else {}
    splitters = (part for part in parameters.values() if hasattr(part, "get_n_splits"))
    return any(takes_groups(splitter, "split") for splitter in splitters)


def _parts_that_split(value: Any, sees_all_rows: bool = True) -> Iterator[tuple[Any, bool]]:
    """Each estimator that cross-validates, and whether it is fitted on the whole training set."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from _parts_that_split(item, sees_all_rows)
    elif hasattr(value, "get_params") and not isinstance(value, type | FrozenEstimator):
        parameters = value.get_params(deep=False)
        splits = "cv" in parameters and _means_splitting(value, parameters.pop("cv"))
        if splits:
            yield value, sees_all_rows
        _check_within_reach(value, parameters)
        # imbalanced-learn's pipelines add and drop rows.
        resamples = any(hasattr(step, "fit_resample") for _, step in parameters.get("steps", ()))
        passes_on = isinstance(value, PASS_ROWS_ON) and not (splits or resamples)
        for name, inner in parameters.items():
            # A stack's final estimator is fitted on one prediction for each row.
            same_rows = passes_on or name == "final_estimator"
            yield from _parts_that_split(inner, sees_all_rows and same_rows)


def _check_within_reach(estimator: Any, parameters: dict[str, Any]) -> None:
    if isinstance(estimator, STACKS):  # It would hand the groups to its final estimator too.
        for part, _ in _parts_that_split(parameters["estimators"]):
            raise _out_of_reach(type(part).__name__)
    grids = parameters.get("param_grid", parameters.get("param_distributions", []))
    for grid in grids if isinstance(grids, list | tuple) else [grids]:
        # A search would put its own choice in the place of a cv that we set.
        for name, choices in grid.items() if isinstance(grid, dict) else ():
            replaced = estimator.get_params().get(f"estimator__{name}")
            if name.split("__")[-1] == "cv" or any(_parts_that_split([replaced, choices])):
                raise _out_of_reach(f"grid's {name!r}")


def _means_splitting(estimator: Any, cv: Any) -> bool:
    if cv is None:
        return not isinstance(estimator, CHAINS)
    return int(cv) >= 2 if isinstance(cv, Integral) else not isinstance(cv, str)  # As in "prefit".


def _for_groups(cv: Any, stratify: bool) -> Any:
    """A number becomes a splitter that keeps groups whole. The user's own splits stay."""
    if cv is None or isinstance(cv, Integral):
        return (StratifiedGroupKFold if stratify else GroupKFold)(cv or DEFAULT_FOLDS)
    if isinstance(cv, float):
        return GroupShuffleSplit(1, test_size=cv, random_state=0)
    return cv


def _out_of_reach(name: str) -> GroupsAtRisk:
    return GroupsAtRisk(
        f"Its {name} cross-validates within another estimator, where scikit-learn cannot hand it "
        "the groups. Take it out of that estimator, and evaluate it as a learner of its own, or "
        "put in its place one that has no cv."
    )
