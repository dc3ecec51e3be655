"""`help` teaches every public function and class. pytest runs the examples as doctests."""

import inspect
from pathlib import Path

import pytest

import lcdlab as lab

MODULES = (lab, lab.plots, lab.widgets, lab.studies, lab.course)
PUBLIC = {
    f"{module.__name__}.{name}": thing
    for module in MODULES
    for name in module.__all__
    if inspect.isfunction(thing := getattr(module, name)) or inspect.isclass(thing)
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_docstring_has_every_parameter_and_an_example(name):
    thing = PUBLIC[name]
    text = inspect.getdoc(thing) or ""
    assert "Examples\n--------\n" in text and ">>> " in text
    if inspect.isfunction(thing):
        described = text.partition("Parameters\n----------\n")[2].partition("Examples\n")[0]
        headings = " ".join(line for line in described.splitlines() if line[:1] != " ")
        assert [p for p in inspect.signature(thing).parameters if p not in headings] == []
        if inspect.signature(thing).return_annotation not in (None, "None"):
            assert "Returns\n-------\n" in text


@pytest.mark.parametrize("name", [name for name in lab.stats.__all__ if name.islower()])
def test_each_statistic_names_its_source(name):
    assert "References\n----------\n" in inspect.getdoc(getattr(lab, name))


def test_the_version_is_the_one_that_is_cited_and_in_the_changelog():
    root = Path(__file__).parents[1]
    assert f"version: {lab.__version__}\n" in (root / "CITATION.cff").read_text(encoding="utf-8")
    assert f"## {lab.__version__}\n" in (root / "CHANGELOG.md").read_text(encoding="utf-8")
