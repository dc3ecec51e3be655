"""`evaluate`'s memory: a small file of scores for each finished fit, named by all that made it."""

import json
import os
import sys
import tempfile
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import joblib
import numpy as np
from sklearn import get_config

from lcdlab.checks import warn
from lcdlab.fitting.fingerprints import Fingerprint
from lcdlab.fitting.origins import version_of
from lcdlab.fitting.seeding import parts_within, seeded_copy
from lcdlab.results.splits.row_numbers import Split
from lcdlab.writing import user_path, write_files

LIBRARIES = ("lcdlab", "numpy", "pandas", "scipy", "sklearn")
ONLY_FOR_SHOW = ("display", "print_changed_only")
OTHER_CODE = (
    "Some fits were not kept in memory, and may not be of the learners as you now have them: the "
    "workers' copy of one of your modules differs from this session's. That happens after a module "
    "is edited, reloaded or changed as it runs. Restart Python, or leave n_jobs out."
)


def folder_for(memory: Any) -> Path | None:
    """Within joblib's own, so that `memory.clear()` empties it."""
    if isinstance(memory, str | os.PathLike):
        if not os.fspath(memory):
            raise ValueError(
                "memory is empty. Name a folder, as in memory='fits', or leave it out."
            )
        folder = user_path(memory) / "joblib"
    elif memory is None or (isinstance(memory, joblib.Memory) and memory.location is None):
        return None
    elif isinstance(memory, joblib.Memory):
        folder = user_path(memory.store_backend.location)
    else:
        raise TypeError(f"memory must be a folder's path or a joblib.Memory, not {memory!r}.")
    return (folder / "lcdlab-fits").resolve()


@dataclass(frozen=True)
class Imports:
    """What a learner takes from the user's modules, as the process that asked for it saw them."""

    names: list[tuple[str, str]]
    digest: str
    process: int

    @classmethod
    def of(cls, names: list[tuple[str, str]]) -> "Imports":
        values = (getattr(import_module(module), name) for module, name in names)
        return cls(names, Fingerprint(*values).digest, os.getpid())

    def are_the_same_here(self) -> bool:
        """joblib keeps its workers between calls, and they do not reload a module."""
        try:
            return self.process == os.getpid() or self.of(self.names).digest == self.digest
        except (ImportError, AttributeError):
            return False


@dataclass(frozen=True)
class Slot:
    """The file for one fit. It holds a score, or the marks right and wrong, for each scorer."""

    path: Path
    imports: Imports

    def read(self) -> list[Any] | None:
        """None if the fit is still to do, as it is if the file is damaged."""
        try:
            kept = json.loads(self.path.read_bytes())
            if kept["check"] == self._check(kept["scores"]):
                return [_from_json(score) for score in kept["scores"]]
        except (OSError, ValueError, KeyError, TypeError):
            pass
        return None

    def write(self, scores: Sequence[Any]) -> str | None:
        """A full disk must not end the run, so this returns what went wrong."""
        plain = list(map(_to_json, scores))
        content = json.dumps({"scores": plain, "check": self._check(plain)})
        try:
            write_files({self.path: content.encode()})
        except OSError as error:
            return f"Some fits could not be kept in {self.path.parent}: {error.strerror}."
        return None

    def _check(self, scores: Any) -> str:
        return Fingerprint(self.path.name, scores).digest


class Remembered:
    """Finds each fit's slot. The data and each learner are hashed once, however many fits."""

    def __init__(
        self, folder: Path, learners: Mapping[Hashable, Any], data: Any, scorers: Sequence[Any]
    ) -> None:
        _make(folder)
        self.folder = folder
        self._learners: dict[Hashable, tuple[str, Imports]] = {}
        settings = {key: value for key, value in get_config().items() if key not in ONLY_FOR_SHOW}
        try:
            shared = Fingerprint(data, scorers, settings, sys.version, *map(version_of, LIBRARIES))
        except Exception as error:
            _warn_of_unreadable("the data or the scoring", "no fit is", error)
            return
        for name, learner in learners.items():
            try:
                own = Fingerprint(shared.digest, _as_fitted(learner))
                self._learners[name] = (
                    own.digest,
                    Imports.of(sorted(own.imported | shared.imported)),
                )
            except Exception as error:
                _warn_of_unreadable(f"learner {name!r}", "none of its fits is", error)

    def slots(self, split: Split, seed: int) -> dict[Hashable, Slot]:
        """By learner. Its name is no part of the file's, so it can be renamed."""
        rows = Fingerprint(split, seed).digest
        return {
            name: Slot(self.folder / f"{Fingerprint(digest, rows).digest}.json", imports)
            for name, (digest, imports) in self._learners.items()
        }


def _as_fitted(learner: Any) -> Any:
    """A copy without what plays no part, such as what an earlier fit left on the user's own."""
    copy = seeded_copy(learner, 0)
    for search in parts_within(copy):
        parameters = search.get_params(deep=False) if hasattr(search, "get_params") else {}
        for choice in parts_within(parameters.get("param_distributions")):
            # SciPy's distributions hold NumPy's global state, but a search draws from its own.
            if hasattr(choice, "rvs") and hasattr(choice, "random_state"):
                choice.random_state = np.random.RandomState(0)
    return copy


def _make(folder: Path) -> None:
    """Find out now, and not after the first long fit."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        problem = f"memory must be a folder that can be written to. {error.strerror}"
        raise type(error)(error.errno, problem, str(folder)) from None


def _warn_of_unreadable(what: str, which: str, error: Exception) -> None:
    warn(
        f"memory cannot tell whether {what} has changed, so {which} kept or reused. Some part of "
        f"it, or a variable that its code uses, cannot be read: {type(error).__name__}: {error}"
    )


def _to_json(score: Any) -> float | str:
    if isinstance(score, float):
        return score
    return (score.astype(np.uint8) + ord("0")).tobytes().decode()


def _from_json(score: float | str) -> Any:
    if isinstance(score, float):
        return score
    return np.frombuffer(score.encode(), np.uint8) == ord("1")
