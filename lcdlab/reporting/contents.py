"""Everything that a report says, as plain text for each format to escape and lay out."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from lcdlab.evaluation.scores import Scores, describe
from lcdlab.reporting import prose
from lcdlab.reporting.escaping import printable
from lcdlab.reporting.figures import Figures
from lcdlab.stats import BestSet
from lcdlab.text import counted, level

TITLE = "Which learner could be the best?"
WARNINGS = "Warnings"
PARAGRAPH = "For a thesis or paper"
DETAILS = "Identical and failed learners"


@dataclass(frozen=True, kw_only=True)
class Contents:
    """`rows` has one row for each distinct learner, and `kept` says which could be the best."""

    setting: str
    verdicts: list[str]
    headings: list[str]
    rows: list[list[str]]
    kept: list[bool]
    caption: str
    warnings: list[str]
    paragraph: str
    details: list[str]

    def rest(self, n_shown: int) -> str:
        kept = sum(self.kept[n_shown:])
        more = counted(len(self.rows) - n_shown, "more row")
        return f"{more}, of which {f'{kept:,}' if kept else 'none'} could be the best"


def gather(
    scores: Scores,
    best: BestSet,
    margin: float | None,
    within: list[Hashable],
    warnings: Iterable[str],
) -> Contents:
    show, shown_within = Figures.for_table(best.table, margin), set(within)
    table = best.table[[name in best.groups for name in best.table.index]]
    headings, verdicts = ["Learner", "Mean", "Behind by at most", "Could be best"], [best.verdict]
    caption = (
        "The bounds are distances behind the true best, which need not be the learner with the "
        f"best mean. They hold all at once, at {level(best.confidence)} confidence."
    )
    rows = []
    for name, mean, kept, bound in table[["mean", "could_be_best", "behind_at_most"]].itertuples():
        twins = len(best.groups[name]) - 1
        label = printable(name) + (f" (+{twins:,} identical)" if twins else "")
        rows.append([label, show.mean(mean), show.bound(bound), "yes" if kept else "no"])
        if margin is not None:
            rows[-1].append("yes" if name in shown_within else "undecided")
    if margin is not None:
        headings.append(f"Within {margin:g}")
        verdicts.append(prose.margin_verdict(best, margin, within))
        caption += " Undecided means not shown to be within the margin."
    return Contents(
        setting=printable(describe(scores)),
        verdicts=list(map(printable, verdicts)),
        headings=headings,
        rows=rows,
        kept=table["could_be_best"].tolist(),
        caption=caption,
        warnings=list(map(printable, warnings)),
        paragraph=printable(prose.paragraph(scores, best, margin, within)),
        details=list(map(printable, _details(best))),
    )


def _details(best: BestSet) -> Iterable[str]:
    """The names in full, since the warnings cut long lists short."""
    for name, group in best.groups.items():
        if len(group) > 1:
            yield f"Identical to {name}: {'; '.join(map(str, group[1:]))}."
    if best.failed:
        yield f"Left out for a missing score: {'; '.join(map(str, best.failed))}."
