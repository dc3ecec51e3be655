import openpyxl
import pytest

from lcdlab.course.coursework.class_list import as_first_spelt, read_class_list


def read(tmp_path, content, column=None):
    path = tmp_path / "class.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_class_list(path, column)


@pytest.mark.parametrize(
    "content",
    [
        "id\n007\nS12\n",
        "007\nS12",
        "\ufeffName;Student ID\r\nLast, First;007\r\n;\r\nOther; S12 \r\n",
        'Class list,\n\nID number,Name\n"007","Last, First"\nS12,Other\n',
        "sep=;\nusername;year\n007;2\nS12;2\n",
        "Student ID\tYear\n００７\t2\nS12\t2\n",
    ],
)
def test_a_list_is_read_as_people_save_it(tmp_path, content):
    assert read(tmp_path, content) == ["007", "S12"]


def test_a_workbook_keeps_the_zeros_that_it_shows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "ID"], ["A", 7], ["B", "0012"], ["C", 345]):
        book.active.append(row)
    book.active["B2"].number_format = "000"
    book.create_sheet("Empty")
    book.save(tmp_path / "class.xlsx")
    assert read_class_list(tmp_path / "class.xlsx") == ["007", "0012", "345"]
    (tmp_path / "class.xlsx").write_text("id\ns1")
    with pytest.raises(ValueError, match="not an Excel workbook"):
        read_class_list(tmp_path / "class.xlsx")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((f"id\ns1\n{bad}\n", "Line 3.*cannot name") for bad in ("../x", "=cmd", "a*", "<b>")),
        *((f"id\n{bad}\n", "changed into a number") for bad in ("1.23E+07", "123.0")),
        ("id\ns1\nS1\n", "Line 3.*repeats.*line 2"),
        ("name,id\nA,s1\nB,\n", "Line 3.*no ID"),
        ("name,id\nA,s1\nLast,First,s2\nC,s3\n", "Line 3.*one cell for each"),
        ("id,username\n1,a\n", "could each be"),
        ("alice\nbob\n", "Put the heading"),
        ("id\n", "no students"),
        ("", "no students"),
        ("id\nzoë\n".encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content)


def test_a_column_can_be_named(tmp_path):
    assert read(tmp_path, "id,Matrikel\n1,a7\n", column="matrikel") == ["a7"]


def test_a_later_list_cannot_give_a_student_a_second_folder():
    assert as_first_spelt(["s1", "new"], ["S1", "007"]) == ["S1", "new"]
    assert as_first_spelt(["7", "007"], ["007"]) == ["7", "007"]
    with pytest.raises(ValueError, match="leading zeros"):
        as_first_spelt(["7"], ["007"])
