"""Which way is better: as the source shows, or as the caller says. They may not disagree."""

from typing import Any

import numpy as np

from lcdlab.checks import keyword, option
from lcdlab.reading.request import Request
from lcdlab.reading.roles.headings import HIGHER, LOWER, METRIC_WORD, says, words_in
from lcdlab.reading.roles.layout import Layout

DIRECTION = "higher_is_better"
Evidence = dict[str, bool]  # For each part of the source that shows it, whether higher is better.


def of_metric(name: Any, values: Any = 0) -> bool | None:
    """A loss with negative values has been negated, or is a residual, and so tells nothing."""
    if says(LOWER, name):
        return None if np.any(values < 0) else False
    return True if says(HIGHER, name) else None


def shown_by(layout: Layout, values: np.ndarray) -> Evidence:
    """By arrows on the headings or in titles, or else by the metric's name."""
    request, metrics = layout.request, [layout.metric, *(layout.entries if layout.learner else [])]
    used = [*layout.entries, *layout.row, *layout.learner, *metrics]
    arrows = {repr(name): request.arrows[name] for name in used if name in request.arrows}
    if arrows := arrows | request.title_arrows:
        return {f"the arrow on {where}": up for where, up in arrows.items()}
    # svm_loss may hold losses, but focal_loss may be a learner, so this only checks the caller.
    words = {"".join(words_in(name, METRIC_WORD)[-1:]) for name in layout.entries}
    word = words.pop() if len(words) == 1 and not (layout.learner or request["metric"]) else ""
    if (up := of_metric(word, values)) is not None and request[DIRECTION] not in (None, up):
        how = f"{request.call(higher_is_better=up)} If not, name it with {keyword('metric')}."
        raise ValueError(f"Every heading says {word!r}. If that is the metric: {how}")
    ways = {name: request.export.higher.get(name, of_metric(name, values)) for name in metrics}
    return {f"the heading {name!r}": up for name, up in ways.items() if up is not None}


def direction(evidence: Evidence, request: Request, also: str = "", hint: str = "") -> Any:
    """Whether higher is better. The class of the results checks the type of what was stated."""
    stated, sources = request[DIRECTION], {up: source for source, up in evidence.items()}
    if len(sources) > 1:
        raise ValueError(
            f"Higher is better by {sources[True]}, but lower by {sources[False]}. Keep the results "
            "of one metric, or put an arrow beside each data set's name."
        )
    if stated is None and not sources:
        raise ValueError(
            f"These scores do not say which way is better. Pass {option(DIRECTION, True)} (as for "
            f"accuracy, or if 1 is right) or {option(DIRECTION, False)} (as for error).{also}"
        )
    for up, source in sources.items():
        if isinstance(stated, bool | np.bool_) and stated != up:
            raise ValueError(
                f"{option(DIRECTION, stated)} contradicts {source}, by which "
                f"{'higher' if up else 'lower'} is better.{hint} Leave it out: "
                + request.call(higher_is_better=None)
            )
    return next(iter(sources)) if stated is None else stated
