"""What a source records, completed by what the caller says. Neither may contradict the other."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_count, check_positive, option, warn
from lcdlab.reading.request import Request
from lcdlab.results.splits.design import Design, ratios_agree
from lcdlab.results.splits.scores import Scores

DIRECTION = "higher_is_better"


def how_to_give_the_ratio() -> str:
    return (
        f"For k-fold, repeated or not, pass the number of folds, as in {option('n_folds', 10)}. "
        f"For other splits, pass test over training size, as in {option('test_train_ratio', 0.5)}."
    )


def completed(
    request: Request, table: pd.DataFrame, metric: str, higher: bool | None, design: Design | None
) -> Scores:
    """`higher` and `design` are what the source records of the direction and the splits."""
    design = stated_design(request, design or Design(n_splits=len(table)))
    sizes = f" Nor do they give the sizes of the splits. {how_to_give_the_ratio()}"
    is_higher = direction(
        request, table, metric, higher, also="" if design.test_train_ratio else sizes
    )
    return Scores(table, higher_is_better=is_higher, design=design, metric=metric)


def direction(
    request: Request, table: pd.DataFrame, metric: str, higher: bool | None, also: str = ""
) -> Any:
    """Whether higher is better. The class of the results checks the type of what was stated."""
    stated = request[DIRECTION]
    if stated is None and higher is None:
        raise ValueError(
            f"These scores do not say which way is better. Pass {option(DIRECTION, True)} (as for "
            f"accuracy) or {option(DIRECTION, False)} (as for error).{also}"
        )
    if higher is not None and isinstance(stated, bool | np.bool_) and stated != higher:
        negated = " scikit-learn negates losses." if (table < 0).any(axis=None) else ""
        raise ValueError(
            f"{option(DIRECTION, stated)} contradicts the source, where "
            f"{'higher' if higher else 'lower'} is better for {metric!r}. Leave it out.{negated}"
        )
    return higher if stated is None else stated


def stated_design(request: Request, design: Design) -> Design:
    if (k := request["n_folds"]) is not None:
        k, stated = check_count(option("n_folds"), k, least=2), option("n_folds", k)
        if design.splits and design.n_folds is None:
            raise ValueError(f"{stated} contradicts the source, whose splits are not k-fold.")
        if design.n_folds not in (None, k):
            raise ValueError(f"{stated} contradicts the source, which records {design}.")
        if design.n_splits % k:
            raise ValueError(
                f"{stated} needs {k} splits for each repeat, but there are {design.n_splits}. "
                "Check the number of folds, and look for a missing row or a summary row."
            )
        design = replace(_with_ratio(design, 1 / (k - 1), stated), n_folds=k, n_disjoint=k)
    if (ratio := request["test_train_ratio"]) is not None:
        ratio = check_positive(option("test_train_ratio"), ratio)
        stated = option("test_train_ratio", ratio)
        if design.test_train_ratio is None and ratio > 1:
            warn(f"{stated} means test sets larger than the training sets. For 10-fold it is 1/9.")
        design = _with_ratio(design, ratio, stated)
    return design


def _with_ratio(design: Design, ratio: float, stated: str) -> Design:
    known = design.test_train_ratio
    if known is not None and not ratios_agree(ratio, known):
        raise ValueError(
            f"{stated} contradicts what is known of these splits: a test set is {known:.4g} "
            "times the size of a training set. Leave it out."
        )
    return replace(design, test_train_ratio=known or ratio)
