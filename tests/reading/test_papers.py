"""Tables in Markdown and LaTeX, and arrows. All the numbers are invented."""

import re

import numpy as np
import pandas as pd
import pytest

import lcdlab as lab

pytestmark = pytest.mark.filterwarnings("error")
CLEAN = pd.DataFrame(
    {"owl": [71.2, 64.5, 90.5, 81.3], "fox_2": [69.9, 63.1, 88.7, 80.2]},
    ["amber", "birch", "cedar", "délta"],
)
ROWS = [[name, *map(str, row)] for name, row in CLEAN.iterrows()]
BODY = "".join(f"| {' | '.join(row)} |\n" for row in ROWS)
TABLE = f"| Dataset | owl | fox_2 |\n|:--|--:|:-:|\n{BODY}"
LINES = "".join(f"{' & '.join(row)} \\\\\n" for row in ROWS)
HEADER = r"Dataset & owl & fox\_2 \\"


def tabular(header=HEADER, lines=LINES, start="{tabular}{@{}l*{2}{p{2cm}}@{}}"):
    end = start.partition("}")[0] + "}"
    return f"\\begin{start}\n\\toprule\n{header}\n\\midrule\n{lines}\\bottomrule\n\\end{end}\n"


def cell(text):
    return tabular(lines=LINES.replace("71.2", text))


FORMS = {
    "plain.md": TABLE,
    "plain.txt": TABLE,
    "plain.csv": TABLE,
    "no outer bars.md": re.sub(r"(?m)^\| ?| ?\|$", "", TABLE),
    "fenced.md": f"Output:\n\n```text\n{TABLE}```\n",
    "indented.md": "Output:\n\n" + re.sub(r"(?m)^\|", "    |", TABLE),
    "quoted.md": re.sub(r"(?m)^\|", "> |", TABLE),
    "page.md": f"# Owl\nA, b.\n\n| Flag | Use |\n|-|-|\n| x | y |\n\n## Results\n{TABLE}\nEnd.\n",
    "empty header.md": f"| | | |\n|-|-|-|\n| | **owl** | `fox_2` |\n{BODY}",
    "markup.md": TABLE.replace("owl", "[owl](a.md)").replace("71.2", "<b>71.2</b><sup>1</sup>"),
    "maths.md": TABLE.replace("71.2", r"$71.2 \pm 0.3$").replace("64.5", "_64.5_<br>(0.2)"),
    "groups.md": TABLE.replace("| cedar", "| **Large** | | |\n| cedar")
    + "| Avg. | 76.9 | 75.5 |\n",
    "plain.tex": tabular(),
    "paper.tex": f"% {tabular()!r}\n\\caption{{A & B}}\n\\resizebox{{9cm}}{{!}}{{{tabular()}}}",
    "wide.tex": tabular(start=r"{tabular*}{\linewidth}[t]{lrr}"),
    "in a page.md": f"```latex\n{tabular()}```",
    "accent.tex": tabular(
        lines=LINES.replace("é", r"\'{e}").replace("\\\\", r"\\[2pt] \hline % a")
    ),
    "names.tex": tabular(r"\textbf{Dataset} & \owl{}~\cite{a} & \makecell{\sc fox\_2} \\"),
    "two headers.tex": tabular(
        r"\multirow{2}{*}{Dataset} & \multicolumn{2}{c}{Ours $\uparrow$} \\ \cmidrule(lr){2-3}"
        + HEADER.removeprefix("Dataset")
    ),
    "title.tex": tabular(lines=r"\multicolumn{3}{l}{\emph{Small}} \\" + LINES),
    "colour.tex": cell(r"\cellcolor{red!20}\textcolor{blue}{\bf 71.2}"),
    "index.tex": cell(r"$\mathbf{71.2}_{\pm 0.4}^{1}$"),
    "small spread.tex": cell(r"\best{71.2}{\scriptsize$\pm$0.4}$^\dagger$"),
    "bracket.tex": cell(r"\(71.2\) \tiny{(0.01)}"),
    "second argument.tex": cell(r"\result{71.2}{4}"),
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="table.md", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return lab.read_benchmark(tmp_path / name, **{"higher_is_better": True} | options)

    return read


def advice(read, *arguments, **options):
    with pytest.raises(ValueError) as refusal:
        read(*arguments, **options)
    return [lambda c=c: eval(c, vars(lab)) for c in re.findall("`(.*?)`", str(refusal.value))]


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_table(name, read):
    pd.testing.assert_frame_equal(read(FORMS[name], name).table, CLEAN)


def test_a_page_with_two_tables_of_numbers(read):
    first, second = advice(read, f"{TABLE}\n{TABLE.replace('71.2', '70.1')}")
    assert (first().table.iloc[0, 0], second().table.iloc[0, 0]) == (71.2, 70.1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TABLE.replace("| 64.5 ", ""), "Line 4 has 2 cells"),
        (TABLE.replace("64.5", "1 | 64.5"), "Line 4 has 4 cells"),
        (tabular(lines=LINES.replace("& 64.5 ", "")), "Line 6 has 2 cells"),
        (cell("71.2 / 68.0"), r"'71.2 / 68.0' \(line 5"),
        (cell(r"\cc{30}71.2"), "'30 71.2'"),
        (cell(r"\rank{1}{71.2}"), "'1 71.2'"),
        (TABLE.replace("| cedar", "| Errors (lower is better) | | |\n| cedar"), "only some of"),
        (TABLE + "| Training time | 300 | 120 |", "sizes or times"),
        ("<table><tr><td>1</td></tr></table>", "pandas.read_html"),
    ],
)
def test_a_faulty_table_gets_its_line(text, cause, read):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_a_label_that_spans_rows(read):
    lines = "".join(
        rf"\multirow{{2}}{{*}}{{{name}}} & owl & {a} \\ & fox\_2 & {b} \\" for name, a, b in ROWS
    )
    results = read(tabular(r"Dataset & Method & Accuracy \\", lines), "long.tex")
    pd.testing.assert_frame_equal(results.table, CLEAN)


