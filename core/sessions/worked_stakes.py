"""Say in dollars what a ladder or a recipe bets at one table, by playing its text on a few set rolls."""

from collections.abc import Sequence

from core.game.dice import ROLLS
from core.sessions.playback import Frame, play_back
from core.sessions.setup import Setup
from core.strategy.errors import ScriptError
from core.strategy.system import system_of
from core.strategy.writing.ladders import Ladder
from core.strategy.writing.recipes import Recipe
from core.table.definition import spoken
from core.table.house_rules import HouseRules
from core.text.formatting import DOLLAR, listed, money
from core.text.parsing import MAX_DOLLARS
from core.work.jobs import finish

_TWINS = {4: 10, 5: 9, 6: 8}  # numbers that pay alike


def _played(source: str, rules: HouseRules, unit: int | None, totals: Sequence[int]) -> list[Frame]:
    """Play a system on these totals, with money enough for any bet."""
    codes = (next(roll.code for roll in ROLLS if roll.total == total) for total in totals)
    setup = Setup(rules, DOLLAR * MAX_DOLLARS, len(totals), unit=unit, sessions=1, seed=0, plays_out=False)
    return finish(play_back(system_of(source, ""), setup, lambda _: next(codes))).frames


def _at_the_table(rules: HouseRules, unit: int | None) -> str:
    """Name the table, and any unit that the user has set in place of its minimum."""
    table = f"At a {money(DOLLAR * rules.minimum)} table"
    if unit and unit != DOLLAR * rules.minimum:
        return f"{table} with your unit of {money(unit)}"
    return table


def _first_refusal(frames: Sequence[Frame]) -> list[str]:
    """Return the words for the first stake that the house cut or skipped, if there was one."""
    moves = [move for frame in frames for move in (*frame.before, *frame.after)]
    return [move.words for move in moves if move.refusal][:1]


def ladder_in_dollars(ladder: Ladder, rules: HouseRules, unit: int | None = None) -> str:
    """Give the stake on each of a ladder's numbers, first and after each of its steps."""
    source = ladder._replace(win=0, loss=0).source
    lines = [f"{_at_the_table(rules, unit)}, if one number hits again and again:"]
    played: list[Frame] = []
    for number, twin in _TWINS.items():
        # With its twin for the point, the number can hit and leave the point on.
        frames = _played(source, rules, unit, [twin] + [number] * (len(ladder.hits_reached) + 1))
        stakes = [frame.bets.stakes.get(f"place {number}", 0) for frame in frames[1:]]
        if any(stakes):
            lines.append(f"{number} or {twin}: {' → '.join(map(money, stakes))}")
        played += frames
    return "\n".join(lines + _first_refusal(played))


def recipe_in_dollars(recipe: Recipe, rules: HouseRules, unit: int | None = None) -> str:
    """Give a recipe's first bets, with the odds that it takes on a point of 6."""
    try:
        frames = _played(recipe._replace(progression="flat", win=0, loss=0).source, rules, unit, (6, 6))
    except ScriptError as error:  # a crapless table takes no don't bets
        return error.cause
    stakes = {bet: cents for frame in frames for bet, cents in frame.bets.stakes.items()}
    bets = listed([f"{money(cents)} on {spoken(bet)}" for bet, cents in stakes.items()] or ["nothing"])
    opening = f"{_at_the_table(rules, unit)}, with a point of 6, it starts with {bets}."
    return "\n".join([opening, *_first_refusal(frames)])
