import datetime
import errno
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as ms

import lcdlab as lab

TABLE = {"a": [0.1, 0.2, 0.3], "b": [0.2, 0.2, 0.4]}
LABELS = [
    lambda k: pd.RangeIndex(k),
    lambda k: pd.Index([f"<{i}> é\n," for i in range(k)], name="name"),
    lambda k: pd.Index(np.arange(k) / 3, dtype="float32"),
    lambda k: pd.CategoricalIndex([f"c{i}" for i in range(k)]),
    lambda k: pd.MultiIndex.from_product([["x"], range(k)], names=["model", None]),
    lambda k: pd.date_range("2021-03-27", periods=k),
    lambda k: pd.date_range("2021-03-27", periods=k, tz="Europe/London"),
    lambda k: pd.date_range("2021-03-27", periods=k, tz="UTC"),
    lambda k: pd.period_range("2021-03", periods=k, freq="M"),
    lambda k: pd.Index([datetime.date(2021, 1, i + 1) for i in range(k)]),
    lambda k: pd.Index([1, "1", None, 2.5, (1, "x"), np.nan][:k], tupleize_cols=False),
]


def scores(**options):
    return lab.Scores(TABLE, higher_is_better=False, **options)


def random_scores(rng):
    splitter = [ms.KFold(6), ms.ShuffleSplit(6, random_state=0), ms.TimeSeriesSplit(6)]
    known = lab.Design.from_splits(
        list(splitter[rng.integers(3)].split(range(rng.integers(20, 3000))))
    )
    designs = [None, known, lab.Design.k_fold(3, n_repeats=2)]
    designs.append(lab.Design(n_splits=6, test_train_ratio=rng.random(), test_sizes=[7] * 6))
    values = rng.normal(size=(6, 3)) * 10.0 ** rng.integers(-9, 9)
    values[rng.random((6, 3)) < 0.1] = rng.choice([np.nan, np.inf, -np.inf])
    index, names = (LABELS[rng.integers(len(LABELS))](k) for k in (6, 3))
    outcomes = {names[0]: tuple(rng.random(size) < 0.3 for size in known.test_sizes)}
    return lab.Scores(
        pd.DataFrame(values, index, names),
        higher_is_better=rng.random() < 0.5,
        design=designs[rng.integers(4)],
        metric=str(rng.choice(["error rate", "F₁"])),
        outcomes=outcomes if rng.random() < 0.5 else None,
    )


def test_whatever_saves_reads_back_equal_and_a_refusal_writes_nothing(tmp_path):
    rng, n_saved = np.random.default_rng(0), 0
    for number in range(120):
        original = random_scores(rng)
        path = tmp_path / f"{number}{rng.choice(['.json', '.json', '.JSON', '', '.csv', '.xlsx'])}"
        try:
            original.save(path)
        except (ValueError, TypeError):
            assert not path.exists()
        else:
            assert lab.read_scores(path) == original
            n_saved += 1
    assert n_saved > 50


def test_a_time_zone_survives_a_change_of_the_clocks(tmp_path):
    days = pd.date_range("2021-03-27", periods=3, tz="Europe/London")
    original = lab.Scores(pd.DataFrame(TABLE, days), higher_is_better=True)
    original.save(tmp_path / "s.json")
    assert lab.read_scores(tmp_path / "s.json") == original


def test_what_would_not_read_back_is_refused_and_the_old_file_kept(tmp_path):
    path = tmp_path / "s.json"
    scores().save(path)
    sliced, renamed = scores(), scores(metric="error rate")
    sliced.table = sliced.table.iloc[:2]
    renamed.table = renamed.table * 100
    losses = scores(outcomes={"a": (np.array([0.3, 0.0]),) * 3})
    for bad, cause in ((sliced, "2 rows"), (renamed, "metric"), (losses, "True .wrong. or")):
        with pytest.raises(ValueError, match=cause):
            bad.save(path)
    with pytest.raises(ValueError, match=r"Name it x\.json"):
        scores().save(tmp_path / "x.pkl")
    assert list(tmp_path.iterdir()) == [path] and lab.read_scores(path) == scores()
    with pytest.raises(ValueError, match="2 rows"):
        lab.compare(sliced, "a", "b", method="paired")


def test_losses_are_not_taken_for_right_or_wrong():
    outcomes = {"a": (np.array([0.3, 0.0]),), "b": (np.array([0.0, 1.0]),)}
    one_split = lab.Scores({"a": [0.15], "b": [0.5]}, higher_is_better=False, outcomes=outcomes)
    with pytest.raises(ValueError, match="outcomes of 'a' must be True"):
        lab.compare(one_split, "a", "b", method="mcnemar")


def test_a_full_disk_leaves_the_earlier_file(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device")

    scores().save(tmp_path / "s.json")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match=r"No space.*s\.json"):
        scores(metric="new").save(tmp_path / "s.json")
    assert lab.read_scores(tmp_path / "s.json") == scores()


def test_a_tilde(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    scores().save("~/home.json")
    scores().save("~no such user.json")
    assert {path.name for path in tmp_path.iterdir()} == {"home.json", "~no such user.json"}
