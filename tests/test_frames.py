"""polars goes wherever pandas goes, with the same result, and its rows pair by position."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from scipy import stats
from sklearn import metrics
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import SVC

import lcdlab as lab
from lcdlab.frames import as_array, as_columns, as_pandas, collected

N = 240
SHUFFLED = np.random.default_rng(0).permutation(N)
SCORES = {"a": [0.9, 0.8, 0.85, 0.7, 0.95], "b": [0.8, 0.75, 0.86, 0.6, 0.9]}
TEXTS = [pl.String, pl.Categorical, pl.Enum(["yes", "no"])]
tables = pytest.mark.parametrize("table", [pl.DataFrame, pl.LazyFrame])


def test_each_type_of_column_arrives_as_pandas_would_hold_it():
    texts = ["b", None, "a"]
    given = {"whole": [1, 2, 3], "gap": [1, None, 3], "flag": [True, None, False], "text": texts}
    kinds = {"kind": pl.Categorical, "level": pl.Enum(["b", "a"])}
    frame = pl.DataFrame(given | {name: pl.Series(texts, dtype=x) for name, x in kinds.items()})
    expected = pd.DataFrame(given).assign(
        kind=pd.Categorical(texts), level=pd.Categorical(texts, ["b", "a"], ordered=True)
    )
    pd.testing.assert_frame_equal(as_pandas(frame.lazy()), expected)
    pd.testing.assert_series_equal(as_pandas(frame["level"]), expected["level"])


@pytest.mark.parametrize("convert", [as_array, as_columns, as_pandas, collected])
def test_anything_else_is_left_as_it_is(convert):
    for given in (None, "a.csv", [1], {"a": [1]}, np.ones(2), pd.Series([1]), pd.DataFrame(SCORES)):
        assert convert(given) is given


@tables
@pytest.mark.parametrize("make", [lab.Scores, lab.Benchmark, lab.Predictions.from_scores])
def test_a_table_of_scores(make, table):
    results = make(table(SCORES), higher_is_better=True)
    assert results == make(pd.DataFrame(SCORES), higher_is_better=True)
    assert results.learners == ["a", "b"]


@pytest.mark.parametrize("make", [lab.Scores, lab.Benchmark, lab.Predictions.from_scores])
@pytest.mark.parametrize("index", [[3, 1, 4, 0, 2], list("vwxyz")])
def test_a_column_beside_a_pandas_one_pairs_by_position(make, index):
    mixed = {"a": pl.Series(SCORES["a"]), "b": pd.Series(SCORES["b"], index)}
    expected = make(pd.DataFrame(SCORES, index), higher_is_better=True)
    assert make(mixed, higher_is_better=True) == expected


@pytest.mark.parametrize("make", [lab.Scores, lab.Benchmark])
def test_a_null_is_a_missing_result_and_names_are_no_scores(make):
    frame = pl.DataFrame(SCORES | {"c": [7, None, 9, 9, 8]})
    assert make(frame, higher_is_better=True).missing == {"c": [1]}
    with pytest.raises(ValueError, match="polars has no index, so there leave their column out"):
        make(frame.with_columns(name=pl.lit("iris")), higher_is_better=True)


def probabilities(classes):
    rng = np.random.default_rng(1)
    chances = rng.dirichlet(np.ones(len(classes)), N)
    return np.array([rng.choice(classes, p=row) for row in chances]), chances


@pytest.mark.parametrize("table", [pl.DataFrame, pl.LazyFrame, pd.DataFrame])
@pytest.mark.parametrize(
    ("classes", "headings"),
    [
        (["cat", "dog", "eel"], ["cat", "dog", "eel"]),
        ([0, 1, 2], ["0", "1", "2"]),
        ([1, 2, 10], ["1", "2", "10"]),
        (["1", "10", "2"], ["1", "10", "2"]),
        ([0.0, 1.0, 2.0], ["0", "1", "2"]),
        ([-1, 1], ["-1.0", "1.0"]),
        ([False, True], ["false", "true"]),
        ([False, True], ["False", "True"]),
        ([False, True], ["0", "1"]),
    ],
)
def test_class_columns_are_matched_by_name(classes, headings, table):
    y, chances = probabilities(classes)
    backwards = table(dict(zip(headings[::-1], chances.T[::-1], strict=True)))
    for truth in (pl.Series(y), pl.LazyFrame({"y": y}), y):
        results = lab.Predictions(truth, {"m": backwards}, metric="log_loss")
        assert results.means["m"] == pytest.approx(metrics.log_loss(y, chances))


def test_class_columns_without_names_are_in_sorted_order_and_rows_pair_by_position():
    y, chances = probabilities(["cat", "dog", "eel"])
    predicted = {
        "unnamed": pl.DataFrame(chances),
        "numbered": pl.DataFrame(chances, ["0", "1", "2"]),
        "named": {"run": pl.DataFrame(chances[:, ::-1], ["eel", "dog", "cat"])},
        "one column of arrays": pl.Series(chances),
    }
    results = lab.Predictions(pd.Series(y, SHUFFLED), predicted, metric="log_loss")
    assert results.means.tolist() == pytest.approx([metrics.log_loss(y, chances)] * 4)


def test_a_structs_fields_are_not_taken_by_position():
    chances = pl.Series([{"1": 0.1, "0": 0.9}, {"1": 0.8, "0": 0.2}])
    with pytest.raises(ValueError, match="needs numbers"):
        lab.Predictions([0, 1], {"m": chances}, metric="log_loss")


@pytest.mark.parametrize("headings", [["p", "q", "r"], ["2", "1", "3"], ["1", "1.0", "0"]])
def test_columns_that_are_not_the_classes_are_refused(headings):
    y, chances = probabilities([0, 1, 2])
    with pytest.raises(ValueError, match="Name each column after its class"):
        lab.Predictions(y, {"m": pl.DataFrame(chances, headings)}, metric="log_loss")


@tables
@pytest.mark.parametrize("dtype", TEXTS)
def test_labels_and_clusters(dtype, table, tmp_path):
    y, a, b = np.random.default_rng(2).choice(["yes", "no"], (3, N))
    clusters, options = np.arange(N) // 4, {"metric": "f1", "positive": "yes"}
    answers = table({"a": a, "b": b}, schema={"a": dtype, "b": dtype})
    results = lab.Predictions(
        pd.Series(y, SHUFFLED), answers, clusters=pl.Series(clusters), **options
    )
    in_pandas = pd.DataFrame({"a": a, "b": b}, SHUFFLED)
    assert results == lab.Predictions(y, in_pandas, clusters=clusters, **options)
    assert results == lab.Predictions(
        pl.Series(y, dtype=dtype), in_pandas, clusters=table({"topic": clusters}), **options
    )
    assert results.means["a"] == pytest.approx(metrics.f1_score(y, a, pos_label="yes"))
    results.save(tmp_path / "saved.json")
    assert lab.read_predictions(tmp_path / "saved.json") == results


@pytest.mark.parametrize("dtype", [*TEXTS, pl.Int64, pl.Boolean])
def test_a_null_is_never_a_class(dtype):
    no, yes = ("no", "yes") if dtype in TEXTS else (False, True)
    whole, gap = (pl.Series([no, yes, x, no]).cast(dtype) for x in (yes, None))
    chances = pl.DataFrame({str(yes): [0.4] * 4, str(no): [0.6] * 4})
    for call in (
        lambda: lab.Predictions(gap, {"m": whole}),
        lambda: lab.Predictions(gap, {"m": chances}, metric="log_loss"),
        lambda: lab.Predictions(whole, gap.to_frame("m")),
        lambda: lab.Predictions(whole, {"m": whole}, clusters=gap),
        lambda: lab.Population(np.eye(4), gap),
    ):
        with pytest.raises(ValueError, match=r"is missing (for|in) 1 of"):
            call()


def examples():
    rng = np.random.default_rng(3)
    size, colour = rng.normal(size=N), rng.choice(["yes", "no"], N)
    y = np.where(size + (colour == "yes") + rng.normal(size=N) > 0.5, "yes", "no")
    return {"noise": rng.normal(size=N), "colour": colour, "size": size}, y


def by_name():
    columns = make_column_transformer((OneHotEncoder(), ["colour"]), ("passthrough", ["size"]))
    return make_pipeline(columns, LogisticRegression())


@tables
@pytest.mark.parametrize("dtype", TEXTS)
def test_evaluate_agrees_with_scikit_learn(dtype, table):
    X, y = examples()
    groups, cv = (np.arange(N) // 6).astype(str), GroupKFold(4)
    expected = cross_val_score(by_name(), pd.DataFrame(X), y, groups=groups, cv=cv)
    for frame in (table(X, schema_overrides={"colour": dtype}), pd.DataFrame(X, SHUFFLED)):
        scores = lab.evaluate(
            {"m": by_name()}, frame, pl.Series(y, dtype=dtype), groups=pl.Series(groups), cv=cv
        )
        assert scores.table["m"].tolist() == pytest.approx(1 - expected)


def test_evaluate_draws_the_same_splits_and_keeps_groups_whole_in_a_search():
    X, y = examples()
    learners = {"m": GridSearchCV(by_name(), {"logisticregression__C": [0.01, 1]}, cv=2)}
    options = {"cv": 3, "stratify": True, "scoring": ["error", "brier", "roc_auc"], "rng": 0}
    found, expected = (
        lab.evaluate(
            learners, x.DataFrame(X), x.Series(y), groups=x.Series(SHUFFLED // 6), **options
        )
        for x in (pl, pd)
    )
    assert found == expected


def test_learners_get_a_table_that_they_can_use():
    X, y = examples()
    frame, cv = pl.DataFrame(X, schema_overrides={"colour": pl.Categorical}), KFold(3)
    doubled = FunctionTransformer(lambda table: table.select(2 * pl.col("size")))
    numbers = make_column_transformer(("passthrough", make_column_selector(dtype_include="number")))
    kernel = pl.DataFrame(np.outer(X["size"], X["size"]))
    for learner, given, reference in (
        (make_pipeline(doubled, LogisticRegression()), frame, frame),
        (make_pipeline(numbers, LogisticRegression()), frame, pd.DataFrame(X)),
        (HistGradientBoostingClassifier(max_iter=3), frame, as_pandas(frame)),
        (SVC(kernel="precomputed"), kernel, kernel.to_numpy()),
    ):
        found = lab.evaluate({"m": learner}, given, y, cv=cv).table["m"].tolist()
        assert found == pytest.approx(1 - cross_val_score(learner, reference, y, cv=cv))


@pytest.mark.parametrize("splitter", [lab.PairedHalves, lab.NestedIntervalKFold])
def test_our_splitters(splitter):
    X, y = examples()
    groups = (SHUFFLED // 4).astype(str) if splitter is lab.PairedHalves else None
    found, expected = (
        next(splitter(random_state=0).split(x.DataFrame(X), x.Series(y), column))[1].tolist()
        for x in (pl, pd)
        for column in [None if groups is None else x.Series(groups)]
    )
    assert found == expected


@tables
@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
def test_an_audit_of_a_population_knows_the_columns_names(table):
    X, y = examples()
    twins = lab.twins(by_name(), handicap=["noise"])
    found, expected = (
        lab.audit(twins, world=world, n=60, cv=2, n_trials=3, target_draws=2, rng=0).table
        for world in (
            lab.Population(table(X), pd.Series(y, SHUFFLED)),
            lab.Population(pd.DataFrame(X, SHUFFLED), pl.Series(y)),
        )
    )
    pd.testing.assert_frame_equal(found, expected)
    pd.testing.assert_frame_equal(lab.Population(table(X), table({"y": y})).X, pd.DataFrame(X))


@tables
def test_a_data_set_of_digits(table):
    data = lab.LCD().sample(50, rng=0)
    assert (lab.Dataset(table(data.X), pl.Series(data.digit)).X == data.X).all()


@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
def test_tests_on_bare_scores():
    a, b = SCORES.values()
    shuffled = pd.Series(b, [3, 1, 4, 0, 2])
    for pair in ((pl.Series(a), shuffled), (shuffled, pl.Series(a))):
        assert lab.paired_t(*pair).pvalue == pytest.approx(stats.ttest_rel(a, b).pvalue)
    sizes = [100, 100, 100, 100, 101]
    wrong = np.array([10, 20, 15, 12, 30])
    constant_gap = (wrong + 1) / sizes, wrong / sizes
    for test, options in (
        (lab.paired_t, {}),
        (lab.unpaired_t, {}),
        (lab.corrected_t, {"test_train_ratio": 0.25}),
    ):
        assert test(pl.Series(a), shuffled, **options).pvalue == test(a, b, **options).pvalue
        found = test(*map(pl.Series, constant_gap), test_sizes=pl.Series(sizes), **options)
        assert found.pvalue == test(*constant_gap, test_sizes=sizes, **options).pvalue
    assert lab.mean_interval(pl.Series(a)).low == lab.mean_interval(a).low
    with pytest.raises(ValueError, match="'svm' is nan on split 1"):
        lab.paired_t(pl.Series("svm", [0.5, None, 0.7]), a[:3])


@tables
def test_two_tables_are_paired_by_their_columns_names(table):
    a, b = np.random.default_rng(4).random((2, 3, 5))
    first, backwards = (
        dict(zip("vwxyz", a.T, strict=True)),
        dict(zip("zyxwv", b.T[::-1], strict=True)),
    )
    for other in (table(backwards), pd.DataFrame(backwards, [2, 0, 1])):
        found = lab.paired_t(table(first), other).pvalue
        assert found == pytest.approx(stats.ttest_rel(a, b, axis=1).pvalue)


def test_counts_and_pvalues():
    errors, n = [10, 20, 30], pd.Series([100, 200, 400], [2, 0, 1])
    assert lab.error_interval(pl.Series(errors), n).estimate.tolist() == [0.1, 0.1, 0.075]
    assert (lab.mcnemar(pl.Series(errors), n).pvalue == lab.mcnemar(errors, list(n)).pvalue).all()
    pvalues, shares = pl.Series([0.01, 0.02, None]), pd.Series([2, 1, 1], [2, 0, 1])
    adjusted = lab.adjust_pvalues(pvalues, method="bonferroni", shares=shares)
    assert adjusted == pytest.approx([0.02, 0.08, np.nan], nan_ok=True)
    with pytest.raises(ValueError, match="Pass the column"):
        lab.adjust_pvalues(pvalues.to_frame())


def drawn(plot, *given, **options):
    figure = Figure()
    ax = plot(*given, ax=figure.add_subplot(), **options)
    return [np.nan_to_num(line.get_xydata()).tolist() for line in ax.lines]


@tables
def test_plots(table):
    bars, truth = {"estimate": [0.2, 0.3], "half_width": [0.05, 0.1]}, [0.22, 0.45]
    expected = drawn(lab.plots.intervals, pd.DataFrame(bars), truth=truth)
    assert drawn(lab.plots.intervals, table(bars), truth=pl.Series(truth)) == expected
    assert (
        drawn(lab.plots.intervals, pd.DataFrame(bars, [1, 0]), truth=pl.Series(truth)) == expected
    )
    audited = lab.audit(lab.twins("naive_bayes"), n_trials=20, rng=0).table
    rates = audited.filter(like="rejection").to_dict("list")
    assert drawn(lab.plots.rates, table(rates)) == drawn(lab.plots.rates, pd.DataFrame(rates)) != []
