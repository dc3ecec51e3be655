"""Lesson 7's open exercise: any test is accepted that passes an audit."""

from collections.abc import Callable
from typing import Any

from sklearn.model_selection import ShuffleSplit

from lcdlab.course.diagnosis import NOT_ATTEMPTED, Verdict, crashed
from lcdlab.studies import audit, twins

N_TRIALS = 400
MOST_FALSE_ALARMS = 0.05
LEAST_POWER = 0.6


class AuditedTest:
    hints = (
        "Begin with mean ± t × standard error, and see which way the audit says it is wrong.",
        "Splits that share data act like fewer independent ones. Try counting the 30 as fewer, "
        "or adding a term to the variance that does not shrink with k.",
    )

    def assess(self, function: Callable[..., Any], *, thorough: bool) -> Verdict:
        """Marking uses the same data sets as checking, so that luck cannot make them disagree."""
        try:
            equal, unequal = (self._audit(function, handicap) for handicap in ("", "g"))
        except (TypeError, ValueError) as error:
            cause = error.__cause__
            if isinstance(cause, NotImplementedError):
                return NOT_ATTEMPTED
            if isinstance(cause, Exception):
                return crashed(cause, "It was called with two arrays of 30 errors.")
            return Verdict("not yet", str(error))

        alarms, power = equal["rejection_rate"], unequal["rejection_rate"]
        evidence = (
            f"On {N_TRIALS} data sets each: {alarms:.1%} false alarms between equal twins, and "
            f"{power:.1%} power and {unequal['coverage']:.1%} coverage between unequal ones."
        )
        # A rate fails only if the whole of its Monte Carlo interval is on the wrong side.
        if equal["rejection_low"] > MOST_FALSE_ALARMS:
            fault = "Too many false alarms: the interval is too narrow for overlapping splits."
        elif unequal["rejection_high"] < LEAST_POWER:
            fault = "Too timid: the interval is so wide that it misses a large real difference."
        elif unequal["coverage_high"] < 0.9:
            fault = "It seldom holds the true difference. Is it a fraction, and for a minus b?"
        else:
            return Verdict("correct", "Your test passes this audit.", evidence)
        return Verdict("not yet", fault, evidence)

    def _audit(self, function: Callable[..., Any], handicap: str) -> Any:
        result = audit(
            twins("nearest_neighbor", handicap=handicap),
            cv=ShuffleSplit(30, test_size=1 / 3),
            methods={"my_test": function},
            n_trials=N_TRIALS,
            target_draws=100,
            rng=0,
        )
        return result.table.iloc[0]
