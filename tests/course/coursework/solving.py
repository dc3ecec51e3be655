"""Model students. They see only a handed-out folder, and live here so that they do not ship.

`RIGHT` uses SciPy and scikit-learn, and none of lcdlab's formulas. The benchmark uses this too.
"""

import contextlib
import io

import nbformat

from lcdlab.course.coursework.notebooks import source_notebook

# A person would type these values in.
READ_BRIEF = """
rows = [line.split("|") for line in open("brief.md").read().splitlines() if line[:1] == "|"]
*named, percent = [row[2].strip(" `%") for row in rows[2:] if "question" not in row[1]]
lists = [eval(f"[{row[2]}]") for row in rows if "question" in row[1]]
learners, level = [eval(each) for each in named], int(percent) / 100
"""

RIGHT = {
    "assignment_1": {
        "errors": READ_BRIEF
        + """
fitted = [each.fit(train.drop(columns="label"), train.label) for each in learners]
def wrong(model, table):
    return (model.predict(table.drop(columns="label")) != table.label).to_numpy()
errors = [[wrong(model, table).mean() for table in (train, test)] for model in fitted]
a, b = (wrong(model, test) for model in fitted)
n = len(test)
""",
        "error_intervals": """
error_intervals = [stats.binomtest(w.sum(), n).proportion_ci(level, "wilson") for w in (a, b)]
""",
        "mcnemar_test": """
u, v = int((a & ~b).sum()), int((b & ~a).sum())
mcnemar_test = [u, v, stats.binomtest(u, u + v).pvalue]
""",
        "difference_interval": """
d = a * 1 - b
difference_interval = stats.norm.interval(level, d.mean(), d.std() / np.sqrt(n))
""",
        "powers": """
rng, powers = np.random.default_rng(n), []
for size in lists[0]:
    drawn = rng.choice((a * 1 - b).astype("int8"), (3000, size))
    us, vs = (drawn == 1).sum(axis=1), (drawn == -1).sum(axis=1)
    powers.append(np.mean(2 * stats.binom.cdf(np.minimum(us, vs), us + vs, 0.5) < 0.05))
""",
        "sizes_needed": """
sizes_needed = [np.ceil(np.var(a * 1 - b) * (2.8 / gap) ** 2) for gap in lists[1]]
""",
        "picture": """
fig, (left, right) = plt.subplots(1, 2, figsize=(7, 2))
left.hlines(["A", "B"], *np.transpose(error_intervals))
right.hlines("A minus B", *difference_interval)
right.axvline(0, color="grey");
""",
        "report": "The test errors estimate the true errors.",
    },
    "assignment_2": {
        "cv_errors": READ_BRIEF
        + """
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
def by_fold(learner, column="fold_1", X=X):
    return 1 - cross_val_score(learner, X, y, cv=PredefinedSplit(folds[column]))
table = np.array([by_fold(each) for each in learners])
cv_errors = table.mean(axis=1)
""",
        "paired_interval": """
paired_interval = stats.ttest_rel(table[0], table[1]).confidence_interval(level)
""",
        "corrected_interval": """
a, b = (np.concatenate([by_fold(m, f"fold_{i}") for i in (1, 2, 3)]) for m in learners[:2])
stderr = np.sqrt(np.var(a - b, ddof=1) * (1 / 30 + 1 / 9))
corrected_interval = stats.t.interval(level, 29, np.mean(a - b), stderr)
""",
        "p_values": """
from statsmodels.stats.multitest import multipletests
d = table[0] - table[1:]
t = d.mean(axis=1) / np.sqrt(d.var(axis=1, ddof=1) * (1 / 10 + 1 / 9))
raw = 2 * stats.t.sf(abs(t), 9)
p_values = [raw, multipletests(raw, method="holm")[1]]
""",
        "search_errors": """
search_errors = [by_fold(make_pipeline(SelectKBest(k=m), GaussianNB())).mean() for m in lists[0]]
""",
        "nested_errors": """
nested_errors, pipeline = [], make_pipeline(SelectKBest(), GaussianNB())
for inside, held in PredefinedSplit(folds.fold_1).split():
    inner = PredefinedSplit(folds.inner[inside])
    search = GridSearchCV(pipeline, {"selectkbest__k": lists[0]}, cv=inner)
    nested_errors.append(1 - search.fit(X[inside], y[inside]).score(X[held], y[held]))
""",
        "picture": "plt.plot(a - b, np.zeros(30), 'o');",
        "report": "The training sets overlap.",
    },
    "capstone": {
        "looking": """
unit = data.columns[0]
print(data.shape, data.label.mean().round(2))
print("Units with one label:", (data.groupby(unit).label.nunique() == 1).mean().round(2))
""",
        "experiment": r"""
import re
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
kept, k = map(int, re.search(r"keeps the (\d+).*=(\d+)", open("brief.md").read()).groups())
X, half = data.iloc[:, 2:].to_numpy(), (data.shape[1] - 2) // 2
methods = {
    name: make_pipeline(make_column_transformer((SelectKBest(k=kept), c)), KNeighborsClassifier(k))
    for name, c in (("A", slice(0, half)), ("B", slice(half, None)))
}
design = dict(cv=5, repeats=3, stratify=True, scoring="balanced_accuracy", rng=0)
sound = lab.compare(lab.evaluate(methods, X, data.label, groups=data[unit], **design), "A", "B")
sound
""",
        "careless": """
quick = lab.compare(lab.evaluate(methods, X, data.label, **design), "A", "B")
lab.plots.intervals({"units kept whole": sound, "rows shuffled": quick}, difference=True);
""",
        "page": "**What I did.** I kept the rows of each unit together.",
    },
}

