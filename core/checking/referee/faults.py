"""Find the first line that breaks the rules, say why, and look for the pattern behind it.

A fault is only a doubt if a right program could have printed it, by leaving some of its rolls out.
"""

from collections.abc import Iterator

from core.checking.referee.decision import Finding
from core.checking.referee.play import Fault, Play, Played, Roll, Rolls, steps_of
from core.checking.rulings import Ruling
from core.game.game_rules import Event, GameRules
from core.text.errors import quoted
from core.text.formatting import counted, listed

PRINT_EVERY_ROLL = "Have the program print every roll as a number, and run it again."
_FEW = 3  # games, which are too few to show that a roll is never printed


def with_article(total: int) -> str:
    """Return 'a 7' or 'an 11'."""
    return f"{'an' if total in (8, 11, 18) else 'a'} {total}"


def _why_impossible(roll: Roll, game: GameRules) -> str:
    for face in roll.faces:
        if not 1 <= face <= game.sides:
            return f"has a die that shows {face}. A die runs from 1 to {game.sides}."
    if roll.faces and sum(roll.faces) != roll.total:
        return f"has a total of {roll.total}, but {listed(roll.faces)} make {sum(roll.faces)}."
    if not 2 <= roll.total <= 2 * game.sides:
        return f"has a roll of {roll.total}, but two dice make from 2 to {2 * game.sides}."
    return ""


def impossible_roll(rolls: Rolls) -> Finding | None:
    """Return the first roll that the dice cannot show, or whose sum is wrong."""
    bad = [index for index, roll in enumerate(rolls.all) if _why_impossible(roll, rolls.game)]
    if not bad:
        return None
    line = rolls.line_of(bad[0])
    words = f"Line {line:,} {_why_impossible(rolls.all[bad[0]], rolls.game)}"
    shape = rolls.printout.pieces[rolls.all[bad[0]].at].shape
    # A number far from any roll, or a bare one at either end, is more likely a bet or a count.
    is_far = any(
        not -1 <= rolls.all[i].total <= 2 * rolls.game.sides + 2 and not rolls.all[i].faces for i in bad
    )
    is_at_an_end = shape.name == "#" and all(i < 2 or i >= len(rolls.all) - _FEW for i in bad)
    if is_far or is_at_an_end:
        advice = "It may be some other number. Have the program print a word beside each roll."
        return Finding(Ruling.UNSURE, f"{words} {advice}", line, shape.name)
    if len(bad) > 1:
        words += f" {len(bad):,} of the {len(rolls.all):,} rolls cannot be right."
    return Finding(Ruling.WRONG, words, line)


def _turning_roll(game: Played) -> int:
    """Return the index of the roll at which a game is decided by the rules, or else ended by the program."""
    return game.last if game.decided is None else game.decided


def _point_at(play: Play, game: Played, index: int) -> int | None:
    return play.rolls.all[game.first].total if index > game.first else None


def _story(play: Play, game: Played, which: str) -> str:
    index = _turning_roll(game)
    point, total = _point_at(play, game, index), play.rolls.all[index].total
    if point is not None:
        return f"the point was {point} and {which} roll was {total}"
    due = play.due[index]
    return f"a first roll of {total} {'only sets the point' if due is None else 'wins' if due else 'loses'}"


def line_of_fault(play: Play, game: Played) -> int:
    """Return the line where a game parts from the rules."""
    if game.missed or game.said_at is None:
        return play.rolls.line_of(_turning_roll(game) + 1)
    return play.rolls.printout.pieces[game.said_at].line


def _sentence(play: Play, game: Played) -> str:
    start = f"Line {line_of_fault(play, game):,}"
    if game.missed:
        index = _turning_roll(game)
        ended = f"the game was {'won' if play.due[index] else 'lost'} on line {play.rolls.line_of(index):,}"
        return f"{start} rolls again, but {ended}: {_story(play, game, 'that')}."
    return f"{start} says you {'win' if game.won else 'lose'}, but {_story(play, game, 'this')}."


def _situations(play: Play, game: Played, index: int) -> list[str]:
    """Return the ways to describe a roll, each of which might be what sets off a mistake."""
    rules, rolls = play.rolls.game, play.rolls.all
    point, total = _point_at(play, game, index), rolls[index].total
    event = rules.event_of(point, total)
    if point is None:
        return [f"start with {with_article(total)}", *["set a point"] * (event is Event.POINT_SET)]
    if event is Event.POINT_MADE:
        return ["roll the point again"]
    found = [f"roll {with_article(total)} with a point on"]
    if event is Event.OTHER:
        if total in rules.loses_on:
            found.append(f"roll {listed(rules.loses_on, 'or')} with a point on")
        if total == rolls[index - 1].total:
            found.append("roll one total twice running with a point on")
        if index == game.first + 1:
            found.append("are not decided by their second roll")
    return found


