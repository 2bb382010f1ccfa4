"""The scoreboard above the felt shows the money, the last roll and the rolls before it."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from core.table.live.game import LiveGame
from core.table.live.stickman import call_of
from core.text.formatting import money
from gui.felt.dice import DiceView
from gui.table.result_line import ResultLine
from gui.table.roll_strip import RollStrip
from gui.theme import theme, zoomed
from gui.widgets.controls import Stat, label, restyle
from gui.widgets.layout import column, row


class _Sizes(NamedTuple):
    """Lengths in pixels, and the roles that give the type its size."""

    dice: tuple[int, int]
    strip_height: int
    money_gap: int
    call: str
    result: str
    money: str


_TIGHT = _Sizes((96, 44), 19, 10, call="strong", result="", money="figure")
_ROOMY = _Sizes((170, 78), 24, 24, call="title", result="heading", money="hero")


class Scoreboard(QWidget):
    """A row that shows how the game stands. `corner` goes at its right.

    The rail is the player's money that is not on the table.
    """

    def __init__(self, corner: QWidget) -> None:
        super().__init__()
        self.rail = Stat("Your rail")
        self.on_table = Stat("On the table")
        self.net = Stat("Net")
        self.dice = DiceView(40)
        self.call = label("", "strong")
        self.result = ResultLine()
        self.strip = RollStrip()
        zoomed(self.call.setMinimumWidth, 215)
        last = column(self.call, self.result, self.strip, spacing=0)
        self._money = row(self.rail, self.on_table, self.net)
        self.setLayout(row(self._money, (row(self.dice, (last, 1), spacing=10), 1), corner, spacing=10))
        self.fit(roomy=False)

    def fit(self, *, roomy: bool) -> None:
        """Enlarge the dice, the call and the money in a roomy window. In another, the felt comes first."""
        sizes = _ROOMY if roomy else _TIGHT
        self.dice.setFixedSize(*map(theme.px, sizes.dice))
        self.strip.setFixedHeight(theme.px(sizes.strip_height))
        self._money.setSpacing(theme.px(sizes.money_gap))
        restyle(self.call, "role", sizes.call)
        restyle(self.result, "role", sizes.result)
        for stat in (self.rail, self.on_table, self.net):
            restyle(stat.value, "role", sizes.money)

    def present(self, game: LiveGame) -> None:
        """Show the game as it stands. The dice are not drawn for a roll that was typed as a total."""
        view = game.seat.view
        last = game.history[-1] if game.history else None
        self.rail.show_value(money(view.rail))
        self.on_table.show_value(money(view.on_table))
        self.net.show_net(view.net)
        self.dice.show_roll(last.record.dice if last and last.faces_known else None)
        self.call.setText(call_of(last.record, faces_known=last.faces_known) if last else "Place your bets")
        self.result.present(last.record if last else None)
        self.strip.present(game.history)
