"""Files of labels, probabilities and features, against scikit-learn. The numbers are invented."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom
from sklearn import metrics

import lcdlab as lab

pytestmark = pytest.mark.filterwarnings("error")
N, RNG, MODELS = 60, np.random.default_rng(0), ("owl", "fox")
Y = np.arange(N) % 2
P = {
    m: (0.5 + (Y - 0.5) * s + RNG.normal(0, 0.2, N)).clip(0.01, 0.99)
    for m, s in zip(MODELS, (0.5, 0.3), strict=True)
}
ANIMALS = np.array(["cat", "dog", "big cat"])[np.arange(N) % 3]


@pytest.fixture
def read(tmp_path):
    def read(columns, **options):
        pd.DataFrame(columns).to_csv(tmp_path / "answers.csv", index=False)
        return lab.read_predictions(tmp_path / "answers.csv", **{"truth": "y"} | options)

    return read


def following(read, columns, **options):
    with pytest.raises(ValueError) as refusal:
        read(columns, **options)
    (call,) = re.findall("`(.*?)`", str(refusal.value))
    return eval(call, vars(lab))


def test_a_label_and_a_probability_for_each_model(read):
    columns = {"width": RNG.uniform(5, 15, N), "y": Y}
    for name, p in P.items():
        columns |= {f"{name}_prediction": (p > 0.5).astype(int), f"{name}_probability": p}
    for metric, function in (("roc_auc", metrics.roc_auc_score), ("log_loss", metrics.log_loss)):
        expected = [function(Y, p) for p in P.values()]
        assert read(columns, metric=metric).means.tolist() == pytest.approx(expected)
        with_a_share = following(read, columns | {"share": RNG.random(N)}, metric=metric)
        assert with_a_share.means.tolist() == pytest.approx(expected)
    expected = [metrics.f1_score(Y, p > 0.5) for p in P.values()]
    assert read(columns, metric="f1").means.tolist() == pytest.approx(expected)


def test_a_trees_probabilities_are_not_left_out(read):
    columns = {"y": Y, "owl_proba": P["owl"], "tree_proba": P["fox"].round()}
    expected = metrics.roc_auc_score(Y, P["fox"].round())
    assert read(columns, metric="roc_auc").means["tree_proba"] == pytest.approx(expected)


def test_features_are_never_models(read):
    y = RNG.normal(50, 10, N)
    guesses = {name: y + RNG.normal(0, 4, N) for name in MODELS}
    marked = {f"pred_{name}": guess for name, guess in guesses.items()}
    results = following(read, {"lagged": y + RNG.normal(0, 1, N), "y": y} | marked, metric="mae")
    assert results.learners == list(marked)
    assert read({"y": y} | guesses, metric="mae").means.tolist() == results.means.tolist()
    labels = {name: p.round().astype(int) for name, p in P.items()}
    for columns, metric in [
        ({"y": y, "rooms": RNG.integers(1, 7, N)} | guesses, "mae"),
        ({"y": Y, "age": RNG.integers(20, 80, N), "smokes": Y[::-1]} | labels, "error"),
    ]:
        with pytest.raises(ValueError, match="Not all of these may be results"):
            read(columns, metric=metric)


def test_an_unrelated_feature_on_the_same_scale_is_usually_noticed(read):
    """It passes if it seems to move with the rest by chance, as about one in fifteen does."""
    rng, passed = np.random.default_rng(0), 0
    for _ in range(40):
        y, height = rng.normal(50, 10, (2, N))
        guesses = {name: y + rng.normal(0, 4, N) for name in MODELS}
        with suppress(ValueError):
            passed += bool(read({"y": y, "height": height} | guesses, metric="mae"))
    assert passed <= binom.ppf(0.999, 40, 1 / 15)


@pytest.mark.parametrize("form", ["prob_{}", "{}", "P({})", ".pred_{}", "{}_score"])
@pytest.mark.parametrize("truth", [ANIMALS, np.arange(N) % 3 * 10 + 1])
def test_a_probability_for_each_class(form, truth, read):
    classes, rng = sorted(set(truth.tolist())), np.random.default_rng(1)
    chances = {name: rng.dirichlet([1, 1, 1], N) for name in MODELS}
    expected = [metrics.log_loss(truth, p) for p in chances.values()]
    frames = {
        name: pd.DataFrame(p, columns=map(form.format, classes)).iloc[:, ::-1]
        for name, p in chances.items()
    }
    own = {name: frame.assign(y=truth, y_pred=truth, id=range(N)) for name, frame in frames.items()}
    wide = pd.concat([frame.add_prefix(f"{name}_") for name, frame in frames.items()], axis=1)
    for results in (
        lab.read_predictions(own, truth="y", metric="log_loss"),
        lab.read_predictions(own, truth="y", metric="log_loss", score=list(frames["owl"])),
        lab.Predictions(truth, frames, metric="log_loss"),
    ):
        assert results.means.tolist() == pytest.approx(expected)
    assert read(wide.assign(y=truth), metric="log_loss").means.tolist() == pytest.approx(expected)


def test_which_class_one_probability_is_about():
    def read(heading, change):
        tables = {name: pd.DataFrame({"y": Y, heading: change(p)}) for name, p in P.items()}
        return lab.read_predictions(tables, truth="y", metric="roc_auc").means.tolist()

    expected = [metrics.roc_auc_score(Y, p) for p in P.values()]
    assert read("prob_1", lambda p: p) == read("prob_0", lambda p: 1 - p) == pytest.approx(expected)
    for heading in ("confidence", "prediction_score"):
        with pytest.raises(ValueError, match="whichever class was chosen"):
            read(heading, lambda p: np.maximum(p, 1 - p))


def test_a_models_number_is_no_class(read):
    expected = [metrics.roc_auc_score(Y, p) for p in P.values()]
    columns = {"y": Y, "prob_0": P["owl"], "prob_1": P["fox"]}
    assert read(columns, metric="roc_auc").means.tolist() == pytest.approx(expected)
    with pytest.raises(ValueError, match="'prob_pos' seems to be about the opposite class"):
        read({"y": Y, "prob_neg": 1 - P["owl"], "prob_pos": P["owl"]}, metric="roc_auc")


def test_columns_about_the_answers_are_no_models(read):
    labels = {name: p.round().astype(int) for name, p in P.items()}
    in_words = pd.DataFrame({"y": Y, "partner": Y[::-1]} | labels).replace({0: "No", 1: "Yes"})
    for columns in (
        {"y": Y, "owl_correct": (labels["owl"] == Y) * 1} | labels,
        {"y": Y, "owl_pred": labels["owl"], "owl_pred_error": abs(labels["owl"] - Y)},
        in_words.assign(tenure=np.arange(N) % 7 + 2),
    ):
        with pytest.raises(ValueError, match="Not all of these may be results"):
            read(columns)
    assert read({"y": Y} | labels | {"fox": P["fox"] > 0.5}) == read({"y": Y} | labels)


@pytest.mark.parametrize("other", ["Spam", "spam.", "**spam**", "ｓｐａｍ"])
def test_a_second_spelling_is_no_class(other, read, tmp_path):
    truth = np.where(Y, "spam", "ham").astype(object)
    answers = {name: np.where(p > 0.5, "spam", "ham") for name, p in P.items()}
    truth[5] = other
    with pytest.raises(ValueError, match="seems to stand for 'spam': see example 5"):
        read({"y": truth} | answers, metric="f1_macro")
    with pytest.raises(ValueError, match="seems to stand for 'spam'"):
        lab.Predictions(truth, answers, metric="f1_macro")
    letters = np.where(Y, "a", "A")
    assert read({"y": letters, "owl": np.where(P["owl"] > 0.5, "a", "A")}).means["owl"] < 0.2

    lab.Predictions(np.where(truth == other, "eggs", truth), answers).save(path := tmp_path / "s")
    path.write_bytes(path.read_bytes().replace(b"eggs", other.encode()))
    assert list(lab.read_predictions(path).y_true) == list(truth)  # What was saved still opens.


@pytest.mark.parametrize("labels", [Y, Y == 1, np.where(Y, "spam", "ham")])
def test_na_is_no_class(labels, read):
    with_a_gap = labels.astype(object)
    with_a_gap[7] = "NA"
    with pytest.raises(ValueError, match="'NA' seems to stand for no label: see example 7"):
        read({"y": with_a_gap, "owl": labels, "fox": labels[::-1]})


def test_na_is_no_answer_and_no_value(read):
    with pytest.raises(ValueError, match="y_true is missing for 1 of the examples: 0"):
        read({"y": ["NA", *P["owl"][1:]], "pred": P["fox"]}, metric="mae")
    with pytest.raises(ValueError, match="'owl' is missing for 1 of the examples: 0"):
        read({"y": Y, "owl": ["NA", *Y[1:]], "fox": Y})


@pytest.mark.parametrize("words", [["median", "all"], ["all", "median"], ["better", "total"]])
def test_an_example_may_be_called_like_a_summary(words, read):
    marks = pd.DataFrame({name: p.round() for name, p in P.items()})
    numbered = [f"q{i}" for i in range(N - 2)]
    for labels in ([*numbered, *words], [*words, *numbered]):
        for table in (marks, pd.DataFrame(P)):
            results = read(table.assign(question=labels), truth=None, higher_is_better=True)
            assert list(results.examples) == labels
