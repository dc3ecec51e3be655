"""What a paper's table holds besides scores: spreads, marks, footers and facts about the data."""

import re
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import warn
from lcdlab.reading import headings
from lcdlab.reading.cells import NO_SCORE, is_number, place, quoted
from lcdlab.reading.entries import converted
from lcdlab.reading.headings import means
from lcdlab.reading.request import Request
from lcdlab.reading.wide import ABOUT_A_LEARNER, METRIC_WORD
from lcdlab.text import listed

NO_RESULT = re.compile(
    r"[-–—−]+|[x×✗]|oo[mt]|[mt]le|[mt]/?o|dn[fc]|n\.[ad]\.?|n/?r|time[d ]*-?out|mem-?out"
    r"|out of (?:memory|time)|fail(?:ed|ure)?|crash(?:ed)?|error|missing",
    re.I,
)
_LATEX = re.compile(r"\\(?:textbf|mathbf|bf|underline|emph|textit|dagger|ddagger|bullet|circ)\b")
_MARKS = r"\s*∗⋆★•●◦○∘†‡§↑↓▲▼△▽⊕⊖✓_^"
_DIGITS = r"[-+−]?[\d.,]{1,40}(?:e[-+−]?\d{1,4})?(?: ?%)?"
_SPREAD = rf"(?:±|\+ ?/? ?[-−]|\\pm)\s*{_DIGITS}|[(\[][-+−±=≈%/;.,e\d{_MARKS}]*[)\]]"
_CELL = re.compile(rf"[{_MARKS}]*({_DIGITS})(?:{_SPREAD}|[-+−=≈~v{_MARKS}])*+", re.I)
_TALLY = re.compile(r"\(?\d+ ?([-/:|]) ?\d+ ?\1 ?\d+\)?|\(v/ /\*\)")

# A footer's label is made of these words alone, so "mean-shift" and "wine" are not footers.
_SURE = (
    r"mean|average|avg|median|rank(?:s|ing)?|wins?|losses|w[td]l|wl[td]|better|pval(?:ue)?"
    r"|overall|total|std|stdev|standarddeviation"
)
_OTHER = (
    r"av[eg]?|geo(?:metric)?|arithmetic|weighted|normali[sz]ed|macro|friedman|wilcoxon|ties?|draws?"
    r"|loses?|worse|equal|same|number|num|no|of|times|top1|first|place|dev|sd|sum|min|max|all|best"
    rf"|count|{METRIC_WORD}|[#%&,|↑↓*]"
)
_ABOUT_DATA = (
    r"(?:#|n|no|nr|num|number)?(?:of)?(?:(?:train(?:ing)?|test|total|data(?:set)?|sample|numeric(?:al)?"
    r"|nominal|categorical)?(?:size|inst(?:ances)?|examples|samples|cases|rows|records|obs(?:ervations)?"
    r"|att(?:r|rs|s|ributes)?|feat(?:s|ures)?|var(?:s|iables)|dim(?:s|ensions?|ensionality)?)"
    r"|class(?:es)?|labels|train|test|length|nodes|edges|folds|runs|missing(?:values)?)"
    r"|#.*|imbalance(?:ratio)?|ir|year|param(?:s|eter|eters)[kmb]?|[gm]?flops"
)
_ABOUT_SCORES = r"sd|std|stdev|se|(?:mean|avg|average)?rank|pval(?:ue)?|gain|improvement|δ"


def plain(table: pd.DataFrame) -> pd.DataFrame:
    """The table with '71.2' for '71.2 ± 1.1*', and None for 'OOM'. Other cells are as they were."""
    if not (texts := [name for name in table if table[name].dtype.kind not in "iuf"]):
        return table
    cells = pd.DataFrame(converted(table[texts], _plain_cell), table.index, texts, dtype=object)
    return pd.concat([table.drop(columns=texts), cells], axis=1)[table.columns]


def _plain_cell(cell: Any) -> Any:
    if not isinstance(cell, str) or is_number(cell):
        return cell
    text = re.sub(r"[${}]", "", _LATEX.sub("", cell)).replace(r"\%", "%").strip()
    if text.lower() in NO_SCORE or NO_RESULT.fullmatch(text):
        return None
    return match[1] if (match := _CELL.fullmatch(text)) else cell


def note_what_was_stripped(written: pd.DataFrame, read: pd.DataFrame, request: Request) -> None:
    before, after = written.to_numpy(object), read.to_numpy(object)
    kept = pd.notna(after)
    if (changed := before[kept] != after[kept]).any():
        cell, score = before[kept][changed][0], after[kept][changed][0]
        request.notes.append(
            f"Set aside the bracketed figures, spreads or marks in {changed.sum():,} of the cells: "
            f"{cell!r:.60} is read as {score}."
        )


def is_no_score(heading: Any) -> bool:
    """Whether it heads facts such as a data set's size, or the spread of another column."""
    about = f"{_ABOUT_DATA}|{_ABOUT_SCORES}|{headings.ASIDE}|{headings.INDEX}"
    return means(about, heading) or re.search(ABOUT_A_LEARNER, str(heading)) is not None


def without_footers(table: pd.DataFrame, dataset: Any, request: Request) -> pd.DataFrame:
    """Words that may name a data set, as ALL does, count only below the last sure data set."""
    if tallies := _rows_of_tallies(table.drop(columns=[dataset])):
        places = listed(place(table, row) for row in tallies)
        request.notes.append(f"Set aside each summary of wins, ties and losses: {places}.")
        table = table.iloc[np.delete(np.arange(len(table)), tallies)]
    names = table[dataset].fillna("")
    footers: list[Any] = []
    at_foot = True
    for name in reversed(names.unique().tolist()):
        words = re.sub(r"(?i)\(.*\)|\s(?:vs|against|over|across|on)\b.*", "", str(name))
        summary = len(words) < 60 and means(f"(?:{_SURE}|{_OTHER})+", words)
        if summary and (at_foot or means(f".*(?:{_SURE}).*", words)):
            footers.insert(0, name)
        elif at_foot and re.search(rf"(?i)(?:^| )(?:{_SURE})\.?(?: |$)", words):
            warn(f"{name!r} was read as a data set. If it is a summary, delete it.")
        elif name != "":
            at_foot = False
    if footers:
        request.notes.append(f"Set aside each summary, labelled {quoted(footers, 'or')}.")
    return table[~names.isin(footers)]


def _rows_of_tallies(table: pd.DataFrame) -> list[int]:
    """Which last rows have cells such as 5/0/2 where others have scores. A date looks the same."""
    last = plain(table.iloc[-20:])
    scores = last[[name for name in last if any(map(is_number, last[name]))]].to_numpy(object)
    return [
        i - len(last)
        for i, row in enumerate(scores)
        if any(_TALLY.fullmatch(str(cell)) for cell in row) and not any(map(is_number, row))
    ]


def check_no_row_of_ranks(results: pd.DataFrame) -> None:
    """Whatever their label, mean ranks of k learners lie from 1 to k and average (k + 1) / 2."""
    values, k = results.to_numpy(), results.shape[1]
    with np.errstate(invalid="ignore"):
        centred = np.abs(values.mean(axis=1) - (k + 1) / 2) <= 0.05
    ranks = centred & ((values >= 1) & (values <= k)).all(axis=1)
    if ranks.sum() == 1 and ranks[-3:].any() and not (1 <= np.nanmedian(values) <= k):
        warn(f"{results.index[ranks].tolist()[0]!r} looks like a row of ranks. If so, delete it.")
