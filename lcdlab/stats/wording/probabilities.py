"""Three probabilities, and the words that say what they are of."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lcdlab.metrics.names import name_of
from lcdlab.stats.wording.sentences import margin_phrase
from lcdlab.stats.wording.working import Step, Working, figure
from lcdlab.text import Shown


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Posterior(Shown):
    """The result of `posterior`.

    Attributes
    ----------
    a_better, equivalent, b_better : float
        The probabilities that a is better by more than the margin, that the difference is within
        it, and that b is better by more than it. They add up to 1. For a `Benchmark` they are
        about which outcome is the most common, and are no confidence levels.
    target, assumptions : str
        What the probabilities are about, and what was assumed.
    sentence : str
        All of that in words.
    names, margin, metric, higher_is_better
        As given.
    method : str
        The model's name, such as "corrected t posterior".
    distribution : frozen SciPy distribution or None
        The posterior of a's score minus b's, where a formula gives it.
    draws : ndarray or None
        Otherwise, draws of that difference. For a `Benchmark`, a row for each draw, with the
        shares of pairs of data sets on which a is better, neither is, and b is.
    counts : tuple of int or None
        For a `Benchmark`, on how many of its data sets each of those three outcomes was seen.
    notes : tuple of str
        Reasons for doubt.

    Examples
    --------
    >>> import lcdlab as lab
    >>> table = {"a": [0.81, 0.84, 0.79, 0.88], "b": [0.80, 0.81, 0.80, 0.85]}
    >>> scores = lab.Scores(table, higher_is_better=True, design=lab.Design.k_fold(4))
    >>> round(lab.posterior(scores, "a", "b", margin=0.01, method="corrected").equivalent, 2)
    0.28
    """

    a_better: float
    equivalent: float
    b_better: float
    names: tuple[Hashable, Hashable]
    margin: float
    metric: str
    higher_is_better: bool
    method: str
    target: str
    assumptions: str
    steps: tuple[Step, ...]
    distribution: Any = None
    draws: np.ndarray | None = None
    counts: tuple[int, ...] | None = None
    notes: tuple[str, ...] = ()

    _not_data = ("steps", "distribution", "draws")

    @property
    def probabilities(self) -> tuple[float, float, float]:
        return self.a_better, self.equivalent, self.b_better

    @property
    def sentence(self) -> str:
        a, b = self.names
        first, neither, second = map(as_chance, self.probabilities)
        metric = name_of(self.metric).name
        size = margin_phrase(self.margin, metric)
        if self.counts is not None:
            wins, within, losses = self.counts
            return (
                f"With a {size} in {metric}, {a} is better by more than the margin on {wins:,} of "
                f"the {sum(self.counts):,} data sets, the two are within it on {within:,}, and {b} "
                f"is better by more on {losses:,}. The {self.method} asks {self.target}. Its draws "
                f'say "{a} better" {first} of the time, "equivalent" {neither} and "{b} better" '
                f"{second}. These shares are not confidence levels: when two outcomes are about "
                "equally common, nearly all the draws can pick the wrong one. For a verdict with a "
                f"known error rate, use compare with a margin. The draws assume {self.assumptions}."
            )
        return (
            f"With a {size} in {metric}, the probability is {first} that {a} is better by "
            f"more than the margin, {neither} that the two are within it, and {second} that {b} is "
            f"better by more. These are probabilities about {self.target}. They assume "
            f"{self.assumptions} ({self.method})."
        )

    def explain(self) -> Working:
        """The worked steps, with the numbers substituted."""
        labels = ("A better", "equivalent", "B better")
        three = (
            rf"P(\text{{{label}}}) = {figure(probability)}"
            for label, probability in zip(labels, self.probabilities, strict=True)
        )
        ending = Step(
            "probabilities", "That gives the three probabilities.", r", \quad ".join(three)
        )
        title = "The {} for A = {} and B = {}".format(self.method, *self.names)
        return Working(title, (*self.steps, ending), self.sentence)

    def _parts(self) -> tuple[str, None, Iterable[str]]:
        return self.sentence, None, self.notes


def as_chance(probability: float) -> str:
    """Never 0% or 100%, which neither the draws nor the assumptions could support."""
    if probability < 0.001:
        return "under 0.1%"
    return "over 99.9%" if probability > 0.999 else f"{probability:.1%}"
