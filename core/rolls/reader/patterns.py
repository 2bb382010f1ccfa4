"""Read the lines that match a pattern such as 'threw {total}', and make the pattern of a line."""

import re
from collections.abc import Sequence

from core.rolls.log import Log
from core.rolls.reader.document import SHOWN_LINES, Document
from core.rolls.reader.prose import without_asides
from core.rolls.reader.questions import NoRolls
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.taking import Taking
from core.rolls.reader.values import as_one_roll, face, total, why_not
from core.text.errors import InputError, quoted
from core.text.patterns import NUMBER, SLOTS, compiled


def _value(match: re.Match[str]) -> str:
    """Write what a pattern matched as one value, such as 2-4=6."""
    found = match.groupdict()
    if "die1" not in found:
        return found["total"]
    dice = "-".join(str(face(found[die]) or found[die]) for die in ("die1", "die2"))
    return f"{dice}={total(found['total']) or found['total']}" if "total" in found else dice


def read_pattern(document: Document, recipe: Recipe, pattern: str) -> Log:
    """Return a roll for each match of a pattern. The lines with no match are reported."""
    if recipe.by:
        raise InputError("--by needs columns, so it cannot go with --pattern.")
    expression = compiled(pattern)
    taking = Taking(document, recipe)
    values = {}
    for line in set(document.lines):
        values[line] = [_value(match) for match in expression.finditer(without_asides(line))]
    known = {value: as_one_roll(value) or b"" for value in set().union(*values.values())}
    rolls = []
    for at, line in enumerate(document.lines):
        if not values[line]:
            taking.skip(at, "not like the pattern")
        for value in values[line]:
            if not known[value]:
                taking.bad(at, why_not(value, as_one_roll))
        rolls.append(b"".join(map(known.__getitem__, values[line])))
    if not any(rolls):
        raise NoRolls(f"No rolls were found in lines like {quoted(pattern, 60)}.")
    taking.take(range(len(rolls)), rolls)
    for at, line in enumerate(document.start.lines[:SHOWN_LINES]):
        for match in expression.finditer(without_asides(line)):
            if known.get(_value(match)):
                taking.mark(at, [slice(*match.span(slot)) for slot in match.groupdict()])
    taking.log.left_out.append("all that is outside the pattern")
    return taking.finished(f"from lines like {quoted(pattern, 60)}")


def number_places(line: str) -> list[slice]:
    """Return where each number of a line stands, apart from those in dates and comments."""
    return [slice(*match.span()) for match in re.finditer(NUMBER, without_asides(line))]


def patterns_of(line: str, chosen: Sequence[slice]) -> list[str]:
    """Return the patterns that take one chosen number of a line as a total, or two as the dice.

    The first starts at the word before the number, and the next at the word before that. Two dice are also
    tried with no word at all.
    """
    text = without_asides(line)
    slots = iter(SLOTS[2:] if len(chosen) == 1 else SLOTS[:2])
    last = max(place.stop for place in chosen)
    first = min(place.start for place in chosen)
    body = re.sub(NUMBER, lambda match: next(slots) if slice(*match.span()) in chosen else "{}", text[:last])
    before = re.sub(NUMBER, "{}", text[:first])
    words = [match for match in re.finditer(r"[^\W\d]+", before) if match[0] not in ("a", "an")]
    patterns = [body[word.start() :] for word in reversed(words[-2:])] or [f"^{body.strip()}"]
    if len(chosen) == 2:
        patterns.append(body[len(before) :])
    return [" ".join(pattern.split()) for pattern in patterns]
