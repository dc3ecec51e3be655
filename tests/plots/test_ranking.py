import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import lcdlab as lab
from lcdlab.plots.ranking import ranking


def best_of(names, copies=()):
    values = np.random.default_rng(0).normal(
        np.linspace(0.9, 0.7, len(names)), 0.02, (10, len(names))
    )
    table = pd.DataFrame(values, columns=names)
    table = table.assign(**dict.fromkeys(copies, table[names[0]]))
    return lab.best_set(lab.Scores(table, higher_is_better=True, test_train_ratio=1 / 9))


@pytest.mark.parametrize("m", [3, 300])
def test_the_bars_are_the_bounds(m):
    best = best_of([f"m{i}" for i in range(m)])
    ax = Figure().add_subplot()
    assert ranking(best, margin=0.05, ax=ax) is ax
    bars = sorted(ax.patches, key=lambda bar: bar.get_y())
    assert np.allclose([bar.get_width() for bar in bars], best.table["behind_at_most"])
    like_the_leader = [bar.get_facecolor() == bars[0].get_facecolor() for bar in bars]
    assert like_the_leader == best.table["could_be_best"].tolist()
    assert len(ax.get_yticks()) <= 8


def test_labels_are_short_text_and_count_identical_learners():
    ax = ranking(best_of([r"$\bad{$", "x" * 500, "c"], copies=["twin"]), top=2, metric="$")
    ax.figure.canvas.draw()
    first, second = (label.get_text() for label in ax.get_yticklabels())
    assert first == r"\$\bad{\$ (+1)"
    assert [len(line) for line in second.splitlines()] == [46, 46]


def test_refusals():
    with pytest.raises(TypeError, match="best_set"):
        ranking(pd.DataFrame())
    with pytest.raises(ValueError, match="top"):
        ranking(best_of(["a", "b"]), top=0)
