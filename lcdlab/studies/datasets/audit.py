"""Auditing the methods for many data sets: draw many benchmarks, and hold each to the truth."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_confidence, check_count
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.randomness import Seed, as_generator
from lcdlab.results import Benchmark
from lcdlab.studies.loop import on_workers, run_trials
from lcdlab.studies.methods import by_method, named_methods, try_methods
from lcdlab.studies.result import Audit, Target
from lcdlab.text import counted, listed

MAX_TRIALS = 100_000
MAX_ROWS = 10_000_000
TRIALS_PER_CHUNK = 50


def audit_datasets(
    population: Benchmark,
    *,
    n: int = 20,
    methods: Any = None,
    twins: bool = False,
    rows_per_problem: int = 1,
    n_trials: int = 1000,
    confidence: float = 0.95,
    rng: Seed = None,
    n_jobs: int | None = None,
) -> Audit:
    """Measure how often the methods for a `Benchmark` are wrong, on many fresh benchmarks.

    A large benchmark stands for all the problems that there are. Each trial draws `n` of them with
    replacement, so the truth is known: it is what the method estimates from the whole population.
    For "wilcoxon" that is the typical difference, and for "sign" the median one.

    Parameters
    ----------
    population : Benchmark
        Of one learner, to audit `interval`, or of two, to audit `compare`. It can be your own, or
        come from `draw_benchmark`, and should have many more data sets than `n`.
    n : int, default 20
        The number of problems in each trial.
    methods : str, function, sequence or mapping, optional
        Each is a name that `compare` or `interval` takes, or a function that takes a `Benchmark`
        and returns an `Estimate` or (low, high). ``{label: method}`` chooses the rows' names.
        By default, the default method.
    twins : bool, default False
        Toss a coin for each problem drawn, and on heads swap the two learners' scores. That makes
        them exactly equal, so that every rejection is a false alarm.
    rows_per_problem : int, default 1
        A bad practice, to study: each run of this many rows is one problem, such as the ten folds
        of ``draw_benchmark(..., pool_folds=True)``. They are drawn together, and the methods take
        them for separate data sets. The truth is about their mean.
    n_trials : int, default 1000
        The number of benchmarks, up to 100,000, with up to 10 million rows in all.
    confidence : float, default 0.95
        The level that the methods promise.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.
    n_jobs : int, optional
        The number of joblib workers. It does not change the result.

    Returns
    -------
    Audit
        An interrupt returns the trials that have finished.

    See Also
    --------
    audit, audit_examples : The same for `Scores` and for `Predictions`.

    Examples
    --------
    >>> import lcdlab as lab
    >>> worlds = lab.studies.draw_benchmark({"keen": 0.1, "dim": 0.5}, 500, rng=0)
    >>> both = lab.studies.audit_datasets(worlds, methods=["wilcoxon", "sign"], n_trials=100, rng=0)
    >>> power = both.table["rejection_rate"]
    >>> bool(power["wilcoxon"] > power["sign"])
    True
    """
    scores = _by_problem(population, rows_per_problem, twins)
    check_count("n_trials", n_trials, most=MAX_TRIALS)
    check_count("n", n, least=2, most=MAX_ROWS // (n_trials * rows_per_problem))
    methods, confidence = named_methods(methods), check_confidence(confidence)
    drawn = draw_problems(scores, n, n_trials, shuffle_learners=twins, rng=as_generator(rng))

    # Workers need only the population's labels, which its first row carries.
    like = _like(population, scores[0, :1])
    truths = dict.fromkeys(methods, 0.0) if twins else _truths(methods, like, scores, confidence)
    calls = [
        (drawn[start : start + TRIALS_PER_CHUNK], like, methods, confidence)
        for start in range(0, n_trials, TRIALS_PER_CHUNK)
    ]
    trials: list[np.ndarray] = []
    chunks = on_workers(_run_chunk, calls, n_jobs)
    interrupted = run_trials(chunks, trials.extend, n_trials=n_trials, unit="benchmark")

    pooled = f", each as {rows_per_problem:,} rows" if rows_per_problem > 1 else ""
    return Audit(
        names=tuple(population.learners),
        metric=population.metric,
        n=n,
        confidence=confidence,
        target=_target(truths, population),
        verdicts=by_method(methods, trials),
        truths=truths if len(set(truths.values())) > 1 else {},
        samples=f"benchmarks of {n:,} data sets{pooled}",
        in_points=population.metric == ERROR_RATE,
        interrupted=interrupted,
    )


def draw_problems(
    scores: np.ndarray, n: int, n_trials: int, *, shuffle_learners: bool, rng: np.random.Generator
) -> np.ndarray:
    """From scores by (problem, row, learner), a table of `n` problems' rows for each trial."""
    n_problems, _, n_learners = scores.shape
    problems = rng.integers(n_problems, size=(n_trials, n, 1))
    learners = np.tile(np.arange(n_learners), (n_trials, n, 1))
    if shuffle_learners:
        learners = rng.permuted(learners, axis=-1)
    return scores[problems, :, learners].swapaxes(2, 3).reshape(n_trials, -1, n_learners)


