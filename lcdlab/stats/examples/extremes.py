"""Test sets from which no method can make an interval. The default then gives only the estimate."""

from lcdlab.metrics.behaviour import Behaviour
from lcdlab.results.examples.marked import MarkedSet

NOTHING_VARIES = (
    "Every example has the same score, so the test set cannot show how far another could differ. "
    "Test on more examples."
)
UNDEFINED = (
    "Without one of its examples or clusters, this test set has no score at all, so it cannot "
    "show how the score varies. Test on more of its rarest class."
)


def why_no_interval(marked: MarkedSet) -> str:
    """The reason, and what to do about it. It is empty for nearly every test set."""
    name, unit = marked.metric.name, "test example" if marked.clusters is None else "cluster"
    if marked.has_classes and len(marked.class_sizes) == 2 and marked.units_of_rarest_class == 1:
        return (
            f"One class is in a single {unit}, which cannot show how the {name} varies. "
            "Test on more of that class."
        )
    if marked.behaviour is Behaviour.EXTREME:
        return (
            f"The {name} is set by very few of the values in this test set, as a maximum is, so "
            "these cannot show how far another test set would go. Use a mean, such as the MAE."
        )
    return ""
