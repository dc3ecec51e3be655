"""Two funnels: the plain and the corrected interval, as splits are added."""

from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lcdlab.plots import style
from lcdlab.plots.scenes import parts
from lcdlab.plots.scenes.scene import Scene
from lcdlab.studies.demos.repeated_splits import REPEATS, RepeatedSplits

LIMITS = {"nearest_neighbor": 0.14, "naive_bayes": 0.06}


class RepeatedSplitsScene(Scene[RepeatedSplits]):
    demo_type = RepeatedSplits
    title = "Repeated splits"

    @property
    def layout(self) -> Hashable:
        return self.demo.learner

    def draw_frame(self, figure: Figure) -> Sequence[Axes]:
        axes, limit = parts.side_by_side(figure, 1, 1), LIMITS[self.demo.learner]
        for ax, title in zip(axes, ("Plain paired t", "Corrected t"), strict=True):
            parts.dress(ax, xlabel="random splits of one data set", title=title)
            parts.log_x(ax, [2, 10, 30, 100, REPEATS[-1]], (1.8, 1.3 * REPEATS[-1]))
            ax.set_ylim(-limit, limit)
            style.in_percent(ax, "y", signed=True)
            ax.axhline(0, **parts.GUIDE)
        axes[0].set_ylabel("A − B (points)")
        truth = "expected true difference" if self.show_truth else None
        mean = style.key("this data set's mean so far", linestyle="-", color=style.ESTIMATE)
        parts.legend(figure, [mean, *parts.interval_keys(truth)])
        return axes

    def draw_marks(self, axes: Sequence[Axes]) -> None:
        demo, counts = self.demo, self.demo.counts
        for ax, path in zip(axes, zip(*map(demo.after, counts), strict=True), strict=True):
            values = [(each.estimate, each.low, each.high) for each in path]
            mean, low, high = np.clip(values, *ax.get_ylim()).T
            parts.band(ax, counts, low, high, style.ESTIMATE_FILL, alpha=0.7)
            ax.plot(counts, mean, color=style.ESTIMATE, linewidth=1.2)
            missed = self.show_truth and not path[-1].covers(0)
            marker = style.MISS_MARKER if missed else style.ESTIMATE_MARKER
            parts.strokes(ax, counts[-1], low[-1], counts[-1], high[-1], c=marker["color"], lw=3.5)
            ax.plot(counts[-1], mean[-1], **marker)
            if self.show_truth:
                style.truth_line(ax, 0, horizontal=True)

    @property
    def reading(self) -> str:
        plain, corrected = self.demo.after(self.demo.repeats)
        if not self.show_truth:
            return (
                f"Plain: {parts.ends(plain)}. Corrected: {parts.ends(corrected)}. "
                "Is either learner really better?"
            )
        first, second = (
            f"({parts.ends(each)}) {'holds' if each.covers(0) else 'misses'} it"
            for each in (plain, corrected)
        )
        return f"The truth is 0. The plain interval {first}; the corrected {second}."

    @property
    def description(self) -> str:
        demo = self.demo
        return (
            f"Two 95% intervals for A's error minus B's, as one data set of {demo.n} is split "
            f"{demo.repeats} times, training on {demo.training_size}. Both centre on this data "
            f"set's mean test difference so far, {parts.points(demo.differences.mean())} points."
        )
