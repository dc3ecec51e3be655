"""Say which learners in a file of results could be the best, or hold them to a baseline."""

import argparse
import shlex
import sys
import warnings
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from lcdlab.checks import SPELLING, StatisticsWarning
from lcdlab.cli import stale
from lcdlab.reading import read_benchmark, read_predictions, read_scores
from lcdlab.reading.files import reader_for
from lcdlab.reading.request import CALL, as_list, choose
from lcdlab.reporting import report
from lcdlab.reporting.baseline import BaselineReport, against_baseline
from lcdlab.reporting.document import Document, format_of
from lcdlab.reporting.escaping import printable
from lcdlab.reporting.reports import SEED
from lcdlab.stats.choosing import methods_for
from lcdlab.writing import user_path


@dataclass(frozen=True)
class Kind:
    """One answer to --rows: its reader, and the options of reader and report that only it takes."""

    read: Callable[..., Any]
    reading: tuple[str, ...]
    reporting: tuple[str, ...] = ()


READING = ("metric", "higher_is_better", "learner", "score", "where", "sheet", "encoding")
REPORTING = ("margin", "method", "confidence")
ON_BASELINE = ("baseline", "margin", "gate", "confidence")
KINDS = {
    "splits": Kind(read_scores, ("dataset", "split", "n_folds", "test_train_ratio")),
    "examples": Kind(
        read_predictions,
        ("truth", "example", "cluster", "run", "sample", "positive", "time_ordered"),
        ("n_resamples", "rng"),
    ),
    "datasets": Kind(read_benchmark, ("dataset", "split", "transpose")),
}
FLAGS = {"n_folds": "--folds", "n_resamples": "--resamples", "rng": "--seed"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    several = "or one for each learner, as NAME=FILE"
    add("files", nargs="+", metavar="FILE", help=f"a table, a log or saved results; {several}")
    add("--rows", choices=KINDS, help="what a row is; default: splits, or as the file shows")
    direction = parser.add_mutually_exclusive_group().add_argument
    one_option: dict = {"dest": "higher_is_better", "action": "store_const"}
    direction("--higher-is-better", const=True, help="as for accuracy", **one_option)
    direction("--lower-is-better", const=False, help="as for error", **one_option)
    add("--metric", metavar="NAME", help="which of several; with --truth, how to score the answers")
    add("--sheet", metavar="NAME", help="which sheet of a workbook, or table of a page")
    column: dict = {"action": "append", "metavar": "COLUMN"}
    add("--learner", help="names the learners; or repeat it for each learner's column", **column)
    add("--score", help="holds the scores, marks or answers", **column)
    keep = "keep only these rows; may be repeated"
    add("--where", action="append", default=[], type=_condition, metavar="COLUMN=VALUE", help=keep)
    add("--encoding", default="utf-8", metavar="NAME", help="of FILE; default: utf-8")
    add("--margin", type=float, metavar="M", help="a gap too small to matter, in the scores' units")
    add("--confidence", type=float, metavar="C", help="default: 0.95")
    methods = dict.fromkeys(each.name for rows in KINDS for each in methods_for(rows) if each.ranks)
    add("--method", choices=methods, help="default: cautious for splits, else what fits the rows")
    add("-o", "--output", type=Path, metavar="OUT", help="also save: .md, .tex, .html or .json")

    add = parser.add_argument_group("against a baseline").add_argument
    add("--baseline", metavar="NAME", help="compare every other learner with this one")
    codes = "exit 0 if none is worse by more than --margin, 1 if one is, 3 if undecided, 2 on error"
    add("--gate", action="store_const", const=True, help=codes)

    add = parser.add_argument_group("with --rows splits").add_argument
    add("--folds", dest="n_folds", type=int, metavar="K", help="K-fold, repeated or not")
    add("--test-train-ratio", type=_ratio, metavar="R", help="test over training size, as in 1/2")

    add = parser.add_argument_group("with --rows splits or datasets").add_argument
    add("--dataset", metavar="NAME", help="splits: which one to read; datasets: the names' column")
    add("--split", help="labels the splits; may be repeated", **column)

    add = parser.add_argument_group("with --rows datasets").add_argument
    turned = "the table has a row for each learner and a column for each data set"
    add("--transpose", action="store_const", const=True, help=turned)

    add = parser.add_argument_group("with --rows examples").add_argument
    add("--truth", metavar="COLUMN", help="holds the true answers, if the models' are not marked")
    add("--example", help="labels the examples; may be repeated", **column)
    add("--cluster", metavar="COLUMN", help="groups examples that are not independent")
    add("--run", metavar="COLUMN", help="labels each model's training runs")
    add("--sample", metavar="COLUMN", help="labels one model's several answers to an example")
    when = "the examples follow each other in time, by this column or the rows; default: if dated"
    add("--time-ordered", nargs="?", const=True, metavar="COLUMN", help=when)
    add(
        "--no-time-order",
        dest="time_ordered",
        action="store_const",
        const=False,
        help="ignore dates",
    )
    add("--positive", metavar="LABEL", help="the class that F1, AUC and the like are about")
    add("--resamples", dest="n_resamples", type=int, metavar="N", help="default: 9999")
    add("--seed", dest="rng", type=int, metavar="S", help=f"of the resampling; default: {SEED}")


def run(arguments: argparse.Namespace) -> int:
    return copy_context().run(_run_with_flags, arguments)


def _run_with_flags(arguments: argparse.Namespace) -> int:
    SPELLING.set(_flag)
    CALL.set(partial(_command, arguments.files, _among(vars(arguments), ON_BASELINE)))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", StatisticsWarning)
        try:
            text, exit_code = _compare(arguments)
        except ValueError as error:
            raise ValueError(printable(error)) from None
        finally:
            for warning in caught:
                print(f"Warning: {printable(warning.message)}", file=sys.stderr)
    _print(text)
    return exit_code


def _compare(arguments: argparse.Namespace) -> tuple[str, int]:
    source = _source(arguments.files)
    output = arguments.output and _checked_output(arguments.output, source)
    replaced = output and output.exists()
    # Before any work, in case this process is killed.
    stale.withdraw(output, "The run did not finish.")
    result = _result(arguments, source)
    exit_code = result.exit_code if isinstance(result, BaselineReport) else 0
    if output is None:
        return str(result), exit_code
    result.save(output)
    saved = f"Saved as {output}{', replacing the earlier file' if replaced else ''}."
    return f"{result}\n\n{saved}", exit_code


def _result(arguments: argparse.Namespace, source: Path | dict[str, Path]) -> Document:
    if arguments.gate and None in (arguments.baseline, arguments.margin):
        raise ValueError("--gate needs --baseline NAME and --margin M, the most that may be lost.")
    where: dict[str, list[str]] = {}
    for column, value in arguments.where:
        where.setdefault(column, []).append(value)
    given = vars(arguments) | {"where": where or None}
    given = {name: value for name, value in given.items() if value is not None}
    kind = _kind(given, source)
    results = kind.read(source, **_among(given, READING + kind.reading))
    options = _among(given, REPORTING + kind.reporting)
    if arguments.baseline is None:
        return report(results, **options)
    names = {str(name): name for name in results.learners}  # A saved name may be a number.
    baseline = names[choose("baseline", arguments.baseline, list(names))]
    return against_baseline(results, baseline, is_gate=bool(arguments.gate), **options)


def _checked_output(name: Path, source: Path | dict[str, Path]) -> Path:
    output = user_path(name)
    inputs = map(user_path, source.values() if isinstance(source, dict) else [source])
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise ValueError(f"--output would overwrite the scores in {output}. Choose another name.")
    format_of(output)
    return output


def _kind(given: dict[str, Any], source: Path | dict[str, Path]) -> Kind:
    first = next(iter(source.values())) if isinstance(source, dict) else source
    rows = given.get("rows") or _rows_of(reader_for(user_path(first)))
    kind = KINDS[rows]
    for other, theirs in KINDS.items():
        foreign = set(theirs.reading + theirs.reporting) - set(kind.reading + kind.reporting)
        for name in _among(given, tuple(foreign)):
            raise ValueError(f"{_flag(name, None)} goes with --rows {other}, and not with {rows}.")
    return kind


def _rows_of(reader: str) -> str:
    return next(rows for rows, kind in KINDS.items() if kind.read.__name__ == reader)


def _among(given: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name in names}


def _source(files: list[str]) -> Path | dict[str, Path]:
    """Of several files, each is a learner, called NAME or else after the file."""
    if len(files) == 1 and ("=" not in files[0] or user_path(files[0]).exists()):
        return Path(files[0])
    models: dict[str, Path] = {}
    for text in files:
        # The name and the path may both have an equals sign, as in C=1=runs/C=1.csv.
        cuts = [(text[:i], text[i + 1 :]) for i, sign in enumerate(text) if sign == "="]
        name, path = max(cuts, key=lambda cut: user_path(cut[1]).is_file(), default=("", ""))
        if not (name and path) or user_path(text).exists():
            name, path = Path(text).stem, text
        if name in models:
            raise ValueError(
                f"Two learners would be called {name!r}. Name each, as in NAME={path}."
            )
        models[name] = Path(path)
    return models


def _condition(text: str) -> tuple[str, str]:
    column, sign, value = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"write it as script=plain, not {text!r}")
    return column, value


