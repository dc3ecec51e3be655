"""The lecturer's secret key, and the random numbers that it gives each student."""

import hmac
import json
import os
import re
import secrets
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np


def make_key(path: Path) -> None:
    """Only its owner can read the file. One that is already there is never replaced."""
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(f"{secrets.token_hex(32)}\n")


def read_key(path: Path) -> bytes:
    if not re.fullmatch(rb"[0-9a-f]{64}", digits := path.read_bytes().strip()):
        raise ValueError(f"{path} is damaged: it should hold 64 digits. Restore your copy of it.")
    return bytes.fromhex(digits.decode())


def identity(student: str) -> str:
    """Two IDs with one identity are the same student."""
    return unicodedata.normalize("NFKC", student).strip().casefold()


@dataclass(frozen=True)
class Secret:
    """All the chance in one student's assignment."""

    key: bytes = field(repr=False)
    student: str
    assignment: str

    def stream(self, purpose: str) -> np.random.RandomState:
        """HMAC works one way: a stream says nothing about the key, or about any other stream.

        NumPy promises that `RandomState` gives the same numbers in every version.
        """
        message = json.dumps([identity(self.student), self.assignment, purpose])
        digest = hmac.digest(self.key, message.encode("ascii"), "sha256")
        return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))
