"""The notes that a result on one test set can carry, apart from having no interval."""

from collections.abc import Iterator

import numpy as np

from lcdlab.metrics.behaviour import Behaviour
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.text import listed

# Below this many, the audit shows the textbook methods covering far less than they promise.
FEWEST, FEWEST_DISAGREEMENTS = 50, 10


def about_runs(marked: MarkedSet) -> Iterator[str]:
    if single := marked.with_one_run:
        yield (
            f"There is only one run of {listed(single)}, so the result is about that fitted "
            "model. For a claim about its recipe, train it again with other seeds."
        )


def about_time_order(marked: MarkedSet, title: str) -> Iterator[str]:
    if marked.periods is not None:
        yield (
            f"These examples are in time order, and the {title} does not allow for that, so it can "
            "be far too sure of itself. The default method does."
        )


def about_size(marked: MarkedSet, title: str) -> Iterator[str]:
    """For a textbook method that was asked for, where the default would do better."""
    count, units = round(marked.effective_units), "test examples"
    if marked.clusters is not None:
        units = "clusters, counting uneven ones as fewer"
    if marked.has_classes and marked.units_of_rarest_class < count:
        count = marked.units_of_rarest_class
        units = f"{'examples' if marked.clusters is None else 'clusters'} of the rarest class"
    fewest, columns = FEWEST, marked.all_columns()
    if count >= fewest and marked.has_labels and len(columns) == len(marked.columns) == 2:
        count, units = np.sum(columns[0] != columns[1]), "disagreements"
        fewest = FEWEST_DISAGREEMENTS
    if count < fewest and marked.behaviour is not Behaviour.JUMPS:
        yield (
            f"With fewer than {fewest} {units} (here {count}), the {title} is too sure of itself. "
            "The default method of compare and interval allows for that."
        )
