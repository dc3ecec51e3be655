"""The one trial loop. Every study shows its progress here, and keeps what an interrupt leaves."""

from collections.abc import Callable, Generator, Mapping, Sized
from contextlib import closing
from itertools import islice
from typing import Any, TypeVar

from lcdlab.checks import warn
from lcdlab.running import is_dead_worker, progress, run_in_order
from lcdlab.studies.result import Audit

Chunk = TypeVar("Chunk", bound=Sized)


def run_trials(
    chunks: Generator[Chunk, None, None], keep: Callable[[Chunk], None], *, n_trials: int, unit: str
) -> bool:
    """Hand each chunk of trials to `keep`, and say whether the run was cut short.

    Ctrl-C, or the death of a worker, is only a warning once some trials have finished.
    """
    n_finished = 0
    try:
        with closing(chunks), progress(total=n_trials, unit=unit) as bar:
            for chunk in chunks:
                keep(chunk)
                n_finished += len(chunk)
                bar.update(len(chunk))
    except BaseException as error:
        if not (n_finished and (cause := _interruption(error))):
            raise
        warn(f"{cause}: keeping the {n_finished:,} of {n_trials:,} trials that finished.")
    return n_finished < n_trials


def on_workers(
    function: Callable[..., Chunk], calls: list[tuple[Any, ...]], n_jobs: int | None
) -> Generator[Chunk, None, None]:
    """Yield `function(*arguments)` for each call, in order, even if a worker dies on the way."""
    done, last_death = 0, None
    while done < len(calls):
        try:
            for chunk in run_in_order(function, islice(calls, done, None), n_jobs):
                done += 1
                yield chunk
        except Exception as error:
            # Fresh workers take up the rest, for as long as that gets anywhere.
            if not is_dead_worker(error) or done == last_death:
                raise
            last_death = done


def in_turn(audits: Mapping[Any, Callable[[], Audit]], kept: str) -> dict[Any, Audit]:
    """Run one audit after another. An interrupt keeps those that have begun to give results.

    `kept` words the warning, as in "designs before {!r}".
    """
    finished: dict[Any, Audit] = {}
    for label, run in audits.items():
        try:
            finished[label] = run()
        except BaseException as error:
            if not (finished and (cause := _interruption(error))):
                raise
            warn(f"{cause}: keeping the {kept.format(label)}.")
            break
        if finished[label].interrupted:
            break
    return finished


def _interruption(error: BaseException) -> str | None:
    """What stopped the work from outside, or None if the fault lies in the work itself."""
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted"
    return "A worker died, perhaps for lack of memory" if is_dead_worker(error) else None
