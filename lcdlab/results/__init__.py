"""The three kinds of results. A row is a split, an example or a data set."""

from lcdlab.results.base import Results
from lcdlab.results.datasets.benchmark import Benchmark
from lcdlab.results.examples.predictions import Predictions
from lcdlab.results.splits.design import Design
from lcdlab.results.splits.scores import Scores

__all__ = ["Benchmark", "Design", "Predictions", "Results", "Scores"]