def _pattern(play: Play, faulty: Played) -> str:
    """Say in which games the same thing goes wrong."""
    failed = dict.fromkeys(_situations(play, faulty, _turning_roll(faulty)), 0)
    met = dict(failed)
    for game in play.finished:
        turning = _turning_roll(game)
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


def _hides_deciding_roll(play: Play, won: bool) -> bool:
    """Say whether every win, or loss, of a point is announced without its roll."""
    early = [game for game in play.faulty if game.fault is Fault.EARLY and game.won is won]
    shown = [game for game in play.games if game.decided is not None and game.decided > game.first]
    if any(play.due[_turning_roll(game)] is won for game in shown):
        return False
    pieces = play.rolls.printout.pieces
    right_shapes = {pieces[game.said_at].shape for game in play.kept if game.said_at is not None}
    has_own_words = all(pieces[game.said_at or 0].shape not in right_shapes for game in early)
    return not shown or len(early) >= _FEW or has_own_words


def hides_first_roll(play: Play, won: bool) -> bool:
    """Say whether no game is seen to be won, or lost, on its first roll."""
    return not any(play.due[game.first] is won for game in play.games)


def _starts_in_mid_game(play: Play, game: Played) -> bool:
    """Say whether the first game could be the end of one whose start has scrolled away."""
    rolls = play.rolls
    if game.first or any(-1 in indices and len(indices) == 1 for indices in rolls.followed.values()):
        return False
    steps = steps_of(rolls.game)
    totals = [roll.total for roll in rolls.all[: game.last + 1]]
    wanted = [None] * (len(totals) - 1) + [game.won]
    fits = any([steps[point, total][1] for total in totals] == wanted for point in rolls.game.points)
    return fits and len(play.faulty) == 1 and len(play.kept) >= _FEW


def _is_interrupted(play: Play, game: Played) -> bool:
    """Say whether a game may have been stopped and a new run begun, as a strange line in its middle shows."""
    if len(play.faulty) > 2 or len(play.kept) < 2 * _FEW:
        return False
    inside = set(range(game.first, game.last))
    inside -= {index for index in inside if play.due[index] is not None}
    for shape, indices in play.rolls.followed.items():
        is_stray = shape not in play.rolls.places and not indices.isdisjoint(inside)
        if is_stray and len(indices - play.said.keys() - {-1}) <= len(play.faulty):
            return True
    return False


def _agrees_in_the_end(play: Play) -> bool:
    """Say whether the verdicts are those of the rules, but printed elsewhere, or also as reminders."""
    due = Play(play.rolls, {}).due
    by_rules = [won for won in due if won is not None]
    said = {index: [play.says(at) for at in pieces] for index, pieces in play.said.items()}
    if len(by_rules) < 2 * _FEW:
        return False
    if by_rules in ([won for each in said.values() for won in each], [each[0] for each in said.values()]):
        return True
    has_each = all(said.get(index, [])[-1:] == [won] for index, won in enumerate(due) if won is not None)
    return has_each and len(said) - len(by_rules) >= 2 * _FEW


def _is_seen_to_go_on(play: Play) -> bool:
    """Say whether games that get no verdict go on, and are not just ended in silence.

    They do if other games that end in the same way get one, if a line follows them that otherwise comes only
    during a game, such as "The point is 12", or if they lack a line that follows every other game.
    """
    silent = {_turning_roll(game) for game in play.faulty if game.fault is Fault.SILENT}
    if not silent or len(play.kept) < 2 * _FEW:
        return False
    ends = {game.last for game in play.kept}
    announced = {(game.won, game.first == game.last) for game in play.kept}
    if all((play.due[index], play.game_of[index].first == index) in announced for index in silent):
        return True
    for shape, indices in play.rolls.followed.items():
        if shape in play.rolls.places or shape in play.verdicts:
            continue
        if silent <= indices and len(indices - silent) >= 2 * _FEW and indices.isdisjoint(ends):
            return True
        if len(silent) > 1 and indices.isdisjoint(silent) and len(ends - indices) <= len(ends) // 8:
            return True
    return False


