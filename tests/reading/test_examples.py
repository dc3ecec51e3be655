"""Invented answers, in the shapes of files that people bring."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics

import lcdlab as lab

FOLDER = Path(__file__).parent / "brought"
WIDE = pd.read_csv(FOLDER / "per_question_wide.csv")
LONG = pd.read_csv(FOLDER / "per_question_long.csv")
MARKS = WIDE.set_index("question")
HIGHER = {"higher_is_better": True}
TOPICS = np.arange(len(WIDE)) % 5


@pytest.fixture
def save(tmp_path):
    def save(table, name="answers.csv"):
        path = tmp_path / name
        if isinstance(table, str):
            path.write_text(table, encoding="utf-8")
        elif path.suffix.startswith(".json"):
            table.to_json(path, orient="records", lines=path.suffix == ".jsonl")
        else:
            (table.to_excel if path.suffix == ".xlsx" else table.to_csv)(path, index=False)
        return path

    return save


def refusal(source, **options):
    with pytest.raises(ValueError) as error:
        lab.read_predictions(source, **options)
    return str(error.value)


def follow(message, which=0, **names):
    return eval(re.findall(r"`(.*?)`", message)[which], vars(lab) | names)


def assert_same_marks(results):
    assert results.names == ["big", "small"] and results.higher_is_better
    table = pd.DataFrame(results.predicted, results.examples)
    assert np.array_equal(table.loc[MARKS.index], MARKS)


@pytest.mark.parametrize(("name", "options"), [("wide", HIGHER), ("long", {})])
def test_twelve_against_none(name, options):
    results = lab.read_predictions(FOLDER / f"per_question_{name}.csv", **options)
    assert results.metric == "accuracy"
    assert lab.compare(results, "big", "small").pvalue == pytest.approx(binomtest(12, 12).pvalue)


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json", "a.xlsx", None])
@pytest.mark.parametrize("kind", [int, bool, float])
def test_every_form_gives_the_same_marks(name, kind, save):
    shuffled = LONG.sample(frac=1, random_state=0).sort_values("system", kind="stable")
    for table in (WIDE.astype({"big": kind, "small": kind}), shuffled.astype({"correct": kind})):
        assert_same_marks(lab.read_predictions(save(table, name) if name else table, **HIGHER))


def test_the_direction_comes_from_a_heading_or_from_the_caller():
    assert "or if 1 is right" in refusal(WIDE)
    wrong = lab.read_predictions(LONG.rename(columns={"correct": "wrong"}))
    assert (wrong.metric, wrong.higher_is_better) == ("error rate", False)
    assert "contradicts the heading" in refusal(LONG, higher_is_better=False)
    losses = LONG.drop(columns="correct").assign(loss=np.linspace(0, 3, len(LONG)))
    assert not lab.read_predictions(losses).higher_is_better
    assert "which way" in refusal(losses.assign(loss=-losses["loss"]))
    residuals = losses.assign(error=losses.pop("loss") - 1)
    assert "which way" in refusal(residuals.drop(columns="loss", errors="ignore"))


@pytest.mark.parametrize("heading", ["topic", "passage_id", "Subject"])
@pytest.mark.parametrize("topics", [TOPICS, TOPICS % 2, [f"t{i}" for i in TOPICS]])
def test_a_topic_is_neither_a_model_nor_passed_over(heading, topics, save):
    wide = WIDE.assign(**{heading: topics})
    for table in (wide, wide.melt(["question", heading], var_name="model")):
        results = lab.read_predictions(save(table), **HIGHER)
        assert_same_marks(results)
        assert results.clusters is None and f"cluster={heading!r}" in results.notes[-1]
        clustered = lab.read_predictions(save(table), cluster=heading, **HIGHER)
        assert list(clustered.clusters) == list(topics)


def test_seeds_are_runs(save):
    runs = pd.concat([WIDE.assign(seed=0), WIDE.assign(seed=1, big=WIDE["small"])])
    expected = {"big": {0: MARKS["big"], 1: MARKS["small"]}}
    expected["small"] = {0: MARKS["small"], 1: MARKS["small"]}
    expected = lab.Predictions.from_scores(expected, metric="accuracy", **HIGHER)
    for table in (runs, runs.melt(["question", "seed"], var_name="model")):
        results = lab.read_predictions(save(table), **HIGHER)
        assert results == expected and "'seed' labels the training runs" in results.notes[0]
    assert lab.read_predictions(runs.assign(id=range(len(runs))), **HIGHER) == expected
    unlabelled = runs.rename(columns={"question": "Frage"}).reset_index(drop=True)
    assert lab.read_predictions(unlabelled, **HIGHER).means.equals(expected.means)
    assert "labels the examples" in refusal(unlabelled.drop(columns="Frage"), **HIGHER)
    lone = lab.read_predictions(WIDE.assign(seed=TOPICS), **HIGHER)
    assert_same_marks(lone)
    assert "'seed' is not taken as training runs" in lone.notes[-1]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.xlsx"])
def test_labels_survive(name, save):
    truth = ["NA", "None", "01", "1", "True", "true", "#tag", "1.10", "1.1", "nan"]
    table = pd.DataFrame({"y": truth, "NA": truth, "007": np.roll(truth, 1), "id": truth})
    results = lab.read_predictions(save(table, name), truth="y")
    assert list(results.y_true) == truth and list(map(str, results.examples)) == truth
    assert results.means.to_dict() == {"NA": 0, "007": 1}


@pytest.mark.parametrize(
    ("metric", "function", "answers"),
    [
        ("f1", metrics.f1_score, lambda p: p.round()),  # Written as 1.0, beside a truth of 1.
        ("jaccard", metrics.jaccard_score, lambda p: p.round()),
        ("roc_auc", metrics.roc_auc_score, lambda p: p),
        ("log_loss", metrics.log_loss, lambda p: p),
        ("rmse", metrics.root_mean_squared_error, lambda p: 3 * p),
        ("r2", metrics.r2_score, lambda p: 3 * p),
    ],
)
def test_answers_are_scored_as_scikit_learn_does(metric, function, answers, save):
    rng = np.random.default_rng(0)
    wide = pd.DataFrame(answers(rng.random((30, 2))), columns=["model", "baseline"])
    wide = wide.assign(id=range(30), label=rng.integers(2, size=30))
    expected = [function(wide["label"], wide[name]) for name in ("model", "baseline")]
    long = wide.melt(["id", "label"], var_name="learner", value_name="prediction")
    for table in (wide, long):
        results = lab.read_predictions(save(table), truth="label", metric=metric)
        assert list(results.means) == pytest.approx(expected)


def test_text_classes_and_answers_that_are_none_of_them(save):
    path = save("text,gold,a\nhi,ham,ham\nwin,spam,Spam\nbuy,spam,spam\n")
    with pytest.warns(lab.StatisticsWarning, match="another spelling: 'Spam'"):
        results = lab.read_predictions(path, truth="gold", metric="recall", positive="spam")
    assert results.means.to_dict() == {"a": 0.5} and "wrong: 'Spam'" in " ".join(results.notes)


def test_predicted_labels_are_never_taken_for_marks(save):
    path = save(WIDE.assign(label=TOPICS % 2))
    message = refusal(path, **HIGHER)
    assert follow(message).means["big"] == pytest.approx((WIDE["big"] != TOPICS % 2).mean())
    assert "learner=" in message
    assert_same_marks(lab.read_predictions(path, learner=["big", "small"], **HIGHER))


def harness_log(name, filters=("none",)):
    return "\n".join(
        json.dumps(
            {
                "doc_id": i,
                "doc": {"question": f"Why {i}?", "subject": f"s{i % 5}", "choices": ["a", "b"]},
                "target": "a",
                "arguments": {"gen_args_0": {"arg_0": f"Q: Why {i}?"}},
                "filter": each,
                "doc_hash": f"h{i}",
                "acc": float(mark),
                "acc_norm": 1.0 - mark,
            }
        )
        for each in filters
        for i, mark in sorted(enumerate(WIDE[name]), reverse=name == "small")
    )


def test_a_file_for_each_model(save):
    logs = {name: save(harness_log(name, ("strict", "loose")), f"{name}.jsonl") for name in MARKS}
    message = refusal(logs, cluster="doc.subject")
    assert "marked under 2 filters" in message
    with pytest.raises(ValueError, match="'acc' and 'acc_norm'") as second:
        follow(message, source=logs)
    results = follow(str(second.value), source=logs)
    assert np.array_equal(pd.DataFrame(results.predicted), MARKS) and results.marked.n_units == 5

    logs = {name: save(harness_log(name), f"{name}.jsonl") for name in MARKS}
    runs = lab.read_predictions({"both": logs, "one": logs["big"]}, score="acc")
    assert list(runs.means) == pytest.approx([MARKS.mean().mean(), MARKS["big"].mean()])
    save(harness_log("small").replace('"h3"', '"other"'), "small.jsonl")
    assert re.search(r"For 3, 'doc_hash'.*model 'big', line 4", refusal(logs, score="acc"))


def test_files_without_labels_are_paired_by_order(save):
    files = {name: save(WIDE[[name]].set_axis(["correct"], axis=1), name) for name in MARKS}
    results = lab.read_predictions(files)
    assert np.array_equal(pd.DataFrame(results.predicted), MARKS)
    assert "paired by the order of their rows" in results.notes[0]


def test_examples_numbered_within_each_task(save):
    table = pd.concat([LONG.assign(task="sums"), LONG.assign(task="riddles")])
    assert len(follow(refusal(save(table)), 1)) == 2 * len(WIDE)


def test_a_summary_row_is_set_aside(save):
    results = lab.read_predictions(save(WIDE.to_csv(index=False) + "Mean,0.8,0.5\n"), **HIGHER)
    assert_same_marks(results)
    assert "labelled 'Mean'" in " ".join(results.notes)
    words = WIDE.assign(question=list("abcdefghijklmnopqrst")).to_csv(index=False) + "Total,19,7\n"
    assert list(lab.read_predictions(save(words), **HIGHER).means) == list(MARKS.mean())
    with pytest.raises(ValueError, match="'Summe' looks like a summary row"):
        lab.read_predictions(save(words.replace("Total", "Summe")), **HIGHER)


def test_marks_with_exponents(save):
    path = save(WIDE.assign(big=WIDE["big"].map("{:e}".format)))
    assert_same_marks(lab.read_predictions(path, **HIGHER))


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (LONG.drop(index=2), {}, "no row of model 'big' for 1 of .*'Q-03'"),
        (pd.concat([LONG, LONG[2:3]]), {}, "'Q-03' is repeated: see line 4 and line"),
        (pd.concat([WIDE, WIDE[2:3]]), HIGHER, "'Q-03' is repeated"),
        (WIDE.assign(big=WIDE["big"].drop(2)), HIGHER, "'big' is missing for 1 .*Q-03"),
        (WIDE.assign(big=None), HIGHER, "'big' is missing for 20"),
        ("id,y,a,b\n1,u,u,\n2,v,v,\n", {"truth": "y"}, "'b' is missing for 2"),
        ("id,y,a\n1,u,u\n2,v,\n3,v,v\n", {"truth": "y"}, "'a' is missing for 1 .*: 2"),
        (WIDE.assign(question=WIDE["question"].drop(2)), HIGHER, "'question' is empty: see line 4"),
        (LONG.assign(cluster=range(len(LONG))), {}, "'Q-01', 'cluster' is both"),
        (LONG.assign(y=LONG["system"]), {"truth": "y"}, "'Q-01', 'y' is both"),
        (LONG.drop(columns="question"), {}, "labels the examples"),
        (WIDE.assign(length=TOPICS + 7), HIGHER, "or a property: 'length'"),
        (WIDE.assign(split=np.where(TOPICS, "test", "train")), HIGHER, "'split': 'test'"),
        (WIDE.rename(columns={"big": "acc", "small": "acc_norm"}), HIGHER, "one learner's metrics"),
        (LONG.rename(columns={"correct": "y_pred"}), HIGHER, "holds answers"),
        (WIDE, {"metric": "roc_auc", **HIGHER}, "needs the true answers"),
        ("id,y,a\n1,0,0.2\n2,1,0.7\n3,1,1\n", {"truth": "y"}, "needs labels"),
        ("id,y,a\n1,0.5,0.2\n2,1.5,0.7\n", {"truth": "y"}, "For regression"),
        ("fold,a,b\n1,0.8,0.7\n2,0.9,0.7\n", HIGHER, "each row is a split.*read_scores"),
        ("dataset,a,b\niris,0.8,0.7\nwine,0.9,0.7\n", HIGHER, "each row is a data set"),
        ('{"id": 1, "a": 1}\n{"id": 2, "a": 0}\n{"id": 3, "a', HIGHER, "Line 3 is not sound"),
        ('{"id": 1, "a": 1}\n{"id": 2, "a": 0}\n[3]', HIGHER, "Line 3 is not a JSON object"),
    ],
)
def test_a_refusal_names_its_cause(table, options, cause, save):
    assert re.search(cause, refusal(save(table), **options))


def test_answers_pooled_over_folds_are_doubted():
    with pytest.warns(lab.StatisticsWarning, match="pooled from cross-validation"):
        assert_same_marks(lab.read_predictions(WIDE.assign(fold=TOPICS), **HIGHER))


def test_each_reader_points_to_the_other(tmp_path, table):
    results, path = lab.read_predictions(LONG), tmp_path / "saved.json"
    results.save(path)
    for source in (path, FOLDER / "per_question_long.csv"):
        with pytest.raises(ValueError) as error:
            lab.read_scores(source)
        assert follow(str(error.value)) == results
    assert "Leave cluster='topic' out" in refusal(path, cluster="topic")
    scores = lab.read_scores(table, n_folds=10, **HIGHER)
    scores.save(path)
    assert follow(refusal(path)) == scores
