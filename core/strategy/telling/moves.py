"""What a system did at one moment, in that moment's dollars, and the rule that it followed."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from core.strategy.playing.player import Deed, Move
from core.strategy.system import System
from core.strategy.telling.amounts import figure
from core.strategy.telling.bet_names import after_verb, named, staked, verb_for
from core.strategy.telling.rules import Order, Telling, sentence
from core.table.bets import bets_of
from core.table.definition import Bet, spoken
from core.table.house_rules import HouseRules
from core.text.formatting import listed, money


class Told(NamedTuple):
    """What was done, and the rule behind it if that says more."""

    words: str
    why: str = ""


def numbered(rules: Iterable[str]) -> list[str]:
    """Number rules as a pocket card does."""
    return [f"{number}. {rule}" for number, rule in enumerate(rules, 1)]


def _change(move: Move, bets: list[Bet]) -> str:
    """Word a change that is the same for each of these bets: 'press the 6 to $24'."""
    first, stake, names = bets[0], money(move.stake), named(bets)
    each = " each" if len(bets) > 1 else ""
    if move.deed is Deed.CALL:
        return f"let {names} work as usual" if move.words == "as usual" else f"turn {names} {move.words}"
    if not move.stake:
        return f"take down {names}"
    if move.before:
        return (
            f"press {names} to {stake}{each}"
            if move.stake > move.before
            else f"bring {names} down to {stake}{each}"
        )
    if first.backs:
        flats = listed(spoken(bet.backs or "") for bet in bets)
        return f"{'lay' if first.lays else 'take'} {stake} odds{each} on {flats}"
    verb = verb_for(first)
    return f"{verb} {staked(verb, stake + each, after_verb(bets))}"


def _new_value(move: Move, order: Order) -> str:
    called = order.notes.called(move.name) + (f" on the {move.number}" if move.number else "")
    is_money = order.notes.holds_money(move.name)
    values = ", ".join(figure(value, is_money=is_money) for value in move.values)
    return sentence(f"{called} is now {values or 'empty'}")


class Teller:
    """Tells a system's rules and its moves at one table. Money is cents.

    A plan is not in the language, and its text is in words already: how to bet, when to leave, and then the
    lines of its pocket rule if it is one.
    """

    def __init__(self, system: System, rules: HouseRules, bankroll: int, unit: int) -> None:
        self._bets = bets_of(rules)
        self.orders = {}
        self._lines = system.source.split("\n")
        self._plan = ""
        if system.in_the_language:
            telling = Telling(system, rules, bankroll, unit)
            self.rules, self.orders = telling.sentences, telling.orders
        else:
            betting, leaving, *card = (line for line in self._lines if line and not line.startswith("#"))
            self.rules = card or [betting, leaving]
            self._plan = "\n".join(numbered(card)) or betting

    def variables_behind(self, move: Move) -> frozenset[str]:
        """Return the variables that gave a move its amount."""
        order = self.orders.get(move.place)
        return order.reads if order else frozenset()

    def tell(self, moves: Sequence[Move]) -> list[Told]:
        """Tell moves in turn. Those of one action are told together, and each rule is given once."""
        told = []
        for place, same in groupby(moves, lambda move: move.place):
            if order := self.orders.get(place):
                told += self._of_a_rule(list(same), order)
            else:
                told += self._of_a_plan(list(same))
        return told

    def _changes(self, moves: list[Move]) -> str:
        alike: dict[object, list[Move]] = {}
        for move in moves:
            bet = self._bets[move.name]
            alike.setdefault((bet.kind, move.stake, bool(move.before), move.stake > move.before), []).append(
                move
            )
        changes = [_change(same[0], [self._bets[move.name] for move in same]) for same in alike.values()]
        return ", and ".join(changes)

    def _of_a_rule(self, moves: list[Move], order: Order) -> list[Told]:
        whose = f"{order.part}: " if order.part else ""
        rule = whose + sentence(order.occasion, order.words)
        if moves[0].deed is Deed.LEAVE:
            return [Told(rule)]
        if moves[0].deed is Deed.NOTE:
            return [Told(" ".join(_new_value(move, order) for move in moves), rule if order.occasion else "")]
        told = [Told(move.words) for move in moves if move.deed is Deed.STAKE and move.words]
        needs_rule = bool(told) or order.depends_on_play
        if made := [move for move in moves if move.deed is Deed.CALL or not move.words]:
            told.insert(0, Told(whose + sentence(order.moment, self._changes(made))))
        if needs_rule:
            told[-1] = Told(told[-1].words, f"The rule is to {order.words}." if made else rule)
        return told

    def _of_a_plan(self, moves: list[Move]) -> list[Told]:
        has_whole_game = any(move.deed is Deed.PLAN for move in moves)
        told = []
        for move in moves:
            if move.deed is Deed.LEAVE:
                told.append(Told(self._lines[move.place.line - 1]))
            elif move.words:
                told.append(Told(move.words, self._plan if move.deed is Deed.PLAN else ""))
            elif not (has_whole_game and move.stake):  # the game's move has named this stake
                told.append(Told(sentence(self._changes([move]))))
        return told
