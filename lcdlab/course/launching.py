"""Links that launch a public copy of this repository on mybinder.org."""

import re
from urllib.parse import quote, unquote, urlsplit

from lcdlab.course.lessons import LESSONS, LESSONS_AND_LABS

BINDER = "https://mybinder.org"
LECTURE = "lcdlab/course/lecture/lecture.ipynb"


def launch_links(repository: str, *, ref: str | None = None) -> str:
    """The badge, a link for each lesson and lab, and one for lecture mode, as Markdown."""
    launch = f"{BINDER}/v2/{_binder_spec(repository, ref)}?urlpath="
    lessons = {
        name: launch + quote(f"lab/tree/notebooks/{name}.ipynb", safe="")
        for name in LESSONS_AND_LABS
    }
    lines = [f"[![Launch on Binder]({BINDER}/badge_logo.svg)]({lessons[LESSONS[0]]})", ""]
    lines += [f"- [{name}]({link})" for name, link in lessons.items()]
    lines += [f"- [Lecture mode]({launch}{quote(f'voila/render/{LECTURE}', safe='')})"]
    return "\n".join(lines)


def _binder_spec(repository: str, ref: str | None) -> str:
    address = re.sub(r"^(?:ssh://)?git@([^:/]+)[:/]", r"https://\1/", repository.strip())
    if re.match(r"[\w-]+(\.[\w-]+)+/", address):
        address = f"https://{address}"
    url = urlsplit(address)
    if url.username or url.password:
        raise ValueError("The address holds a login, which the links would publish. Leave it out.")
    host = (url.hostname or "").removeprefix("www.")
    # An address copied from the browser may go on to name a branch.
    path, _, branch = url.path.strip("/").replace("/-/tree/", "/tree/").partition("/tree/")
    project = path.removesuffix(".git")
    if url.scheme not in ("http", "https") or not host or not project or " " in address:
        raise ValueError(
            f"{repository!r} is not the web address of a repository, such as "
            "https://github.com/OWNER/NAME."
        )
    if host == "github.com" and project.count("/") != 1:
        raise ValueError(f"A GitHub address ends in OWNER/NAME, but this one ends in {project}.")
    if ref is None and "/" in branch:
        raise ValueError(f"{branch!r} could be a branch or a folder in one. Give it with --ref.")
    version = quote(ref or unquote(branch) or "HEAD", safe="")
    if host == "github.com":
        return f"gh/{project}/{version}"
    if host == "gitlab.com":
        return f"gl/{quote(project, safe='')}/{version}"
    return f"git/{quote(f'{url.scheme}://{url.netloc}/{path}', safe='')}/{version}"
