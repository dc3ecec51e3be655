import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB
from statsmodels.datasets import randhie

import lcdlab as lab
from lcdlab.data import load_table
from lcdlab.data.shipped import FOLDER, TABLES
from tools.copy_tables import health
from tools.question_bank.topics import PER_TOPIC, Question, questions


@pytest.mark.parametrize(
    ("name", "shape", "n_classes"),
    [("pen_digits", (10992, 17), 10), ("letters", (20000, 17), 26), ("telescope", (19020, 11), 2)],
)
def test_a_table_has_its_published_size(name, shape, n_classes):
    table = load_table(name)
    assert table.shape == shape and table.iloc[:, -1].nunique() == n_classes
    assert np.isfinite(table.iloc[:, :-1].to_numpy(dtype=float)).all()


def test_the_health_table_is_statsmodels_own():
    table = load_table("health")
    assert table.equals(health().reset_index(drop=True))
    assert table["visits"].mean() == pytest.approx(randhie.load().endog.mean(), abs=0.001)


def test_the_tables_are_small_and_each_is_credited():
    assert {path.name for path in FOLDER.glob("*.xz")} == {f"{name}.csv.xz" for name in TABLES}
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 2_000_000
    credits = (FOLDER / "CREDITS.md").read_text(encoding="utf-8")
    assert all(f"`{name}.csv.xz`" in credits for name in TABLES)


def test_the_marks_follow_from_the_templates_and_the_saved_replies():
    bank, (topics, asked) = load_table("questions"), zip(*questions(), strict=True)
    assert list(bank["topic"]) == list(topics) and bank["topic"].nunique() * PER_TOPIC == len(bank)
    assert list(bank["question"]) == [each.text for each in asked] and bank["question"].is_unique
    for model in ("t5_small", "t5_base", "smollm"):
        replies = zip(asked, bank[f"{model}_reply"], strict=True)
        assert list(bank[model]) == [each.mark(reply) for each, reply in replies]


def test_a_reply_is_marked_by_the_first_thing_that_it_names():
    animal, total = Question("?", "cat", ("dog", "cat")), Question("?", "17")
    replies = ["Cats.", "The cat, not the dog", "dog or cat", "cattle", ""]
    assert [animal.mark(reply) for reply in replies] == [1, 1, 0, 0, 0]
    assert [total.mark(reply) for reply in ["It is 17.", "170", "-17", "8 + 9 = 17"]] == [
        1,
        0,
        0,
        0,
    ]


def test_true_error_on_a_population_counts_every_row():
    table = load_table("letters")
    X, y = table.drop(columns="letter"), table["letter"]
    population = lab.Population(X, y)
    model = GaussianNB().fit(*population.sample(500, rng=0))
    assert lab.true_error(model, population) == pytest.approx(1 - model.score(X, y))


def test_true_error_refuses_answers_that_are_not_the_populations_labels():
    X = np.arange(6.0)[:, None]
    population = lab.Population(X, [0, 0, 1, 0, 1, 1])
    for model in (LinearRegression().fit(X, population.y), GaussianNB().fit(X, list("aababb"))):
        with pytest.raises(ValueError, match="which no example of this population has"):
            lab.true_error(model, population)


def test_an_unknown_table_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="'pen_digits'"):
        load_table("../pendigits")
