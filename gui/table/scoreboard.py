"""The scoreboard above the felt shows the money, the last roll and the rolls before it."""

from PySide6.QtWidgets import QWidget

from core.table.house_rules import summary
from core.table.live.game import LiveGame
from core.table.live.stickman import call_of
from core.text.formatting import money
from gui.felt.dice import DiceView
from gui.table.result_line import ResultLine
from gui.table.roll_strip import RollStrip
from gui.theme import zoomed
from gui.widgets.controls import Stat, label
from gui.widgets.layout import column, row


class Scoreboard(QWidget):
    """A row that shows how the game stands. `buttons` go at its right, under the limits and `switch`.

    The rail is the player's money that is not on the table.
    """

    def __init__(self, switch: QWidget, *buttons: QWidget) -> None:
        super().__init__()
        self.rail = Stat("Rail")
        self.on_table = Stat("On the table")
        self.net = Stat("Net")
        for stat in (self.rail, self.on_table, self.net):
            zoomed(stat.setMinimumWidth, 70)
        self.dice = DiceView(40)
        self.call = label("", "strong")
        self.result = ResultLine()
        self.strip = RollStrip()
        self.terms = label("", "small")
        zoomed(self.dice.setFixedSize, 96, 44)
        zoomed(self.call.setMinimumWidth, 120)
        # The lines are set tight, so that the smallest window need not scroll.
        for line in (self.call, self.result):
            zoomed(line.setFixedHeight, 16)
        house = column(row(self.terms, None, switch, spacing=4), row(*buttons, spacing=4), spacing=0)
        last = column(self.call, self.result, self.strip, spacing=0)
        self.setLayout(row(self.rail, self.on_table, self.net, self.dice, (last, 1), house, spacing=10))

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
        self.terms.setText(summary(game.seat.rules))
