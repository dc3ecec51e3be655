"""Fitted models' answers on one test set: the results whose rows are examples."""

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd

from lcdlab.metrics.catalogue import find_metric, ready_made
from lcdlab.metrics.encoding import as_finite, encode
from lcdlab.metrics.metric import Metric
from lcdlab.metrics.names import label_for
from lcdlab.results.base import Results, check_direction
from lcdlab.results.counters import check_no_counter, is_checking, known_to_be_results
from lcdlab.results.examples import saved
from lcdlab.results.examples.checked import trusted_marks
from lcdlab.results.examples.classes import check_classes
from lcdlab.results.examples.lining_up import (
    by_model_and_run,
    in_order_of_classes,
    line_up,
    side_by_side,
    whose,
)
from lcdlab.results.examples.marked import MarkedSet, are_shares
from lcdlab.results.examples.repeats import averaged, repeated_examples
from lcdlab.results.examples.times import periods_of


class Predictions(Results):
    """Several fitted models' answers on the same test examples.

    `interval`, `compare`, `compare_all`, `best_set` and `report` take it.

    Parameters
    ----------
    y_true : array_like
        The true label or value of each test example. Labels may be text.
    predicted : mapping or DataFrame
        ``{name: answers}``, or ``{name: {run: answers}}`` for several training runs of each
        model. Answers are labels, scores, probabilities or values, as the metric needs.
        Probabilities may have a column for each class, in sorted order, as from `predict_proba`,
        or named after the classes in a DataFrame. pandas objects are matched by their indexes, and
        all others, such as polars', by position.
    metric : str or callable, default "error"
        "error", "accuracy", "balanced_accuracy", "precision", "recall", "f1", "f1_macro", "mcc",
        "roc_auc", "average_precision", "log_loss", "brier", "mae" or "rmse"; a scikit-learn
        scorer's name, such as "neg_log_loss"; or a function of (y_true, y_pred). A loss is a
        positive number under any of its names.
    clusters : array_like, optional
        A label for each example, such as its patient or topic, if examples that share a label
        are not independent. By default, the rows for one question are a cluster, if the index
        is called "question" or the like, or has a level such as "sample".
    higher_is_better : bool, optional
        The direction of a function. It is known for the named metrics.
    positive : label, optional
        The class that precision, recall, F1 and scores are about. It is 1 for labels 0 and 1, or
        -1 and 1, and must be named for any others.
    time_ordered : bool or array_like, optional
        Whether the examples follow each other in time, so that neighbours may be alike. The default
        test then allows for that. By default they do if the index holds dates. True takes the rows'
        own order if it does not. Each example's date or number may also be given here.

    Attributes
    ----------
    learners, metric, higher_is_better, notes
        As for all results, which also have `len`, `select`, `==` and `save`.
    table : DataFrame
        A copy of the answers or marks, with a row for each example and a column for each model.
        With several runs, or a probability for each class, ``table[name]`` has a column for each.
    means : Series
        Each model's score on the test set, averaged over its runs.
    y_true, predicted, clusters, examples
        The input, lined up: `examples` is the index that all the arrays follow.
    time_ordered : bool
        Whether the examples are taken to be in time order.
    checked : DataFrame or None
        The trusted marks given to `from_scores`. `means` is then corrected by them.

    Notes
    -----
    The test examples must have played no part in training or choosing the models. Apart from their
    clusters and time order, they must be independent. Conclusions are about these fitted models.
    With several runs they are about the training recipes, and runs of different models are not
    paired.

    Examples
    --------
    >>> import lcdlab as lab
    >>> y = ["spam", "spam", "spam", "ham", "ham", "ham"]
    >>> answers = {"eager": ["spam"] * 5 + ["ham"], "shy": ["spam"] + ["ham"] * 5}
    >>> lab.Predictions(y, answers, metric="f1", positive="spam")
    2 models on 6 test examples: F1, where higher is better.
              F1
    eager 0.7500
    shy   0.5000
    """

    rows, row_noun, learner_noun = "examples", "example", "model"
    if_numbered = "If rows that share a number are about one example, pass the numbers as clusters."
    saved_as = saved.FORMAT

    def __init__(
        self,
        y_true: Any,
        predicted: Any,
        *,
        metric: Any = "error",
        clusters: Any = None,
        higher_is_better: bool | None = None,
        positive: Any = None,
        time_ordered: Any = None,
    ) -> None:
        found = find_metric(metric, higher_is_better)
        if y_true is None:
            raise ValueError("y_true is None. For ready-made scores, use Predictions.from_scores.")
        self._metric_given, self.positive = metric, positive
        of_classes = found.takes in ("scores", "probabilities") or str(metric).startswith("roc_auc")
        answers = self._line_up(y_true, predicted, clusters, time_ordered, of_classes=of_classes)
        self._check_no_counter(answers)
        if is_checking():
            check_classes(self.y_true, answers.values(), self.examples)
        self._mark(found, *encode(found, self.y_true, answers, positive))

    @classmethod
    def from_scores(
        cls,
        table: Any,
        *,
        higher_is_better: bool,
        clusters: Any = None,
        metric: str = "score",
        time_ordered: Any = None,
        checked: Any = None,
    ) -> Self:
        """Results in which each example already has its score, such as a benchmark's marks.

        Parameters
        ----------
        table : DataFrame or mapping
            A row for each example and a column for each model, or ``{name: {run: column}}``.
            The entries are marks (0 or 1, False or True), or any losses or scores. A column that
            only numbers the rows is refused. Several rows for one question are averaged, if the
            index is called "question" or the like, or has a level such as "sample".
        higher_is_better : bool
            True for marks, and False for losses.
        clusters : array_like, optional
            A label for each example, such as the passage that a question is about.
        metric : str, default "score"
            What the mean of the entries is called.
        time_ordered : bool or array_like, optional
            As for `Predictions`: by default, True if the index holds dates.
        checked : DataFrame or mapping, optional
            If `table` holds an automatic judge's marks, these are trusted marks for some of its
            rows, matched by label. Blanks count as not checked. **Pick the rows at random.** Scores
            and tests are then corrected for the judge's mistakes.

        Returns
        -------
        Predictions

        Examples
        --------
        >>> import lcdlab as lab
        >>> marks = {"large": [1, 1, 0, 1], "small": [1, 0, 0, 0]}
        >>> lab.Predictions.from_scores(marks, higher_is_better=True).means.to_dict()
        {'large': 0.75, 'small': 0.25}

        This judge passes six answers, but passed a wrong one among the four that were checked.

        >>> judge, trusted = {"m": [1, 1, 1, 0, 1, 1, 1, 0]}, {"m": {0: 1, 1: 1, 2: 0, 3: 0}}
        >>> lab.Predictions.from_scores(judge, higher_is_better=True, checked=trusted).means.item()
        0.5
        """
        higher_is_better = check_direction(higher_is_better)
        self = object.__new__(cls)
        answers = self._line_up(None, table, clusters, time_ordered)
        if wide := [who for who, scores in answers.items() if scores.ndim > 1]:
            raise ValueError(
                f"{wide[0]} needs one score for each example. If these are several answers to "
                "each, average them, as with .mean(axis=1). If they are training runs, pass "
                "{run: column}."
            )
        mean = ready_made(str(metric), higher_is_better, are_shares=False)
        columns = {who: as_finite(who, scores, mean) for who, scores in answers.items()}
        self._check_no_counter(columns)
        # With a time or a checked mark for each answer, the answers stay apart, in clusters.
        is_repeated = clusters is None and self.clusters is not None
        if is_repeated and checked is None and not self.time_ordered:
            means = averaged(self.predicted, self.examples)
            self = cls.from_scores(
                means, higher_is_better=higher_is_better, metric=metric, time_ordered=False
            )
            self.notes = ("The several answers to each example are averaged first.",)
            return self
        name = label_for(metric, np.array([c.max() for c in columns.values()]), higher_is_better)
        self._metric_given, self.positive = name, None
        mean = ready_made(name, higher_is_better, are_shares=are_shares(list(columns.values())))
        if checked is not None:
            if any(runs != [None] for runs in self._runs.values()):
                raise ValueError("checked takes one run of each model. Pass each run as a model.")
            checked = trusted_marks(checked, self.examples, self.learners)
        self._mark(mean, np.zeros(len(self.examples)), columns, checked)
        return self

    def _line_up(
        self,
        y_true: Any,
        predicted: Any,
        clusters: Any,
        time_ordered: Any,
        *,
        of_classes: bool = False,
    ) -> dict[str, np.ndarray]:
        models = by_model_and_run(predicted)
        answers = {whose(name, run): a for name in models for run, a in models[name].items()}
        if of_classes:
            answers = {who: in_order_of_classes(who, a, y_true) for who, a in answers.items()}
        given = {"y_true": y_true, **answers, "clusters": clusters}
        if isinstance(time_ordered, bool | np.bool_):
            time_ordered = bool(time_ordered)
        else:
            given["time_ordered"] = time_ordered
        self.examples, arrays = line_up(
            {who: x for who, x in given.items() if x is not None or who in answers}
        )
        self.y_true: Any = arrays.pop("y_true", None)
        self.clusters = arrays.pop("clusters", None)
        self._periods = periods_of(self.examples, arrays.pop("time_ordered", time_ordered))
        if self.clusters is None:
            repeated, self.notes = repeated_examples(self.examples)
            if repeated is not None:
                self.clusters = pd.factorize(repeated, use_na_sentinel=False)[0]
        self._runs = {name: list(runs) for name, runs in models.items()}
        self.predicted: dict[Hashable, Any] = {}
        for name, runs in self._runs.items():
            by_run = {run: arrays[whose(name, run)] for run in runs}
            self.predicted[name] = by_run[None] if runs == [None] else by_run
        return arrays

    def _check_no_counter(self, arrays: dict[str, np.ndarray]) -> None:
        columns = (
            (name if run is None else run, arrays[whose(name, run)])
            for name, runs in self._runs.items()
            for run in runs
        )
        check_no_counter(columns, self.if_numbered, self.y_true)

    def _mark(
        self, metric: Metric, truth: np.ndarray, columns: dict[str, np.ndarray], checked: Any = None
    ) -> None:
        self.metric, self.higher_is_better = metric.name, metric.higher_is_better
        self.marked = MarkedSet(
            metric=metric,
            truth=truth,
            columns={n: [columns[whose(n, run)] for run in runs] for n, runs in self._runs.items()},
            clusters=None if self.clusters is None else _numbered_clusters(self.clusters),
            periods=self._periods,
            checked=checked,
        )
        for name, scores in self.marked.run_scores.items():
            if not np.isfinite(scores).all():
                raise ValueError(f"The {metric.name} of model {name!r} is {scores.mean()}.")

    @property
    def learners(self) -> list[Hashable]:
        return list(self.predicted)

    @property
    def table(self) -> pd.DataFrame:
        return side_by_side(self.predicted, self.y_true).set_axis(self.examples)

    @property
    def means(self) -> pd.Series:
        means = [scores.mean() for scores in self.marked.run_scores.values()]
        return pd.Series(means, pd.Index(self.learners, tupleize_cols=False), name=self.metric)

    @property
    def time_ordered(self) -> bool:
        return self._periods is not None

    @property
    def checked(self) -> pd.DataFrame | None:
        if self.marked.checked is None:
            return None
        return side_by_side(self.marked.checked, None).set_axis(self.examples).dropna(how="all")

    @property
    def missing(self) -> dict[Hashable, list[Hashable]]:
        return {}  # A missing answer is refused at the start.

    def __len__(self) -> int:
        return len(self.examples)

    def describe_rows(self) -> str:
        return str(self.marked)

    def layout(self, names: Sequence[Hashable]) -> MarkedSet:
        return self.marked.only(names)

    def some_rows(self, chosen: np.ndarray) -> Self | None:
        """The examples where `chosen` is True, or None if they are too few to be compared."""
        part, marked = copy(self), self.marked.rows(chosen)
        if not marked.is_enough:
            return None
        part.marked, part.examples, part._periods = marked, self.examples[chosen], marked.periods
        part.y_true, part.clusters = (
            None if each is None else each[chosen] for each in (self.y_true, self.clusters)
        )
        part.predicted = {
            name: {run: x[chosen] for run, x in given.items()}
            if isinstance(given, dict)
            else given[chosen]
            for name, given in self.predicted.items()
        }
        return part

    def to_fields(self) -> dict[str, Any]:
        return saved.to_fields(self._arguments())

    @classmethod
    @known_to_be_results()
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls._from_arguments(**saved.from_fields(fields))

    def _with_only(self, names: list[Hashable]) -> Self:
        predicted = {name: self.predicted[name] for name in names}
        return self._from_arguments(**self._arguments() | {"predicted": predicted})

    def _arguments(self) -> dict[str, Any]:
        return {
            "metric": self._metric_given,
            "higher_is_better": self.higher_is_better,
            "positive": self.positive,
            "examples": self.examples,
            "y_true": self.y_true,
            "clusters": self.clusters,
            "predicted": by_model_and_run(self.predicted),
            "time_ordered": False if self._periods is None else self._periods,
            "checked": self.marked.checked,
        }

    @classmethod
    def _from_arguments(
        cls,
        *,
        examples: pd.Index,
        y_true: Any,
        predicted: Any,
        positive: Any,
        checked: Any = None,
        **options: Any,
    ) -> Self:
        if y_true is None:
            results = cls.from_scores(predicted, checked=checked, **options)
        else:
            results = cls(y_true, predicted, positive=positive, **options)
        if len(examples) != len(results):
            raise ValueError(f"there are {len(examples):,} labels for {len(results):,} examples")
        results.examples = examples
        return results

    def _contents(self) -> dict[str, Any]:
        return {
            "examples' labels": self.examples,
            "true labels": self.y_true,
            "positive class": self.positive,
            "clusters": self.clusters,
            "answers": by_model_and_run(self.predicted),
            "time order": self._periods,
            "checked marks": self.marked.checked,
            "scores": self.marked.run_scores,
        }

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"time_ordered": self.time_ordered, "checked": self.checked}

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        sign = self.shown_as.sign
        table = (sign * self.means).to_frame(self.shown_as.name)
        if self.marked.checked:
            table["by the judge alone"] = [sign * run.mean() for run in self.marked.all_columns()]
        if self.marked.has_runs:
            runs = [sign * scores for scores in self.marked.run_scores.values()]
            table["lowest run"], table["highest run"] = list(map(min, runs)), list(map(max, runs))
        return self.heading, table, (*self.notes, *self.shown_as.notes)


def _numbered_clusters(clusters: np.ndarray) -> np.ndarray:
    if clusters.ndim != 1:
        raise ValueError(f"clusters needs one label for each example, not shape {clusters.shape}.")
    numbers, labels = pd.factorize(clusters)
    if len(labels) < 2:
        raise ValueError(
            f"Every example is in the single cluster {labels.tolist()[0]!r}, and one cluster "
            "cannot show how clusters vary. For a claim about this cluster alone, leave them out."
        )
    return numbers
