"""The samples_*.jsonl files that lm-evaluation-harness writes with --log_samples."""

import re
from typing import Any

import pandas as pd

from lcdlab.reading.request import Request
from lcdlab.reading.roles.headings import MODEL_KEY, RUN_KEY
from lcdlab.reading.table.numbers import holds_words
from lcdlab.reading.tools.export import Export, Found

NO_METRIC = r"(?:doc|arguments|target|resps|filtered_resps)(?:\..*)?|doc_id|filter|.*_hash|\(.*\)"


def recognised(table: pd.DataFrame, request: Request) -> Found:
    if "doc_id" not in table or not {"filtered_resps", "doc_hash"} & {*table}:
        return None
    others = [name for name in table if not re.fullmatch(NO_METRIC, str(name))]
    metrics = [name for name in others if not holds_words(table[name])]
    keys = [name for name in (MODEL_KEY, RUN_KEY, "doc_id") if name in table]
    if "filter" not in table and table.duplicated(keys).any():
        # Older versions list the questions once for each filter, and name none.
        table = table.assign(filter=table.groupby(keys, sort=False).cumcount() + 1)
    filters = table["filter"].unique().tolist() if "filter" in table else []
    if len(filters) > 1 and "filter" not in (request["where"] or {}):
        calls = " ".join(f"For {x!r}: {request.call_where('filter', x)}" for x in filters[:5])
        raise ValueError(f"Each answer was marked under {len(filters)} filters. {calls}")
    return table, Export("logs of lm-evaluation-harness", example=["doc_id"], metrics=metrics)


def refuse_means(content: dict[str, Any]) -> None:
    if {"results", "configs", "n-shot"} <= {*content}:
        raise ValueError(
            "This file of lm-evaluation-harness has only means, which cannot be tested. Run it "
            "with --log_samples, and pass each model's samples_*.jsonl file for one task."
        )
