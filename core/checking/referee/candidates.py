"""The ways in which a shape's numbers could be a roll, judged by their sizes alone."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import pairwise, permutations

from core.checking.referee.key import Places
from core.checking.referee.shapes import Printout, Shape, Slot
from core.checking.referee.words import BET, CURRENCY
from core.game.game_rules import GameRules

_MOST_NUMBERS = 12  # of a line, that are tried
_MOST_SUMMED = 9  # numbers of a line, among which two faces and their total are looked for
_SAMPLE = 200  # lines of a shape, that are looked at
_MANY = 8  # lines, from which dice show many different values


def mostly(truths: Iterable[bool], share: float = 0.6) -> bool:
    """Say whether at least this share are true. A wrong program's numbers are often only mostly right."""
    counted = list(truths)
    return sum(counted) >= share * len(counted)


def _is_within(slot: Slot, least: int, most: int) -> bool:
    """Say whether a slot's numbers are whole and in a range. A wrong program's dice may be one beyond it."""
    if CURRENCY.search(slot.before[-1:]) or slot.after.lstrip().startswith(("%", "€", "$")):
        return False
    values = slot.values[:_SAMPLE]
    slack = least  # which is also the number of dice
    is_near = mostly((least - slack <= n <= most + slack and isinstance(n, int) for n in values), 0.85)
    return is_near and (len(values) == 1 or mostly((least <= n <= most for n in values), 0.5))


def _falls(slot: Slot) -> int:
    return sum(b < a for a, b in pairwise(slot.values[:_SAMPLE]))


def _counts_up(slot: Slot) -> bool:
    """Say whether a number climbs, but for the start of each game or run, as no dice would."""
    values = slot.values[:_SAMPLE]
    if len(values) < _MANY or not slot.varies:
        return False
    least = min(values)
    if least <= 2 and mostly((b in (a + 1, least) for a, b in pairwise(values)), 0.95):
        return len(values) >= 2 * _MANY or least < 2
    rises = sum(b > a for a, b in pairwise(values))
    return len(set(values)) > 3 and _falls(slot) <= min((len(values) - 4) / 7, rises / 3)


def could_be_face(slot: Slot, game: GameRules) -> bool:
    """Say whether a slot's numbers could be one die's."""
    return _is_within(slot, 1, game.sides) and not (_counts_up(slot) and game.sides > 3)


def could_be_total(slot: Slot, game: GameRules) -> bool:
    """Say whether a slot's numbers could be the totals of two dice."""
    return _is_within(slot, 2, 2 * game.sides) and not (_counts_up(slot) and len(set(slot.values)) > 3)


def _adds_up(shape: Shape, places: Places) -> bool:
    first, second, total = places.all
    return mostly(row[first] + row[second] == row[total] for row in shape.rows[:_SAMPLE])


def candidates(shape: Shape, game: GameRules) -> list[Places]:
    """Return the places where a shape's roll could be, the likeliest first."""
    slots = shape.slots[:_MOST_NUMBERS]
    for first, second, total in permutations(range(len(slots)), 3) if len(slots) <= _MOST_SUMMED else ():
        places = Places((first, second), total)
        are_faces = 0 < second - first <= 2 and all(
            _is_within(slots[at], 1, game.sides) for at in places.faces
        )
        is_label = len(shape.rows) >= _MANY and not (slots[first].varies and slots[second].varies)
        if are_faces and not is_label and _adds_up(shape, places):
            return [places, Places(places.faces), Places(total=total)]
    faces = [slot.place for slot in slots if could_be_face(slot, game)]
    totals = [slot.place for slot in slots if could_be_total(slot, game)]
    fixed = {slot.place for slot in slots if not slot.varies}
    if len(shape.rows) > 3 and len(slots) > 1:
        faces = [place for place in faces if place not in fixed]
        if len(fixed) > 1 or faces:  # such as the rules told again, or the 2 of "Die 2"
            totals = [place for place in totals if place not in fixed]
    if len(shape.rows) >= 2 * _MANY:
        totals = [at for at in totals if not (1 in slots[at].values and max(slots[at].values) <= game.sides)]
    totals.sort(key=lambda place: -len(set(slots[place].values[:_SAMPLE])))
    pairs = [(a, b) for a in faces for b in faces if 0 < b - a <= 2]
    triples = [Places(pair, total) for pair in pairs for total in totals if total not in pair]
    return [
        *(Places(pair) for pair in pairs),
        *(places for places in triples if places.total not in faces and slots[places.all[2]].varies),
        *(Places(total=place) for place in totals if place not in faces),
        *(Places((place,)) for place in faces if 1 in slots[place].values),
        *(Places(total=place) for place in totals if place in faces),
        *(Places((place,)) for place in faces if 1 not in slots[place].values),
    ]


def every_way(shape: Shape) -> Iterator[Places]:
    """Yield the ways to read a roll that a user is offered, whatever the sizes of the numbers."""
    count = min(len(shape.slots), _MOST_NUMBERS)
    yield from (Places(total=place) for place in range(count))
    yield from (Places((place, place + 1)) for place in range(count - 1))
    if count <= 2:
        yield from (Places((place,)) for place in range(count))


