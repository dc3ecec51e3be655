"""The scenes by the names of their panels."""

from dataclasses import fields
from typing import Any

from matplotlib.figure import Figure

from lcdlab.checks import check_choice
from lcdlab.plots.scenes.audit import AuditScene
from lcdlab.plots.scenes.central_limit import CentralLimitScene
from lcdlab.plots.scenes.coverage import CoverageScene
from lcdlab.plots.scenes.digits import DigitsScene
from lcdlab.plots.scenes.folds import FoldsScene
from lcdlab.plots.scenes.many_algorithms import ManyAlgorithmsScene
from lcdlab.plots.scenes.poor_and_good import PoorAndGoodScene
from lcdlab.plots.scenes.repeated_splits import RepeatedSplitsScene
from lcdlab.plots.scenes.sample_error import SampleErrorScene
from lcdlab.plots.scenes.scene import Scene
from lcdlab.plots.scenes.svm_grid import SVMGridScene
from lcdlab.plots.scenes.t_and_z import TAndZScene
from lcdlab.plots.scenes.two_hypotheses import TwoHypothesesScene
from lcdlab.randomness import Seed
from lcdlab.studies.demos.demo import SlowDemo, seeded
from lcdlab.text import listed

SCENES: dict[str, type[Scene]] = {
    "digits": DigitsScene,
    "sample_error": SampleErrorScene,
    "central_limit": CentralLimitScene,
    "coverage": CoverageScene,
    "t_and_z": TAndZScene,
    "two_hypotheses": TwoHypothesesScene,
    "folds": FoldsScene,
    "poor_and_good": PoorAndGoodScene,
    "repeated_splits": RepeatedSplitsScene,
    "many_algorithms": ManyAlgorithmsScene,
    "svm_grid": SVMGridScene,
    "audit": AuditScene,
}


def draw(
    name: str, *, show_truth: bool = True, projector: bool = False, rng: Seed = 0, **settings: Any
) -> Figure:
    """The picture of the panel `name`, with the keywords that the panel takes.

    A long run, such as an audit, is taken to its end.
    """
    check_choice("name", name, SCENES)
    scene = SCENES[name]
    known = [each.name for each in fields(scene.demo_type) if each.name not in ("seed", "job")]
    if unknown := [key for key in settings if key not in known]:
        raise TypeError(f"{name} has no setting {listed(unknown, 'or')}. It has {listed(known)}.")
    demo = seeded(scene.demo_type(**settings), rng)
    if isinstance(demo, SlowDemo):
        demo = demo.finished()
    return scene(demo, show_truth).figure(projector=projector)
