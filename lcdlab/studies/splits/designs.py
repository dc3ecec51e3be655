"""Auditing several designs in one call: which methods each gets, and their audits side by side."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from lcdlab.studies.methods import named_methods
from lcdlab.studies.result import Audit, promise, remarks, shown_rates, subject, with_target
from lcdlab.studies.splits.judging import fitting_names
from lcdlab.studies.splits.trials import Trials
from lcdlab.text import Shown


def share_out(methods: Any, designs: Mapping[Any, Trials]) -> dict[Any, Any]:
    """The methods that fit each design.

    A method that fits no design, or a design that no method fits, is paired up all the same, so
    that its refusal says what it would take.
    """
    if not designs:
        raise ValueError("cv lists no designs. Try cv={'5-fold': 5, '10-fold': 10}.")
    if methods is None:
        return dict.fromkeys(designs)
    named, shares = named_methods(methods), {}
    for label, trials in designs.items():
        names = fitting_names(trials)
        fitting = {key: m for key, m in named.items() if not isinstance(m, str) or m in names}
        shares[label] = fitting or named
    used = {key for share in shares.values() for key in share}
    shares[next(iter(designs))] |= {key: m for key, m in named.items() if key not in used}
    return shares


class Audits(Shown, Mapping[Any, Audit]):
    """The result of `audit` for several designs: each design's `Audit`, by its label.

    Attributes
    ----------
    table : DataFrame
        Their tables, indexed by (design, method), with the `fits` for each learner and the
        `target`, which depends on the design's training size.

    Examples
    --------
    >>> import lcdlab as lab
    >>> both = lab.audit(lab.twins("naive_bayes"), cv={"five": 5, "ten": 10}, n_trials=50, rng=0)
    >>> both["five"].target.training_size, len(both.table)
    (240, 8)
    """

    def __init__(self, audits: Mapping[Any, Audit]) -> None:
        self._audits = dict(audits)

    def __getitem__(self, label: Any) -> Audit:
        return self._audits[label]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._audits)

    def __len__(self) -> int:
        return len(self._audits)

    @cached_property
    def table(self) -> pd.DataFrame:
        return self._stacked(map(with_target, self.values()))

    def _stacked(self, tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
        rows = [(label, method) for label, audit in self.items() for method in audit.verdicts]
        fits = [design.n_splits for label, _ in rows if (design := self[label].design)]
        index = pd.MultiIndex.from_tuples(rows, names=["design", "method"])
        return pd.concat(tables).set_axis(index).assign(fits=fits)

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        first = next(iter(self.values()))
        notes = [promise(first)]
        for label, audit in self.items():
            target = [] if audit.target.is_zero else [audit.target]
            notes += [f"{label}: {note}" for note in (*target, *remarks(audit))]
        shown = self._stacked(map(shown_rates, self.values()))
        return f"{subject(first)}, for each design.", shown, notes
