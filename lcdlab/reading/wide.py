"""The layout of a wide table: a row for each split and a column for each learner."""

import re
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import warn
from lcdlab.reading import headings, refusals, summaries
from lcdlab.reading.cells import as_scores, as_whole, is_counter, is_number, is_text, number, quoted
from lcdlab.reading.headings import ASIDE, INDEX, TEST_SIZE, TRAIN_SIZE, find
from lcdlab.reading.layouts import Layout
from lcdlab.reading.request import Request
from lcdlab.reading.selecting import one_metric

METRIC_WORD = r"score|acc|accuracy|error|loss|precision|recall|f1|auc|mae|r?mse|r2|kappa|mcc"
ABOUT_A_LEARNER = r"(?i)[ _.](?:std|sd|stdev|time|seconds|train)$"


def wide_layout(table: pd.DataFrame, request: Request, learners: list[Any]) -> Layout:
    """With no `learners`, they are the columns of numbers that nothing marks as something else."""
    table, metric = one_metric(table, request)
    split = request.columns(table, "split") or headings.split_columns(table.drop(columns=learners))
    rest = table.drop(columns=[*split, *learners])
    others = [c for c in rest if c not in find(rest, INDEX, ASIDE, TRAIN_SIZE, TEST_SIZE)]
    texts = [name for name in others if is_text(rest[name])]
    numeric = learners or [name for name in others if name not in texts]
    labels = [*find(rest, INDEX), *(name for name in texts if rest[name].nunique() > 1)]
    if not split:
        refusals.refuse_examples(table, numeric or texts[1:], request)
    if not learners:
        _check_rows_are_not_learners(table, numeric, labels, split, request)
    try:
        as_scores(table[numeric].iloc[:1])  # No advice on splits helps if these are no scores.
    except ValueError as error:
        named = not split and any(is_text(table[name]) for name in labels)
        advice = f" If the rows are data sets: {request.call_of('read_benchmark')}" if named else ""
        raise ValueError(f"{error}{advice}") from None
    if request["split"] is None and not (split and table.duplicated(split).any()):
        for name in labels:
            _check_labels_are_splits(table[name], split, request)
    if not learners:
        _check_columns_are_learners(table[numeric], split, request)
        learners = _without_bystanders(rest, numeric, request)
    values = as_scores(table[learners])
    summaries.check_no_summary_row(values, table, labelled=bool(split))
    return Layout(
        table, [], split or labels[-1:], learners, str(metric or request["metric"] or "score")
    )


def _words(name: Any, pattern: str) -> list[str]:
    """The words in a heading such as svm_acc or logLoss that fit the pattern."""
    words = re.findall(r"[A-Z]*[a-z\d]+|[A-Z]+", str(name))
    return [word.lower() for word in words if re.fullmatch(pattern, word, re.I)]


def _check_rows_are_not_learners(
    table: pd.DataFrame, numeric: list, labels: list, split: list, request: Request
) -> None:
    if not numeric:
        raise ValueError(f"No column holds scores. The columns are {quoted(table.columns)}.")
    if len(folds := find(table, headings.NUMBERED_SPLIT)) > 1:
        turned = request.call(learner=(labels or split or folds)[-1], score=folds)
        raise ValueError(f"The columns {quoted(folds)} look like splits. To transpose: {turned}")
    means, spreads = ([c for c in numeric if _words(c, kind)] for kind in ("mean|avg", "sd|std|se"))
    if means and spreads and not split:
        raise ValueError(f"{quoted([means[0], spreads[0]])} are summaries. {refusals.MEANS}")


def _check_labels_are_splits(column: pd.Series, split: list[Any], request: Request) -> None:
    labels = [as_whole(cell) for cell in column]
    numbered = sum(map(headings.is_split_label, labels)) > len(labels) / 2
    if numbered and headings.is_split_label(column.name):
        raise ValueError(f"The heading {column.name!r} is a split. Add a first line of headings.")
    if not numbered and headings.holds_fractions(column):
        raise ValueError(f"{column.name!r} seems to hold scores. Give it a learner's name.")
    if not numbered and column.dtype.kind != "M" and (not split or column.nunique() > 1):
        raise ValueError(
            f"The rows are labelled {quoted(dict.fromkeys(labels))}. Are they data sets? "
            f"{refusals.use_read_benchmark(request)} Are they learners? Means alone cannot be "
            "tested. Only if each row is a split of one data set: "
            f"{request.call(split=split or column.name)}"
        )


