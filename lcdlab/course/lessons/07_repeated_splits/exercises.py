"""The exercises of lesson 7: splits that share their examples."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.model_selection import ShuffleSplit

from lcdlab.course.diagnosis import code
from lcdlab.course.diagnosis.calling import Case, Endless, call, time_limit
from lcdlab.course.diagnosis.crashes import crashed, gives_nan
from lcdlab.course.diagnosis.exercise import exercise, returns_nothing
from lcdlab.course.diagnosis.kinds import INTERVAL, NUMBER
from lcdlab.course.diagnosis.mistakes import Mistake, Step
from lcdlab.course.diagnosis.values import brief, close
from lcdlab.course.diagnosis.verdicts import Assessable, Verdict
from lcdlab.course.exercises import inputs, steps
from lcdlab.course.exercises.steps import Interval
from lcdlab.stats import paired_t, unpaired_t
from lcdlab.studies import audit, twins

# What the audit of `my_test` demands.
N_TRIALS = 400
MOST_FALSE_ALARMS = 0.05
LEAST_POWER = 0.6
LEAST_COVERAGE = 0.9

_CALLED = "It was called with two arrays of 30 errors."


def _differences_and_sizes(rng: np.random.Generator) -> Case:
    a, b = inputs.fold_errors(rng)
    n_test = 10 * int(rng.integers(4, 10))
    return (a - b).round(2), n_test * int(rng.integers(2, 10)), n_test, inputs.confidence(rng)


@exercise(
    draw=_differences_and_sizes,
    returns=INTERVAL,
    hints=[
        "Compare it with the formula. What does k count there, and what does n count here?",
        "The wrong count is used twice: in the variance, and in the degrees of freedom.",
    ],
)
def corrected_interval(
    step: Step, differences: np.ndarray, n_train: int, n_test: int, confidence: float
) -> Interval:
    n = n_train + n_test
    ratio = step(
        n_test / n_train,
        {
            steps.RATIO_OVER_ALL: n_test / n,
            steps.RATIO_UPSIDE_DOWN: n_train / n_test,
            steps.RATIO_TRAINING_SHARE: n_train / n,
        },
    )
    splits = "k is the number of splits, `len(differences)`."
    counts = {
        f"Your variance has `n_test` in place of k. {splits}": n_test,
        f"Your variance has `n_train` in place of k. {splits}": n_train,
    }
    stderr = steps.corrected_stderr(step, differences, ratio, n, counts)
    wrong = {
        steps.EXAMPLES_IN_DF: n - 1,
        f"Your degrees of freedom have `n_test` in place of k. {splits}": n_test - 1,
        f"Your degrees of freedom have `n_train` in place of k. {splits}": n_train - 1,
    }
    df = steps.degrees_of_freedom(step, len(differences), wrong)
    t = steps.two_sided_multiplier(step, confidence, df)
    centre = steps.signed(step, steps.mean(step, differences), "the mean of `differences`")
    return steps.ends(step, centre, t, stderr)


@exercise(
    draw=lambda rng: (rng.normal(0.01, 0.03, (5, 2)).round(3),),
    returns=NUMBER,
    hints=[
        "`differences.var(axis=1, ddof=1)` gives one variance for each repeat.",
        "Divide `differences[0, 0]` by the square root of the mean of those five.",
    ],
)
def five_by_two_statistic(step: Step, differences: np.ndarray) -> float:
    first = "The numerator is the very first difference alone, `differences[0, 0]`."
    numerator = step(
        differences[0, 0],
        {
            Mistake(
                "mean_of_ten",
                f"You use the mean of all ten differences. {first}",
                on_paper="You use the mean of all ten differences.",
            ): differences.mean(),
            f"You use the mean of the first repeat. {first}": differences[0].mean(),
            f"You use the mean of the first column. {first}": differences[:, 0].mean(),
            f"You use the sum of the differences. {first}": differences.sum(),
            f"You use `differences[1, 1]`, but Python counts from 0. {first}": differences[1, 1],
            f"You use the second difference. {first}": differences[0, 1],
            f"You use the whole first row. {first}": differences[0],
            "You drop the sign of the numerator. Keep it: it says which learner is ahead.": (
                abs(differences[0, 0])
            ),
        },
    )
    ddof = step(1, {steps.DDOF: 0})
    within = differences.var(axis=1, ddof=ddof)
    rule = "Take the variance within each of the five rows, then the mean of those five."
    variance = step(
        within.mean(),
        {
            f"You take one variance of all ten differences. {rule}": differences.var(ddof=ddof),
            f"You take the variance down each column. {rule}": (
                differences.var(axis=0, ddof=ddof).mean()
            ),
            Mistake(
                "variances_summed", f"You add the five variances, and do not divide by 5. {rule}"
            ): within.sum(),
            f"You divide the sum of the variances by 4. {rule}": within.sum() / 4,
            f"You divide by 5 twice, or outside the root. {rule}": within.mean() / 5,
            f"You divide the mean variance by 10, as for a standard error. {rule}": (
                within.mean() / 10
            ),
            f"You use only the first row's variance. {rule}": within[0],
            f"You use only the last row's variance. {rule}": within[-1],
            f"You have standard deviations under the root. {rule}": np.sqrt(within).mean(),
            f"You average the five standard deviations. {rule}": np.sqrt(within).mean() ** 2,
            f"You square the variances. s² is already the variance. {rule}": (within**2).mean(),
            f"You do not average the five variances. {rule}": within,
        },
    )
    alpaydin = "That is Alpaydin's F statistic. It is a valid test, but Dietterich's is asked for."
    wrong = {alpaydin: (differences**2).sum() / (2 * within.sum())}
    return step(numerator / steps.root(step, variance), wrong)


class AuditedTest(Assessable):
    """Judges a function by its false alarms, power and coverage, and not by its formula."""

    name = "my_test"
    hints = (
        "Begin with mean ± t × standard error, and see what the audit says is wrong with it.",
        "Splits that share examples are worth fewer independent ones. Try counting the 30 as "
        "fewer, or adding a term to the variance that does not shrink with k.",
    )

    def assess(self, function: Callable[..., Any], *, thorough: bool) -> Verdict:
        """Marking uses the same data sets as checking, so that luck cannot make them disagree."""
        a, b = np.random.default_rng(0).normal([[0.2], [0.26]], 0.04, (2, 30)).round(2)
        trial = call(function, (a, b))
        if trial.error:
            return crashed(function, trial.error, ("a", "b"), _CALLED)
        if trial.answer is None:
            return Verdict("not yet", returns_nothing(trial), _CALLED)
        ends = trial.answer
        if hasattr(ends, "low"):
            ends = ends.low, ends.high
        if fault := _malformed(ends, function, trial.case):
            return Verdict("not yet", fault, f"{_CALLED} It gave `{brief(trial.answer)}`.")

        try:
            equal, unequal = (self._audit(function, handicap) for handicap in ("", "g"))
        except Endless as error:
            return crashed(function, error, ("a", "b"), _CALLED)
        except (TypeError, ValueError) as error:
            if error.__cause__:
                return crashed(function, error.__cause__, ("a", "b"), _CALLED)
            return Verdict("not yet", str(error))
        alarms, power = equal["rejection_rate"], unequal["rejection_rate"]
        evidence = (
            f"On {N_TRIALS} data sets each: {alarms:.1%} false alarms between equal twins, and "
            f"{power:.1%} power and {unequal['coverage']:.1%} coverage between unequal ones."
        )
        # A rate fails only if the whole of its Monte Carlo interval is on the wrong side.
        if equal["rejection_low"] > MOST_FALSE_ALARMS:
            fault = "Too many false alarms: it often leaves out 0 when the learners are equal."
            remedy = "The 30 splits share their examples, so the interval must be wider."
        elif unequal["rejection_high"] < LEAST_POWER:
            fault = "Too little power: it often holds 0 when there is a large real difference."
            remedy = "The interval is too wide, so make it narrower."
        elif unequal["coverage_high"] < LEAST_COVERAGE:
            fault = "Too little coverage: it often misses the true difference."
            remedy = "Try a wider interval."
        else:
            return Verdict("correct", "Your test passes this audit.", evidence)
        cause = code.outside_values(function) or _cause(np.asarray(ends, dtype=float), a, b)
        return Verdict("not yet", f"{fault} {cause or remedy}", evidence)

    def _audit(self, function: Callable[..., Any], handicap: str) -> Any:
        def in_time(a: np.ndarray, b: np.ndarray) -> Any:
            with time_limit(function):
                return function(a, b)

        result = audit(
            twins("nearest_neighbor", handicap=handicap),
            cv=ShuffleSplit(30, test_size=1 / 3),
            methods={"my_test": in_time},
            n_trials=N_TRIALS,
            target_draws=100,
            rng=0,
        )
        return result.table.iloc[0]


def _malformed(ends: Any, function: Callable[..., Any], case: Case) -> str:
    if misfit := INTERVAL.misfit(ends, (0, 0)):
        return misfit
    low, high = ends
    if np.isnan([low, high]).any():
        return gives_nan(function, case)
    if low > high:
        return "The two ends are in the reverse order. Return the low end first."
    return ""


def _cause(ends: np.ndarray, a: np.ndarray, b: np.ndarray) -> str:
    """Why a test fails its audit, to judge by the interval that it gives for `a` and `b`."""
    centre, difference = ends.mean(), (a - b).mean()
    if close(centre, -difference, 0.2):
        return "The sign is reversed. The interval should be for a minus b."
    if close(centre, 100 * difference, 0.2):
        return "Your interval is in percent. Return fractions: 0.12, not 12."
    if not close(centre, difference, 0.5):
        return "Your interval is not centred near the mean of `a - b`, so check that first."
    for name, plain in {"paired": paired_t(a, b), "unpaired": unpaired_t(a, b)}.items():
        if close(ends, (plain.low, plain.high)):
            return (
                f"That is the plain {name} t interval. It treats the 30 splits as independent, "
                "but they share their examples. Make it wider."
            )
    return ""


my_test = AuditedTest()
