"""Fifty templates. Each makes one topic's questions, with an answer that a program can check."""

import calendar
import random
import re
from collections.abc import Callable, Iterator
from string import ascii_uppercase
from typing import NamedTuple

PER_TOPIC = 60


class Question(NamedTuple):
    """With no `options`, the answer is a whole number."""

    text: str
    answer: str
    options: tuple[str, ...] = ()

    def mark(self, reply: str) -> int:
        """1 if the first option, or the first number, that the reply names is the answer."""
        pattern = "|".join(map(re.escape, self.options)) or r"-?\d+"
        named = re.search(rf"(?<!\w)({pattern})s?\b", reply, re.IGNORECASE)
        return int(named is not None and named[1].lower() == self.answer.lower())


Template = Callable[[random.Random], Question]


def pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


KINDS = {
    "an animal": "dog cat horse lion rabbit tiger sheep goat wolf bear",
    "a fruit": "apple banana cherry grape lemon mango peach pear plum melon",
    "a colour": "red blue green yellow purple pink brown black white grey",
    "a tool": "hammer saw drill wrench chisel spade pliers axe screwdriver rake",
    "a vehicle": "car bus truck train bicycle tram van taxi tractor scooter",
    "a piece of clothing": "shirt coat sock dress hat scarf glove skirt jacket sweater",
    "a musical instrument": "piano violin flute drum guitar trumpet harp cello banjo tuba",
    "a metal": "iron copper gold silver zinc tin nickel platinum titanium steel",
}
WORDS = {kind: words.split() for kind, words in KINDS.items()}
NOUNS = [word for words in WORDS.values() for word in words]
ANIMALS, FRUITS, COLOURS, TOOLS, VEHICLES = list(WORDS.values())[:5]
JOBS = ["baker", "doctor", "farmer", "pilot", "teacher", "singer", "nurse", "painter", "judge"]
ROOMS = ["kitchen", "garden", "office", "hall", "cellar", "garage", "bedroom", "attic"]
CAPITALS = pairs(
    "France:Paris Spain:Madrid Italy:Rome Japan:Tokyo Egypt:Cairo Peru:Lima Kenya:Nairobi "
    "Norway:Oslo Greece:Athens Poland:Warsaw Cuba:Havana Austria:Vienna Canada:Ottawa "
    "Portugal:Lisbon Ireland:Dublin Thailand:Bangkok"
)
CONTINENTS = pairs(
    "France:Europe Spain:Europe Norway:Europe Poland:Europe Japan:Asia India:Asia Nepal:Asia "
    "Vietnam:Asia Kenya:Africa Ghana:Africa Mali:Africa Uganda:Africa Peru:America Chile:America"
)
OPPOSITES = pairs(
    "hot:cold big:small fast:slow wet:dry rich:poor early:late hard:soft high:low full:empty "
    "strong:weak thick:thin loud:quiet clean:dirty young:old"
)
SYNONYMS = pairs(
    "big:large quick:fast happy:glad begin:start shut:close ill:sick rich:wealthy shout:yell "
    "gift:present silent:quiet simple:easy buy:purchase"
)
PAST = pairs("go:went eat:ate see:saw run:ran take:took sing:sang swim:swam buy:bought fly:flew")
FRENCH = pairs("dog:chien cat:chat house:maison water:eau bread:pain book:livre milk:lait")
GERMAN = pairs("dog:Hund cat:Katze house:Haus water:Wasser bread:Brot book:Buch milk:Milch")
YOUNG = pairs("dog:puppy cat:kitten cow:calf sheep:lamb horse:foal bear:cub hen:chick")
PLACES = pairs("doctor:hospital teacher:school farmer:field judge:court actor:theatre chef:kitchen")
SYMBOLS = pairs("Fe:iron Cu:copper Au:gold Ag:silver Zn:zinc Na:sodium Pb:lead Ca:calcium")
NUMBERS = pairs("two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9")
TENS = pairs("twenty:2 thirty:3 forty:4 fifty:5 sixty:6 seventy:7 eighty:8 ninety:9")
BY_SIZE = ["ant", "mouse", "cat", "sheep", "horse", "elephant", "whale"]
DAYS, MONTHS = list(calendar.day_name), list(calendar.month_name)[1:]
PRAISE = ["wonderful", "excellent", "delightful", "superb", "lovely"]
BLAME = ["terrible", "awful", "dreadful", "boring", "poor"]


