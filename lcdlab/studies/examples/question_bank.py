"""A simulated benchmark for language models, in which every true accuracy is known exactly.

A model gets a question right if its skill, plus several normal terms of luck, is above zero. The
terms' variances add up to 1, so a skill of `ndtri(p)` gives a true accuracy of exactly p.
"""

from collections.abc import Hashable, Mapping

import numpy as np
import pandas as pd
from scipy import special

from lcdlab.checks import check_count, check_fraction
from lcdlab.randomness import Seed, draw_streams

# The variances. They are invented, and make two similar models disagree on about 18% of questions.
TOPIC_EASE = 0.15  # Of a topic, for all models.
QUESTION_EASE = 0.65  # Of a question, for all models.
TOPIC_STRENGTH = 0.06  # Of one model, on one topic.
OWN_LUCK = 0.14  # Of one model, on one question.
# When a model is trained again, these two parts of its own luck are drawn again.
RUN_LUCK = 0.07  # Of one run, on one question.
RUN_QUALITY = 0.0002  # Of one run, on all questions.

MAX_MARKS = 20_000_000
TOPIC = "topic"


class QuestionBank:
    """An endless supply of simulated topics and questions, and simulated models that answer them.

    Topics and questions differ in difficulty, and each model has its strong and weak topics. No
    real model or benchmark is involved.

    Parameters
    ----------
    accuracies : mapping
        ``{name: true accuracy}``, each between 0 and 1.

    Attributes
    ----------
    accuracies : Series
        Each model's exact chance of being right, on a new question from a new topic.

    Examples
    --------
    >>> import lcdlab as lab
    >>> bank = lab.studies.QuestionBank({"A": 0.73, "B": 0.69})
    >>> marks = bank.sample(n_topics=50, per_topic=20, rng=0)
    >>> marks.shape, list(marks.columns)
    ((1000, 3), ['topic', 'A', 'B'])
    """

    def __init__(self, accuracies: Mapping[Hashable, float]) -> None:
        if not isinstance(accuracies, Mapping | pd.Series) or len(accuracies) == 0:
            raise TypeError("accuracies needs a name and a fraction for each model: {'A': 0.7}.")
        if TOPIC in accuracies:
            raise ValueError(f"{TOPIC!r} names the column of topics, so it cannot name a model.")
        checked = [
            check_fraction(f"The accuracy of {name!r}", accuracy, ends_allowed=False)
            for name, accuracy in accuracies.items()
        ]
        names = pd.Index(list(accuracies.keys()), tupleize_cols=False)
        self.accuracies = pd.Series(checked, names, name="true accuracy")

    def __repr__(self) -> str:
        return f"QuestionBank({self.accuracies.to_dict()})"

    def sample(self, n_topics: int, per_topic: int = 1, *, rng: Seed = None) -> pd.DataFrame:
        """Draw a benchmark, and mark every model's answers.

        Parameters
        ----------
        n_topics : int
            How many topics to draw. Under one seed, more topics extend the same benchmark.
        per_topic : int, default 1
            The questions on each topic. With 1, all the questions are independent.
        rng : int or numpy.random.Generator, optional
            The seed. One seed gives one result.

        Returns
        -------
        DataFrame
            A row for each question: its `topic`, and each model's mark, 1 for right or 0 for wrong.

        Examples
        --------
        >>> import lcdlab as lab
        >>> lab.studies.QuestionBank({"A": 0.7}).sample(2, 3, rng=0)["topic"].tolist()
        [1, 1, 1, 2, 2, 2]
        """
        right = self._levels(n_topics, per_topic, OWN_LUCK, rng) > 0
        n = n_topics * per_topic
        questions = pd.RangeIndex(1, n + 1, name="question")
        marks = pd.DataFrame(right.reshape(n, -1).astype(int), questions, self.accuracies.index)
        marks.insert(0, TOPIC, np.repeat(np.arange(1, n_topics + 1), per_topic))
        return marks

    def sample_runs(
        self, n_questions: int, n_runs: int, *, rng: Seed = None
    ) -> dict[Hashable, dict[int, np.ndarray]]:
        """Train each model several times, and mark every run on the same independent questions.

        A model's true accuracy is then the mean over all the runs that its training could give.

        Parameters
        ----------
        n_questions, n_runs : int
            The questions, each from a topic of its own, and the training runs of each model.
        rng : int or numpy.random.Generator, optional
            The seed. One seed gives one result.

        Returns
        -------
        dict
            ``{name: {run: marks}}``, which `Predictions.from_scores` takes.

        Examples
        --------
        >>> import lcdlab as lab
        >>> runs = lab.studies.QuestionBank({"A": 0.7}).sample_runs(100, n_runs=3, rng=0)
        >>> list(runs["A"]), runs["A"][1].shape
        ([1, 2, 3], (100,))
        """
        n_questions, n_runs = check_count("n_questions", n_questions), check_count("n_runs", n_runs)
        self._check_size(n_questions * n_runs)
        for_questions, for_runs = draw_streams(rng, 2)
        lasting = self._levels(n_questions, 1, OWN_LUCK - RUN_LUCK - RUN_QUALITY, for_questions)
        runs = {}
        for name, level in zip(self.accuracies.index, lasting[:, 0].T, strict=True):
            quality = _normal(for_runs, RUN_QUALITY, n_runs, 1)
            luck = _normal(for_runs, RUN_LUCK, n_runs, n_questions)
            runs[name] = dict(enumerate((level + quality + luck > 0).astype(int), start=1))
        return runs

    def _levels(self, n_topics: int, per_topic: int, own_luck: float, rng: Seed) -> np.ndarray:
        """Skill plus luck, by (topic, question, model)."""
        self._check_size(check_count("n_topics", n_topics) * check_count("per_topic", per_topic))
        n_models = len(self.accuracies)
        # A stream for each term, so that adding topics leaves the earlier ones as they were.
        streams = draw_streams(rng, 4)
        return (
            special.ndtri(self.accuracies.to_numpy())
            + _normal(streams[0], TOPIC_EASE, n_topics, 1, 1)
            + _normal(streams[1], TOPIC_STRENGTH, n_topics, 1, n_models)
            + _normal(streams[2], QUESTION_EASE, n_topics, per_topic, 1)
            + _normal(streams[3], own_luck, n_topics, per_topic, n_models)
        )

    def _check_size(self, per_model: int) -> None:
        if (n_marks := per_model * len(self.accuracies)) > MAX_MARKS:
            raise ValueError(f"That makes {n_marks:,} marks, and the limit is {MAX_MARKS:,}.")


def _normal(rng: np.random.Generator, variance: float, *shape: int) -> np.ndarray:
    return rng.normal(0, np.sqrt(variance), shape)
