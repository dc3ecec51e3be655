"""Inspect's logs, as .json or .eval. The table has a row for each sample and epoch."""

from typing import Any

import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.table.cells import converted
from lcdlab.reading.table.limits import read_bytes
from lcdlab.reading.table.records import PASS_A_TABLE, parsed, table_of_records
from lcdlab.reading.tools.export import Export, Found

# Correct, partly correct, incorrect and no answer, as Inspect's own metrics count them.
GRADES = {"C": 1, "P": 0.5, "I": 0, "N": 0}


def is_log(content: dict[str, Any]) -> bool:
    return {"version", "status", "eval"} <= {*content}


def table_of_archive(archive: Any) -> pd.DataFrame:
    """A .eval file is a zip of JSON files. Its summaries have the scores without transcripts."""
    if "header.json" not in archive.namelist():  # It is written last.
        return table_of_log({"status": "started"})
    log = parsed(read_bytes(archive.open("header.json")))
    for field, name in {"samples": "summaries.json", "reductions": "reductions.json"}.items():
        if name in archive.namelist():
            log[field] = parsed(read_bytes(archive.open(name)))
    return table_of_log(log)


def table_of_log(log: dict[str, Any]) -> pd.DataFrame:
    if (status := log.get("status")) != "success":
        raise ValueError(f"This Inspect log has the status {status!r}. Finish the run first.")
    if not log.get("samples"):
        raise ValueError("This Inspect log has only means. Run it again with log_samples=True.")
    try:
        return table_of_records(enumerate(_records(log), 1))
    except (KeyError, TypeError, AttributeError):
        raise ValueError(f"This Inspect log is not laid out as expected. {PASS_A_TABLE}") from None


def recognised(table: pd.DataFrame, request: Request) -> Found:
    names = {name: name[6:] for name in map(str, table) if name.startswith("score_")}
    if not (names and {"id", "epoch", "input", "target"} <= {*table}):
        return None
    table, metrics = table.rename(columns=names), list(names.values())
    higher = {name: True for name in metrics if table[name].isin(GRADES).any()}
    table[metrics] = converted(table[metrics], _as_number)
    return table, Export(
        "logs of Inspect",
        learner=["model"] if "model" in table else [],
        example=["id"],
        metrics=metrics,
        fingerprint=["input"],
        higher=higher,
    )


def _records(log: dict[str, Any]) -> list[dict[str, Any]]:
    """Epochs are kept, to be averaged. If the task combines them otherwise, its result is used."""
    samples = {(each["id"], each["epoch"]): each for each in log["samples"]}  # A retry comes last.
    reducers = log["eval"].get("config", {}).get("epochs_reducer") or ["mean"]
    if reducers != ["mean"]:
        samples = {key: each | {"scores": {}} for key, each in samples.items() if key[1] == 1}
        for reduction in log["reductions"]:
            name = "_".join(filter(None, [reduction["scorer"], reduction.get("reducer")]))
            for score in reduction["samples"]:
                samples[score["sample_id"], 1]["scores"][name] = score
    records = []
    for (number, epoch), sample in samples.items():
        question = sample.get("input")  # A summary tidies its spaces, and cuts it short.
        question = " ".join(question.split())[:200] if isinstance(question, str) else None
        record = {"model": log["eval"]["model"], "id": number, "epoch": epoch, "input": question}
        record |= {"target": sample.get("target"), "metadata": sample.get("metadata") or {}}
        for name, score in (sample.get("scores") or {}).items():
            value = score["value"]
            parts = (
                {f"_{k}": x for k, x in value.items()} if isinstance(value, dict) else {"": value}
            )
            record |= {f"score_{name}{part}": x for part, x in parts.items()}
        records.append(record)
    return records


def _as_number(value: Any) -> Any:
    return GRADES.get(value, {"yes": 1, "no": 0}.get(str(value).lower(), value))
