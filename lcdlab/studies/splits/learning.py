"""Learning curves: the same test sets, scored after training on more and more examples."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_confidence, check_count, warn, warnings_silenced
from lcdlab.fitting.evaluating import Evaluation
from lcdlab.fitting.scoring import Several
from lcdlab.fitting.subsets import as_counts, smaller_designs
from lcdlab.randomness import Seed
from lcdlab.results import Scores
from lcdlab.results.splits.failures import about_failures
from lcdlab.stats import Estimate, compare, interval
from lcdlab.stats.compare_all import confidence_of_each
from lcdlab.studies.splits.overtaking import Overtaking, with_ends
from lcdlab.text import Shown, counted, listed

RARE_LOSSES = (
    "This metric has no worst value, and a rare fit to few examples can be far off. So at the "
    "smallest sizes a learner's expected score may be worse than its interval allows."
)


def learning_curves(
    learners: Mapping[Any, Any],
    X: Any,
    y: Any,
    *,
    sizes: Iterable[float],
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
    """`evaluate` at several training sizes, to see whether one learner overtakes another.

    Every size has the same test sets. Within a split, each training set holds the smaller ones.
    They are drawn at random, in whole groups if there are groups, and stratified if the splits
    are. Splits in time order keep their latest examples.

    Parameters
    ----------
    learners, X, y
        As for `evaluate`.
    sizes : list of int or float
        Up to 100 counts of training examples, or shares of the smallest training part, where 1.0
        is all of it. With groups, a training set has as many whole groups as fit in its size.
    cv, scoring, groups, stratify, repeats, rng, n_jobs, memory, error_score
        As for `evaluate`. `cv` must make two or more splits.

    Returns
    -------
    LearningCurves, or dict of them
        ``{size: Scores}``, by counts in rising order, with the methods `compare` and `intervals`.
        For a list or mapping of metrics it is ``{metric: {size: Scores}}``.

    Notes
    -----
    Choose the sizes before looking at the scores. The curves say nothing about other sizes.
    docs/long-runs.md says how often the intervals hold.

    Examples
    --------
    >>> import lcdlab as lab
    >>> data = lab.LCD().sample(500, rng=0)
    >>> twins = lab.twins("naive_bayes")
    >>> curves = lab.learning_curves(twins, data.X, data.y, sizes=[20, 100, 1.0], cv=5, rng=0)
    >>> list(curves), curves[20].table.shape
    ([20, 100, 400], (5, 2))
    >>> curves.compare("twin A", "twin B").verdict
    'No overtaking is shown: at no size can the data tell which is better.'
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
    design = evaluation.design
    if design.n_splits == 1 or design.has_extra_splits:
        raise ValueError(
            f"Learning curves need two or more splits of one kind, such as cv=10, not {design}. "
            "On few examples the luck of training is large, and only their spread shows it."
        )
    counts = as_counts(sizes, design)
    designs = smaller_designs(
        design, counts, evaluation.y, evaluation.groups, evaluation.split_seed
    )
    by_metric = {
        key: LearningCurves(dict(zip(counts, scores, strict=True)))
        for key, scores in evaluation.run(designs).items()
    }
    return by_metric if isinstance(scoring, Several) else by_metric[None]


