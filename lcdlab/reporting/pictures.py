"""The report's plots as files' contents, drawn without pyplot so that no window or output appears.

matplotlib is imported inside the functions, so that `import lcdlab` does not wait for it.
"""

import io
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from lcdlab.stats import BestSet

LEADERS = 15
DPI = 150
HOW_TO_READ = (
    "Each marker is the observed gap to the best mean. "
    "Its bar ends at the furthest that the learner can be behind the true best."
)

Picture = tuple[str, str, bytes]  # The file's name, the caption and the image.


def draw(best: BestSet, file_type: str) -> list[Picture]:
    """Every learner; and where there are too many to name, the leaders first."""
    from lcdlab.plots.ranking import MOST_NAMED_ROWS, figure_size, ranking

    m = len(best.groups)
    how = HOW_TO_READ + (" It starts at the least that it can be behind." if best.margin else "")
    views = [("ranking", m, how)]
    if m > MOST_NAMED_ROWS:
        views = [
            ("leaders", LEADERS, f"The {LEADERS} best means. {how}"),
            ("ranking", m, f"All {m:,} distinct learners, drawn in the same way."),
        ]
    return [
        (
            f"{name}.{file_type}",
            caption,
            on_axes(
                partial(ranking, best, top=top),
                figure_size(top),
                file_type,
            ),
        )
        for name, top, caption in views
    ]


def draw_by_metric(
    columns: list[tuple[str, pd.DataFrame]], confidence: str, file_type: str
) -> list[Picture]:
    from lcdlab.plots.by_metric import by_metric

    caption = f"Each learner's score on each metric, with its {confidence} interval."
    first = columns[0][1]
    if len(first) > LEADERS:
        rows = first["could_be_best"].ne(True).to_numpy().argsort(kind="stable")[:LEADERS]
        columns = [(metric, table.iloc[rows]) for metric, table in columns]
        caption += f" Only {LEADERS} are drawn, starting with the first metric's possible winners."
    return [(f"metrics.{file_type}", caption, _image(partial(by_metric, columns), file_type))]


def on_axes(plot: Callable[..., Any], size: tuple[float, float], file_type: str) -> bytes:
    from matplotlib.figure import Figure

    def figure() -> Figure:
        new = Figure(size, layout="constrained", facecolor="white")
        plot(ax=new.add_subplot())
        return new

    return _image(figure, file_type)


def _image(figure: Callable[[], Any], file_type: str) -> bytes:
    from matplotlib import style

    file = io.BytesIO()
    # The user's own settings would change the look, and text.usetex would obey names.
    # Publishers ask for TrueType fonts, which matplotlib calls type 42.
    with style.context(["default", {"pdf.fonttype": 42}]), warnings.catch_warnings():
        # The table has every name in full, in the reader's own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        undated = {"CreationDate": None} if file_type == "pdf" else None
        figure().savefig(file, format=file_type, dpi=DPI, metadata=undated)
    return file.getvalue()
