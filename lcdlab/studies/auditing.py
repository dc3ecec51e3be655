"""The audit: apply a test to many fresh data sets, and count how often it is wrong."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_confidence, check_count, check_counts, warn
from lcdlab.data import LCD
from lcdlab.data.world import DEFAULT_WORLD, check_world
from lcdlab.evaluation.fitting import check_learners
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.running import progress
from lcdlab.stats.methods import T_METHODS, Setting
from lcdlab.studies.audit_results import Audit
from lcdlab.studies.judging import judge, named_methods
from lcdlab.studies.target import Target, draw_differences, target_from, training_size
from lcdlab.studies.trials import Trials
from lcdlab.studies.twinning import are_equal_by_symmetry

MAX_TRIALS = 10_000_000


def audit(
    learners: Mapping[Any, Any],
    *,
    world: LCD = DEFAULT_WORLD,
    n: int = 300,
    cv: Any = 10,
    methods: Any = T_METHODS,
    confidence: float = 0.95,
    n_trials: int = 2000,
    target_draws: int = 500,
    rng: Seed = None,
    n_jobs: int | None = None,
) -> Audit:
    """Compare two learners on `n_trials` fresh data sets of size `n`, by each of `methods`.

    A method is a name that `compare` takes, or a function of the two learners' fold errors that
    returns (low, high) for the first minus the second. It is passed `confidence` and
    `test_train_ratio` if it accepts them. `{label: method}` chooses the rows' names.

    The target is the expected difference in true error at the design's training size: zero for
    `twins`, and otherwise estimated from `target_draws` further data sets. An interrupt returns
    the trials that have finished.
    """
    run = AuditRun(
        checked_trials(learners, world, n, cv),
        methods=methods,
        confidence=confidence,
        n_trials=n_trials,
        target_draws=target_draws,
        rng=rng,
    )
    try:
        with closing(run.steps(n_jobs)) as steps, progress(total=run.total, unit="data set") as bar:
            for done in steps:
                bar.update(done)
    except KeyboardInterrupt:
        if not run.n_finished:
            raise
        warn(f"Interrupted: keeping the {run.n_finished:,} of {n_trials:,} trials that finished.")
    return run.result()


class AuditRun:
    """An audit taken a chunk at a time, so that a caller can show it or stop it on the way."""

    def __init__(
        self,
        trials: Trials,
        *,
        methods: Any = T_METHODS,
        confidence: float = 0.95,
        n_trials: int = 2000,
        target_draws: int = 500,
        rng: Seed = None,
    ) -> None:
        self.trials = trials
        self.confidence = check_confidence(confidence)
        self.n_trials = check_count("n_trials", n_trials, most=MAX_TRIALS)
        check_count("target_draws", target_draws, least=2, most=MAX_TRIALS)
        self.target_draws = 0 if are_equal_by_symmetry(trials.learners) else target_draws
        self.total = self.target_draws + self.n_trials
        self.setting = Setting(trials.design, trials.design.test_train_ratio, has_outcomes=True)
        self.methods = named_methods(methods, self.setting)
        self.target = Target(0.0, 0.0, training_size(trials), 0)
        self._seeds = draw_seeds(rng, 2)
        self._chunks: list[list[np.ndarray]] = []

    @property
    def n_finished(self) -> int:
        return sum(len(verdicts[0]) for verdicts in self._chunks)

    def steps(self, n_jobs: int | None = None) -> Generator[int, None, None]:
        """Find the target, then run the trials. Yield how many data sets each step used."""
        trial_seed, target_seed = self._seeds
        if self.target_draws:
            draws = []
            for differences in draw_differences(
                self.trials, self.target_draws, target_seed, n_jobs
            ):
                draws.append(differences)
                yield len(differences)
            self.target = target_from(np.concatenate(draws), self.target.training_size)
        # Workers only fit; the methods run here, so a student's function need not travel.
        for a, b in self.trials.chunks(self.n_trials, trial_seed, n_jobs):
            self._chunks.append(
                [
                    judge(*named, a, b, self.setting, self.confidence)
                    for named in self.methods.items()
                ]
            )
            yield len(a)

    def result(self) -> Audit:
        """The audit of the trials so far, of which there must be some."""
        by_method = map(np.concatenate, zip(*self._chunks, strict=True))
        return Audit(
            names=tuple(self.trials.learners),
            n=self.trials.n,
            design=self.trials.design,
            confidence=self.confidence,
            target=self.target,
            verdicts=dict(zip(self.methods, by_method, strict=True)),
            without_interval=tuple(name for name, m in self.methods.items() if m == "5x2cv_f"),
            interrupted=self.n_finished < self.n_trials,
        )


def checked_trials(learners: Mapping[Any, Any], world: LCD, n: int, cv: Any) -> Trials:
    check_learners(learners, needs_classifiers=True)
    if len(learners) != 2:
        raise ValueError(
            f"An audit compares two learners, not {len(learners)}. Try twins('naive_bayes')."
        )
    check_world(world)
    reusable_cv = list(cv) if isinstance(cv, Iterator) else cv
    return Trials(learners, world, check_count("n", n, least=2), reusable_cv)


def power_curve(
    learners: Mapping[Any, Any],
    *,
    sizes: Sequence[int] = (100, 200, 400, 800, 1600),
    n_trials: int = 500,
    rng: Seed = None,
    **options: Any,
) -> pd.DataFrame:
    """`audit(...).table` at each data set size, indexed by (n, method), with each one's target.

    The rejection rate is power where the learners differ. `options` go to `audit`.
    """
    checked = check_counts("sizes", sizes, least=2)
    tables: dict[int, pd.DataFrame] = {}
    for n, seed in zip(checked, draw_seeds(rng, len(checked)), strict=True):
        try:
            result = audit(learners, n=n, n_trials=n_trials, rng=seed, **options)
        except KeyboardInterrupt:
            if not tables:
                raise
            warn(f"Interrupted: keeping the sizes before n = {n:,}.")
            break
        tables[n] = result.table.assign(
            target=result.target.value, target_stderr=result.target.stderr, n_trials=result.n_trials
        )
        if result.interrupted:
            break
    return pd.concat(tables, names=["n"])
