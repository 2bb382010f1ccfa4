"""Search a small family of simple rules for one that is easy to follow and has close to the best chance.

The search changes one term at a time and keeps what helps. It is limited by counting work, so every computer
finds the same rule.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from core.planning.aim import Aim
from core.planning.line_play.chain import TooSlowToSolve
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
_PARTS = (5, 1, 2, 7, None, 3, 4, 10, 20)
_LAST_MINUTES = (20, 10, 45, 30, 15, 5, 60, 120)
_CUSHIONS = (2, 10, 0, 5, 1, 3)  # minimum bets by which the target is over the goal
_SMALL_ODDS = (1, 2)  # times the minimum bet
_PASSES = 2
# An easier rule may cost a tenth of a point, but no more than a hundredth of the chance.
_PRICE_OF_EASE = 0.001
_SHARE_FOR_EASE = 0.01
_SEARCH_SHARE = 0.8  # of the progress

# Work is counted in amounts of money times rolls.
_WORK_OF_A_ROLL = 1_000  # besides its amounts
_ROLLS_LIKE_A_GOAL = 100  # a goal takes as long as an evening of this many rolls, besides its equations
_MOST_WORK_OF_EQUATIONS = 2_500_000
_USUAL_WORK = 16_000_000
_MOST_WORK = 50_000_000  # which may be spent to make the fewest trials
_FEWEST_TRIALS = 16
_TRIALS_WANTED = 30  # or else the search is made in red chips
_MOST_TRIALS = 60
_OTHER_TRIALS = 5  # at most, before and after the search for a chase


def _trials(chips: Chips) -> int:
    """Return how many rules there is time to try in these chips."""
    work = (chips.aim.rolls or _ROLLS_LIKE_A_GOAL) * (chips.count + _WORK_OF_A_ROLL)
    if not chips.aim.rolls:
        work += min(chips.count**2 // 2, _MOST_WORK_OF_EQUATIONS)
    return max(1, min(_USUAL_WORK // work, _MOST_TRIALS), min(_MOST_WORK // work, _FEWEST_TRIALS))


def _changes(chips: Chips, trials: int) -> Iterator[list[dict[str, Any]]]:
    """Yield the ways to change each term of a chase in turn: with few trials, only the likeliest."""
    aim, breadth = chips.aim, max(2, trials // 4)
    sides, either_way = range(len(aim.bets)), (False, True)
    if aim.rolls:
        lengths = [round(minutes * aim.pace / 60) for minutes in _LAST_MINUTES]
        lengths = [rolls for rolls in lengths if 1 < rolls < aim.rolls - 1]
        yield [{"last_rolls": rolls} for rolls in (None, *lengths)][:breadth]
        yield [{"target": aim.goal + bets * DOLLAR * aim.rules.minimum} for bets in _CUSHIONS][:breadth]
        yield [{"parts": parts} for parts in _PARTS][:breadth]
    elif trials < _TRIALS_WANTED:
        yield [{"parts": parts} for parts in _PARTS]
    else:
        # These terms hang together, so they are tried together where there is time.
        together = product(_PARTS[:breadth], sides, either_way)
        yield [{"parts": parts, "side": side, "of_money": less} for parts, side, less in together]
    yield [{"of_money": less} for less in either_way]
    yield [{"side": side} for side in sides]
    yield [{"odds": False}, {"odds": aim.rules.odds != 0}]
    yield [{"unit": chips.size}]


class _Search:
    """The rules that have been tried, each in some chips, and their `chances`."""

    def __init__(self) -> None:
        self.chances: dict[tuple[Terms, Chips], float] = {}

    def try_out(self, terms: Terms, chips: Chips) -> Job[None]:
        if not terms.parts:
            terms = terms._replace(of_money=False, unit=chips.size)
        if (terms, chips) not in self.chances:
            job = chance_of(chips.aim, moves_of(terms, chips))
            tried = len(self.chances)
            self.chances[terms, chips] = 0.0
            with suppress(TooSlowToSolve):
                self.chances[terms, chips] = yield from part_of(job, tried, _MOST_TRIALS + _OTHER_TRIALS)

    def improve(self, best: Terms, chips: Chips) -> Job[None]:
        """Change one term at a time, and keep what helps."""
        trials, earlier = _trials(chips), set(self.chances)
        yield from self.try_out(best, chips)
        for changes in list(_changes(chips, trials)) * _PASSES:
            for change in changes:
                if len(self.chances) - len(earlier) < trials:
                    yield from self.try_out(best._replace(**change), chips)
            chases = [rule for rule in self.chances if rule not in earlier]
            best, _ = max(chases, key=self.chances.__getitem__, default=(best, chips))


def _difficulty(terms: Terms, chips: Chips) -> tuple[bool, int, int]:
    """Rank a rule by whether it starts with all the money, by how much it says, and by its first bet."""
    first = Chase(terms, chips, np.array([chips.start]))
    stake = chips.least if terms.last_rolls else int(first.stakes[0])
    extras = (terms.parts, terms.odds, terms.of_money, terms.most_odds, terms.last_rolls)
    is_fiddly = terms.parts and terms.unit < _RED_CHIP
    is_all = stake > chips.least and chips.start - stake < chips.least
    return is_all, sum(map(bool, (*extras, is_fiddly))), chips.size * stake


def _easiest(chances: dict[tuple[Terms, Chips], float]) -> tuple[Terms, Chips]:
    """Choose the easiest of the rules whose chances are close to the best."""
    best = max(chances.values())
    price = min(_PRICE_OF_EASE, _SHARE_FOR_EASE * best)
    close = [rule for rule, chance in chances.items() if chance >= best - price]
    return min(close, key=lambda rule: (_difficulty(*rule), -chances[rule]))


def _first_chase(chips: Chips) -> Terms:
    """Return a chase that is good for most terms, from which the search sets out."""
    aim, minimum = chips.aim, DOLLAR * chips.aim.rules.minimum
    unit = max(chips.size, _RED_CHIP) if minimum % _RED_CHIP == 0 else chips.size
    chase = Terms(0, aim.goal, unit, parts=4, of_money=aim.goal > 2 * aim.bankroll, odds=aim.rules.odds != 0)
    return chase._replace(target=aim.goal + minimum) if aim.rolls else chase


def _best_rule(aim: Aim) -> Job[tuple[Terms, Chips]]:
    search, minimum = _Search(), DOLLAR * aim.rules.minimum
    sides = range(len(aim.bets))
    if not aim.rolls or aim.bankroll + aim.rolls * minimum >= aim.goal:
        minimums = chips_for(aim, finest=minimum)
        for side in sides:
            yield from search.try_out(Terms(side, aim.goal, minimum), minimums)
        if max(search.chances.values()) >= 1 - _PRICE_OF_EASE:
            return _easiest(search.chances)

    chips = fine = chips_for(aim)
    if minimum % _RED_CHIP == 0 and _trials(fine) < _TRIALS_WANTED:
        chips = chips_for(aim, finest=_RED_CHIP)
    yield from search.improve(_first_chase(chips), chips)

    # Odds in finer chips come closer to what is needed.
    terms, _ = _easiest(search.chances)
    if terms.chases:
        yield from search.try_out(terms, fine)
    if fine.lines[0].gain > 0 and aim.rules.odds != 0 and not aim.rolls:
        # With an edge, small odds add to it without adding much to the risk of ruin.
        for times in _SMALL_ODDS:
            yield from search.try_out(Terms(0, aim.goal, minimum, odds=True, most_odds=times * minimum), fine)
    return _easiest(search.chances)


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
