"""The paragraph says that lcdlab tuned or stratified where it did, and nowhere else."""

import json

import pytest
from scipy.stats import loguniform
from sklearn import model_selection as ms
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import StackingClassifier, VotingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LassoLarsCV, RidgeClassifierCV
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer

import lcdlab as lab
from lcdlab.fitting.tuning import is_tuned

DATA = lab.LCD().sample(150, rng=0)
X, Y = DATA.X, DATA.y
SEARCH = ms.GridSearchCV(BernoulliNB(), {"alpha": [0.1, 10]}, cv=2)
PLAIN = {"light": BernoulliNB(), "heavy": BernoulliNB(alpha=30)}
TUNING = "the hyperparameters of searched were tuned within each training set."


class Unshuffled(ms.StratifiedKFold):
    def split(self, X, y, groups=None):
        return ms.KFold(self.n_splits).split(X)


@pytest.fixture(scope="module")
def scores():
    return lab.evaluate({**PLAIN, "searched": SEARCH}, X, Y, cv=3, stratify=True, rng=0)


@pytest.mark.parametrize(
    ("options", "is_said"),
    [
        ({"cv": 3, "stratify": True}, True),
        ({"cv": ms.StratifiedKFold(3)}, True),
        ({"cv": ms.RepeatedStratifiedKFold(n_splits=2, n_repeats=2)}, True),
        ({"cv": ms.StratifiedShuffleSplit(3, test_size=0.3)}, True),
        ({"cv": 3}, False),
        ({"cv": Unshuffled(3)}, False),
        ({"cv": list(ms.StratifiedKFold(3).split(X, Y))}, False),
    ],
)
def test_stratification_is_mentioned_where_it_is_known(options, is_said):
    paragraph = lab.report(lab.evaluate(PLAIN, X, Y, rng=0, **options)).paragraph
    assert ("stratified" in paragraph) == is_said
    assert "tuned" not in paragraph


@pytest.mark.parametrize(
    ("learner", "expected"),
    [
        (SEARCH, True),
        (ms.RandomizedSearchCV(BernoulliNB(), {"alpha": loguniform(0.1, 10)}), True),
        (make_pipeline(Binarizer(), SEARCH), True),
        (VotingClassifier([("a", BernoulliNB()), ("b", SEARCH)]), True),
        (RidgeClassifierCV(), True),
        (LassoLarsCV(), True),
        (RidgeClassifierCV(alphas=[1.0]), False),
        (ms.GridSearchCV(BernoulliNB(), {"alpha": [1]}), False),
        (FrozenEstimator(SEARCH), False),
        (CalibratedClassifierCV(BernoulliNB(), cv=3), False),
        (StackingClassifier([("a", BernoulliNB())], cv=3), False),
        (object(), False),
    ],
)
def test_only_a_search_that_runs_and_has_a_choice_is_tuning(learner, expected):
    assert is_tuned(learner) == expected


def test_the_paragraph_names_the_tuned_learners_that_are_selected(scores):
    assert TUNING in lab.report(scores).paragraph
    assert TUNING in lab.report(scores.select(["searched", "light"])).paragraph
    without = lab.report(scores.select(list(PLAIN))).paragraph
    assert (
        "tuned" not in without and "3-fold cross-validation, stratified by class, with" in without
    )


def test_a_report_on_several_metrics_says_both():
    learners = {**PLAIN, "searched": SEARCH}
    both = lab.evaluate(learners, X, Y, cv=3, stratify=True, scoring=["error", "f1"], rng=0)
    paragraph = lab.report(both).paragraph
    assert TUNING in paragraph and "stratified" in paragraph


def test_the_saved_file_holds_both(scores, tmp_path):
    scores.save(tmp_path / "scores.json")
    back = lab.Scores.from_fields(json.loads((tmp_path / "scores.json").read_text()))
    assert back.tuned == ("searched",) and back.design.stratified


def test_read_scores_keeps_both(scores, tmp_path):
    scores.save(tmp_path / "scores.json")
    assert lab.report(lab.read_scores(tmp_path / "scores.json")).paragraph == (
        lab.report(scores).paragraph
    )


def test_a_file_without_them_claims_neither(scores, tmp_path):
    path = tmp_path / "scores.json"
    scores.save(path)
    fields = json.loads(path.read_text())
    del fields["tuned"], fields["design"]["stratified"]
    path.write_text(json.dumps(fields))
    paragraph = lab.report(lab.read_scores(path)).paragraph
    assert "tuned" not in paragraph and "stratified" not in paragraph
