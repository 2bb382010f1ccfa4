"""Search a small family of simple rules for one that is easy to follow and has close to the best chance.

The search changes one term at a time and keeps what helps. It is limited by counting work, so every computer
finds the same rule.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from core.planning.aim import Aim
from core.planning.line_play.chips import Chips, chips_for
from core.planning.line_play.play import chance_of, follow
from core.planning.pocket_rule.betting import Chase, Terms, moves_of
from core.planning.pocket_rule.examples import examples, largest_bets
from core.planning.pocket_rule.reach import reach_of
from core.planning.pocket_rule.rule import PocketRule
from core.planning.pocket_rule.words import Words
from core.text.formatting import DOLLAR
from core.work.jobs import Job, mapped, part_of

_RED_CHIP = 5 * DOLLAR
_PARTS = (None, 5, 2, 1, 7, 3, 4, 10, 20)
_LAST_MINUTES = (20, 10, 45, 30, 15, 5, 60, 120)
_CUSHIONS = (2, 0, 1, 3, 5)  # minimum bets by which the target is over the goal
_PASSES = 2
# An easier rule may cost a tenth of a point, but no more than a fiftieth of the chance to succeed or to fail.
_PRICE_OF_EASE = 0.001
_SHARE_FOR_EASE = 0.02
_SEARCH_SHARE = 0.8  # of the progress

# Work is counted in amounts of money times rolls.
_WORK_OF_A_ROLL = 1_000  # besides its amounts
_ROLLS_LIKE_A_GOAL = 400  # solving for a goal takes about as long as an evening of this many rolls
_USUAL_WORK = 16_000_000
_FEWEST_TRIALS = 8
_MOST_TRIALS = 60


def _trials(chips: Chips) -> int:
    """Return how many rules can be tried in these chips in the usual time."""
    work = (chips.aim.rolls or _ROLLS_LIKE_A_GOAL) * (chips.count + _WORK_OF_A_ROLL)
    return min(_USUAL_WORK // work, _MOST_TRIALS)


def _changes(aim: Aim) -> Iterator[list[dict[str, Any]]]:
    """Yield the ways to change each term of a chase in turn, the likeliest first."""
    yield [{"parts": parts} for parts in _PARTS]
    if aim.rolls:
        lengths = [round(minutes * aim.pace / 60) for minutes in _LAST_MINUTES]
        yield [{"last_rolls": rolls} for rolls in (None, *lengths) if not rolls or 1 < rolls < aim.rolls - 1]
        yield [{"target": aim.goal + bets * DOLLAR * aim.rules.minimum} for bets in _CUSHIONS]
    yield [{"of_money": True}, {"of_money": False}]
    yield [{"side": side} for side in range(len(aim.bets))]
    yield [{"odds": False}, {"odds": aim.rules.odds != 0}]


class _Search:
    """The rules that have been tried in one size of chip, and their `chances`."""

    def __init__(self, chips: Chips) -> None:
        self.chips = chips
        self.chances: dict[Terms, float] = {}
        self._most = max(_trials(chips), _FEWEST_TRIALS)

    @property
    def best(self) -> Terms:
        return max(self.chances, key=self.chances.__getitem__)

    def try_out(self, terms: Terms) -> Job[None]:
        if not terms.parts:
            terms = terms._replace(of_money=False)
        if terms not in self.chances and len(self.chances) < self._most:
            job = chance_of(self.chips.aim, moves_of(terms, self.chips))
            self.chances[terms] = yield from part_of(job, len(self.chances), self._most)

    def improve(self, start: Terms) -> Job[None]:
        """Change one term at a time. When work is short, only each term's likeliest values are tried."""
        changes = list(_changes(self.chips.aim))
        breadth = max(2, self._most // 3)
        yield from self.try_out(start)
        for ways in changes * _PASSES:
            best = self.best
            for change in ways[:breadth]:
                yield from self.try_out(best._replace(**change))


def _difficulty(terms: Terms, chips: Chips) -> tuple[bool, int, int]:
    """Rank a rule by whether its first bet is all the money, by what there is to remember, and by that bet."""
    first = Chase(terms, chips, np.array([chips.start]))
    stake = chips.least if terms.last_rolls else int(first.stakes[0])
    extras = (terms.parts, terms.odds, terms.of_money, terms.last_rolls, terms.target != chips.aim.goal)
    is_all = stake > chips.least and chips.start - stake < chips.least
    return is_all, sum(map(bool, extras)), chips.size * stake


def _easiest(chances: dict[tuple[Terms, Chips], float]) -> tuple[Terms, Chips]:
    """Choose the easiest of the rules whose chances are close to the best."""
    best = max(chances.values())
    price = min(_PRICE_OF_EASE, _SHARE_FOR_EASE * min(best, 1 - best))
    close = [rule for rule, chance in chances.items() if chance >= best - max(price, 1e-9)]
    return min(close, key=lambda rule: (_difficulty(*rule), -chances[rule]))


def _first_chase(chips: Chips) -> Terms:
    """Return a chase that is good for most terms, from which the search sets out."""
    aim, minimum = chips.aim, DOLLAR * chips.aim.rules.minimum
    unit = max(chips.size, _RED_CHIP) if minimum % _RED_CHIP == 0 else chips.size
    chase = Terms(0, aim.goal, unit, parts=4, of_money=True, odds=aim.rules.odds != 0)
    return chase._replace(target=aim.goal + minimum) if aim.rolls else chase


def _best_rule(aim: Aim) -> Job[tuple[Terms, Chips]]:
    chances = {}
    minimums = chips_for(aim, finest=DOLLAR * aim.rules.minimum)
    for side in range(len(aim.bets)):
        level = Terms(side, aim.goal, minimums.size)
        chances[level, minimums] = yield from mapped(chance_of(aim, moves_of(level, minimums)), lambda _: 0.0)
    if max(chances.values()) > 1 - 1e-9:
        return _easiest(chances)

    fine = chips_for(aim)
    has_red_chips = DOLLAR * aim.rules.minimum % _RED_CHIP == 0
    is_quick = _trials(fine) >= _MOST_TRIALS // 2
    search = _Search(fine if is_quick or not has_red_chips else chips_for(aim, finest=_RED_CHIP))
    yield from search.improve(_first_chase(search.chips))
    chances |= {(terms, search.chips): chance for terms, chance in search.chances.items()}
    if search.chips != fine:
        # Odds in whole dollars come closer to what is needed.
        terms, _ = _easiest(chances)
        if terms.chases:
            chances[terms, fine] = yield from mapped(chance_of(aim, moves_of(terms, fine)), lambda _: 1.0)
    return _easiest(chances)


def pocket_rule(aim: Aim) -> Job[PocketRule]:
    """Find a rule of a few lines, on one side of the table, whose chance comes close to the best play's."""
    terms, chips = yield from mapped(_best_rule(aim), lambda done: _SEARCH_SHARE * done)
    moves = moves_of(terms, chips)
    play = yield from mapped(follow(aim, moves), lambda done: _SEARCH_SHARE + (1 - _SEARCH_SHARE) * done)
    reach = reach_of(terms, chips)
    words = Words(terms, chips, reach, play.first)
    return PocketRule(
        play,
        words.lines,
        words.summary,
        examples(terms, chips, reach, moves, words.late),
        largest_bets(terms, chips, reach),
        words.fine_print,
    )
