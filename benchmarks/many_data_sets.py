"""The speed of the methods for many data sets, against baycomp and SciPy."""

from collections.abc import Iterator
from functools import partial

import baycomp
import numpy as np
from scipy import stats

import lcdlab as lab
from benchmarks.measuring import Figure, cpu_time, race, speed_up

N_DRAWS = 50_000
MARGIN = 0.01


def posterior_beside_baycomp(n: int) -> Figure:
    results = lab.studies.draw_benchmark({"A": 0.1, "B": 0.2}, n, rng=n)
    a, b = (1 - results.table).to_numpy().T
    (theirs, _), (ours, _) = race(
        lambda: baycomp.SignedRankTest.probs(a, b, MARGIN, nsamples=N_DRAWS),
        lambda: lab.posterior(results, "A", "B", margin=MARGIN, n_draws=N_DRAWS),
        rounds=3,
    )
    return speed_up(f"Posterior, {n} data sets", theirs, ours, goal=5)


def large_benchmark() -> Iterator[Figure]:
    """Equal learners are the hardest case, since all stay in the best set."""
    table = np.random.default_rng(0).random((1000, 50))
    results = lab.Benchmark(table, higher_is_better=True)
    pairs = [(table[:, i], table[:, j]) for i in range(50) for j in range(i)]
    plain, _ = cpu_time(lambda: [stats.wilcoxon(a, b) for a, b in pairs])
    yield Figure("50 learners on 1,000 data sets: SciPy's p-values alone", f"{plain:.3g} s")
    for verb in (lab.friedman, lab.compare_all, lab.best_set):
        seconds, _ = cpu_time(partial(verb, results))
        yield Figure(f"  {verb.__name__}", f"{seconds:.3g} s, {seconds / plain:.2g} times that")


def ratios() -> Iterator[Figure]:
    return map(posterior_beside_baycomp, (20, 50, 200))


def other_figures() -> Iterator[Figure]:
    yield from large_benchmark()
    handicaps = {"A": 0.1, "B": 0.2, "C": 0.3}
    seconds, _ = cpu_time(lambda: lab.studies.draw_benchmark(handicaps, 20), repeats=21)
    yield Figure("draw_benchmark, 3 learners on 20 data sets", f"{1000 * seconds:.3g} ms")
