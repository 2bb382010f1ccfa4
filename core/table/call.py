"""A call is what a player has asked of the dealer, once `call_grammar` has read the words."""

from dataclasses import dataclass
from enum import Enum, auto

from core.table.call_phrases import Crowd, Phrase

ODDS_MULTIPLES = {"single": 1, "double": 2, "triple": 3}
MOST_ODDS = ("max", "maximum", "full")


class Verb(Enum):
    """A verb is one of the things that a dealer can be asked to do."""

    BET = auto()
    ADD = auto()
    TAKE_TO = auto()
    PRESS = auto()
    PRESS_TO = auto()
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
    """A call is a verb and whatever filled the slots of its form. An empty slot is None or no text."""

    verb: Verb
    bets: Phrase | None = None
    destination: Phrase | None = None
    amount: str = ""
    units: str = ""
    minimum: str = ""
    sharing: str = ""
    kind: str = ""
    times: str = ""
    bets_came_first: bool = False  # before any amount

    @property
    def asks_for_all_odds(self) -> bool:
        """This is true if the call asks for the most odds behind every bet, as the button does."""
        return self.times in MOST_ODDS and not self.bets

    @property
    def is_for_each(self) -> bool:
        """This is true if the amount goes on each bet, as in 'press the 6 and 8 to 30', and is no total."""
        if self.sharing:
            return self.sharing != "total"
        if not self.bets or not self.bets_came_first or self.verb in (Verb.BET, Verb.ADD):
            return False
        if self.bets.is_crowd:
            return self.verb in (Verb.PRESS, Verb.REGRESS)
        return not self.bets.is_group

    @property
    def standing_bets(self) -> Phrase | None:
        """These are the bets to act on, where the 'all' of 'all off' is everything and not the side bet."""
        if self.bets and self.bets.targets == (("all",),):
            return Phrase((Crowd.EVERYTHING,), self.bets.excepted)
        return self.bets
