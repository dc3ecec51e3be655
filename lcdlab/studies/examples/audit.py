"""Auditing the methods for one test set: draw many test sets, and hold each result to the truth."""

from collections.abc import Generator, Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from lcdlab.checks import check_confidence, check_count
from lcdlab.data.clusters import draw_clustered_bits
from lcdlab.data.patterns import encode
from lcdlab.data.true_scores import answers_by_code, true_score
from lcdlab.data.world import LCD, check_world, draw_bits
from lcdlab.metrics.catalogue import find_metric
from lcdlab.metrics.metric import ERROR_RATE
from lcdlab.randomness import Seed, draw_streams
from lcdlab.results import Predictions
from lcdlab.stats.core.estimate import ROUNDING
from lcdlab.studies.loop import run_trials
from lcdlab.studies.methods import by_method, named_methods, try_methods
from lcdlab.studies.result import Audit, Target
from lcdlab.text import counted

MAX_TRIALS = 100_000
MAX_EXAMPLES = 1_000_000
MAX_ANSWERS = 50_000_000


def audit_examples(
    models: Mapping[Hashable, Any],
    *,
    world: LCD,
    metric: str = "error",
    n: int | Sequence[int] = 300,
    methods: Any = None,
    n_runs: int = 1,
    n_trials: int = 200,
    n_resamples: int = 999,
    confidence: float = 0.95,
    rng: Seed = None,
) -> Audit:
    """Measure how often the methods for `Predictions` are wrong, on many fresh test sets.

    Parameters
    ----------
    models : mapping
        One fitted model, to audit `interval`, or two, to audit `compare`. In place of a model, a
        list of fitted models stands for all the training runs that its recipe could give.
    world : LCD
        Where the test sets come from, with up to 15 irrelevant attributes.
    metric : str, default "error"
        As in `Predictions`.
    n : int or sequence of int, default 300
        The size of each test set, or the sizes of its clusters. A cluster is several readings
        of one display, each of which repeats about nine in ten of the display's attributes.
    methods : str, function, sequence or mapping, optional
        Each is a name that `compare` or `interval` takes, or a function that takes a `Predictions`
        and returns an `Estimate` or (low, high). ``{label: method}`` chooses the rows' names.
        By default, the default method.
    n_runs : int, default 1
        How many runs each test set gets from each list of models, drawn with replacement.
    n_trials, n_resamples : int
        The number of test sets, up to 100,000, and the resamples of each.
    confidence : float, default 0.95
        The level that the methods promise.
    rng : int or numpy.random.Generator, optional
        The seed. One seed gives one result.

    Returns
    -------
    Audit
        An interrupt returns the trials that have finished.

    See Also
    --------
    audit, audit_datasets : The same for `Scores` and for a `Benchmark`.

    Notes
    -----
    A test set with one class has no F1 or AUC, so no method can be tried on it. It is no trial,
    and the result says how many there were.

    Examples
    --------
    >>> import lcdlab as lab
    >>> world = lab.LCD(n_irrelevant=2)
    >>> small, large = world.sample(20, rng=0), world.sample(500, rng=1)
    >>> models = {len(d): lab.studies.NaiveBayes().fit(d.X, d.y) for d in (small, large)}
    >>> result = lab.studies.audit_examples(models, world=world, n_trials=50, rng=0)
    >>> bool(result.table.loc["default", "coverage"] > 0.9)
    True
    """
    check_world(world)
    check_count("n_trials", n_trials, most=MAX_TRIALS)
    check_count("n_runs", n_runs, most=1000)
    sizes = np.array([check_count("n", size) for size in np.ravel(n).tolist()])
    n_examples = check_count("n", sizes.sum(), least=2, most=MAX_EXAMPLES)
    pools, methods, found = _pools(models, world), named_methods(methods), find_metric(metric)
    for_test_sets, for_methods = draw_streams(rng, 2)
    options = {"confidence": check_confidence(confidence), "n_resamples": n_resamples}

    codes = np.arange(2**world.n_attributes)
    answers = {
        name: [answers_by_code(model, found, codes, world.n_attributes) for model in pool]
        for name, pool in pools.items()
    }
    needs_both_classes = found.by_class or found.takes == "probabilities"

    def chunks() -> Generator[list[np.ndarray | None], None, None]:
        for _ in range(n_trials):
            y, predicted, clusters = _draw(world, n, answers, n_runs, for_test_sets)
            if needs_both_classes and not np.ptp(y):
                yield [None]
            else:
                results = Predictions(y, predicted, metric=metric, clusters=clusters)
                yield [try_methods(methods, results, rng=for_methods, **options)]

    target = _target(pools, world, metric)
    drawn: list[np.ndarray | None] = []
    interrupted = run_trials(chunks(), drawn.extend, n_trials=n_trials, unit="test set")
    trials = [trial for trial in drawn if trial is not None]
    if not trials:
        raise ValueError(f"No test set had both classes, so none has a {found.name}. Raise n.")
    n_skipped = len(drawn) - len(trials)
    skipped = f"Left out: {counted(n_skipped, 'test set')} with one class, and so no {found.name}."
    return Audit(
        names=tuple(pools),
        metric=found.name,
        n=n_examples,
        confidence=confidence,
        target=target,
        verdicts=by_method(methods, trials),
        samples=f"test sets of {n_examples:,} examples",
        in_points=found.name == ERROR_RATE,
        notes=(skipped,) if n_skipped else (),
        interrupted=interrupted,
    )


