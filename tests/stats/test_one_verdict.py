"""`compare`, `compare_all`, `best_set`, the report, its diagram and the command all agree."""

import re
from itertools import permutations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy import stats

import lcdlab as lab
from lcdlab.cli import main

pytestmark = pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
SEEDED = {"n_resamples": 399, "rng": 3}


def on_splits(m, rng):
    noise = rng.choice([0.004, 0.02], m)
    table = rng.normal(0.5 + rng.normal(0, 0.025, m), noise, (10, m))
    design = lab.Design(n_splits=10, n_folds=10, train_sizes=[4500] * 10, test_sizes=[500] * 10)
    return lab.Scores(table, higher_is_better=bool(rng.integers(2)), design=design)


def on_datasets(m, rng):
    n = rng.integers(5, 30)
    gaps = rng.normal(rng.normal(0, 0.02, m), rng.choice([0.005, 0.03], m), (n, m))
    table = rng.uniform(0.3, 0.7, (n, 1)) + gaps * (rng.random((n, m)) < rng.uniform(0.5, 1.5))
    return lab.Benchmark(table.round(2), higher_is_better=bool(rng.integers(2)))


def on_examples(metric, *, one_has_runs=False):
    def draw(m, rng):
        y = rng.integers(2, size=300)
        shared = y ^ (rng.random(300) < 0.1)
        said = {name: shared ^ (rng.random(300) < rng.uniform(0, 0.1)) for name in range(m)}
        if one_has_runs:
            said[0] = {run: shared ^ (rng.random(300) < 0.05) for run in range(3)}
        return lab.Predictions(y, said, metric=metric)

    return draw


KINDS = {
    "splits": on_splits,
    "data sets": on_datasets,
    "right or wrong": on_examples("accuracy"),
    "f1": on_examples("f1"),
    "bootstrap": on_examples("f1"),
    "runs": on_examples("error", one_has_runs=True),
}
EVERY_KIND = pytest.mark.parametrize("kind", KINDS)


def options_for(kind):
    return SEEDED | {"method": "bootstrap" if kind == "bootstrap" else None}


def joined_in_the_diagram(benchmark):
    ax, ranks = lab.plots.critical_difference(benchmark), lab.friedman(benchmark).mean_ranks
    bars = [line.get_xdata() for line in ax.lines if line.get_gid() == "bar"]
    plt.close(ax.figure)
    return {name for name, rank in ranks.items() if any(b[0] <= rank <= b[-1] for b in bars)}


@EVERY_KIND
def test_two_learners_get_the_verdict_of_compare_everywhere(kind):
    rng, seen = np.random.default_rng(0), set()
    for _ in range(40):
        results, margin = KINDS[kind](2, rng), rng.choice([0.005, 0.02, 0.05, 0.1])
        options = {"margin": margin, **options_for(kind)}
        pairs = {a: lab.compare(results, a, b, **options) for a, b in permutations([0, 1])}
        report, table = lab.report(results, **options), lab.compare_all(results, **options).table
        assert pairs[0].winner == pairs[1].winner == report.best.winner == table["winner"].item()
        assert report.practical == {name: pair.practical for name, pair in pairs.items()}
        assert report.practical == lab.best_set(results, **options).practical
        assert table["practical"].item() == pairs[0].practical
        assert set(report.within_margin) == {name for name in pairs if pairs[name].no_worse}
        assert ("is the best" in report.verdict) == (pairs[0].winner is not None)
        assert pairs[0].winner is None or "cannot tell" not in " ".join(repr(report).split())
        seen |= {pairs[0].winner, *report.practical.values()}
    assert seen >= {None, "equivalent", "undecided"} and seen & {0, 1}


@EVERY_KIND
def test_many_learners_get_no_verdict_that_compare_would_not_give(kind):
    rng, ruled_out, options = np.random.default_rng(1), 0, options_for(kind)
    for _ in range(25):
        results = KINDS[kind](rng.integers(3, 6), rng)
        report = lab.report(results, margin=0.02, **options)
        best, names = report.best, results.learners
        wins = {
            p for p in permutations(names, 2) if lab.compare(results, *p, **options).winner == p[0]
        }
        for name in set(names) - set(best.candidates):
            assert any((rival, name) in wins for rival in names)
            assert best.winner is None or (best.winner, name) in wins
            ruled_out += 1
        assert report.undecided == [n for n, v in report.practical.items() if v == "undecided"]
        assert not set(best.that_are("worse")) & {*best.candidates, *best.within_margin}
        assert best.that_are("better") in ([], [best.winner])
    assert ruled_out > 10


