"""How lcdlab answers bad input (an error) and statistically doubtful input (a warning)."""

import inspect
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Integral, Real
from typing import Any


class StatisticsWarning(UserWarning):
    """The numbers could be computed, but the conclusion may not deserve trust.

    Examples
    --------
    To make such doubts stop a program:

    >>> import lcdlab as lab, warnings
    >>> with warnings.catch_warnings(action="error", category=lab.StatisticsWarning):
    ...     lab.error_interval(1, 10, method="normal")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    lcdlab.checks.StatisticsWarning: With 1 errors in 10 the normal approximation is poor...
    """


def warn(message: str) -> None:
    """Issue a `StatisticsWarning` that points at the caller's line, not at lcdlab's."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith("lcdlab."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, StatisticsWarning, stacklevel=level)


@contextmanager
def warnings_silenced() -> Iterator[None]:
    """For studies that apply a doubtful method on purpose, to measure how it fails."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", StatisticsWarning)
        yield


def _keyword(name: str, value: Any) -> str:
    return name if value is None else f"{name}={value!r}"


SPELLING = ContextVar("spelling", default=_keyword)


def option(name: str, value: Any = None) -> str:
    """For messages: n_folds=10, or --folds 10 while the command runs. With no value, the name."""
    return SPELLING.get()(name, float(f"{value:.6g}") if isinstance(value, float) else value)


def keyword(name: str) -> str:
    """For messages that ask for an option: learner=, or --learner while the command runs."""
    return spelt if (spelt := option(name)).startswith("-") else f"{spelt}="


def check_count(name: str, value: Any, *, least: int = 1, most: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    count = int(value)
    if count < least:
        raise ValueError(f"{name} must be at least {least}, not {count}.")
    if most is not None and count > most:
        raise ValueError(f"{name} must be at most {most:,}, not {count:,}.")
    return count


def check_counts(name: str, values: Any, *, least: int, most: int | None = None) -> list[int]:
    """One count or several, in rising order."""
    given = values if isinstance(values, Iterable) else [values]
    counts = {check_count(f"each of {name}", value, least=least, most=most) for value in given}
    if not counts:
        raise ValueError(f"{name} is empty. Pass one or more whole numbers.")
    return sorted(counts)


def check_number(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    return float(value)


def check_positive(name: str, value: Any) -> float:
    number = check_number(name, value)
    if not 0 < number < float("inf"):
        raise ValueError(f"{name} must be a positive, finite number, not {number:g}.")
    return number


def check_fraction(name: str, value: Any, *, ends_allowed: bool = True) -> float:
    number = check_number(name, value)
    if 0 < number < 1 or (ends_allowed and number in (0, 1)):
        return number
    span = "from 0 to 1" if ends_allowed else "strictly between 0 and 1"
    hint = f" For {number:g}%, pass {number / 100:g}." if 1 < number < 100 else ""
    raise ValueError(f"{name} must be a fraction {span}, not {number:g}.{hint}")


def check_confidence(confidence: Any) -> float:
    level = check_fraction(option("confidence"), confidence, ends_allowed=False)
    if level < 0.5:
        warn(f"{option('confidence', level)} is very low. If that is alpha, pass {1 - level:g}.")
    return level


def check_choice(name: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
