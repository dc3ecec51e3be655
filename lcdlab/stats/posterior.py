"""The Bayesian view: how probable it is that a difference is large enough to matter."""

from collections.abc import Hashable
from typing import Any

from lcdlab.checks import check_count
from lcdlab.randomness import Seed, draw_streams
from lcdlab.results import Benchmark, Predictions, Results, Scores
from lcdlab.results.base import check_kind
from lcdlab.results.counters import known_to_be_results
from lcdlab.stats.choosing import choose_method, default_for_splits
from lcdlab.stats.core.analysis import prepare
from lcdlab.stats.core.margins import check_margin
from lcdlab.stats.core.posteriors import PosteriorTask, t_posterior
from lcdlab.stats.core.resampling import MAX_RESAMPLES, Resampling
from lcdlab.stats.datasets.posterior import signed_rank_posterior
from lcdlab.stats.datasets.wilcoxon import MAX_DATASETS
from lcdlab.stats.examples.posteriors import model_for_examples
from lcdlab.stats.splits.base import SHUFFLED_DATES
from lcdlab.stats.wording.probabilities import Posterior

DRAWS = 50_000


def posterior(
    results: Results,
    a: Hashable,
    b: Hashable,
    *,
    margin: float,
    method: str | None = None,
    n_draws: int | None = None,
    rng: Seed = None,
) -> Posterior:
    """The probabilities that `a` is better, that the two are equivalent, and that `b` is better.

    Parameters
    ----------
    results : Scores, Predictions or Benchmark
        Results whose rows are splits, examples or data sets.
    a, b : name
        Two of its learners.
    margin : float
        The largest difference that does not matter, in the metric's units: 0.01 for 1 point of
        error. Choose it before looking at the scores.
    method : {"corrected"}, optional
        For `Scores` of several splits, it gives the published Bayesian correlated t test. That is
        too sure where the learners seldom disagree, so it is not the default.
    n_draws : int, optional
        For the models that draw, up to a million. By default 50,000, or 9,999 for the bootstrap.
    rng : int or numpy.random.Generator, optional
        Their seed. One seed gives one result.

    Returns
    -------
    Posterior
        With `.a_better`, `.equivalent`, `.b_better` and `.explain()`. It prints as a sentence
        that says what was assumed, and `lcdlab.plots.posterior` draws it.

    Notes
    -----
    For `Scores` the posterior is a t distribution, as wide as `compare`'s. For `Predictions` it
    is a Dirichlet distribution if answers are right or wrong, a t distribution for other means
    and for clusters, and otherwise the distribution that gives `compare`'s default intervals. For
    a `Benchmark` it is the Bayesian signed-rank test, whose figures are about which outcome is the
    most common. They are neither confidence levels nor the chances on the next data set.

    References
    ----------
    The models for splits and for data sets are the Bayesian correlated t test, and the Bayesian
    signed-rank test of Benavoli and others (2014) [1]_.

    .. [1] baycomp, ``baycomp.CorrelatedTTest`` and ``baycomp.SignedRankTest``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> a = [0.81, 0.84, 0.79, 0.88, 0.83, 0.86, 0.80, 0.85, 0.82, 0.87]
    >>> b = [0.80, 0.81, 0.80, 0.85, 0.80, 0.85, 0.77, 0.85, 0.79, 0.85]
    >>> scores = lab.Scores({"a": a, "b": b}, higher_is_better=True, design=lab.Design.k_fold(10))
    >>> result = lab.posterior(scores, "a", "b", margin=0.01, method="corrected")
    >>> round(result.a_better, 3), round(result.equivalent, 3), round(result.b_better, 3)
    (0.866, 0.133, 0.001)
    """
    check_kind(results)
    results.check_complete([a, b])
    if n_draws is not None:
        check_count("n_draws", n_draws, most=MAX_RESAMPLES)
    if isinstance(results, Scores) and results.design.shuffles_dates and method is None:
        raise ValueError(SHUFFLED_DATES)
    if isinstance(results, Scores) and len(results.table) == 1:
        results = _as_test_set(results)

    if method is not None and not (method == "corrected" and isinstance(results, Scores)):
        raise ValueError(
            f"posterior takes only method='corrected', on Scores of several splits, and not "
            f"{method!r} on these results. Leave method out."
        )
    default, model = _model_for(results, a, b)
    method = method or default
    for_resamples, for_model = draw_streams(rng, 2)
    resampling = Resampling(n_draws or Resampling.n_resamples, for_resamples)
    analysis = prepare(results, choose_method(results, method, [a, b]).using(resampling), [a, b])
    margin = check_margin(margin, analysis)
    return model(PosteriorTask(analysis, margin, n_draws or DRAWS, for_model))


def _model_for(results: Results, a: Hashable, b: Hashable) -> tuple[str | None, Any]:
    """The method that prepares the numbers, and the model that takes them."""
    if isinstance(results, Benchmark):
        # Wilcoxon's doubts about scale apply here too, but its limit on size does not.
        return "wilcoxon" if len(results) <= MAX_DATASETS else "sign", signed_rank_posterior
    if isinstance(results, Scores):
        if results.design.time_ordered:
            raise ValueError(
                "posterior is for random splits, and these are in time order. Use compare with a "
                "margin, or a Predictions with time_ordered=True."
            )
        if results.design.has_extra_splits:
            made_for = default_for_splits(results.design, alone=False).name
            raise ValueError(
                "posterior needs ordinary splits, such as cv=10. These were made for "
                f"{made_for!r}, so use compare with a margin."
            )
        if results.test_train_ratio is None:
            raise ValueError(
                "posterior needs the splits' test_train_ratio (test size over training size: 1/9 "
                "for 10-fold). Give it to Scores."
            )
        return None, t_posterior
    return model_for_examples(results.layout([a, b]))


@known_to_be_results()
def _as_test_set(scores: Scores) -> Predictions:
    if scores.outcomes is None:
        raise ValueError(
            "posterior needs two or more splits, such as cv=10. For one test set, pass the models' "
            "answers as Predictions."
        )
    if scores.design.grouped:
        raise ValueError(
            "The examples of this one split come in groups, so they are not independent. Use "
            "several splits, or Predictions with clusters."
        )
    wrong = {name: splits[0] for name, splits in scores.outcomes.items()}
    return Predictions.from_scores(
        wrong, higher_is_better=False, metric=scores.metric, time_ordered=scores.design.time_ordered
    )
