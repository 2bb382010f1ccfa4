"""Check a system's text, and turn it into rules that sessions can run.

Many sessions are played at once, and a lane is one session's place in the arrays. A slot is the place of one
number among those that each session keeps.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from lark import Token

from core.game.rules import Event
from core.stats.arrays import Array, look_up
from core.strategy.errors import LONGEST_LIST, MOST_LISTS, NoCondition, Node, ScriptError, fault
from core.strategy.playing.actions import Actions, still_playing
from core.strategy.playing.context import Context, Variable
from core.strategy.playing.playable import Playable
from core.strategy.playing.player import Player
from core.strategy.playing.quantities import DECIDED
from core.strategy.playing.scope import Action, Scope, Value
from core.strategy.playing.targets import Target
from core.strategy.reading.ambiguity import ambiguities
from core.strategy.reading.blocks import nested
from core.strategy.reading.lexer import LOST, STAKED, WON
from core.strategy.reading.parse import parse
from core.strategy.reading.right_lines import with_a_right_line
from core.table.compiled_bets import EVENTS, POINT_SLOTS, TOTAL_OF
from core.table.definition import Bet, Result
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
_MOST_DECIDED = 12  # a 'when' rule is charged for at most this many runs on one roll
LONGEST_TITLE = {"name": 60, "description": 300}


class Parameter(NamedTuple):
    """A number that the user may change."""

    name: str
    default: float
    words: str


class _Rule(NamedTuple):
    """A checked rule. An 'after' rule may wait for an event, and a 'when' rule waits for a bet's result."""

    action: Action
    event: Event | None = None
    result: Result | None = None
    targets: tuple[Target, ...] = ()
    once: bool = False  # on a roll, however many of its bets have the result
    only_if: Value | None = None  # what a bet must pass to use up that one run

    def run(self, scope: Scope | None) -> None:
        """Act in those of the scope's sessions that have not left the table."""
        if scope is None:
            return
        if staying := still_playing(scope):
            self.action(staying)


class _Memory(NamedTuple):
    """Where a variable is kept, what it starts as, and the events that start it afresh."""

    slots: slice
    start: Value
    resets: tuple[Event, ...]


