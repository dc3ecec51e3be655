"""Applying each audited method, built in or a student's own, to a whole chunk of trials at once."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lcdlab.checks import warnings_silenced
from lcdlab.results import Design
from lcdlab.stats.choosing import fitting_method, methods_for
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.core.spread import differ_by_a_constant, is_constant
from lcdlab.stats.core.tails import Tails
from lcdlab.studies.methods import ends_of
from lcdlab.studies.splits.target import first_minus_second
from lcdlab.studies.splits.trials import Chunk, Trials
from lcdlab.studies.tally import verdicts_from, verdicts_from_ends

T_TESTS = ("unpaired", "paired", "corrected")


@dataclass(frozen=True)
class Judge:
    """One method, ready for trials of one design. It sees only that design's number of splits."""

    name: Any
    method: OnResults | Callable[..., Any]
    design: Design
    confidence: float

    @property
    def uses_outcomes(self) -> bool:
        """Whether it needs each example's outcome, and not only each split's score."""
        return isinstance(self.method, OnResults) and self.method.uses_outcomes

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.method, OnResults)

    def verdicts(self, chunk: Chunk) -> np.ndarray:
        """A verdict for each trial of the chunk, about its one learner or its pair."""
        scores = chunk.scores[..., : self.design.n_splits]
        with warnings_silenced():
            if isinstance(self.method, OnResults):
                return self._built_in(self.method, chunk.outcomes if self.uses_outcomes else scores)
            return self._own(self.method, scores)

    def _built_in(self, method: OnResults, values: np.ndarray) -> np.ndarray:
        tails = Tails(self.confidence, "two-sided")
        if len(values) == 2:
            return verdicts_from(method.difference(values[0], values[1], self.design, tails))
        verdicts = verdicts_from(method.interval(values[0], self.design, tails))
        for end in ("low", "high"):  # As `lcdlab.interval` does, keep to losses that can occur.
            verdicts[end] = verdicts[end].clip(*self.design.scale.limits)
        return verdicts

    def _own(self, function: Callable[..., Any], scores: np.ndarray) -> np.ndarray:
        options = _accepted(
            function, confidence=self.confidence, test_train_ratio=self.design.overlap_ratio
        )
        ends = [_interval(self.name, function, trial, options) for trial in scores.swapaxes(0, 1)]
        estimates = first_minus_second(scores).mean(axis=-1)
        verdicts = verdicts_from_ends(estimates, *np.transpose(ends))
        is_flat: Any = is_constant if len(scores) == 1 else differ_by_a_constant
        verdicts["no_spread"] = is_flat(*scores)
        return verdicts


def judge_for(name: Any, method: Any, trials: Trials, confidence: float) -> Judge:
    """The judge for a name, a function or None, the default. It refuses one that does not fit."""
    if not callable(method):
        method = fitting_method(method, "splits", trials.design, **_what_is_known(trials))
    return Judge(name, method, trials.design, confidence)


def fitting_names(trials: Trials) -> list[str]:
    return [m.name for m in methods_for("splits", trials.design, **_what_is_known(trials))]


def _what_is_known(trials: Trials) -> dict[str, bool]:
    return {"alone": len(trials.learners) == 1, "has_outcomes": not trials.is_regression}


def usual_methods(trials: Trials) -> Sequence[str] | None:
    """The textbook t tests and the default, or else all that fit. If none does, it says why."""
    fitting = fitting_names(trials)
    if len(trials.learners) == 2 and set(T_TESTS) <= set(fitting):
        return (*T_TESTS, fitting[0])
    return fitting or None


def _accepted(function: Callable[..., Any], **options: Any) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    wanted = set(options if takes_any else parameters)
    if isinstance(function, partial):
        wanted -= set(function.keywords)  # What the student has fixed stays fixed.
    return {name: value for name, value in options.items() if name in wanted}


def _interval(
    name: Any, function: Callable[..., Any], scores: np.ndarray, options: dict[str, Any]
) -> tuple[float, float]:
    try:
        # Copies, so that a function that sorts its input cannot disturb the other methods.
        answer = function(*scores.copy(), **options)
    except Exception as error:
        given = (f"{x} = {row.round(4).tolist()}" for x, row in zip("ab", scores, strict=False))
        raise ValueError(
            f"Method {name!r} raised {type(error).__name__}: {error}\n"
            f"It was given {' and '.join(given)}."
        ) from error
    return ends_of(name, answer)
