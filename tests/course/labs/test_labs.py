"""Each lab, solved, and its checks against answers that were written without sight of them."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB

import lcdlab as lab
from lcdlab.course import LABS, once_written
from lcdlab.course.checking import assess
from lcdlab.course.exercises import EXERCISES
from lcdlab.course.labs.attempts import LabStep
from lcdlab.course.labs.samples import population_of
from lcdlab.course.labs.watching import Watch
from tools.lesson_forms import ROOT
from tools.measure_labs import answers_to, solved, verdict_on


@pytest.mark.parametrize("name", LABS)
def test_the_claims_hold_right_answers_pass_and_wrong_ones_are_named(name):
    notebook, surprises = solved(name), []
    for step, answer in answers_to(name):
        verdict = verdict_on(step, answer["code"], notebook)
        status = "not yet" if "says" in answer else "correct"
        if verdict.status != status or answer.get("says", "") not in verdict.message:
            surprises.append((step, answer.get("fault"), verdict))
    assert surprises == []
    assert plt.get_fignums() == []


def test_every_step_has_three_right_answers_and_four_wrong_ones():
    answers = [pair for name in LABS for pair in answers_to(name)]
    for step in (name for name, each in EXERCISES.items() if isinstance(each, LabStep)):
        wrong = ["fault" in answer for name, answer in answers if name == step]
        assert wrong.count(False) >= 3 and wrong.count(True) >= 4, step
    wrong = [answer for _, answer in answers if "fault" in answer]
    assert all("says" in answer or answer["missed"] for answer in wrong)
    refused = f"{sum('says' in answer for answer in wrong)} of the {len(wrong)} wrong"
    assert refused in (ROOT / "docs" / "labs.md").read_text(encoding="utf-8")


def bootstrap(offset, percentiles=(2.5, 97.5)):
    def bootstrap_f1(y, answers, n_resamples, seed):
        shares = np.bincount(2 * y + answers, minlength=4) / len(y)
        rng = np.random.default_rng([offset, seed])
        _, false, missed, found = rng.multinomial(len(y), shares, n_resamples).T
        return np.percentile(2 * found / np.maximum(2 * found + false + missed, 1), percentiles)

    return bootstrap_f1


def test_the_bootstraps_verdict_does_not_depend_on_the_students_random_numbers():
    for offset in range(25):
        assert assess("bootstrap_f1", bootstrap(offset)).status == "correct"
    for percentiles, fault in {(5, 95): "too narrow", (0.5, 99.5): "too wide"}.items():
        assert fault in assess("bootstrap_f1", bootstrap(0, percentiles)).message


def test_a_watched_learner_scores_as_the_plain_one_does_and_notes_its_rows():
    X, y = population_of("telescope").sample(90, rng=0)
    watch = Watch(GaussianNB(), X, y)
    folds = [(np.arange(60), np.arange(60, 90)), (np.arange(30, 90), np.arange(30))]
    for scoring in (None, "roc_auc", "neg_log_loss"):
        watched = cross_val_score(watch.learner, X, y, cv=folds, scoring=scoring)
        assert list(watched) == list(cross_val_score(GaussianNB(), X, y, cv=folds, scoring=scoring))
    for fit, (train, test) in zip(watch.fits, 3 * folds, strict=True):
        assert list(fit.train) == list(train) and list(fit.held_out()) == list(test)


def test_an_endless_step_is_stopped(monkeypatch):
    def make_folds(n, k, seed):
        while True:
            n += 1

    monkeypatch.setattr("lcdlab.course.labs.attempts.PATIENCE", 0.1)
    assert "still running after 0.3 seconds" in assess("make_folds", make_folds).message


@pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if isinstance(e, LabStep)])
@pytest.mark.parametrize("answer", ["text", 0.5, [], [[1, 2], [3]], {"a": None}, (None, None)])
def test_nonsense_gets_a_verdict_and_no_traceback(name, answer):
    assert assess(name, lambda *arguments: answer).status == "not yet"


def test_a_cell_waits_for_an_earlier_one_but_hides_no_mistake(capsys):
    with once_written():
        results  # noqa: B018, F821
    assert "needs `results`, from an earlier cell" in capsys.readouterr().out

    def holdout():
        return misspelt  # noqa: F821

    with pytest.raises(NameError), once_written():
        holdout()
    with pytest.raises(ValueError), once_written():
        lab.data.load_table("none")
