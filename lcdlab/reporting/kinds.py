"""What a report says and checks about each kind of results. The rest is the same for all."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from lcdlab.checks import option
from lcdlab.reading.designs import how_to_give_the_ratio
from lcdlab.results import Benchmark, Predictions, Scores
from lcdlab.results.base import check_kind
from lcdlab.results.examples.marked import FAR_APART
from lcdlab.stats.choosing import default_for_splits
from lcdlab.stats.core.method import OnResults
from lcdlab.stats.splits.base import ALGORITHMS
from lcdlab.stats.splits.cautious import CAUTIOUS
from lcdlab.stats.splits.corrected import CORRECTED
from lcdlab.text import counted, listed

FEW_SPLITS = 10


@dataclass(frozen=True)
class Kind:
    """A report's words about its results. Each kind of results has a subclass."""

    results: Any

    same_data: ClassVar[str]
    fresh_data: ClassVar[str]
    shows_intervals: ClassVar[bool] = False

    @property
    def layout(self) -> Any:
        return self.results.layout(self.results.learners)

    @property
    def compared_by(self) -> str:
        return self.results.shown_as.name

    @property
    def evidence(self) -> str:
        """What the learners were scored on."""
        raise NotImplementedError

    @property
    def sizes(self) -> str:
        return ""

    def assumptions(self, caveat: str, method: OnResults) -> str:
        raise NotImplementedError

    @property
    def reminder(self) -> str:
        """An assumption that the results cannot show to be broken, and what to do if it is."""
        return ""

    def cautions(self, *, is_decided: bool) -> Iterator[str]:
        """Faults that these results do show."""
        yield from ()

    def check(self, method: str | None) -> None:
        """Refuse results that no report can be made of."""


class OnSplits(Kind):
    results: Scores

    same_data = "these same splits"
    fresh_data = "fresh data"

    @property
    def compared_by(self) -> str:
        return f"mean {self.results.shown_as.name}"

    @property
    def evidence(self) -> str:
        # What the caller merely declared is among the assumptions.
        pairing = " with the same splits for every learner" if self.layout.splits else ""
        order = " in time order" if self.layout.time_ordered else ""
        groups = ", keeping groups of examples together" if self.results.groups_checked else ""
        rows = f"{self.results.describe_rows()}{order}"
        if self.layout.stratified:
            rows += ", stratified by class" + ("," if pairing else "")
        tuning = ""
        # Sorted, so that the words do not depend on the order of the columns.
        if tuned := sorted(map(str, self.results.tuned)):
            tuning = f"; the hyperparameters of {listed(tuned)} were tuned within each training set"
        return f"using {rows}{pairing}{groups}{tuning}"

    @property
    def sizes(self) -> str:
        design = self.layout
        if not (design.train_sizes and design.test_sizes):
            return ""
        train, test = (
            np.take(s, design.main_splits) for s in (design.train_sizes, design.test_sizes)
        )
        return f"Each model was trained on {_span(train)} examples and tested on {_span(test)}."

    def assumptions(self, caveat: str, method: OnResults) -> str:
        if method.allows_for_time:
            return (
                f"The analysis assumes that {FAR_APART}, and learners chosen without sight of "
                f"these scores; {caveat}. It concerns {method.target}."
            )
        scope = "expected performance on this problem at this training size"
        if self.layout.trains_on_subsets:
            scope += f", which is {_span(np.array(self.layout.train_sizes))} examples"
        scope = scope if method.target == ALGORITHMS else method.target
        if self.results.are_runs:
            scope += " only if each run had its own split of the data"
        if self.layout.time_ordered:
            scope = "these periods only: splits in time order do not meet those assumptions"
        units = "groups" if self.layout.grouped else "examples"
        unchecked = "" if self.layout.splits else "the same splits for every learner, "
        if self.layout.grouped and not self.results.groups_checked:
            unchecked += "splits that cut no group (which was not checked), "
        return (
            f"The analysis assumes independent {units} from one population, {unchecked}roughly "
            "normal differences between scores, and learners chosen without sight of these "
            f"scores; {caveat}. It concerns {scope}."
        )

    def cautions(self, *, is_decided: bool) -> Iterator[str]:
        design = self.results.design
        rows = "splits" if self.results.has_design else "rows"
        if self.results.are_runs:
            yield (
                "The rows are runs, and nothing says that each had a split of its own. Reruns on "
                "one split measure only the luck of training. If that is what these are, the "
                "verdict is about that one split, and says nothing sure about new data."
            )
        is_dated = design.time_ordered or design.shuffles_dates
        if design.n_splits < FEW_SPLITS and not (is_decided or is_dated):
            yield (
                f"There are only {design.n_splits} {rows}. So few estimate the spread poorly, so "
                "the bounds are wide and real differences are easily missed. Prefer 10-fold, "
                "repeated."
            )

    def check(self, method: str | None) -> None:
        results, method = self.results, method or default_for_splits(self.layout, alone=False).name
        if len(results.table) < 2:
            raise ValueError(
                "A report needs scores on two or more splits, since one split shows no spread. "
                "Use cross-validation, and keep the score of every fold."
            )
        if method in (CAUTIOUS.name, CORRECTED.name) and results.test_train_ratio is None:
            reruns = (
                " If the rows are reruns on one split, they measure only the luck of training. "
                f"For a verdict on that one split, pass {option('method', 'paired')}."
            )
            raise ValueError(
                f"The {method} t test needs the sizes of the splits, which these "
                f"scores do not record. Give them when reading the scores. "
                f"{how_to_give_the_ratio()}" + (reruns if results.are_runs else "")
            )


