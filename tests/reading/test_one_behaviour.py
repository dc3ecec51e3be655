"""One table, laid out for each of the three readers, gets one treatment."""

import re
import shlex

import numpy as np
import pandas as pd
import polars as pl
import pytest

import lcdlab as lab
from lcdlab.cli import main

pytestmark = pytest.mark.filterwarnings("error")
N = 12
RNG = np.random.default_rng(0)
LEVELS = RNG.uniform(0.6, 0.9, (N, 1)) + RNG.normal([0.04, 0, -0.02], 0.008, (N, 3))
CLEAN = pd.DataFrame(LEVELS.round(3), columns=["owl", "fox", "elk"])
KINDS = {
    "splits": (lab.read_scores, "fold", list(range(1, N + 1))),
    "examples": (lab.read_predictions, "question", [f"q{i}" for i in range(N)]),
    "datasets": (lab.read_benchmark, "dataset", [f"set {chr(97 + i)}" for i in range(N)]),
}
OTHER_NUMBERS = {
    "seconds": RNG.uniform(2, 40, N).round(1),
    "epochs": RNG.integers(5, 60, N),
    "lr": RNG.choice([0.1, 0.01, 0.001], N),
    "n_tokens": RNG.integers(100, 900, N),
    "Outlier Perc": RNG.uniform(1, 35, N).round(2),
    "#Samples": RNG.integers(200, 9000, N),
    "is_hard": np.arange(N) % 3 // 2,
    "Average_Score": CLEAN.mean(axis=1).round(3) - 0.05,
    "Moyenne": CLEAN.mean(axis=1).round(4),
    "momentum": np.full(N, 0.9),
    "skew": RNG.uniform(0.5, 1, N).round(3),
    "Rang": RNG.permutation(N) + 1,
}


class Kind:
    def __init__(self, rows, folder):
        self.rows, self.folder = rows, folder
        self.reader, self.label, labels = KINDS[rows]
        self.wide = CLEAN.assign(**{self.label: labels})[[self.label, *CLEAN]]

    def long(self, heading="score", table=None, names="model"):
        table = self.wide if table is None else table
        return table.melt(self.label, var_name=names, value_name=heading)

    def save(self, table, name="table.csv"):
        table.to_csv(self.folder / name, index=False)
        return self.folder / name

    def read(self, source, **options):
        source = self.save(source) if isinstance(source, pd.DataFrame) else source
        return self.reader(source, **{"higher_is_better": True} | options)

    def refusal(self, source, **options):
        with pytest.raises(ValueError) as error:
            self.read(source, **options)
        return str(error.value)


@pytest.fixture(params=KINDS)
def kind(request, tmp_path):
    return Kind(request.param, tmp_path)


def assert_clean(results):
    assert results.learners == list(CLEAN) and np.array_equal(results.table, CLEAN)


def follow(message):
    """Run its one call, after filling in the learners if it leaves that to the caller."""
    (call,) = re.findall(r"read_\w+\(.*?\)(?=`|$)", message)
    return eval(call.replace("['FIRST', 'SECOND']", str(list(CLEAN))), vars(lab))


def test_every_layout_is_read(kind):
    frames = {name: kind.wide[[kind.label, name]].rename(columns={name: "acc"}) for name in CLEAN}
    frames["fox"] = frames["fox"][::-1].assign(seconds=3.5).rename(columns={"acc": "ACC"})
    files = {name: kind.save(frame, f"{name}.csv") for name, frame in frames.items()}

    def in_polars(table):
        return pl.DataFrame(table.to_dict("list"))

    for source in (kind.wide, kind.long(), frames, files, kind.wide.to_dict("list")):
        assert_clean(kind.read(source))
    for source in (in_polars(kind.wide), in_polars(kind.long()).lazy()):
        assert_clean(kind.read(source))
    assert_clean(kind.read({name: in_polars(frame) for name, frame in frames.items()}))
    assert_clean(kind.read(in_polars(CLEAN).to_dict()))


