import numpy as np
import pandas as pd
import pytest

import lcdlab as lab

WIDE = {
    "named index": lambda t: t,
    "plain index": lambda t: t.reset_index(drop=True),
    "fold column, shuffled": lambda t: t.reset_index().sample(frac=1, random_state=0),
    "labels in words": lambda t: t.set_axis([f"Fold {i}" for i in t.index]).iloc[::-1],
    "index saved twice": lambda t: t.reset_index(drop=True).reset_index(names="Unnamed: 0"),
    "constant repeat": lambda t: t.assign(Repeat=1),
    "remarks": lambda t: t.assign(status="checked", notes=list("abcdefghij")),
}


@pytest.mark.parametrize("through_csv", [False, True])
@pytest.mark.parametrize("form", WIDE)
def test_only_learners_become_columns(form, through_csv, table, read):
    source = WIDE[form](table)
    scores = read(source.to_csv() if through_csv else source)
    assert scores.names == list(table)
    assert np.array_equal(scores.table, table)


@pytest.mark.parametrize(
    "name",
    ["REP", "benchmark", "model", "LR", "CE", "f", "InceptionTime", "ID3", "measure", 7, (1, 2)],
)
def test_a_learner_may_have_any_name(name, table, read):
    table.columns = pd.Index([name, "b", "c"], tupleize_cols=False)
    assert read(table).names == [name, "b", "c"]


@pytest.mark.parametrize("learner", ["learner", "Model", "CLASSIFIER", "algorithm", "variable"])
@pytest.mark.parametrize("split", ["split", "Fold"])
def test_a_shuffled_long_table_is_paired_by_label(learner, split, long, read):
    shuffled = long.sample(frac=1, random_state=1).set_axis([split, learner, "Acc"], axis=1)
    for source in (shuffled, shuffled.to_csv()):
        result = lab.compare(read(source), "a", "b")
        assert (result.pvalue, result.winner) == (pytest.approx(0.026274, abs=1e-6), "a")


def test_letter_case_parts_learners_only_when_it_must(long, table, read):
    assert read(long.replace({"b": "A"})).names == ["a", "A", "naïve"]
    long.loc[3, "model"] = "A"
    assert read(long) == read(table)


def test_several_metrics_need_a_choice(long, table, read):
    side_by_side = long.rename(columns={"score": "acc"}).assign(f1=long["score"] / 2, fit_time=0.3)
    stacked = side_by_side.melt(["fold", "model"], ["acc", "f1"], var_name="metric")
    for source in (side_by_side, stacked):
        with pytest.raises(ValueError, match=r"'acc' and 'f1'. Choose one, as in .*metric="):
            read(source)
        assert np.array_equal(read(source, metric="F1").table, table / 2)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda t: pd.concat([t, t.iloc[[13]]]), "Split 4 is repeated"),
        (lambda t: t.drop(index=13), "no row of model 'b' for 1 of the 10 splits: 4"),
        (lambda t: t.drop(columns="fold"), "Which column labels the splits"),
        (lambda t: t.assign(source=NAMES * 3), "If they are data sets"),
        (lambda t: t.replace({"fold": {10: "mean"}}), "summary row"),
        (lambda t: t.replace({"fold": {10: np.nan}}), "is empty"),
        (lambda t: t.assign(n_train=90, n_test=range(1, 31)), "'n_test' is both"),
        (lambda t: t.rename(columns={"fold": "dataset"}), "not splits of one data set"),
    ],
)
def test_a_faulty_long_table_gets_its_cause(spoil, cause, long, read):
    for source in (spoil(long), spoil(long).to_csv(index=False)):
        with pytest.raises(ValueError, match=cause):
            read(source)


def with_row(table, label):
    return pd.concat([table, table.mean().to_frame(label).T]).rename_axis(table.index.name)


NAMES = ["iris", "wine", "glass", "sonar", "heart", "yeast", "vote", "zoo", "lymph", "ecoli"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda t: with_row(t, "Moyenne").rename_axis(None), "summary row"),
        (lambda t: with_row(t, 0).reset_index(drop=True), "summary row"),
        (lambda t: with_row(t, 0)[::-1].reset_index(drop=True), "summary row"),
        (lambda t: t.assign(average=t.mean(axis=1).round(3)), "summary of the other"),
        (lambda t: t.assign(diff=t["a"] - t["b"]), "summary of the other"),
        (lambda t: t.set_axis(NAMES), "data sets"),
        (lambda t: t.set_axis([f"D{i}" for i in range(10)]), "data sets"),
        (lambda t: t.rename_axis("dataset_id"), "data sets"),
        (lambda t: t.assign(name=NAMES), "data sets"),
        (lambda t: pd.concat([t, t]), "Split 1 is repeated"),
        (lambda t: t.T.add_prefix("fold"), "[Tt]ranspose"),
        (lambda t: t.rename_axis("Pli"), "number the rows"),
        (lambda t: t.set_axis(["accuracy", "f1", "recall"], axis=1), "one learner's metrics"),
    ],
)
def test_a_faulty_wide_table_gets_its_cause(spoil, cause, table, read):
    for source in (spoil(table), spoil(table).to_csv()):
        with pytest.raises(ValueError, match=cause):
            read(source, n_folds=None)


def test_a_rounded_unlabelled_mean_is_doubted(table, read):
    with pytest.warns(lab.StatisticsWarning, match="summary row"):
        read(with_row(table[["a", "b"]], 0).round(3).to_csv(index=False), n_folds=None)


@pytest.mark.parametrize("n_test", [15, 100, 1000])
def test_a_real_last_split_is_not_taken_for_a_summary(n_test, read):
    rng = np.random.default_rng(0)
    for _ in range(100):
        assert len(read(pd.DataFrame(rng.binomial(n_test, 0.8, (10, 3)) / n_test)).table) == 10


def test_a_mean_numbered_as_a_fold_is_doubted(table, read):
    with pytest.raises(ValueError, match="summary row"):
        read(with_row(table, 11), n_folds=None)


def test_a_column_about_a_learner_is_set_aside(table, read):
    scores = read(table.assign(a_time=table["a"] * 3, b_std=0.5))
    assert scores == read(table) and "not compared: 'a_time', 'b_std'" in scores.notes[0]


def test_dataset_chooses_among_several(long, table, read):
    both = pd.concat([long.assign(dataset="x", score=0.5), long.assign(dataset="y")])
    assert read(both, dataset="y") == read(table)
    with pytest.raises(ValueError, match=r"'x' and 'y'. .*choose one: .*dataset="):
        read(both)
    with pytest.raises(ValueError, match="names no data sets"):
        read(long, dataset="y")


def test_a_split_that_everyone_failed_is_not_lost_silently(table, read):
    table.loc[4] = np.nan
    assert read(table).table.loc[4].isna().all()
    with pytest.warns(lab.StatisticsWarning, match="row 3"):
        read(table.reset_index(drop=True), n_folds=None)


def test_the_source_is_left_untouched(table, read):
    before = table.copy()
    scores = read(table)
    scores.table.iloc[0, 0] = 9
    pd.testing.assert_frame_equal(table, before)


def test_words_under_a_fold_heading_may_be_data_sets():
    table = pd.DataFrame(
        {"fold": ["iris", "wine", "zoo"], "a": [0.9, 0.7, 0.6], "b": [0.8, 0.75, 0.5]}
    )
    with pytest.raises(ValueError, match=r"'iris'.*If they are data sets"):
        lab.read_scores(table, higher_is_better=True)
