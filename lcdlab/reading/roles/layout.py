"""Which columns name the learners, and which label the rows."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import keyword, option
from lcdlab.reading.request import ROWS, Request
from lcdlab.reading.roles import headings
from lcdlab.reading.roles.headings import MODEL_KEY, RUN_KEY, SPLITS, find, find_labels, says
from lcdlab.reading.table.cells import labels_in, quoted
from lcdlab.reading.table.numbers import holds_words, is_counter
from lcdlab.results.examples.times import are_dates

ROW_HEADINGS = {
    "read_predictions": (headings.EXAMPLE,),
    "read_benchmark": (headings.DATASET,),
    "read_scores": SPLITS,
}


@dataclass
class Layout:
    """A table, and the columns that have each role. It is long if some name the `learner`."""

    table: pd.DataFrame
    request: Request
    learner: list[Any]
    entries: list[Any]  # The results: one column if it is long, or else each learner's own.
    row: list[Any]  # Labels the splits, examples or data sets.
    part: list[Any] = field(default_factory=list)  # Labels what is averaged within such a row.
    run: list[Any] = field(default_factory=list)
    other: list[Any] = field(default_factory=list)  # The truth, clusters or the splits' sizes.
    aside: list[Any] = field(default_factory=list)  # Further labels, such as topics.
    metric: str = ""

    @property
    def free(self) -> pd.DataFrame:
        """The columns that have no role yet."""
        used = self.learner + self.entries + self.row + self.part + self.run + self.other
        return self.table.drop(columns=used + self.aside, errors="ignore")

    @property
    def entries_option(self) -> str:
        return "score" if self.learner else "learner"

    def use(self, entries: list[Any]) -> None:
        """Take these columns as the results."""
        self.entries = entries
        if both := {*entries} & {*self.row, *self.learner, *self.other}:
            raise ValueError(f"Column {quoted(both)} cannot hold results and something else.")
        for name in entries if MODEL_KEY in self.table else []:
            if not (counts := self.table.groupby(MODEL_KEY, sort=False)[name].count()).all():
                who = f"The table of {counts.idxmin()!r}"
                raise ValueError(f"{who} has nothing under {name!r}. Each needs the same headings.")

    @property
    def has_repeats(self) -> bool:
        return self.table.duplicated([*self.learner, *self.row, *self.part, *self.run]).any()


def layout_of(table: pd.DataFrame, request: Request) -> Layout:
    """As the caller says, or the tool that wrote it. This settles whether it is wide or long."""
    named, export = partial(request.columns, table), request.export
    learner, entries, splits = named("learner"), named("score"), named("split") or export.split
    if request.reader == "read_scores":
        layout = Layout(table, request, learner, entries, row=splits)
    else:
        row, part = named(request.row_option) or export.example, named("sample") or splits
        layout = Layout(table, request, learner, entries, row, part, named("run"))
        layout.other = named("truth", "cluster")
    if MODEL_KEY in table:
        tables = table.groupby(MODEL_KEY, sort=False)
        within = [name for name in export.learner if tables[name].nunique().max() > 1]
        layout.learner = list(dict.fromkeys([MODEL_KEY, *(learner or within)]))
    elif not (learner and entries):
        headed = find(layout.free, headings.LEARNER, "variable")  # As DataFrame.melt calls it.
        layout.learner = learner or export.learner or headed[:1]
        if layout.learner and not _holds_names(layout):
            layout.learner, layout.entries = [], learner or entries
    if layout.learner and not request.of_examples:
        _give_each_fold_a_row(layout)
    return layout


def find_rows(layout: Layout) -> None:
    """Fill in the labels that the caller did not give."""
    request, free = layout.request, layout.free
    if layout.learner and len(layout.table.drop_duplicates(layout.learner)) > 1:
        # What differs on every row of a long table pairs nothing.
        others = [c for c in free if says(headings.DATASET, c) or not free[c].is_unique]
        free = free[others]
    if request.reader == "read_scores":
        layout.row = layout.row or find_labels(free, *SPLITS)
    elif request.reader == "read_benchmark":
        # Of several, such as "task" and "dataset", the others tend to be kinds of data set.
        found = sorted(find_labels(free, headings.DATASET), key=lambda c: -free[c].nunique())
        plain = [c for c in found if says(".*dataset.*", c) and free[c].nunique() > 1]
        layout.row = layout.row or (plain or found)[:1]
        layout.part = layout.part or find_labels(layout.free, *SPLITS)
    else:
        _find_examples(layout, free)
    if not layout.row:
        _check_kind_of_row(layout)
        unused = free.columns.intersection(layout.free.columns, sort=False)
        layout.row = _unheaded_labels(layout, free[unused])


def _holds_names(layout: Layout) -> bool:
    """In a wide table, the option lists the learners' own columns, and one may be called model."""
    names, truth = layout.table[layout.learner[0]], layout.request.columns(layout.table, "truth")
    has_results = layout.entries or find(layout.free, headings.RESULT, headings.PREDICTION_WORD)
    if truth and labels_in(names) & labels_in(layout.table[truth[0]]):
        return bool(has_results) and holds_words(names) and not layout.request["learner"]
    recur = len(layout.learner) == 1 and names.value_counts().min() > 1
    return holds_words(names) or bool(has_results and recur)


