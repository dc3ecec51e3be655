"""A judge's marks corrected by checked ones, and several answers to one question."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from ppi_py import ppi_mean_ci, ppi_mean_pointestimate
from scipy import stats

import lcdlab as lab
from benchmarks.beyond_luck import judged as audit

WORLD = lab.studies.JudgedReaders()
JUDGED, TRUSTED = WORLD.sample(3000, rng=0)
CHECKED = TRUSTED.sample(300, random_state=0)


def of(checked=CHECKED, table=JUDGED, **options):
    return lab.Predictions.from_scores(table, higher_is_better=True, checked=checked, **options)


@pytest.mark.parametrize("signs", [{"A": 1}, {"B": 1}, {"A": 1, "B": -1}], ids=str)
def test_it_agrees_with_ppi_python(signs):
    ours = (lab.compare if len(signs) == 2 else lab.interval)(of(), *signs)
    parts = (CHECKED, JUDGED.loc[CHECKED.index], JUDGED.drop(CHECKED.index))
    arrays = [sum(sign * part[m] for m, sign in signs.items()).to_numpy(float) for part in parts]

    weight = ours.terms["weight"]
    assert ours.estimate == pytest.approx(ppi_mean_pointestimate(*arrays, lam=weight).item())
    low, high = ppi_mean_ci(*arrays, lam=weight, alpha=0.05)
    assert ours.stderr == pytest.approx((high - low).item() / 2 / 1.959964, rel=0.005)

    # It tunes its own weight a little differently, and has no padding.
    low, high = (end.item() for end in ppi_mean_ci(*arrays, alpha=0.05))
    assert ours.estimate == pytest.approx((low + high) / 2, abs=0.15 * ours.stderr)
    assert 1 < (ours.high - ours.low) / (high - low) < 1.1


@pytest.mark.parametrize(
    ("name", "least_naive"),
    [("passes 30% and 10%, 100 of 2,000 checked", 0.9), ("20 topics, 100 of 2,000 checked", 0.2)],
)
def test_equal_models_seldom_get_a_winner(name, least_naive):
    setting = next(each for each in audit.settings() if each.name == name)
    rates = setting.measure(150, np.random.default_rng(0)).set_index("method")["rejection_rate"]
    assert rates["default"] < 0.05 + 3 * np.sqrt(0.05 * 0.95 / 150) and rates["naive"] > least_naive


def test_checks_that_show_no_mistake_still_allow_for_some():
    judged = WORLD.sample(50_000, rng=1)[0]
    result = lab.interval(of(judged[:60], judged), "A")
    # None in 60 leaves room for a judge that errs this often.
    assert result.estimate - result.low > 0.8 * stats.beta.ppf(0.975, 1, 60)


def test_a_judge_that_guesses_gets_no_weight():
    guesses = pd.DataFrame(np.random.default_rng(0).integers(2, size=(3000, 2)), columns=["A", "B"])
    result = lab.compare(of(table=guesses), "A", "B")
    alone = lab.compare(of(None, CHECKED), "A", "B")
    assert result.terms["weight"] < 0.1
    assert result.half_width == pytest.approx(alone.half_width, rel=0.06)


def test_with_every_mark_checked_the_judge_plays_no_part():
    result = lab.compare(of(TRUSTED), "A", "B")
    plain = lab.compare(of(None, TRUSTED), "A", "B", method="jackknife")
    assert (result.low, result.high) == pytest.approx((plain.low, plain.high), abs=1e-4)
    assert result.sentence.endswith("Every mark was checked.")


@pytest.mark.parametrize(
    "checked",
    [
        CHECKED.sort_index()[["B", "A"]],
        CHECKED.reindex(JUDGED.index),
        CHECKED.astype(bool).reindex(JUDGED.index),
        CHECKED.assign(remark="fine"),
        CHECKED.to_dict(),
        {name: CHECKED[name].reindex(JUDGED.index).tolist() for name in "AB"},
        pl.DataFrame({name: CHECKED[name].reindex(JUDGED.index).to_numpy() for name in "AB"}),
    ],
    ids=["sorted", "blanks", "booleans", "remarks", "mappings", "lists", "polars"],
)
def test_checked_marks_in_any_form_are_the_same(checked):
    assert of(checked) == of()


@pytest.mark.parametrize(
    ("checked", "message"),
    [
        (CHECKED[["A"]], "no column for 'B'"),
        (CHECKED[:2], "at least 3"),
        (CHECKED.set_axis(CHECKED.index.astype(str)), "labels that the judge's table lacks"),
        (pd.concat([CHECKED, CHECKED[:1]]), "labels repeat"),
        ({name: CHECKED[name].to_numpy() for name in "AB"}, "no labels"),
        (CHECKED.assign(A="right"), "must be numbers"),
        (CHECKED.assign(A=np.inf), "infinite"),
        (CHECKED["A"], "a column for each model"),
    ],
)
def test_bad_checked_marks_are_refused(checked, message):
    with pytest.raises((ValueError, TypeError), match=message):
        of(checked)


def test_checks_that_were_not_random_are_doubted():
    with pytest.warns(lab.StatisticsWarning, match="not to have been picked at random"):
        lab.compare(of(TRUSTED[JUDGED["A"] != JUDGED["B"]][:100]), "A", "B")


@pytest.mark.parametrize("method", ["mcnemar", "paired", "bootstrap", "jackknife", "permutation"])
def test_no_other_method_takes_the_judge_on_trust(method):
    with pytest.raises(ValueError, match=r"does not correct.*use 'prediction_powered'"):
        lab.compare(of(), "A", "B", method=method)


def test_the_checks_follow_the_results_everywhere(tmp_path):
    results = of()
    assert lab.compare(of(None), "A", "B").winner == "A"
    assert lab.best_set(results).winner is None and lab.report(results).best.winner is None
    assert lab.posterior(results, "A", "B", margin=0.005, rng=0).a_better < 0.95
    assert results.means["A"] == pytest.approx(lab.interval(results, "A").estimate)
    pd.testing.assert_frame_equal(results.checked, CHECKED.sort_index().astype(float))
    assert results.select(["B"]) == of(CHECKED[["B"]], JUDGED[["B"]]) != of(None, JUDGED[["B"]])
    results.save(tmp_path / "judged.json")
    assert lab.read_predictions(tmp_path / "judged.json") == results


def test_many_pairs_at_once_are_the_single_comparisons():
    results = of(CHECKED.assign(C=1 - CHECKED["A"]), JUDGED.assign(C=1 - JUDGED["A"]))
    for (a, b), row in lab.compare_all(results, correction="none").table.iterrows():
        one = lab.compare(results, a, b)
        assert (row["low"], row["high"]) == pytest.approx((one.low, one.high))


def test_checking_as_many_more_as_advised_gives_the_width():
    widths = []
    for seed in range(30):
        judged, trusted = WORLD.sample(4000, rng=seed)
        first = lab.compare(of(trusted[:100], judged), "A", "B")
        more = lab.checks_needed(first, half_width=0.035)
        widths.append(lab.compare(of(trusted[: 100 + more], judged), "A", "B").half_width)
    assert np.mean(widths) == pytest.approx(0.035, rel=0.1)
    assert lab.checks_needed(first, half_width=0.5) == 0
    halving = lab.checks_needed(first, half_width=first.half_width / 2)
    assert f"about {round(halving, -1)} more would halve" in first.sentence
    with pytest.raises(ValueError, match="Even checking all 4,000"):
        lab.checks_needed(first, half_width=0.005)


def test_several_answers_to_a_question_count_as_one():
    setting = next(each for each in audit.settings() if each.name == "20 answers to 200 questions")
    rates = setting.measure(100, np.random.default_rng(0)).set_index("method")["rejection_rate"]
    assert rates["default"] < 0.05 + 3 * np.sqrt(0.05 * 0.95 / 100) < rates["naive"]


def test_every_way_to_give_several_answers_has_the_error_of_their_averages():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"question": np.arange(50).repeat(4), "sample": np.tile(range(4), 50)})
    answers = table.assign(y="p", A=rng.choice(["p", "q"], 200), B=rng.choice(["p", "q"], 200))
    answers.loc[:99, "y"] = "q"
    marks = table.assign(**{name: answers[name] == answers["y"] for name in "AB"})
    averages = marks.groupby("question")[["A", "B"]].mean()
    for results in [
        lab.read_predictions(marks, higher_is_better=True),
        lab.read_predictions(marks.rename(columns={"sample": "sample_id"}), higher_is_better=True),
        lab.read_predictions(answers, truth="y", metric="accuracy"),
        of(None, marks.set_index("question")[["A", "B"]]),
        of(None, marks.set_index(["question", "sample"])),
        of(None, marks.set_index(["question", "sample"]).rename_axis(["question", "attempt_id"])),
    ]:
        stderr = lab.compare(results, "A", "B").stderr
        assert stderr == pytest.approx(stats.sem(averages["A"] - averages["B"]))


def test_other_labels_that_repeat_are_noted_or_kept_beside_a_time_order():
    index = pd.MultiIndex.from_product([range(30), range(100)], names=["topic", "question"])
    results = of(None, JUDGED.set_axis(index))
    assert results.clusters is None and "'topic' puts the examples in 30 groups" in repr(results)
    by_question = JUDGED.set_axis(index.get_level_values("question"))
    assert "in 100 clusters, in time order" in of(None, by_question, time_ordered=True).heading


def test_averaged_marks_that_are_all_high_allow_for_a_question_that_always_fails():
    averages = {"A": [1.0] * 40 + [0.9] * 10}
    result = lab.interval(of(None, averages), "A")
    answers = pd.DataFrame({"A": np.arange(500) % 10 < 10 * np.repeat(averages["A"], 10)})
    by_answer = of(None, answers.set_axis(pd.Index(np.arange(50).repeat(10), name="question")))
    assert len(by_answer) == 50 and lab.interval(by_answer, "A").low == pytest.approx(result.low)
    assert result.high <= 1 and result.low < 0.98 * (1 - 0.8 * stats.beta.ppf(0.975, 1, 50))


def test_a_judge_on_a_shorter_scale_is_as_useful():
    in_percent, plain = lab.compare(of(100 * CHECKED), "A", "B"), lab.compare(of(), "A", "B")
    assert (in_percent.estimate, in_percent.stderr) == pytest.approx(
        (100 * plain.estimate, 100 * plain.stderr)
    )
