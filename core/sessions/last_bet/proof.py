"""End a session once its system can be proved never to bet again, whatever the dice do.

Take a system that bets only `if net > -100`. Once it is $100 behind with an empty table, its net cannot
change, so it has made its last bet.

The proof follows the rules with an `Outlook`, which gives each amount a span of possible values, again and
again until no variable can take a new value. If no stake was in reach, none ever will be. Any doubt keeps
the session going. Many sessions are judged at once, each in a lane: one index of the arrays.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from core.sessions.last_bet.outlook import Outlook
from core.sessions.last_bet.spans import Span, calculated, exactly
from core.sessions.setup import Setup
from core.sessions.state import SessionState
from core.stats.arrays import Array
from core.strategy.errors import Node, named
from core.strategy.playing.context import Context
from core.strategy.playing.playable import Playable
from core.strategy.playing.program import Program
from core.strategy.playing.scope import TOLERANCE, Scope
from core.strategy.playing.targets import targets_of
from core.strategy.reading.blocks import nested
from core.strategy.reading.parse import parse
from core.strategy.system import System
from core.table.definition import Bet, proper_step
from core.table.house_rules import HouseRules
from core.text.formatting import DOLLAR

# With an empty table, these actions stake nothing.
_HARMLESS = ("take_down", "call", "leave", "press", "power_press", "half_press", "regress", "regress_to")
_ROUNDS_BEFORE_UNBOUNDED = 2  # a variable that is still growing after these is taken to grow for ever


class _Stake(NamedTuple):
    """An action that makes a bet if its amount comes to `least` dollars. With no amount, it always may."""

    amount: Node | None = None
    least: float = 0
    bets: tuple[Bet, ...] = ()


class _Change(NamedTuple):
    """An action that gives a variable a value, or with `step` changes a list's length by that much."""

    name: str
    value: Node | None = None
    step: int = 0


class _Branch(NamedTuple):
    """An 'if', with those of its actions that bear on whether there will be a bet."""

    condition: Node
    then: "list[_Step]"
    otherwise: "list[_Step]"


_Step = _Stake | _Change | _Branch


def _steps_of(node: Any, context: Context) -> Iterator[_Step]:
    """Yield the parts of a parsed action that can make a bet or change a variable on an empty table."""
    parts = node.children
    if node.data == "actions":
        for part in parts:
            yield from _steps_of(part, context)
    elif node.data == "guarded":
        then = list(_steps_of(parts[1], context))
        otherwise = list(_steps_of(parts[2], context)) if parts[2:] else []
        if then or otherwise:
            yield _Branch(parts[0], then, otherwise)
    elif node.data == "loop":
        yield from _steps_of(parts[2], replace(context, local=[*context.local, str(parts[0])]))
    elif node.data == "set":
        yield _Change(str(parts[0]), parts[2])
    elif node.data in ("add", "remove"):
        yield _Change(str(parts[1]), step=1 if node.data == "add" else -1)
    elif node.data in ("bet", "spread", "lay_to_win"):
        yield from _stakes_of(node, context)
    elif node.data not in _HARMLESS:
        yield _Stake()


def _stakes_of(node: Any, context: Context) -> Iterator[_Stake]:
    """Yield the stake that a betting action asks for, with the least amount that would make a bet."""
    amount, *options, phrases = node.children
    # Only the bets are wanted here, so the numbers that choose among them are left unread.
    targets = targets_of(phrases.children, replace(context, _steps=0), lambda _: lambda _: 0)
    bets: tuple[Bet, ...] = ()
    for target in targets:
        bets += tuple(target.bets)
    in_odds = any(part.data in ("most_odds", "times_odds") for part in amount.iter_subtrees())
    if in_odds or all(bet.backs for bet in bets):
        return  # odds need a bet to stand behind
    is_rounded = any(option and option.data == "rounding" for option in options)
    if node.data != "bet" or is_rounded or any(target.shares_an_amount for target in targets):
        yield _Stake(amount, 0, bets)  # any amount at all may be made up to a stake
    elif any(bet.from_a_dollar for bet in bets):
        yield _Stake(amount, 1, bets)
    else:
        assert context.rules
        yield _Stake(amount, context.rules.minimum, bets)


