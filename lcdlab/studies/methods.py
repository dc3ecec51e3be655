"""The methods that an audit is asked to try: their names, and what each says in one trial."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from lcdlab.checks import StatisticsWarning
from lcdlab.results import Benchmark, Predictions
from lcdlab.stats import Estimate, compare, interval
from lcdlab.studies.tally import WATCHED_VERDICT, verdicts_from, verdicts_from_ends


def named_methods(methods: Any) -> dict[Any, Any]:
    """Give each method a name of its own. None stands for the default method."""
    if methods is None or isinstance(methods, str) or callable(methods):
        methods = [methods]
    named = dict(methods) if isinstance(methods, Mapping) else {}
    if isinstance(methods, Iterable) and not named:
        for method in methods:
            name = _name_of(method)
            named[f"{name} ({len(named) + 1})" if name in named else name] = method
    if not named:
        raise ValueError(f"methods must list one or more names or functions, not {methods!r}.")
    for name, method in named.items():
        if not (method is None or isinstance(method, str) or callable(method)):
            raise TypeError(f"Method {name!r} must be a name or a function, not {method!r:.60}.")
    return named


def _name_of(method: Any) -> str:
    if method is None:
        return "default"
    return method if isinstance(method, str) else getattr(method, "__name__", "function")


def ends_of(name: Any, answer: Any) -> tuple[float, float]:
    """The interval in what a student's function returned. NaNs stand for no interval."""
    if hasattr(answer, "pvalue") and not hasattr(answer, "low"):
        raise TypeError(f"Method {name!r} must return (low, high), not a statistic and a p-value.")
    try:
        ends = (answer.low, answer.high) if hasattr(answer, "low") else answer
        low, high = (np.nan if end is None else float(end) for end in ends)
    except (TypeError, ValueError):
        raise TypeError(f"Method {name!r} must return (low, high), not {answer!r:.80}.") from None
    if low > high:
        raise ValueError(f"Method {name!r} returned ({low:g}, {high:g}). Put the low end first.")
    return low, high


def try_methods(
    methods: Mapping[Any, Any], results: Predictions | Benchmark, **options: Any
) -> np.ndarray:
    """Each method's verdict on one trial. The `options` are for `interval` and `compare`."""
    names = results.learners
    verb: Any = interval if len(names) == 1 else compare
    verdicts = []
    for name, method in methods.items():
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", StatisticsWarning)
            if callable(method):
                answer = method(results)
            else:
                answer = verb(results, *names, method=method, **options)
        warned = any(issubclass(each.category, StatisticsWarning) for each in caught)
        verdicts.append((*_verdict(name, answer).item(), warned))
    return np.array(verdicts, dtype=WATCHED_VERDICT)


def _verdict(name: Any, answer: Any) -> np.ndarray:
    if isinstance(answer, Estimate):
        return verdicts_from(answer)
    low, high = ends_of(name, answer)
    return verdicts_from_ends((low + high) / 2, low, high)


def by_method(methods: Iterable[Any], trials: Sequence[np.ndarray]) -> dict[Any, np.ndarray]:
    """From what `try_methods` gave in each trial, each method's verdicts in all of them."""
    return dict(zip(methods, np.array(trials).T, strict=True))
