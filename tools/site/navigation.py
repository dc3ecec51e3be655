"""The groups of the docs. The README has a table for each, and the site follows it."""

import re

from tools.site.caching import ROOT

# A table whose rows all begin with a link to a page. Its first heading names the group.
_TABLE = re.compile(r"^\| ([^|]+) \|.*\n[|-]+\n((?:\| \[[^]]+\]\(docs/.*\n)+)", re.MULTILINE)
_PAGE = re.compile(r"^\| \[[^]]+\]\(([^)]+)\)", re.MULTILINE)


def groups() -> dict[str, list[str]]:
    """Each group's pages, as paths from the repository's root."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return {caption: _PAGE.findall(rows) for caption, rows in _TABLE.findall(readme)}
