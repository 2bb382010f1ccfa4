"""Turn a printout into the rolls and the verdicts that it reports, in order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from core.checking.referee.lines import Line, Throw, throw_of
from core.game.dice import ROLLS
from core.game.game_rules import USUAL, GameRules
from core.rolls.log import TOTAL_ONLY
from core.rolls.reader.applying import columns_of
from core.rolls.reader.document import Document
from core.rolls.reader.names import Role
from core.rolls.reader.patterns import compiled
from core.rolls.reader.prose import without_asides
from core.rolls.reader.read import read_text
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError

_IMPOSSIBLE = re.compile(r"^[^a-z]+(?:in [^a-z]+)?is not (?:a face|a total|two faces)|\d make \d")


class Rolled(NamedTuple):
    """A roll, on a line that is counted from 1."""

    line: int
    throw: Throw


class Verdict(NamedTuple):
    """The program's word that a game is won or lost."""

    line: int
    won: bool
    is_sure: bool = True  # or else it could be a reminder, and counts only where it is due


class Impossible(NamedTuple):
    """A value that the log reader found where a roll should be, and that no dice can show."""

    line: int
    why: str


Report = Rolled | Verdict | Impossible
Found = list[Rolled | Impossible]


def _in_sentences(lines: list[Line]) -> Found:
    """Return the rolls of the lines. Two dice that were printed one at a time are joined."""
    found: Found = []
    first_die = None
    for number, line in enumerate(lines, 1):
        for throw in line.throws:
            if len(throw.faces) != 1:
                found.append(Rolled(number, throw))
            elif first_die is None:
                first_die = throw.total
            else:
                faces = (first_die, throw.total)
                found.append(Rolled(number, throw._replace(faces=faces, total=sum(faces))))
                first_die = None
    return found


def _by_pattern(document: Document, pattern: str) -> Found:
    expression = compiled(pattern)
    found: Found = []
    for number, text in enumerate(document.lines, 1):
        for match in expression.finditer(without_asides(text)):
            found.append(Rolled(number, throw_of(match)._replace(at=0, wording="")))
    return found


def _by_columns(document: Document, recipe: Recipe) -> Found:
    """Return the rolls of other dice than six-sided ones, from columns that are named or headed as rolls."""
    records = columns_of(document)
    fields = [records.field(name) for name in recipe.columns]
    fields = fields or [field for field in records.of_numbers if field.role is Role.DIE]
    fields = fields or [
        field for field in records.of_numbers if field.role is Role.ROLL and not field.is_counter
    ]
    if not 1 <= len(fields) <= 3:
        raise InputError(
            'Say where these dice are, with --columns or with a pattern such as "threw {total}".'
        )
    found: Found = []
    for record, at in enumerate(records.lines):
        values = [field.value(record) for field in fields]
        if not any(values):
            continue
        if not all(re.fullmatch(r"\d{1,3}", value) for value in values):
            if any(map(str.isdecimal, values)):
                raise InputError(f"Line {at + 1} does not have a whole number in each column of the roll.")
            continue
        numbers = list(map(int, values))
        if len(numbers) == 2:
            found.append(Rolled(at + 1, Throw(tuple(numbers), sum(numbers))))
        else:
            *faces, total = sorted(numbers)
            found.append(Rolled(at + 1, Throw(tuple(faces), total)))
    return found


def _by_reader(texts: list[str], recipe: Recipe) -> Found:
    log = read_text("\n".join(texts), replace(recipe, skip_bad=True, sheet=None))
    if not log.ordered or len(log.lines) != len(log):
        raise InputError("These rolls are not in the order of play, so the games cannot be followed.")
    found: Found = []
    for number, code in zip(log.lines, log.rolls, strict=True):
        if code < len(ROLLS):
            roll = ROLLS[code]
            found.append(Rolled(number, Throw((roll.die1, roll.die2), roll.total)))
        else:
            found.append(Rolled(number, Throw((), code - TOTAL_ONLY)))
    bad = [Impossible(skip.line, skip.reason) for skip in log.skipped if _IMPOSSIBLE.search(skip.reason)]
    if log.impossible and not bad:
        read_text("\n".join(texts), replace(recipe, skip_bad=False, sheet=None))  # this raises the question
    return [*bad, *found]


