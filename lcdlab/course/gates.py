"""A question's card, and the cells that wait for its answer: those tagged after:NAME.

In JupyterLab, labextension/predictions.js turns the options into buttons and hides the waiting
cells. Everything here also works without it, as folds that the student opens by hand.
"""

from string import ascii_uppercase
from typing import Any

from lcdlab.course.cards import BLUE, Card, folded, paragraph
from lcdlab.panels.common.screen import Question

_TAG = "after:"
# Running a cell unfolds its output but not its code, so let the output follow the code.
_STYLE_WITHOUT_EXTENSION = (
    "<style>.jp-Notebook:not(.lcd-gated) .jp-Cell:has(.lcd-prediction) ~ "
    ".jp-CodeCell:has(.jp-InputPlaceholder) .jp-Cell-outputWrapper { display: none }</style>"
)


def question_card(name: str, question: Question) -> Card:
    """The question and its options, with the feedback on each folded away."""
    lines, body = [f"Predict: {question.text}"], paragraph(question.text, lead="Predict.")
    for letter, option in zip(ascii_uppercase, question.options, strict=False):
        label = f"{letter}. {option.text}"
        lines.append(f"  {label}")
        feedback = paragraph(option.feedback, lead="✓ Right." if option.right else "✗ Not so.")
        check = _fold("lcd-feedback", "That is my prediction. Is it right?", feedback)
        body += _fold("lcd-option", label, check)
    by_hand = paragraph("Then click any folded cells below, to see the result.")
    body += f'<div class="lcd-by-hand">{by_hand}</div>'
    body += _button("lcd-skip", "Skip, and show the result")
    body += _button("lcd-again", "Clear my answer")
    body = f'<div class="lcd-prediction lcd-question-{name}">{body}</div>'
    return Card("\n".join(lines), body + _STYLE_WITHOUT_EXTENSION, BLUE)


def awaited_by(cell: Any) -> list[str]:
    """The names of the questions that a cell waits for."""
    return [tag.removeprefix(_TAG) for tag in cell.metadata.get("tags", ()) if tag.startswith(_TAG)]


def fold_away(cell: Any) -> None:
    """Fold a waiting cell. Prose gets a fold of its own, since Run All unfolds Markdown cells."""
    if cell.cell_type == "code":
        cell.metadata["jupyter"] = {"source_hidden": True, "outputs_hidden": True}
        cell.metadata["collapsed"] = True
    else:
        summary = "<summary>Explanation: open this after you have predicted</summary>"
        cell.source = f'<details class="lcd-explanation">{summary}\n\n{cell.source}\n\n</details>'


def _button(css_class: str, label: str) -> str:
    """Hidden, until the extension shows it."""
    summary = f"<summary>{label}</summary>"
    return f'<details class="{css_class}" style="display: none">{summary}</details>'


def _fold(css_class: str, summary: str, body: str) -> str:
    return folded(summary, body).replace("<details", f'<details class="{css_class}"', 1)
