"""Assignment 1: two models on one test set."""

import numpy as np
from scipy import stats
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from lcdlab.course.coursework.keys import Secret
from lcdlab.course.coursework.tasks.clouds import draw_examples
from lcdlab.course.coursework.tasks.task import Task, any_of, as_csv, brief, in_points
from lcdlab.stats import error_interval, examples_needed, mcnemar
from lcdlab.stats.planning import mcnemar_power


def deal(secret: Secret) -> Task:
    choose, random = secret.stream("brief"), secret.stream("data")
    both = [GaussianNB(), KNeighborsClassifier(n_neighbors=int(choose.choice([3, 7, 9, 11])))]
    models = [both[i] for i in choose.permutation(2)]
    percent = int(choose.choice([90, 92, 94, 96, 98, 99]))
    sizes = [10 * choose.randint(*ends) for ends in ((10, 30), (40, 90), (120, 250))]
    gaps = np.array([choose.randint(10, 20), choose.randint(25, 45)]) / 1000
    n_train, n = choose.randint(200, 400), choose.randint(400, 700)

    # Models that hardly differ, or differ a lot, would have powers that anyone could guess.
    gap = 0.0
    while not 0.02 < abs(gap) < 0.06:
        table = draw_examples(random, n_train + n, n_useful=5, n_all=6)
        X, y = np.hsplit(table.to_numpy(), [-1])
        wrong = np.array([m.fit(X[:n_train], y[:n_train, 0]).predict(X) for m in models]) != y.T
        a, b = wrong[:, n_train:]
        u, v = int(np.sum(a & ~b)), int(np.sum(b & ~a))
        gap, disagreement = (u - v) / n, (u + v) / n

    level, variance = percent / 100, disagreement - gap**2
    errors = np.array([wrong[:, :n_train].mean(axis=1), [a.mean(), b.mean()]]).T
    wilson = error_interval(np.array([a.sum(), b.sum()]), n, confidence=level)
    paired = mcnemar(u, v, n=n, confidence=level)
    by_formula = stats.norm.interval(level, gap, np.sqrt(variance / n))
    powers = [mcnemar_power(size, abs(gap), disagreement, 0.05) for size in sizes]
    needed = [examples_needed(each, disagreement=disagreement) for each in gaps]
    # Lesson 4's rule, with the variance as measured, at the planned gap, or at no gap.
    by_rule = [(disagreement - d**2) * (2.8 / gaps) ** 2 for d in (gap, gaps, 0)]
    return Task(
        files={
            "brief.md": brief(
                "assignment_1", models=models, percent=percent, sizes=sizes, gaps=gaps
            ),
            "train.csv": as_csv(table[:n_train]),
            "test.csv": as_csv(table[n_train:]),
        },
        answers={
            "errors": any_of(errors),
            "error_intervals": any_of(np.transpose([wilson.low, wilson.high])),
            "mcnemar_test": any_of([u, v, paired.pvalue]),
            "difference_interval": any_of(by_formula, [paired.low, paired.high]),
            # 4.4 standard errors of a share of 3,000 simulated test sets.
            "powers": any_of(powers, within=0.04),
            "sizes_needed": any_of(*by_rule, needed, within=1, share=0.01),
        },
        facts={
            "percent": percent,
            "errors": (100 * errors).tolist(),
            "difference": in_points(paired),
            "by_formula": [100 * float(end) for end in by_formula],
            "pvalue": float(paired.pvalue),
            "n": n,
            "needed": [[100 * float(g), size] for g, size in zip(gaps, needed, strict=True)],
        },
    )
