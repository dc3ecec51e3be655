import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn import model_selection as ms
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab
from benchmarks import learning_curves as audit
from lcdlab.checks import warnings_silenced

DATA = lab.LCD().sample(200, rng=0)
X, Y = DATA.X, DATA.y
LEARNERS = {"bayes": BernoulliNB(), "tree": DecisionTreeClassifier(random_state=0)}
WOBBLE = np.array([0.0031, -0.0042, 0.0013, -0.0002])


def curves_of(learners=LEARNERS, **options):
    return lab.learning_curves(
        learners, X, Y, **{"sizes": [20, 0.5, 1.0], "cv": 4, "rng": 0} | options
    )


def with_gaps(*gaps, metric="score", names=("a", "b")):
    """The first learner is better by each gap, at the sizes 10, 100 and so on."""
    base, known = -5 - 3 * WOBBLE[::-1], {"design": lab.Design.k_fold(4), "metric": metric}
    tables = (dict(zip(names, (base + gap + WOBBLE, base), strict=True)) for gap in gaps)
    scores = (lab.Scores(table, higher_is_better=True, **known) for table in tables)
    return lab.LearningCurves({10**power: each for power, each in enumerate(scores, 1)})


@pytest.fixture(scope="module")
def curves():
    return curves_of()


def test_the_whole_training_part_is_evaluate_and_the_rest_are_scikit_learns(curves):
    assert list(curves) == [20, 75, 150] and isinstance(curves, dict)
    assert curves[150] == lab.evaluate(LEARNERS, X, Y, cv=4, rng=0)
    theirs = ms.cross_val_score(LEARNERS["tree"], X, Y, cv=list(curves[20].design.splits))
    np.testing.assert_allclose(curves[20].table["tree"], 1 - theirs)
    assert curves_of(sizes=[20])[20] == curves[20]


@pytest.mark.parametrize("stratify", [False, True])
@pytest.mark.parametrize("groups", [None, np.random.default_rng(0).integers(50, size=200)])
def test_the_test_sets_stay_and_the_training_sets_nest(groups, stratify):
    curves = curves_of({"a": BernoulliNB()}, groups=groups, stratify=stratify, repeats=2)
    most = 1 if groups is None else np.bincount(groups).max()
    for splits in zip(*(scores.design.splits for scores in curves.values()), strict=True):
        (small, test), (middle, same), (large, again) = splits
        assert set(small) < set(middle) < set(large) and list(test) == list(same) == list(again)
        for size, (train, _) in zip(curves, splits, strict=True):
            assert size - most < len(train) <= size
            if groups is not None:
                assert np.isin(groups, groups[train]).sum() == len(train)
            elif stratify:
                assert abs(Y[train].sum() - size * Y.mean()) < 2
    design = curves[20].design
    assert (design.stratified, design.grouped) == (stratify, groups is not None)


def test_splits_in_time_order_keep_their_latest_examples():
    design = curves_of(cv=ms.TimeSeriesSplit(3), sizes=[20])[20].design
    assert design.time_ordered
    assert [list(train) for train, _ in design.splits] == [
        list(range(end - 20, end)) for end in (50, 100, 150)
    ]


