"""One metric has one name, sign and wording in every function."""

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, RepeatedKFold, cross_val_score

import lcdlab as lab
from lcdlab.metrics.scorers import MadeScorer, made_scorer

X, Y = load_diabetes(return_X_y=True)
RIDGES = {"ridge": Ridge(0.01), "stiff": Ridge(3), "rigid": Ridge(30)}
NEGATED = "neg_root_mean_squared_error"


@pytest.fixture(scope="module")
def both():
    cv = RepeatedKFold(n_splits=2, n_repeats=5)
    return lab.evaluate(RIDGES, X, Y, scoring=["rmse", NEGATED], cv=cv, rng=0)


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        *((name, "predict") for name in ("mcc", "MCC", "f1", "balanced accuracy", "error rate")),
        *((name, "predict_proba") for name in ("log_loss", "brier", "auc")),
        *((name, "regress") for name in ("rmse", "mae", "mse", "r2", "max_error")),
    ],
)
def test_evaluate_and_predictions_agree_on_every_name(name, answers):
    model, y = (Ridge(), Y) if answers == "regress" else (LogisticRegression(), (Y > 140) * 1)
    train, test = np.arange(300), np.arange(300, len(y))
    scores = lab.evaluate({"m": model}, X, y, cv=[(train, test)], scoring=name)
    said = getattr(model.fit(X[train], y[train]), answers.replace("regress", "predict"))(X[test])
    predictions = lab.Predictions(y[test], {"m": said}, metric=name)
    assert scores.means["m"] == pytest.approx(predictions.means["m"])
    assert scores.higher_is_better == predictions.higher_is_better
    assert scores.heading.partition(":")[2] == predictions.heading.partition(":")[2]


def test_a_negated_name_keeps_the_sign_of_scikit_learn():
    scores = lab.evaluate(RIDGES, X, Y, scoring=NEGATED, cv=KFold(5))
    expected = cross_val_score(RIDGES["ridge"], X, Y, scoring=NEGATED, cv=KFold(5))
    assert np.allclose(scores.table["ridge"], expected) and scores.higher_is_better
    result = lab.interval(scores, "ridge")
    assert result.estimate == pytest.approx(expected.mean())
    assert f"RMSE of ridge is {-expected.mean():.1f}" in str(result)


@pytest.mark.parametrize(("side", "opposite"), [("two-sided",) * 2, ("less", "greater")])
@pytest.mark.parametrize("method", ["corrected", "5x2cv"])
def test_a_negated_loss_reads_as_the_loss(both, method, side, opposite):
    def words(scores, alternative):
        options = {"method": method, "alternative": alternative, "margin": 1}
        yield lab.compare(scores, "ridge", "stiff", **options).sentence
        yield lab.interval(scores, "ridge", alternative=alternative).sentence
        yield str(lab.compare_all(scores, **options)).split("\nThis shows")[0]

    assert list(words(both[NEGATED], opposite)) == list(words(both["rmse"], side))


def test_reports_and_summaries_of_a_negated_loss_are_those_of_the_loss(both):
    def over_datasets(scores):
        options = {"higher_is_better": scores.higher_is_better, "metric": scores.metric}
        return lab.Benchmark(scores.table.rename_axis(None), **options)

    for as_kind in (lambda scores: scores, over_datasets):
        negated, loss = as_kind(both[NEGATED]), as_kind(both["rmse"])
        assert str(lab.report(negated, margin=1)) == str(lab.report(loss, margin=1))
        assert str(negated).startswith(str(loss)) and "minus sign" in str(negated)
        assert str(lab.best_set(negated)).startswith(str(lab.best_set(loss)))
        assert "in RMSE," in str(lab.posterior(negated, "ridge", "stiff", margin=1, n_draws=9))


def test_a_loss_that_was_turned_back_by_hand_is_not_turned_again():
    scores = lab.Scores({"a": [54.0, 55.0]}, higher_is_better=False, metric=NEGATED)
    assert "RMSE, where lower is better" in str(scores) and " 54.5" in str(scores)


