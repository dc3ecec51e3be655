"""A student's own data set and folds, the same in every release and on every machine.

Marks depend on that, so this uses `RandomState`, whose stream NumPy guarantees, and neither
`LCD.sample` nor scikit-learn's splitters, which are free to change.
"""

import hashlib
import json
import unicodedata

import numpy as np

from lcdlab.data import LCD, Dataset
from lcdlab.data.segments import CLEAN_DIGITS, N_SEGMENTS
from lcdlab.results.splits.design import Split

WORLD = LCD(noise=0.125, n_irrelevant=10, zero_share=0.5)
N_EXAMPLES, N_FOLDS = 1000, 10


def personal_data(student_id: str | int, course_key: str) -> tuple[Dataset, list[Split]]:
    """1,000 digits and ten (train, test) folds. Case and outer spaces in the ID do not matter."""
    identity = json.dumps([checked_key(course_key), _checked_id(student_id)])
    digest = hashlib.sha256(identity.encode("ascii")).digest()
    uniform = np.random.RandomState(np.frombuffer(digest, dtype="<u4")).random_sample

    is_zero = uniform(N_EXAMPLES) < WORLD.zero_share
    digit = np.where(is_zero, 0, 1 + (9 * uniform(N_EXAMPLES)).astype(int))
    flips = np.where(uniform((N_EXAMPLES, N_SEGMENTS)) < WORLD.noise, -1, 1)
    coins = np.where(uniform((N_EXAMPLES, WORLD.n_irrelevant)) < 0.5, -1, 1)
    fold = np.argsort(uniform(N_EXAMPLES), kind="stable") % N_FOLDS

    data = Dataset(np.hstack([CLEAN_DIGITS[digit] * flips, coins]), digit)
    return data, [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(N_FOLDS)]


def checked_key(course_key: str) -> str:
    return _tidied("course key", course_key)


def _checked_id(student_id: str | int) -> str:
    # A column of numeric IDs often arrives as integers. Floats would bring a ".0" with them.
    whole = isinstance(student_id, int | np.integer) and not isinstance(student_id, bool)
    return _tidied("student ID", str(student_id) if whole else student_id).casefold()


def _tidied(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"The {name} must be text in quotes, not {text!r}.")
    if not text.strip():
        raise ValueError(f"The {name} is empty. Type it between the quotes.")
    return unicodedata.normalize("NFKC", text).strip()
