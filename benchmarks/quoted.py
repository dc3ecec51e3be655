"""Long simulations that the lessons and the advice quote: python -m benchmarks.quoted [name ...]

They take too long to run inside a lesson. Each prints the figures that its prose gives.
"""

import argparse

import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab


def repeated_splits() -> pd.DataFrame:
    """Lesson 7: false alarms after 200 splits of one data set."""
    table = lab.repeated_splits(lab.twins("nearest_neighbor"), repeats=[200], n_trials=1000, rng=0)
    return 100 * table[["rejection_rate", "rejection_low", "rejection_high"]]


def svm_experiments() -> pd.DataFrame:
    """Lesson 9, under the seeds 0 to 99. Errors are in points."""
    rows = [_svm_figures(seed) for seed in range(100)]
    return pd.DataFrame(rows).astype(float).agg(["mean", "min", "max"]).T


def _svm_figures(seed: int) -> dict[str, float]:
    study = lab.svm_experiment(rng=seed)
    named = study.against((16, 64))
    paired, own = named.beside("paired"), study.beside("paired")
    truth = study.truth["cv"].set_axis(study.scores.learners)
    behind = 100 * (truth[study.baseline_name] - truth.min())
    candidates = lab.best_set(study.scores, method="corrected").candidates
    figures = {
        "span of true errors": 100 * (truth.max() - truth.min()),
        "paired half-width": 100 * paired["half_width"].mean(),
        "paired over unpaired": paired["half_width"].mean() / named.unpaired["half_width"].mean(),
        "some paired is wider": (paired["half_width"] >= named.unpaired["half_width"]).any(),
        "paired coverage": paired["covered"].mean(),
        "three or more miss": (~paired["covered"]).sum() >= 3,
        "winner is the true best": study.baseline_name == truth.idxmin(),
        "winner is within a point": behind < 1,
        "bias, against the winner": 100 * (own["estimate"] - own["truth"]).mean(),
        "bias, against (16, 64)": 100 * (paired["estimate"] - paired["truth"]).mean(),
        "size of the best set": len(candidates),
        "true best is in the set": truth.idxmin() in candidates,
    }
    for method, correction in [("paired", "none"), ("corrected", "none"), ("corrected", "holm")]:
        family = lab.compare_all(
            study.scores, baseline=study.baseline_name, method=method, correction=correction
        )
        figures[f"significant: {method}, {correction}"] = family.table["winner"].count()
    return figures


def breast_cancer() -> pd.DataFrame:
    """Lesson 10, under the seeds 0 to 49. Errors are in points, and the margin is 2."""
    X, y = load_breast_cancer(return_X_y=True)
    learners = {
        "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
        "tree": DecisionTreeClassifier(max_depth=3),
        "SVM": make_pipeline(StandardScaler(), SVC()),
    }
    rows = []
    for seed in range(50):
        design = RepeatedStratifiedKFold(n_splits=10, n_repeats=3, random_state=seed)
        scores = lab.evaluate(learners, X, y, cv=design, rng=seed)
        tree, svm = lab.compare(scores, "logistic", "tree"), lab.compare(scores, "logistic", "SVM")
        rows.append(
            {
                "smallest gain over the tree": -100 * tree.high,
                "logistic wins": tree.winner == "logistic",
                "that is beyond the margin": tree.high < -0.02,
                "largest difference from the SVM": 100 * max(-svm.low, svm.high),
                "the SVM is within the margin": max(-svm.low, svm.high) < 0.02,
            }
        )
    table = pd.DataFrame(rows).astype(float)
    return table.agg(["mean", "min", "max"]).T.assign(seed_1=table.loc[1])


def main() -> None:
    studies = (repeated_splits, svm_experiments, breast_cancer)
    by_name = {study.__name__: study for study in studies}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="*", help=f"some of {', '.join(by_name)}; by default all")
    names = parser.parse_args().name or list(by_name)
    if unknown := set(names) - set(by_name):
        parser.error(f"there is no study called {min(unknown)}")
    for name in names:
        print(by_name[name].__doc__, by_name[name]().round(2).to_string(), sep="\n", flush=True)


if __name__ == "__main__":
    main()
