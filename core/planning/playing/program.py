"""The program that makes the bets of any table of moves."""

import numpy as np

from core.planning.line_play.move import Move
from core.planning.line_play.moves import LINE_BETS
from core.planning.playing.packed import FIRST_ODDS, IS_DONT, STAKE, PackedMoves, UnpackedMoves
from core.sessions.state import SessionState
from core.stats.arrays import Array
from core.strategy.playing import player
from core.strategy.playing.betting import make_stake
from core.strategy.playing.playable import Playable
from core.strategy.playing.scope import Scope
from core.table.bets import bets_of
from core.table.compiled_bets import OFF, POINT_SLOTS
from core.table.engine import Settled
from core.table.house_rules import HouseRules
from core.table.names import not_offered
from core.text.errors import InputError

# The lines of the system's text that say how to bet and when to leave.
_BETTING = player.Place(2)
_LEAVING = player.Place(3)


class PlanProgram(Playable):
    """Looks up each session's money and rolls played, and makes the move that it finds.

    The money counts the stakes on the table, so it stays the same until a game is decided. With no clock, the
    odds can therefore be looked up before any roll. An evening makes them as soon as the point is set, while
    the roll on which the game began is still known.
    """

    def __init__(self, moves: PackedMoves, rules: HouseRules, rolls_gone: int) -> None:
        super().__init__()
        self._goal, self._rolls, self._points = moves.goal, moves.rolls, moves.points
        self._rolls_gone = rolls_gone
        self._moves = UnpackedMoves(moves)
        self._odds_part = np.zeros(POINT_SLOTS, np.intp)  # by point
        self._odds_part[list(moves.points)] = FIRST_ODDS + np.arange(len(moves.points))

        sides = self._moves.columns[IS_DONT]
        self._line_bets = {side: bet for side, bet in enumerate(LINE_BETS) if (sides == side).any()}
        line_bets = self._line_bets.values()
        for bet in line_bets:
            if bet not in bets_of(rules):
                raise InputError(not_offered(bet, rules))
        self.bets = frozenset([*line_bets, *(f"{bet} odds" for bet in line_bets)])
        self.slots = 0
        self.faces = ""
        self.remembered = frozenset({"net", "rolls"} if self._rolls else {"net"})

    def idle_lines(self) -> frozenset[int]:
        """Return no lines: a plan is not expected to use all of its moves."""
        return frozenset()

    def start(self, scope: Scope) -> None:
        """Set the sessions' count of rolls to the part of the evening that has already gone."""
        scope.player.rolls[scope.lanes] = self._rolls_gone

    def before_roll(self, scope: Scope) -> None:
        """Leave if the play is over, and otherwise make the line bet at a come-out."""
        going_on = ~self._leave_if_over(scope)
        on_come_out = scope.read(scope.player.tables.point) == OFF
        if starting := scope.where(going_on & on_come_out):
            self._start_game(starting)
        if not self._rolls and (backing := scope.where(going_on & ~on_come_out)):
            self._make_odds(backing, backing.read(scope.player.rolls))

    def after_roll(self, scope: Scope, settled: Settled, playing: Array) -> None:
        """In an evening, make the odds where this roll set a point, and leave once the time is up."""
        if not self._rolls:
            return
        point_was_set = (scope.read(settled.point) == OFF) & (scope.read(scope.player.tables.point) != OFF)
        if backing := scope.where(point_was_set):
            self._make_odds(backing, backing.read(scope.player.rolls) - 1)
        self._leave_if_over(scope)

    def _leave_if_over(self, scope: Scope) -> Array:
        """End the sessions whose play is over, and return a mask of them. A game under way is played out."""
        if self._rolls:
            is_over: Array = scope.read(scope.player.rolls) >= self._rolls
        else:
            cents = self._money(scope)
            is_over = (cents >= self._goal) | (cents < self._moves.least)
        scope.player.leaving[scope.lanes[is_over]] = True
        if scope.player.moves is not None and is_over.any():
            scope.player.moves.append(player.Move(_LEAVING, player.Deed.LEAVE))
        return is_over

    def _money(self, scope: Scope) -> Array:
        scope.reads_money()
        return scope.read(scope.player.money)

    def _start_game(self, scope: Scope) -> None:
        """Make the line bet. A session with too little for it is bust."""
        cents = self._money(scope)
        moves = self._moves.at(scope.read(scope.player.rolls), cents)
        scope.player.short[scope.lanes[cents < self._moves.least]] = True
        if scope.player.moves is not None and moves[STAKE, 0]:
            self._tell(scope.player.moves, int(cents[0]), moves[:, 0].tolist())
        self._take_down_other_side(scope, moves)
        self._stake(scope, "", moves, moves[STAKE])
        if self._rolls:
            self._stay_for_the_last_odds(scope, self._rolls)

    def _tell(self, told: list[player.Move], cents: int, parts: list[int]) -> None:
        """Give a person who is watching the whole game's move, in dollars."""
        odds = dict(zip(self._points, parts[FIRST_ODDS:], strict=True))
        move = Move(cents, LINE_BETS[parts[IS_DONT]], parts[STAKE], odds)
        told.append(player.Move(_BETTING, player.Deed.PLAN, words=str(move)))

    def _make_odds(self, scope: Scope, rolls_played: Array) -> None:
        """Make the odds of games that started after this many rolls."""
        moves = self._moves.at(rolls_played, self._money(scope))
        parts = self._odds_part.take(scope.read(scope.player.tables.point))
        odds = moves[parts, np.arange(len(parts))]
        # A crapless table has points for which a plan made at another table has no odds.
        self._stake(scope, " odds", moves, np.where(parts >= FIRST_ODDS, odds, 0))

    def _take_down_other_side(self, scope: Scope, moves: Array) -> None:
        """Take down a line bet that still stands, as don't pass does after a push, on a change of side."""
        tables = scope.player.tables
        for side, bet in self._line_bets.items():
            row = tables.compiled.rows[bet]
            lanes = scope.lanes[(moves[IS_DONT] != side) & (scope.read(tables.stakes[row]) > 0)]
            if lanes.size:
                nothing = np.zeros(len(lanes), np.int64)
                make_stake(scope.player, row, lanes, nothing, _BETTING, self.refused)

    def _stake(self, scope: Scope, suffix: str, moves: Array, cents: Array) -> None:
        """Stake these amounts on each move's line bet, or with the suffix ' odds' on its odds."""
        for side, bet in self._line_bets.items():
            chosen = (moves[STAKE] > 0) & (moves[IS_DONT] == side)
            if chosen.any():
                row = scope.player.tables.compiled.rows[bet + suffix]
                make_stake(scope.player, row, scope.lanes[chosen], cents[chosen], _BETTING, self.refused)

    def _stay_for_the_last_odds(self, scope: Scope, rolls: int) -> None:
        """Keep the session open for a game that starts on the evening's last roll.

        A session's rules stop with its last roll, but the plan counts on the odds of that game as of any
        other. `after_roll` makes them, and then ends the session itself.
        """
        state = scope.player
        assert isinstance(state, SessionState)
        state.last_roll[scope.lanes[scope.read(state.rolls) == rolls - 1]] = False
