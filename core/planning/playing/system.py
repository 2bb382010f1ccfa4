"""The system that plays the best play or a pocket rule, and the word 'plan' as the name of a system."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.planning.aim import Aim, aim_of
from core.planning.best.plan import Plan
from core.planning.best.solver import best_plan
from core.planning.line_play.play import Play
from core.planning.playing.evening_setup import EveningSetup, evening_setup
from core.planning.playing.packed import PackedMoves
from core.planning.playing.program import PlanProgram
from core.planning.pocket_rule.rule import PocketRule
from core.sessions.exact.solver import Solution, SolvedAhead
from core.sessions.setup import PARSERS, Setup, setup_of
from core.strategy.finding import find_system
from core.strategy.playing.playable import Playable
from core.strategy.system import System
from core.table.house_rules import HouseRules
from core.text.errors import InputError
from core.text.formatting import counted, dollars, money
from core.work.jobs import finish

Name = str | os.PathLike[str] | Plan


@dataclass(frozen=True)
class PlanSystem(SolvedAhead):
    """A system that plays a table of moves. Its text only describes them, so it cannot be edited."""

    moves: PackedMoves = field(kw_only=True, repr=False)
    # It is the same system when it is taken up part of the way through an evening.
    rolls_gone: int = field(default=0, kw_only=True, compare=False)
    # An evening's own terms, and how it ends on them. A plan that was stored no longer knows.
    solved: tuple[Aim, Solution] | None = field(default=None, kw_only=True, compare=False, repr=False)

    in_the_language = False

    def program(self, rules: HouseRules) -> Playable:
        """Return a program that makes the moves under these house rules."""
        return PlanProgram(self.moves, rules, self.rolls_gone)

    def solution_for(self, setup: Setup) -> Solution | None:
        """Return how an evening ends, if the setup is the very one that it was planned for."""
        if not self.solved or setup.stops or self.rolls_gone:
            return None
        aim, solution = self.solved
        own_terms = aim.rules, aim.dice, aim.bankroll, aim.rolls
        return solution if own_terms == (setup.rules, setup.dice, setup.bankroll, setup.rolls) else None

    def after(self, rolls: int) -> "PlanSystem":
        """Return the system that carries on once this one has played this many rolls."""
        return replace(self, rolls_gone=self.rolls_gone + rolls)

    def time_left(self, rolls_played: int) -> str:
        """Say how much of an evening remains, which a player must know to choose the bet. A goal has none."""
        if not self.moves.rolls:
            return ""
        left = self.moves.rolls - self.rolls_gone - rolls_played
        if left <= 0:
            return "The evening's time is up."
        return f"{left:,} of {counted(self.moves.rolls, 'roll')} left."


def plan_system(name: str, description: str, moves: PackedMoves, reasons: Sequence[str] = ()) -> PlanSystem:
    """Return the system that makes these moves.

    The first of the `reasons` is quoted for each bet, and the text goes on with any others. With none, the
    moves are taken to be the best play's.
    """
    if moves.rolls:
        best = "Make the bet with the best chance for your money and the time left."
        leaving = f"After {counted(moves.rolls, 'roll')}, play out the last game and leave."
    else:
        best = "Make the bet with the best chance for your money."
        leaving = f"Leave with {money(moves.goal)}, or with too little to bet."
    betting, *more = reasons or [best]
    # A worker knows a system by its text, so plans that differ must not share one.
    lines = [f"# {description}", betting, leaving, *more, f"# Moves no. {moves.checksum}"]
    return PlanSystem("plan", name, description, "\n".join(lines), (), moves=moves)


def _name(kind: str, aim: Aim) -> str:
    """Name a way to play by its aim, as in 'Best play to $400 in 3 hours'."""
    if aim.only_to_last:
        name = f"{kind} to last {aim.length}"
    elif aim.rolls:
        name = f"{kind} to {money(aim.goal)} in {aim.length}"
    else:
        name = f"{kind} to {money(aim.goal)}"
    return name if aim.dice.fair else f"{name} with loaded dice"


def _playing(play: Play, name: str, description: str, reasons: Sequence[str] = ()) -> PlanSystem:
    system = plan_system(name, description, PackedMoves.of(play.moves), reasons)
    return replace(system, solved=(play.aim, play.session)) if play.session else system


def system_for(play: Play, name: str | None = None) -> PlanSystem:
    """Return a system that makes the best play's moves."""
    basis = "the money and the time left" if play.aim.rolls else "each amount of money"
    description = f"The best line bet and odds for {basis}: {play.aim}."
    return _playing(play, name or _name("Best play", play.aim), description)


def system_for_rule(rule: PocketRule) -> PlanSystem:
    """Return a system that follows a pocket rule."""
    aim = rule.play.aim
    description = f"A rule short enough to remember: {aim}."
    return _playing(rule.play, _name("Pocket rule", aim), description, [rule.summary, *rule.lines])


def means_plan(name: Name) -> bool:
    """Return whether a name is the word 'plan', with no file of that name to take its place."""
    return name == "plan" and not Path("plan").is_file()


def setup_for(names: Iterable[Name], rules: object, dice: object, /, **typed: object) -> Setup:
    """Make the setup in which the systems of these names will play, from values as a person typed them.

    A session with a length is an evening if an evening's plan is among them, or the word 'plan'.
    """
    has_length = any(PARSERS[length](typed.get(length)) for length in ("rolls", "hours"))
    has_evening = any(name.aim.rolls if isinstance(name, Plan) else means_plan(name) for name in names)
    if has_length and has_evening:
        return evening_setup(rules, dice, **typed)
    return setup_of(rules, dice, **typed)


def named_system(name: Name, setup: Setup) -> System:
    """Return the system that a command or a script names, for the setup that `setup_for` made.

    The name is a `Plan`, the word 'plan', or any that `find_system` takes. The word stands for the plan that
    `craps plan` gives on the same terms.
    """
    if isinstance(name, Plan):
        return system_for(name.best)
    if not means_plan(name):
        return find_system(name)
    rolls = setup.rolls if isinstance(setup, EveningSetup) else None
    if not (setup.goal or rolls):
        raise InputError("The system 'plan' is the best play for a goal or a time: give --goal or --hours.")
    bankroll, goal = dollars(setup.bankroll), setup.goal and dollars(setup.goal)
    aim = aim_of(setup.rules, bankroll, goal, "either", None, setup.dice, rolls=rolls, pace=setup.pace)
    return system_for(finish(best_plan(aim)).best)
