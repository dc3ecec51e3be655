"""Solves each kind of problem from its printed words, with nothing from lcdlab.

A solver gives a number for each box, and for each choice some words of the right option. That of
a long question calls `write` for each calculation and `say` for each written part, in their order.
"""

import re
from itertools import takewhile
from math import comb, dist, floor, sqrt
from statistics import correlation, fmean, harmonic_mean, mean, median, pvariance, stdev, variance

from scipy import stats


def numbers(text):
    return [float(n) for n in re.findall(r"(?<![\w.])-?\d+\.?\d*", text.replace("−", "-"))]


class Exact:
    """A student with SciPy, who never rounds."""

    def __init__(self, question):
        self.story, self.asks = question.story, question.asks
        self.given = numbers(self.story)
        self.script, self.slips = [], {}

    def write(self, *values):
        """Later parts use what is written here, which `slips` may replace with a wrong answer."""
        values = self.slips.get(len(self.script), values)
        self.script.append(values)
        return values if len(values) > 1 else values[0]

    def say(self, *phrases):
        """What the model answer must hold. It is nothing where that does not depend on numbers."""
        self.script.append(phrases)

    def asked(self, part):
        return numbers(self.asks[part])[0]

    def keep(self, value):
        return value

    def quantile(self, tail, df=None):
        return stats.norm.isf(tail) if df is None else stats.t.isf(tail, df)

    def above(self, z):
        return stats.norm.sf(z)

    def root(self, value):
        return self.keep(sqrt(self.keep(value)))

    def ends(self, centre, stderr, level=95, df=None):
        half = self.keep(self.quantile((100 - level) / 200, df) * stderr)
        return [centre - half, centre + half]

    def by_words(self, answers):
        """Each situation must hold exactly one of the phrases."""
        found = [[a for words, a in answers.items() if words in ask] for ask in self.asks]
        return [answer for (answer,) in found]


class Hasty(Exact):
    """A student with the printed tables, who keeps only three significant figures."""

    def __init__(self, question, tables):
        super().__init__(question)
        self.t_table, self.z_table = (
            {row[0]: dict(zip(table[0][1:], row[1:], strict=True)) for row in table[1:]}
            for table in tables
        )

    def keep(self, value):
        return float(f"{value:.3g}")

    def write(self, *values):
        """Goes on from the answer as it was rounded."""
        places = re.search(r"Round to (\d) decimal", self.asks[len(self.script)])
        return super().write(*(round(value, int(places[1]) if places else 0) for value in values))

    def quantile(self, tail, df=None):
        return float(self.t_table["z" if df is None else f"{df:g}"][f"{tail:g}"])

    def above(self, z):
        digits = f"{abs(z):.2f}"
        area = float(self.z_table[digits[:3]][f"0.0{digits[3]}"])
        return area if z > 0 else 1 - area


def winner(lead, significant):
    return ("A has" if lead < 0 else "B has") if significant else "cannot tell"


def with_verdict(ends):
    return [*ends, winner(ends[0], ends[0] * ends[1] > 0)]


def yes(condition):
    return "Yes" if condition else "No"


def nearest(reported, suspects):
    return min(suspects, key=lambda words: abs(suspects[words] - reported))


def spread_of_sample_error(s):
    p, n = s.given
    return [n * p, s.root(p * (1 - p) / n), n * s.asked(2) ** 2]


def lucky_test_set(s):
    p, n = s.given
    counts = range(int(s.asked(0)) + 1)
    return [sum(s.keep(comb(int(n), i) * p**i * (1 - p) ** (n - i)) for i in counts)]


def training_and_test_error(s):
    n, mistakes = s.given[1], dict(zip("ABC", s.given[-3:], strict=True))
    model = re.search(r"model (\w),", s.asks[0])[1]
    return [mistakes[model] / n, f"Model {min(mistakes, key=mistakes.get)}"]


def examples_scored(s):
    r_train, n_train, r, n, reported = s.given
    suspects = {
        "together": (r + r_train) / (n + n_train),
        "only the training": r_train / n_train,
        "divides": r / (n + n_train),
        "Nothing": r / n,
    }
    return [r / n, nearest(reported, suspects)]


