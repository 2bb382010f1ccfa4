"""Find a program's verdicts in a line of its printout, and tell them from its reminders and its summaries."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.text.errors import InputError, quoted

_WON = r"win|wins|won|winner|winners|winning"
_LOST = r"lose|loses|lost|loss|losses|loser|losers|losing|loose|looses|looser"
_EITHER = rf"(?:{_WON}|{_LOST})"
_CLAUSE = re.compile(r"(?:[^.!?;,()|]|(?<=\d)[.,](?= ?\d))+\??")
_CONDITION = re.compile(r"\b(?:if|unless|rules?|otherwise)\b[^.!?]*")
_REMINDER = re.compile(
    rf"\b(?:to (?:win|loo?se)|or (?:you )?(?:win|loo?se)|for (?:a|the) (?:win|loss)"
    r"|(?:win|wins|lose|loses) (?:by|when|on (?:an? )?\d+)|^ ?roll \d+ and you"
    r"|(?:winning|losing) (?:numbers?|totals?)"
    r"|(?:seven|eleven|point) (?:now )?(?:wins|loses) now|(?:seven|point) now (?:wins|loses)"
    r"|will|would|must|needs?|needed|can|could|should|may|try|trying|keep|until|avoid|hoping|aim|aiming"
    r"|roll (?:an?|another) \d+|(?:rolling|shooting|going|looking) for|press|enter|\d+ or (?:an? )?\d+"
    rf"|(?:no|not|neither|nor|without)(?: a| yet)? {_EITHER})\b|'ll\b|n't\b(?= (?:win|loo?se))|\?"
)
_HAS_ROLLED = re.compile(r"\b(?:rolled|threw|rolls|throws)\b\D{0,12}\d|\d ?[+=] ?\d")
_STILL_A_VERDICT = re.compile(r"to (?:win|loo?se)|for (?:a|the) (?:win|loss)")
_SUMMARY = re.compile(
    rf"\b{_EITHER}(?: ?[/-] ?{_EITHER})?[ _](?:rate|ratio|percent\w*|pct|prob\w*"
    r"|count|streak|chance|record)\b.*"
    rf"|\b(?:probability|chance|odds|percent\w*|average|overall|summary|number of|in all)\b.*"
    rf"|\b(?:total|games|rounds|times|most)[ _](?:\w+ )?{_EITHER}\b[^a-z]*"
    rf"|\b{_EITHER} ?[:=]? ?(?:%|[\d.,]+ ?(?:%|(?:games?|times?|rounds?|of|out of)\b|/))[^.!]*"
    r"|\b(?:wins|losses|loses|won|lost)(?: so far)? ?[:=] ?\d[\d,]*|\b(?:wins|losses) \d+\b(?! ?(?:dol|chip))"
    r"|\b(?:win|won) ?[:=]? ?\d+\W+(?:and )?(?:you )?(?:lose|loss|lost) ?[:=]? ?\d+"
)
_COUNTED = re.compile(
    rf"\b\d+ (?:win|wins|won)\W+(?:and )?\d+ (?:{_LOST})\b"
    rf"|\b\d+ (?:games?|rounds?) (?:were |was )?{_EITHER}\b|\b\d+ (?:wins|losses|loses)\b"
)
_OTHER_SIDE = re.compile(r"\b(?:house|casino|dealer|computer|bank|don'?t pass(?: line)?)(?: has| is the)? $")
_DENIED = re.compile(r"['\s]*[:=?]\s*(?:false|no)\b")


class Said(NamedTuple):
    """A verdict, and where it starts in its line."""

    at: int
    won: bool


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """Return the text with spaces in place of each match, so that all else keeps its place."""
    return pattern.sub(lambda match: " " * len(match[0]), text)


def _without_reminder(clause: re.Match[str]) -> str:
    """Blank a clause that speaks of what may happen. A roll that is reported at its start is kept."""
    text = clause[0]
    reminder = _REMINDER.search(text)
    if reminder is None:
        return text
    before = text[: reminder.start()]
    if not _HAS_ROLLED.search(before):
        return " " * len(text)
    if _STILL_A_VERDICT.fullmatch(reminder[0]) and not re.search(r"\broll\b.*\broll\b|again", before):
        return text  # as in "You rolled 6 to win"
    return before.ljust(len(text))


def without_talk(line: str) -> str:
    """Blank the prompts, reminders and summaries of a line that is in lower case."""
    line = blanked(_SUMMARY, blanked(_CONDITION, line))
    return _CLAUSE.sub(_without_reminder, line)


def without_counts(line: str) -> str:
    """Blank counts such as '3 wins'. Take out the rolls first, since 'rolled 7 wins' is no count."""
    return blanked(_COUNTED, line)


@dataclass(frozen=True)
class VerdictWords:
    """The user's own words for a win and for a loss. They count as well as the usual ones."""

    wins: tuple[str, ...] = ()
    losses: tuple[str, ...] = ()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        own = sorted((*self.wins, *self.losses), key=len, reverse=True)
        choices = "|".join([*map(re.escape, own), _EITHER])
        return re.compile(rf"(?<![^\W\d_])(?:{choices})(?![^\W\d_])")

    def found_in(self, line: str) -> list[Said]:
        """Return the verdicts in a line whose talk has been blanked."""
        found = []
        for match in self._pattern.finditer(line):
            word = match[0]
            if word in self.wins or word in self.losses:
                found.append(Said(match.start(), word in self.wins))
            elif not _DENIED.match(line, match.end()):
                won = bool(re.fullmatch(_WON, word))
                if _OTHER_SIDE.search(line, max(0, match.start() - 30), match.start()):
                    won = not won
                found.append(Said(match.start(), won))
        return found

    def blanked(self, line: str) -> str:
        """Return the line without its verdicts."""
        return blanked(self._pattern, line)


def verdict_words(wins: str = "", losses: str = "") -> VerdictWords:
    """Return the words that a user typed, with commas between them."""
    words = VerdictWords(_parted(wins), _parted(losses))
    for word in words.wins:
        if word in words.losses:
            raise InputError(f"{quoted(word)} cannot mean both a win and a loss.")
    return words


def _parted(typed: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in typed.lower().split(",") if word.strip())
