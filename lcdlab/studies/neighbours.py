"""Nearest neighbours by Hamming distance, in many data sets at once. Ties go to the earliest."""

from collections.abc import Sequence

import numpy as np

from lcdlab.results.splits.row_numbers import Split

DISTANCES_AT_ONCE = 1_000_000
# Ranking a pair of examples costs about as much as comparing them this many times.
COST_OF_RANKING = 10
EXACT_IN_FLOAT32 = 2**24


def as_signs(X: np.ndarray) -> np.ndarray:
    return 2 * (X > 0).astype(np.float32, order="C") - 1


def nearest(queries: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """The largest dot product is the least Hamming distance, and argmax takes the earliest."""
    n_sets, n_queries, _ = queries.shape
    rows = max(1, min(n_queries, DISTANCES_AT_ONCE // examples.shape[1]))
    sets = max(1, DISTANCES_AT_ONCE // (rows * examples.shape[1]))
    found = np.empty((n_sets, n_queries), dtype=np.intp)
    for first_set in range(0, n_sets, sets):
        some = slice(first_set, first_set + sets)
        for first_row in range(0, n_queries, rows):
            block = some, slice(first_row, first_row + rows)
            found[block] = (queries[block] @ examples[some].transpose(0, 2, 1)).argmax(axis=-1)
    return found


def nearest_labels(signs: np.ndarray, y: np.ndarray, splits: Sequence[Split]) -> list[np.ndarray]:
    """For each split, the label of the training example nearest to each test example."""
    _, n, d = signs.shape
    comparisons = sum(len(train) * len(test) for train, test in splits)
    if (
        comparisons > COST_OF_RANKING * n**2
        and n**2 <= DISTANCES_AT_ONCE
        and (d + 1) * 2 * n < EXACT_IN_FLOAT32
        and all((np.diff(train) > 0).all() for train, _ in splits)
    ):
        return _by_ranking(signs, y, splits)
    return [
        np.take_along_axis(y, train[nearest(signs.take(test, 1), signs.take(train, 1))], 1)
        for train, test in splits
    ]


def _by_ranking(signs: np.ndarray, y: np.ndarray, splits: Sequence[Split]) -> list[np.ndarray]:
    """Rank each example's neighbours once. In each split, the first that it trains on answers.

    This pays when there are hundreds of splits, as in nested CV. docs/speed.md has the figures.
    """
    n_sets, n, _ = signs.shape
    # A row of bits for each example, with a bit for each split, so all splits move together.
    trained, tested = (_as_bits([split[side] for split in splits], n) for side in (0, 1))
    says_one = np.zeros((n_sets, *tested.shape), dtype=np.uint64)
    for examples, labels, said in zip(signs, y, says_one, strict=True):
        waiting, trained_as_one = tested.copy(), trained * (labels > 0)[:, None]
        for neighbour in _ranked(examples).T:
            said |= waiting & trained_as_one.take(neighbour, axis=0)
            waiting &= ~trained.take(neighbour, axis=0)
            if not waiting.any():
                break
    by_byte = says_one.view(np.uint8).transpose(2, 1, 0).copy()
    return [(by_byte[i // 8][test] & (128 >> i % 8) > 0).T for i, (_, test) in enumerate(splits)]


def _ranked(examples: np.ndarray) -> np.ndarray:
    """For each example, all the row numbers from the nearest to the farthest."""
    # One number holds the distance in its high bits and the row in its low bits, for one sort.
    scale = 1 << len(examples).bit_length()
    keys = (examples @ (-scale * examples.T)).astype(np.int32)
    keys += np.arange(len(examples), dtype=np.int32)
    keys.sort()
    keys &= scale - 1
    return keys


def _as_bits(parts: list[np.ndarray], n: int) -> np.ndarray:
    holds = np.zeros((n, len(parts) + -len(parts) % 64), dtype=bool)
    for number, rows in enumerate(parts):
        holds[rows, number] = True
    return np.packbits(holds, axis=1).view(np.uint64)
