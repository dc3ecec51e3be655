"""The controls of the `sample_error` panel."""

from lcdlab.plots.scenes.sample_error import SampleErrorScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.sample_error import SampleError
from lcdlab.widgets.controls import Control, Menu, Slider
from lcdlab.widgets.panel import Panel


def sample_error(
    *,
    n: int = SampleError.n,
    n_sets: int = SampleError.n_sets,
    learner: str = SampleError.learner,
    show_truth: bool = True,
    projector: bool = False,
    rng: Seed = 0,
) -> Panel:
    """Test errors scatter around one model's true error; its training error lies apart.

    `learner` is "nearest_neighbor", "tree" or "naive_bayes". `n_sets` counts the test sets.
    """
    demo = SampleError(n=n, n_sets=n_sets, learner=learner)
    controls: dict[str, Control] = {
        "n": Slider("Test set size", (10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000)),
        "n_sets": Slider("Test sets", (1, 2, 5, 10, 20, 50, 100, 200, 500)),
        "learner": Menu(
            "Model", {"nearest_neighbor": "1-NN", "tree": "tree", "naive_bayes": "naive Bayes"}
        ),
    }
    return Panel(SampleErrorScene, demo, controls, show_truth, projector, rng)
