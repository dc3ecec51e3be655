import dataclasses
import pickle

import numpy as np
import pytest

import lcdlab as lab
from lcdlab.stats.choosing import methods_for


def test_sentences(a, b):
    assert str(lab.error_interval(12, 40)) == (
        "The sample error is 30.0%; at 95% confidence the true error is between 18.1% and 45.4% "
        "(Wilson interval)."
    )
    assert "at most 41.9%" in str(lab.error_interval(12, 40, method="normal", alternative="less"))
    assert "cannot tell which is better" in str(lab.unpaired_t(a, b))
    assert "between +0.007 and +0.029: the evidence is that A has" in str(lab.paired_t(a, b))
    assert "do not show that A has a lower" in str(lab.paired_t(a, b, alternative="less"))
    assert "99.999% confidence" in str(lab.paired_t(a, b, confidence=0.99999))


def test_rounding_never_hides_which_side_of_zero_an_end_is_on(a, b):
    shift = lab.paired_t(a, b).low - 0.00002
    assert "between +0.00002 and" in str(lab.paired_t(a - shift, b))
    assert "0.00030%" in str(lab.error_interval(3, 1_000_000))


def test_the_working_shows_the_numbers_of_the_board(a, b):
    text = str(lab.paired_t(a, b).explain())
    assert "0.018 +/- 2.262 * 0.004667" in text and "9 degrees of freedom" in text
    assert "[3000.813,  3000.857]" in str(lab.mean_interval(3000 + a).explain())
    assert "t = 2.101" in str(lab.unpaired_t(a, b).explain())
    markdown = lab.error_interval(12, 40, method="normal").explain()._repr_markdown_()
    assert r"\sqrt{\frac{0.3 \times (1 - 0.3)}{40}} = 0.07246" in markdown


@pytest.mark.filterwarnings("ignore::lcdlab.StatisticsWarning")
def test_every_method_explains_itself(a, b, alternative):
    side = {"alternative": alternative}
    scores = lab.Scores(
        {"a": a, "b": b, "shifted": a - 0.1},
        higher_is_better=True,
        design=lab.Design.k_fold(2, n_repeats=5),
    )
    results = [lab.mean_interval(values, **side) for values in (a, [1, 1])]
    for r in (0, 12):
        results += [
            lab.error_interval(r, 40, method=m, **side) for m in ("normal", "wilson", "exact")
        ]
        results += [lab.two_hypotheses(r, 40, 0, 50, **side)]
        results += [lab.mcnemar(r, 0, n=n, **side) for n in (None, 40)]
    for method in [each.name for each in methods_for("splits", scores.design)]:
        options = {} if method == "5x2cv_f" else side
        results += [lab.compare(scores, "a", x, method=method, **options) for x in scores.names]
    for result in results:
        working = result.explain()
        assert str(working).endswith(str(result))
        assert not {"\\", "@", "{", "$"} & set(str(working))
        assert "nan" not in str(working).split() and "None" not in str(working)
        assert working._repr_markdown_().count("{") == working._repr_markdown_().count("}")


def test_estimates_are_immutable_and_can_be_pickled(a, b):
    result = lab.paired_t(np.array([a, a + b]) / 2, b)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.low = 0
    with pytest.raises(ValueError, match="read-only"):
        result.low[0] = 0
    assert str(pickle.loads(pickle.dumps(result))[1].explain()) == str(result[1].explain())
    assert "2 estimates" in str(result)


def test_what_a_method_lacks_is_none(a):
    wilson, mean = lab.error_interval(12, 40), lab.mean_interval(a)
    assert (wilson.stderr, wilson.df, wilson.statistic, wilson.pvalue) == (None,) * 4
    assert (mean.statistic, mean.pvalue, mean.winner) == (None,) * 3
    assert lab.error_interval(12, 40, alternative="less").half_width is None
    assert type(mean.low) is float


def test_names_stay_text(a, b):
    scores = lab.Scores({"<script>": a, "$x$ *y*": b}, higher_is_better=True)
    result = lab.compare(scores, *scores.names, method="paired")
    for markup in (result._repr_html_(), result.explain()._repr_markdown_()):
        assert "<script>" not in markup and "$x$" not in markup and "*y*" not in markup
    assert "<script> minus $x$ *y*" in str(result)
