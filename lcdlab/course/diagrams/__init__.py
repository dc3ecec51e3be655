"""The course's drawings. Each is a module in a lesson's diagrams/, with `draw` and `ALT` text."""

from lcdlab.checks import check_choice
from lcdlab.course import lessons
from lcdlab.course.figures import show

DIAGRAMS = lessons.by_name(
    ((path.stem, lessons.module(path)) for path in lessons.files("diagrams/*.py")), "diagrams"
)


def diagram(name: str) -> None:
    """Show one of the course's diagrams, with its alt text.

    Parameters
    ----------
    name : str
        "segments" gives the letters of a display's segments; "three_targets" the true errors that
        cross-validation might estimate; "two_layers" the luck of the data set and of the split;
        "four_verdicts" what an interval can say about a practical margin; "nested_folds" nested
        cross-validation; "roc_by_hand" the ROC curve of eight examples; "three_splits" a
        shuffled, a grouped and a forward split; "ranks_by_hand" a critical-difference diagram;
        "worn_displays" a reader that wins overall and loses in a group; and "foggy_spells"
        mistakes that come in spells.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.course.diagram("segments")  # doctest: +ELLIPSIS
    Figure: Four seven-segment displays. ...
    """
    check_choice("name", name, DIAGRAMS)
    show(DIAGRAMS[name].draw(), DIAGRAMS[name].ALT)