class Program(Playable):
    """A system's text, checked and turned into functions that play it.

    Without `rules`, the text is only checked, for any table. A parameter's value may be an array, with one
    entry for each session.
    """

    def __init__(
        self, source: str, rules: HouseRules | None = None, values: Mapping[str, float | Array] | None = None
    ) -> None:
        super().__init__()
        self.titles: dict[str, str] = {}  # the system's 'name' and 'description'
        self.parameters: list[Parameter] = []
        self._context = Context(rules, refused=self.refused)
        self._actions = Actions(self._context)
        self._declared: list[Token] = []
        self._memories: list[_Memory] = []
        self._before: list[_Rule] = []
        self._when: list[_Rule] = []
        self._after: list[_Rule] = []

        tree = parse(source)
        try:
            self._add_lines(tree.children, values or {})
        except NoCondition as error:
            raise with_a_right_line(error, source) from None
        if not (self._before or self._when or self._after):
            raise ScriptError("The system has no rule yet. Try: before each roll: bet 1 unit on field", 1, 1)
        if unclear := ambiguities(source, tree):
            raise unclear[0].error()

        self.bets = frozenset(self._context.made)
        self.slots = self._context.slots
        self.faces = self._context.faces
        self.remembered = frozenset(self._context.remembered)

    def unused_names(self) -> list[Token]:
        """Return the parameters and variables whose value nothing reads."""
        return [name for name in self._declared if name not in self._context.used]

    def idle_lines(self) -> frozenset[int]:
        """Return the lines whose trigger or condition has not fired in any session so far."""
        return frozenset(self._context.conditions - self._context.fired)

    def _add_lines(self, lines: list[Any], values: Mapping[str, float | Array]) -> None:
        for head, *body in self._declare_and_group(lines, values):
            if head.data == "part":  # 'rules of "…"' begins one of several systems played together
                self._context.own = set()
            else:
                self._add_rule(head, body)

    def _declare_and_group(self, lines: list[Any], values: Mapping[str, float | Array]) -> list[list[Any]]:
        """Take in every declaration, and return the other lines in groups: a rule's head, then its body."""
        groups: list[list[Any]] = []
        previous = ""
        for line in lines:
            if line.data in ("rule", "part"):
                groups.append([line])
            elif line.data in LONGEST_TITLE:
                self._declare_title(line)
            elif line.data == "parameter":
                self._declare_parameter(line, values)
            elif line.data == "remember":
                self._declare_variable(line)
            elif previous in ("rule", *_IN_A_RULE):
                groups[-1].append(line)
            else:
                raise fault(line, "Say when this happens: put a line such as 'before each roll:' above it.")
            previous = line.data
        return groups

    def _declare_title(self, line: Any) -> None:
        kind, text = str(line.data), line.children[0]
        if kind in self.titles or len(text) > LONGEST_TITLE[kind]:
            raise fault(line, f"A system has one {kind}, of at most {LONGEST_TITLE[kind]} characters.")
        self.titles[kind] = _one_line(text)

    def _declare_name(self, name: Token) -> None:
        self._context.check_new(name)
        self._declared.append(name)

    def _declare_parameter(self, line: Any, values: Mapping[str, float | Array]) -> None:
        name, minus, digits, words = line.children
        self._declare_name(name)
        default = -float(digits) if minus else float(digits)
        self.parameters.append(Parameter(str(name), default, _one_line(words or "")))
        self._context.parameters[str(name)] = values.get(str(name), default)

    def _declare_variable(self, line: Any) -> None:
        context = self._context
        name, start, *options = line.children
        self._declare_name(name)
        per_number = any(option.data == "per_number" for option in options)
        resets: list[Event] = []
        for option in options:
            if option.data == "reset":
                resets += _RESETS[option.children[0]]
        is_list = start.data == "items"
        if is_list:
            if per_number or sum(variable.is_list for variable in context.variables.values()) == MOST_LISTS:
                raise fault(line, f"A system has at most {MOST_LISTS} lists, and none for each number.")
            value = self._actions.values.items(start)
            slots = context.allot(1 + LONGEST_LIST)
        else:
            value = self._actions.values.amount(start)
            slots = context.allot(POINT_SLOTS if per_number else 1)
        self._memories.append(_Memory(slots, value, tuple(resets)))
        context.variables[str(name)] = Variable(slots.start, per_number, is_list)

    def _add_rule(self, head: Any, body: list[Node]) -> None:
        """Check a rule, and file it with those that run at the same moment."""
        trigger, _, first_action = head.children
        if not first_action and not body:
            raise fault(head, "This rule does nothing. Put an action after the colon, or on the next line.")
        does = nested(head, body)
        if trigger.data == "when":
            bets, outcome = trigger.children
            targets = tuple(self._actions.targets(bets))
            times = min(_MOST_DECIDED, sum(len(target.bets) for target in targets))
            result = Result.WON if outcome.children[0] == "wins" else Result.LOST
            if result is Result.WON:
                self._context.winners = frozenset(bet.name for target in targets for bet in target.bets)
            with self._context.repeated(times, *DECIDED):
                action = self._compile_rule(head, does, just_rolled=True, decided=True)
                once = bets.data == "any_bet"
                only_if = self._only_if(does) if once else None
            self._context.winners = frozenset()
            self._when.append(_Rule(action, result=result, targets=targets, once=once, only_if=only_if))
        elif trigger.children[0] == "before each roll":
            self._before.append(_Rule(self._compile_rule(head, does, just_rolled=False, decided=False)))
        else:
            action = self._compile_rule(head, does, just_rolled=True, decided=False)
            self._after.append(_Rule(action, event=_MOMENTS.get(trigger.children[0])))

    def _only_if(self, does: Any) -> Value | None:
        """Return the condition in a rule's first line, unless an 'otherwise' makes the rule act anyway."""
        if does.data != "guarded":
            return None
        condition, _then, *otherwise = does.children
        return None if otherwise else self._actions.values.test(condition)

    def _compile_rule(self, head: Any, does: Node, *, just_rolled: bool, decided: bool) -> Action:
        self._context.just_rolled = just_rolled
        self._context.decided = decided
        action = self._actions.compile(does)
        _, condition, _ = head.children
        if condition:
            return action  # the condition already notes when its line fires
        return self._actions.noting(head, action)

    def start(self, scope: Scope) -> None:
        """Give the variables their first values."""
        scope.player.staked_slot = self._context.shooter_slots.get(STAKED)
        for memory in self._memories:
            scope.player.variables[memory.slots] = memory.start(scope)

    def before_roll(self, scope: Scope) -> None:
        """Run the 'before each roll' rules, from top to bottom."""
        for rule in self._before:
            rule.run(scope)

    def after_roll(self, scope: Scope, settled: Settled, playing: Array) -> None:
        """Run the win and lose rules, then the 'after' rules, and then reset the variables that are due."""
        self._count_for_shooter(scope.player, settled)
        for rule in self._when:
            _run_for_decided_bets(rule, scope.player, settled, playing)
        events = scope.read(settled.event)
        for rule in self._after:
            if rule.event:
                rule.run(scope.where(events == EVENTS.index(rule.event)))
            else:
                rule.run(scope)
        self._reset(scope, events)

    def _reset(self, scope: Scope, events: Array) -> None:
        """Start the shooter's totals and the variables afresh, where the roll's event calls for it."""
        variables = scope.player.variables
        shooter_slots = self._context.shooter_slots
        if shooter_slots and (sevened_out := scope.where(events == EVENTS.index(Event.SEVEN_OUT))):
            for slot in shooter_slots.values():
                variables[slot, sevened_out.lanes] = 0
        for memory in self._memories:
            for event in memory.resets:
                if within := scope.where(events == EVENTS.index(event)):
                    variables[memory.slots, within.lanes] = memory.start(within)

    def _count_for_shooter(self, player: Player, settled: Settled) -> None:
        """Add a roll's results to 'won this shooter' and 'lost this shooter', if the system reads them."""
        for name, sign in ((WON, 1), (LOST, -1)):
            if (slot := self._context.shooter_slots.get(name)) is not None:
                np.add.at(player.variables[slot], settled.lanes, np.maximum(sign * settled.gains, 0) / DOLLAR)


