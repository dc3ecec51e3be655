"""The problems of lesson 14: nested cross-validation, and leaks."""

import numpy as np

from lcdlab.course.problems.checker import Checker
from lcdlab.course.problems.numbers import pick, table, whole
from lcdlab.course.problems.parts import count, flawed_report, number, situations
from lcdlab.course.problems.problem import Problem, Quote, Skill, kind
from lcdlab.stats.wording.working import figure


@kind(Skill.FLAW, "The error of a nested cross-validation")
def nested_error(rng: np.random.Generator) -> Problem:
    inner, outer = (
        np.array([rng.choice(np.arange(least, least + 9), 3, replace=False) for _ in range(4)])
        for least in (12, 14)
    )
    error, chosen = Checker("nested_error", inner, outer), inner.argmin(axis=1)
    suspects = {
        "It averages the inner errors of the chosen settings.": error.mistake("reports_inner"),
        "It lets each outer fold choose its own best setting.": error.mistake("chooses_by_outer"),
        "It averages the outer errors of all the settings.": error.mistake("all_settings"),
    }
    reported, flaw = flawed_report(rng, error.right, 2, suspects)
    working = (
        f"The lowest inner errors choose {', '.join('PQR'[i] for i in chosen)}. Average their "
        "outer errors.",
        rf"\frac{{{' + '.join(map(str, outer[range(4), chosen]))}}}{{4}} = {figure(error.right)}",
    )
    return Problem(
        [
            "A search chooses among settings P, Q and R. For each outer fold, the table gives "
            "each setting's "
            "error in the inner cross-validation, and its error on that outer fold, in percent.",
            table(
                [
                    "Outer fold",
                    *(f"{where} {name}" for where in ("Inner", "Outer") for name in "PQR"),
                ],
                *([fold + 1, *inner[fold], *outer[fold]] for fold in range(4)),
            ),
            "A report says:",
            Quote(f"By nested cross-validation, the error of the whole search is {reported}%."),
        ],
        [
            number(
                "Find that error yourself, in percent.",
                error.right,
                2,
                [working],
                suspects.values(),
                scale=5,
            ),
            flaw,
        ],
    )


@kind(Skill.COMPUTE, "The cost of a nested cross-validation")
def models_trained(rng: np.random.Generator) -> Problem:
    first, second, inner, outer = (
        whole(rng, 3, 6),
        whole(rng, 2, 5),
        pick(rng, 3, 4, 5),
        pick(rng, 5, 10),
    )
    total, search = (
        Checker("models_trained", first * second, inner, outer),
        first * second * inner + 1,
    )
    return Problem(
        [
            f"A grid search tries {first} values of one hyperparameter with {second} of "
            "another, by "
            f"{inner}-fold cross-validation, and then trains its winner. You measure it with "
            f"{outer} "
            "outer folds. Then you run it on all the data, to get the final model."
        ],
        [
            count(
                "How many models are trained in all?",
                total.right,
                [
                    (
                        "One search trains every setting on every inner fold, and then its winner.",
                        rf"{first} \times {second} \times {inner} + 1 = {search}",
                    ),
                    (
                        "It runs once for each outer fold, and once more.",
                        rf"({outer} + 1) \times {search} = {total.right}",
                    ),
                ],
                total.mistakes("no_refit", "no_final_search", "one_search"),
                marks=2,
            )
        ],
    )


@kind(Skill.CHOOSE, "Which splits")
def which_splits(rng: np.random.Generator) -> Problem:
    shuffled, grouped = "Ordinary shuffled folds.", "Folds that keep each group whole."
    forward, nested = (
        "Forward splits: train on earlier examples, test on later ones.",
        "Nested cross-validation.",
    )
    options = {
        shuffled: "That suits independent examples, and an algorithm with nothing left to tune.",
        grouped: "That is for related examples, when the model will meet new groups.",
        forward: "That is for a model that must predict the future.",
        nested: "That is for measuring a search for hyperparameters.",
    }
    n, each = whole(rng, 200, 900, 50), whole(rng, 4, 12)
    cases = [
        (
            f"You have {each} scans from each of {n} patients. A classifier with fixed settings "
            "will be used on new patients.",
            grouped,
            "Otherwise the model is tested on patients whom it has already seen.",
        ),
        (
            f"You have a shop's sales on {n} days in a row. A model with fixed settings will "
            "forecast next month's.",
            forward,
            "Shuffling would train on days that come after the test days.",
        ),
        (
            f"You have {n} independent examples. You will pick the best of {each * 10} settings, "
            "and want the error to expect.",
            nested,
            "The best score of a search is optimistic, so the whole search must be tested.",
        ),
        (
            f"You have one form from each of {n} people, drawn at random. You want the error of a "
            "classifier with fixed settings.",
            shuffled,
            "The examples are independent, and nothing is chosen from the scores.",
        ),
    ]
    return Problem(
        ["How should you split the data, to estimate the error in each case?"],
        situations(rng, options, cases),
    )
