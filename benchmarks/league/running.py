"""Playing the league through joblib. Each block is saved as it ends, so a run can be resumed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import joblib
import pandas as pd

from benchmarks.league import plan
from benchmarks.league.counting import rows_of
from benchmarks.league.playing import play, prepare
from lcdlab.running import progress, run_in_order

BLOCK_SIZE = 250


def play_all(n_blocks: int, folder: Path, n_jobs: int | None = None) -> pd.DataFrame:
    """A row for each cell and design. Settings with trees, which are slow, get half the blocks."""
    prepared = saved_or_run(prepare, [(each,) for each in plan.SETTINGS], folder, n_jobs)
    rows = []
    for setting, known in zip(plan.SETTINGS, prepared, strict=True):
        count = -(-n_blocks // 2) if plan.TREE in setting.learners else n_blocks
        calls = [(setting, known.dulling, BLOCK_SIZE, number) for number in range(count)]
        rows += rows_of(setting, known, saved_or_run(play, calls, folder, n_jobs))
    return pd.DataFrame(rows)


def saved_or_run(
    function: Callable[..., Any], calls: list[tuple], folder: Path, n_jobs: int | None
) -> list[Any]:
    """Only this process writes, so the workers need not share its disk."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{function.__name__}-{joblib.hash(repr(call))}.pickle" for call in calls]
    missing = {path: call for path, call in zip(paths, calls, strict=True) if not path.exists()}
    results = progress(
        run_in_order(function, missing.values(), n_jobs), total=len(missing), unit="job"
    )
    for path, result in zip(missing, results, strict=True):
        joblib.dump(result, unfinished := path.with_suffix(".part"))
        unfinished.replace(path)
    return [joblib.load(path) for path in paths]
