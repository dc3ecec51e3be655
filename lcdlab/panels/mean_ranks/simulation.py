"""Two learners on many data sets, judged by mean ranks and by Wilcoxon's test as others enter."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Annotated, ClassVar

import numpy as np
import pandas as pd

from lcdlab.checks import warnings_silenced
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.settings import Menu, Slider
from lcdlab.results import Benchmark
from lcdlab.stats import Estimate, compare, friedman
from lcdlab.stats.datasets.friedman import Friedman, ranks_of
from lcdlab.stats.datasets.wilcoxon import hodges_lehmann
from lcdlab.studies.datasets.many_worlds import fold_errors

NAMES = list("ABCDEF")
MOST_OTHERS = len(NAMES) - 2
HANDICAP_A, HANDICAP_B = 0.1, 0.4
HANDICAP_OF = {"bad": 0.8, "middling": 0.25}
KINDS = {"bad": "worse than both", "middling": "between A and B"}
SIZES = (10, 15, 20, 30, 50, 100)
N_WORLDS = 1000


@dataclass(frozen=True, kw_only=True)
class MeanRanks(RandomDemo):
    """A against B, by Nemenyi's test and by Wilcoxon's, as other learners are added.

    The data sets are drawn with replacement from 1,000, so the truth is known exactly.
    """

    n_others: Annotated[
        int, Slider("Other learners", "Learners besides A and B.", range(MOST_OTHERS + 1))
    ] = 0
    others: Annotated[str, Menu("Their skill", "How good the others are.", KINDS)] = "bad"
    n_datasets: Annotated[int, Slider("Data sets", "Data sets in the study.", SIZES)] = 20
    rule: ClassVar[Rule] = Rule(
        "both tests favour A, until one bad learner is added",
        uses=("n_datasets",),
        n_stored=1000,
        n_live=20,
    )

    @property
    def meets_rule(self) -> bool:
        alone, joined = (replace(self, n_others=count, others="bad") for count in (0, 1))
        by_wilcoxon = alone.wilcoxon.significant and alone.wilcoxon.estimate < 0
        return bool(by_wilcoxon and alone.rank_winner == "A" and joined.rank_winner is None)

    @cached_property
    def results(self) -> Benchmark:
        worlds = np.random.default_rng(self.seed).integers(N_WORLDS, size=SIZES[-1])
        errors = population(self.others, self.n_others)
        return _benchmark(errors[worlds[: self.n_datasets]])

    @cached_property
    def wilcoxon(self) -> Estimate:
        with warnings_silenced():
            return compare(self.results, "A", "B")

    @cached_property
    def overall(self) -> Friedman:
        return friedman(self.results)

    @property
    def gap(self) -> float:
        """B's mean rank minus A's."""
        ranks = self.overall.mean_ranks
        return float(ranks["B"] - ranks["A"])

    @property
    def rank_winner(self) -> str | None:
        """Of A and B, by Nemenyi's test."""
        if abs(self.gap) <= self.overall.critical_difference:
            return None
        return "A" if self.gap > 0 else "B"

    @property
    def true_ranks(self) -> pd.Series:
        return _true_ranks(self.others, self.n_others)

    @property
    def true_gap(self) -> float:
        return float(self.true_ranks["B"] - self.true_ranks["A"])

    @property
    def true_difference(self) -> float:
        return _true_difference()


def population(others: str, n_others: int) -> np.ndarray:
    """Error rates with a row for each world, and a column for A, for B and for each other."""
    first = 2 + MOST_OTHERS * list(HANDICAP_OF).index(others)
    return _all_errors()[:, [0, 1, *range(first, first + n_others)]]


@cache
def _all_errors() -> np.ndarray:
    handicaps = [HANDICAP_A, HANDICAP_B, *np.repeat(list(HANDICAP_OF.values()), MOST_OTHERS)]
    return fold_errors(handicaps, N_WORLDS, copies=1, rng=0).mean(axis=1)


def _benchmark(errors: np.ndarray) -> Benchmark:
    return Benchmark(pd.DataFrame(errors, columns=NAMES[: errors.shape[1]]), higher_is_better=False)


@cache
def _true_ranks(others: str, n_others: int) -> pd.Series:
    return ranks_of(_benchmark(population(others, n_others))).mean()


@cache
def _true_difference() -> float:
    errors = _all_errors()
    return float(hodges_lehmann(errors[:, 0] - errors[:, 1])[1])
