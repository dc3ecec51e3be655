import doctest
import re
from pathlib import Path

import pandas as pd
import pytest

import lcdlab
from benchmarks.beyond_luck import page as beyond_luck
from benchmarks.league.page import read_league, textbook_tables
from benchmarks.one_test_set import page as one_test_set
from tools.site.navigation import groups

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in text_of(p)], ids=lambda p: p.name)
def test_examples_give_what_the_page_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = text_of(page).replace("```", "")
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", text_of(page))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_reference_names_every_export():
    named = set(re.findall(r"`(?:plots\.)?(\w+)", text_of(ROOT / "docs" / "api.md")))
    assert {*lcdlab.__all__, *lcdlab.plots.__all__} - named == set()


def test_every_page_is_in_one_of_the_three_groups():
    """The website has only the pages that are."""
    assert len(groups()) == 3
    listed = [ROOT / page for pages in groups().values() for page in pages]
    assert sorted(listed) == sorted(ROOT.glob("docs/*.md"))


def test_the_pages_that_the_code_names_exist():
    files = (
        file for part in ("lcdlab", "tools", "benchmarks") for file in ROOT.glob(f"{part}/**/*.py")
    )
    named = {page for file in files for page in re.findall(r"docs/[\w-]+\.md", text_of(file))}
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_the_textbook_tests_table_is_that_of_its_data_file():
    results = pd.read_csv(ROOT / "docs" / "textbook_tests.csv")
    assert textbook_tables(results)["textbook"] in text_of(ROOT / "docs" / "league.md")


def test_the_audit_of_one_test_set_meets_its_rule_and_is_quoted_as_it_stands():
    results = pd.read_csv(ROOT / "docs" / "one-test-set.csv")
    for table in one_test_set.tables(results).values():
        assert table in text_of(ROOT / "docs" / "one-test-set.md")
    default, readme = one_test_set.answered(results), text_of(ROOT / "README.md")
    coverage = default["coverage"]
    assert coverage.min() >= 0.92 and one_test_set.false_alarms(default).max() <= 0.065
    assert f"{coverage.mean():.1%} on average over {len(default)} settings" in readme
    assert f"{coverage.min():.1%} in the worst" in readme
    textbook = one_test_set.rows_of(results, "textbook").loc[default.index, "coverage"]
    assert f"below 92% in {(textbook < 0.92).sum()} of them" in readme


def test_the_audit_of_time_judges_and_subgroups_meets_the_rule_and_is_quoted_as_it_stands():
    results = pd.read_csv(ROOT / "docs" / "beyond-luck.csv")
    for table in beyond_luck.tables(results).values():
        assert table in text_of(ROOT / "docs" / "beyond-luck.md")
    default = results.query("method == 'default' and promised")
    assert default["coverage"].min() >= 0.92
    assert default.query("question == 'equal'")["rejection_rate"].max() <= 0.065
    alarms = results.query("question == 'equal'").set_index(["setting", "method"])["rejection_rate"]
    readme = text_of(ROOT / "README.md")
    time, judge = (
        alarms["200 forecasts, memory 0.8, mse"],
        alarms["passes 30% and 10%, 100 of 2,000 checked"],
    )
    assert f"{time['naive']:.0%} of the time, and the default {time['default']:.0%}." in readme
    assert (
        f"so {judge['naive']:.0%} of the time" in readme
        and f"checked, {judge['default']:.0%} " in readme
    )


def test_the_readme_quotes_the_league():
    readme = text_of(ROOT / "README.md")
    textbook = pd.read_csv(ROOT / "docs" / "textbook_tests.csv")
    equal = textbook.query("question == 'false alarms' and design == '10 x 10-fold'")
    rates = equal.groupby("method")["rejection_rate"].agg(["min", "max"])
    assert "raised {:.0%} to {:.0%},".format(*rates.loc["paired"]) in readme
    assert "test {:.1%} to {:.1%} ".format(*rates.loc["corrected"]) in readme

    league = read_league().query("role == 'confirm'")
    cells = league.query("design == '10-fold'")
    held = (cells[["coverage_cautious", "coverage_corrected"]] >= 0.93).mean()
    assert f"in {held.iloc[0]:.0%} of {len(cells)} audited cases" in readme
    assert f"interval in {held.iloc[1]:.0%} of them" in readme
    least = league.groupby("design")["coverage_cautious"].min()
    assert f"{least['10-fold']:.0%} coverage on 10-fold and {least['10 x 10-fold']:.0%}" in readme
    assert f"up to {league['alarms_cautious'].max():.0%} false alarms" in readme


@pytest.mark.parametrize("work", ["Audit, naive Bayes twins", "Paired bootstrap, F1"])
def test_the_readme_quotes_the_recorded_speed_to_two_figures(work):
    ratios = pd.read_csv(ROOT / "benchmarks" / "ratios.csv", index_col="label")
    rounded = float(f"{ratios.loc[work, 'median']:.2g}")
    assert f" {rounded:,.0f} times faster" in text_of(ROOT / "README.md")
