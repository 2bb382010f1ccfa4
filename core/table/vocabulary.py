"""The words for amounts and numbers that dealer calls and betting systems share.

The names of bets, and of groups such as 'inside', are in `names`.
"""

import re

from core.text.formatting import DOLLAR

_SMALL = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = (
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def _number_words() -> dict[str, int]:
    words = {word: number for number, word in enumerate((*_SMALL, *_TEENS), start=1)}
    for count, tens in enumerate(_TENS, start=2):
        words[tens] = 10 * count
        for ones, word in enumerate(_SMALL, start=1):
            words[f"{tens} {word}"] = 10 * count + ones
    return words


# From 'one' to 'ninety nine'. A space stands where people may also write a hyphen.
NUMBER_WORDS: dict[str, int] = _number_words()
_SCALES = {"thousand": 1000, "hundred": 100}
LONGEST_NUMBER = 8  # words, as in 'nine thousand nine hundred and ninety nine'
# The chips' nicknames, and their worth in cents.
CHIP_NAMES: dict[str, int] = {
    "dollar": DOLLAR,
    "nickel": 5 * DOLLAR,
    "dime": 10 * DOLLAR,
    "quarter": 25 * DOLLAR,
}


def spelt_number(text: str) -> int | None:
    """Return the value of words such as 'six' or 'two hundred and fifty', or None if they are no number."""
    for word, scale in _SCALES.items():
        if match := re.fullmatch(rf"(?:(.+) )?{word}(?: (?:and )?(.+))?", text):
            times = match[1] or "one"
            count = int(times) if times.isdecimal() else NUMBER_WORDS.get(times)
            rest = spelt_number(match[2]) if match[2] else 0
            if count is None or rest is None or rest >= scale:
                return None
            return count * scale + rest
    return NUMBER_WORDS.get(text)
