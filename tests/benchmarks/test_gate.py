"""The gate of `make bench`, on invented figures. Nothing here is timed."""

import sys
from importlib import import_module
from types import SimpleNamespace

import pandas as pd
import pytest

from benchmarks import __main__ as command
from benchmarks import measuring, suite
from benchmarks.measuring import Figure, gate, speed_up


@pytest.mark.parametrize(
    ("figure", "passes", "printed"),
    [
        (speed_up("work", 71, 1), True, "record 100, floor 70: held"),
        (speed_up("work", 69, 1), False, "floor 70: FAILED"),
        (speed_up("work", 100, 1, goal=800), True, "goal 800: not met"),
        (speed_up("work", 50, 1, goal=10), False, "goal 10: met"),
        (speed_up("work", float("nan"), 1), False, "FAILED"),
        (speed_up("renamed", 100, 1), False, "no record"),
        (Figure("memory", "9 MB", limit="8 MB", within_limit=False), False, "limit 8 MB: FAILED"),
        (Figure("memory", "7 MB", limit="8 MB"), True, "limit 8 MB: kept"),
    ],
)
def test_a_fall_or_a_broken_limit_fails_and_a_missed_goal_does_not(figure, passes, printed, capsys):
    assert gate([figure, Figure("later", "for information")], {"work": 100}) is passes
    first, second = capsys.readouterr().out.splitlines()
    assert printed in first and second.startswith("later")


@pytest.mark.parametrize(("share", "status"), [(1.0, 0), (0.5, 1)])
def test_the_command_exits_by_the_gate(share, status, monkeypatch):
    figures = [speed_up(k, share * ratio, 1) for k, ratio in measuring.recorded_ratios().items()]
    monkeypatch.setitem(sys.modules, "benchmarks.audits", SimpleNamespace(ratios=lambda: figures))
    monkeypatch.setattr(suite, "_apart", lambda function, name: function(name))
    monkeypatch.setattr(sys, "argv", ["benchmarks", "audits"])
    with pytest.raises(SystemExit) as exited:
        command.main()
    assert exited.value.code == status


@pytest.mark.parametrize("name", suite.NAMES)
def test_every_benchmark_gives_figures_and_its_ratios_have_a_record(name):
    benchmark = import_module(f"benchmarks.{name}")
    assert hasattr(benchmark, "ratios") or hasattr(benchmark, "other_figures")
    assert hasattr(benchmark, "ratios") == (name in set(pd.read_csv(measuring.RECORD)["benchmark"]))


def test_a_new_record_is_the_median_and_leaves_other_benchmarks_alone():
    before = pd.read_csv(measuring.RECORD)
    runs = [("audits", speed_up("work", ratio, 1, goal=5)) for ratio in (9, 2, 3)]
    after = suite.updated(before, [*runs, ("audits", Figure("note", "no ratio"))])
    assert after.iloc[0].tolist() == ["audits", "work", 3, 2, 9, 5]
    others = before.query("benchmark != 'audits'")
    assert after.iloc[1:].reset_index(drop=True).equals(others.reset_index(drop=True))
    assert "| work | 3 | 2–9 | 5, **not met** |" in suite.as_table(after)


def test_the_page_shows_the_record():
    records = pd.read_csv(measuring.RECORD)
    assert suite.as_table(records) in suite.PAGE.read_text(encoding="utf-8")
