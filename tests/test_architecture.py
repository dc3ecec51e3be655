import ast
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import lcdlab

PACKAGE = Path(lcdlab.__file__).parent
STAGES = [
    {"checks", "frames", "randomness", "running", "text", "writing"},
    {"metrics"},
    {"data"},
    {"results"},
    {"fitting"},
    {"reading"},
    {"stats"},
    {"studies"},
    {"plots"},
    {"panels", "reporting"},
    {"widgets"},
    {"course"},
    {"cli"},
    {"__init__", "__main__"},
]
RANK = {name: rank for rank, names in enumerate(STAGES) for name in names}
DRAWING = {"matplotlib", "ipywidgets"}
FORBIDDEN = {
    "metrics": DRAWING,
    "data": DRAWING,
    "results": DRAWING,
    "fitting": DRAWING,
    "reading": DRAWING,
    "stats": DRAWING | {"sklearn"},
    "studies": DRAWING,
    "plots": {"ipywidgets"},
    "panels": {"ipywidgets"},
}
ONLY_FOR_TESTS = {"statsmodels", "mlxtend", "baycomp", "scikit_posthocs"}


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def offences(stage, source):
    for name in imported(source):
        top, *rest = name.split(".")
        if top == "lcdlab":
            target = rest[0] if rest and rest[0] in RANK else "__init__"
            if target != stage and RANK[target] >= RANK[stage] and stage != "__main__":
                yield name
        elif top in FORBIDDEN.get(stage, set()) | ONLY_FOR_TESTS:
            yield name


def test_imports_point_only_at_earlier_stages():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).parts
        stage = parts[0].removesuffix(".py")
        found[path] = list(offences(stage, path.read_text(encoding="utf-8")))
    assert len(found) > 50
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("stage", "source"),
    [
        ("data", "from lcdlab.stats import paired_t"),
        ("stats", "def f():\n    import matplotlib.pyplot"),
        ("panels", "from lcdlab import reporting"),
        ("plots", "import lcdlab"),
    ],
)
def test_a_wrong_import_is_noticed(stage, source):
    assert list(offences(stage, source))


def test_drawing_libraries_load_on_first_use():
    program = (
        "import sys, lcdlab\n"
        "assert not {'matplotlib.pyplot', 'ipywidgets'} & set(sys.modules)\n"
        "lcdlab.plots.intervals\n"
        "assert 'ipywidgets' not in sys.modules\n"
        "lcdlab.widgets.PANELS"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_every_export_exists():
    assert all(hasattr(lcdlab, name) for name in lcdlab.__all__)
    with pytest.raises(AttributeError, match="no attribute 'nothing'"):
        _ = lcdlab.nothing


def modules():
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        yield ".".join(parts).removesuffix(".__init__"), path.read_text(encoding="utf-8")


def test_no_imports_form_a_circle():
    sources = dict(modules())
    graph = {
        module: {name if name in sources else name.rpartition(".")[0] for name in imported(source)}
        - {module}
        for module, source in sources.items()
    }
    assert "lcdlab.stats.choosing" in graph["lcdlab.stats.compare"]
    graphlib.TopologicalSorter(graph).prepare()


def test_no_private_name_is_imported():
    private = [
        (module, name)
        for module, source in modules()
        for name in imported(source)
        if re.search(r"\._[^_]", name)
    ]
    assert private == []
