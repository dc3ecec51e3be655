"""Slips of the pen, found by trying small edits to a copy of the student's code.

An edit is reported only if it makes the function right, so the advice is known to work.
"""

import ast
import time
from collections.abc import Callable, Iterator
from typing import Any

from lcdlab.course.diagnosis import code, edits

MOST_SECONDS = 4

Function = Callable[..., Any]


def repair(function: Function, is_right: Callable[[Function], bool]) -> str:
    """Describe one small edit after which `is_right` holds, if there is one."""
    definition = code.definition(function)
    if definition is None or definition.decorator_list:
        return ""

    deadline = time.process_time() + MOST_SECONDS
    for advice in _each_edit(definition):
        notebook = dict(function.__globals__)
        try:
            exec(ast.unparse(definition), notebook)
        except Exception:  # An edit can make nonsense, such as `break` outside a loop.
            continue
        if is_right(notebook[definition.name]):
            return advice
        if time.process_time() > deadline:
            break
    return ""


def _each_edit(definition: ast.FunctionDef) -> Iterator[str]:
    """Make each edit in place and describe it. It is undone when the next is asked for."""
    yield from _each_line_moved_out(definition)
    lines = [node for node in ast.walk(definition) if isinstance(node, ast.stmt)][1:]
    for kind in edits.kinds(definition):
        for line in lines:
            before = _heading(line)
            for parent, field, value in list(_parts(line)):
                for slip, edited in _variants(kind, value):
                    setattr(parent, field, edited)
                    yield (
                        f"{slip} in the line `{before}`. Your function is right if that line "
                        f"is `{_heading(line)}`."
                    )
                    setattr(parent, field, value)


def _each_line_moved_out(definition: ast.FunctionDef) -> Iterator[str]:
    """Move the last line of each loop or `if` to just after it."""
    for outer in list(ast.walk(definition)):
        if not isinstance(outer, ast.FunctionDef | ast.For | ast.While | ast.If):
            continue
        for place, block in enumerate(list(outer.body)):
            inner: Any = block
            while isinstance(inner, ast.For | ast.While | ast.If):
                if len(inner.body) > 1:
                    line = inner.body.pop()
                    outer.body.insert(place + 1, line)
                    yield (
                        f"The line `{_heading(line)}` is indented too far. It should come after "
                        f"the whole of `{_heading(block)}`, and line up with it."
                    )
                    inner.body.append(outer.body.pop(place + 1))
                inner = inner.body[-1]


def _parts(node: ast.AST) -> Iterator[tuple[ast.AST, str, Any]]:
    """Each field of `node` and of what it holds, apart from the lines indented beneath it."""
    if isinstance(node, ast.JoinedStr):  # An f-string holds text, which no edit makes right.
        return
    for field, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        if all(isinstance(each, ast.AST) and not isinstance(each, ast.stmt) for each in children):
            yield node, field, value
            for child in children:
                yield from _parts(child)


def _variants(kind: edits.Kind, value: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, list):
        yield from kind(value)
        return
    for place, item in enumerate(value):
        for slip, edited in kind(item):
            yield slip, [*value[:place], edited, *value[place + 1 :]]


def _heading(line: ast.stmt) -> str:
    return ast.unparse(line).splitlines()[0]
