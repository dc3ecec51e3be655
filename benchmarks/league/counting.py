"""From a setting's fold scores to the rows of docs/league.csv."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import lcdlab as lab
from benchmarks.league import plan
from benchmarks.league.playing import DULLED, NEAR_COPY, TWIN, Player, Preparation
from benchmarks.league.scoring import BIASED, HIGHER_IS_BETTER
from lcdlab.results.splits.scale import scale_of
from lcdlab.stats.choosing import find_method
from lcdlab.studies.splits.judging import Judge
from lcdlab.studies.splits.target import first_minus_second
from lcdlab.studies.splits.trials import Chunk
from lcdlab.studies.tally import tally

ALONE, UNLIKE, TUNED = "alone", "unlike", "tuned"
METHODS = ("plain", "corrected", "cautious")
# The default again, on a table that has no metric's name and no sizes. Each trial needs its scale.
BARE, BARE_DESIGN, BARE_TRIALS = "bare", "10-fold", 500


def contests(setting: plan.Setting, metric: str, prepared: Preparation) -> Iterator[tuple]:
    """Each one's kind, the learner that it is listed under, and its one or two players."""
    for learner in setting.learners:
        if learner == plan.NEAREST and metric in ("ROC AUC", "log loss"):
            continue  # It gives only labels.
        itself = Player(learner)
        yield ALONE, learner, [itself]
        yield ALONE, f"{learner}, some hidden", [Player(learner, "some hidden")]
        for variant in (TWIN, NEAR_COPY, "some hidden", "most hidden"):
            yield variant, learner, [itself, Player(learner, variant)]
        if learner != plan.LEAST_SQUARES:
            yield UNLIKE, learner, [Player(plan.LEAST_SQUARES), itself]
        if (metric, learner) in prepared.dulling:
            _, worse, _ = prepared.dulling[metric, learner]
            yield TUNED, learner, [worse, Player(learner, DULLED)]


def rows_of(setting: plan.Setting, prepared: Preparation, blocks: list[dict]) -> Iterator[dict]:
    played = {key: np.concatenate([block[key] for block in blocks]) for key in blocks[0]}
    for metric in setting.metrics:
        for kind, learner, players in contests(setting, metric, prepared):
            if any((metric, player) not in played for player in players):
                continue
            every_split = np.array([played[metric, player] for player in players], dtype=float)
            for name, (key, _) in plan.DESIGNS.items():
                scores = every_split[..., plan.columns_of(name)]
                # `evaluate` refuses a data set on which a fold has no score, for lack of a class.
                scores = scores[:, np.isfinite(scores).all(axis=(0, 2))]
                # A mean test score is unbiased for the true one, so the trials give their target.
                target = 0.0 if kind == TWIN else first_minus_second(scores).mean()
                if metric in BIASED and kind not in (TWIN, TUNED):
                    truths = [prepared.truths[metric, player, key] for player in players]
                    target = first_minus_second(np.array(truths))
                row = {"role": setting.role, "world": setting.world, "n": setting.n}
                row |= {"stratified": int(setting.stratified), "metric": metric, "kind": kind}
                row |= {"learner": learner, "design": name, "trials": scores.shape[1]}
                yield row | _measured(scores, target, metric, name, setting.n)


def _measured(scores: np.ndarray, target: float, metric: str, name: str, n: int) -> dict:
    design, higher = plan.design_of(name, n), metric in HIGHER_IS_BETTER
    named = design.scored_on(scale_of(np.empty(0), metric, higher, design.test_sizes))
    verdicts = {method: _verdicts(method, named, scores) for method in METHODS}
    if name == BARE_DESIGN:
        verdicts[BARE] = _of_bare_tables(scores[:, :BARE_TRIALS], higher)
    row = {"target": target}
    if len(scores) == 2:
        apart, each = first_minus_second(scores).var(axis=-1), scores.var(axis=-1).sum(axis=0)
        row["likeness"] = 1 - apart.sum() / each.sum() if each.any() else 1
    for method, found in verdicts.items():
        rates = tally(found, target, one_learner=len(scores) == 1)
        row[f"coverage_{method}"], row[f"width_{method}"] = rates["coverage"], rates["mean_width"]
        row[f"rejects_{method}"], row[f"wrong_{method}"] = (
            rates["rejection_rate"],
            rates["wrong_way"],
        )
    return row


def _verdicts(method: str, design: lab.Design, scores: np.ndarray) -> np.ndarray:
    alone = len(scores) == 1
    name = {"plain": "mean" if alone else "paired"}.get(method, method)
    judge = Judge(name, find_method(name, alone=alone), design, 0.95)
    return judge.verdicts(Chunk(scores, np.empty(0), np.empty(0)))


def _of_bare_tables(scores: np.ndarray, higher_is_better: bool) -> np.ndarray:
    trials_of: dict[Any, list[int]] = {}
    for trial in range(scores.shape[1]):
        scale = scale_of(scores[:, trial], "score", higher_is_better, None)
        trials_of.setdefault(scale, []).append(trial)
    design = lab.Design.k_fold(scores.shape[-1])
    return np.concatenate(
        [_verdicts("cautious", design.scored_on(s), scores[:, t]) for s, t in trials_of.items()]
    )
