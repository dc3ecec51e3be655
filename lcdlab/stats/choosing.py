"""Which method is used: the default for each kind of results, or one that was asked for by name."""

import pkgutil
from collections.abc import Hashable, Sequence
from importlib import import_module
from typing import Any

from lcdlab.checks import check_choice
from lcdlab.results import Design, Results, Scores
from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats import datasets, examples, splits
from lcdlab.stats.core.method import METHODS, OnResults
from lcdlab.stats.datasets.default import default_for_datasets
from lcdlab.stats.examples.default import default_for_examples
from lcdlab.stats.splits.default import default_for_splits
from lcdlab.text import counted, listed


def default_for(rows: str, layout: Any, alone: bool, has_outcomes: bool) -> OnResults:
    """Each kind's own function says which method that is, and why."""
    if rows == "splits":
        return default_for_splits(layout, alone, has_outcomes)
    return (default_for_examples if rows == "examples" else default_for_datasets)(layout, alone)


def choose_method(
    results: Results, name: str | None, learners: Sequence[Hashable], *, to_rank: bool = False
) -> OnResults:
    """The method of that name for these learners, or without a name, the default."""
    results.check_complete(learners)
    return fitting_method(
        name,
        results.rows,
        results.layout(learners),
        alone=len(learners) == 1,
        has_outcomes=isinstance(results, Scores) and results.outcomes is not None,
        to_rank=to_rank,
    )


def fitting_method(
    name: str | None,
    rows: str,
    layout: Any,
    *,
    alone: bool = False,
    has_outcomes: bool = False,
    to_rank: bool = False,
) -> OnResults:
    """As `choose_method`, from the layout alone. An error lists the methods that do fit."""
    name = default_for(rows, layout, alone, has_outcomes).name if name is None else name
    fitting = methods_for(rows, layout, alone=alone, has_outcomes=has_outcomes)
    fitting = [method for method in fitting if method.ranks or not to_rank]
    for method in fitting:
        if method.name == name:
            return method
    problem = _why_not(name, rows, alone, to_rank)
    if _is_checked(layout):
        problem = "does not correct the judge's marks by the checked ones"
    raise ValueError(f"Method {name!r} {problem}. {_advice(layout, fitting)}")


def methods_for(
    rows: str, layout: Any = None, *, alone: bool = False, has_outcomes: bool = False
) -> list[OnResults]:
    """Those for one kind of results. Given a layout, only those that fit, the default first."""
    methods = [method for method in METHODS if method.rows == rows and method.alone == alone]
    methods.sort(key=lambda method: method.name)
    if layout is None:
        return methods
    default = default_for(rows, layout, alone, has_outcomes)
    methods.sort(key=lambda method: method is not default)
    methods = [method for method in methods if method.uses_checks == _is_checked(layout)]
    return [m for m in methods if m.fits(layout) and (has_outcomes or not m.uses_outcomes)]


def find_method(name: str, rows: str = "splits", *, alone: bool = False) -> OnResults:
    """Whether or not it fits."""
    methods = {method.name: method for method in methods_for(rows, alone=alone)}
    check_choice("method", name, methods)
    return methods[name]


def _is_checked(layout: Any) -> bool:
    return isinstance(layout, MarkedSet) and layout.checked is not None


def _why_not(name: str, rows: str, alone: bool, to_rank: bool) -> str:
    for method in methods_for(rows, alone=alone):
        if method.name == name and to_rank and not method.ranks:
            return "gives no bounds on the difference of the scores, which a ranking needs"
        if method.name == name:
            return f"needs {method.needs}"
    if name in [method.name for method in methods_for(rows, alone=not alone)]:
        return "compares two learners" if alone else "is for one learner's interval"
    kinds = {"splits": "splits", "examples": "one test set", "datasets": "a Benchmark"}
    return f"is not for {kinds[rows]}"


def _advice(layout: Any, methods: list[OnResults]) -> str:
    instead = listed([repr(method.name) for method in methods], "or") or "none of the methods"
    if isinstance(layout, Design):
        return f"These scores come from {layout}, which fits {instead}."
    if isinstance(layout, MarkedSet):
        return f"For {layout.metric.name} on {layout}, use {instead}."
    return f"For {counted(len(layout), 'data set')}, use {instead}."


# A new method needs only its own file: importing that registers it.
for _folder in (splits, examples, datasets):
    for _module in pkgutil.iter_modules(_folder.__path__, f"{_folder.__name__}."):
        import_module(_module.name)