def _run_for_decided_bets(rule: _Rule, player: Player, settled: Settled, playing: Array) -> None:
    """Run a 'when' rule for each of its bets that has just had its result, or only for the first."""
    waiting = playing.copy() if rule.once else playing
    for target in rule.targets:
        for bet in target.in_play:
            if decided := _where_decided(bet, rule.result, player, settled, waiting):
                meant = decided.where(target.means(bet, decided))
                if meant and rule.only_if:
                    meant = meant.where(rule.only_if(meant))
                rule.run(meant)
                if meant and rule.once:
                    waiting[meant.lanes] = False


def _where_decided(
    bet: Bet, result: Result | None, player: Player, settled: Settled, playing: Array
) -> Scope | None:
    """Return the sessions still playing in which a bet has just had this result, or None if there are none.

    In that scope, 'its number', 'its stake' and 'its payout' are those of the bet.
    """
    compiled = player.tables.compiled
    row = compiled.rows.get(bet.name)
    if row is None:
        return None
    # `settled` lists the decided stakes in order of their row, so this bet's are side by side.
    start, end = settled.rows.searchsorted(row), settled.rows.searchsorted(row + 1)
    had_result = look_up(compiled.result, settled.outcomes[start:end]) == int(result or 0)
    hits = start + (had_result & look_up(playing, settled.lanes[start:end])).nonzero()[0]
    if not hits.size:
        return None
    lanes = settled.lanes.take(hits)
    if bet.follows_point:
        number = settled.point.take(lanes)
    elif isinstance(bet.number, int):
        number = np.full(len(lanes), bet.number)
    else:
        number = TOTAL_OF.take(settled.codes.take(lanes))
    stake = settled.stakes.take(hits) / DOLLAR
    payout = np.maximum(settled.gains.take(hits), 0) / DOLLAR
    return Scope(player, lanes, {"number": number, "stake": stake, "payout": payout, "its row": row})


def _one_line(text: str) -> str:
    """Return the text with each run of spaces and unprintable characters made one space."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split())
