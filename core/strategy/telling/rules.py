"""A whole system in sentences, and each of its actions with the occasion on which it is done."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from core.strategy.playing.player import Place, place_of
from core.strategy.reading.ambiguity import is_odds
from core.strategy.reading.blocks import nested
from core.strategy.reading.parse import parse
from core.strategy.system import System
from core.strategy.telling.actions import Actions
from core.strategy.telling.bet_names import said
from core.strategy.telling.notes import Notes
from core.strategy.telling.trial_table import TrialTable
from core.table.house_rules import HouseRules
from core.text.formatting import DOLLAR, money

_EACH_ROLL = "before each roll"
_LOOP = "for each of"
_IMPLY_EACH_ROLL = ("with a point on", "on the come-out")
_MOMENTS = {"after any other roll": "after a roll that neither makes the point nor sevens out"}
_RESETS = {
    "reset each shooter": "for each new shooter",
    "reset each point": "when the point is made or missed",
}
_HEADINGS = ("name", "description", "parameter")
_READS = ("word", "entry", "list_end", "length")
_A_HIT = re.compile(r"after (the \w+|each) hit")
_GLOSS = re.compile(r"#\s*([^\d$#]{1,80}?)\.?\s*$")  # a comment with no figure that could be out of date


class Order(NamedTuple):
    """One action of a rule, in words."""

    occasion: str  # such as 'with a point on, after the first hit'
    moment: str  # the same without its loops, to go with the bets of one moment
    words: str
    reads: frozenset[str]  # the variables in its amount
    depends_on_play: bool  # so that a stake does not speak for itself
    notes: Notes
    part: str  # the name of its system, where several are played together


def sentence(*phrases: str) -> str:
    """Join phrases with commas, as a sentence."""
    words = ", ".join(filter(None, phrases))
    return f"{words[0].upper()}{words[1:]}."


def _opening(occasions: list[str], *, on_a_hit: bool) -> str:
    """Join a rule's trigger and conditions, leaving out a trigger that they imply."""
    trigger, *conditions = occasions
    if trigger == _EACH_ROLL and any(phrase in _IMPLY_EACH_ROLL for phrase in conditions):
        return ", ".join(sorted(conditions, key=lambda phrase: phrase not in _IMPLY_EACH_ROLL))
    if on_a_hit and conditions and _A_HIT.match(conditions[0]):
        return ", ".join(conditions)
    return ", ".join(occasions)


