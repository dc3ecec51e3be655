"""The classes of a test set: which are real, and which column of probabilities is about each."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.text import listed

NO_LABEL = {"na", "n/a", "#n/a", "<na>", "nan", "none", "null", "?", "-"}
CONFUSED = 5  # So many answers in the other spelling are no slips between two real classes.


def check_classes(y_true: np.ndarray, answers: Iterable[np.ndarray], examples: pd.Index) -> None:
    """R's NA, or Spam beside spam, would make a class that no model can get right."""
    if y_true.dtype != object or y_true.ndim != 1:
        return
    classes = [name for name in pd.unique(y_true) if isinstance(name, str)]
    labels = [each for each in answers if each.dtype == object and each.ndim == 1]
    said = {label for each in labels for label in pd.unique(each)}
    gaps = [name for name in classes if name.lower() in NO_LABEL]
    if not all(re.fullmatch(r"(?i)-?[\d.]+|true|false", x) for x in classes if x not in gaps):
        gaps = [name for name in gaps if name in ("NA", "nan") and name not in said]
    if gaps and len(gaps) < len(classes):
        how = "Fill in those labels, or leave those examples out"
        _refuse(gaps[0], "no label", how, y_true, examples)
    spellings: dict[str, list[str]] = {}
    for name in classes:
        spellings.setdefault(spelling(name), []).append(name)
    for twins in (names for names in spellings.values() if len(names) > 1):
        is_twin = np.isin(y_true, twins)
        rarest = min(twins, key=lambda name: (name in said, np.sum(y_true == name)))
        slips = sum(np.sum(is_twin & np.isin(each, twins) & (each != y_true)) for each in labels)
        # The letters a and A are often confused, and still two classes.
        if rarest not in said or (slips >= CONFUSED and len(rarest) > 1):
            others = listed((repr(name) for name in twins if name != rarest), "or")
            _refuse(rarest, others, "Spell them alike", y_true, examples)


def spelling(label: Any) -> str:
    """The same for "spam", "Spam", "spam." and "**spam**"."""
    text = unicodedata.normalize("NFKC", str(label)).casefold()
    return " ".join(text.split()).strip(".*'\"`") or text


def as_class(heading: Any, classes: list[Any]) -> Any:
    """In polars and in files a heading is always text, so "1", "1.0" and "true" name class 1."""
    if not isinstance(heading, str) or heading in classes:
        return heading
    try:
        return float({"false": 0, "true": 1}.get(heading.lower(), heading))
    except ValueError:
        return heading


def class_in(heading: Any, classes: list[Any]) -> tuple[str, Any]:
    """('prob', 'cat') for 'prob_cat', 'cat_prob' or 'prob(cat)', and None if it names no class."""
    for ending in (r"[)\]]?$", "[ _.]"):
        for name in sorted(classes, key=lambda name: -len(str(name))):
            start = r"(?<![\d.])" if str(name)[:1].isdigit() else r"(?<![^\W_])"
            if match := re.search(
                rf"(?i){start}{re.escape(str(name))}(?:\.0)?{ending}", str(heading)
            ):
                stem = match.string[: match.start()] + match.string[match.end() :]
                return stem.strip(" _.:=(["), name
    return str(heading), None


def class_columns(headings: list[Any], classes: list[Any]) -> dict[str, dict[Any, Any]]:
    """Each set of headings that names every class once, under what those headings share."""
    groups: dict[str, dict[Any, Any]] = {}
    for heading in headings if 1 < len(classes) <= len(headings) else []:
        stem, name = class_in(heading, classes)
        groups.setdefault(stem, {})[heading] = name
    return {
        stem: group
        for stem, group in groups.items()
        if len(group) == len(classes) and set(group.values()) == set(classes)
    }


def _refuse(name: str, meaning: str, how: str, y_true: np.ndarray, examples: pd.Index) -> None:
    where = listed(map(repr, examples[y_true == name].tolist()))
    raise ValueError(
        f"The true label {name!r} seems to stand for {meaning}: see example {where}. {how}. If it "
        "really is a class of its own, give it another name."
    )
