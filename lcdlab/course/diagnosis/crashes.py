"""Python's error messages, explained in the terms of a beginner's code.

Most slips raise a bare TypeError or ValueError, so only Python's and NumPy's own words tell them
apart. Those words choose the advice and never the verdict, which is "not yet" whatever they are.
"""

import difflib
import re
import textwrap
import traceback
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lcdlab.course.diagnosis import code
from lcdlab.course.diagnosis.calling import Case, Endless, call
from lcdlab.course.diagnosis.verdicts import Verdict

_IMPORTS = {
    "np": "import numpy as np",
    "stats": "from scipy import stats",
    "lab": "import lcdlab as lab",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    **{module: f"import {module}" for module in ("math", "numpy", "scipy", "statistics")},
}
_FULL_NAMES = {
    **{name: f"np.{name}" for name in ("sqrt", "mean", "std", "var", "ceil", "floor", "prod")},
    **{name: f"np.{name}" for name in ("sort", "argmin", "argmax", "array", "hypot")},
    **{name: f"stats.{name}" for name in ("norm", "binom", "sem", "binomtest")},
    **{"comb": "math.comb", "factorial": "math.factorial", "length": "len"},
    **{"true": "True", "false": "False"},
}

# The first pattern found in "TypeName: message" gives the advice. \1 is what it captured.
_ADVICE = {
    r"KeyError.*are in the \[columns\]|KeyError.*not in index": "Square brackets pick a "
    "DataFrame's columns. For the rows at some positions, write `X.iloc[rows]`.",
    r"'numpy.ndarray' object has no attribute '(i?loc|values|index|unique)'": r"This is a NumPy "
    r"array, which has no `.\1`. Pick its items with plain square brackets, as in `y[rows]`, and "
    "find its different values with `np.unique`.",
    r"truth value of a (Series|DataFrame)": "Python needs one True or False here, and has a whole "
    "column. For columns, write `(a <= b) & (b <= c)` in place of `and` or `a <= b <= c`.",
    r"inconsistent numbers of samples|Number of labels=\d+ does not match": "The rows and the "
    "labels differ in length. Pick both with the same positions. `train_test_split` returns "
    "`X_train, X_test, y_train, y_test`, in that order.",
    r"NotFittedError|no attribute 'best_\w+_'": "A learner is used before it has been fitted. "
    "`clone` and `cross_val_score` leave the original unfitted, so use the model that `fit` gives.",
    r"random_state has no effect since shuffle": "`KFold` shuffles only with `shuffle=True`.",
    r"\.sample\(\) (takes|got)": "Draw a sample with `population.sample(n, rng=seed)`.",
    r"feature names should match|features, but .* is expecting": "The model gets other columns "
    "than it was fitted on. Use your function's arguments, and not the notebook's data.",
    r"mix of \w+ and continuous|continuous.* is not supported": "A metric for classes is given "
    "numbers. Give it answers, such as `scores >= threshold`. For regression, use another loss.",
    r"mix of binary and multilabel|y should be a 1d array": "`predict_proba` gives a column for "
    "each class. Take the second, with `[:, 1]`.",
    r"DataFrame' object has no attribute 'append'": "Collect the rows in a list, and make the "
    "table after the loop, with `pd.DataFrame(rows)`.",
    r"array split does not result": "`np.split` needs equal parts. Use `np.array_split`.",
    r"err' must not contain negative": "`errorbar` takes distances from each point, not the ends.",
    r"UnboundLocalError.*?'(\w+)'": r"`\1` is used before it has been given a value. Set it "
    "first, above any loop or `if` that changes it.",
    r"for \^|ufunc 'bitwise_xor'": "`^` is not a power in Python. A square is `x ** 2`.",
    r"for [&|]:|ufunc 'bitwise_(and|or)'": "`&` and `|` are worked out before `<` and `==`, and "
    "need True or False on each side. Put each comparison in brackets: `(x < 1) & (y < 1)`.",
    r"truth value of an array": "Python needs one True or False here, and has a whole array of "
    "them. `if`, `and`, `or`, `not`, `min(x, y)` and `max(x, y)` work on single values. For "
    "arrays, use `&`, `|` and `~`, or first reduce the array to one number.",
    r"numpy boolean (subtract|negative)": "Arrays of True and False cannot be subtracted or "
    "negated with `-`. Use `~x` for 'not x', and `x & ~y` for 'x and not y'.",
    r"TypeError.*(operand|not supported between).*(method|function)'": "A function is named but "
    "never called. Add the brackets: `x.mean()`, not `x.mean`.",
    r"(method|function)' object is not subscriptable": "A function is called with round brackets, "
    "as in `len(x)`. Square brackets pick items from an array.",
    r"'numpy.ndarray' object is not callable": "An array is followed by round brackets. To pick "
    "an item write `x[i]`, and to multiply write `x * (...)`.",
    r"'(int|float|tuple|numpy\.\w+)' object is not callable": "A value is followed by brackets, "
    "as if it were a function. Multiplying needs its sign: `p * (1 - p)`, not `p(1 - p)`. "
    "`x.size` and `x.shape` take no brackets. And a variable named `sum`, `len`, `min` or `max` "
    "hides the function of that name.",
    r"'module' object is not callable": "A module is called as if it were a function. Name the "
    "function inside it, as in `stats.norm.ppf(...)`.",
    r"missing \d required positional arguments?: 'df'": "The t distribution needs its degrees of "
    "freedom, as in `stats.t.ppf(area, df)`.",
    r"_parse_args\w*\(\) missing .*'p'": "The binomial distribution needs the number of trials "
    "and the chance in each, as in `stats.binom.cdf(count, trials, chance)`.",
    r"missing \d required positional arguments?: (.*)": r"A function is called without \1.",
    r"unexpected keyword argument '(\w+)'": r"The function that you call has no option named "
    r"`\1`. NumPy's `std` and `var` take `ddof`. The distributions in `stats` take `loc` and "
    "`scale`, and `stats.t` also takes `df`.",
    r"rv_\w+_frozen": "Something like `stats.norm(...)` is a whole distribution, not a number. "
    "Ask it for a number with `.cdf(x)`, `.sf(x)` or `.ppf(area)`.",
    r"operand.*Result'|Result' object is not": "SciPy's tests return an object with several "
    "parts. Take the part that you need, such as `.pvalue`.",
    r"module '([\w.]+)' has no attribute '(\w+)'": r"`\1` has nothing named `\2`. Check the "
    "spelling, and which module it is in.",
    r"'\w+_gen' object has no attribute '(\w+)'": r"This distribution has no `\1`. Use `cdf` for "
    "the area below a value, `sf` for the area above it, and `ppf` for a quantile. The chance of "
    "one count is `pmf`.",
    r"'NoneType'": "One of your values is `None`. `x.sort()`, `x.append(...)` and `print(...)` "
    "all give `None`, so do not keep their results. For a sorted copy, use `np.sort(x)`.",
    r"'numpy.ndarray' object has no attribute '(\w+)'": r"A NumPy array has no `.\1`. Use "
    "`len(x)` for its length, `x.sum()` to count the True values, and `x.argmin()` for the place "
    "of the lowest. To add items one by one, start with a list, `[]`.",
    r"'(list|tuple)' object has no attribute '(\w+)'": r"A \1 has no `.\2`. If you want NumPy's, "
    "make an array first, with `np.array(...)`.",
    r"(operand|not supported between).*'list'|can't multiply sequence|only concatenate list": (
        "Arithmetic and comparisons work on arrays, and this is a list or a tuple. Turn it into "
        "an array with `np.array(...)`. A decimal comma, as in `0,5`, also makes a tuple."
    ),
    r"'(int|float|numpy\.\w+)' object has no attribute '(\w+)'": r"This value is a single "
    r"number, which has no `.\2`.",
    r"has no len\(\)|len\(\) of unsized": "`len` is given a single number. If that number is "
    "already a count, use it as it is.",
    r"'(int|float|bool|numpy\.\w+)' object is not iterable|cannot unpack non-iterable": (
        "A single number is used where several values are needed. To loop n times, write "
        "`for i in range(n)`. `sum`, `min` and `max` need several values too."
    ),
    r"values to unpack": "The number of names on the left of `=`, or after `for`, differs from "
    "the number of values. For a position and a value together, loop over `enumerate(x)`. To "
    "join two lists, use `+`, since `append` puts one inside the other.",
    r"cannot be interpreted as an integer|integer scalar arrays|AxisError": "A whole number is "
    "needed here, such as a count for `range` or an axis that the array has. The second argument "
    "of `np.max`, `np.min`, `np.mean` and `np.std` is an axis. For the larger or smaller of two "
    "numbers, use plain `max(x, y)` or `min(x, y)`.",
    r"(length-1|size-1|0-dimensional) arrays": "A whole array is given to something that takes "
    "one number, such as `float`, `int` or `math.sqrt`. Reduce it to one number first, or use "
    "NumPy's version, such as `np.sqrt`.",
    r"could not be broadcast|boolean index did not match": "Two arrays of different lengths are "
    "combined. If you slice or filter one of them, do the same to the other.",
    r"only integers, slices|indices must be|used as indices": "A position in an array must be a "
    "whole number. `for x in values` gives the values themselves, not their positions, and `/` "
    "always gives a float.",
    r"too many indices|invalid index to scalar|object is not subscriptable": "You index "
    "something in more directions than it has. A single number takes no index, and a "
    "one-dimensional array takes one.",
    r"IndexError": "A position lies past the end. Positions count from 0, so the last of k "
    "items is at k − 1, and an empty list has none.",
    r"KeyError: (.*)": r"Your dictionary or table has no entry named \1.",
    r"ZeroDivisionError": "Something is divided by zero. Work out the divisor for the input "
    "below. `range` and `enumerate` start at 0.",
    r"math domain error|expected a nonnegative": "A square root or a logarithm is taken of a "
    "negative number. Check the signs and brackets inside it.",
    r"RecursionError": "Your function calls itself, and never stops doing so.",
}
_ABOUT_SIZES = r"IndexError|array|shape|broadcast"


