"""What a lecturer would write on the board for each method. Each @name is a blank to fill."""

from lcdlab.stats.board import Step

SAMPLE_ERROR = ("The sample error is $r$ errors out of $n$.", r"e = \frac{@r}{@n} = @estimate")
MEAN_DIFFERENCE = (
    "On each of the $k = @k$ splits take the difference $d_i$, A minus B. Average them.",
    r"\bar d = \frac{\sum d_i}{k} = \frac{@total}{@k} = @estimate",
)
SPREAD_OF_DIFFERENCES = (
    "Measure how much the differences vary.",
    r"s^2 = \frac{\sum (d_i - \bar d)^2}{k - 1} = \frac{@squares}{@k - 1} = @variance",
)
SPREAD_WITHIN_REPEATS = (
    "In each of the five repeats, $s_i^2$ is the sum of the squared deviations of its two "
    "differences from their mean. Average these.",
    r"s^2 = \frac{\sum s_i^2}{5} = @variance",
)
Z_QUANTILE = ("Look up the normal quantile that leaves @area in @tails.", "z = @quantile")
T_QUANTILE = (
    "Look up the quantile of Student's $t$, with @df degrees of freedom, that leaves @area in "
    "@tails.",
    "t = @quantile",
)
INTERVAL = (
    "Go that many standard errors @way the estimate@clipped.",
    r"@estimate @sign @quantile \times @stderr \quad \text{gives} \quad [@low,\, @high]",
)
TEST = (
    "Count the standard errors between the estimate and zero. If there were no true difference, "
    "a result at least this extreme would have probability $p$.",
    r"\frac{@estimate}{@stderr} = @statistic, \quad p = @pvalue",
)
T_ENDING = (T_QUANTILE, INTERVAL, TEST)