def test_on_data_sets_the_best_set_the_pairs_and_the_diagram_are_one():
    rng, winners = np.random.default_rng(2), 0
    for _ in range(150):
        results = on_datasets(rng.integers(2, 6), rng)
        best, table = lab.best_set(results), lab.compare_all(results).table
        wins = [(w, a + b - w) for (a, b), w in table["winner"].items() if w is not None]
        unbeaten = set(results.learners) - {loser for _, loser in wins}
        beat_all = [n for n in unbeaten if sum(w == n for w, _ in wins) == len(best.table) - 1]
        assert [best.winner] == (beat_all or [None])
        assert set(best.candidates) == unbeaten or len(unbeaten) == 1
        if best.winner is not None and (winners := winners + 1) <= 15:
            assert best.winner not in joined_in_the_diagram(results)
    assert winners > 15


def test_a_winner_must_beat_every_rival_itself():
    # Wins by ranks need not chain: a beats b and b beats c, but a loses heavily to c at times.
    place, spread = np.arange(100), np.linspace(0, 0.1, 100)
    a_over_b, b_over_c = np.where([place < 15, place >= 85], -9, 1) + spread
    table = {"a": a_over_b, "b": np.zeros(100), "c": -b_over_c}
    results = lab.Benchmark(table, higher_is_better=True)
    assert lab.compare_all(results).table["winner"].tolist() == ["a", None, "b"]
    best = lab.best_set(results)
    assert set(best.candidates) == {"a", "c"} and "cannot tell it from c" in repr(best)


def won_and_lost(won, lost, n):
    new, old = np.ones((2, n))
    old[:won], new[won : won + lost] = 0, 0
    return lab.Predictions.from_scores({"new": new, "old": old}, higher_is_better=True)


def test_61_wins_against_42_name_no_winner():
    assert stats.binomtest(61, 103, alternative="greater").pvalue < 0.05
    assert stats.binomtest(61, 103).pvalue > 0.05
    assert "cannot tell" in lab.report(won_and_lost(61, 42, 1000)).verdict


def test_100_won_and_124_lost_are_undecided(tmp_path, capsys):
    results = won_and_lost(100, 124, 5000)
    report = lab.report(results, margin=0.01)
    assert lab.compare(results, "new", "old", margin=0.01).practical == "undecided"
    assert report.practical == {"old": "undecided", "new": "undecided"}
    results.save(tmp_path / "results.json")
    main(["compare", str(tmp_path / "results.json"), "--margin", "0.01"])
    assert capsys.readouterr().out == f"{report}\n"


def test_one_of_two_equal_learners_is_named_no_more_often_than_the_level():
    rng, n_trials = np.random.default_rng(0), 600
    tables = rng.normal(size=(n_trials, 10, 2))
    scores = (lab.Scores(table, higher_is_better=True) for table in tables)
    named = sum(lab.best_set(each, method="paired").winner is not None for each in scores)
    assert named == np.sum(stats.ttest_rel(*tables.T).pvalue <= 0.05)
    assert stats.binomtest(named, n_trials, 0.05).pvalue > 0.001


def copy_and_near_copy(kind):
    rng = np.random.default_rng(0)
    if kind in ("f1", "accuracy"):
        y = rng.integers(2, size=5000)
        old = y ^ (rng.random(5000) < 0.1)
        near = old ^ (np.arange(5000) == np.argmax(old == y))
        return lab.Predictions(y, {"old": old, "copy": old, "near": near}, metric=kind)
    old = rng.binomial(500, 0.02, 10) / 500
    table = {"old": old, "copy": old, "near": old + (np.arange(10) == 0) / 500}
    if kind == "data sets":
        return lab.Benchmark(table, higher_is_better=False)
    design = lab.Design(n_splits=10, n_folds=10, train_sizes=[4500] * 10, test_sizes=[500] * 10)
    return lab.Scores(table, higher_is_better=False, design=design, metric="error rate")


@pytest.mark.parametrize("kind", ["accuracy", "f1", "splits", "data sets"])
@pytest.mark.parametrize("other", ["copy", "near"])
def test_a_copy_is_as_equivalent_as_one_with_an_extra_mistake(kind, other):
    results, options = copy_and_near_copy(kind).select(["old", other]), {"margin": 0.01, **SEEDED}
    assert lab.compare(results, other, "old", **options).practical == "equivalent"
    assert set(lab.report(results, **options).practical.values()) == {"equivalent"}
    for baseline in (None, "old", other):
        table = lab.compare_all(results, baseline=baseline, **options).table
        assert table["practical"].tolist() == ["equivalent"]


