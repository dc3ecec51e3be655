"""Where code comes from. A library's is known by its version, and a user's must be read."""

import dis
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any


def is_library(module_name: str) -> bool:
    """Whether it is Python's own, or installed. An editable install counts as the user's code."""
    module, package = sys.modules.get(module_name), module_name.partition(".")[0]
    if module is None or package == "__main__":
        return False
    file = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), None)
    if file is None:
        return package in sys.stdlib_module_names or (
            package != module_name and is_library(package)
        )
    is_installed = bool({"site-packages", "dist-packages"} & set(Path(file).parts))
    is_standard = Path(file).is_relative_to(sysconfig.get_path("stdlib"))
    return is_installed or is_standard or package == "lcdlab"


def version_of(module_name: str) -> str:
    package = module_name.partition(".")[0]
    if package in sys.stdlib_module_names:
        return sys.version
    # The loaded one comes first: an upgrade on disk does nothing until Python is restarted.
    if loaded := getattr(sys.modules.get(package), "__version__", None):
        return str(loaded)
    return " ".join(map(metadata.version, sorted(_distributions().get(package, ()))))


@cache
def _distributions() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


def is_importable(thing: Any) -> bool:
    """Whether a class's or function's own name leads to it. Pickle then sends only that name."""
    found: Any = sys.modules.get(thing.__module__)
    for name in thing.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is thing


def code_within(code: CodeType) -> Iterator[CodeType]:
    """With that of its inner functions and comprehensions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def used_by(function: FunctionType) -> dict[str, Any]:
    """The global variables that it reads, and the modules that it imports as it runs."""
    used: dict[str, Any] = {}
    known = function.__globals__
    for code in code_within(function.__code__):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for at, step in enumerate(steps):
            name = step.argval
            if step.opname == "IMPORT_NAME":
                level, wanted = steps[at - 2].argval, steps[at - 1].argval
                with suppress(ImportError):
                    module = __import__(name, known, None, wanted, level)
                    used[f"import {module.__name__}"] = module
            if step.opname == "LOAD_GLOBAL" and name in ("globals", "eval") and name not in known:
                raise TypeError(f"{function.__name__} calls {name}, so it could use any variable.")
            is_global = step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and name in known
            if is_global and not _only_appends(known[name], steps[at + 1]):
                used[name] = known[name]
    return used


def _only_appends(value: Any, step: dis.Instruction) -> bool:
    """Adding to a list, as to a log, cannot change a fit."""
    is_method = step.opname in ("LOAD_ATTR", "LOAD_METHOD")
    return type(value) is list and is_method and step.argval == "append"
