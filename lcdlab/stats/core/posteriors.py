"""What the posteriors share, and the one that is a t distribution."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats

from lcdlab.results import Scores
from lcdlab.stats.core.analysis import Analysis, by_signs
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.spread import rounded
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.wording.probabilities import Posterior
from lcdlab.stats.wording.working import Step, figure


@dataclass(frozen=True)
class PosteriorTask:
    """Two learners' results and the margin, with the options for a model that draws."""

    analysis: Analysis
    margin: float
    n_draws: int
    rng: np.random.Generator

    def estimate(self) -> Estimate:
        """The method's estimate and standard error, which no confidence level changes."""
        return self.analysis.difference([0], 1, Tails(0.95))[0]

    def shares_of(self, differences: np.ndarray) -> np.ndarray:
        """The shares that are above, within and below the margin."""
        beyond = self.margin * (1 + 1e-9)  # One that is on it but for rounding is within it.
        above, below = np.mean(differences > beyond), np.mean(differences < -beyond)
        return np.array([above, np.mean(np.abs(differences) <= beyond), below])

    def answer(self, above_within_below: Any, *, note: str = "", **fields: Any) -> Posterior:
        """From the probabilities of a's score minus b's, whichever direction is better."""
        above, within, below = map(float, above_within_below)
        higher = self.analysis.results.higher_is_better
        if note:
            self.analysis.note(note)
        a, b = self.analysis.learners
        return Posterior(
            a_better=above if higher else below,
            equivalent=within,
            b_better=below if higher else above,
            names=(a, b),
            margin=self.margin,
            metric=self.analysis.results.metric,
            higher_is_better=higher,
            notes=tuple(self.analysis.notes),
            **fields,
        )

    @property
    def independent(self) -> str:
        return f"that {self.analysis.layout.independence}"

    @property
    def cut(self) -> Step:
        remark = "Cut it at the margin on each side, and take the share in each of the three parts."
        return Step("cut", remark, rf"\pm {figure(self.margin)}")


def t_posterior(task: PosteriorTask) -> Posterior:
    """Under a flat prior, the t test's own distribution, centred on the estimate."""
    result, margin = task.estimate(), task.margin
    if result.no_spread:
        return without_spread(task, result)
    # A method may bound the size of a difference more cautiously than it tests its sign.
    stderr = result.terms.get("wider", result.stderr)
    distribution = stats.t(result.df, loc=result.estimate, scale=stderr)
    above, below = distribution.sf(margin), distribution.cdf(-margin)
    on_splits = isinstance(task.analysis.results, Scores)
    dependence = (
        "that the splits are correlated as Nadeau and Bengio's correction supposes"
        if on_splits
        else task.independent
    )
    return task.answer(
        (above, max(0, 1 - above - below), below),
        distribution=distribution,
        method=f"{result.method} t posterior" if on_splits else "t posterior",
        target=result.target,
        assumptions=f"{dependence}, that the differences are roughly normal, and a flat prior",
        steps=(
            Step(
                "mean",
                "Take the mean difference, A minus B, and its standard error, as the "
                f"{task.analysis.method.title} does.",
                rf"\bar d = {figure(result.estimate)}, \quad \mathrm{{se}} = "
                f"{figure(stderr)}",
            ),
            Step(
                "posterior",
                "Under a flat prior, which favours no value, the posterior of the true difference "
                f"is Student's $t$ on {result.df:g} degrees of freedom, moved and scaled by those.",
                rf"{figure(result.estimate)} + {figure(stderr)} \times t",
            ),
            task.cut,
        ),
    )


def without_spread(task: PosteriorTask, result: Estimate) -> Posterior:
    """A posterior with all its weight on one point would claim certainty, so count instead."""
    if not by_signs(result):
        raise ValueError(f"There is no posterior for these results. {result.notes[-1]}")
    k = result.terms["n_signs"]
    counts = k * task.shares_of(rounded([result.estimate]))
    return task.answer(
        (counts + 1) / (k + 3),
        note=(
            "The difference never varies, so there is no posterior for its size. These figures "
            "only count which side of the margin it fell on."
        ),
        method="rule of succession",
        target="the difference on one more independent part of the data, not the true difference",
        assumptions=f"{k:,} independent parts so far, and three outcomes equally likely at first",
        steps=(
            Step("no_spread", "The difference is the same throughout, so it has no spread.", ""),
            Step(
                "succession",
                f"All $k = {k}$ independent parts of the data had one outcome. Add one to the "
                "count of each of the three outcomes, and divide by the total.",
                rf"\frac{{k + 1}}{{k + 3}} = {figure((k + 1) / (k + 3))}",
            ),
        ),
    )
