"""The work of one audit, a step at a time."""

from collections.abc import Generator, Sequence
from typing import Any

import numpy as np

from lcdlab.checks import check_confidence, check_count
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.stats.choosing import default_for_splits, methods_for
from lcdlab.studies.result import Audit
from lcdlab.studies.splits.judging import judge, keep_possible, named_methods, record_of
from lcdlab.studies.splits.target import draw_differences, first_minus_second, target_of
from lcdlab.studies.splits.trials import Chunk, Trials, joined
from lcdlab.studies.twinning import are_equal_by_symmetry

MAX_TRIALS = 10_000_000
MAX_VERDICTS = 60_000_000
T_TESTS = ("unpaired", "paired", "corrected")
SCORES_JUDGED_AT_ONCE = 40_000


class AuditRun:
    """An audit taken a chunk at a time, so that a caller can show it or stop it on the way."""

    def __init__(
        self,
        trials: Trials,
        *,
        methods: Any = T_TESTS,
        confidence: float = 0.95,
        n_trials: int = 2000,
        target_draws: int = 500,
        rng: Seed = None,
    ) -> None:
        self.trials = trials
        self.confidence = check_confidence(confidence)
        self.n_trials = check_count("n_trials", n_trials, most=MAX_TRIALS)
        check_count("target_draws", target_draws, least=2, most=MAX_TRIALS)
        needs_draws = trials.target == "algorithm" and not are_equal_by_symmetry(trials.learners)
        self.target_draws = target_draws if needs_draws else 0
        self.total = self.target_draws + self.n_trials
        self.methods = named_methods(_usual_methods(trials) if methods is T_TESTS else methods)
        self._records = {name: record_of(each, trials) for name, each in self.methods.items()}
        if self.n_trials * len(self.methods) > MAX_VERDICTS:
            raise ValueError(
                f"{n_trials:,} trials of {len(self.methods):,} methods make more than the "
                f"{MAX_VERDICTS:,} verdicts that an audit can keep. Use fewer of either."
            )
        self.target = target_of(trials, np.empty(0))
        self._seeds = draw_seeds(rng, 2)
        self._judged: list[tuple[np.ndarray, ...]] = []
        self._waiting: list[Chunk] = []

    @property
    def n_finished(self) -> int:
        judged = sum(len(truths) for truths, *_ in self._judged)
        return judged + sum(chunk.scores.shape[1] for chunk in self._waiting)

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
            self.target = target_of(self.trials, np.concatenate(draws))
        # Workers only fit; the methods run here, so a student's function need not travel.
        records = self._records.values()
        outcomes = any(record and record.uses_outcomes for record in records)
        for chunk in self.trials.chunks(self.n_trials, trial_seed, n_jobs, outcomes=outcomes):
            if outcomes or None in records:
                self._judged.append(self._judge(chunk))
            else:
                # A built-in method takes little longer for many trials than for a few.
                self._waiting.append(chunk)
                if len(self._waiting) * chunk.scores.size >= SCORES_JUDGED_AT_ONCE:
                    self._catch_up()
            yield chunk.scores.shape[1]

    def _judge(self, chunk: Chunk) -> tuple[np.ndarray, ...]:
        """Each trial's true losses of models, and then each method's verdicts."""
        design = self.trials.design
        verdicts = [judge(*each, chunk, design, self.confidence) for each in self.methods.items()]
        for record, each in zip(self._records.values(), verdicts, strict=True):
            if record and record.alone:
                keep_possible(each, most=np.inf if self.trials.is_regression else 1)
        return first_minus_second(chunk.truths), *verdicts

    def _catch_up(self) -> None:
        if self._waiting:
            judged = self._judge(joined(self._waiting))
            self._waiting, self._judged = [], [*self._judged, judged]

    def result(self) -> Audit:
        """The audit of the trials so far, of which there must be some."""
        self._catch_up()
        of_models, *by_method = map(np.concatenate, zip(*self._judged, strict=True))
        truths = of_models.mean(axis=-1) if of_models.size else None
        return Audit(
            names=tuple(self.trials.learners),
            n=self.trials.n,
            design=self.trials.design,
            confidence=self.confidence,
            target=self.target if truths is None else target_of(self.trials, truths),
            truths=truths,
            verdicts=dict(zip(self.methods, by_method, strict=True)),
            without_interval=tuple(
                name for name, record in self._records.items() if record and not record.has_interval
            ),
            interrupted=self.n_finished < self.n_trials,
        )


def fitting_names(trials: Trials) -> list[str]:
    alone, has_outcomes = len(trials.learners) == 1, not trials.is_regression
    return [
        m.name for m in methods_for("splits", trials.design, has_outcomes=has_outcomes, alone=alone)
    ]


def _usual_methods(trials: Trials) -> Sequence[str]:
    fitting = fitting_names(trials)
    if len(trials.learners) == 2 and set(T_TESTS) <= set(fitting):
        return T_TESTS
    return fitting or [default_for_splits(trials.design, alone=False).name]
