"""Each panel's redraw against the same picture through `interact` and pyplot.

Both sides compute the result, draw it at the same size in pixels and encode it for the browser.
"""

import base64
import io
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import matplotlib
import matplotlib.pyplot as plt
from IPython.core.pylabtools import print_figure

import lcdlab as lab
from benchmarks.browsing import JupyterLab, chromium, find_chromium, new_page
from benchmarks.measuring import Figure, cpu_time, times_faster
from lcdlab.panels.common import fold_models
from lcdlab.panels.common.scene import NOTEBOOK
from lcdlab.panels.many_algorithms.simulation import ManyAlgorithms
from lcdlab.panels.repeated_splits import simulation as repeated_splits
from lcdlab.widgets import painting

MOST_MOVES, PASSES, DRAGS = 10, 3, 5


def plain_figure(panel: Any, name: str, value: Any) -> Any:
    scene = type(panel.scene)(replace(panel.demo, **{name: value}))
    dpi = painting.DENSITY * NOTEBOOK.pixels_per_inch
    figure = plt.figure(figsize=NOTEBOOK.inches, dpi=dpi)
    scene.draw_marks(scene.framed(figure))
    return figure


def with_interact(panel: Any, name: str, show: Callable[[Any], None]) -> Any:
    """What one would write by hand: a new pyplot figure at each move of one control."""
    control = panel.controls[name]
    twin = type(control)(options=control.options, index=control.index)
    return widgets.interactive(lambda value: show(plain_figure(panel, name, value)), value=twin)


def as_the_inline_back_end_does(figure: Any) -> None:
    base64.b64encode(print_figure(figure, "png", bbox_inches="tight"))
    plt.close(figure)


def seconds_per_move(control: Any, panel: Any) -> float:
    """The mean over a sweep from end to end, with nothing remembered from an earlier sweep."""
    last, first = len(control.options) - 1, control.index
    stops = sorted({round(step * last / (MOST_MOVES - 1)) for step in range(MOST_MOVES)})
    moves = [stop for stop in stops if stop != first]

    def sweep() -> None:
        for index in moves:
            control.index = index

    seconds = []
    for _ in range(PASSES):
        painting._stages.clear()
        fold_models.cross_validate.cache_clear()
        repeated_splits._intervals.cache_clear()
        if isinstance(panel.demo, ManyAlgorithms):
            panel.demo.job.results._rows.clear()
        panel.reset()
        seconds.append(cpu_time(sweep)[0] / len(moves))
        control.index = first
    return statistics.median(seconds)


def redraws(panel: Any, name: str) -> tuple[float, float]:
    # Outside a notebook, `interact` prints: escape codes to clear its output, and any error.
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        plain = with_interact(panel, name, as_the_inline_back_end_does)
        slow = seconds_per_move(plain.children[0], panel)
    fast = seconds_per_move(panel.controls[name], panel)
    assert "Error" not in printed.getvalue() and not panel.errors
    return slow, fast


def timed_controls(panel: Any) -> list[str]:
    """The sliders that update continuously. Failing those, what a lecturer moves most."""
    sliders = {n: c for n, c in panel.controls.items() if isinstance(c, widgets.SelectionSlider)}
    continuous = [name for name, slider in sliders.items() if slider.continuous_update]
    return continuous or list(sliders)[:1] or [next(iter(panel.controls))]


def ratios() -> Iterator[Figure]:
    matplotlib.use("agg")
    by_panel, continuous = [], []
    for title, build in lab.widgets.PANELS.items():
        panel = build()
        if title == "audit":
            times = {"a step of a run": audit_frames(panel)}
        else:
            times = {name: redraws(panel, name) for name in timed_controls(panel)}
        for name, (slow, fast) in times.items():
            yield Figure(f"Panel {title}: {name}", times_faster(slow, fast))
            if getattr(panel.controls.get(name), "continuous_update", False):
                continuous.append(slow / fast)
        by_panel.append(statistics.median(slow / fast for slow, fast in times.values()))
        panel.close()
    median, least = statistics.median(by_panel), min(continuous)
    yield Figure("Median panel", f"{median:.1f}x", median, goal=12)
    yield Figure("Slowest continuous slider", f"{least:.1f}x", least, goal=3)


def audit_frames(panel: Any) -> tuple[float, float]:
    """A step of a run: more trials, then the picture. `interact` has no counterpart of Run."""

    def plain_step() -> None:
        panel.demo.job.advance()
        as_the_inline_back_end_does(plain_figure(panel, "n", panel.demo.n))

    slow, _ = cpu_time(plain_step, repeats=9)
    panel.reset()
    return slow, cpu_time(panel._advance, repeats=9)[0]


# Milliseconds from the last move of the pointer until the picture last changed and was decoded.
_WATCH = """area => {
    window.lag = {moved: 0, shown: 0, source: area.querySelector('img').src};
    document.onmousemove = () => { lag.moved = performance.now(); };
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
        const image = area.querySelector('img');
        if (!image || image.src === lag.source) return;
        lag.source = image.src;
        image.decode().then(() => { lag.shown = performance.now(); }, () => {});
    });
    watcher.observe(area, {childList: true, subtree: true});
}"""
_SETTLED = "() => lag.shown && performance.now() - Math.max(lag.shown, lag.moved) > 2500"


def lag_after_drags(page: Any, area: Any) -> float:
    area.locator("img").first.wait_for()
    lags = []
    for drag in range(DRAGS):
        handle = area.locator(".noUi-handle").first
        handle.hover()
        track = area.locator(".noUi-base").first.bounding_box()
        area.evaluate(_WATCH)
        page.mouse.down()
        # Short of the very end, so that the last move of the pointer still moves the slider.
        share = 0.1 if drag % 2 else 0.9
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=10)
        page.mouse.up()
        page.wait_for_function(_SETTLED, polling=200)
        lags.append(page.evaluate("lag.shown - lag.moved") / 1000)
    return statistics.median(lags)


def other_figures() -> Iterator[Figure]:
    label = "Lag after a fast drag of coverage's n, in Chromium"
    if find_chromium() is None:
        yield Figure(label, "not measured: Chromium is not on PATH")
        return
    root = Path(__file__).parents[1]
    cells = [
        "import lcdlab as lab\nlab.widgets.coverage()",
        f"%cd -q {root}\n%matplotlib inline\n"
        "from benchmarks.panels import plt, with_interact\n"
        "with_interact(lab.widgets.coverage(), 'n', lambda figure: plt.show())",
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        JupyterLab(Path(folder)) as server,
        chromium() as browser,
    ):
        page = new_page(browser)
        server.open(page, cells)
        fast, slow = (lag_after_drags(page, server.run_cell(page, n)) for n in (0, 1))
    yield Figure(label, times_faster(slow, fast))