def standard_error_of_mean(s):
    times = numbers(s.story.split("Time")[1])
    return [s.keep(variance(times)), s.root(s.keep(variance(times)) / len(times))]


def mean_exceeds_limit(s):
    mu, sigma, n = s.given
    return [s.above((s.asked(0) - mu) / s.keep(sigma / sqrt(n)))]


def size_or_number_of_samples(s):
    return [s.given[0] / s.root(s.given[-1]), "normal" if "means" in s.asks[1] else "Skewed"]


def copied_values(s):
    n, sd, _, rows, reported = s.given
    suspects = {"copies": sd / sqrt(rows), "single": sd, "divides": sd / n, "Nothing": sd / sqrt(n)}
    return [sd / sqrt(n), nearest(reported, suspects)]


def rate_stderr(s, r, n):
    return s.root(r / n * (1 - r / n) / n)


def normal_interval(s):
    r, n = s.given
    low, high = s.ends(r / n, rate_stderr(s, r, n), s.asked(1))
    return [rate_stderr(s, r, n), low, high, yes(not low <= s.asked(2) <= high)]


def one_sided_bound(s):
    level, limit, r, n = s.given
    bound = r / n + s.quantile((100 - level) / 100) * rate_stderr(s, r, n)
    return [bound, yes(bound <= limit)]


def interval_for_mean(s):
    times = numbers(s.story.split("Time")[1])
    stderr = s.keep(s.keep(stdev(times)) / sqrt(len(times)))
    return [stderr, *s.ends(mean(times), stderr, s.asked(1), len(times) - 1)]


def meaning_of_confidence(s):
    students, level = s.given
    return [students * (1 - level / 100), "method", "Wider" if s.asked(2) > level else "Narrower"]


def which_interval(s):
    return s.by_words(
        {"high its true error": "Wilson", "true mean": "sided t ", "no higher": "one-sided"}
    )


def reported_interval(s):
    r, n, level, _, high = s.given
    stderr, z = rate_stderr(s, r, n), s.quantile((100 - level) / 200)
    halves = {
        "one-sided": s.quantile((100 - level) / 100) * stderr,
        "only one": stderr,
        "divides": z * stderr / sqrt(n),
        "Nothing": z * stderr,
    }
    return [*s.ends(r / n, stderr, level), nearest(high - r / n, halves)]


def separate_test_sets(s):
    r1, n1, r2, n2 = s.given
    stderr = s.root(s.keep(r1 * (n1 - r1) / n1**3) + s.keep(r2 * (n2 - r2) / n2**3))
    return [stderr, *with_verdict(s.ends(r1 / n1 - r2 / n2, stderr))]


def shared_test_set(s):
    n, neither, only_b, only_a, both = map(int, s.given)
    assert neither + only_a + only_b + both == n
    p = 2 * s.keep(stats.binomtest(only_a, only_a + only_b).pvalue / 2)
    return [p, winner(only_a - only_b, p <= 0.05)]


def meaning_of_pvalue(s):
    difference, stderr = s.given
    p = 2 * s.above(abs(difference) / stderr)
    return [p, winner(difference, p <= 0.05), "if the true errors are equal"]


def false_discoveries(s):
    ideas, real, level, power = s.given
    alarms = (ideas - real) * level
    return [real * (1 - power / 100), alarms / (alarms + real * power)]


def which_test_for_models(s):
    return s.by_words({"label the same": "McNemar", "different": "z test", "contract": "interval"})


def interval_from_folds(s):
    k, _, centre, sd = s.given
    return with_verdict(s.ends(centre, s.keep(sd / sqrt(k)), df=k - 1))


def folds_and_targets(s):
    k, n = s.given
    aims = {"ship": "final model", "directly": "fold models", "teams": "expected"}
    return [n * (k - 1) / k, k - 1, *(aims[word] for word in aims if word in s.asks[2])]


def choosing_a_depth(s):
    rows = [numbers(row) for row in s.story.split("Depth")[1:]]
    return [f"Depth {min(rows, key=lambda row: sum(row[1:]))[0]:g}", "no part"]


def leaks(s):
    return s.by_words(
        {"matched": "attributes", "depths": "hyper", "copies": "copies", "In each": "Nothing"}
    )