def rolls_in(document: Document, lines: list[Line], recipe: Recipe, game: GameRules) -> Found:
    """Return the rolls, from the sentences if they explain every number, and otherwise by the log reader."""
    if recipe.pattern is not None:
        return _by_pattern(document, recipe.pattern)
    is_left_to_us = replace(recipe, sheet=None, skip_bad=False) == Recipe()
    if is_left_to_us and all(line.is_explained for line in lines):
        return _in_sentences(lines)
    if game.sides != USUAL.sides:
        totals = [(number, line.rest.strip()) for number, line in enumerate(lines, 1) if line.rest]
        if not recipe.columns and all(re.fullmatch(r"\d{1,3}", total) for _, total in totals):
            return [Rolled(number, Throw((), int(total))) for number, total in totals]
        return _by_columns(document, recipe)
    has_headings = document.grid is not None and document.grid.heading is not None and document.grid.separator
    if not recipe.columns and not has_headings:
        with suppress(InputError):
            return _by_reader([line.rest for line in lines], recipe)
    return _by_reader(_without_notes(document, lines), recipe)


def _without_notes(document: Document, lines: list[Line]) -> list[str]:
    """Return the printout's lines, with those emptied whose numbers are all known not to be rolls."""
    heading = document.grid.heading if document.grid else None
    texts = list(document.lines)
    for at, line in enumerate(lines):
        if line.is_explained and not line.throws and at != heading and re.search(r"\d", texts[at]):
            texts[at] = ""
    return texts


def _without_echoes(found: Found) -> Found:
    """Leave out each wording that only ever repeats the total of the roll before it, as 'Total: 7' does."""
    is_echo: dict[str, bool] = defaultdict(lambda: True)
    last = None
    for each in found:
        if isinstance(each, Rolled):
            throw = each.throw
            repeats = last is not None and last.total == throw.total and last.wording != throw.wording
            if throw.faces or not repeats:
                is_echo[throw.wording] = False
            last = throw
    return [each for each in found if isinstance(each, Impossible) or not is_echo[each.throw.wording]]


def _in_order(found: Found, lines: list[Line], *, points_are_rolls: bool) -> list[Report]:
    """Put the verdicts among the rolls. Each follows the rolls of its line, unless games share a line."""
    on_line = defaultdict(list)
    for each in found:
        on_line[each.line].append(each)
    reports: list[Report] = []
    for number, line in enumerate(lines, 1):
        rolls = on_line.get(number, [])
        if len(line.verdicts) > 1 and len(rolls) == len(line.throws) > 1:
            placed: list[tuple[int, Report]] = [
                (said.at, Verdict(number, said.won)) for said in line.verdicts
            ]
            placed += zip([throw.at for throw in line.throws], rolls, strict=True)
            reports += [report for _, report in sorted(placed, key=lambda pair: pair[0])]
            continue
        is_between_games = not reports or isinstance(reports[-1], Verdict)
        if points_are_rolls and line.point and is_between_games and not rolls and not line.verdicts:
            reports.append(Rolled(number, Throw((), line.point)))
        reports += rolls
        reports += [Verdict(number, said.won) for said in line.verdicts]
        if line.may_be_verdict is not None:
            reports.append(Verdict(number, line.may_be_verdict, is_sure=False))
    return reports


def readings(found: Found, lines: list[Line]) -> Iterator[list[Report]]:
    """Yield each way to understand the printout, the likeliest first.

    A program may print a total twice, or show a first roll only as "The point is 6". It is accused only if
    it breaks the rules however it is read.
    """
    fewer = _without_echoes(found)
    for points_are_rolls in (False, True):
        yield _in_order(fewer, lines, points_are_rolls=points_are_rolls)
        if len(fewer) < len(found):
            yield _in_order(found, lines, points_are_rolls=points_are_rolls)
