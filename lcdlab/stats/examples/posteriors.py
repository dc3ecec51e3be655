"""Two posteriors for one test set: from counts of right and wrong, and from the bootstrap."""

import numpy as np

from lcdlab.stats.core.posteriors import PosteriorTask, without_spread
from lcdlab.stats.examples.base import MODELS
from lcdlab.stats.wording.probabilities import Posterior
from lcdlab.stats.wording.working import Step, figure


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


def bootstrap_posterior(task: PosteriorTask) -> Posterior:
    result, marked = task.estimate(), task.analysis.layout
    if result.no_spread:
        return without_spread(task, result)
    a, b = task.analysis.values[:, 1:]
    differences = a - b
    resample = "Draw the test set again from itself, by whole clusters if there are any"
    steps = [
        Step("resample", f"{resample}, {len(a):,} times. Each time, take A's score minus B's.", "")
    ]
    if marked.has_runs:
        steps.append(
            Step("runs", "Each score also moves by the uncertainty in the mean of its runs.", "")
        )
    if marked.clusters is not None:
        # The spread is itself estimated from g clusters, which turns a normal shape into a t.
        g = marked.n_units
        stretch = np.sqrt(g / task.rng.chisquare(g - 1, len(differences)))
        differences = result.estimate + stretch * (differences - result.estimate)
        steps.append(
            Step("clusters", f"With {g} clusters, widen their spread as Student's $t$ does.", "")
        )
    spread = rf"d = {figure(result.estimate)}, \quad \mathrm{{se}} = {figure(result.stderr)}"
    steps.append(
        Step(
            "posterior",
            "Their distribution stands in for the posterior under a flat prior.",
            spread,
        )
    )
    things = "two training recipes" if marked.has_runs else "two fitted models"
    things = "two, a fitted model and a training recipe" if marked.with_one_run else things
    runs = ", that the runs' scores are roughly normal" if marked.has_runs else ""
    return task.answer(
        task.shares_of(differences),
        draws=differences,
        method="bootstrap posterior",
        target=f"the difference in true score of these {things}",
        assumptions=(
            f"{task.independent}{runs}, that this test set resembles the population, and a "
            "flat prior"
        ),
        steps=(*steps, task.cut),
    )
