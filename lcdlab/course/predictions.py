"""Questions to commit to before a demonstration. Each is with its lesson or its panel."""

import tomllib
from collections import ChainMap
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from lcdlab.checks import check_choice
from lcdlab.course import lessons
from lcdlab.course.cards import Card
from lcdlab.course.gates import question_card
from lcdlab.panels import SPECS
from lcdlab.panels.common.screen import Option, Question


def _of_lessons() -> Iterator[tuple[str, Question]]:
    for path in lessons.files("questions.toml"):
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
            options = tuple(Option(**option) for option in entry["options"])
            yield name, Question(entry["text"], options)


class _PanelQuestions(Mapping[str, Question]):
    """Each is made on first use, since it takes its numbers from the panel's simulation."""

    def __getitem__(self, name: str) -> Question:
        return SPECS[name].screen.question

    def __iter__(self) -> Iterator[str]:
        return iter(SPECS)

    def __len__(self) -> int:
        return len(SPECS)


# One for each panel, short enough for a projector and needing no lesson around it.
PANEL_QUESTIONS: Mapping[str, Question] = _PanelQuestions()

_OF_LESSONS = lessons.by_name(_of_lessons(), "questions")
QUESTIONS: Mapping[str, Question] = MappingProxyType(
    ChainMap(PANEL_QUESTIONS, _OF_LESSONS)  # type: ignore[arg-type]
)


def predict(name: str) -> Card:
    """Ask a question, to be answered before its result is seen.

    In JupyterLab, the cells tagged `after:NAME` stay hidden until an option has been clicked, or
    the question skipped. The choice is saved with the notebook.

    Parameters
    ----------
    name : str
        The name of one of the course's questions. Each panel has one, of its own name.

    Returns
    -------
    Card
        The question and its options, which a notebook displays.

    Examples
    --------
    >>> import lcdlab as lab
    >>> lab.course.predict("coverage")  # doctest: +ELLIPSIS
    Predict: ...
      A. ...
      B. ...
    """
    check_choice("name", name, QUESTIONS)
    return question_card(name, QUESTIONS[name])
