import re
from dataclasses import replace
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lcdlab.panels import SPECS
from lcdlab.panels.common.demo import SlowDemo
from lcdlab.plots import scenes, style

SCENES = {name: spec.scene_type for name, spec in SPECS.items()}
# Settings that fill the legend, and what the words would give away.
CROWDED = {
    "central_limit": {"parent": "cauchy", "magnify": True},
    "many_algorithms": {"correction": "bonferroni"},
    "svm_grid": {"n": 300},
    "audit": {"design": "5x2-fold", "methods": ("unpaired", "paired", "corrected", "5x2cv")},
}
GIVEAWAYS = {
    "digits": "11.8%|meant|wrong|floor",
    "sample_error": "25.0%|binomial",
    "central_limit": "theor|normal",
    "coverage": "12.0%|88.3%|of these",
    "t_and_z": r"2\.776|87\.8|heavier",
    "two_hypotheses": "truth|true difference|exact SD",
    "folds": r"true error is \d+\.\d%\.|89%|share",
    "poor_and_good": "truth",
    "repeated_splits": "truth|holds|misses",
    "many_algorithms": "[Ff]alse|equal|data sets|optimism|expected",
    "svm_grid": "truth|truly",
    "audit": "False|Power|expected",
    "thresholds": "True values|true AUC|true curve|truth",
    "margins": "truth|true gap",
    "judge": "truth|true gap|long run|miss",
    "bootstrap": "truth|true value|fresh|miss",
    "leaderboard": "true best|truly behind|true order",
    "tuning": "true error",
    "mean_ranks": "True gap|true difference|truth",
}


@cache
def demo_for(name):
    demo = SCENES[name].demo_type(**CROWDED.get(name, {}))
    return demo.opening() if isinstance(demo, SlowDemo) else demo


def markers(figure):
    lines = [line for ax in figure.axes for line in ax.lines if len(line.get_xdata())]
    return {line.get_marker() for line in lines}


@pytest.mark.parametrize("name", SCENES)
def test_hiding_the_truth_hides_it_in_marks_and_words(name):
    shown, hidden = (SCENES[name](demo_for(name), show) for show in (True, False))
    figure = hidden.figure()
    texts = [text.get_text().replace("Show truth", "") for text in figure.findobj(plt.Text)]
    assert re.search(GIVEAWAYS[name], f"{shown.reading} {shown.description}")
    assert not re.search(GIVEAWAYS[name], " ".join([hidden.reading, hidden.description, *texts]))
    assert "D" not in markers(figure)
    # There a cross marks a significant result, which the data alone decide.
    assert "X" not in markers(figure) or name == "many_algorithms"
    assert "D" in markers(shown.figure()) or name == "t_and_z"


@pytest.mark.parametrize("projector", [False, True])
@pytest.mark.parametrize("name", SCENES)
def test_no_label_is_cut_off(name, projector):
    figure = SCENES[name](demo_for(name)).figure(projector=projector)
    FigureCanvasAgg(figure).draw()
    titles = [t for ax in figure.axes for t in ax.findobj(plt.Text) if t.get_weight() == "bold"]
    labels = [axis.label for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)]
    for artist in [*figure.legends, *(text for text in titles + labels if text.get_text())]:
        box = artist.get_window_extent()
        assert figure.bbox.contains(*box.min), artist
        assert figure.bbox.contains(*box.max), artist


def test_the_crosses_are_on_the_intervals_that_miss():
    for seed in range(3):
        demo = replace(demo_for("coverage"), seed=seed)
        ax = SCENES["coverage"](demo).figure().axes[0]
        (crosses,) = [line for line in ax.lines if line.get_marker() == style.MISS_MARKER["marker"]]
        missed = (demo.intervals.high < 0.12) | (demo.intervals.low > 0.12)
        np.testing.assert_array_equal(crosses.get_xdata(), 1 + np.flatnonzero(missed))


@pytest.mark.parametrize("n", [10, 15, 20, 40, 1000])
def test_the_axis_holds_every_test_error(n):
    for seed in range(5):
        scene = SCENES["sample_error"](SPECS["sample_error"].demo_type(n=n, n_sets=500, seed=seed))
        low, high = scene.draw_frame(Figure())[0].get_xlim()
        errors = scene.demo.sample_errors
        assert low < errors.min() - 0.5 / n and errors.max() + 0.5 / n <= high


def test_a_slide_of_a_chosen_sample_states_its_rule():
    assert "within 2 of its average" in scenes.draw("coverage", example=True).get_suptitle()
    assert scenes.draw("coverage").get_suptitle() == ""


def test_one_call_gives_a_slide(tmp_path):
    figure = scenes.draw("coverage", error=0.3, projector=True, rng=1)
    (truth,) = [line for line in figure.axes[0].findobj(Line2D) if line.get_marker() == "D"]
    assert list(truth.get_ydata()) == [0.3, 0.3]
    figure.savefig(tmp_path / "slide.pdf")
    assert (tmp_path / "slide.pdf").read_bytes().startswith(b"%PDF")
    assert plt.get_fignums() == []


def test_a_slide_of_an_audit_is_of_the_whole_run():
    figure = scenes.draw("audit", n_trials=500, methods="paired")
    assert max(max(line.get_xdata()) for line in figure.axes[0].lines) == 500


def test_a_wrong_name_is_answered_with_the_right_ones():
    with pytest.raises(ValueError, match="'central_limit'"):
        scenes.draw("clt")
    with pytest.raises(TypeError, match=r"no setting size\. It has n, error"):
        scenes.draw("coverage", size=3)
