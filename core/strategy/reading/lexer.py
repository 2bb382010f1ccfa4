"""Cut a system's text into words, however it was typed."""

import re
import unicodedata
from typing import NamedTuple

from core.strategy.errors import LARGEST, MOST_NESTING, ScriptError
from core.table.names import BET_NAMES, BET_SETS, KIND_NAMES, NICKNAMES
from core.text.errors import quoted

# Other ways to say the grammar's phrases.
SYNONYMS = {
    "unit": ("units",),
    "is": ("==", "equals"),
    "is not": ("!=", "<>", "≠", "isnt"),
    "<": ("is under", "is below", "is less than"),
    "<=": ("is at most", "≤"),
    ">": ("is over", "is above", "is more than"),
    ">=": ("is at least", "≥"),
    "in": ("is in",),
    "is not in": ("not in",),
    "+": ("plus",),
    "-": ("minus", "−", "–", "—"),
    "*": ("times", "×"),
    "/": ("divided by", "÷"),
    "mod": ("%",),
    "else": ("otherwise",),
    "x odds": ("times odds", "× odds"),
    "max odds": ("maximum odds",),
    "power press": ("full press",),
    "wins": ("win",),
    "loses": ("lose",),
    "first of": ("first from",),
    "last of": ("last from",),
    "leave": ("leave table",),
    "before each roll": ("before every roll",),
    "after each roll": ("after every roll", "after a roll"),
    "after a natural": ("after natural",),
    "after a point is set": ("after point is set",),
    "after a point is made": ("after point is made",),
    "after a seven-out": ("after a seven out", "after seven-out", "after seven out", "after a seven–out"),
}
# Each way to write a kind of bet, with the kind that it means.
KINDS = BET_NAMES | KIND_NAMES | {"hop": "hop", "c & e": "c and e"}
KINDS |= {said.replace("-", "–"): kind for said, kind in BET_NAMES.items()}
WON = "won this shooter"
LOST = "lost this shooter"
STAKED = "staked this shooter"
SHOOTER_TOTALS = (WON, LOST, STAKED)
# The names that are written as more than one word, each with the name that it has in the tree.
ITS = {"its number": "number", "its stake": "stake", "its payout": "payout"}
ITS |= {name: name for name in SHOOTER_TOTALS}

_APOSTROPHES = "'’‘ʼ`´"
_WORD = re.compile(
    rf"""(?P<skip>\#.*|[^\S\n]+)
    |(?P<text>[“„][^“”\n]*[“”]|["“”„][^"“”\n]*["“”]|«[^»\n]*»)
    |(?P<number>(?:\$\ ?)?(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)?|[0-9]*\.?[0-9]+))
    |(?P<word>[^\W\d](?:\w|[\u0300-\u036f]|[{_APOSTROPHES}](?=\w))*)
    |(?P<sign>[<>=!]=|<>|.|\n)""",
    re.VERBOSE,
)


class Word(NamedTuple):
    """A word, number, sign or quoted text in its plain form, with its place in the source."""

    kind: str  # text, number, word or sign
    text: str
    line: int
    column: int
    depth: int  # of brackets
    length: int  # as it was typed


def _number(text: str, word: Word) -> str:
    """Return a number's digits without '$' or commas. Refuse one that is too large, or could be a list."""
    if word.depth and "," in text and not text.startswith("$"):
        cause = f"{quoted(text)} could be one number or a list. Leave out the comma, or put a space after it."
        raise ScriptError(cause, word.line, word.column)
    digits = re.sub("[$, ]", "", text)
    if float(digits) > LARGEST:
        raise ScriptError(
            f"{quoted(text)} is too large: the limit is {LARGEST:,.0f}.", word.line, word.column
        )
    return digits


def _plain(word: Word) -> str:
    """Return a word's text without quotes, apostrophes, capitals or other accidents of typing."""
    if word.kind == "text":
        return word.text[1:-1]
    if word.kind == "number":
        return _number(word.text, word)
    without_apostrophes = re.sub(f"(?<=.)[{_APOSTROPHES}]", "", word.text)
    return unicodedata.normalize("NFKC", without_apostrophes).lower()


def words(source: str) -> list[Word]:
    """Return the words of a text, leaving out comments, spaces and 'the'. A line's end counts as a sign."""
    found = []
    line = 1
    line_start = 0
    depth = 0
    for match in _WORD.finditer(source):
        kind = match.lastgroup or ""
        if kind == "skip":
            continue
        typed = Word(kind, match.group(), line, match.start() - line_start + 1, depth, len(match.group()))
        text = _plain(typed)
        if kind == "word" and text == "the":
            continue
        found.append(typed._replace(text=text))
        if kind != "sign":
            continue
        if text == "(":
            depth += 1
        elif text == ")":
            depth -= 1
        elif text == "\n":
            line += 1
            line_start = match.end()
            depth = 0
        if depth > MOST_NESTING:
            raise ScriptError(f"Brackets nest too deeply: the limit is {MOST_NESTING}.", line, typed.column)
    return found


PRESSING_VERBS = ("power press", "half press", "regress")
# A system played together with others keeps a name such as these, unless another one uses the word.
SHARED_PHRASES = frozenset({*PRESSING_VERBS, "repeater"})
# Phrases that give way to a name that a system declares, so that it may still call a variable 'press'.
SOFT_PHRASES = frozenset(
    {"end", "each", "rounded up", "rounded down", "spread", "over", "press", "by", "parlay", "add", "remove"}
    | {"first of", "last of", "length of", "list of", "empty list", *NICKNAMES, *BET_SETS, *SHOOTER_TOTALS}
    | SHARED_PHRASES
)
