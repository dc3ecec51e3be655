import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lcdlab as lab
from benchmarks.league import choosing, counting, page, plan, playing, running
from lcdlab.stats.choosing import find_method
from lcdlab.studies.splits.judging import Judge
from lcdlab.studies.splits.trials import Chunk

SETTING = plan.Setting("default", "naive Bayes", 100, gaps=(10,))
DESIGNS = ["5-fold", "2 x 5-fold", "nested, 1 x 4-fold"]


def test_the_league_agrees_with_an_audit():
    block = playing.play(SETTING, {0: "", 10: "g"}, DESIGNS, 600, 0)
    rows = pd.DataFrame(counting.rows_of(SETTING, {0: "", 10: "g"}, [block]))
    for design, method in [("2 x 5-fold", "paired"), ("nested, 1 x 4-fold", "nested_cv")]:
        row = rows.set_index(["gap", "design", "method"]).loc[10, design, method]
        options = {"cv": plan.DESIGNS[design], "methods": method, "target_draws": 100}
        audit = lab.audit(lab.twins("naive_bayes", handicap="g"), n=100, rng=0, **options)
        assert row["target"] == pytest.approx(audit.target.value, abs=0.007)
        for ours, theirs in [("coverage", "coverage"), ("rate", "rejection_rate")]:
            expected = audit.table.loc[method, theirs]
            stderr = np.sqrt(expected * (1 - expected) * (1 / 600 + 1 / 2000))
            assert row[ours] == pytest.approx(expected, abs=4 * stderr)


def test_designs_share_their_splits():
    layouts, places, splits = playing.shared_splits(["5-fold", "2 x 5-fold"], 50, seed=0)
    assert len(splits) == 10 and places["5-fold"] == places["2 x 5-fold"][:5]
    assert layouts["2 x 5-fold"].n_repeats == 2


def test_another_level_is_what_the_method_gives_at_that_level():
    chunk = Chunk(np.random.default_rng(0).random((2, 50, 10)), np.empty(0), np.empty(0))
    method, design = find_method("corrected"), lab.Design.k_fold(10)
    at_95, at_85 = (Judge("", method, design, c).verdicts(chunk) for c in (0.95, 0.85))
    for field in ("low", "high", "rejected"):
        np.testing.assert_allclose(counting.at_level(at_95, 85, df=9)[field], at_85[field])


def test_the_oracle_has_the_power_of_a_z_test():
    estimates = np.random.default_rng(0).normal(-0.02, 0.01, 20_000)
    assert counting.oracle_power(estimates, -0.02) == pytest.approx(stats.norm.sf(-0.04), abs=0.02)


def test_a_run_resumes_where_it_stopped(tmp_path):
    ran, stop_at = [], [2]

    def square(x):
        if x in stop_at:
            raise KeyboardInterrupt
        ran.append(x)
        return x * x

    calls = [(x,) for x in range(4)]
    with pytest.raises(KeyboardInterrupt):
        running.saved_or_run(square, calls, tmp_path, None)
    stop_at.clear()
    assert running.saved_or_run(square, calls, tmp_path, None) == [0, 1, 4, 9]
    assert ran == [0, 1, 2, 3]


def test_the_choice_ignores_confirming_cells_and_procedures_that_break_their_level():
    alarms_and_power = {"reckless": (0.2, 0.9), "sound": (0.04, 0.3), "timid": (0.0, 0.1)}
    cells = pd.DataFrame(
        {"design": "d", "method": method, "level": 95, "fits": 10, "trials": 1000, "role": role}
        | {"gap": gap, "coverage": 0.95, "width": 0.1, "oracle": 0.5}
        | {"rate": power if gap else alarms + 0.5 * ((role, method) == ("confirm", "sound"))}
        for method, (alarms, power) in alarms_and_power.items()
        for role in ("choose", "confirm")
        for gap in (0, 2)
    )
    assert choosing.choose(cells, 10) == ("d", "sound", 95)


def test_the_page_and_lesson_7_quote_the_data_file():
    root = Path(lab.__file__).parents[1]
    league = pd.read_csv(root / "docs/league.csv", dtype={"gap": str})
    text = (root / "docs/league.md").read_text(encoding="utf-8")
    assert [name for name, table in page.tables(league).items() if table not in text] == []

    fast = choosing.cells_of_pairs(league[league["learner"].isin(plan.FAST_LEARNERS)])
    measured = {
        f"| {r.fits} | {r.false_alarms:.0%} | {r.missed} | {r.power_2:.0%} |"
        for r in choosing.standings(fast[fast["level"] == 95]).itertuples()
    }
    lesson = (root / "lcdlab/course/lessons/07_repeated_splits/lesson.md").read_text("utf-8")
    quoted = re.findall(r"\| \d+ \| \d+% \| \d+ \| \d+% \|", lesson)
    assert len(quoted) == 8 and set(quoted) <= measured
