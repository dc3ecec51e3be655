"""What the benchmarks share: CPU time on one thread, peak memory, and the gate that judges them.

A benchmark yields a `Figure` for each thing that it measures. A ratio to a baseline fails when it
falls too far below its record in ratios.csv. A goal is printed beside it, and fails nothing.
"""

import csv
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

RECORD = Path(__file__).with_name("ratios.csv")
# How far below its record a ratio may fall. docs/speed.md shows how much runs differ by luck.
ALLOWANCE = 0.3


class Figure(NamedTuple):
    """One line of the report. With neither `ratio` nor `limit`, it is only for information."""

    label: str
    text: str
    ratio: float | None = None
    goal: float | None = None
    limit: str = ""
    within_limit: bool = True


def speed_up(label: str, plain: float, fast: float, *, goal: float | None = None) -> Figure:
    """A ratio for the gate to guard, from the seconds of the baseline and of lcdlab."""
    return Figure(label, times_faster(plain, fast), plain / fast, goal)


def judge(figure: Figure, recorded: Mapping[str, float]) -> tuple[bool, list[str]]:
    """Whether the figure passes, and what to print beside it."""
    passes, remarks = figure.within_limit, []
    if figure.limit:
        remarks.append(f"limit {figure.limit}: {'kept' if passes else 'FAILED'}")
    if figure.ratio is not None and figure.label not in recorded:
        # Otherwise a new label would escape the gate.
        passes = False
        remarks.append("FAILED, with no record: run make bench ARGS=--record")
    elif figure.ratio is not None:
        floor = recorded[figure.label] * (1 - ALLOWANCE)
        held = figure.ratio >= floor
        passes &= held
        remarks.append(
            f"record {in_brief(recorded[figure.label])}, floor {in_brief(floor)}: "
            f"{'held' if held else 'FAILED'}"
        )
    if figure.ratio is not None and figure.goal is not None:
        remarks.append(
            f"goal {figure.goal:,}: {'met' if figure.ratio >= figure.goal else 'not met'}"
        )
    return passes, remarks


def gate(figures: Iterable[Figure], recorded: Mapping[str, float]) -> bool:
    """Print every figure as it comes, and say whether they all passed."""
    passed = True
    for figure in figures:
        passes, remarks = judge(figure, recorded)
        print(f"{figure.label:<58}{figure.text}", *(f" [{each}]" for each in remarks), flush=True)
        passed &= passes
    return passed


def recorded_ratios(path: Path = RECORD) -> dict[str, float]:
    with path.open(encoding="utf-8", newline="") as file:
        return {row["label"]: float(row["median"]) for row in csv.DictReader(file)}


def cpu_time(
    work: Callable[[], Any], *, repeats: int = 1, clock: Callable[[], float] = time.process_time
) -> tuple[float, Any]:
    """The median seconds of `repeats` calls, and the last call's result."""
    seconds = []
    with threadpool_limits(1):
        for _ in range(repeats):
            start = clock()
            result = work()
            seconds.append(clock() - start)
    return statistics.median(seconds), result


def race(
    plain: Callable[[], Any], fast: Callable[[], Any], *, rounds: int = 1, repeats: int = 3
) -> tuple[tuple[float, Any], tuple[float, Any]]:
    """`cpu_time` of each. They take turns, since a machine's speed drifts even in CPU time."""
    plain_runs, fast_runs = [], [cpu_time(fast, repeats=repeats)]
    for _ in range(rounds):
        plain_runs.append(cpu_time(plain))
        fast_runs.append(cpu_time(fast, repeats=repeats))
    return _middle(plain_runs), _middle(fast_runs)


def _middle(runs: list[tuple[float, Any]]) -> tuple[float, Any]:
    return statistics.median(seconds for seconds, _ in runs), runs[-1][1]


def memory_of(label: str, statement: str, *, most: int | None = None, setup: str = "") -> Figure:
    """The time and memory of `statement` in a fresh process, which may use `most` megabytes."""
    seconds, megabytes = in_fresh_process(statement, setup=setup)
    text = f"{seconds:.2f} s, {megabytes:.0f} MB"
    if most is None:
        return Figure(label, text)
    return Figure(label, text, limit=f"{most:,} MB", within_limit=megabytes < most)


def in_fresh_process(statement: str, *, setup: str = "") -> tuple[float, float]:
    """CPU seconds of `statement`, and the peak megabytes of a process that does nothing else."""
    program = (
        "import numpy as np, lcdlab as lab\n"
        "from benchmarks.measuring import cpu_time, peak_megabytes\n"
        f"{setup}\n"
        f"print(cpu_time(lambda: {statement})[0], peak_megabytes())"
    )
    output = subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.PIPE)
    seconds, megabytes = map(float, output.stdout.split())
    return seconds, megabytes


def peak_megabytes() -> float:
    # Linux's high-water mark. getrusage would report the parent's if that were higher.
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) * 1024 / 1e6


def times_faster(plain: float, fast: float) -> str:
    return f"{in_brief(plain / fast)}x ({_duration(plain)} against {_duration(fast)})"


def in_brief(ratio: float) -> str:
    """To three significant figures."""
    return f"{float(f'{ratio:.3g}'):,g}"


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
