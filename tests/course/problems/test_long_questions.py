"""Every long question, over many draws: its printed words against its marking guide."""

import os
import re
from collections import Counter

import importer
import numpy as np
import pandas as pd
import pytest
import student

from lcdlab import Predictions, compare
from lcdlab.course.lecture.markup import mathml
from lcdlab.course.problems import guide, moodle
from lcdlab.course.problems.blueprint import Blueprint
from lcdlab.course.problems.kinds import KINDS
from lcdlab.course.problems.papers import draw_papers
from lcdlab.course.problems.problem import Worked, Written
from lcdlab.course.problems.tables import tables

DRAWS = int(os.environ.get("LCDLAB_PROBLEM_DRAWS", "40"))
LONG = {kind.name: kind for kind in KINDS if kind.is_long}
every_question = pytest.mark.parametrize("name", LONG)


@pytest.fixture(scope="module")
def drawn():
    """For each kind, every version: as a candidate reads it in Moodle, and as it was made."""
    marks = sum(kind.marks for kind in LONG.values())
    blueprint = Blueprint(marks=marks, include=tuple(LONG))
    papers = draw_papers(blueprint, title="Course", versions=DRAWS, seed=0)
    printed = {question.name: question for question in importer.read(moodle.bank(papers))}
    versions = {name: [] for name in LONG}
    for paper in papers:
        for kind, problem in paper.problems:
            versions[kind.name].append((printed[f"{kind.title}, version {paper.version}"], problem))
    return versions


def sit(name, candidate):
    getattr(student, name)(candidate)
    return candidate.script


def guide_by_part(question):
    return [importer.visible(part) for part in re.split(r"<h5>.*?</h5>", question.guide)[1:]]


def test_each_half_of_the_course_has_several():
    assert sum(kind.lesson <= 10 for kind in LONG.values()) >= 5
    assert sum(kind.lesson > 10 for kind in LONG.values()) >= 5


@every_question
@pytest.mark.parametrize("hasty", [False, True])
def test_the_guide_gives_full_marks_to_a_right_script(name, hasty, drawn):
    printed = [table.rows for table in tables().values()]
    for question, _ in drawn[name]:
        script = sit(name, student.Hasty(question, printed) if hasty else student.Exact(question))
        for answer, marking in zip(script, guide_by_part(question), strict=True):
            if "A1 Answer" not in marking:
                model = marking.partition("Follow-through")[0]
                assert all(phrase in model for phrase in answer), (answer, model)
                continue
            key, allowed = re.search(
                r"Answer: (.*?)\.(?: Allow ±(\S+)\.)?(?: |$)", marking
            ).groups()
            half_a_place = 0.5 * 10 ** -len(key.split()[0].partition(".")[2])
            reach = float(allowed or 0) if hasty else half_a_place
            assert answer == pytest.approx(student.numbers(key), abs=reach + 1e-9), question


@every_question
def test_follow_through_is_what_a_candidate_gets_by_going_on_from_a_mistake(name, drawn):
    tried = 0
    for question, problem in drawn[name][:10]:
        for place, part in enumerate(problem.parts):
            for earlier, result in part.follows.cases if part.follows else ():
                candidate = student.Exact(question)
                candidate.slips[problem.parts.index(part.follows.source)] = earlier
                answer, tried = sit(name, candidate)[place], tried + 1
                if isinstance(part, Written):
                    assert answer and all(phrase in result for phrase in answer), (answer, result)
                    assert result in guide_by_part(question)[place]
                else:
                    assert answer == pytest.approx(result)
    assert tried >= 10


@every_question
def test_the_marks_add_up_and_no_known_mistake_earns_them(name, drawn):
    for question, problem in drawn[name]:
        assert (
            question.marks == len(re.findall("<b>[MAB]1</b>", question.guide)) == LONG[name].marks
        )
        for part in problem.parts:
            for mistake in part.wrong if isinstance(part, Worked) else ():
                assert np.abs(np.subtract(mistake.values, part.values)).min() > part.tolerance
                assert not re.search(r"[`_$]|Python|NumPy|[Rr]eturn|exercise", mistake.feedback)
                assert mistake.feedback in importer.visible(question.guide)


@every_question
def test_no_number_or_conclusion_is_worth_learning_by_heart(name, drawn):
    for parts in zip(*(problem.parts for _, problem in drawn[name]), strict=True):
        if isinstance(parts[0], Worked):
            answers = Counter(part.values for part in parts)
        elif parts[0].follows:
            answers = Counter(re.sub(r"[\d.−]", "", " ".join(part.points)) for part in parts)
        else:
            continue
        assert max(answers.values()) <= 0.8 * DRAWS, answers


@every_question
def test_formulas_can_be_set(name, drawn):
    _, problem = drawn[name][0]
    rows = [row for part in problem.parts for row in guide.rows(problem, part)]
    texts = [
        *map(str, problem.story),
        *(p.question for p in problem.parts),
        *(r.text for r in rows),
    ]
    assert all(text.count("$") % 2 == 0 for text in texts)
    inline = [formula for text in texts for formula in text.split("$")[1::2]]
    for latex in [*inline, *(row.formula for row in rows if row.formula)]:
        assert mathml(latex, display=True, line=1).startswith("<math")


def test_the_conclusion_about_topics_is_that_of_the_default_method(drawn):
    for question, problem in drawn["long_benchmark"]:
        given = student.numbers(question.story)
        k, size = map(int, given[:2])
        # B is wrong on 30% of each topic, and A on the printed number of points more.
        place, percent = np.tile(np.arange(size), k), np.repeat(given[2 + k : 2 + 2 * k], size)
        wrong = {"A": place >= size * (70 - percent) / 100, "B": place < 0.3 * size}
        results = Predictions(
            np.zeros(k * size, bool), wrong, clusters=np.repeat(np.arange(k), size)
        )
        undecided = "cannot tell" in problem.parts[3].points[1]
        assert compare(results, "A", "B").significant != undecided


def test_the_conclusion_about_a_judge_is_that_of_the_default_method(drawn):
    for question, problem in drawn["long_judge"]:
        n, lead, stderr, checked, for_a, for_b = student.numbers(question.story)
        gap, disagreement = lead / 100, n * (stderr / 100) ** 2 + (lead / 100) ** 2
        # The story leaves open how the judge marked the checked examples. Let them be typical.
        shares = np.array([disagreement + gap, disagreement - gap]) / 2
        shares = np.append(shares, np.array([0.8, 0.2]) * (1 - disagreement))
        cells = np.array([[1, 0], [0, 1], [1, 1], [0, 0]])
        some, rest = (
            np.repeat(cells, np.round(shares * size).astype(int), axis=0)
            for size in (checked, n - checked)
        )
        trusted, rng = some.copy(), np.random.default_rng(0)
        for model, count in enumerate((for_a, for_b)):
            passed = np.flatnonzero((some[:, model] == 1) & (trusted == some).all(axis=1))
            trusted[rng.choice(passed, int(count), replace=False), model] = 0
        results = Predictions.from_scores(
            pd.DataFrame(np.vstack([some, rest]), columns=["A", "B"]),
            higher_is_better=True,
            checked=pd.DataFrame(trusted, columns=["A", "B"]),
        )
        undecided = "cannot tell" in problem.parts[4].points[1]
        assert compare(results, "A", "B").winner == (None if undecided else "A")
