"""A family of LCD worlds: a population of data sets, on which the better learner is known."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from lcdlab.checks import check_choice, check_count, check_fraction
from lcdlab.data.segments import N_SEGMENTS
from lcdlab.data.world import LCD, draw_bits
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.randomness import Seed, draw_streams
from lcdlab.results.datasets.benchmark import Benchmark
from lcdlab.stats.datasets.wilcoxon import MAX_DATASETS, hodges_lehmann
from lcdlab.studies.learners import NaiveBayes

NOISE = (0.02, 0.25)
ZERO_SHARE = (0.2, 0.5)
MOST_COINS = 10
SIZES = (110, 190, 310)
N_FOLDS = 10
MAX_LEARNERS = 100
SEED_OF_TRUTH = 0


def draw_benchmark(
    handicaps: Mapping[Hashable, float],
    n_datasets: int = 20,
    *,
    copies: int = 1,
    pool_folds: bool = False,
    rng: Seed = None,
) -> Benchmark:
    """Cross-validate some learners on data sets from LCD worlds that are drawn at random.

    Each world has its own noise (2% to 25%), share of zeros (20% to 50%), number of irrelevant
    attributes (0 to 10) and size (110, 190 or 310 examples). Every learner is naive Bayes. In each
    world it sees a random half of the irrelevant attributes, and misses each segment with a
    probability that is its *handicap*. So each learner suits some worlds better than others, but
    over all worlds those with equal handicaps are exactly equal, and a lower handicap is better.

    Parameters
    ----------
    handicaps : mapping
        ``{name: handicap}``, each from 0 to 1.
    n_datasets : int, default 20
        The number of worlds. With the copies there may be up to 5,000 data sets.
    copies : int, default 1
        A bad practice, to study: enter this many near-duplicate data sets from each world. They
        have new examples, and the learners miss the same segments.
    pool_folds : bool, default False
        Another: give each of the ten folds a row, as if it were a data set.
    rng : int or numpy.random.Generator, optional
        The seed. Under one seed, adding a learner at the end leaves the others' scores unchanged.

    Returns
    -------
    Benchmark
        Of error rates by 10-fold cross-validation. `true_difference` gives the truth.

    Examples
    --------
    >>> import lcdlab as lab
    >>> results = lab.studies.draw_benchmark({"keen": 0.1, "dim": 0.5}, 30, rng=0)
    >>> lab.compare(results, "keen", "dim").winner
    'keen'
    """
    if not isinstance(handicaps, Mapping):
        raise TypeError(f"handicaps must be like {{'A': 0.1, 'B': 0.3}}, not {handicaps!r:.60}.")
    check_count("the number of learners", len(handicaps), most=MAX_LEARNERS)
    chances = [check_fraction(f"The handicap of {name!r}", h) for name, h in handicaps.items()]
    check_count("copies", copies, most=MAX_DATASETS)
    check_count("n_datasets", n_datasets, most=MAX_DATASETS // copies)

    errors = fold_errors(chances, n_datasets, copies, rng)
    labels = [f"world {number + 1}" for number in range(n_datasets)]
    if copies > 1:
        labels = [f"{label}, copy {copy + 1}" for label in labels for copy in range(copies)]
    if pool_folds:
        labels = [f"{label}, fold {fold + 1}" for label in labels for fold in range(N_FOLDS)]
    rows = errors.reshape(len(labels), -1, len(chances)).mean(axis=1)
    names = pd.Index(list(handicaps), tupleize_cols=False)
    table = pd.DataFrame(rows, pd.Index(labels, name="data set"), names)
    return Benchmark(table, higher_is_better=False, metric=ERROR_RATE)


@lru_cache(maxsize=256)
def true_difference(handicap_a: float, handicap_b: float, *, method: str = "wilcoxon") -> float:
    """What `compare` estimates on a `draw_benchmark`: a's error minus b's, over all the worlds.

    It is exactly 0 for equal handicaps. Otherwise it comes from 5,000 worlds, which takes a
    second or two the first time and leaves a standard error of up to about 0.001.

    Parameters
    ----------
    handicap_a, handicap_b : float
        As in `draw_benchmark`.
    method : {"wilcoxon", "sign"}, default "wilcoxon"
        Whose target to give: the typical difference, or the median one.

    Returns
    -------
    float

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.studies.true_difference(0.2, 0.2)
    0.0
    """
    check_choice("method", method, ("wilcoxon", "sign"))
    if check_fraction("handicap_a", handicap_a) == check_fraction("handicap_b", handicap_b):
        return 0.0
    if handicap_a > handicap_b:
        return -true_difference(handicap_b, handicap_a, method=method)
    errors = fold_errors([handicap_a, handicap_b], MAX_DATASETS, 1, SEED_OF_TRUTH).mean(axis=1)
    differences = errors[:, 0] - errors[:, 1]
    return float(np.median(differences) if method == "sign" else hodges_lehmann(differences)[1])


def fold_errors(handicaps: Sequence[float], n_worlds: int, copies: int, rng: Seed) -> np.ndarray:
    """Error rates of shape (data sets, folds, learners), with each world's copies in a row."""
    for_worlds, for_examples, *for_learners = draw_streams(rng, 2 + len(handicaps))
    noise = for_worlds.uniform(*NOISE, n_worlds)
    zero_share = for_worlds.uniform(*ZERO_SHARE, n_worlds)
    n_coins = for_worlds.integers(MOST_COINS + 1, size=n_worlds)
    sizes = for_worlds.choice(SIZES, n_worlds)
    seen = [_seen(h, n_coins, stream) for h, stream in zip(handicaps, for_learners, strict=True)]

    errors = np.empty((n_worlds * copies, N_FOLDS, len(handicaps)))
    world_of = np.repeat(np.arange(n_worlds), copies)
    for n in np.unique(sizes):  # Data sets of one size are cross-validated all at once.
        rows = np.flatnonzero(sizes[world_of] == n)
        worlds = [
            LCD(noise=noise[w], zero_share=zero_share[w], n_irrelevant=MOST_COINS)
            for w in world_of[rows]
        ]
        on, digit = map(
            np.array, zip(*(draw_bits(w, n, for_examples) for w in worlds), strict=True)
        )
        y, fold = digit == 0, np.arange(n) % N_FOLDS
        splits = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(N_FOLDS)]
        for learner, sees in enumerate(seen):
            answers = NaiveBayes().predict_batch(on & sees[world_of[rows], None, :], y, splits)
            wrong = np.array(answers) != np.array([y[:, test] for _, test in splits])
            errors[rows, :, learner] = wrong.mean(axis=-1).T
    return errors


def _seen(handicap: float, n_coins: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Which attributes a learner sees in each world. The others always read as off."""
    segments = rng.random((len(n_coins), N_SEGMENTS)) >= handicap
    coins = rng.random((len(n_coins), MOST_COINS)) < 0.5
    return np.hstack([segments, coins & (np.arange(MOST_COINS) < n_coins[:, None])])