class LearningCurves(Shown, dict[int, Scores]):
    """``{size: Scores}``, with intervals that hold together over the sizes.

    Parameters
    ----------
    curves : mapping
        The same learners' `Scores` at each training size, such as some that were saved.

    Examples
    --------
    >>> import lcdlab as lab
    >>> def scores(a, b):
    ...     return lab.Scores({"a": a, "b": b}, higher_is_better=True, design=lab.Design.k_fold(4))
    >>> few = scores([0.601, 0.623, 0.612, 0.594], [0.752, 0.761, 0.743, 0.757])
    >>> many = scores([0.912, 0.903, 0.921, 0.908], [0.783, 0.791, 0.779, 0.786])
    >>> lab.LearningCurves({100: few, 1000: many}).compare("a", "b").verdict
    'a overtakes b between 100 and 1,000 training examples.'
    """

    def __init__(self, curves: Mapping[int, Scores]) -> None:
        if not isinstance(curves, Mapping) or not all(
            isinstance(scores, Scores) for scores in curves.values()
        ):
            raise TypeError(
                "The curves must be {size: Scores}, as learning_curves gives. If it measured "
                "several metrics, pick one, as in curves['f1']."
            )
        if not curves:
            raise ValueError("There are no sizes. Pass {size: Scores}, with one or more.")
        super().__init__(sorted((check_count("Each size", n), each) for n, each in curves.items()))
        kinds = {(s.metric, s.higher_is_better, frozenset(s.learners)) for s in self.values()}
        if len(kinds) > 1:
            raise ValueError("Every size must have the same learners, and the same metric.")

    @property
    def first(self) -> Scores:
        """The scores at the smallest size, which name the learners and the metric."""
        return next(iter(self.values()))

    def compare(self, a: Hashable, b: Hashable, *, confidence: float = 0.95) -> Overtaking:
        """Does one overtake the other? Only if each is shown to be the better at some size.

        Parameters
        ----------
        a, b : name
            Two of the learners, chosen before looking at the scores.
        confidence : float, default 0.95
            How often the intervals at all the sizes are meant to hold at once.

        Returns
        -------
        Overtaking
            Its `verdict` is a sentence, and its `crossings` and `table` have the numbers.
        """
        estimates, notes = self._at_each_size(compare, [a, b], confidence)
        for note in notes:
            warn(note)
        return Overtaking(
            names=(a, b),
            metric=self.first.metric,
            estimates=estimates,
            confidence=confidence,
            notes=(*notes, *self._about_rare_losses),
        )

    def intervals(self, *, confidence: float = 0.95) -> pd.DataFrame:
        """Each learner's band. Two can overlap although the difference is clear: use `compare`.

        Parameters
        ----------
        confidence : float, default 0.95
            How often one learner's intervals at all the sizes are meant to hold at once.

        Returns
        -------
        DataFrame
            For each learner and size, its `mean`, `low` and `high`, or NaN where a fit failed.
        """
        learners, notes = self.first.learners, []
        rows: list[list[float]] = []
        for name in learners:
            estimates, own = self._at_each_size(interval, [name], confidence)
            rows += map(with_ends, estimates.values())
            notes += own
        for note in dict.fromkeys(notes):
            warn(note)
        names = pd.Index(learners, tupleize_cols=False)
        index = pd.MultiIndex.from_product([names, list(self)], names=["learner", "size"])
        return pd.DataFrame(rows, index, ["mean", "low", "high"])

    def _at_each_size(
        self, method: Callable[..., Estimate], names: list[Hashable], confidence: float
    ) -> tuple[dict[int, Estimate | None], list[str]]:
        self.first.check_known(names)
        # Bonferroni's level needs no assumption about how the sizes depend on each other.
        level = confidence_of_each(check_confidence(confidence), len(self), "bonferroni")
        at = partial(method, confidence=level)
        with warnings_silenced():  # Every size would repeat the same doubts.
            estimates = {
                size: None if scores.missing.keys() & names else at(scores, *names)
                for size, scores in self.items()
            }
        notes = [note for each in estimates.values() if each for note in each.notes]
        for name in names:
            if sizes := [f"{size:,}" for size, scores in self.items() if name in scores.missing]:
                notes.append(f"{name} has no interval at {listed(sizes)}, for a missing score.")
        return estimates, list(dict.fromkeys([*notes, *self._about_real_sizes]))

    @property
    def _about_real_sizes(self) -> tuple[str, ...]:
        """Whole groups may not add up to the size that was asked for."""
        means = {size: np.mean(each.design.train_sizes or size) for size, each in self.items()}
        off = [f"{mean:,.0f} for {n:,}" for n, mean in means.items() if abs(mean - n) > n / 10]
        return (f"On average, the training sets really hold {listed(off)}.",) if off else ()

    @property
    def _about_rare_losses(self) -> tuple[str, ...]:
        """No spread can show a loss that these splits did not meet, so this is always said."""
        ends = self.first.layout(self.first.learners).scale.ends
        return () if np.isfinite(ends).all() else (RARE_LOSSES,)

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"sizes": list(self), "scores": list(self.values())}

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        first = self.first
        lead = (
            f"{counted(len(first.learners), 'learner')} at {counted(len(self), 'training size')}: "
            f"mean {first.shown_as.name}, where {first.direction} is better."
        )
        means = pd.DataFrame(
            [first.shown_as.sign * each.means for each in self.values()], list(self)
        )
        notes = ["To ask whether one overtakes another, use .compare(a, b)."]
        notes += (*first.notes, *self._about_real_sizes, *self._about_rare_losses)
        for size, scores in self.items():
            notes += (f"At {size:,}: {note}" for note in about_failures(scores.failures))
        return lead, means.rename_axis("size"), notes
