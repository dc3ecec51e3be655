"""Results computed elsewhere, read into `Scores`, `Predictions` or a `Benchmark`.

All three readers go one way: file -> table -> tidy cells -> roles -> results. `table` knows
formats and cells, `tools` knows each tool's export, and `roles` settles what each column holds.
A table that could be read in two ways is refused, with the call that would settle it.
"""

from lcdlab.reading.benchmark import read_benchmark
from lcdlab.reading.predictions import read_predictions
from lcdlab.reading.scores import read_scores

__all__ = ["read_benchmark", "read_predictions", "read_scores"]
