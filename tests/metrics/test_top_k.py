"""Top-k accuracy against scikit-learn's."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer, top_k_accuracy_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import SVC

import lcdlab as lab
from lcdlab.metrics.top_k import score_model

RNG = np.random.default_rng(0)
CLASSES = np.array(list("abcdef"))
NUMBERS = RNG.integers(6, size=200)
Y = CLASSES[NUMBERS]
VOTES = {  # With many ties.
    name: RNG.integers(1, 5, size=(200, 6)) + skill * np.eye(6)[NUMBERS]
    for name, skill in (("good", 2), ("fair", 1))
}
CHANCES = {name: votes / votes.sum(axis=1, keepdims=True) for name, votes in VOTES.items()}
X = RNG.normal(size=(200, 6)) + np.eye(6)[NUMBERS]


@pytest.mark.parametrize(
    ("metric", "k"),
    [("top_k_accuracy", 2), ("top_1_accuracy", 1), ("top-3 accuracy", 3), ("top5_accuracy", 5)],
)
def test_it_is_scikit_learns_ties_included(metric, k):
    results = lab.Predictions(Y, VOTES, metric=metric)
    assert results.metric == f"top-{k} accuracy" and results.higher_is_better
    for name, votes in VOTES.items():
        assert results.means[name] == pytest.approx(top_k_accuracy_score(Y, votes, k=k))


@pytest.mark.parametrize("shift", [0, -0.5])
def test_two_classes_in_one_column_or_two(shift):
    y, scores = NUMBERS % 2, np.arange(200) % 5 / 4
    models = {"one": scores + shift, "two": np.column_stack([1 - scores, scores]) + shift}
    means = lab.Predictions(y, models, metric="top_1_accuracy").means
    assert means.tolist() == pytest.approx([top_k_accuracy_score(y, scores + shift, k=1)] * 2)


def test_it_gets_the_methods_for_right_or_wrong():
    results = lab.Predictions(Y, VOTES, metric="top_2_accuracy")
    a, b = ((each.argsort(kind="stable")[:, -2:].T == NUMBERS).any(0) for each in VOTES.values())
    gap, one = lab.compare(results, "good", "fair"), lab.interval(results, "good")
    assert (gap.method, one.method, gap.winner) == ("mcnemar", "wilson", "good")
    assert gap.pvalue == pytest.approx(stats.binomtest(sum(a & ~b), sum(a ^ b)).pvalue)
    wilson = stats.binomtest(a.sum(), 200).proportion_ci(method="wilson")
    assert (one.low, one.high) == pytest.approx(wilson)
    assert lab.compare(results, "good", "fair", method="permutation", rng=0).winner == "good"
    assert "top-2 accuracy" in str(lab.report(results))

    options = {"clusters": np.arange(200) // 4, "higher_is_better": True}
    marks = lab.Predictions.from_scores({"good": a, "fair": b}, **options)
    scored = lab.Predictions(Y, VOTES, metric="top_2_accuracy", **options)
    assert lab.compare(scored, "good", "fair").low == lab.compare(marks, "good", "fair").low


def test_it_saves_and_is_read_from_tables(tmp_path):
    results = lab.Predictions(Y, CHANCES, metric="top_3_accuracy")
    results.save(tmp_path / "saved.json")
    assert lab.read_predictions(tmp_path / "saved.json") == results

    named = {
        name: pd.DataFrame(each, columns=CLASSES).iloc[:, ::-1] for name, each in CHANCES.items()
    }
    assert lab.Predictions(Y, named, metric="top_3_accuracy") == results
    wide = pd.concat([table.add_prefix(f"{name}_") for name, table in named.items()], axis=1)
    wide.assign(y=Y).to_csv(tmp_path / "wide.csv", index=False)
    read = lab.read_predictions(tmp_path / "wide.csv", truth="y", metric="top_3_accuracy")
    assert read.means.to_dict() == pytest.approx(results.means.to_dict())


@pytest.mark.parametrize(
    ("answers", "options", "message"),
    [
        (VOTES["good"], {"metric": "top_6_accuracy"}, "100%"),
        (VOTES["good"], {"metric": "top_0_accuracy"}, "no metric"),
        (VOTES["good"], {"positive": "a"}, "no positive class"),
        (VOTES["good"][:, :5], {}, "a column for each"),
        (VOTES["good"] * np.inf, {}, "no score"),
        (Y, {}, "a score for each class"),
    ],
)
def test_bad_input_is_refused(answers, options, message):
    with pytest.raises(ValueError, match=message):
        lab.Predictions(Y, {"m": answers}, **{"metric": "top_k_accuracy"} | options)


def test_a_test_set_that_lacks_a_class_gets_advice_that_works():
    model, kept = LogisticRegression().fit(X, Y), Y != "c"
    y_true, scores = Y[kept], CHANCES["fair"][kept]
    with pytest.raises(ValueError, match="6 columns") as refusal:
        lab.Predictions(y_true, {"m": scores}, metric="top_3_accuracy")
    advice = re.search(r"with (\(model.*axis=1\))", str(refusal.value))[1]
    marks = eval(advice, {"model": model, "scores": scores, "y_true": y_true})
    assert marks.mean() == top_k_accuracy_score(y_true, scores, k=3, labels=CLASSES)
    with pytest.warns(lab.StatisticsWarning, match="may be too high"):
        lab.Predictions(y_true, {"m": np.delete(scores, 2, axis=1)}, metric="top_3_accuracy")


@pytest.mark.parametrize("model", [LogisticRegression(), BernoulliNB()])
def test_the_scorer_takes_folds_that_lack_a_class(model):
    kept = Y != "c"
    model.fit(X, Y)
    assert score_model(model, X, Y, k=2) == get_scorer("top_k_accuracy")(model, X, Y)
    expected = top_k_accuracy_score(Y[kept], model.predict_proba(X[kept]), k=3, labels=CLASSES)
    assert score_model(model, X[kept], Y[kept], k=3) == expected
    with pytest.raises(ValueError, match="100%"):
        score_model(model, X, Y, k=6)

    model.fit(X[kept], Y[kept])
    expected = top_k_accuracy_score(Y[kept], model.predict_proba(X[kept]), k=3) * kept.mean()
    assert score_model(model, X, Y, k=3) == pytest.approx(expected)
    model.fit(X, kept)
    assert score_model(model, X, kept, k=1) == model.score(X, kept)


def test_scores_for_pairs_of_classes_are_refused():
    for kept in (NUMBERS < 3, NUMBERS < 6):  # Three classes make three pairs.
        model = SVC(decision_function_shape="ovo").fit(X[kept], Y[kept])
        with pytest.raises(ValueError, match="each pair"):
            score_model(model, X[kept], Y[kept], k=2)


@pytest.mark.parametrize("model", [SVC(), BernoulliNB()])
def test_the_true_top_1_accuracy_is_the_true_accuracy(model):
    world = lab.LCD(n_irrelevant=1)
    data = world.sample(200, rng=0)
    model.fit(data.X, data.y)
    expected = 1 - lab.true_error(model, world)
    assert lab.true_score(model, world, "top_1_accuracy") == pytest.approx(expected)
    for metric in ("top_k_accuracy", top_k_accuracy_score):
        with pytest.raises(ValueError, match="100%"):
            lab.true_score(model, world, metric)


@pytest.mark.parametrize(("name", "k"), [("top_k_accuracy", 2), ("top_3_accuracy", 3)])
def test_evaluate_takes_it(name, k, tmp_path):
    train, test = np.arange(100), 100 + np.flatnonzero(Y[100:] != "c")
    scores = lab.evaluate({"m": BernoulliNB()}, X, Y, cv=[(train, test)], scoring=name)
    chances = BernoulliNB().fit(X[train], Y[train]).predict_proba(X[test])
    assert scores.means["m"] == top_k_accuracy_score(Y[test], chances, k=k, labels=CLASSES)
    assert scores.metric == f"top-{k} accuracy" and scores.higher_is_better
    scores.save(tmp_path / "scores.json")
    assert lab.read_scores(tmp_path / "scores.json") == scores


def test_logits_are_read_if_their_columns_are_named():
    tables = [pd.DataFrame(each, columns=CLASSES).add_prefix("logit_") for each in VOTES.values()]
    long = pd.concat(
        t.assign(model=m, y=Y, id=range(200)) for m, t in zip(VOTES, tables, strict=True)
    )
    options = {"truth": "y", "metric": "top_3_accuracy", "score": list(tables[0])}
    expected = lab.Predictions(Y, VOTES, metric="top_3_accuracy").means
    assert lab.read_predictions(long, **options).means.equals(expected)
    with pytest.raises(ValueError, match="Which column"):
        lab.read_predictions(long[long["y"] != "c"], **options)
