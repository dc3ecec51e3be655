"""Weka's Experimenter: a long table that also records the sizes of the splits."""

import re

import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.roles import headings
from lcdlab.reading.roles.headings import find, find_labels, says
from lcdlab.reading.table.numbers import is_number
from lcdlab.reading.tools.export import Export, Found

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


def recognised(table: pd.DataFrame, request: Request) -> Found:
    if not (scheme := find(table, "keyscheme", "keyschemeoptions")):
        return None
    keys = table[[*find(table, "keydataset"), *scheme]].fillna("").astype(str)
    table = table.assign(**{name: keys[name].str.strip("' ") for name in keys})
    schemes = [(row[0], " ".join(row[1:])) for row in table[scheme].to_numpy()]
    distinct = set(schemes)
    names = {each: _name(*each, distinct) for each in distinct}
    if len(set(names.values())) < len(names):
        names = {each: " ".join(each).strip() for each in names}
    table = table.assign(**{scheme[0]: [names[each] for each in schemes]})
    aside = find(table, *NOT_METRICS)
    metrics = [name for name in table if name not in aside and any(map(is_number, table[name]))]
    higher = {name: says(HIGHER, name) for name in metrics if says(f"{HIGHER}|{LOWER}", name)}
    if request["metric"] is None:  # Weka's own analysis starts here. Regression lacks it.
        metrics = find(table, "percentcorrect") or metrics
    split = [] if find(table, "avg.*") else find_labels(table, *headings.SPLITS)
    return table, Export("results from Weka", scheme[:1], split, metrics=metrics, higher=higher)


def _name(scheme: str, options: str, everyone: set[tuple[str, str]]) -> str:
    """J48 for weka.classifiers.trees.J48, then options if needed: of many, those that differ."""
    rivals = [re.split(OPTION, theirs) for other, theirs in everyone if other == scheme]
    own = re.split(OPTION, options)
    if len(rivals) == 1 or len(options) > 30:
        own = [part for part in own if any(r.count(part) != own.count(part) for r in rivals)]
        own = [re.sub(r'weka(\.[a-z]\w*)*\.|[\\"]', "", part) for part in own]
    return " ".join([scheme.rpartition(".")[2], *own]).strip()
