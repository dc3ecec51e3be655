"""What a student has drawn, read back as points. Lines, bars and error bars all count."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D

from lcdlab.course.labs.attempts import Attempt, require

SCALES = (1, 100)  # A share may be drawn as a percentage.


class Mark(NamedTuple):
    """One line, bar or set of dots, with a row of `points` for each (x, y)."""

    artist: Artist
    points: np.ndarray
    has_dots: bool = False


class Picture:
    """Calls the student's function with `case` and then an empty `ax`."""

    def __init__(self, attempt: Attempt, *case: Any) -> None:
        import matplotlib.pyplot as plt

        already_open = set(plt.get_fignums())
        self.figure, self.ax = plt.subplots()
        try:
            attempt(*case, self.ax, may_be_none=True)
        finally:
            for number in set(plt.get_fignums()) - already_open:
                plt.close(number)
        self.marks = [mark for ax in self.figure.axes for mark in _marks(ax)]
        require(
            self.marks,
            "Nothing is drawn on `ax`. Use the `ax` that you are given, and make no new figure.",
        )

    def shows(self, values: Any, x: Any = None, *, marks: list[Mark] | None = None) -> bool:
        """Whether every value is drawn: along either axis, or as a height above its `x`."""
        points = _points_of(self.marks if marks is None else marks)
        if x is None:
            return any(_all_along(axis, values, points) for axis in (0, 1))
        return bool((_meets(x, points[:, 0]) & _meets(values, points[:, 1])).any(axis=1).all())

    def axis_of(self, values: Any) -> int:
        """0 if the values are drawn along the x axis, and otherwise 1."""
        return 0 if _all_along(0, values, _points_of(self.marks)) else 1

    def has_line_at_zero(self, values: Any) -> bool:
        """On the axis that has the `values`."""
        return any(np.allclose(line[:, self.axis_of(values)], 0) for line in self._lines())

    def has_diagonal(self) -> bool:
        return any(np.allclose(*line.T) for line in self._lines())

    def _lines(self) -> Iterator[np.ndarray]:
        return (mark.points for mark in self.marks if len(np.unique(mark.points, axis=0)) > 1)

    @property
    def words(self) -> str:
        """The text on the ticks, among the marks and in the legend."""
        texts = [*self.ax.get_xticklabels(), *self.ax.get_yticklabels(), *self.ax.texts]
        return " ".join([*(each.get_text() for each in texts), *self._legend()])

    def _legend(self) -> dict[str, Any]:
        """The colour beside each name."""
        legends = [*self.figure.legends, *(ax.get_legend() for ax in self.figure.axes)]
        return {
            text.get_text(): _colour(handle)
            for legend in filter(None, legends)
            for text, handle in zip(legend.get_texts(), legend.legend_handles, strict=False)
        }

    def require_side_by_side(self, table: pd.DataFrame, *columns: str) -> None:
        """Each row's values must be at one place on the other axis, under any name that it has."""
        axis, points = self.axis_of(table[columns[0]]), _points_of(self.marks)
        ticks = self.ax.get_xticklabels() if axis else self.ax.get_yticklabels()
        named = {tick.get_text(): tick.get_position()[1 - axis] for tick in ticks}
        for name, row in table.iterrows():
            first, *others = (
                points[at, 1 - axis] for at in _meets(row[[*columns]], points[:, axis])
            )
            require(
                all(np.abs(first[:, None] - each).min(initial=1) < 0.5 for each in others),
                "Some points are beside another row's interval. Keep the rows in one order.",
            )
            require(
                name not in named or np.abs(first - named[name]).min() < 0.5,
                "The names are beside the wrong rows. Keep them in the order of the rows.",
            )

    def require_dots(self, values: Any, name: str) -> None:
        require(
            self.shows(values, marks=[mark for mark in self.marks if mark.has_dots]),
            f'Draw {name} as points, and not only as a line. In `ax.plot`, add `"o"`.',
        )
        require(
            self.shows(values, marks=[_in_view(mark) for mark in self.marks]),
            "Some points lie outside the picture. Widen the limits of the axes.",
        )

    def require_labels(self) -> None:
        for name, label in {"x": self.ax.get_xlabel(), "y": self.ax.get_ylabel()}.items():
            require(label, f'The {name} axis needs a label: `ax.set({name}label="...")`.')

    def require_legend(self, series: Mapping[str, Any]) -> None:
        """`series` has the values that belong under each name."""
        legend = self._legend()
        require(
            len(legend) >= len(series),
            "The picture needs a legend, with a different name for each set of points. Give each "
            "a `label=` of its own, and then call `ax.legend()`.",
        )
        for label, colour in legend.items():
            alike = [mark for mark in self.marks if colour and _colour(mark.artist) == colour]
            named = [name for name in series if name in label.lower()]
            drawn = [name for name, values in series.items() if self.shows(values, marks=alike)]
            require(
                len(named) != 1 or len(drawn) != 1 or named == drawn,
                "The names in the legend are on the wrong points. Swap the labels.",
            )


def _points_of(marks: list[Mark]) -> np.ndarray:
    return np.vstack([np.empty((0, 2)), *(mark.points for mark in marks)])


def _in_view(mark: Mark) -> Mark:
    low, high = np.sort(mark.artist.axes.viewLim.get_points(), axis=0)  # type: ignore[union-attr]
    inside = (low - 1e-9 <= mark.points) & (mark.points <= high + 1e-9)
    return mark._replace(points=mark.points[inside.all(axis=1)])


def _all_along(axis: int, values: Any, points: np.ndarray) -> bool:
    return bool(_meets(values, points[:, axis]).any(axis=1).all())


def _meets(values: Any, drawn: np.ndarray) -> np.ndarray:
    """A row for each value, which is True at the points that have it."""
    column = np.asarray(values, dtype=float)[:, None]
    return np.any([np.isclose(scale * column, drawn, rtol=1e-4) for scale in SCALES], axis=0)


def _colour(artist: Artist | None) -> tuple[float, ...] | None:
    if isinstance(artist, Line2D):
        return to_rgb(artist.get_color())
    colours: Any = artist.get_facecolor() if isinstance(artist, Collection) else []
    return to_rgb(colours[0]) if len(colours) == 1 else None


def _marks(ax: Axes) -> Iterator[Mark]:
    """Marks have coordinates of many sorts, so each goes to the screen and back to the data's."""
    ax.autoscale_view()

    def in_data(transform: Any, points: Any) -> np.ndarray:
        return ax.transData.inverted().transform(transform.transform(np.asarray(points)))

    for line in ax.lines:
        has_dots = line.get_marker() not in ("None", "none", "", " ")
        yield Mark(line, in_data(line.get_transform(), line.get_xydata()), has_dots)
    for bar in ax.patches:
        yield Mark(bar, in_data(bar.get_transform(), bar.get_path().vertices))
    for many in ax.collections:
        if isinstance(many, PathCollection):
            yield Mark(many, in_data(many.get_offset_transform(), many.get_offsets()), True)
        else:
            for path in many.get_paths():
                yield Mark(many, in_data(many.get_transform(), path.vertices))