def _by_problem(population: Any, rows_per_problem: int, twins: bool) -> np.ndarray:
    """The population's scores by (problem, row, learner), once it has passed its checks."""
    if not isinstance(population, Benchmark):
        raise TypeError(
            "population must be a Benchmark, such as draw_benchmark({'A': 0.1, 'B': 0.3}, 5000), "
            f"not {type(population).__name__}."
        )
    names = population.learners
    if len(names) > 2:
        raise ValueError(
            f"An audit takes one learner or two, not {len(names)}. "
            f"Try population.select({names[:2]!r})."
        )
    if twins and len(names) == 1:
        raise ValueError("twins=True swaps two learners' scores, but the population has only one.")
    if population.missing:
        raise ValueError(
            f"The population lacks results of {listed(map(repr, population.missing))}, so its "
            "truth is unknown. Fill those in, or build it from the other data sets."
        )
    n_problems, left_over = divmod(
        len(population), check_count("rows_per_problem", rows_per_problem)
    )
    if left_over or n_problems < 2:
        raise ValueError(
            f"A population of {counted(len(population), 'row')} does not make two or more whole "
            f"problems of {counted(rows_per_problem, 'row')}."
        )
    return population.table.to_numpy().reshape(n_problems, rows_per_problem, len(names))


def _like(benchmark: Benchmark, scores: np.ndarray) -> Benchmark:
    """A benchmark of the same learners and metric, with other rows."""
    table = pd.DataFrame(scores, columns=benchmark.table.columns)
    return Benchmark(table, higher_is_better=benchmark.higher_is_better, metric=benchmark.metric)


def _run_chunk(
    tables: np.ndarray, like: Benchmark, methods: Mapping[Any, Any], confidence: float
) -> list[np.ndarray]:
    return [try_methods(methods, _like(like, table), confidence=confidence) for table in tables]


def _truths(
    methods: Mapping[Any, Any], like: Benchmark, scores: np.ndarray, confidence: float
) -> dict[Any, float]:
    """What each method estimates when it is given every problem."""
    verdicts = try_methods(methods, _like(like, scores.mean(axis=1)), confidence=confidence)
    truths = dict(zip(methods, verdicts["estimate"].tolist(), strict=True))
    for name, truth in truths.items():
        if not np.isfinite(truth):
            raise ValueError(
                f"Method {name!r} gives no estimate on the whole population, so it has no truth "
                "to be held to. Return an Estimate, or two finite ends."
            )
    return truths


def _target(truths: Mapping[Any, float], population: Benchmark) -> Target:
    """Rejections are called false alarms only if every method's truth is zero."""
    value = next((truth for truth in truths.values() if truth), 0.0)
    if len(set(truths.values())) == 1:
        values = f"{value:.4g}" if value else "exactly 0"
    else:
        values = listed(f"{truth:.4g} for {name}" for name, truth in truths.items())
    quantity = "true" if len(population.learners) == 1 else "true difference in"
    return Target(value=value, sentence=f"The {quantity} {population.metric} is {values}.")
