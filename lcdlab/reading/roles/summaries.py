"""Rows that summarise the others, such as a last row of means."""

import re
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import keyword, warn
from lcdlab.reading.request import Request
from lcdlab.reading.roles.headings import INDEX, METRIC_WORD, is_split_label, says
from lcdlab.reading.roles.layout import Layout
from lcdlab.reading.table.cells import quoted
from lcdlab.reading.table.numbers import as_numbers, rounding_step
from lcdlab.results.examples.marked import are_marks

# A summary's label is made of these words alone, so "mean-shift" and "wine" are not summaries.
_SURE = (
    r"mean|average|avg|rank(?:s|ing)?|wins?|losses|w[td]l|wl[td]|better|pval(?:ue)?|overall|total"
    r"|summary|sd|std|stdev|stddev|standarddeviation|param(?:s|eters)[kmb]?|[gm]?flops|runtime"
)
_OTHER = (
    r"median|av[eg]?|geo(?:metric)?|arithmetic|weighted|normali[sz]ed|macro|friedman|wilcoxon|ties?"
    r"|draws?|loses?|worse|equal|same|number|num|no|of|times?|top1|first|1st|place|dev|sem?|sum|min"
    rf"|max|all|best|var|variance|count|{METRIC_WORD}|[#%&,|*]"
)
_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/]\d{4}"
# Wins, ties and losses, as in 5/0/2.
_TALLY = rf"(?!(?:{_DATE})$)\(?\d+ ?[-/:|] ?\d+ ?[-/:|] ?\d+\)?|\(v/ /\*\)"
DOUBTFUL, UNBELIEVABLE = 0.02, 1e-4  # Rough chances that a real row would match the mean so well.


def set_summaries_aside(layout: Layout) -> None:
    """Going by their labels. Words such as "all" or "best" count only at the foot of the table."""
    table, notes = layout.table, layout.request.notes
    cells = table[layout.entries or [name for name in layout.free if not says(INDEX, name)]]
    keep = np.ones(len(table), dtype=bool)
    # Answers may be dates or times of day, which look like tallies.
    for row in [] if layout.request["truth"] else range(len(table))[-20:]:
        own = cells.iloc[row]
        if any(re.fullmatch(_TALLY, str(x)) for x in own) and np.isnan(as_numbers(own)).all():
            notes.append("Set aside each summary of wins, ties and losses.")
            keep[row] = False
    for column in [*layout.row, *layout.part]:
        labels = table.loc[keep, column].dropna().unique().tolist()
        labels = labels[-20:] if layout.request.of_examples else labels
        found = [label for label in labels if _reads_as_one(label)]
        others = [label for label in labels if label not in found] if found else labels
        foot = labels[labels.index(others[-1]) :] if others else labels
        if layout.request.of_examples:  # An example may be called anything.
            found = [label for label in found if label in foot]
            found = _from_first_summary(found, layout, cells, column)
        elif not all(map(is_split_label, others)):
            found = [label for label in found if label in foot or _is_sure(label)]
        if found:
            notes.append(f"Set aside each summary row, labelled {quoted(found, 'or')}.")
            keep &= ~table[column].isin(found).to_numpy()
    if not keep.any():
        raise ValueError(f"The table has only summaries, and no {layout.request.row_noun}s.")
    layout.table = table[keep]


def check_no_summary_row(results: pd.DataFrame, request: Request) -> None:
    """Under any other label: the mean or total of the rows above or below it, or mean ranks."""
    values, labels = results.to_numpy()[:, np.isfinite(results).all()], results.index.tolist()
    worded = rf"(?i)(?:^| )(?:{_SURE})\.?(?: |$)|^all "  # As in "Mean gap" or "All textures".
    are_worded = (not request.of_examples and re.search(worded, str(label)) for label in labels)
    chances = {row: 0.0 for row, is_worded in enumerate(are_worded) if is_worded}
    if len(values) > 3 and not are_marks(values):
        chances = {i: _chance(values[i], values[:i]) for i in range(3, len(values))[-4:]} | chances
        chances.setdefault(0, _chance(values[0], values[1:]))
        are_totals = are_marks(values[:-1]) and values[-1].min() > 1
        if are_totals or (not request.of_examples and _ends_in_ranks(values)):
            chances[len(values) - 1] = 0
    for row, chance in chances.items():
        doubt = f"Row {labels[row]!r:.60} looks like a summary row. If so, delete it."
        if chance < UNBELIEVABLE and request[request.row_option] is None:
            raise ValueError(f"{doubt} If not, name the labels with {keyword(request.row_option)}.")
        if chance < (DOUBTFUL if results.index.names == [None] else UNBELIEVABLE):
            warn(doubt)


def _reads_as_one(label: Any) -> bool:
    words = re.sub(r"(?i)\(.*\)|\s(?:vs|against|over|across|on)\b.*", "", str(label)[:80])
    if says(METRIC_WORD, words):
        return False
    return says(f"(?:{_SURE}|{_OTHER})+", words[:60]) or bool(re.match(r"(?i)avg\b", words))


def _is_sure(label: Any) -> bool:
    return says(f".*(?:{_SURE}).*", label)


def _from_first_summary(labels: list, layout: Layout, cells: pd.DataFrame, column: Any) -> list:
    """These last labels, from the first that lacks a true answer or fits the mean or the total."""
    table, truth = layout.table, layout.request.columns(layout.table, "truth")
    for i, label in enumerate(labels):
        is_own, is_above = (table[column] == label).to_numpy(), ~table[column].isin(labels[i:])
        own, above = (as_numbers(cells[rows]) for rows in (is_own, is_above.to_numpy()))
        own, above = own[np.isfinite(own)], above[:, np.isfinite(own).any(axis=0)]
        if truth or are_marks(own):
            fits = table.loc[is_own, truth].isna().any(axis=None)
        else:
            gaps = abs(np.array([own.mean() - np.nanmean(above), own.sum() - np.nansum(above)]))
            fits = are_marks(above[np.isfinite(above)]) or gaps.min() <= rounding_step(own) / 2
        if fits:
            return labels[i:]
    return []


def _ends_in_ranks(values: np.ndarray) -> bool:
    """Mean ranks of k learners lie from 1 to k, and average (k + 1) / 2."""
    last, k = values[-1], values.shape[1]
    could_be = last.min() >= 1 and (last % 1).any() and abs(last.mean() - (k + 1) / 2) <= 0.05
    return could_be and np.mean((values[:-1] >= 1) & (values[:-1] <= k)) < 0.05


def _chance(row: np.ndarray, others: np.ndarray) -> float:
    step, spread = rounding_step(row), others.std(axis=0)
    summaries = (others.mean(axis=0), others.sum(axis=0))
    if not any(np.allclose(row, each, rtol=1e-9, atol=0.501 * step) for each in summaries):
        return 1
    # A score that other rows also have is no evidence: test sets allow only a few values.
    telling = ~(others == row).any(axis=0) & (spread > 0)
    return np.minimum(1, step / (2.5 * spread[telling])).prod()
