"""Every method, through every function that takes one, gives a result or a clear refusal."""

import inspect
import re
import traceback
import warnings

import numpy as np
import pytest
from sklearn.model_selection import RepeatedKFold, ShuffleSplit, TimeSeriesSplit
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab
from lcdlab.cli import main
from lcdlab.stats.core.method import METHODS

pytestmark = pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")

NAMES = [*sorted({method.name for method in METHODS}), "junk"]
WORLD = lab.LCD()
DATA = WORLD.sample(200, rng=0)
TWINS = dict(zip("ab", lab.twins("naive_bayes", handicap="efg").values(), strict=True))
MODELS = {"a": BernoulliNB().fit(DATA.X, DATA.y), "b": BernoulliNB().fit(DATA.X[:20], DATA.y[:20])}
DESIGNS = {
    "5-fold": 5,
    "5x2": RepeatedKFold(n_splits=2, n_repeats=5),
    "holdout": ShuffleSplit(1, test_size=0.3),
    "forward": TimeSeriesSplit(3),
    "halves": lab.PairedHalves(n_subsamples=1, n_halvings=3),
    "nested": lab.NestedIntervalKFold(n_folds=3, n_repeats=1),
}
FEW = {"n_resamples": 99, "rng": 0}
TRIALS = {"n_trials": 3, "rng": 0}