def test_the_parts_of_a_scorer_are_found():
    loss = sk.make_scorer(sk.log_loss, greater_is_better=False)
    assert made_scorer(loss) == MadeScorer("log_loss", is_negated=True)
    assert made_scorer(sk.get_scorer("f1")) == MadeScorer("f1_score", is_negated=False)
    assert made_scorer(sk.f1_score) is None


def test_an_axis_is_named_after_its_metric_and_only_a_rate_is_in_percent():
    def axis(estimates, **options):
        ax = lab.plots.intervals(estimates, **options)
        ax.figure.canvas.draw()
        in_percent = any("%" in tick.get_text() for tick in ax.get_xticklabels())
        return ax.get_xlabel(), in_percent, ax.get_xlim()[0] > 0

    table, design = {"a": np.array([0.5, 0.52, 0.49]), "b": [0.6, 0.7, 0.6]}, lab.Design.k_fold(3)
    for metric, name in ("RMSE", "RMSE"), ("score", "score"), ("error rate", "error rate"):
        scores = lab.Scores(table, higher_is_better=False, design=design, metric=metric)
        one = lab.interval(scores, "a")
        assert axis(one) == axis({"a": one}) == (name, name == "error rate", True)
        assert axis(lab.compare_all(scores).table)[0].startswith(f"difference in {name}")
    negated = lab.Scores({"a": -table["a"]}, higher_is_better=True, design=design, metric=NEGATED)
    assert axis(lab.interval(negated, "a"), truth=-0.5) == ("RMSE", False, True)


def test_the_posterior_of_a_negated_loss_is_drawn_as_that_of_the_loss(both):
    negated = lab.plots.posterior(lab.posterior(both[NEGATED], "ridge", "stiff", margin=1))
    loss = lab.plots.posterior(lab.posterior(both["rmse"], "stiff", "ridge", margin=1))
    assert negated.get_xlabel() == loss.get_xlabel()
    assert negated.get_xlim() == pytest.approx(loss.get_xlim())


@pytest.mark.parametrize(("sign", "higher_is_better"), [(-1, False), (1, True)])
def test_a_negated_loss_read_the_wrong_way_gets_no_verdict(sign, higher_is_better):
    table = {"good": sign * np.array([30, 31, 29]), "bad": sign * np.array([80, 83, 81])}

    def scores(direction):
        return lab.Scores(table, higher_is_better=direction, test_train_ratio=0.5, metric=NEGATED)

    advice = f"higher_is_better={not higher_is_better}"
    for verb in (lab.best_set, lab.compare_all, lambda s: lab.compare(s, "good", "bad")):
        with pytest.raises(ValueError, match=advice):
            verb(scores(higher_is_better))
    with pytest.raises(ValueError, match=advice):
        lab.friedman(lab.Benchmark(table, higher_is_better=higher_is_better, metric=NEGATED))
    assert lab.best_set(scores(not higher_is_better)).winner == "good"


def test_a_scorer_of_a_known_loss_is_shown_as_that_loss():
    scorer = sk.make_scorer(sk.root_mean_squared_error, greater_is_better=False)
    scores = lab.evaluate(RIDGES, X, Y, scoring={"mine": scorer}, rng=0)["mine"]
    assert scores == lab.evaluate(RIDGES, X, Y, scoring=NEGATED, rng=0)


def test_a_loss_is_drawn_in_one_place_under_either_name(both):
    ax = lab.plots.intervals({name: lab.interval(both[name], "ridge") for name in both})
    assert ax.get_xlabel() == "RMSE" and ax.get_xlim()[0] > 40


def test_labels_in_words_need_a_positive_class_only_where_it_matters():
    words, learners = np.where(Y > 140, "high", "low"), {"m": LogisticRegression()}
    of_words = lab.evaluate(learners, X, words, scoring="brier", rng=0)
    of_marks = lab.evaluate(learners, X, Y > 140, scoring="neg_brier_score", rng=0)
    assert np.allclose(of_words.table, -of_marks.table, atol=1e-4)
    with pytest.raises(ValueError, match="y == 'spam'"):
        lab.evaluate(learners, X, words, scoring="F1")
    assert lab.evaluate(learners, X, words == "high", scoring="F1", rng=0).means["m"] > 0.5
