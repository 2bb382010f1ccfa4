"""These are the words for amounts and numbers that dealer calls and betting systems share.

The names of bets, and of groups such as 'inside', are in `names`.
"""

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
# The chips' nicknames, and their worth in cents.
CHIP_NAMES: dict[str, int] = {
    "dollar": DOLLAR,
    "nickel": 5 * DOLLAR,
    "dime": 10 * DOLLAR,
    "quarter": 25 * DOLLAR,
}
