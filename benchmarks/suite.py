"""Checking the benchmarks against their record, and making a new record.

A benchmark is a module with `ratios()`, `other_figures()` or both, each of which yields figures.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.league import page
from benchmarks.measuring import RECORD, Figure, gate, in_brief, recorded_ratios

NAMES = (
    "audits",
    "experiment",
    "resampling",
    "many_data_sets",
    "reading",
    "panels",
    "lecture",
    "lessons",
)
PAGE = Path(__file__).parents[1] / "docs" / "speed.md"


def check(names: Sequence[str]) -> bool:
    passed = [_apart(_passes, name) for name in names]
    failed = [name for name, passes in zip(names, passed, strict=True) if not passes]
    print(f"Failed: {', '.join(failed)}." if failed else "All passed.")
    return not failed


def record(names: Sequence[str], n_runs: int) -> None:
    """The other benchmarks keep their records."""
    runs = []
    for run in range(n_runs):
        for name in names:
            print(f"Run {run + 1} of {n_runs}: {name}", flush=True)
            runs += [(name, figure) for figure in _apart(_ratios, name)]
    records = updated(pd.read_csv(RECORD), runs)
    records.to_csv(RECORD, index=False, float_format="%.4g")
    page.rewrite(PAGE, {"ratios": as_table(pd.read_csv(RECORD))})


def updated(records: pd.DataFrame, runs: Iterable[tuple[str, Figure]]) -> pd.DataFrame:
    """`records`, with new rows for each benchmark that has run."""
    columns = ["benchmark", "label", "ratio", "goal"]
    rows = [(name, each.label, each.ratio, each.goal) for name, each in runs]
    measured = pd.DataFrame(rows, columns=columns).astype({"ratio": float, "goal": float})
    new = (
        measured.dropna(subset="ratio")
        .groupby(["benchmark", "label"], sort=False, as_index=False)
        .agg(
            median=("ratio", "median"),
            lowest=("ratio", "min"),
            highest=("ratio", "max"),
            goal=("goal", "first"),
        )
    )
    kept = records[~records["benchmark"].isin(new["benchmark"])]
    both = pd.concat([kept, new]) if len(kept) else new
    return both.sort_values("benchmark", key=lambda names: names.map(NAMES.index), kind="stable")


def as_table(records: pd.DataFrame) -> str:
    rows = []
    for row in records.itertuples():
        goal = "" if pd.isna(row.goal) else in_brief(row.goal)
        goal += ", **not met**" if row.median < row.goal else ""
        spread = f"{in_brief(row.lowest)}–{in_brief(row.highest)}"
        rows.append([row.label, in_brief(row.median), spread, goal])
    return page.markdown(["Work", "Times faster", "Runs", "Goal"], rows)


def _apart(function: Callable[[str], Any], name: str) -> Any:
    """In a fresh process, so that no benchmark warms another's caches."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(function, name).result()


def _figures(name: str, *parts: str) -> Iterator[Figure]:
    benchmark = import_module(f"benchmarks.{name}")
    for part in parts:
        if hasattr(benchmark, part):
            yield from getattr(benchmark, part)()


def _passes(name: str) -> bool:
    return gate(_figures(name, "ratios", "other_figures"), recorded_ratios())


def _ratios(name: str) -> list[Figure]:
    return list(_figures(name, "ratios"))