def choose(r: random.Random, text: str, answer: str, others: list[str], n: int = 3) -> Question:
    options = [answer, *r.sample(sorted(set(others) - {answer}), n - 1)]
    r.shuffle(options)
    return Question(f"{text} Options: {', '.join(options)}.", answer, tuple(options))


def yes_or_no(text: str, yes: bool) -> Question:
    return Question(f"{text} Answer yes or no.", "yes" if yes else "no", ("yes", "no"))


def look_up(text: str, table: dict[str, str]) -> Template:
    def template(r: random.Random) -> Question:
        key = r.choice(list(table))
        return choose(r, text.format(key), table[key], list(table.values()))

    return template


def kind_of(kind: str) -> Template:
    others = [word for word in NOUNS if word not in WORDS[kind]]
    return lambda r: choose(r, f"Which of these is {kind}?", r.choice(WORDS[kind]), others)


def sums(text: str, work: Callable[[int, int], int], a: range, b: range) -> Template:
    def template(r: random.Random) -> Question:
        x, y = r.choice(a), r.choice(b)
        return Question(text.format(x, y), str(work(x, y)))

    return template


def story(text: str, answer: int, *lists: list[str]) -> Template:
    """Two different words from each list fill the gaps. One of those is the answer."""

    def template(r: random.Random) -> Question:
        words = [word for each in lists for word in r.sample(each, 2)]
        first = answer - answer % 2
        return Question(text.format(*words), words[answer], tuple(words[first : first + 2]))

    return template


def following(text: str, items: list[str], step: int) -> dict[str, str]:
    return {text.format(item): items[(i + step) % len(items)] for i, item in enumerate(items)}


def extreme(word: str, pick: Callable[[list[int]], int]) -> Template:
    def template(r: random.Random) -> Question:
        values = r.sample(range(1, 100), 3)
        text = "Which number is the {}: {}, {} or {}?".format(word, *values)
        return Question(text, str(pick(values)))

    return template


def in_list(word: str, place: int) -> Template:
    def template(r: random.Random) -> Question:
        words = r.sample(NOUNS, 4)
        text = f"What is the {word} word in this list: {', '.join(words)}?"
        return Question(text, words[place], tuple(words))

    return template


def review(r: random.Random, negated: bool) -> Question:
    word, thing = r.choice(PRAISE + BLAME), r.choice([*ROOMS, "film", "meal", "book"])
    text = f'Is this review positive or negative? "The {thing} was {"not " * negated}{word}."'
    answer = "positive" if (word in PRAISE) != negated else "negative"
    return Question(text, answer, ("positive", "negative"))


def larger_animal(r: random.Random) -> Question:
    a, b = r.sample(BY_SIZE, 2)
    word = r.choice(["larger", "heavier"])
    return Question(f"Which is {word}, the {a} or the {b}?", max(a, b, key=BY_SIZE.index), (a, b))


def is_even(r: random.Random) -> Question:
    n = r.randrange(1, 200)
    return yes_or_no(f"Is {n} an even number?", n % 2 == 0)


def is_greater(r: random.Random) -> Question:
    a, b = r.sample(range(1, 100), 2)
    return yes_or_no(f"Is {a} greater than {b}?", a > b)


def is_listed(r: random.Random) -> Question:
    words = r.sample(NOUNS, 6)
    word = r.choice(words)
    return yes_or_no(f"Is the word {word} in this list: {', '.join(words[:3])}?", word in words[:3])


def first_letter(r: random.Random) -> Question:
    word = r.choice(NOUNS)
    letters = [letter for letter in ascii_uppercase if letter not in "AI"]  # These are words too.
    if word[0].upper() not in letters:
        return first_letter(r)
    return choose(r, f"What is the first letter of the word {word}?", word[0].upper(), letters)


def odd_one_out(r: random.Random) -> Question:
    many, one = r.sample(list(WORDS.values()), 2)
    words = [r.choice(one), *r.sample(many, 3)]
    shown = r.sample(words, 4)
    return Question(f"Which word does not belong: {', '.join(shown)}?", words[0], tuple(words))


def in_digits(r: random.Random) -> Question:
    tens, units = r.choice(list(TENS)), r.choice(list(NUMBERS))
    return Question(f"Write {tens}-{units} in digits.", TENS[tens] + NUMBERS[units])


def counting(r: random.Random) -> Question:
    start = r.randrange(1, 150)
    return Question(f"What comes next: {start}, {start + 1}, {start + 2}?", str(start + 3))


