"""Calling a student's function so that nothing it does can disturb the check."""

import copy
import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any

MOST_SECONDS = 3

Case = tuple[Any, ...]


class Endless(BaseException):
    """Stops a function after so many seconds. A student's `except Exception` cannot catch it."""


@dataclass(frozen=True)
class Call:
    """What came of calling the function with the arguments in `case`."""

    case: Case
    answer: Any = None
    error: BaseException | None = None
    printed: str = ""


def call(
    function: Callable[..., Any], case: Case, *, patience: float = 1, copied: bool = True
) -> Call:
    """Call `function` on `case`, `copied` first, and keep what it returns, raises and prints.

    It may run for `patience` times the usual time.
    """
    output = io.StringIO()
    try:
        with redirect_stdout(output), time_limit(function, patience):
            answer = function(*(copy.deepcopy(case) if copied else case))
    except (Exception, Endless, SystemExit) as error:
        return Call(case, error=error)
    return Call(case, answer, printed=output.getvalue().strip())


@contextmanager
def time_limit(function: Callable[..., Any], patience: float = 1) -> Iterator[None]:
    """Look at the clock before each line of the student's code, unless a debugger is running."""
    deadline = time.process_time() + patience * MOST_SECONDS
    notebook = getattr(function, "__globals__", None)

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_globals is not notebook:
            return None
        if time.process_time() > deadline:
            raise Endless(patience * MOST_SECONDS)
        return watch

    debugger = sys.gettrace()
    sys.settrace(debugger or watch)
    try:
        yield
    finally:
        sys.settrace(debugger)
