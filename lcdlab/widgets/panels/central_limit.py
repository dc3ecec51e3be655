"""The controls of the `central_limit` panel."""

from lcdlab.plots.scenes.central_limit import PARENT_NAMES, CentralLimitScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.central_limit import CentralLimit
from lcdlab.widgets.controls import Control, Menu, Slider, Switch
from lcdlab.widgets.panel import Panel


def central_limit(
    *,
    parent: str = CentralLimit.parent,
    n: int = CentralLimit.n,
    repetitions: int = CentralLimit.repetitions,
    magnify: bool = CentralLimit.magnify,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """Means of `n` values grow normal, whatever the parent, if it has a variance.

    `parent` is "errors", "skewed", "bimodal" or "cauchy". `magnify` rescales the means by their
    standard error.
    """
    demo = CentralLimit(parent=parent, n=n, repetitions=repetitions, magnify=magnify)
    controls: dict[str, Control] = {
        "parent": Menu("Parent", PARENT_NAMES),
        "n": Slider("n", (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 75, 100, 150, 200)),
        "repetitions": Slider("Samples", (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)),
        "magnify": Switch("Magnify"),
    }
    return Panel(CentralLimitScene, demo, controls, show_truth, projector, rng)
