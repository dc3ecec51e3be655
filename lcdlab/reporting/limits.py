"""The largest results that a report takes, since it tests every pair of learners on every row."""

import numpy as np

from lcdlab.results import Results, Scores
from lcdlab.text import counted

# The most learners, and the most pairs times rows. At either, a report takes a few minutes.
LIMITS = {
    "splits": (5_000, 2_000_000_000),
    "examples": (500, 2_000_000_000),
    "datasets": (1_000, 10_000_000),
}


def check_size(results: Results) -> None:
    most, most_work = LIMITS[results.rows]
    n, m = len(results), len(results.learners)
    most = min(most, int((1 + np.sqrt(1 + 8 * most_work / n)) / 2))  # m (m - 1) / 2 * n <= work
    noun = results.learner_noun
    if m > most and isinstance(results, Scores):
        # A search has many candidates that score alike, and they are tested once.
        scores = results.scores_of(results.learners)
        m = len(np.unique(scores[np.isfinite(scores).all(axis=1)].round(12), axis=0))
        noun = f"distinct {noun}"
    if m > max(most, 2):
        raise ValueError(
            f"A report on {counted(n, results.row_noun)} takes up to {counted(most, noun)}, not "
            f"{m:,}, since it tests every pair. Choose fewer, without looking at these scores. Or "
            "compare each with one baseline: compare_all and lcdlab compare --baseline do that."
        )
