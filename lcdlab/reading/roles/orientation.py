"""Papers print a table of data sets either way round, and often leave its corner empty."""

import re
from collections import Counter

import pandas as pd

from lcdlab.checks import keyword, option
from lcdlab.reading.request import Request
from lcdlab.reading.roles import headings, signs
from lcdlab.reading.roles.entries import ask
from lcdlab.reading.roles.headings import find, is_other_number, says, words_in
from lcdlab.reading.roles.layout import Layout
from lcdlab.reading.table.cells import quoted
from lcdlab.reading.table.numbers import holds_words, numbers_in, share_of_numbers

AVERAGE, METRIC = "avg|average|mean|rank", headings.PLAIN_METRIC
PART = rf"(?:fold|split|run|seed|rep|repeat|resample)[ _=-]?\d+|{headings.METRIC_WORD}"


def turned(table: pd.DataFrame, request: Request) -> Layout:
    """From a column for each data set to a long table."""
    if request["dataset"] is not None or request["split"] is not None:
        raise ValueError(f"With {option('transpose', True)}, leave out dataset and split.")
    words = sorted((c for c in table if holds_words(table[c])), key=lambda c: -table[c].nunique())
    learner = request.columns(table, "learner") or (find(table, headings.LEARNER) or words)[:1]
    if not learner:
        raise ValueError(f"Name the column of learners' names with {keyword('learner')}.")
    labels = headings.find_labels(table, headings.INDEX, *headings.SPLITS)
    rest = table.drop(columns=[*learner, *labels])
    datasets = request.columns(table, "score") or _data_set_columns(rest, request)
    keys = [name for name in table if name not in datasets]
    long = table.melt(keys, datasets, "(data set)", "(score)", ignore_index=False)
    return Layout(long, request, learner, ["(score)"], ["(data set)"])


def check_rows_are_data_sets(layout: Layout) -> None:
    """They may be learners or metrics. Or iris_fold1 and iris_fold2 may name one data set."""
    request, corner = layout.request, layout.row[0]
    labels = layout.table[corner].unique().tolist()
    found = {x: re.fullmatch(rf"(?i)(.*?)[\W_]*(?<![a-z])(?:{PART})\W*", str(x)) for x in labels}
    stems = Counter(match[1] for match in found.values() if match)
    same = [label for label, match in found.items() if match and stems[match[1]] > 1]
    facts = [x for x in labels if says(f"(?!year)(?:{headings.FACT}|{headings.ASIDE})", x)]
    if same := same or facts or list(filter(headings.is_plainly_a_result, labels)):
        raise ValueError(
            f"{quoted(same)} look like folds, runs or metrics, or sizes or times. They are not "
            "further data sets, so keep only one metric's scores, and give folds their own column. "
            f"If they are data sets, name their columns with {keyword(request.row_option)}."
        )
    if not (layout.learner or layout.part or layout.entries) and holds_words(layout.table[corner]):
        _check_way_round(layout, labels)


def _data_set_columns(table: pd.DataFrame, request: Request) -> list:
    numeric = [name for name in table if share_of_numbers(table[name]) > 0 and table[name].count()]
    names = [name for name in numeric if not says(f"{headings.FACT}|{headings.ASIDE}", name)]
    facts = {c: signs.FACT for c in names or numeric if is_other_number(c) or holds_words(table[c])}
    plain = [name for name in names if name not in facts and not words_in(name, AVERAGE)]
    crossed = plain if headings.are_crossed(plain) else []
    doubts = facts | dict.fromkeys(crossed, "Perhaps several metrics of each data set")
    # Errors may each have their own units, and so may data sets that show their own metrics.
    numbers = numbers_in(table[plain])
    sizes = numbers.abs().median()
    are_mostly_alike = (sizes / sizes.median()).between(1 / 4, 4).mean() >= 0.75
    if are_mostly_alike or request["higher_is_better"]:
        for name, why in signs.unlike_the_rest(numbers, is_named=False).items():
            if why != signs.FLAT and not (name in request.arrows or words_in(name, METRIC)):
                doubts[name] = why
    if doubts or not names:
        ask(doubts, names or list(table), "score", plain if doubts == facts else [], request)
    return names


def _check_way_round(layout: Layout, labels: list) -> None:
    """Data sets usually outnumber the learners, and differ more than they do."""
    request, corner = layout.request, layout.row[0]
    numbers = numbers_in(layout.free).dropna(axis=1, how="all")
    numbers = numbers[[c for c in numbers if not (is_other_number(c) or says(headings.INDEX, c))]]
    numbers = numbers.drop(columns=list(signs.unlike_the_rest(numbers, is_named=True)))
    if numbers.shape[1] < 2 or find(numbers, rf"\d+|{headings.NUMBERED_PART}|{headings.RESULT}"):
        return  # These may be one learner's results, which has its own message.
    medians = (numbers.median(axis=0), numbers.median(axis=1))
    by_column, by_row = ((each - each.median()).abs().median() for each in medians)
    hints = [numbers.shape[1] > len(numbers), by_column > by_row]
    if says(headings.DATASET, corner):  # Yet the corner may head the row of headings.
        is_doubtful = all(hints)
    else:
        hints += [name in request.arrows or words_in(name, AVERAGE) for name in numbers]
        is_doubtful = any(hints)
        request.notes.append(f"If each row is a learner, pass {option('transpose', True)}.")
    if is_doubtful:
        wide = f"If the learners are {quoted(numbers)}: {request.call(dataset=corner)}"
        turned = f"If the learners are {quoted(labels)}: {request.call(transpose=True)}"
        ways = f"{turned} {wide}" if by_column > by_row else f"{wide} {turned}"
        raise ValueError(f"The table could be read either way round. {ways}")
