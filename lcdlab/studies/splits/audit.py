"""The audit: apply a test to many fresh data sets, and count how often it is wrong."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from lcdlab.checks import check_choice, check_count, check_counts, warn
from lcdlab.data.world import DEFAULT_WORLD
from lcdlab.fitting.evaluating import check_learners
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.running import is_dead_worker, progress
from lcdlab.studies.result import Audit, Audits, with_target
from lcdlab.studies.splits.judging import named_methods, record_of
from lcdlab.studies.splits.run import T_TESTS, AuditRun, fitting_names
from lcdlab.studies.splits.target import TARGETS
from lcdlab.studies.splits.trials import Trials
from lcdlab.studies.splits.worlds import World, check_suits


def audit(
    learners: Mapping[Any, Any],
    *,
    world: World = DEFAULT_WORLD,
    n: int = 300,
    cv: Any = 10,
    methods: Any = T_TESTS,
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
        they are the three t tests, or whatever fits if those do not or there is one learner.
    confidence : float, default 0.95
        The level that the methods promise.
    n_trials : int, default 2000
        The number of data sets, up to 10 million. An interrupt, or a worker that keeps dying,
        returns the trials that have finished.
    target : {"algorithm", "fold_models", "model"}, default "algorithm"
        What an interval should hold: the expected true error at the design's training size; the
        mean true error of that trial's fold models; or the true error of the model fitted on all
        of that trial's data, or for a holdout on its training part. The last two are slower.
    target_draws : int, default 500
        The number of further data sets from which the algorithms' target is estimated.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.
    n_jobs : int, optional
        The number of joblib workers. It does not change the result.

    Returns
    -------
    Audit
        For several designs, a mapping of them, whose `table` is indexed by (design, method).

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
    if isinstance(cv, Mapping) and not isinstance(rng, int):
        (rng,) = draw_seeds(rng, 1)
    start = partial(
        AuditRun, confidence=confidence, n_trials=n_trials, target_draws=target_draws, rng=rng
    )
    trials = checked_trials(learners, world, n, cv, target)
    if not isinstance(cv, Mapping):
        return _finish(start(trials, methods=methods), n_jobs)

    designs = {label: replace(trials, cv=_reusable(each)) for label, each in cv.items()}
    fitting = _share_out(methods, designs)
    runs = {label: start(designs[label], methods=fitting[label]) for label in designs}
    return Audits(_in_turn(runs, lambda run: _finish(run, n_jobs), "designs before {!r}"))


def _share_out(methods: Any, designs: Mapping[Any, Trials]) -> dict[Any, Any]:
    """The methods that fit each design. No design and no method may be left out."""
    if not designs:
        raise ValueError("cv lists no designs. Try cv={'5-fold': 5, '10-fold': 10}.")
    if methods is T_TESTS:
        return dict.fromkeys(designs, methods)
    named, shares = named_methods(methods), {}
    for label, trials in designs.items():
        names = fitting_names(trials)
        fitting = {key: each for key, each in named.items() if callable(each) or each in names}
        # Given them all, a design that none fits says what it would take.
        shares[label] = fitting or named
    for key, method in named.items():
        if not any(key in share for share in shares.values()):
            record_of(method, next(iter(designs.values())))
    return shares


def _in_turn(tasks: Mapping[Any, Any], run: Callable[[Any], Audit], kept: str) -> dict[Any, Audit]:
    """One audit after another. An interrupt keeps those that have begun to give results."""
    audits: dict[Any, Audit] = {}
    for label, task in tasks.items():
        try:
            audits[label] = run(task)
        except BaseException as error:
            if not audits or not (isinstance(error, KeyboardInterrupt) or is_dead_worker(error)):
                raise
            warn(f"Interrupted: keeping the {kept.format(label)}.")
            break
        if audits[label].interrupted:
            break
    return audits


def _finish(run: AuditRun, n_jobs: int | None) -> Audit:
    n_trials = run.n_trials
    try:
        with closing(run.steps(n_jobs)) as steps, progress(total=run.total, unit="data set") as bar:
            for done in steps:
                bar.update(done)
    except KeyboardInterrupt:
        if not run.n_finished:
            raise
        warn(f"Interrupted: keeping the {run.n_finished:,} of {n_trials:,} trials that finished.")
    except Exception as error:
        if not (run.n_finished and is_dead_worker(error)):
            raise
        warn(
            f"A worker died, perhaps for lack of memory: keeping the {run.n_finished:,} of "
            f"{n_trials:,} trials that finished."
        )
    return run.result()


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
    audits = _in_turn(
        {n: (n, seed) for n, seed in zip(checked, draw_seeds(rng, len(checked)), strict=True)},
        lambda task: audit(learners, n=task[0], n_trials=n_trials, rng=task[1], **options),
        "sizes before n = {:,}",
    )
    return pd.concat({n: with_target(result) for n, result in audits.items()}, names=["n"])
