"""Fit and score every learner on every split."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier, is_regressor
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.utils import get_tags, indexable
from sklearn.utils.multiclass import type_of_target

from lcdlab.fitting.groups import group_numbers
from lcdlab.fitting.inner_splits import GroupsAtRisk, fit_with_groups, needs_groups
from lcdlab.fitting.scoring import Measure, Several, measures_of
from lcdlab.fitting.seeding import seeded_copy
from lcdlab.fitting.splitting import (
    STRATIFIED,
    about_missing_classes,
    draw_splits,
    warn_of_a_rare_class,
    warn_of_small_test_sets,
)
from lcdlab.fitting.tuning import is_tuned
from lcdlab.frames import as_array, as_pandas, collected
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.results.counters import known_to_be_results
from lcdlab.results.splits.design import Design
from lcdlab.results.splits.row_numbers import Split, count_rows
from lcdlab.results.splits.scores import Scores
from lcdlab.running import progress, run_in_order


def evaluate(
    learners: Mapping[Any, Any],
    X: Any,
    y: Any,
    *,
    cv: Any = 10,
    scoring: Any = None,
    groups: Any = None,
    stratify: bool = False,
    repeats: int = 1,
    rng: Seed = None,
    n_jobs: int | None = None,
) -> Any:
    """Fit and score every learner on the same splits. The estimators are left untouched.

    Parameters
    ----------
    learners : mapping
        ``{name: estimator}``. Each ``random_state=None`` in them is filled from `rng`.
    X, y : array_like
        The examples and their labels, in any form that scikit-learn takes. The learners get `X`
        as it is given, so a polars table stays one, except for a ``make_column_selector``.
    cv : int, splitter or list of (train, test), default 10
        An integer means shuffled k-fold. Those folds are not stratified, unlike scikit-learn's,
        so there is a warning if a class is rare.
    scoring : str, scorer, list or mapping, optional
        None or "error" means the error rate. Any name that `Predictions` takes will do, such as
        "f1", "mcc" or "rmse". So will scikit-learn's names and scorers, whose "neg_" losses keep
        their minus sign in the table. A list of names, or ``{key: name or scorer}``, measures
        them all on one set of fits.
    groups : array_like, optional
        A label for each example, such as its patient. An integer `cv` keeps each group whole,
        and any other `cv` is refused if it cuts one. The same goes for each `cv` within a learner,
        as in ``GridSearchCV(cv=3)``.
    stratify : bool, default False
        Whether an integer `cv` gives each fold the same share of each class.
    repeats : int, default 1
        How many times an integer `cv` is done, each time on freshly shuffled folds.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.
    n_jobs : int, optional
        The number of joblib workers. It does not change the result.

    Returns
    -------
    Scores, or dict of Scores
        A row for each split, and a column for each learner. For a list or mapping of metrics it is
        ``{metric: Scores}``.

    Notes
    -----
    The tests on these scores assume that the examples, or the groups, are independent.

    Examples
    --------
    >>> import lcdlab as lab
    >>> data = lab.LCD().sample(300, rng=0)
    >>> scores = lab.evaluate(lab.twins("naive_bayes"), data.X, data.y, cv=5, rng=0)
    >>> scores.table.shape, scores.metric
    ((5, 2), 'error rate')
    >>> twins = lab.twins("naive_bayes")
    >>> both = lab.evaluate(twins, data.X, data.y, scoring=["error", "f1"], rng=0)
    >>> {key: scores.higher_is_better for key, scores in both.items()}
    {'error': False, 'f1': True}
    """
    measures = measures_of(scoring)
    scorers = [measure.scorer for measure in measures.values()]
    counts_errors = any(scorer is None for scorer in scorers)
    check_learners(learners, needs_classifiers=counts_errors)
    if counts_errors and y is None:
        raise ValueError("An error rate needs labels, but y is None. Pass y, or a scoring.")
    X, y, groups = indexable(collected(X), as_array(y), as_array(groups))
    for measure in measures.values():
        if measure.needs_class_1 and 1 not in np.ravel(y).tolist():
            raise ValueError(
                f"{measure.name} is about the class 1, and y has none. Pass True for the class "
                "that matters, as in y == 'spam', or average over the classes, as 'f1_macro' does."
            )
    split_seed, fit_seed = draw_seeds(rng, 2)
    splits = draw_splits(
        cv, X, y, groups=groups, stratify=stratify, repeats=repeats, seed=split_seed
    )
    design = replace(
        Design.from_splits(splits),
        grouped=_share_groups(groups),
        stratified=bool(stratify) or type(cv) in STRATIFIED,
    )
    if design.n_nested_folds and not counts_errors:
        raise ValueError(
            "The nested CV interval needs each example's outcome, so leave scoring out. For any "
            "other metric, use cv=PairedHalves()."
        )
    warn_of_small_test_sets(design)
    if not stratify and (counts_errors or any(map(_classifies, learners.values()))):
        warn_of_a_rare_class(cv, y)

    # A seed per split, shared by the learners: no score depends on who else is being compared.
    seeds = draw_seeds(fit_seed, len(splits))
    calls = (
        (name, learner, X, y, number, split, seeds[number], scorers, groups)
        for name, learner in learners.items()
        for number, split in enumerate(splits)
    )
    k = len(splits)
    fits = list(
        progress(run_in_order(_fit_and_score, calls, n_jobs), total=k * len(learners), unit="fit")
    )
    by_metric = {}
    for (key, measure), found in zip(measures.items(), zip(*fits, strict=True), strict=True):
        results = {name: found[i * k : (i + 1) * k] for i, name in enumerate(learners)}
        by_metric[key] = _scores(results, design, measure)
        by_metric[key].groups_checked = design.grouped
        by_metric[key].tuned = tuple(name for name in learners if is_tuned(learners[name]))
    return by_metric if isinstance(scoring, Several) else by_metric[None]


@known_to_be_results()
def _scores(results: Mapping[Any, tuple[Any, ...]], design: Design, measure: Measure) -> Scores:
    if measure.scorer is None:
        return scores_from_outcomes(results, design)
    table = 0 - _table(results) if measure.is_loss else _table(results)
    return Scores(table, higher_is_better=not measure.is_loss, design=design, metric=measure.name)


@known_to_be_results()
def scores_from_outcomes(outcomes: Mapping[Any, tuple[Any, ...]], design: Design) -> Scores:
    table = _table(outcomes)
    return Scores(
        table, higher_is_better=False, design=design, metric=ERROR_RATE, outcomes=outcomes
    )


def score_on_split(
    name: Hashable, learner: Any, X: Any, y: Any, number: int, split: Split, seed: int, scorer: Any
) -> Any:
    """The score, or without a scorer, whether each test example was mislabelled."""
    return _fit_and_score(name, learner, X, y, number, split, seed, [scorer], None)[0]


def _fit_and_score(
    name: Hashable,
    learner: Any,
    X: Any,
    y: Any,
    number: int,
    split: Split,
    seed: int,
    scorers: Sequence[Any],
    groups: Any,
) -> list[Any]:
    train, test = split
    try:
        model = seeded_copy(learner, seed)
        if hasattr(X, "columns") and _needs_pandas(model):
            X = as_pandas(X)
        X_train, X_test = _take(X, train), _take(X, test)
        if hasattr(model, "__sklearn_tags__") and get_tags(model).input_tags.pairwise:
            X_train, X_test = _take_columns(X_train, train), _take_columns(X_test, train)
        y_train = _take(y, train)
        if groups is None:
            model.fit(X_train, y_train)
        else:
            stratify = _classifies(model) and type_of_target(y) in ("binary", "multiclass")
            fit_with_groups(model, X_train, y_train, _take(groups, train), stratify=stratify)
        return [_score(model, X_test, _take(y, test), scorer) for scorer in scorers]
    except GroupsAtRisk as error:
        raise ValueError(f"Learner {name!r} cannot be used with groups. {error}") from None
    except Exception as error:
        problem = f"Learner {name!r} failed on split {number}: {type(error).__name__}: {error}"
        if groups is None and needs_groups(learner):
            problem += " Pass groups to evaluate."
        elif _classifies(learner):
            problem += about_missing_classes(y, split)
        raise ValueError(problem) from error


def _score(model: Any, X: Any, y: Any, scorer: Any) -> Any:
    if scorer is None:
        # With several labels an example, it is wrong if any of them is.
        labels = np.asarray(y).reshape(count_rows(y), -1)
        return (np.asarray(model.predict(X)).reshape(labels.shape) != labels).any(axis=1)
    score = float(scorer(model, X, y))
    if not np.isfinite(score):
        raise ValueError(f"its score is {score}.")
    return score


def check_learners(learners: Any, *, needs_classifiers: bool) -> None:
    if not isinstance(learners, Mapping):
        raise TypeError(
            "learners must map names to estimators, as in {'tree': DecisionTreeClassifier()}, "
            f"not {learners!r}."
        )
    if not learners:
        raise ValueError("learners is empty. Pass at least one {name: estimator}.")
    for name, learner in learners.items():
        if name is None:
            raise ValueError("None cannot name a learner, since it means 'no winner'. Use 'None'.")
        if isinstance(learner, type):
            raise TypeError(f"Learner {name!r} is a class. Pass an instance: {learner.__name__}().")
        if not hasattr(learner, "fit"):
            raise TypeError(f"Learner {name!r} must be an estimator with fit, not {learner!r}.")
        if needs_classifiers and hasattr(learner, "__sklearn_tags__") and is_regressor(learner):
            raise ValueError(
                f"Learner {name!r} is a regressor, so it has no error rate. In evaluate, pass a "
                "scoring, such as scoring='rmse'."
            )


def _classifies(learner: Any) -> bool:
    try:
        return is_classifier(learner)
    except AttributeError:  # It, or a learner within it, has no scikit-learn tags.
        return False


def _needs_pandas(learner: Any) -> bool:
    """scikit-learn's make_column_selector takes no other kind of table."""
    parts = learner.get_params().values() if hasattr(learner, "get_params") else ()
    return any(
        isinstance(columns, make_column_selector)
        for part in parts
        if isinstance(part, ColumnTransformer)
        for *_, columns in part.transformers
    )


def _share_groups(groups: Any) -> bool:
    return groups is not None and bool(np.bincount(group_numbers(groups)).max() > 1)


def _take(values: Any, rows: np.ndarray) -> Any:
    if values is None:
        return None
    if not hasattr(values, "shape"):
        return [values[row] for row in rows.tolist()]
    is_array = isinstance(values, np.ndarray) or not hasattr(values, "take")
    return values[rows] if is_array else values.take(rows)


def _take_columns(X: Any, columns: np.ndarray) -> Any:
    if isinstance(X, pd.DataFrame):
        return X.iloc[:, columns]
    return (np.asarray(X) if isinstance(X, list) else X)[:, columns]


def _table(results: Mapping[Hashable, tuple[Any, ...]]) -> pd.DataFrame:
    means = [[np.mean(result) for result in column] for column in results.values()]
    names = pd.Index(list(results), tupleize_cols=False)
    return pd.DataFrame(np.transpose(means), columns=names).rename_axis("split")
