"""Randomness enters lcdlab through `rng` alone; this splits it into independent streams."""

import numpy as np

Seed = int | np.random.Generator | np.random.SeedSequence | None


def as_generator(rng: Seed) -> np.random.Generator:
    """It draws nothing, so it also serves to check an `rng` that may never be needed."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"rng must be a non-negative whole number or a NumPy Generator, not {rng!r}."
        ) from None


def draw_seeds(rng: Seed, count: int) -> list[int]:
    """Seeds for separate streams. Asking for more leaves the earlier ones as they were."""
    return as_generator(rng).integers(2**63, size=count).tolist()


def draw_streams(rng: Seed, count: int) -> list[np.random.Generator]:
    return [np.random.default_rng(seed) for seed in draw_seeds(rng, count)]
