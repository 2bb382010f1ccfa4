"""Which bets a phrase such as 'place 6', 'come' or 'inside except the point' means."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from core.game.rules import POINTS
from core.strategy.context import Context
from core.strategy.errors import Node, fault
from core.strategy.scope import Scope, Value, equal
from core.table.definition import Bet, spoken, title
from core.table.names import BET_SETS, GROUPS, every_bet
from core.text.errors import did_you_mean, quoted
from core.text.formatting import listed

Compile = Callable[[Node], Value]


@dataclass(frozen=True)
class Numbers:
    """As in 'inside except the point'."""

    among: list[Value]
    but: list[Value]

    def excludes(self, number: Any, scope: Scope) -> Any:
        """Where this one is excepted."""
        return _any_equal(self.but, number, scope)

    def holds(self, number: Any, scope: Scope) -> Any:
        """Where this one is among them."""
        return _any_equal(self.among, number, scope) > self.excludes(number, scope)


def _any_equal(values: Sequence[Value], number: Any, scope: Scope) -> Any:
    found = False
    for value in values:
        found = found | equal(value(scope), number)
    return found


def numbers_of(node: Any, value: Compile) -> Numbers:
    """From a group, a list or one number."""

    def each(part: Any) -> list[Value]:
        if part.data == "group":
            return [lambda _, n=n: n for n in GROUPS[part.children[0]]]  # type: ignore[misc]
        return [value(child) for child in (part.children if part.data == "list" else [part])]

    among, but = node.children if node.data == "numbers" else (node, None)
    return Numbers(each(among), each(but) if but else [])


@dataclass(frozen=True)
class Target:
    """One phrase's bets."""

    node: Node
    bets: list[Bet]
    numbers: Numbers | None = None  # chosen while the session runs
    whole_kind: bool = False
    shares_an_amount: bool = False  # as $3 on three way craps is $1 on each
    but: Sequence[Value] = ()  # numbers left out of the whole list that it stands in
    # Of several systems played together: the bets that this one makes, if the phrase could take in others'.
    own: set[str] | None = None
    own_only: bool = False  # even if it makes none of these

    @cached_property
    def in_play(self) -> list[Bet]:
        """Its bets without other systems'. Ask only once the whole text is checked, and `own` is complete."""
        if self.own is None:
            return self.bets
        own = [bet for bet in self.bets if bet.name in self.own or bet.starts_as in self.own]
        return own if own or self.own_only else self.bets

    def means(self, bet: Bet, scope: Scope) -> Any:
        """Where this one of its bets is meant."""
        meant = self.numbers.holds(bet.number, scope) if self.numbers else True
        if self.but and isinstance(bet.number, int):
            return meant & np.logical_not(_any_equal(self.but, bet.number, scope))
        return meant

    def rows(self, scope: Scope) -> Iterator[tuple[int, Any]]:
        """The table's rows for these bets, each with where it is meant."""
        rows = scope.player.tables.compiled.rows
        for bet in self.in_play:
            if bet.name in rows:
                yield rows[bet.name], self.means(bet, scope)


def _written_out(node: Any) -> list[float] | None:
    """The numbers, if the text gives them all."""
    among = node.children[0] if node.data == "numbers" else node
    if among.data == "group":
        return list(GROUPS[among.children[0]])
    parts = among.children if among.data == "list" else [among]
    return (
        [float(part.children[0]) for part in parts] if all(part.data == "number" for part in parts) else None
    )


def _target(node: Node, kind: str, which: Any, context: Context, value: Compile) -> Target:
    if kind in BET_SETS and which is None:
        return Target(node, [every_bet()[name] for name in BET_SETS[kind]], shares_an_amount=True)
    bets = [bet for bet in every_bet().values() if kind in (bet.kind, bet.name)]
    if which is None:
        return Target(node, bets, whole_kind=len(bets) > 1)
    bets = [bet for bet in bets if isinstance(bet.number, int)]
    if which.data == "word" and which.children[0] not in context.names:
        # 'pass ods' reads as a bet and its number.
        name, others = f"{kind} {which.children[0]}", {bet.kind for bet in every_bet().values()} - {kind}
        if hint := did_you_mean(name, others, likeness=0.8):
            raise fault(which, f"There is no bet called {quoted(name)}.{hint}")
    if not bets:
        raise fault(
            which, "Write a hop like 'hop 3-4'." if kind == "hop" else f"{title(kind)} takes no number."
        )
    if (written := _written_out(which)) is None:
        return Target(node, [bet for bet in bets if bet.name in context.bets], numbers_of(which, value))
    known = [bet.number for bet in bets]
    if wrong := [number for number in written if number not in known]:
        usual = listed(
            sorted(n for n in known if isinstance(n, int) and (n in POINTS or "horn" in kind)), "or"
        )
        raise fault(which, f"There is no {spoken(kind)} {wrong[0]:g}: the number must be {usual}.")
    chosen = [bets[known.index(int(number))] for number in dict.fromkeys(written)]
    excepting = which.data == "numbers" and which.children[1]
    return Target(node, chosen, numbers_of(which, value) if excepting else None)


def targets_of(nodes: list[Any], context: Context, value: Compile) -> list[Target]:
    """From a list of phrases, in which a bare number takes the kind before it."""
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
        elif len(node.children) == 1:
            kind, which = "place", node.children[0]
        else:
            kind, which = str(node.children[0]), node.children[1]
        target = _target(node, kind, which, context, value)
        targets.append(replace(target, own=context.own) if len(target.bets) > 1 else target)
        context.count(node, len(targets[-1].bets))
    return targets


def odds_on(target: Target) -> Target:
    """The odds behind these bets, for 'bet 2x odds on come'."""
    names = {bet.name for bet in target.bets}
    odds = [bet for bet in every_bet().values() if bet.backs and names & {bet.backs, bet.name}]
    return replace(target, bets=odds)
