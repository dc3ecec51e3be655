"""How the data were split: what a source records, completed by what the caller says."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lcdlab.checks import check_count, check_positive, option, warn
from lcdlab.reading.request import Request
from lcdlab.reading.roles.direction import Evidence, direction
from lcdlab.reading.roles.headings import FOLD, REPEAT, says
from lcdlab.results.splits.design import Design, ratios_agree
from lcdlab.results.splits.scores import Scores


def how_to_give_the_ratio() -> str:
    return (
        f"For k-fold, repeated or not, pass the number of folds, as in {option('n_folds', 10)}. "
        f"For other splits, pass test over training size, as in {option('test_train_ratio', 0.5)}."
    )


def completed(
    request: Request, table: pd.DataFrame, metric: str, higher: bool | None, design: Design | None
) -> Scores:
    """`higher` and `design` are what the source records of the direction and the splits."""
    evidence = {} if higher is None else {f"the source's {metric!r}": higher}
    design = _as_stated(design or Design(n_splits=len(table)), request)
    return scores_of(table, metric, evidence, design, request)


def scores_of(
    table: pd.DataFrame, metric: str, evidence: Evidence, design: Design, request: Request
) -> Scores:
    sizes = f" Nor do they give the sizes of the splits. {how_to_give_the_ratio()}"
    hint = " scikit-learn negates losses." if (table < 0).any(axis=None) else ""
    higher = direction(evidence, request, "" if design.test_train_ratio else sizes, hint)
    return Scores(table, higher_is_better=higher, design=design, metric=metric)


def design_of(splits: pd.Index, sizes: list[np.ndarray], request: Request) -> Design:
    """People call any split a fold, so labels prove no k-fold. They can only confirm it."""
    design = Design(n_splits=len(splits))
    if len(sizes) == 2 and (np.array(sizes) >= 1).all():
        train, test = (tuple(map(round, each)) for each in sizes)
        design = replace(design, train_sizes=train, test_sizes=test)
    told = request["n_folds"] is not None or request["test_train_ratio"] is not None
    if (recorded := request.export.n_folds) and not told and len(splits) % recorded == 0:
        return replace(design, n_folds=recorded, n_disjoint=recorded)
    design = _as_stated(design, request)
    k, stated, ratio = _count_labelled_folds(splits), design.n_folds, design.test_train_ratio
    if stated and k not in (None, stated):
        if k != len(splits):
            raise ValueError(
                f"{option('n_folds', stated)} contradicts the table's {k} folds a repeat."
            )
        warn(
            f"Read as {k // stated} repeats of {stated}-fold. If not, pass {option('n_folds', k)}."
        )
    if k and not stated and ratio and ratios_agree(ratio * (k - 1), 1):
        return replace(design, n_folds=k, n_disjoint=k)
    # Repeats overlap, whatever their sizes.
    return replace(design, n_disjoint=k) if k and k < len(splits) and not ratio else design


def _count_labelled_folds(splits: pd.Index) -> int | None:
    if splits.nlevels == 1:
        return len(splits) if len(splits) > 1 and says(FOLD, splits.name) else None
    k, *others = set(splits.droplevel(-1).value_counts())
    return None if others or k < 2 or says(REPEAT, splits.names[-1]) else int(k)


def _as_stated(design: Design, request: Request) -> Design:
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
