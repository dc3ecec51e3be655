"""Handing `groups` to a learner that splits its own training data, such as a search."""

from typing import Any

from sklearn import get_config
from sklearn.feature_selection import RFECV
from sklearn.pipeline import Pipeline
from sklearn.utils.metadata_routing import get_routing_for_object


def keywords_for_groups(model: Any) -> list[str]:
    """The keywords of `model.fit` that take the groups. There are none if nothing asks for them."""
    if get_config()["enable_metadata_routing"]:
        return ["groups"] if _asks_for_groups(model, "fit") else []
    if isinstance(model, Pipeline):
        return [f"{name}__{key}" for name, step in model.steps for key in keywords_for_groups(step)]
    # Without routing, only these hand groups to their splitter. Searches have no public base class.
    is_search = all(hasattr(model, name) for name in ("estimator", "cv", "refit"))
    hands_them_on = is_search or isinstance(model, RFECV)
    return ["groups"] if hands_them_on and _asks_for_groups(model.cv, "split") else []


def misses_its_groups(model: Any, *, has_groups: bool) -> bool:
    """Whether some splitter within `model` needs groups that will not reach it."""
    if not hasattr(model, "get_params") or (has_groups and keywords_for_groups(model)):
        return False
    splitters = (part for part in model.get_params().values() if hasattr(part, "get_n_splits"))
    return any(_asks_for_groups(splitter, "split") for splitter in splitters)


def _asks_for_groups(part: Any, method: str) -> bool:
    try:
        return bool(get_routing_for_object(part).consumes(method, ["groups"]))
    except NotImplementedError:  # Some estimators, such as AdaBoost, take no part in routing.
        return False
