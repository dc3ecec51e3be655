"""The two intervals at each size of the test set, on two copies of one axis."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lcdlab.panels.common import parts
from lcdlab.panels.common.scene import Scene
from lcdlab.panels.judge.simulation import SIZES, Judge
from lcdlab.plots import style
from lcdlab.stats import Estimate

LIMIT = 0.2
TRUE_LINE: parts.Look = parts.TRUE_CURVE | {"zorder": 1}
DIAMOND: parts.Look = style.TRUTH_MARKER | {"clip_on": False}
LONG_RUN: parts.Look = {"color": style.THIRD, "linestyle": "--", "linewidth": 1.8}


class Picture(Scene[Judge]):
    demo_type = Judge
    title = "A biased judge"

    def draw_frame(self, figure: Figure) -> Sequence[Axes]:
        axes = parts.side_by_side(figure, 1, 1)
        for ax, title in zip(axes, ("By the judge alone", "Corrected by the checks"), strict=True):
            parts.dress(ax, title=title, xlabel="test set size")
            parts.log_x(ax, (200, 1000, 5000, 20_000), (SIZES[0] / 1.4, SIZES[-1] * 1.4))
            ax.set_ylim(-LIMIT, LIMIT)
            style.in_percent(ax, "y", signed=True)
            ax.axhline(0, **parts.GUIDE)
        axes[0].set_ylabel("A − B (points)", size=style.FONT_SIZE, color=style.INK)
        keys = parts.interval_keys("true gap in accuracy" if self.show_truth else None)
        if self.show_truth:
            keys.append(style.key("judge's gap in the long run", **LONG_RUN))
        parts.legend(figure, keys)
        return axes

    def draw_marks(self, axes: Sequence[Axes]) -> None:
        demo = self.demo
        ends = {
            name: np.array([getattr(result, name) for result in demo.corrected])
            for name in ("estimate", "low", "high")
        }
        corrected = Estimate(method="corrected", confidence=0.95, **ends)  # type: ignore[arg-type]
        for ax, result in zip(axes, (demo.by_judge, corrected), strict=True):
            missed = ~result.covers(demo.true_gap) & self.show_truth
            parts.upright_bars(ax, demo.sizes, result, missed, 2)
            if self.show_truth:
                ax.plot(ax.get_xlim(), [demo.true_gap] * 2, **TRUE_LINE)
                ax.plot(ax.get_xlim()[1], demo.true_gap, **DIAMOND)
        if self.show_truth:
            axes[0].plot(axes[0].get_xlim(), [demo.judges_gap] * 2, zorder=1, **LONG_RUN)

    @property
    def reading(self) -> str:
        demo = self.demo
        return self.with_truth(
            f"Judge alone: {_in_words(demo.by_judge[-1])}. "
            f"Corrected: {_in_words(demo.corrected[-1])}.",
            "The truth: they are equal.",
        )

    @property
    def description(self) -> str:
        demo = self.demo
        return (
            f"Intervals for A's accuracy minus B's, on up to {demo.n:,} examples. On all of them, "
            f"the judge's runs from {parts.ends(demo.by_judge[-1])} points. Corrected by "
            f"{min(demo.checked, demo.n):,} checked examples, it runs from "
            f"{parts.ends(demo.corrected[-1])}."
        )


def _in_words(result: Estimate) -> str:
    winner = "A wins" if result.estimate > 0 else "B wins"
    return f"{parts.ends(result)}, {winner if result.significant else 'cannot tell'}"
