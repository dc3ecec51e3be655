"""The table of recall and precision, against scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

import lcdlab as lab
from lcdlab.stats.per_class import per_class

RNG = np.random.default_rng(0)
CLASSES = np.array(["ant", "cat", "dog"])
Y = RNG.choice(CLASSES, 240, p=[0.15, 0.35, 0.5])
SAID = {
    name: np.where(RNG.random(240) < skill, Y, RNG.choice(CLASSES, 240))
    for name, skill in (("svm", 0.8), ("bayes", 0.6), ("tree", 0.5))
}


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("metric", ["error", "f1_macro", "f1_weighted"])
def test_the_figures_are_scikit_learns_and_the_intervals_wilsons(metric, together):
    result = per_class(lab.Predictions(Y, SAID, metric=metric), confidence=0.9, together=together)
    assert result.table.index.tolist() == [(name, c) for name in SAID for c in CLASSES]
    assert ("all at once" if together else "on its own") in str(result) and not result.notes
    for name, said in SAID.items():
        own = result.table.loc[name]
        precision, recall, _, support = precision_recall_fscore_support(Y, said)
        np.testing.assert_allclose(
            own[["precision", "recall", "examples"]].T, [precision, recall, support]
        )
        for label, row in own.iterrows():
            assert row["predicted"] == sum(said == label)
            for measure, among in (("recall", label == Y), ("precision", said == label)):
                test = stats.binomtest(sum((said == Y)[among]), sum(among))
                ends = test.proportion_ci(1 - 0.1 / 18 if together else 0.9, method="wilson")
                assert (row[f"{measure}_low"], row[f"{measure}_high"]) == pytest.approx(ends)


def test_clusters_and_runs_are_honoured():
    models, clusters = {"recipe": SAID, "one": SAID["svm"]}, np.arange(240) // 6
    results = lab.Predictions(Y, models, clusters=clusters, metric="f1", positive="dog")
    result = per_class(results)
    assert result.methods == ("padded jackknife",) and "40 clusters" in result.sentence
    for (name, label), row in result.table.iterrows():
        for measure in ("recall", "precision"):
            alone = lab.Predictions(Y, models, clusters=clusters, metric=measure, positive=label)
            found = lab.interval(alone, name)
            numbers = row[[measure, f"{measure}_low", f"{measure}_high"]].tolist()
            assert numbers == pytest.approx([found.estimate, found.low, found.high])


def test_a_class_that_is_never_named_or_has_one_example_and_an_answer_that_is_no_class():
    y, said = np.r_[["owl"], Y[1:]], np.where(SAID["svm"] == "ant", "cat", SAID["svm"])
    models = {"shy": said, "runs": {0: said, 1: np.r_[y[:-1], ["?!"]]}}
    with pytest.warns(lab.StatisticsWarning) as caught:
        result = per_class(lab.Predictions(y, models))
    ant, owl = result.table.loc["shy", "ant"], result.table.loc["shy", "owl"]
    assert ant["recall"] == 0 < ant["recall_high"] and ant.filter(like="precision").isna().all()
    assert owl["recall"] == 0 and np.isnan(owl["recall_high"])
    assert result.formatted.loc["shy", "owl"].tolist() == [1, "0.000", "none"]
    assert result.table.loc[("runs", "ant"), "precision"] == 0.5
    assert [str(each.message) for each in caught] == list(result.notes[:-1])
    assert "'ant' and 'owl'" in result.notes[0] and "'?!'" in result.notes[-1]


@pytest.mark.parametrize("labels", [[False, True], [-1, 1], [1, "x"], [2.0, 7.0]])
def test_labels_of_any_type_and_an_index(labels):
    y, said = (pd.Series([labels[x == "dog"] for x in each.tolist()]) for each in (Y, SAID["svm"]))
    table = per_class(lab.Predictions(y, {("svm", 1): said[::-1]})).table
    assert table.index.get_level_values("class").tolist() == labels
    assert table["recall"].iloc[1] == pytest.approx(np.mean(SAID["svm"][Y == "dog"] == "dog"))


def test_names_stay_text():
    y = np.where(Y == "ant", "<b>50%", "R&D")
    result = per_class(lab.Predictions(y, {"my_$svm": y}))
    latex = result.formatted.to_latex(escape=True, multirow=False)
    assert all(name in latex for name in (r"50\%", r"R\&D", r"my\_\$svm"))
    assert "<b>" not in result._repr_html_()


def test_what_has_no_table_is_refused():
    marks = lab.Predictions.from_scores({"a": [0, 1, 1]}, higher_is_better=True)
    scores = lab.Predictions([0, 1, 1], {"a": [0.1, 0.5, 0.7]}, metric="roc_auc")
    values = lab.Predictions([0.5, 1, 2], {"a": [0.1, 0.5, 0.7]}, metric="r2")
    for results in (marks, scores, values):
        with pytest.raises(ValueError, match="predicted labels"):
            per_class(results)
    with pytest.raises(ValueError, match="only one class"):
        per_class(lab.Predictions([1, 1], {"a": [1, 0]}))
    many = RNG.permutation(np.arange(2002) % 1001)
    with pytest.raises(ValueError, match="20,000 rows"):
        per_class(lab.Predictions(many, dict.fromkeys(range(20), many)))
    with pytest.raises(TypeError, match="not Scores"):
        per_class(lab.Scores({"a": [0.1, 0.2]}, higher_is_better=True))
    with pytest.raises(TypeError, match="True or False"):
        per_class(lab.Predictions(Y, SAID), together="no")
