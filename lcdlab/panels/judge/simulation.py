"""Two equal readers marked by a biased judge, on a test set that grows."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar

import numpy as np
import pandas as pd

from lcdlab.checks import warnings_silenced
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.settings import Slider
from lcdlab.results import Predictions
from lcdlab.stats import Estimate, compare, mcnemar
from lcdlab.studies import JudgedReaders

SIZES = (200, 500, 1000, 2000, 5000, 10_000, 20_000)
CHECKS = (50, 100, 200, 500, 1000)
SHARES = [tenths / 10 for tenths in range(6)]
CHECKED = "Examples, picked at random, that also get a trusted mark, or all if there are fewer."
PASSES = "The share of A's wrong answers that the judge passes. For B it is 10%."


@dataclass(frozen=True, kw_only=True)
class Judge(RandomDemo):
    """A biased judge's interval as the test set grows, beside the interval corrected by checks."""

    n: Annotated[int, Slider("Test set size", "Examples that the judge marks.", SIZES)] = 200
    checked: Annotated[int, Slider("Checked", CHECKED, CHECKS)] = 100
    passes: Annotated[float, Slider("A's errors passed", PASSES, SHARES)] = 0.3
    true_gap = 0.0
    rule: ClassVar[Rule] = Rule(
        "the only misses are those of an unfair judge, alone, on large test sets",
        uses=("passes",),
        n_stored=100,
        n_live=5,
    )

    @property
    def meets_rule(self) -> bool:
        corrected = (
            _corrected(self.seed, self.passes, n, checked) for checked in (100, 1000) for n in SIZES
        )
        fair = replace(self, n=SIZES[-1], passes=JudgedReaders.passes_b).by_judge
        return all(np.all(x.covers(self.true_gap)) for x in (self.by_judge[0], fair, *corrected))

    @property
    def sizes(self) -> np.ndarray:
        """Those up to `n`. Each test set is the start of the next."""
        return np.array([size for size in SIZES if size <= self.n])

    @property
    def judges_gap(self) -> float:
        """What the judge's marks would show on an endless test set."""
        passed = JudgedReaders(passes_a=self.passes).truth["by the judge"]
        return passed["A"] - passed["B"]

    @cached_property
    def by_judge(self) -> Estimate:
        judged, _ = _marks(self.seed, self.passes)
        gaps = (judged["A"] - judged["B"]).to_numpy()
        only_a, only_b = (np.cumsum(gaps == gap)[self.sizes - 1] for gap in (1, -1))
        return mcnemar(only_a, only_b, n=self.sizes)

    @cached_property
    def corrected(self) -> list[Estimate]:
        return [_corrected(self.seed, self.passes, n, self.checked) for n in self.sizes.tolist()]


@lru_cache(maxsize=4)
def _marks(seed: int, passes: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    return JudgedReaders(passes_a=passes).sample(SIZES[-1], rng=seed)


@lru_cache(maxsize=256)
def _corrected(seed: int, passes: float, n: int, checked: int) -> Estimate:
    """The examples come in random order, so the first ones are a random subset."""
    judged, trusted = _marks(seed, passes)
    with warnings_silenced():
        results = Predictions.from_scores(
            judged[:n], higher_is_better=True, checked=trusted[: min(checked, n)]
        )
        return compare(results, "A", "B")
