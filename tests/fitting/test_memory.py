"""`memory` resumes a stopped call, and never reuses a fit that something has made stale."""

import functools
import importlib
import json
import signal
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from scipy import sparse, stats
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import fbeta_score, make_scorer
from sklearn.model_selection import GridSearchCV, KFold, RandomizedSearchCV
from sklearn.naive_bayes import BernoulliNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import lcdlab as lab
from lcdlab.fitting import remembering
from lcdlab.fitting.fingerprints import Fingerprint
from lcdlab.fitting.one_fit import Fit

DATA = lab.LCD().sample(120, rng=0)
X, Y = DATA.X.astype(float), DATA.y
LEARNERS = {"bayes": BernoulliNB(), "tree": DecisionTreeClassifier()}
CELL = """
import functools
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
CUT, LOG, TABLE = 0.5, [], {"sign": 1}
@functools.lru_cache
def column():
    return 6
def scaled(by=1):
    return lambda values: by * values
class Base(ClassifierMixin, BaseEstimator):
    shift = 0.0
    @property
    def offset(self):
        return 0.25
class Rule(Base):
    scale = staticmethod(scaled(2))
    def fit(self, X, y):
        LOG.append(len(y))
        self.classes_ = np.unique(y)
        return self
    def predict(self, X, slack=0.125):
        values = [TABLE["sign"] * v for v in self.scale(X[:, column()])]
        return (np.array(values) + self.shift + self.offset + slack < CUT).astype(int)
def score(model, X, y):
    return np.mean(model.predict(X) == y) * 100
"""


@pytest.fixture
def fits(monkeypatch):
    """The name and split of each fit that this process starts."""
    started, scores = [], Fit.scores

    def counted(fit, *data):
        started.append((fit.name, fit.number))
        return scores(fit, *data)

    monkeypatch.setattr(Fit, "scores", counted)
    return started


@pytest.fixture
def run(tmp_path):
    def run(learners=LEARNERS, X=X, y=Y, **options):
        return lab.evaluate(learners, X, y, **{"cv": 3, "rng": 0, "memory": tmp_path} | options)

    return run


def files(folder):
    return sorted(folder.rglob("*.json"))


