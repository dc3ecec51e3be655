"""The controls of the `repeated_splits` panel."""

from lcdlab.plots.scenes.repeated_splits import RepeatedSplitsScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.repeated_splits import REPEATS, RepeatedSplits
from lcdlab.widgets.controls import Control, Menu, Slider
from lcdlab.widgets.panel import Panel


def repeated_splits(
    *,
    repeats: int = RepeatedSplits.repeats,
    learner: str = RepeatedSplits.learner,
    n: int = RepeatedSplits.n,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """Split one data set again and again: the plain interval closes on the wrong number.

    The learners are twins of `learner`, "nearest_neighbor" or "naive_bayes".
    """
    demo = RepeatedSplits(repeats=repeats, learner=learner, n=n)
    controls: dict[str, Control] = {
        "repeats": Slider("Splits", REPEATS),
        "learner": Menu("Learners", {"nearest_neighbor": "1-NN", "naive_bayes": "naive Bayes"}),
        "n": Slider("Examples", (150, 300, 450, 600), slow=True),
    }
    return Panel(RepeatedSplitsScene, demo, controls, show_truth, projector, rng)
