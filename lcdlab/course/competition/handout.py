"""The files that students get. They are made from the training set alone."""

from pathlib import Path

import numpy as np
import pandas as pd

from lcdlab.course.competition import secret
from lcdlab.course.sources import as_bytes, notebook_of

STARTER = Path(__file__).with_name("starter.md")
SEGMENTS = [f"s{number}" for number in range(1, secret.N_SEGMENTS + 1)]


def handout_files(training: np.ndarray) -> dict[str, bytes]:
    labels, ids = training
    displays = pd.DataFrame(secret.DISPLAYS, columns=SEGMENTS).rename_axis("id")
    tables = {
        "training.csv": displays.loc[ids].assign(label=labels).to_csv(index=False),
        "displays.csv": displays.to_csv(),
        # A guess that needs no data: the label is the first segment.
        "example.csv": displays["s1"].rename("label").to_csv(),
    }
    return {name: text.encode() for name, text in tables.items()} | {"starter.ipynb": _starter()}


def _starter() -> bytes:
    import jupytext

    text = STARTER.read_text(encoding="utf-8").format_map(vars(secret))
    return as_bytes(notebook_of(jupytext.reads(text, fmt="md").cells))
