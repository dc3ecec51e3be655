"""The one tally, on trials small enough to count by hand, and through each kind of audit."""

import warnings

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats
from sklearn.model_selection import RepeatedKFold, ShuffleSplit

import lcdlab as lab
from lcdlab.stats.core.method import METHODS
from lcdlab.studies import Audit, NaiveBayes, audit_datasets, audit_examples, draw_benchmark
from lcdlab.studies.tally import tally, verdicts_from_ends

WORLD = lab.LCD(n_irrelevant=2)
MODELS = {n: NaiveBayes().fit((data := WORLD.sample(n, rng=0)).X, data.y) for n in (12, 300)}
WORLDS = draw_benchmark({"keen": 0.1, "dim": 0.5}, 200, rng=0)
UNEQUAL = lab.twins("naive_bayes", handicap="g")
AUDITS = {
    "splits": lambda **options: lab.audit(UNEQUAL, n=60, target_draws=20, **options),
    "examples": lambda **options: audit_examples(MODELS, world=WORLD, n_resamples=99, **options),
    "datasets": lambda **options: audit_datasets(WORLDS, **options),
}
every_kind = pytest.mark.parametrize("audit", AUDITS.values(), ids=AUDITS)


def in_rotation(*answers):
    """A method that gives each answer in turn. A large benchmark is the population itself."""
    turns = iter(answers * 1000)

    def method(*results):
        if len(results[0]) == len(WORLDS):
            return -1, 0
        answer = next(turns)
        return answer() if callable(answer) else answer

    return method


def test_the_tally_by_hand():
    ends = [(0, 2), (0.5, 1), (2, 3), (-2, -1), (-np.inf, np.inf), (np.nan, np.nan), (np.nan, 4)]
    row = tally(verdicts_from_ends(np.ones(7), *np.transpose(ends)), truth=1)
    coverage, rejections = (stats.binomtest(3, 7).proportion_ci(method="wilson"),) * 2
    assert row == pytest.approx(
        {"coverage": 3 / 7, "coverage_low": coverage.low, "coverage_high": coverage.high}
        | {"rejection_rate": 3 / 7, "rejection_low": rejections.low}
        | {"rejection_high": rejections.high, "wrong_way": 1 / 7, "mean_width": 4.5 / 4}
        | {"no_spread": 0, "no_interval": 2, "n_trials": 7}
    )


def test_an_end_that_is_the_truth_but_for_rounding_holds_it():
    ends = np.array([0.4 - 0.1, 0.3001])
    assert ends[0] > 0.3
    assert tally(verdicts_from_ends(ends, ends, 1), truth=0.3)["coverage"] == 0.5


@every_kind
def test_a_trial_with_no_interval_is_a_miss_and_names_no_winner(audit):
    methods = {
        "half": in_rotation((-1, 1), (np.nan, np.nan)),
        "never": in_rotation((None, None)),
        "unbounded": in_rotation((-1, 1), (-np.inf, np.inf)),
    }
    result = audit(methods=methods, n_trials=10, rng=0)
    assert type(result) is Audit
    columns = ["coverage", "no_interval", "rejection_rate", "n_trials"]
    assert result.table[columns].to_numpy().tolist() == [
        [0.5, 5, 0, 10],
        [0, 10, 0, 10],
        [1, 0, 0, 10],
    ]
    assert result.table.loc["unbounded", "mean_width"] == 2
    assert "half gave no interval in 5" in str(result)


@pytest.mark.parametrize("kind", ["examples", "datasets"])
def test_a_warned_trial_counts_like_any_other(kind):
    def warned_miss():
        warnings.warn("Doubtful.", lab.StatisticsWarning, stacklevel=1)
        return 5, 6

    method = in_rotation((-1, 1), (-1, 1), warned_miss, (5, 6))
    row = AUDITS[kind](methods=method, n_trials=8, rng=0).table.iloc[0]
    assert row[["coverage", "warned", "silent_misses"]].tolist() == [0.5, 0.25, 0.25]


def test_a_test_without_an_interval_has_no_coverage():
    row = AUDITS["examples"](methods="permutation", n_trials=5, rng=0).table.iloc[0]
    assert np.isnan(row["coverage"]) and row["no_interval"] == 5 and row["rejection_rate"] >= 0


