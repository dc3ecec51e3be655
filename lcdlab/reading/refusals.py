"""Tables that may not hold what their reader takes, and what to do about each."""

from collections.abc import Sequence
from typing import Any, NoReturn

import pandas as pd

from lcdlab.checks import option
from lcdlab.reading import headings
from lcdlab.reading.cells import as_whole, quoted
from lcdlab.reading.request import Request
from lcdlab.results import Results

MEANS = (
    "There are no scores by split, and means alone cannot be tested. Keep each split's score, as "
    "from cross_val_score, caret's resamples() or collect_metrics(summarize = FALSE)."
)
ONE_LEARNER = (
    "one learner's metrics, not learners. Stack several learners' tables, with a column called "
    "learner, or in Python pass {name: table}."
)


def use_read_benchmark(request: Request) -> str:
    return (
        "Different data sets are not splits of one data set. To compare over data sets: "
        + request.call_of("read_benchmark")
    )


def refuse_other_results(source: Any, request: Request) -> None:
    if isinstance(source, Results) and source.saved_as.reader != request.reader:
        form = source.saved_as
        raise ValueError(f"These are saved {form.holds}: {request.call_of(form.reader)}")


def refuse_options(saved: Results, request: Request) -> None:
    agreed = {"higher_is_better": saved.higher_is_better, "encoding": request["encoding"]}
    for name, value in request.given.items():
        if value is not None and value != agreed.get(name):
            raise ValueError(
                f"Saved {saved.saved_as.holds} keep their own layout, metric ({saved.metric}) and "
                f"direction. Leave {option(name, value)} out."
            )


def refuse_examples(table: pd.DataFrame, scores: list[Any], request: Request) -> None:
    """Marks are 0 or 1. So are scores from leave-one-out, which the caller must then state."""
    named = [c for c in headings.find_labels(table, headings.EXAMPLE) if table[c].nunique() > 1]
    cells = (str(as_whole(cell)).lower() for name in scores for cell in table[name])
    marks = scores and all(cell in ("0", "1", "true", "false") for cell in cells)
    one_out = (
        request["n_folds"] == len(table) or 0 < (request["test_train_ratio"] or 0) * len(table) < 2
    )
    if named or (marks and not one_out):
        row = "data set" if request.reader == "read_benchmark" else "split"
        raise ValueError(
            f"Going by {quoted(named or scores)}, each row is an example in a test set and not a "
            f"{row}, so these tests do not apply. Read it as examples: "
            + request.call_of("read_predictions")
        )


def refuse_repeats(
    table: pd.DataFrame,
    learner: list,
    split: list,
    scores: list,
    request: Request,
    problem: str,
    dataset: Sequence[Any] = (),
) -> NoReturn:
    """Name the other column, if any, that tells the repeated rows apart."""
    refuse_examples(table, [], request)
    keys = [*dataset, *learner, *split]
    few = [name for name in table if name not in keys and table[name].nunique() <= len(table) / 2]
    groups = {name: len(table.drop_duplicates([*keys, name])) for name in few}
    name = max(groups, key=groups.__getitem__, default=None)
    if name is None or groups[name] < 1.5 * len(table.drop_duplicates(keys)):
        raise ValueError(
            f"{problem} Delete the copy, or tell them apart in a column called repeat."
        )
    values = table[name].astype(str).unique().tolist()
    score = [column for column in scores if column != name]
    keep = request.call(where={**(request["where"] or {}), name: values[0]})
    both = request.call(learner=[*learner, name], split=split or None, score=score[:1])
    average = (
        f" If it labels folds or runs: {request.call(split=[*split, name])}" if dataset else ""
    )
    raise ValueError(
        f"{problem} Column {name!r} tells such rows apart: {quoted(values)}. To keep one of these: "
        f"{keep}{average}" + (f" If it names learners: {both}" if len(score) == 1 else "")
    )
