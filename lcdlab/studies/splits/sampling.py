"""Drawing many LCD data sets at once, laid out for the batched learners."""

import math

import numpy as np

from lcdlab.data.dataset import check_sample_size
from lcdlab.data.segments import CLEAN_DIGITS, N_SEGMENTS
from lcdlab.data.world import LCD
from lcdlab.randomness import draw_streams

DISPLAYS_AT_ONCE = 12_000  # Few enough for their random numbers to stay in the processor's cache.


def draw_data_sets(world: LCD, size: int, n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The examples of ``world.sample(size * n, rng=seed)``, cut into `size` data sets.

    X has shape (data sets, examples, attributes), and y is True for a zero. In memory the data
    sets come last, which gives NumPy long runs to work on.
    """
    check_sample_size(size * n, world.n_attributes)
    for_digits, for_flips, for_coins = draw_streams(seed, 3)
    thresholds = np.cumsum(world._digit_probabilities())[:-1, None]
    clean = np.packbits(CLEAN_DIGITS > 0, axis=1).ravel()
    words = math.ceil(world.n_irrelevant / 64)

    # An example is a few bytes: one for its segments, and one for each eight coins.
    packed = np.empty((1 + math.ceil(world.n_irrelevant / 8), size * n), dtype=np.uint8)
    is_zero = np.empty(size * n, dtype=bool)
    for start in range(0, size * n, DISPLAYS_AT_ONCE):
        count = min(DISPLAYS_AT_ONCE, size * n - start)
        some = slice(start, start + count)
        passed = for_digits.random(count) >= thresholds
        digit = passed.view(np.uint8).sum(axis=0, dtype=np.uint8)
        is_zero[some] = digit == 0
        packed[0, some] = clean.take(digit) ^ _flips(for_flips, count, world.noise)
        coins = for_coins.bit_generator.random_raw((count, words)).astype("<u8", copy=False)
        packed[1:, some] = coins.view(np.uint8).T[: len(packed) - 1]

    turned = packed.reshape(-1, size, n).swapaxes(1, 2).copy()
    signs = np.empty((world.n_attributes, n, size), dtype=np.int8)
    places = np.r_[:N_SEGMENTS, 8 : 8 + world.n_irrelevant].tolist()
    for row, place in zip(signs, places, strict=True):
        np.not_equal(turned[place // 8] & (128 >> place % 8), 0, out=row.view(bool))
        row += row
        row -= 1
    return signs.T, is_zero.reshape(size, n).T.copy().T


def _flips(stream: np.random.Generator, count: int, noise: float) -> np.ndarray:
    """A byte for each of `count` displays, whose seven highest bits say which segments flip."""
    # `stream.random()` is the top 53 of 64 raw bits over 2^53, so the raw bits can be compared.
    limit = math.ceil(noise * 2**53) << 11
    flipped = np.zeros(count * N_SEGMENTS + 1, dtype=bool)
    np.less(stream.bit_generator.random_raw(count * N_SEGMENTS), limit, out=flipped[:-1])
    # Windows of eight, seven apart: each display's flips, and one to spare.
    windows = np.ndarray(count, np.uint64, flipped, strides=N_SEGMENTS)
    return np.packbits(windows.copy().view(bool))