@every_kind
def test_an_interrupt_keeps_the_finished_trials(audit):
    def interrupt():
        raise KeyboardInterrupt

    methods = {"default": None, "impatient": in_rotation(*[(-1, 1)] * 220, interrupt)}
    with pytest.warns(lab.StatisticsWarning, match="Interrupted"):
        cut = audit(methods=methods, n_trials=300, rng=0)
    assert cut.interrupted and 200 <= cut.n_trials <= 220 and "Interrupted" in str(cut)
    whole = audit(methods=[None], n_trials=300, rng=0).trials.loc["default"]
    assert cut.trials.loc["default"][list(whole)].equals(whole.iloc[: cut.n_trials])
    with pytest.raises(KeyboardInterrupt):
        audit(methods=in_rotation(interrupt), n_trials=5, rng=0)


def test_an_interrupt_keeps_the_finished_trials_of_many_rivals():
    fits = iter(range(2 * 2 * 3, -1, -1))

    class Impatient(NaiveBayes):
        def fit(self, X, y):
            if not next(fits):
                raise KeyboardInterrupt
            return super().fit(X, y)

    options = {"candidates": [2], "n_folds": 2, "rng": 0}
    with pytest.warns(lab.StatisticsWarning, match="3 of 9 trials"):
        cut = lab.many_rivals(Impatient(), n_trials=9, **options)
    assert cut.equals(lab.many_rivals(n_trials=3, **options))


@every_kind
@pytest.mark.parametrize("rate", ["coverage", "rejection_rate"])
def test_rates_draws_every_audit(audit, rate):
    table = audit(n_trials=20, rng=0).table
    ax = lab.plots.rates(table, rate=rate, ax=Figure().subplots())
    assert ax.containers[0].lines[0].get_ydata().tolist() == table[rate].tolist()
    assert [label.get_text() for label in ax.get_xticklabels()] == list(table.index)


def test_rates_draws_one_learners_coverage():
    table = audit_datasets(WORLDS.select(["keen"]), n_trials=20, rng=0).table
    assert lab.plots.rates(table, ax=Figure().subplots()).get_ylabel() == "coverage"
    with pytest.raises(ValueError, match="One learner has no rejection rate"):
        lab.plots.rates(table, rate="rejection_rate")


def test_rates_puts_each_method_under_its_own_design():
    designs = {10: 10, 1: ShuffleSplit(1), 52: RepeatedKFold(n_splits=2, n_repeats=5)}
    methods = ["paired", "mcnemar", "5x2cv"]
    table = lab.audit(lab.twins("naive_bayes"), cv=designs, methods=methods, n_trials=9).table
    ax = lab.plots.rates(table, ax=Figure().subplots())
    labels = [label.get_text() for label in ax.get_xticklabels()]
    under = [[labels[round(x)] for x in bars.lines[0].get_xdata()] for bars in ax.containers]
    assert under == [["10", "52"], ["1"], ["52"]]


STUDIES = {
    **{kind: lambda method, a=a: a(methods=[method], n_trials=2) for kind, a in AUDITS.items()},
    "power": lambda m: lab.power_curve(UNEQUAL, sizes=[60], methods=m, n_trials=2, target_draws=2),
    "rivals": lambda method: lab.many_rivals(candidates=[2], method=method, n_trials=2),
}


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_every_method_gives_a_result_or_a_refusal_that_names_it(study):
    refusals = {}
    names = {method.name for method in METHODS} | {"junk"}
    for name in names:
        try:
            study(name)
        except ValueError as error:
            refusals[name] = str(error)
    assert "junk" in refusals and len(refusals) < len(names)
    assert all(repr(name) in message for name, message in refusals.items())


@pytest.mark.parametrize("method", ["conservative_z", "nested_cv", "wald", "mcnemar", "5x2cv"])
def test_many_rivals_refuses_a_method_that_needs_more_than_fold_scores(method):
    with pytest.raises(ValueError, match=f"'{method}' needs .*'paired'"):
        lab.many_rivals(method=method)


@pytest.mark.parametrize(
    "study",
    [
        *AUDITS.values(),
        lambda rng: lab.audit(UNEQUAL, cv={"five": 5}, rng=rng),
        lambda rng: lab.power_curve(UNEQUAL, rng=rng),
        lambda rng: lab.repeated_splits(UNEQUAL, rng=rng),
        lambda rng: draw_benchmark({"a": 0.1}, rng=rng),
        lambda rng: lab.studies.QuestionBank({"a": 0.7}).sample(3, rng=rng),
        lambda rng: lab.studies.QuestionBank({"a": 0.7}).sample_runs(3, 2, rng=rng),
        lab.many_rivals,
        lab.svm_experiment,
    ],
)
def test_every_study_refuses_a_bad_seed(study):
    with pytest.raises(TypeError, match="rng must be"):
        study(rng="junk")
