"""The working of the padded jackknife, for `explain`."""

from lcdlab.stats.examples.base import SCORE, SUBTRACT
from lcdlab.stats.wording.working import Step

VARIANCE = (
    Step(
        "stderr",
        "There are $G = @g$ independent units: clusters if any were given, and otherwise examples. "
        "Leave out each in turn, and work out the same figure on the rest. The amount by which it "
        "falls is that unit's pull, $u$. The pulls give the variance.",
        r"V = \frac{G - 1}{G} \sum u^2 = @variance",
        only_if="in_no_order",
    ),
    Step(
        "blocks",
        "Examples that are close in time may be alike. Cut time into $G = @g$ blocks. Leave out "
        "each in turn, and work out the same figure on the rest. The amount by which it falls is "
        "that block's pull. Neighbouring pulls have a correlation of about @correlation.",
        only_if="in_time",
    ),
    Step(
        "stderr",
        "Quick swings cancel in a mean, and slow ones do not. So measure how far the pulls swing "
        "with each of the $K = @n_waves$ slowest cosine waves. Enlarge each swing $c$ by as much "
        "as that correlation says a still slower wave would swing further.",
        r"V = \frac{(G - 1)^2}{G K} \sum c^2 = @variance",
        only_if="in_time",
    ),
)
TO_INTERVAL = (
    Step(
        "crossing",
        "The clusters run across the blocks. Leave out each of those in turn too, and add the "
        "variance that their pulls give, which is @of_crossing. Take off @twice for the luck "
        "that both variances hold: that of each cluster within each block.",
        only_if="has_crossing",
    ),
    Step(
        "groups",
        "To save time, each of those units is a random group of the test set's own.",
        only_if="in_groups",
    ),
    Step(
        "runs",
        "A model's score is the mean of its $R$ runs, and other runs would give another. So add "
        "$s^2 / R$ for each model, where $s$ is the standard deviation of its runs.",
        r"\sum s^2 / R = @of_runs",
        only_if="has_runs",
    ),
    Step(
        "bias",
        "An average over many classes is biased, and the pulls add up to about minus that bias. "
        "Take it off. It is itself in doubt by @doubt, so add the square of that to the variance.",
        r"@estimate - (@bias) = @centre",
        only_if="has_bias",
    ),
    Step(
        "padding",
        "The test set may have missed some kinds of example. One more unit could move the figure "
        "down by @down, or up by @up. For each end of the interval, add half a unit that pulls "
        "that way.",
    ),
    Step(
        "quantile",
        "Look up the quantile of Student's $t$, with @df degrees of freedom, that leaves @area in "
        "@tails. Uneven clusters have fewer degrees of freedom than even ones. The padding was not "
        "estimated, so it takes the normal quantile.",
        r"t = @quantile, \quad z = @z",
    ),
    Step(
        "interval",
        "Keep every true value that lies within that many of its own standard errors, as Wilson's "
        "interval does. The standard error grows towards the side with the longer pulls, and falls "
        "to zero at an impossible value.",
        r"[@low,\, @high]",
    ),
)
SPREAD = (*VARIANCE, *TO_INTERVAL)
TEST = Step(
    "test",
    "The p-value is the level at which the interval would just reach zero.",
    "p = @pvalue",
)
FOR_ONE = (SCORE, *SPREAD)
FOR_TWO = (SUBTRACT, *SPREAD, TEST)
