"""Lets Run All pass through a lab whose functions are not all written."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.display import display

from lcdlab.course.cards import GREY, Card, paragraph


@contextmanager
def once_written() -> Iterator[None]:
    """Run some code that needs your functions, or say which one it is waiting for.

    Any error inside a function that you have written is raised as usual.

    Returns
    -------
    context manager
        To follow the word `with`.

    Examples
    --------
    >>> import lcdlab as lab
    >>> def holdout():
    ...     raise NotImplementedError()
    >>> with lab.course.once_written():
    ...     holdout()
    Waiting. This cell needs `holdout`. Write it, run its cell, and then run this one again.
    """
    try:
        yield
    except (NotImplementedError, NameError) as error:
        import matplotlib.pyplot as plt

        # This function, the cell, and then whatever the cell called.
        _, _, *called = traceback.extract_tb(error.__traceback__)
        if isinstance(error, NameError) and not called:
            need = f"`{error.name}`, from an earlier cell. Finish and run the cells above"
        elif isinstance(error, NotImplementedError) and called:
            need = f"`{called[-1].name}`. Write it, run its cell"
        else:
            raise
        plt.close("all")  # An empty figure would show beneath the card.
        message = f"This cell needs {need}, and then run this one again."
        display(Card(f"Waiting. {message}", paragraph(message, lead="Waiting."), GREY))
