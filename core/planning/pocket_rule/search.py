"""Search a small family of simple rules for the one with the best chance.

The family is level stakes on either side, and the chases of `rule_play`. The search changes one term of a
chase at a time and keeps what helps. It is limited by counting work, so every computer finds the same rule.
"""

from typing import NamedTuple

from core.planning.aim import Aim
from core.planning.pocket_rule.play import Chase, RulePlayer, money_range, usual_stake
from core.text.formatting import DOLLAR
from core.work.jobs import Job, mapped, part_of

_CHIPS = (1, 5, 10, 25, 50, 100, 200, 500, 1000)  # dollars
_RED_CHIP = 5 * DOLLAR
_USUAL_LEVELS = 1_100
_PARTS = (None, 4, 2, 1, 7, 5, 3)
_LAST_MINUTES = (30, 15, 60, 10, 20, 45, 120)
_CUSHIONS = (0, 1, 2, 3)  # usual stakes by which the target is over the goal
_PASSES = 3
# A term that is one more thing to remember must add this share to the chance.
_WORTH_REMEMBERING = 0.001
# Work is counted in levels times rolls. A roll costs as much again as this many levels, however few it has.
_WORK_OF_A_ROLL = 400
_MOST_WORK = 60_000_000


class Found(NamedTuple):
    """A rule, and its chance less a little for each thing that there is to remember."""

    merit: float
    player: RulePlayer
    chase: Chase | None


def _chip(aim: Aim) -> int:
    """Choose the finest chip that is handy at the table and keeps the number of levels small."""
    minimum = DOLLAR * aim.rules.minimum
    largest = min(aim.bankroll, aim.largest_stake) // DOLLAR * DOLLAR
    sizes = {minimum, largest, *(DOLLAR * size for size in _CHIPS)}
    chips = sorted(chip for chip in sizes if minimum % chip == 0 or minimum < chip <= largest)
    if minimum % _RED_CHIP == 0 and (aim.goal - aim.bankroll) % _RED_CHIP == 0:
        chips = [chip for chip in chips if chip >= _RED_CHIP]
    for chip in chips:
        if len(money_range(aim, chip, chases=True)) <= _USUAL_LEVELS:
            return chip
    return chips[-1]


def _choices(aim: Aim, chip: int) -> dict[str, list[int | None]]:
    """Return the values to try for each term of a chase. The search starts from the first of each."""
    if aim.rolls is None:
        return {"parts": list(_PARTS), "target": [aim.goal], "last_rolls": [None]}
    lengths = [round(minutes * aim.pace / 60) for minutes in _LAST_MINUTES]
    return {
        "parts": list(_PARTS),
        "last_rolls": [*(rolls for rolls in lengths if 0 < rolls < aim.rolls), None],
        "target": [aim.goal + cushion * usual_stake(aim, chip) for cushion in _CUSHIONS],
    }


def _merit(aim: Aim, chase: Chase, chance: float) -> float:
    """Mark a chase's chance down a little for each thing in it that the player must remember."""
    extras = [chase.parts is not None, chase.last_rolls is not None, chase.target != aim.goal]
    return chance * (1 - _WORTH_REMEMBERING * (1 + sum(extras)))


def _best_chase(player: RulePlayer) -> Job[Found]:
    """Find a good chase on one line bet, within that bet's share of the work."""
    aim = player.aim
    choices = _choices(aim, player.chip)
    most_trials = _PASSES * sum(len(values) for values in choices.values())
    if aim.rolls:
        work = aim.rolls * (len(player.money) + _WORK_OF_A_ROLL) * len(aim.bets)
        most_trials = min(most_trials, max(1, _MOST_WORK // work))

    merits: dict[Chase, float] = {}
    best = Chase(aim.goal, last_rolls=choices["last_rolls"][0])
    for term in list(choices) * _PASSES:
        for value in choices[term]:
            chase = best._replace(**{term: value})  # type: ignore[arg-type]
            if chase not in merits and len(merits) < most_trials:
                chance = yield from part_of(player.chance(chase), len(merits), most_trials)
                merits[chase] = _merit(aim, chase, chance)
        best = max(merits, key=merits.__getitem__)
    return Found(merits[best], player, best)


def best_rule(aim: Aim) -> Job[Found]:
    """Find the best rule of the family, on any side that the aim allows."""
    found = []
    if aim.rolls:
        for bet in aim.bets:
            level_stakes = RulePlayer(aim, bet, DOLLAR * aim.rules.minimum, chases=False)
            chance = yield from mapped(level_stakes.chance(None), lambda _: 0.0)
            found.append(Found(chance, level_stakes, None))
    if not any(rule.merit >= 1 - _WORTH_REMEMBERING for rule in found):
        for at, bet in enumerate(aim.bets):
            player = RulePlayer(aim, bet, _chip(aim), chases=True)
            found.append((yield from part_of(_best_chase(player), at, len(aim.bets))))
    return max(found, key=lambda rule: rule.merit)
