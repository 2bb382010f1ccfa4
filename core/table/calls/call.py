"""What a player has asked of the dealer, once `call_grammar` has read the words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from core.table.calls.phrases import Phrase
from core.table.names import IllegalBet

ODDS_MULTIPLES = {"single": 1, "double": 2, "triple": 3}
MOST_ODDS = ("max", "maximum", "full")


class Question(IllegalBet):
    """A call has two proper readings, so the dealer asks which is meant. Nothing has changed."""


class EachOrTotal(Question):
    """The question that the one word 'each' or 'total' answers."""


class Verb(Enum):
    """One of the things that a dealer can be asked to do."""

    BET = auto()
    ADD = auto()
    TAKE_TO = auto()
    PRESS = auto()
    UP_TO = auto()  # as TAKE_TO, but the bets must stand, and must not fall
    DOWN_TO = auto()  # likewise, but they must not rise
    REGRESS = auto()
    REGRESS_TO = auto()
    POWER_PRESS = auto()
    HALF_PRESS = auto()
    PARLAY = auto()
    MOVE = auto()
    TAKE_DOWN = auto()
    OFF = auto()
    ON = auto()
    AS_USUAL = auto()
    ODDS = auto()
    REPEAT = auto()


@dataclass(frozen=True)
class Call:
    """A verb and whatever filled the slots of its form. An empty slot is None or no text."""

    verb: Verb
    bets: Phrase | None = None
    destination: Phrase | None = None
    amount: str = ""
    units: str = ""
    minimum: str = ""
    sharing: str = ""
    kind: str = ""
    side: str = ""
    times: str = ""
    bets_came_first: bool = False  # before any amount
    amount_touches_bets: bool = False  # with no word such as 'on' or 'for' between them
    bets_if_no_amount: Phrase | None = None  # the other reading of 'press 6 8', where the 8 is a bet too

    @property
    def asks_for_all_odds(self) -> bool:
        """Whether the call asks for the most odds behind every bet, as the button does."""
        return self.times in MOST_ODDS and not self.bets and not self.side

    @property
    def stated_sharing(self) -> str:
        """'each' or 'total' where the words settle how several bets share the amount, and else no text."""
        if self.sharing:
            return "total" if self.sharing == "total" else "each"
        if not self.bets:
            return ""
        if self.bets.is_crowd:
            return "each" if self.bets_came_first and self.verb in (Verb.PRESS, Verb.REGRESS) else ""
        if self.bets.is_group:
            return "total" if self.bets.is_one_group else ""
        if self.bets_came_first:
            return "" if self.verb in (Verb.BET, Verb.ADD) else "each"  # 'press the 6 and 8 to 30'
        return "each" if self.amount_touches_bets else ""  # '12 dollar six and eight'


class Waiting(NamedTuple):
    """The calls that wait for 'each' or 'total', and which of them the dealer asked about."""

    calls: list[Call]
    at: int
