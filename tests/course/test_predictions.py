import re

import pytest

import lcdlab as lab
from lcdlab.course import PANEL_QUESTIONS, lessons, predict
from lcdlab.course.predictions import QUESTIONS


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_question_has_one_right_option_and_folded_feedback_for_each(name):
    options, card = QUESTIONS[name].options, predict(name)
    assert len(options) in (3, 4) and sum(option.right for option in options) == 1
    assert len({option.feedback for option in options}) == len(options)
    assert card._repr_html_().count("<details") == 2 * len(options) + 2
    assert not re.search(r"<details[^>]* open", card._repr_html_())
    for option in options:
        assert option.text in repr(card) and option.feedback not in repr(card)


def test_each_panel_has_a_question_short_enough_for_a_projector():
    assert list(PANEL_QUESTIONS) == list(lab.widgets.PANELS)
    for question in PANEL_QUESTIONS.values():
        assert len(question.text) <= 140 and len(question.text.split()) <= 26, question.text
        assert all(len(option.text) <= 40 for option in question.options)


def test_the_lessons_ask_every_question_once_and_show_every_panel():
    text = "".join(path.read_text(encoding="utf-8") for path in lessons.files("lesson.md"))
    assert sorted(re.findall(r'predict\("(\w+)"\)', text)) == sorted(QUESTIONS)
    assert set(re.findall(r"lab\.widgets\.(\w+)", text)) == set(PANEL_QUESTIONS)


def test_no_position_gives_the_answer_away():
    places = [question.options.index(question.answer) for question in QUESTIONS.values()]
    assert max(map(places.count, places)) <= 0.45 * len(places)
