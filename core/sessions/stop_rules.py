"""The reasons to leave the table.

A rule's command flag, form field, check and saved form all come from its entry in `STOP_RULES`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from core.text.formatting import money
from core.text.parsing import parse_count, parse_money

if TYPE_CHECKING:
    from core.stats.arrays import Array
    from core.strategy.playing.player import Player

MOST_SHOOTERS = 100_000


class StopRule(NamedTuple):
    """A stop rule ends the session once its `measure` has reached the number that the player set."""

    what: str
    help: str
    measure: "Callable[[Player], Array]"
    with_money: int = 0  # 1 if the measure rises with the player's money, -1 if it falls
    reads: str = ""  # a quantity of the language that it needs remembered
    takes_all_down: bool = False  # rather than playing out odds and don't bets
    is_a_length: bool = False  # so that no number of rolls is needed

    @property
    def label(self) -> str:
        """The label of the rule's field in a form."""
        return self.what.capitalize() + (", $" if self.with_money else "")

    def parse(self, value: object) -> int:
        """Read the rule's number as it was typed, and return it in cents or as a count."""
        if self.with_money:
            return parse_money(value, self.what, 1)
        return parse_count(value, self.what, MOST_SHOOTERS)

    def words(self, value: int) -> str:
        """Describe the rule for a list of terms, as in 'win limit $100'."""
        return f"{self.what} {money(value)}" if self.with_money else f"{self.what} {value:,}"


def _free_money(player: "Player") -> "Array":
    """Return the cents that the player could leave with now: the rail, and all that may come down."""
    from core.table.limits import bound_stakes  # the command's help never waits for NumPy

    return player.money - bound_stakes(player.tables)


# In the order that they are tested.
STOP_RULES = {
    "goal": StopRule(
        "goal",
        "leave with at least this many dollars in all",
        _free_money,
        with_money=1,
        takes_all_down=True,
        is_a_length=True,
    ),
    "stop_win": StopRule(
        "win limit", "leave once this many dollars ahead", lambda p: p.tables.net, with_money=1
    ),
    "stop_loss": StopRule(
        "loss limit", "leave once this many dollars behind", lambda p: -p.tables.net, with_money=-1
    ),
    "shooters": StopRule(
        "shooters",
        "leave after this many seven-outs",
        lambda p: p.tables.shooters - 1,
        reads="shooters",
        is_a_length=True,
    ),
}
