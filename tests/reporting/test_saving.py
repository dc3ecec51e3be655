import re
from pathlib import Path

import matplotlib
import pytest
from matplotlib.figure import Figure
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from pypdfium2 import PdfDocument

import lcdlab as lab
from lcdlab.cli import main


def report(gap=0.1):
    table = {"a_1 & $b": [0.90, 0.88, 0.92], "tree": [0.90 - gap, 0.79, 0.81]}
    return lab.report(lab.read_scores(table, higher_is_better=True, n_folds=3))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_users_matplotlib_style_changes_nothing():
    plain = report().to_html()
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30, "axes.facecolor": "red"}):
        assert report().to_html() == plain


def test_reports_with_similar_names_keep_their_own_plots(tmp_path):
    for gap, name in ((0.1, "a b.md"), (0.2, "a.b.md"), (0.3, "a-b.md")):
        report(gap).save(tmp_path / name)
    assert len({plot.read_bytes() for plot in tmp_path.glob("*.png")}) == 3


@pytest.mark.parametrize("trouble", [OSError(28, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_earlier_report(trouble, tmp_path, monkeypatch):
    def fail(path, content):
        path.write_text("half")
        raise trouble

    report().save(tmp_path / "r.md")
    before = contents(tmp_path)
    monkeypatch.setattr(Path, "write_bytes", fail)
    with pytest.raises(type(trouble)):
        report(0.3).save(tmp_path / "r.md")
    assert contents(tmp_path) == before


def test_the_command_says_when_it_replaces_a_file(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    report().scores.save("~/scores.json")
    for replaces in (False, True):
        assert main(["compare", "~/scores.json", "-o", "~/r.html"]) == 0
        assert ("replacing the earlier file" in capsys.readouterr().out) == replaces
    assert main(["compare", "~nobody-at-all/scores.json"]) == 2


def benchmark_report(gap=0.1):
    table = {"a": [0.9, 0.8, 0.7, 0.95], "b": [0.9 - gap, 0.7, 0.75, 0.6]}
    return lab.report(lab.Benchmark(table, higher_is_better=True))


def plots_in(path):
    return re.findall(r"[\w-]+\.(?:png|pdf)", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("make", "name", "fragment", "taken"),
    [
        (report, "own.md", False, "own-ranking.png"),
        (report, "own.tex", False, "own-ranking.png"),
        (report, "own.tex", True, "own-ranking.pdf"),
        (benchmark_report, "own.md", False, "own-versus.png"),
        (lambda gap: lab.report({"m": report(gap).scores}), "own.md", False, "own-metrics.png"),
    ],
)
def test_a_users_file_stays_and_the_reports_plots_are_refreshed(
    make, name, fragment, taken, tmp_path
):
    Figure().savefig(tmp_path / taken)
    own, path = (tmp_path / taken).read_bytes(), tmp_path / name
    make(0.1).save(path, fragment=fragment)
    first = contents(tmp_path)
    make(0.3).save(path, fragment=fragment)
    second = contents(tmp_path)
    assert second[taken] == own
    assert set(first) == set(second) == {name, taken, *plots_in(path)}
    assert taken not in plots_in(path)
    assert first[plots_in(path)[-1]] != second[plots_in(path)[-1]]


@pytest.mark.parametrize("fragment", [False, True])
def test_saving_again_keeps_the_plain_name(fragment, tmp_path):
    for gap in (0.1, 0.2, 0.2):
        report(gap).save(tmp_path / "r.tex", fragment=fragment)
    assert set(contents(tmp_path)) == {"r.tex", f"r-ranking.{'pdf' if fragment else 'png'}"}


def test_a_signed_plot_is_still_a_sound_file(tmp_path):
    report().save(tmp_path / "r.md")
    with Image.open(tmp_path / "r-ranking.png") as image:
        image.verify()
    report().save(tmp_path / "r.tex", fragment=True)
    pdf = (tmp_path / "r-ranking.pdf").read_bytes()
    assert len(PdfDocument(pdf)) == 1
    assert pdf[int(pdf.split()[-2]) :].startswith(b"xref")


def edit(plot):
    """As an editor that keeps a picture's metadata."""
    with Image.open(plot) as image:
        edited, kept = image.rotate(180), PngInfo()
        for key, text in image.text.items():
            kept.add_text(key, text)
    edited.save(plot, pnginfo=kept)


def replace_by_another_reports(plot):
    report(0.2).save(plot.with_name("other.md"))
    plot.with_name("other-ranking.png").replace(plot)


@pytest.mark.parametrize(
    "change", [edit, replace_by_another_reports, lambda plot: plot.write_bytes(b"")]
)
def test_a_plot_that_the_user_changed_is_theirs(change, tmp_path):
    path, theirs = tmp_path / "r.md", {}
    for _ in range(3):
        report().save(path)
        (name,) = plots_in(path)
        assert name not in theirs
        change(tmp_path / name)
        theirs[name] = (tmp_path / name).read_bytes()
    assert theirs.items() <= contents(tmp_path).items()


def test_a_folder_or_a_link_in_a_plots_place_is_left_alone(tmp_path):
    (tmp_path / "a-ranking.png").mkdir()
    (tmp_path / "b-ranking.png").symlink_to(tmp_path / "not yet.png")
    for name in ("a.md", "b.md"):
        report().save(tmp_path / name)
        assert (tmp_path / plots_in(tmp_path / name)[0]).is_file()
    assert not (tmp_path / "not yet.png").exists()


def test_two_forms_of_one_name_never_change_each_others_plot(tmp_path):
    markdown, latex = tmp_path / "r.md", tmp_path / "r.tex"
    report().save(markdown)
    report().save(latex)
    assert plots_in(markdown) == plots_in(latex) == ["r-ranking.png"]
    before = contents(tmp_path)["r-ranking.png"]
    report(0.3).save(markdown)
    assert contents(tmp_path)["r-ranking.png"] == before


def test_the_command_replaces_neither_a_picture_nor_its_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report().scores.save("scores.json")
    Path("own-ranking.png").write_bytes(b"mine")
    Path("linked-ranking.png").symlink_to("scores.json")
    before = contents(tmp_path)
    for name in ("own.md", "linked.md"):
        assert main(["compare", "scores.json", "-o", name]) == 0
    assert before.items() <= contents(tmp_path).items()
