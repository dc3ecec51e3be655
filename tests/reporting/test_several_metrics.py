import re

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.naive_bayes import BernoulliNB

import lcdlab as lab

NAMES = ["$x$ & <b>", "a_b 5%", "σ"]


def scores(metric, centres, names=NAMES, k=10):
    values = np.random.default_rng(len(metric)).normal(centres, 0.01, (k, len(names)))
    table = dict(zip(names, values.T, strict=True))
    return lab.Scores(table, higher_is_better=True, design=lab.Design.k_fold(k), metric=metric)


METRICS = {
    "accuracy": scores("accuracy", [0.9, 0.9, 0.8]),
    "neg_log_loss": scores("neg_log_loss", [-0.5, -0.6, -0.3]),
}


def test_each_column_is_interval_and_best_set_with_losses_positive():
    report = lab.report(METRICS)
    for (key, results), sign in zip(METRICS.items(), (1, -1), strict=True):
        column = report.table[key]
        assert set(column.index[column["could_be_best"]]) == set(lab.best_set(results).candidates)
        own = lab.interval(results, "σ")
        ends = sorted([sign * own.low, sign * own.high])
        assert column.loc["σ", ["low", "high"]].tolist() == pytest.approx(ends)
    assert "Lower is better for log loss, and higher for the rest" in report.to_markdown()
    assert "10-fold cross-validation" in report.paragraph
    assert "By log loss, σ is the best." in report.paragraph


def test_stars_and_bold_mark_the_same_cells_and_names_stay_text():
    report = lab.report(METRICS)
    n_kept = report.table.xs("could_be_best", axis=1, level=1).sum(axis=None)
    assert repr(report).count(")*") == n_kept == 3
    assert len(re.findall(r"\\textbf\{[^}]*\)\{\*\}\}", report.to_latex())) == n_kept
    assert report.to_html().count(";font-weight:600") == n_kept
    assert "& <b>" not in report.to_html() and "$x$" not in report.to_latex(fragment=True)


@pytest.mark.parametrize("results", [METRICS, METRICS["accuracy"]])
def test_a_fragment_has_no_preamble_and_a_vector_figure(results, tmp_path):
    lab.report(results, margin=5).save(tmp_path / "results.tex", fragment=True)  # It warns.
    text, (figure,) = (tmp_path / "results.tex").read_text("utf-8"), tmp_path.glob("*.pdf")
    assert "documentclass" not in text and "\\begin{table}" in text and "We compared 3" in text
    assert f"{{{figure.name}}}" in text and "% Warning: " in text
    assert figure.read_bytes().startswith(b"%PDF") and b"/Subtype /Image" not in figure.read_bytes()
    with pytest.raises(ValueError, match=r"results\.tex"):
        lab.report(results).save(tmp_path / "results.html", fragment=True)


def test_a_failed_learner_a_copy_and_a_margin_for_one_metric():
    table = METRICS["accuracy"].table.assign(copy=lambda t: t["σ"])
    failed = table.assign(σ=np.nan)
    options = {"higher_is_better": True, "design": lab.Design.k_fold(10)}
    given = {"auc": lab.Scores(failed, **options), "f1": lab.Scores(table, **options)}
    report = lab.report(given, margin={"f1": 0.02})
    assert re.search(r"σ +failed +0\.\d+ \(", repr(report))
    assert report.table.loc["copy", "f1"].equals(report.table.loc["σ", "f1"])
    assert (report.reports["auc"].practical, report.reports["f1"].practical["copy"]) == (
        {},
        "worse",
    )
    assert any(warning.startswith("For auc: Left out") for warning in report.warnings)
    assert "<img" in report.to_html()


@pytest.mark.parametrize(
    ("given", "margin", "message"),
    [
        ({}, None, "no results"),
        (METRICS, {"f1": 0.1}, "a margin for 'f1'"),
        (METRICS | {"f1": scores("f1", [1, 2], NAMES[:2])}, None, "same learners"),
        (METRICS | {"f1": scores("f1", [1, 2, 3], k=5)}, None, "same design"),
    ],
)
def test_results_that_do_not_belong_in_one_table_are_refused(given, margin, message):
    with pytest.raises(ValueError, match=message):
        lab.report(given, margin=margin)


def test_the_paragraph_states_the_design():
    data = lab.LCD().sample(301, rng=0)
    given = lab.evaluate(lab.twins("naive_bayes"), data.X, data.y, scoring=["error", "f1"], rng=0)
    paragraph = lab.report(given, method="paired").paragraph
    assert "trained on 270 to 271 examples and tested on 30 to 31" in paragraph
    assert "t interval)" in paragraph and "corrected t interval" not in paragraph

    search = GridSearchCV(BernoulliNB(), {"alpha": [1, 100]}, cv=TimeSeriesSplit(5))
    report = lab.report(lab.read_scores(search.fit(data.X, data.y), test_train_ratio=0.3))
    assert "name no winner" in report.paragraph and "time order" in report.warnings[0]
    assert "these periods only" in lab.report(report.scores, method="cautious").paragraph
