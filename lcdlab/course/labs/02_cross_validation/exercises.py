"""The checks of lab 2: k-fold cross-validation, the paired t test, and their audit."""

from collections import defaultdict

import numpy as np
from scipy import stats
from sklearn.model_selection import KFold
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from lcdlab.course.labs.attempts import (
    ACCURACY,
    TRAINING_ERROR,
    Attempt,
    as_numbers,
    lab_step,
    match,
    refuse,
    require,
)
from lcdlab.course.labs.folds import (
    as_pairs,
    require_cross_validation,
    require_follows_seed,
    require_right_way_round,
)
from lcdlab.course.labs.pictures import Picture
from lcdlab.course.labs.samples import population_of, require_fresh
from lcdlab.course.labs.watching import Watch

TREE = DecisionTreeClassifier(random_state=0)


@lab_step(
    "n, k, seed",
    "Shuffle once. `np.array_split(shuffled, k)` then gives the k test sets.",
    "`np.setdiff1d(shuffled, test)` is every position that is not in `test`.",
)
def make_folds(attempt: Attempt) -> str:
    for n, k in [(60, 5), (47, 4), (23, 10)]:
        pairs = as_pairs(attempt(n, k, 0), n, k)
        require_right_way_round(pairs, n)
        require_cross_validation(pairs, n)
        sizes = [len(test) for _, test in pairs]
        require(
            np.ptp(sizes) <= 1,
            "The folds' sizes differ by more than one. Share out the rows that are left over.",
            f"For n = {n} and k = {k}, they are {sizes}.",
        )
    require_follows_seed(lambda seed: attempt(60, 5, seed)[0][1])
    return "Each row is tested once, and never by a model that was trained on it."


@lab_step(
    "learner, X, y, folds",
    "Loop with `for train, test in folds`. The training rows are `X.iloc[train]` and `y[train]`.",
    "Fit inside the loop, and add each fold's error to a list.",
)
def fold_errors(attempt: Attempt) -> str:
    X, y = population_of("telescope").sample(150, rng=1)
    splits, watch = KFold(4, shuffle=True, random_state=1).split(X), Watch(TREE, X, y)
    folds = [(train, test[::-1]) for train, test in splits]  # A fold need not be in order.
    errors = as_numbers(attempt(watch.learner, X, y, folds), (4,), "one error for each fold")
    fits = watch.fits
    require(
        all(len(fit.train) < len(y) for fit in fits),
        "You fit on all the rows, so the model has seen its test rows. Fit on `train` alone.",
    )
    require(len(fits) >= 4, "Fit a new model for each fold, inside the loop.")
    for fit, (train, test) in zip(fits, folds, strict=False):
        require(set(fit.train) != set(test), "You fit on the test rows. A pair is `(train, test)`.")
        require(
            set(fit.train) == set(train), "Fit on the training rows of the given `folds`, in turn."
        )
    right = np.array([watch.loss(f, test) for f, (_, test) in zip(fits, folds, strict=False)])
    wrong = {
        ACCURACY: 1 - right,
        TRAINING_ERROR: [watch.loss(fit, fit.train) for fit in fits],
        "You score each model on all the rows. Use the test rows.": [watch.loss(f) for f in fits],
        "You count the mistakes. Divide by the fold's size.": right * [len(t) for _, t in folds],
        "You divide by the number of all the rows. Divide by the fold's size.": (
            right * [len(test) / len(y) for _, test in folds]
        ),
        "The errors are out of order. Keep the order of the folds.": np.sort(right),
    }
    otherwise = "Compare each answer with its own row's label, and divide by that fold's size."
    match(errors, right, "the errors", wrong, otherwise)
    return "Your errors are 1 minus the accuracies that `cross_val_score` gives."


