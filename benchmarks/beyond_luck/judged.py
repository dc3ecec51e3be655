"""Settings with an automatic judge, and with several answers to each question."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

import lcdlab as lab
from benchmarks.beyond_luck.setting import Setting

from_scores = partial(lab.Predictions.from_scores, higher_is_better=True)


def _default(results: lab.Predictions) -> lab.Estimate:
    verb: Any = lab.interval if len(results.learners) == 1 else lab.compare
    return verb(results, *results.learners)


def judge_alone(results: lab.Predictions) -> lab.Estimate:
    return _default(from_scores(results.table, clusters=results.clusters))


def checks_alone(results: Any) -> lab.Estimate:
    checked = results.checked.dropna()
    clusters = None if results.clusters is None else results.clusters[checked.index]
    return _default(from_scores(checked, clusters=clusters))


def some_checked(judged: Any, trusted: Any, n_checked: int, rng: Any, **options: Any) -> Any:
    return from_scores(judged, checked=trusted.sample(n_checked, random_state=rng), **options)


def readers(world: Any, n: int, n_checked: int, names: list[str], rng: Any) -> lab.Predictions:
    judged, trusted = world.sample(n, rng=rng)
    return some_checked(judged[names], trusted[names], n_checked, rng)


def questions(accuracies: tuple, flips: tuple, n_checked: int, rng: Any) -> lab.Predictions:
    """The judge fails a share `flips[0]` of right answers, and passes `flips[1]` of wrong ones."""
    trusted = (
        lab.studies.QuestionBank(dict(enumerate(accuracies))).sample(2000, rng=rng).iloc[:, 1:]
    )
    flipped = rng.random(trusted.shape) < np.where(trusted, *flips)
    return some_checked(trusted ^ flipped, trusted, n_checked, rng)


def grades(gaps: tuple, n_checked: int, rng: Any) -> lab.Predictions:
    """Trusted grades are normal. The judge flatters the first model, and is now and then wild."""
    trusted = pd.DataFrame(
        3 + rng.normal(size=(1000, 1)) + gaps + rng.normal(size=(1000, len(gaps))) / 2
    )
    wild = 3 * rng.normal(size=trusted.shape) * (rng.random(trusted.shape) < 0.03)
    judged = trusted + wild + 0.3 * rng.normal(size=trusted.shape) + 0.4 * (trusted.columns == 0)
    return some_checked(judged, trusted, n_checked, rng)


def stars(n_models: int, n_checked: int, rng: Any) -> lab.Predictions:
    """Grades of 4 or 5. The first model has 4% of 1s, which the judge takes for 5s."""
    trusted = pd.DataFrame(5 - (rng.random((2000, n_models)) < 0.1))
    judged = trusted - (rng.random(trusted.shape) < 0.05)
    trusted[0] = trusted[0].mask(rng.random(2000) < 0.04, 1)
    return some_checked(judged, trusted, n_checked, rng)


def topics(n_topics: int, whole_topics: bool, rng: Any) -> lab.Predictions:
    """The judge's lenience with A differs from topic to topic."""
    marks = lab.studies.QuestionBank({"A": 0.7, "B": 0.7}).sample(
        n_topics, 2000 // n_topics, rng=rng
    )
    topic, trusted = marks.pop("topic").to_numpy(), marks.reset_index(drop=True)
    lenience = np.column_stack([rng.beta(0.6, 1.4, n_topics)[topic - 1], np.full(len(topic), 0.1)])
    judged = trusted | (rng.random(trusted.shape) < lenience)
    if whole_topics:
        return from_scores(judged, checked=trusted[topic <= 10], clusters=topic)
    return some_checked(judged, trusted, 100, rng, clusters=topic)


def own_rows(rng: Any) -> lab.Predictions:
    judged, trusted = lab.studies.JudgedReaders().sample(2000, rng=rng)
    return from_scores(judged, checked={m: trusted[m].sample(100, random_state=rng) for m in "AB"})


def pairwise(rng: Any) -> lab.Predictions:
    """Each model truly wins 35%. The judge hands A a fifth of the other questions too."""
    verdict = rng.choice(["A", "tie", "B"], 1000, p=[0.35, 0.3, 0.35])
    judged = np.where(rng.random(1000) < 0.2, "A", verdict)
    tables = (pd.DataFrame({m: each == m for m in "AB"}) for each in (judged, verdict))
    return some_checked(*tables, 100, rng)