def fold_errors(s):
    a, b = s.given[5:10], s.given[10:15]
    return a, b, [x - y for x, y in zip(a, b, strict=True)]


def unpaired_test(s):
    a, b, d = fold_errors(s)
    assert s.given[15:] == [variance(a), variance(b)]
    stderr = s.root((variance(a) + variance(b)) / 5)
    return [stderr, *with_verdict(s.ends(mean(d), stderr, df=8))]


def paired_test(s):
    *_, d = fold_errors(s)
    stderr = s.keep(s.keep(stdev(d)) / sqrt(5))
    return [stderr, *with_verdict(s.ends(mean(d), stderr, df=4))]


def covariance_of_folds(s):
    va, vb, covariance = s.given
    assert covariance**2 < va * vb
    return [va + vb - 2 * covariance, "smaller" if covariance > 0 else "larger"]


def reading_an_audit(s):
    trials, names = s.given[1], "PQR"
    alarms, found = (dict(zip(names, row, strict=True)) for row in (s.given[3:6], s.given[6:]))
    sound = [name for name in names if alarms[name] <= 0.05 * trials]
    asked = re.search(r"test (\w),", s.asks[0])[1]
    return [found[asked] / trials, f"Test {max(sound, key=found.get)}"]


def reported_pairing(s):
    a, b, d = fold_errors(s)
    by_rank = [x - y for x, y in zip(sorted(a), sorted(b), strict=True)]
    suspects = {
        "adds": s.root((variance(a) + variance(b)) / 5),
        "sorts": s.root(variance(by_rank) / 5),
        "standard deviation": stdev(d),
        "Nothing": s.root(variance(d) / 5),
    }
    return [suspects["Nothing"], nearest(s.given[-1], suspects)]


def corrected_test(s):
    repeats, folds, _, centre, sd = s.given
    k, ratio = repeats * folds, s.keep(1 / (folds - 1))
    return [ratio, *with_verdict(s.ends(centre, s.keep(sd * s.root(1 / k + ratio)), df=k - 1))]


def five_by_two_test(s):
    first, second = s.given[-10:-5], s.given[-5:]
    t = first[0] / s.root(mean((x - y) ** 2 / 2 for x, y in zip(first, second, strict=True)))
    return [t, winner(t, abs(t) > s.quantile(0.025, 5))]


def two_layers_of_luck(s):
    data, split = s.given
    return [s.root(data + split / s.asked(0)), s.root(data)]


def which_test_for_design(s):
    return s.by_words(
        {
            "at random": "corrected",
            "10-fold": "corrected",
            "independent": "plain",
            "halves": "5x2cv",
            "only once": "McNemar",
        }
    )


def reported_correction(s):
    k, train, test, centre, sd, *_, high = s.given
    ratios = {
        "leaves out": 0,
        "training size over": train / test,
        "all the data": test / (train + test),
        "Nothing": test / train,
    }
    ends = {w: s.ends(centre, sd * s.root(1 / k + r), df=k - 1) for w, r in ratios.items()}
    return [*ends["Nothing"], nearest(high, {words: each[1] for words, each in ends.items()})]


def union_bound(s):
    m1, level1, m2, level2 = s.given
    return [1 - (m1 * level1 + m2 * level2) / 100, (1 - s.asked(1) / 100) / (m1 + m2)]


def bonferroni_and_holm(s):
    alpha, *pvalues = s.given
    m = len(pvalues)
    passes = (p <= s.keep(alpha / (m - i)) for i, p in enumerate(sorted(pvalues)))
    return [sum(p <= s.keep(alpha / m) for p in pvalues), len(list(takewhile(bool, passes)))]


def unreported_tests(s):
    m, shown, p, alpha, _ = s.given
    assert p < alpha / shown
    return ["counts only", m * p, yes(m * p <= alpha)]


def which_adjustment(s):
    return s.by_words({"only claim": "every test", "will list": "Holm", "came first": "best set"})


def best_set_by_hand(s):
    c, stderr, df, level, *errors = s.given
    w = s.keep(s.quantile((100 - level) / 100 / (c - 1), df) * stderr)
    return [w, sum(all(e - rival <= w for rival in errors) for e in errors)]


