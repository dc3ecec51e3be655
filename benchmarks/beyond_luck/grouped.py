"""Settings with subgroups. Coverage is of all the groups at once, and the test is of one gap."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import lcdlab as lab
from benchmarks.beyond_luck.setting import labelled
from lcdlab import subgroups
from lcdlab.checks import warnings_silenced
from lcdlab.stats.core.estimate import holds


@dataclass(frozen=True)
class Grouped:
    """`draw(rng)` gives the results and each row's group. `gaps` are the groups' true gaps."""

    name: str
    draw: Callable[[np.random.Generator], tuple[Any, Any]]
    gaps: tuple[float, ...]

    def measure(self, n_trials: int, rng: np.random.Generator) -> pd.DataFrame:
        trials: dict[str, list] = {"default": [], "naive": []}
        for _ in range(n_trials):
            results, by = self.draw(rng)
            with warnings_silenced():
                found = subgroups(results, *results.learners, by=by)
                parts = (results.some_rows(np.asarray(by) == group) for group in found.table.index)
                alone = [lab.compare(part, *results.learners) for part in parts]
            table = found.table
            is_held = holds(table["low"], table["high"], np.array(self.gaps)).all()
            trials["default"].append((is_held, found.differs))
            # The usual mistake: 95% intervals, and "significant here but not there".
            is_held = all(
                x.low is not None and x.covers(gap) for x, gap in zip(alone, self.gaps, strict=True)
            )
            trials["naive"].append((is_held, len({x.winner for x in alone}) > 1))
        rates = {method: np.mean(each, axis=0) for method, each in trials.items()}
        table = pd.DataFrame(rates, ["coverage", "rejection_rate"]).T.assign(n_trials=n_trials)
        question = "unequal" if np.ptp(self.gaps) > 1e-12 else "equal"
        return labelled(table, "subgroups", self.name, question, True)


def worn(world: Any, n: int, rng: Any) -> tuple[lab.Predictions, Any]:
    marks = world.sample(n, rng=rng)
    return lab.Predictions.from_scores(marks[["A", "B"]], higher_is_better=True), marks["display"]


def marks(sizes: tuple, gaps: tuple, rng: Any) -> tuple[lab.Predictions, Any]:
    """The groups differ in how often the models disagree, from 6% to 30% beyond their gap."""
    by = np.repeat(np.arange(len(sizes)), sizes)
    share, gap = np.linspace(0.03, 0.15, len(sizes))[by], np.take(gaps, by)
    luck = rng.random(len(by))
    table = {"A": luck > share + np.maximum(-gap, 0), "B": luck < 1 - share - np.maximum(gap, 0)}
    return lab.Predictions.from_scores(table, higher_is_better=True), by


def losses(sizes: tuple, gaps: tuple, rng: Any) -> tuple[lab.Predictions, Any]:
    by = np.repeat(np.arange(len(sizes)), sizes)
    a, b = rng.exponential(size=(2, len(by)))
    table = {"A": a * (1 + np.take(gaps, by)), "B": b}
    return lab.Predictions.from_scores(table, higher_is_better=False), by


def patients(n: int, sign: int | None, gaps: tuple, rng: Any) -> tuple[lab.Predictions, Any]:
    """Ten rows a patient. A patient is in one group, or in both with a pull of this `sign`."""
    patient = np.arange(n).repeat(10)
    by = patient % 2 if sign is None else np.arange(10 * n) % 2
    pull = rng.normal(size=n)[patient] * np.where(by, sign or 1, 1)
    table = {"A": np.take(gaps, by) + pull + rng.normal(size=10 * n), "B": rng.normal(size=10 * n)}
    return lab.Predictions.from_scores(table, higher_is_better=True, clusters=patient), by


def domains(sizes: tuple, gaps: tuple, rng: Any) -> tuple[lab.Benchmark, Any]:
    by = np.repeat(np.arange(len(sizes)), sizes)
    b = rng.uniform(0.6, 0.9, len(by))
    table = {"A": b + np.take(gaps, by) + 0.02 * rng.normal(size=len(by)), "B": b}
    return lab.Benchmark(table, higher_is_better=True), by


def settings() -> Iterator[Grouped]:
    for label, noise in [("worn", 0.5), ("slightly worn", 0.25), ("not worn at all", 0.125)]:
        world = lab.studies.WornDisplays(worn_noise=noise)
        gaps = tuple((world.truth["A"] - world.truth["B"])[:2])
        yield Grouped(f"500 displays, a fifth {label}", partial(worn, world, 500), gaps)
    for label, sizes in [
        ("1,000 and 100", (1000, 100)),
        ("5 of 400", (400,) * 5),
        ("1,000 and 11 of 20", (1000,) + (20,) * 11),
    ]:
        for last in (0.03, -0.11):
            gaps = (0.03,) * (len(sizes) - 1) + (last,)
            yield Grouped(f"marks, groups of {label}", partial(marks, sizes, gaps), gaps)
    for label, sizes in [("3 of 200", (200,) * 3), ("10 of 15", (15,) * 10)]:
        for last in (0.3, -0.3):
            gaps = (0.3,) * (len(sizes) - 1) + (last,)
            yield Grouped(f"losses, groups of {label}", partial(losses, sizes, gaps), gaps)
    for label, sign in [
        ("each in one group", None),
        ("alike in both groups", 1),
        ("opposite in the two groups", -1),
    ]:
        for gaps in [(0.3, 0.3), (0.3, -0.5)]:
            yield Grouped(f"40 patients, {label}", partial(patients, 40, sign, gaps), gaps)
    for gaps in [(0.01, 0.01), (0.01, -0.02)]:
        yield Grouped("data sets, 20 and 12", partial(domains, (20, 12), gaps), gaps)
