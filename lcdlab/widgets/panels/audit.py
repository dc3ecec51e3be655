"""The controls of the `audit` panel."""

from lcdlab.plots.scenes.audit import AuditScene
from lcdlab.plots.scenes.parts import METHOD_NAMES
from lcdlab.randomness import Seed
from lcdlab.studies.demos.audit import LiveAudit
from lcdlab.widgets.controls import Control, Menu, Switches
from lcdlab.widgets.panel import Panel

LEARNER_NAMES = {
    "naive_bayes": "naive Bayes twins",
    "nearest_neighbor": "1-NN twins",
    "tree": "tree twins (slow)",
    "unequal": "unequal pair",
}
DESIGN_NAMES = {
    "10-fold": "10-fold",
    "3x10-fold": "3 × 10-fold",
    "5x2-fold": "5 × 2-fold",
    "random": "30 random splits",
}


def audit(
    *,
    learners: str = LiveAudit.learners,
    design: str = LiveAudit.design,
    methods: tuple[str, ...] = LiveAudit.methods,
    n: int = LiveAudit.n,
    n_trials: int = LiveAudit.n_trials,
    head_start: bool = LiveAudit.head_start,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """Run tests on many fresh data sets, and watch how often each declares a winner.

    `learners` is "naive_bayes", "nearest_neighbor" or "tree" for twins, or "unequal". `design` is
    "10-fold", "3x10-fold", "5x2-fold" or "random". Without `head_start` the panel opens empty.
    """
    demo = LiveAudit(
        learners=learners,
        design=design,
        methods=methods,
        n=n,
        n_trials=n_trials,
        head_start=head_start,
    )
    controls: dict[str, Control] = {
        "learners": Menu("Learners", LEARNER_NAMES),
        "design": Menu("Design", DESIGN_NAMES),
        "n": Menu("Examples", {size: f"{size:,}" for size in sorted({100, 300, 1000, n})}),
        "n_trials": Menu(
            "Data sets", {count: f"{count:,}" for count in sorted({500, 5000, 20_000, n_trials})}
        ),
        "methods": Switches(METHOD_NAMES),
    }
    return Panel(AuditScene, demo, controls, show_truth, projector, rng)
