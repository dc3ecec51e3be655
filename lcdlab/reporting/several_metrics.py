"""One table of learners by metrics, with intervals, and the possible winners marked."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lcdlab.metrics.catalogue import METRICS
from lcdlab.metrics.names import name_of
from lcdlab.reporting.document import Document
from lcdlab.reporting.escaping import printable
from lcdlab.reporting.figures import Figures
from lcdlab.reporting.formats import Block
from lcdlab.reporting.kinds import Kind, OnDatasets, kind_of
from lcdlab.reporting.one_metric import Report
from lcdlab.reporting.pictures import Picture, draw_by_metric
from lcdlab.text import counted, level, listed


@dataclass(frozen=True, eq=False, repr=False)
class MetricsReport(Document):
    """What `report` returns for several metrics.

    Attributes
    ----------
    reports : dict
        Each metric's own `Report`, with its bounds and any verdicts against a margin.

    Examples
    --------
    >>> import lcdlab as lab
    >>> y, said = [0, 1] * 100, {"keen": [1, 1, 0, 1] * 50, "shy": [0, 0, 0, 1] * 50}
    >>> metrics = {m: lab.Predictions(y, said, metric=m) for m in ("accuracy", "f1")}
    >>> lab.report(metrics, rng=0).table["f1"].round(2)
             mean   low  high  could_be_best
    learner
    keen     0.80  0.74  0.85           True
    shy      0.67  0.58  0.75          False
    """

    reports: dict[Hashable, Report]

    _properties = ("paragraph", "warnings")
    _not_data = ("table",)  # Each metric's report has its own.

    @property
    def table(self) -> pd.DataFrame:
        """A row for each learner, and for each metric `mean`, `low`, `high`, `could_be_best`.

        scikit-learn's negated losses, such as "neg_log_loss", are turned back into losses.
        """
        return pd.concat({key: _column(each) for key, each in self.reports.items()}, axis=1)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to doubt the results. One that does not hold for every metric says for which."""
        metrics_of: dict[str, list[str]] = {}
        for key, report in self.reports.items():
            for warning in report.warnings:
                metrics_of.setdefault(warning, []).append(self._names[key])
        return tuple(
            warning if len(names) == len(self.reports) else f"For {listed(names)}: {warning}"
            for warning, names in metrics_of.items()
        )

    @property
    def paragraph(self) -> str:
        """The design, the tests, the results and the assumptions, for a thesis or paper."""
        return " ".join(self._sentences())

    @property
    def _kind(self) -> Kind:
        return kind_of(next(iter(self.reports.values())).scores)

    @property
    def _names(self) -> dict[Hashable, str]:
        return {
            key: METRICS[key].name if key in METRICS else name_of(str(key)).name
            for key in self.reports
        }

    @property
    def _metric(self) -> str:
        return " ".join(self._names.values())

    @property
    def _filters(self) -> list[str]:
        """A sentence about the rows that were read, if any metric's were filtered."""
        if not any(report.scores.where for report in self.reports.values()):
            return []
        named = {self._names[key]: report for key, report in self.reports.items()}
        rows = _by_metric(named, lambda r: r.scores.describe_filter() or "all the rows")
        return [f"We used {rows}."]

    @property
    def _centre(self) -> str:
        return "typical score" if isinstance(self._kind, OnDatasets) else "mean"

    @property
    def _confidence(self) -> str:
        return level(next(iter(self.reports.values())).best.confidence)

    def _sentences(self) -> Iterator[str]:
        kind = self._kind
        yield (
            f"We compared {len(kind.results.learners):,} learners by {_all(self._names.values())}, "
            f"{kind.evidence}."
        )
        yield from self._filters
        if kind.sizes:
            yield kind.sizes
        tested = {self._names[k]: r for k, r in self.reports.items() if not r.best.has_no_test}
        if not tested:
            yield from self._verdicts()
            return
        titles = _by_metric(tested, lambda r: next(iter(r.intervals.values())).procedure.title)
        each = "Each" if len(tested) == len(self.reports) else "Where the results allow it, each"
        yield (
            f"{each} {self._centre} has a {self._confidence} interval for that learner "
            f"alone ({titles})."
        )
        yield (
            f"We used {_by_metric(tested, lambda r: r.best.procedure.in_full)}. We ruled a learner "
            f"out on a metric if any rival beat it in {_by_metric(tested, lambda r: r.best.rule)}. "
            "If each test holds its level, this keeps that metric's truly best learner with "
            f"probability at least {self._confidence}. No allowance was made for the number of "
            "metrics."
        )
        yield from self._verdicts()
        methods = [report.best.procedure for report in tested.values()]
        caveats = "; ".join(dict.fromkeys(method.caveat for method in methods))
        yield kind.assumptions(caveats, methods[0])

    def _verdicts(self) -> Iterator[str]:
        for key, report in self.reports.items():
            kept = report.best.candidates
            if len(kept) == 1:
                verdict = f"{kept[0]} is the best."
            elif report.best.has_no_test:
                verdict = "these results allow no test."
            elif len(kept) == len(report.best.table):
                verdict = "the data cannot tell which is best."
            else:
                verdict = f"the best is one of {listed(kept)}."
            margin = f" {report.best.margin_verdict}" if report.margin else ""
            missing = f" {report.best.left_out}" if report.best.failed else ""
            yield f"By {self._names[key]}, {verdict}{missing}{margin}"

    def _grid(self) -> tuple[list[str], list[list[str]], list[list[bool]]]:
        """The headings, the rows, and which cells are bold."""
        table, learners = self.table, self._kind.results.learners
        cells = [list(_cells(table[key], learners)) for key in self.reports]
        rows = [[printable(name), *row] for name, *row in zip(learners, *cells, strict=True)]
        kept = [set(report.best.candidates) for report in self.reports.values()]
        bold = [[False, *(name in each for each in kept)] for name in learners]
        return ["Learner", *map(printable, self._names.values())], rows, bold

    @property
    def _caption(self) -> str:
        losses = [
            self._names[key] for key, each in self.reports.items() if each.scores.shows_a_loss
        ]
        lower = f"Lower is better for {_all(losses)}" if losses else "Higher is better"
        higher = ", and higher for the rest" if 0 < len(losses) < len(self.reports) else ""
        return printable(
            f"{self._centre.capitalize()}s, with {self._confidence} intervals. {lower}{higher}. A "
            "star marks each learner that could be the best on that metric. The stars come from "
            "paired tests, so a learner can be ruled out although its interval overlaps another's."
        )

    def _blocks(self, above: Iterable[Picture] = (), below: Iterable[Picture] = ()) -> list[Block]:
        learners = counted(len(self._kind.results.learners), "learner")
        blocks = [
            (
                "paragraph",
                printable(" ".join([f"{learners}, {self._kind.evidence}.", *self._filters])),
            ),
            ("small", self._kind.reminder),
            *(("verdict", printable(verdict)) for verdict in self._verdicts()),
            ("marked_table", *self._grid(), self._caption),
            *(("picture", *picture) for picture in (*above, *below)),
            ("bullets", "Warnings", list(map(printable, self.warnings))),
            ("section", "For a thesis or paper", printable(self.paragraph)),
        ]
        return [block for block in blocks if block[-1]]

    def _for_a_thesis(self) -> list[Block]:
        return [
            ("comments", list(map(printable, self.warnings))),
            ("paragraph", printable(self.paragraph)),
            ("marked_table", *self._grid(), self._caption),
        ]

    def _draw(self, file_type: str) -> list[Picture]:
        table = self.table
        columns = [(name, table[key]) for key, name in self._names.items()]
        return draw_by_metric(columns, self._confidence, file_type)