@pytest.mark.parametrize("name", OTHER_NUMBERS)
def test_other_numbers_are_never_ranked(name, kind):
    wide = kind.wide.assign(**{name: OTHER_NUMBERS[name]})
    for table in (wide, kind.long(table=wide, names="variable")):
        if name == "seconds" and table is wide:  # A time is known for what it is.
            assert_clean(kind.read(table))
        else:
            message = kind.refusal(table)
            assert repr(name) in message
            assert_clean(follow(message))
    assert_clean(kind.read(kind.long().assign(**{name: np.tile(OTHER_NUMBERS[name], 3)})))


def test_all_of_them_under_headings_that_say_nothing(kind):
    others = {
        f"x{letter}": OTHER_NUMBERS[name]
        for letter, name in zip("abcdefg", OTHER_NUMBERS, strict=False)
    }
    assert_clean(follow(kind.refusal(kind.wide.assign(**others))))


def test_a_long_table_of_times_alone(kind):
    table = kind.long("seconds")
    assert "Name it with score=" in kind.refusal(table)
    assert_clean(kind.read(table, score="seconds"))


@pytest.mark.parametrize(
    "headings", [["0", "1", "2"], ["run1", "run2", "run3"], ["acc", "f1", "t"]]
)
def test_one_learners_file(headings, kind):
    assert "one learner's" in kind.refusal(kind.wide.set_axis([kind.label, *headings], axis=1))


def test_tables_that_head_their_results_differently(kind):
    files = {name: kind.wide[[kind.label, name]] for name in CLEAN}
    assert "Which column holds the results" in kind.refusal(files)
    assert "'fox' has nothing under 'owl'" in kind.refusal(files, score="owl")


@pytest.mark.parametrize(
    ("heading", "higher"),
    [
        ("loss", False),
        ("val_loss", False),
        ("RMSE (m)", False),
        ("accuracy", True),
        ("FID ↓", False),
    ],
)
def test_a_heading_gives_the_direction(heading, higher, kind):
    assert kind.read(kind.long(heading), higher_is_better=None).higher_is_better == higher
    message = kind.refusal(kind.long(heading), higher_is_better=not higher)
    assert "contradicts" in message and follow(message).higher_is_better == higher
    assert "contradicts" in kind.refusal(kind.wide, metric="loss")


def test_a_negated_loss_says_nothing(kind):
    table = kind.long("loss")
    assert kind.read(table.assign(loss=-table["loss"])).higher_is_better


def test_letter_case_parts_learners_only_when_it_must(kind):
    table = kind.long()
    assert kind.read(table.replace({"fox": "OWL"})).learners == ["owl", "OWL", "elk"]
    table.loc[3, "model"] = "OWL"
    assert_clean(results := kind.read(table))
    assert "Letter case is ignored in 'OWL'" in " ".join(results.notes)


def test_cells_and_summary_rows(kind):
    cells = kind.wide.astype(str)
    cells[list(CLEAN)] += "±0.01 (41s)"
    cells.loc[N] = ["Mean", *CLEAN.mean().round(3).astype(str)]
    assert_clean(kind.read(cells))
    assert_clean(kind.read(kind.long(table=cells)))
    cells.loc[N, kind.label] = "Moyenne"
    assert "summary row" in kind.refusal(cells)


def test_an_extra_factor(kind):
    table = pd.concat(
        [kind.long().assign(prompt_style="plain"), kind.long().assign(prompt_style="b")]
    )
    calls = re.findall("`(.*?)`", kind.refusal(table))
    assert_clean(eval(calls[0], vars(lab)))
    (both,) = [call for call in calls if "learner=" in call]
    assert len(eval(both, vars(lab)).learners) == 6


