"""Above the felt: the money, the last roll and the rolls before it."""

from PySide6.QtWidgets import QWidget

from core.table.house_rules import summary
from core.table.live_game import LiveGame
from core.table.stickman import call_of
from core.text.formatting import money
from gui.felt.dice import DiceView
from gui.table.roll_strip import RollStrip
from gui.theme import zoomed
from gui.widgets.controls import Stat, label
from gui.widgets.layout import column, row


class Scoreboard(QWidget):
    """`buttons` stand at its right, under the table's limits."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self.rail, self.on_table, self.net = Stat("Rail"), Stat("On the table"), Stat("Net")
        for stat in (self.rail, self.on_table, self.net):
            zoomed(stat.setMinimumWidth, 70)
        self.dice, self.call, self.strip, self.terms = (
            DiceView(40),
            label("", "strong"),
            RollStrip(),
            label("", "small"),
        )
        zoomed(self.dice.setFixedSize, 96, 44)
        zoomed(self.call.setMinimumWidth, 120)
        house = column(self.terms, row(*buttons, spacing=4), spacing=0)
        last = column(self.call, self.strip, spacing=1)
        self.setLayout(row(self.rail, self.on_table, self.net, self.dice, (last, 1), house, spacing=10))

    def present(self, game: LiveGame) -> None:
        """As the game stands."""
        view, last = game.seat.view, game.history[-1] if game.history else None
        self.rail.show_value(money(view.rail))
        self.on_table.show_value(money(view.on_table))
        self.net.show_net(view.net)
        self.dice.show_roll(last.record.dice if last and last.faces_known else None)
        self.call.setText(call_of(last.record, faces_known=last.faces_known) if last else "Place your bets")
        self.strip.present(game.history)
        self.terms.setText(summary(game.seat.rules))
