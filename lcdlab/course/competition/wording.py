"""What the pages and the terminal say about a table of standings, whatever happened in it."""

import pandas as pd

from lcdlab.course.competition.standings import leaders, luck_by_number
from lcdlab.plots.names import shortened
from lcdlab.text import listed

MOST_NAMED = 3


def entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def points(gap: float) -> str:
    return f"{100 * gap:+z.1f}".replace("-", "−")


def who_leads(table: pd.DataFrame) -> str:
    top = leaders(table)
    verb = "leads" if len(top) == 1 else "share the lead"
    return f"{_named(top)} {verb}, with a public error of {top['public_error'].min():.0%}."


def the_leaders_luck(table: pd.DataFrame) -> list[str]:
    top = leaders(table)
    whose, was = ("Its", "it was") if len(top) == 1 else ("Their average", "on average they were")
    luck = top["luck"].mean()
    kind = _by_sign(luck, "lucky", "neither lucky nor unlucky", "unlucky")
    return [
        who_leads(table),
        f"{whose} true error is {top['true_error'].mean():.1%}. The true error is the exact "
        "probability of a wrong answer on a new example.",
        f"Luck is the true error minus the public error. Here it is {points(luck)} points, so "
        f"{was} {kind}.",
    ]


def how_luck_grew(table: pd.DataFrame) -> list[str]:
    if len(table) == 1:
        return ["There is only one entry, so no luck came from choosing a leader."]
    average = luck_by_number(table).round(3)  # As shown, so that the sentences add up.
    alone, of_all = average.iloc[0], average.iloc[-1]
    gap = f"{100 * abs(of_all - alone):.1f} points"
    effect = _by_sign(
        of_all - alone,
        f"added {gap} of luck. The more entries we choose from, the more luck we should expect.",
        "added no luck this time.",
        f"took away {gap} of luck this time. Usually it adds luck.",
    )
    return [
        "Pick some entries at random, and find their leader. The line shows its average luck.",
        f"With one entry, that is {points(alone)} points. All entries are tested on the same "
        "public examples, so this is high if those are easy, and low if they are hard.",
        f"With all {len(table):,} entries, it is {points(of_all)} points. So choosing the leader "
        f"{effect}",
    ]


def who_could_be_best(table: pd.DataFrame, lowest_possible: float) -> list[str]:
    limit = f"The lowest true error that any model could have is {lowest_possible:.2%}."
    winners, best = leaders(table, "private_error"), leaders(table, "true_error")
    error = f"a private error of {winners['private_error'].min():.2%}"
    if len(table) == 1:
        return [f"{_named(table)} is the only entry, so it wins, with {error}.", limit]
    n_kept, n = table["could_be_best"].sum(), len(table)
    kept = {1: f"only 1 of the {n:,} entries", n: f"any of the {n:,} entries"}
    # Entries that share the lowest true error have the same answers, so one can speak for all.
    first, subject = best.iloc[0], "It is" if len(best) == 1 else "They are"
    in_set = f"{subject} {'in' if first['could_be_best'] else 'not in'} the best set"
    tied = "tied " if (table["public_place"] == first["public_place"]).sum() > 1 else ""
    return [
        f"{_named(winners)} {'wins' if len(winners) == 1 else 'share the win'}, with {error}.",
        "Private errors have luck in them too. At 95% confidence, "
        f"{kept.get(n_kept, f'{n_kept:,} of the {n:,} entries')} could be the best. "
        f"That group is the best set. It {_has_the_leader(table)}.",
        f"The class's lowest true error is {best['true_error'].min():.2%}, by {_named(best)}. "
        f"{in_set}, and {tied}in place {first['public_place']} on the public leaderboard.",
        limit,
    ]


def _has_the_leader(table: pd.DataFrame) -> str:
    kept = leaders(table)["could_be_best"]
    if len(kept) > 1:
        return f"includes {kept.sum() or 'none'} of the {len(kept)} public leaders"
    return f"{'includes' if kept.all() else 'does not include'} the public leader"


def _named(rows: pd.DataFrame) -> str:
    if len(rows) > MOST_NAMED:
        return entries(len(rows))
    return listed(f"{shortened(row.entry, 40)} (round {row.round})" for row in rows.itertuples())


def _by_sign(gap: float, positive: str, zero: str, negative: str) -> str:
    """A gap that is shown as 0.0 points counts as zero."""
    shown = round(100 * gap, 1)
    return positive if shown > 0 else negative if shown < 0 else zero
