"""Audit the methods for many data sets, and print the tables of docs/many-data-sets.md.

python -m benchmarks.audit_many_data_sets. It takes about two minutes of one core.

The population is 5,000 simulated LCD worlds. Each trial draws worlds from it with replacement, so
the population's own figures are the exact truth.
"""

import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import stats

import lcdlab as lab
from lcdlab.checks import doubts_silenced
from lcdlab.stats.choosing import find_method
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.datasets.posterior import shares_of_pairs
from lcdlab.stats.datasets.wilcoxon import hodges_lehmann
from lcdlab.studies.datasets.many_worlds import fold_errors

N_WORLDS, COPIES = 5000, 3
SIZES = (5, 10, 20, 50)
PAIR_TRIALS, FAMILY_TRIALS, POSTERIOR_TRIALS, N_DRAWS = 2000, 600, 1000, 500
HANDICAPS = (0.1, 0.1, 0.1, 0.1, 0.1, 0.12, 0.12, 0.12, 0.12, 0.3, 0.6)
EQUAL, ALSO_EQUAL, CLOSE, GAP, WIDE_GAP = [0, 1], [0, 1, 2, 3, 4], [0, 5, 6, 7, 8], [0, 9], [0, 10]
TAILS = Tails(0.95, "two-sided")
LAYOUT = lab.Benchmark([[0.0]], higher_is_better=False)  # A test reads only its direction.

rng = np.random.default_rng(0)


class Population:
    def __init__(self) -> None:
        errors = fold_errors(HANDICAPS, N_WORLDS, COPIES, rng)
        self.folds = errors.reshape(N_WORLDS, COPIES, *errors.shape[1:])
        self.errors = self.folds[:, 0].mean(axis=1)

    def draw(self, learners: list[int], n: int, trials: int, rows: str = "worlds") -> np.ndarray:
        """Errors of shape (learners, trials, rows)."""
        worlds = rng.integers(N_WORLDS, size=(trials, n, 1))
        columns = np.tile(learners, (trials, n, 1))
        if len({HANDICAPS[learner] for learner in learners}) == 1:
            columns = rng.permuted(columns, axis=-1)  # Equal in this population too, exactly.
        source = {
            "worlds": self.errors[:, None],
            "folds": self.folds[:, 0],
            "copies": self.folds.mean(axis=2),
        }[rows]
        return source[worlds, :, columns].transpose(2, 0, 1, 3).reshape(len(learners), trials, -1)

    def values(self, learners: list[int]) -> np.ndarray:
        """One learner's errors, or the differences of two."""
        first, *second = self.errors.T[learners]
        return first - second[0] if second else first


def apply(method: str, errors: np.ndarray) -> lab.Estimate:
    return find_method(method, "datasets").difference(*errors, LAYOUT, TAILS)


def two_learners(population: Population) -> pd.DataFrame:
    practices: dict[str, tuple[str, Callable]] = {
        "Wilcoxon": ("worlds", lambda errors: apply("wilcoxon", errors)),
        "sign": ("worlds", lambda errors: apply("sign", errors)),
        "paired t on raw scores": ("worlds", lambda errors: lab.paired_t(*errors)),
        "unpaired t on raw scores": ("worlds", lambda errors: lab.unpaired_t(*errors)),
        "Wilcoxon, 10 folds pooled": ("folds", lambda errors: apply("wilcoxon", errors)),
        "Wilcoxon, 3 near-duplicates": ("copies", lambda errors: apply("wilcoxon", errors)),
    }
    table: dict = {}
    for name, (rows, test) in practices.items():
        trials = PAIR_TRIALS if rows == "worlds" else PAIR_TRIALS // 2
        for n in SIZES:
            null = test(population.draw(EQUAL, n, trials, rows))
            table.setdefault(f"False alarms: {name}", {})[n] = null.significant.mean()
            if rows == "worlds":
                gap = test(population.draw(GAP, n, trials))
                found = gap.significant & (gap.estimate < 0)
                table.setdefault(f"Power: {name}", {})[n] = found.mean()
    return pd.DataFrame(table).T.sort_index(key=lambda names: names.str[0], kind="stable")


def coverage(population: Population) -> pd.DataFrame:
    table: dict = {}
    for method in ("wilcoxon", "sign"):
        alone = find_method(method, "datasets", alone=True).interval
        for name, learners in {"gap": GAP, "wide gap": WIDE_GAP, "one learner": [0]}.items():
            values = population.values(learners)
            truth = np.median(values) if method == "sign" else hodges_lehmann(values)[1]
            label = f"Coverage: {method}, {name} (truth {truth:.1%})"
            for n in SIZES:
                errors = population.draw(learners, n, PAIR_TRIALS)
                if len(learners) == 2:
                    covered = apply(method, errors).covers(truth)
                else:
                    covered = [alone(row, LAYOUT, TAILS).covers(truth) for row in errors[0]]
                table.setdefault(label, {})[n] = np.mean(covered)
    return pd.DataFrame(table).T


def benchmarks(population: Population, learners: list[int], n: int, trials: int) -> list:
    tables = population.draw(learners, n, trials).transpose(1, 2, 0)
    return [lab.Benchmark(table, higher_is_better=False) for table in tables]


def five_learners(population: Population) -> pd.DataFrame:
    assert all(hodges_lehmann(population.values([0, rival]))[1] < 0 for rival in CLOSE[1:])
    table = {}
    for n in SIZES:
        equal = benchmarks(population, ALSO_EQUAL, n, FAMILY_TRIALS)
        close = benchmarks(population, CLOSE, n, FAMILY_TRIALS)
        overall = [lab.friedman(each) for each in equal]
        outcomes = {
            "Any false alarm: compare_all": [
                lab.compare_all(each).table["winner"].notna().any() for each in equal
            ],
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
                for each in benchmarks(population, learners, n, POSTERIOR_TRIALS)
            ]
            sure = np.array(results) >= 0.95
            table.setdefault(f"Sure: {label}", {})[n] = sure.any(axis=1).mean()
            table.setdefault(f"Sure and wrong: {label}", {})[n] = (sure & ~is_true).any(1).mean()
    return pd.DataFrame(table).T


def main() -> None:
    population = Population()
    print(f"Skewness of the differences at the gap: {stats.skew(population.values(GAP)):.2f}")
    for study in (two_learners, coverage, five_learners, posteriors):
        with doubts_silenced():
            print(study(population).to_string(float_format="{:.1%}".format), flush=True)
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
