"""A fitted scikit-learn search, or its `cv_results_`: a row for each candidate."""

import re
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import is_classifier
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.pipeline import Pipeline

from lcdlab.checks import option, warn
from lcdlab.fitting.splitter_designs import draws_afresh, recorded_by
from lcdlab.metrics.scorers import is_higher_better
from lcdlab.reading.designs import completed
from lcdlab.reading.request import Request, choose
from lcdlab.reading.table.cells import place, quoted
from lcdlab.reading.table.numbers import as_numbers, as_scores, rounding_step
from lcdlab.reading.tools.sklearn.candidates import candidate_names
from lcdlab.results.splits.scores import Scores

LOSS = r"(?i)err(or)?(?![a-z])|loss|deviance|brier|(?<![a-z])(r?ms(l?)e|map?e|cost)(?![a-z])"
SPLIT_COLUMN = re.compile(r"split(\d+)[_ ]test[_ ](.+)", re.I)


def has_split_columns(columns: Iterable[Any]) -> bool:
    """Or has lost them, which `read_results` then says."""
    pattern = re.compile(r"(split\d+|rank|mean)[_ ]test[_ ].+", re.I)
    return any(pattern.fullmatch(str(name)) for name in columns)


def read_search(search: Any, request: Request) -> Scores:
    refit, cv = getattr(search, "refit", None), getattr(search, "cv", None)
    metric = request["metric"]
    if metric is None and isinstance(refit, str) and f"mean_test_{refit}" in search.cv_results_:
        metric = refit
    lone = _lone_metric(search)  # scikit-learn calls it "score", whichever it is.
    results = pd.DataFrame(search.cv_results_)
    table, metric, _ = _split_scores(results, None if metric == lone else metric)
    # These two draw their splits once. Other searches may draw them again for each batch.
    if not isinstance(search, GridSearchCV | RandomizedSearchCV) and draws_afresh(cv):
        raise ValueError("Its splitter has no random_state, so candidates may not share splits.")
    design = recorded_by(cv, len(table))
    if design and not design.n_folds and (k := request["n_folds"]):
        raise ValueError(f"{option('n_folds', k)} contradicts the search, which is not k-fold.")
    stand_in = getattr(search, "error_score", None)
    if isinstance(stand_in, Real) and (suspects := (table == stand_in).any()).any():
        warn(
            f"The search scores a failed fit as {stand_in}, and that score is counted as real for "
            f"{quoted(suspects.index[suspects])}. To tell failures apart, use error_score=np.nan."
        )
    scoring = getattr(search, "scoring", None)
    scorer = scoring[metric] if isinstance(scoring, dict) else scoring
    higher = is_higher_better(scorer, request["higher_is_better"])
    return completed(request, table, lone or metric, higher, design)


def read_results(results: pd.DataFrame, request: Request) -> Scores:
    table, metric, edited = _split_scores(results, request["metric"])
    higher = None if edited else direction_of_results(metric, table.to_numpy(), request)
    return completed(request, table, metric, higher, None)


def direction_of_results(metric: str, values: np.ndarray, request: Request) -> bool | None:
    """Results do not keep their scorer. The built-in ones negate losses, and stay at or below 1."""
    if metric in metrics.get_scorer_names() or ((values < 0).any() and not (values > 0).any()):
        return True
    if request["higher_is_better"] is not None or (values > 1).any() or re.search(LOSS, metric):
        return None
    request.notes.append(
        "Higher is taken to be better, as for scikit-learn's built-in scorers. If yours gave a "
        f"loss, pass {option('higher_is_better', False)}."
    )
    return True


def _lone_metric(search: Any) -> str | None:
    scoring, last = getattr(search, "scoring", None), getattr(search, "estimator", None)
    last = getattr(search, "best_estimator_", last)
    last = last[-1] if isinstance(last, Pipeline) else last
    own = getattr(getattr(last, "score", None), "__module__", "").startswith("sklearn.")
    if scoring is None and own and not getattr(last, "scoring", None) and is_classifier(last):
        return "accuracy"
    return scoring if isinstance(scoring, str) else None


def _split_scores(results: pd.DataFrame, metric: str | None) -> tuple[pd.DataFrame, str, bool]:
    """The scores, their metric, and whether their signs were edited after the search."""
    columns = {str(name).lower(): name for name in results.columns}
    if "iter" in columns or "n_resources" in columns:
        raise ValueError(
            "These results come from successive halving, whose candidates did not share splits. "
            "Score the finalists again on the same splits, with GridSearchCV or evaluate."
        )
    by_metric: dict[str, dict[int, Any]] = {}
    for name in results.columns:
        if match := SPLIT_COLUMN.fullmatch(str(name)):
            by_metric.setdefault(match[2], {})[int(match[1])] = name
    if not by_metric:
        raise ValueError("There is no split0_test_score, and means alone cannot be tested.")
    metric = choose("metric", metric, list(by_metric))
    numbered = by_metric[metric]
    if gaps := [number for number in range(len(numbered)) if number not in numbered]:
        raise ValueError(f"Column split{gaps[0]}_test_{metric} is missing. Keep every split.")
    if "params" in columns and (blank := results[columns["params"]].isna()).any():
        where = place(results, blank.argmax())
        raise ValueError(f"There are no params on {where}. If it is a summary row, delete it.")
    values = as_scores(results[[numbered[number] for number in range(len(numbered))]], [])
    mean, rank = (
        as_numbers(results[columns[key]]) if key in columns else np.full(len(values), np.nan)
        for key in (f"mean_test_{metric}".lower(), f"rank_test_{metric}".lower())
    )
    _check_one_search(values, mean, rank, results)
    index = pd.RangeIndex(len(numbered), name="split")
    table = pd.DataFrame(values.T, index, candidate_names(results))
    return table, metric, _ranks_favour_low(values, rank)


def _check_one_search(
    values: np.ndarray, mean: np.ndarray, rank: np.ndarray, results: pd.DataFrame
) -> None:
    if (short := np.isfinite(mean) & np.isnan(values).any(axis=1)).any():
        where = place(results, int(short.argmax()))
        raise ValueError(f"The candidate on {where} is from a search with different splits.")
    # Sizes are compared, since people often drop the sign of a negated loss in one place only.
    slack = 1.001 * max(rounding_step(mean), rounding_step(values))
    with np.errstate(invalid="ignore"):
        off = ~np.isclose(np.abs(values.mean(axis=1)), np.abs(mean), 1e-6, slack, equal_nan=True)
    if (off := off & np.isfinite(mean)).any():
        warn(f"The mean on {place(results, int(off.argmax()))} is not the mean of its splits.")
    tied = pd.Series(mean).groupby(rank)
    if (tied.max() - tied.min() > 1e-9).any():
        warn("The ranks come from several searches, which must have used the same data and splits.")


def _ranks_favour_low(values: np.ndarray, rank: np.ndarray) -> bool:
    """scikit-learn ranks the highest first. If not, the signs were edited after the search."""
    known = np.isfinite(values).all(axis=1) & np.isfinite(rank)
    if not known.any():
        return False
    means, rank = values[known].mean(axis=1), rank[known]
    first, last = means[rank.argmin()], means[rank.argmax()]
    return bool(first < last and not np.isclose(first, last, rtol=1e-9, atol=0))
