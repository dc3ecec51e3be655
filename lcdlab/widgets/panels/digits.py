"""The controls of the `digits` panel."""

from lcdlab.plots.scenes.digits import DigitsScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.digits import Digits
from lcdlab.widgets.controls import Control, Slider, percent
from lcdlab.widgets.panel import Panel


def digits(
    *,
    noise: float = Digits.noise,
    n_irrelevant: int = Digits.n_irrelevant,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """Turn up the noise: the digits decay and the Bayes error rises."""
    demo = Digits(noise=noise, n_irrelevant=n_irrelevant)
    controls: dict[str, Control] = {
        "noise": Slider("Noise", [step / 80 for step in range(41)], percent),
        "n_irrelevant": Slider("Irrelevant attributes", range(21)),
    }
    return Panel(DigitsScene, demo, controls, show_truth, projector, rng)
