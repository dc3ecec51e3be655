"""How long the next screen of a lecture takes to appear. The browser tests use `Demo` too."""

import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import psutil

from benchmarks.browsing import PATIENCE_SECONDS, chromium, find_chromium, new_page
from benchmarks.measuring import Figure, times_faster
from lcdlab.course.lecture.library import load
from lcdlab.course.lecture.rendering import page_data

MOST_SECONDS = 0.5
LIVE_PICTURE = ".lcd-current .lcd-panel img"


class Demo:
    """`lcdlab demo` with these arguments, on a free port of this computer."""

    def __init__(self, *arguments: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self._command = ["demo", *arguments, "--no-browser", "--port", str(self.port)]

    def __enter__(self) -> "Demo":
        self.process = subprocess.Popen([sys.executable, "-m", "lcdlab", *self._command])
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.1)
        self.__exit__()
        raise RuntimeError("lcdlab demo did not start.")

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()

    def kernels(self) -> list[psutil.Process]:
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if "ipykernel" in " ".join(child.cmdline()):
                    found.append(child)
        return found


def settled(page: Any) -> None:
    """Wait until the kernel has done all that the page asked of it."""
    page.locator(".lcd-lecture[aria-busy=false]").wait_for()


def prepared(page: Any) -> None:
    """Wait until every panel has been built."""
    settled(page)
    page.wait_for_function(
        "() => [...document.querySelectorAll('.lcd-live')].every(e => e.querySelector('img'))"
    )


# Seconds from a press until the kernel has answered, the picture is decoded and a frame is drawn.
_TIMED_PRESS = """async picture => {
    const frame = () => new Promise(requestAnimationFrame);
    const lecture = document.querySelector('.lcd-lecture');
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'PageDown', bubbles: true}));
    if (lecture.dataset.kind === 'screen') {
        while (lecture.ariaBusy === 'true' || !document.querySelector(picture)) await frame();
        await document.querySelector(picture).decode().catch(() => {});
    }
    await frame();
    await frame();
    return (performance.now() - start) / 1000;
}"""
_RUNNING = ".lcd-current button:text-is('Stop'):visible"


def other_figures() -> Iterator[Figure]:
    if find_chromium() is None:
        yield Figure("The next screen of a lecture", "not measured: Chromium is not on PATH")
        return
    slides = page_data(load("both"))
    times: dict[str, list[float]] = {"slide": [], "screen": [], "move": []}
    with Demo("both") as demo, chromium() as browser:
        page = new_page(browser)
        start = time.monotonic()
        page.goto(demo.url)
        settled(page)
        opened = time.monotonic() - start
        prepared(page)
        ready = time.monotonic() - start
        presses = [(slide, step) for slide in slides for step in range(slide["last"] + 1)]
        for slide, step in presses[1:]:
            kind = "slide" if slide["kind"] != "screen" else "move" if step else "screen"
            times[kind].append(page.evaluate(_TIMED_PRESS, LIVE_PICTURE))
            settled(page)
            if kind == "move":  # A lecturer lets a simulation finish.
                page.locator(_RUNNING).wait_for(state="hidden")
    yield Figure("Lecture: first slide, and all panels prepared", f"{opened:.1f} s, {ready:.1f} s")
    building = (ready - opened) / len(times["screen"])
    shown = statistics.mean(times["screen"])
    yield Figure("Lecture: a prepared screen against building it", times_faster(building, shown))
    for kind, seconds in times.items():
        middle, worst = statistics.median(seconds), max(seconds)
        figure = f"median {1000 * middle:.0f} ms, slowest {1000 * worst:.0f} ms of {len(seconds)}"
        limit = "" if kind == "move" else f"{MOST_SECONDS} s"
        in_time = not limit or worst <= MOST_SECONDS
        yield Figure(f"Lecture: the next {kind}", figure, limit=limit, within_limit=in_time)
