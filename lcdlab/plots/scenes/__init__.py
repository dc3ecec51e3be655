"""The picture of each live panel, for slides: `draw("coverage", n=30).savefig("slide.pdf")`."""

from lcdlab.plots.scenes.catalogue import draw

__all__ = ["draw"]
