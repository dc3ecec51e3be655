import asyncio
import gc
import inspect
import weakref
from dataclasses import fields
from html import unescape
from types import SimpleNamespace

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances

from lcdlab.panels import SPECS
from lcdlab.panels.audit.simulation import LiveAudit
from lcdlab.widgets import PANELS, audit, cells, coverage, digits, many_algorithms, svm_grid

WIDGET = "application/vnd.jupyter.widget-view+json"


def test_every_panel_has_a_scene():
    assert list(PANELS) == list(SPECS)
    assert len(PANELS) >= 12


@pytest.mark.parametrize("name", PANELS)
def test_opens_draws_afresh_and_resets(name):
    panel = PANELS[name]()
    settings = {each.name for each in fields(panel.demo)} - {"job", "seed", "survey"}
    shared = {"show_truth", "projector"} | ({"rng"} if name != "t_and_z" else set())
    shared |= {"example"} if panel.demo.rule else set()
    assert set(inspect.signature(PANELS[name]).parameters) == settings | shared
    first, bundle = panel.view.value, panel._repr_mimebundle_()
    assert WIDGET in bundle
    assert panel.reading in bundle["text/plain"]
    assert 'src="data:image/png;base64,' in bundle["text/html"]
    assert len(bundle["text/html"]) < 100_000
    if name != "t_and_z":
        panel.buttons["new_sample"].click()
        assert panel.view.value != first
    panel.controls["show_truth"].value = False
    panel.buttons["reset"].click()
    assert panel.view.value == first
    assert panel.errors == []
    panel.close()


def test_the_seed_decides_the_sample():
    assert coverage(rng=5).view.value == coverage(rng=np.random.default_rng(5)).view.value
    assert coverage(rng=5).view.value != coverage(rng=6).view.value


def test_reset_returns_to_the_keywords_even_between_steps():
    panel = coverage(n=37, error=0.125, method="exact")
    panel.controls["n"].value, panel.controls["method"].value = 100, "wilson"
    panel.reset()
    assert (panel.demo.n, panel.demo.error, panel.demo.method) == (37, 0.125, "exact")
    assert panel.controls["n"].label == "37"


@pytest.mark.parametrize(
    ("build", "options", "message"),
    [
        (coverage, {"confidence": 95}, "pass 0.95"),
        (coverage, {"n": 10**9}, "at most 1,000"),
        (coverage, {"n": 30.5}, "whole number"),
        (coverage, {"method": "wald"}, "'wilson'"),
        (coverage, {"rng": -1}, "rng must be"),
        (coverage, {"show_truth": "no"}, "True or False"),
        (coverage, {"projector": "yes"}, "True or False"),
        (digits, {"noise": 0.7}, "from 0 to 0.5"),
        (svm_grid, {"baseline": (1, 2)}, r"\(4, 4\)"),
        (audit, {"methods": ["mcnemar"]}, "'paired'"),
    ],
)
def test_a_bad_keyword_is_refused_and_leaves_nothing(build, options, message):
    before = set(_instances)
    with pytest.raises((TypeError, ValueError), match=message):
        build(**options)
    assert set(_instances) == before


def test_a_control_that_sets_the_truth_hides_with_it():
    panel = coverage(show_truth=False)
    assert "lcd-secret" in panel.controls["error"]._dom_classes
    panel.controls["show_truth"].value = True
    assert "lcd-secret" not in panel.controls["error"]._dom_classes


def test_an_error_is_shown_as_text_recorded_and_recovered_from(monkeypatch):
    def fail(self, axes):
        axes[0].plot([0, 100], [0, 0.5])
        raise RuntimeError("<b>broken</b>")

    panel = coverage()
    first = panel.view.value
    with monkeypatch.context() as patch:
        patch.setattr(type(panel.scene), "draw_marks", fail)
        panel.buttons["new_sample"].click()
    assert [str(error) for error in panel.errors] == ["<b>broken</b>"]
    assert 'role="alert"' in panel.view.value
    assert "broken" in panel.view.value
    assert "<b>" not in panel.view.value
    panel.reset()
    assert panel.view.value == first


