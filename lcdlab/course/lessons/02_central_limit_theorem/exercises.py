"""The exercises of lesson 2: means, and how much they vary."""

import numpy as np
from scipy import stats

from lcdlab.course.diagnosis.calling import Case
from lcdlab.course.diagnosis.exercise import exercise
from lcdlab.course.diagnosis.kinds import COUNT, POSITIVE, SHARE
from lcdlab.course.diagnosis.mistakes import Mistake, Step
from lcdlab.course.exercises import inputs, steps


@exercise(
    draw=lambda rng: inputs.fold_errors(rng)[:1],
    returns=POSITIVE,
    hints=[
        "First estimate the standard deviation of one value. The mean of n values varies √n "
        "times less.",
        "You need `np.std(values, ddof=1)` and `np.sqrt(len(values))`.",
    ],
)
def standard_error(step: Step, values: np.ndarray) -> float:
    variance, n = steps.sample_variance(step, values), len(values)
    wrong = {
        "You divide the mean by √n. Divide the standard deviation.": values.mean() / np.sqrt(n),
        "You use the formula for a share of mistakes, √(e (1 − e) / n). These values are not 0 or "
        "1, so estimate their standard deviation from the values themselves.": (
            np.sqrt(values.mean() * (1 - values.mean()) / n)
        ),
        "That is the margin of a 95% interval, 1.96 standard errors. Return one standard error.": (
            steps.quantile(0.975) * np.sqrt(variance / n)
        ),
    }
    return steps.stderr_of_mean(step, variance, n, wrong, letter="n")


def _spread_and_target(rng: np.random.Generator) -> Case:
    sigma, target = int(rng.integers(200, 500)), int(rng.choice([13, 17, 23, 31]))
    # If sigma / target were a whole number, rounding error would decide the answer.
    return (sigma if sigma % target else sigma + 1) / 1000, target / 1000


@exercise(
    draw=_spread_and_target,
    edge_cases=[(0.5, 0.125)],
    returns=COUNT,
    hints=[
        "Solve sigma / √n = target for n.",
        "The number of examples must be whole. `np.ceil` rounds up.",
    ],
)
def examples_needed(step: Step, sigma: float, target: float) -> float:
    rule = "Solving sigma / √n = target gives n = (sigma / target)²."
    n = step(
        (sigma / target) ** 2,
        {
            f"That is √n: you have not squared sigma / target. {rule}": sigma / target,
            f"You take the square root of sigma / target. {rule}": np.sqrt(sigma / target),
            f"You square sigma, but not the target. {rule}": sigma**2 / target,
            f"You square the target, but not sigma. {rule}": sigma / target**2,
            f"You square sigma twice. {rule}": sigma**4 / target**2,
            f"You double sigma / target. A square is `** 2`. {rule}": 2 * sigma / target,
            f"Your fraction is upside down. {rule}": (target / sigma) ** 2,
            "You include z = 1.96. The target is for the standard error itself, and not for the "
            "margin of an interval.": (1.96 * sigma / target) ** 2,
            "You treat sigma as an error rate. It is already a standard deviation.": (
                sigma * (1 - sigma) / target**2
            ),
            "You round sigma / target up before you square it. Round up at the end.": (
                np.ceil(sigma / target) ** 2
            ),
            "You round sigma / target down before you square it. Square first, then round up.": (
                np.floor(sigma / target) ** 2
            ),
        },
    )
    wrong = {
        "You round down, which just misses the target. Round up, with `np.ceil`.": np.floor(n),
        "You round to the nearest whole number. Rounding down just misses the target, so always "
        "round up, with `np.ceil`.": np.round(n),
        "Your answer is not a whole number of examples. Round it up, with `np.ceil`.": n,
        "When the target is met exactly, you ask for one example too many. 'At most' allows the "
        "standard error to equal the target, and `np.ceil` leaves a whole number alone.": (
            np.floor(n) + 1
        ),
    }
    return step(np.ceil(n), wrong)


def _limit_on_a_mean(rng: np.random.Generator) -> Case:
    mu, sigma, n = int(rng.integers(10, 30)), int(rng.integers(8, 15)), int(rng.integers(40, 120))
    return mu + int(rng.choice([-1, 1, 2, 3])), mu, sigma, n


@exercise(
    draw=_limit_on_a_mean,
    returns=SHARE,
    hints=[
        "The original never uses n. Does the mean of 40 repairs vary as much as one repair?",
        "The `scale` of `stats.norm` must be the standard deviation of the mean.",
    ],
)
def chance_mean_exceeds(step: Step, limit: float, mu: float, sigma: float, n: int) -> float:
    stderr = steps.stderr_of_mean(step, sigma**2, n, letter="n")
    gap = step(
        limit - mu,
        {
            "You leave out `mu`. The mean of a batch is centred on it.": limit,
            "You divide `mu` by n. The mean of a batch is centred on `mu` itself.": limit - mu / n,
            "You drop the sign of limit − mu. A limit below `mu` is exceeded more than half of "
            "the time.": abs(limit - mu),
        },
    )
    z = gap / stderr
    above, rule = stats.norm.sf(z), "It is the standard deviation that changes, to sigma / √n."
    wrong = {
        Mistake(
            "other_tail",
            "That is the wrong tail, the chance of staying below the limit. The area above a "
            "value is `sf`, which is 1 − `cdf`.",
            on_paper="That is the wrong tail, the chance of staying below the limit.",
        ): 1 - above,
        f"You divide one value's chance by n. {rule}": lambda: stats.norm.sf(gap / sigma) / n,
        f"You divide one value's chance by √n. {rule}": lambda: stats.norm.sf(gap / sigma) / n**0.5,
        f"You multiply one value's chance by n. {rule}": lambda: stats.norm.sf(gap / sigma) * n,
        "You count both tails. Only the upper one exceeds the limit.": 2 * above,
        "You use `pdf`, which is the height of the curve. A chance is an area: use `sf`.": (
            lambda: stats.norm.pdf(z) / stderr
        ),
        "You use `pdf` of z, which is the height of the curve. A chance is an area: use `sf`.": (
            lambda: stats.norm.pdf(z)
        ),
        "You use t where z is needed. Here sigma is known, so use `stats.norm`.": (
            lambda: stats.t.sf(z, n - 1)
        ),
        "That is z, the number of standard errors from `mu` to the limit. Return the area above "
        "it.": z,
    }
    return step(above, wrong)
