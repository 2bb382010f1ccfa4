"""Cut what a player says to the dealer into the words that the grammar of calls reads.

Some words are joined so that an amount is always one word: 'two hundred ten', '$10' for 'ten dollars' or
'a dime', and '2 units'. A plain number may be an amount or a number on the table.
"""

import re

from core.game.rules import POINTS
from core.table.names import plain_letters
from core.table.vocabulary import CHIP_NAMES, LONGEST_NUMBER, spelt_number
from core.text.formatting import DOLLAR

Words = tuple[str, ...]

_FIGURES = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+,00(?!\d)|\d+)(?:\.\d+)*(?:k\b)?"
_WORD = re.compile(rf"\$?{_FIGURES}(?:\$(?!\d)|s\b)?|[^\W\d_]+|\S")
_FILLER = frozenset({"the", "my", "a", "an", "please", "me", "give", "dollars", "bucks"})
_DOLLARS = ("dollar", "dollars", "buck", "bucks")
_REWRITTEN = (
    (r"(?<=[a-z])[-–]|(?<=\d)-(?=[a-z])|[!?]|\.(?!\d)", " "),
    (r"–|−", "-"),
    (r"\$ +(?=\d)", "$"),
    (r"\bput down\b", " "),
    (r"\btake me down\b", "take myself down"),  # elsewhere 'me' is filler
    (r"\b(?:the|my) all\b(?! bet)", "all bet"),  # the side bet, where 'all' alone may be everything
    (r", *(?=(?:except|but|please)\b)", " "),
)


def number_of(word: str) -> int | None:
    """Return the value of a plain number such as '6' or 'six', or None for any other word."""
    if word.isdecimal():
        return int(word)
    return spelt_number(word)


def is_amount(word: str) -> bool:
    """Say whether the word can be read as an amount of money."""
    return bool(spelt_number(word)) or bool(re.fullmatch(rf"\$?{_FIGURES}", word))


def words_of(text: str) -> Words:
    """Return the words of a call in lower case, without filler such as 'the' and 'please'."""
    text = plain_letters(text)
    for pattern, replacement in _REWRITTEN:
        text = re.sub(pattern, replacement, text)
    said = _with_numbers_joined(_WORD.findall(text))
    # Filler goes last, since it keeps words apart: 'the 6 a unit' is not '6 units'.
    words: list[str] = []
    for word in said:
        if words and (joined := _joined(words, word)):
            words[-1] = joined
        else:
            words.append(_alone(word))
    return tuple(word for word in words if word not in _FILLER)


def _with_numbers_joined(said: list[str]) -> list[str]:
    """Make one word of each number that is spelt in several."""
    words = []
    while said:
        length = 1
        for longer in range(2, min(LONGEST_NUMBER, len(said)) + 1):
            starts_a_name = said[longer : longer + 1] == ["way"]  # 'thirty three way craps' is $30
            if spelt_number(" ".join(said[:longer])) and not starts_a_name:
                length = longer
        words.append(" ".join(said[:length]))
        said = said[length:]
    return words


def _alone(word: str) -> str:
    """Return a word as the grammar reads it when no number goes before it."""
    if word in CHIP_NAMES:
        return f"${CHIP_NAMES[word] // DOLLAR}"
    if word == "buck":
        return "$1"
    if word == "unit":
        return "1 units"
    if word[0].isdecimal() and word.endswith("$"):
        return f"${word[:-1]}"
    return word


def _joined(before: list[str], word: str) -> str | None:
    """Return the one word that this word makes with the last one, or None if they stay apart."""
    last = before[-1]
    if word in _DOLLARS and is_amount(last):
        return f"${spelt_number(last) or last.removeprefix('$')}"
    count = number_of(last)
    if count is None:
        return None
    chip = word.removesuffix("s")
    if chip in CHIP_NAMES and (word != chip or count == 1):
        return f"${count * CHIP_NAMES[chip] // DOLLAR}"
    if before[-2:-1] in (["the"], ["my"]):
        return None  # 'press the 6 units' does not press everything by six units
    if word == "units" or (word == "unit" and not _ends_with_a_bet(before)):
        return f"{count} units"
    return None


def _ends_with_a_bet(before: list[str]) -> bool:
    """Say whether the number before 'unit' is a bet, as in 'press 6 unit', where 'a' is left out."""
    if number_of(before[-1]) not in POINTS or len(before) < 2:
        return False
    return before[-2] not in ("by", "up") and number_of(before[-2]) is None