def _ratio(text: str) -> float:
    try:
        return float(Fraction(text))
    except (ValueError, ArithmeticError):
        raise argparse.ArgumentTypeError(f"write it as 0.25 or 1/4, not {text!r}") from None


def _command(
    files: list[str], on_baseline: dict[str, Any], reader: str, source: Any, options: list[str]
) -> str:
    rows = _rows_of(reader)
    stated = [] if rows == "splits" else [f"--rows {rows}"]
    if on_baseline["baseline"] is not None:  # Pasted into CI without these, it would always pass.
        kept = {name: value for name, value in on_baseline.items() if value is not None}
        options = [*options, *(_flag(name, value) for name, value in kept.items())]
    return " ".join(["lcdlab compare", *map(shlex.quote, files), *stated, *options])


def _flag(name: str, value: Any) -> str:
    """The library's keyword argument, as it is typed in a terminal."""
    if name == "higher_is_better":
        return "--higher-is-better" if value else "--lower-is-better"
    if name == "time_ordered" and value is False:
        return "--no-time-order"
    if name == "source":
        return " ".join(f"{learner}={file}" for learner, file in value.items())
    flag = FLAGS.get(name, f"--{name.replace('_', '-')}")
    if value is True:
        return flag
    if isinstance(value, dict):
        value = [f"{column}={each}" for column in value for each in as_list(value[column])]
    if name != "method":  # The others may be the user's own text, which a shell must not obey.
        value = [_quoted(each) if isinstance(each, str) else each for each in as_list(value)]
    return " ".join(f"{flag} {each}" for each in as_list(value)) or flag


def _quoted(text: str) -> str:
    quoted = shlex.quote(text)
    return f"'{text}'" if quoted == text else quoted


def _print(text: str) -> None:
    """A Windows console or a pipe may lack some letter of a name."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