class _Proof:
    """A proof finds which of some sessions with empty tables could still bet."""

    def __init__(self, context: Context, scope: Scope) -> None:
        self._outlook = Outlook(context, scope)
        self._unit = scope.player.unit
        self._could_bet = np.zeros(len(scope.lanes), bool)
        self._without_bound = False

    def could_bet(self, steps: list[_Step]) -> Array:
        """Return a mask of the sessions that could still bet.

        A session that may meet an error counts too, so that it plays on and the error is reported.
        """
        for rounds in count():
            self._without_bound = rounds >= _ROUNDS_BEFORE_UNBOUNDED
            self._outlook.has_grown = False
            self._follow(steps, np.True_)
            if not self._outlook.has_grown:
                break
        return self._could_bet | self._outlook.may_divide_by_zero

    def _follow(self, steps: list[_Step], reached: Any) -> None:
        """Go through the steps once, for the sessions in the mask `reached` that are still undecided."""
        outlook = self._outlook
        for step in steps:
            outlook.asking = reached & ~self._could_bet
            if not np.count_nonzero(outlook.asking):
                return
            if isinstance(step, _Branch):
                truth = outlook.truth(step.condition)
                self._follow(step.then, reached & truth.can_hold)
                self._follow(step.otherwise, reached & truth.can_fail)
            elif isinstance(step, _Change):
                outlook.allow(step.name, self._new_value(step), without_bound=self._without_bound)
            else:
                self._could_bet |= outlook.asking & self._can_be_made(step)

    def _new_value(self, change: _Change) -> Span:
        """Return the span of the values that a change can give its variable."""
        if change.value:
            return self._outlook.amount(change.value)
        length = calculated(self._outlook.variable(change.name), "+", exactly(change.step))
        return Span(np.maximum(length.low, 0), np.maximum(length.high, 0))

    def _can_be_made(self, stake: _Stake) -> Any:
        """Return a mask of the sessions in which this stake could be large enough to make a bet."""
        if stake.amount is None:
            return True
        outlook, plain_unit = self._outlook, self._outlook.unit
        # Within an amount, a unit may be raised to one that the bet pays in full.
        raised = 0
        for bet in stake.bets:
            if bet.proper_units:
                to_next_multiple = -self._unit % proper_step(bet)
                raised = max(raised, to_next_multiple)
        if raised:
            outlook.unit = Span(plain_unit.low, (self._unit + raised) / DOLLAR)
        amount = outlook.amount(stake.amount)
        outlook.unit = plain_unit
        is_an_error = amount.low < -TOLERANCE  # which must still be met, and told
        return is_an_error | ((amount.high > 0) & (amount.high + TOLERANCE >= stake.least))


def _resets_of(lines: list[Any]) -> Iterator[_Change]:
    """Yield a change for each variable that goes back to its first value in the course of a session."""
    for line in lines:
        if line.data == "remember":
            name, start, *options = line.children
            if any(each.data == "reset" and each.children[0] != "reset each session" for each in options):
                yield _Change(str(name), start)


def _rules_of(lines: list[Any]) -> list[list[Any]]:
    """Group parsed lines into rules, each a list of its first line and the lines of its body."""
    rules: list[list[Any]] = []
    for line in lines:
        if line.data == "rule":
            rules.append([line])
        elif line.data in ("actions", "block", "otherwise", "end"):
            rules[-1].append(line)
    return rules


class SessionProgram(Program):
    """A system's program that also ends each session in which it will bet no more."""

    def __init__(self, source: str, rules: HouseRules, values: Mapping[str, float | Array]) -> None:
        super().__init__(source, rules, values)
        lines: list[Any] = parse(source).children
        # All the steps that can be taken while the table is empty.
        self._idle_steps: list[_Step] = list(_resets_of(lines))
        for head, *body in _rules_of(lines):
            if head.children[0].data != "when":  # no bet wins or loses on an empty table
                self._idle_steps += _steps_of(nested(head, body), self._context)

    def before_roll(self, scope: Scope) -> None:
        """Run the rules that make bets, and close the sessions that have made their last."""
        super().before_roll(scope)
        state = scope.player
        assert isinstance(state, SessionState)
        is_waiting = (state.tables.on_table == 0) & ~state.leaving & ~state.short
        if waiting := scope.where(scope.read(is_waiting)):
            could_bet = _Proof(self._context, waiting).could_bet(self._idle_steps)
            done = waiting.lanes[~could_bet]
            state.bets_no_more[done] = True
            state.close(done)


def session_program(system: System, setup: Setup) -> Playable:
    """Return the program that plays a system's sessions.

    It ends a session at its last bet, unless the system is not written in the language or the session
    replays real rolls, which are followed to the end.
    """
    if not (system.in_the_language and setup.plays_out):
        return system.program(setup.rules)
    with named(system.name):
        return SessionProgram(system.source, setup.rules, system.values)
