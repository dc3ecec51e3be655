"""The entries' scores, who could be the best, and the leader's luck."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from lcdlab.checks import warnings_silenced
from lcdlab.course.competition.entries import Entry
from lcdlab.course.competition.secret import Secret, mistakes
from lcdlab.results import Predictions
from lcdlab.stats import best_set


def public_standings(entries: Sequence[Entry], public: np.ndarray) -> pd.DataFrame:
    """A row for each entry, lowest error first. It is given nothing private, so can show none."""
    table = pd.DataFrame([(each.name, each.round) for each in entries], columns=["entry", "round"])
    table["public_error"] = [mistakes(each.answers, public).mean() for each in entries]
    table["public_place"] = _places(table["public_error"])
    return table.sort_values("public_error", kind="stable")


def final_standings(entries: Sequence[Entry], secret: Secret) -> pd.DataFrame:
    """The same rows, with all three errors. Luck is the true error minus the public error."""
    wrong = pd.DataFrame([mistakes(each.answers, secret.private) for each in entries]).T
    table = public_standings(entries, secret.public)
    table["private_error"] = wrong.mean()
    table["private_place"] = _places(table["private_error"])
    table["true_error"] = pd.Series([secret.true_error(each.answers) for each in entries])
    table["true_place"] = _places(table["true_error"])
    table["luck"] = table["true_error"] - table["public_error"]
    table["could_be_best"] = table.index.isin(_could_be_best(wrong))
    return table


def leaders(table: pd.DataFrame, by: str = "public_error") -> pd.DataFrame:
    """The rows that share the lowest error."""
    return table[table[by] == table[by].min()]


def luck_by_round(table: pd.DataFrame) -> pd.DataFrame:
    """After each round: how many entries there were, and their leaders' average luck."""
    so_far = {number: table[table["round"] <= number] for number in sorted(set(table["round"]))}
    rows = [(len(each), leaders(each)["luck"].mean()) for each in so_far.values()]
    return pd.DataFrame(rows, index=list(so_far), columns=["entries", "luck"])


def luck_by_number(table: pd.DataFrame) -> pd.Series:
    """The leader's luck among k entries, averaged over every way to choose k of the entries.

    Parameters
    ----------
    table : DataFrame
        A row for each entry, with its `public_error` and `luck`.

    Returns
    -------
    Series
        Indexed by k. Leaders that tie count equally.

    Examples
    --------
    The first entry leads two of the three pairs, and the second leads the other pair.

    >>> table = pd.DataFrame({"public_error": [0.1, 0.2, 0.3], "luck": [0.09, 0.0, -0.09]})
    >>> luck_by_number(table).round(2).to_dict()
    {1: 0.0, 2: 0.06, 3: 0.09}
    """
    ties = table.groupby("public_error")["luck"]  # Entries with equal errors, lowest error first.
    n, sizes = len(table), ties.size().to_numpy()
    k = np.arange(1, n + 1)
    # A group leads if one of its entries is chosen, and none of the entries ahead of it is.
    none_ahead = stats.hypergeom.pmf(0, n, sizes.cumsum() - sizes, k[:, None])
    none_ahead_or_in_it = stats.hypergeom.pmf(0, n, sizes.cumsum(), k[:, None])
    return pd.Series((none_ahead - none_ahead_or_in_it) @ ties.mean().to_numpy(), index=k)


def _places(errors: pd.Series) -> pd.Series:
    return errors.rank(method="min").astype(int)


def _could_be_best(wrong: pd.DataFrame) -> list:
    if len(wrong.columns) == 1:
        return list(wrong.columns)
    with warnings_silenced():  # It is no surprise here if all the entries are the same.
        return best_set(Predictions.from_scores(~wrong, higher_is_better=True)).candidates
