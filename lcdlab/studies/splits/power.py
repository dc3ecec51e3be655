"""How a test's power grows with the size of the data set."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pandas as pd

from lcdlab.checks import check_counts
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.studies.loop import in_turn
from lcdlab.studies.result import with_target
from lcdlab.studies.splits.audit import audit


def power_curve(
    learners: Mapping[Any, Any],
    *,
    sizes: Sequence[int] = (100, 200, 400, 800, 1600),
    n_trials: int = 500,
    rng: Seed = None,
    **options: Any,
) -> pd.DataFrame:
    """`audit` at each of several data set sizes.

    Parameters
    ----------
    learners : mapping
        Two ``{name: classifier}``. The rejection rate is power only if they really differ.
    sizes : sequence of int, default (100, 200, 400, 800, 1600)
        The sizes of the data sets.
    n_trials : int, default 500
        The number of data sets of each size.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.
    **options
        Passed to `audit`.

    Returns
    -------
    DataFrame
        The audits' tables, indexed by (n, method), with each one's target.

    Examples
    --------
    >>> import lcdlab as lab
    >>> unequal = lab.twins("naive_bayes", handicap="abde")
    >>> table = lab.power_curve(unequal, sizes=[100, 800], n_trials=50, target_draws=20, rng=0)
    >>> power = table["rejection_rate"]
    >>> bool(power[100, "paired"] < power[800, "paired"])
    True
    """
    checked = check_counts("sizes", sizes, least=2)
    if isinstance(options.get("cv"), Mapping):
        raise ValueError("power_curve takes one design as cv. Call it once for each.")
    runs = {
        n: partial(audit, learners, n=n, n_trials=n_trials, rng=seed, **options)
        for n, seed in zip(checked, draw_seeds(rng, len(checked)), strict=True)
    }
    audits = in_turn(runs, "sizes before n = {:,}")
    return pd.concat({n: with_target(result) for n, result in audits.items()}, names=["n"])
