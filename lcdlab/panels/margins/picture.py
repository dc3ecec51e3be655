"""The interval, the p-value and the posterior, on three copies of one axis."""

from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import stats

from lcdlab.panels.common import parts
from lcdlab.panels.common.scene import Scene
from lcdlab.panels.margins.simulation import Margins
from lcdlab.plots import style
from lcdlab.plots.bars import draw_bars
from lcdlab.plots.posteriors import COLOURS
from lcdlab.stats.wording.probabilities import as_chance

VERDICTS = {"better": "A better", "equivalent": "equivalent", "worse": "B better"}
# The marks stay below this height, and the words above it.
PEAK = 0.62
ZERO: parts.Look = parts.GUIDE | {"zorder": 1}
TRUTH: parts.Look = style.TRUTH_MARKER | {"linewidth": 1.6, "markevery": [1]}
WORDS: parts.Look = {"ha": "center", "va": "top", "size": style.FONT_SIZE - 1, "bbox": parts.CARD}


class Picture(Scene[Margins]):
    demo_type = Margins
    title = "Too small to matter?"

    @property
    def layout(self) -> Hashable:
        return self._limit

    @property
    def _limit(self) -> float:
        demo = self.demo
        truth = demo.gap if self.show_truth else 0
        reach = parts.reach_of(demo.result.low, demo.result.high, demo.margin, truth)
        return parts.room_for(1.15 * reach, (0.028, 0.065, 0.12, 0.24))

    def draw_frame(self, figure: Figure) -> Sequence[Axes]:
        axes = parts.side_by_side(figure, 1, 1, 1)
        titles = ("95% interval", "p-value", "Posterior")
        labels = ("true A − B (points)", "seen A − B, if they are equal", "true A − B (points)")
        for ax, title, label in zip(axes, titles, labels, strict=True):
            parts.dress(ax, title=title, xlabel=label)
            ax.set(xlim=(-self._limit, self._limit), ylim=(0, 1))
            style.in_percent(ax, "x", signed=True)
            parts.no_y_axis(ax)
            ax.axvline(0, ymax=PEAK + 0.05, **parts.GUIDE)
        keys = [
            style.key("margin", color=style.FAINT, **parts.SWATCH),
            style.key("seen", **style.ESTIMATE_MARKER),
            style.key("at least as far from 0", color=style.THIRD, **parts.SWATCH),
        ]
        if self.show_truth:
            keys += parts.interval_keys("true gap in error")[1:]
        parts.legend(figure, keys)
        return axes

    def draw_marks(self, axes: Sequence[Axes]) -> None:
        (bar, null, belief), demo = axes, self.demo
        for ax in (bar, belief):
            parts.band(ax, [-demo.margin, demo.margin], 0, PEAK + 0.05, style.FAINT, zorder=0.9)
            ax.plot([0, 0], [0, PEAK + 0.05], **ZERO)
            if self.show_truth:
                ax.plot([demo.gap, demo.gap], [0, PEAK + 0.05], **TRUTH)
        self._draw_interval(bar)
        self._draw_pvalue(null)
        self._draw_posterior(belief)

    def _draw_interval(self, ax: Axes) -> None:
        result = self.demo.result
        missed = self.show_truth and not result.covers(self.demo.gap)
        ends = np.array([[result.estimate], [result.low], [result.high]])
        draw_bars(ax, [PEAK / 2], ends[0], ends[1], ends[2], np.array([missed]))
        parts.note(ax, 0.5, 0.98, f"{parts.ends(result)}\n{self._verdict}", **WORDS)

    def _draw_pvalue(self, ax: Axes) -> None:
        """If the models are equal, each disagreement is the toss of a fair coin."""
        demo, (only_a, only_b) = self.demo, self.demo.counts
        m = only_a + only_b
        heads = np.arange(m + 1)
        chances = stats.binom.pmf(heads, m, 0.5)
        heights, lead = PEAK * chances / chances.max(), 2 * heads - m
        extreme = np.abs(lead) >= abs(only_a - only_b)
        for chosen, colour in ((~extreme, style.ESTIMATE_FILL), (extreme, style.THIRD)):
            chosen = chosen & (heights > 1e-4)
            sides = np.add.outer(lead[chosen], [-1, -1, 1, 1]) / demo.n
            tops = np.outer(heights[chosen], [0, 1, 1, 0])
            if chosen.any():
                parts.band(ax, sides.ravel(), 0, tops.ravel(), colour)
        ax.plot(demo.result.estimate, 0.04, **style.ESTIMATE_MARKER)
        parts.note(ax, 0.5, 0.98, f"{self._pvalue}\n{self._significance}", **WORDS)

    def _draw_posterior(self, ax: Axes) -> None:
        belief, margin = self.demo.belief, self.demo.margin
        assert belief.draws is not None
        counts, edges = np.histogram(belief.draws, 32)
        middles, heights = (edges[:-1] + edges[1:]) / 2, PEAK * counts / counts.max()
        x = np.unique([*middles, -margin, margin])
        sides = (x <= -margin, np.abs(x) <= margin, x >= margin)
        for side, colour in zip(sides, COLOURS, strict=True):
            parts.band(ax, x[side], 0, np.interp(x[side], middles, heights, 0, 0), colour)
        for across, name, chance in zip(
            (0.14, 0.5, 0.86), VERDICTS.values(), belief.probabilities, strict=True
        ):
            parts.note(ax, across, 0.98, f"{name}\n{_briefly(chance)}", **WORDS)

    @property
    def _verdict(self) -> str:
        return VERDICTS.get(str(self.demo.result.practical), "undecided")

    @property
    def _pvalue(self) -> str:
        pvalue = self.demo.result.pvalue
        return "p < 0.001" if pvalue < 0.001 else f"p = {pvalue:.3f}"

    @property
    def _significance(self) -> str:
        return "significant" if self.demo.result.significant else "not significant"

    @property
    def reading(self) -> str:
        demo = self.demo
        place = "within" if demo.gap < demo.margin else "beyond"
        place = "exactly on" if demo.gap == demo.margin else place
        return self.with_truth(
            f"Against zero: {self._significance}. Against the margin: {self._verdict}.",
            f"The truth, {parts.points(demo.gap)}, is {place} the margin.",
        )

    @property
    def description(self) -> str:
        demo = self.demo
        return (
            "Of {:,} examples, {:,} are wrong for A alone and {:,} for B alone. ".format(
                demo.n, *demo.counts
            )
            + f"The 95% interval for A's error minus B's is {parts.ends(demo.result)} points, and "
            f"{self._pvalue}. The posterior gives {as_chance(demo.belief.equivalent)} to a "
            f"difference within the {100 * demo.margin:g}-point margin."
        )


def _briefly(chance: float) -> str:
    """Never 0% or 100%, and with signs where the reading has room for words."""
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
