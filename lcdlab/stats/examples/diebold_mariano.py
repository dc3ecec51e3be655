"""The default for a test set in time order: Diebold and Mariano's test, with the padding."""

from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.method import register
from lcdlab.stats.examples.jackknife import Jackknife, JackknifeInterval

STEADY = "on average over a long time in which nothing changes for good"


class DieboldMariano(Jackknife):
    """Diebold and Mariano's test: the difference, over a standard error that allows for time order.

    The variance comes from the slowest cosine waves, each with equal weight, as in `drift`. The
    rest is as in `Jackknife`, so it takes any smooth metric, and several runs.

    References
    ----------
    The number of waves and the allowance for a long memory are lcdlab's own, and rest on its audit.

    .. [1] SciPy, ``scipy.fft.dct``, gives the waves.
    .. [2] statsmodels, ``OLS.fit(cov_type="HAC")``, estimates the same variance in another way.
    """

    name = "diebold_mariano"
    title = "Diebold-Mariano test"
    target = f"the difference in true score of these two models, {STEADY}"
    needs = "examples in time order"
    in_full = "Diebold-Mariano tests, with a variance from the slowest cosine waves"
    caveat = "the tests are approximate, and too sure if one spell holds a tenth of the examples"

    def fits(self, marked: MarkedSet) -> bool:
        return marked.periods is not None

    def details(self, marked: MarkedSet) -> str:
        runs = " and allowing for the spread of the runs" if marked.has_runs else ""
        return f"leaving out blocks of time in turn{runs}"


class DieboldMarianoInterval(JackknifeInterval, DieboldMariano):
    """One model's interval, by the method of `DieboldMariano`, which names the source."""

    title = "Diebold-Mariano interval"
    target = f"this model's true score, {STEADY}"


DIEBOLD_MARIANO = register(DieboldMariano())
DIEBOLD_MARIANO_INTERVAL = register(DieboldMarianoInterval())