def all_results():
    labels = {name: model.predict(DATA.X) for name, model in MODELS.items()}
    chances = {name: model.predict_proba(DATA.X) for name, model in MODELS.items()}
    with warnings.catch_warnings(action="ignore"):
        found = {k: lab.evaluate(TWINS, DATA.X, DATA.y, cv=cv, rng=0) for k, cv in DESIGNS.items()}
    marks = lab.studies.JudgedReaders().sample(200, rng=0)
    judged, trusted = (table.rename(columns=str.lower) for table in marks)
    return found | {
        "error": lab.Predictions(DATA.y, labels),
        "f1": lab.Predictions(DATA.y, labels, metric="f1"),
        "auc": lab.Predictions(DATA.y, chances, metric="roc_auc"),
        "clusters": lab.Predictions(DATA.y, labels, clusters=np.arange(200) // 4),
        "runs": lab.Predictions(DATA.y, {"a": labels, "b": labels["b"]}),
        "in time": lab.Predictions(DATA.y, labels, time_ordered=True),
        "judged": lab.Predictions.from_scores(judged, higher_is_better=True, checked=trusted[:50]),
        "datasets": lab.studies.draw_benchmark({"a": 0.1, "b": 0.6}, 8, rng=0),
    }


RESULTS = all_results()
VERBS = {
    "interval": lambda results, m, **o: lab.interval(results, "a", method=m, **FEW | o),
    "compare": lambda results, m, **o: lab.compare(results, "a", "b", method=m, **FEW | o),
    "compare_all": lambda results, m, **o: lab.compare_all(results, method=m, **FEW | o),
    "best_set": lambda results, m, **o: lab.best_set(results, method=m, **FEW | o),
    "report": lambda results, m, **o: lab.report(results, method=m, **FEW | o),
}
OTHERS = {
    "error_interval": lambda m: lab.error_interval(12, 40, method=m),
    "exact_coverage": lambda m: lab.exact_coverage(0.1, 30, method=m),
    "many_rivals": lambda m: lab.many_rivals(candidates=[3], n=60, method=m, **TRIALS),
    "power_curve": lambda m: lab.power_curve(
        TWINS, sizes=[60], methods=[m], target_draws=2, **TRIALS
    ),
    "audit_datasets": lambda m: lab.studies.audit_datasets(
        RESULTS["datasets"], methods=m, **TRIALS
    ),
    "true_difference": lambda m: lab.studies.true_difference(0.1, 0.5, method=m),
    "audit_examples": lambda m: lab.studies.audit_examples(
        MODELS, world=WORLD, n=50, methods=[m], n_resamples=99, **TRIALS
    ),
    "critical_difference": lambda m: lab.plots.critical_difference(RESULTS["datasets"], method=m),
}


def works(function, *arguments, **options):
    """Whether it gives a result that can be shown. A refusal must be one that lcdlab wrote."""
    try:
        result = function(*arguments, **options)
    except ValueError as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        assert "lcdlab" in where.filename and where.line.startswith("raise"), error
        assert str(error).endswith("."), error
        return False
    assert "nan" not in repr(result).split()
    if hasattr(result, "explain"):
        steps = result.explain().steps
        assert len({step.id for step in steps}) == len(steps) and "@" not in repr(steps)
    return True


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_takes_or_refuses_each_method_on_each_kind_of_results(verb):
    margins = [{}] if verb == "interval" else [{}, {"margin": 0.02}]
    taken = {
        (results.rows, name)
        for results in RESULTS.values()
        for name in NAMES
        for options in margins
        if works(VERBS[verb], results, name, **options)
    }
    offered = [method for method in METHODS if method.alone == (verb == "interval")]
    needs_bounds = verb in ("best_set", "report")
    assert taken == {(m.rows, m.name) for m in offered if m.ranks or not needs_bounds}


@pytest.mark.parametrize("verb", ["interval", "compare", "compare_all", "best_set"])
def test_the_methods_that_a_refusal_advises_work(verb):
    for kind, results in RESULTS.items():
        if (verb, kind) != ("best_set", "holdout"):
            with pytest.raises(ValueError, match=r"(fits|use) '") as refusal:
                VERBS[verb](results, "junk")
            advised = re.findall(r"'(\w+)'", str(refusal.value))[1:]
            assert advised and all(works(VERBS[verb], results, name) for name in advised), kind


@pytest.mark.parametrize("name", OTHERS)
def test_each_study_takes_or_refuses_each_method(name):
    taken = [method for method in NAMES if works(OTHERS[name], method)]
    assert taken and "junk" not in taken


@pytest.mark.parametrize("learners", [TWINS, {"a": TWINS["a"]}], ids=["two", "one"])
def test_every_method_for_splits_can_be_audited(learners):
    options = TRIALS | {"n": 120, "target_draws": 2}
    taken = {
        name
        for cv in DESIGNS.values()
        for name in NAMES
        if works(lab.audit, learners, cv=cv, methods=[name], **options)
    }
    alone = len(learners) == 1
    assert taken == {m.name for m in METHODS if m.rows == "splits" and m.alone == alone}


def test_the_command_takes_or_refuses_each_method(tmp_path, capsys):
    for kind in ("5-fold", "error", "datasets"):
        RESULTS[kind].save(path := tmp_path / f"{kind}.json")
        for name in {method.name for method in METHODS if method.ranks and not method.alone}:
            status = main(["compare", str(path), "--method", name])
            assert status == (0 if works(VERBS["report"], RESULTS[kind], name) else 2)


def test_no_function_that_takes_a_method_is_left_out():
    takes_one = {
        name
        for module in (lab, lab.studies, lab.plots)
        for name in module.__all__
        if name.islower()
        and callable(function := getattr(module, name))
        and {"method", "methods"} & set(inspect.signature(function).parameters)
    }
    # The method of adjust_pvalues is a correction, and not a test.
    # power_curve takes its methods among its **options.
    # posterior takes only "corrected", which its own tests try.
    tried_elsewhere = {"audit", "adjust_pvalues", "posterior"}
    assert takes_one | {"power_curve"} == {*VERBS, *OTHERS, *tried_elsewhere}


@pytest.mark.parametrize("rng", ["junk", -1, 0.5])
@pytest.mark.parametrize("verb", VERBS)
def test_a_bad_seed_is_refused_even_where_nothing_is_drawn(verb, rng):
    for kind in ("5-fold", "error", "datasets"):
        with pytest.raises((TypeError, ValueError), match="rng must be"):
            VERBS[verb](RESULTS[kind], None, rng=rng)


@pytest.mark.parametrize("method", METHODS, ids=lambda m: f"{m.rows}-{type(m).__name__}-{m.name}")
def test_help_on_each_method_names_its_source(method):
    assert any("References\n" in (cls.__doc__ or "") for cls in type(method).__mro__[:3])
