"""What a heading says that its column holds, whatever its letter case and punctuation."""

import re
from collections import Counter
from typing import Any

import pandas as pd

from lcdlab.reading.table.cells import as_label
from lcdlab.reading.table.numbers import holds_fractions

# The columns that hold a mapping's keys, once its tables are stacked.
MODEL_KEY, RUN_KEY = "(learner)", "(run)"

# Columns of labels.
_ID = r"(?:id|no|nr|num|number|index|idx|name)?"
_LEARNER = "learner|model|classifier|algo|algorithm|estimator|method|regressor|framework|system"
LEARNER = rf"(?:{_LEARNER})s?{_ID}"
FOLD = rf"(?:key|cv|k|outer|test)?fold{_ID}"
SPLIT = rf"(?:cv)?(?:split|resample|partition){_ID}"
RUN = rf"(?:key|cv)?(?:run|seed|random(?:seed|state)|rep(?:eat|etition|licate|lication)?){_ID}"
REPEAT = rf"{RUN}|(?:cv)?(?:trial|round|iter|iteration){_ID}"
SPLITS = (REPEAT, SPLIT, FOLD)  # In the order that lists one repeat after another.
SAMPLE = rf"(?:sample|epoch){_ID}"
INDEX = r"unnamed.*|index|idx|level\d|id|row|no|nr|#"
DATASET = rf"(?:key|openml)?(?:datasets?|data|task|problem|benchmark|corpus){_ID}"
METRIC = r"(?:metric|measure|scoring|scorer)(?:name)?"
DATE = r"date(?:time)?|timestamp"
UNIT_OF_TIME = rf"(?:hour|day|week|month|quarter|year|period|timestep){_ID}"
CLUSTER = rf"cluster{_ID}"
GROUP = (
    r"(?:doc|meta|metadata)?(?:cluster|group|topic|subject|category|domain|passage|context|article"
    rf"|patient|speaker|user|site|source|language|template|subset|(?:sub)?task|dataset){_ID}"
)
TRUTH = (
    r"y|ytrue|ytest|(?:ground)?truth|gt|actual|obs|observed|expected|reference|outcome"
    r"|(?:true|gold|actual|correct)?(?:label|class|target|answer)|true|gold"
)
_EXAMPLE = "question|q|example|item|instance|doc|document|prompt|sample|problem|image|obs|case"
_NUMBER = "id|no|nr|num|number|index|idx"
EXAMPLE_LABELS = (f"(?:{_EXAMPLE})(?:{_NUMBER})", "u?u?id|taskid", f"(?:{_EXAMPLE}|file)(?:name)?")
EXAMPLE = rf"(?:question|example|item|instance|doc|prompt|ytrue|truth|label|target|obs){_ID}"
NUMBERED_PART = r"(?:fold|split|resample|run|seed|rep|repeat|trial)\d+"
PART_OF_THE_DATA = r"train(?:ing)?|test(?:ing)?|val|valid|validation|dev"

# Columns of results.
SCORE = r"(?:test)?score|value|result|mark|reward"
RIGHT = r"(?:is)?(?:correct|right)|acc(?:uracy|norm)?|exactmatch|em|passed|success|(?:re)?solved"
WRONG = r"(?:is)?(?:incorrect|wrong|error)|failed|misclassified"
_BEFORE, _AFTER = r"(?:mean|test|val|valid|validation|eval|cv|classif|regr)*", r"(?:score|rate)?%?"
HIGHER = (
    rf"{_BEFORE}(?:{RIGHT}|(?:bal|balanced)accuracy|bacc|kap|kappa|r2|rsq|rsquared|(?:roc|pr)?auc"
    r"|(?:au)?roc|mcc|f|(?:macro)?f1(?:macro)?|fmeas|fbeta|sens|sensitivity|spec|specificity|prec"
    rf"|precision|recall|[pn]pv|t[pn]r|pass){_AFTER}"
)
LOWER = (
    rf"{_BEFORE}(?:{WRONG}|r?msl?e|mae|s?mape|mase|meda?s?e|ce|wer|(?:mn)?(?:log)?loss|nll|[bm]?brier"
    rf"|brierclass|f[pn]r|(?:root)?(?:mean)?(?:squared|abs|absolute)error|perplexity|ppl){_AFTER}"
)
MEASURE = f"{HIGHER}|{LOWER}"
RESULT = f"{SCORE}|{MEASURE}"
PLAIN_METRIC = r"acc|accuracy|f1|auc|mae|r?msl?e|r2|kappa|mcc|wer|ppl|perplexity"
METRIC_WORD = rf"{PLAIN_METRIC}|score|error|loss|precision|recall"  # These have other meanings too.
PREDICTION_WORD = r"y?(?:pred(?:s|icted|ictions?)?|hat|p|prob(?:a?s?|ability))\d*|oof|output"

