"""Every kind of report through a real TeX."""

import os
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from pypdfium2 import PdfDocument

import lcdlab as lab
from lcdlab.reporting.baseline import against_baseline

NAMES = ["a_b & c", "[1] $x$ 5%", "\\input{x}#^~", '"σ" <naïve> `þ 模型', "*" + "long" * 12]
METRIC = "F_1 {50%} \\ #é"


def table(n_rows, names=NAMES, seed=0):
    values = np.random.default_rng(seed).normal(0.8, 0.02, (n_rows, len(names)))
    return pd.DataFrame(values, columns=names)


def scores(names=NAMES, seed=0, metric=METRIC):
    options = {"higher_is_better": True, "design": lab.Design.k_fold(10), "metric": metric}
    return lab.Scores(table(10, names, seed), **options)


def labels(latex):
    return re.findall(r"\\label\{(.*?)\}", latex)


@pytest.fixture(scope="module")
def reports():
    many = [*NAMES, *(f"C={i}" for i in range(60))]
    filtered = table(60).rename_axis("question").assign(**{"set_#": ["a&b", "c"] * 30})
    read = lab.read_predictions(filtered, higher_is_better=True, where={"set_#": "a&b"})
    return {
        "splits": lab.report(scores(), margin=0.01),
        "many": lab.report(scores(many)),
        "one test set": lab.report(read, margin=0.01),
        "data_sets": lab.report(lab.Benchmark(table(8), higher_is_better=True, metric=METRIC)),
        "metrics": lab.report({f"{METRIC}{i}": scores(many[:25], i) for i in range(3)}),
        "gate": against_baseline(scores(), NAMES[1], margin=0.01, is_gate=True),
    }


@pytest.fixture
def typeset():
    if not shutil.which("pdflatex"):
        if os.environ.get("LCDLAB_REQUIRE_TEX") == "1":
            pytest.fail("LCDLAB_REQUIRE_TEX is set, but there is no pdflatex")
        pytest.skip("there is no pdflatex")

    def typeset(path, passes=1):
        command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", path.name]
        for _ in range(passes):
            done = subprocess.run(command, cwd=path.parent, capture_output=True, timeout=120)
            log = done.stdout.decode(errors="replace")
            assert done.returncode == 0, log[-3000:]
        assert not re.search("multiply.defined|undefined|Float too large", log), log[-3000:]
        pages = PdfDocument(path.with_suffix(".pdf").read_bytes())
        return " ".join(page.get_textpage().get_text_range() for page in pages)

    return typeset


def test_each_whole_document_compiles(reports, typeset, tmp_path):
    for name, report in reports.items():
        report.save(path := tmp_path / f"{name}.tex")
        text, latex = typeset(path), path.read_text("utf-8")
        assert "a_b & c" in text and "Table 1" in text
        assert len(set(labels(latex))) == len(re.findall(r"begin\{(table|longtable|figure)", latex))


def test_all_the_reports_go_in_one_paper(reports, typeset, tmp_path):
    fragments = [lab.report(scores(seed=seed)).to_latex(fragment=True) for seed in (1, 2)]
    for name, report in reports.items():
        report.save(path := tmp_path / f"{name}.tex", fragment=True)
        fragments.append(path.read_text("utf-8"))
    body = "\n\\clearpage\n".join(fragments)
    # The preamble is what the fragments' opening comments ask for.
    preamble = dict.fromkeys(re.findall(r"\\usepackage\S*\}|\\ifcsname.*", body))
    references = [rf"See~\ref{{{label}}}." for label in labels(body)]
    lines = [r"\documentclass{article}\usepackage{lmodern}", *preamble, r"\begin{document}", body]
    (paper := tmp_path / "paper.tex").write_text(
        "\n".join([*lines, *references, r"\listoftables\end{document}"]), "utf-8"
    )
    text = typeset(paper, passes=2)
    assert len(references) == 16 and "See 9." in text and "??" not in text


def test_a_saved_reports_labels_outlast_its_numbers(tmp_path):
    for seed in (0, 1):
        lab.report(scores(seed=seed)).save(path := tmp_path / "iris.tex", fragment=True)
        assert labels(path.read_text("utf-8")) == ["tab:iris", "fig:iris"]


def test_a_label_of_ones_own(reports):
    assert labels(reports["data_sets"].to_latex(label="uci")) == ["tab:uci", "tab:uci:2"]
    with pytest.raises(ValueError, match="letters, digits"):
        reports["splits"].to_latex(label="a}b")
