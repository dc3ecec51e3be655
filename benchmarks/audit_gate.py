"""The gate and `examples_needed` against the truth: python -m benchmarks.audit_gate

Every candidate is truly worse by exactly the margin. That is the limit both of a model just beyond
it, which should not pass, and of one just within it, which should not fail.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from scipy import special

import lcdlab as lab
from benchmarks.league import page
from lcdlab.checks import warnings_silenced
from lcdlab.reporting.baseline import against_baseline
from lcdlab.results import Results

N_TRIALS = 1000
MARGIN, DISAGREEMENT = 0.02, 0.1
# From a generator and the number of candidates, to results with the baseline 0 and the true loss.
World = Callable[[np.random.Generator, int], tuple[Results, float]]


def marks(
    rng: np.random.Generator,
    k: int,
    *,
    n: int,
    gap: float = -MARGIN,
    disagreement: float = DISAGREEMENT,
    cluster_size: int = 1,
    correlation: float = 0.0,
) -> tuple[Results, float]:
    """The baseline is right 80% of the time. Each candidate changes some of its marks."""
    clusters = np.arange(n) // cluster_size
    own, shared = rng.random((k + 1, n)), rng.random((k + 1, clusters[-1] + 1))[:, clusters]
    # Two examples are alike in everything if both take their cluster's luck, and else unrelated.
    luck = np.where(rng.random(n) < np.sqrt(correlation), shared, own)
    right = luck[0] < 0.8
    chance = np.where(right, (disagreement - gap) / 2 / 0.8, (disagreement + gap) / 2 / 0.2)
    table = dict(enumerate([right, *(right ^ (luck[1:] < chance))]))
    given = clusters if cluster_size > 1 else None
    return lab.Predictions.from_scores(table, higher_is_better=True, clusters=given), -gap


def losses(rng: np.random.Generator, k: int) -> tuple[Results, float]:
    """Skewed losses of mean 1, which a candidate multiplies by skewed noise of mean 1.05."""
    own = rng.exponential(size=500)
    table = dict(enumerate([own, *(own * rng.gamma(4, 1.05 / 4, (k, 500)))]))
    return lab.Predictions.from_scores(table, higher_is_better=False), 0.05


def f1(rng: np.random.Generator, k: int) -> tuple[Results, float]:
    """A fifth are positive. A candidate turns 3% of the baseline's answers round."""
    y = rng.random(1000) < 0.2
    own = y ^ (rng.random(1000) < 0.1)
    answers = dict(enumerate(np.array([own, *(own ^ (rng.random((k, 1000)) < 0.03))], dtype=int)))

    def true_f1(error: float) -> float:
        return 0.4 * (1 - error) / (0.4 * (1 - error) + error)

    loss = true_f1(0.1) - true_f1(0.1 * 0.97 + 0.9 * 0.03)
    return lab.Predictions(y.astype(int), answers, metric="f1"), loss


def splits(rng: np.random.Generator, k: int) -> tuple[Results, float]:
    """A linear rule is learnt from 5 like features, with 10-fold. Each candidate lacks one."""
    signed = 0.5 + rng.normal(size=(10, 30, 5))  # The features, times the class as 1 or -1.
    weights = signed.sum(axis=(0, 1)) - signed.sum(axis=1)
    used = np.vstack([np.ones(5), 1 - np.eye(5)[:k]])
    accuracy = (np.einsum("fij,fj,lj->lfi", signed, weights, used) > 0).mean(axis=-1)
    design = lab.Design(n_splits=10, n_folds=10, train_sizes=(270,) * 10, test_sizes=(30,) * 10)
    scores = lab.Scores(dict(enumerate(accuracy)), higher_is_better=True, design=design)
    return scores, _true_accuracy(5) - _true_accuracy(4)


@cache
def _true_accuracy(n_features: int) -> float:
    weights = np.random.default_rng(0).normal(0.5, 270**-0.5, (100_000, n_features))
    return special.ndtr(0.5 * weights.sum(axis=1) / np.linalg.norm(weights, axis=1)).mean()


def datasets(rng: np.random.Generator, k: int) -> tuple[Results, float]:
    """The differences are symmetric, with heavy tails."""
    own = rng.uniform(0.6, 0.9, 20)
    table = dict(enumerate([own, *(own - MARGIN + 0.01 * rng.standard_t(3, (k, 20)))]))
    return lab.Benchmark(table, higher_is_better=True), MARGIN


WORLDS: dict[str, World] = {
    "Marks on 200 examples": partial(marks, n=200),
    "Marks on 2,000 examples": partial(marks, n=2000),
    "Marks in 100 clusters of 20, correlation 0.2": partial(
        marks, n=2000, cluster_size=20, correlation=0.2
    ),
    "Skewed losses on 500 examples": losses,
    "F1 on 1,000 examples": f1,
    "A linear rule, 10-fold on 300 examples": splits,
    "20 data sets": datasets,
}
PLANS = [
    {"gap": 0, "disagreement": 0.1, "margin": 0.02},
    {"gap": -0.01, "disagreement": 0.1, "margin": 0.02},
    {"gap": 0, "disagreement": 0.01, "margin": 0.02},
    {"gap": 0, "disagreement": 0.1, "margin": 0.02, "cluster_size": 5, "correlation": 0.25},
    {"gap": 0, "disagreement": 0.02, "margin": 0.02, "cluster_size": 10, "correlation": 0.2},
    {"gap": 0, "disagreement": 0.1, "margin": 0.04, "cluster_size": 50, "correlation": 0.05},
    {"gap": 0.05, "disagreement": 0.2, "cluster_size": 20, "correlation": 0.1},
]


def mistakes(world: World, k: int, n_trials: int, rng: np.random.Generator) -> np.ndarray:
    """How often the first of k candidates passes, and how often the gate fails.

    The first is the gate's own rate of passing when the other candidates are sure to pass.
    """
    found = []
    for _ in range(n_trials):
        results, loss = world(rng, k)
        gate = against_baseline(results, 0, margin=loss, is_gate=True)
        found.append((gate.table["outcome"].iloc[0] == "pass", gate.exit_code == 1))
    return np.mean(found, axis=0)


def power(plan: dict, n_trials: int, rng: np.random.Generator) -> tuple[int, float]:
    """The planned size, and how often the default test succeeds on that many."""
    n, found = lab.examples_needed(**plan), []
    margin, world = plan.get("margin"), {key: x for key, x in plan.items() if key != "margin"}
    for _ in range(n_trials):
        with warnings_silenced():
            result = lab.compare(marks(rng, 1, n=n, **world)[0], 1, 0, margin=margin)
        found.append(result.no_worse if margin else result.winner == 1)
    return n, float(np.mean(found))


def main() -> None:
    rng = np.random.default_rng(0)
    headings = ["Results", "Passes", "Fails", "Passes, of 5", "Fails, of 5"]
    rows = [
        [name, *(f"{rate:.1%}" for k in (1, 5) for rate in mistakes(world, k, N_TRIALS, rng))]
        for name, world in WORLDS.items()
    ]
    tables = {"mistakes": page.markdown(headings, rows)}
    keys, rows = ["gap", "disagreement", "margin", "cluster_size", "correlation"], []
    for plan in PLANS:
        n, rate = power(plan, N_TRIALS, rng)
        rows.append([*(str(plan.get(key, "")) for key in keys), f"{n:,}", f"{rate:.0%}"])
    tables["power"] = page.markdown([*(f"`{key}`" for key in keys), "Examples", "Power"], rows)
    page.rewrite(page.DOCS / "gate.md", tables)
    print(*tables.values(), sep="\n\n")


if __name__ == "__main__":
    main()
