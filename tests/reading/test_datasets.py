"""Tables of many data sets. All the numbers are invented."""

import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.cli import main

pytestmark = pytest.mark.filterwarnings("error")
FOLDER = Path(__file__).parent / "brought"
WIDE = "dataset,a,b\nwine,71.2,69.9\nboats,64.0,66.1\nmean-shift,90.5,88.7\n"
CLEAN = pd.DataFrame(
    {"a": [71.2, 64.0, 90.5], "b": [69.9, 66.1, 88.7]}, ["wine", "boats", "mean-shift"]
)
NAMED = CLEAN.rename_axis("dataset")
LONG = NAMED.reset_index().melt("dataset", var_name="model", value_name="score")
FOLDS = pd.concat(
    [LONG.assign(fold=i + 1, score=LONG["score"] + d) for i, d in enumerate([-3, 1, 2])],
    ignore_index=True,
)


@pytest.fixture
def read(tmp_path):
    def read(source, **options):
        if isinstance(source, str):
            (path := tmp_path / "table.csv").write_text(source, encoding="utf-8")
            source = path
        return lab.read_benchmark(source, **{"higher_is_better": True} | options)

    return read


def assert_clean(results):
    pd.testing.assert_frame_equal(results.table, CLEAN)


def notes(results):
    return " ".join(results.notes)


def advice_in(message):
    return re.findall(r"`(.*?)`", str(message))


def test_the_files_that_people_bring(read):
    ranks = lab.friedman(read(FOLDER / "many_datasets.csv"))
    assert (ranks.statistic, ranks.pvalue) == pytest.approx((2.3333, 0.3114), abs=1e-4)
    cells = read(FOLDER / "mean_sd_cells.csv")
    assert np.array_equal(cells.table, CLEAN) and "bracketed figures" in notes(cells)
    framework = read(FOLDER / "benchmark_framework.csv")
    assert framework.table.loc["toy"].tolist() == pytest.approx([0.8962, 0.8452], abs=6e-5)
    weka = lab.read_benchmark(FOLDER / "weka_experiment.arff")
    assert weka.table.to_dict("index") == {"toy": {"J48": 84, "OneR": 72}}
    assert weka.higher_is_better and "read_scores" in notes(weka)


def test_wekas_csv(read):
    text = "Key_Dataset,Key_Run,Key_Fold,Key_Scheme,Percent_incorrect\n" + "".join(
        f"'{row.dataset}',1,{row.fold},weka.trees.{row.model},{row.score}\n"
        for row in FOLDS.itertuples()
    )
    results = read(text, metric="percent_incorrect", higher_is_better=None)
    assert_clean(results)
    assert not results.higher_is_better
    with pytest.raises(ValueError, match="contradicts"):
        read(text)


@pytest.mark.parametrize(
    "cell",
    [
        r"71.2(1.1)",
        r"71.2 (1.1)",
        r"71.2 ± 1.1",
        r"71.2+-1.1",
        r"71.2 +/- 1.1 v",
        r"71.2(1.1) *",
        r"**71.2**",
        r"71.2•",
        r"71.2†",
        r"**71.2 ± 1.1** (1)",
        r"71.2 ◦",
        r"71.2 (+)",
        r"$\mathbf{71.2} \pm 1.1$",
        r"7.12e1±1e-1",
    ],
)
def test_a_papers_cell(cell, read):
    assert_clean(results := read(WIDE.replace("71.2", cell)))
    assert "in 1 of the cells" in notes(results)


@pytest.mark.parametrize("cell", ["71.2/68.0", "71.2 68.0", ">71.2", "71-72", "71.2k", "7l.2"])
def test_a_cell_that_is_no_one_score(cell, read):
    with pytest.raises(ValueError, match="line 2, column 'a'"):
        read(WIDE.replace("71.2", cell))


@pytest.mark.parametrize("cell", ["-", "—", "OOM", "n/a", "", "timeout", "inf"])
def test_a_missing_result_is_named(cell, read):
    results = read(WIDE.replace("69.9", cell).replace("66.1", cell))
    assert results.missing == {"b": ["wine", "boats"]}
    assert "'b' has no result on 'wine' and 'boats'" in notes(results)


@pytest.mark.parametrize(
    "footer",
    [
        "Avg. rank,1.3,1.7",
        "Mean,75.2,74.9\nWins,2,1",
        "W/T/L,-,1/0/2",
        "Win/Tie/Loss vs. a,,1-0-2",
        "#best,2,1",
        ",(v/ /*),(0/2/1)",
        "Average accuracy (%),75.2,74.9",
        "p-value,,0.5",
        "Bilanz,2/0/1,1/0/2",
    ],
)
def test_footers_go_and_data_sets_with_like_names_stay(footer, read):
    assert_clean(results := read(WIDE + footer))
    assert "Set aside each summary" in notes(results)


def test_doubtful_footers(read):
    assert "ALL" in read(WIDE.replace("boats", "ALL")).table.index
    for footer in ("Rang,1.33,1.67", "Mean gap,0.1,0.3", "Moyenne,75.2333,74.9", "All boats,70,70"):
        with pytest.raises(ValueError, match=r"delete it\. If not, name the labels with dataset="):
            read(WIDE + footer)
        with pytest.warns(lab.StatisticsWarning, match="delete it"):
            assert len(read(WIDE + footer, dataset="dataset")) == 4


