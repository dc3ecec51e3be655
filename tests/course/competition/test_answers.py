"""One submitted file, saved in the ways that people save them."""

import zipfile

import numpy as np
import pandas as pd
import pytest

from lcdlab.course.competition.answers import MOST_BYTES, read_answers

LABELS = np.random.default_rng(0).integers(2, size=4096)
ENTRY = pd.DataFrame({"id": range(4096), "label": LABELS})


def text(table=ENTRY, **options):
    return table.to_csv(index=False, **options)


def with_cell(column, value):
    """Row 5 is on line 7 of the file."""
    table = ENTRY.astype(object)
    table.loc[5, column] = value
    return text(table)


SAME = {
    "plain": text(),
    "Excel in Europe": "\ufeff" + text(ENTRY * 1.0, sep=";", decimal=",", lineterminator="\r\n"),
    "tabs": text(sep="\t"),
    "index and shuffled rows": ENTRY.sample(frac=1, random_state=0).to_csv(),
    "floats": text(ENTRY * 1.0),
    "True and False": text(ENTRY.astype({"label": bool})),
    "TRUE and FALSE": text(ENTRY.astype({"label": bool})).upper(),
    "other columns": text(ENTRY.assign(s1=1 - LABELS)[["s1", "label", "id"]]),
    "savetxt": "# " + text(ENTRY * 1.0, float_format="%.18e"),
    "R": text(ENTRY.astype(str), quoting=1),
}
REFUSED = {
    "probability": (with_cell("label", 0.73), "line 7 is '0.73'. It looks like a probability"),
    "minus one": (with_cell("label", -1), "line 7 is '-1'. Each label must be 0 or 1"),
    "no label": (with_cell("label", None), "label on line 7 is empty"),
    "repeated row": (with_cell("id", 4), "id on line 7 is '4'. An earlier line"),
    "missing row": (text(ENTRY.drop(5)), "no row for 1 of the 4,096 .* missing id is 5"),
    "ids from 1": (text(ENTRY.assign(id=ENTRY["id"] + 1)), "line 4097 is '4096'"),
    "no ids": (text(ENTRY[["label"]]), "headings are 'label'"),
    "two label columns": (text(ENTRY.assign(Label=0)), "headings are 'id', 'label' and 'Label'"),
    "empty": ("", "no rows"),
    "huge": ("0" * (MOST_BYTES + 1), "larger than 10 MB"),
}


@pytest.mark.parametrize("form", SAME)
def test_the_form_of_a_file_does_not_change_its_answers(form, tmp_path):
    (path := tmp_path / "a.CSV").write_bytes(SAME[form].encode())
    np.testing.assert_array_equal(read_answers(path), LABELS)


@pytest.mark.parametrize("fault", REFUSED)
def test_a_refusal_names_the_cause(fault, tmp_path):
    content, message = REFUSED[fault]
    (path := tmp_path / "a.csv").write_bytes(content.encode())
    with pytest.raises(ValueError, match=message):
        read_answers(path)


def test_another_encoding_is_named(tmp_path):
    (path := tmp_path / "a.txt").write_text(text(), encoding="utf-16")
    with pytest.raises(ValueError, match="not UTF-8"):
        read_answers(path)


def test_a_workbook_gives_the_same_answers(tmp_path):
    ENTRY.astype({"label": bool}).to_excel(tmp_path / "a.xlsx")
    np.testing.assert_array_equal(read_answers(tmp_path / "a.xlsx"), LABELS)


def test_a_bad_workbook_is_refused_with_its_cause(tmp_path):
    with pd.ExcelWriter(tmp_path / "sheets.xlsx") as book:
        for name in ("first try", "second try"):
            ENTRY.head().to_excel(book, sheet_name=name)
    with zipfile.ZipFile(tmp_path / "large.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("sheet.xml", b" " * (MOST_BYTES + 1))
    (tmp_path / "renamed.xlsx").write_text(text(), encoding="utf-8")
    for name, cause in {"sheets": "one sheet", "large": "too large", "renamed": "opened"}.items():
        with pytest.raises(ValueError, match=cause):
            read_answers(tmp_path / f"{name}.xlsx")
