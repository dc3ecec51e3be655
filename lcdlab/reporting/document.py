"""What every report can do: show itself in a notebook, and save itself as a file."""

import json
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

from lcdlab.reporting import labels
from lcdlab.reporting.beside import named_after
from lcdlab.reporting.formats import TITLE, Block, render
from lcdlab.reporting.pictures import Picture
from lcdlab.text import Convertible, listed
from lcdlab.writing import user_path, write_files

FORMATS = {".md": "markdown", ".tex": "latex", ".html": "html", ".json": "json"}
# The first fields of a report in JSON.
SIGNATURE = {"format": "lcdlab report", "version": 1}


class Document(Convertible):
    _title: ClassVar[str] = TITLE

    def to_markdown(self) -> str:
        """Without the plots, which `save` puts beside the file."""
        return self._render(self._blocks(), "markdown")

    def to_latex(self, *, fragment: bool = False, label: str | None = None) -> str:
        r"""A whole document, or a `fragment` to \input. `save` adds the plots.

        The table is labelled "tab:LABEL". By default that is the metric and a code for the results.
        """
        if label is None:
            label = labels.after_contents(self._metric, self._blocks())
        return self._latex((), label, fragment=fragment)

    def to_html(self) -> str:
        """A page that needs no other file."""
        return self._render(self._blocks(below=self._draw("png")), "html")

    def save(
        self, path: str | PathLike[str], *, fragment: bool = False, label: str | None = None
    ) -> None:
        r"""Write the report. If that fails, earlier files stay as they were.

        Parameters
        ----------
        path : str or Path
            A .html page, `to_dict` as a .json file, or a .md or .tex file, whose plots go beside
            it as PNG files. They replace only this report's earlier plots, and take another name
            if need be.
        fragment : bool, default False
            For a .tex file: write only the paragraph, the table and the figures, to \input into a
            thesis. The plots are then vector PDF files, and the warnings are comments.
        label : str, optional
            For a .tex file: the tables are labelled "tab:LABEL" and "tab:LABEL:2", and the figures
            likewise with "fig:". By default it is the file's name without its ending.

        Examples
        --------
        >>> import lcdlab as lab, os, tempfile
        >>> table = {"svm": [0.90, 0.88, 0.92], "tree": [0.80, 0.79, 0.81]}
        >>> report = lab.report(lab.read_scores(table, higher_is_better=True, n_folds=3))
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     report.save(f"{folder}/results.md")
        ...     sorted(os.listdir(folder))
        ['results-ranking.png', 'results.md']
        """
        path = user_path(path)
        form = format_of(path)
        if (fragment or label is not None) and form != "latex":
            what = "fragment" if fragment else "label"
            raise ValueError(f"A {what} is LaTeX, so name the file {path.stem}.tex.")
        if form == "json":
            return write_json(path, self.to_dict())
        if form == "html":
            return write_files({path: self.to_html().encode("utf-8")})
        pictures = named_after(path, self._draw("pdf" if fragment else "png"))
        if form == "latex":
            label = labels.after_file(path.stem) if label is None else label
            text = self._latex(pictures, label, fragment=fragment)
        else:
            text = self._render(self._blocks(above=pictures), form)
        plots = {path.with_name(name): image for name, _, image in pictures}
        write_files({path: text.encode("utf-8"), **plots})

    def __repr__(self) -> str:
        return self._render(self._blocks(), "text")

    def _repr_html_(self) -> str:
        return self._render(self._blocks(below=self._draw("png")), "html", "fragment")

    def _render(self, blocks: list[Block], form: str, frame: str = "document") -> str:
        return render(blocks, form, frame, self._title)

    def _latex(self, pictures: Iterable[Picture], label: str, *, fragment: bool) -> str:
        if not fragment:
            return self._render(labels.labelled(self._blocks(above=pictures), label), "latex")
        blocks = [*self._for_a_thesis(), *(("picture", *picture) for picture in pictures)]
        return self._render(labels.labelled(blocks, label), "latex", "fragment")

    @property
    def _metric(self) -> str:
        raise NotImplementedError

    def _blocks(self, above: Iterable[Picture] = (), below: Iterable[Picture] = ()) -> list[Block]:
        """The whole report, with any pictures above or below its table."""
        raise NotImplementedError

    def _for_a_thesis(self) -> list[Block]:
        raise NotImplementedError

    def _draw(self, file_type: str) -> list[Picture]:
        raise NotImplementedError


def format_of(path: Path) -> str:
    if (form := FORMATS.get(path.suffix.lower())) is None:
        raise ValueError(f"A report's file must end in {listed(FORMATS, 'or')}, not {path.name!r}.")
    return form


def write_json(path: Path, data: dict[str, Any]) -> None:
    write_files({path: f"{json.dumps(SIGNATURE | data, indent=1, allow_nan=False)}\n".encode()})
