"""The defaults on the designs that the league leaves out, by `lcdlab.audit` in a few settings."""

import pandas as pd
from sklearn.model_selection import ShuffleSplit

import lcdlab as lab
from benchmarks.league.worlds import handicaps, world_called
from lcdlab.checks import warnings_silenced

# The four that were known to be hard, and two ordinary ones: world, learner, n and handicap.
CASES = [
    ("LCD, 10% zeros", "least_squares", 1000, "some hidden"),
    ("LCD, 10% zeros", "least_squares", 300, "some hidden"),
    ("breast cancer", "naive_bayes", 1000, "some hidden"),
    ("LCD, 10% zeros", "nearest_neighbor", 1000, "most hidden"),
    ("LCD", "nearest_neighbor", 300, None),
    ("LCD", "naive_bayes", 1000, "most hidden"),
]


def designs(n: int) -> dict[str, tuple]:
    """Each one's splitter, and its textbook methods for one learner and for two."""
    return {
        "one 2:1 holdout": (ShuffleSplit(1, test_size=1 / 3), "wilson", "mcnemar"),
        "`PairedHalves()`": (lab.PairedHalves(), "conservative_z", "conservative_z"),
        "`NestedIntervalKFold()`": (lab.NestedIntervalKFold(), "nested_cv", "nested_cv"),
        "15 splits: train on n/10, test on n/3": (
            ShuffleSplit(15, train_size=n // 10, test_size=n // 3),
            *["corrected"] * 2,
        ),
        "30 splits: train on n/2, test on n/20": (
            ShuffleSplit(30, train_size=n // 2, test_size=n // 20),
            *["corrected"] * 2,
        ),
    }


def measure(n_trials: int, n_jobs: int | None) -> pd.DataFrame:
    tables = {}
    for world, learner, n, hidden in CASES:
        twins = lab.twins(learner, handicap=handicaps(world).get(hidden, ""))
        for learners in ({"twin B": twins["twin B"]}, twins):
            for design, (cv, *textbook) in designs(n).items():
                methods = {"textbook": textbook[len(learners) - 1], "default": None}
                options = {"cv": cv, "methods": methods, "n_trials": n_trials, "n_jobs": n_jobs}
                with warnings_silenced():
                    audit = lab.audit(
                        learners, world=world_called(world), n=n, rng=len(tables), **options
                    )
                table = audit.table[["coverage", "rejection_rate", "mean_width", "n_trials"]]
                tables[world, learner, n, hidden or "nothing", len(learners), design] = table
    names = ["world", "learner", "n", "hidden", "learners", "design"]
    return pd.concat(tables, names=names).reset_index()
