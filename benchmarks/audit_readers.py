"""Audit the readers' signs, and rewrite their table in docs/your-own-results.md.

python -m benchmarks.audit_readers. It takes about three minutes of one core.

Honest tables hold real learners' results on simulated problems. Each is read as it is, and again
with one more column under a heading that says nothing. The reader should ask only about the latter.
"""

import warnings
from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab
from benchmarks.league import page

N_PROBLEMS, N_EXAMPLES, N_TABLES = 200, 600, 300
LEARNERS = {
    "logistic": LogisticRegression(),
    "lda": LinearDiscriminantAnalysis(),
    "perceptron": Perceptron(),
    "bayes": GaussianNB(),
    "neighbour": KNeighborsClassifier(1),
    "neighbours": KNeighborsClassifier(15),
    "svm": SVC(),
    "stump": DecisionTreeClassifier(max_depth=1, random_state=0),
    "tree": DecisionTreeClassifier(random_state=0),
    "forest": ExtraTreesClassifier(20, random_state=0),
}
READERS = {"fold": lab.read_scores, "question": lab.read_predictions, "dataset": lab.read_benchmark}

rng = np.random.default_rng(0)
PLANTED: dict[str, Callable[[pd.DataFrame], np.ndarray]] = {
    "A time, typically 5 seconds": lambda t: rng.lognormal(1.6, 0.7, len(t)).round(2),
    "A count": lambda t: rng.integers(10, 200, len(t)),
    "A learning rate": lambda t: rng.choice([0.1, 0.01, 0.001], len(t)),
    "The learners' mean": lambda t: t.mean(axis=1).round(4).to_numpy(),
    "A flag of 0 or 1": lambda t: rng.integers(2, size=len(t)),
    "An unrelated share, from 0.5 to 1": lambda t: rng.uniform(0.5, 1, len(t)).round(3),
}


def marks_on_a_problem(seed: int) -> pd.DataFrame:
    X, y = make_classification(
        N_EXAMPLES,
        n_informative=rng.integers(4, 12),
        n_classes=rng.integers(2, 5),
        class_sep=rng.uniform(0.5, 2.5),
        flip_y=rng.uniform(0, 0.15),
        random_state=seed,
    )
    right = {name: cross_val_predict(each, X, y, cv=3) == y for name, each in LEARNERS.items()}
    return pd.DataFrame(right).astype(int)


def honest_table(label: str, problems: list[pd.DataFrame]) -> pd.DataFrame:
    """2 to 8 learners on 5 or 10 folds, on 50 to 600 examples, or on 8 to 40 data sets."""
    names = rng.choice(list(LEARNERS), rng.integers(2, 9), replace=False)
    marks = problems[rng.integers(len(problems))]
    if label == "question":
        table = marks.iloc[: rng.integers(50, N_EXAMPLES + 1)]
    elif label == "fold":
        table = marks.groupby(marks.index % rng.choice([5, 10])).mean()
    else:
        chosen = rng.choice(len(problems), rng.integers(8, 41), replace=False)
        table = pd.DataFrame([problems[i].mean() for i in chosen])
    return table[names].round(4).rename_axis(label)


def asks(table: pd.DataFrame) -> bool:
    try:
        READERS[table.index.name](table, higher_is_better=True)
    except ValueError:
        return True
    return False


def main() -> None:
    warnings.simplefilter("ignore")
    problems = [marks_on_a_problem(seed) for seed in range(N_PROBLEMS)]
    tables = [[honest_table(label, problems) for _ in range(N_TABLES)] for label in READERS]
    rows = []
    for name, plant in {"None": None, **PLANTED}.items():
        spoilt = [[t.assign(extra=plant(t)) if plant else t for t in kind] for kind in tables]
        rows.append([name, *(f"{np.mean(list(map(asks, kind))):.0%}" for kind in spoilt)])
    table = page.markdown(["Extra column", "Splits", "Examples", "Data sets"], rows)
    page.rewrite(page.DOCS / "your-own-results.md", {"signs": table})
    print(table)


if __name__ == "__main__":
    main()
