"""Read results whose rows are the examples of one test set."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from lcdlab.checks import keyword, option, warn
from lcdlab.metrics.catalogue import find_metric
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.reading import pipeline, sources
from lcdlab.reading.request import Request
from lcdlab.reading.roles import answers, headings
from lcdlab.reading.roles.dates import times_of
from lcdlab.reading.roles.direction import direction, shown_by
from lcdlab.reading.roles.headings import RUN_KEY, find, find_labels, says
from lcdlab.reading.roles.layout import Layout, layout_of
from lcdlab.reading.table.cells import filled, quoted
from lcdlab.reading.table.numbers import holds_words
from lcdlab.results.examples.marked import are_marks
from lcdlab.results.examples.predictions import Predictions

# Headings of marks whose mean is simply an accuracy or an error rate.
PLAIN_MARKS = rf"(?:is)?(?:correct|right|incorrect|wrong|error)|{headings.SCORE}"
GROUPS = (headings.GROUP, *headings.EXAMPLE_LABELS)


def read_predictions(
    source: Any,
    *,
    truth: Any = None,
    example: Any = None,
    cluster: Any = None,
    run: Any = None,
    sample: Any = None,
    learner: Any = None,
    score: Any = None,
    metric: Any = None,
    higher_is_better: bool | None = None,
    positive: Any = None,
    time_ordered: Any = None,
    where: Mapping[Any, Any] | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> Predictions:
    """Read several models' marks, losses or answers on the same test examples.

    Parameters
    ----------
    source : path, DataFrame or mapping
        A table, wide or long; saved `Predictions`; ``{heading: column}``; or a table or log for
        each model, as ``{name: path}`` or ``{name: {run: path}}``. Logs may be from
        lm-evaluation-harness or Inspect.
    truth : column, optional
        Holds the true labels or values. The models' entries are then answers, to be scored by
        `metric`. Without it they are marks (0 or 1, False or True), losses or scores.
    example : column or list of columns, optional
        Labels the examples. Needed only if its heading is not a usual one, such as "question".
    cluster : column, optional
        Groups examples that are not independent, such as the questions on one passage.
    run : column, optional
        Labels each model's training runs. A column called "run" or "seed" is found by itself.
    sample : column, optional
        Labels one model's several answers to an example, whose marks are averaged. A column
        called "sample" or "epoch" is found by itself.
    learner : column or list of columns, optional
        In a long table, names the models. For a wide table, lists the models' own columns.
    score : column or list of columns, optional
        In a long table, or one model's table, holds the mark, loss or answer, or a probability
        for each class.
    metric : str or callable, optional
        With `truth`, as for `Predictions`; the default is "error". Otherwise, what to call the
        mean of the entries.
    higher_is_better : bool, optional
        True as for marks, or False as for losses. Needed unless `metric` with `truth`, or a
        heading such as "correct" or "loss", settles it.
    positive : label, optional
        As for `Predictions`.
    time_ordered : bool or column, optional
        Whether the examples follow each other in time, or the column that says when. By default
        they do if a column gives each example a date. True takes the rows' order if none does.
    where : mapping, optional
        Keep the rows with these values, as in ``{"split": "test"}``.
    encoding, sheet : str, optional
        Of a text file, and of a workbook that has several.

    Returns
    -------
    Predictions
        Its `notes` say how a table was understood, and how to read it otherwise.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"question": ["a", "b", "c", "d"], "large": [1, 1, 0, 1], "small": [1, 0, 0, 0]}
    >>> lab.read_predictions(table, higher_is_better=True).means.to_dict()
    {'large': 0.75, 'small': 0.25}
    """
    given = {"truth": truth, "example": example, "cluster": cluster, "run": run, "sample": sample}
    given |= {"learner": learner, "score": score, "metric": metric, "positive": positive}
    given |= {"higher_is_better": higher_is_better, "where": where, "time_ordered": time_ordered}
    request = Request("read_predictions", source, given | {"encoding": encoding, "sheet": sheet})
    content = sources.content_of(source, request)
    if isinstance(content, Predictions):
        sources.refuse_options(content, request)
        return content
    for name in ["truth", "cluster", "run", "sample"] + ([] if truth else ["score"]):
        if isinstance(given[name], list) and len(given[name]) > 1:
            raise ValueError(f"{keyword(name)} takes one column.")
    return _read(layout_of(sources.one_table(content, request), request))


def _read(layout: Layout) -> Predictions:
    request = layout.request
    cluster = request.columns(layout.table, "cluster") or find(layout.free, headings.CLUSTER)[:1]
    layout.other += cluster
    pairing, table = pipeline.pair_rows(layout), layout.table
    dated_by, time_ordered = times_of(layout, pairing)
    free, options = layout.free, {"time_ordered": time_ordered}
    for name in request.export.fingerprint or find(table, "dochash"):
        pairing.shared(table[name], table[name].fillna("").to_numpy())
    if cluster:
        options["clusters"] = pairing.shared(table[cluster[0]], filled(table[cluster[0]]))
    if not request["truth"]:
        _check_needs_no_truth(layout)
    # Other labels are no results, though they may be numbers.
    labels = find_labels(free, *GROUPS, *headings.SPLITS, headings.SAMPLE, headings.TRUTH)
    layout.aside = [name for name in labels if name not in request.export.metrics]
    if request["truth"]:
        predictions = answers.scored(layout, pairing, options)
        how = f"are answers, scored against {layout.other[0]!r}."
    else:
        predictions = _ready_made(layout, pipeline.results_of(layout, pairing), options)
        how = f"are averaged, and {predictions.direction} is better."
    how = f"The entries{f' of {layout.entries[0]!r}' if layout.learner else ''} {how}"
    how += "".join(f" Column {c!r} labels the training runs." for c in layout.run if c != RUN_KEY)
    together = "form one cluster for each example" if request["truth"] else "are averaged first"
    how += "".join(f" The answers labelled by {c!r} {together}." for c in layout.part)
    how += "".join(f" Column {c!r} labels the clusters." for c in cluster)
    if predictions.time_ordered:
        order = "the rows" if dated_by is None else repr(dated_by)
        how += f" The examples are in time order, by {order}. If that does not matter, pass "
        how += f"{option('time_ordered', False)}."
    for name in [*layout.free, *layout.aside]:
        _doubt_independence(table[name], predictions, layout)
    pipeline.annotate(predictions, layout, quoted(predictions.learners), "an example", how)
    return predictions


def _check_needs_no_truth(layout: Layout) -> None:
    """Predicted labels look just like marks, and the mean of probabilities is not their AUC."""
    table, request, metric = layout.table, layout.request, layout.request["metric"]
    is_mean = not callable(metric) and request["positive"] is None
    if is_mean and metric not in (None, *table) and not layout.metric:
        with suppress(ValueError):  # Any name that lcdlab does not know is just a name.
            is_mean = find_metric(metric).is_mean
    is_marked = layout.entries or request.export.name or find(table, headings.MEASURE)
    if (truths := find(layout.free, headings.TRUTH)) and not (is_mean and is_marked):
        call = request.call(truth=truths[0], higher_is_better=None)
        raise ValueError(
            f"Does {truths[0]!r} hold the true answers? Then: {call} If the entries are marks or "
            f"losses, name their columns with {keyword(layout.entries_option)}."
        )
    if not is_mean:
        raise ValueError(
            f"This metric needs the true answers. Name their column with {keyword('truth')}. If "
            f"each entry is a score already, leave {option('metric')} and {option('positive')} out."
        )


def _ready_made(layout: Layout, results: pd.DataFrame, options: dict[str, Any]) -> Predictions:
    request, metric, values = layout.request, layout.metric, results.to_numpy()
    advice = f"name the true ones with {keyword('truth')}."
    if says(f"(?:{headings.PREDICTION_WORD})(?:label|class)?", metric):
        raise ValueError(f"Column {metric!r} holds answers, so {advice}")
    higher = direction(shown_by(layout, values), request, f" If they are answers, {advice}")
    if request["metric"] is None and says(PLAIN_MARKS, metric) and are_marks(values):
        metric = "accuracy" if higher else ERROR_RATE
    marks: dict[Any, dict[Any, Any]] = {}
    for (name, run), column in results.items():
        marks.setdefault(name, {})[run] = column
    return Predictions.from_scores(marks, higher_is_better=higher, metric=metric, **options)


def _doubt_independence(column: pd.Series, predictions: Predictions, layout: Layout) -> None:
    """For a column that was not used."""
    name, n_groups, notes = column.name, column.nunique(), layout.request.notes
    if not 1 < n_groups < len(predictions):
        return
    is_answer = says(f"{headings.TRUTH}|{headings.LEARNER}|.*(?:pred|resps|hash|output).*", name)
    few_words = n_groups <= len(predictions) / 2 and holds_words(column) and not is_answer
    if says(f"{headings.FOLD}|{headings.SPLIT}", name):
        warn(
            f"Column {name!r} has several splits. Answers pooled from cross-validation are not "
            "independent, so these tests can be too sure. Compare the splits' scores instead."
        )
    elif says(headings.REPEAT, name) and not layout.run:
        notes.append(f"Column {name!r} is not taken as training runs.")
    elif predictions.clusters is None and (few_words or says("|".join([*GROUPS, ".+id"]), name)):
        notes.append(
            f"Column {name!r} puts the examples in {n_groups:,} groups, but they are taken to be "
            "independent. If the groups are a sample, as passages or patients are, that overstates "
            f"the evidence: pass {option('cluster', name)}."
        )
