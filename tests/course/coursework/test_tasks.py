import hashlib
import io
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import cdist
from solving import MISTAKES, OTHER_METHODS, Student

from lcdlab.course.coursework import check_form
from lcdlab.course.coursework.folders import save
from lcdlab.course.coursework.keys import Secret
from lcdlab.course.coursework.tasks import ASSIGNMENTS, capstone
from lcdlab.course.coursework.tasks.instruments import TRAPS, Instrument, World, draw_world
from lcdlab.course.coursework.tasks.task import is_right


@cache
def dealt(assignment, student="s1", key=b"key"):
    return ASSIGNMENTS[assignment](Secret(key, student, assignment))


def table_of(task, name="data.csv"):
    return pd.read_csv(io.BytesIO(task.files[name]))


@pytest.mark.parametrize(
    ("assignment", "checksum"),
    [
        ("assignment_1", "ce8f5f12a214"),
        ("assignment_2", "f95f1f326ee8"),
        ("capstone", "11ec13fc0f6a"),
    ],
)
def test_the_data_are_frozen(assignment, checksum):
    # A lost folder is made again from the key. If this fails, mend the code and keep the checksums.
    content = b"".join(dealt(assignment).files.values())
    assert hashlib.sha256(content).hexdigest()[:12] == checksum


def test_every_part_of_a_secret_matters_except_the_case_of_the_id():
    secret = Secret(b"key", "s1", "capstone")
    others = [replace(secret, key=b"kez"), replace(secret, student="s01")]
    others += [replace(secret, assignment="assignment_1")]
    first = {each.stream(use).random_sample() for each in (secret, *others) for use in "ab"}
    assert len(first) == 8
    assert replace(secret, student="S1").stream("a").random_sample() in first
    assert "key" not in repr(secret)


@pytest.mark.parametrize("assignment", OTHER_METHODS)
def test_right_methods_pass_and_mistakes_and_other_peoples_numbers_fail(assignment, tmp_path):
    task = dealt(assignment)
    save(task.files, tmp_path)
    student = Student(assignment, tmp_path)

    def passes(question, *change, task=task):
        return is_right(list(np.ravel(student.answer(question, *change))), task.answers[question])

    assert all(map(passes, task.answers))
    assert all(passes(*change) for change in OTHER_METHODS[assignment].values())
    assert [name for name, change in MISTAKES[assignment].items() if passes(*change)] == []
    for other in (dealt(assignment, student="s2"), dealt(assignment, key=b"a guess")):
        assert not any(passes(question, task=other) for question in task.answers)


def test_the_errors_follow_from_the_learners_definitions_and_not_a_version_of_scikit_learn():
    task = dealt("assignment_1")
    (X, y), (X_new, y_new) = (
        np.hsplit(table_of(task, name).to_numpy(), [-1]) for name in ("train.csv", "test.csv")
    )
    k = int(re.search(rb"n_neighbors=(\d+)", task.files["brief.md"])[1])
    neighbours = y[cdist(X_new, X).argsort()[:, :k], 0].mean(axis=1) > 0.5
    evidence = [
        np.log(len(rows)) + stats.norm.logpdf(X_new, rows.mean(0), rows.std(0)).sum(axis=1)
        for rows in (X[y[:, 0] == label] for label in (0, 1))
    ]
    errors = [np.mean(said != y_new[:, 0]) for said in (neighbours, np.argmax(evidence, axis=0))]
    assert sorted(task.answers["errors"]["right"][0][1::2]) == pytest.approx(sorted(errors))


@pytest.fixture(scope="module")
def one_of_each_trap():
    """The same student each time, with only the world's stream changed."""
    tasks = {}
    for seed in range(40):
        if (trap := draw_world(np.random.RandomState(seed), 1).trap) not in tasks:
            with pytest.MonkeyPatch.context() as patch:
                random = np.random.RandomState(seed)
                patch.setattr(capstone, "draw_world", lambda _, n, r=random: draw_world(r, n))
                patch.setattr(capstone, "N_FRESH_SETS", 20)
                tasks[trap] = capstone.deal(Secret(b"key", "s1", "capstone"))
    assert sorted(tasks) == sorted(TRAPS)
    return tasks


def test_the_trap_shows_in_the_data_but_not_in_the_brief_or_the_shape(one_of_each_trap):
    outsides = set()
    for trap, task in one_of_each_trap.items():
        table = table_of(task)
        outsides.add((*task.files, task.files["brief.md"], *table.columns, len(table)))
        labels = table.groupby(table.columns[0])["label"].nunique()
        assert (labels.max() == 1) == (trap == "groups")
        assert (table["label"].mean() < 0.15) == (trap == "rare_class")
    assert len(outsides) == 1


def test_each_naive_analysis_goes_wrong_in_its_own_way(one_of_each_trap):
    for trap, task in one_of_each_trap.items():
        truth, sound, naive = (task.facts[name] for name in ("truth", "sound", "naive"))
        assert sound["low"] < truth["value"] < sound["high"]
        if trap == "near_equal":
            assert abs(truth["value"]) < 2.5
            assert naive["high"] - naive["low"] < (sound["high"] - sound["low"]) / 3
        else:
            assert np.max(np.subtract(naive["scores"], truth["scores"])) > 7


def test_the_truth_meets_two_known_values():
    # With no signal, any rule is right half of the time. With one hidden quantity that is read
    # almost exactly, many neighbours come close to the best possible rule, which scores Phi(1).
    instruments = tuple(Instrument(np.full(3, 0.999), signal) for signal in (2.0, 0.0))
    world = World("near_equal", instruments, share=0.5)
    truth = capstone._truth(world, 1000, 2, 101, np.random.RandomState(0))
    assert truth["scores"] == pytest.approx([100 * stats.norm.cdf(1), 50], abs=0.8)
    assert truth["stderr"] == pytest.approx(100 * np.sqrt((0.134 + 0.25) / 600) / 10, rel=0.3)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ([0.1], "Give 2 numbers"),
        ({"A": 0.1, "B": 0.2}, "plain numbers"),
        ([12, 19], "Write 12% as 0.12"),
        ([0.1, np.nan], "one is nan"),
    ],
)
def test_the_visible_check_explains_a_wrong_form(answer, advice):
    with pytest.raises(AssertionError, match=advice):
        check_form(answer, (2,))
