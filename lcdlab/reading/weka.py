"""Weka's Experimenter: a long table that also records the sizes of the splits."""

import re
from typing import Any

import pandas as pd

from lcdlab.reading import headings
from lcdlab.reading.cells import is_blank, is_number
from lcdlab.reading.layouts import assembled
from lcdlab.reading.long import long_layout
from lcdlab.reading.request import Request
from lcdlab.results.splits.scores import Scores

HIGHER = (
    r"(?:weightedavg|unweightedm[ai]croavg)?(?:(?:percent|number)correct|kappastatistic"
    r"|(?:matthews)?correlation(?:coefficient)?|true(?:posi|nega)tiverate|ir(?:precision|recall)"
    r"|fmeasure|areaunder(?:roc|prc)|numtrue(?:posi|nega)tives|sf(?:mean)?entropygain"
    r"|kb(?:mean|relative)?information)"
)
LOWER = (
    r"(?:weightedavg)?(?:(?:percent|number)incorrect|.*(?:absolute|squared)error"
    r"|false(?:posi|nega)tiverate|numfalse(?:posi|nega)tives|sf(?:mean)?schemeentropy"
    r"|(?:elapsed|usercpu)time.*)"
)
NOT_METRICS = (r"key.*|datetime|summary", headings.INDEX, headings.TRAIN_SIZE, headings.TEST_SIZE)
OPTION = r" (?=-[-A-Za-z])"


def read_weka(table: pd.DataFrame, request: Request) -> Scores | None:
    """Gives None for another tool's table."""
    if (found := weka_columns(table, request)) is None:
        return None
    table, learner, offered = found
    split = [] if headings.find(table, "avg.*") else headings.split_columns(table)
    layout = long_layout(table, request, learner, split, offered)
    return assembled(layout, request, "results from Weka", weka_direction(layout.metric))


def weka_direction(metric: str) -> bool | None:
    return headings.means(HIGHER, metric) if headings.means(f"{HIGHER}|{LOWER}", metric) else None


def weka_columns(
    table: pd.DataFrame, request: Request
) -> tuple[pd.DataFrame, list, list[Any]] | None:
    """The table with short names for the schemes, the column of those, and those of metrics."""
    if not (scheme := headings.find(table, "keyscheme", "keyschemeoptions")):
        return None
    rows = table[scheme].map(lambda cell: "" if is_blank(cell) else str(cell).strip("' "))
    schemes = [(row[0], " ".join(row[1:])) for row in rows.to_numpy()]
    distinct = set(schemes)
    names = {each: _name(*each, distinct) for each in distinct}
    if len(set(names.values())) < len(names):
        names = {each: " ".join(each).strip() for each in names}
    table = table.assign(**{scheme[0]: [names[each] for each in schemes]})
    aside = headings.find(table, *NOT_METRICS)
    offered = [name for name in table if name not in aside and any(map(is_number, table[name]))]
    if request["metric"] is None:  # Weka's own analysis starts here. Regression lacks it.
        offered = headings.find(table, "percentcorrect") or offered
    return table, scheme[:1], offered


def _name(scheme: str, options: str, everyone: set[tuple[str, str]]) -> str:
    """J48 for weka.classifiers.trees.J48, then options if needed: of many, those that differ."""
    rivals = [re.split(OPTION, theirs) for other, theirs in everyone if other == scheme]
    own = re.split(OPTION, options)
    if len(rivals) == 1 or len(options) > 30:
        own = [part for part in own if any(r.count(part) != own.count(part) for r in rivals)]
        own = [re.sub(r'weka(\.[a-z]\w*)*\.|[\\"]', "", part) for part in own]
    return " ".join([scheme.rpartition(".")[2], *own]).strip()