def _by_metric(reports: dict[str, Report], describe: Callable[[Report], str]) -> str:
    """One description, or where they differ, each with its metrics."""
    metrics_of: dict[str, list[str]] = {}
    for name, report in reports.items():
        metrics_of.setdefault(describe(report), []).append(name)
    if len(metrics_of) == 1:
        return next(iter(metrics_of))
    return "; ".join(f"{words} for {_all(names)}" for words, names in metrics_of.items())


def _column(report: Report) -> pd.DataFrame:
    """In the learners' own order. One that failed has no row."""
    best = report.best
    first_of = {name: first for first, names in best.groups.items() for name in names}
    names = [name for name in report.scores.learners if name in first_of]
    kept, rows = set(best.candidates), []
    for name in names:
        own = report.intervals[first_of[name]]
        numbers = np.array([own.estimate, own.low, own.high], dtype=float)
        if report.scores.shown_as.is_negated:
            numbers = -numbers[[0, 2, 1]]
        rows.append((*numbers, name in kept))
    index = pd.Index(names, name="learner", tupleize_cols=False)
    return pd.DataFrame(rows, index, ["mean", "low", "high", "could_be_best"])


def _cells(column: pd.DataFrame, learners: list[Hashable]) -> Iterator[str]:
    column = column.dropna(subset="mean")
    show = Figures.for_intervals(column)
    found = dict(zip(column.index, column.itertuples(index=False), strict=True))
    for name in learners:
        if name not in found:
            yield "failed"
            continue
        mean, low, high, could_be_best = found[name]
        yield f"{show.mean(mean)} ({show.span(low, high)}){'*' if could_be_best else ''}"


def _all(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last
