"""Who takes part in a comparison of many: identical learners count once, failed ones not at all."""

from collections.abc import Hashable, Iterator

import numpy as np

from lcdlab.results import Results
from lcdlab.stats.core.analysis import Analysis
from lcdlab.stats.core.inputs import looks_like_percent
from lcdlab.stats.core.spread import are_identical, noise_floor
from lcdlab.text import counted, listed

# From the first of each set of identical learners to all of them.
Groups = dict[Hashable, list[Hashable]]


def complete_learners(results: Results) -> list[Hashable]:
    """Those that have every result, of which a comparison needs two."""
    missing = results.missing
    learners = [name for name in results.learners if name not in missing]
    if len(learners) < 2:
        problem = f"A comparison needs two or more learners, not {len(learners)}."
        raise ValueError(" ".join([problem, *about_missing(results)]))
    return learners


def about_missing(results: Results) -> Iterator[str]:
    if missing := results.missing:
        which = listed(f"{name} ({results.row_noun} {listed(at)})" for name, at in missing.items())
        yield f"Left out for a missing score, as from a failed fit: {which}."


def _leaders_left_out(results: Results) -> list[Hashable]:
    """Those with a missing score whose mean, on the rows that they have, beats every full one."""
    missing = results.missing
    sign = 1 if results.higher_is_better else -1
    complete = sign * results.scores_of([name for name in results.learners if name not in missing])
    leaders = []
    for name, scores in zip(missing, sign * results.scores_of(list(missing)), strict=True):
        has = np.isfinite(scores)
        if has.any() and scores[has].mean() > complete[:, has].mean(axis=1).max():
            leaders.append(name)
    return leaders


def who_was_left_out(results: Results) -> str:
    """A sentence that a verdict must carry, or "" if every learner took part."""
    if not (missing := list(results.missing)):
        return ""
    text = f"This leaves out {listed(missing)} for a missing score"
    if leaders := _leaders_left_out(results):
        text += f", although {listed(leaders)} had a better mean on the other {results.row_noun}s"
    return f"{text}."


def distinct(analysis: Analysis) -> tuple[Analysis, Groups]:
    """The analysis with one row for each set of identical learners, and those sets."""
    analysis.note(*about_missing(analysis.results), *_about_units(analysis))
    learners, numbers = analysis.learners, np.asarray(analysis.values, dtype=float)
    means, floor = numbers.mean(axis=1), 4 * noise_floor(numbers)
    groups: Groups = {}
    is_first = np.zeros(len(learners), dtype=bool)
    for row, name in enumerate(learners):
        near = np.flatnonzero(is_first & (np.abs(means - means[row]) <= floor[row]))
        same = near[are_identical(numbers[near], numbers[row])]
        is_first[row] = len(same) == 0
        groups.setdefault(name if is_first[row] else learners[same[0]], []).append(name)
    if len(groups) == 1:
        analysis.note(
            f"The scores are identical on every {analysis.method.row}. "
            "That is no proof of equal learners."
        )
    return analysis.only(np.flatnonzero(is_first)), groups


def about_groups(groups: Groups, row: str) -> Iterator[str]:
    if shared := [names for names in groups.values() if len(names) > 1]:
        which = "; ".join(listed(names) for names in shared)
        if (count := sum(map(len, shared))) > 8:
            which = f"{count:,} learners in {counted(len(shared), 'group')}"
        yield f"Identical on every {row}, and so counted once: {which}."


def _about_units(analysis: Analysis) -> Iterator[str]:
    if analysis.results.shown_as.limits == (0, np.inf):  # Such a loss is never a percentage.
        return
    learners, are_scores = analysis.learners, analysis.method.rows != "examples"
    scores = np.asarray(analysis.values, dtype=float) if are_scores else analysis.means[:, None]
    smallest = int(np.abs(scores).max(axis=1).argmin())
    rows = np.flatnonzero(looks_like_percent(scores, beside=scores[smallest]))
    if len(rows):
        yield (
            f"The scores of {listed(learners[row] for row in rows)} look like percentages, and "
            f"those of {learners[smallest]} like fractions. If so, put them in the same units. "
            "If they are times, sizes or settings, leave them out."
        )
