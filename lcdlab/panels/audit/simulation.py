"""An audit that can be watched, stopped and continued."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar, Self

import numpy as np
from sklearn.model_selection import RepeatedKFold, ShuffleSplit
from sklearn.tree import DecisionTreeClassifier

from lcdlab.data import LCD
from lcdlab.panels.common.demo import SlowDemo
from lcdlab.panels.common.family import CONFIDENCE, TEST
from lcdlab.panels.common.settings import Menu, NumberMenu, Switch, Switches
from lcdlab.stats import Estimate, error_interval
from lcdlab.stats.choosing import find_method
from lcdlab.studies.result import Audit
from lcdlab.studies.splits.audit import checked_trials, judges_for
from lcdlab.studies.splits.judging import T_TESTS, fitting_names
from lcdlab.studies.splits.run import AuditRun
from lcdlab.studies.splits.trials import Trials
from lcdlab.studies.twinning import twins

LEARNERS = {
    "naive_bayes": twins("naive_bayes"),
    "nearest_neighbor": twins("nearest_neighbor"),
    "tree": twins(DecisionTreeClassifier()),
    "unequal": twins("naive_bayes", handicap="g"),
}
DESIGNS = {
    "10-fold": 10,
    "3x10-fold": RepeatedKFold(n_splits=10, n_repeats=3),
    "5x2-fold": RepeatedKFold(n_splits=2, n_repeats=5),
    "random": ShuffleSplit(30, test_size=1 / 3),
}
NAMES = {
    "naive_bayes": "naive Bayes twins",
    "nearest_neighbor": "1-NN twins",
    "tree": "tree twins (slow)",
    "unequal": "unequal pair",
}
DESIGN_NAMES = {
    "10-fold": "10-fold",
    "3x10-fold": "3 × 10-fold",
    "5x2-fold": "5 × 2-fold",
    "random": "30 random splits",
}
TRIALS = (500, 5000, 20_000)
METHODS = {**TEST.names, "5x2cv": find_method("5x2cv").label}
HEAD_START_TRIALS, HEAD_START_STEPS = 200, 4


@dataclass(frozen=True, kw_only=True)
class LiveAudit(SlowDemo):
    """Run tests on many fresh data sets, and watch how often each declares a winner.

    Every test that fits the design is run, so `methods` can change without starting again.
    """

    learners: Annotated[str, Menu("Learners", "The two that are compared.", NAMES)] = "naive_bayes"
    design: Annotated[str, Menu("Design", "How each data set is split.", DESIGN_NAMES)] = "10-fold"
    n: Annotated[int, NumberMenu("Examples", "The size of each data set.", (100, 300, 1000))] = 300
    n_trials: Annotated[
        int, NumberMenu("Data sets", "The length of the run.", TRIALS, limits=(10, TRIALS[-1]))
    ] = 5000
    methods: Annotated[tuple[str, ...], Switches("Tests", "The tests to show.", METHODS)] = T_TESTS
    head_start: Annotated[bool, Switch("", "Open with the first few data sets run.")] = True
    waits_for_run: ClassVar[bool] = True

    @property
    def job_settings(self) -> Hashable:
        return self.seed, self.learners, self.design, self.n

    @property
    def fitting(self) -> tuple[str, ...]:
        return tuple(name for name in METHODS if self._fits(name, self.design))

    def designs_for(self, method: str) -> list[str]:
        return [words for design, words in DESIGN_NAMES.items() if self._fits(method, design)]

    def _fits(self, method: str, design: str) -> bool:
        return method in fitting_names(_trials(self.learners, self.n, design))

    @property
    def shown(self) -> list[str]:
        return [method for method in self.methods if method in self.fitting]

    def steps(self) -> Iterator[tuple[float, AuditRun]]:
        # Always the longest run, of which `n_trials` says how much to do and to show.
        trials = _trials(self.learners, self.n, self.design)
        judges = judges_for(self.fitting, trials, CONFIDENCE)
        run = AuditRun(trials, judges, n_trials=TRIALS[-1], rng=self.seed)
        done, total = 0, run.target_draws + run.n_trials
        for count in run.draw_target():
            done += count
            yield done / total, run
        for chunk in run.chunks():
            run.keep(chunk)
            done += len(chunk)
            yield done / total, run

    @property
    def progress(self) -> float:
        if (run := self.job.results) is None:
            return 0
        done = round(self.job.progress * (run.target_draws + run.n_trials))
        return min(1, done / (run.target_draws + self.n_trials))

    def opening(self) -> Self:
        demo, steps = self.with_new_job(), 0
        while self.head_start and not demo.done:
            demo.job.advance()
            steps += demo.n_finished > 0
            if demo.n_finished >= HEAD_START_TRIALS or steps == HEAD_START_STEPS:
                break
        return demo

    @cached_property
    def audit(self) -> Audit:
        so_far = self.job.results.result()
        verdicts = {name: rows[: self.n_trials] for name, rows in so_far.verdicts.items()}
        return replace(so_far, verdicts=verdicts, interrupted=not self.done)

    @property
    def n_finished(self) -> int:
        return min(self.n_trials, self.job.results.n_finished) if self.job.results else 0

    def running_rate(self, method: str) -> tuple[np.ndarray, Estimate]:
        """Numbers of trials so far, and at each the rate of declaring a winner."""
        counts = np.unique(np.geomspace(1, self.n_finished, 60).round().astype(int))
        rejections = self.audit.verdicts[method]["rejected"].cumsum()
        return counts, error_interval(rejections[counts - 1], counts)


@lru_cache(maxsize=16)
def _trials(learners: str, n: int, design: str) -> Trials:
    return checked_trials(LEARNERS[learners], LCD(), n, DESIGNS[design])
