"""A competition's secret world and test sets, and the file that keeps them."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lcdlab.data.patterns import decode

N_SEGMENTS, N_SYMBOLS = 12, 10
LEAST_NOISE, MOST_NOISE = 0.15, 0.30
N_TRAINING, N_PUBLIC, N_PRIVATE = 200, 50, 2000
FORMAT, VERSION = "lcdlab competition", 1

N_DISPLAYS = 2**N_SEGMENTS
# Every possible display, with 1 for a segment that is on. A display's id is its row number.
DISPLAYS = (decode(np.arange(N_DISPLAYS), N_SEGMENTS) > 0).astype(int)


@dataclass(frozen=True, eq=False)
class Secret:
    """All that scoring needs. It holds no seed, because NumPy may change what a seed draws."""

    chance: np.ndarray  # chance[label, id] is the probability of that label with that display.
    public: np.ndarray  # A test set has two rows: its examples' labels, and their displays' ids.
    private: np.ndarray
    is_rehearsal: bool

    def true_error(self, answers: np.ndarray) -> float:
        """Add up, over all the displays, the chance of the label that was not answered."""
        return math.fsum(np.where(answers == 1, self.chance[0], self.chance[1]))

    @property
    def lowest_possible_error(self) -> float:
        return self.true_error(self.chance.argmax(axis=0))


def mistakes(answers: np.ndarray, test_set: np.ndarray) -> np.ndarray:
    """For each example of the test set, whether the answer for its display is wrong."""
    labels, ids = test_set
    return answers[ids] != labels


def chances(shapes: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """The symbols are equally likely. The first half have label 0, and the others label 1."""
    flipped = shapes[:, None, :] != DISPLAYS
    joint = np.where(flipped, noise, 1 - noise).prod(axis=-1) / len(shapes)
    return np.array([half.sum(axis=0) for half in np.split(joint, 2)])


def draw_examples(chance: np.ndarray, n: int, rng: np.random.Generator) -> np.ndarray:
    cells = rng.choice(chance.size, size=n, p=chance.ravel())
    return np.array(np.unravel_index(cells, chance.shape))


def draw_secret(rng: np.random.Generator, *, is_rehearsal: bool) -> tuple[Secret, np.ndarray]:
    """A new world with its test sets, and a training set to hand out."""
    # Students see the training set, so it shares no stream with anything secret.
    for_world, for_tests, for_training = rng.spawn(3)
    shapes = for_world.integers(2, size=(N_SYMBOLS, N_SEGMENTS))
    chance = chances(shapes, for_world.uniform(LEAST_NOISE, MOST_NOISE, N_SEGMENTS))
    public, private = (draw_examples(chance, n, for_tests) for n in (N_PUBLIC, N_PRIVATE))
    training = draw_examples(chance, N_TRAINING, for_training)
    return Secret(chance, public, private, is_rehearsal), training


def as_json(secret: Secret) -> bytes:
    fields = {"format": FORMAT, "version": VERSION, "is_rehearsal": secret.is_rehearsal}
    arrays = {name: getattr(secret, name).tolist() for name in ("chance", "public", "private")}
    return json.dumps(fields | arrays).encode()


def load_secret(path: Path) -> Secret:
    damaged = ValueError(f"{path} is damaged. Put your backup copy in its place.")
    try:
        fields = json.loads(path.read_text(encoding="utf-8"))
        is_newer = fields["version"] > VERSION
        if not is_newer:
            chance = np.array(fields["chance"], dtype=float)
            public, private = np.array(fields["public"]), np.array(fields["private"])
            secret = Secret(chance, public, private, fields["is_rehearsal"])
            for test_set in (public, private):  # This fails on an impossible label or id.
                np.ravel_multi_index(tuple(test_set), (2, N_DISPLAYS))
    except (ValueError, TypeError, KeyError):
        raise damaged from None
    if is_newer:
        raise ValueError(f"{path} was written by a newer lcdlab. Upgrade lcdlab to score it.")
    if chance.shape != (2, N_DISPLAYS) or not math.isclose(chance.sum(), 1):
        raise damaged
    return secret