# Columns of other numbers.
TRAIN_SIZE = r"ntrain|train(?:ing)?size|numberoftraininginstances"
TEST_SIZE = r"ntest|testsize|numberoftestinginstances"
_TIME = r"times?|runtime|duration|latency|seconds|secs?|ms|minutes|hours"
SPREAD_WORD = r"sd|std|stdev|stddev|se|sem|stderr|variance"
ASIDE = (
    rf"(?:fit|score|train|training|test|run|elapsed|total|wall|cpu)?(?:{_TIME})+s?"
    r"|timestamp|date|notes?|comments?|std|stdev|stddev|stderr"
)
_FACT = (
    r"size|length|len|count|samples|instances|examples|rows|features|attributes|attrs?|classes|dims?"
    r"|dimensions?|epochs?|steps|tokens|params|parameters|[gm]?flops|memory|cost|price|year|ratio"
    rf"|perc|id|idx|index|fps|layers|[gm]?macs|speed|{_TIME}|{SPREAD_WORD}"
)
FACT = rf"#.*|(?:n|no|nr|num|number)?(?:of)?(?:train|test|total)?(?:{_FACT})[kmb]?|n|imbalance"
# Under such a heading a learner is less likely than a fact, as in seq_len, n_jobs or is_hard.
_LIKE_A_FACT = rf"(?i)(?:\S+ )?\S+[ _.](?:{_FACT})(?: ?[(\[].*)?|(?:n|num|number|is|has|time)[_.].*"
SUMMARY_WORD = (
    r"mean|average|avg|ave|median|min|max|sum|total|overall|best|oracle|rank|ranks|ranking|wins"
    r"|diff|difference|delta|δ|gain|improvement|pvalue"
)


def says(pattern: str, heading: Any) -> bool:
    """With or without units in brackets, as in "MAE (kW)"."""
    forms = {str(heading), re.sub(r"(?<=.)[(\[].*", "", str(heading))}
    return any(re.fullmatch(pattern, re.sub(r"[\s_.:()/±+-]", "", x).casefold()) for x in forms)


def words_in(heading: Any, pattern: str) -> list[str]:
    """Those words of a heading such as svm_acc or logLoss that fit the pattern."""
    words = re.findall(r"[A-Z]*[a-z\d]+|[A-Z]+|[^\W_]", str(heading))
    return [word.lower() for word in words if re.fullmatch(pattern, word.lower())]


def find(table: pd.DataFrame, *patterns: str) -> list[Any]:
    """The matching columns, in the order of the patterns."""
    return list(dict.fromkeys(x for each in patterns for x in table.columns if says(each, x)))


def find_labels(table: pd.DataFrame, *patterns: str) -> list[Any]:
    """Leaves out columns of fractions, so that a learner may be called REP or benchmark."""
    return [name for name in find(table, *patterns) if not holds_fractions(table[name])]


def is_split_label(label: Any) -> bool:
    """Such as 3, 'Fold 3', 'split_3' or 'Fold03.Rep1', but not 'iris' or 'D3'."""
    word = "fold|split|resample|repeat|rep|run|trial|seed|iteration|iter|cv"
    return isinstance(as_label(label), int) or says(rf"(?:(?:{word})+\d+)+|r\d+f\d+|0\d+", label)


def are_crossed(names: list[Any]) -> bool:
    """Whether most pair each of several things with each of others, as a_f1, a_auc and b_f1 do."""
    pairs = [match.groups() for x in names if (match := re.fullmatch(r"(.+)[ _./](.+)", str(x)))]
    firsts, lasts = Counter(x for x, _ in pairs), Counter(x for _, x in pairs)
    return sum(firsts[first] > 1 and lasts[last] > 1 for first, last in pairs) > len(names) / 2


def is_plainly_a_result(heading: Any) -> bool:
    """Some metrics have short names that a learner or a data set may have too."""
    return says(RESULT, heading) and not says("f|em|ce|roc|spec|pass|mark", heading)


def is_nameless(heading: Any) -> bool:
    return says("unnamed.*", heading)


def is_other_number(heading: Any) -> bool:
    """Whether it heads a size, a time, a spread or the like."""
    return says(f"{FACT}|{ASIDE}", heading) or bool(re.fullmatch(_LIKE_A_FACT, str(heading)))
