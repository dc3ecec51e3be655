"""Cross-validation that also finds each fold model's exact true error."""

from functools import lru_cache

import numpy as np

from lcdlab.data import LCD, true_error
from lcdlab.fitting.splitting import draw_splits
from lcdlab.randomness import draw_seeds
from lcdlab.studies.learners import NaiveBayes
from lcdlab.studies.twinning import Twin

# Few irrelevant attributes, so that summing over every input pattern takes a millisecond.
WORLD = LCD(n_irrelevant=4)


@lru_cache(maxsize=64)
def cross_validate(
    n: int, k: int, seed: int, *, half: int = 0, hidden: str = ""
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each fold of a naive Bayes twin: its size, its test error and its model's true error."""
    data_seed, split_seed = draw_seeds(seed, 2)
    data = WORLD.sample(n, rng=data_seed)
    rows = []
    for train, test in draw_splits(k, data.X, data.y, seed=split_seed):
        model = Twin(NaiveBayes(), half, hidden).fit(data.X[train], data.y[train])
        error = np.mean(model.predict(data.X[test]) != data.y[test])
        rows.append((len(test), error, true_error(model, WORLD)))
    sizes, errors, truths = np.array(rows).T
    return sizes.astype(int), errors, truths
