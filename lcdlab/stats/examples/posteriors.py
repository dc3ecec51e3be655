"""The posteriors for one test set."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lcdlab.results.examples.marked import MarkedSet
from lcdlab.stats.core.posteriors import PosteriorTask, t_posterior, without_spread
from lcdlab.stats.examples.base import MODELS
from lcdlab.stats.examples.default import default_for_examples
from lcdlab.stats.examples.jackknife import JACKKNIFE, reach_of
from lcdlab.stats.wording.probabilities import Posterior
from lcdlab.stats.wording.working import Step, figure


def model_for_examples(marked: MarkedSet) -> tuple[str, Callable[[PosteriorTask], Posterior]]:
    """The method that prepares the numbers, and the model that takes them."""
    if marked.checked or marked.periods is not None:
        return default_for_examples(marked, alone=False).name, jackknife_posterior
    if marked.has_runs or not marked.metric.is_mean:
        if JACKKNIFE.fits(marked):
            return "jackknife", jackknife_posterior
        return "bootstrap", bootstrap_posterior
    if marked.is_right_or_wrong and marked.clusters is None:
        return "mcnemar", dirichlet_posterior
    return "paired", t_posterior


def dirichlet_posterior(task: PosteriorTask) -> Posterior:
    a, b = task.analysis.values.astype(float)
    counts = np.array([np.sum(a > b), np.sum(a == b), np.sum(a < b)])
    shares = task.rng.dirichlet(counts + 0.5, task.n_draws)
    differences = shares[:, 0] - shares[:, 2]
    return task.answer(
        task.shares_of(differences),
        draws=differences,
        method="Dirichlet posterior",
        target=MODELS,
        assumptions=f"{task.independent}, and a prior of half an example of each outcome",
        steps=(
            Step(
                "counts",
                "Count the examples on which A minus B is 1, 0 and -1.",
                r", \quad ".join(map(str, counts)),
            ),
            Step(
                "prior",
                "Add a half to each count, which is Jeffreys' prior. The posterior of the three "
                "true shares is the Dirichlet distribution with these parameters.",
                r", \quad ".join(map(str, counts + 0.5)),
            ),
            Step(
                "draws",
                f"Draw from it {task.n_draws:,} times. The first share minus the last gives "
                "the posterior of the true difference.",
                "",
            ),
            task.cut,
        ),
    )


def jackknife_posterior(task: PosteriorTask) -> Posterior:
    """The distribution whose middle 95% is the default 95% interval, and so on for each level."""
    result, marked = task.estimate(), task.analysis.layout
    if result.is_estimate_only:
        reason = (*task.analysis.notes, *result.notes)[-1]
        raise ValueError(f"There is no posterior for these results. {reason}")
    method: Any = task.analysis.method
    gap = method.sensitivity(task.analysis.values, marked)
    reach, _ = reach_of(gap, marked)
    differences = np.clip(reach.end(task.rng.normal(size=task.n_draws)), *gap.limits)
    how = (
        f"The {method.title} gives a bound on A's score minus B's at every level of confidence. "
        f"Draw the level at random {task.n_draws:,} times, and take that bound."
    )
    return _from_draws(
        task, differences, f"{method.label.removeprefix('padded ')} posterior", Step("draws", how)
    )


def bootstrap_posterior(task: PosteriorTask) -> Posterior:
    """For a metric such as the median, which the jackknife does not fit."""
    result, marked = task.estimate(), task.analysis.layout
    if result.no_spread:
        return without_spread(task, result)
    a, b = task.analysis.values[:, 1:]
    estimate, differences = result.estimate, a - b
    how = (
        "Draw the test set again from itself, as the paired bootstrap does, "
        f"{len(differences):,} times. Each time, take A's score minus B's."
    )
    if marked.clusters is not None:
        # The spread is itself estimated from g clusters, which turns a normal shape into a t.
        g = marked.n_units
        stretch = np.sqrt(g / task.rng.chisquare(g - 1, len(differences)))
        differences = estimate + stretch * (differences - estimate)
        how += f" With {g} clusters, widen their spread as Student's $t$ does."
    return _from_draws(task, differences, "bootstrap posterior", Step("resample", how))


def _from_draws(task: PosteriorTask, differences: np.ndarray, method: str, how: Step) -> Posterior:
    marked = task.analysis.layout
    things = "two training recipes" if marked.has_runs else "two fitted models"
    things = "two, a fitted model and a training recipe" if marked.with_one_run else things
    runs = ", that the runs' scores are roughly normal" if marked.has_runs else ""
    spread = rf"\text{{mean}} = {figure(differences.mean())}, \quad s = {figure(differences.std())}"
    stands_in = "Their distribution stands in for the posterior under a flat prior."
    return task.answer(
        task.shares_of(differences),
        draws=differences,
        method=method,
        target=f"the difference in true score of these {things}",
        assumptions=f"{task.independent}{runs}, and a flat prior",
        steps=(how, Step("posterior", stands_in, spread), task.cut),
    )
