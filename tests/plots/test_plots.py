import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import lcdlab as lab
from lcdlab.plots import display

GRID = pd.Series(
    [0.2, 0.1, 0.3, 0.4], pd.MultiIndex.from_product([[4, 16], [8, 64]], names=["C", "sigma2"])
)


def points(ax, marker):
    return [
        xy.tolist() for line in ax.lines if line.get_marker() == marker for xy in line.get_xydata()
    ]


def test_a_miss_has_its_own_shape_and_the_truth_is_a_diamond():
    estimates = {"near": lab.error_interval(12, 40), "far": lab.error_interval(2, 40)}
    ax = lab.plots.intervals(estimates, truth={"far": 0.25, "near": 0.35})
    assert points(ax, "o") == [[0.3, 0]] and points(ax, "X") == [[0.05, 1]]
    assert points(ax, "D") == [[0.35, 0], [0.25, 1]]


def test_unbounded_intervals_run_to_the_edge():
    table = pd.DataFrame({"estimate": [0.1], "low": [-np.inf], "high": [0.3]})
    ax = lab.plots.intervals(table, difference=True)
    assert [ax.get_xlim()[0], 0.3] in [list(line.get_xdata()[:2]) for line in ax.lines]


def test_names_are_not_typeset():
    ax = lab.plots.intervals({r"$\nonsense$": lab.error_interval(1, 9)}, title=r"$\bad$")
    ax.figure.canvas.draw()
    assert ax.get_yticklabels()[0].get_text() == r"\$\nonsense\$"


def test_digits_light_the_segments_of_the_data():
    data = lab.LCD().sample(6, rng=0)
    ax = lab.plots.digits(data)
    lit = [to_hex(colour) == display.LIT for colour in ax.collections[0].get_facecolor()]
    assert lit == (data.X[:, :7] > 0).ravel().tolist()
    assert [text.get_text() for text in ax.texts] == list(map(str, data.digit))
    hidden = lab.plots.digits(data, show_truth=False)
    assert not hidden.texts and not points(hidden, "X")


def test_the_grid_puts_each_value_in_its_cell():
    texts = {text.get_position(): text for text in lab.plots.grid(GRID).texts}
    assert (texts[1, 0].get_text(), texts[1, 0].get_weight()) == ("10.0%", "bold")
    assert (texts[0, 1].get_text(), texts[0, 1].get_weight()) == ("30.0%", "normal")


def test_rates_draws_a_curve_for_each_method():
    table = lab.repeated_splits(lab.twins("naive_bayes"), repeats=(3, 9), n_trials=20, rng=0)
    ax = lab.plots.rates(table, rate="coverage", promised=0.95)
    assert points(ax, "o") == [[k, table.loc[(k, "paired"), "coverage"]] for k in (3, 9)]


def test_given_axes_are_used_and_no_setting_changes():
    before = dict(matplotlib.rcParams)
    axes = Figure().subplots(4)
    drawn = [
        lab.plots.digits(lab.LCD().sample(3), ax=axes[0]),
        lab.plots.grid(GRID, ax=axes[1]),
        lab.plots.intervals({"a": lab.error_interval(1, 9)}, truth=0.1, ax=axes[2]),
        lab.plots.rates(lab.many_rivals(candidates=(2, 4), n_trials=3), ax=axes[3]),
    ]
    assert drawn == list(axes) and dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("plot", ["digits", "grid", "intervals", "rates"])
def test_the_wrong_kind_of_input_is_named(plot):
    with pytest.raises(TypeError, match=r"must be|Pass a table"):
        getattr(lab.plots, plot)([1, 2])


def test_a_grid_of_differences_names_its_baseline_and_frames_no_worse_cell():
    ax = lab.plots.grid(GRID.drop((4, 64)))
    assert "baseline" in [text.get_text() for text in ax.texts] and not ax.patches


def test_only_fractions_are_shown_in_percent():
    ax = lab.plots.intervals({"cost": lab.mean_interval([2400, 2500, 2650])})
    assert not any("%" in label.get_text() for label in ax.get_xticklabels())
    with pytest.raises(TypeError, match="with an interval"):
        lab.plots.intervals({"counts": lab.mcnemar(3, 12)})
