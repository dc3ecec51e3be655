"""What a report says, as blocks of plain text for each format to escape and lay out."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from lcdlab.reporting.escaping import printable
from lcdlab.reporting.figures import Figures
from lcdlab.reporting.formats import Block
from lcdlab.reporting.kinds import Kind
from lcdlab.results import Results
from lcdlab.stats import BestSet, Estimate
from lcdlab.text import level


def setting(kind: Kind) -> list[Block]:
    """What was compared, on which rows, and how the source was understood."""
    rows = kind.results.describe_filter()
    heading = kind.results.heading + (rows and f" Only {rows} were read.")
    blocks: list[Block] = [("paragraph", printable(heading))]
    if notes := " ".join([*kind.results.notes, kind.reminder]).strip():
        blocks.append(("small", printable(notes)))
    return blocks


def setting_as_data(results: Results) -> dict[str, Any]:
    """The same for `to_dict`, which leaves out the results' own table."""
    names = ("rows", "metric", "higher_is_better", "where", "notes")
    return {"n": len(results), **{name: getattr(results, name) for name in names}}


def findings(kind: Kind, best: BestSet, pair: Estimate | None) -> list[Block]:
    """The setting and the verdicts."""
    blocks = [*setting(kind), ("verdict", printable(best.verdict))]
    if best.margin is not None:
        blocks.append(("verdict", printable(best.margin_verdict)))
    if pair is not None:
        blocks.append(("paragraph", printable(pair.sentence)))
    return blocks


def ranking_table(best: BestSet, intervals: Mapping[Hashable, Estimate]) -> Block:
    """A row for each distinct learner, and a caption."""
    show = Figures.for_table(best)
    table = best.table[[name in best.groups for name in best.table.index]]
    names, kept = table.index.tolist(), table["could_be_best"].tolist()
    caption = (
        "The bounds are distances behind the true best, which need not be the learner with the "
        f"best mean. They hold all at once, at {level(best.confidence)} confidence."
    )
    columns = {
        "Learner": [_label(name, best) for name in names],
        "Mean": list(map(show.mean, table["mean"])),
    }
    if intervals:
        spans = [show.span(intervals[name].low, intervals[name].high) for name in names]
        columns[f"{level(best.confidence)} interval"] = spans
        caption += " Each interval is for one learner alone, so their overlap is no test."
    columns["Behind by at most"] = list(map(show.bound, table["behind_at_most"]))
    columns["Could be best"] = ["yes" if each else "no" for each in kept]
    if best.margin is not None:
        answers = dict.fromkeys(best.within_margin, "yes")
        answers |= dict.fromkeys(best.that_are("worse"), "no")
        columns[f"Within {best.margin:g}"] = [answers.get(name, "undecided") for name in names]
        caption += " Undecided means shown neither to be within the margin nor to be beyond it."
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    return ("table", list(columns), rows, kept, caption)


def _label(name: Hashable, best: BestSet) -> str:
    twins = len(best.groups[name]) - 1
    return printable(name) + (f" (+{twins:,} identical)" if twins else "")


def discussion(best: BestSet, warnings: Iterable[str], paragraph: str) -> list[Block]:
    """What follows the table. A block with nothing to say is left out."""
    blocks = [
        ("bullets", "Warnings", list(map(printable, warnings))),
        ("section", "For a thesis or paper", printable(paragraph)),
        ("details", "Identical and failed learners", list(map(printable, _details(best)))),
    ]
    return [block for block in blocks if block[-1]]


def _details(best: BestSet) -> Iterable[str]:
    """The names in full, since the warnings cut long lists short."""
    for name, group in best.groups.items():
        if len(group) > 1:
            yield f"Identical to {name}: {'; '.join(map(str, group[1:]))}."
    if best.failed:
        yield f"Left out for a missing score: {'; '.join(map(str, best.failed))}."