def crashed(
    function: Callable[..., Any], error: BaseException, names: Sequence[str], evidence: str
) -> Verdict:
    """Explain why `function`, whose arguments should be `names`, raised `error`."""
    own = _own_frames(function, error)
    if isinstance(error, NotImplementedError):
        return _unfinished(function, own)
    if isinstance(error, Endless):
        advice = (
            f"Your function was still running after {error.args[0]:g} seconds, so it was "
            "stopped. If it has a `while` loop, check that each turn brings it nearer to its end."
        )
        return Verdict("not yet", advice, evidence)
    if not own and (advice := code.changed_arguments(function, names)):
        return Verdict("not yet", advice)

    said = textwrap.shorten(f"{type(error).__name__}: {error}".replace("`", "'"), 250)
    where = f" at the line `{own[-1].line}`" if own and own[-1].line else ""
    advice = _undefined(error, names) if type(error) is NameError else _advice(said)
    # A value from the notebook can explain a wrong size or position, but not a slip of the pen.
    outside = ""
    if re.search(_ABOUT_SIZES, said):
        outside = code.outside_values(function, arrays_only=not isinstance(error, IndexError))
    parts = [f"Your function raised `{said}`{where}.", outside, advice]
    return Verdict("not yet", " ".join(filter(None, parts)), evidence)