def _give_each_fold_a_row(layout: Layout) -> None:
    table = layout.table
    folds = layout.entries or find(table, headings.NUMBERED_PART)
    if not folds and MODEL_KEY in table and is_counter(numbers := find(table, r"\d+")):
        folds = numbers
    if len(folds) > 1:
        keys = [name for name in table if name not in folds]
        layout.table = table.melt(keys, folds, "(split)", "(score)", ignore_index=False)
        layout.entries = ["(score)"]
        if named := layout.row if layout.request.reader == "read_scores" else layout.part:
            named.append("(split)")


def _find_examples(layout: Layout, free: pd.DataFrame) -> None:
    """Runs and samples are looked for only where the examples recur."""
    runs = [c for c in find_labels(free, headings.RUN) if c == RUN_KEY or free[c].nunique() > 1]
    found = find_labels(free, *headings.EXAMPLE_LABELS)
    found = [c for c in found if len(free) < 5 or not labels_in(free[c]) <= {"0", "1"}]
    found = [c for c in found if not (runs and says("id", c) and free[c].is_unique)]
    # Beside a question that recurs, sample_id numbers its answers.
    recurring = [c for c in found if not says(headings.SAMPLE, c) and free[c].nunique() > 1]
    if not layout.row and recurring and says(headings.SAMPLE, found[0]):
        is_key = not layout.table.duplicated([*layout.learner, *runs, found[0]]).any()
        found = found if is_key else recurring
    layout.row = layout.row or found[:1]
    if not layout.run and (RUN_KEY in runs or not layout.row or layout.has_repeats):
        layout.run = [RUN_KEY] if RUN_KEY in runs else runs[:1]
    if not layout.part and layout.row and layout.has_repeats:
        layout.part = find_labels(layout.free, headings.SAMPLE)[:1]


def _check_kind_of_row(layout: Layout) -> None:
    request, table = layout.request, layout.table.drop(columns=[*layout.entries, *layout.other])
    for reader, patterns in ROW_HEADINGS.items():
        names = [c for c in find_labels(table, *patterns) if table[c].nunique() > 1]
        if reader == request.reader or not names:
            continue
        if reader == "read_predictions" or not table.duplicated([*layout.learner, *names]).any():
            raise ValueError(
                f"Going by {quoted(names)}, each row is {ROWS[reader][2]}, so other tests apply: "
                f"{request.call_of(reader)} If not, pass {option(request.row_option, names[-1])}."
            )


def _unheaded_labels(layout: Layout, free: pd.DataFrame) -> list[Any]:
    """The most varied words, or else a saved index. A wide table needs neither."""
    request, keys = layout.request, [*layout.learner, *layout.run]
    owner = layout.table.groupby(keys).ngroup().to_numpy() if keys else np.zeros(len(free))
    most = pd.Series(owner).value_counts().max()
    counts = {c: free[c].groupby(owner).nunique().max() for c in find_labels(free, ".*")}
    shared = [name for name, count in counts.items() if count == most == free[name].nunique()]
    words = [c for c in counts if counts[c] > 1 and holds_words(free[c])]
    words = [name for name in words if not says(headings.ASIDE, name)]
    if request.of_examples:  # Several models' answers for each date.
        times = find(free[shared], headings.DATE, headings.UNIT_OF_TIME)
        words += [name for name in shared if name in times or are_dates(free[name])]
        # Words may be answers, unless each model has the same ones, once each.
        words = [name for name in words if keys and name in shared]
    if words:
        return [max(words, key=counts.__getitem__)]
    varied = [name for name in counts if keys and counts[name] > most / 2]
    shuffled = [name for name in varied if _is_shuffled(free[name], owner)]
    indexes = [name for name in [*shuffled, *shared] if says(headings.INDEX, name)]
    if (indexes or not keys or MODEL_KEY in keys) and {*shuffled} <= {*indexes}:
        return indexes[:1]
    if most == 1:
        raise ValueError(
            f"Going by {keys[0]!r}, each row is a learner. If each column is a data set: "
            f"{request.call_of('read_benchmark', transpose=True)} If each is a learner: "
            f"{request.call_of('read_benchmark', dataset=keys[0])} If each is a metric, keep each "
            f"{request.row_noun}'s score, since means alone cannot be tested."
        )
    how = f"Name it with {keyword(request.row_option)}, or add one."
    if found := shuffled or shared:
        how = f"If {found[0]!r} does: {request.call(**{request.row_option: found[0]})}"
    raise ValueError(f"Which column labels the {request.row_noun}s of each {keys[0]!r}? {how}")


def _is_shuffled(column: pd.Series, owner: np.ndarray) -> bool:
    """Whether the learners have the same labels in different orders."""
    orders = {tuple(map(str, own)) for _, own in column.groupby(owner)}
    return len(orders) > 1 and len({tuple(sorted(order)) for order in orders}) == 1