def notebook(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    return names


@pytest.mark.parametrize("scoring", [None, "neg_log_loss", ["error", "brier"]])
def test_a_second_call_fits_nothing_and_gives_the_same(run, fits, scoring):
    plain = run(memory=None, scoring=scoring)
    assert run(scoring=scoring) == plain
    fits.clear()
    assert run(scoring=scoring) == plain and fits == []


@pytest.mark.parametrize(("stop", "raised"), [(KeyboardInterrupt,) * 2, (MemoryError, ValueError)])
def test_a_stopped_call_resumes(run, fits, monkeypatch, stop, raised):
    fitted = Fit._fitted

    def stopping(fit, *data):
        if len(fits) == 5:
            raise stop
        return fitted(fit, *data)

    monkeypatch.setattr(Fit, "_fitted", stopping)
    with pytest.raises(raised):
        run()
    resumed = run()
    assert fits[5:] == [("tree", 1), ("tree", 2)] and resumed == run(memory=None)


def test_a_network_that_catches_ctrl_c_is_neither_scored_nor_kept(run, tmp_path, monkeypatch):
    monkeypatch.setattr(MLPClassifier, "_backprop", lambda *_: signal.raise_signal(signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), pytest.warns(UserWarning, match="interrupted"):
            run({"net": MLPClassifier()}, error_score=0)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert files(tmp_path) == []


SCRIPT = """
import os, pathlib
from sklearn.tree import DecisionTreeClassifier
import lcdlab as lab
FOLDER, NAMES = pathlib.Path({folder!r}), set("abcdef")
class Tree(DecisionTreeClassifier):
    def fit(self, X, y):
        with open(FOLDER / "started", "a") as log:
            log.write("." * ("a" in NAMES))
        if (FOLDER / "kill").exists() and len(list(FOLDER.rglob("*.json"))) >= 3:
            os._exit(9)
        return super().fit(X, y)
def scores(n_jobs):
    data = lab.LCD().sample(360, rng=0)
    learners = dict(tree=Tree())
    return lab.evaluate(learners, data.X, data.y, cv=12, rng=0, n_jobs=n_jobs, memory=FOLDER)
"""


def test_a_call_whose_workers_are_killed_resumes_in_a_new_process(tmp_path):
    script = SCRIPT.format(folder=str(tmp_path))
    (tmp_path / "kill").touch()
    with pytest.raises(BrokenExecutor):
        notebook(script)["scores"](n_jobs=2)
    kept = len(files(tmp_path))
    (tmp_path / "kill").unlink()
    (tmp_path / "started").unlink()
    subprocess.run([sys.executable, "-c", f"{script}scores(n_jobs=None)"], check=True)
    data = lab.LCD().sample(360, rng=0)
    unbroken = lab.evaluate({"tree": DecisionTreeClassifier()}, data.X, data.y, cv=12, rng=0)
    assert notebook(script)["scores"](n_jobs=2) == unbroken
    assert 3 <= kept < 12 and len((tmp_path / "started").read_text()) == 12 - kept


def test_only_a_new_learner_is_fitted(run, fits):
    run()
    fits.clear()
    fitted_meanwhile = BernoulliNB().fit(X, Y)
    learners = {"new": BernoulliNB(alpha=9), "bayes": LEARNERS["tree"], "other": fitted_meanwhile}
    scores = run(learners)
    assert {name for name, _ in fits} == {"new"} and scores == run(learners, memory=None)


@pytest.mark.parametrize(
    "change",
    [
        {"rng": 1},
        {"cv": KFold(3, shuffle=True)},
        {"y": np.append(1 - Y[:1], Y[1:])},
        {"X": X.astype(np.float32)},
        {"scoring": make_scorer(fbeta_score, beta=2)},
        {"groups": np.arange(120)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_changed_argument_refits_everything(run, fits, change):
    same = {"cv": KFold(3), "scoring": make_scorer(fbeta_score, beta=1)}
    run(**same)
    run(**same | change)
    assert len(fits) == 12


@pytest.mark.parametrize("form", [np.array, pd.DataFrame, sparse.csr_array, pl.DataFrame, list])
def test_data_changed_in_place_are_noticed(run, fits, form):
    data = form(X.copy())
    run(X=data)
    run(X=form(X.copy()))
    assert len(fits) == 6
    if form is list:
        data[60][3] = 7
    else:
        (data.iloc if form is pd.DataFrame else data)[60, 3] = 7
    run(X=data)
    assert len(fits) == 12


def test_values_that_differ_in_any_way_have_different_fingerprints():
    large = np.zeros((300, 1000))
    edited = large.copy()
    edited[299, 999] = 1
    values = [
        *(1, 1.0, True, "1", b"1", [1], (1,), {1}, [[1], 2], [[1, 2]], {1: 2}, {2: 1}),
        *(large, edited, large.reshape(1000, 300), np.ma.array([1, 2], mask=[0, 1])),
        *(np.ma.array([1, 2], mask=[1, 0]), np.array(["a"], object), np.array(["b"], object)),
        *(pd.DataFrame({"a": [1]}), pd.DataFrame({"b": [1]}), pd.DataFrame({"a": [1]}, [5])),
        *(pd.Series(pd.Categorical(["a"], order)) for order in (["a", "b"], ["b", "a"])),
        *(pd.Series([2**60 + i, None], dtype="Int64") for i in (0, 1)),
        *(pl.Series([2**60 + i, None]) for i in (0, 1)),
        *(pl.Series([1.0, gap]) for gap in (None, np.nan)),
        *(pd.date_range("2020", periods=1, tz=zone) for zone in (None, "UTC")),
        *(np.random.RandomState(seed) for seed in (0, 1)),
        *(functools.partial(np.round, decimals=n) for n in (1, 2)),
        *(np.log, np.log1p, make_column_selector("a"), make_column_selector("b")),
        *(FrozenEstimator(DecisionTreeClassifier().fit(X, labels)) for labels in (Y, 1 - Y)),
    ]
    digests = [Fingerprint(value).digest for value in values]
    assert len(set(digests)) == len(values)
    assert digests == [Fingerprint(value).digest for value in values]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("< CUT", "> CUT"),
        ("CUT, LOG, TABLE = 0.5", "CUT, LOG, TABLE = 9.5"),
        ('"sign": 1', '"sign": -1'),
        ("return 6", "return 5"),
        ("scaled(2)", "scaled(-2)"),
        ("by * values", "by + values"),
        ("shift = 0.0", "shift = 5.0"),
        ("return 0.25", "return 5.25"),
        ("slack=0.125", "slack=5.125"),
        ("* 100", "* 10"),
    ],
)
def test_a_cell_that_is_run_again_resumes_unless_it_was_edited(run, fits, old, new):
    def scores(cell, **options):
        return run({"rule": cell["Rule"]()}, scoring=cell["score"], **options)

    cell = notebook(CELL)
    first = scores(cell)
    assert scores(cell) == first == scores(notebook("\n# A comment.\n" + CELL)) and len(fits) == 3
    edited = notebook(CELL.replace(old, new))
    assert scores(edited) == scores(edited, memory=None) != first


def test_a_lambda_deep_within_a_search_is_read(run, fits):
    def learners(function):
        steps = make_column_transformer((FunctionTransformer(function), slice(0, 7)))
        model = make_pipeline(steps, StandardScaler(), BernoulliNB())
        return {"search": GridSearchCV(model, {"bernoullinb__alpha": [1]}, cv=2)}

    run(learners(lambda X: X + 1))
    run(learners(lambda X: X + 1))
    assert len(fits) == 3
    run(learners(lambda X: X * 0))
    assert len(fits) == 6


def test_a_random_search_resumes_whatever_numpys_global_state(run, fits):
    def search(highest, state):
        alpha = stats.loguniform(0.1, highest)
        alpha.random_state = state  # It starts as NumPy's own, which differs in each process.
        return {"search": RandomizedSearchCV(BernoulliNB(), {"alpha": alpha}, n_iter=2, cv=2)}

    assert run(search(90, 1)) == run(search(90, 2)) == run(search(90, 3), memory=None)
    assert len(fits) == 6
    run(search(80, 1))
    assert len(fits) == 9


@pytest.fixture
def module(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "my_features.py").write_text("def some(X):\n    return X[:, :7]\n")
    yield importlib.import_module("my_features")
    del sys.modules["my_features"]


@pytest.mark.parametrize(
    "source",
    [
        "from my_features import some as features",
        "import my_features\ndef features(X): return my_features.some(X)",
        "import my_features\ndef features(X): return getattr(my_features, 'some')(X)",
        "def features(X):\n    from my_features import some\n    return some(X)",
    ],
)
def test_an_edit_to_a_users_module_is_noticed(run, fits, module, tmp_path, source):
    def scores(**options):
        features = FunctionTransformer(notebook(source)["features"])
        return run({"model": make_pipeline(features, BernoulliNB())}, **options)

    first = scores()
    assert scores() == first and len(fits) == 3
    (tmp_path / "my_features.py").write_text("def some(X):\n    return X[:, 7:]\n")
    importlib.reload(module)
    assert scores() == scores(memory=None) != first


def test_a_worker_with_another_copy_of_a_module_keeps_nothing(run, module, tmp_path):
    """The file is edited and not reloaded, so a new worker would run code that the key lacks."""
    (tmp_path / "my_features.py").write_text("def some(X):\n    return X[:, 7:]\n")
    features = FunctionTransformer(module.some)
    workers = joblib.externals.loky.get_reusable_executor
    workers().shutdown()  # Any from an earlier test would lack this folder on their path.
    with pytest.warns(lab.StatisticsWarning, match="workers' copy"):
        run({"model": make_pipeline(features, BernoulliNB())}, n_jobs=2)
    assert files(tmp_path) == []
    importlib.reload(module)
    run({"model": make_pipeline(FunctionTransformer(module.some), BernoulliNB())}, n_jobs=2)
    assert len(files(tmp_path)) == 3


def test_another_version_or_setting_of_a_library_refits(run, fits, monkeypatch):
    run()
    with sklearn.config_context(assume_finite=True):
        run()
    monkeypatch.setattr(sklearn, "__version__", "1.0")
    run()
    assert len(fits) == 18


def test_what_cannot_be_read_is_fitted_each_time_with_a_warning(run, fits):
    cell = notebook("def same(X):\n    with LOCK:\n        return X")
    cell["LOCK"] = threading.Lock()
    locked = make_pipeline(FunctionTransformer(cell["same"]), BernoulliNB())
    for _ in range(2):
        fits.clear()
        with pytest.warns(lab.StatisticsWarning, match="whether learner 'locked' has changed"):
            run({**LEARNERS, "locked": locked})
    assert {name for name, _ in fits} == {"locked"}


def test_with_no_seed_it_resumes_and_says_how(run, fits):
    scores = run(rng=None)
    assert run(rng=None) == scores and len(fits) == 6
    assert "the seed is 0" in repr(scores) and scores == run(memory=None, rng=0)


def test_damaged_files_are_fitted_again(run, fits, tmp_path):
    scores, kept = run(), files(tmp_path)
    kept[0].write_bytes(kept[0].read_bytes()[:30])
    kept[1].write_bytes(b"")
    kept[2].write_text(json.dumps(json.loads(kept[2].read_text()) | {"scores": ["0" * 40]}))
    kept[3].write_bytes(kept[4].read_bytes())
    assert run() == scores == run() and len(fits) == 6 + 4


def test_a_full_disk_costs_the_memory_and_not_the_result(run, monkeypatch):
    def refuse(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(remembering, "write_files", refuse)
    with pytest.warns(lab.StatisticsWarning, match="No space") as caught:
        assert run() == run(memory=None)
    assert len(caught) == 1


def test_the_data_are_hashed_once_and_never_written(run, tmp_path, monkeypatch):
    shapes, add = [], Fingerprint._add_array
    monkeypatch.setattr(Fingerprint, "_add_array", lambda f, a: (shapes.append(a.shape), add(f, a)))
    run(y=np.where(Y, "has cancer", "is well"))
    assert shapes.count(X.shape) == 1
    written = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    assert len(written) == 6 and all(len(text) < 200 and "cancer" not in text for text in written)


def test_a_joblib_memory_is_the_same_as_its_path(run, fits, tmp_path):
    memory = joblib.Memory(str(tmp_path), verbose=0)
    assert run() == run(memory=memory) and len(fits) == 6
    memory.clear(warn=False)
    run(memory=joblib.Memory(None))
    assert files(tmp_path) == []


def test_a_bad_memory_is_refused_before_any_fit(run, fits, tmp_path):
    (tmp_path / "file").write_text("mine")
    for memory, error in [(True, TypeError), ("", ValueError), (tmp_path / "file", OSError)]:
        with pytest.raises(error, match="memory"):
            run(memory=memory)
    assert fits == [] and (tmp_path / "file").read_text() == "mine"


def test_a_learner_that_reads_globals_by_name_is_never_reused(run, fits):
    hidden = make_pipeline(FunctionTransformer(lambda X: globals().get("X_", X)), BernoulliNB())
    with pytest.warns(lab.StatisticsWarning, match="calls globals"):
        run({"hidden": hidden})