# Each of these is (question, text of the right answer, what replaces it).
OTHER_METHODS = {
    "assignment_1": {
        "lcdlab's exact interval": (
            "difference_interval",
            "stats.norm.interval(level, d.mean(), d.std() / np.sqrt(n))",
            "[getattr(lab.mcnemar(u, v, n=n, confidence=level), end) for end in ('low', 'high')]",
        ),
        "a t interval on the examples": (
            "difference_interval",
            "norm.interval(level, d.mean(), d.std() / np.sqrt(n))",
            "t.interval(level, n - 1, d.mean(), stats.sem(d))",
        ),
        "lcdlab's exact size": (
            "sizes_needed",
            "np.ceil(np.var(a * 1 - b) * (2.8 / gap) ** 2)",
            "lab.examples_needed(gap, disagreement=(u + v) / n)",
        ),
        "Connor's formula for the size": (
            "sizes_needed",
            "np.var(a * 1 - b) * (2.8 / gap) ** 2",
            "(1.96 * np.mean(a != b)**0.5 + 0.8416 * (np.mean(a != b) - gap**2)**0.5)**2 / gap**2",
        ),
    },
    "assignment_2": {
        "lcdlab's evaluate and compare": (
            "corrected_interval",
            "corrected_interval = stats.t.interval(level, 29, np.mean(a - b), stderr)",
            "cv = [s for i in (1, 2, 3) for s in PredefinedSplit(folds[f'fold_{i}']).split()]\n"
            "scores = lab.evaluate(dict(zip('AB', learners)), X, y, cv=cv)\n"
            "found = lab.compare(scores, 'A', 'B', method='corrected', confidence=level)\n"
            "corrected_interval = found.low, found.high",
        ),
        "ties go the other way": ("nested_errors", "lists[0]", "lists[0][::-1]"),
    },
}
MISTAKES = {
    "assignment_1": {
        "the normal interval": (
            "error_intervals",
            'stats.binomtest(w.sum(), n).proportion_ci(level, "wilson")',
            "stats.norm.interval(level, w.mean(), stats.sem(w))",
        ),
        "95% whatever the brief says": ("error_intervals", "level", "0.95"),
        "u and v swapped": ("mcnemar_test", "[u, v,", "[v, u,"),
        "a one-sided p-value": ("mcnemar_test", ".pvalue", ".pvalue / 2"),
        "no pairing": ("difference_interval", "d.std()", "np.sqrt(a.var() + b.var())"),
        "B minus A": ("difference_interval", "d.mean()", "-d.mean()"),
        "one-sided power": ("powers", "2 * stats", "stats"),
        "sizes with no pairing": ("sizes_needed", "np.var(a * 1 - b)", "(a.var() + b.var())"),
        "sizes for 50% power": ("sizes_needed", "2.8", "1.96"),
    },
    "assignment_2": {
        "folds of their own": ("cv_errors", "PredefinedSplit(folds[column])", "10"),
        "the unpaired test": ("paired_interval", "ttest_rel", "ttest_ind"),
        "z in place of t": ("corrected_interval", "level, 29", "level, 1e9"),
        "no correction": ("corrected_interval", " + 1 / 9", ""),
        "a ratio of 1/10": ("corrected_interval", "1 / 9", "1 / 10"),
        "Bonferroni": ("p_values", "holm", "bonferroni"),
        "uncorrected p-values": ("p_values", " + 1 / 9", ""),
        "attributes chosen before the folds": (
            "search_errors",
            "make_pipeline(SelectKBest(k=m), GaussianNB())",
            "GaussianNB(), X=SelectKBest(k=m).fit_transform(X, y)",
        ),
        "no nesting": ("nested_errors", "lists[0]", "[lists[0][np.argmin(search_errors)]]"),
    },
}


class Student:
    """Runs the right answers in `folder`, without Jupyter."""

    def __init__(self, assignment, folder):
        self.assignment, self.folder, self.names = assignment, folder, {}
        for cell in source_notebook(assignment).cells:
            name = cell.metadata.get("nbgrader", {}).get("grade_id", "")
            if cell.cell_type == "code" and name != "picture":
                self._run(RIGHT[assignment].get(name, cell.source), self.names)
                # Later cells reuse names, so a changed answer starts from these.
                self.names["after_" + name] = dict(self.names)

    def answer(self, question, old="", new=""):
        if not old:
            return self.names[question]
        code, names = RIGHT[self.assignment][question], dict(self.names["after_" + question])
        assert old in code
        self._run(code.replace(old, new), names)
        return names[question]

    def _run(self, code, names):
        with contextlib.chdir(self.folder), contextlib.redirect_stdout(io.StringIO()):
            exec(code, names)


def filled_in(handout, **changes):
    """The handed-out notebook with the right answers, except for the cells in `changes`."""
    assignment = handout.parent.name
    notebook = nbformat.read(handout / f"{assignment}.ipynb", 4)
    for cell in notebook.cells:
        name = cell.metadata.get("nbgrader", {}).get("grade_id")
        cell.source = (RIGHT[assignment] | changes).get(name, cell.source).strip()
    return notebook
