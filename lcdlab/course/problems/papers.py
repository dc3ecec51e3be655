"""Choosing the kinds for a sheet or an exam, and drawing each version's numbers."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lcdlab.course.problems.kinds import KINDS
from lcdlab.course.problems.problem import Kind, Problem, Skill
from lcdlab.text import listed

MINUTES_PER_MARK = 1.5
SHORTEST_EXAM = 15
EXAMS_TRIED = 300
LARGEST_SHARE = 0.4
TRIES_FOR_FRESH_NUMBERS = 20


@dataclass(frozen=True, kw_only=True)
class Paper:
    """One version. `minutes` is the length of an exam, and None for a problem sheet."""

    title: str
    version: int
    seed: int
    minutes: int | None
    problems: list[tuple[Kind, Problem]]

    @property
    def marks(self) -> int:
        return sum(problem.marks for _, problem in self.problems)

    @property
    def form(self) -> str:
        return "sheet" if self.minutes is None else "exam"


def draw_papers(
    *, title: str, lessons: Iterable[int] | None, versions: int, seed: int, minutes: int | None
) -> list[Paper]:
    """Every version has the same kinds in the same order, and so the same marks."""
    kinds = _kinds_of(lessons)
    if minutes is not None:
        kinds = exam_kinds(kinds, minutes, _stream(seed, "exam"))
    # An exam must not repeat the numbers of a sheet that was made with the same seed.
    drawn = [_versions(kind, versions, _stream(seed, f"{kind.name} {minutes}")) for kind in kinds]
    return [
        Paper(
            title=title,
            version=version,
            seed=seed,
            minutes=minutes,
            problems=list(zip(kinds, problems, strict=True)),
        )
        for version, problems in enumerate(zip(*drawn, strict=True), start=1)
    ]


def _kinds_of(lessons: Iterable[int] | None) -> list[Kind]:
    known = {kind.lesson for kind in KINDS}
    wanted = known if lessons is None else set(lessons)
    if unknown := sorted(wanted - known):
        raise ValueError(
            f"There are no problems for lesson {listed(unknown, 'or')}. "
            f"Choose from {min(known)} to {max(known)}."
        )
    return [kind for kind in KINDS if kind.lesson in wanted]


def _stream(seed: int, name: str) -> np.random.Generator:
    """By name, so that a kind's numbers do not depend on which other lessons are asked for."""
    return np.random.default_rng([zlib.crc32(name.encode()), seed])


def _versions(kind: Kind, count: int, rng: np.random.Generator) -> list[Problem]:
    problems: list[Problem] = []
    seen = []
    for _ in range(count):
        for _ in range(TRIES_FOR_FRESH_NUMBERS):
            problem = kind.draw(rng)
            wording = problem.story, [part.question for part in problem.parts]
            if wording not in seen:
                break
        seen.append(wording)
        problems.append(problem)
    return problems


def exam_kinds(kinds: Sequence[Kind], minutes: int, rng: np.random.Generator) -> list[Kind]:
    """Of many random exams, the first that has every skill, fills the time and is balanced."""
    marks = {kind: kind.draw(rng).marks for kind in kinds}
    wanted, available = int(minutes / MINUTES_PER_MARK), sum(marks.values())
    if wanted > available:
        raise ValueError(
            f"These lessons have problems for {int(available * MINUTES_PER_MARK)} minutes, not "
            f"{minutes}. Add a lesson, or shorten the exam."
        )

    lessons = {kind.lesson for kind in kinds}

    def faults(exam: list[Kind]) -> tuple[int, int, int, float]:
        by_skill = Counter[Skill]()
        for kind in exam:
            by_skill[kind.skill] += marks[kind]
        # Asking for more even shares than this would shut out the long calculations.
        excess = max(0, max(by_skill.values()) - LARGEST_SHARE * wanted)
        counts = [sum(kind.lesson == lesson for kind in exam) for lesson in lessons]
        uneven = max(1, max(counts) - min(counts))
        return -len(by_skill), wanted - by_skill.total(), uneven, excess

    best = min((_random_exam(marks, wanted, rng) for _ in range(EXAMS_TRIED)), key=faults)
    return [kind for kind in kinds if kind in best]


def _random_exam(marks: dict[Kind, int], room: int, rng: np.random.Generator) -> list[Kind]:
    """While any problem fits, add one from the lesson, and then the skill, least examined."""
    kinds = list(marks)
    left = [kinds[i] for i in rng.permutation(len(kinds))]
    exam: list[Kind] = []
    used = Counter[object]()
    while left := [kind for kind in left if marks[kind] <= room]:
        kind = min(left, key=lambda kind: (used[kind.lesson], used[kind.skill]))
        left.remove(kind)
        exam.append(kind)
        used.update([kind.lesson, kind.skill])
        room -= marks[kind]
    return exam
