"""Offer the table to a user's script, with money in dollars and bets under any of their names."""

from collections.abc import Mapping
from decimal import Decimal

from core.game.dice import Dice, Shooter, checked_dice, given_roll
from core.table.house_rules import HouseRules, house_rules
from core.table.live.game import LiveGame
from core.table.names import IllegalBet, find_bet
from core.table.record import RollRecord
from core.table.seat import Seat
from core.text.errors import InputError, quoted
from core.text.formatting import dollars
from core.text.parsing import Amount, parse_dollars, parse_money, parse_seed


class Table:
    """A casino table with one player, who makes bets from a bankroll and rolls the dice."""

    def __init__(
        self,
        bankroll: Amount = 1000,
        rules: HouseRules | Mapping[str, object] | None = None,
        *,
        seed: int | None = None,
        dice: Dice | None = None,
    ) -> None:
        self._seat = Seat(house_rules(rules), parse_money(bankroll, "bankroll"))
        self._game = LiveGame(self._seat)
        self._shooter = Shooter(parse_seed(seed), checked_dice(dice))

    def bet(self, name: str, amount: Amount) -> None:
        """Make the stake exactly this many dollars; 0 takes it down."""
        try:
            cents = parse_dollars(amount, "stake")
        except InputError as error:
            raise IllegalBet(str(error)) from None
        self._seat.bet(find_bet(name, self.rules).name, cents)

    def call(self, name: str, *, on: bool | None) -> None:
        """Call a bet on or off until it comes down; None returns it to the house's custom."""
        if not isinstance(on, bool | None):
            raise IllegalBet(f"A call is True, False or None, not {quoted(on)}.")
        self._seat.call(find_bet(name, self.rules).name, on)

    def tell(self, text: str) -> str:
        """Say a call to the dealer, such as '66 inside', and return what he says he did.

        It is carried out whole or not at all.
        """
        self._game.tell(text)
        return self._game.dealer_said

    def roll(self, die1: int | None = None, die2: int | None = None) -> RollRecord:
        """Play a roll with these two faces, or a random roll if none are given, and settle the bets."""
        return self._game.settle(given_roll(die1, die2) or self._shooter.throw(self.point))

    @property
    def rules(self) -> HouseRules:
        """The house rules of this table."""
        return self._seat.rules

    @property
    def point(self) -> int | None:
        """The point, or None on a come-out."""
        return self._seat.point

    @property
    def bets(self) -> dict[str, Decimal]:
        """The stakes on the table in dollars, by the name of the bet."""
        return {name: dollars(cents) for name, cents in self._seat.view.stakes.items()}

    @property
    def rail(self) -> Decimal:
        """The player's money that is not at stake."""
        return dollars(self._seat.view.rail)

    @property
    def on_table(self) -> Decimal:
        """The sum of all the stakes."""
        return dollars(self._seat.view.on_table)

    @property
    def net(self) -> Decimal:
        """The gain since the start, counting the stakes on the table at face value."""
        return dollars(self._seat.view.net)
