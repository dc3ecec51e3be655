import warnings

import numpy as np
import pytest

from lcdlab import course
from lcdlab.course import checking


def right(predicted, actual):
    return np.mean(predicted != actual)


def wrong(predicted, actual):
    return np.mean(predicted == actual)


def untouched(predicted, actual):
    raise NotImplementedError()


@pytest.fixture
def shown(monkeypatch):
    cards = []
    monkeypatch.setattr(checking, "display", cards.append)
    return cards


@pytest.mark.parametrize(
    ("function", "lead"), [(right, "✓ Correct"), (wrong, "✗ Not yet"), (untouched, "Not attempted")]
)
def test_check_shows_a_verdict_and_neither_raises_nor_returns_one(function, lead, shown):
    assert course.check("error_rate", function) is None
    assert repr(shown[0]).startswith(lead)


def test_hints_stay_folded_and_come_only_with_an_unfinished_answer(shown):
    course.check("error_rate", wrong)
    course.check("error_rate", right)
    unfolded, _, rest = shown[0]._repr_html_().partition("<details")
    assert "True counts as 1" in rest
    assert "True counts as 1" not in unfolded + repr(shown[0]) + shown[1]._repr_html_()


@pytest.mark.parametrize("function", [wrong, untouched])
def test_grade_passes_only_a_correct_answer(function):
    assert course.grade("error_rate", right) is None
    with pytest.raises(AssertionError, match="error_rate: not"):
        course.grade("error_rate", function)


def test_grade_tries_inputs_that_check_does_not():
    seen = {}
    checking.assess("error_sd", lambda p, n: seen.setdefault((p, n), (p * (1 - p) / n) ** 0.5))
    assert checking.assess("error_sd", lambda *case: seen[case]).status == "correct"
    with pytest.raises(AssertionError):
        course.grade("error_sd", lambda *case: seen[case])


def test_a_warning_in_a_right_answer_costs_no_marks(capsys, recwarn):
    def noisy(predicted, actual):
        warnings.warn("harmless", stacklevel=1)
        return right(predicted, actual)

    course.check("error_rate", noisy)
    course.grade("error_rate", noisy)
    assert not capsys.readouterr().err and not recwarn


def test_a_students_error_message_stays_text(shown):
    course.check("error_rate", lambda predicted, actual: int("<b>"))
    assert "&lt;b&gt;" in shown[0]._repr_html_()


def test_misuse_is_explained():
    with pytest.raises(ValueError, match=r"'error_rate'.* not 'eror_rate'"):
        course.check("eror_rate", right)
    with pytest.raises(TypeError, match="without calling it"):
        course.check("error_rate", 0.25)


def test_a_solution_is_shown_on_request_without_its_markers():
    code, prose = course.solution("error_rate").data, course.solution("whose_error").data
    assert code.startswith("```python\ndef error_rate") and "predicted != actual" in code
    assert prose.startswith("To the customer")
    assert "SOLUTION" not in code + prose
