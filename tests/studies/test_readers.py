"""The exact truths of lesson 17's worlds, against large samples from them."""

import numpy as np
import pytest

import lcdlab as lab

N = 400_000
CLOSE = 4 * np.sqrt(0.25 / N)


def test_the_judged_readers_are_the_best_possible_and_the_judge_flatters_them():
    world = lab.studies.JudgedReaders(passes_a=0.5, passes_b=0.2, noise=0.2)
    judged, trusted = world.sample(N, rng=0)
    assert world.truth["true"].tolist() == pytest.approx([1 - lab.LCD(noise=0.2).bayes_error] * 2)
    np.testing.assert_allclose(trusted.mean(), world.truth["true"], atol=CLOSE)
    np.testing.assert_allclose(judged.mean(), world.truth["by the judge"], atol=CLOSE)
    assert world.sample(100, rng=0)[0].equals(judged[:100])


def test_worn_displays():
    world = lab.studies.WornDisplays(worn_share=0.25)
    marks = world.sample(N, rng=0)
    np.testing.assert_allclose(marks.groupby("display").mean(), world.truth[:2], atol=2 * CLOSE)
    np.testing.assert_allclose(marks[["A", "B"]].mean(), world.truth.loc["all"], atol=CLOSE)


def test_foggy_cameras_have_spells_unless_those_last_two_hours():
    world = lab.studies.FoggyCameras()
    marks = world.sample(N, rng=0)
    np.testing.assert_allclose(marks.mean(), world.truth, atol=3 * CLOSE)
    assert marks["A"].autocorr() > 0.2
    assert abs(lab.studies.FoggyCameras(spell=2).sample(N, rng=0)["A"].autocorr()) < 2 * CLOSE
