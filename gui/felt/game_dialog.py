"""The dialog that changes the game, and shows the exact chance of winning it after every click."""

from PySide6.QtWidgets import QLabel, QWidget

from core.analysis.theory import mean_rolls
from core.game.game_rules import FEWEST_SIDES, MOST_SIDES, USUAL, GameRules, check_dice
from core.game.rules import Event, chance_of_winning
from core.text.errors import InputError
from core.text.formatting import listed, percent
from gui.felt.exact_words import exact_words
from gui.felt.roll_grid import RollGrid
from gui.widgets.announce import announce
from gui.widgets.controls import Stat, button, combo, label, show_text
from gui.widgets.dialogs import Dialog
from gui.widgets.field import captioned, error_label
from gui.widgets.layout import card, column, frame, row
from gui.workspace import Workspace

_SIDES = range(FEWEST_SIDES, MOST_SIDES + 1)
_AFTER_A_CLICK = {Event.POINT_SET: Event.NATURAL, Event.NATURAL: Event.CRAPS, Event.CRAPS: Event.POINT_SET}
_KEY = {
    Event.NATURAL: ("● Wins at once", "gain"),
    Event.CRAPS: ("■ Loses at once", "loss"),
    Event.POINT_SET: ("Sets a point", ""),
}


class GameDialog(Dialog):
    """Holds a draft of a game, which may break the rules on the way to one that does not.

    The window's game changes only when the draft is a game and the user takes it.
    """

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Change the game", 820, 500)
        self._workspace = workspace
        self._clicked: dict[int, Event] = {}  # also keeps totals that smaller dice cannot roll just now
        self.grid = RollGrid()
        self.grid.total_clicked.connect(self._turn_over)
        self.sides = combo("Sides on each die", [(str(sides), sides) for sides in _SIDES])
        self.out = combo("The out")
        self.out.setToolTip("Once there is a point, this total loses.")
        self.sides.currentIndexChanged.connect(self._change_sides)
        self.out.currentIndexChanged.connect(self._show)
        self.use_button = button("Use this game", self._confirm, "primary")
        self.use_button.setDefault(True)
        self.usual_button = button("The usual game", lambda: self._start_from(USUAL))
        body = frame(row((card(self.grid, margin=8), 1), (self._side_panel(), 1), spacing=12))
        how = label("Click a total to make it win, lose or set a point.", "muted")
        buttons = self.usual_button, None, button("Cancel", self.reject), self.use_button
        self.lay_out(body, *buttons, beside_title=[how])
        self._start_from(workspace.game)
        self.grid.setFocus()

    def _side_panel(self) -> QWidget:
        self.chance = Stat("Chance of winning", "hero")
        self.details = label("", "muted", wrap=True)
        self.error = error_label()
        self.lists: dict[Event, QLabel] = {}
        for meaning, (_, tone) in _KEY.items():
            self.lists[meaning] = label(wrap=True)
            self.lists[meaning].setProperty("tone", tone)
        self.out_words = label(wrap=True)
        rules = card(
            row((captioned(self.sides), 1), (captioned(self.out), 1)),
            *self.lists.values(),
            self.out_words,
            None,
            margin=10,
        )
        return frame(column(card(self.chance, self.details, self.error, spacing=0, margin=10), (rules, 1)))

    @property
    def _totals(self) -> range:
        return range(2, 2 * self.sides.currentData() + 1)

    def _meaning_of(self, total: int) -> Event:
        return self._clicked.get(total, Event.POINT_SET)

    def _totals_that(self, meaning: Event) -> tuple[int, ...]:
        return tuple(total for total in self._totals if self._meaning_of(total) is meaning)

    def _start_from(self, game: GameRules) -> None:
        self._clicked = {total: game.event_of(None, total) for total in game.totals}
        self.sides.blockSignals(True)
        self.sides.setCurrentIndex(self.sides.findData(game.sides))
        self.sides.blockSignals(False)
        self._list_outs(game.out)

    def _change_sides(self) -> None:
        out = self.out.currentData()
        if out not in self._totals:
            out = self.sides.currentData() + 1  # the likeliest total, as 7 is of the usual dice
            if self._meaning_of(out) is Event.POINT_SET:
                self._clicked[out] = Event.NATURAL
        self._list_outs(out)

    def _list_outs(self, chosen: int) -> None:
        self.out.blockSignals(True)
        self.out.clear()
        for total in self._totals:
            self.out.addItem(str(total), total)
        self.out.setCurrentIndex(self.out.findData(chosen))
        self.out.blockSignals(False)
        self._show()

    def _turn_over(self, total: int) -> None:
        self._clicked[total] = _AFTER_A_CLICK[self._meaning_of(total)]
        self._show()
        announce(
            self,
            f"{self.lists[self._clicked[total]].text()}. {self.error.text() or self.chance.value.text()}",
        )

    def _game(self) -> GameRules:
        """Return the draft as a game, or raise an InputError that says why it is not one."""
        game = GameRules(
            sides=self.sides.currentData(),
            wins_on=self._totals_that(Event.NATURAL),
            loses_on=self._totals_that(Event.CRAPS),
            out=self.out.currentData(),
        )
        check_dice(game, self._workspace.dice)
        return game

    def _show(self) -> None:
        self.grid.show_meanings(
            self.sides.currentData(), {total: self._meaning_of(total) for total in self._totals}
        )
        for meaning, (words, _) in _KEY.items():
            totals = self._totals_that(meaning)
            self.lists[meaning].setText(f"{words}: {listed(totals) if totals else 'none'}")
        self.out_words.setText(f"A point wins if it comes again before the out, {self.out.currentData()}.")
        try:
            game = self._game()
        except InputError as error:
            self._show_refusal(str(error))
        else:
            self._show_chance(game)

    def _show_refusal(self, cause: str) -> None:
        self.chance.show_value("No game")
        show_text(self.details, "")
        show_text(self.error, cause)
        self.use_button.setEnabled(False)

    def _show_chance(self, game: GameRules) -> None:
        dice = self._workspace.dice
        chance = chance_of_winning(None, dice, game)
        lines = [
            f"{exact_words(chance, dice)}.",
            f"A game lasts {float(mean_rolls(dice, game)):,.2f} rolls on average.",
        ]
        if not game.is_usual:
            lines.append(f"The usual game wins {percent(chance_of_winning(None, dice))}.")
        self.chance.name.setText(
            "Chance of winning" if dice.fair else "Chance of winning with the loaded dice"
        )
        self.chance.show_value(percent(chance))
        show_text(self.details, "\n".join(lines))
        show_text(self.error, "")
        self.use_button.setEnabled(True)

    def _confirm(self) -> None:
        self._workspace.use_game(self._game())
        self.accept()