class _Part:
    """One system, alone or among several that are played together."""

    def __init__(
        self, name: str, lines: list[Any], whole: list[Any], source: list[str], table: TrialTable
    ) -> None:
        self.name = name
        self.orders: dict[Place, Order] = {}
        self._source = source
        declarations = [line for line in lines if line.data == "remember"]
        groups: list[list[Any]] = []
        for line in lines:
            if line.data == "rule":
                groups.append([line])
            elif line.data != "remember":
                groups[-1].append(line)
        rules = [(head.children[0], nested(head, body)) for head, *body in groups]
        self._notes = Notes(declarations, rules, whole)
        self._words = Actions(table, self._notes)
        self._words.flats = self._flats([body for _, body in rules])
        # A player wants the bets first, and then what to do after the roll.
        rules.sort(key=lambda rule: (rule[0].children[0] != _EACH_ROLL, rule[0].data != "when"))
        told = [*map(self._declaration, declarations), *(self._rule(*rule) for rule in rules)]
        self.sentences = list(filter(None, told))
        if name and self._words.has_named_a_kind:
            self.sentences.append("In these rules, your bets are this system's own, if it makes any such.")

    def _flats(self, bodies: list[Any]) -> dict[str, set[int | None]]:
        flats: dict[str, set[int | None]] = {}
        for node in (node for body in bodies for node in body.find_data("bet")):
            amount, rounding, _, bets = node.children
            if is_odds(amount):
                continue
            choices = self._words.chosen(bets.children, making="bets")
            for bet in (bet for choice in choices for bet in choice.bets):
                flats.setdefault(bet.name, set()).add(self._words.fixed_stake(amount, rounding, bet))
        return flats

    def _declaration(self, line: Any) -> str:
        name, start, *options = line.children
        resets = [_RESETS[o.children[0]] for o in options if o.data == "reset" and o.children[0] in _RESETS]
        again = " and ".join(resets)
        if name == self._notes.hits:
            bets = said(self._words.chosen(self._notes.hit_trigger.children[0].children), "or")
            return f"A hit is a win on {bets}." + (f" Count the hits afresh {again}." if again else "")
        called = self._notes.called(str(name))
        if gloss := _GLOSS.search(self._source[line.meta.line - 1]):
            called += f" ({gloss[1]})"
        if any(option.data == "per_number" for option in options):
            called += " on each number"
        value = self._words.amount(start, is_money=self._notes.holds_money(name))
        return sentence(
            f"start {called} {'as' if start.data == 'items' else 'at'} {value}",
            again and f"and again {again}",
        )

    def _rule(self, trigger: Any, body: Any) -> str:
        """Word a rule. It has a sentence for each of its 'if's, and one for each run of plain actions."""
        words = self._words
        words.on_a_hit = trigger is self._notes.hit_trigger
        words.hits_are_counted = words.on_a_hit or trigger.data != "when"
        words.decided = []
        if trigger.data == "when":
            words.decided = words.chosen(trigger.children[0].children)
            occasions = [f"when {said(words.decided, 'or')} {trigger.children[1].children[0]}"]
        else:
            occasions = [_MOMENTS.get(trigger.children[0], str(trigger.children[0]))]
        steps = list(self._steps(body))
        while len(steps) == 1 and steps[0].data == "guarded" and len(steps[0].children) == 2:
            occasions += words.occasions(steps[0].children[0])
            steps = list(self._steps(steps[0].children[1]))
        clauses = self._clauses(steps, occasions)
        if not clauses:
            return ""
        if words.on_a_hit and len(occasions) == 1 and all(map(_A_HIT.match, clauses)):
            return " ".join(map(sentence, clauses))
        opening = _opening(occasions, on_a_hit=words.on_a_hit)
        if len(clauses) == 1 and steps[0].data != "guarded":
            return sentence(opening, clauses[0])
        return " ".join([sentence(f"{opening}: {clauses[0]}"), *map(sentence, clauses[1:])])

    def _steps(self, node: Any) -> Iterator[Any]:
        """Yield what a rule does in turn. An 'if' that the parameters settle gives way to its actions."""
        if node.data == "actions":
            for child in node.children:
                yield from self._steps(child)
        elif node.data == "guarded" and (holds := self._words.table.holds(node.children[0])) is not None:
            for branch in node.children[1:2] if holds else node.children[2:]:
                yield from self._steps(branch)
        elif node is self._notes.counting:
            self._order(node, [])  # the sentence on hits has said it
        else:
            yield node

    def _clauses(self, steps: list[Any], occasions: list[str]) -> list[str]:
        clauses: list[str] = []
        follows_an_action = False
        for step in steps:
            if step.data == "guarded":
                clauses.append(self._guarded(occasions, *step.children))
            elif step.data == "loop":
                clauses.append(self._loop(occasions, *step.children))
            elif follows_an_action:
                clauses[-1] += f", then {self._order(step, occasions)}"
            else:
                clauses.append(("in any case, " if clauses else "") + self._order(step, occasions))
            follows_an_action = step.data not in ("guarded", "loop")
        return clauses

    def _within(self, body: Any, occasions: list[str], *, is_last: bool = True) -> str:
        """Word the actions under an 'if' or a loop, in brackets if it would be unclear where they end."""
        steps = list(self._steps(body))
        clauses = self._clauses(steps, occasions)
        is_unclear = len(clauses) > 1 or (not is_last and any(step.data == "guarded" for step in steps))
        return f"do this: [{'; '.join(clauses)}]" if is_unclear else "".join(clauses) or "do nothing"

    def _guarded(self, occasions: list[str], condition: Any, then: Any, otherwise: Any = None) -> str:
        own = self._words.occasions(condition)
        words = ", ".join([*own, self._within(then, [*occasions, *own], is_last=not otherwise)])
        if not otherwise:
            return words
        other = self._words.other_occasion(condition)
        opening = other if other in _IMPLY_EACH_ROLL else "otherwise"
        return f"{words}; {opening}, {self._within(otherwise, [*occasions, other])}"

    def _loop(self, occasions: list[str], name: str, numbers: Any, body: Any) -> str:
        words = self._words
        among = f"{_LOOP} {words.numbers_said(numbers, 'and')}"
        if words.loops or any(body.find_data("loop")):
            among += f" (call it {name})"
        outer = words.loops
        words.loops = outer | {str(name): words.fixed_numbers(numbers.children[0])}
        told = f"{among}, {self._within(body, [*occasions, among])}"
        words.loops = outer
        return told

    def _order(self, action: Any, occasions: list[str]) -> str:
        """Word an action, and keep it for when it is done."""
        words = self._words.action(action)
        names = {
            str(n.children[-1 if n.data == "list_end" else 0])
            for n in action.iter_subtrees()
            if n.data in _READS
        }
        reads = frozenset(names & set(self._notes.starts))
        opening = _opening(occasions, on_a_hit=self._words.on_a_hit) if occasions else ""
        before_loops = list(takewhile(lambda phrase: not phrase.startswith(_LOOP), occasions))
        moment = _opening(before_loops, on_a_hit=self._words.on_a_hit) if occasions else ""
        is_plain = action.data in ("take_down", "call", "leave") or self._is_fixed(action)
        self.orders[place_of(action)] = Order(
            opening, moment, words, reads, not is_plain, self._notes, self.name
        )
        return words

    def _is_fixed(self, action: Any) -> bool:
        return action.data in ("bet", "spread") and self._words.table.is_fixed(action.children[0])


class Telling:
    """A system's rules at one table.

    `sentences` has an entry for each rule, and `orders` has each action by its place in the text.
    """

    def __init__(self, system: System, rules: HouseRules, bankroll: int, unit: int) -> None:
        self._table = TrialTable(rules, system.program(rules).bets, system.settings, bankroll, unit)
        lines_of: list[tuple[str, list[Any]]] = [("", [])]
        lines: list[Any] = parse(system.source).children
        for line in lines:
            if line.data == "part":
                lines_of.append((" ".join(line.children[0].split()), []))
            elif line.data not in _HEADINGS:
                lines_of[-1][1].append(line)
        source = system.source.split("\n")
        self.sentences: list[str] = []
        self.orders: dict[Place, Order] = {}
        for name, own in lines_of:
            part = _Part(name, own, lines, source, self._table)
            self.sentences += [f"{name}: {words}" if name else words for words in part.sentences]
            self.orders |= part.orders
        if any(self._can_grow(action) for line in lines for action in line.iter_subtrees()):
            self.sentences.append(f"No bet goes over the table maximum of {money(DOLLAR * rules.maximum)}.")

    def _can_grow(self, action: Any) -> bool:
        """Return whether an action stakes an amount that its words do not hold to the table's limits."""
        if action.data not in ("bet", "spread", "lay_to_win"):
            return action.data in ("press", "parlay", "power_press", "half_press")
        amount = action.children[0]
        return not (self._table.is_fixed(amount) or is_odds(amount))
