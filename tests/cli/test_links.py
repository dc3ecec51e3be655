import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from lcdlab.cli import main
from lcdlab.course import LABS, LESSONS


@pytest.mark.parametrize(
    ("arguments", "spec"),
    [
        (["https://github.com/owner/name"], "gh/owner/name/HEAD"),
        ([" https://www.github.com/owner/name.git/ "], "gh/owner/name/HEAD"),
        (["git@github.com:owner/name.git"], "gh/owner/name/HEAD"),
        (["github.com/owner/name?tab=readme#top"], "gh/owner/name/HEAD"),
        (["https://github.com/owner/name/tree/spring"], "gh/owner/name/spring"),
        (["https://github.com/owner/name", "--ref", "term/2"], "gh/owner/name/term%2F2"),
        (["https://gitlab.com/a/b/name/-/tree/v1"], "gl/a%2Fb%2Fname/v1"),
        (["https://git.example.org/x.git"], "git/https%3A%2F%2Fgit.example.org%2Fx.git/HEAD"),
    ],
)
def test_every_link_names_the_repository_and_a_file_in_it(arguments, spec, capsys):
    assert main(["links", *arguments]) == 0
    links = re.findall(r"/v2/(\S+)\?urlpath=(\S+)\)", capsys.readouterr().out)
    assert len(links) == 1 + len(LESSONS) + len(LABS) + 1
    for found, path in links:
        assert found == spec
        file = unquote(path).removeprefix("lab/tree/").removeprefix("voila/render/")
        assert (Path(__file__).parents[2] / file).is_file()


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("owner/name", "not the web address"),
        ("https://github.com/owner", "OWNER/NAME"),
        ("https://github.com/owner/name/tree/main/notebooks", "--ref"),
        ("https://me:secret@github.com/owner/name", "holds a login"),
    ],
)
def test_bad_addresses_are_refused(address, message, capsys):
    assert main(["links", address]) == 2
    error = capsys.readouterr().err
    assert message in error and "secret" not in error
