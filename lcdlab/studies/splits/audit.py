"""The audit: apply a test to many fresh data sets, and count how often it is wrong."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from lcdlab.checks import check_choice, check_confidence, check_count
from lcdlab.data.world import DEFAULT_WORLD
from lcdlab.fitting.evaluating import check_learners
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.studies.loop import in_turn
from lcdlab.studies.methods import named_methods
from lcdlab.studies.splits.designs import Audits, share_out
from lcdlab.studies.splits.judging import Judge, judge_for, usual_methods
from lcdlab.studies.splits.run import AuditRun
from lcdlab.studies.splits.target import TARGETS
from lcdlab.studies.splits.trials import Trials
from lcdlab.studies.splits.worlds import World, check_suits


def audit(
    learners: Mapping[Any, Any],
    *,
    world: World = DEFAULT_WORLD,
    n: int = 300,
    cv: Any = 10,
    methods: Any = None,
    confidence: float = 0.95,
    n_trials: int = 2000,
    target: str = "algorithm",
    target_draws: int = 500,
    rng: Seed = None,
    n_jobs: int | None = None,
) -> Any:
    """Compare two learners on many fresh data sets, and count how often each method is wrong.

    Parameters
    ----------
    learners : mapping
        Two ``{name: estimator}``, such as ``twins("naive_bayes")``. With just one, the intervals
        for its own error are audited.
    world : LCD or Population, optional
        Where the data sets come from. On a `Population`, regressors are scored by squared error.
    n : int, default 300
        The size of each data set.
    cv : int, splitter, list of (train, test) or mapping, default 10
        As in `evaluate`. `n` times the number of splits can be at most 60 million.
        ``{label: cv}`` audits several designs, each with those of the methods that fit it.
    methods : sequence or mapping, optional
        Each is a name that `compare` takes, or a function of the two learners' fold errors that
        returns (low, high) for the first minus the second. A function is passed `confidence` and
        `test_train_ratio` if it accepts them. ``{label: method}`` chooses the rows' names. For one
        learner, the names are those of `interval`, and a function is given one array. By default
        they are the three textbook t tests and `compare`'s default, or whatever fits if those do
        not or there is one learner.
    confidence : float, default 0.95
        The level that the methods promise.
    n_trials : int, default 2000
        The number of data sets, up to 10 million, or 60 million divided by the number of methods.
        An interrupt, or a worker that keeps dying, returns the trials that have finished.
    target : {"algorithm", "fold_models", "model"}, default "algorithm"
        What an interval should hold: the expected true error at the design's training size; the
        mean true error of that trial's fold models; or the true error of the model fitted on all
        of that trial's data, or for a holdout on its training part. The last two are slower.
        For twins on a `Population`, their truth is a mean over at least 20,000 tosses of the coins.
    target_draws : int, default 500
        The number of further data sets from which the algorithms' target is estimated. Each model
        is tested on at least 2,000 fresh examples.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.
    n_jobs : int, optional
        The number of joblib workers. It does not change the result.

    Returns
    -------
    Audit
        For several designs, a mapping of them, whose `table` is indexed by (design, method).

    See Also
    --------
    studies.audit_examples, studies.audit_datasets : The same for `Predictions` and a `Benchmark`.

    Notes
    -----
    For `twins` the default target is exactly zero, so every rejection is a false alarm.

    Examples
    --------
    >>> import lcdlab as lab
    >>> rates = lab.audit(lab.twins("naive_bayes"), n_trials=400, rng=0).table["rejection_rate"]
    >>> bool(rates["corrected"] < rates["paired"])
    True
    """
    trials = checked_trials(learners, world, n, cv, target)
    start = partial(AuditRun, n_trials=n_trials, target_draws=target_draws)
    check_confidence(confidence)
    if not isinstance(cv, Mapping):
        return start(trials, judges_for(methods, trials, confidence), rng=rng).finish(n_jobs)

    # Every design starts from one seed, and all are checked before the first is run.
    seed = rng if isinstance(rng, int) else draw_seeds(rng, 1)[0]
    designs = {label: replace(trials, cv=_reusable(each)) for label, each in cv.items()}
    runs = {}
    for label, share in share_out(methods, designs).items():
        run = start(designs[label], judges_for(share, designs[label], confidence), rng=seed)
        runs[label] = partial(run.finish, n_jobs)
    return Audits(in_turn(runs, "designs before {!r}"))


def judges_for(methods: Any, trials: Trials, confidence: float) -> list[Judge]:
    named = named_methods(usual_methods(trials) if methods is None else methods)
    return [judge_for(name, method, trials, confidence) for name, method in named.items()]


def checked_trials(
    learners: Mapping[Any, Any], world: World, n: int, cv: Any, target: str = "algorithm"
) -> Trials:
    check_learners(learners, needs_classifiers=False)
    if len(learners) > 2:
        raise ValueError(
            f"An audit takes one learner or two learners, not {len(learners)}. "
            "Try twins('naive_bayes')."
        )
    check_choice("target", target, TARGETS)
    check_suits(world, learners, n := check_count("n", n, least=2))
    return Trials(learners, world, n, _reusable(cv), target)


def _reusable(cv: Any) -> Any:
    return list(cv) if isinstance(cv, Iterator) else cv
