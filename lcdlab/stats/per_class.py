"""Each class's recall and precision, with an interval for each."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_confidence, option, warn, warnings_silenced
from lcdlab.metrics.encoding import in_class_order
from lcdlab.results import Predictions
from lcdlab.results.counters import known_to_be_results
from lcdlab.running import progress
from lcdlab.stats.compare_all import confidence_of_each
from lcdlab.stats.interval import interval
from lcdlab.text import Shown, counted, level, listed

MAX_ROWS = 20_000
MEASURES = ("recall", "precision")
NEVER_NAMED = "A model that never gives this answer has no precision for it."
SOME_RUNS = "A run that never gives this answer counts as a precision of 0."


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PerClass(Shown):
    """The result of `per_class`.

    Attributes
    ----------
    table : DataFrame
        A row for each model and class. `examples` counts the class's members, and `predicted` the
        examples that the model put in it, on average over any runs. Then come `recall`,
        `recall_low` and `recall_high`, and the same for precision. What is not known is NaN.
    confidence, together
        As given to `per_class`.
    methods : tuple of str
        The titles of the methods that made the intervals.
    test_set : str
        Its size, and any clusters and runs, in words.
    notes : tuple of str
        What else a reader of the table should know.

    Examples
    --------
    >>> import lcdlab as lab
    >>> results = lab.Predictions(list("aaaabbbb"), {"tree": list("aaabbbbb")})
    >>> lab.per_class(results).table["recall"].tolist()
    [0.75, 1.0]
    """

    table: pd.DataFrame
    confidence: float
    together: bool
    methods: tuple[str, ...]
    test_set: str
    notes: tuple[str, ...]

    @property
    def sentence(self) -> str:
        """What the table shows, as for a caption."""
        hold = f"Each interval has {level(self.confidence)} confidence on its own, not jointly"
        if self.together:
            hold = (
                f"The intervals hold all at once at {level(self.confidence)} confidence, by "
                "Bonferroni's correction"
            )
        how = f" {hold} ({listed(self.methods)})." if self.methods else ""
        return f"Recall and precision of each class, on {self.test_set}.{how}"

    @property
    def formatted(self) -> pd.DataFrame:
        """The table for a paper, with each figure and its interval in one cell of text."""
        cells = self.table[["examples"]].copy()
        for measure in MEASURES:
            numbers = self.table[[measure, f"{measure}_low", f"{measure}_high"]].to_numpy()
            cells[measure] = [_cell(*row) for row in numbers]
        return cells

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        return self.sentence, self.formatted, self.notes


def per_class(
    results: Predictions, *, confidence: float = 0.95, together: bool = False
) -> PerClass:
    """Every model's recall and precision on every class, with intervals.

    Recall is the share of a class's examples that the model finds. Precision is the share of the
    examples that it puts in the class that belong there.

    Parameters
    ----------
    results : Predictions
        The models' answers must be labels. Which metric of labels it has does not matter.
    confidence : float, default 0.95
        How often an interval made in this way is meant to hold the truth.
    together : bool, default False
        Whether to widen the intervals, so that they hold all at once. Use it if you will pick out
        a class after looking, such as the worst.

    Returns
    -------
    PerClass
        Its `table` has the numbers. For a paper, use
        ``.formatted.to_latex(escape=True, multirow=False)``.

    Notes
    -----
    Each interval is that of `interval`, for one class against the rest, so it allows for clusters
    and training runs. Two models' intervals can overlap although their difference is clear. To
    compare them, give `compare` a `Predictions` with ``metric="recall"`` and ``positive=``.

    References
    ----------
    The figures are scikit-learn's [1]_, but that a precision of 0/0 is left empty. With one run
    and independent examples, the intervals are Wilson's [2]_.

    .. [1] scikit-learn, ``sklearn.metrics.precision_recall_fscore_support``.
    .. [2] SciPy, ``scipy.stats.binomtest`` and its result's ``proportion_ci(method="wilson")``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> y = ["ham"] * 80 + ["spam"] * 20
    >>> said = ["ham"] * 76 + ["spam"] * 16 + ["ham"] * 8
    >>> table = lab.per_class(lab.Predictions(y, {"bayes": said})).formatted
    >>> table.loc["bayes", "spam"].tolist()[1:]
    ['0.600 (0.387 to 0.781)', '0.750 (0.505 to 0.898)']
    """
    confidence, classes = check_confidence(confidence), _classes_of(results)
    if not isinstance(together, bool | np.bool_):
        raise TypeError(f"together must be True or False, not {together!r}.")
    n_intervals = len(MEASURES) * len(classes) * len(results.learners)
    each = confidence_of_each(confidence, n_intervals, "bonferroni" if together else "none")

    rows: dict[tuple[Hashable, Any], dict[str, Any]] = {}
    methods: set[str] = set()
    doubts: dict[str, dict[Any, None]] = {}  # Each note, and the classes that it is about.
    for label, measure, against_rest in _one_against_the_rest(results, classes):
        for name, runs in against_rest.marked.columns.items():
            times_named = np.sum(runs, axis=1)
            sizes = {"examples": against_rest.marked.truth.sum(), "predicted": times_named.mean()}
            numbers, notes = [np.nan] * 3, [NEVER_NAMED]
            if measure == "recall" or times_named.any():
                with warnings_silenced():
                    found = interval(against_rest, name, confidence=each)
                numbers, notes = [found.estimate, found.low, found.high], list(found.notes)
                notes += [SOME_RUNS] if measure == "precision" and not times_named.all() else []
                methods.update([] if found.is_estimate_only else [found.procedure.title])
            headings = measure, f"{measure}_low", f"{measure}_high"
            rows.setdefault((name, label), sizes).update(zip(headings, numbers, strict=True))
            for note in notes:
                doubts.setdefault(note, {})[label] = None

    notes = [f"For {listed(map(repr, labels))}: {note}" for note, labels in doubts.items()]
    for note in notes:
        warn(note)
    pairs = [(name, label) for name in results.learners for label in classes]
    index = pd.MultiIndex.from_tuples(pairs, names=["model", "class"])
    table = pd.DataFrame([rows[pair] for pair in pairs], index, dtype=float)
    return PerClass(
        table=table.astype({"examples": int}),
        confidence=confidence,
        together=bool(together),
        methods=tuple(sorted(methods)),
        test_set=results.describe_rows(),
        notes=(*notes, *_about_strangers(results, classes)),
    )


def _classes_of(results: Any) -> list[Any]:
    """Those of the true labels, once it is clear that there is a table to make."""
    if not isinstance(results, Predictions):
        raise TypeError(
            f"per_class needs Predictions, with each model's labels, not {type(results).__name__}."
        )
    takes = results.marked.metric.takes
    if not (takes == "labels" or (takes == "anything" and results.marked.has_labels)):
        raise ValueError(
            f"per_class needs true and predicted labels, and these results for {results.metric} "
            f"have none. Give Predictions the answers of predict, with {option('metric', 'error')}."
        )
    classes = in_class_order(pd.unique(results.y_true).tolist())
    if len(classes) < 2:
        raise ValueError(f"y_true has only one class, {classes[0]!r}. per_class needs two or more.")
    if len(classes) * len(results.learners) > MAX_ROWS:
        raise ValueError(
            f"{counted(len(results.learners), 'model')} and {len(classes):,} classes make more "
            f"than {MAX_ROWS:,} rows. Choose fewer models with select, or merge some classes."
        )
    return classes


def _one_against_the_rest(
    results: Predictions, classes: list[Any]
) -> Iterator[tuple[Any, str, Predictions]]:
    """For each class and measure, the same test set with that class as 1 and all others as 0."""
    given, known = results._arguments(), pd.Index(classes, dtype=object)
    truth = known.get_indexer(results.y_true.astype(object))
    said = {
        name: {run: known.get_indexer(labels.astype(object)) for run, labels in runs.items()}
        for name, runs in given["predicted"].items()
    }
    for number, label in enumerate(progress(classes, unit="class")):
        predicted = {
            name: {run: 1 * (labels == number) for run, labels in runs.items()}
            for name, runs in said.items()
        }
        own = given | {"y_true": 1 * (truth == number), "predicted": predicted, "positive": None}
        for measure in MEASURES:
            with known_to_be_results():
                made = results._from_arguments(
                    **own | {"metric": measure, "higher_is_better": True}
                )
            yield label, measure, made


def _about_strangers(results: Predictions, classes: list[Any]) -> Iterator[str]:
    runs = (run for runs in results._arguments()["predicted"].values() for run in runs.values())
    said = {label for labels in runs for label in pd.unique(labels).tolist()}
    if strangers := in_class_order(list(said - set(classes))):
        yield (
            "These answers are no example's true class, so they count as wrong and have no row: "
            f"{listed(map(repr, strangers))}."
        )


def _cell(estimate: float, low: float, high: float) -> str:
    if np.isnan(estimate):
        return "none"
    return f"{estimate:.3f}" + ("" if np.isnan(low) else f" ({low:.3f} to {high:.3f})")
