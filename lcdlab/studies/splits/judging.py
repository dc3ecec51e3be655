"""Applying each audited method, built in or a student's own, to a chunk of trials."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lcdlab.checks import doubts_silenced
from lcdlab.results import Design
from lcdlab.stats.choosing import find_method, fitting_method
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.core.spread import differ_by_a_constant, is_constant
from lcdlab.stats.core.tails import Tails
from lcdlab.studies.splits.target import first_minus_second
from lcdlab.studies.splits.trials import Chunk, Trials


@dataclass(frozen=True)
class OnFirstSplits:
    """A built-in method that sees only the first `count` splits of each trial."""

    method: str
    count: int


Audited = str | OnFirstSplits | Callable[..., Any]
VERDICT = np.dtype(
    [("estimate", float), ("low", float), ("high", float), ("rejected", bool), ("no_spread", bool)]
)


def named_methods(methods: Any) -> dict[str, Audited]:
    """Give each method a name of its own."""
    if isinstance(methods, str) or callable(methods):
        methods = [methods]
    if not isinstance(methods, Iterable) or not methods:
        raise ValueError(f"methods must list one or more names or functions, not {methods!r}.")
    if not isinstance(methods, Mapping):
        listed, methods = methods, {}
        for method in listed:
            name = method if isinstance(method, str) else getattr(method, "__name__", "function")
            methods[f"{name} ({len(methods) + 1})" if name in methods else name] = method
    return dict(methods)


def record_of(method: Audited, trials: Trials) -> OnResults | None:
    """A built-in method's record, or an error if it does not fit. None for a function."""
    if callable(method):
        return None
    if isinstance(method, OnFirstSplits):
        return find_method(method.method)
    alone, has_outcomes = len(trials.learners) == 1, not trials.is_regression
    return fitting_method(method, "splits", trials.design, has_outcomes=has_outcomes, alone=alone)


def judge(
    name: str, method: Audited, chunk: Chunk, design: Design, confidence: float
) -> np.ndarray:
    """A `VERDICT` for each trial of the chunk, about its one learner or its pair."""
    scores, alone = chunk.scores, len(chunk.scores) == 1
    verdicts = np.zeros(scores.shape[1], dtype=VERDICT)
    if isinstance(method, OnFirstSplits):
        design = Design(n_splits=method.count, test_train_ratio=design.test_train_ratio)
        method, scores = method.method, scores[..., : method.count]
    if isinstance(method, str):
        record = find_method(method, "splits", alone=alone)
        values = chunk.outcomes if record.uses_outcomes else scores
        with doubts_silenced():
            apply: Any = record.interval if alone else record.difference
            result = apply(*values, design, Tails(confidence, "two-sided"))
        for field in ("estimate", "low", "high", "no_spread"):
            value = getattr(result, field)
            verdicts[field] = np.nan if value is None else value
        verdicts["rejected"] = False if alone else result.significant
        return verdicts

    options = _accepted(method, confidence=confidence, test_train_ratio=design.test_train_ratio)
    with doubts_silenced():
        ends = [_interval(name, method, trial, options) for trial in scores.swapaxes(0, 1)]
    verdicts["low"], verdicts["high"] = np.transpose(ends)
    verdicts["estimate"] = first_minus_second(scores).mean(axis=-1)
    verdicts["rejected"] = not alone and (verdicts["low"] > 0) | (verdicts["high"] < 0)
    verdicts["no_spread"] = is_constant(*scores) if alone else differ_by_a_constant(*scores)
    return verdicts


def keep_possible(verdicts: np.ndarray, *, most: float) -> None:
    """Cut one learner's intervals to the losses that can occur, as `interval` does."""
    for end in ("low", "high"):
        verdicts[end] = verdicts[end].clip(0, most)


def _accepted(function: Callable[..., Any], **options: Any) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    wanted = set(options if takes_any else parameters)
    if isinstance(function, partial):
        wanted -= set(function.keywords)  # What the student has fixed stays fixed.
    return {name: value for name, value in options.items() if name in wanted}


def _interval(
    name: str, function: Callable[..., Any], scores: np.ndarray, options: dict[str, Any]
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
    if hasattr(answer, "pvalue") and not hasattr(answer, "low"):
        raise TypeError(f"Method {name!r} must return (low, high), not a statistic and a p-value.")
    try:
        low, high = map(float, (answer.low, answer.high) if hasattr(answer, "low") else answer)
    except (TypeError, ValueError):
        raise TypeError(f"Method {name!r} must return (low, high), not {answer!r:.80}.") from None
    if low > high:
        raise ValueError(f"Method {name!r} returned ({low:g}, {high:g}). Put the low end first.")
    return low, high
