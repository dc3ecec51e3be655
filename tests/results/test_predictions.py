import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

import lcdlab as lab
from lcdlab.results.loading import load

Y, SAID = [0, 1, 1, 0, 1], [0, 1, 0, 0, 1]
CHANCES = [0.2, 0.9, 0.4, 0.1, 0.7]
SAVED = Path(__file__).parent / "predictions_version_1.json"


@pytest.mark.parametrize(
    ("y", "predicted", "options", "message"),
    [
        (Y, {"a": SAID[:4]}, {}, "has 4 entries, but y_true has 5"),
        (Y, {"a": [1]}, {}, "has 1 entries"),
        (pd.Series(Y), {"a": pd.Series(SAID, range(1, 6))}, {}, "indexes .* differ"),
        (Y, {"a": [0, None, 0, 0, 1]}, {}, "model 'a' is missing for 1 of the examples: 1"),
        (list("xyxyx"), {"a": ["x", np.nan, "x", "x", "y"]}, {}, "missing"),
        (Y, {"a": SAID}, {"metric": "roc_auc"}, "needs scores, but model 'a' has labels"),
        (Y, {"a": SAID}, {"metric": "log_loss"}, "has labels"),
        (Y, {"a": CHANCES}, {"metric": "f1"}, "needs labels"),
        (Y, {"a": np.array(CHANCES) * 3}, {"metric": "brier"}, "needs probabilities"),
        (Y, {"a": list("01001")}, {}, "Spell them alike"),
        ([1] * 5, {"a": CHANCES}, {"metric": "roc_auc"}, "only one class"),
        ([1] * 5, {"a": SAID}, {"metric": "f1"}, "only one class"),
        (list("xyxyx"), {"a": list("xyxxx")}, {"metric": "f1"}, "positive='y'"),
        (CHANCES, {"a": CHANCES}, {}, "For regression"),
        (Y, {"a": SAID}, {"clusters": ["t"] * 5}, "single cluster 't'"),
        (Y, {"a": SAID}, {"clusters": [1, 2]}, "clusters has 2 entries"),
        (Y, {"a": SAID}, {"metric": "f11"}, "Try 'f1'"),
        (Y, {"a": SAID}, {"metric": cohen_kappa_score}, "Say which way"),
        (Y, {"a": SAID}, {"higher_is_better": True}, "lower is better"),
        (Y, {"a": {}}, {}, "no runs"),
    ],
)
def test_bad_input_is_named(y, predicted, options, message):
    with pytest.raises(ValueError, match=message):
        lab.Predictions(y, predicted, **options)


def test_pandas_objects_are_matched_by_label():
    y, topics = pd.Series(Y, list("vwxyz")), pd.Series(list("ppqqq"), list("vwxyz"))
    results = lab.Predictions(y, {"a": y[::-1]}, clusters=topics[::-1])
    assert results.means["a"] == 0
    assert results.clusters.tolist() == list("ppqqq")


def test_later_changes_to_the_input_change_nothing():
    said = np.array(SAID)
    results = lab.Predictions(Y, {"a": said})
    said[:] = 0
    assert results.predicted["a"].tolist() == SAID


def test_a_mean_over_runs_is_the_mean_of_their_scores():
    results = lab.Predictions(Y, {"a": {1: SAID, 2: Y}, "b": SAID}, metric="f1")
    assert results.means.tolist() == pytest.approx([(0.8 + 1) / 2, 0.8])


def with_everything():
    y = pd.Series(["ja", "nein", "ja", "NA"], pd.Index(["q1", "q2", "q3", "q4"], name="id"))
    runs = {0: ["ja", "ja", "ja", "NA"], 1: y}
    predicted = {"größer": runs, ("svm", 4): ["nein", "nein", "ja", "ja"]}
    return lab.Predictions(y, predicted, metric="f1", positive="ja", clusters=[7, 7, 8, 9])


@pytest.mark.parametrize(
    "results",
    [
        with_everything(),
        lab.Predictions(Y, {"a": CHANCES}, metric="neg_log_loss"),
        lab.Predictions(list("abc"), {"a": np.full((3, 3), 1 / 3)}, metric="brier"),
        lab.Predictions.from_scores({"a": [True, False], "b": [1, 1]}, higher_is_better=True),
    ],
)
def test_what_is_saved_reads_back_equal(results, tmp_path):
    results.save(tmp_path / "p.json")
    again = load(json.loads((tmp_path / "p.json").read_text(encoding="utf-8")))
    assert again == results
    assert again != lab.Predictions(Y, {"a": SAID})


def test_version_1_still_opens():
    assert load(json.loads(SAVED.read_text(encoding="utf-8"))) == with_everything()


def test_a_damaged_or_newer_file_says_so():
    fields = json.loads(SAVED.read_text(encoding="utf-8"))
    with pytest.raises(ValueError, match="Upgrade lcdlab"):
        load(fields | {"version": 99})
    with pytest.raises(ValueError, match="damaged"):
        load(fields | {"predicted": [{}]})


def test_a_refused_save_leaves_the_old_file(tmp_path):
    (path := tmp_path / "p.json").write_text("old")
    results = lab.Predictions(Y, {"a": SAID}, metric=cohen_kappa_score, higher_is_better=True)
    with pytest.raises(ValueError, match="function cannot be saved"):
        results.save(path)
    assert path.read_text() == "old"
