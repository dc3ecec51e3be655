"""The controls of the `folds` panel."""

from lcdlab.plots.scenes.folds import FoldsScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.folds import Folds
from lcdlab.widgets.controls import Control, Slider
from lcdlab.widgets.panel import Panel


def folds(
    *,
    k: int = Folds.k,
    n: int = Folds.n,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """`n` examples in `k` folds: each fold's error, their mean, and the training sets' overlap."""
    demo = Folds(k=k, n=n)
    controls: dict[str, Control] = {
        "k": Slider("Folds, k", range(2, 21), slow=True),
        "n": Slider("Examples", (100, 150, 200, 300, 450, 600, 1000, 2000), slow=True),
    }
    return Panel(FoldsScene, demo, controls, show_truth, projector, rng)
