"""Audit the methods for one test set, and rewrite docs/one-test-set.csv and its summary.

python -m benchmarks.one_test_set. It takes about an hour of one core.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
from joblib import Parallel, delayed

from benchmarks.one_test_set import lcd, page, populations


def jobs() -> Iterator[Any]:
    for part in (lcd, populations):
        for seed, cell in enumerate(part.cells()):
            yield delayed(part.measure)(seed, cell)


def write(tables: Iterable[pd.DataFrame]) -> None:
    pd.concat(tables).to_csv(page.DOCS / "one-test-set.csv", index=False, float_format="%.4g")
    page.rewrite_page()


if __name__ == "__main__":
    write(Parallel(n_jobs=-1, verbose=5)(jobs()))
