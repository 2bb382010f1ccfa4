"""Find the bets that a phrase such as 'place 6', 'come' or 'inside except the point' means.

Some of that is known only in play, and differs among the sessions of a scope. So a `Target` lists every bet
that could be meant, and gives a mask of the sessions in which each one is.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from core.game.rules import POINTS
from core.strategy.errors import Node, fault
from core.strategy.playing.context import Context
from core.strategy.playing.scope import Scope, Value, equal
from core.table.definition import Bet, spoken, title
from core.table.names import BET_SETS, GROUPS, every_bet, spelling_hint
from core.text.errors import quoted
from core.text.formatting import listed

Compile = Callable[[Node], Value]


@dataclass(frozen=True)
class Numbers:
    """A choice of numbers with its exceptions, as in 'inside except the point'."""

    among: list[Value]
    but: list[Value]

    def excludes(self, number: Any, scope: Scope) -> Any:
        """Return a mask of the sessions in which this number is one of the exceptions."""
        return _any_equal(self.but, number, scope)

    def holds(self, number: Any, scope: Scope) -> Any:
        """Return a mask of the sessions in which this number is chosen and not excepted."""
        # 'a > b' is 'a and not b', both for plain truths and for arrays of them.
        return _any_equal(self.among, number, scope) > self.excludes(number, scope)


def _any_equal(values: Sequence[Value], number: Any, scope: Scope) -> Any:
    found = False
    for value in values:
        found = found | equal(value(scope), number)
    return found


def _constant(number: int) -> Value:
    return lambda _: number


def _members(part: Any, value: Compile) -> list[Value]:
    """Return a function for each number of a group, of a list, or of a single amount."""
    if part.data == "group":
        return [_constant(number) for number in GROUPS[part.children[0]]]
    if part.data == "list":
        return [value(child) for child in part.children]
    return [value(part)]


def numbers_of(node: Any, value: Compile) -> Numbers:
    """Compile a group, a list or one number, with any exceptions. `value` compiles a single amount."""
    if node.data != "numbers":
        return Numbers(_members(node, value), [])
    among, but = node.children
    return Numbers(_members(among, value), _members(but, value) if but else [])


@dataclass(frozen=True)
class Target:
    """The bets that one phrase can mean."""

    node: Node
    bets: list[Bet]
    numbers: Numbers | None = None  # chosen while the session runs
    whole_kind: bool = False  # named without a number, as 'come' is
    shares_an_amount: bool = False  # as $3 on three way craps is $1 on each
    but: Sequence[Value] = ()  # numbers left out of the whole list that it stands in
    # Of several systems played together: the bets that this one makes, if the phrase could take in others'.
    own: set[str] | None = None
    own_only: bool = False  # even if it makes none of these

    @cached_property
    def in_play(self) -> list[Bet]:
        """The bets that are left when those of other systems, played together with this one, are set aside.

        Ask only once the whole text is checked, since `own` is not complete until then.
        """
        if self.own is None:
            return self.bets
        own = [bet for bet in self.bets if bet.name in self.own or bet.starts_as in self.own]
        return own if own or self.own_only else self.bets

    def means(self, bet: Bet, scope: Scope) -> Any:
        """Return a mask of the sessions in which the phrase means this one of its bets."""
        meant = self.numbers.holds(bet.number, scope) if self.numbers else True
        if self.but and isinstance(bet.number, int):
            return meant & np.logical_not(_any_equal(self.but, bet.number, scope))
        return meant

    def rows(self, scope: Scope) -> Iterator[tuple[int, Any]]:
        """Yield each bet's index in the table's arrays, with a mask of the sessions in which it is meant."""
        rows = scope.player.tables.compiled.rows
        for bet in self.in_play:
            if bet.name in rows:
                yield rows[bet.name], self.means(bet, scope)


def _written_out(node: Any) -> list[float] | None:
    """Return the numbers that a phrase chooses, or None if any of them is worked out in play."""
    among = node.children[0] if node.data == "numbers" else node
    if among.data == "group":
        return list(GROUPS[among.children[0]])
    parts = among.children if among.data == "list" else [among]
    if any(part.data != "number" for part in parts):
        return None
    return [float(part.children[0]) for part in parts]


def _refuse_misspelling(kind: str, which: Any, context: Context) -> None:
    """Refuse a misspelt bet such as 'pass ods', which the grammar reads as a bet and its number."""
    if which.data != "word" or which.children[0] in context.names:
        return
    name = f"{kind} {which.children[0]}"
    if hint := spelling_hint(name.split()):
        raise fault(which, f"There is no bet called {quoted(name)}.{hint}")


def _bets_numbered(numbers: list[float], bets: list[Bet], kind: str, which: Node) -> list[Bet]:
    """Return the bet of this kind on each number. Refuse a number that has none."""
    known = [bet.number for bet in bets]
    for number in numbers:
        if number not in known:
            usual = sorted(n for n in known if isinstance(n, int) and (n in POINTS or "horn" in kind))
            must_be = listed(usual, "or")
            raise fault(which, f"There is no {spoken(kind)} {number:g}: the number must be {must_be}.")
    return [bets[known.index(int(number))] for number in dict.fromkeys(numbers)]


def _target(node: Node, kind: str, which: Any, context: Context, value: Compile) -> Target:
    """Return the target of one phrase: a kind of bet, and `which` numbers of it, if it gives any."""
    if kind in BET_SETS and which is None:
        return Target(node, [every_bet()[name] for name in BET_SETS[kind]], shares_an_amount=True)
    bets = [bet for bet in every_bet().values() if kind in (bet.kind, bet.name)]
    if which is None:
        return Target(node, bets, whole_kind=len(bets) > 1)
    _refuse_misspelling(kind, which, context)
    bets = [bet for bet in bets if isinstance(bet.number, int)]
    if not bets and kind == "hop":
        raise fault(which, "Write a hop like 'hop 3-4'.")
    if not bets:
        raise fault(which, f"{title(kind)} takes no number.")
    written = _written_out(which)
    if written is None:
        return Target(node, [bet for bet in bets if bet.name in context.bets], numbers_of(which, value))
    chosen = _bets_numbered(written, bets, kind, which)
    has_exceptions = which.data == "numbers" and which.children[1]
    return Target(node, chosen, numbers_of(which, value) if has_exceptions else None)


def targets_of(nodes: list[Any], context: Context, value: Compile) -> list[Target]:
    """Return a target for each phrase of a list. A bare number takes the kind before it: 'place 6 and 8'."""
    targets: list[Target] = []
    kind = ""
    for node in filter(None, nodes):
        if node.data == "exception":
            return [replace(target, but=numbers_of(node.children[0], value).among) for target in targets]
        if node.data == "everything":
            bets = list(every_bet().values())
            targets.append(Target(node, bets, whole_kind=True, own=context.own, own_only=True))
            continue
        if node.data == "another":
            which = node.children[0]
        elif len(node.children) == 1:  # a group alone, such as 'inside', means place bets
            kind, which = "place", node.children[0]
        else:
            kind, which = str(node.children[0]), node.children[1]
        target = _target(node, kind, which, context, value)
        targets.append(replace(target, own=context.own) if len(target.bets) > 1 else target)
        context.count(node, len(targets[-1].bets))
    return targets


def odds_on(target: Target) -> Target:
    """Return a target for the odds behind these bets, as 'bet 2x odds on come' needs."""
    names = {bet.name for bet in target.bets}
    odds = [bet for bet in every_bet().values() if bet.backs and names & {bet.backs, bet.name}]
    return replace(target, bets=odds)
