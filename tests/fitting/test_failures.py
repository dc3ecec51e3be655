"""With `error_score`, a failed fit is recorded, and its stand-in score decides nothing."""

import json
import warnings

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, KFold, ShuffleSplit, cross_val_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab

DATA = lab.LCD().sample(160, rng=0)
X, Y = DATA.X.copy(), DATA.y
X[50, -1] = 9  # In the test set of split 1.


class Fussy(BernoulliNB):
    def fit(self, X, y):
        if X.max() < 9:
            raise RuntimeError("<b>no</b> nine")
        return super().fit(X, y)


SOUND = {"bayes": BernoulliNB(), "tree": DecisionTreeClassifier()}
ONE_FUSSY = SOUND | {"fussy": Fussy()}
BROKEN = KNeighborsClassifier(1000)


def evaluate(learners=ONE_FUSSY, **options):
    with pytest.warns(lab.StatisticsWarning, match="fits failed") as caught:
        scores = lab.evaluate(learners, X, Y, **{"cv": KFold(4), "rng": 0} | options)
    assert len(caught) == 1
    return scores


@pytest.mark.parametrize("stand_in", [np.nan, 0, -1.5])
def test_the_table_is_scikit_learns_and_the_failure_is_shown(stand_in):
    scores = evaluate(scoring="accuracy", error_score=stand_in)
    with warnings.catch_warnings(action="ignore"):
        theirs = cross_val_score(Fussy(), X, Y, cv=KFold(4), error_score=stand_in)
    np.testing.assert_array_equal(scores.table["fussy"], theirs)
    assert scores.failures == (("fussy", 1, "RuntimeError: <b>no</b> nine"),)
    assert scores.to_dict()["failures"] == [list(scores.failures[0])]
    assert "'fussy' failed on split 1 with RuntimeError" in repr(scores)
    assert "nine" in scores._repr_html_() and "<b>" not in scores._repr_html_()


@pytest.mark.parametrize("stand_in", [0, -5, np.inf])
def test_a_stand_in_wins_nothing_and_changes_no_other_result(stand_in):
    scores = evaluate(SOUND | {"broken": BROKEN}, error_score=stand_in)
    alone = lab.evaluate(SOUND, X, Y, cv=KFold(4), rng=0)
    assert scores.select(list(SOUND)) == alone and list(scores.outcomes) == list(SOUND)
    assert np.isnan(scores.means["broken"]) and scores.missing == {"broken": [0, 1, 2, 3]}
    assert repr(lab.interval(scores, "tree")) == repr(lab.interval(alone, "tree"))
    for many in (lab.best_set, lab.compare_all):
        with pytest.warns(lab.StatisticsWarning, match="Left out"):
            assert many(scores).table.equals(many(alone).table)
    assert "leaves out broken" in lab.report(scores).paragraph
    for two in (lab.compare, lab.posterior):
        with pytest.raises(ValueError, match="'broken' has no result"):
            two(scores, "broken", "bayes", margin=0.01)


def test_one_holdout_split_does_not_rank_by_missing_outcomes():
    scores = evaluate(SOUND | {"broken": BROKEN}, cv=ShuffleSplit(1, test_size=0.3), error_score=0)
    for two in (lab.compare, lab.posterior):
        assert two(scores, "tree", "bayes", margin=0.01) is not None
        with pytest.raises(ValueError, match="'broken' has no result"):
            two(scores, "broken", "bayes", margin=0.01)


def test_a_failed_scorer_costs_only_its_own_metric_and_a_loss_keeps_the_stand_in():
    scoring = {"rmse": "rmse", "odd": lambda model, X, y: np.nan if X.max() == 9 else 0.5}
    both = evaluate(scoring=scoring, error_score=7)
    assert both["rmse"].missing == {"fussy": [1]} and both["rmse"].table.loc[1, "fussy"] == 7
    assert list(both["odd"].missing) == ["bayes", "tree", "fussy"]


@pytest.mark.parametrize("stand_in", [np.nan, 0, np.inf])
def test_the_file_holds_the_failure_and_no_stand_in_among_the_scores(stand_in, tmp_path):
    scores = evaluate(error_score=stand_in)
    scores.save(tmp_path / "scores.json")
    fields = json.loads((tmp_path / "scores.json").read_text())
    assert fields["scores"][1][2] is None and lab.Scores.from_fields(fields) == scores
    fields["failures"][0]["split"] = 4
    (tmp_path / "scores.json").write_text(json.dumps(fields))
    with pytest.raises(ValueError, match="damaged"):
        lab.read_scores(tmp_path / "scores.json")


def test_read_scores_keeps_the_failures(tmp_path):
    scores = evaluate(error_score=0)
    scores.save(tmp_path / "scores.json")
    back = lab.read_scores(tmp_path / "scores.json")
    assert back == scores and back.missing == {"fussy": [1]}


def test_a_failure_is_not_remembered(tmp_path):
    first = evaluate(error_score=0, memory=tmp_path)
    assert len(list(tmp_path.rglob("*.json"))) == 11
    assert evaluate(error_score=0, memory=tmp_path) == first
    with pytest.raises(ValueError, match="'fussy' failed on split 1"):
        lab.evaluate({"fussy": Fussy()}, X, Y, cv=KFold(4), rng=0, memory=tmp_path)


def test_it_is_an_error_if_every_fit_fails():
    with pytest.raises(ValueError, match=r"Every fit failed.*n_neighbors"):
        lab.evaluate({"broken": BROKEN}, X, Y, cv=4, error_score=0)


def test_a_learner_that_would_cut_groups_is_still_refused():
    search = GridSearchCV(BernoulliNB(), {"alpha": [1, 2]}, cv=KFold(3, shuffle=True))
    with pytest.raises(ValueError, match="cannot be used with groups"):
        lab.evaluate({"a": search}, X, Y, cv=4, groups=np.arange(160) // 4, error_score=0, rng=0)


@pytest.mark.parametrize("bad", ["nan", None, True])
def test_a_bad_error_score_is_refused(bad):
    with pytest.raises(ValueError, match="error_score must be"):
        lab.evaluate(SOUND, X, Y, error_score=bad)