SAME = {
    "long": LONG,
    "long, with facts": LONG.assign(n_features=4, std=0.5, time=3.5),
    "words and times": NAMED.assign(kind="x1", fit_time=[0.1, 0.3, 0.2]),
    "long, under an unknown heading": LONG.rename(columns={"dataset": "Daten"}),
    "dates": LONG.assign(date="2020-01-02", time="12:30:05"),
    "spreads": NAMED.assign(a_std=1.5, b_std=2.5),
    "no heading": CLEAN,
    "folds": FOLDS,
    "wide folds": FOLDS.pivot_table("score", ["dataset", "fold"], "model", sort=False),
    "a column for each fold": FOLDS.pivot_table(
        "score", ["dataset", "model"], "fold", sort=False
    ).add_prefix("fold"),
    "a seed beside each fold": FOLDS.assign(seed=range(18)),
    "seeds of their own": FOLDS.drop(columns="fold").assign(seed=range(18)),
    "folds and their mean": pd.concat([FOLDS, LONG.assign(fold="mean")]),
    "more folds in one data set": pd.concat([FOLDS, LONG[LONG.dataset == "wine"].assign(fold=4)]),
}


@pytest.mark.parametrize("form", SAME)
def test_every_layout_gives_the_same_results(form, read):
    assert_clean(read(SAME[form]))
    assert_clean(read(SAME[form].to_csv()))


@pytest.mark.parametrize("table", [FOLDS.drop(index=7), FOLDS.replace({"score": {65.0: np.nan}})])
def test_a_missing_fold_is_not_averaged_over(table, read):
    results = read(table)
    assert results.missing == {"a": ["boats"]} and "no result on 'boats'" in notes(results)


DOUBTFUL = {
    "a row for each learner": CLEAN.T.rename_axis("Method").assign(Params=[5, 7], Avg=[75.2, 74.9]),
    "the same, with an empty corner": CLEAN.T,
    "the same, with a misleading corner": CLEAN.T.rename_axis("Dataset"),
    "facts": NAMED.assign(**{"Size": ["1,500", "60k", 9], "#Attr.": 4, "classes": 3, "kind": "x1"}),
    "the best of each row": NAMED.assign(best=CLEAN.max(axis=1)),
    "counts under a strange heading": NAMED.assign(K=[60, 75, 80]),
}


@pytest.mark.parametrize("form", DOUBTFUL)
def test_following_a_refusal_gives_the_clean_result(form, read):
    with pytest.raises(ValueError) as refusal:
        read(DOUBTFUL[form].to_csv())
    assert_clean(eval(advice_in(refusal.value)[0], vars(lab)))


def test_unfamiliar_names_the_wrong_way_round(read):
    with pytest.raises(
        ValueError, match=r"either way round.*are 'a' and 'b': [^ ]+ [^ ]+ transpose"
    ):
        read(CLEAN.rename(index={"wine": "apples"}).T)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (FOLDS.rename(columns={"fold": "pli"}), "'pli' tells such rows apart.*folds or runs"),
        (FOLDS.drop(columns="fold"), "'wine' is repeated: see row 0 and row 6"),
        (FOLDS[FOLDS.dataset == "wine"].drop(columns="dataset"), "read_scores"),
        (FOLDS.assign(split=["train", "test"] * 9), "Keep one part of the data"),
        (LONG.assign(f1=0.5).rename(columns={"score": "auc"}), "several metrics"),
        (FOLDER / "per_question_wide.csv", "read_predictions"),
        (WIDE.replace("boats", "wine_fold1").replace("mean-shift", "wine_fold2"), "like folds"),
        (WIDE.replace("boats", "") + ",(v/ /*),(0/2/1)", "empty: see line 3"),
        (WIDE.replace("a,b", "a_acc,a_f1"), "several metrics"),
        (WIDE.replace("wine", "AUC").replace("boats", "Recall"), "folds, runs or metrics"),
    ],
)
def test_refusals(source, cause, read):
    with pytest.raises(ValueError, match=cause):
        read(source)


def test_percentages_beside_fractions(read):
    with pytest.raises(ValueError, match="On another scale"):
        read(NAMED.assign(b=CLEAN["b"] / 100))


def test_a_saved_benchmark(read, tmp_path, capsys):
    (results := read(WIDE.replace("69.9", "69.8"))).save(path := tmp_path / "saved.json")
    assert lab.read_benchmark(path) == results
    with pytest.raises(ValueError, match="Leave higher_is_better=False out"):
        read(path, higher_is_better=False)
    for other in (lab.read_scores, lab.read_predictions):
        with pytest.raises(ValueError, match="read_benchmark"):
            other(path)
    assert main(["compare", str(path)]) == 0
    assert capsys.readouterr().out == f"{lab.report(lab.read_benchmark(path))}\n"


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        (WIDE, "splits"),
        (WIDE, "examples"),
        (FOLDS.to_csv(index=False), "splits"),
        (WIDE.replace("dataset", "").replace("71.2", "71.2(1.1)"), "splits"),
        (CLEAN.T.to_csv(), "datasets"),
    ],
)
def test_the_commands_advice_can_be_pasted(table, rows, tmp_path, capsys):
    (path := tmp_path / "table.csv").write_text(table)
    assert main(["compare", str(path), "--rows", rows, "--higher-is-better"]) == 2
    assert main(shlex.split(advice_in(capsys.readouterr().err)[0])[1:]) == 0
    assert "'a' and 'b' on 3 data sets" in " ".join(capsys.readouterr().out.split())
