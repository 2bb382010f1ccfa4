"""Play an evening's plan as a system, so that it can be watched, compared and practised like any other."""

from dataclasses import dataclass, field, replace

import numpy as np

from core.planning.best.evening.packed_moves import (
    FIRST_ODDS,
    IS_DONT,
    KIND,
    STAKE,
    PackedMoves,
    UnpackedMoves,
)
from core.planning.best.evening.plan import KINDS, NO_BET, Evening
from core.sessions.state import SessionState
from core.stats.arrays import Array
from core.strategy.playing.betting import make_stake
from core.strategy.playing.playable import Playable
from core.strategy.playing.player import Move
from core.strategy.playing.scope import Scope
from core.strategy.system import System
from core.table.bets import bets_of
from core.table.compiled_bets import OFF, POINT_SLOTS
from core.table.engine import Settled
from core.table.house_rules import HouseRules
from core.table.names import not_offered
from core.text.errors import InputError
from core.text.formatting import DOLLAR, counted, money

_LINE_BETS = ("pass", "dont pass")  # indexed by a move's IS_DONT

# The moves are too many to list, so the system's text has two lines of heading, a line for each of KINDS,
# and a line for leaving. Those are what a watcher and the quiz quote as the reason for a bet.
_FIRST_KIND_LINE = 3
_LEAVING_LINE = _FIRST_KIND_LINE + len(KINDS)


class _EveningProgram(Playable):
    """Looks up each session's money and rolls played, and makes the move that it finds.

    The line bet is made before a come-out roll. Its odds are made as soon as that roll has set a point,
    while the money and the roll on which the game began are still known.
    """

    def __init__(self, moves: PackedMoves, rules: HouseRules, rolls_gone: int) -> None:
        super().__init__()
        self._rolls_gone = rolls_gone
        self._rolls = moves.rolls
        self._moves = UnpackedMoves(moves)
        self._odds_part = np.zeros(POINT_SLOTS, np.intp)  # by point
        self._odds_part[list(moves.points)] = FIRST_ODDS + np.arange(len(moves.points))

        sides = self._moves.of_runs[IS_DONT, self._moves.of_runs[KIND] != NO_BET]
        self._line_bets = {side: bet for side, bet in enumerate(_LINE_BETS) if (sides == side).any()}
        line_bets = self._line_bets.values()
        for bet in line_bets:
            if bet not in bets_of(rules):
                raise InputError(not_offered(bet, rules))
        self.bets = frozenset([*line_bets, *(f"{bet} odds" for bet in line_bets)])
        self.slots = 0
        self.faces = ""
        self.remembered = frozenset({"net", "rolls"})

    def idle_lines(self) -> frozenset[int]:
        """Return no lines: a plan is not expected to use all of its moves."""
        return frozenset()

    def start(self, scope: Scope) -> None:
        """Set the sessions' count of rolls to the part of the evening that has already gone."""
        scope.player.rolls[scope.lanes] = self._rolls_gone

    def before_roll(self, scope: Scope) -> None:
        """Make the line bet at a come-out. A session with too little for it is bust."""
        player = scope.player
        self._leave_if_time_is_up(scope)
        on_come_out = scope.read(player.tables.point) == OFF
        starting = scope.where(on_come_out & (scope.read(player.rolls) < self._rolls))
        if not starting:
            return
        moves = self._moves_for(starting, starting.read(player.rolls))
        player.short[starting.lanes[moves[KIND] == NO_BET]] = True
        self._take_down_other_side(starting, moves)
        self._stake(starting, "", moves, moves[STAKE])
        self._stay_for_the_last_odds(starting)

    def after_roll(self, scope: Scope, settled: Settled, playing: Array) -> None:
        """Make the odds where this roll set a point, and leave once the time is up."""
        player = scope.player
        point_was_set = (scope.read(settled.point) == OFF) & (scope.read(player.tables.point) != OFF)
        if backing := scope.where(point_was_set):
            moves = self._moves_for(backing, backing.read(player.rolls) - 1)
            parts = self._odds_part.take(backing.read(player.tables.point))
            odds = moves[parts, np.arange(len(parts))]
            # A crapless table has points for which a plan made at another table has no odds.
            self._stake(backing, " odds", moves, np.where(parts >= FIRST_ODDS, odds, 0))
        self._leave_if_time_is_up(scope)

    def _moves_for(self, scope: Scope, rolls_played: Array) -> Array:
        """Return the move of each session in the scope, as a column, for a game that starts then."""
        scope.reads_money()
        return self._moves.at(rolls_played, scope.read(scope.player.money))

    def _take_down_other_side(self, scope: Scope, moves: Array) -> None:
        """Take down a line bet that still stands, as don't pass does after a push, on a change of side."""
        tables = scope.player.tables
        for side, bet in self._line_bets.items():
            row = tables.compiled.rows[bet]
            unwanted = (moves[IS_DONT] != side) & (scope.read(tables.stakes[row]) > 0)
            if unwanted.any():
                lanes = scope.lanes[unwanted]
                line = _FIRST_KIND_LINE + int(moves[KIND][unwanted][0])
                make_stake(scope.player, row, lanes, np.zeros(len(lanes), np.int64), line, self.refused)

    def _stake(self, scope: Scope, suffix: str, moves: Array, dollars: Array) -> None:
        """Stake these amounts on each move's line bet, or with the suffix ' odds' on its odds."""
        for side, bet in self._line_bets.items():
            chosen = (moves[KIND] != NO_BET) & (moves[IS_DONT] == side)
            if chosen.any():
                row = scope.player.tables.compiled.rows[bet + suffix]
                line = _FIRST_KIND_LINE + int(moves[KIND][chosen][0])
                stakes = DOLLAR * dollars[chosen]
                make_stake(scope.player, row, scope.lanes[chosen], stakes, line, self.refused)

    def _stay_for_the_last_odds(self, scope: Scope) -> None:
        """Keep the session open for a game that starts on the evening's last roll.

        A session's rules stop with its last roll, but the plan counts on the odds of that game as of any
        other. `after_roll` makes them, and then ends the session itself.
        """
        state = scope.player
        assert isinstance(state, SessionState)
        state.last_roll[scope.lanes[scope.read(state.rolls) == self._rolls - 1]] = False

    def _leave_if_time_is_up(self, scope: Scope) -> None:
        """End the sessions that have had all of the evening's rolls. A game under way is played out."""
        player = scope.player
        lanes = scope.lanes[scope.read(player.rolls) >= self._rolls]
        player.leaving[lanes] = True
        if lanes.size and player.moves is not None:
            player.moves.append(Move(_LEAVING_LINE, "Left the table"))