def implied_test_size(s):
    error, half, _ = s.given
    return [error * (100 - error) / s.keep(half / s.quantile(0.025)) ** 2]


def from_published_intervals(s):
    _, k, a, h1, b, h2 = s.given
    stderr = s.root(sum(s.keep(h / s.quantile(0.025, k - 1)) ** 2 for h in (h1, h2)))
    low, high, verdict = with_verdict(s.ends(a - b, stderr, df=2 * k - 2))
    return [(high - low) / 2, verdict]


def cost_of_choosing(s):
    cv, true = min(zip(s.given[:4], s.given[4:], strict=True))
    return [true - min(s.given[4:]), true - cv]


def overlapping_intervals(s):
    a, h1, b, h2, gap, half, _ = s.given
    assert abs(a - b - gap) < 1e-9 and abs(gap) < h1 + h2 and abs(h1 - h2) < half
    return ["no test", winner(gap, abs(gap) > half)]


def four_verdicts(s):
    def verdict(low, high, margin=s.given[0]):
        if low > margin or high < -margin:
            return "better, by enough"
        if -margin < low and high < margin:
            return "too small"
        return "cannot tell" if low < 0 < high else "undecided"

    return [verdict(*numbers(ask)) for ask in s.asks]


def plans_and_conclusions(s):
    def flaw(report):
        if "therefore set" in report or "report that one" in report:
            return "after seeing" if "margin" in report else "for its result"
        margin, *ends = numbers(report)
        return "Nothing" if max(map(abs, ends)) < margin else "not significant"

    return [flaw(ask) for ask in s.asks]


def reading_a_bootstrap(s):
    at, tail = dict(zip(s.given[2:9], s.given[9:], strict=True)), (100 - s.asked(0)) / 2
    change = "half" if "test examples" in s.asks[2] else "stays"
    return [at[tail], at[100 - tail], yes(at[tail] > 0), change]


def permutation_test(s):
    gap, swaps = s.given[:2]
    seen = dict(zip(s.given[2:11], s.given[11:], strict=True))
    assert sum(seen.values()) == swaps
    p = (1 + sum(times for value, times in seen.items() if abs(value) >= gap)) / (1 + swaps)
    return [p, winner(gap if "more" in s.story else -gap, p <= 0.05)]


def resample_without_positives(s):
    n, k = s.given
    return [s.keep(1 - k / n) ** n]


def sign_test(s):
    _, wins, losses = map(int, s.given)
    p = 2 * s.keep(stats.binomtest(wins, wins + losses).pvalue / 2)
    return [p, winner(losses - wins, p <= 0.05)]


def signed_ranks(s):
    differences = numbers(s.story.split("Difference")[1])
    test = stats.wilcoxon(differences, method="exact")
    lead = sum(1 if d > 0 else -1 for d in differences)
    return [test.statistic, s.keep(test.pvalue), winner(lead, test.pvalue <= 0.05)]


def mean_ranks(s):
    rows = [s.given[i : i + 5] for i in range(6, 26, 5)]
    (a, b, *_), (alone_a, alone_b) = (
        stats.rankdata(r, axis=0).mean(axis=1) for r in (rows, rows[:2])
    )
    return [a, b, yes((a < b) == (alone_a < alone_b))]


def no_worse(s):
    margin, centre, stderr, df = s.given
    bound = centre + s.keep(s.quantile(0.05, df) * stderr)
    return [bound, yes(bound < margin)]


def reading_a_posterior(s):
    margin, below = s.given[0], dict(zip(s.given[1:6], s.given[6:], strict=True))
    return [below[-margin], below[margin] - below[-margin], "a prior"]


def confusion_matrix(s):
    tp, fn, fp, _ = s.given
    recall, precision = s.keep(tp / (tp + fn)), s.keep(tp / (tp + fp))
    return [recall, precision, 2 * recall * precision / (recall + precision)]


def auc_by_counting(s):
    positives, negatives = map(numbers, s.story.split("negative examples"))
    wins = stats.mannwhitneyu(positives, negatives, method="asymptotic").statistic
    return [wins / len(positives) / len(negatives)]


