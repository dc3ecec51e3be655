"""How often the bands of learning curves hold. Prints docs/long-runs.md's table.

Run it with `python -m benchmarks.learning_curves`.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from sklearn.model_selection import ShuffleSplit
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab
from lcdlab.checks import warnings_silenced
from lcdlab.fitting.splitting import draw_splits
from lcdlab.fitting.subsets import as_counts, smaller_designs
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.results.splits.scale import scale_of
from lcdlab.stats.choosing import default_for_splits
from lcdlab.stats.compare_all import confidence_of_each
from lcdlab.stats.core.tails import Tails
from lcdlab.studies import LeastSquares, NaiveBayes, NearestNeighbor

SIZES = (10, 20, 50, 120, 1.0)
WORLDS = {"default": lab.LCD(), "clean": lab.LCD(noise=0.02), "rare": lab.LCD(zero_share=0.1)}
DESIGNS = {
    "10-fold": (10, 1),
    "5-fold": (5, 1),
    "5 x 10-fold": (10, 5),
    "15 random 2:1 splits": (ShuffleSplit(15, test_size=1 / 3), 1),
}
LEARNERS = {"bayes": NaiveBayes(), "linear": LeastSquares(), "neighbour": NearestNeighbor()}
# The seven segments, then ten irrelevant attributes, which the twins share out.
VIEWS = {
    "A": [*range(12)],
    "B": [*range(7), *range(12, 17)],
    "blind": [*range(6), *range(12, 17)],
}
PAIRS = [
    *(((name, "A"), (name, view)) for name in LEARNERS for view in ("B", "blind")),
    (("bayes", "A"), ("neighbour", "A")),
    (("bayes", "A"), ("linear", "A")),
]
AT_ONCE = 100


@dataclass(frozen=True)
class Curves:
    """For each learner, its scores by trial, size and split; and each size's design."""

    scores: dict
    designs: list[lab.Design]

    def bands(self, names: tuple, confidence: float) -> np.ndarray:
        """The default's low and high, by trial and size. A test holds it to `LearningCurves`."""
        ends = []
        for at, design in enumerate(self.designs):
            layout = design.scored_on(scale_of(np.array([]), ERROR_RATE, False, design.test_sizes))
            method = default_for_splits(layout, alone=len(names) == 1)
            formula = method.interval if len(names) == 1 else method.difference
            result = formula(*(self.scores[n][:, at] for n in names), layout, Tails(confidence))
            ends.append([result.low, result.high])
        return np.transpose(ends, (1, 2, 0))

    def truth(self, names: tuple) -> np.ndarray:
        """A test example is independent of its model, so a mean over trials has no bias."""
        first, *second = (self.scores[name].mean(axis=(0, 2)) for name in names)
        return first - sum(second)


