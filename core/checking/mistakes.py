"""List the usual mistakes in a craps program. Each is a change to the dice or to the rules of a game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from core.checking.programs import Chances, Rule, State, Step, share_won, step_of
from core.game.game_rules import USUAL, GameRules
from core.game.rules import Event
from core.text.formatting import listed


class Mistake(NamedTuple):
    """A mistake, and the share of its games that a program with it wins."""

    name: str
    share: Fraction


def _sums(*dice: Iterable[int]) -> Chances:
    """Return the chance of each total of dice with these faces."""
    ways = Counter(map(sum, product(*dice)))
    return {total: Fraction(count, ways.total()) for total, count in ways.items()}


def _right(game: GameRules, state: State, total: int) -> Step:
    return step_of(game.event_of(state.point, total), state, total)


def _wrong_dice(game: GameRules) -> Iterator[tuple[str, Chances]]:
    sides = game.sides
    top = 2 * sides
    yield f"One die from 2 to {top} is thrown, in place of two dice", _sums(range(2, top + 1))
    yield f"One number from 2 to {top - 1} is drawn, in place of two dice", _sums(range(2, top))
    yield "One die is thrown and doubled", _sums(range(2, top + 1, 2))
    for low, high in ((0, sides - 1), (1, sides - 1), (0, sides), (1, sides + 1)):
        faces = range(low, high + 1)
        yield f"Each die runs from {low} to {high}", _sums(faces, faces)


def _with_events(game: GameRules, changes: dict[Event, Event]) -> Rule:
    """Return the rule in which some events are taken for others."""

    def rule(state: State, total: int) -> Step:
        event = game.event_of(state.point, total)
        return step_of(changes.get(event, event), state, total)

    return rule


def _on_come_out(game: GameRules, changed: int, event: Event) -> Rule:
    """Return the rule in which one total means something else on the come-out."""

    def rule(state: State, total: int) -> Step:
        if state.point is None and total == changed:
            return step_of(event, state, total)
        return _right(game, state, total)

    return rule


def _after_come_out(game: GameRules, changed: list[int], event: Event) -> Rule:
    """Return the rule in which some totals mean something else once there is a point."""

    def rule(state: State, total: int) -> Step:
        if state.point is not None and total in changed:
            return step_of(event, state, total)
        return _right(game, state, total)

    return rule


def _plays_on(game: GameRules, state: State, total: int) -> Step:
    """Count a loss for the out, and go on with the same point."""
    if game.event_of(state.point, total) is Event.SEVEN_OUT:
        return Step(wins=0, losses=1, then=state)
    return _right(game, state, total)


def _rolls_twice(game: GameRules, state: State, total: int) -> Step:
    """Compare one roll with the point only, and the next with the out only."""
    if state.point is None:
        return _right(game, state, total)
    looked_for = game.out if state.is_second_roll else state.point
    if total == looked_for:
        return _right(game, state, total)
    return Step(wins=0, losses=0, then=State(state.point, not state.is_second_roll))


def _wrong_rules(game: GameRules) -> Iterator[tuple[str, Rule]]:
    out = game.out
    swapped = {Event.POINT_MADE: Event.SEVEN_OUT, Event.SEVEN_OUT: Event.POINT_MADE}
    changed_events = {
        f"The point and the {out} are swapped: the {out} wins and the point loses": swapped,
        "A point is never won": {Event.POINT_MADE: Event.SEVEN_OUT},
        "Only one roll is allowed for the point": {Event.OTHER: Event.SEVEN_OUT},
        "The first roll is compared with itself, so every point is made": {Event.POINT_SET: Event.NATURAL},
        "Each roll that decides nothing becomes the new point": {Event.OTHER: Event.POINT_SET},
        "Wins and losses are counted the wrong way round": swapped
        | {Event.NATURAL: Event.CRAPS, Event.CRAPS: Event.NATURAL},
    }
    for name, changes in changed_events.items():
        yield name, _with_events(game, changes)
    yield f"The {out} counts a loss, but the game goes on until the point is made", partial(_plays_on, game)
    yield f"One roll is compared with the point, and a second with the {out}", partial(_rolls_twice, game)


def _wrong_totals(game: GameRules) -> Iterator[tuple[str, Rule]]:
    """Yield the mistakes about the totals that decide a come-out. The highest is the one that gets missed."""
    naturals = [total for total in game.wins_on if total != game.out]
    if naturals:
        high = max(naturals)
        yield f"{high} still wins after the come-out", _after_come_out(game, [high], Event.NATURAL)
        name = f"{high} loses after the come-out, as the {game.out} does"
        yield name, _after_come_out(game, [high], Event.CRAPS)
        name = f"{high} does not win on the come-out, and becomes a point"
        yield name, _on_come_out(game, high, Event.POINT_SET)
    craps = [total for total in game.loses_on if total != game.out]
    if craps:
        high = max(craps)
        verb = "lose" if len(craps) > 1 else "loses"
        yield f"{listed(craps)} still {verb} after the come-out", _after_come_out(game, craps, Event.CRAPS)
        spared = f"{high} does not lose on the come-out"
        yield f"{spared}, and becomes a point", _on_come_out(game, high, Event.POINT_SET)
        yield f"{spared}, and is rolled again", _on_come_out(game, high, Event.OTHER)
        yield f"{high} wins on the come-out", _on_come_out(game, high, Event.NATURAL)


@lru_cache(16)
def mistakes_of(game: GameRules = USUAL) -> tuple[Mistake, ...]:
    """Return the usual mistakes in a program for this game, apart from any that a count cannot show."""
    fair = _sums(game.faces, game.faces)
    right = partial(_right, game)
    found = [Mistake(name, share_won(right, dice)) for name, dice in _wrong_dice(game)]
    for name, rule in (*_wrong_rules(game), *_wrong_totals(game)):
        found.append(Mistake(name, share_won(rule, fair)))
    # Every game is then the same game, so the first one decides them all.
    same_dice = "The dice are thrown once, outside the loop, or the seed is set before each game"
    found.append(Mistake(f"{same_dice}: none is won", Fraction(0)))
    found.append(Mistake(f"{same_dice}: all are won", Fraction(1)))
    right_share = share_won(right, fair)
    return tuple(mistake for mistake in found if mistake.share != right_share)
