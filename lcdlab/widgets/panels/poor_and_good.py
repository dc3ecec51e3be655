"""The controls of the `poor_and_good` panel."""

from lcdlab.plots.scenes.poor_and_good import PoorAndGoodScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.poor_and_good import HANDICAPS, PoorAndGood
from lcdlab.widgets.controls import Control, Menu, Slider, Switch
from lcdlab.widgets.panel import Panel


def poor_and_good(
    *,
    n: int = PoorAndGood.n,
    k: int = PoorAndGood.k,
    handicap: str = PoorAndGood.handicap,
    break_pairing: bool = PoorAndGood.break_pairing,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """The unpaired and the paired interval from the same fold errors.

    `handicap` is the segment that learner B cannot see: "f", "b", "g", or "" for none.
    `break_pairing` shuffles B's fold errors, so that the lines join the wrong folds.
    """
    demo = PoorAndGood(n=n, k=k, handicap=handicap, break_pairing=break_pairing)
    controls: dict[str, Control] = {
        "n": Slider("Examples", (300, 500, 1000, 1500, 2000, 3000), slow=True),
        "k": Slider("Folds", (3, 5, 10, 15, 20), slow=True),
        "handicap": Menu(
            "B is blind to",
            {each: f"segment {each}" if each else "nothing" for each in HANDICAPS},
            secret=True,
        ),
        "break_pairing": Switch("Break the pairing"),
    }
    return Panel(PoorAndGoodScene, demo, controls, show_truth, projector, rng)
