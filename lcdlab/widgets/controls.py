"""Labelled controls that offer only valid values. Each is named after the setting that it moves."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
from traitlets import Tuple


def percent(value: float) -> str:
    return f"{100 * value:.4g}%"


def hundredths(first: int, last: int) -> list[float]:
    return [count / 100 for count in range(first, last + 1)]


@dataclass(frozen=True)
class Slider:
    """A `slow` slider acts on release. A `secret` one is hidden with the truth, which it sets."""

    label: str
    steps: Iterable[float]
    show: Callable[[Any], str] = "{:,}".format
    slow: bool = False
    secret: bool = False

    def build(self, value: Any) -> widgets.DOMWidget:
        # A starting value between two steps becomes a step of its own.
        options = [(self.show(step), step) for step in sorted({*self.steps, value})]
        return widgets.SelectionSlider(
            description=self.label, options=options, value=value, continuous_update=not self.slow
        )


@dataclass(frozen=True)
class Menu:
    label: str
    names: Mapping[Any, str]
    secret: bool = False

    def build(self, value: Any) -> widgets.DOMWidget:
        options = [(name, option) for option, name in self.names.items()]
        return widgets.Dropdown(
            description=self.label, options=options, index=list(self.names).index(value)
        )


@dataclass(frozen=True)
class Switch:
    label: str

    def build(self, value: Any) -> widgets.DOMWidget:
        return widgets.Checkbox(description=self.label, value=bool(value), indent=False)


@dataclass(frozen=True)
class Switches:
    names: Mapping[str, str]

    def build(self, value: Any) -> widgets.DOMWidget:
        return _Ticked({key: Switch(name).build(key in value) for key, name in self.names.items()})


class _Ticked(widgets.HBox):
    """A row of checkboxes whose `value` is the keys of those that are ticked."""

    value = Tuple()

    def __init__(self, boxes: Mapping[str, widgets.Checkbox]) -> None:
        super().__init__(list(boxes.values()))
        self._boxes, self._writing = boxes, False
        self._read()
        self.observe(self._write, "value")
        for box in boxes.values():
            box.observe(self._read, "value")

    def _read(self, _: Any = None) -> None:
        if not self._writing:
            self.value = tuple(key for key, box in self._boxes.items() if box.value)

    def _write(self, _: Any) -> None:
        self._writing = True
        for key, box in self._boxes.items():
            box.value = key in self.value
        self._writing = False


Control = Slider | Menu | Switch | Switches
