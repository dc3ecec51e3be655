"""The controls of the `t_and_z` panel."""

from lcdlab.plots.scenes.t_and_z import TAndZScene
from lcdlab.studies.demos.t_and_z import TAndZ
from lcdlab.widgets.controls import Control, Slider, percent
from lcdlab.widgets.panel import Panel


def t_and_z(
    *,
    k: int = TAndZ.k,
    confidence: float = TAndZ.confidence,
    show_truth: bool = True,
    projector: bool = False,
) -> Panel:
    """The t density and its quantile approach the normal's as `k`, the number of values, grows."""
    demo = TAndZ(k=k, confidence=confidence)
    controls: dict[str, Control] = {
        "k": Slider("Values, k", (*range(2, 11), 12, 15, 20, 25, 30, 40, 50, 70, 100)),
        "confidence": Slider("Confidence", (0.8, 0.9, 0.95, 0.98, 0.99), percent),
    }
    return Panel(TAndZScene, demo, controls, show_truth, projector)
