"""The boxes in which questions and feedback appear.

They are plain HTML that JupyterLab keeps even in an untrusted notebook, so they fold and unfold
with no kernel. Their colours are translucent, to suit light and dark themes alike.
"""

import html
import re
from dataclasses import dataclass

BLUE, GREEN, ORANGE, GREY = "0, 114, 178", "0, 158, 115", "213, 94, 0", "128, 128, 128"
# A check's card starts with one of these. `progress` finds them in saved notebooks, so they stay.
TICK, CROSS = "✓", "✗"


@dataclass(frozen=True, repr=False)
class Card:
    """`text` is for a terminal, and leaves out whatever `body` keeps folded."""

    text: str
    body: str
    colour: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        look = (
            f"border-left: 4px solid rgb({self.colour}); "
            f"background-color: rgba({self.colour}, 0.08); "
            "padding: 10px 14px; max-width: 760px; line-height: 1.5"
        )
        return f'<div class="mathjax_ignore tex2jax_ignore" style="{look}">{self.body}</div>'


def inline(text: str) -> str:
    """Text made inert, with `backticks` set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def paragraph(text: str, *, lead: str = "") -> str:
    start = f"<strong>{inline(lead)}</strong> " if lead else ""
    return f'<div style="margin: 4px 0">{start}{inline(text)}</div>'


def folded(summary: str, body: str) -> str:
    return (
        f'<details style="margin: 4px 0"><summary style="cursor: pointer">{inline(summary)}'
        f'</summary><div style="margin-left: 18px">{body}</div></details>'
    )
