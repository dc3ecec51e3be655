"""Record what a release offers, so that tests/releases can hold every later one to it.

Run it on the released commit: python -m tools.record_release
"""

import argparse
import contextlib
import doctest
import inspect
import io
import json
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

import lcdlab
from lcdlab import cli
from lcdlab.course.exercises import EXERCISES
from lcdlab.course.predictions import QUESTIONS
from tools.release_samples import results, to_save

RECORDS = Path(__file__).parents[1] / "tests" / "releases"
CHECKOUT = Path(lcdlab.__file__).parents[1]
PACKAGES = (
    *("lcdlab", "lcdlab.studies", "lcdlab.plots", "lcdlab.plots.scenes", "lcdlab.widgets"),
    *("lcdlab.course", "lcdlab.course.coursework"),
)
FOR_CONTRIBUTORS = ("architecture.md",)
OPTIONAL = "..."  # Stands for a default that the docs do not show.


def user_docs() -> dict[str, str]:
    pages = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
    return {p.name: p.read_text(encoding="utf-8") for p in pages if p.name not in FOR_CONTRIBUTORS}


def shown_code() -> str:
    """All that the user docs set as code."""
    return "\n".join(re.findall(r"(?s)```.*?```|`[^`\n]+`", "\n".join(user_docs().values())))


def parameters(function: Any) -> list[list[Any]]:
    """Each parameter's name, kind and default, which is None if it is required."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def shown_parameters(function: Any, code: str) -> list[list[Any]]:
    """An option that the docs never name may go, and a default that they never give may change."""
    calls = re.findall(rf"\b{function.__name__}\(.*", code.replace('"', "'"))
    quoted, found = " ".join(calls), []
    for name, kind, default in parameters(function):
        if default is None or f"{name}={default}" in quoted:
            found.append([name, kind, default])
        elif kind != "KEYWORD_ONLY" or re.search(rf"\b{name}\b", code):
            found.append([name, kind, OPTIONAL])
    return found


def names(code: str) -> dict[str, Any]:
    """The exported names that the docs show, and their methods that the docs show."""
    words, found = set(re.findall(r"\w+", code)), {}
    for package in PACKAGES:
        module = import_module(package)
        for name in sorted(words.intersection(module.__all__)):
            value = getattr(module, name)
            is_plain = callable(value) and value is not lcdlab.StatisticsWarning
            found[f"{package}:{name}"] = shown_parameters(value, code) if is_plain else None
            methods = inspect.getmembers(value, inspect.isroutine) if inspect.isclass(value) else []
            for member, method in methods:
                if f".{member}(" in code and method.__module__.startswith("lcdlab"):
                    found[f"{package}:{name}.{member}"] = shown_parameters(method, code)
    return found


def attributes(code: str) -> dict[str, list[str]]:
    """For the result of each call, those of its attributes that the docs show."""
    shown = set(re.findall(r"\.([a-z]\w*)", code))
    return {call: sorted(shown.intersection(dir(value))) for call, value in results().items()}


def examples() -> dict[str, list[str]]:
    """Each page's statements. A block without prompts counts if it needs nothing but lcdlab."""
    found = {}
    for name, page in user_docs().items():
        prompted = doctest.DocTestParser().get_examples(page.replace("```", ""))
        blocks = re.findall(r"(?s)```python\n((?:import lcdlab|lab\.).*?)```", page)
        if statements := [example.source for example in prompted] + blocks:
            found[name] = statements
    return found


def lectures() -> dict[str, str]:
    files = sorted((CHECKOUT / "lcdlab" / "course").rglob("lectures/*.md"))
    return {path.name: path.read_text(encoding="utf-8") for path in files}


def flags() -> dict[str, dict[str, list[str] | None]]:
    """For each command, its flags and the choices that they offer."""
    found = {}
    for command, module in cli.COMMANDS.items():
        parser = argparse.ArgumentParser()
        module.add_arguments(parser)
        found[command] = {
            flag: list(action.choices) if action.choices else None
            for action in parser._actions
            for flag in action.option_strings
        }
    return found


def lessons() -> dict[str, list[str]]:
    """The code of each notebook, as a student holds it after doing every exercise."""
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        cli.main(["init", folder, "--solutions"])
        notebooks = {
            name: json.loads((Path(folder) / f"{name}.ipynb").read_text(encoding="utf-8"))
            for name in (*lcdlab.course.LESSONS, *lcdlab.course.LABS)
        }
    return {
        name: ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
        for name, notebook in notebooks.items()
    }


def main() -> None:
    ask_git = ["git", "-C", str(CHECKOUT), "rev-parse", "--short=7", "HEAD"]
    commit, code = subprocess.check_output(ask_git, text=True).strip(), shown_code()
    record = {
        "names": names(code),
        "attributes": attributes(code),
        "examples": examples(),
        "flags": flags(),
        "exercises": dict.fromkeys(EXERCISES),
        "questions": dict.fromkeys(QUESTIONS),
        "lessons": lessons(),
        "lectures": lectures(),
    }
    sections = [
        f'"{title}": {{\n'
        + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
        + "\n}"
        for title, part in record.items()
    ]
    path = RECORDS / f"{commit}.json"
    path.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")
    (folder := RECORDS / commit).mkdir(exist_ok=True)
    for name, each in to_save().items():
        each.save(folder / f"{name}.json")
    print(f"Wrote {path} and {folder}", file=sys.stderr)


if __name__ == "__main__":
    main()