def rare_positives(s):
    recall, rate, positives = s.given
    tp, fp = recall * positives, rate * (100 - positives)
    return [tp / s.keep(tp + fp), yes(tp > fp)]


def questions_in_topics(s):
    means = numbers(s.story.split("Difference")[1])
    return with_verdict(s.ends(mean(means), s.keep(stats.sem(means)), df=len(means) - 1))


def worth_of_questions(s):
    n, gap, robust, plain = s.given
    assert gap / plain > s.quantile(0.025)
    return [n / s.keep(robust**2 / plain**2), yes(gap / robust > s.quantile(0.025))]


def questions_needed(s):
    gap, disagreement, effect = s.given
    reach = round(s.quantile(0.025) + s.quantile(0.2), 1)
    return [effect * disagreement / 100 / s.keep(gap / 100 / reach) ** 2]


def nested_error(s):
    rows = [(s.given[i + 1 : i + 4], s.given[i + 4 : i + 7]) for i in range(0, 28, 7)]
    suspects = {
        "inner errors": mean(min(inner) for inner, _ in rows),
        "its own best": mean(min(outer) for _, outer in rows),
        "all the settings": mean(mean(outer) for _, outer in rows),
        "Nothing": mean(outer[inner.index(min(inner))] for inner, outer in rows),
    }
    return [s.keep(suspects["Nothing"]), nearest(s.given[-1], suspects)]


def models_trained(s):
    first, second, inner, outer = s.given
    return [(first * second * inner + 1) * (outer + 1)]


def which_splits(s):
    return s.by_words(
        {"patients": "group", "forecast": "Forward", "pick the best": "Nested", "form": "shuffled"}
    )


def by_accuracy(low, high):
    return "A has the higher" if low > 0 else "B has the higher" if high < 0 else "cannot tell"


def correcting_a_judge(s):
    n, score, checked, passed, right = s.given
    errors = rate_stderr(s, n * score / 100, n), rate_stderr(s, passed - right, checked)
    return [score - 100 * (passed - right) / checked, 100 * s.root(sum(e**2 for e in errors))]


def reported_judge(s):
    score, n, both, failed, passed, neither, reported = s.given
    checked = both + failed + passed + neither
    suspects = {
        "adds": score + 100 * (passed - failed) / checked,
        "both kinds": score - 100 * (passed + failed) / checked,
        "divides": score - 100 * (passed - failed) / n,
        "Nothing": score - 100 * ((both + passed) - (both + failed)) / checked,
    }
    return [suspects["Nothing"], nearest(reported, suspects)]


def overall_and_groups(s):
    shares, gaps, lows, highs = (s.given[1 + column :: 4] for column in range(4))
    assert sum(shares) == 100
    return [fmean(gaps, shares), by_accuracy(lows[-1], highs[-1])]


def here_and_not_there(s):
    large, first, small, second = s.given
    assert large / first > s.quantile(0.025) > abs(small) / second
    z = (large - small) / s.root(first**2 + second**2)
    return [z, "larger" if z > s.quantile(0.025) else "cannot tell"]


def blocks_of_time(s):
    means = numbers(s.story.split("Difference")[1])
    stderr = s.root(s.keep(variance(means)) / len(means))
    ends = s.ends(mean(means), stderr, df=len(means) - 1)
    return [stderr, *ends, by_accuracy(*ends)]


def which_cure(s):
    return s.by_words(
        {"summaries": "trusted", "in a row": "blocks", "questions": "Average", "wide": "more"}
    )


def concluded(ends):
    return winner(ends[0], ends[0] * ends[1] > 0)


def names(letters):
    *others, last = letters
    return f"{', '.join(others)} and {last}" if others else last


def long_interval(s):
    limit, _, _, _, n, _, _, r = s.given
    s.say()
    low, high = s.write(*s.ends(r / n, s.write(rate_stderr(s, r, n))))
    s.say(f"= {r * (1 - r / n):.0f}")
    s.say("to meet" if high < limit else "to fail" if low > limit else "cannot tell")
    s.say(f"0 to {stats.binomtest(0, int(s.asked(5))).proportion_ci(method='wilson').high:.2f}")


