"""Audit the textbook tests in the default world, and rewrite their table in docs/league.md."""

from pathlib import Path

import pandas as pd
from sklearn.model_selection import RepeatedKFold, ShuffleSplit
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab
from benchmarks.league import page
from lcdlab.studies.result import with_target
from lcdlab.studies.splits.judging import T_TESTS

DOCS = Path(__file__).parents[1] / "docs"
LEARNERS = {
    "naive Bayes": "naive_bayes",
    "nearest neighbour": "nearest_neighbor",
    "tree": DecisionTreeClassifier(),
    "SVM": SVC(C=4, gamma=1 / 32),
}
BATCHED_TRIALS = 4000
# Each design's splitter, its methods, and the trials for learners that are fitted one at a time.
DESIGNS = {
    "one 2:1 holdout": (ShuffleSplit(1, test_size=1 / 3), ("mcnemar",), 2000),
    "10-fold": (10, T_TESTS, 1000),
    "10 x 10-fold": (RepeatedKFold(n_splits=10, n_repeats=10), T_TESTS, 500),
    "30 random 2:1 splits": (ShuffleSplit(30, test_size=1 / 3), T_TESTS, 500),
    "5 x 2-fold": (RepeatedKFold(n_splits=2, n_repeats=5), (*T_TESTS, "5x2cv", "5x2cv_f"), 1000),
}
HANDICAPS = {"false alarms": "", "power": "g"}


def measure() -> pd.DataFrame:
    tables = {}
    for question, handicap in HANDICAPS.items():
        for name, learner in LEARNERS.items():
            for design, (cv, methods, plain_trials) in DESIGNS.items():
                print(f"{question}: {name}, {design}", flush=True)
                result = lab.audit(
                    lab.twins(learner, handicap=handicap),
                    cv=cv,
                    methods=methods,
                    n_trials=BATCHED_TRIALS if isinstance(learner, str) else plain_trials,
                    rng=len(tables),
                    n_jobs=-1,
                )
                if result.interrupted:
                    raise SystemExit("Interrupted, so the table stays as it was.")
                tables[question, name, design] = with_target(result)
    return pd.concat(tables, names=["question", "learner", "design"]).reset_index()


def main() -> None:
    measure().round(5).to_csv(DOCS / "textbook_tests.csv", index=False)
    page.rewrite(DOCS / "league.md", page.textbook_tables(pd.read_csv(DOCS / "textbook_tests.csv")))


if __name__ == "__main__":
    main()
