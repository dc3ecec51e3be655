"""LaTeX's labels for a report's tables and figures, such that reports can share a paper."""

import re
from collections import Counter
from hashlib import sha256

from lcdlab.reporting.formats import Block

PREFIXES = {"table": "tab", "marked_table": "tab", "picture": "fig"}
SAFE = r"[A-Za-z0-9_.-]+"


def labelled(blocks: list[Block], name: str) -> list[Block]:
    """Each table ends with its label, "tab:NAME", "tab:NAME:2" and so on. Figures have "fig:"."""
    if not isinstance(name, str) or not re.fullmatch(SAFE, name):
        raise ValueError(f"label takes letters, digits, '-', '_' and '.', as in 'iris': {name!r}.")
    seen, result = Counter[str](), []
    for block in blocks:
        if prefix := PREFIXES.get(block[0]):
            seen[prefix] += 1
            block = (*block, f"{prefix}:{name}" + (f":{seen[prefix]}" if seen[prefix] > 1 else ""))
        result.append(block)
    return result


def after_file(stem: str) -> str:
    """It stays the same when the results change, so that references to it keep working."""
    return stem if re.fullmatch(SAFE, stem) else _coded(stem, stem)


def after_contents(metric: str, blocks: list[Block]) -> str:
    """With no file to name them, two reports on one metric may differ only in their numbers."""
    return _coded(metric, blocks)


def _coded(words: str, what: object) -> str:
    readable = "-".join(re.findall("[a-z0-9]+", words.lower()))[:30].rstrip("-")
    return f"{readable or 'report'}-{sha256(ascii(what).encode()).hexdigest()[:8]}"
