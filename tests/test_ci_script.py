""".ci/run, with stand-ins for the programs that it calls."""

import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / ".ci" / "run"


def run(folder, **exit_codes):
    """On a machine with Chromium, TeX and no Firefox. `make` prints whether Firefox is required."""
    scripts = {name.replace("_", "-"): f"exit {code}" for name, code in exit_codes.items()}
    scripts["make"] = f'echo "$1:${{LCDLAB_REQUIRE_FIREFOX:-no}}"; {scripts.get("make", "")}'
    scripts = {"chromium": "", "kpsewhich": "", "id": "echo 0"} | scripts
    (folder / ".ci").mkdir()
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    for name in ("dirname", "env"):
        (folder / name).symlink_to(shutil.which(name))
    command = [shutil.which("bash"), shutil.copy(SCRIPT, folder / ".ci")]
    return subprocess.run(command, env={"PATH": str(folder)}, capture_output=True, text=True)


def test_firefox_is_required_once_it_is_installed(tmp_path):
    done = run(tmp_path, apt_get=0, micromamba=0)
    assert (done.returncode, done.stdout.split()[-1], done.stderr) == (0, "test:1", "")


@pytest.mark.parametrize("programs", [{"apt_get": 100, "micromamba": 0}, {"apt_get": 0}])
def test_a_failure_to_install_firefox_is_only_a_warning(tmp_path, programs):
    done = run(tmp_path, **programs)
    assert (done.returncode, done.stdout.split()[-1]) == (0, "test:no")
    assert "Firefox was not tested" in done.stderr


def test_a_failure_to_install_tex_is_a_failure(tmp_path):
    done = run(tmp_path, kpsewhich=1, apt_get=100)
    assert (done.returncode, done.stdout) == (100, "")


def test_the_warning_does_not_hide_a_failure(tmp_path):
    assert run(tmp_path, make=2).returncode == 2
