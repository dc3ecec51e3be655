"""How reliably the class competition shows its point: the table in docs/competition.md.

Run it as `python -m benchmarks.competition`. A smaller class is the first entries of a larger one.
"""

import pandas as pd

from lcdlab.course.competition.rehearsal import simulate
from lcdlab.course.competition.standings import final_standings, leaders

SEEDS = range(400)
SIZES = (1, 5, 15, 45)
HEADINGS = {
    "luck": "Leader's mean luck, in points",
    "flattered": "Leader is lucky",
    "grew": "Leader is luckier than the average entry",
    "leader_is_best": "Leader is the true best",
    "winner_is_best": "Winner is the true best",
    "kept": "Best set holds the true best",
    "size": "Mean size of the best set",
}


def outcome(table: pd.DataFrame) -> dict[str, float]:
    """Entries that tie for a place count equally, as if one were drawn by lot."""
    luck = leaders(table)["luck"].mean()
    return {
        "luck": luck,
        "flattered": luck > 0,
        "grew": luck - table["luck"].mean() > 1e-12,
        "leader_is_best": leaders(table)["true_place"].eq(1).mean(),
        "winner_is_best": leaders(table, "private_error")["true_place"].eq(1).mean(),
        "kept": leaders(table, "true_error")["could_be_best"].all(),
        "size": table["could_be_best"].sum(),
    }


def measure(seeds: range = SEEDS, sizes: tuple[int, ...] = SIZES) -> pd.DataFrame:
    rows = []
    for seed in seeds:
        secret, _, entries = simulate(teams=max(sizes), rounds=1, rng=seed)
        rows += [{"entries": n} | outcome(final_standings(entries[:n], secret)) for n in sizes]
    return pd.DataFrame(rows).astype(float)


def as_markdown(results: pd.DataFrame) -> str:
    lines = [["Entries", *HEADINGS.values()], ["--:"] * (1 + len(HEADINGS))]
    for entries, each in results.groupby("entries"):
        luck = f"{100 * each['luck'].mean():+.1f} ± {100 * each['luck'].sem():.1f}"
        shares = [f"{each[name].mean():.1%}" for name in list(HEADINGS)[1:-1]]
        lines.append([f"{entries:.0f}", luck, *shares, f"{each['size'].mean():.1f}"])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


if __name__ == "__main__":
    print(as_markdown(measure()))