def long_mcnemar(s):
    n, a, b, both = map(int, s.given)
    s.say("McNemar")
    p = s.write(2 * s.keep(stats.binomtest(a - both, a + b - 2 * both).pvalue / 2))
    s.say(winner(a - b, p <= 0.05))
    stderr = s.root(s.keep(a * (n - a) / n**3) + s.keep(b * (n - b) / n**3))
    low, high = s.write(*s.ends((a - b) / n, stderr))
    assert low < 0 < high and both > max(a, b) / 2
    s.say()


def long_cross_validation(s):
    n, errors = s.given[0], [100 * count / (s.given[0] / 5) for count in s.given[-5:]]
    s.say(f"All {n:g} ")
    s.write(*s.ends(mean(errors), s.write(s.root(s.keep(variance(errors)) / 5)), df=4))
    s.say(f"trained on {0.8 * n:g} ")
    s.say("attributes" if "attributes" in s.asks[4] else "setting", f"above {mean(errors):g}%")


def long_paired(s):
    a, b = s.given[-10:-5], s.given[-5:]
    d = [x - y for x, y in zip(a, b, strict=True)]
    s.say("The paired", f"{0.8 * s.given[0]:g} examples")
    s.say(concluded(s.write(*s.ends(mean(d), s.write(s.root(variance(d) / 5)), df=4))))
    assert numbers(s.asks[4])[:2] == [variance(a), variance(b)]
    s.write(s.quantile(0.025, 8) * s.root((variance(a) + variance(b)) / 5))
    assert correlation(a, b) > 0.6
    s.say("together")
    s.say()


def long_repeated_splits(s):
    repeats, folds, _, centre, sd, _, *reported = s.given
    k = repeats * folds
    plain = s.ends(centre, sd / sqrt(k), df=k - 1)
    assert dist(plain, reported) < 0.02 and f"so {concluded(reported)[0]} is better" in s.story
    s.say(f"{k:g} differences")
    stderr = s.write(sd * s.root(1 / k + 1 / (folds - 1)))
    s.say(concluded(s.write(*s.ends(centre, stderr, df=k - 1))))
    s.say(f"below {sd * sqrt(1 / (folds - 1)):.2f}")
    s.say()


def long_many_tests(s):
    m = len(s.given) // 2
    gains, pvalues = s.given[:m], s.given[m:]
    ranked = sorted(zip(pvalues, "PQRSTU", strict=False))
    s.say(f"= {m * 0.05:.2f}")
    passes = (p <= s.keep(0.05 / (m - i)) for i, (p, _) in enumerate(ranked))
    count = s.write(len(list(takewhile(bool, passes))))
    s.say(f"for {names(sorted(name for _, name in ranked[: int(count)]))}.")
    assert s.asked(3) == max(gains) == gains[pvalues.index(min(pvalues))]
    s.say(f"{ranked[0][1]} was picked")
    adjusted = s.asked(4) * min(pvalues)
    s.say(f"= {adjusted:.4f}", "still" if adjusted <= 0.05 else "no longer")


def long_best_set(s):
    stderr, df, training, errors = *s.given[:2], s.given[-12:-6], s.given[-6:]
    assert training[1] == min(training) and errors[1] > sorted(errors)[3]
    s.say(f"Choose {'PQRSTU'[errors.index(min(errors))]},")
    w = s.write(s.quantile(0.05 / 5, df) * stderr)
    kept = {
        name: e for name, e in zip("PQRSTU", errors, strict=True) if e - min(errors) <= w + 1e-9
    }
    s.say(f"holds {names(kept)}.")
    s.write(max([0, *(min(errors) - e + w for e in kept.values() if e > min(errors))]))
    s.say()


def long_rare_class(s):
    demand, tp, fn, fp, tn = s.given
    n = tp + fn + fp + tn
    assert abs(s.asked(0) - 100 * (tp + tn) / n) <= 0.05 + 1e-9 and fp + tn > tp + tn
    s.say(f"{(fp + tn) / n:.1%}", "recall")
    wilson = stats.binomtest(int(tp), int(tp + fn)).proportion_ci(method="wilson")
    low, high = s.write(*map(s.keep, wilson))
    s.say("to meet" if low > demand / 100 else "to fail" if high < demand / 100 else "cannot tell")
    found, alarms = s.asked(3) * s.keep(tp / (tp + fn)), (100 - s.asked(3)) * fp / (fp + tn)
    s.write(found / s.keep(found + alarms))
    s.say(f"is {4 * (tp + fn):g}.")


