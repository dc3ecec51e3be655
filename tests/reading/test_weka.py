import io

import pandas as pd
import pytest

import lcdlab as lab

# Right answers out of 15, in Weka 3.6.14's 3 x 10-fold cross-validation on the iris data.
J48 = "14 15 15 15 14 15 13 13 15 15 14 13 14 15 15 13 15 14 13 15 15 14 14 15 13 14 13 13 15 15"
ONE_R = "13 15 15 15 13 14 13 13 13 14 14 12 13 15 15 14 15 14 13 15 15 13 14 14 13 15 13 13 14 14"
SCHEMES = {"trees.J48,'-C 0.25 -M 2'": J48, "rules.OneR,'-B 6'": ONE_R}
HEADINGS = (
    "Key_Dataset,Key_Run,Key_Fold,Key_Scheme,Key_Scheme_options,Number_of_training_instances,"
    "Number_of_testing_instances,Percent_correct,Percent_incorrect,Summary,measureTreeSize\n"
)


def rows(schemes=SCHEMES, dataset="iris"):
    return "".join(
        f"{dataset},{i // 10 + 1},{i % 10 + 1},weka.classifiers.{scheme},135.0,15.0,"
        f"{int(right) / 0.15},{100 - int(right) / 0.15},?,{i % 4}\n"
        for scheme, counts in schemes.items()
        for i, right in enumerate(counts.split())
    )


@pytest.fixture
def weka(read):
    return lambda source, **options: read(
        source, **{"higher_is_better": None, "n_folds": None} | options
    )


@pytest.mark.parametrize(("metric", "higher"), [(None, True), ("percent_incorrect", False)])
def test_wekas_own_p_values(metric, higher, weka):
    scores = weka(HEADINGS + rows(), metric=metric)
    assert (scores.higher_is_better, str(scores.design)) == (higher, "3 x 10-fold cross-validation")
    corrected = lab.compare(scores, "J48", "OneR", method="corrected")
    assert corrected.pvalue == pytest.approx(0.194838, abs=1e-6)
    with pytest.warns(lab.StatisticsWarning, match="overlap"):
        plain = lab.compare(scores, "J48", "OneR", method="paired")
    assert (plain.pvalue, plain.winner) == (pytest.approx(0.009853, abs=1e-6), "J48")


def test_the_same_after_a_trip_through_pandas(weka):
    frame = pd.read_csv(io.StringIO(HEADINGS + rows()))
    assert weka(frame) == weka(frame.to_csv(quoting=1)) == weka(HEADINGS + rows())


def test_options_tell_schemes_apart_and_may_hold_commas(weka):
    schemes = SCHEMES | {r"trees.J48,'-R 1,2 -K \"it\'s\"'": ONE_R}
    names = weka(HEADINGS + rows(schemes)).names
    assert names == ["J48 -C 0.25 -M 2", "OneR", 'J48 -R 1,2 -K "it\'s"']


def test_several_data_sets_need_a_choice(weka):
    both = HEADINGS + rows(dict.fromkeys(SCHEMES, J48), "'my, wine'") + rows()
    assert weka(both, dataset="iris") == weka(HEADINGS + rows())
    with pytest.raises(ValueError, match="'my, wine' and 'iris'"):
        weka(both)


def test_random_splits_are_not_called_folds(weka):
    frame = pd.read_csv(io.StringIO(HEADINGS + rows())).drop(columns="Key_Fold")
    scores = weka(frame.assign(Key_Run=frame.index % 30))
    assert (scores.design.n_folds, scores.test_train_ratio) == (None, 1 / 9)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"higher_is_better": False}, "contradicts"),
        ({"n_folds": 5}, "contradicts"),
        ({"test_train_ratio": 0.5}, "contradicts"),
        ({"metric": "measureTreeSize"}, "which way is better"),
        ({"metric": "accuracy"}, "'Percent_correct'"),
    ],
)
def test_refusals(options, cause, weka):
    with pytest.raises(ValueError, match=cause):
        weka(HEADINGS + rows(), **options)