def test_unused_examples_change_neither_the_ratio_nor_the_floor(curves):
    small = curves[20]
    as_folds = lab.Scores(
        small.table, higher_is_better=False, design=curves[150].design, metric=small.metric
    )
    assert small.design.overlap_ratio == pytest.approx(50 / 150)
    ours, theirs = (lab.compare(scores, "bayes", "tree") for scores in (small, as_folds))
    assert ours.terms["floor"] == theirs.terms["floor"] and ours.high == pytest.approx(theirs.high)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sizes": [151]}, "more than the 150"),
        ({"sizes": [0.5, 1]}, "pass 1.0"),
        ({"sizes": [20.0]}, "count of type int"),
        ({"sizes": [np.nan]}, "share up to"),
        ({"sizes": [0.001]}, "too few"),
        ({"sizes": [-3]}, "at least 2"),
        ({"sizes": []}, "empty"),
        ({"sizes": 20}, "must be a list"),
        ({"sizes": range(2, 10**12)}, "limit"),
        ({"sizes": [5], "groups": np.arange(200) // 10}, "largest group"),
        ({"cv": ms.ShuffleSplit(1, test_size=0.3)}, "two or more splits"),
        ({"cv": lab.PairedHalves(test_size=0.2)}, "of one kind"),
    ],
)
def test_bad_sizes_and_designs_are_refused(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        curves_of(**options)


def test_several_metrics_and_saving(curves, tmp_path):
    both = curves_of(scoring=["error", "f1"])
    assert both["error"] == curves and both["f1"][20].higher_is_better
    assert curves.to_dict()["scores"][0] == curves[20].to_dict()
    for size, scores in curves.items():
        scores.save(tmp_path / f"{size}.json")
    back = lab.LearningCurves({int(p.stem): lab.read_scores(p) for p in tmp_path.iterdir()})
    assert back.intervals().equals(curves.intervals())
    with pytest.raises(TypeError, match="pick one"):
        lab.plots.learning_curves(both)


def test_memory_is_shared_with_evaluate_and_with_other_sizes(curves, tmp_path):
    lab.evaluate(LEARNERS, X, Y, cv=4, rng=0, memory=tmp_path)
    curves_of(sizes=[20], memory=tmp_path)
    assert curves_of(memory=tmp_path) == curves and len(list(tmp_path.rglob("*.json"))) == 24


def test_a_size_at_which_a_learner_fails_has_no_verdict():
    learners = {"bayes": BernoulliNB(), "many": KNeighborsClassifier(25)}
    with pytest.warns(lab.StatisticsWarning, match="4 of the 24 fits failed") as caught:
        curves = curves_of(learners, error_score=0)
    assert len(caught) == 1 and "At 20: Learner 'many' failed" in repr(curves)
    with pytest.warns(lab.StatisticsWarning, match="many has no interval at 20"):
        table, bands = curves.compare("many", "bayes").table, curves.intervals()
        lab.plots.learning_curves(curves, ax=Figure().subplots())
    assert table.loc[20].isna().all() and table["low"].count() == 2
    assert bands["mean"].isna().tolist() == [False] * 3 + [True, False, False]


@pytest.mark.parametrize(
    ("gaps", "crossings", "words"),
    [
        ((-1, 0, 1), [("a", 10, 1000)], "a overtakes b between 10 and 1,000 training examples."),
        ((1, -1, 1), [("b", 10, 100), ("a", 100, 1000)], "b overtakes a between 10 and 100"),
        ((-0.001, 1), [], "a is better at 100; the data cannot tell at 10."),
        ((-1, -2), [], "b is better than a at every size tried."),
        ((-0.001, 0.001), [], "at no size"),
    ],
)
def test_overtaking_needs_a_clear_lead_for_each(gaps, crossings, words):
    result = with_gaps(*gaps).compare("a", "b")
    assert result.crossings == crossings and words in result.verdict
    assert result.to_dict()["crossings"] == list(map(list, crossings))
    assert f"more than {10 ** len(gaps):,} examples" in repr(result)


def test_the_intervals_are_the_defaults_at_bonferronis_level(curves):
    table, bands = curves.compare("bayes", "tree", confidence=0.7).table, curves.intervals()
    for size, scores in curves.items():
        assert table.low[size] == pytest.approx(lab.compare(scores, *LEARNERS, confidence=0.9).low)
        own = lab.interval(scores, "tree", confidence=1 - 0.05 / 3)
        assert bands.loc[("tree", size)].tolist() == [own.estimate, own.low, own.high]


def test_the_pictures_show_the_intervals_with_a_loss_the_right_way_up():
    curves, ax = with_gaps(-1, 1, metric="neg_log_loss", names=("$a", "_b")), Figure().subplots()
    assert lab.plots.learning_curves(curves, ax=ax) is ax
    bars = [segment[:, 1] for lines in ax.collections[1::2] for segment in lines.get_segments()]
    np.testing.assert_allclose(bars, -curves.intervals()[["high", "low"]])
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [r"\$a", "_b"]

    ax = lab.plots.learning_curves(dict(curves), "$a", "_b", ax=Figure().subplots())
    first_wins, second_wins, undecided = (line.get_xydata() for line in ax.lines[-3:])
    np.testing.assert_allclose([*first_wins, *second_wins], [[100, -1], [10, 1]])
    assert len(undecided) == 0
    with pytest.raises(ValueError, match="two learners"):
        lab.plots.learning_curves(curves, "$a")


@pytest.mark.parametrize(("metric", "sign"), [("mse", 1), ("neg_mean_squared_error", -1)])
def test_a_loss_on_subsets_goes_further_towards_the_erratic_learner_being_worse(
    curves, metric, sign
):
    table = {"a": [6.1, 9.3, 7.2, 8.4], "b": [1.01, 1.12, 0.93, 1.04]}

    def scores(size):
        known = {"design": curves[size].design, "metric": metric, "higher_is_better": sign < 0}
        return lab.Scores({name: sign * np.array(each) for name, each in table.items()}, **known)

    subsets, whole = (lab.compare(scores(size), "a", "b") for size in (20, 150))
    (near, far), plain = (sorted(np.abs([each.low, each.high])) for each in (subsets, whole))
    assert (near, subsets.pvalue) == (plain[0], whole.pvalue) and subsets.winner == "b"
    assert far == pytest.approx(plain[1] + whole.half_width**2 / np.mean(table["a"]))
    assert "huge loss" in repr(subsets.explain()) and "huge loss" not in repr(whole.explain())
    assert lab.compare(scores(20), "b", "a").low == pytest.approx(-subsets.high)
    assert "no worst value" in repr(lab.LearningCurves({20: scores(20)}).compare("a", "b"))
    assert "no worst value" not in repr(curves)


@pytest.fixture(scope="module")
def trials():
    return audit.fast_curves(lab.LCD(), 200, 10, 1, n_trials=400, seed=0)


def test_the_audits_bands_are_those_that_a_user_gets(trials):
    names = ("bayes", "A"), ("neighbour", "A")
    with warnings_silenced():
        pair, alone = trials.bands(names, 0.99), trials.bands(names[:1], 0.99)
    for trial in range(5):
        curves = {}
        for at, design in enumerate(trials.designs):
            table = {name[0]: trials.scores[name][trial, at] for name in names}
            curves[design.train_sizes[0]] = lab.Scores(
                table, higher_is_better=False, design=design, metric="error rate"
            )
        curves = lab.LearningCurves(curves)
        ends = curves.compare("bayes", "neighbour").table[["low", "high"]]
        np.testing.assert_allclose(ends.T, pair[:, trial])
        np.testing.assert_allclose(curves.intervals().loc["bayes"].T[1:], alone[:, trial])


def test_the_audits_truth_is_that_of_fresh_models(trials):
    world, random = lab.LCD(n_irrelevant=5), np.random.default_rng(0)  # What twin A sees.
    samples = (world.sample(20, rng=random) for _ in range(200))
    errors = [lab.true_error(lab.studies.NaiveBayes().fit(d.X, d.y), world) for d in samples]
    means = trials.scores["bayes", "A"][:, 1].mean(axis=1)
    stderr = np.sqrt(np.var(errors) / len(errors) + means.var() / len(means))
    assert abs(trials.truth([("bayes", "A")])[1] - np.mean(errors)) < 3 * stderr


@pytest.mark.parametrize("learner", ["bayes", "neighbour"])
@pytest.mark.parametrize(("kind", "views"), [("one", "A"), ("twins", "AB"), ("", ("A", "blind"))])
def test_the_bands_meet_the_rule_for_defaults(trials, learner, kind, views):
    names = tuple((learner, view) for view in views)
    with warnings_silenced():
        bands = trials.bands(names, 0.95), trials.bands(names, 0.99)
    row = audit.tally(trials.truth(names) * (kind != "twins"), *bands, kind)
    assert min(row["subsets"], row["whole"], row["band"]) >= 0.92
    assert row.get("crossing", 0) <= row.get("winner", 0) <= 0.065


def test_groups_that_do_not_add_up_to_a_size_are_noted_and_a_report_takes_one_size():
    data, twins = lab.LCD().sample(600, rng=0), lab.twins("naive_bayes")
    groups = np.arange(600) // 30
    curves = lab.learning_curves(twins, data.X, data.y, sizes=[50, 300], groups=groups, cv=5, rng=0)
    assert "really hold 30 for 50." in repr(curves)
    assert "which is 30 examples" in lab.report(curves[50]).paragraph
    with pytest.raises(TypeError, match="one training size"):
        lab.report(curves)