@lab_step(
    "a, b",
    "The sample standard deviation is `d.std(ddof=1)`.",
    "The two tails have the same area, so double the area above `abs(t)`.",
)
def paired_pvalue(attempt: Attempt) -> str:
    def both_tails(t: float, df: float) -> float:
        return float(2 * stats.t.sf(abs(t), df))

    for k, gap, spread in [(6, 0.02, 0.03), (6, -0.03, 0.03), (15, 0.001, 0.002)]:
        rng = np.random.default_rng(k)
        a = rng.uniform(0.15, 0.35, k)
        b = a - gap + rng.normal(0, spread, k)
        b[0] = a[0]
        d, t = a - b, stats.ttest_rel(a, b).statistic
        pvalue = as_numbers(attempt(a, b), (), "one number, the p-value")
        wrong = {
            "That is the area in one tail. Double it.": stats.t.sf(abs(t), k - 1),
            "When `t` is negative, your p-value is over 1. Use `abs(t)`.": 2 * stats.t.sf(t, k - 1),
            "You take the area below. Take the area above `abs(t)`.": 2 - both_tails(t, k - 1),
            "That is 1 minus the p-value.": 1 - both_tails(t, k - 1),
            "That is the t statistic. Turn it into a p-value.": t,
            "`std` divides by k unless you pass `ddof=1`.": both_tails(
                t / (1 - 1 / k) ** 0.5, k - 1
            ),
            "You use the normal distribution. Use t.": 2 * stats.norm.sf(abs(t)),
            "There are k − 1 degrees of freedom, not k.": both_tails(t, k),
            "There are k − 1 degrees of freedom, not 2k − 2.": both_tails(t, 2 * k - 2),
            "Divide the standard deviation by √k.": both_tails(t / k**0.5, k - 1),
            "Divide the standard deviation by √k, not by k.": both_tails(t * k**0.5, k - 1),
            "The standard error needs brackets: `m / (s / root)`.": both_tails(t / k, k - 1),
            "You use the variance. Take its square root.": both_tails(t / d.std(ddof=1), k - 1),
            "That is the unpaired test. Subtract fold by fold first.": stats.ttest_ind(a, b).pvalue,
            "You leave out the folds that tie. Keep them.": stats.ttest_1samp(d[1:], 0).pvalue,
            "Your p-value is 1 for small differences. Their size alone decides nothing.": 1,
            "You drop the signs of the differences. Keep them.": stats.ttest_1samp(
                abs(d), 0
            ).pvalue,
        }
        otherwise = "Print the mean, the standard error and `t`, and check each against the steps."
        match(pvalue, both_tails(t, k - 1), f"{k} folds with t = {t:.3f}", wrong, otherwise)
    return "Your p-values are those of SciPy's `ttest_rel`."


def _errors_by_sample(watch: Watch) -> dict[frozenset[int], list[tuple[tuple[int, ...], float]]]:
    """For each sample that was cross-validated, each test set with its error."""
    found = defaultdict(list)
    for fit in watch.fits:
        test = fit.held_out()
        found[frozenset([*fit.train, *test])].append((tuple(test), watch.loss(fit, test)))
    return {sample: sorted(results) for sample, results in found.items()}


@lab_step(
    "first, second, population, n, n_repeats, n_trials",
    "You need a loop over the repeats inside a loop over the trials. `+` joins two lists.",
    "Give every repeat another seed, such as `1000 * trial + repeat`. Start each trial with an "
    "empty list of folds.",
)
def audit_pvalues(attempt: Attempt) -> str:
    population, n, n_repeats, n_trials = population_of("telescope"), 100, 3, 4
    first = Watch(TREE, population.X, population.y, "first")
    second = Watch(GaussianNB(), population.X, population.y, "second")
    answer = attempt(first.learner, second.learner, population, n, n_repeats, n_trials)
    pvalues = as_numbers(answer, (n_trials,), "one p-value for each trial, after all its repeats")
    of_first, of_second = _errors_by_sample(first), _errors_by_sample(second)
    require(list(of_first) == list(of_second), "Both learners must get the same sample.")
    require(len(of_first) <= n_trials, "Draw one sample for each trial. Its repeats share it.")
    require_fresh((list(of_first) * n_trials)[:n_trials], n)
    right, unpaired = [], []
    for sample in of_first:
        (tests, a), (same_tests, b) = (zip(*e[sample], strict=True) for e in (of_first, of_second))
        require(
            len(tests) == 5 * n_repeats,
            "Each trial needs 5 folds for each repeat. Start it with an empty list, and join "
            "every repeat's folds to that.",
            f"With {n_repeats} repeats, a trial of yours has {len(tests)} folds.",
        )
        require(tests == same_tests, "The learners get different folds, so they are not paired.")
        require(
            len(set(tests)) == len(tests),
            "Your repeats have the same folds. Give each repeat another seed.",
        )
        right.append(stats.ttest_rel(a, b).pvalue)
        unpaired.append(stats.ttest_ind(a, b).pvalue)
    wrong = {
        "Return the p-values themselves, and not whether they are small.": np.less(right, 0.05),
        "That is the unpaired test. Use your `paired_pvalue`.": unpaired,
    }
    otherwise = "Apply the test once in each trial, to all the folds of all its repeats together."
    match(pvalues, right, "the p-values", wrong, otherwise)
    return "Each trial has a fresh sample, and both learners get the same folds of it."


@lab_step(
    "pvalues, levels, ax",
    "`np.mean(pvalues < level)` is the share at one level. Make a list with one for each level.",
    "The promise is `ax.plot(levels, levels)`.",
)
def draw_alarms(attempt: Attempt) -> str:
    pvalues, levels = np.random.default_rng(0).random(70) ** 2, np.array([0.02, 0.07, 0.15, 0.4])
    shares = (pvalues < levels[:, None]).mean(axis=1)
    picture = Picture(attempt, pvalues, levels)
    if not picture.shows(shares, levels):
        require(not picture.shows(levels, shares), "Put the level on the x axis.")
        require(not picture.shows(1 - shares), "Count the p-values below each level, not above.")
        require(
            not picture.shows(70 * shares), "You draw counts. Divide by the number of p-values."
        )
        refuse("Above each of the given `levels`, draw the share of p-values below it.")
    require(picture.has_diagonal(), "Add the promise: a line on which the share equals the level.")
    picture.require_labels()
    return "Your picture has the measured shares, the promise and both labels."
