"""Read an amount that a system spells out, such as 'six', 'twenty-five dollars' or 'a quarter'.

`source` is the text's words, and `at` is an index into them. A name that the system declares has the kind
'name', so it is never read as one of these words.
"""

from core.strategy.lexer import Word
from core.table.vocabulary import CHIP_NAMES, NUMBER_WORDS
from core.text.formatting import DOLLAR

_HYPHENS = ("-", "‐", "–")


def _word_at(source: list[Word], at: int) -> str:
    """Return the word here, or an empty text if there is a declared name, a sign or anything else."""
    if at < len(source) and source[at].kind == "word":
        return source[at].text
    return ""


def _is_hyphen(source: list[Word], at: int) -> bool:
    """Return whether a dash here touches the words on both sides. With a space, it is a minus sign."""
    if source[at].kind != "sign" or source[at].text not in _HYPHENS:
        return False
    before, dash, after = source[at - 1 : at + 2]
    return before.column + before.length == dash.column and dash.column + 1 == after.column


def number_at(source: list[Word], at: int) -> tuple[int, int] | None:
    """Return how many words a spelt-out number here takes, and its value, or None if there is none."""
    first = _word_at(source, at)
    if first not in NUMBER_WORDS:
        return None
    second_at = at + 2 if _is_hyphen(source, at + 1) else at + 1
    both = f"{first} {_word_at(source, second_at)}"
    if both in NUMBER_WORDS:
        return second_at + 1 - at, NUMBER_WORDS[both]
    return 1, NUMBER_WORDS[first]


def chip_at(source: list[Word], at: int) -> tuple[int, int] | None:
    """Return how many words a chip's nickname here takes, with any 'a', and its worth in dollars."""
    name_at = at + 1 if _word_at(source, at) == "a" else at
    name = _word_at(source, name_at)
    if name not in CHIP_NAMES:
        return None
    return name_at + 1 - at, CHIP_NAMES[name] // DOLLAR


def says_dollars(source: list[Word], at: int) -> bool:
    """Return whether the word here is the 'dollars' that may follow a number."""
    return _word_at(source, at) in ("dollar", "dollars")