@dataclass(frozen=True)
class EveningSystem(System):
    """A system that plays an evening's moves. Its text only describes them, so it cannot be edited."""

    moves: PackedMoves = field(kw_only=True, repr=False)
    # It is the same system when it is taken up part of the way through the evening.
    rolls_gone: int = field(default=0, kw_only=True, compare=False)

    in_the_language = False

    def program(self, rules: HouseRules) -> Playable:
        """Return a program that plays the evening under these house rules."""
        return _EveningProgram(self.moves, rules, self.rolls_gone)

    def after(self, rolls: int) -> "EveningSystem":
        """Return the system that carries on this evening once it has played this many rolls."""
        return replace(self, rolls_gone=self.rolls_gone + rolls)

    def time_left(self, rolls_played: int) -> str:
        """Say how much of the evening remains, which a player must know to choose the bet."""
        left = self.moves.rolls - self.rolls_gone - rolls_played
        if left <= 0:
            return "The evening's time is up."
        return f"{left:,} of {counted(self.moves.rolls, 'roll')} left."


def evening_system(name: str, description: str, moves: PackedMoves) -> EveningSystem:
    """Return the system that makes these moves."""
    lines = [
        f"# {description}",
        "# Each bet is read from the plan's map, by the money in hand and the time left.",
        *(f"where the map says '{kind}': make the bet that it gives" for kind in KINDS),
        f"after {counted(moves.rolls, 'roll')}: play out the last game, and leave",
    ]
    return EveningSystem("plan", name, description, "\n".join(lines), (), moves=moves)


def system_for_evening(evening: Evening) -> EveningSystem:
    """Return a system that makes a solved evening's moves."""
    aim = evening.aim
    moves = PackedMoves.of(evening)
    if aim.only_to_last:
        name = f"Best play to last {aim.length}"
    else:
        name = f"Best play to {money(aim.goal)} in {aim.length}"
    if not aim.dice.fair:
        name += " with loaded dice"
    return evening_system(name, f"The best line bet and odds for the money and the time left: {aim}.", moves)