def gives_nan(function: Callable[..., Any], case: Case) -> str:
    """Say where `nan` starts, by running `function` again with NumPy told to stop at one."""
    with np.errstate(invalid="raise"):
        error = call(function, case).error
    gives = "Your function gives `nan`, which means 'not a number'."
    if isinstance(error, FloatingPointError):
        own = _own_frames(function, error)
        where = f" It starts at the line `{own[-1].line}`." if own and own[-1].line else ""
        return (
            f"{gives}{where} A square root is taken of a negative number, or 0 is divided by 0, "
            "as in the mean of no values or the sample variance of one."
        )
    # SciPy gives `nan` with no error to stop at.
    return (
        f"{gives} Print each step to find where it starts. A distribution gives `nan` for "
        "impossible arguments, so check your brackets and their order: `ppf` needs an area between "
        "0 and 1 first, `stats.t` takes the degrees of freedom second, and `stats.binom` takes the "
        "count, the number of trials and then the chance."
    )


def _own_frames(function: Callable[..., Any], error: BaseException) -> list[traceback.FrameSummary]:
    """The part of the traceback that is in the student's notebook."""
    notebook = getattr(function, "__globals__", None)
    frames = traceback.walk_tb(error.__traceback__)
    return traceback.StackSummary.extract(each for each in frames if each[0].f_globals is notebook)


def _unfinished(function: Callable[..., Any], own: list[traceback.FrameSummary]) -> Verdict:
    if len(own) > 1:
        message = (
            f"Your function calls `{own[-1].name}`, which is not written yet. Finish it first."
        )
        return Verdict("not yet", message)
    if code.is_begun(function):
        message = (
            "Your function still reaches the line `raise NotImplementedError()`. Delete that "
            "line, and give your answer back with `return`."
        )
        return Verdict("not yet", message)
    message = "Replace the `raise` line with your code, then run that cell and this one."
    return Verdict("not attempted", message)


def _undefined(error: NameError, arguments: Sequence[str]) -> str:
    name = error.name or ""
    if name in _IMPORTS:
        return f"`{name}` has not been imported. Run `{_IMPORTS[name]}` first."
    if name in _FULL_NAMES:
        return f"Python does not know the name `{name}`. Did you mean `{_FULL_NAMES[name]}`?"
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    known = [*arguments, *frame.f_locals]
    if alike := difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.75):
        return f"Nothing is named `{name}`. Did you mean `{alike[0]}`?"
    return f"Nothing is named `{name}`. Work it out inside your function, before you use it."


def _advice(said: str) -> str:
    for pattern, advice in _ADVICE.items():
        if found := re.search(pattern, said):
            return found.expand(advice)
    return ""
