"""The summary of a visit to the table, which is made when the player colours up. Money is in cents."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from core.report.kinds import COUNT, MEAN_NET, MONEY, NET, TIME
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.table.bets import bets_of
from core.table.casino import Casino
from core.table.definition import stakes_in_words, title
from core.table.house_rules import HouseRules, described
from core.table.live.account import BREAK_MINUTES, Account, BetTotal
from core.table.live.game import LiveGame
from core.text.formatting import counted, listed, money

_EARLIER = "Earlier bets"  # made before Craps kept an account of each bet
_COLUMNS = (
    Column("bet", "Bet"),
    Column("wagered", "Amount bet", MONEY),
    Column("net", "Won or lost", NET),
    Column("expected_net", "Expected", MEAN_NET),
)


def handed_back(stakes: Mapping[str, int], rules: HouseRules) -> str:
    """List what a player who colours up gets back from the felt."""
    paid_vig = any(bet.vig_up_front for name, bet in bets_of(rules).items() if name in stakes)
    return stakes_in_words(stakes) + (", with the vig that you paid up front" if paid_vig else "")


@dataclass(frozen=True)
class Visit:
    """A visit that has ended. `returned` has the stakes that were still on the felt."""

    when: str
    rolls: int
    buy_in: int
    total: BetTotal
    account: Account
    returned: Mapping[str, int]

    @property
    def where(self) -> str:
        """The name of the casino, or of each if it changed."""
        return listed(dict.fromkeys(casino.title for casino in self.account.casinos))

    @property
    def heading(self) -> str:
        """The visit in one line of a list."""
        return f"{self.when}, {money(self.total.net, sign=True)}"

    def was_at(self, casino: Casino) -> bool:
        """Say whether the whole visit was played under this casino's rules."""
        return all(each.rules == casino.rules for each in self.account.casinos)

    def report(self) -> Report:
        """Return the time played, the result beside the expected one, and what each bet cost."""
        wagered, net, expected = self.total
        figures = [
            Figure("hours", "Time played", TIME, self.account.seconds / 3600, leads=True),
            Figure("rolls", "Rolls", COUNT, self.rolls, leads=True),
            Figure("net", "Won or lost", NET, net, leads=True),
            Figure("expected_net", "Expected", MEAN_NET, round(expected), leads=True),
            Figure("luck", "Luck", MEAN_NET, net - round(expected), leads=True),
            Figure("buy_in", "Bought in for", MONEY, self.buy_in),
            Figure("left_with", "Left with", MONEY, self.buy_in + net),
            Figure("wagered", "Amount bet", MONEY, wagered),
        ]
        grid = Grid("bets", _COLUMNS, self._rows(), caption="What each bet cost")
        return Report("Your visit", self._terms(), [self._sentence()], figures, [grid], self._notes())

    def _terms(self) -> Terms:
        casinos = self.account.casinos
        places = ", then ".join(described(casino.rules, casino.name) for casino in casinos)
        values: dict[str, object] = {"when": self.when, "casino": self.where}
        values |= {f"rules_{at}" if at > 1 else "rules": asdict(c.rules) for at, c in enumerate(casinos, 1)}
        if self.account.loaded:
            values["loaded"] = self.account.loaded
        return Terms("; ".join([self.when, places, *self.account.loaded]), values)

    def _sentence(self) -> str:
        cost = -round(self.total.expected)
        average = f"win {money(-cost, places=2)}" if cost < 0 else f"cost {money(cost, places=2)}"
        return (
            f"You bought in for {money(self.buy_in)} and left with {money(self.buy_in + self.total.net)}. "
            f"On average, your bets {average}."
        )

    def _rows(self) -> list[tuple[str, int, int, int]]:
        """Return a row for each bet that came to anything, the dearest on average first."""
        bets = self.account.bets
        totals = [(title(name), bets[name]) for name in sorted(bets, key=lambda name: bets[name].expected)]
        rest = BetTotal(
            self.total.wagered - sum(bet.wagered for bet in bets.values()),
            self.total.net - sum(bet.net for bet in bets.values()),
            self.total.expected - sum(bet.expected for bet in bets.values()),
        )
        rows = [
            (name, bet.wagered, bet.net, round(bet.expected)) for name, bet in [*totals, (_EARLIER, rest)]
        ]
        return [row for row in rows if any(row[1:])]

    def _notes(self) -> list[str]:
        notes = [
            "Expected is what the same bets come to on average, with payouts rounded as yours were, and luck "
            "is the rest. A stake counts each time that it is decided. "
            f"Breaks of over {counted(BREAK_MINUTES, 'minute')} are not time played."
        ]
        if self.returned:
            rules = self.account.casinos[-1].rules
            notes.insert(
                0, f"Still on the felt, and handed back in full: {handed_back(self.returned, rules)}."
            )
        return notes


def colour_up(game: LiveGame, when: str) -> Visit:
    """Return the summary of a game that ends now. Its stakes come back, with any vig paid up front."""
    returned = game.seat.view.stakes
    ended = game.for_trying()
    for name in returned:
        # The net counts every stake at face value already, and lacks only the vig.
        if ended.seat.definition(name).vig_up_front:
            ended.bet(name, 0)
    tables = ended.seat.tables
    total = BetTotal(int(tables.wagered[0]), int(tables.net[0]), ended.seat.expected)
    account = ended.account if ended.account.casinos else ended.account.at(game.casino)
    return Visit(when, len(game.history), tables.buy_in, total, account, returned)
