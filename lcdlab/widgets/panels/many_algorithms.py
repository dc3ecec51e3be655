"""The controls of the `many_algorithms` panel."""

from lcdlab.plots.scenes.many_algorithms import ManyAlgorithmsScene
from lcdlab.plots.scenes.parts import CORRECTION_NAMES, T_TESTS
from lcdlab.randomness import Seed
from lcdlab.studies.demos.many_algorithms import RIVALS, ManyAlgorithms
from lcdlab.widgets.controls import Control, Menu, Slider
from lcdlab.widgets.panel import Panel


def many_algorithms(
    *,
    n_rivals: int = ManyAlgorithms.n_rivals,
    correction: str = ManyAlgorithms.correction,
    method: str = ManyAlgorithms.method,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """Add equally good rivals: false alarms and the winner's optimism climb.

    `correction` is "none", "bonferroni" or "holm". `method` is one of the three t tests.
    """
    demo = ManyAlgorithms(n_rivals=n_rivals, correction=correction, method=method)
    controls: dict[str, Control] = {
        "n_rivals": Slider("Rivals", RIVALS),
        "correction": Menu("Correction", CORRECTION_NAMES),
        "method": Menu("Test", T_TESTS),
    }
    return Panel(ManyAlgorithmsScene, demo, controls, show_truth, projector, rng)
