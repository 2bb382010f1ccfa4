"""Say what a field holds, by its name: a heading, a key, or the words before a number."""

import re
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    """A role is what a name says of its field."""

    ROLL = auto()  # a total, or both faces
    DIE = auto()
    POINT = auto()
    COUNT = auto()  # how often a total came
    TURN = auto()  # who threw, where or when
    OTHER = auto()  # money, or another figure that is no roll
    UNKNOWN = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


VERBS = _words("rolled threw thrown tossed")
FILLERS = _words("a an the is was of your my no now still")
_ROLL = VERBS | _words(
    "roll rolls throw throws toss tosses total totals sum sums dice result results outcome pips "
    "wurf summe augensumme somme suma tirada"
)
_BESIDE_ROLL = FILLERS | _words("you two both value values")
_COUNT = _words("count counts frequency freq times tally seen observed occurrences anzahl häufigkeit")
_TURN = _words(
    "shooter player name hand game round turn table seat session night day date time timestamp id index "
    "number num nr seq trial group page lane"
)
MONEY = _words(
    "bet bets wager stake bankroll balance bank cash money chips amount odds payout pays paid profit net "
    "minimum min maximum max dollar dollars unit units rail einsatz $ € £"
)
_FIGURES = _words(
    "wins losses games hands shooters sevens points average mean expected percent % probability ways seed "
    "length streak version year"
)
_DIE = re.compile(
    r"(?:die|dice|d|dé|dado|würfel|face) ?[12ab]|(?:(?:first|second|1st|2nd) )?die"
    r"|(?:red|blue|white|green|left|right)(?: die| dice)?"
)


def words_of(name: str) -> list[str]:
    """Split a name into words in lower case, however they are joined."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+|[$€£%#]", spaced.lower())


@lru_cache(4096)
def role_of(name: str) -> Role:
    """Return what a name says of its field. Only a name made wholly of words for a roll proves a roll."""
    parents, _, own = name.rpartition("/")  # a key of JSON comes after the keys that hold it
    if MONEY.intersection(words_of(parents)):
        return Role.OTHER
    words = words_of(own)
    if _DIE.fullmatch(" ".join(words)):
        return Role.DIE
    telling = {word for word in words if not word.isdigit()} - _BESIDE_ROLL
    if telling and telling <= _ROLL:
        return Role.ROLL
    if telling & (MONEY | _FIGURES):
        return Role.OTHER
    if "point" in telling:
        return Role.POINT
    if telling & _COUNT:
        return Role.COUNT
    if telling & _TURN and not telling & _ROLL and telling != {"number"}:
        return Role.TURN
    return Role.UNKNOWN


def could_have_rolled(name: str) -> bool:
    """Tell whether a label, such as 'Player' or 'First game', could stand before one roll of its own."""
    return bool(_words("shooter player name hand game round turn").intersection(words_of(name)))


def could_count_rolls(name: str) -> bool:
    """Tell whether a name, such as 'Rolls', could be over the number of rolls in a game."""
    return name.lower().endswith(("rolls", "throws", "tosses"))


def is_unit(word: str) -> bool:
    """Tell whether a word after a number shows that it counts something, as in '8 rolls'."""
    return word in ("rolls", "throws", "times", "seven", "dollar", "dollars") or word in _FIGURES
