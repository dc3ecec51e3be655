"""Fit and score every learner on every split."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_regressor
from sklearn.utils import indexable

from lcdlab.checks import warn
from lcdlab.fitting.dated import with_dates
from lcdlab.fitting.groups import group_numbers
from lcdlab.fitting.one_fit import Fit, classifies
from lcdlab.fitting.remembering import OTHER_CODE, Remembered, Slot, folder_for
from lcdlab.fitting.scoring import Measure, Several, measures_of
from lcdlab.fitting.splitting import (
    STRATIFIED,
    draw_splits,
    warn_of_a_rare_class,
    warn_of_small_test_sets,
)
from lcdlab.fitting.tuning import is_tuned
from lcdlab.frames import as_array, collected
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.results.counters import known_to_be_results
from lcdlab.results.splits.design import Design
from lcdlab.results.splits.failures import Failure, about_failures
from lcdlab.results.splits.row_numbers import Split
from lcdlab.results.splits.scores import Scores
from lcdlab.running import interruptible, progress, run_in_order

SEED_FOR_MEMORY = 0
FIXED_SEED = (
    f"With memory and no rng, the seed is {SEED_FOR_MEMORY}, so that the call can resume. For "
    "other splits, pass another rng."
)

# A fit's place: the position of its design, its learner's name, and the number of its split.
Place = tuple[int, Hashable, int]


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
    memory: Any = None,
    error_score: float | str = "raise",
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
    memory : path or joblib.Memory, optional
        A folder that keeps each finished fit's scores, so that a call that was stopped resumes. A
        fit is reused only if its data, learner, split, seed and scoring are unchanged, your own
        code in them included. With no `rng`, the seed is then 0. See docs/long-runs.md.
    error_score : "raise" or float, default "raise"
        With ``np.nan`` or a number, a failed fit gets that in the table and an entry in the
        result's `failures`, and the rest go on. Its learner is left out of every comparison.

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
    evaluation = Evaluation(
        learners,
        X,
        y,
        cv=cv,
        scoring=scoring,
        groups=groups,
        stratify=stratify,
        repeats=repeats,
        rng=rng,
        n_jobs=n_jobs,
        memory=memory,
        error_score=error_score,
    )
    by_metric = {key: scores for key, (scores,) in evaluation.run([evaluation.design]).items()}
    return by_metric if isinstance(scoring, Several) else by_metric[None]


class Evaluation:
    """The checked arguments of `evaluate`, and the `design` that they ask for."""

    def __init__(
        self,
        learners: Mapping[Any, Any],
        X: Any,
        y: Any,
        *,
        cv: Any,
        scoring: Any,
        groups: Any,
        stratify: bool,
        repeats: int,
        rng: Seed,
        n_jobs: int | None,
        memory: Any,
        error_score: float | str,
    ) -> None:
        self.measures = measures_of(scoring)
        self.scorers = [measure.scorer for measure in self.measures.values()]
        counts_errors = any(scorer is None for scorer in self.scorers)
        check_learners(learners, needs_classifiers=counts_errors)
        if counts_errors and y is None:
            raise ValueError("An error rate needs labels, but y is None. Pass y, or a scoring.")
        X, y, groups = indexable(collected(X), as_array(y), as_array(groups))
        for measure in self.measures.values():
            _check_class_1(measure, y)
        self.learners, self.X, self.y, self.groups = learners, X, y, groups
        self.n_jobs, self.folder, self.stand_in = n_jobs, folder_for(memory), _stand_in(error_score)
        self.notes: tuple[str, ...] = ()
        if self.folder and rng is None:
            rng, self.notes = SEED_FOR_MEMORY, (FIXED_SEED,)

        self.split_seed, fit_seed = draw_seeds(rng, 2)
        splits = draw_splits(
            cv, X, y, groups=groups, stratify=stratify, repeats=repeats, seed=self.split_seed
        )
        # A seed per split, shared by the learners: no score depends on who else is being compared.
        self.seeds = draw_seeds(fit_seed, len(splits))
        self.design = replace(
            Design.from_splits(splits),
            grouped=_share_groups(groups),
            stratified=bool(stratify) or type(cv) in STRATIFIED,
        )
        self.design = with_dates(self.design, X, y)
        if self.design.n_nested_folds and not counts_errors:
            raise ValueError(
                "The nested CV interval needs each example's outcome, so leave scoring out. For "
                "any other metric, use cv=PairedHalves()."
            )
        warn_of_small_test_sets(self.design)
        if not stratify and (counts_errors or any(map(classifies, learners.values()))):
            warn_of_a_rare_class(cv, y)

    def run(self, designs: Sequence[Design]) -> dict[Hashable, list[Scores]]:
        """For each metric, the scores on each design. All have as many splits as `design`."""
        fits = self._fit_all(designs)
        _tell_of_failures(list(fits.values()))

        def scores(column: int, measure: Measure, position: int) -> Scores:
            results = {
                name: [fits[position, name, number][column] for number in range(len(self.seeds))]
                for name in self.learners
            }
            return self._scores(results, designs[position], measure)

        return {
            key: [scores(column, measure, position) for position in range(len(designs))]
            for column, (key, measure) in enumerate(self.measures.items())
        }

    def _fit_all(self, designs: Sequence[Design]) -> dict[Place, list[Any]]:
        slots = dict(self._slots(designs))
        fits = {place: kept for place, slot in slots.items() if (kept := slot.read())}
        to_do = [
            (position, name, number)
            for position in range(len(designs))
            for name in self.learners
            for number in range(len(self.seeds))
            if (position, name, number) not in fits
        ]
        data = self.X, self.y, self.groups, self.scorers
        calls = ((self._fit(designs, *place), slots.get(place), *data) for place in to_do)
        done = progress(run_in_order(_run, calls, self.n_jobs), total=len(to_do), unit="fit")
        problems = []
        for place, (scores, problem) in zip(to_do, done, strict=True):
            fits[place] = scores
            problems.append(problem)
        for problem in dict.fromkeys(filter(None, problems)):
            warn(problem)
        return fits

    def _fit(self, designs: Sequence[Design], position: int, name: Hashable, number: int) -> Fit:
        split, seed = (designs[position].splits or ())[number], self.seeds[number]
        return Fit(name, self.learners[name], number, split, seed, self.stand_in is not None)

    def _slots(self, designs: Sequence[Design]) -> Iterator[tuple[Place, Slot]]:
        if self.folder is None:
            return
        memory = Remembered(self.folder, self.learners, (self.X, self.y, self.groups), self.scorers)
        for position, design in enumerate(designs):
            for number, split in enumerate(design.splits or ()):
                for name, slot in memory.slots(split, self.seeds[number]).items():
                    yield (position, name, number), slot

    @known_to_be_results()
    def _scores(self, results: Mapping[Any, list[Any]], design: Design, measure: Measure) -> Scores:
        def cell(result: Any) -> Any:
            if isinstance(result, Failure):
                return self.stand_in
            return 0 - result if measure.is_loss else result

        failures = [each for own in results.values() for each in own if isinstance(each, Failure)]
        failed = {failure.learner for failure in failures}
        outcomes = {name: tuple(own) for name, own in results.items() if name not in failed}
        scores = Scores(
            _table({name: tuple(map(cell, own)) for name, own in results.items()}),
            higher_is_better=not (measure.scorer is None or measure.is_loss),
            design=design,
            metric=measure.name,
            outcomes=outcomes if outcomes and measure.scorer is None else None,
            groups_checked=design.grouped,
            tuned=[name for name, learner in self.learners.items() if is_tuned(learner)],
            failures=failures,
        )
        scores.notes = self.notes
        return scores


def _run(
    fit: Fit, slot: Slot | None, X: Any, y: Any, groups: Any, scorers: Sequence[Any]
) -> tuple[list[Any], str | None]:
    """The scores, and any reason why they were not kept. A worker keeps its own, at once."""
    is_as_asked = slot is None or slot.imports.are_the_same_here()
    with interruptible():
        scores = fit.scores(X, y, groups, scorers)
    if slot is None or any(isinstance(score, Failure) for score in scores):
        return scores, None
    return scores, slot.write(scores) if is_as_asked else OTHER_CODE


def _tell_of_failures(fits: list[list[Any]]) -> None:
    failures = [score for fit in fits for score in fit if isinstance(score, Failure)]
    which = " ".join(about_failures(failures))
    if len(failures) == sum(map(len, fits)):
        raise ValueError(f"Every fit failed, so there are no scores. {which}")
    if failures:
        n_failed = sum(any(isinstance(score, Failure) for score in fit) for fit in fits)
        warn(
            f"{n_failed:,} of the {len(fits):,} fits failed. {which} A learner with a failed "
            "fit is left out of comparisons, whatever error_score is. See the result's failures."
        )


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
    return Fit(name, learner, number, split, seed).scores(X, y, None, [scorer])[0]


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


def _check_class_1(measure: Measure, y: Any) -> None:
    if measure.needs_class_1 and 1 not in np.ravel(y).tolist():
        raise ValueError(
            f"{measure.name} is about the class 1, and y has none. Pass True for the class "
            "that matters, as in y == 'spam', or average over the classes, as 'f1_macro' does."
        )


def _stand_in(error_score: Any) -> float | None:
    if isinstance(error_score, str) and error_score == "raise":
        return None
    if isinstance(error_score, bool) or not isinstance(error_score, Real):
        raise ValueError(f"error_score must be 'raise', np.nan or a number, not {error_score!r}.")
    return float(error_score)


def _share_groups(groups: Any) -> bool:
    return groups is not None and bool(np.bincount(group_numbers(groups)).max() > 1)


def _table(results: Mapping[Hashable, tuple[Any, ...]]) -> pd.DataFrame:
    means = [[np.mean(result) for result in column] for column in results.values()]
    names = pd.Index(list(results), tupleize_cols=False)
    return pd.DataFrame(np.transpose(means), columns=names).rename_axis("split")
