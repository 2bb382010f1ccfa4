"""The player's clicks and keys become bets and rolls here."""

from collections.abc import Callable
from dataclasses import dataclass

from core.game.dice import Roll
from core.rolls.by_hand import parse_throw
from core.table.calls.call import Question
from core.table.live.game import LiveGame
from core.table.live.roll_words import announcement
from core.table.record import RollRecord
from core.text.errors import InputError
from core.text.parsing import parse_dollars
from gui.felt.felt import Felt
from gui.felt.sound import chips_set_down, dice_set_down
from gui.sound.speaker import speaker
from gui.table.call_buttons import CallButtons
from gui.table.call_line import CallLine
from gui.table.controls import Controls
from gui.table.motion import Motion
from gui.table.notes import Notes
from gui.table.practice import Practice
from gui.widgets.announce import announce
from gui.workspace import Workspace

_TOTALS_THAT_LOOK_LIKE_FACES = (11, 12)  # whoever types these may mean 1-1 or 1-2
_PAID_AFTER_MS = 150


def _sound_at_once(record: RollRecord) -> None:
    """Sound a roll that is not acted out: the dice, and then the chips if any money changed hands."""
    speaker.play(dice_set_down())
    if any(result.gain_cents for result in record.results):
        speaker.play(chips_set_down(_PAID_AFTER_MS))


