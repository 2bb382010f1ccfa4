"""Read one line of a program's printout: its rolls, its verdicts, and whether any number is unexplained.

The log reader knows only what six-sided dice can show. Here a roll is any numbers in one of a few wordings,
so that other dice and impossible faces are read too.
"""

import re
from typing import NamedTuple

from core.checking.referee.words import Said, VerdictWords, blanked, without_counts, without_talk
from core.rolls.reader.prose import without_asides

_N = r"\d{1,3}(?![\d%]|\.\d)"
_CUE = r"rolled|rolls|roll|rolling|threw|throws|throw|thrown|got|dice|total|sum"
_IS = r"(?:\W|\b(?:an?|is|was|of|the|came|up|show|shows|are)\b){0,12}?"
_TOTAL = r"(?:=|->|=>|\b(?:total|sum|totall?ing|makes?|making|for)\b)"
_DIE = r"(?:\b(?:die|dice|d)[ _]?{0}\b ?(?:[:=]|is|was|rolled)|\b{1} die\b){2}"
_DIE_1 = _DIE.format("(?:1|one)", "first", _IS)
_DIE_2 = _DIE.format("(?:2|two)", "second", _IS)
_THEN_TOTAL = rf"(?:[\s,.)\]:|-]*(?:for an? |an? |the )?(?:{_TOTAL}{_IS}|\()(?P<total>{_N}))?"
_FACES = rf"(?P<die1>{_N})(?: ?[+&] ?| (?:and|plus) (?:an? )?)(?P<die2>{_N})"
_LOOSE_FACES = rf"(?P<die1>{_N})(?: ?[-+,&] ?| and (?:an? )?| |\] ?\[)(?P<die2>{_N})"
_ONLY_TWO = r"(?![ ,+-]+\d)"
WORDINGS = tuple(
    re.compile(wording)
    for wording in (
        rf"{_DIE_1}(?P<die1>{_N})\W*(?:and )?{_DIE_2}(?P<die2>{_N}){_THEN_TOTAL}",
        rf"\b(?P<total>{_N}) ?(?:= ?|[(\[]){_LOOSE_FACES}{_ONLY_TWO}",
        rf"\b{_FACES}{_THEN_TOTAL}",
        rf"\b(?<!\d[ ,-])(?<!\d, ){_LOOSE_FACES}(?=[\s,)\]]*{_TOTAL}{_IS}\d){_THEN_TOTAL}",
        rf"\b(?:dice|rolled|threw)\b{_IS}{_LOOSE_FACES}{_ONLY_TWO}",
        rf"{_DIE_1}(?P<die1>{_N})",
        rf"{_DIE_2}(?P<die2>{_N})",
        rf"\b(?:{_CUE})\b{_IS}(?P<total>{_N}){_ONLY_TWO}",
    )
)
_COUNTERS = re.compile(
    r"\b(?:game|round|trial|turn|hand|run|player|simulation)[ _]?(?:#|no\.|number)? ?:? ?\d+"
    r"(?: ?(?:of|/) ?\d+)?"
    r"|^\s*\d+[.):] (?=\s*[a-z])|\b\d+(?:st|nd|rd|th)\b|\b\d+-sided"
    r"|[$€£] ?-?\d[\d,.]*|\b\d[\d,.]* ?(?:%|(?:dollars?|chips?|credits?)\b)"
    r"|\b(?:balance|bankroll|bank|bet|wager|money|chips|seed|score|played|(?:total|of) rolls)\b"
    rf"{_IS}\d[\d,.]*"
)
_ROLL_NUMBER = re.compile(r"\b(roll|throw)(?: ?(?:no\.|number) ?\d+| \d+(?= ?[:)].*\d| (?:is|was) ))")
_AMOUNTS = re.compile(r"\b\d+ (?:rolls?|throws?|games?|rounds?|tries)\b|\bgames\W+\d+")
_POINT = re.compile(
    r"\b(?:point|target|mark)(?:\W|\b(?:is|was|of|now|set|to|at|established|still|number|becomes)\b){0,16}?"
    r"(\d{1,3})\b|\b(\d{1,3}) is (?:now )?(?:the|your) point"
)
_WORDING_LENGTH = 120  # characters
_STAKE = re.compile(r"(?<=\byou (?:win|won) )\d+|(?<=\byou (?:lose|lost) )\d+")
_VERDICT_OR_REMINDER = re.compile(r"\b(win|lose)s? (?:by|on)\b")
_DIGIT = re.compile(r"\d")


class Throw(NamedTuple):
    """A roll as a program printed it, which need not be one that dice can show."""

    faces: tuple[int, ...]  # none if only the total was printed, and one for a die on a line of its own
    total: int
    at: int = 0  # where it starts in its line
    wording: str = ""  # the words of its line


class Line(NamedTuple):
    """What one line of a printout says."""

    throws: list[Throw]
    verdicts: list[Said]
    point: int | None  # that the line announces
    rest: str  # the line without its talk, its verdicts and its counters, for the log reader
    is_explained: bool  # every number in it has been accounted for
    may_be_verdict: bool | None = None  # as in "You win on a 7", which could also be a reminder


def throw_of(match: re.Match[str]) -> Throw:
    """Return the roll in a match whose groups are some of die1, die2 and total."""
    found = {name: int(float(value)) for name, value in match.groupdict().items() if value}
    faces = tuple(found[die] for die in ("die1", "die2") if die in found)
    wording = " ".join(re.findall(r"[a-z]{3,}", match.string[:_WORDING_LENGTH]))
    return Throw(faces, found.get("total", sum(faces)), match.start(), wording)


def read_line(text: str, words: VerdictWords) -> Line:
    """Return what a line says."""
    text = re.sub(r"\s+", " ", without_asides(re.sub(r"#(?= ?\d)", " number ", text))).replace("’", "'")
    hedged = _VERDICT_OR_REMINDER.findall(text)
    may_be_verdict = hedged[0] == "win" if len(hedged) == 1 else None
    text = blanked(_COUNTERS, without_talk(_ROLL_NUMBER.sub(r"\1", text)))
    announced = _POINT.search(text)
    point = int(announced[1] or announced[2]) if announced else None
    left = text
    throws: list[Throw] = []
    for wording in WORDINGS:
        throws += map(throw_of, wording.finditer(left))
        left = blanked(wording, left)
    throws.sort(key=lambda throw: throw.at)
    left = blanked(_AMOUNTS, without_counts(blanked(_POINT, left)))
    left = blanked(_STAKE, left)
    verdicts = words.found_in(left)
    if len(throws) < 2 and len({said.won for said in verdicts}) > 1 and not _DIGIT.search(left):
        verdicts = []  # a heading, or a rule such as "six wins, seven loses"
    rest = words.blanked(blanked(_POINT, text)) if _DIGIT.search(left) or throws else ""
    return Line(throws, verdicts, point, rest, not _DIGIT.search(left), may_be_verdict)
