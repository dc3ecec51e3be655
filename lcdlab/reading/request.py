"""What the caller said, and what a reader has learnt and has to say in return."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

import pandas as pd

from lcdlab.checks import option
from lcdlab.reading.table.cells import label, quoted, without_arrow
from lcdlab.reading.tools.export import Export

# For each reader: its word for a row, its option for the column of labels, and what a row is.
ROWS = {
    "read_scores": ("split", "split", "a split of one data set"),
    "read_predictions": ("example", "example", "an example in a test set"),
    "read_benchmark": ("data set", "dataset", "a data set"),
}


def _python_call(reader: str, source: Any, options: list[str]) -> str:
    shown = repr(str(source)) if isinstance(source, str | PathLike) else "source"
    few = source if isinstance(source, Mapping) and len(source) < 7 else {}
    if few and all(isinstance(each, str | PathLike) for each in few.values()):
        shown = repr({name: str(each) for name, each in few.items()})
    return f"{reader}({', '.join([shown, *options])})"


CALL = ContextVar("call", default=_python_call)  # The command puts its own form here.


@dataclass
class Request:
    """One call of a `reader`, with the options `given`. The other fields fill up as it reads."""

    reader: str
    source: Any
    given: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    kept: dict[str, list[str]] = field(default_factory=dict)  # `where`, as the table spells it.
    arrows: dict[Any, bool] = field(default_factory=dict)  # By heading. True is up.
    title_arrows: dict[str, bool] = field(default_factory=dict)
    export: Export = field(default_factory=Export)

    def __post_init__(self) -> None:
        if not isinstance(where := self["where"], Mapping | None):
            raise TypeError(f"where must map columns to values, as in {{'run': 1}}, not {where!r}.")
        if self["encoding"] == "utf-8":  # Defaults are left out of the calls that are advised.
            self.given["encoding"] = None
        self.row_noun, self.row_option, _ = ROWS[self.reader]
        self.row_option = "score" if self["transpose"] else self.row_option
        self.given |= {k: list(x) for k, x in self.given.items() if isinstance(x, pd.Index)}
        self.of_examples = self.reader == "read_predictions"

    def __getitem__(self, name: str) -> Any:
        return self.given.get(name)

    def columns(self, table: pd.DataFrame, *options: str) -> list[Any]:
        """The table's columns that these options name."""
        wanted = [(what, name) for what in options for name in as_list(self[what])]
        return [choose(what, name, list(table.columns)) for what, name in wanted]

    def call(self, **changes: Any) -> str:
        """The caller's own call with these changes, ready to paste."""
        given = (self.given | changes).items()
        options = [option(name, value) for name, value in given if value is not None]
        return f"`{CALL.get()(self.reader, self.source, options)}`"

    def call_where(self, column: Any, value: Any) -> str:
        return self.call(where={**(self["where"] or {}), column: value})

    def call_of(self, reader: str, **options: Any) -> str:
        """The call that opens the same source with another reader."""
        kept = {name: self[name] for name in ("higher_is_better", "encoding", "sheet", "where")}
        return Request(reader, self.source, kept).call(**options)


def as_list(names: Any) -> list[Any]:
    return [] if names is None else names if isinstance(names, list) else [names]


def matching(wanted: Any, offered: Sequence[Any]) -> list[Any]:
    """The name itself, or else those that differ from it only by letter case or an arrow."""

    def plain(name: Any) -> str:
        return str(without_arrow(label(name))[0]).casefold()

    exact = [name for name in offered if name == wanted]
    return exact or [name for name in offered if plain(name) == plain(wanted)]


def choose(what: str, wanted: Any, offered: Sequence[Any]) -> Any:
    """The one asked for, or the only one that there is."""
    if wanted is None and len(offered) > 1:
        several = f"There are several {what.replace('dataset', 'data set')}s: {quoted(offered)}."
        raise ValueError(f"{several} Choose one, as in {option(what, offered[0])}.")
    if len(found := offered if wanted is None else matching(wanted, offered)) != 1:
        raise ValueError(f"{option(what, wanted)} is not there. Choose {quoted(offered, 'or')}.")
    return found[0]
