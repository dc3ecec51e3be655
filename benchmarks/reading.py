"""The speed of `read_predictions` on 100 models by 10,000 questions, against pandas alone."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.measuring import Figure, cpu_time, in_fresh_process

N_MODELS, N_QUESTIONS = 100, 10_000


def beside_pandas(label: str, path: Path) -> Figure:
    """pandas only parses the file. lcdlab also keeps its labels as text, checks and pairs them."""
    if path.suffix == ".csv":
        plain, _ = cpu_time(lambda: pd.read_csv(path), repeats=3)
    else:
        plain, _ = cpu_time(lambda: pd.read_json(path, lines=True))
    call = f"lab.read_predictions({str(path)!r}, higher_is_better=True)"
    seconds, megabytes = in_fresh_process(call)
    return Figure(label, f"{seconds:.2g} s, {seconds / plain:.2g} times pandas, {megabytes:.0f} MB")


def other_figures() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    ease = rng.normal(size=(N_QUESTIONS, 1)) + rng.normal(size=(N_QUESTIONS, N_MODELS))
    wide = pd.DataFrame((ease > 0).astype(int)).add_prefix("model")
    wide = wide.assign(question="q" + wide.index.astype(str), topic=wide.index % 50)
    long = wide.melt(["question", "topic"], var_name="model", value_name="score")
    tables = {
        "Marks, wide CSV": wide,
        "Marks, long CSV": long,
        "Fractions, long CSV": long.assign(score=rng.random(len(long)).round(6)),
    }
    with TemporaryDirectory() as folder:
        for label, table in tables.items():
            table.to_csv(path := Path(folder, "results.csv"), index=False)
            yield beside_pandas(label, path)
        long.to_json(path := Path(folder, "results.jsonl"), orient="records", lines=True)
        yield beside_pandas("Marks, long JSON Lines", path)
