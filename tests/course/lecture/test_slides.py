"""Reading a lecture: the supplied ones, and files as lecturers write and save them."""

import re
from functools import cache

import pytest
from PIL import Image

from lcdlab.course.lecture.library import LECTURES, MOST_BYTES, load, source
from lcdlab.course.lecture.rendering import page_data
from lcdlab.course.lecture.run_sheet import run_sheet
from lcdlab.course.lecture.slides import parse
from lcdlab.panels import SPECS

CLEAN = """# Café statistics

## Steps

1) First $e = r/n$.
2) Second.

. . .

Last.

Minutes: 1.5

Notes: A secret.

## Live

Panel: t_and_z
"""


@cache
def titles(name):
    return [slide.panel or slide.title for slide in load(name)]


@pytest.mark.parametrize("name", [name for name in LECTURES if name not in ("both", "panels")])
def test_a_supplied_lecture_fills_the_manuals_time_and_has_notes_throughout(name, pytestconfig):
    slides = load(name)
    manual = (pytestconfig.rootpath / "docs" / "teaching.md").read_text(encoding="utf-8")
    lengths = dict(
        re.findall(r"^\| `(\w+)` \| (\d+) \|", manual.partition("## Lecture mode")[2], re.M)
    )
    short = re.search(r"(\d+)-minute lecture", manual)[1]
    assert sum(slide.minutes for slide in slides) == int(lengths.get(name, short))
    assert all(slide.minutes and slide.notes for slide in slides)
    assert "From:" not in source(name)
    # The dark theme swaps these.
    assert not re.search(r"(?i)\b(black|white|dark|pale|grey)(er)?\b", source(name))


@pytest.mark.parametrize("name", ["both", "panels"])
def test_the_first_part_keeps_its_twelve_demonstrations(name):
    assert sorted(slide.panel for slide in load(name) if slide.panel) == sorted(list(SPECS)[:12])


def test_every_demonstration_is_in_a_supplied_lecture():
    assert set(SPECS) <= {title for name in LECTURES for title in titles(name)}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("sample_error", "How much does the sample error vary?"),
        ("central_limit", "The central limit theorem"),
        ("coverage", "What 95% means"),
        ("t_and_z", "The t interval for a mean"),
        ("two_hypotheses", "On one test set, count the disagreements"),
        ("folds", "What does cross-validation estimate?"),
        ("poor_and_good", "Worked example: both tests"),
        ("repeated_splits", "Splitting again adds no data"),
        ("repeated_splits", "audit"),
        ("audit", "How often is each test wrong?"),
        ("many_algorithms", "Significance levels add"),
        ("svm_grid", "Too many algorithms"),
        ("thresholds", "Why precision falls"),
        ("bootstrap", "A resample holds only what the test set holds"),
        ("leaderboard", "Which could be first?"),
        ("tuning", "Nested cross-validation"),
        ("mean_ranks", "Why the verdict changed"),
        ("margins", "Significant, equivalent, or both"),
        ("judge", "Why the judge's mistakes stay"),
        ("Better overall", "Better overall, and worse for some"),
        ("Will more hours help?", "Count blocks of time"),
    ],
)
def test_a_question_comes_before_the_slide_that_answers_it(question, answer):
    orders = [titles(name) for name in LECTURES if name != "panels"]
    with_both = [order for order in orders if question in order and answer in order]
    assert with_both and all(order.index(question) < order.index(answer) for order in with_both)


def test_a_borrowed_slide_keeps_its_text_and_takes_its_own_time():
    original, borrowed = (
        next(each for each in page_data(load(name)) if each["title"] == "What 95% means")
        for name in ("models", "single")
    )
    assert (borrowed["html"], borrowed["notes"]) == (original["html"], original["notes"])
    assert borrowed["minutes"] < original["minutes"]


def test_the_parts_of_a_slide():
    title, steps, live = page_data(parse(CLEAN))
    assert [title["kind"], steps["kind"], live["kind"]] == ["title", "text", "screen"]
    assert (steps["minutes"], live["start"], steps["last"]) == (1.5, 1.5, 2)
    assert "<math" in steps["html"] and "$" not in steps["html"]
    assert "secret" in steps["notes"] and "secret" not in steps["html"]
    assert live["last"] == len(SPECS["t_and_z"].screen.steps) + 1


