"""Which problems an exam gets."""

import re
from functools import cache

import numpy as np
import pytest

from lcdlab.course.problems.blueprint import Blueprint, Group
from lcdlab.course.problems.exams import exam_kinds
from lcdlab.course.problems.papers import draw_papers
from lcdlab.course.problems.problem import Choice
from lcdlab.course.problems.summary import summary
from lcdlab.course.problems.syllabus import Topic

# Written out apart from the kinds' own tags. Each of these asks for the calculation itself.
ESSENTIAL = [
    {"normal_interval", "one_sided_bound", "reported_interval", "long_interval"},
    {"shared_test_set", "long_mcnemar"},
    {"paired_test", "long_paired"},
    {"corrected_test", "reported_correction", "long_repeated_splits"},
    {"union_bound", "bonferroni_and_holm", "unreported_tests", "long_many_tests"},
]
PART_ONE, PART_TWO = tuple(range(11)), tuple(range(11, 18))


@cache
def specimen(kind):
    return kind.draw(np.random.default_rng(1))


def exams(seeds=5, **blueprint):
    return [exam_kinds(Blueprint(**blueprint), np.random.default_rng(s)) for s in range(seeds)]


def marks(kinds):
    return sum(specimen(kind).marks for kind in kinds)


def on_options(kinds):
    return sum(p.marks for kind in kinds for p in specimen(kind).parts if isinstance(p, Choice))


def said(**options):
    blueprint = Blueprint(**options)
    (paper,) = draw_papers(blueprint, title="Course", versions=1, seed=0)
    return " ".join(summary(blueprint, paper))


@pytest.mark.parametrize(
    ("lessons", "minutes", "seeds"),
    [
        ((), 120, 40),
        ((), 90, 20),
        (PART_ONE, 120, 10),
        *(((), m, 5) for m in (15, 45, 60, 100, 180)),
    ],
)
def test_the_usual_exam_keeps_its_promises_for_every_seed(lessons, minutes, seeds):
    for kinds in exams(seeds, lessons=lessons, minutes=minutes):
        names, total = {kind.name for kind in kinds}, minutes * 2 // 3
        assert marks(kinds) == total and on_options(kinds) <= total / 4
        assert len(names) == len(kinds) and "five_by_two_test" not in names
        if minutes >= 45:
            assert all(names & topic for topic in ESSENTIAL) and kinds[-1].is_long
        if minutes >= 60:
            assert {topic for kind in kinds for topic in kind.core} == set(Topic)
        if minutes >= 90:
            assert marks(kind for kind in kinds if kind.is_long) >= total / 2
            assert lessons or any(kind.lesson in PART_TWO for kind in kinds)
        if minutes == 120:
            assert len(kinds) <= 12


def test_seeds_give_other_exams_and_need_no_optional_note():
    drawn = exams(10, minutes=120)
    assert len({tuple(kinds) for kinds in drawn}) == 10
    for kind in Blueprint(minutes=120).kinds:
        assert not re.search("5x2cv|DeLong|Nemenyi", str(specimen(kind))), kind.name


def test_an_exam_on_the_second_part_has_several_long_questions():
    for kinds in exams(lessons=PART_TWO, minutes=90):
        assert marks(kinds) == 60 and on_options(kinds) <= 15
        assert {kind.lesson for kind in kinds} <= set(PART_TWO)
        assert sum(kind.is_long for kind in kinds) >= 3


def test_a_blueprint_is_followed():
    include, exclude = ("five_by_two_test", "long_margin"), ("long_paired", "union_bound")
    groups = Group((1, 2, 3, 4), 25), Group((5, 8), 14), Group((9,), 0)
    for kinds in exams(marks=70, groups=groups, include=include, exclude=exclude):
        names = {kind.name for kind in kinds}
        assert marks(kinds) == 70 and names >= set(include) and names.isdisjoint(exclude)
        for group in groups:
            assert marks(kind for kind in kinds if kind.lesson in group.lessons) == group.marks


@pytest.mark.parametrize(
    ("options", "total", "minutes"),
    [
        ({"marks": 50}, 50, 75),
        ({"marks": 100, "minutes": 120}, 100, 120),
        ({"groups": (Group((3, 4), 21),)}, 21, 35),
        ({"groups": (Group((3, 4), 21),), "minutes": 60}, 40, 60),
        ({"groups": (Group((3, 4), 21),), "minutes": 60, "lessons": (3, 4)}, 21, 60),
        ({"lessons": (1,), "minutes": 15}, 9, 15),  # Its problems cannot make 10.
    ],
)
def test_the_marks_and_the_time_follow_from_each_other(options, total, minutes):
    blueprint = Blueprint(**options)
    assert (blueprint.total, blueprint.time_allowed) == (total, minutes)


@pytest.mark.parametrize(
    "options",
    [
        {"lessons": (10,)},
        {"lessons": (1, 10), "include": ("four_verdicts",)},
        {"lessons": (1, 10), "groups": (Group((10,), 4),)},
    ],
)
def test_any_total_is_either_made_or_refused_with_totals_that_can_be(options):
    made, advised = set(), set()
    for total in range(1, 21):
        try:
            (kinds,) = exams(1, marks=total, **options)
        except ValueError as error:
            advised |= set(map(int, re.findall(r"\d+", str(error).partition("--marks")[2])))
        else:
            assert marks(kinds) == total
            made.add(total)
    assert advised and advised <= made


def test_long_questions_go_on_a_sheet_by_name_and_off_an_exam_on_request():
    assert not any(kind.is_long for kind in Blueprint().kinds)
    assert Blueprint(lessons=(6,), include=("long_paired",)).kinds[-1].name == "long_paired"
    for kinds in exams(minutes=90, short_only=True):
        assert not any(kind.is_long for kind in kinds) and on_options(kinds) <= 15


def test_the_lecturer_is_told_where_an_exam_falls_short():
    assert not re.search("did not fit|quarter|usual time", said(minutes=120))
    assert "did not fit: the paired t test." in said(
        minutes=120, exclude=("paired_test", "long_paired")
    )
    assert "over a quarter" in said(lessons=(10,), marks=8)
    assert "The usual time for these marks is 30." in said(lessons=(3,), marks=20, minutes=20)
    assert "The usual time for these marks is 6." in said(lessons=(16,), minutes=15)
