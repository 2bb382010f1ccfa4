"""A checked system, ready to play: its declarations, and its rules in the order that they run."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from lark import Token

from core.game.rules import Event
from core.stats.arrays import Array, look_up
from core.strategy.actions import Actions, still_playing
from core.strategy.ambiguity import ambiguities
from core.strategy.blocks import nested
from core.strategy.context import Context, Variable
from core.strategy.errors import LONGEST_LIST, MOST_LISTS, Node, ScriptError, fault
from core.strategy.lexer import LOST, STAKED, WON
from core.strategy.parse import parse
from core.strategy.player import Player
from core.strategy.quantities import DECIDED
from core.strategy.refusals import Refusal, one_for_each_line
from core.strategy.scope import Action, Scope, Value
from core.strategy.targets import Target
from core.table.compiled_bets import EVENTS, POINT_SLOTS, TOTAL_OF
from core.table.definition import Result
from core.table.engine import Settled
from core.table.house_rules import HouseRules
from core.text.formatting import DOLLAR

_MOMENTS = {
    "after a natural": Event.NATURAL,
    "after craps": Event.CRAPS,
    "after a point is set": Event.POINT_SET,
    "after a point is made": Event.POINT_MADE,
    "after a seven-out": Event.SEVEN_OUT,
    "after any other roll": Event.OTHER,
}
_RESETS = {
    "reset each session": (),
    "reset each shooter": (Event.SEVEN_OUT,),
    "reset each point": (Event.SEVEN_OUT, Event.POINT_MADE),
}
_IN_A_RULE = ("actions", "block", "otherwise", "end")
LONGEST_TITLE = {"name": 60, "description": 300}


class Parameter(NamedTuple):
    """A number that the user may change."""

    name: str
    default: float
    words: str


class _Rule(NamedTuple):
    action: Action
    event: Event | None = None
    result: Result | None = None
    targets: tuple[Target, ...] = ()

    def run(self, scope: Scope | None) -> None:
        if scope := scope and still_playing(scope):
            self.action(scope)


class _Memory(NamedTuple):
    slots: slice
    start: Value
    resets: tuple[Event, ...]


class Program:
    """Without `rules`, it is only checked. A parameter's value may be an array, with one for each session."""

    def __init__(
        self, source: str, rules: HouseRules | None = None, values: Mapping[str, float | Array] | None = None
    ) -> None:
        self.titles: dict[str, str] = {}
        self.parameters: list[Parameter] = []
        self._context = Context(rules, refused=self.refused)
        self._actions = Actions(self._context)
        self._declared: list[Token] = []
        self._memories: list[_Memory] = []
        self._before: list[_Rule] = []
        self._when: list[_Rule] = []
        self._after: list[_Rule] = []
        rules_text: list[list[Any]] = []
        previous = ""
        tree = parse(source)
        lines: list[Any] = tree.children
        for line in lines:
            if line.data in ("rule", "part"):
                rules_text.append([line])
            elif line.data not in _IN_A_RULE:
                self._declare(line, values or {})
            elif previous in ("rule", *_IN_A_RULE):
                rules_text[-1].append(line)
            else:
                raise fault(line, "Say when this happens: put a line such as 'before each roll:' above it.")
            previous = line.data
        for head, *body in rules_text:
            if head.data == "part":
                self._context.own = set()
            else:
                self._add_rule(head, body)
        if not (self._before or self._when or self._after):
            raise ScriptError("The system has no rule yet. Try: before each roll: bet 1 unit on field", 1, 1)
        if unclear := ambiguities(source, tree):
            raise unclear[0].error()
        self.bets, self.faces = frozenset(self._context.made), self._context.faces
        self.remembered, self.slots = frozenset(self._context.remembered), self._context.slots

    def unused_names(self) -> list[Token]:
        """The parameters and variables whose value nothing reads."""
        return [name for name in self._declared if name not in self._context.used]

    @cached_property
    def refused(self) -> set[Refusal]:
        """All that the house has not allowed so far. Any kind of program hands this to `make_stake`."""
        return set()

    def refusals(self) -> tuple[str, ...]:
        """A sentence for each line that the house has refused in any lane so far. Lack of money has none."""
        return tuple(map(str, one_for_each_line(self.refused)))

    def idle_lines(self) -> frozenset[int]:
        """The lines of the rules that have not fired in any lane so far."""
        return frozenset(self._context.conditions - self._context.fired)

    def _declare(self, line: Any, values: Mapping[str, float | Array]) -> None:
        context, (name, *rest) = self._context, line.children
        if line.data in LONGEST_TITLE:
            if line.data in self.titles or len(name) > LONGEST_TITLE[line.data]:
                raise fault(
                    line, f"A system has one {line.data}, of at most {LONGEST_TITLE[line.data]} characters."
                )
            self.titles[str(line.data)] = _one_line(name)
            return
        context.check_new(name)
        self._declared.append(name)
        if line.data == "parameter":
            minus, digits, words = rest
            parameter = Parameter(
                str(name), -float(digits) if minus else float(digits), _one_line(words or "")
            )
            self.parameters.append(parameter)
            context.parameters[parameter.name] = values.get(parameter.name, parameter.default)
            return
        start, *options = rest
        per_number = any(option.data == "per_number" for option in options)
        resets = tuple(e for option in options if option.data == "reset" for e in _RESETS[option.children[0]])
        if start.data == "items":
            if per_number or sum(variable.is_list for variable in context.variables.values()) == MOST_LISTS:
                raise fault(line, f"A system has at most {MOST_LISTS} lists, and none for each number.")
            value, slots = self._actions.values.items(start), context.allot(1 + LONGEST_LIST)
        else:
            value, slots = self._actions.values.amount(start), context.allot(POINT_SLOTS if per_number else 1)
        self._memories.append(_Memory(slots, value, resets))
        context.variables[str(name)] = Variable(slots.start, per_number, start.data == "items")

    def _add_rule(self, head: Any, body: list[Node]) -> None:
        trigger, _, first = head.children
        if not first and not body:
            raise fault(head, "This rule does nothing. Put an action after the colon, or on the next line.")
        when = trigger.data == "when"
        targets = tuple(self._actions.targets(trigger.children[0])) if when else ()
        # No roll decides more than a few of one kind, but 'everything' could be many.
        times = min(12, sum(len(target.bets) for target in targets))
        self._context.just_rolled = when or trigger.children[0] != "before each roll"
        self._context.decided = when
        with self._context.repeated(times, *DECIDED if when else ()):
            action = self._actions.compile(nested(head, body))
        rule = _Rule(action if head.children[1] else self._actions.noting(head, action))
        if when:
            result = Result.WON if trigger.children[1].children[0] == "wins" else Result.LOST
            self._when.append(rule._replace(result=result, targets=targets))
        elif trigger.children[0] == "before each roll":
            self._before.append(rule)
        else:
            self._after.append(rule._replace(event=_MOMENTS.get(trigger.children[0])))

    def start(self, scope: Scope) -> None:
        """Give the variables their first values."""
        scope.player.staked_slot = self._context.shooter_slots.get(STAKED)
        for memory in self._memories:
            scope.player.variables[memory.slots] = memory.start(scope)

    def before_roll(self, scope: Scope) -> None:
        """Run the rules that make bets."""
        for rule in self._before:
            rule.run(scope)

    def after_roll(self, scope: Scope, settled: Settled, playing: Array) -> None:
        """Win and lose rules, then after-roll rules, then resets."""
        self._count_for_shooter(scope.player, settled)
        for rule in self._when:
            self._decide(rule, scope.player, settled, playing)
        events = scope.read(settled.event)
        for rule in self._after:
            rule.run(scope.where(events == EVENTS.index(rule.event)) if rule.event else scope)
        if self._context.shooter_slots and (out := scope.where(events == EVENTS.index(Event.SEVEN_OUT))):
            scope.player.variables[np.ix_(np.array([*self._context.shooter_slots.values()]), out.lanes)] = 0
        for memory in self._memories:
            for event in memory.resets:
                if within := scope.where(events == EVENTS.index(event)):
                    scope.player.variables[memory.slots, within.lanes] = memory.start(within)

    def _count_for_shooter(self, player: Player, settled: Settled) -> None:
        for name, sign in ((WON, 1), (LOST, -1)):
            if (slot := self._context.shooter_slots.get(name)) is not None:
                np.add.at(player.variables[slot], settled.lanes, np.maximum(sign * settled.gains, 0) / DOLLAR)

    def _decide(self, rule: _Rule, player: Player, settled: Settled, playing: Array) -> None:
        compiled = player.tables.compiled
        for target in rule.targets:
            for bet in target.in_play:
                if (row := compiled.rows.get(bet.name)) is None:
                    continue
                start, end = settled.rows.searchsorted(row), settled.rows.searchsorted(row + 1)
                had_it = look_up(compiled.result, settled.outcomes[start:end]) == int(rule.result or 0)
                hits = start + (had_it & look_up(playing, settled.lanes[start:end])).nonzero()[0]
                if not hits.size:
                    continue
                lanes = settled.lanes.take(hits)
                if bet.follows_point:
                    number = settled.point.take(lanes)
                elif isinstance(bet.number, int):
                    number = np.full(len(lanes), bet.number)
                else:
                    number = TOTAL_OF.take(settled.codes.take(lanes))
                stake, payout = settled.stakes.take(hits), np.maximum(settled.gains.take(hits), 0)
                scope = Scope(
                    player,
                    lanes,
                    {"number": number, "stake": stake / DOLLAR, "payout": payout / DOLLAR, "its row": row},
                )
                rule.run(scope.where(target.means(bet, scope)))


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
