"""The controls of the `two_hypotheses` panel."""

from lcdlab.plots.scenes.two_hypotheses import TwoHypothesesScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.two_hypotheses import TwoHypotheses
from lcdlab.widgets.controls import Control, Slider, hundredths, percent
from lcdlab.widgets.panel import Panel


def two_hypotheses(
    *,
    n: int = TwoHypotheses.n,
    error_a: float = TwoHypotheses.error_a,
    error_b: float = TwoHypotheses.error_b,
    overlap: float = TwoHypotheses.overlap,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """Two models on separate test sets of `n`, and on a shared one.

    `overlap` is the share of the better model's mistakes that the other makes too.
    """
    demo = TwoHypotheses(n=n, error_a=error_a, error_b=error_b, overlap=overlap)
    controls: dict[str, Control] = {
        "n": Slider("Test set size", (30, 50, 75, 100, 150, 200, 300, 500, 1000, 2000)),
        "overlap": Slider("Shared mistakes", hundredths(0, 100)[::5], percent),
        "error_a": Slider("True error of A", hundredths(5, 30), percent, secret=True),
        "error_b": Slider("True error of B", hundredths(5, 30), percent, secret=True),
    }
    return Panel(TwoHypothesesScene, demo, controls, show_truth, projector, rng)
