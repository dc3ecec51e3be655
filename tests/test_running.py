import os
import subprocess
import sys

import pytest

PROGRAM = """
import lcdlab as lab, lcdlab.running
{setting}
data = lab.LCD().sample(300, rng=0)
lab.evaluate(lab.twins("naive_bayes"), data.X, data.y, rng=0)
lab.audit(lab.twins("naive_bayes"), n_trials=10, rng=0)
"""


def run_with_bars_allowed(program):
    environment = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"}
    return subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, check=True
    )


@pytest.mark.parametrize(("quiet_seconds", "shown"), [(0, True), (1000, False)])
def test_progress_shows_only_once_work_has_taken_a_while(quiet_seconds, shown):
    program = PROGRAM.format(setting=f"lcdlab.running.QUIET_SECONDS = {quiet_seconds}")
    done = run_with_bars_allowed(program)
    assert done.stdout == b""
    assert (b"fit/s" in done.stderr, b"data set/s" in done.stderr) == (shown, shown)


def test_in_a_notebook_progress_is_not_an_error_message():
    program = PROGRAM.format(setting="import ipykernel; lcdlab.running.QUIET_SECONDS = 0")
    done = run_with_bars_allowed(program)
    assert b"fit/s" in done.stdout and done.stderr == b""
