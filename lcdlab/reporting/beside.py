"""Naming the plots that go beside a report, so that they replace only its own earlier plots.

Each plot is signed with a digest of its image, its name and the report's. A file without that
signature is the user's, and so is a plot that was edited or renamed since.
"""

import re
from hashlib import sha256
from itertools import chain, count
from os.path import lexists
from pathlib import Path
from zlib import crc32

from lcdlab.reporting.pictures import Picture


def named_after(report: Path, pictures: list[Picture]) -> list[Picture]:
    """Signed, and with file names that are safe in a link and that nothing else uses."""
    plain = re.sub(r"[^\w-]", "-", report.stem)
    coded = f"{plain}-{crc32(ascii(report.name).encode()):08x}"
    stems = chain(
        [plain] if plain == report.stem else [], [coded], (f"{coded}-{n}" for n in count(2))
    )
    while True:
        stem, named = next(stems), []
        for kind, caption, image in pictures:
            name = f"{stem}-{kind}"
            named.append((name, caption, _signed(image, report, name)))
        if all(_may_write(report, name, image) for name, _, image in named):
            return named


def _may_write(report: Path, name: str, image: bytes) -> bool:
    path = report.with_name(name)
    if not lexists(path):
        return True
    earlier = _contents(path)
    # results.md and results.tex share their plots, unless that would change the other's.
    twin = report.with_suffix(".tex" if report.suffix.lower() == ".md" else ".md")
    is_shared = name.encode() in _contents(twin)
    return earlier == image or (_is_signed(earlier, report, name) and not is_shared)


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() else b""
    except PermissionError:
        return b""


def _signed(image: bytes, report: Path, name: str) -> bytes:
    """With a comment in a PDF, or a text chunk in a PNG, just before the file's closing part."""
    digest = sha256(ascii((report.stem, name)).encode() + image).hexdigest().encode()
    if name.endswith(".pdf"):
        signature = b"%lcdlab " + digest + b"\n"
    else:
        chunk = b"tEXtlcdlab\0" + digest
        signature = (len(chunk) - 4).to_bytes(4) + chunk + crc32(chunk).to_bytes(4)
    end = _closing_part(image, name)
    return image[:end] + signature + image[end:]


def _is_signed(content: bytes, report: Path, name: str) -> bool:
    end, length = _closing_part(content, name), len(_signed(b"", report, name))
    return _signed(content[: end - length] + content[end:], report, name) == content


def _closing_part(image: bytes, name: str) -> int:
    return image.rfind(b"startxref") if name.endswith(".pdf") else image.rfind(b"\0\0\0\0IEND")