def test_a_copy_is_not_equivalent_by_decree():
    marks = {"a": [1, 0] * 10, "copy": [1, 0] * 10, "poor": [0] * 20}
    results = lab.Predictions.from_scores(marks, higher_is_better=True)
    assert lab.compare(results, "a", "copy", margin=0.01).practical == "undecided"
    assert lab.best_set(results, margin=0.01).practical["copy"] == "undecided"
    with_margin, without = lab.compare_all(results, margin=0.01), lab.compare_all(results)
    assert with_margin.table["practical"]["a", "copy"] == "undecided"
    assert with_margin.table["adjusted"]["a", "poor"] == without.table["adjusted"].item()


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("kind", [lab.Benchmark, lab.Scores])
def test_the_verdict_names_a_missing_leader(kind, sign):
    table = np.random.default_rng(0).normal([0.9, 0.7, 0.5, 0.3], 0.01, (10, 4))
    table[3, 0] = table[5, 3] = np.nan
    columns = dict(zip(["top", "next", "third", "poor"], sign * table.T, strict=True))
    design = {"design": lab.Design.k_fold(10)} if kind is lab.Scores else {}
    results = kind(columns, higher_is_better=sign > 0, **design)
    said = "This leaves out top and poor for a missing score, although top had a better mean"
    report = lab.report(results)
    assert "next is the best of these 2" in report.verdict and said in report.verdict
    assert said in report.paragraph and said in lab.report({"score": results}).paragraph
    assert said in lab.compare_all(results).explain().conclusion
    assert "although" not in lab.best_set(results.select(["next", "third", "poor"])).verdict


def test_a_report_with_a_bootstrap_is_always_the_same(tmp_path, capsys):
    results = KINDS["bootstrap"](2, np.random.default_rng(0))
    for rng in (None, np.random.default_rng(1)):
        report = lab.report(results, method="bootstrap", margin=0.02, rng=rng)
        assert report.to_html() == report.to_html() and repr(report) == repr(report)
        # The bound and the pair's interval rest on the same resamples.
        assert report.table["behind_at_most"].iloc[1] == pytest.approx(report.pair.high, abs=1e-12)
    again = lab.report(results, method="bootstrap")
    assert repr(again) == repr(lab.report(results, method="bootstrap"))
    results.save(tmp_path / "results.json")
    main(["compare", str(tmp_path / "results.json"), "--method", "bootstrap"])
    assert capsys.readouterr().out == f"{again}\n"


def allowing_no_test(kind, m):
    rng = np.random.default_rng(0)
    if kind == "max_error":
        said = {name: rng.normal(0, 1 + 5 * name, 100) for name in range(m)}
        return lab.Predictions(np.zeros(100), said, metric=kind)
    y = np.arange(100) == 0
    said = {name: np.where(y, 1 - name / m, rng.random(100)) for name in range(m)}
    return lab.Predictions(y, said, metric=kind)


@pytest.mark.parametrize("m", [2, 3])
@pytest.mark.parametrize("kind", ["max_error", "roc_auc"])
def test_results_that_allow_no_test_name_no_winner_and_say_why(kind, m, tmp_path, capsys):
    results = allowing_no_test(kind, m)
    pair = lab.compare(results, 0, 1, margin=0.01)
    (reason,) = pair.notes
    assert (pair.low, pair.winner, pair.practical, pair.no_worse) == (
        None,
        None,
        "undecided",
        False,
    )
    pairs, best = lab.compare_all(results, margin=0.01), lab.best_set(results, margin=0.01)
    assert pairs.table["winner"].isna().all() and len(best.candidates) == m
    assert {*pairs.table["practical"], *best.practical.values()} == {"undecided"}
    report, several = lab.report(results, margin=0.01), lab.report({kind: results})
    results.save(tmp_path / "results.json")
    main(["compare", str(tmp_path / "results.json"), "-o", str(tmp_path / "report.tex")])
    for text in (*map(repr, (pairs, best, report, several)), capsys.readouterr().out):
        text = " ".join(text.split())
        assert text.count(reason) == 1 and "allow no test" in text
        assert not re.search(r"\b(nan|None)\b", text, re.I)
    assert "<img" in report.to_html() and "<img" in several.to_html()
    assert "no test" in repr(pairs.explain()) and "no test" in repr(best.explain())
    for drawn in (pair, pairs.table, lab.interval(results, 0)):
        assert "no interval" in [text.get_text() for text in lab.plots.intervals(drawn).texts]


def test_the_posterior_on_data_sets_is_not_worded_as_a_confidence():
    gaps = np.array([0.03] * 9 + [0.005] * 2 + [-0.02])
    results = lab.Benchmark({"a": 0.2 - gaps, "b": np.full(12, 0.2)}, higher_is_better=False)
    result = lab.posterior(results, "a", "b", margin=0.01, n_draws=200, rng=0)
    assert result.counts == (9, 2, 1) and "on 9 of the 12 data sets" in result.sentence
    assert "not confidence levels" in result.sentence and "probability" not in result.sentence
    assert "not confidence levels" in lab.plots.posterior(result).get_xlabel()
