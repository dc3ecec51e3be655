"""The controls of the `coverage` panel."""

from lcdlab.plots.scenes.coverage import METHOD_NAMES, SIDES, CoverageScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.coverage import Coverage
from lcdlab.widgets.controls import Control, Menu, Slider, hundredths, percent
from lcdlab.widgets.panel import Panel


def coverage(
    *,
    n: int = Coverage.n,
    error: float = Coverage.error,
    confidence: float = Coverage.confidence,
    method: str = Coverage.method,
    alternative: str = Coverage.alternative,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """A hundred intervals fall across the true `error`. How many hold it?

    `method`, `confidence` and `alternative` are as in `error_interval`.
    """
    demo = Coverage(n=n, error=error, confidence=confidence, method=method, alternative=alternative)
    controls: dict[str, Control] = {
        "n": Slider("n", (10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000)),
        "error": Slider("True error", hundredths(1, 50), percent, secret=True),
        "confidence": Slider("Confidence", (0.5, 0.68, 0.8, 0.9, 0.95, 0.98, 0.99), percent),
        "method": Menu("Method", METHOD_NAMES),
        "alternative": Menu("Sides", SIDES),
    }
    return Panel(CoverageScene, demo, controls, show_truth, projector, rng)
