"""Auditing the methods for many data sets: draw many benchmarks, and hold each to the truth."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_confidence, check_count, check_number
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.randomness import Seed, as_generator
from lcdlab.results import Benchmark
from lcdlab.results.counters import known_to_be_results
from lcdlab.studies.loop import on_workers, run_trials
from lcdlab.studies.methods import by_method, named_methods, try_methods
from lcdlab.studies.result import Audit, Target
from lcdlab.studies.splits.target import first_minus_second
from lcdlab.text import counted, listed

MAX_TRIALS = 100_000
MAX_ROWS = 10_000_000
TRIALS_PER_CHUNK = 50


def audit_datasets(
    population: Benchmark,
    *,
    n: int = 20,
    methods: Any = None,
    truth: float | None = None,
    twins: bool = False,
    rows_per_problem: int = 1,
    n_trials: int = 1000,
    confidence: float = 0.95,
    rng: Seed = None,
    n_jobs: int | None = None,
) -> Audit:
    """Measure how often the methods for a `Benchmark` are wrong, on many fresh benchmarks.

    A large benchmark stands for all the problems that there are. Each trial draws `n` of them with
    replacement, so the truth is known. For "wilcoxon" it is the population's typical difference,
    and for "sign" its median one.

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
    truth : float, optional
        What your own functions are held to. By default it is the population's mean score, or for
        two learners their mean difference.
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
    truth = None if truth is None else check_number("truth", truth)
    truths, is_tied_lead = dict.fromkeys(methods, 0.0), False
    if not twins:
        truths, is_tied_lead = _truths(methods, _like(like, scores.mean(axis=1)), truth)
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
        target=_target(truths, population, is_tied_lead),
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


@known_to_be_results()
def _like(benchmark: Benchmark, scores: np.ndarray) -> Benchmark:
    """A benchmark of the same learners and metric, with other rows."""
    table = pd.DataFrame(scores, columns=benchmark.table.columns)
    return Benchmark(table, higher_is_better=benchmark.higher_is_better, metric=benchmark.metric)


def _run_chunk(
    tables: np.ndarray, like: Benchmark, methods: Mapping[Any, Any], confidence: float
) -> list[np.ndarray]:
    return [try_methods(methods, _like(like, table), confidence=confidence) for table in tables]


def _truths(
    methods: Mapping[Any, Any], problems: Benchmark, of_functions: float | None
) -> tuple[dict[Any, float], bool]:
    """Each method's truth, and whether ties hide a winner behind a truth of zero.

    A built-in method estimates a known quantity, which it gives when it sees every problem. A
    function's own answer there would hide any bias that it has.
    """
    if of_functions is None:
        of_functions = float(first_minus_second(problems.means.to_numpy()))
    truths, is_tied_lead = dict.fromkeys(methods, of_functions), False
    for name, method in methods.items():
        if not callable(method):
            (verdict,) = try_methods({name: method}, problems)
            truths[name] = float(verdict["estimate"])
            is_tied_lead |= bool(verdict["rejected"]) and truths[name] == 0
    return truths, is_tied_lead


def _target(truths: Mapping[Any, float], population: Benchmark, is_tied_lead: bool) -> Target:
    """Rejections are called false alarms only if every method's truth is zero."""
    value, metric = next((truth for truth in truths.values() if truth), 0.0), population.shown_as
    if len(set(truths.values())) == 1:
        values = f"{metric.sign * value:.4g}" if value else "exactly 0"
    else:
        values = listed(f"{metric.sign * truth:z.4g} for {name}" for name, truth in truths.items())
    quantity = "true" if len(population.learners) == 1 else "true difference in"
    sentence = f"The {quantity} {metric.name} is {values}."
    if is_tied_lead:
        sentence += " Ties make it zero, but one learner is ahead on the problems that do not tie."
    return Target(value=value, sentence=sentence, has_a_winner=is_tied_lead)
