"""The gap between two learners within each group, and whether it differs from group to group."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, special

from lcdlab.checks import check_confidence, warn, warnings_silenced
from lcdlab.frames import as_pandas
from lcdlab.randomness import Seed, draw_seeds
from lcdlab.results import Benchmark, Predictions, Results
from lcdlab.results.base import check_kind
from lcdlab.stats.compare import better_of, compare, lead_of
from lcdlab.stats.compare_all import confidence_of_each
from lcdlab.stats.core.adjustment import adjust_pvalues
from lcdlab.stats.core.estimate import Estimate
from lcdlab.stats.core.tails import Tails, is_significant
from lcdlab.stats.wording.by_group import Subgroups
from lcdlab.text import listed

MAX_GROUPS = 200
# The test that the gap differs reads the groups' intervals at this level, whichever is shown.
LEVEL_OF_TEST = 0.95


def subgroups(
    results: Results,
    a: Hashable,
    b: Hashable,
    *,
    by: Any,
    margin: float | None = None,
    confidence: float = 0.95,
    rng: Seed = None,
) -> Subgroups:
    """Learner `a`'s score minus learner `b`'s within each group, with intervals that hold together.

    Parameters
    ----------
    results : Predictions or Benchmark
        Results whose rows are examples or data sets.
    a, b : name
        Two of its learners.
    by : array_like, Series, mapping or name
        The group of each row, or the name of a level of the index. A Series or mapping is matched
        by label. There may be up to 200 groups.
    margin : float, optional
        The largest difference that does not matter, as in `compare`.
    confidence : float, default 0.95
        How often all the intervals are meant to hold at once.
    rng : int or numpy.random.Generator, optional
        The seed, for a metric whose default method is the bootstrap.

    Returns
    -------
    Subgroups
        Its `table` has a row for each group, and its `pvalue` tests whether the gap differs.

    Notes
    -----
    Choose the groups before looking at the scores. Each is compared by the default method of
    `compare`. That one group's gap is significant and another's is not does not show that the gaps
    differ: `pvalue` tests that.

    References
    ----------
    The intervals have Bonferroni's correction, and the p-values Holm's [1]_. The test is Cochran's
    Q [2]_, with each standard error read off the group's interval.

    .. [1] statsmodels, ``statsmodels.stats.multitest.multipletests``.
    .. [2] statsmodels, ``statsmodels.stats.meta_analysis.combine_effects``.

    Examples
    --------
    >>> import lcdlab as lab
    >>> marks = lab.studies.WornDisplays().sample(2000, rng=0)
    >>> results = lab.Predictions.from_scores(marks[["A", "B"]], higher_is_better=True)
    >>> lab.compare(results, "A", "B").winner
    'A'
    >>> lab.subgroups(results, "A", "B", by=marks["display"]).table["winner"].to_dict()
    {'new': 'A', 'worn': 'B'}
    """
    check_kind(results)
    if not isinstance(results, Predictions | Benchmark):
        raise TypeError(
            "subgroups needs a row for each example or data set, and Scores have one for each "
            "split. Keep a test set aside, and pass the models' answers on it as Predictions."
        )
    confidence, seed = check_confidence(confidence), draw_seeds(rng, 1)[0]
    # This also checks the names and the margin, and warns of whatever concerns all the rows.
    overall = compare(results, a, b, margin=margin, confidence=confidence, rng=seed)
    numbers, labels = _numbered_groups(results, by)
    pair = results.select(list(dict.fromkeys([a, b])))
    parts = [pair.some_rows(numbers == number) for number in range(len(labels))]

    def in_each(level: float) -> list[Estimate | None]:
        options: dict[str, Any] = {
            "confidence": confidence_of_each(level, len(parts), "bonferroni")
        }
        with warnings_silenced():
            return [
                None if part is None else compare(part, a, b, margin=margin, rng=seed, **options)
                for part in parts
            ]

    found = in_each(confidence)
    for_test = found if confidence == LEVEL_OF_TEST else in_each(LEVEL_OF_TEST)
    shared = _what_groups_share(pair, numbers)
    statistic, pvalue = _test_of_one_gap(for_test, are_independent=not shared)
    notes = list(_about_groups(labels, found, overall, results.row_noun))
    for note in notes:
        warn(note)
    return Subgroups(
        table=_table(results, labels, found, overall, confidence),
        sizes=pd.Series(np.bincount(numbers), labels, name=f"{results.row_noun}s"),
        overall=overall,
        statistic=statistic,
        pvalue=pvalue,
        shared=shared,
        notes=(*overall.notes, *notes),
    )


def _numbered_groups(results: Predictions | Benchmark, by: Any) -> tuple[np.ndarray, pd.Index]:
    rows = results.examples if isinstance(results, Predictions) else results.table.index
    column = _for_each_row(by, rows)
    if (missing := column.isna().to_numpy()).any():
        raise ValueError(
            f"by gives no group for {missing.sum():,} of the rows: {listed(rows[missing])}. Put "
            "them in one, such as 'unknown'."
        )
    numbers, labels = pd.factorize(column, sort=True)
    if not 2 <= len(labels) <= MAX_GROUPS:
        raise ValueError(
            f"by must make 2 to {MAX_GROUPS} groups, not {len(labels):,}. To group by a number, "
            "cut it into ranges first, as with pandas.cut."
        )
    return numbers, pd.Index(list(labels), name=column.name or "group", tupleize_cols=False)


def _for_each_row(by: Any, rows: pd.Index) -> pd.Series:
    labelled = f".set_index({rows.name!r})" if rows.name else ""
    if isinstance(by, str):
        if by in rows.names:
            return pd.Series(rows.get_level_values(by))
        raise ValueError(
            f"The results have no index level {by!r}. Pass each row's group, as in "
            f"by=table{labelled}[{by!r}]."
        )
    if not isinstance(by, pd.Series | Mapping):
        by = as_pandas(by)
        if np.shape(by) != (len(rows),):
            raise ValueError(
                f"by needs one label for each of the {len(rows):,} rows, not shape {np.shape(by)}."
            )
        return pd.Series(by)
    has_row_numbers = isinstance(by, pd.Series) and by.index.name is None
    by = pd.Series(by)
    if by.index.equals(rows):
        return by
    # Row numbers of a table, and numbers that name the examples, can look alike.
    are_numbers = by.index.dtype.kind in "iu" and rows.dtype.kind in "iu"
    is_numbered = rows.equals(pd.RangeIndex(len(rows))) and rows.name is None
    is_alike = (
        has_row_numbers and are_numbers and (rows.name or (is_numbered and len(by) != len(rows)))
    )
    if is_alike or not rows.isin(by.index).all():
        how = f"as in table{labelled}[{by.name!r}], " if labelled else ""
        raise ValueError(
            f"The index of by does not name the rows of the results. Give it their labels, {how}or "
            "if it is in their order, pass .to_numpy()."
        )
    if by.index.has_duplicates:  # A long table has each example's group once for every model.
        if by.groupby(by.index).nunique().max() > 1:
            raise ValueError("by gives several groups for one row of the results.")
        by = by[~by.index.duplicated()]
    return by.reindex(rows)


def _what_groups_share(results: Predictions | Benchmark, numbers: np.ndarray) -> str:
    """What makes the groups' gaps depend on each other, if anything."""
    if isinstance(results, Benchmark):
        return ""
    marked = results.marked
    if marked.has_runs:
        return "training runs"
    if marked.periods is not None:
        return "periods of time"
    if marked.clusters is None:
        return ""
    n_cells = len(np.unique(marked.clusters * (numbers.max() + 1) + numbers))
    return "clusters" if n_cells > marked.n_units else ""


