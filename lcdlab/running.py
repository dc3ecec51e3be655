"""Running long work: in parallel, in order, with a progress bar that short work never shows."""

import sys
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeVar

from joblib import Parallel, delayed
from joblib.parallel import get_active_backend
from tqdm import tqdm

Result = TypeVar("Result")

QUIET_SECONDS = 2.0


def progress(items: Iterable[Any] | None = None, *, total: int | None = None, unit: str) -> tqdm:
    # Plain text, because a widget bar would stay in saved notebooks as a dead view.
    # A notebook shows stderr in red, as though something had failed.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return tqdm(items, total=total, unit=unit, delay=QUIET_SECONDS, leave=False, file=stream)


def run_in_order(
    function: Callable[..., Result], calls: Iterable[tuple[Any, ...]], n_jobs: int | None
) -> Generator[Result, None, None]:
    """Yield `function(*arguments)` for each call, on whichever joblib back end is active."""
    backend, _ = get_active_backend()
    mode = "generator" if backend.supports_return_generator else "list"
    yield from Parallel(n_jobs, return_as=mode)(delayed(function)(*call) for call in calls)
