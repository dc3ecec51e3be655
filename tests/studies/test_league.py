from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import lcdlab as lab
from benchmarks.league import counting, page, plan, playing, running, scoring

ROOT = Path(lab.__file__).parents[1]
SETTING = plan.Setting("LCD, 10% zeros", 100, False, (plan.LEAST_SQUARES, plan.NAIVE_BAYES), "")
LEAGUE = page.read_league()


@pytest.fixture(scope="module")
def rows():
    prepared = playing.prepare(SETTING)
    block = playing.play(SETTING, prepared.dulling, 400, 0)
    table = pd.DataFrame(counting.rows_of(SETTING, prepared, [block]))
    return table.query("design == '10-fold'").set_index(["kind", "learner"])


def test_the_league_agrees_with_an_audit(rows):
    row = rows.loc["some hidden", plan.NAIVE_BAYES]
    twins, world = lab.twins("naive_bayes", handicap="ef"), lab.LCD(zero_share=0.1)
    audit = lab.audit(twins, world=world, n=100, target_draws=200, rng=0)
    assert row["target"] == pytest.approx(audit.target.value, abs=0.005)
    for ours, theirs in [("plain", "paired"), ("corrected",) * 2, ("cautious",) * 2]:
        coverage, width = audit.table.loc[theirs, ["coverage", "mean_width"]]
        stderr = np.sqrt(coverage * (1 - coverage) * (1 / 400 + 1 / 2000))
        assert row[f"coverage_{ours}"] == pytest.approx(coverage, abs=4 * stderr + 1 / 400)
        assert row[f"width_{ours}"] == pytest.approx(width, rel=0.1)


def test_tuned_learners_are_equal(rows):
    assert abs(rows.loc[(counting.TUNED, plan.NAIVE_BAYES), "target"]) < 0.004


def test_its_metrics_are_scikit_learns():
    rng = np.random.default_rng(0)
    y, decisions = rng.random(50) < 0.3, rng.normal(size=50).round(1)
    values = rng.normal(size=50)
    expected = {
        "error rate": metrics.zero_one_loss(y, decisions > 0),
        "balanced accuracy": metrics.balanced_accuracy_score(y, decisions > 0),
        "F1": metrics.f1_score(y, decisions > 0),
        "ROC AUC": metrics.roc_auc_score(y, decisions),
        "log loss": metrics.log_loss(y, 1 / (1 + np.exp(-decisions))),
    }
    of_values = {
        "MSE": metrics.mean_squared_error(values, decisions),
        "MAE": metrics.mean_absolute_error(values, decisions),
        "RMSE": metrics.root_mean_squared_error(values, decisions),
        "R2": metrics.r2_score(values, decisions),
    }
    found = {
        name: scorer(y if name in expected else values, decisions)
        for name, scorer in scoring.SCORERS.items()
    }
    assert found == pytest.approx(expected | of_values)


@pytest.mark.parametrize("first_positive", [60, 77, 89])
def test_its_stratified_folds_share_out_each_class(first_positive):
    folds = playing.splits_of(SETTING._replace(stratified=True), seed=0)[10][:10]
    assert lab.Design.from_splits(folds).n_folds == 10
    assert np.ptp([np.sum(test >= first_positive) for _, test in folds]) <= 1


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


def test_the_data_file_has_every_setting_in_its_half():
    found = set(LEAGUE[["world", "n", "stratified", "role"]].itertuples(index=False, name=None))
    assert found == {(s.world, s.n, s.stratified, s.role) for s in plan.SETTINGS}


def test_the_page_quotes_the_data_files():
    text = (ROOT / "docs/league.md").read_text(encoding="utf-8")
    assert [name for name, table in page.tables().items() if table not in text] == []


def lesson(name):
    return (ROOT / "lcdlab/course/lessons" / name / "lesson.md").read_text(encoding="utf-8")


def test_lessons_5_and_7_quote_the_data_file():
    errors = LEAGUE.query("role == 'confirm' and metric == 'error rate'")
    alone = errors.query("kind == 'alone' and design == '10-fold'")
    assert f"in {len(alone)} cases" in lesson("05_cross_validation")
    for method in ("plain", "cautious"):
        assert f"{alone[f'coverage_{method}'].min():.0%} in the worst" in lesson(
            "05_cross_validation"
        )

    text = lesson("07_repeated_splits")
    rows = [("10-fold", "plain")]
    rows += [
        (d, m)
        for d in ("10-fold", "3 x 10-fold", "10 x 10-fold")
        for m in ("corrected", "cautious")
    ]
    for design, method in rows:
        cells = errors[(errors["kind"] != "alone") & (errors["design"] == design)]
        alarms, least = cells[f"alarms_{method}"].max(), cells[f"coverage_{method}"].min()
        power = cells[f"power_{method}"].mean()
        assert f"{method} | {alarms:.0%} | {least:.0%} | {power:.0%} |" in text
        assert f"in {len(cells)} cases" in text
