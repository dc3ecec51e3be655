"""What a function's own source shows. These facts explain a wrong answer, and never fail one."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any

import numpy as np

from lcdlab.course.diagnosis.values import brief, listed


def definition(function: Callable[..., Any]) -> ast.FunctionDef | None:
    """The `def` that made `function`, if its source can be found, as it can in a notebook."""
    try:
        statement = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    return statement if isinstance(statement, ast.FunctionDef) else None


def outside_values(function: Callable[..., Any], *, arrays_only: bool = False) -> str:
    """Say which of the notebook's numbers and arrays `function` reads, if it reads any."""
    notebook = getattr(function, "__globals__", {})
    kinds = np.ndarray | list if arrays_only else np.ndarray | list | Number
    # A name in capitals is a constant, which was put outside on purpose.
    found = {
        name: notebook[name]
        for name in _read_but_never_set(function)
        if isinstance(notebook.get(name), kinds) and not name.isupper()
    }
    if not found:
        return ""
    values = ", and ".join(f"`{name}` is {_described(value)}" for name, value in found.items())
    verb, it = ("comes", "it") if len(found) == 1 else ("come", "they")
    return (
        f"{listed(found)} {verb} from outside your function. In this notebook {values}, whatever "
        f"arguments your function is given. If {it} should follow the arguments, write the "
        "calculation inside the function."
    )


def doubtful_operators(function: Callable[..., Any], *, whole_answers: bool) -> list[str]:
    """Explain operators that beginners mistake for others. Each has honest uses as well."""
    nodes, found = _nodes(function), []
    if whole_answers and any(isinstance(node, ast.FloorDiv) for node in nodes):
        found.append(
            "Your code has `//`, which rounds down to a whole number: `3 // 10` is 0. Ordinary "
            "division is `/`."
        )
    if any(map(_is_caret_two, nodes)):
        found.append("Your code has `^ 2`, but `^` is not a power in Python. A square is `** 2`.")
    return found


def changed_arguments(function: Callable[..., Any], names: Sequence[str]) -> str:
    """Say so if the `def` line no longer takes the arguments `names`, in that order."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # Some built-in functions do not say what they take.
        return ""
    passed = listed(names) if names else "nothing"
    advice = f"Keep the `def` line as it was given. The checker passes {passed}"
    try:
        own = list(signature.bind(*names).arguments)
    except TypeError:
        return f"Your function takes the wrong number of arguments. {advice}."
    if own != list(names) and set(own) == set(names):
        return f"Your function takes its arguments in another order. {advice}, in that order."
    return ""


def is_begun(function: Callable[..., Any]) -> bool:
    """Whether `function` holds any code besides its docstring and the `raise` that it came with."""
    written = definition(function)
    if written is None:
        return False
    lines = written.body[1:] if ast.get_docstring(written) else written.body
    return not all(isinstance(line, ast.Raise | ast.Pass) for line in lines)


def is_unfinished(function: Callable[..., Any]) -> bool:
    """Whether `function` still holds the `raise` that it came with."""
    return any(isinstance(node, ast.Raise) for node in _nodes(function))


def unused_arguments(function: Callable[..., Any]) -> list[str]:
    written = definition(function)
    read = {node.id for node in _nodes(function) if isinstance(node, ast.Name)}
    return [each.arg for each in written.args.args if each.arg not in read] if written else []


def _nodes(function: Callable[..., Any]) -> list[ast.AST]:
    written = definition(function)
    return list(ast.walk(written)) if written else []


def _read_but_never_set(function: Callable[..., Any]) -> list[str]:
    """Those names, in the order in which they are written."""
    nodes = _nodes(function)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    names.sort(key=lambda name: (name.lineno, name.col_offset))
    return [name.id for name in names if name.id not in own]


def _is_caret_two(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(_, ast.BitXor(), ast.Constant(2)):
            return True
    return False


def _described(value: Any) -> str:
    return brief(value) if np.isscalar(value) else "a whole array"
