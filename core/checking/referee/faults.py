"""Find the first line that breaks the rules.

A fault is only a doubt if a right program could have printed it, by leaving some of its rolls out.
"""

from collections.abc import Iterator

from core.checking.referee.decision import Finding
from core.checking.referee.play import Fault, Play, Played, Roll, Rolls, steps_of
from core.checking.referee.telling import line_of_fault, pattern_of, sentence_on, turning_roll
from core.checking.rulings import Ruling
from core.game.game_rules import GameRules
from core.text.errors import quoted
from core.text.formatting import listed

PRINT_EVERY_ROLL = "Have the program print every roll as a number, and run it again."
_FEW = 3  # games, which are too few to show that a roll is never printed


def _why_impossible(roll: Roll, game: GameRules) -> str:
    for face in roll.faces:
        if not 1 <= face <= game.sides:
            return f"has a die that shows {face}. A die runs from 1 to {game.sides}."
    if roll.faces and sum(roll.faces) != roll.total:
        return f"has a total of {roll.total}, but {listed(roll.faces)} make {sum(roll.faces)}."
    if not 2 <= roll.total <= 2 * game.sides:
        return f"has a roll of {roll.total}, but two dice make from 2 to {2 * game.sides}."
    return ""


def _is_far_out(roll: Roll, game: GameRules) -> bool:
    """Say whether a roll is further out than dice that are off by one could make it."""
    if roll.faces:
        return any(not 0 <= face <= game.sides + 1 for face in roll.faces)
    return not 0 <= roll.total <= 2 * game.sides + 2


def impossible_roll(rolls: Rolls) -> Finding | None:
    """Return the first roll that the dice cannot show, or whose sum is wrong."""
    bad = [index for index, roll in enumerate(rolls.all) if _why_impossible(roll, rolls.game)]
    if not bad:
        return None
    line = rolls.line_of(bad[0])
    words = f"Line {line:,} {_why_impossible(rolls.all[bad[0]], rolls.game)}"
    shape = rolls.printout.pieces[rolls.all[bad[0]].at].shape
    # A number far from any roll, a bare one at either end, or one in a rare line may be a bet or a count.
    is_far = any(_is_far_out(rolls.all[index], rolls.game) for index in bad)
    is_at_an_end = shape.name == "#" and all(i < 2 or i >= len(rolls.all) - _FEW for i in bad)
    shapes = {rolls.printout.pieces[rolls.all[index].at].shape for index in bad}
    is_in_rare_lines = all(len(each.ats) < len(rolls.all) / 20 for each in shapes)
    if is_far or is_at_an_end or is_in_rare_lines:
        advice = "It may be some other number. Have the program print a word beside each roll."
        return Finding(Ruling.UNSURE, f"{words} {advice}", line, shape.name)
    if len(bad) > 1:
        words += f" {len(bad):,} of the {len(rolls.all):,} rolls cannot be right."
    return Finding(Ruling.WRONG, words, line)


def _hides_deciding_roll(play: Play, won: bool) -> bool:
    """Say whether every win, or loss, of a point is announced without its roll."""
    early = [game for game in play.faulty if game.fault is Fault.EARLY and game.won is won]
    shown = [game for game in play.games if game.decided is not None and game.decided > game.first]
    if any(play.due[turning_roll(game)] is won for game in shown):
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
    every = [won for each in said.values() for won in each]
    if by_rules in (every, every[:-1], [each[0] for each in said.values()]):
        return True
    has_each = all(said.get(index, [])[-1:] == [won] for index, won in enumerate(due) if won is not None)
    return has_each and len(said) - len(by_rules) >= 2 * _FEW


def _is_seen_to_go_on(play: Play) -> bool:
    """Say whether games that get no verdict go on, and are not just ended in silence.

    They do if other games that end in the same way get one, if a line follows them that otherwise comes only
    during a game, such as "The point is 12", or if they lack a line that follows every other game.
    """
    silent = {turning_roll(game) for game in play.faulty if game.fault is Fault.SILENT}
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
    has_early = any(game.fault is Fault.EARLY for game in play.faulty)
    announced = set(play.verdicts.values())
    is_out_of_order = bool(play.faulty) and _agrees_in_the_end(play)

    def is_excused(game: Played) -> bool:
        if is_out_of_order or _is_interrupted(play, game) or _starts_in_mid_game(play, game):
            return True
        if game.missed and len(play.kept) >= _FEW and play.due[turning_roll(game)] not in announced:
            return True
        if game.fault is Fault.SILENT:
            return not is_seen_to_go_on
        if game.fault is Fault.EARLY and hidden[game.won]:
            return True
        if game.fault is Fault.BOTH and unseen[game.won]:
            return True
        return shows_only_one_roll and any(hidden.values()) and has_early

    sure = [game for game in play.faulty if not is_excused(game)]
    if sure:
        # Once the program is known to play on, an earlier game that did so was no accident.
        plays_on = any(game.missed for game in sure)
        game = next(each for each in play.faulty if each is sure[0] or (plays_on and each.missed))
        words = f"{sentence_on(play, game)} {pattern_of(play, game)}".strip()
        yield Finding(Ruling.WRONG, words, line_of_fault(play, game), _verdict_shape(play, game))
    elif play.faulty:
        yield _doubt(play, play.faulty[0])
    elif play.verdicts_without_rolls:
        piece = play.rolls.printout.pieces[play.verdicts_without_rolls[0]]
        words = f"Line {piece.line:,} ends a game that has no roll. {PRINT_EVERY_ROLL}"
        yield Finding(Ruling.UNSURE, words, piece.line, piece.shape.name)


def _verdict_shape(play: Play, game: Played) -> str | None:
    return None if game.said_at is None else play.rolls.printout.pieces[game.said_at].shape.name


def _doubt(play: Play, game: Played) -> Finding:
    line = line_of_fault(play, game)
    if game.missed:
        advice = "Have the program say who won after every game, or say in the key which line does."
        return Finding(
            Ruling.UNSURE, f"{sentence_on(play, game)} Its verdict may be unprinted. {advice}", line
        )
    words = f"{sentence_on(play, game)} Some rolls may be unprinted. {PRINT_EVERY_ROLL}"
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