@dataclass(eq=False)
class Moves:
    """Carries out each bet and each roll that the player or the autopilot asks for.

    `game` returns the game in play, which a new game replaces. `changed` is called after every move, to
    save the game and show it. `last_roll` is kept for the felt to show, until the player's next move.
    `animated` says whether the player wants `motion` to act out the rolls that they throw.
    """

    game: Callable[[], LiveGame]
    changed: Callable[[], None]
    workspace: Workspace
    felt: Felt
    controls: Controls
    calls: CallLine
    call_buttons: CallButtons
    practice: Practice
    notes: Notes
    motion: Motion
    animated: Callable[[], bool]
    last_roll: RollRecord | None = None

    def connect(self) -> None:
        """Connect each control to the move that it asks for."""
        felt, controls = self.felt, self.controls
        felt.added.connect(self._add_to_spot)
        felt.taken.connect(lambda name: self.make(self.game().take_chip, name, controls.chip()))
        felt.emptied.connect(lambda name: self.make(self.game().bet, name, 0))
        felt.typed.connect(self._begin_amount)
        for toggled in (felt.toggled, self.call_buttons.toggled):
            toggled.connect(lambda name: self.make(self.game().toggle, name))
        controls.amount.returnPressed.connect(lambda: self._bet_typed_amount(self.notes.spot))
        controls.undo_button.clicked.connect(self._undo)
        controls.repeat_button.clicked.connect(self._repeat)
        controls.odds_max_button.clicked.connect(lambda: self.make(self.game().maximum_odds))
        controls.clear_button.clicked.connect(lambda: self.make(self.game().clear))
        controls.by_hand.returnPressed.connect(self._roll_typed_dice)
        controls.roll_button.clicked.connect(self.roll)
        self.calls.said.connect(self._tell_dealer)
        self.call_buttons.said.connect(self._tell_dealer)
        self.calls.undo_asked.connect(self._undo)
        self.calls.roll_asked.connect(self.roll)
        self.practice.followed.connect(self.follow_coach)
        self.practice.due.connect(self._play_autopilot_turn)

    def make(self, move: Callable[..., str | None], *arguments: object) -> bool:
        """Stop the autopilot and make a move. If the house refuses it, say why and return False."""
        self.practice.hand_back()
        stakes = self.game().seat.view.stakes
        try:
            remark = move(*arguments)
        except Question as question:
            self.notes.warn(str(question))
            return False
        except InputError as error:
            self.notes.warn(f"Not allowed: {error}", refused=True)
            return False
        self.last_roll = None
        if self.game().seat.view.stakes != stakes:
            speaker.play(chips_set_down())
        self.changed()
        if remark:
            self.notes.warn(remark)
        return True

    def _add_to_spot(self, name: str) -> None:
        """Bet the typed amount if there is one, or else add the chosen chip."""
        if self.controls.amount.text().strip():
            self._bet_typed_amount(name)
        else:
            self.make(self.game().add_chip, name, self.controls.chip())

    def _begin_amount(self, digit: str) -> None:
        """Carry a digit that was typed on the felt into the box for an amount."""
        self.controls.amount.setFocus()
        self.controls.amount.setText(digit)

    def _bet_typed_amount(self, name: str) -> None:
        typed = self.controls.amount.text()
        if self.make(lambda: self.game().bet(name, parse_dollars(typed, "stake"))):
            self.controls.amount.clear()
            self.felt.setFocus()

    def _tell_dealer(self, call: str) -> None:
        self.calls.answered(self.make(self.game().tell, call))

    def _repeat(self) -> None:
        self.calls.line.clear()  # or the proposal for a typed call would hide what the dealer left out
        self.make(self.game().repeat)

    def _undo(self) -> None:
        self.make(self._take_back)

    def _take_back(self) -> None:
        """Take back the last move. If it was a roll, the coach steps back too, or else starts afresh."""
        game = self.game()
        rolls_before = len(game.history)
        coach = self.practice.coach
        game.undo()
        if coach and len(game.history) < rolls_before and not coach.undo():
            self.practice.restart()

    def follow_coach(self) -> None:
        """Place the bets that the coached system wants, unless a quiz hides them."""
        if wanted := self.practice.ghosts:
            self.make(self.game().match, wanted)

    def _play_autopilot_turn(self) -> None:
        """Place the system's bets and roll. Stop instead if the felt is out of view or the money is gone."""
        if self.practice.coach and self.felt.isVisible() and not self.game().broke:
            self.game().match(self.practice.coach.wanted)
            self._throw_dice()
        else:
            self.practice.hand_back()

    def roll(self) -> None:
        """Play the roll that the player has typed, or throw the dice if there is none."""
        self.practice.hand_back()
        if self.controls.by_hand.text().strip():
            self._roll_typed_dice()
        elif self.animated() and self.felt.isVisible():
            self._throw_across_felt()
        else:
            _sound_at_once(self._throw_dice())

    def _throw_across_felt(self) -> None:
        """Settle and save a roll out of sight, and then act it out."""
        seat = self.game().seat
        self.motion.freeze(seat)
        record = self._throw_dice()
        if self.game().seat is seat:
            self.motion.play(record, seat)
        else:  # the roll cleared the felt, and another casino's has been laid
            _sound_at_once(record)

    def _throw_dice(self) -> RollRecord:
        return self._settle(self.workspace.shooter.throw(self.game().seat.point))

    def _roll_typed_dice(self) -> None:
        """Play a roll that was typed as two faces, or as a total for which the game picks faces."""
        coach = self.practice.coach
        self.practice.hand_back()
        try:
            typed = parse_throw(self.controls.by_hand.text())
            if coach and coach.needs_faces and not isinstance(typed, Roll):
                raise InputError(f"{coach.system.name} depends on the faces, so type both.")
            dice = typed if isinstance(typed, Roll) else self.game().stand_in(typed)
        except InputError as error:
            self.notes.warn(str(error), refused=True)
            return
        self.controls.by_hand.clear()
        self._settle(dice, typed=True, faces_known=isinstance(typed, Roll))
        if typed in _TOTALS_THAT_LOOK_LIKE_FACES:
            self.notes.warn(
                f"Read as a total of {typed}. For two faces, undo it and put a dash between them."
            )

    def _settle(self, dice: Roll, *, typed: bool = False, faces_known: bool = True) -> RollRecord:
        """Settle the bets on this roll, let the coach score the player, and announce the result."""
        before = self.game().seat.copy()
        record = self.game().roll(dice, typed=typed, faces_known=faces_known)
        self.last_roll = record
        self.practice.after_roll(before, record)
        self.changed()
        announce(self.felt, announcement(record, faces_known=faces_known))
        return record
