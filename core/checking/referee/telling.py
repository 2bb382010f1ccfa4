"""Put a game that breaks the rules in words, with the pattern behind it."""

from core.checking.referee.play import Play, Played
from core.game.game_rules import Event
from core.text.formatting import counted, listed


def _with_article(total: int) -> str:
    """Return 'a 7' or 'an 11'."""
    return f"{'an' if total in (8, 11, 18) else 'a'} {total}"


def turning_roll(game: Played) -> int:
    """Return the index of the roll at which a game is decided by the rules, or else ended by the program."""
    return game.last if game.decided is None else game.decided


def _point_at(play: Play, game: Played, index: int) -> int | None:
    return play.rolls.all[game.first].total if index > game.first else None


def _story(play: Play, game: Played, which: str) -> str:
    index = turning_roll(game)
    point, total = _point_at(play, game, index), play.rolls.all[index].total
    if point is not None:
        return f"the point was {point} and {which} roll was {total}"
    due = play.due[index]
    return f"a first roll of {total} {'only sets the point' if due is None else 'wins' if due else 'loses'}"


def line_of_fault(play: Play, game: Played) -> int:
    """Return the line where a game parts from the rules."""
    if game.missed or game.said_at is None:
        return play.rolls.line_of(turning_roll(game) + 1)
    return play.rolls.printout.pieces[game.said_at].line


def sentence_on(play: Play, game: Played) -> str:
    start = f"Line {line_of_fault(play, game):,}"
    if game.missed:
        index = turning_roll(game)
        ended = f"the game was {'won' if play.due[index] else 'lost'} on line {play.rolls.line_of(index):,}"
        return f"{start} rolls again, but {ended}: {_story(play, game, 'that')}."
    return f"{start} says you {'win' if game.won else 'lose'}, but {_story(play, game, 'this')}."


def _situations(play: Play, game: Played, index: int) -> list[str]:
    """Return the ways to describe a roll, each of which might be what sets off a mistake."""
    rules, rolls = play.rolls.game, play.rolls.all
    point, total = _point_at(play, game, index), rolls[index].total
    event = rules.event_of(point, total)
    if point is None:
        return [f"start with {_with_article(total)}", *["set a point"] * (event is Event.POINT_SET)]
    if event is Event.POINT_MADE:
        return ["roll the point again"]
    found = [f"roll {_with_article(total)} with a point on"]
    if event is Event.OTHER:
        if total in rules.loses_on:
            found.append(f"roll {listed(rules.loses_on, 'or')} with a point on")
        if total == rolls[index - 1].total:
            found.append("roll one total twice running with a point on")
        if index == game.first + 1:
            found.append("are not decided by their second roll")
    return found


def pattern_of(play: Play, faulty: Played) -> str:
    """Say in which games the same thing goes wrong."""
    failed = dict.fromkeys(_situations(play, faulty, turning_roll(faulty)), 0)
    met = dict(failed)
    for game in play.finished:
        turning = turning_roll(game)
        seen = {each for index in range(game.first, turning + 1) for each in _situations(play, game, index)}
        for situation in seen & met.keys():
            met[situation] += 1
            failed[situation] += bool(game.fault) and situation in _situations(play, game, turning)
    best = max(met, key=lambda each: (failed[each] == met[each], failed[each] ** 2 / max(1, met[each])))
    if failed[best] == met[best] > 1:
        return f"That happens in {'both' if met[best] == 2 else f'all {met[best]:,}'} games that {best}."
    if len(play.faulty) == 1:
        return ""
    return f"{len(play.faulty):,} of the {counted(len(play.games), 'game')} break the rules."
