"""Audit the methods for many data sets, and print the tables of docs/many-data-sets.md.

python -m benchmarks.audit_many_data_sets. It takes about six minutes of one core.

The population is 5,000 simulated LCD worlds. Each trial draws worlds from it with replacement, so
the population's own figures are the exact truth.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

import lcdlab as lab
from lcdlab.checks import warnings_silenced
from lcdlab.stats.datasets.posterior import shares_of_pairs
from lcdlab.stats.datasets.wilcoxon import hodges_lehmann
from lcdlab.studies import Audit
from lcdlab.studies.datasets.audit import draw_problems
from lcdlab.studies.datasets.many_worlds import fold_errors

N_WORLDS, COPIES = 5000, 3
SIZES = (5, 10, 20, 50)
PAIR_TRIALS, FAMILY_TRIALS, POSTERIOR_TRIALS, N_DRAWS = 2000, 600, 1000, 500
HANDICAPS = (0.1, 0.1, 0.1, 0.1, 0.1, 0.12, 0.12, 0.12, 0.12, 0.3, 0.6)
EQUAL, ALSO_EQUAL, CLOSE, GAP, WIDE_GAP = [0, 1], [0, 1, 2, 3, 4], [0, 5, 6, 7, 8], [0, 9], [0, 10]

rng = np.random.default_rng(0)


class Population:
    def __init__(self) -> None:
        errors = fold_errors(HANDICAPS, N_WORLDS, COPIES, rng)
        self.folds = errors.reshape(N_WORLDS, COPIES, *errors.shape[1:])
        self.errors = self.folds[:, 0].mean(axis=1)

    def audit(self, learners: list[int], method: Any, n: int, rows: str = "worlds") -> Audit:
        """`rows` says what is entered as a data set: a world, each fold or each near-duplicate."""
        scores = {
            "worlds": self.errors[:, None],
            "folds": self.folds[:, 0],
            "copies": self.folds.mean(axis=2),
        }[rows][..., learners]
        result = lab.studies.audit_datasets(
            lab.Benchmark(scores.reshape(-1, len(learners)), higher_is_better=False),
            n=n,
            methods=method,
            twins=are_equal(learners),
            rows_per_problem=scores.shape[1],
            n_trials=PAIR_TRIALS if rows == "worlds" else PAIR_TRIALS // 2,
            rng=rng,
        )
        if result.interrupted:
            raise SystemExit("Interrupted.")
        return result

    def benchmarks(self, learners: list[int], n: int, n_trials: int) -> list[lab.Benchmark]:
        scores, shuffle = self.errors[:, None, learners], are_equal(learners)
        tables = draw_problems(scores, n, n_trials, shuffle_learners=shuffle, rng=rng)
        return [lab.Benchmark(table, higher_is_better=False) for table in tables]

    def values(self, learners: list[int]) -> np.ndarray:
        """One learner's errors, or the differences of two."""
        first, *second = self.errors.T[learners]
        return first - second[0] if second else first


def are_equal(learners: list[int]) -> bool:
    """Over all worlds. Shuffling them makes that exact in this population too."""
    return len(learners) > 1 and len({HANDICAPS[learner] for learner in learners}) == 1


def on_raw_scores(test: Callable[..., lab.Estimate]) -> Callable[[lab.Benchmark], lab.Estimate]:
    return lambda results: test(*results.table.to_numpy().T)


def two_learners(population: Population) -> pd.DataFrame:
    practices = {
        "Wilcoxon": ("wilcoxon", "worlds"),
        "sign": ("sign", "worlds"),
        "paired t on raw scores": (on_raw_scores(lab.paired_t), "worlds"),
        "unpaired t on raw scores": (on_raw_scores(lab.unpaired_t), "worlds"),
        "Wilcoxon, 10 folds pooled": ("wilcoxon", "folds"),
        "Wilcoxon, 3 near-duplicates": ("wilcoxon", "copies"),
    }
    alarms: dict = {}
    power: dict = {}
    for name, (method, rows) in practices.items():
        for n in SIZES:
            equal = population.audit(EQUAL, method, n, rows).table.iloc[0]
            alarms.setdefault(f"False alarms: {name}", {})[n] = equal["rejection_rate"]
            if rows == "worlds":
                gap = population.audit(GAP, method, n).table.iloc[0]
                power.setdefault(f"Power: {name}", {})[n] = gap["rejection_rate"] - gap["wrong_way"]
    return pd.DataFrame(alarms | power).T


