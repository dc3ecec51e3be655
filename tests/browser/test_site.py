"""The website, served from a subfolder. LCDLAB_SITE=build/site/html checks a full build."""

import json
import os
import subprocess
import sys
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from math import prod
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest

pytest.importorskip("myst_nb", reason="the site extra is not installed")

from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import lcdlab as lab
from benchmarks.browsing import new_page
from lcdlab.course.lecture.library import LECTURES
from lcdlab.panels import SPECS
from tools.site.caching import ROOT, cached
from tools.site.choosing import MOST_FRAMES, SAMPLE, choose
from tools.site.launching import ways_to_run
from tools.site.openings import openings_in

FULL = os.environ.get("LCDLAB_SITE")
PART = (
    "notebooks/03 panels/coverage docs/formulas api/lcdlab.rst api/lcdlab.course lectures/metrics "
    "notebooks/labs/01"
)
LAB = "labs/01_first_experiment"
LESSON = "notebooks/03_confidence_intervals.html"
FOLDER = "/a/course/"
PHONE = {"width": 360, "height": 740}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
PATIENCE = {"timeout": 60_000}


def build(*arguments):
    command = [sys.executable, "-m", "tools.site", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    if FULL:
        return Path(FULL).resolve()
    folder = tmp_path_factory.mktemp("site")
    repository = "https://github.com/OWNER/NAME"
    built = build(
        "--into", folder, "--frames", 12, "--repository", repository, "--only", *PART.split()
    )
    assert built.returncode == 0, built.stderr
    return folder / "html"


class InSubfolder(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(FOLDER)
        return super().translate_path(path.removeprefix(FOLDER) if inside else "/missing")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(InSubfolder, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{FOLDER}"
        server.shutdown()


@pytest.fixture
def page(browser, address):
    """Fails its test on an error, or on a request to anywhere else, which it does not send."""
    page, faults = new_page(browser), []

    def guard(route):
        if route.request.url.startswith(address):
            return route.continue_()
        faults.append(f"A request for {route.request.url}")
        return route.abort()

    page.route("**/*", guard)  # This also turns off the browser's cache.
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    page.on("console", lambda said: said.type == "error" and faults.append(str(said.location)))
    yield page
    page.close()
    assert faults == []


def pages_of(site):
    return sorted(page.relative_to(site).as_posix() for page in site.rglob("*.html"))


def skip_every_question(page):
    page.evaluate(
        "document.querySelectorAll('.lcd-prediction:not(.lcd-answered) .lcd-skip > summary')"
        ".forEach(skip => skip.click())"
    )


def opening_of(lesson, panel):
    openings = openings_in(nbformat.read(ROOT / "notebooks" / f"{lesson}.ipynb", 4))
    return next(each for each in openings.values() if each.name == panel)


def test_every_link_leads_somewhere_and_the_site_is_small(site):
    @cache
    def parsed(name):
        return BeautifulSoup((site / name).read_text(encoding="utf-8"), "html.parser")

    @cache
    def anchors(name):
        return {"", *(tag["id"] for tag in parsed(name).select("[id]"))}

    broken, count = [], 0
    for name in pages_of(site):
        for tag in parsed(name).select("[href], [src]"):
            link = urlsplit(urljoin(FOLDER + name, tag.get("href", tag.get("src"))))
            if link.scheme == "data" or (link.scheme and tag.name == "a"):
                continue
            file, count = unquote(link.path).removeprefix(FOLDER), count + 1
            found = not link.netloc and link.path.startswith(FOLDER) and (site / file).is_file()
            if not found or (link.fragment and unquote(link.fragment) not in anchors(file)):
                broken.append(f"{name}: {link.geturl()}")
    assert count > 100 and broken == []
    assert sum(file.stat().st_size for file in site.rglob("*")) < 100e6


def test_every_page_is_light_accessible_and_fits_a_phone(site, address, page):
    faults, replies = [], []
    page.set_viewport_size(PHONE)
    page.on("response", lambda reply: replies.append(reply))
    for name in pages_of(site):
        replies.clear()
        page.goto(address + name)
        page.evaluate("document.fonts.ready.then(() => 0)")
        weight = sum(int(reply.headers.get("content-length", 0)) for reply in replies)
        if not 0 < weight < 2e6:
            faults.append(f"{name} weighs {weight:,} bytes")
        skip_every_question(page)
        page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            faults.append(f"{name} is wider than a phone")
        # Axe is slow, and the other pages of a partial build have nothing that these lack.
        if FULL or name in (LESSON, "api/lcdlab.course.html"):
            faults += [
                f"{name}: {fault['id']} at {[node['html'][:90] for node in fault['nodes'][:3]]}"
                for fault in Axe().run(page, options=WCAG).response["violations"]
            ]
    assert faults == []
    page.set_content("<html lang='en'><title>A fault, to show that axe finds one</title><img>")
    assert [each["id"] for each in Axe().run(page, options=WCAG).response["violations"]] == [
        "image-alt"
    ]


def test_a_result_waits_for_a_choice_or_a_skip(address, page):
    page.goto(address + LESSON)
    card = page.locator(".lcd-question-coverage")
    result = page.get_by_text("The true error never moves.")
    other = page.locator("[data-after=higher_confidence] img")
    assert result.is_hidden() and card.get_by_text("✓ Right.").is_hidden()

    card.locator(".lcd-option > summary").first.press("Enter")
    assert result.is_visible() and other.is_hidden()
    feedback = lab.course.PANEL_QUESTIONS["coverage"].options[0].feedback
    assert feedback in card.inner_text()
    page.reload()
    assert result.is_visible() and feedback in card.inner_text()

    card.get_by_text("Clear my answer").click()
    assert result.is_hidden()
    card.get_by_text("Skip, and show the result").press("Enter")
    assert result.is_visible() and card.locator(".lcd-chosen").count() == 0
    page.keyboard.press("Enter")  # The focus has gone to "Clear my answer".
    assert result.is_hidden()


def test_a_panel_moves_as_the_live_one_does(address, page):
    fetched = []
    page.on("request", lambda request: "/frames/" in request.url and fetched.append(request.url))
    page.goto(address + LESSON)
    assert fetched == []
    page.locator(".lcd-question-coverage .lcd-skip > summary").click()
    panel = page.locator(".lcd-player").first
    live = lab.widgets.coverage(**opening_of(Path(LESSON).stem, "coverage").keywords)
    pictures = set()

    def check():
        expect(panel.locator(".lcd-reading")).to_have_text(live.reading, **PATIENCE)
        expect(panel.locator("img")).to_have_attribute("alt", live.alt, **PATIENCE)
        assert panel.locator(".lcd-note").text_content() == live.note
        pictures.add(page.request.get(panel.locator("img").evaluate("img => img.src")).body())

    check()
    panel.get_by_role("slider", name="n", exact=True).press("ArrowLeft")
    live.controls["n"].value = 30
    check()
    panel.get_by_role("button", name="New sample").press("Enter")
    live.new_sample()
    check()
    panel.get_by_role("button", name="Reset").click()
    live.reset()
    check()
    live.close()
    assert len(pictures) == 3 and len(set(fetched)) <= 4
    assert "The notebook has the rest" in panel.inner_text()


def test_every_control_of_every_panel_shows_another_frame(site, address, page):
    page.goto(address + "class/panels.html")
    panels = page.locator(".lcd-player").all()
    assert len(panels) == (len(SPECS) if FULL else 1)
    for panel in panels:
        folder = site / "class" / panel.get_attribute("data-folder")
        controls, picture = panel.locator("[data-offsets]").all(), panel.locator("img")
        sizes = [len(json.loads(control.get_attribute("data-offsets"))) for control in controls]
        words = json.loads((folder / "frames.json").read_bytes())
        assert controls and prod(sizes) == len(words) == len(list(folder.glob("*.png")))
        for control in controls:
            before = picture.evaluate("img => img.src")
            if control.get_attribute("type") in ("button", "checkbox"):
                control.press("Space")
            else:
                control.press("End" if control.input_value() == "0" else "Home")
            expect(picture).not_to_have_js_property("src", before, **PATIENCE)


def test_search_finds_a_lesson_from_a_phones_keyboard(address, page):
    page.set_viewport_size(PHONE)
    page.goto(address)
    page.get_by_role("button", name="Toggle site navigation").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("Wilson\n")
    expect(page.locator(f".search a[href^='{LESSON}']").first).to_be_visible(**PATIENCE)


def test_the_sources_all_arrive(site):
    lessons = [*lab.course.LESSONS, *lab.course.LABS] if FULL else [Path(LESSON).stem, LAB]
    for name in (f"{lesson}.ipynb" for lesson in lessons):
        assert (site / "download" / name).read_bytes() == (ROOT / "notebooks" / name).read_bytes()
    for lecture in LECTURES if FULL else ["metrics"]:
        assert (site / "handouts" / f"{lecture}.pdf").read_bytes().startswith(b"%PDF")
    docs = [page.stem for page in ROOT.glob("docs/*.md")] if FULL else ["formulas"]
    assert {f"docs/{name}.html" for name in docs} <= set(pages_of(site))
    assert "<msqrt>" in (site / "docs/formulas.html").read_text(encoding="utf-8")
    reference = (site / "api/lcdlab.course.html").read_text(encoding="utf-8")
    assert lab.course.predict.__doc__.splitlines()[0] in reference


def test_every_lessons_panels_can_be_drawn_from_the_state_that_it_shows():
    for lesson in lab.course.LESSONS:
        for opening in openings_in(nbformat.read(ROOT / f"notebooks/{lesson}.ipynb", 4)).values():
            axes, demo = choose(opening), opening.demo()
            assert 1 < prod(map(len, axes.values())) <= MOST_FRAMES
            for name in axes.keys() & opening.spec.controls.keys():
                assert axes[name][0] == getattr(demo, name)


def test_the_moves_that_a_lesson_asks_for_are_offered():
    axes = choose(opening_of("11_beyond_error_rate", "thresholds"))
    assert 0.05 in axes["zero_share"] and 200 in axes["n"] and len(axes[SAMPLE]) == 3
    assert "bimodal" in choose(opening_of("02_central_limit_theorem", "central_limit"))["parent"]


def test_launch_links_follow_the_repository():
    lesson = lab.course.LESSONS[0]
    assert "https:" not in ways_to_run(lesson, None, None)
    on_github = ways_to_run(lesson, "git@github.com:OWNER/NAME.git", "v1")
    assert f"/v2/gh/OWNER/NAME/v1?urlpath=lab%2Ftree%2Fnotebooks%2F{lesson}.ipynb" in on_github
    assert f"/github/OWNER/NAME/blob/v1/notebooks/{lesson}.ipynb" in on_github
    assert "%pip install git+https://github.com/OWNER/NAME@v1" in on_github
    on_gitlab = ways_to_run(lesson, "https://gitlab.com/OWNER/NAME", None)
    assert "Binder" in on_gitlab and "Colab" not in on_gitlab


def test_the_cache_is_used_until_a_source_or_a_setting_changes(tmp_path):
    source, made = tmp_path / "source", []
    for content, words in [("a", "x"), ("a", "x"), ("b", "x"), ("b", "y")]:
        source.write_text(content)
        cached(tmp_path / "cache", [source], words, lambda _, c=content + words: made.append(c))
    assert made == ["ax", "bx", "by"] and len(list((tmp_path / "cache").iterdir())) == 1


def test_a_folder_of_other_files_is_left_alone(tmp_path, capsys):
    from tools.site.__main__ import arguments

    (tmp_path / "html").mkdir()
    with pytest.raises(SystemExit):
        arguments(["--into", str(tmp_path)])
    assert "holds other files" in capsys.readouterr().err