DIGIT, TWO_DIGITS = range(1, 10), range(10, 50)
TOPICS: dict[str, Template] = {
    "capitals": look_up("What is the capital of {}?", CAPITALS),
    "countries": look_up(
        "{} is the capital of which country?", {v: k for k, v in CAPITALS.items()}
    ),
    "continents": look_up("Where is {}?", CONTINENTS),
    "opposites": look_up("What is the opposite of {}?", OPPOSITES),
    "synonyms": look_up("Which word means the same as {}?", SYNONYMS),
    "past tense": look_up("What is the past tense of {}?", PAST),
    "French": look_up("What is the French word for {}?", FRENCH),
    "German": look_up("What is the German word for {}?", GERMAN),
    "young animals": look_up("What is a young {} called?", YOUNG),
    "workplaces": look_up("Where does the {} work?", PLACES),
    "elements": look_up("Which element has the symbol {}?", SYMBOLS),
    "next day": look_up("{}", following("Which day comes after {}?", DAYS, 1)),
    "previous day": look_up("{}", following("Which day comes before {}?", DAYS, -1)),
    "next month": look_up("{}", following("Which month comes after {}?", MONTHS, 1)),
    "animals": kind_of("an animal"),
    "fruit": kind_of("a fruit"),
    "tools": kind_of("a tool"),
    "vehicles": kind_of("a vehicle"),
    "clothes": kind_of("a piece of clothing"),
    "instruments": kind_of("a musical instrument"),
    "small sums": sums("What is {} + {}?", int.__add__, DIGIT, DIGIT),
    "large sums": sums("What is {} + {}?", int.__add__, TWO_DIGITS, TWO_DIGITS),
    "subtraction": sums("What is {} - {}?", int.__sub__, range(10, 20), DIGIT),
    "multiplication": sums("What is {} times {}?", int.__mul__, DIGIT, DIGIT),
    "apples": sums(
        "I have {} apples and buy {} more. How many do I have now?", int.__add__, DIGIT, DIGIT
    ),
    "reading a number": sums(
        "A farm has {} cows and {} sheep. How many sheep has it?",
        lambda _, sheep: sheep,
        TWO_DIGITS,
        range(50, 99),
    ),
    "largest number": extreme("largest", max),
    "smallest number": extreme("smallest", min),
    "even numbers": is_even,
    "greater than": is_greater,
    "digits": in_digits,
    "counting": counting,
    "first in a list": in_list("first", 0),
    "second in a list": in_list("second", 1),
    "last in a list": in_list("last", -1),
    "in the list": is_listed,
    "first letter": first_letter,
    "odd one out": odd_one_out,
    "animal sizes": larger_animal,
    "reviews": lambda r: review(r, negated=False),
    "negated reviews": lambda r: review(r, negated=True),
    "colours of things": story(
        "The {0} is {2}. The {1} is {3}. What colour is the {0}?", 2, VEHICLES, COLOURS
    ),
    "who has it": story(
        "The {0} has the {2}. The {1} has the {3}. Who has the {3}?", 1, JOBS, TOOLS
    ),
    "moving about": story(
        "The {0} went to the {2}, and then to the {3}. Where is the {0} now?", 3, JOBS, ROOMS
    ),
    "taller": story("The {0} is taller than the {1}. Who is shorter?", 1, JOBS),
    "passive voice": story(
        "The {0} was chased by the {1}. Which animal did the chasing?", 1, ANIMALS
    ),
    "before and after": story("The {0} arrived after the {1}. Who arrived first?", 1, JOBS),
    "negation": story("I did not eat the {0}. I ate the {1}. What did I eat?", 1, FRUITS),
    "left and right": story("The {0} is to the left of the {1}. What is on the right?", 1, TOOLS),
    "giving": story("The {0} gave the {2} to the {1}. Who has it now?", 1, JOBS, FRUITS),
}


def questions() -> Iterator[tuple[str, Question]]:
    """`PER_TOPIC` different questions on each topic, the same at every call."""
    for topic, template in TOPICS.items():
        r = random.Random(topic)
        different = list(dict.fromkeys(template(r) for _ in range(50 * PER_TOPIC)))
        if len(different) < PER_TOPIC:
            raise ValueError(f"{topic} has only {len(different)} different questions.")
        yield from ((topic, question) for question in different[:PER_TOPIC])
