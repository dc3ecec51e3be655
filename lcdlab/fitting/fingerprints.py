"""A hash of data, learners and scorers that changes whenever what they do could change.

`joblib.hash` will not do. Like pickle, it knows a class or a function by its name alone, so it
misses an edit to its code, and it refuses a lambda.
"""

import copyreg
import hashlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from types import (
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from scipy import sparse

from lcdlab.fitting.origins import code_within, is_importable, is_library, used_by, version_of

# Their repr says all there is to say.
PLAIN = {
    *(type(None), bool, int, float, complex, str, bytes, type(...), type(pd.NA), type(pd.NaT)),
    *(date, datetime, timedelta, Decimal, pd.Timestamp, pd.Period),
}
AT_ONCE = 2**16  # Of an array's cells, so that a large one is never copied whole.
# What Python itself keeps on a class, or adds to it later.
BOOKKEEPING = {
    *("__dict__", "__weakref__", "__doc__", "__module__", "__firstlineno__", "__slotnames__"),
    *("__annotations__", "__annotate_func__", "__annotations_cache__", "_abc_impl"),
}
WRITTEN_IN_PYTHON = 1 << 9  # The flag of a class that is not built in.


class Fingerprint:
    """Of some values, and all that they hold or use. It raises if some part cannot be read.

    Attributes
    ----------
    digest : str
        The same in every process, for the same values.
    imported : set of (module, name)
        What they use from the user's own modules. Another process imports its own copy of those.
    """

    def __init__(self, *values: Any) -> None:
        self.imported: set[tuple[str, str]] = set()
        self._hash = hashlib.sha256()
        self._open: dict[int, int] = {}  # What is being read, in case it holds itself.
        self._code: dict[int, tuple[int, Any]] = {}  # Classes and functions are read only once.
        self._add_all(values)
        self.digest = self._hash.hexdigest()

    def _write(self, *words: Any) -> None:
        self._hash.update(ascii(words).encode())

    def _add_all(self, values: Iterable[Any]) -> None:
        values = list(values)
        self._write(len(values))
        for start in range(0, len(values), AT_ONCE):
            some = values[start : start + AT_ONCE]
            if set(map(type, some)) <= PLAIN:
                self._write(some)
            else:
                for value in some:
                    self._add(value)

    def _add(self, value: Any) -> None:
        if type(value) in PLAIN:
            self._write("plain", value)
        elif isinstance(value, type | FunctionType):
            self._add_class_or_function(value)
        elif id(value) in self._open:
            self._write("itself", self._open[id(value)])
        else:
            self._open[id(value)] = len(self._open)
            self._add(type(value))
            self._add_contents(value)
            del self._open[id(value)]

    def _add_contents(self, value: Any) -> None:
        kind = type(value)
        if kind in (list, tuple):
            self._add_all(value)
        elif kind in (dict, MappingProxyType):
            self._add_all([list(value), list(value.values())])
        elif kind in (set, frozenset):  # Their order differs between processes.
            self._add_all(sorted(value, key=lambda item: Fingerprint(item).digest))
        elif kind in (np.ndarray, np.memmap):
            self._add_array(value)
        elif isinstance(value, ModuleType):
            self._add_module(value, set())
        else:
            self._add_all(_parts_of(value))

    def _add_array(self, array: np.ndarray) -> None:
        self._write(array.shape, str(array.dtype))
        if array.dtype.names:  # The padding between the fields holds noise.
            self._add_all(array[name] for name in array.dtype.names)
            return
        rows = np.atleast_1d(array)
        step = max(1, AT_ONCE * len(rows) // max(1, rows.size))
        for start in range(0, len(rows), step):
            cells = np.asarray(rows[start : start + step]).ravel()
            if array.dtype.kind in "OT":  # Their bytes are only addresses.
                self._add_all(cells.tolist())
            else:
                self._hash.update(cells.tobytes())

    def _add_class_or_function(self, thing: Any) -> None:
        if id(thing) in self._code:
            self._write("again", self._code[id(thing)][0])
            return
        self._code[id(thing)] = len(self._code), thing
        # The class of Cython's functions has no module's name.
        module = thing.__module__ if isinstance(thing.__module__, str) else ""
        name = thing.__qualname__
        is_built_in = isinstance(thing, type) and not (
            module and thing.__flags__ & WRITTEN_IN_PYTHON
        )
        if is_built_in or (is_library(module) and is_importable(thing)):
            self._write("library", module, name, version_of(module))
            return
        if module != "__main__" and is_importable(thing):
            self.imported.add((module, name.partition(".")[0]))
        self._write("own", name)
        if isinstance(thing, type):
            members = {key: vars(thing)[key] for key in sorted(vars(thing).keys() - BOOKKEEPING)}
            self._add_all([type(thing), thing.__bases__, members])
        else:
            self._add_function(thing)

    def _add_function(self, function: FunctionType) -> None:
        code, home = function.__code__, function.__globals__.get("__name__", "")
        self._add_all([code, function.__defaults__, function.__kwdefaults__, vars(function)])
        used = {} if is_library(home) else used_by(function)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # It has no value yet.
                used[f"enclosed {name}"] = cell.cell_contents
        names = {name for each in code_within(code) for name in each.co_names}
        for name, value in used.items():
            self._write(name)
            if isinstance(value, ModuleType):
                self._add_module(value, names)
            else:
                self._add(value)

    def _add_module(self, module: ModuleType, names: set[str], *outer: ModuleType) -> None:
        """A library by its version, and the user's own module by the `names` that are used."""
        if is_library(module.__name__):
            self._write("library", module.__name__, version_of(module.__name__))
            return
        held = {name for name in vars(module) if not name.startswith("__")}
        is_named = held & names and "getattr" not in names  # If not, any of it may be used.
        for name in sorted(held & names if is_named else held):
            self._write(name)
            value = vars(module)[name]
            if not isinstance(value, ModuleType):
                if module.__name__ != "__main__":
                    self.imported.add((module.__name__, name))
                self._add(value)
            elif value not in outer:
                self._add_module(value, names, module, *outer)


def _parts_of(value: Any) -> list[Any]:
    """Simpler values that say all there is to say about this one."""
    if isinstance(value, CodeType):  # Not its file or its lines, which differ in each cell.
        names = value.co_names, value.co_varnames, value.co_freevars, value.co_cellvars
        counts = value.co_argcount, value.co_kwonlyargcount
        return [value.co_code, value.co_consts, value.co_exceptiontable, names, counts]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget, value.fset, value.fdel]
    if isinstance(value, cached_property):
        return [value.func]
    if isinstance(value, GetSetDescriptorType | MemberDescriptorType):  # A slot, with no value.
        return [value.__name__]
    if (parts := _parts_of_a_table(value)) is not None:
        return parts
    # Anything else is what pickle would keep of it.
    reducer = copyreg.dispatch_table.get(type(value))
    recipe: Any = reducer(value) if reducer else value.__reduce_ex__(4)
    if isinstance(recipe, str):  # Only a name, as for a compiled or a cached function.
        module = getattr(value, "__module__", None) or ""
        if is_library(module):
            return [module, recipe, version_of(module)]
        return [module, recipe, getattr(value, "__wrapped__", None)]
    return [*recipe[:3], *(list(items or ()) for items in recipe[3:5])]


def _parts_of_a_table(value: Any) -> list[Any] | None:
    """Its names, types and values, but not how they happen to lie in memory."""
    if sparse.issparse(value):
        rows = value.tocsr()
        return [rows.shape, rows.data, rows.indices, rows.indptr]
    if isinstance(value, pd.DataFrame):
        return [value.columns, value.index, value.attrs, *(_cells(c) for _, c in value.items())]
    if isinstance(value, pd.Series):
        return [value.name, value.index, value.attrs, _cells(value)]
    if isinstance(value, pd.Index):
        return [list(value.names), _cells(value)]
    if type(value).__module__.partition(".")[0] not in ("polars", "pyarrow"):
        return None
    other = nw.from_native(value, pass_through=True, allow_series=True)
    if isinstance(other, nw.DataFrame):
        return [other.columns, *(other[name].to_native() for name in other.columns)]
    if isinstance(other, nw.Series):
        is_exact = other.dtype.is_numeric() and not other.null_count()
        return [other.name, str(other.dtype), other.to_numpy() if is_exact else other.to_list()]
    return None


def _cells(column: pd.Series | pd.Index) -> list[Any]:
    kind = column.dtype
    if isinstance(kind, pd.CategoricalDtype):
        return [kind.categories, kind.ordered, pd.Categorical(column).codes]
    return [repr(kind), column.to_numpy(None if isinstance(kind, np.dtype) else object)]
