"""What the methods for a `Benchmark` share."""

from collections.abc import Iterator

import numpy as np

from lcdlab.results import Benchmark
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.core.tails import Tails
from lcdlab.stats.datasets.ties import tied_differences
from lcdlab.stats.wording.over_datasets import learner_sentence, learners_sentence
from lcdlab.text import counted, level


class OnDatasets(OnResults):
    """A method for a `Benchmark`. `word` is what it calls its estimate: "typical" or "median"."""

    rows = "datasets"
    row = "data set"
    word: str
    caveat = "the data sets are taken to be independent draws from the problems of interest"

    def sentence(self, result: Estimate) -> str:
        in_words = learner_sentence if self.alone else learners_sentence
        return in_words(result, self.title, word=self.word)

    def out_of_reach(self, values: np.ndarray, benchmark: Benchmark, tails: Tails) -> Iterator[str]:
        n, needed = len(benchmark), tails.fewest_signs
        # A data set on which all the learners tie speaks for none of them.
        untied = int(tied_differences(values, values[0]).any(axis=0).sum()) or n
        if untied < needed:
            tied = f", {n - untied} of them tied," if untied < n else ""
            sides = "two-sided" if tails.alternative == "two-sided" else "one-sided"
            yield (
                f"With {counted(n, 'data set')}{tied} no result could be significant, whatever the "
                f"scores: a {sides} test or interval at {level(tails.confidence)} confidence takes "
                f"at least {needed}."
            )
