"""The steps that every reader takes, from a table's layout to each learner's numbers."""

import numpy as np
import pandas as pd

from lcdlab.checks import keyword, option
from lcdlab.reading.roles import signs, summaries
from lcdlab.reading.roles.entries import result_columns
from lcdlab.reading.roles.headings import METRIC, MODEL_KEY, find_labels, is_nameless, says
from lcdlab.reading.roles.layout import Layout, find_rows
from lcdlab.reading.roles.pairing import Pairing, paired
from lcdlab.reading.roles.selecting import only
from lcdlab.reading.table.cells import quoted, without_arrow
from lcdlab.reading.table.numbers import as_scores
from lcdlab.results import Results
from lcdlab.results.examples.marked import are_marks


def pair_rows(layout: Layout) -> Pairing:
    """Keep one metric and no summaries, and find each learner's row for each label."""
    request = layout.request
    if (named := find_labels(layout.free, METRIC)) and not request["truth"]:
        layout.table = only(layout.table, named[0], request["metric"], "metric", request)
        layout.metric, up = without_arrow(str(layout.table[named[0]].iloc[0]))
        request.arrows |= {} if up is None else {layout.metric: up}
    find_rows(layout)
    summaries.set_summaries_aside(layout)
    return paired(layout)


def results_of(layout: Layout, pairing: Pairing) -> pd.DataFrame:
    """A row for each label, with its parts averaged, and a column for each (learner, run)."""
    request = layout.request
    layout.use(layout.entries or result_columns(layout))
    heading = str(layout.entries[0]).replace("(score)", "score") if layout.learner else "score"
    is_heading = str(request["metric"] or heading).casefold() == heading.casefold()
    layout.metric = layout.metric or (heading if is_heading else request["metric"])
    scores = as_scores(layout.table[layout.entries], request.notes)
    means = pairing.averaged(scores, if_absent=0 if request.of_examples else np.nan)
    whose = [(name, run) for name in layout.entries for _, run in pairing.answerers]
    columns = pd.Index(pairing.answerers if layout.learner else whose, tupleize_cols=False)
    results = pd.DataFrame(np.hstack([*means.transpose(2, 0, 1)]), pairing.labels, columns)
    if not (request.of_examples or request[request.row_option]):
        _check_no_marks(results.to_numpy(), layout)
    is_told = MODEL_KEY in layout.table or request["learner"] or request.export.name
    if layout.learner and not (is_told or layout.run):
        _check_names_are_learners(by_learner(results), layout)
    summaries.check_no_summary_row(results, request)
    return results


def by_learner(results: pd.DataFrame) -> pd.DataFrame:
    """For results without runs."""
    return results.set_axis(pd.Index([name for name, _ in results], tupleize_cols=False), axis=1)


def annotate(results: Results, layout: Layout, learners: str, row: str, how: str = "") -> None:
    """Give the results their `where` and `notes`. The first note says how the table was read."""
    request, who = layout.request, "model" if layout.request.of_examples else "learner"
    row = f"one {who} on {row}" if layout.learner else row
    if keys := [name for name in layout.row if not (is_nameless(name) or str(name)[0] == "(")]:
        row += f", labelled by {quoted(keys)}"
    metric = "not named" if layout.metric == "score" else repr(layout.metric)
    note = f"Read as {request.export.name or 'a table'}, with the {who}s {learners}. "
    note += f"A row is taken to be {row}. {how or f'The metric is {metric}.'}"
    if MODEL_KEY in layout.table and not layout.row:
        note += " The tables are paired by the order of their rows."
    aside = [c for c in [*layout.free, *layout.aside] if not says(f"{METRIC}|unnamed.*", c)]
    if aside and not request.export.name:
        note += f" Columns not compared: {', '.join(map(repr, aside))}."
    results.notes, results.where = (note, *dict.fromkeys(request.notes)), request.kept


def _check_no_marks(values: np.ndarray, layout: Layout) -> None:
    """Scores from leave-one-out are 0 or 1 too, which the caller must then state."""
    request, n = layout.request, len(values)
    one_out = request["n_folds"] == n or 0 < (request["test_train_ratio"] or 0) * n < 2
    if are_marks(values) and np.ptp(values) and not one_out:
        call = request.call_of("read_predictions")
        raise ValueError(f"Every entry is 0 or 1, so each row is an example in a test set: {call}")


def _check_names_are_learners(numbers: pd.DataFrame, layout: Layout) -> None:
    """A wide table that was made long still has its sizes and averages, now among the names."""
    request, column = layout.request, layout.learner[0]
    if doubts := signs.doubts_about(numbers, request, column != "variable", None):
        kept = [name for name in numbers if name not in doubts]
        how = request.call_where(column, kept) if kept[1:] else f"list them in {keyword('where')}."
        raise ValueError(
            f"Not all of {quoted(numbers)} may be learners. {signs.explained(doubts)} To keep only "
            f"the learners: {how} To compare them all, pass {option('learner', column)}."
        )