STEPS: dict[str, tuple[Step, ...]] = {
    "normal": (
        SAMPLE_ERROR,
        (
            "The count of errors is binomial. Estimate the standard error of $e$, with $e$ "
            "standing in for the unknown true error.",
            r"\mathrm{se} = \sqrt{\frac{e(1 - e)}{n}}"
            r" = \sqrt{\frac{@estimate \times (1 - @estimate)}{@n}} = @stderr",
        ),
        Z_QUANTILE,
        INTERVAL,
    ),
    "wilson": (
        SAMPLE_ERROR,
        Z_QUANTILE,
        (
            "Keep every true error that lies within $z$ of its own standard errors of $e$. "
            "These form an interval whose centre is pulled towards one half.",
            r"c = \frac{r + z^2/2}{n + z^2} = \frac{@r + @z2/2}{@n + @z2} = @centre",
        ),
        (
            "Its half-width is not zero even when $e$ is.",
            r"h = \frac{z \sqrt{n\,e(1 - e) + z^2/4}}{n + z^2} = \frac{@quantile "
            r"\sqrt{@n \times @estimate \times (1 - @estimate) + @z2/4}}{@n + @z2} = @half",
        ),
        ("Go that far @way the centre.", r"c @sign h \quad \text{gives} \quad [@low,\, @high]"),
    ),
    "exact": (
        SAMPLE_ERROR,
        (
            "Rule out each true error under which the observed count would fall in a binomial "
            "tail of less than @area, looking at @tails. This is what remains.",
            r"[@low,\, @high]",
        ),
    ),
    "mean": (
        ("Average the $k = @k$ values.", r"\bar y = \frac{@total}{@k} = @estimate"),
        (
            "Measure how much they vary.",
            r"s^2 = \frac{\sum (y_i - \bar y)^2}{k - 1} = \frac{@squares}{@k - 1} = @variance",
        ),
        (
            "A mean of $k$ independent values has $1/k$ of their variance.",
            r"\mathrm{se} = \sqrt{\frac{s^2}{k}} = \sqrt{\frac{@variance}{@k}} = @stderr",
        ),
        T_QUANTILE,
        INTERVAL,
    ),
    "two_hypotheses": (
        (
            "Subtract the sample errors.",
            r"d = e_1 - e_2 = \frac{@r1}{@n1} - \frac{@r2}{@n2} = @estimate",
        ),
        (
            "The test sets are independent, so the variances add.",
            r"\mathrm{se} = \sqrt{\frac{@e1 \times (1 - @e1)}{@n1}"
            r" + \frac{@e2 \times (1 - @e2)}{@n2}} = @stderr",
        ),
        Z_QUANTILE,
        INTERVAL,
        TEST,
    ),
    "mcnemar": (
        (
            "Only the examples on which the models disagree say which is better. A alone is "
            "wrong on @only_a, and B alone on @only_b.",
            "m = @only_a + @only_b = @m",
        ),
        (
            "If the models were equally good, each disagreement would be a fair coin toss. Let "
            "$X$ count the heads in $m$ tosses.",
            r"P(X \leq @only_a) = @at_most, \quad P(X \geq @only_a) = @at_least",
        ),
        ("The p-value is @which_tail.", "p = @pvalue"),
    ),
    "unpaired": (
        (
            "Subtract the mean scores. Which split each score came from is ignored.",
            r"d = \bar a - \bar b = @mean_a - (@mean_b) = @estimate",
        ),
        (
            "Pool the two sample variances, weighting each by its degrees of freedom.",
            r"s^2 = \frac{(@k_a - 1) \times @variance_a + (@k_b - 1) \times @variance_b}{@df}"
            " = @variance",
        ),
        (
            "Treat the two means as independent, so that their variances add.",
            r"\mathrm{se} = \sqrt{\frac{@variance}{@k_a} + \frac{@variance}{@k_b}} = @stderr",
        ),
        *T_ENDING,
    ),
    "paired": (
        MEAN_DIFFERENCE,
        SPREAD_OF_DIFFERENCES,
        (
            "Treat the differences as independent, so their mean has $1/k$ of that variance.",
            r"\mathrm{se} = \sqrt{\frac{s^2}{k}} = \sqrt{\frac{@variance}{@k}} = @stderr",
        ),
        *T_ENDING,
    ),
    "corrected": (
        MEAN_DIFFERENCE,
        SPREAD_OF_DIFFERENCES,
        (
            "The splits share data, so the differences are not independent. Allow for that by "
            "adding the ratio of test size to training size.",
            r"\mathrm{se} = \sqrt{\left(\frac{1}{k} + \frac{n_{\text{test}}}{n_{\text{train}}}"
            r"\right) s^2} = \sqrt{\left(\frac{1}{@k} + @ratio\right) \times @variance} = @stderr",
        ),
        *T_ENDING,
    ),
    "5x2cv": (
        ("The estimate is the difference on the first fold alone.", "d_1 = @estimate"),
        SPREAD_WITHIN_REPEATS,
        ("Its root is the standard error of one fold.", r"\mathrm{se} = \sqrt{s^2} = @stderr"),
        *T_ENDING,
    ),
    "5x2cv_f": (
        ("Average the squares of the ten differences.", r"\frac{\sum d_j^2}{10} = @mean_square"),
        SPREAD_WITHIN_REPEATS,
        (
            "Compare their ratio with the $F$ distribution on 10 and 5 degrees of freedom.",
            r"F = \frac{@mean_square}{@variance} = @statistic, \quad p = @pvalue",
        ),
    ),
}

MCNEMAR_INTERVAL = (
    "The difference in error is the rate of disagreement times A's excess share of it. Combining "
    "the exact binomial limits of the two, numerically, gives an interval that agrees with $p$.",
    r"\frac{@only_a - @only_b}{@n} = @estimate, \quad [@low,\, @high]",
)
IDENTICAL = (
    ("Every difference is zero, so nothing speaks for either side.", "p = 1"),
    ("The same splits of other data might tell them apart: this is no proof of equality.", ""),
)
SIGN_TEST = (
    ("There is no spread to estimate, so there is no standard error and no $t$.", ""),
    (
        "Use the signs alone. At most @n_signs of the test sets can be disjoint; treat each as "
        "the toss of a fair coin, and ask how often the signs would be this one-sided.",
        r"P = \frac{1}{2^{@n_signs}} \text{ for each side}, \quad p = @pvalue",
    ),
)
CONSTANT_SAMPLE = (
    SIGN_TEST[0],
    (
        "All @k values are the same. The interval is that value if so many equal signs would be "
        "significant at this confidence, and unbounded if not.",
        r"[@low,\, @high]",
    ),
)
FISHER = (
    STEPS["two_hypotheses"][0],
    (
        "Each sample error is 0 or 1, so the usual standard error would be zero. Combine the two "
        "Wilson intervals instead, and take $p$ from Fisher's exact test.",
        r"[@low,\, @high], \quad p = @pvalue",
    ),
)
