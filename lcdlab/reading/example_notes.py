"""The notes that say how a table of examples was understood, and how to read it otherwise."""

import pandas as pd

from lcdlab.checks import option
from lcdlab.reading import headings
from lcdlab.reading.cells import quoted
from lcdlab.reading.entries import holds_words
from lcdlab.reading.headings import means
from lcdlab.reading.pairing import Pairing
from lcdlab.reading.roles import MODEL_KEY, RUN_KEY, Roles
from lcdlab.results.examples.predictions import Predictions


def understood(table: pd.DataFrame, roles: Roles, predictions: Predictions) -> str:
    keys = [key for key in roles.example if not means("unnamed: index.*", key)]
    row = "one model on an example" if roles.learner else "an example"
    parts = [f"Read as a table, with the models {quoted(predictions.learners)}."]
    parts += [f"A row is taken to be {row}{f', labelled by {quoted(keys)}' if keys else ''}."]
    if MODEL_KEY in table and not roles.example:
        parts += [
            f"The tables are paired by the order of their rows. To pair by label, use "
            f"the option {option('example')}."
        ]
    entries = f"The entries of {roles.entries[0]!r}" if roles.learner else "The entries"
    if roles.truth:
        parts += [f"{entries} are answers, scored against {roles.truth[0]!r}."]
    else:
        better = "higher" if predictions.higher_is_better else "lower"
        parts += [f"{entries} are averaged, and {better} is better."]
    parts += [f"Column {c!r} labels the training runs." for c in roles.run if c != RUN_KEY]
    parts += [f"Column {c!r} labels the clusters." for c in roles.cluster]
    return " ".join(parts)


def about_unused(table: pd.DataFrame, roles: Roles, pairing: Pairing) -> list[str]:
    unused = [name for name in roles.unused(table) if not means("unnamed: index.*", name)]
    notes = []
    if unused:
        what = option("score") if roles.learner else option("learner")
        notes.append(
            f"Columns not compared: {quoted(unused)}. To choose others, use the option {what}."
        )
    rows = next(iter(pairing.rows.values()))
    for name in unused:
        n_groups = table[name].iloc[rows].nunique()
        if means(headings.REPEAT, name) and not roles.run and table[name].nunique() > 1:
            notes.append(
                f"Column {name!r} is not taken as training runs: each model has one answer for "
                "each example, so the luck of training is not measured."
            )
        elif (
            not roles.cluster
            and 1 < n_groups < len(rows)
            and _may_group(table[name], n_groups, len(rows))
        ):
            notes.append(
                f"Column {name!r} puts the examples in {n_groups:,} groups, but they are taken to "
                "be independent. If the groups are a sample, as passages or patients are, that "
                f"overstates the evidence: pass {option('cluster', name)}."
            )
    return notes


def _may_group(column: pd.Series, n_groups: int, n_examples: int) -> bool:
    answers = means(f"{headings.TRUTH}|{headings.PREDICTION}|.*(?:resps|hash)", column.name)
    few_words = n_groups <= n_examples / 2 and holds_words(column) and not answers
    return few_words or means(
        "|".join([headings.GROUP, *headings.EXAMPLE_LABELS, ".+id"]), column.name
    )
