"""Auditing the methods for one test set: draw many test sets, and hold each result to the truth."""

import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from lcdlab.checks import StatisticsWarning, check_confidence, check_count
from lcdlab.data.clusters import draw_clustered_bits
from lcdlab.data.patterns import encode
from lcdlab.data.true_scores import answers_by_code, true_score
from lcdlab.data.world import LCD, check_world, draw_bits
from lcdlab.metrics.catalogue import find_metric
from lcdlab.randomness import Seed, draw_streams
from lcdlab.results import Predictions
from lcdlab.running import progress
from lcdlab.stats import Estimate, compare, interval
from lcdlab.text import Shown, level

MAX_TRIALS = 100_000
MAX_EXAMPLES = 1_000_000
MAX_ANSWERS = 50_000_000
# Twins' true scores are sums in different orders, so they are equal only up to rounding.
ROUNDING = 1e-12


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ExamplesAudit(Shown):
    """The result of `audit_examples`.

    Attributes
    ----------
    truth : float
        The one model's true score, or the first model's minus the second's.
    table : DataFrame
        A row for each method. `coverage` is how often its interval held the truth.
        `rejection_rate` counts false alarms if the truth is zero, and is otherwise the power.
        `warned` is how often it gave a `StatisticsWarning`, and `silent_misses` how often it
        missed the truth without one.
    trials : DataFrame
        Each trial's result, by (method, trial). A test set with one class only has no trial.
    names, metric, n, confidence
        What was audited.

    Examples
    --------
    >>> import lcdlab as lab
    >>> world = lab.LCD(n_irrelevant=2)
    >>> data = world.sample(100, rng=0)
    >>> model = lab.studies.NaiveBayes().fit(data.X, data.y)
    >>> result = lab.studies.audit_examples({"bayes": model}, world=world, n_trials=20, rng=0)
    >>> abs(result.truth - lab.true_error(model, world)) < 1e-12
    True
    """

    names: tuple[Hashable, ...]
    metric: str
    n: int
    confidence: float
    truth: float
    trials: pd.DataFrame

    @cached_property
    def table(self) -> pd.DataFrame:
        trials = self.trials
        columns = {
            "coverage": trials["covered"],
            "rejection_rate": trials["rejected"],
            "mean_width": trials["high"] - trials["low"],
            "warned": trials["warned"],
            "silent_misses": (1 - trials["covered"]) * (1 - trials["warned"]),
        }
        by_method = pd.DataFrame(columns).groupby("method", sort=False)
        return by_method.mean().assign(n_trials=by_method.size())

    def _parts(self) -> tuple[str, pd.DataFrame, Iterable[str]]:
        n_trials = self.table["n_trials"].max()
        lead = (
            f"The {self.metric} of {' minus '.join(map(str, self.names))} on {n_trials:,} test "
            f"sets of {self.n:,} examples. The truth is {self.truth:.4g}."
        )
        rates = self.table[["coverage", "rejection_rate", "warned"]].dropna(axis=1, how="all")
        shown = rates.map(lambda rate: "" if np.isnan(rate) else f"{rate:.1%}").rename(
            columns={"rejection_rate": "power" if self.truth else "false alarms"}
        )
        luck = 2 * np.sqrt(self.confidence * (1 - self.confidence) / n_trials)
        note = (
            f"The promise is {level(self.confidence)} coverage. With this many test sets, a "
            f"method that keeps it may be up to {100 * luck:.1f} points off by luck."
        )
        return lead, shown.assign(**{"mean width": self.table["mean_width"]}), [note]


def audit_examples(
    models: Mapping[Hashable, Any],
    *,
    world: LCD,
    metric: str = "error",
    n: int | Sequence[int] = 300,
    methods: Sequence[str] | Mapping[str, Any] | None = None,
    n_runs: int = 1,
    n_trials: int = 200,
    n_resamples: int = 999,
    confidence: float = 0.95,
    rng: Seed = None,
) -> ExamplesAudit:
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
    methods : sequence of str, or mapping, optional
        The methods' names; by default, the default. A mapping may also hold functions of your
        own, which take a `Predictions` and return an `Estimate`.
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
    ExamplesAudit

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
    if not isinstance(models, Mapping) or len(models) not in (1, 2):
        raise ValueError("models needs one or two fitted models, as in {'svm': svm, 'tree': tree}.")
    pools = {name: m if isinstance(m, list | tuple) else [m] for name, m in models.items()}
    if sum(map(len, pools.values())) * 2**world.n_attributes > MAX_ANSWERS:
        raise ValueError(
            f"These models have over {MAX_ANSWERS:,} answers on this world's patterns. Use fewer "
            "models, or fewer irrelevant attributes."
        )

    found, codes = find_metric(metric), np.arange(2**world.n_attributes)
    scores = [np.mean([true_score(m, world, metric) for m in pool]) for pool in pools.values()]
    truth = float(scores[0] - sum(scores[1:]))
    truth = 0.0 if abs(truth) < ROUNDING else truth
    answers = {
        name: [answers_by_code(model, found, codes, world.n_attributes) for model in pool]
        for name, pool in pools.items()
    }

    for_test_sets, for_methods = draw_streams(rng, 2)
    options = {"confidence": check_confidence(confidence), "n_resamples": n_resamples}
    judges = _judges(methods, tuple(pools), options | {"rng": for_methods})
    rows: dict[tuple[str, int], dict[str, Any]] = {}
    for trial in progress(range(n_trials), unit="test set"):
        y, predicted, clusters = _draw(world, n, answers, n_runs, for_test_sets)
        if np.ptp(y) or not (found.by_class or found.takes == "probabilities"):
            results = Predictions(y, predicted, metric=metric, clusters=clusters)
            rows |= {
                (name, trial): _judged(judge, results, truth) for name, judge in judges.items()
            }
    if not rows:
        raise ValueError(f"No test set had both classes, so none has a {found.name}. Raise n.")
    index = pd.MultiIndex.from_tuples(rows, names=["method", "trial"])
    return ExamplesAudit(
        names=tuple(pools),
        metric=found.name,
        n=n_examples,
        confidence=confidence,
        truth=truth,
        trials=pd.DataFrame(rows.values(), index, dtype=float),
    )


def _judges(
    methods: Any, names: tuple[Hashable, ...], options: dict[str, Any]
) -> dict[str, Callable[[Predictions], Estimate]]:
    verb: Any = interval if len(names) == 1 else compare

    def judge(method: str | None, results: Predictions) -> Estimate:
        return verb(results, *names, method=method, **options)

    if not isinstance(methods, Mapping):
        listed = [methods] if isinstance(methods, str) else methods
        methods = {name: name for name in listed} if listed else {"default": None}
    return {name: m if callable(m) else partial(judge, m) for name, m in methods.items()}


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


def _judged(judge: Callable[..., Estimate], results: Predictions, truth: float) -> dict[str, Any]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", StatisticsWarning)
        result = judge(results)
    return {
        "estimate": result.estimate,
        "low": result.low,
        "high": result.high,
        "covered": None if result.low is None else result.covers(truth),
        "rejected": result.significant,
        "warned": any(issubclass(each.category, StatisticsWarning) for each in caught),
    }