def check_scored_alike(table: pd.DataFrame, request: Request) -> None:
    """Learners share one metric and one part of the data."""
    names = list(table.columns)
    plain = len(find(table, f"(?:test|train)?(?:{METRIC_WORD})")) == len(names)
    for pattern in (METRIC_WORD, "train|test|val|valid|validation"):
        kinds = {name: _words(name, pattern)[-1] for name in names if _words(name, pattern)}
        if plain or len(set(kinds.values())) > 1:
            alike = [name for name in kinds if kinds[name] == next(iter(kinds.values()))]
            raise ValueError(
                f"The columns {quoted(names)} look like {refusals.ONE_LEARNER} Only if these are "
                "learners, scored alike: "
                f"{request.call(learner=alike if len(alike) > 1 else names)}"
            )


def _check_columns_are_learners(table: pd.DataFrame, split: list[Any], request: Request) -> None:
    """Learners do not count or order the rows."""
    check_scored_alike(table, request)
    names, first = list(table.columns), table.iloc[:, 0]
    # Counts of errors can run 1, 2, 3 by chance, but then the other columns are counts too.
    counts = all(isinstance(as_whole(cell), int) for cell in table.to_numpy(object).flat)
    for name in names if not counts or (len(table) > 4 and not split) else []:
        if is_counter(table[name]):
            said = request.call(split=[*split, name])
            raise ValueError(
                f"Column {name!r} seems to number the rows. If they are splits: {said}"
            )
    if not split and len(table) > 4 and len(names) > 1 and all(map(is_number, first)):
        values = as_scores(table[names[:2]])
        in_order = abs(np.sign(np.diff(values[:, 0])).sum()) == len(table) - 1
        span, other_span = np.ptp(values, axis=0)
        if in_order and span > max(4 * other_span, np.abs(values[:, 0]).max() / 2):
            raise ValueError(
                f"Column {names[0]!r} runs in order, as a setting does. {refusals.MEANS} Only if "
                f"it is a learner, and each row a split: {request.call(learner=names)}"
            )


def _without_bystanders(table: pd.DataFrame, numeric: list[Any], request: Request) -> list[Any]:
    """Judge each doubtful column, such as time or svm_std, by the size of its numbers."""
    numbers = {c: [abs(number(x)) for x in table[c].iloc[:50] if is_number(x)] for c in table}
    size = {name: np.median(values) for name, values in numbers.items() if values}
    large = [c for c in size if size[c] > 1] if any(0 < size.get(c, 0) < 1 for c in numeric) else []
    counts = {name for name in large if all(x > 1 and x % 1 == 0 for x in numbers[name])}
    stems = {name: re.sub(ABOUT_A_LEARNER, "", str(name)) for name in numeric}
    extras = [name for name in numeric if name in counts or stems[name] != str(name)]
    odd = {*extras, *find(table, METRIC_WORD), *(name for name in large if size[name] > 100)}
    if not (usual := [size[name] for name in numeric if name in size and name not in odd]):
        return numeric
    alike = {name for name in size if min(usual) / 2 <= size[name] <= 2 * max(usual)}
    doubtful = [c for c in numeric if c in odd] + [c for c in find(table, ASIDE) if c in alike]
    aside = [c for c in extras if c not in alike or (stems[c] != c and stems[c] in table)]
    kept = {*numeric, *(c for c in find(table, headings.REMARK) if c in alike)} - {*aside}
    if doubtful:
        others = [name for name in table if (name in kept) != (name in doubtful)]
        warn(
            f"{quoted(doubtful)} may or may not be among the learners, which were taken to be "
            f"{quoted(c for c in table if c in kept)}. Otherwise: {request.call(learner=others)}"
        )
    return [name for name in table if name in kept]
