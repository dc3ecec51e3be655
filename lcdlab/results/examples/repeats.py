"""Several answers to one question, known by the names of the index."""

import re
from collections.abc import Hashable, Mapping
from typing import Any

import pandas as pd

from lcdlab.results.examples.lining_up import Runs, by_model_and_run
from lcdlab.results.examples.times import are_dates

_NUMBER = r"[ _]?(?:id|idx|index|no|num|number)?"
QUESTIONS = rf"(?i)(?:question|q|example|item|instance|prompt|problem|doc|task|id){_NUMBER}"
# For the level that numbers one model's several answers to a question.
TRIES = (
    r"(?i)(?:sample|epoch|attempt|try|trial|rep(?:eat|etition|licate)?|draw|generation|completion"
    rf"|response|answer){_NUMBER}"
)


def repeated_examples(examples: pd.Index) -> tuple[pd.Index | None, tuple[str, ...]]:
    """Each row's example, if several rows are about one. Or else a note on labels that repeat."""
    # Labels without a name may repeat only because two tables were joined.
    levels = [examples.get_level_values(i) for i, name in enumerate(examples.names) if name]
    levels = [level for level in levels if not are_dates(level)]
    kept = [level for level in levels if not re.fullmatch(TRIES, str(level.name))]
    is_question = examples.nlevels == 1 and re.fullmatch(QUESTIONS, str(examples.name))
    if kept and (is_question or len(kept) < len(levels)):
        labels = pd.MultiIndex.from_arrays(kept) if kept[1:] else kept[0]
        return labels if 1 < labels.nunique() < len(examples) else None, ()
    return None, tuple(
        f"The index level {level.name!r} puts the examples in {level.nunique():,} groups, but they "
        "are taken to be independent. If the groups are a sample, as questions or shops are, that "
        "overstates the evidence: pass them as clusters."
        for level in kept
        if 1 < level.nunique() < len(examples)
    )


def averaged(marks: Mapping[Hashable, Any], examples: pd.Index) -> dict[Hashable, Runs]:
    """Each run's mean mark for each example, from a row for each of the answers to it."""
    repeated: Any = repeated_examples(examples)[0]
    numbers = pd.factorize(repeated, use_na_sentinel=False)[0]
    return {
        name: {
            run: pd.Series(each, dtype=float).groupby(numbers).mean().set_axis(repeated.unique())
            for run, each in runs.items()
        }
        for name, runs in by_model_and_run(marks).items()
    }