def broken_rules(play: Play) -> Iterator[Finding]:
    """Yield the first game that is surely wrong, or else the first that may be."""
    hidden: dict[bool | None, bool] = {won: _hides_deciding_roll(play, won) for won in (True, False)}
    unseen: dict[bool | None, bool] = {won: hides_first_roll(play, won) for won in (True, False)}
    shows_only_one_roll = all(game.first == game.last for game in play.finished)
    is_seen_to_go_on = _is_seen_to_go_on(play)
    announced = set(play.verdicts.values())
    is_out_of_order = bool(play.faulty) and _agrees_in_the_end(play)

    def is_excused(game: Played) -> bool:
        if is_out_of_order or _is_interrupted(play, game):
            return True
        if game.missed and len(play.kept) >= _FEW and play.due[_turning_roll(game)] not in announced:
            return True
        if game.fault is Fault.SILENT:
            return not is_seen_to_go_on
        if game.fault is Fault.EARLY and hidden[game.won]:
            return True
        if game.fault is Fault.BOTH and unseen[game.won]:
            return True
        return (shows_only_one_roll and any(hidden.values()) and _has_early(play)) or _starts_in_mid_game(
            play, game
        )

    sure = [game for game in play.faulty if not is_excused(game)]
    if sure:
        # Once the program is known to play on, an earlier game that did so was no accident.
        plays_on = any(game.missed for game in sure)
        game = next(each for each in play.faulty if each is sure[0] or (plays_on and each.missed))
        words = f"{_sentence(play, game)} {_pattern(play, game)}".strip()
        yield Finding(Ruling.WRONG, words, line_of_fault(play, game), _verdict_shape(play, game))
    elif play.faulty:
        yield _doubt(play, play.faulty[0])
    elif play.verdicts_without_rolls:
        piece = play.rolls.printout.pieces[play.verdicts_without_rolls[0]]
        words = f"Line {piece.line:,} ends a game that has no roll. {PRINT_EVERY_ROLL}"
        yield Finding(Ruling.UNSURE, words, piece.line, piece.shape.name)


def _has_early(play: Play) -> bool:
    return any(game.fault is Fault.EARLY for game in play.faulty)


def _verdict_shape(play: Play, game: Played) -> str | None:
    return None if game.said_at is None else play.rolls.printout.pieces[game.said_at].shape.name


def _doubt(play: Play, game: Played) -> Finding:
    line = line_of_fault(play, game)
    if game.missed:
        advice = "Have the program say who won after every game, or say in the key which line does."
        return Finding(Ruling.UNSURE, f"{_sentence(play, game)} Its verdict may be unprinted. {advice}", line)
    words = f"{_sentence(play, game)} Some rolls may be unprinted. {PRINT_EVERY_ROLL}"
    return Finding(Ruling.UNSURE, words, line, _verdict_shape(play, game))


def lone_verdicts(play: Play, settled: set[str]) -> Iterator[Finding]:
    """Yield a doubt if a rare wording of a roll is all that ends a game, where others have a verdict."""
    with_rolls = [shape for shape in play.verdicts if shape in play.rolls.places]
    if len(with_rolls) == 1 and len(play.kept) > 2 * _FEW:
        shape = with_rolls[0]
        if len(shape.ats) < _FEW and shape.says is None and shape.name not in settled:
            line = play.rolls.printout.pieces[shape.ats[0]].line
            words = f"Line {line:,} ends a game, but may not say so. Say in the key what it means."
            yield Finding(Ruling.UNSURE, words, line, shape.name)


def words_at_odds(play: Play, settled: set[str]) -> Iterator[Finding]:
    """Yield a doubt for each shape that plainly announces one result, and comes after the other."""
    rolls = play.rolls
    for shape, indices in rolls.followed.items():
        won = shape.says
        is_framing = (
            shape not in play.verdicts and (-1 in indices or len(indices) == 1) and rolls.is_rare(shape)
        )
        is_score = any(slot.varies for slot in shape.slots) and 0.9 * len(play.finished) <= len(indices)
        if (
            won is None
            or is_score
            or shape.name in settled
            or (is_framing and (-1 in indices or shape.slots))
        ):
            continue
        for at in shape.ats:
            if rolls.latest[at] >= 0 and play.due[rolls.latest[at]] is (not won):
                line = rolls.printout.pieces[at].line
                words = (
                    f"Line {line:,}, {quoted(shape.name, 40)}, reads like a {'win' if won else 'loss'}, but "
                    f"comes after a game that is {'lost' if won else 'won'}. Say in the key what it means."
                )
                yield Finding(Ruling.UNSURE, words, line, shape.name)
                break
