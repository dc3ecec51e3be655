"""The controls of the `svm_grid` panel."""

from lcdlab.plots.scenes.parts import CORRECTION_NAMES, T_TESTS
from lcdlab.plots.scenes.svm_grid import SVMGridScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.svm_grid import GRID, SVMGrid
from lcdlab.studies.svm_fitting import Setting
from lcdlab.widgets.controls import Control, Menu
from lcdlab.widgets.panel import Panel


def svm_grid(
    *,
    baseline: Setting | None = SVMGrid.baseline,
    method: str = SVMGrid.method,
    correction: str = SVMGrid.correction,
    n: int = SVMGrid.n,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """Nine SVMs against a baseline, with each interval beside the true difference.

    `baseline` is a (C, sigma2) from 4, 16 and 64, or None for the lowest cross-validation error.
    `correction` is "none", "bonferroni" or "holm".
    """
    demo = SVMGrid(baseline=baseline, method=method, correction=correction, n=n)
    controls: dict[str, Control] = {
        "baseline": Menu(
            "Baseline",
            {None: "lowest CV error"} | {each: "C = {}, σ² = {}".format(*each) for each in GRID},
        ),
        "method": Menu("Test", T_TESTS),
        "correction": Menu("Correction", CORRECTION_NAMES),
        "n": Menu("Examples", {size: f"{size:,}" for size in sorted({300, 500, 1000, n})}),
    }
    return Panel(SVMGridScene, demo, controls, show_truth, projector, rng)