class OnExamples(Kind):
    results: Predictions

    same_data = "this same test set"
    fresh_data = "a fresh test set"
    shows_intervals = True

    @property
    def evidence(self) -> str:
        return f"all on the same {self.layout}"

    def assumptions(self, caveat: str, method: OnResults) -> str:
        units = "examples" if self.layout.clusters is None else "clusters"
        scope = "these fitted models, and not what training them again would give"
        if self.layout.has_runs:
            scope = "the training recipes, and allows only for whatever was varied between runs"
        if single := self.layout.with_one_run:
            scope += f"; but for {listed(single)}, with one run, it concerns that fitted model"
        assumed = f"the test {units} are independent draws from one population, and"
        if self.results.time_ordered and method.allows_for_time:
            assumed = f"{FAR_APART}, and that the test examples"
        return (
            f"The analysis assumes that {assumed} played no part in training or choosing the "
            f"models; {caveat}. It concerns {scope}."
        )

    @property
    def reminder(self) -> str:
        if self.layout.clusters is not None or self.results.time_ordered:
            return ""
        return (
            "Every example is taken to be independent. If some share a passage, a topic or a "
            "patient, give those as clusters: without them the bounds can be far too narrow."
        )


class OnDatasets(Kind):
    results: Benchmark

    same_data = "these same data sets"
    fresh_data = "other data sets"

    @property
    def evidence(self) -> str:
        return f"with one score on each of {counted(len(self.results), 'data set')}"

    def assumptions(self, caveat: str, method: OnResults) -> str:
        return (
            "The analysis assumes that the learners and the data sets were chosen without sight "
            f"of these scores; {caveat}. It concerns {method.target}."
        )

    @property
    def reminder(self) -> str:
        return (
            "Every data set is taken to be independent. Average any near-duplicates, such as two "
            "versions of one data set, into one row: they raise false alarms."
        )


def _span(sizes: np.ndarray) -> str:
    return f"{sizes.min():,}" + (f" to {sizes.max():,}" if np.ptp(sizes) else "")


def kind_of(results: Any) -> Kind:
    check_kind(results)
    return {"splits": OnSplits, "examples": OnExamples, "datasets": OnDatasets}[results.rows](
        results
    )