def _pools(models: Any, world: LCD) -> dict[Hashable, Sequence[Any]]:
    """Each name's training runs. A lone model is a pool of one."""
    if not isinstance(models, Mapping) or len(models) not in (1, 2):
        raise ValueError("models needs one or two fitted models, as in {'svm': svm, 'tree': tree}.")
    pools = {name: m if isinstance(m, list | tuple) else [m] for name, m in models.items()}
    if not all(pools.values()):
        raise ValueError("A list of training runs needs at least one fitted model.")
    if sum(map(len, pools.values())) * 2**world.n_attributes > MAX_ANSWERS:
        raise ValueError(
            f"These models have over {MAX_ANSWERS:,} answers on this world's patterns. Use fewer "
            "models, or fewer irrelevant attributes."
        )
    return dict(pools)


def _target(pools: Mapping[Hashable, Sequence[Any]], world: LCD, metric: str) -> Target:
    """The first pool's mean true score, minus the second's if there is one."""
    scores = [np.mean([true_score(m, world, metric) for m in pool]) for pool in pools.values()]
    truth = float(scores[0] - sum(scores[1:]))
    # Twins' true scores are sums in different orders, so they are equal only up to rounding.
    truth = 0.0 if abs(truth) < ROUNDING else truth
    quantity = "true" if len(pools) == 1 else "true difference in"
    value = f"{truth:.4g}" if truth else "exactly 0"
    return Target(value=truth, sentence=f"The {quantity} {find_metric(metric).name} is {value}.")


def _draw(
    world: LCD, n: Any, answers: dict[Hashable, list], n_runs: int, rng: np.random.Generator
) -> tuple[np.ndarray, dict[Hashable, Any], np.ndarray | None]:
    """One test set's labels, the models' answers on it, and its clusters."""
    if np.ndim(n):
        bits, digit, clusters = draw_clustered_bits(world, n, rng)
    else:
        (bits, digit), clusters = draw_bits(world, n, rng), None
    codes = encode(np.where(bits, 1, -1))
    predicted = {}
    for name, pool in answers.items():
        runs = rng.integers(len(pool), size=n_runs if len(pool) > 1 else 1)
        predicted[name] = {run: pool[pick][codes] for run, pick in enumerate(runs)}
    return (digit == 0).astype(int), predicted, clusters
