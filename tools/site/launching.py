"""The box at the top of a lesson that says how to run it."""

import re
from urllib.parse import unquote

from lcdlab.course.launching import launch_links

COLAB = "https://colab.research.google.com/github"


def ways_to_run(lesson: str, repository: str | None, ref: str | None) -> str:
    """As Markdown. Colab opens only notebooks that are on GitHub."""
    top = "../" * (1 + lesson.count("/"))
    ways = [f'<a href="{top}download/{lesson}.ipynb" download>download its notebook</a>']
    advice = ""
    if repository:
        binder = re.findall(rf"- \[{lesson}\]\((.*)\)", launch_links(repository, ref=ref))[0]
        ways.append(f"[open it on Binder]({binder})")
        if on_github := re.search(r"/v2/gh/([^/]+/[^/]+)/([^?]+)", binder):
            project, version = on_github[1], unquote(on_github[2])
            version = "main" if version == "HEAD" else version
            ways.append(
                f"[open it on Colab]({COLAB}/{project}/blob/{version}/notebooks/{lesson}.ipynb)"
            )
            advice = (
                "On Colab, install lcdlab first. Run this in a new cell, and restart if asked: "
                f"`%pip install git+https://github.com/{project}@{version}`"
            )
    return (
        '<div class="lcd-launch">\n\n'
        "Predictions and panels work on this page. To run the code and do the exercises, "
        f"{', or '.join(ways)}. On your own computer, [install lcdlab]({top}docs/install.md) first."
        f"\n\n{advice}\n\n</div>"
    )
