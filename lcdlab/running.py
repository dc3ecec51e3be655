"""Running long work: in parallel, in order, with a progress bar that short work never shows."""

import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from joblib.parallel import get_active_backend
from sklearn.utils.parallel import Parallel, delayed
from tqdm import tqdm

Result = TypeVar("Result")

QUIET_SECONDS = 2.0


def progress(items: Iterable[Any] | None = None, *, total: int | None = None, unit: str) -> tqdm:
    # Plain text, because a widget bar would stay in saved notebooks as a dead view.
    # A notebook shows stderr in red, as though something had failed.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return tqdm(items, total=total, unit=unit, delay=QUIET_SECONDS, leave=False, file=stream)


def is_dead_worker(error: BaseException) -> bool:
    """Whether a worker was killed, as for lack of memory. Dask, if in use, has its own error."""
    return isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Ctrl-C through code that catches it, as scikit-learn's networks do in mid-fit."""
    before = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield  # No KeyboardInterrupt can arrive here.
        return
    caught = []

    def handle(number: int, frame: Any) -> None:
        try:
            before(number, frame)
        except KeyboardInterrupt as interrupt:
            caught.append(interrupt)
            raise

    signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if caught:
            raise caught[0]


def run_in_order(
    function: Callable[..., Result], calls: Iterable[tuple[Any, ...]], n_jobs: int | None
) -> Generator[Result, None, None]:
    """Yield `function(*arguments)` for each call, on whichever joblib back end is active."""
    backend, _ = get_active_backend()
    mode = "generator" if backend.supports_return_generator else "list"
    # scikit-learn's Parallel carries its configuration, such as transform_output, to the workers.
    yield from Parallel(n_jobs, return_as=mode)(delayed(function)(*call) for call in calls)
