"""Test the dice of a printout."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.checking.referee.lines import Throw
from core.game.game_rules import GameRules
from core.rolls.fairness import chi_square
from core.text.formatting import counted, listed

_LEVEL = 0.0002  # of each of five tests, so that fair dice are doubted about once in 1,000 printouts
_ENOUGH_FOR_EACH_FACE = 10  # rolls. With fewer, even a missing face is often not found.


class DiceTest(NamedTuple):
    """Whether the dice could be fair, and why."""

    fair: bool
    words: str


def _face_fault(faces: list[int], game: GameRules, which: str) -> str:
    """Return what is wrong with these faces of one die or of both, or an empty text."""
    counts = Counter(faces)
    missing = [face for face in game.faces if not counts[face]]
    luck = game.sides * (1 - 1 / game.sides) ** len(faces)  # at most this, that any face stays away
    if missing and luck < _LEVEL:
        return f"{which} never showed {listed(missing, 'or')}, in {counted(len(faces), 'throw')}."
    return ""


def _total_fault(throws: Sequence[Throw], game: GameRules) -> str:
    """Return what is wrong with the totals, or an empty text."""
    counts = Counter(throw.total for throw in throws)
    chances = {total: float(game.chance(total)) for total in game.totals}
    never = [total for total in game.totals if not counts[total]]
    beyond = [total for total in never if not min(counts) < total < max(counts)]
    luck = (1 - sum(chances[total] for total in beyond)) ** len(throws)
    if luck * game.sides < _LEVEL:  # the range could have been cut short at any of several totals
        return f"No roll was {listed(beyond, 'or')}, in {counted(len(throws), 'roll')}."
    if chi_square([counts[total] for total in chances], list(chances.values())).p >= _LEVEL:
        return ""
    expected = {total: chance * len(throws) for total, chance in chances.items()}
    worst = max(expected, key=lambda total: (counts[total] - expected[total]) ** 2 / expected[total])
    words = (
        f"The totals are not those of two fair dice: {worst} came {counted(counts[worst], 'time')} in "
        f"{counted(len(throws), 'roll')}, where about {expected[worst]:,.0f} are expected."
    )
    if never:
        words += f" No roll was {listed(never, 'or')}."
    return words


def judge_dice(throws: Sequence[Throw], game: GameRules) -> DiceTest:
    """Look for a face that never shows, and then for totals that fair dice would not give."""
    pairs = [throw.faces for throw in throws if throw.faces]
    faults = [_face_fault([face for pair in pairs for face in pair], game, "The dice")]
    is_sorted = all(a <= b for a, b in pairs) or all(a >= b for a, b in pairs)
    if not is_sorted:
        faults.append(_face_fault([pair[0] for pair in pairs], game, "The first die"))
        faults.append(_face_fault([pair[1] for pair in pairs], game, "The second die"))
    faults.append(_total_fault(throws, game))
    for fault in filter(None, faults):
        return DiceTest(False, fault)
    rolls = counted(len(throws), "roll")
    if len(throws) < _ENOUGH_FOR_EACH_FACE * game.sides:
        return DiceTest(
            True, f"With only {rolls}, little can be said of the dice. Print a few hundred to test them."
        )
    return DiceTest(True, f"In {rolls}, nothing is found wrong with the dice.")
