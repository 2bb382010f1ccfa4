"""Say in dollars what a ladder or a recipe bets at one table, by playing its text on a few set rolls."""

from collections.abc import Mapping, Sequence

from core.game.dice import ROLLS
from core.game.rules import points
from core.sessions.playback import Frame, play_back
from core.sessions.setup import Setup
from core.strategy.errors import ScriptError
from core.strategy.system import system_of
from core.strategy.telling.bet_names import grouped
from core.strategy.writing.ladders import LINES, ODDS, Ladder, LineBet
from core.strategy.writing.recipes import Recipe
from core.table.definition import spoken, stakes_in_words
from core.table.house_rules import HouseRules
from core.text.formatting import DOLLAR, listed, money
from core.text.parsing import MAX_DOLLARS
from core.work.jobs import finish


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


def _line_in_dollars(line: LineBet, by_point: Mapping[int, Sequence[Frame]]) -> str:
    """Give the stake on a line bet, and its odds on each point."""
    name = LINES[line.bet]
    stakes = {point: frames[1].bets.stakes for point, frames in sorted(by_point.items())}
    taken = {point: bets.get(f"{name} odds", 0) for point, bets in stakes.items()}
    odds = grouped(taken, lambda point: money(taken[point]))
    flat = f"{money(stakes[6].get(name, 0))} on {spoken(name)}"
    if not ODDS[line.odds]:
        return flat
    if len(odds) == 1:
        return f"{flat}, with odds of {next(iter(odds))}"
    on_each = (f"{amount} on {listed(numbers, 'or')}" for amount, numbers in odds.items())
    return f"{flat}, with odds of {'; '.join(on_each)}"


def ladder_in_dollars(ladder: Ladder, rules: HouseRules, unit: int | None = None) -> str:
    """Give a ladder's line bet and odds, and the stake on each number, first and after each of its steps."""
    source = ladder._replace(win=0, loss=0).source
    rolls = 1 if ladder.only_collects else len(ladder.hits_reached) + 1
    by_point = {}
    climbs = {}
    for number in points(crapless=rules.crapless):
        point = 14 - number  # with its twin for the point, the number can hit and leave the point on
        try:
            by_point[point] = _played(source, rules, unit, [point] + [number] * rolls)
        except ScriptError as error:  # a crapless table takes no don't bets
            return error.cause
        stakes = [frame.bets.stakes.get(f"place {number}", 0) for frame in by_point[point][1:]]
        if any(stakes):
            climbs[number] = " → ".join(map(money, stakes))
    alike = grouped(climbs, lambda number: climbs[number])
    lines = [f"{_at_the_table(rules, unit)}:"]
    if ladder.line:
        lines.append(f"{_line_in_dollars(ladder.line, by_point)}.")
    if alike and ladder.only_collects:
        placed = [f"{stake} on the {listed(numbers, 'and')}" for stake, numbers in alike.items()]
        lines.append(f"Placed: {'; '.join(placed)}.")
    elif alike:
        lines.append("If one number hits again and again:")
        lines += [f"{listed(numbers, 'or')}: {climb}" for climb, numbers in alike.items()]
    played = [frame for frames in by_point.values() for frame in frames]
    return "\n".join(lines + _first_refusal(played))


def recipe_in_dollars(recipe: Recipe, rules: HouseRules, unit: int | None = None) -> str:
    """Give a recipe's first bets, with the odds that it takes on a point of 6."""
    try:
        frames = _played(recipe._replace(progression="flat", win=0, loss=0).source, rules, unit, (6, 6))
    except ScriptError as error:  # a crapless table takes no don't bets
        return error.cause
    stakes = {bet: cents for frame in frames for bet, cents in frame.bets.stakes.items()}
    bets = stakes_in_words(stakes) if stakes else "nothing"
    opening = f"{_at_the_table(rules, unit)}, with a point of 6, it starts with {bets}."
    return "\n".join([opening, *_first_refusal(frames)])