def test_running_a_cell_fifty_times_keeps_one_panel(monkeypatch):
    request = {"metadata": {"cellId": "other"}, "header": {"msg_id": "first"}}
    shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
    monkeypatch.setattr(cells, "get_ipython", lambda: shell)
    monkeypatch.setattr(cells, "_made", {})
    neighbours = [digits(), audit(n_trials=10)]
    request["metadata"]["cellId"] = "this"
    panels, counts = [], set()
    for run in range(50):
        request["header"]["msg_id"] = str(run)
        panels.append(weakref.ref(audit(head_start=False)))
        counts.add(len(_instances))
    gc.collect()
    assert len(counts) == 1
    assert [panel() is not None for panel in panels] == [False] * 49 + [True]
    assert all(panel.comm is not None for panel in neighbours)


def test_a_closed_panel_still_shows_its_picture():
    panel = digits()
    panel.close()
    assert set(panel._repr_mimebundle_()) == {"text/html", "text/plain"}


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0)


def test_an_audit_that_is_stopped_and_continued_ends_as_one_that_is_not():
    async def lecture():
        panel = audit(n_trials=900, head_start=False)
        panel.runner.button.click()
        await until(lambda: panel.demo.n_finished)
        assert panel.runner.button.description == "Stop"
        panel.runner.button.click()
        stopped_at = panel.demo.n_finished
        await until(lambda: len(asyncio.all_tasks()) == 1)
        assert panel.demo.n_finished == stopped_at < 900
        assert panel.runner.bar.value == stopped_at / 900
        panel.controls["methods"].value = ("paired",)
        assert panel.demo.n_finished == stopped_at
        panel.runner.button.click()
        await until(lambda: not panel.runner.running)
        return panel

    panel, plain = asyncio.run(lecture()), audit(n_trials=900, methods="paired")
    plain.runner.start()
    assert "in 900 data sets" in panel.reading
    assert panel.view.value == plain.view.value
    assert panel.errors == []


def test_asking_for_more_data_sets_keeps_a_finished_run():
    panel = audit(n_trials=200, head_start=False)
    panel.runner.start()
    reading, job = panel.reading, panel.demo.job
    assert "in 200 data sets" in reading and panel.runner.button.disabled
    panel.controls["n_trials"].value = 500
    assert panel.demo.job is job and panel.demo.n_finished >= 200
    assert not panel.runner.button.disabled
    panel.runner.start()
    assert "in 500 data sets" in panel.reading
    panel.controls["n_trials"].value = 200
    assert panel.reading == reading


def test_a_ticked_test_that_does_not_fit_the_design_is_explained():
    panel = audit(head_start=False)
    assert panel.note == ""
    panel.controls["methods"].value = ("paired", "5x2cv")
    assert "5x2cv t does not fit 10-fold" in unescape(panel.view.value)
    assert "Set Design to 5 × 2-fold" in panel.note
    panel.controls["design"].value = "5x2-fold"
    assert panel.note == ""


def test_reset_shows_the_menu_entry_that_stands_for_none():
    panel = svm_grid(n=300)
    panel.controls["baseline"].value = (4, 4)
    panel.reset()
    assert panel.controls["baseline"].index == 0  # The page shows the entry at this index.
    panel.controls["baseline"].index = 1
    panel.controls["baseline"].index = 0  # As the page does when that entry is chosen.
    assert panel.controls["baseline"].index == 0
    assert panel.errors == []


def test_changing_the_design_ends_a_run_and_forgets_its_trials():
    async def lecture():
        panel = audit()
        panel.runner.start()
        panel.controls["design"].value = "random"
        await until(lambda: len(asyncio.all_tasks()) == 1)
        assert (panel.runner.running, panel.demo.n_finished) == (False, 0)

    asyncio.run(lecture())


def test_controls_work_while_a_new_sample_is_under_way():
    async def lecture():
        panel = many_algorithms()
        panel.new_sample()
        panel.controls["n_rivals"].value = 40
        await until(lambda: panel.demo.n_data_sets)
        panel.controls["correction"].value = "holm"
        await until(lambda: not panel.runner.running)
        assert "40 rivals" in panel.reading
        assert "of 200 data sets" in panel.reading
        assert panel.errors == []

    asyncio.run(lecture())


def test_an_error_in_a_long_run_is_shown_and_ends_the_run(monkeypatch):
    monkeypatch.setattr(LiveAudit, "steps", lambda self: (1 / 0 for _ in range(1)))

    async def lecture():
        panel = audit(head_start=False)
        panel.runner.start()
        await until(lambda: not panel.runner.running)
        assert "ZeroDivisionError" in panel.view.value
        assert len(panel.errors) == 1

    asyncio.run(lecture())