def is_typed(slot: Slot) -> bool:
    """Say whether a number looks like a bet, or the answer to a question."""
    is_answer = "?" in slot.before[-12:] and not slot.after and not slot.shape.is_listed
    last_clause = re.split(r"[:?.!](?=\W*\w)", slot.before)[-1]
    return is_answer or bool(BET.search(last_clause))


def likeness_to_dice(slot: Slot, game: GameRules) -> float:
    """Return how much it counts against a key that it leaves one of a slot's numbers unread, from 0 to 1."""
    if not could_be_face(slot, game) and not could_be_total(slot, game):
        return 0
    values = slot.values[:_SAMPLE]
    if slot.varies and len(values) > 2 and not _falls(slot):
        return 0.1  # probably a score
    if mostly((value == values[0] for value in values), 0.95):
        # A number that never changes is a label, unless it may be the only sign of a deciding roll.
        is_verdict = len(slot.shape.slots) == 1 and slot.shape.says is not None
        return 0.25 if is_verdict and slot.values[0] in game.totals else 0
    is_narrow = len(slot.values) >= _MANY and len(set(slot.values)) < min(4, game.sides)
    return 0.25 if is_narrow or is_typed(slot) else 1


def is_fresh(printout: Printout, shape: Shape, places: Places) -> bool:
    """Guess whether these places hold new rolls, and do not just repeat the numbers printed before them."""
    slots = [shape.slots[place] for place in places.all]
    if len(places.faces) == 2:
        return len(places.all) == 3 or any(_falls(slot) for slot in slots)
    if not _falls(slots[0]) or is_typed(slots[0]):
        return False
    values = slots[0].values[:_SAMPLE]
    repeats = []
    for index, (at, value) in enumerate(zip(shape.ats, values, strict=False)):
        earlier = [n for piece in printout.pieces[max(0, at - 6) : at] for n in piece.numbers][-2:]
        repeats.append(value in (*earlier, sum(earlier), *values[max(0, index - 1) : index]))
    return not mostly(repeats, 0.9)


def framing_shapes(printout: Printout, game: GameRules) -> set[str]:
    """Return the shapes of the banners and summaries: rare ones, that come before or after all the play."""
    shapes = list(printout.shapes.values())
    commonest = sorted((shape for shape in shapes if shape.slots), key=lambda shape: -len(shape.ats))[:_MANY]
    rolling = [shape for shape in commonest if any(likeness_to_dice(slot, game) == 1 for slot in shape.slots)]
    play = (rolling or commonest or shapes)[0].ats if shapes else []
    openings = {shape.gaps[0] for shape in rolling if len(shape.ats) > len(play) / 2 and shape.gaps[0]}
    if len(play) < _MANY / 2:
        return set()
    found, like_games = set(), []
    for shape in shapes:
        is_outside = shape.ats[0] < play[0] or shape.ats[-1] > play[-1]
        is_told_first = shape.ats[0] < play[0] and len(shape.ats) == 1 and not shape.is_listed
        if is_told_first:
            found.add(shape.name)
        elif is_outside and len({bisect(play, at) for at in shape.ats}) <= max(1, len(play) // 12):
            if shape.is_listed or (shape.ats[0] > play[0] and shape.gaps[0] in openings):
                continue  # a roll with a rare verdict
            if _is_a_whole_game(shape, game):
                like_games.append(shape)
            else:
                found.add(shape.name)
    # "Wins: 11" is like a game too, but it always stands among other figures.
    figures = {at for name in found if printout.shapes[name].slots for at in printout.shapes[name].ats}
    for shape in like_games:
        if shape.says is None and all(at - 1 in figures or at + 1 in figures for at in shape.ats):
            found.add(shape.name)
    return found


def _is_a_whole_game(shape: Shape, game: GameRules) -> bool:
    """Say whether a rare shape could be that of a game which ends on its first roll."""
    if not 0 < len(shape.slots) <= _MOST_SUMMED or (len(shape.rows) == 1 and shape.says is None):
        return False
    for places in candidates(shape, game)[:3]:
        totals = {
            row[places.total] if places.total is not None else sum(row[at] for at in places.faces)
            for row in shape.rows
        }
        is_fixed = len(shape.slots) > len(places.all) and not any(slot.varies for slot in shape.slots)
        if not is_fixed and (totals <= set(game.wins_on) or totals <= set(game.loses_on)):
            return True
    return False


def wording_of(shape: Shape, places: Places) -> tuple[object, ...]:
    """Return the words up to a roll. Shapes that share them, such as a roll with each verdict, are kin."""
    words = shape.gaps[: max(places.all) + 1]
    if not any(re.search(r"[^\W\d]", gap) for gap in words) and len(places.all) == 1 and not shape.is_listed:
        words = (*words, shape.gaps[len(words)][:2])
    return places, shape.is_listed, shape.name.startswith("…"), words


def kin_of(shape: Shape, places: Places, others: Iterable[Shape]) -> list[Shape]:
    """Return the other shapes that have the same words up to these places."""
    wording = wording_of(shape, places)
    long_enough = (other for other in others if other is not shape and len(other.slots) > max(places.all))
    return [other for other in long_enough if wording_of(other, places) == wording]
