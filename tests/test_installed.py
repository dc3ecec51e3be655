"""The package as someone without the checkout gets it: from a wheel, or from a git URL."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from lcdlab.course import LABS, LESSONS

ROOT = Path(__file__).parents[1]

LOAD_A_TABLE = "import lcdlab; print(len(lcdlab.data.load_table('questions')))"


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a fresh repository, so that uncommitted work is tested too."""
    copy = tmp_path_factory.mktemp("repository")
    for name in ("lcdlab", "notebooks"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *step, cwd=copy)
    return copy


def empty_environment(folder):
    """It borrows the dependencies, but not the .pth file that points at the checkout."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    Path(paths["purelib"], "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    return Path(paths["scripts"])


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_install_experiment_init_and_run_a_lesson(route, repository, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    offline = ("--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir")
    source = f"git+{repository.as_uri()}"
    if route == "wheel":
        run(sys.executable, "-m", "pip", "wheel", *offline, repository, cwd=tmp_path)
        (source,) = tmp_path.glob("*.whl")
    scripts = empty_environment(tmp_path / "environment")
    monkeypatch.setenv("PATH", f"{scripts}{os.pathsep}{os.environ['PATH']}")
    python, lcdlab = scripts / "python", scripts / "lcdlab"
    run(python, "-m", "pip", "install", "--ignore-installed", *offline, source, cwd=tmp_path)
    assert str(tmp_path) in run(python, "-c", "import lcdlab; print(lcdlab.__file__)", cwd=tmp_path)

    extension = tmp_path / "environment" / "share" / "jupyter" / "labextensions" / "lcdlab"
    assert {path.name for path in extension.iterdir()} >= {"package.json", "predictions.js"}

    assert "3000" in run(python, "-c", LOAD_A_TABLE, cwd=tmp_path)
    assert "Paired t" in run(lcdlab, "experiment", "--seed", 1, cwd=tmp_path)
    run(lcdlab, "init", "my course", "--solutions", cwd=tmp_path)
    run(lcdlab, "init", "marking", "--nbgrader", "--course-key", "key", cwd=tmp_path)
    for lesson in (*LESSONS, *LABS):
        name = f"{lesson}.ipynb"
        assert (tmp_path / "my course" / name).read_bytes() == (
            ROOT / "notebooks" / name
        ).read_bytes()
    nbval = ("--nbval", "--nbval-current-env", "--nbval-sanitize-with", ROOT / "nbval.cfg")
    monkeypatch.setenv("TQDM_DISABLE", "1")
    output = run(python, "-m", "pytest", *nbval, f"{LESSONS[1]}.ipynb", cwd=tmp_path / "my course")
    assert " passed" in output
