"""The confusion matrix at one threshold, and that threshold's place on the two curves."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lcdlab.panels.common import parts
from lcdlab.panels.common.scene import Scene
from lcdlab.panels.thresholds.simulation import Matrix, Thresholds
from lcdlab.plots import style
from lcdlab.stats import Estimate
from lcdlab.text import counted

TEST_CURVE: parts.Look = {"color": "#6fb1dc", "linewidth": 3, "linestyle": "-", "zorder": 2}
TRUE_CURVE: parts.Look = parts.TRUE_CURVE | {"linewidth": 1.1, "zorder": 3}


class Picture(Scene[Thresholds]):
    demo_type = Thresholds
    title = "Thresholds and rare classes"

    def draw_frame(self, figure: Figure) -> Sequence[Axes]:
        table, roc, pr = axes = parts.side_by_side(figure, 1, 1.15, 1.15)
        parts.dress(table, title="Confusion matrix", xlabel="the model says")
        table.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
        table.set_xticks([0, 1], ["zero", "not zero"])
        table.set_yticks([0, 1], ["zeros", "others"])
        table.tick_params(length=0)
        table.spines[:].set_visible(False)
        for (row, column), name in np.ndenumerate([["TP", "FN"], ["FP", "TN"]]):
            x = [column - 0.48, column + 0.48]
            parts.band(table, x, row - 0.48, row + 0.48, style.FAINT, zorder=parts.BEHIND)
            look = {"size": style.FONT_SIZE - 1, "ha": "center", "zorder": parts.BEHIND}
            parts.note(table, 0.25 + column / 2, 0.88 - row / 2, name, **look)

        parts.dress(roc, title="ROC curve", xlabel="false positive rate", ylabel="recall")
        parts.dress(pr, title="Precision-recall", xlabel="recall", ylabel="precision")
        for ax in (roc, pr):
            ax.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05))
            ax.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
            ax.set_yticks([0, 0.5, 1], ["0%", "50%", "100%"])
        keys = [style.key("test set", **TEST_CURVE)]
        if self.show_truth:
            keys.append(style.key("true curve", **TRUE_CURVE))
        truth = "truth at this threshold" if self.show_truth else None
        parts.legend(figure, [*keys, *parts.interval_keys(truth, "95% intervals")])
        return axes

    def draw_marks(self, axes: Sequence[Axes]) -> None:
        (table, roc, pr), demo = axes, self.demo
        seen, truth = demo.seen, demo.truth
        for (row, column), count in np.ndenumerate([[seen.tp, seen.fn], [seen.fp, seen.tn]]):
            parts.note(table, 0.25 + column / 2, 0.68 - row / 2, f"{count:,}", ha="center", size=17)
        auc = "\n".join(self._auc_lines)
        parts.note(roc, 1, 0.04, auc, ha="right", va="bottom", size=style.FONT_SIZE - 1)

        if demo.recall:
            _curves(roc, pr, demo.ranking.curve, TEST_CURVE)
            rate = seen.false_positive_rate
            missed = self._misses(demo.recall, truth.recall)
            _bar(roc, rate, (demo.recall.low, demo.recall.high), missed)
            _dot(roc, rate, seen.recall, missed)
            if demo.precision:
                also = self._misses(demo.precision, truth.precision)
                _bar(pr, (demo.recall.low, demo.recall.high), seen.precision, missed)
                _bar(pr, seen.recall, (demo.precision.low, demo.precision.high), also)
                _dot(pr, seen.recall, seen.precision, missed or also)
        if self.show_truth:
            _curves(roc, pr, demo.true_ranking.curve, TRUE_CURVE)
            style.truth_points(roc, [truth.false_positive_rate], [truth.recall])
            if truth.said:
                style.truth_points(pr, [truth.recall], [truth.precision])

    def _misses(self, result: Estimate, truth: float) -> bool:
        return self.show_truth and not result.covers(truth)

    @property
    def _auc_lines(self) -> list[str]:
        auc = self.demo.auc
        if auc is None:
            seen = ["no zeros, no AUC"]
        elif auc.is_estimate_only:
            seen = [f"AUC {auc.estimate:.3f}", f"from only {counted(self.demo.seen.zeros, 'zero')}"]
        else:
            seen = [f"AUC {auc.estimate:.3f}", f"({auc.low:.3f} to {auc.high:.3f})"]
        return [*seen, f"true AUC {self.demo.true_auc:.3f}"] if self.show_truth else seen

    @property
    def reading(self) -> str:
        seen, truth = (_three_metrics(each) for each in (self.demo.seen, self.demo.truth))
        return self.with_truth(
            "Accuracy {}, recall {}, precision {}.".format(*seen),
            "True values: {}, {}, {}.".format(*truth),
        )

    @property
    def description(self) -> str:
        demo, seen = self.demo, self.demo.seen
        shares = {"recall": demo.recall, "precision": demo.precision}
        intervals = "".join(
            f" The 95% interval for {name} is {result.low:.0%} to {result.high:.0%}."
            for name, result in shares.items()
            if result
        )
        auc = ", ".join(self._auc_lines)
        return (
            f"A confusion matrix of {demo.n:,} examples: TP {seen.tp:,}, FN {seen.fn:,}, "
            f"FP {seen.fp:,}, TN {seen.tn:,}. Beside it are the ROC and precision-recall curves, "
            f"with the threshold of {demo.threshold:.0%} marked: {auc}.{intervals}"
        )


def _three_metrics(matrix: Matrix) -> tuple[str, str, str]:
    return (
        f"{matrix.accuracy:.1%}",
        f"{matrix.recall:.1%}" if matrix.zeros else "undefined",
        f"{matrix.precision:.1%}" if matrix.said else "undefined",
    )


def _curves(roc: Axes, pr: Axes, curve: Matrix, look: parts.Look) -> None:
    roc.plot(curve.false_positive_rate, curve.recall, **look)
    # At the first threshold the model never says zero, so it has no precision.
    pr.plot(curve.recall[1:], curve.precision[1:], **look)


def _bar(
    ax: Axes, x: float | tuple[float, float], y: float | tuple[float, float], missed: bool
) -> None:
    colour = style.MISS if missed else style.ESTIMATE
    ax.plot(*np.broadcast_arrays(x, y), color=colour, linewidth=2.2, zorder=4)


def _dot(ax: Axes, x: float, y: float, missed: bool) -> None:
    ax.plot(x, y, **(style.MISS_MARKER if missed else style.ESTIMATE_MARKER))
