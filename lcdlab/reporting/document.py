"""What every report can do: show itself in a notebook, and save itself as a file."""

from collections.abc import Iterable
from os import PathLike

from lcdlab.reporting.beside import named_after
from lcdlab.reporting.formats import Block, render
from lcdlab.reporting.pictures import Picture
from lcdlab.writing import user_path, write_files

FORMATS = {".md": "markdown", ".tex": "latex", ".html": "html"}


class Document:
    def to_markdown(self) -> str:
        """Without the plots, which `save` puts beside the file."""
        return render(self._blocks(), "markdown")

    def to_latex(self, *, fragment: bool = False) -> str:
        r"""A whole document, or a `fragment` to \input. `save` adds the plots."""
        return self._fragment(()) if fragment else render(self._blocks(), "latex")

    def to_html(self) -> str:
        """A page that needs no other file."""
        return render(self._blocks(below=self._draw("png")), "html")

    def save(self, path: str | PathLike[str], *, fragment: bool = False) -> None:
        r"""Write the report. If that fails, earlier files stay as they were.

        Parameters
        ----------
        path : str or Path
            A .html page, or a .md or .tex file, whose plots go beside it as PNG files. They
            replace only this report's earlier plots, and take another name if need be.
        fragment : bool, default False
            For a .tex file: write only the paragraph, the table and the figures, to \input into a
            thesis. The plots are then vector PDF files, and the warnings are comments.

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
        form = FORMATS.get(path.suffix.lower())
        if form is None:
            raise ValueError(f"A report's file must end in .md, .tex or .html, not {path.name!r}.")
        if fragment and form != "latex":
            raise ValueError(f"A fragment is LaTeX, so name the file {path.stem}.tex.")
        if form == "html":
            return write_files({path: self.to_html().encode("utf-8")})
        pictures = named_after(path, self._draw("pdf" if fragment else "png"))
        text = self._fragment(pictures) if fragment else render(self._blocks(above=pictures), form)
        plots = {path.with_name(name): image for name, _, image in pictures}
        write_files({path: text.encode("utf-8"), **plots})

    def __repr__(self) -> str:
        return render(self._blocks(), "text")

    def _repr_html_(self) -> str:
        return render(self._blocks(below=self._draw("png")), "html", "fragment")

    def _fragment(self, pictures: Iterable[Picture]) -> str:
        figures = [("floating_picture", name, caption) for name, caption, _ in pictures]
        return render([*self._for_a_thesis(), *figures], "latex", "fragment")

    def _blocks(self, above: Iterable[Picture] = (), below: Iterable[Picture] = ()) -> list[Block]:
        """The whole report, with any pictures above or below its table."""
        raise NotImplementedError

    def _for_a_thesis(self) -> list[Block]:
        raise NotImplementedError

    def _draw(self, file_type: str) -> list[Picture]:
        raise NotImplementedError