def several_answers(n: int, k: int, gap: float, rng: Any) -> lab.Predictions:
    """Each model has a chance of its own on each question, and answers it k times."""
    level = 0.8 * rng.normal(size=(n, 1)) + 0.6 * rng.normal(size=(n, 2))
    chances = special.ndtr(level + np.sqrt(2) * special.ndtri([0.7 + gap, 0.7])).repeat(k, axis=0)
    table = pd.DataFrame(rng.random(chances.shape) < chances, columns=["A", "B"])
    table = table.assign(question=np.arange(n).repeat(k), sample=np.tile(range(k), n))
    results = lab.read_predictions(table, higher_is_better=True)
    results.every_answer = table[["A", "B"]]  # type: ignore[attr-defined]
    return results


def nearly_all_right(n: int, n_models: int, rng: Any) -> lab.Predictions:
    """Ten answers to each question, 98% right. The first model always fails 4% of questions."""
    chances = np.full((n, n_models), 0.98)
    chances[rng.random(n) < 0.04, 0] = 0
    table = pd.DataFrame(rng.random((10 * n, n_models)) < chances.repeat(10, axis=0))
    results = from_scores(table.groupby(np.arange(n).repeat(10)).mean())
    results.every_answer = table  # type: ignore[attr-defined]
    return results


def settings() -> Iterator[Setting]:
    setting = partial(Setting, "judge", naive=judge_alone, others={"checks alone": checks_alone})
    worlds = {"30% and 10%": {}, "10% and none": {"passes_a": 0.1, "passes_b": 0}}
    for label, n, n_checked in [
        *(("30% and 10%", 2000, checked) for checked in (10, 30, 100, 400)),
        *(("10% and none", n, checked) for n, checked in [(2000, 100), (20_000, 50), (200, 100)]),
    ]:
        world = lab.studies.JudgedReaders(**worlds[label])
        name = f"passes {label}, {n_checked} of {n:,} checked"
        yield setting(name, partial(readers, world, n, n_checked, ["A", "B"]), 0)
        yield setting(name, partial(readers, world, n, n_checked, ["A"]), world.truth["true"]["A"])
    for label, best, flips, n_checked in [
        ("errs both ways", 0.7, (0.05, 0.25), 100),
        ("guesses", 0.7, (0.5, 0.5), 100),
        ("passes half of few mistakes", 0.97, (0, 0.5), 100),
        ("passes half of few mistakes", 0.97, (0, 0.5), 30),
    ]:
        for accuracies, truth in [((best, best), 0), ((best, best - 0.08), 0.08), ((best,), best)]:
            draw = partial(questions, accuracies, flips, n_checked)
            yield setting(f"{label}, {n_checked} of 2,000 checked", draw, truth)
    for gaps, truth in [((0, 0), 0), ((0.3, 0), 0.3), ((0,), 3)]:
        yield setting("grades, 50 of 1,000 checked", partial(grades, gaps, 50), truth)
    for n_models, truth in [(2, -0.04 * 3.9), (1, 4.9 - 0.04 * 3.9)]:
        yield setting(
            "stars with rare 1s, 30 of 2,000 checked", partial(stars, n_models, 30), truth
        )
    yield setting("20 topics, 100 of 2,000 checked", partial(topics, 20, False), 0)
    yield setting("200 topics, 10 of them checked", partial(topics, 200, True), 0)
    yield setting("each model checked on its own 100 rows", own_rows, 0, others={})
    yield setting("wins, ties and losses, 100 of 1,000 checked", pairwise, 0)

    def as_questions(results: Any) -> lab.Estimate:
        return _default(from_scores(results.every_answer))

    for n, k in [(30, 5), (200, 5), (200, 20)]:
        for gap in (0, 0.05):
            draw = partial(several_answers, n, k, gap)
            yield Setting(
                "several answers", f"{k} answers to {n} questions", draw, gap, as_questions
            )
    for n_models, truth in [(2, -0.04 * 0.98), (1, 0.96 * 0.98)]:
        name, draw = (
            "10 answers to 30 questions, nearly all right",
            partial(nearly_all_right, 30, n_models),
        )
        yield Setting("several answers", name, draw, truth, as_questions)
