"""Which columns hold the results. On any sign that some do not, lcdlab asks."""

import re
from collections.abc import Mapping
from typing import Any, NoReturn

import pandas as pd

from lcdlab.checks import keyword, option
from lcdlab.reading.request import Request, choose, matching
from lcdlab.reading.roles import headings, signs
from lcdlab.reading.roles.headings import find, find_labels, is_other_number, says
from lcdlab.reading.roles.layout import Layout
from lcdlab.reading.table.cells import NESTED, quoted
from lcdlab.reading.table.numbers import has_more_than_a_number, numbers_in, share_of_numbers
from lcdlab.reading.table.records import PASS_A_TABLE


def result_columns(layout: Layout) -> list[Any]:
    """A long table's one column of results, or a wide table's column for each learner."""
    request = layout.request
    free = layout.free.drop(columns=find_labels(layout.free, headings.INDEX))
    numeric = request.export.metrics or [name for name in free if share_of_numbers(free[name]) > 0]
    known = request.export.metrics or find(free[numeric], headings.RESULT)
    if not known and (free.iloc[:1] == NESTED).any(axis=None):
        raise ValueError(f"The results may be nested in this JSON file. {PASS_A_TABLE}")
    if not numeric:
        raise ValueError(
            f"No column holds scores. The first row has {quoted(layout.table.iloc[0])}."
        )
    if not layout.learner:
        return like_columns(free[numeric], layout)
    if (wanted := request["metric"]) and matching(wanted, numeric):
        return matching(wanted, numeric)[:1]
    if has_metric := find_labels(free, headings.METRIC):
        known = find(free[known], headings.SCORE) or known
    elif wanted and known and not (request.of_examples or find(free[known], headings.SCORE)):
        choose("metric", wanted, known)  # It must not be given another metric's scores.
    # A heading such as "accuracy" says more for a column than one that lcdlab does not know.
    found = [c for c in known if free[c].count()] or [c for c in numeric if not is_other_number(c)]
    if len(found) > 1 and known:
        name = "score" if request.of_examples or has_metric else "metric"
        call = request.call(**{name: found[0]})
        raise ValueError(f"There are several metrics: {quoted(found)}. Choose one, as in {call}")
    if len(found) != 1:
        how = f"Name it with {keyword('score')}."
        raise ValueError(f"Which column holds the results: {quoted(numeric, 'or')}? {how}")
    return found


def like_columns(cells: pd.DataFrame, layout: Layout, truth: Any = None) -> list[Any]:
    """The learners among a wide table's columns of numbers."""
    request, numbers = layout.request, numbers_in(cells)
    is_labelled = not all(map(headings.is_nameless, layout.row))
    # In {name: scores} the caller has named each learner, and a baseline may well be unlike them.
    is_named = isinstance(request.source, Mapping) and not is_labelled
    from_an_array = not is_labelled and list(numbers) == list(range(numbers.shape[1]))
    _check_not_one_learner(list(numbers), is_named or from_an_array, request)
    if not is_labelled and signs.orders_the_rows(numbers):
        call = request.call(**{request.row_option: numbers.columns[0]})
        raise ValueError(
            f"Column {numbers.columns[0]!r} seems to number the rows. If they are settings or "
            f"epochs, these tests do not apply. Only if they are {request.row_noun}s: {call}"
        )
    numbers = numbers.drop(columns=_times_and_spreads(numbers))
    doubts = {c: "Mostly words" for c in numbers if share_of_numbers(cells[c]) < 0.5}
    doubts |= signs.doubts_about(numbers.drop(columns=list(doubts)), request, is_named, truth)
    kept = [name for name in numbers if name not in doubts]
    # Only results are printed with a spread, so then no property can pass for one.
    have_spreads = kept and all(any(map(has_more_than_a_number, cells[c][:20])) for c in kept)
    if doubts and not (have_spreads and all(says(headings.FACT, name) for name in doubts)):
        is_clear = truth is None and signs.are_plain_to_see(numbers[kept], doubts)
        ask(doubts, list(numbers), "learner", kept if is_clear else [], request)
    return kept


def ask(doubts: dict[Any, str], columns: list, name: str, kept: list, request: Request) -> NoReturn:
    """The option `name` must list the columns. `kept` is offered, if it is not empty."""
    shown = ", ".join(f"{x!r:.80}" for x in columns[:60]) + (", ..." if columns[60:] else "")
    blank = request.call(**{name: ["FIRST", "SECOND"]}).strip("`")
    how = f"List the right ones in place of FIRST and SECOND: {blank}"
    if kept:
        how = f"If one does belong, add it to the list in {request.call(**{name: kept})}"
    raise ValueError(f"Not all of these may be results: {shown}. {signs.explained(doubts)} {how}")


def _check_not_one_learner(names: list[Any], may_be_numbers: bool, request: Request) -> None:
    numbered = [name for name in names if says(rf"\d+|{headings.NUMBERED_PART}", name)]
    metrics = request.export.metrics or list(filter(headings.is_plainly_a_result, names))
    if metrics or (len(numbered) > max(1, len(names) / 2) and not may_be_numbers):
        files = option("source", {"first": "a.csv", "second": "b.csv"})
        raise ValueError(
            f"This looks like one learner's {'metrics' if metrics else 'resamples'}: "
            f"{quoted(metrics or numbered)}. Give a table for each learner, as {files}. Or use "
            f"{keyword('learner')} to name a column of learners' names, or their own columns."
        )


def _times_and_spreads(numbers: pd.DataFrame) -> list[Any]:
    """Such as svm_std beside svm, or fit_time, unless its numbers are like the others."""
    owners = {re.sub(r"(?i)[ _.](?:mean|avg)$", "", str(name)) for name in numbers}
    stems = {c: re.sub(rf"(?i)[ _.](?:{headings.SPREAD_WORD}|time)$", "", str(c)) for c in numbers}
    owned = [name for name, stem in stems.items() if stem != str(name) and stem in owners]
    sizes, times = numbers.abs().median(), find(numbers, headings.ASIDE)
    usual = sizes.drop([*owned, *times])
    alike = sizes.between(usual.min() / 1.5, usual.max() * 1.5) | usual.empty
    return owned + [name for name in times if not alike[name]]