def fast_curves(
    world: lab.LCD, n: int, cv: object, repeats: int, n_trials: int, seed: int
) -> Curves:
    """Many data sets at once, with the library's own subsets."""
    random, chunks = np.random.default_rng(seed), []
    for _ in range(n_trials // AT_ONCE):
        data, split_seed = world.sample(AT_ONCE * n, rng=random), int(random.integers(2**63))
        X, y = data.X.reshape(AT_ONCE, n, -1), data.y.reshape(AT_ONCE, n)
        whole = lab.Design.from_splits(
            draw_splits(cv, X[0], y[0], repeats=repeats, seed=split_seed)
        )
        designs = smaller_designs(whole, as_counts(SIZES, whole), None, None, split_seed)
        chunks.append(
            {
                (name, view): np.stack([errors(learner, X[..., seen], y, d) for d in designs], 1)
                for (name, learner), (view, seen) in product(LEARNERS.items(), VIEWS.items())
            }
        )
    return Curves({key: np.concatenate([c[key] for c in chunks]) for key in chunks[0]}, designs)


def errors(learner: object, X: np.ndarray, y: np.ndarray, design: lab.Design) -> np.ndarray:
    answers = learner.predict_batch(X, y, design.splits)
    wrong = [said != y[:, test] for said, (_, test) in zip(answers, design.splits, strict=True)]
    return np.stack([each.mean(axis=1) for each in wrong], axis=1)


def tally(truth: np.ndarray, alone: np.ndarray, together: np.ndarray, kind: str) -> dict:
    """`alone` has the ends at 95% for each size, and `together` those of the band."""
    held, all_held = ((ends[0] <= truth) & (truth <= ends[1]) for ends in (alone, together))
    row = {"kind": kind, "subsets": held[:, :-1].mean(axis=0).min(), "whole": held[:, -1].mean()}
    row["band"] = all_held.all(axis=1).mean()
    if kind == "twins":
        above, below = (together[0] > 0).any(axis=1), (together[1] < 0).any(axis=1)
        row |= {"winner": (above | below).mean(), "crossing": (above & below).mean()}
    return row


def fast_rows(n_trials: int) -> Iterator[dict]:
    for seed, (design, world, n) in enumerate(product(DESIGNS, WORLDS, (200, 600))):
        curves = fast_curves(WORLDS[world], n, *DESIGNS[design], n_trials, seed)
        for names in [*(((name, "A"),) for name in LEARNERS), *PAIRS]:
            kind = "one" if len(names) == 1 else "twins" if names[1][1] == "B" else "unequal"
            truth = curves.truth(names) * (kind != "twins")
            together = confidence_of_each(0.95, len(SIZES), "bonferroni")
            bands = (curves.bands(names, level) for level in (0.95, together))
            cell = {"design": design, "world": world, "n": n, "learners": names}
            yield cell | tally(truth, *bands, kind)


def slow_rows(n_trials: int) -> Iterator[dict]:
    """Through `learning_curves` itself, with a full tree, for what the fast learners cannot do."""
    tree = DecisionTreeClassifier()
    learners = lab.twins(tree) | {"blind": lab.twins(tree, handicap="g")["twin B"]}
    asked = {"one": ("twin A",), "twins": ("twin A", "twin B"), "unequal": ("twin A", "blind")}
    # A group is one example three times over, which is as dependent as examples can be.
    settings = {
        "5-fold, tree": (1, {}),
        "5-fold, tree, stratified": (1, {"stratify": True}),
        "5-fold, tree, groups": (3, {"groups": np.arange(300) // 3}),
    }
    for seed, (design, (copies, options)) in enumerate(settings.items()):
        random, found = np.random.default_rng(seed), {kind: [] for kind in asked}
        for _ in range(n_trials):
            data = WORLDS["default"].sample(300 // copies, rng=random)
            X, y = data.X.repeat(copies, axis=0), data.y.repeat(copies)
            curves = lab.learning_curves(learners, X, y, sizes=SIZES, cv=5, rng=random, **options)
            for kind, names in asked.items():
                found[kind].append(_both_levels(curves, names))
        for kind, trials in found.items():
            cell = {"design": design, "world": "default", "n": 300, "learners": asked[kind]}
            yield cell | _tally_of(trials, kind)


def regression_rows(n_trials: int, seed: int = 0) -> Iterator[dict]:
    """Least squares with 11 weights, from 20 examples up. A few of its fits have a huge loss."""
    table = lab.data.load_table("health")
    X = table.drop(columns=["person", "visits"]).to_numpy(float)
    X, y = np.c_[np.ones(len(X)), X], np.log1p(table["visits"].to_numpy(float))
    random, asked = np.random.default_rng(seed), {"one": ("line",), "unequal": ("line", "mean")}
    whole = lab.Design.from_splits(draw_splits(10, X[:400], None, seed=seed))
    sizes = [20, 40, 80, 160, 360]
    designs, found = smaller_designs(whole, sizes, None, None, seed), {kind: [] for kind in asked}
    for _ in range(n_trials):
        rows, curves = random.integers(len(y), size=400), {}
        for size, design in zip(sizes, designs, strict=True):
            losses = {
                "line": [_squared_error(X[rows], y[rows], *split) for split in design.splits],
                "mean": [_squared_error(X[rows, :1], y[rows], *split) for split in design.splits],
            }
            curves[size] = lab.Scores(losses, higher_is_better=False, design=design, metric="mse")
        for kind, names in asked.items():
            found[kind].append(_both_levels(lab.LearningCurves(curves), names))
    for kind, trials in found.items():
        cell = {"design": "10-fold, squared error", "world": "health", "n": 400}
        yield cell | {"learners": asked[kind]} | _tally_of(trials, kind)


def _squared_error(X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    return np.mean((X[test] @ np.linalg.lstsq(X[train], y[train])[0] - y[test]) ** 2)


def _tally_of(trials: list, kind: str) -> dict:
    means, *ends = np.moveaxis(trials, -1, 0)
    truth = means.mean(axis=0) * (kind != "twins")
    return tally(truth, np.array(ends[:2]), np.array(ends[2:]), kind)


def _both_levels(curves: lab.LearningCurves, names: tuple) -> list[list[float]]:
    method, rows = lab.interval if len(names) == 1 else lab.compare, []
    together = confidence_of_each(0.95, len(curves), "bonferroni")
    for scores in curves.values():
        alone = method(scores, *names)
        band = method(scores, *names, confidence=together)
        rows.append([alone.estimate, alone.low, alone.high, band.low, band.high])
    return rows


def table(cells: pd.DataFrame) -> str:
    """The worst cell of each design, in percent."""
    lines = [
        "| Design | One learner: band | Smaller size | Full size | Difference: band | "
        "Smaller size | Full size | Twins: winner | Crossing |",
        "|---" * 9 + "|",
    ]
    for design, rows in cells.groupby("design", sort=False):
        one, two = rows[rows.kind == "one"], rows[rows.kind != "one"]
        rates = [
            part[column].min() for part in (one, two) for column in ("band", "subsets", "whole")
        ]
        rates += [rows["winner"].max(), rows["crossing"].max()]
        shown = ("" if np.isnan(rate) else f"{100 * rate:.1f}" for rate in rates)
        lines.append(f"| {design} | {' | '.join(shown)} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000, help="a cell, in hundreds")
    parser.add_argument("--tree-trials", type=int, default=300, help="a cell with a tree")
    parser.add_argument("--csv", help="a file for every cell's figures")
    options = parser.parse_args()
    with warnings_silenced():
        rows = [*fast_rows(options.trials), *slow_rows(options.tree_trials)]
        cells = pd.DataFrame([*rows, *regression_rows(options.trials)])
    if options.csv:
        cells.to_csv(options.csv, index=False)
    print(table(cells))


if __name__ == "__main__":
    main()