@pytest.mark.parametrize("written", ["71.2+0.01", "71.2±0.01 (41s)", "71.2 [70.1, 72.0]"])
def test_more_cells(written, read):
    assert (
        read(TABLE.replace("71.2", written).replace("69.9", "/")).table.loc["amber", "owl"] == 71.2
    )


# Owl is the better everywhere, but has the lower number on three data sets.
UP = np.array([True, False, False, False])
MIXED = pd.DataFrame({"owl": [0.8, 0.4, 12.5, 0.61], "fox": [0.7, 0.45, 14.0, 0.64]}, CLEAN.index)


def arrowed(up="↑", down="↓"):
    names = [f"{name} {up if way else down}" for name, way in zip(MIXED.index, UP, strict=True)]
    return MIXED.set_axis(pd.Index(names, name="dataset"))


ARROWS = {
    "rows": (arrowed(), {}),
    "columns": (arrowed().T.rename_axis("Method"), {"transpose": True}),
    "LaTeX": (arrowed(r"($\uparrow$)", r"($\downarrow$)"), {}),
    "words": (arrowed("(higher is better)", "(lower is better)"), {}),
    "long": (arrowed().melt(var_name="model", ignore_index=False), {}),
    "a column of arrows": (MIXED.assign(metric=np.where(UP, "BLEU ↑", "FID ↓")), {}),
    "any column of arrows": (MIXED.assign(way=np.where(UP, "↑", "↓")), {}),
    "a column of metrics": (MIXED.assign(metric=np.where(UP, "AUC", "RMSE")), {}),
}


@pytest.mark.parametrize("form", ARROWS)
def test_each_data_set_has_its_own_direction(form, read):
    table, options = ARROWS[form]
    results = read(table.to_csv(), "a.csv", higher_is_better=None, **options)
    assert results.higher_is_better and "negated" in " ".join(results.notes)
    pd.testing.assert_frame_equal(results.table, MIXED.mul(np.where(UP, 1, -1), axis=0))
    for stated in (True, False):
        (call,) = advice(read, table.to_csv(), "a.csv", higher_is_better=stated, **options)
        assert call() == results


def test_data_sets_without_an_arrow_take_the_callers_direction(read):
    text = arrowed(up="").to_csv()
    assert (read(text, "a.csv").table.diff(axis=1)["fox"] < 0).all()
    with pytest.raises(ValueError, match="which way is better"):
        read(text, "a.csv", higher_is_better=None)


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace("Dataset", "Dataset (error ↓)"),
        TABLE.replace("owl |", "owl ↓ |").replace("fox_2", "fox_2 ↓"),
        "Test error (↓)\n\n" + TABLE,
        f"\\begin{{table}}{tabular()}\\caption{{RMSE ($\\downarrow$)}}\\end{{table}}",
        "Errors (↓)\n" + CLEAN.rename_axis("dataset").to_csv(),
    ],
)
def test_one_arrow_for_the_whole_table(text, read):
    (call,) = advice(read, text)
    assert not call().higher_is_better and np.array_equal(call().table, CLEAN)


def test_a_leaderboard(read):
    table = CLEAN.T.rename_axis("Model").assign(Avg=[76.9, 75.5], Params=["7B", "13B"])
    pd.testing.assert_frame_equal(read(table.to_csv(), transpose=True).table, CLEAN)
    (call,) = advice(read, table.assign(**{"Context length": [4, 8]}).to_csv(), transpose=True)
    pd.testing.assert_frame_equal(call().table, CLEAN)
    for columns in (["a AUC", "a F1", "b AUC", "b F1"], ["a P", "a R", "b P", "b R"]):
        with pytest.raises(ValueError, match="metrics"):
            read(CLEAN.set_axis(columns).T.to_csv(), transpose=True)


def test_a_caption_that_only_explains_the_tables_arrows(read):
    text = "A ↓ marks a significant loss.\n\n" + TABLE.replace("69.9", "69.9↓")
    assert read(text).higher_is_better


def test_more_leaderboards(read):
    table = CLEAN.T.rename_axis("Method (error ↓)")
    (call,) = advice(read, table.to_csv(), transpose=True)
    assert not call().higher_is_better
    errors = table * [0.04, 0.001, 1, 30]  # As RMSE is, in each data set's own units.
    assert len(read(errors.to_csv(), transpose=True, higher_is_better=False)) == 4
    with pytest.raises(ValueError, match="Another kind of number: 'Depth'"):
        read(table.assign(Depth=[50, 101]).to_csv(), transpose=True, higher_is_better=False)


def test_a_metric_beside_a_data_sets_name(read):
    names = CLEAN.index + np.where(UP, " (AUC)", " (log loss)")
    results = read(MIXED.set_axis(names).to_csv(), higher_is_better=None)
    assert np.array_equal(results.table, MIXED.mul(np.where(UP, 1, -1), axis=0))


def test_what_only_looks_like_a_direction(read):
    table = CLEAN.set_axis(["anli_r1", "anli_r2", "ANLI R2 (ce)", "f1 races"])
    text = table.assign(significant=list("↑↓↑↑")).to_csv()
    assert np.array_equal(read(text, higher_is_better=False).table, CLEAN)


def test_a_title_among_data_sets_with_arrows(read):
    text = arrowed().to_csv().replace("cedar", "Large,,\ncedar")
    assert len(read(text, higher_is_better=None)) == 4
