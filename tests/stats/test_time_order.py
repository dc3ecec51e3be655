"""Examples in time order: recognising them, and the test that allows for them."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.model_selection import TimeSeriesSplit

import lcdlab as lab
from benchmarks.beyond_luck import in_time
from lcdlab.cli import main
from lcdlab.stats.examples.drift import variance_over_time

DAYS = pd.date_range("2024-01-01", periods=200)
RNG = np.random.default_rng(0)
LOSSES = pd.DataFrame({name: in_time.wandering(200, 0.8, RNG) ** 2 for name in "ab"}, DAYS)


def of(table, **options):
    return lab.Predictions.from_scores(table, higher_is_better=False, **options)


def ends(results):
    result = lab.compare(results, "a", "b")
    return pytest.approx((result.estimate, result.low, result.high, result.pvalue))


@pytest.mark.parametrize(
    "index",
    [
        DAYS,
        DAYS.date,
        DAYS.to_period("D"),
        DAYS.tz_localize("Europe/Paris"),
        pd.MultiIndex.from_arrays([["shop"] * 200, DAYS]),
        *(
            DAYS.strftime(form)
            for form in ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y", "%m/%d/%Y %I:%M %p")
        ),
    ],
    ids=lambda index: str(index[40]),
)
def test_dates_in_any_form_and_any_row_order_give_one_result_and_are_saved(index, tmp_path):
    results = of(LOSSES.set_axis(index).sample(frac=1, random_state=0))
    assert results.time_ordered and lab.compare(results, "a", "b").method == "diebold_mariano"
    assert ends(results).expected == ends(of(LOSSES.reset_index(drop=True), time_ordered=True))
    results.save(tmp_path / "saved.json")
    assert lab.read_predictions(tmp_path / "saved.json") == results
    assert results.select(["b"]).time_ordered


@pytest.mark.parametrize(
    "index",
    [
        range(200),
        [f"2024-{i:04}" for i in range(200)],
        [DAYS[0]] * 200,
        ["1.2.10", "1.3.11"] * 100,
        DAYS - DAYS[0],
    ],
    ids=str,
)
def test_other_labels_are_in_no_order(index):
    assert not of(LOSSES.set_axis(index)).time_ordered


def test_false_turns_it_off_and_stays_off_in_a_saved_file(tmp_path):
    results = of(LOSSES, time_ordered=False)
    assert ends(results).expected == ends(of(LOSSES.reset_index(drop=True)))
    assert results != of(LOSSES)
    results.save(tmp_path / "saved.json")
    assert not lab.read_predictions(tmp_path / "saved.json").time_ordered


def saved_as_first_version(losses, path):
    of(losses, time_ordered=False).save(path)
    text = path.read_text().replace('"version": 2', '"version": 1').replace(',"checked":null', "")
    path.write_text(text.replace(' "time_ordered": false,\n', ""))
    return path


def test_a_first_version_file_with_dates_opens_in_time_order(tmp_path):
    assert lab.read_predictions(saved_as_first_version(LOSSES, tmp_path / "a.json")) == of(LOSSES)


UNCLEAR = pd.Index(["03/04/2025", "01/05/2025", "02/06/2025", "04/01/2025"], name="day")


def test_a_first_version_file_opens_whole_if_its_dates_give_no_clear_order(tmp_path):
    losses = LOSSES[:4].set_axis(UNCLEAR)
    with pytest.warns(lab.StatisticsWarning, match="no clear order"):
        opened = lab.read_predictions(saved_as_first_version(losses, tmp_path / "a.json"))
    assert opened == of(losses, time_ordered=False)


def test_dates_need_no_clear_order_if_time_does_not_matter():
    losses = LOSSES[:4].set_axis(UNCLEAR)
    long = losses.reset_index().melt("day", var_name="model", value_name="loss")
    read = lab.read_predictions(long, higher_is_better=False, time_ordered=False)
    for results in (read, of(losses, time_ordered=False)):
        assert not results.time_ordered
        assert results.means.tolist() == pytest.approx(losses.mean().tolist())


@pytest.mark.parametrize(
    ("index", "options", "message"),
    [
        ([pd.NaT, *DAYS[1:4]], {}, "date is missing for 1"),
        (UNCLEAR, {}, "day first or the month"),
        (range(4), {"time_ordered": [3, 3, 3, 3]}, "same time"),
        (range(4), {"time_ordered": list("wxyz")}, "'z' is neither"),
        (range(4), {"time_ordered": [1, 2]}, "time_ordered has 2 entries"),
    ],
)
def test_bad_times_are_refused(index, options, message):
    with pytest.raises(ValueError, match=message):
        of(LOSSES[:4].set_axis(index), **options)


def test_the_variance_is_that_of_the_cosine_waves_written_out():
    pulls = np.array([1.0, -1, 1, -2, 2, -1, 1, -1]) / 100  # Unlike neighbours: no enlarging.
    waves = np.sqrt(2 / 8) * np.cos(np.pi * np.outer([1, 2], np.arange(8) + 0.5) / 8)
    variance, df, correlation = variance_over_time(pulls, n_periods=8)
    assert (df, correlation) == (2, 0)
    assert variance == pytest.approx(7**2 / 8 * np.mean((waves @ pulls) ** 2))


def test_the_standard_error_agrees_with_newey_west_and_with_theory():
    rng, ours, theirs = np.random.default_rng(1), [], []
    for _ in range(60):
        gap = in_time.wandering(4000, 0.7, rng)
        ours.append(lab.compare(of({"a": gap, "b": 0 * gap}, time_ordered=True), "a", "b").stderr)
        fit = sm.OLS(gap, np.ones(4000)).fit(cov_type="HAC", cov_kwds={"maxlags": 100})
        theirs.append(fit.bse[0])
    # A variance on 16 degrees of freedom, averaged 60 times, has a standard error of 4.6%.
    assert np.mean(np.square(ours)) == pytest.approx(1.7 / 0.3 / 4000, rel=0.15)
    assert np.mean(np.square(ours)) == pytest.approx(np.mean(np.square(theirs)), rel=0.2)


@pytest.mark.parametrize(
    "name",
    [
        "200 forecasts, memory 0.8, mse",
        "a year, half of it in one week",
        "1,000 digits, spells of 20",
        "40 shops on 50 days",
    ],
)
def test_equal_models_seldom_get_a_winner_and_often_would_without_the_order(name):
    setting = next(each for each in in_time.settings() if each.name == name)
    rates = setting.measure(200, np.random.default_rng(0)).set_index("method")["rejection_rate"]
    assert rates["default"] < 0.05 + 3 * np.sqrt(0.05 * 0.95 / 200) and rates["naive"] > 0.25


def test_a_clear_gap_is_found_by_every_verb():
    results = of(LOSSES.assign(b=LOSSES["b"] + 3, c=LOSSES["a"] + LOSSES["b"] + 2))
    assert lab.compare(results, "a", "b").winner == lab.best_set(results).winner == "a"
    assert lab.posterior(results, "a", "b", margin=0.5, rng=0).a_better > 0.99
    paragraph = lab.report(results).paragraph
    assert "Diebold-Mariano" in paragraph and "independent draws" not in paragraph


def test_rows_of_one_date_count_once():
    once, five_times = (lab.compare(of(pd.concat([LOSSES] * k)), "a", "b") for k in (1, 5))
    assert five_times.stderr == pytest.approx(once.stderr)


def test_clusters_that_follow_each_other_are_not_counted_twice():
    in_weeks = lab.compare(of(LOSSES, clusters=np.arange(200) // 5), "a", "b")
    assert not in_weeks.terms["has_crossing"]
    assert in_weeks.stderr == pytest.approx(lab.compare(of(LOSSES), "a", "b").stderr, rel=0.25)


@pytest.mark.parametrize("method", ["paired", "bootstrap", "permutation"])
def test_a_method_that_ignores_the_order_says_so(method):
    with pytest.warns(lab.StatisticsWarning, match="in time order"):
        lab.compare(of(LOSSES), "a", "b", method=method, n_resamples=99, rng=0)


def test_dates_add_little_to_clusters_where_time_does_not_matter():
    rng = np.random.default_rng(0)
    ratios = []
    for _ in range(20):
        table, patients = {m: rng.normal(size=1000) for m in "ab"}, rng.integers(400, size=1000)
        both, alone = (of(table, clusters=patients, time_ordered=x) for x in (True, False))
        ratios.append(lab.compare(both, "a", "b").stderr / lab.compare(alone, "a", "b").stderr)
    assert min(ratios) >= 1 - 1e-9 and np.mean(ratios) < 1.2


def test_one_long_pause_does_not_squeeze_the_other_dates():
    results = of(LOSSES.rename({DAYS[0]: pd.Timestamp("1970-01-01")}))
    assert results.marked.n_periods > 195


def test_few_dates_are_named_as_the_cause_of_a_wide_interval():
    with pytest.warns(lab.StatisticsWarning, match="only 4 different times.*time_ordered=False"):
        lab.compare(of(LOSSES.set_axis(DAYS[:4].repeat(50))), "a", "b")


def test_answers_that_are_dates_are_all_kept_and_are_no_time_order():
    gold = DAYS.astype(str)[np.arange(200) % 50]
    table = pd.DataFrame({"gold": gold, "a": gold, "b": gold[::-1]})
    results = lab.read_predictions(table, truth="gold", learner=["a", "b"])
    assert len(results) == 200 and not results.time_ordered


def test_a_tally_in_the_thousands_is_not_taken_for_a_date():
    marks = pd.DataFrame({"id": list("uvwxyz"), "a": [1, 0, 1, 1, 0, 1], "b": [0, 0, 1, 0, 1, 1]})
    tally = pd.DataFrame([["against a", "-", "1200/7300/1500"]], columns=marks.columns)
    read = lab.read_predictions(pd.concat([marks, tally]), metric="accuracy")
    assert read == lab.read_predictions(marks, metric="accuracy")


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y"])
def test_a_date_without_scores_is_not_taken_for_a_tally(form):
    table = LOSSES.reset_index(drop=True).assign(date=DAYS.strftime(form))
    table.loc[len(table) - 1, LOSSES.columns] = np.nan
    with pytest.raises(ValueError, match=r"missing|no score"):
        lab.read_predictions(table, higher_is_better=False)


def test_a_lasting_change_is_noted():
    with pytest.warns(lab.StatisticsWarning, match="drift so slowly"):
        lab.compare(of(LOSSES.assign(b=LOSSES["b"] + np.arange(200) / 10)), "a", "b")


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d.%m.%Y", "%b %d, %Y", "%Y%m%d"])
@pytest.mark.parametrize("is_long", [False, True])
def test_a_file_with_a_column_of_dates_is_in_time_order(form, is_long, tmp_path):
    table = LOSSES.rename_axis("date").reset_index().sample(frac=1, random_state=0)
    table = table.melt("date", var_name="model", value_name="loss") if is_long else table
    table.to_csv(path := tmp_path / "losses.csv", index=False, date_format=form)
    assert ends(lab.read_predictions(path, higher_is_better=False)).expected == ends(of(LOSSES))
    assert not lab.read_predictions(path, higher_is_better=False, time_ordered=False).time_ordered


@pytest.mark.parametrize(
    "times",
    [
        {"timestamp": 1_700_000_000_000 + 86_400_000 * np.arange(200)},
        {"week": np.arange(200)},
        {"when": pd.period_range("1970", periods=200, freq="Q").astype(str)},
        {"when": pd.date_range("2020-01-06", periods=200, freq="7D").strftime("%G-W%V")},
    ],
    ids=lambda times: str(next(iter(times.values()))[0]),
)
@pytest.mark.parametrize("is_long", [False, True])
def test_other_ways_to_write_the_time(times, is_long):
    table = LOSSES.reset_index(drop=True).assign(**times).sample(frac=1, random_state=0)
    table = table.melt(list(times), var_name="model", value_name="loss") if is_long else table
    assert ends(lab.read_predictions(table, higher_is_better=False)).expected == ends(of(LOSSES))


def test_a_month_that_comes_round_again_is_no_time_order():
    table = LOSSES.reset_index(drop=True).assign(month=np.arange(200) % 12)
    assert not lab.read_predictions(table, higher_is_better=False, learner=["a", "b"]).time_ordered


def test_the_times_at_which_models_were_run_are_no_time_order():
    table = LOSSES.reset_index(drop=True).rename_axis("question").reset_index()
    table = table.melt("question", var_name="model", value_name="loss")
    table["timestamp"] = pd.date_range("2025-01-01", periods=400, freq="s")
    assert not lab.read_predictions(table).time_ordered


@pytest.mark.parametrize("row", [0, 7, 199])
def test_a_stray_cell_among_the_dates_is_named(row):
    table = LOSSES.reset_index(drop=True).assign(when=DAYS.astype(str))
    table.loc[row, "when"] = "soon"
    with pytest.raises(ValueError, match="'soon' is neither"):
        lab.read_predictions(table, higher_is_better=False)


def test_two_columns_of_dates_are_asked_about():
    table = LOSSES.reset_index(drop=True).assign(born=DAYS[::-1], seen=DAYS)
    with pytest.raises(ValueError, match="time_ordered='born'"):
        lab.read_predictions(table, higher_is_better=False)
    results = lab.read_predictions(table, higher_is_better=False, time_ordered="seen")
    assert ends(results).expected == ends(of(LOSSES))


def test_the_command_finds_the_dates_and_its_advice_turns_them_off(tmp_path, capsys):
    LOSSES.rename_axis("day").to_csv(path := tmp_path / "losses.csv")
    command = ["compare", str(path), "--rows", "examples", "--lower-is-better"]
    for flags, is_ordered in [
        ([], True),
        (["--time-ordered", "day"], True),
        (["--no-time-order"], False),
    ]:
        assert main(command + flags) == 0
        printed = " ".join(capsys.readouterr().out.split())
        assert ("Diebold-Mariano" in printed) == ("pass --no-time-order" in printed) == is_ordered


DATA = lab.LCD().sample(900, rng=0)
UNEQUAL = dict(zip("ab", lab.twins("naive_bayes", handicap="defg").values(), strict=True))


def test_forward_splits_are_tested_on_each_outcome():
    scores = lab.evaluate(UNEQUAL, DATA.X, DATA.y, cv=TimeSeriesSplit(5))
    result = lab.compare(scores, "a", "b")
    pooled = {name: np.concatenate(wrong) for name, wrong in scores.outcomes.items()}
    on_test_set = lab.compare(of(pooled, time_ordered=True), "a", "b")
    assert (result.method, result.winner) == ("diebold_mariano", lab.report(scores).best.winner)
    assert result.winner == scores.means.idxmin()
    assert result.estimate == pytest.approx(on_test_set.estimate)
    assert result.stderr == pytest.approx(np.sqrt(2) * on_test_set.stderr)


def test_forward_splits_without_outcomes_name_no_winner():
    scores = lab.evaluate(UNEQUAL, DATA.X, DATA.y, cv=TimeSeriesSplit(5), scoring="f1")
    with pytest.warns(lab.StatisticsWarning, match="no interval and no winner"):
        result, own = lab.compare(scores, "a", "b", margin=0.01), lab.interval(scores, "a")
        assert lab.best_set(scores).winner is None
        assert lab.compare_all(scores).table["winner"].isna().all()
    assert (result.winner, result.pvalue, result.practical, own.low) == (
        None,
        None,
        "undecided",
        None,
    )
    assert result.estimate == pytest.approx(scores.means["a"] - scores.means["b"])
    with pytest.raises(ValueError, match="time order"):
        lab.posterior(scores, "a", "b", margin=0.01)


def test_evaluate_reads_the_dates_of_its_examples(tmp_path):
    X = pd.DataFrame(DATA.X, pd.date_range("2024-01-01", periods=900))
    one_split = [(np.arange(500), np.arange(500, 900))]
    assert (
        lab.compare(lab.evaluate(UNEQUAL, X, DATA.y, cv=one_split), "a", "b").method
        == "diebold_mariano"
    )
    newest_first = lab.evaluate(UNEQUAL, X[::-1], DATA.y[::-1], cv=[one_split[0][::-1]])
    with pytest.warns(lab.StatisticsWarning, match="rows sorted by time"):
        assert lab.compare(newest_first, "a", "b").winner is None
    lab.evaluate(UNEQUAL, X, DATA.y, rng=0).save(tmp_path / "shuffled.json")
    (doubt,) = lab.report(lab.read_scores(tmp_path / "shuffled.json")).warnings
    assert "train on later ones" in doubt
    curves = lab.learning_curves(UNEQUAL, X, DATA.y, sizes=[100, 1.0], cv=3, rng=0)
    with pytest.warns(lab.StatisticsWarning, match="train on later ones"):
        curves.compare("a", "b")


@pytest.mark.parametrize(
    "cv",
    [
        5,
        [(np.arange(0, 900, 2), np.arange(1, 900, 2))],
        lab.PairedHalves(),
        lab.NestedIntervalKFold(),
        TimeSeriesSplit(3),  # The rows are newest first.
    ],
)
def test_splits_that_train_on_later_dates_name_no_winner_unless_a_method_is_named(cv):
    X = pd.DataFrame(DATA.X, pd.date_range("2024-01-01", periods=900)[::-1])
    scores = lab.evaluate(UNEQUAL, X, DATA.y, cv=cv, rng=0)
    with pytest.warns(lab.StatisticsWarning, match="train on later ones"):
        result, own = lab.compare(scores, "a", "b"), lab.interval(scores, "a")
        assert lab.compare_all(scores).table["winner"].isna().all()
        assert len(scores) == 1 or "name no winner" in lab.report(scores).paragraph
    assert (result.winner, result.pvalue, own.low) == (None, None, None)
    assert "percentage points" in result.sentence and "%" not in result.sentence
    assert result.estimate == pytest.approx(scores.means["a"] - scores.means["b"])
    with pytest.raises(ValueError, match="train on later ones"):
        lab.posterior(scores, "a", "b", margin=0.01)
    if cv == 5:
        undated = lab.evaluate(UNEQUAL, DATA.X, DATA.y, cv=cv, rng=0)
        with pytest.warns(lab.StatisticsWarning, match="train on later ones"):
            named = lab.compare(scores, "a", "b", method="cautious")
        assert named.pvalue == lab.compare(undated, "a", "b").pvalue