def _test_of_one_gap(found: list[Estimate | None], *, are_independent: bool) -> tuple[Any, Any]:
    """The statistic and p-value for one true gap in every group. None if it cannot be tested."""
    usable = [x for x in found if x is not None and x.low is not None and not x.no_spread]
    usable = [x for x in usable if np.isfinite(x.high - x.low)]
    if len(usable) < 2:
        return None, None
    gap, low, high = np.transpose([(x.estimate, x.low, x.high) for x in usable])
    # Read off the intervals, the standard errors keep each method's care for a small group.
    z = Tails(usable[0].confidence).quantile()
    tiny = 1e-9 * np.max(high - low) or np.inf
    down, up = np.maximum(gap - low, tiny) / z, np.maximum(high - gap, tiny) / z
    g = len(usable)

    if not are_independent:
        # However two gaps move together, their difference varies by at most the errors' sum.
        statistic = np.max((gap[:, None] - gap) / (down[:, None] + up))
        return statistic, min(1.0, min(g, g * (g - 1) / 2) * 2 * special.ndtr(-statistic))

    def cochran_q(share: float) -> float:
        distance = gap.min() + share * np.ptp(gap) - gap
        return np.sum((distance / np.where(distance > 0, up, down)) ** 2)

    statistic = optimize.minimize_scalar(cochran_q, bounds=(0, 1), options={"xatol": 1e-9}).fun
    return float(statistic), float(special.chdtrc(g - 1, statistic))


def _table(
    results: Results,
    labels: pd.Index,
    found: list[Estimate | None],
    overall: Estimate,
    confidence: float,
) -> pd.DataFrame:
    columns = ["estimate", "low", "high", "pvalue"]
    rows = [[getattr(result, name, None) for name in columns] for result in found]
    table = pd.DataFrame(rows, labels, columns, dtype=float)
    table["adjusted"] = adjust_pvalues(table["pvalue"].fillna(1)).where(table["pvalue"].notna())
    a, b = overall.names or ()
    winners = [
        better_of(results, a, b, lead_of(result)) if result is not None and is_decided else None
        for result, is_decided in zip(
            found, is_significant(table["adjusted"], confidence), strict=True
        )
    ]
    table["winner"] = pd.Series(winners, labels, dtype=object)
    if overall.margin is not None:
        table["practical"] = [getattr(result, "practical", "undecided") for result in found]
        table["no_worse"] = [bool(getattr(result, "no_worse", False)) for result in found]
    table.attrs = {"metric": results.metric, "difference": True, "margin": overall.margin}
    return table


def _about_groups(
    labels: pd.Index, found: list[Estimate | None], overall: Estimate, row: str
) -> Iterator[str]:
    """Each doubt once, with the groups that it is about."""
    too_few = f"There are too few {row}s, clusters, dates, classes or checked marks to compare."
    groups: dict[str, list[Hashable]] = {}
    for label, result in zip(labels, found, strict=True):
        for note in (too_few,) if result is None else result.notes:
            groups.setdefault(note, []).append(label)
    for note, names in groups.items():
        if note not in overall.notes:
            yield f"In {listed(map(repr, names))}: {note}"
