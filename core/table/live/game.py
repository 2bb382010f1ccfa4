"""Run a player's game at the table: a seat, its history, undo, and what each button does."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from core.game.dice import ROLLS, Dice, Roll
from core.game.rules import points
from core.table.calls.call import EachOrTotal, Verb, Waiting
from core.table.calls.dealer import Dealer, take_all_odds
from core.table.calls.grammar import answered, calls_in
from core.table.calls.preview import changes_between, did, would_do
from core.table.calls.repeating import repeat_bets, same_bet
from core.table.casino import Casino
from core.table.compiled_bets import compile_bets
from core.table.definition import spoken, title
from core.table.engine import Tables
from core.table.house_rules import UNNAMED, HouseRules, summary
from core.table.live.account import Account
from core.table.live.chips import BUY_IN, stake_with_chip, stake_without_chip
from core.table.live.history import Entry, History
from core.table.names import IllegalBet
from core.table.record import BetResult, RollRecord, View
from core.table.seat import LANE, Seat
from core.text.errors import InputError
from core.text.formatting import DOLLAR, listed

_ROLLS_UNDONE = 100


class _BeforeRoll(NamedTuple):
    """How things stood before a typed roll, kept so that the roll can be undone."""

    tables: Tables
    last_bets: dict[str, int]
    undo: list[Tables]
    account: Account


class LiveGame:
    """One player's game. Each method that changes the bets is one step of undo.

    Money is in cents. `tables.only(LANE)` makes a copy of the player's table, and undo puts such a copy back.
    """

    def __init__(self, seat: Seat | None = None, casino_name: str = UNNAMED) -> None:
        self.seat = seat or Seat(HouseRules(), BUY_IN)
        self.casino_name = casino_name
        self.history = History()
        self.account = Account()
        self.last_bets: dict[str, int] = {}
        self.dealer_said = ""  # what the last call did, until anything else changes
        self._waiting: Waiting | None = None
        self._last_roll: RollRecord | None = None
        self._undo: list[Tables] = []
        self._typed_rolls: list[_BeforeRoll] = []

    @property
    def casino(self) -> Casino:
        """The casino whose rules the game is played under."""
        return Casino(self.casino_name, self.seat.rules)

    @property
    def has_been_played(self) -> bool:
        """Whether the dice have been thrown. The seat still shows it if the history has been lost."""
        return bool(self.history or self.seat.tables.wagered[0] or self.seat.point)

    @property
    def can_undo(self) -> bool:
        """Whether there is a change of bets, or a typed roll, to take back."""
        return bool(self._undo or self._typed_rolls)

    @property
    def broke(self) -> bool:
        """Whether the player has nothing on the table, and less than the minimum in the rail."""
        tables = self.seat.tables
        return bool(tables.rail[0] < DOLLAR * tables.rules.minimum and not tables.on_table[0])

    @contextmanager
    def _undoable(self) -> Iterator[None]:
        """Make all that is done inside one step of undo, and put the table back if any of it is refused."""
        before = self.seat.tables.only(LANE)
        steps, account = len(self._undo), self.account
        self._end_talk()
        try:
            yield
        except InputError:
            self.seat.tables, self.account = before, account
            raise
        finally:
            del self._undo[steps:]  # steps taken inside are part of this one
        after = self.seat.tables
        self.account = account.after_betting(before, after)
        if (before.stakes != after.stakes).any() or (before.calls != after.calls).any():
            self._undo.append(before)

    def _end_talk(self) -> None:
        """Forget what the dealer last said or asked, now that the table has moved on."""
        self.dealer_said = ""
        self._waiting = None

    def tell(self, text: str) -> None:
        """Carry out what a player says to the dealer, whole or not at all."""
        before = self.seat.view
        remarks = self._carry_out(text)
        self.dealer_said = " ".join([did(changes_between(before, self.seat.view)), *remarks])

    def _carry_out(self, text: str) -> list[str]:
        """Carry out each call of a text, and return the dealer's remarks on bets that he left out."""
        waiting = self._waiting
        remarks = []
        with self._undoable():
            calls = answered(waiting, text) or calls_in(text)
            for at, call in enumerate(calls):
                if call.verb is Verb.REPEAT:
                    remarks += same_bet(self.seat, self.last_bets)
                elif call.asks_for_all_odds:
                    take_all_odds(self.seat)
                else:
                    try:
                        Dealer(self.seat, self._wins(), call).carry_out()
                    except EachOrTotal:
                        self._waiting = Waiting(calls, at)
                        raise
        return remarks

    def _wins(self) -> dict[str, BetResult]:
        """Return what the last roll paid, by bet. After an undo or a restart, the history has that roll."""
        record = self._last_roll
        if not record and self.history:
            record = self.history[len(self.history) - 1].record
        if not record:
            return {}
        offered = self.seat.tables.compiled.rows
        return {won.bet: won for won in record.results if won.gain_cents > 0 and won.bet in offered}

    def proposal(self, text: str) -> str:
        """Say in plain words what the dealer would do with this call, or raise as `tell` would."""
        trial = self.for_trying()
        remarks = trial._carry_out(text)
        return " ".join([would_do(changes_between(self.seat.view, trial.seat.view)), *remarks])

    def preview(self, text: str) -> View:
        """Return the table as this call to the dealer would leave it, without changing anything."""
        trial = self.for_trying()
        trial.tell(text)
        return trial.seat.view

    def for_trying(self) -> "LiveGame":
        """Return a copy of the game on which calls and bets can be tried."""
        trial = copy.copy(self)
        trial._undo = []
        trial.seat = self.seat.copy()
        return trial

    def match(self, wanted: View) -> str:
        """Make the bets stand as the wanted ones do, as nearly as the table allows.

        Return the reason for the first stake that was refused, or an empty string.
        """
        seat = self.seat
        names = sorted({*seat.view.stakes, *wanted.stakes}, key=seat.row)
        # Stakes that fall go first, so that their money can pay for those that rise.
        names.sort(key=lambda name: wanted.stakes.get(name, 0) > seat.stake(name))
        refused = []
        with self._undoable():
            for name in names:
                cents = wanted.stakes.get(name, 0)
                if reason := seat.refusal(name, cents):
                    refused.append(reason)
                else:
                    seat.bet(name, cents)
                should_work = name not in wanted.resting
                if seat.stake(name) and name in wanted.stakes and seat.works(name) != should_work:
                    self.toggle(name)
        return refused[0] if refused else ""

    def bet(self, name: str, cents: int) -> None:
        """Make the stake on this bet exactly this many cents."""
        with self._undoable():
            self.seat.bet(name, cents)

    def add_chip(self, name: str, chip: int) -> None:
        """Add a chip to a bet."""
        self.bet(name, stake_with_chip(self.seat, name, chip))

    def take_chip(self, name: str, chip: int) -> None:
        """Take a chip off a bet."""
        self.bet(name, stake_without_chip(self.seat, name, chip))

    def toggle(self, name: str) -> None:
        """Call a working bet off, or a resting one on. Calling it back returns it to the house's custom."""
        on = not self.seat.works(name)
        usually_on = self.seat.definition(name).works(self.seat.point, None)
        with self._undoable():
            self.seat.call(name, None if on == usually_on else on)

    def undo(self) -> None:
        """Take back the last change to the bets, or if there is none since the last roll, a typed roll."""
        self._end_talk()
        if self._undo:
            self.account = self.account.after_betting(self.seat.tables, self._undo[-1])
            self.seat.tables = self._undo.pop()
        elif self._typed_rolls:
            self.seat.tables, self.last_bets, self._undo, account = self._typed_rolls.pop()
            self.account = replace(account, seconds=self.account.seconds)
            self._last_roll = None
            self.history = History(self.history.lines[:-1])
        else:
            raise IllegalBet("There is nothing to undo since the last roll.")

    def maximum_odds(self) -> None:
        """Put max odds behind every bet that can take them, or raise IllegalBet if none can be raised."""
        with self._undoable():
            take_all_odds(self.seat)

    def clear(self) -> str:
        """Take down every bet that may come down. Return a sentence naming any that stay."""
        with self._undoable():
            for name in self.seat.view.stakes:
                if not self.seat.refusal(name, 0):
                    self.seat.bet(name, 0)
        bound = self.seat.view.stakes
        return f"These stay until they are decided: {listed(map(spoken, bound))}." if bound else ""

    def repeat(self) -> None:
        """Make as many of the last roll's bets again as can be made. `dealer_said` names the others."""
        before = self.seat.view
        with self._undoable():
            left_out, refused = repeat_bets(self.seat, self.last_bets)
        if len(refused) > 1:
            refused = [f"{refused[0]} ({len(refused) - 1} more were not.)"]
        remarks = [*left_out, *refused]
        if self.seat.view != before or not remarks:
            remarks.insert(0, did(changes_between(before, self.seat.view)))
        self.dealer_said = " ".join(remarks)

    def settle(self, dice: Roll) -> RollRecord:
        """Settle the bets on a roll, without adding it to the history."""
        seat = self.seat
        travelled = seat.tables.compiled.travelled
        made = {name: cents for name, cents in seat.view.stakes.items() if name not in travelled}
        self.last_bets = made or self.last_bets
        record = seat.roll(dice)
        self._last_roll = record
        self._end_talk()
        self._undo = []
        return record

    def roll(self, dice: Roll, *, typed: bool = False, faces_known: bool = True) -> RollRecord:
        """Settle the bets on a roll and add it to the history. Only a roll that was typed can be undone."""
        seat = self.seat
        before = _BeforeRoll(seat.tables.only(LANE), self.last_bets, self._undo, self.account)
        self._typed_rolls = [*self._typed_rolls[-_ROLLS_UNDONE:], before] if typed else []
        record = self.settle(dice)
        loaded = "" if typed else seat.dice.warning
        self.account = self.account.after_roll(before.tables, dice, self.casino, loaded)
        self.history.add(Entry(record, int(seat.tables.net[0]), seat.expected, faces_known, loaded))
        return record

    def stand_in(self, total: int) -> Roll:
        """Return some roll with this total, or raise InputError if a working bet depends on the faces."""
        rolls = [roll for roll in ROLLS if roll.total == total]
        for name in self.seat.view.stakes:
            bet = self.seat.definition(name)
            if self.seat.works(name) and len({bet.decide(self.seat.point, roll) for roll in rolls}) > 1:
                raise InputError(f"{title(name)} depends on the faces, so type both, like {rolls[0]}.")
        return rolls[0]

    def change_dice(self, dice: Dice) -> None:
        """Play on with other dice. The bets stay as they are, and their chances are worked out again."""
        self.seat.tables.compiled = compile_bets(self.seat.rules, None, dice)
        self._forget_undo()

    def _forget_undo(self) -> None:
        self._undo, self._typed_rolls = [], []

    def buy_in(self, cents: int) -> None:
        """Add chips to the rail. The net stays as it is."""
        self.seat.tables.rail += cents
        self.seat.tables.buy_in += cents
        self._forget_undo()

    def _wait_for(self, casino: Casino) -> str:
        """Say what must happen before the game can take this casino's rules, or return no text."""
        if casino.rules == self.seat.rules:
            return ""
        if self.seat.view.stakes:
            return "the felt is clear"
        if self.seat.point not in (None, *points(crapless=casino.rules.crapless)):
            return f"the point of {self.seat.point} is decided"
        return ""

    def waiting_words(self, casino: Casino) -> str:
        """Say why the game is not yet under this casino's rules, or return no text if it is."""
        wait = self._wait_for(casino)
        if not wait:
            return ""
        old = summary(self.seat.rules)
        return f"This game keeps its rules ({old}) until {wait}. Then it takes those of {casino.spoken}."

    def move_to(self, casino: Casino) -> None:
        """Play on at this casino with the same money and point, unless there is something to wait for."""
        if self._wait_for(casino):
            return
        self.casino_name = casino.name
        if casino.rules != self.seat.rules:
            self._change_rules(casino.rules)

    def _change_rules(self, rules: HouseRules) -> None:
        old = self.seat.tables
        self.seat = Seat(rules, old.buy_in, self.seat.dice)
        for name in ("rail", "point", "new_shooter", "after_seven", "shooters", "wagered", "luck"):
            setattr(self.seat.tables, name, getattr(old, name))
        offered = self.seat.tables.compiled.rows
        self.last_bets = {name: cents for name, cents in self.last_bets.items() if name in offered}
        self._end_talk()
        self._forget_undo()