def long_bootstrap(s):
    n, a, b, resamples = s.given[0], s.given[1:4], s.given[4:7], s.given[7]
    at = dict(zip(s.given[8:15], s.given[15:], strict=True))
    s.say(f"Draw {n:g} ")
    f1_a, f1_b = (harmonic_mean([tp / (tp + fp), tp / (tp + fn)]) for tp, fp, fn in (a, b))
    assert abs(s.write(s.keep(f1_a) - s.keep(f1_b)) - at[resamples / 2]) < 0.006
    low, high = s.write(at[resamples / 40], at[resamples * 39 / 40])
    s.say(winner(-low, low * high > 0))
    few = int(s.asked(4))
    s.say(f"{stats.binomtest(few, few).proportion_ci(method='wilson').low:.0%} to 100%")


def long_benchmark(s):
    (k, size), (n, plain) = s.given[:2], s.given[-2:]
    *means, squares = numbers(s.story.split("Difference")[1])[:-2]
    assert abs(squares - (k - 1) * variance(means)) < 1e-9
    assert (
        n == k * size and f"So {winner(mean(means), abs(mean(means)) > 2 * plain)[0]} " in s.story
    )
    s.say(f"from {min(means):g} to {max(means):g} ".replace("-", "−"))
    stderr = s.write(s.root(s.keep(variance(means)) / k))
    s.say(concluded(s.write(*s.ends(mean(means), stderr, df=k - 1))))
    s.write(n / s.keep(stderr**2 / plain**2))
    s.say()


def long_tuning(s):
    rows = [(s.given[i + 1 : i + 4], s.given[i + 4 : i + 7]) for i in range(2, 30, 7)]
    assert len({inner.index(min(inner)) for inner, _ in rows}) > 1
    s.say()
    nested = s.write(mean(outer[inner.index(min(inner))] for inner, outer in rows))
    s.write(nested - mean(min(inner) for inner, _ in rows))
    s.say(f"{nested:.2f}%")
    s.say()


def long_data_sets(s):
    d = [x - y for x, y in zip(s.given[9:17], s.given[17:25], strict=True)]
    ways = dict(zip(s.given[-26:-13], s.given[-13:], strict=True))
    sizes = sorted(map(abs, d))
    assert sizes[-1] > 3 * sizes[-2]
    s.say(f"Data set {[abs(each) for each in d].index(sizes[-1]) + 1} ")
    test = stats.wilcoxon(d, method="exact")
    assert abs(2 * ways[test.statistic] / 256 - test.pvalue) < 1e-12
    p = s.write(2 * ways[s.write(test.statistic)] / 256)
    s.say(winner(median(d), p <= 0.05))
    s.say()


def long_margin(s):
    margin, n, u, v = s.given
    s.say(f"margin of {margin} ")
    stderr = s.write(s.root(100**2 * ((u + v) / n - ((u - v) / n) ** 2) / n))
    low, high = s.write(*s.ends(100 * (u - v) / n, stderr))
    s.say("to be good" if high < margin else "to be worse" if low > margin else "undecided")
    assert abs(s.asked(4) - stats.binomtest(int(u), int(u + v)).pvalue) <= 0.005
    s.say()
    s.write(n / 1000 * s.keep(s.quantile(0.025) * stderr / numbers(s.asks[5])[1]) ** 2)


def long_judge(s):
    _, lead, of_lead, checked, for_a, for_b = s.given
    assert lead / of_lead > s.quantile(0.005)
    errors = [100] * int(for_a) + [-100] * int(for_b) + [0] * int(checked - for_a - for_b)
    of_bias = sqrt(pvariance(errors) / checked)
    assert of_bias > of_lead
    s.say()
    corrected = s.write(lead - mean(errors))
    stderr = s.write(s.root(of_lead**2 + s.keep(of_bias) ** 2))
    s.say(by_accuracy(*s.write(*s.ends(corrected, stderr))))
    s.say(f"above {floor(10 * of_bias) / 10} points", "at random")
