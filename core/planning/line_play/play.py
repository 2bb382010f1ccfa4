"""What a table of moves comes to, exactly, for a player who follows it."""

from dataclasses import dataclass

import numpy as np

from core.planning.aim import Aim
from core.planning.figures import short_of_certain
from core.planning.line_play.chain import Chain
from core.planning.line_play.chips import Chips
from core.planning.line_play.evening import Ends, ends_of, evening_chance
from core.planning.line_play.move import Move
from core.planning.line_play.moves import MoveTable
from core.planning.line_play.step import Way, ways_between
from core.sessions.exact.solver import Solution
from core.work.jobs import Job

TOO_RARE = 1e-7  # the average of nights any rarer is lost in rounding


@dataclass(frozen=True, eq=False, repr=False)
class Play:
    """A table of moves, and what following it from the aim's bankroll comes to. Money is in cents."""

    aim: Aim
    moves: MoveTable
    chance: float
    p_bust: float
    mean_rolls: float
    loss_cents: float
    failing_net: float | None  # on average over the nights that fail, unless there are next to none
    session: Solution | None = None  # an evening's every result

    @property
    def first(self) -> Move:
        """The move with which the player starts."""
        move = self.moves.move_at(self.aim.bankroll)
        assert move
        return move

    @property
    def p_failing(self) -> float:
        """The chance of falling short of the aim."""
        return _share(1 - self.chance, self.chance)


def _share(part: float, rest: float) -> float:
    """Return a chance that rounding has not made certain, given it and the chance of the opposite."""
    share = min(max(part, 0.0), 1.0)
    return short_of_certain(share) if rest > 0 else share


def _ways(chips: Chips, moves: MoveTable) -> list[Way]:
    return ways_between(chips.lines, moves.levels // chips.size, chips.bets(moves, 0), chips.playing)


def chance_of(aim: Aim, moves: MoveTable) -> Job[float]:
    """Return only the chance that these moves meet the aim, which is quicker than to `follow` them."""
    chips = Chips(aim, moves.chip)
    if aim.rolls:
        return (yield from evening_chance(chips, moves))
    chances = yield from Chain(chips, _ways(chips, moves)).chances()
    return float(chances[chips.start])


def _follow_to_the_goal(chips: Chips, moves: MoveTable) -> Job[Play]:
    ways = _ways(chips, moves)
    chain = Chain(chips, ways)
    amounts = np.arange(chips.count)
    each_game = [
        chain.after_one_game(1.0 * (amounts == chips.goal)),
        chain.after_one_game(1.0 * (amounts < chips.least)),
        chain.after_one_game(1.0 * amounts * (amounts < chips.least)),
        np.full(len(chips.playing), chips.lines[0].rolls),
        np.sum([way.chance * (chips.playing - way.ends) for way in ways], axis=0),
    ]
    totals = yield from chain.totals(each_game)
    chance, bust, left_if_bust, rolls, loss = (float(total[chips.start - chips.least]) for total in totals)
    failing_net = chips.size * (left_if_bust / bust - chips.start) if bust > TOO_RARE else None
    # Any run of games can be lost, so a goal is never certain.
    return Play(chips.aim, moves, _share(chance, 1), _share(bust, 1), rolls, chips.size * loss, failing_net)


def _as_a_session(chips: Chips, ends: Ends) -> Solution:
    """Give an evening's ends as the solver of any system would. On its own terms no bet is cut or skipped."""
    amounts = np.flatnonzero(ends.lasted + ends.broke)
    nets, chances = chips.size * (amounts - chips.start), (ends.lasted + ends.broke)[amounts]
    stakes = {"wagered": chips.size * ends.wagered, "on_felt": chips.size * ends.on_felt}
    return Solution(
        nets=nets,
        chances=chances,
        bust_chances=chances * (amounts < chips.least),
        busts=ends.busts,
        departures=ends.busts,
        bets_no_more=0.0,
        means={"gain": float(nets @ chances), "rolls": ends.rolls, "cuts": 0.0, "skips": 0.0, **stakes},
        left_out=0.0,
        idle_lines=frozenset(),
        refusals=(),
    )


def _follow_the_evening(chips: Chips, moves: MoveTable) -> Job[Play]:
    ends = yield from ends_of(chips, moves)
    amounts = np.arange(len(ends.lasted))
    nets = chips.size * (amounts - chips.start)
    chances = ends.lasted + ends.broke
    fails = ends.broke + ends.lasted * (amounts < chips.goal)
    success, failing = float(ends.lasted[chips.goal :].sum()), float(fails.sum())
    return Play(
        chips.aim,
        moves,
        chance=_share(success, failing),
        p_bust=_share(float(chances[: chips.least].sum()), float(chances[chips.least :].sum())),
        mean_rolls=ends.rolls + ends.rolls_after,
        loss_cents=-float(nets @ chances),
        failing_net=float(nets @ fails) / failing if failing > TOO_RARE else None,
        session=_as_a_session(chips, ends),
    )


def follow(aim: Aim, moves: MoveTable) -> Job[Play]:
    """Work out what these moves come to."""
    chips = Chips(aim, moves.chip)
    return _follow_the_evening(chips, moves) if aim.rolls else _follow_to_the_goal(chips, moves)