@pytest.mark.parametrize(
    ("body", "steps"),
    [
        ("1) a\n2) b", [0, 0, 1]),
        ("Lead\n\n1) a\n2) b\n\nEnd", [0, 0, 1, 2, 2]),
        ("Lead\n\n. . .\n\n1) a\n2) b", [0, 1, 1, 2]),
        ("1. a\n2. b", [0]),
        ("- a\n. . .\n$$b$$\n\n. . .", [0, 1]),
        ("```\n. . .\nNotes: code\n## code\n```", [0]),
    ],
)
def test_what_is_revealed_when(body, steps):
    (slide,) = page_data(parse(f"## A\n{body}\n"))
    assert [int(each) for each in re.findall(r'data-step="(\d)"', slide["html"])] == steps
    assert slide["last"] == steps[-1]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.rstrip(),
        "\n\n" + CLEAN.replace("\n", "  \n"),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("## ", "##\xa0").replace(": ", ":\xa0").replace(") ", ")\xa0"),
        CLEAN.replace("\n## ", "\n---\n\n## "),
        CLEAN.replace(". . .", "…").replace("1.5", "1,5 min"),
        CLEAN.replace("Notes: ", "speaker notes :\n").replace("Panel: t_and_z", "PANEL: `t and z`"),
        CLEAN.replace("Minutes: 1.5\n\nNotes: A secret.", "Notes: A secret.\nMinutes: 1.5"),
        f"---\nauthor: me\n---\n{CLEAN}<!--\n## Not this year\nPanel: audit\n-->",
    ],
)
def test_a_file_as_people_save_it_is_the_same_lecture(saved, tmp_path):
    (tmp_path / "mine.md").write_bytes(saved.encode())
    assert page_data(load(str(tmp_path / "mine.md"))) == page_data(parse(CLEAN))


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("Panel: coverge", 3, "Did you mean coverage"),
        ("Panel:", 3, "The panels are digits"),
        ("Pannel: coverage", 3, "did you mean 'Panel:'"),
        ("a\nNtoes: secret", 4, "did you mean 'Notes:'"),
        ("Note: secret", 3, "could be meant for either"),
        ("Panel: folds\nPanel: audit", 4, "a second 'Panel:'"),
        ("Panel: folds\n\nWords", 5, "a panel fills its slide"),
        ("- a\n  Notes: secret", 4, "left margin"),
        ("Minutes: two", 3, "takes a number"),
        ("Minutes: -1", 3, "takes a number"),
        ("a\nb $x and more", 4, "not closed"),
        ("$$\nx\n\n## Next\n$$y$$", 3, "not closed"),
        ("| a |\n|---|\n| $P(a|b)$ |", 5, r"as \\vert"),
        ("<!-- hidden", 3, "not closed"),
        ("```\ncode\n## Next", 3, "never closed"),
        ("Notes: a\n\n##Next", 5, "needs a space"),
    ],
)
def test_a_mistake_is_reported_with_its_line(text, line, message, tmp_path):
    (tmp_path / "mine.md").write_text(f"## A\n\n{text}\n", encoding="utf-8")
    with pytest.raises(ValueError, match=rf"mine\.md, line {line}: .*{message}"):
        load(str(tmp_path / "mine.md"))


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a\n$\\frac{1}{2$", 4, "braces"),
        ("$$\\sqr{2}$$", 3, r"unknown command, \\sqr"),
        ("| a |\n|---|\n| $\\nope$ |", 5, "unknown command"),
        ("Notes: fine\n\n$\\nope$", 5, "unknown command"),
        ("<!--\n\n-->\n\\(x", 6, "not closed"),
        ("a\n\\[\nx\n\ny\n\\]", 4, "not closed"),
        ("\\begin{align}\nx\n\n\\end{align}", 3, "blank line"),
        ("\\[\na\n\\] b\n$\\frac{a}$", 6, "lacks a part"),
        ("$\\E$\n\n\\newcommand{\\E}{E}", 3, "define it above"),
        ("![a](my plot)", 3, "cannot read this picture"),
        ("![a](no such.png)", 3, "no picture at .*no such.png"),
        ("![a](missing.png)", 3, "no picture"),
        ("![a](mine.md)", 3, "not a PNG"),
        ("![a](https://example.org/a.png)", 3, "offline"),
        ("![a](diagram:none)", 3, "segments"),
    ],
)
def test_a_bad_formula_or_picture_is_named_and_the_lecture_opens(text, line, message, tmp_path):
    (tmp_path / "mine.md").write_text(f"## A\n\n{text}\n\n## B\n", encoding="utf-8")
    slide, _ = load(str(tmp_path / "mine.md"))
    assert re.match(f"line {line}: .*{message}", slide.flaws[0])


