"""One setting of the audit, and how it is measured."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import warnings_silenced
from lcdlab.studies.methods import by_method, try_methods
from lcdlab.studies.tally import tally


@dataclass(frozen=True)
class Setting:
    """`draw(rng)` gives one trial's results, of one model or two. `naive` is the usual mistake."""

    topic: str
    name: str
    draw: Callable[[np.random.Generator], Any]
    truth: float
    naive: Any
    others: Mapping[str, Any] = field(default_factory=dict)
    is_promised: bool = True

    def measure(self, n_trials: int, rng: np.random.Generator) -> pd.DataFrame:
        methods = {"default": None, "naive": self.naive, **self.others}
        trials = []
        for _ in range(n_trials):
            with warnings_silenced():
                results = self.draw(rng)
            trials.append(try_methods(methods, results, n_resamples=399, rng=rng))
        alone = len(results.learners) == 1
        rows = {
            method: tally(verdicts, self.truth, one_learner=alone)
            for method, verdicts in by_method(methods, trials).items()
        }
        question = "one" if alone else "unequal" if self.truth else "equal"
        table = pd.DataFrame(rows).T[["coverage", "rejection_rate", "mean_width", "n_trials"]]
        return labelled(table, self.topic, self.name, question, self.is_promised)


def labelled(table: pd.DataFrame, topic: str, name: str, question: str, promised: bool) -> Any:
    labels = {"topic": topic, "setting": name, "question": question, "promised": promised}
    return table.rename_axis("method").reset_index().assign(**labels)[[*labels, "method", *table]]
