"""A result that was worked out for other terms than the window's gets a warning."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from core.game.dice import Dice
from core.game.game_rules import GameRules
from core.table.casino import Casino
from core.table.house_rules import summary
from core.text.formatting import money
from gui.widgets.controls import button, label
from gui.widgets.layout import row
from gui.workspace import Workspace

if TYPE_CHECKING:
    from core.planning.aim import Aim
    from core.sessions.setup import Setup


class DiceNote(QFrame):
    """A band that names the result's dice, game, casino or bankroll, and the window's.

    It takes no room while they agree. With `again`, it has a button that works the result out anew.
    """

    def __init__(self, workspace: Workspace, again: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._workspace = workspace
        self._dice: Dice | None = None
        self._game: GameRules | None = None
        self._terms: Setup | Aim | None = None
        self.setProperty("role", "notice")
        self.words = label("", "strong", wrap=True)
        self.again_button = button("Run again", again)
        self.setLayout(row((self.words, 1), self.again_button, margin=4))
        self.again_button.setVisible(again is not None)
        self.hide()
        workspace.dice_changed.connect(self._compare)
        workspace.game_changed.connect(self._compare)
        workspace.casino_changed.connect(self._compare)

    def show_for(self, dice: Dice | None, game: GameRules | None = None) -> None:
        """Note which dice and game made the result on show.

        With no dice there is no result.
        """
        self._dice = dice
        self._game = game
        self._terms = None
        self._compare()

    def show_for_terms(self, terms: "Setup | Aim", *, with_dice: bool = True) -> None:
        """Note which casino, bankroll and dice made the result on show. A replay's dice are its log's."""
        self._dice = terms.dice if with_dice else None
        self._game = None
        self._terms = terms
        self._compare()

    def _casinos(self, terms: "Setup | Aim") -> tuple[str, str]:
        """Name the result's casino and bankroll, and then the window's."""
        casino = self._workspace.casino
        then = (
            Casino(terms.casino, terms.rules).spoken
            if terms.casino
            else f"a table of {summary(terms.rules)},"
        )
        now = casino.spoken
        if then == now and terms.rules != casino.rules:
            then, now = f"{then} as it was,", "other rules there,"
        return f"{then} with {money(terms.bankroll)}", f"{now} with {money(self._workspace.bankroll)}"

    def _compare(self) -> None:
        then, now = [], []
        if self._dice and self._game and self._game != self._workspace.game:
            then.append(self._game.title)
            now.append(self._workspace.game.title)
        if self._terms and not self._workspace.has_casino_of(self._terms):
            its, ours = self._casinos(self._terms)
            then.append(its)
            now.append(ours)
        if self._dice and self._dice != self._workspace.dice:
            then.append(self._dice.title)
            now.append(self._workspace.dice.title)
        if then:
            joint = ", and " if self._terms else ", with "
            self.words.setText(
                f"This result is for {joint.join(then)}. The window now has {joint.join(now)}."
            )
        self.setVisible(bool(then))