@pytest.mark.parametrize("name", LECTURES)
def test_a_supplied_lecture_has_no_flaw(name):
    assert [flaw for slide in load(name) for flaw in slide.flaws] == []


def test_what_cannot_be_read_is_shown_as_typed_in_its_own_step():
    (slide,) = page_data(parse("## A\nOne $a<\\frac{b}$ two\n\n. . .\n\n$$\\nope$$"))
    assert re.search(r"One <code[^>]*>a&lt;\\frac\{b\} \(mend line 2\)</code> two", slide["html"])
    assert re.search(r'<pre[^>]*data-step="1"[^>]*><code>\\nope \(mend line 6\)', slide["html"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1: a lecture starts with a heading"),
        (b"\\newcommand{E}{x}\n\n# A", "line 1: .*needs a name"),
        (b"\nWords\n\n# A", "line 2: a lecture starts with a heading"),
        ("# A\n\nCafé".encode("cp1252"), "line 3: this is not UTF-8"),
        ("# A".encode("utf-16"), "line 1: this is not UTF-8"),
        (b"#" * (MOST_BYTES + 1), "too large"),
    ],
    ids=["empty", "definition", "no heading", "Windows", "UTF-16", "large"],
)
def test_a_file_that_is_no_lecture_is_refused(content, message, tmp_path):
    (tmp_path / "mine.md").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        load(str(tmp_path / "mine.md"))


def test_text_stays_text_and_pictures_are_carried_along(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "my plot.png")
    text = '## A\n<b>R&D</b> costs \\$5, and $a < b$.\n\n![A "plot"](<my plot.png>)'
    (slide,) = page_data(parse(text, tmp_path))
    assert "&lt;b&gt;R&amp;D&lt;/b&gt; costs $5" in slide["html"]
    assert '<img alt="A &quot;plot&quot;" src="data:image/png;base64,' in slide["html"]


@pytest.mark.parametrize("name", ["my plot.png", "Screenshot (1).PNG", "my figures/a b.png"])
@pytest.mark.parametrize("written", ["{}", '{} "A title"', '"{}"'])
def test_a_picture_may_have_a_space_in_its_name(name, written, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    Image.new("RGB", (4, 4)).save(tmp_path / name)
    (slide,) = page_data(parse(f"## A\n![A plot]({written.format(name)}) (see a.png)", tmp_path))
    assert re.search(r'<img alt="A plot" src="data:image/png[^>]+> \(see a.png\)<', slide["html"])


def test_a_picture_that_the_handout_could_not_use_is_named_at_once(tmp_path):
    Image.effect_noise((64, 64), 50).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:200])
    (tmp_path / "page.svg").write_text("<html/>")
    for name, message in [("cut.png", "damaged"), ("page.svg", "not a whole SVG")]:
        (slide,) = parse(f"## A\n![a]({name})", tmp_path)
        assert re.match(f"line 2: .*{message}", slide.flaws[0])


def test_the_run_sheet_has_every_move_in_order():
    sheet, place = run_sheet(load("panels")), 0
    for spec in map(SPECS.get, titles("panels")):
        screen = spec.screen
        moves = [part for step in screen.steps for part in (spec.move(step), step.say)]
        for part in [screen.question.text, *moves, screen.point]:
            place = sheet.index(part, place)
    assert "Which algorithm is better? (at 0:00," in run_sheet(load("both"))


def test_the_manual_names_every_supplied_lecture(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert [name for name in LECTURES if f"| `{name}` |" not in manual] == []
