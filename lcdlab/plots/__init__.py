"""Pictures of results. Each function takes `ax=` and returns the axes that it drew on."""

from lcdlab.plots import scenes
from lcdlab.plots.bars import intervals
from lcdlab.plots.curves import rates
from lcdlab.plots.display import digits
from lcdlab.plots.parameters import grid
from lcdlab.plots.ranking import ranking

__all__ = ["digits", "grid", "intervals", "ranking", "rates", "scenes"]
