"""The default method for many data sets, and why."""

from lcdlab.results import Benchmark
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.datasets.wilcoxon import HODGES_LEHMANN, WILCOXON


def default_for_datasets(benchmark: Benchmark, alone: bool) -> OnResults:
    """For a `Benchmark`: ranks, so that one data set with a huge difference cannot decide."""
    return HODGES_LEHMANN if alone else WILCOXON
