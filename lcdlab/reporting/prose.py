"""The report's sentences. None may read "cannot tell" as "equal", or "undecided" as "worse"."""

import math
from collections.abc import Iterable, Iterator

from lcdlab.reporting.figures import Figures
from lcdlab.reporting.kinds import Kind
from lcdlab.stats import BestSet
from lcdlab.text import counted, level, listed

# By luck alone, the best of five equal scores is on average 1.2 standard errors too good. With
# fewer contenders the excess is smaller, and a clear winner owes its place to no luck.
MANY_CONTENDERS = 5


def paragraph(kind: Kind, best: BestSet, more: Iterable[str] = ()) -> str:
    if best.has_no_test:
        alone = "These results allow no test, so we give the scores alone and name no winner."
        return " ".join([*_design(kind, best), alone])
    sentences = [*_design(kind, best), *_test(kind, best), _result(best)]
    if best.margin is not None:
        sentences += _margin(best)
    return " ".join([*sentences, *more, kind.assumptions(best.procedure.caveat, best.procedure)])


def cautions(kind: Kind, best: BestSet) -> Iterator[str]:
    yield from kind.cautions(is_decided=best.winner is not None)
    if best.margin is not None and best.no_spread:
        yield (
            f"The margin is undecided for {listed(best.no_spread)}, because differences that "
            "never vary say nothing reliable about size."
        )
    close = len(set(best.candidates) & set(best.groups))
    if close >= MANY_CONTENDERS:
        yield (
            f"The mean of {best.candidates[0]} is likely to be optimistic, since it is the best of "
            f"{close:,} that {kind.same_data} cannot tell apart. If you choose it for that, score "
            f"it on {kind.fresh_data} before you quote its performance."
        )


def _margin(best: BestSet) -> Iterator[str]:
    within, worse = best.within_margin, best.that_are("worse")
    shown = f"shown to be within {best.margin:g} of the best"
    if len(best.table) == 2:
        yield best.margin_verdict
        return
    if not within:
        yield f"No learner was {shown}{'' if worse else ', so that question is undecided'}."
    elif len(within) == len(best.practical):
        yield f"At the same confidence, every learner was {shown}."
    else:
        rest = "" if worse else "; the rest were not shown to be"
        yield f"At the same confidence, {_were(within)} {shown}{rest}."
    if worse:
        yield (
            "Separately, by two-sided intervals with a Bonferroni correction for all pairs, "
            f"{_were(worse)} shown to be more than {best.margin:g} behind the best."
        )


def _were(names: list) -> str:
    return f"{listed(names)} {'was' if len(names) == 1 else 'were'}"


def _design(kind: Kind, best: BestSet) -> Iterator[str]:
    yield (
        f"We compared {len(best.table):,} learners by {kind.compared_by} "
        f"({kind.results.direction} is better), {kind.evidence}."
    )
    if rows := kind.results.describe_filter():
        yield f"We used only {rows}."
    if best.failed:
        yield best.left_out
    if len(best.groups) < len(best.table):
        yield (
            f"Learners with identical scores on every {best.procedure.row} were counted once, "
            f"which left {counted(len(best.groups), 'distinct learner')}."
        )


def _test(kind: Kind, best: BestSet) -> Iterator[str]:
    m, method = len(best.groups), best.procedure
    if m == 1:
        return
    yield (
        f"We used {method.in_full} ({method.details(kind.layout)}), and ruled a learner out if "
        f"any rival beat it in {best.rule}."
    )
    yield (
        f"If each test holds its level, this keeps the truly best learner with probability at "
        f"least {level(best.confidence)}."
    )
    if best.used_sign_test:
        yield "Where differences had no spread, the sign test stood in."


def _result(best: BestSet) -> str:
    show, candidates = Figures.for_table(best), best.candidates
    # Over data sets, the best mean of all may belong to a learner that was ruled out.
    row = int(best.table["could_be_best"].argmax())
    leader, (mean, bound) = candidates[0], best.table[["mean", "behind_at_most"]].iloc[row]
    if len(candidates) == 1:
        return (
            f"Only {leader} remained (mean {show.mean(mean)}), so it is the best of those compared "
            f"at {level(best.confidence)} confidence."
        )
    if best.too_few:
        return "There were too few data sets to rule any learner out, whatever the scores."
    n, total = len(candidates), len(best.table)
    remained = (
        "no learner could be ruled out"
        if n == total
        else f"{n:,} of the {total:,} could be the best ({listed(candidates)})"
    )
    result = f"No winner was found: {remained}, which does not show that they are equal."
    among = " among them" if row else ""
    if leader in best.no_spread or len(best.groups) == 1 or math.isinf(bound):
        return result
    return (
        f"{result} The best observed mean{among} was {show.mean(mean)}, for {leader}, which at "
        f"{level(best.confidence)} confidence is at most {show.bound(bound)} behind the true best."
    )
