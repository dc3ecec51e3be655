"""The record that describes a metric."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

ERROR_RATE = "error rate"

# From weights of shape (..., examples) to scores of shape (...).
Scorer = Callable[[np.ndarray], np.ndarray]
# From the truth and a model's answers to its scorer.
Prepare = Callable[[np.ndarray, np.ndarray], Scorer]


@dataclass(frozen=True, kw_only=True)
class Metric:
    """One way to score a model's answers.

    Attributes
    ----------
    name : str
        As a sentence calls it.
    takes : str
        What a model must supply: "labels", "scores" that rank the examples, "probabilities",
        the "values" of a regression, or for a user's function, "anything".
    prepare : callable
        ``prepare(truth, answers)`` does the work that no weights can change, and returns a
        function of the weights. Classes are numbered from 0, and the positive one is 1.
    check : callable or None
        If it takes "anything", ``check(truth, answers)`` raises for what it cannot score.
    per_example : callable or None
        ``per_example(truth, answers)`` gives each example's own loss or mark. These then take
        the place of the answers.
    if_wrong : callable or None
        For a loss of probabilities, ``if_wrong(loss)`` is what the same answer would have cost
        had the other class been the true one.
    out_of : callable or None
        If the score is the share of right answers among some examples, ``out_of(truth, answers)``
        says which.
    top : int or None
        For top-k accuracy, k.
    is_mean : bool
        Whether the score is the plain mean of the examples' own losses or marks.
    two_class : bool
        Whether it is about one positive class against the rest.
    by_class : bool
        Whether it has no meaning unless two or more classes occur.
    limits : (float, float)
        The least and the most that it can be.
    """

    name: str
    higher_is_better: bool
    takes: str
    prepare: Prepare
    check: Any = None
    per_example: Any = None
    if_wrong: Any = None
    out_of: Any = None
    top: int | None = None
    is_mean: bool = False
    two_class: bool = False
    by_class: bool = False
    limits: tuple[float, float] = (0.0, 1.0)
