import numpy as np
import pandas as pd
import pytest

import lcdlab as lab
from lcdlab.reading.table import limits, numbers

SAVED_AS = {
    "semicolons": lambda t: t.to_csv(sep=";"),
    "tabs": lambda t: t.to_csv(sep="\t"),
    "bars": lambda t: t.to_csv(sep="|"),
    "aligned by spaces": lambda t: t.reset_index().to_string(index=False),
    "byte-order mark": lambda t: "\ufeff" + t.to_csv(),
    "CRLF": lambda t: t.to_csv(lineterminator="\r\n"),
    "CR": lambda t: t.to_csv(lineterminator="\r"),
    "empty rows": lambda t: "\n" + t.to_csv(lineterminator="\n\n,,,\n"),
    "trailing separators": lambda t: t.to_csv(lineterminator=",,\n"),
    "padded": lambda t: t.to_csv().replace(",", " , "),
    "all quoted": lambda t: t.to_csv(quoting=1),
    "decomposed accent": lambda t: t.to_csv().replace("ï", "i\u0308"),
    "decimal commas": lambda t: t.to_csv(sep=";", decimal=","),
    "quoted decimal commas": lambda t: t.to_csv(decimal=","),
    "percent signs": lambda t: t.map("{:.0%}".format).to_csv(),
    "French percentages": lambda t: t.map(lambda x: f"{100 * x:.0f},0\u202f%").to_csv(sep=";"),
    "exponents": lambda t: t.to_csv(float_format="%.3E"),
    "R's write.table": lambda t: (
        t.reset_index().set_axis(t.index.astype(str)).to_csv(sep=" ", quoting=2, index_label=False)
    ),
    "the same, with commas": lambda t: t.reset_index().to_csv(quoting=2, index_label=False),
    "the same, with tabs": lambda t: t.reset_index().to_csv(sep="\t", index_label=False),
    "the same, unquoted": lambda t: t.assign(notes="NA").to_csv(sep=" "),
    "a very long cell": lambda t: t.assign(notes="word, " * 30_000).to_csv(),
    "a table in a cell": lambda t: t.assign(notes="| a | b |\n|---|---|\n| 1 | 2 |").to_csv(),
    "Markdown": lambda t: "|fold|a|b|naïve|\n|-|-|-|-|\n" + t.to_csv(sep="|", header=False),
    "upper-case heading": lambda t: t.rename_axis("FOLD").to_csv(),
}
WITH_A_NOTE = {
    "title": (lambda t: "My results\n" + t.to_csv(), "line 1, 'My results'"),
    "padded title": (lambda t: "My results,,,\n" + t.to_csv(), "line 1, 'My results'"),
    "title one cell short": (lambda t: "Run;of;May\n" + t.to_csv(sep=";"), "'Run, of, May'"),
    "two titles": (lambda t: "Results\nBy me\n\n" + t.to_csv(), "line 2, 'By me'"),
    "title with a comma": (lambda t: "Results, May\n" + t.to_csv(), "'Results, May'"),
    "comment on top": (lambda t: "# one, two, three, four\n" + t.to_csv(), "line 1, '# one"),
    "comment inside": (lambda t: t.to_csv().replace("\n5,", "\n# rerun\n5,"), "line 6, '# rerun'"),
    "remark below": (lambda t: t.to_csv() + "Run on my laptop,,,\n", "line 12, 'Run on"),
    "spreads": (lambda t: t.map("{} ± 0.1".format).to_csv(), "in 30 of the cells"),
    "sep=": (lambda t: "sep=;\n" + t.to_csv(sep=";"), "names the separator"),
    "mean and SD": (lambda t: t.to_csv() + "Mean,.8,.8,.7\nSD,.1,.1,.1\n", "'Mean' or 'SD'"),
}
REFUSED = {
    "no headings": (lambda t: t.to_csv(header=False), "first line of headings"),
    "bare decimal commas": (lambda t: t.to_csv().replace(".", ","), "decimal commas"),
    "one percent sign": (lambda t: t.to_csv().replace("0.88", "88%"), "percent sign"),
    "two marks": (lambda t: t.to_csv(sep=";").replace("0.88", "0,88"), "one decimal mark"),
    "thousands": (lambda t: "a;b\n1,234;2,345\n1,334;2,045\n", "thousands separator"),
    "typo": (lambda t: t.to_csv().replace("0.88", "0.8B"), r"'0.8B' \(line 5, column 'a'\)"),
    "endless digits": (lambda t: t.to_csv().replace("0.88", "8" * 99999 + "x"), "plain number"),
    "open quotation mark": (
        lambda t: t.assign(notes="x, y").to_csv().replace('y"\n4', "y\n4"),
        "Line 4 has an open quotation mark",
    ),
    "repeated name": (lambda t: t.to_csv().replace(",b,", ",a,"), "its own name"),
    "nameless column": (lambda t: t.to_csv().replace(",b,", ",,"), "learner's name"),
    "short row": (lambda t: t.to_csv().replace("0.88,", ""), "Line 5 has 3 cells"),
    "empty": (lambda t: "", "no scores"),
    "Windows encoding": (lambda t: t.to_csv().encode("cp1252"), "Save it as UTF-8"),
    "UTF-16": (lambda t: t[["a", "b"]].to_csv().encode("utf-16-le"), "Save it as UTF-8"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_as_a_clean_one(form, table, read):
    expected = lab.Scores(table, higher_is_better=True, design=lab.Design.k_fold(10))
    assert read(SAVED_AS[form](table)) == expected


@pytest.mark.parametrize("form", WITH_A_NOTE)
def test_lines_that_are_not_scores_are_set_aside_with_a_note(form, table, read):
    write, note = WITH_A_NOTE[form]
    scores = read(write(table))
    assert scores == read(table)
    assert note in " ".join(scores.notes)


@pytest.mark.parametrize("form", REFUSED)
def test_an_unreadable_file_gets_its_cause(form, table, read):
    write, cause = REFUSED[form]
    with pytest.raises(ValueError, match=cause):
        read(write(table))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_can_be_named(encoding, table, read):
    assert read(table.to_csv().encode(encoding), encoding=encoding) == read(table)


def test_names_are_never_converted(long, read):
    names = {"a": "NA", "b": "007", "naïve": "None"}
    assert read(long.replace(names).to_csv(index=False)).names == ["NA", "007", "None"]


def test_random_tables_survive_any_separator(table, read):
    rng = np.random.default_rng(0)
    for _ in range(60):
        names = ["m" + "".join(rng.choice(list("ab ,;|\"'é="), 4)) + str(i) for i in range(3)]
        original = (table * rng.normal(size=table.shape)).set_axis(names, axis=1)
        text = original.to_csv(sep=rng.choice(list(",;\t|")), decimal=rng.choice(list(".,")))
        assert read(text) == read(original)


def test_a_workbook(table, read, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "scores.xlsx") as book:
        table.to_excel(book, sheet_name="first", startrow=2, startcol=1)
        book.sheets["first"]["A1"] = "My results"
        (table / 2).to_excel(book, sheet_name="second")
    assert read(path, sheet="first") == read(table)
    assert read(path, sheet="second") == read(table / 2)
    with pytest.raises(ValueError, match="sheet='first'"):
        read(path)


@pytest.mark.parametrize("name", ["scores.xls", "scores.xlsx", "scores.pkl"])
def test_another_format_or_a_broken_workbook_is_told_to_become_csv(name, tmp_path):
    (tmp_path / name).write_text("a,b")
    with pytest.raises(ValueError, match="as CSV"):
        lab.read_scores(tmp_path / name)


@pytest.mark.parametrize(
    ("module", "limit"),
    [(limits, name) for name in dir(limits) if "MAX" in name],
)
def test_each_limit_is_enforced(module, limit, long, read, monkeypatch):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(ValueError, match="limit"):
        read(long.to_csv())


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zip"])
def test_a_compressed_file(suffix, table, read, tmp_path, monkeypatch):
    table.to_csv(path := tmp_path / f"scores.csv.{suffix}")
    assert read(path) == read(table)
    (cut_off := tmp_path / f"cut.csv.{suffix}").write_bytes(path.read_bytes()[:-30])
    with pytest.raises(ValueError, match="cannot be unpacked"):
        read(cut_off)
    pd.concat([table] * 2000).to_csv(path)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2 * path.stat().st_size)
    with pytest.raises(ValueError, match="limit"):
        read(path)


@pytest.mark.parametrize("sign", "\t,;")
def test_no_row_is_lost_to_a_stray_quotation_mark(sign, tmp_path):
    rng, path = np.random.default_rng(0), tmp_path / "answers.txt"
    for _ in range(20):
        texts = rng.choice(['"so it begins', "plain words", 'so it ends"', 'a "b" c'], 60)
        marks = rng.integers(2, size=(60, 2))
        rows = [["id", "text", "a", "b"], *([f"q{i}", texts[i], *marks[i]] for i in range(60))]
        path.write_text("\n".join(sign.join(map(str, row)) for row in rows))
        assert np.array_equal(lab.read_predictions(path, higher_is_better=True).table, marks)


@pytest.mark.parametrize("options", [{}, {"sep": "\t"}, {"doublequote": False, "escapechar": "\\"}])
def test_quoted_texts_may_hold_anything(options, tmp_path):
    texts = ['two\nlines, "quoted"', "<table></table>,\t", '"', "# no comment", "x\ty\t1\n2"]
    table = pd.DataFrame({"text": texts, "a": [1, 0, 1, 1, 0], "b": [0, 0, 1, 0, 0]})
    table = table.astype({"a": bool, "b": bool})
    table.to_csv(path := tmp_path / "answers.csv", index=False, quoting=2, **options)
    assert np.array_equal(
        lab.read_predictions(path, higher_is_better=True).table, table[["a", "b"]]
    )


def test_the_quick_way_to_numbers_agrees_with_the_plain_one():
    values = np.random.default_rng(0).normal(size=200) * 10.0 ** np.arange(-100, 100)
    cells = [*map(str, values), *(f"{x:.3E}" for x in values), "1", "+.5", "nan", "inf", None, True]
    plain = [numbers.number(cell) for cell in cells]
    assert np.array_equal(numbers.as_numbers(cells), plain, equal_nan=True)


@pytest.mark.parametrize("heading", ["accuracy", "fold,accuracy"])
def test_bare_decimal_commas_are_not_taken_for_the_names_of_rows(heading, tmp_path):
    cells = ["0,81", "0,8", "0,79", "0,86"]
    rows = [f"{i},{cell}" if "," in heading else cell for i, cell in enumerate(cells)]
    (path := tmp_path / "own.csv").write_text("\n".join([heading, *rows]))
    with pytest.raises(ValueError, match="decimal commas"):
        lab.read_scores({"a": path, "b": path}, higher_is_better=True)
