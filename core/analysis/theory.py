"""The exact figures of one game, solved from its rules."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import lru_cache

from core.analysis.tally import Decision
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, Event, GameRules
from core.game.rules import chance_of_winning


@lru_cache(512)
def _playing(rolls: int, dice: Dice, game: GameRules) -> dict[int | None, Fraction]:
    """Return the chance that a game is still undecided after this many rolls, by the point that is on."""
    if not rolls:
        return {None: Fraction(1)}
    states: dict[int | None, Fraction] = {}
    for point in game.points:
        goes_on = 1 - chance_of_deciding(point, dice, game)
        states[point] = game.chance(point, None, dice) * goes_on ** (rolls - 1)
    return states


def chance_of_more_than(rolls: int, dice: Dice = FAIR, game: GameRules = USUAL) -> Fraction:
    """Return the chance that a game lasts more than this many rolls."""
    return sum(_playing(rolls, dice, game).values(), Fraction(0))


def chance_of_length(rolls: int, dice: Dice = FAIR, game: GameRules = USUAL) -> Fraction:
    """Return the chance that a game lasts exactly this many rolls."""
    return chance_of_more_than(rolls - 1, dice, game) - chance_of_more_than(rolls, dice, game)


def chance_of_winning_on(roll: int, dice: Dice = FAIR, game: GameRules = USUAL) -> Fraction:
    """Return the chance that a game is won on exactly this roll."""
    won = Fraction(0)
    for point, still_playing in _playing(roll - 1, dice, game).items():
        winning = [total for total in game.totals if game.event_of(point, total).wins]
        won += still_playing * sum(game.chance(total, point, dice) for total in winning)
    return won


def outcomes_by_length(
    longest: int, dice: Dice = FAIR, game: GameRules = USUAL
) -> list[tuple[Fraction, Fraction]]:
    """Return the chances of a win and of a loss on each roll up to `longest`, then on all later ones."""
    rows = []
    for roll in range(1, longest + 1):
        won = chance_of_winning_on(roll, dice, game)
        rows.append((won, chance_of_length(roll, dice, game) - won))
    won_later = chance_of_winning(None, dice, game) - sum(won for won, _ in rows)
    rows.append((won_later, chance_of_more_than(longest, dice, game) - won_later))
    return rows


def median_rolls(dice: Dice = FAIR, game: GameRules = USUAL) -> int:
    """Return the fewest rolls within which at least half of all games end."""

    def half_have_ended(rolls: int) -> bool:
        return chance_of_more_than(rolls, dice, game) <= Fraction(1, 2)

    enough = 1
    while not half_have_ended(enough):
        enough *= 2
    return bisect_left(range(enough), True, key=half_have_ended)


def commonest_rolls(dice: Dice = FAIR, game: GameRules = USUAL) -> int:
    """Return the likeliest length of a game, or the shortest of those that tie."""
    # From the second roll on, each length is less likely than the one before.
    return max((1, 2), key=lambda rolls: chance_of_length(rolls, dice, game))


@lru_cache(512)
def chance_of_deciding(point: int, dice: Dice = FAIR, game: GameRules = USUAL) -> Fraction:
    """Return the chance that one roll with this point on ends the game."""
    deciding = [total for total in game.totals if game.event_of(point, total).decides]
    return sum((game.chance(total, point, dice) for total in deciding), Fraction(0))


def decisions(dice: Dice = FAIR, game: GameRules = USUAL) -> dict[Decision, Fraction]:
    """Return the chance of each way that a game can end."""
    ends: dict[Decision, Fraction] = {}
    for event in (Event.NATURAL, Event.CRAPS):
        totals = [total for total in game.totals if game.event_of(None, total) is event]
        ends[event, None] = sum((game.chance(total, None, dice) for total in totals), Fraction(0))
    for point in game.points:
        is_set = game.chance(point, None, dice)
        # Loaded dice may never set a point, which then has no chance of winning to ask for.
        made = is_set * chance_of_winning(point, dice, game) if is_set else Fraction(0)
        ends[Event.POINT_MADE, point] = made
        ends[Event.SEVEN_OUT, point] = is_set - made
    return ends


def _rolls_by_point(dice: Dice, game: GameRules) -> dict[int | None, Fraction]:
    """Return how many rolls an average game makes on the come-out, which is None, and with each point on."""
    rolls_with: dict[int | None, Fraction] = {None: Fraction(1)}
    for point in game.points:
        is_set = game.chance(point, None, dice)
        if is_set:
            rolls_with[point] = is_set / chance_of_deciding(point, dice, game)
    return rolls_with


def mean_rolls(dice: Dice = FAIR, game: GameRules = USUAL) -> Fraction:
    """Return the number of rolls that a game takes on average."""
    return sum(_rolls_by_point(dice, game).values(), Fraction(0))


def mean_rolls_when(*, won: bool, dice: Dice = FAIR, game: GameRules = USUAL) -> Fraction | None:
    """Return the mean rolls of a game that is won, or of one that is lost. It is None if no game ends so."""
    share = rolls = Fraction(0)
    for (event, point), chance in decisions(dice, game).items():
        if chance and event.wins == won:
            # The wait for a point to be decided is the same whichever way it goes.
            wait = 0 if point is None else 1 / chance_of_deciding(point, dice, game)
            share += chance
            rolls += chance * (1 + wait)
    return rolls / share if share else None


def shares_of_totals(dice: Dice = FAIR, game: GameRules = USUAL) -> dict[int, Fraction]:
    """Return each total's share of all rolls in the long run.

    Dice may be loaded only while a point is on, so the come-out and each point are weighed by how many
    rolls an average game makes there.
    """
    rolls_with = _rolls_by_point(dice, game)
    rolls_in_a_game = mean_rolls(dice, game)
    shares = {}
    for total in game.totals:
        times_in_a_game = sum(rolls * game.chance(total, point, dice) for point, rolls in rolls_with.items())
        shares[total] = times_in_a_game / rolls_in_a_game
    return shares


def pooled_counts(lengths: Counter[int], longest: int) -> list[int]:
    """Return the count of each length up to `longest`, then of all longer ones together."""
    longer = sum(count for rolls, count in lengths.items() if rolls > longest)
    return [*(lengths[rolls] for rolls in range(1, longest + 1)), longer]


def pooled(
    lengths: Counter[int], longest: int, dice: Dice = FAIR, game: GameRules = USUAL
) -> list[tuple[int, Fraction]]:
    """Return the count and the chance of each length up to `longest`, then of all longer ones together."""
    chances = [chance_of_length(rolls, dice, game) for rolls in range(1, longest + 1)]
    chances.append(chance_of_more_than(longest, dice, game))
    return list(zip(pooled_counts(lengths, longest), chances, strict=True))
