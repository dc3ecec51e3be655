"""Eight simulated models on one benchmark, and what becomes of the true best on many."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar

import numpy as np
import pandas as pd

from lcdlab.checks import warnings_silenced
from lcdlab.panels.common.demo import RandomDemo
from lcdlab.panels.common.examples import Rule
from lcdlab.panels.common.family import CONFIDENCE
from lcdlab.panels.common.settings import NumberMenu, Slider, Switch
from lcdlab.results import Predictions
from lcdlab.stats import best_set, paired_t
from lcdlab.studies.examples.question_bank import TOPIC, QuestionBank

# How many places each model truly is below the best. The letters' order gives nothing away.
PLACES_BEHIND = {"A": 3, "B": 6, "C": 1, "D": 0, "E": 7, "F": 2, "G": 5, "H": 4}
TRUE_BEST, BEST_ACCURACY = "D", 0.73
TOPICS, PER_TOPIC = (20, 30, 40, 50, 75, 100, 150, 200), 20
GAPS = (0.005, 0.01, 0.02)
N_BENCHMARKS = 500


class PointsMenu(NumberMenu):
    def show(self, value: float) -> str:
        return f"{100 * value:.4g} point{'' if value == 0.01 else 's'}"


@dataclass(frozen=True, kw_only=True)
class Leaderboard(RandomDemo):
    """Eight simulated models answer one benchmark. Is the model in first place the best?

    The marks come from a `QuestionBank`, with 20 questions on each topic. Equal scores are
    listed in alphabetical order.
    """

    n_topics: Annotated[int, Slider("Topics", "Each has 20 questions.", TOPICS)] = 50
    gap: Annotated[
        float,
        PointsMenu("True gap", "In accuracy, from each model to the next.", GAPS, secret=True),
    ] = 0.01
    show_set: Annotated[bool, Switch("Best set", "Show which models could be first.")] = True
    rule: ClassVar[Rule] = Rule(
        "the model in first place is not the true best",
        uses=("n_topics", "gap"),
        n_stored=N_BENCHMARKS,
        n_live=100,
    )

    @property
    def meets_rule(self) -> bool:
        return self.marks.drop(columns=TOPIC).sum().idxmax() != TRUE_BEST

    @property
    def n_questions(self) -> int:
        return self.n_topics * PER_TOPIC

    @cached_property
    def marks(self) -> pd.DataFrame:
        return bank_with(self.gap).sample(self.n_topics, PER_TOPIC, rng=self.seed)

    @cached_property
    def table(self) -> pd.DataFrame:
        """That of `best_set`, with how far each model is `behind` here, and `truly_behind`."""
        results = Predictions.from_scores(
            self.marks.drop(columns=TOPIC), higher_is_better=True, clusters=self.marks[TOPIC]
        )
        # The topics are even, so the t test holds, and `long_run` can repeat it in one call.
        with warnings_silenced():
            table = best_set(results, method="paired", confidence=CONFIDENCE).table
        return table.assign(
            behind=table["mean"].max() - table["mean"],
            truly_behind=self.gap * pd.Series(PLACES_BEHIND),
        )

    @property
    def leader(self) -> str:
        return self.table.index[0]

    @property
    def true_best(self) -> str:
        return TRUE_BEST

    @property
    def n_candidates(self) -> int:
        return int(self.table["could_be_best"].sum())

    @property
    def n_benchmarks(self) -> int:
        return N_BENCHMARKS

    @property
    def first_rate(self) -> float:
        """The share of benchmarks of this size on which the true best comes first."""
        return long_run(self.gap, self.n_topics)[0].mean()

    @property
    def n_kept(self) -> int:
        """On how many of them it is in the best set."""
        return int(long_run(self.gap, self.n_topics)[1].sum())


@lru_cache(maxsize=8)
def bank_with(gap: float) -> QuestionBank:
    return QuestionBank({name: BEST_ACCURACY - gap * n for name, n in PLACES_BEHIND.items()})


@lru_cache(maxsize=8)
def _right_by_topic(gap: float) -> np.ndarray:
    """Counts by (benchmark, model, topic), for the panel's samples with seeds 0, 1, 2, ..."""
    counts = np.empty((N_BENCHMARKS, len(PLACES_BEHIND), TOPICS[-1]), dtype=np.int8)
    for seed in range(N_BENCHMARKS):
        marks = bank_with(gap).sample(TOPICS[-1], PER_TOPIC, rng=seed).to_numpy()[:, 1:]
        counts[seed] = marks.reshape(TOPICS[-1], PER_TOPIC, -1).sum(axis=1).T
    return counts


@lru_cache(maxsize=128)
def long_run(gap: float, n_topics: int) -> tuple[np.ndarray, np.ndarray]:
    """On each benchmark, whether the true best came first, and whether `best_set` keeps it."""
    counts = _right_by_topic(gap)[..., :n_topics].astype(float)
    best = list(PLACES_BEHIND).index(TRUE_BEST)
    rivals = np.delete(counts, best, axis=1)
    # Topics of equal size make its test the t test on topics, which takes all benchmarks at once.
    with warnings_silenced():
        beaten = paired_t(
            rivals,
            np.broadcast_to(counts[:, [best]], rivals.shape),
            confidence=1 - (1 - CONFIDENCE) / rivals.shape[1],
            alternative="greater",
        ).significant
    return counts.sum(axis=-1).argmax(axis=1) == best, ~np.any(beaten, axis=1)
