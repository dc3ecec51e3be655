"""Which columns of a table name the data sets, name the learners, label folds and hold scores."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import option, warn
from lcdlab.reading import headings, papers, refusals
from lcdlab.reading.cells import as_scores, is_number, is_text, label, quoted
from lcdlab.reading.headings import find, find_labels, means
from lcdlab.reading.layouts import Layout, number_learners
from lcdlab.reading.long import score_column
from lcdlab.reading.request import Request
from lcdlab.reading.selecting import one_metric, without_summary_splits
from lcdlab.reading.weka import weka_columns, weka_direction
from lcdlab.reading.wide import check_scored_alike

NUMBERED_PART = r"(?:fold|split|run|seed|rep|repeat)\d+"
ENDS_AS_A_PART = r"(?i)(?<![a-z])(?:fold|split|run|seed|rep|repeat|resample)[ _=-]?\d+\)?$"
# Familiar names only raise a question about which way round a table is. They never answer it.
FAMILIAR_LEARNERS = (
    r".*(?:ours|proposed|baseline|boost|bayes|regression|bert).*|svm|svc|rf|\d*k?nn|nb|lr|dt|mlp"
    r"|(?:random)?forest|(?:decision)?tree|cart|c45|j48|lda|xgb|l(?:ight)?gbm|cnn|lstm|gcn|gat"
    r"|(?:resnet|vgg|vit|gpt|llama).*"
)
FAMILIAR_DATA = (
    r"iris|wine|glass|sonar|ionosphere|adult|pima|vehicle|yeast|ecoli|.*mnist|cifar\d+|svhn|cora"
    r"|imagenet.*|citeseer|pubmed|mnli|sst2|squad|mmlu|gsm8k|(?:data)?set\d+"
)


@dataclass(frozen=True)
class DatasetLayout(Layout):
    """`higher` is the direction, if the source records it."""

    dataset: Any
    higher: bool | None


def dataset_layout(table: pd.DataFrame, request: Request) -> DatasetLayout:
    table, metric = one_metric(without_summary_splits(table, request), request)
    if request["transpose"]:
        table = _transposed(table, request)
        request = request.amended(dataset="data set", learner=None, score=None)
    table, learner, offered = weka_columns(table, request) or (table, [], None)
    cells = papers.plain(table)
    free = cells.drop(columns=request.columns(table, "dataset", "learner", "split", "score"))
    named, score = request.columns(table, "learner"), request.columns(table, "score")
    if named and not score and not any(is_text(cells[name]) for name in named):
        learner, score = [], named
    else:
        learner = named or learner or headings.learner_column(free)
    split = request.columns(table, "split") or headings.split_columns(free)
    free = free.drop(columns=[*learner, *split], errors="ignore")
    dataset = _dataset_column(table, free, learner, split, request)
    if dataset is None:
        dataset, table = "(row)", table.assign(**{"(row)": range(1, len(table) + 1)})
    if offered is not None:  # pandas leaves Weka's quotation marks on a name.
        table = table.assign(**{dataset: table[dataset].astype(str).str.strip("'")})
    table = papers.without_footers(table, dataset, request)
    if table.empty:
        raise ValueError("The table has only summaries, and no data sets.")
    free = free.loc[table.index].drop(columns=[dataset], errors="ignore")
    parts = score if len(score) > 1 else [] if score else find(free, NUMBERED_PART)
    name = str(metric or request["metric"] or "score")
    if learner and parts:  # A column for each fold.
        keys = [dataset, *learner, *split]
        table = table.melt(keys, parts, "(split)", "(score)", ignore_index=False)
        split, score = [*split, "(split)"], ["(score)"]
    elif learner:
        facts = [c for c in free if papers.is_no_score(c) and request["metric"] is None]
        score, name = score_column(table, free.drop(columns=facts), metric, offered, request)
    elif not score:
        score = _learner_columns(free, request)
    higher = None if offered is None else weka_direction(name)
    return DatasetLayout(table, learner, split, score, name, dataset, higher)


def _dataset_column(
    table: pd.DataFrame, free: pd.DataFrame, learner: list, split: list, request: Request
) -> Any:
    """None if the rows have no labels."""
    if len(named := request.columns(table, "dataset")) > 1:
        raise ValueError(f"{option('dataset')} takes one column.")
    if named:
        return named[0]
    if not (headed := find_labels(free, headings.DATASET)):
        refusals.refuse_examples(table, [c for c in free if not is_text(free[c])][-2:], request)
    texts = [c for c in free if is_text(free[c]) and not means(headings.ASIDE, c)]
    if learner and not headed and not table.duplicated(learner).any():
        raise ValueError(
            f"Going by {learner[0]!r}, each row is a learner. {_ways_round(learner[0], request)}"
        )
    # Of several, such as "task" and "dataset", the others tend to be kinds of data set.
    found = [*headed, *find(free, "name")] if headed else texts
    counts = {name: table[name].nunique() for name in found}
    said = [c for c in headed if means(".*dataset.*", c) and counts[c] > 1]
    column = max(said or found, key=counts.__getitem__, default=None)
    if split and not headed and (column is None or not table.duplicated([*learner, *split]).any()):
        raise ValueError(
            f"Going by {quoted(split)}, the rows are splits or runs of one data set: "
            f"{request.call_of('read_scores')} Otherwise name the data sets' column with the "
            f"option {option('dataset')}."
        )
    if learner and not headed:
        raise ValueError(
            f"Which column names the data sets? Say so with the option {option('dataset')}. The "
            f"columns are {quoted(table.columns)}."
        )
    if column is None:
        return next(iter(find_labels(free, headings.INDEX)), None)
    if len(parts := [x for x in table[column].unique() if re.search(ENDS_AS_A_PART, str(x))]) > 1:
        raise ValueError(
            f"{quoted(parts)} look like folds or runs, which are not further data sets. Put the "
            "data set's name in one column and the fold in another. Only if each is a data set of "
            f"its own: {request.call(dataset=column)}"
        )
    return column


def _learner_columns(free: pd.DataFrame, request: Request) -> list[Any]:
    """The columns of a wide table that hold scores. An empty one is a learner without results."""
    words = [c for c in free if free[c].notna().any() and not any(map(is_number, free[c]))]
    names = [c for c in free if c not in words and not papers.is_no_score(c)]
    if not names:
        raise ValueError(f"No column holds scores. The columns are {quoted(free.columns)}.")
    values = np.abs(as_scores(free[names], or_else="empty for a missing result"))
    if request["transpose"]:
        return names
    check_scored_alike(free[names], request)
    if len(parts := find(free[names], f".*{NUMBERED_PART}")) > 1:
        raise ValueError(
            f"The columns {quoted(parts)} look like folds or runs. Give each a row, labelled in a "
            f"column called run. Only if they are learners: {request.call(learner=names)}"
        )
    values[~np.isfinite(values)] = 0
    whole, top = (values % 1 == 0).all(axis=0), values.max(axis=0)
    # Counts stand out beside fractions, or by their size beside whole percentages.
    counts = whole & (top > 1) if not whole.all() else (top > 100) & (top.min() <= 100)
    if counts.any():
        others = [name for name, count in zip(names, counts, strict=True) if not count]
        raise ValueError(
            f"The whole numbers in {quoted(c for c in names if c not in others)} may describe the "
            f"data sets. To leave them out: {request.call(learner=others)} If they are learners' "
            f"scores: {request.call(learner=names)}"
        )
    return names


def _transposed(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """From a row for each learner to a row for each data set."""
    for name in ("dataset", "split"):
        if request[name] is not None:
            raise ValueError(f"{option(name)} does not go with {option('transpose', True)}.")
    cells = papers.plain(table)
    texts = [name for name in cells if is_text(cells[name])]
    learner = request.columns(table, "learner") or (headings.learner_column(cells) or texts)[:1]
    if not learner:
        raise ValueError(f"Name the column of learners' names with the option {option('learner')}.")
    rest = table.columns.drop(learner)
    datasets = request.columns(table, "score") or [
        name for name in rest if name not in texts and not papers.is_no_score(name)
    ]
    if aside := [c for c in rest if c not in datasets and not means("unnamed.*", c)]:
        request.notes.append(f"Columns not taken as data sets: {', '.join(map(repr, aside))}.")
    if (again := table.duplicated(learner)).any():
        raise ValueError(
            f"Learner {quoted(table.loc[again, learner[0]].unique())} has several rows. For folds "
            "or runs, use a long table with the columns dataset, learner, run and score."
        )
    _, names = number_learners(Layout(table, learner, [], [], ""))
    turned = table[datasets].T.set_axis(pd.Index(names, dtype=object), axis=1)
    turned.insert(0, "data set", list(map(label, datasets)))
    return turned


def check_way_round(results: pd.DataFrame, dataset: Any, request: Request) -> None:
    """Papers print a wide table either way round, and often leave its corner empty."""

    def familiar(rows: Any, columns: Any) -> int:
        pairs = ((FAMILIAR_DATA, rows), (FAMILIAR_LEARNERS, columns))
        return sum(means(pattern, name) for pattern, names in pairs for name in names)

    rows, columns = results.index, results.columns
    ways = _ways_round(dataset, request)
    if familiar(columns, rows) > familiar(rows, columns):
        raise ValueError(f"Going by the names, each row may be a learner: {quoted(rows)}. {ways}")
    if means(headings.DATASET, dataset) or all(map(is_number, rows)) or familiar(rows, columns):
        return
    # Data sets usually outnumber the learners, and differ more than they do.
    known = results.where(np.isfinite(results))
    if len(columns) > len(rows) or known.mean().std() > known.mean(axis=1).std():
        warn(f"{quoted(columns)} were taken as learners, but may be data sets. {ways}")
    else:
        request.notes.append(f"If each row is a learner, pass {option('transpose', True)}.")


def _ways_round(column: Any, request: Request) -> str:
    return (
        f"If each column is a data set: {request.call(transpose=True)} If each row is one: "
        + request.call(dataset=column, learner=None)
    )