def coverage(population: Population) -> pd.DataFrame:
    table: dict = {}
    for method in ("wilcoxon", "sign"):
        for name, learners in {"gap": GAP, "wide gap": WIDE_GAP, "one learner": [0]}.items():
            for n in SIZES:
                result = population.audit(learners, method, n)
                label = f"Coverage: {method}, {name} (truth {result.truth:.1%})"
                table.setdefault(label, {})[n] = result.table.loc[method, "coverage"]
    return pd.DataFrame(table).T


def ties_and_skew(population: Population) -> pd.DataFrame:
    """The default on awkward differences: its worst rates over the populations of each kind."""
    quantiles = (np.arange(2000) + 0.5) / 2000
    gaps = population.values(GAP)[:2000]
    tied = [np.where(quantiles < share, 0, np.abs(gaps)) for share in (0.5, 0.7, 0.8, 0.95)]
    tied += [np.where(quantiles < 0.6, 0, gaps), np.round(gaps / 0.05) * 0.05]
    skewed = [stats.expon.ppf(quantiles), stats.lognorm.ppf(quantiles, 1.5)]
    # With a typical difference of zero, neither learner should win.
    skewed = [(values - hodges_lehmann(values)[1]) / 1000 for values in skewed]

    def rates(kind: list[np.ndarray], n: int, *, twins: bool = False) -> pd.DataFrame:
        pairs = [lab.Benchmark({"a": d, "b": 0 * d}, higher_is_better=True) for d in kind]
        options = {"n": n, "twins": twins, "n_trials": PAIR_TRIALS, "rng": rng}
        return pd.concat([lab.studies.audit_datasets(pair, **options).table for pair in pairs])

    table = {}
    for n in SIZES:
        of_skewed = rates(skewed, n)
        table[n] = {
            "Ties: coverage": rates(tied, n)["coverage"].min(),
            "Ties: false alarms": rates(tied, n, twins=True)["rejection_rate"].max(),
            "Skew: coverage": of_skewed["coverage"].min(),
            "Skew: false alarms": of_skewed["rejection_rate"].max(),
        }
    return pd.DataFrame(table)


def five_learners(population: Population) -> pd.DataFrame:
    assert all(hodges_lehmann(population.values([0, rival]))[1] < 0 for rival in CLOSE[1:])
    table = {}
    for n in SIZES:
        equal = population.benchmarks(ALSO_EQUAL, n, FAMILY_TRIALS)
        close = population.benchmarks(CLOSE, n, FAMILY_TRIALS)
        overall = [lab.friedman(each) for each in equal]
        outcomes = {
            "Any false alarm: compare_all": [
                lab.compare_all(each).table["winner"].notna().any() for each in equal
            ],
            "best_set names a winner": [lab.best_set(each).winner is not None for each in equal],
            "False alarms: friedman": [each.significant for each in overall],
            "False alarms: its F": [each.f_pvalue <= 0.05 for each in overall],
            "best_set keeps the true best": [0 in lab.best_set(each).candidates for each in close],
            "The best mean is the true best": [each.table.mean().idxmin() == 0 for each in close],
        }
        table[n] = {name: np.mean(values) for name, values in outcomes.items()}
    return pd.DataFrame(table)


def posteriors(population: Population) -> pd.DataFrame:
    """How often the posterior gives 95% or more to an outcome that is not the most common."""
    table: dict = {}
    typical_gap = -hodges_lehmann(population.values(GAP))[1]
    cases = {
        "equal": (EQUAL, 0.01),
        "gap": (GAP, 0.01),
        "near the margin": (GAP, 1.2 * typical_gap),
    }
    for name, (learners, margin) in cases.items():
        gains = -population.values(learners)
        gains = np.sort(np.append(gains, -gains) if learners == EQUAL else gains)
        shares = shares_of_pairs(gains, np.full((len(gains), 1), 1 / len(gains)), margin)[0]
        is_true = np.isclose(shares, shares.max())
        label = f"{name}, margin {margin:.1%}, true shares {np.round(shares, 2)}"
        for n in SIZES:
            results = [
                lab.posterior(each, 0, 1, margin=margin, n_draws=N_DRAWS, rng=rng).probabilities
                for each in population.benchmarks(learners, n, POSTERIOR_TRIALS)
            ]
            sure = np.array(results) >= 0.95
            table.setdefault(f"Sure: {label}", {})[n] = sure.any(axis=1).mean()
            table.setdefault(f"Sure and wrong: {label}", {})[n] = (sure & ~is_true).any(1).mean()
    return pd.DataFrame(table).T


def main() -> None:
    population = Population()
    print(f"Skewness of the differences at the gap: {stats.skew(population.values(GAP)):.2f}")
    for study in (two_learners, coverage, five_learners, posteriors, ties_and_skew):
        with warnings_silenced():
            print(study(population).to_string(float_format="{:.1%}".format), flush=True)
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
