import numpy as np
import pandas as pd
import pytest

import lcdlab as lab


def repeated(table, n_repeats):
    return pd.concat(dict.fromkeys(range(n_repeats), table), names=["repeat"])


def test_one_message_asks_for_the_direction_and_the_design(long):
    with pytest.raises(ValueError, match=r"higher_is_better=True.*n_folds=10"):
        lab.read_scores(long)


def test_a_fold_column_never_gives_the_ratio(table, read):
    scores = read(table, n_folds=None)
    assert (scores.test_train_ratio, scores.design.n_folds) == (None, None)
    with pytest.raises(ValueError, match=r"n_folds=10.*test_train_ratio="):
        lab.report(scores)


def test_size_columns_give_the_ratio(table, read):
    scores = read(table.assign(n_train=900, n_test=100), n_folds=None)
    assert (scores.test_train_ratio, scores.design.n_folds) == (1 / 9, 10)
    assert scores.names == list(table)


def test_repeats_overlap_even_when_the_ratio_is_unknown(table, read):
    with pytest.warns(lab.StatisticsWarning, match="overlap"):
        lab.compare(read(repeated(table, 3), n_folds=None), "a", "b", method="paired")


def test_five_by_two_is_recognised_in_any_row_order(table, read):
    labels = pd.MultiIndex.from_product([range(5), range(2)], names=["repeat", "fold"])
    direct = lab.Scores(table, higher_is_better=True, design=lab.Design.k_fold(2, n_repeats=5))
    expected = lab.compare(direct, "a", "b", method="5x2cv_f").pvalue
    in_words = table.set_axis([f"Fold{f + 1}.Rep{r + 1}" for r, f in labels])
    for scores in (
        read(table.set_axis(labels).iloc[::-1], n_folds=None, test_train_ratio=1),
        read(in_words.sort_index(), n_folds=2),
    ):
        assert lab.compare(scores, "a", "b", method="5x2cv_f").pvalue == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n_folds": 7}, "there are 30"),
        ({"n_folds": 5}, "10 folds a repeat"),
        ({"n_folds": 1}, "at least 2"),
        ({"test_train_ratio": 0.1}, "contradicts"),
        ({"test_train_ratio": -1}, "positive"),
    ],
)
def test_arguments_are_checked_against_the_rows(options, cause, table, read):
    with pytest.raises(ValueError, match=cause):
        read(repeated(table, 3), **options)


def test_doubtful_arguments_warn(table, read):
    with pytest.warns(lab.StatisticsWarning, match="2 repeats of 5-fold"):
        read(table, n_folds=5)
    with pytest.warns(lab.StatisticsWarning, match="larger than the training"):
        read(table, n_folds=None, test_train_ratio=9)


def test_an_error_rate_in_percent_is_not_scaled_again(long, read):
    errors = long.assign(score=100 - 100 * long["score"]).rename(columns={"score": "error rate"})
    assert "is -1.8" in str(lab.compare(read(errors, higher_is_better=False), "a", "b"))


class TestAwkwardScoresThroughAFile:
    def test_identical(self, table, read):
        result = lab.compare(read(table.assign(b=table["a"]).to_csv()), "a", "b")
        assert (result.pvalue, result.winner) == (1, None) and result.low < 0 < result.high

    @pytest.mark.parametrize("options", [{}, {"n_folds": None, "test_train_ratio": 1 / 9}])
    def test_a_constant_gap_counts_only_disjoint_test_sets(self, options, table, read):
        text = repeated(table.assign(b=table["a"] - 0.02), 10).to_csv()
        with pytest.warns(lab.StatisticsWarning, match="sign test"):
            result = lab.compare(read(text, **options), "a", "b", method="corrected")
        assert result.pvalue == pytest.approx(2 / 2**10)

    def test_a_failed_fit_is_named(self, table, read):
        table.loc[4, "b"] = np.nan
        with pytest.raises(ValueError, match="'b' has no result on split 4"):
            lab.compare(read(table.to_csv()), "a", "b")

    def test_errors_in_place_of_accuracies(self, table, read):
        result = lab.compare(read((1 - table).to_csv(), higher_is_better=False), "a", "b")
        assert (result.pvalue, result.winner) == (pytest.approx(0.026274, abs=1e-6), "a")

    def test_percent_beside_fractions(self, table, read):
        text = table.assign(b=100 * table["b"] + 0.5).to_csv()
        with pytest.raises(ValueError, match="On another scale: 'b'"):
            read(text)
        report = lab.report(read(text, learner=list(table)))
        assert "look like percentages" in report.warnings[0]
