"""A mapping from names to the results of `cross_validate`."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import warn
from lcdlab.reading.designs import completed
from lcdlab.reading.request import Request, choose
from lcdlab.reading.table.cells import quoted
from lcdlab.reading.table.framing import of_columns
from lcdlab.reading.tools.sklearn.searches import direction_of_results
from lcdlab.results.splits.design import Design
from lcdlab.results.splits.scores import Scores


def wrote(results: Mapping[Hashable, Any]) -> bool:
    """A DataFrame without its times is an ordinary table, whose rows may have labels."""
    return any(
        str(key).startswith("test_")
        for each in results.values()
        if isinstance(each, Mapping) or (isinstance(each, pd.DataFrame) and "score_time" in each)
        for key in each
    )


def read_cross_validate(results: Mapping[Hashable, Any], request: Request) -> Scores:
    arrays, chosen, metric = {}, set(), request["metric"]
    for name, result in results.items():
        keys = result if isinstance(result, Mapping | pd.DataFrame) else ()
        offered = [key[5:] for key in keys if str(key).startswith("test_")]
        if not offered:
            raise ValueError(f"{name!r} has no test_score, so it is no result of cross_validate.")
        wanted = metric if metric is None or metric in offered else metric.removeprefix("test_")
        chosen.add(own := choose("metric", wanted, offered))
        arrays[name] = result[f"test_{own}"]
    if len(chosen) > 1:
        raise ValueError(f"The learners have different metrics: {quoted(sorted(chosen))}.")
    table, metric = of_columns(arrays).rename_axis("split"), chosen.pop()
    higher = direction_of_results(metric, table.to_numpy(float), request)
    return completed(request, table, metric, higher, _shared_design(results))


def _shared_design(results: Mapping[Hashable, Any]) -> Design | None:
    splits = {
        name: list(zip(result["indices"]["train"], result["indices"]["test"], strict=True))
        for name, result in results.items()
        if "indices" in result
    }
    if not splits:
        return None
    first, shared = next(iter(splits.items()))
    for name, own in splits.items():
        for number, (a, b) in enumerate(zip(shared, own, strict=True)):
            if not all(np.array_equal(np.sort(x), np.sort(y)) for x, y in zip(a, b, strict=True)):
                raise ValueError(
                    f"{first!r} and {name!r} have different rows in split {number}, so their "
                    "scores cannot be paired. Give the splitter a fixed random_state."
                )
    if unchecked := [name for name in results if name not in splits]:
        warn(
            f"The pairing of {quoted(unchecked)} could not be checked without return_indices=True."
        )
    return Design.from_splits([(np.asarray(train), np.asarray(test)) for train, test in shared])
