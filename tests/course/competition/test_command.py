"""`lcdlab competition`, as a lecturer and a class use it."""

import csv
import json
import shutil
from html.parser import HTMLParser

import nbformat
import numpy as np
import pandas as pd
import pytest

from lcdlab.cli import main


def run(*arguments):
    return main(["competition", *map(str, arguments)])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def submit(folder, file, labels):
    path = folder / "submissions" / file
    path.parent.mkdir(parents=True, exist_ok=True)
    pd.DataFrame({"id": range(4096), "label": labels}).to_csv(path, index=False)


def results(folder):
    return pd.read_csv(folder / "private" / "reveal.csv")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def folder(tmp_path, capsys):
    assert run("new", tmp_path / "class") == 0
    capsys.readouterr()
    return tmp_path / "class"


def test_the_starter_notebook_writes_an_entry_that_can_be_revealed(folder, monkeypatch):
    monkeypatch.chdir(folder / "handout")
    cells = nbformat.read("starter.ipynb", as_version=4).cells
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), {})
    shutil.copy("My team.csv", folder / "submissions" / "round-1")
    assert run("score", folder, "--reveal") == 0
    assert results(folder)[["entry", "could_be_best"]].to_numpy().tolist() == [["My team", True]]


def test_two_competitions_differ_only_in_their_training_sets_and_secrets(folder, tmp_path):
    run("new", other := tmp_path / "other")
    differ = [
        path.name
        for path, content in contents(folder).items()
        if content != (other / path.relative_to(folder)).read_bytes()
    ]
    assert sorted(differ) == ["secret.json", "training.csv"]


@pytest.mark.parametrize("action", ["new", "rehearse"])
def test_a_competition_is_never_replaced(action, folder, capsys):
    before = contents(folder)
    assert run(action, folder) == 2
    assert "already holds files" in capsys.readouterr().err and contents(folder) == before


def test_a_version_1_secret_scores_as_worked_by_hand(folder):
    chance = np.zeros((2, 4096))
    chance[:, :2] = [[0.4, 0.2], [0.1, 0.3]]
    secret = {"format": "lcdlab competition", "version": 1, "is_rehearsal": False}
    secret |= {"chance": chance.tolist(), "public": [[0, 0], [0, 1]]}
    secret |= {"private": [[0, 1, 1, 1], [0, 1, 1, 0]]}
    (folder / "private" / "secret.json").write_text(json.dumps(secret), encoding="utf-8")
    submit(folder, "round-1/odd.csv", np.arange(4096) % 2)
    submit(folder, "round-1/odd again.csv", np.arange(4096) % 2)
    submit(folder, "round-2/zeros.csv", 0)
    assert run("score", folder, "--reveal") == 0
    found = results(folder).set_index("entry").filter(like="error")
    assert found.T.to_dict("list") == {
        "zeros": [0, 0.75, 0.4],
        "odd": [0.5, 0.25, 0.3],
        "odd again": [0.5, 0.25, 0.3],
    }


def test_nothing_private_changes_the_leaderboard_or_the_terminal(folder, capsys):
    for bit in range(4):
        submit(folder, f"round-1/Team {bit}.csv", (np.arange(4096) >> bit) % 2)
    file, seen = folder / "private" / "secret.json", []
    for _ in range(2):
        assert run("score", folder) == 0
        seen.append((capsys.readouterr(), (folder / "leaderboard.html").read_bytes()))
        secret = json.loads(file.read_text(encoding="utf-8"))
        secret["chance"].reverse()
        secret["private"][0] = [1 - label for label in secret["private"][0]]
        file.write_text(json.dumps(secret), encoding="utf-8")
    assert seen[0] == seen[1] and list(file.parent.iterdir()) == [file]


def test_bad_files_are_named_and_clutter_is_not(folder, capsys):
    good = ["round-1/Team 10.csv", "round-1/Team 2.csv", "round-1/Team 2.txt"]
    good += ["Round 10/.NET.txt", "round-2/Team 3_file/entry.csv"]
    clutter = [".DS_Store", "__MACOSX/a.csv", "~$a.xlsx", "._a.csv", ".ipynb_checkpoints/a.csv"]
    bad = ["loose.csv", "late/a.csv", "round-1/a.ipynb"]
    for file in [*good, *bad, *(f"round-1/{name}" for name in clutter)]:
        submit(folder, file, 0)
    submit(folder, "round-1/chances.csv", 0.5)
    (folder / "submissions/round-1/link.csv").symlink_to(folder / "private" / "secret.json")
    bad += ["round-1/chances.csv", "round-1/link.csv"]
    before = contents(folder)

    assert run("score", folder, "--reveal") == 0
    lines = capsys.readouterr().out.splitlines()
    skipped = [line.removeprefix("Skipped ") for line in lines if line.startswith("Skipped ")]
    assert sorted(line.split(":")[0] for line in skipped) == sorted(bad)
    assert set(skipped) <= set(Page(folder / "leaderboard.html").texts)
    assert any(line.startswith("round-1/link.csv: It is a link") for line in skipped)
    assert results(folder)[["entry", "round"]].to_numpy().tolist() == [
        *(["Team 2.csv", 1], ["Team 2.txt", 1], ["Team 10", 1]),
        *(["Team 3_file/entry", 2], [".NET", 10]),
    ]
    assert before.items() <= contents(folder).items()


def test_names_stay_text(folder, capsys):
    names = ["<script>{{ 7 }}", r"$\oops$", "=1+1", "-2", "007", "Équipe 队"]
    for name in [*names, "\x1b[2J"]:
        submit(folder, f"round-1/{name}.csv", 0)
    submit(folder, "round-1/<script>\x1b[2J.csv", 2)
    assert run("score", folder, "--reveal") == 0
    assert "\x1b" not in capsys.readouterr().out
    for file in ("leaderboard.html", "private/reveal.html"):
        page = Page(folder / file)
        assert {*names, r"\x1b[2J"} <= set(page.texts)
        assert "script" not in dict(page.tags)
    with (folder / "private" / "reveal.csv").open(encoding="utf-8-sig") as file:
        written = {row[0] for row in csv.reader(file)}
    assert {"'=1+1", "'-2", "007", "Équipe 队"} <= written


def test_a_rehearsal_writes_pages_that_stand_alone(tmp_path):
    assert run("rehearse", tmp_path, "--teams", 3, "--rounds", 2, "--seed", 0) == 0
    assert sorted(results(tmp_path)["round"]) == [1, 1, 1, 2, 2, 2]
    for file, n_pictures in {"leaderboard.html": 1, "private/reveal.html": 3}.items():
        page = Page(tmp_path / file)
        assert any("simulated teams" in text for text in page.texts)
        sources = [each for _, each in page.tags if {"src", "href"} & set(each)]
        assert len(sources) == n_pictures
        assert all(each["src"].startswith("data:") and each["alt"] for each in sources)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({}, "no entry to score"),
        ({"version": 2, "chance": "a new form"}, "newer lcdlab"),
        ({"chance": [[0.5], [0.5]]}, "damaged"),
        ({"public": [[0], [-1]]}, "damaged"),
        ({"private": None}, "damaged"),
    ],
)
def test_what_cannot_be_scored_gets_a_message(change, message, folder, capsys):
    file = folder / "private" / "secret.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | change), encoding="utf-8")
    assert run("score", folder) == 2
    assert message in capsys.readouterr().err and not (folder / "leaderboard.html").exists()


def test_the_wrong_folder_gets_a_message(folder, capsys):
    assert run("score", folder / "submissions") == 2
    assert "has no private/secret.json" in capsys.readouterr().err
