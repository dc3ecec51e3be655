"""Pictures of results. Each function takes `ax=` and returns the axes that it drew on."""

from lcdlab.plots import scenes
from lcdlab.plots.bars import intervals
from lcdlab.plots.curves import rates
from lcdlab.plots.display import digits
from lcdlab.plots.learning import learning_curves
from lcdlab.plots.parameters import grid
from lcdlab.plots.posteriors import posterior
from lcdlab.plots.rank_diagram import critical_difference
from lcdlab.plots.ranking import ranking
from lcdlab.plots.two_learners import versus

__all__ = [
    "critical_difference",
    "digits",
    "grid",
    "intervals",
    "learning_curves",
    "posterior",
    "ranking",
    "rates",
    "scenes",
    "versus",
]
