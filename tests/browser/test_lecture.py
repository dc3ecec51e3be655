"""`lcdlab demo` as a lecturer runs it, on a screen of 1280 x 720."""

import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest

from lcdlab.course import PANEL_QUESTIONS


@pytest.fixture(scope="module")
def demo(browser):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "lcdlab", "demo", "--no-browser", "--port", str(port)]
    server = subprocess.Popen(command)
    try:
        while server.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        assert server.poll() is None
        yield server, f"http://127.0.0.1:{port}/"
    finally:
        server.terminate()
        server.wait()


def test_it_listens_on_loopback_only(demo):
    connections = psutil.Process(demo[0].pid).net_connections()
    assert {each.laddr.ip for each in connections if each.status == "LISTEN"} == {"127.0.0.1"}


def test_every_screen_fits_answers_and_needs_no_internet(demo, page):
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", refuse)
    page.goto(demo[1])
    for number, question in enumerate(PANEL_QUESTIONS.values()):
        if number:
            page.get_by_role("button", name="Next", exact=True).click()
        page.get_by_text(question.text).wait_for()
        page.get_by_role(
            "button", name=re.compile(f"^. {re.escape(question.answer.text)}$")
        ).click()
        page.get_by_text(question.answer.feedback).wait_for()
        hidden = page.locator(".lcd-panel img").get_attribute("alt")
        page.get_by_label("Show truth").check()
        if page.get_by_role("button", name="Run", exact=True).count() == 0:
            page.wait_for_function(
                "old => document.querySelector('.lcd-panel img').alt !== old", arg=hidden
            )

        assert page.locator(".lcd-panel").count() == 1
        assert page.locator(".lcd-error").count() == 0
        box = page.locator(".lcd-lecture").bounding_box()
        assert box["x"] + box["width"] <= 1280 and box["y"] + box["height"] <= 720, question.text
        for part in (".lcd-question", ".lcd-feedback", ".lcd-options"):
            spill = "e => Math.max(e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth)"
            assert page.locator(part).evaluate(spill) <= 1, (part, question.text)

    page.locator(".lcd-top select").select_option(index=0)
    page.get_by_text(PANEL_QUESTIONS["digits"].answer.feedback).wait_for()
    assert page.get_by_label("Show truth").is_checked()
    assert "import" not in page.inner_text("body")
    assert outside == []