def test_a_file_for_each_learner_in_a_terminal(kind, capsys):
    files = []
    for name in CLEAN:
        table = kind.wide[[kind.label, name]].rename(columns={name: "accuracy"})
        files.append(f"{name}={kind.save(table.assign(f1=0.5), f'{name[0]}.csv')}")
    folds = ["--folds", str(N)] if kind.rows == "splits" else []
    assert main(["compare", *files, "--rows", kind.rows, *folds]) == 2
    (command,) = re.findall("`(.*?)`", capsys.readouterr().err)
    assert main(shlex.split(command)[1:]) == 0
    assert "'owl', 'fox' and 'elk'" in " ".join(capsys.readouterr().out.split())


def test_a_file_of_resamples_for_each_learner(tmp_path):
    noise, files = np.array([-0.02, 0.03, -0.01]), {}
    for name in CLEAN:
        table = pd.DataFrame(CLEAN[[name]].to_numpy() + noise, KINDS["datasets"][2])
        table.rename_axis("Resamples:").to_csv(files.setdefault(name, tmp_path / f"{name}.csv"))
    assert np.allclose(lab.read_benchmark(files, higher_is_better=True).table, CLEAN)
    with pytest.raises(ValueError, match="one learner's resamples"):
        lab.read_benchmark(files["owl"], higher_is_better=True)


def test_files_are_never_paired_by_order_against_their_own_labels(kind):
    one = pd.DataFrame({"key": range(N), "accuracy": CLEAN["owl"]})
    files = {"a": kind.save(one, "a.csv"), "b": kind.save(one[::-1], "b.csv")}
    table = follow(kind.refusal(files)).table
    assert np.array_equal(table["a"], table["b"])


def test_no_call_is_offered_where_two_sets_of_columns_could_be_the_learners(kind):
    noise = np.random.default_rng(0).random((N, 4)).round(2)
    for others in (3 + noise, noise.round()):
        wide = kind.wide.assign(**dict(zip("klmo", others.T, strict=True)))
        assert "`" not in kind.refusal(wide)
        assert_clean(follow(kind.refusal(wide)))
    for names in (["a_loss", "a_acc", "b_acc"], ["a_train", "a_val", "b_val"]):
        assert "`" not in kind.refusal(kind.wide.set_axis([kind.label, *names], axis=1))


def test_a_mean_in_the_first_column(kind):
    kind.wide.insert(1, "Alle", OTHER_NUMBERS["Moyenne"])
    assert_clean(follow(kind.refusal(kind.wide)))


def test_counts_beside_marks_in_a_mapping():
    marks = {name: (CLEAN[name] > 0.75).astype(int) for name in CLEAN}
    with pytest.raises(ValueError, match="On another scale: 'prompt_tokens'"):
        lab.read_predictions(marks | {"prompt_tokens": OTHER_NUMBERS["n_tokens"]})


@pytest.mark.parametrize(
    "names",
    [
        ["llama_7b", "llama_13b", "qwen_7b"],
        ["MaxEnt", "RankNet", "LR"],
        ["svm_mean", "rf_mean", "knn_mean"],
        pd.MultiIndex.from_product([["mean"], list(CLEAN)]),
    ],
)
def test_usual_names_of_learners(names, kind):
    table = kind.wide.set_index(kind.label).set_axis(names, axis=1)
    assert np.array_equal(kind.reader(table, higher_is_better=True).table, CLEAN)


def test_headings_that_all_name_a_loss(kind):
    table = kind.wide.set_index(kind.label).add_suffix("_loss").reset_index()
    assert not follow(kind.refusal(table)).higher_is_better
    assert kind.read(table, metric="Dice").higher_is_better


def test_nothing_but_times(kind):
    table = kind.wide.set_axis([kind.label, "fit_time", "score_time", "seconds"], axis=1)
    assert "a time or a property" in kind.refusal(table)


def test_opposite_arrows_in_two_files(kind):
    files = {x: kind.wide[[kind.label, "owl"]].rename(columns={"owl": f"FID {x}"}) for x in "↑↓"}
    assert "but lower by" in kind.refusal(files, higher_is_better=None)
