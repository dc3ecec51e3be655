"""The work of one audit on splits: find the target, then judge each chunk of trials."""

from collections.abc import Generator, Iterator, Sequence

import numpy as np

from lcdlab.checks import check_count
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.running import progress
from lcdlab.studies.loop import run_trials
from lcdlab.studies.result import Audit
from lcdlab.studies.splits.judging import Judge
from lcdlab.studies.splits.target import draw_differences, first_minus_second, target_of
from lcdlab.studies.splits.trials import Chunk, Trials, joined
from lcdlab.studies.twinning import are_equal_by_symmetry

MAX_TRIALS = 10_000_000
MAX_VERDICTS = 60_000_000
SCORES_JUDGED_AT_ONCE = 40_000


class AuditRun:
    """An audit that `finish` runs to its end, or that a panel takes a chunk at a time."""

    def __init__(
        self,
        trials: Trials,
        judges: Sequence[Judge],
        *,
        n_trials: int,
        target_draws: int = 500,
        rng: Seed = None,
    ) -> None:
        self.trials, self.judges = trials, judges
        self.n_trials = check_count("n_trials", n_trials, most=MAX_TRIALS)
        check_count("target_draws", target_draws, least=2, most=MAX_TRIALS)
        if self.n_trials * len(judges) > MAX_VERDICTS:
            raise ValueError(
                f"{n_trials:,} trials of {len(judges):,} methods make more than the "
                f"{MAX_VERDICTS:,} verdicts that an audit can keep. Use fewer of either."
            )
        needs_draws = trials.target == "algorithm" and not are_equal_by_symmetry(trials.learners)
        self.target_draws = target_draws if needs_draws else 0
        self._trial_seed, self._target_seed = draw_seeds(rng, 2)
        self._draws = [np.empty(0)]
        self._judged: list[tuple[np.ndarray, ...]] = []
        self._waiting: list[Chunk] = []

    @property
    def n_finished(self) -> int:
        return sum(len(truths) for truths, *_ in self._judged) + sum(map(len, self._waiting))

    def finish(self, n_jobs: int | None) -> Audit:
        with progress(total=self.target_draws, unit="draw") as bar:
            for count in self.draw_target(n_jobs):
                bar.update(count)
        run_trials(self.chunks(n_jobs), self.keep, n_trials=self.n_trials, unit="data set")
        return self.result()

    def draw_target(self, n_jobs: int | None = None) -> Iterator[int]:
        """Estimate the target if it is not known. Yield how many data sets each step used."""
        if self.target_draws:
            for draws in draw_differences(
                self.trials, self.target_draws, self._target_seed, n_jobs
            ):
                self._draws.append(draws)
                yield len(draws)

    def chunks(self, n_jobs: int | None = None) -> Generator[Chunk, None, None]:
        """Workers only fit. The methods run in `keep`, so a student's function need not travel."""
        outcomes = any(judge.uses_outcomes for judge in self.judges)
        return self.trials.chunks(self.n_trials, self._trial_seed, n_jobs, outcomes=outcomes)

    def keep(self, chunk: Chunk) -> None:
        if all(judge.is_built_in and not judge.uses_outcomes for judge in self.judges):
            # A built-in method takes little longer for many trials than for a few.
            self._waiting.append(chunk)
            if len(self._waiting) * chunk.scores.size >= SCORES_JUDGED_AT_ONCE:
                self._catch_up()
        else:
            self._judged.append(self._judge(chunk))

    def _judge(self, chunk: Chunk) -> tuple[np.ndarray, ...]:
        """Each trial's true losses of models, and then each method's verdicts."""
        return first_minus_second(chunk.truths), *(judge.verdicts(chunk) for judge in self.judges)

    def _catch_up(self) -> None:
        if self._waiting:
            judged = self._judge(joined(self._waiting))
            self._waiting, self._judged = [], [*self._judged, judged]

    def result(self) -> Audit:
        """The audit of the trials so far, of which there must be some."""
        self._catch_up()
        trials, methods = self.trials, [judge.name for judge in self.judges]
        of_models, *verdicts = map(np.concatenate, zip(*self._judged, strict=True))
        by_trial = trials.target != "algorithm"
        draws = of_models.mean(axis=-1) if by_trial else np.concatenate(self._draws)
        return Audit(
            names=tuple(trials.learners),
            metric=trials.metric,
            n=trials.n,
            confidence=self.judges[0].confidence,
            target=target_of(trials, draws),
            verdicts=dict(zip(methods, verdicts, strict=True)),
            truths=dict.fromkeys(methods, draws) if by_trial else {},
            design=trials.design,
            samples=f"data sets of {trials.n:,} examples",
            in_points=not trials.is_regression,
            interrupted=self.n_finished < self.n_trials,
        )
