"""Name the rules that a printout can reach, and make test games that reach them all."""

from core.game.game_rules import GameRules
from core.game.rules import Event
from core.text.formatting import listed

Case = tuple[Event, int]  # an event, with the total that caused it or the point that it settled
_CASES = {
    Event.NATURAL: "a first roll of {}",
    Event.CRAPS: "a first roll of {}",
    Event.POINT_MADE: "making a point of {}",
    Event.SEVEN_OUT: "losing a point of {}",
    Event.OTHER: "rolling {} with a point on",
}


def case_of(game: GameRules, point: int | None, total: int) -> Case:
    """Return the rule that a roll puts to the test."""
    event = game.event_of(point, total)
    if event is Event.SEVEN_OUT and point is not None:
        return event, point
    return event, total


def _idle_totals(game: GameRules) -> list[int]:
    """Return the totals that decide a first roll, but mean nothing once there is a point."""
    return [total for total in game.totals if total not in game.points and total != game.out]


def never_reached(game: GameRules, reached: set[Case]) -> list[str]:
    """Return the rules that are not among those reached, in words."""
    wanted = [case_of(game, None, total) for total in game.totals if total not in game.points]
    for event in (Event.POINT_MADE, Event.SEVEN_OUT):
        wanted += [(event, point) for point in game.points]
    if game.points:
        wanted += [(Event.OTHER, total) for total in _idle_totals(game)]
    missed: dict[str, list[int]] = {}
    for event, total in wanted:
        if (event, total) not in reached:
            missed.setdefault(_CASES[event], []).append(total)
    return [words.format(listed(totals, "or")) for words, totals in missed.items()]


def totals_to_feed(game: GameRules) -> list[list[int]]:
    """Return the totals of each test game."""
    games = [[total] for total in game.totals if total not in game.points]
    for point in game.points:
        others = [total for total in game.points if total != point]
        # The same other point comes twice, which catches a program that overwrites its point.
        games.append([point, *others[:1], *others[:1], point])
        games.append([point, game.out])
    for point in game.points[:1]:
        games.append([point, *_idle_totals(game), point])
    return games


def games_to_feed(game: GameRules) -> str:
    """Return the file of test games: a line for each roll, and the right verdict after each game."""
    lines = []
    for number, totals in enumerate(totals_to_feed(game), 1):
        lines.append(f"Game {number}")
        point = None
        for total in totals:
            ways = [roll for roll in game.rolls if roll.total == total]
            roll = ways[len(lines) % len(ways)]
            lines.append(f"{roll.die1} + {roll.die2} = {total}")
            event = game.event_of(point, total)
            point = game.point_after(point, total)
        lines.append("win" if event.wins else "lose")
    return "\n".join(lines) + "\n"
