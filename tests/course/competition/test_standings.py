"""The competition's numbers against enumeration and simulation, and its words against them."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.competition import measure
from lcdlab.course.competition import wording
from lcdlab.course.competition.entries import Entry
from lcdlab.course.competition.secret import Secret, chances, draw_examples, draw_secret, mistakes
from lcdlab.course.competition.standings import final_standings, luck_by_number, luck_by_round


def test_the_true_error_is_that_of_a_simulated_faulty_display():
    rng, n = np.random.default_rng(0), 400_000
    shapes, noise = rng.integers(2, size=(10, 12)), rng.uniform(0.15, 0.3, 12)
    secret = Secret(chances(shapes, noise), None, None, False)
    symbols = rng.integers(10, size=n)
    ids = (shapes[symbols] ^ (rng.random((n, 12)) < noise)) @ 2 ** np.arange(12)
    drawn = draw_examples(secret.chance, n, rng)
    best = secret.chance.argmax(axis=0)
    for answers in (best, np.arange(4096) % 2):
        exact = pytest.approx(secret.true_error(answers), abs=4 * 0.5 / n**0.5)
        assert np.mean(answers[ids] != (symbols >= 5)) == exact
        assert mistakes(answers, drawn).mean() == exact
    assert secret.lowest_possible_error == pytest.approx(secret.chance.min(axis=0).sum())


@pytest.mark.parametrize("seed", range(3))
def test_the_average_luck_is_that_of_every_subset(seed):
    rng = np.random.default_rng(seed)
    errors, luck = rng.integers(4, size=8) / 50, rng.normal(size=8)
    expected = []
    for k in range(1, 9):
        subsets = map(list, combinations(range(8), k))
        expected.append(np.mean([luck[s][errors[s] == errors[s].min()].mean() for s in subsets]))
    table = pd.DataFrame({"public_error": errors, "luck": luck})
    np.testing.assert_allclose(luck_by_number(table), expected)


def test_each_row_has_its_own_scores_and_the_best_set_is_that_of_exact_tests():
    rng = np.random.default_rng(0)
    secret, _ = draw_secret(rng, is_rehearsal=True)
    best = secret.chance.argmax(axis=0)
    answers = [best ^ (rng.random(4096) < share) for share in (0.3, 0.02, 0.1, 0.01, 0.04, 0.5)]
    table = final_standings([Entry(f"T{i}", 1, a) for i, a in enumerate(answers)], secret)
    wrong = [a[secret.private[1]] != secret.private[0] for a in answers]
    for row in table.itertuples():
        i = int(row.entry[1:])
        assert row.public_error == np.mean(answers[i][secret.public[1]] != secret.public[0])
        assert row.private_error == wrong[i].mean()
        assert row.true_error == pytest.approx(secret.chance[1 - answers[i], range(4096)].sum())
        pvalues = [
            stats.binom.cdf(sum(rival & ~wrong[i]), sum(rival != wrong[i]), 0.5) for rival in wrong
        ]
        assert row.could_be_best == (min(pvalues) > 0.05 / 5)
    assert table["public_error"].is_monotonic_increasing and 1 < table["could_be_best"].sum() < 6


def standings(*rows):
    """Each row is a public, a private and a true error in percent, and whether it could be best."""
    columns = ["public_error", "private_error", "true_error"]
    table = pd.DataFrame([row[:3] for row in rows], columns=columns) / 100
    return table.assign(
        entry=[f"Team {i + 1}" for i in table.index],
        round=1,
        could_be_best=[row[3] for row in rows],
        luck=table["true_error"] - table["public_error"],
        public_place=table["public_error"].rank(method="min").astype(int),
    )


def test_a_later_round_keeps_the_earlier_leader():
    table = standings((10, 20, 20, 1), (14, 20, 21, 1), (16, 20, 20, 1)).assign(round=[2, 1, 4])
    found = luck_by_round(table).round(6)
    assert found.to_dict("list") == {"entries": [1, 2, 3], "luck": [0.07, 0.1, 0.1]}
    assert list(found.index) == [1, 2, 4]


CASES = {
    "lucky": (
        [(10, 24, 25, False), (20, 20, 21, True)],
        ["Team 1 (round 1) leads", "+15.0 points, so it was lucky", "added 7.0 points"],
        [
            "Team 2 (round 1) wins",
            "only 1 of the 2",
            "not include the public",
            "set, and in place 2",
        ],
    ),
    "unlucky, and choosing did not help": (
        [(30, 20, 20, True), (32, 21, 30, True)],
        ["−10.0 points, so it was unlucky", "took away 4.0 points"],
        ["any of the 2", "includes the public leader", "and in place 1"],
    ),
    "a tie": (
        [(20, 20, 20, True), (20, 20, 20, True)],
        ["Team 2 (round 1) share the lead", "neither lucky nor unlucky", "added no luck"],
        ["share the win", "includes 2 of the 2", "They are in the best set, and tied in place 1"],
    ),
    "a large tie, and a missed best": (
        [(10, 20, 22, True)] * 4 + [(12, 25, 21, False)],
        ["4 entries share the lead", "Their average true error is 22.0%"],
        ["4 of the 5 entries", "21.00%, by Team 5 (round 1). It is not in the best set"],
    ),
    "one entry": ([(10, 20, 22, True)], ["only one entry"], ["is the only entry"]),
}


@pytest.mark.parametrize("case", CASES)
def test_the_words_fit_what_happened(case):
    rows, about_luck, about_the_best = CASES[case]
    table = standings(*rows)
    luck = " ".join(wording.the_leaders_luck(table) + wording.how_luck_grew(table))
    best = " ".join(wording.who_could_be_best(table, 0.15))
    assert [words for words in about_luck if words not in luck] == []
    assert [words for words in about_the_best if words not in best] == []


def test_choosing_a_leader_adds_luck_in_rehearsals():
    """The study finds this in nearly every rehearsal, so two failures in six would be a change."""
    assert measure(range(6), (15,))["grew"].sum() >= 5
