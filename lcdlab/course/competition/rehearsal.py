"""A competition with simulated teams, who train ordinary models on the training set alone."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from lcdlab.course.competition import folder
from lcdlab.course.competition.entries import Entry
from lcdlab.course.competition.secret import DISPLAYS, Secret, draw_secret
from lcdlab.randomness import Seed, as_generator
from lcdlab.running import progress


def rehearse(directory: Path, *, teams: int, rounds: int, rng: Seed = None) -> folder.Scored:
    """Make a competition, fill it with simulated entries, and score and reveal it.

    Parameters
    ----------
    directory : Path
        A new or empty folder.
    teams, rounds : int
        Each team hands in one entry in each round.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.

    Returns
    -------
    Scored
        As from `score`.

    Examples
    --------
    >>> len(rehearse(Path("trial"), teams=2, rounds=2, rng=0).table)
    4
    """
    folder.check_is_empty(directory)
    secret, training, entries = simulate(teams, rounds, rng)
    files = {}
    for entry in entries:
        text = pd.Series(entry.answers, name="label").to_csv(index_label="id")
        files[f"{folder.SUBMISSIONS}/round-{entry.round}/{entry.name}.csv"] = text.encode()
    folder.lay_out(directory, secret, training, files)
    return folder.score(directory, reveal=True)


def simulate(teams: int, rounds: int, rng: Seed) -> tuple[Secret, np.ndarray, list[Entry]]:
    """The secret, the training set and the entries. No team looks at the leaderboard."""
    rng = as_generator(rng)
    secret, training = draw_secret(rng, is_rehearsal=True)
    labels, ids = training
    turns = [(team + 1, number + 1) for number in range(rounds) for team in range(teams)]
    entries = []
    for team, number in progress(turns, unit="entry"):
        answers = _some_model(rng).fit(DISPLAYS[ids], labels).predict(DISPLAYS)
        entries.append(Entry(f"Team {team}", number, answers))
    return secret, training, entries


def _some_model(rng: np.random.Generator) -> Any:
    depth, seed = rng.integers(3, 9), rng.integers(2**31)
    models = [
        LogisticRegression(C=10 ** rng.uniform(-2, 1)),
        KNeighborsClassifier(n_neighbors=rng.integers(3, 30)),
        DecisionTreeClassifier(max_depth=depth, random_state=seed),
        RandomForestClassifier(n_estimators=30, max_depth=depth, random_state=seed),
        SVC(C=2 ** rng.uniform(-1, 4), gamma=2 ** rng.uniform(-4, 0)),
    ]
    return models[rng.integers(len(models))]
