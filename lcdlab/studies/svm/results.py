"""The five tables of the SVM experiment, each beside its truth and the reference figures."""

from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import check_choice
from lcdlab.data import LCD, Dataset
from lcdlab.results import Scores
from lcdlab.stats import Estimate, error_interval, mean_interval, paired_t, unpaired_t
from lcdlab.studies.svm.fitting import Setting
from lcdlab.text import level, listed

TITLES = {
    "true_error": "Training error and true error of each SVM fitted on the whole data set",
    "holdout": "Holdout error; truth: the true error of the model fitted on the training part",
    "cv": "Cross-validation error; truth: the mean true error of the fold models",
    "unpaired": "Difference of means, SVM minus baseline; truth: the fold models' difference",
    "paired": "Paired t, SVM minus baseline; truth: the fold models' difference",
}
REFERENCE_BASELINE = (16, 64)
_REFERENCE_COLUMNS = {
    "holdout": ["holdout_error", "holdout_half_width"],
    "cv": ["cv_error", "cv_half_width"],
    "unpaired": ["difference", "unpaired_half_width"],
    "paired": ["difference", "paired_half_width"],
}


def svm_name(setting: Setting) -> str:
    return "C={:g} sigma2={:g}".format(*setting)


def reference_figures() -> pd.DataFrame:
    """The classroom experiment that this one repeats, as fractions."""
    with (files("lcdlab.studies.svm") / "reference.csv").open() as file:
        return pd.read_csv(file, index_col=["C", "sigma2"]) / 100


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SVMExperiment:
    """The result of `svm_experiment`: five tables, indexed by (C, sigma2), in fractions.

    Attributes
    ----------
    true_error, holdout, cv, unpaired, paired : DataFrame
        The five tables. The last two hold differences from the baseline, and have no row for it.
    truth : DataFrame
        The targets of the `holdout` and `cv` estimates.
    scores, holdout_scores : Scores
        The errors on the folds and on the holdout split, for `compare` and its relatives.
    world, population, data, baseline, confidence
        What the experiment used.

    Examples
    --------
    >>> import lcdlab as lab
    >>> run = lab.svm_experiment(n=300, population_size=2000, C=[4, 16], sigma2=[64], rng=0)
    >>> run.scores.learners
    ['C=4 sigma2=64', 'C=16 sigma2=64']
    """

    world: LCD
    population: Dataset
    data: Dataset
    true_error: pd.DataFrame
    truth: pd.DataFrame
    scores: Scores
    holdout_scores: Scores
    baseline: Setting
    confidence: float

    @cached_property
    def holdout(self) -> pd.DataFrame:
        wrong = np.array([outcome for (outcome,) in (self.holdout_scores.outcomes or {}).values()])
        result = error_interval(
            wrong.sum(axis=1), wrong.shape[1], method="normal", confidence=self.confidence
        )
        return _as_table(result, self.truth.index)

    @cached_property
    def cv(self) -> pd.DataFrame:
        result = mean_interval(self._fold_errors.to_numpy(), confidence=self.confidence)
        return _as_table(result, self.truth.index)

    @cached_property
    def unpaired(self) -> pd.DataFrame:
        return self._against_baseline(unpaired_t)

    @cached_property
    def paired(self) -> pd.DataFrame:
        return self._against_baseline(paired_t)

    @property
    def baseline_name(self) -> str:
        """The baseline as `scores` calls it."""
        return svm_name(self.baseline)

    def against(self, baseline: Setting) -> "SVMExperiment":
        """The same fits, compared with another baseline.

        Parameters
        ----------
        baseline : (C, sigma2)
            A point of the grid.

        Returns
        -------
        SVMExperiment

        Examples
        --------
        >>> import lcdlab as lab
        >>> run = lab.svm_experiment(n=300, population_size=2000, C=[4, 16], sigma2=[64], rng=0)
        >>> run.against((4, 64)).baseline_name
        'C=4 sigma2=64'
        """
        return replace(self, baseline=checked_baseline(baseline, self.truth.index))

    def beside(self, table: str) -> pd.DataFrame:
        """One of the five tables, with the true value of its own target and the reference figure.

        The reference's half-widths for differences exist only against its baseline, (16, 64).

        Parameters
        ----------
        table : {"true_error", "holdout", "cv", "unpaired", "paired"}

        Returns
        -------
        DataFrame

        Examples
        --------
        >>> import lcdlab as lab
        >>> run = lab.svm_experiment(n=300, population_size=2000, C=[4, 16], sigma2=[64], rng=0)
        >>> run.beside("cv").columns.tolist()
        ['estimate', 'half_width', 'truth', 'covered', 'reference', 'reference_half_width']
        """
        check_choice("table", table, TITLES)
        own, reference = getattr(self, table), reference_figures()
        if table == "true_error":
            return own.join(reference[own.columns].add_prefix("reference_").reindex(own.index))
        quoted = reference[_REFERENCE_COLUMNS[table]]
        quoted = quoted.set_axis(["reference", "reference_half_width"], axis=1)
        if table in self.truth:
            truth = self.truth[table]
        else:
            truth = self.truth["cv"].drop(self.baseline) - self.truth["cv"][self.baseline]
            if self.baseline != REFERENCE_BASELINE:
                gap = reference["cv_error"] - reference["cv_error"].get(self.baseline, np.nan)
                quoted = quoted.assign(reference=gap, reference_half_width=np.nan)
        covered = (own["estimate"] - truth).abs() <= own["half_width"]
        return own.assign(truth=truth, covered=covered).join(quoted.reindex(own.index))

    def show(self, table: str) -> pd.DataFrame:
        """`beside(table)` for reading: in percent, to one decimal, with each interval as text.

        Parameters
        ----------
        table : {"true_error", "holdout", "cv", "unpaired", "paired"}

        Returns
        -------
        DataFrame

        Examples
        --------
        >>> import lcdlab as lab
        >>> run = lab.svm_experiment(n=300, population_size=2000, C=[4, 16], sigma2=[64], rng=0)
        >>> run.show("cv").columns.tolist()
        ['estimate', 'truth', 'covered', 'reference']
        """
        full = self.beside(table)
        if table == "true_error":
            return full.map(_percent).rename(columns=lambda name: name.replace("_", " "))
        columns = {
            "estimate": map(_percent, full["estimate"], full["half_width"]),
            "truth": map(_percent, full["truth"]),
            "covered": ("yes" if covered else "MISS" for covered in full["covered"]),
            "reference": map(_percent, full["reference"], full["reference_half_width"]),
        }
        return pd.DataFrame({name: list(cells) for name, cells in columns.items()}, full.index)

    def __repr__(self) -> str:
        tables = (f"{title}\n{self.show(name).to_string()}" for name, title in TITLES.items())
        return "\n\n".join([self._summary(), *tables])

    def _repr_html_(self) -> str:
        tables = (f"<h4>{title}</h4>{self.show(name).to_html()}" for name, title in TITLES.items())
        return "\n".join([f"<p>{self._summary()}</p>", *tables])

    def _summary(self) -> str:
        shifted = (
            ""
            if self.baseline == REFERENCE_BASELINE
            else "; its differences are moved to this baseline"
        )
        return (
            f"{len(self.data):,} examples from a population of {len(self.population):,}; "
            f"{self.scores.design}; baseline {self.baseline_name}.\n"
            f"Figures are in percent, with {level(self.confidence)} intervals. "
            f"The reference experiment used other data{shifted}."
        )

    @property
    def _fold_errors(self) -> pd.DataFrame:
        return self.scores.table.T.set_axis(self.truth.index)

    def _against_baseline(self, test: Any) -> pd.DataFrame:
        rivals, baseline = (
            self._fold_errors.drop(self.baseline),
            self._fold_errors.loc[self.baseline],
        )
        result = test(rivals.to_numpy(), baseline.to_numpy(), confidence=self.confidence)
        return _as_table(result, rivals.index)


def checked_baseline(baseline: Any, grid: pd.Index) -> Setting:
    if not isinstance(baseline, tuple | list) or tuple(baseline) not in list(grid):
        choices = listed((f"({C:g}, {sigma2:g})" for C, sigma2 in grid), "or")
        raise ValueError(
            f"baseline must be a (C, sigma2) of the grid: {choices}; not {baseline!r}."
        )
    return baseline[0], baseline[1]


def _as_table(result: Estimate, index: pd.Index) -> pd.DataFrame:
    # The margin itself, which near 0% is more than half of the clipped interval.
    margin = np.where(result.no_spread, result.half_width, result.terms["quantile"] * result.stderr)
    return pd.DataFrame({"estimate": result.estimate, "half_width": margin}, index)


def _percent(value: float, half_width: float = np.nan) -> str:
    if np.isnan(value):
        return ""
    return f"{100 * value:z.1f}" + ("" if np.isnan(half_width) else f" ± {100 * half_width:.1f}")
