"""How rolls that follow one another are written: as loose faces, totals, pairs or keys."""

import re

from core.rolls.reader import values
from core.rolls.reader.columns import Column, together
from core.rolls.reader.dice import look_like_dice
from core.rolls.reader.layouts import Layout, in_doubt
from core.rolls.reader.questions import AS_FACES, AS_KEYS, AS_TOTALS, READ_NOTES, SKIP_NOTES, Answers
from core.rolls.reader.records import SAMPLE
from core.rolls.reader.roles import Role
from core.rolls.reader.shapes import mask_of
from core.text.errors import quoted

_FEWEST_LOOSE = 6  # fewer bare numbers under 7 than this are ordinary totals
_SUM = re.compile(r"\b\d\d? ?[(\[=] ?[1-6][-+/, ]+[1-6]\b[)\]]?|[1-6][-+/, ]+[1-6][)\]] ?= ?\d\d?")
_CALL = re.compile("[a-z]{2}")
_READERS = {"totals": values.as_total, "faces": values.as_faces, "keys": values.as_keys}
_CHOICES = {"totals": AS_TOTALS, "faces": AS_FACES, "keys": AS_KEYS}


def _forms(run: Column, read_as: str | None) -> list[str]:
    """That are worth trying, the likeliest first."""
    keys = [value for value in run.values if re.fullmatch("[0-9teb]+", value)]
    if read_as in _READERS and not (read_as == "faces" and run.role is Role.TOTAL and run.shape.is_row):
        return [read_as]
    if run.role is Role.TOTAL or run.holds(values.PAIR.fullmatch):
        return ["totals"]
    if len("".join(keys)) >= 2.5 * len(run.values):  # long runs, and not a separator missed here and there
        return ["keys", "faces", "totals"]
    return ["totals", "faces"] + ["keys"] * any(value[1:] and not value.isdigit() for value in keys)


def _lookalikes(seen: list[str]) -> list[str]:
    """What always stands beside its own total, as in '11 yo' or '7 5-2'. Also B beside 12, or 3/5."""
    outs = [at for at, value in enumerate(seen) if value.endswith("out") and values.total(value)]
    if outs and all(at and values.total_of(seen[at - 1]) == 7 and at - 1 not in outs for at in outs):
        return [seen[at] for at in outs]  # no hand ends on two 7s
    calls = {at: value for at, value in enumerate(seen) if _CALL.match(value) and values.total(value)}
    pairs = {at: value for at, value in enumerate(seen) if values.pair(value)}
    if 2 * len(pairs) == len(seen):
        calls = pairs
    plain = [None, *(None if at in calls else values.total_of(value) for at, value in enumerate(seen)), None]
    if calls and all(values.total_of(call) in (plain[at], plain[at + 2]) for at, call in calls.items()):
        return list(calls.values())
    letters = [value for value in seen if value in ("t", "e", "b")]
    if letters and not {"10", "11", "12"}.isdisjoint(seen):
        return letters
    days = [value for value in seen if re.fullmatch(r"\d/\d", value)]
    return days if 2 * len(days) < len(seen) else []


def _sum_in(run: Column) -> str:
    """A total that is tied to its faces, as in '8 (4, 4)', and would be counted beside them."""
    specimens = run.specimens()
    if run.holds(values.PAIR.fullmatch) and specimens.holds(values.PAIR.fullmatch):
        return ""
    for at in run.table[:SAMPLE] + specimens.table:
        for found in _SUM.finditer(run.records.texts[at]):
            low, middle, high = sorted(map(int, re.findall(r"\d+", found[0])))
            if low + middle == high:
                return found[0]
    return ""


def _may_be_a_die_each(lengths: list[int]) -> bool:
    """Whether these are two equal lines, too long or too odd to be pairs of faces that ran over."""
    return len(lengths) == 2 and lengths[0] == lengths[1] and (lengths[0] > 20 or lengths[0] % 2 == 1)


def as_run(rolls: list[Column], answers: Answers) -> Layout:
    """In the form that fits their values best, or a question where two fit."""
    run, read_as = together(rolls), answers.read_as
    seen = run.values
    are_enough = len(seen) >= (4 if len(rolls) == 2 else _FEWEST_LOOSE) and len(seen) % 2 == 0
    is_open = not answers.columns and run.role is not Role.DIE and all(run.turns)
    are_enough |= set(run.lengths) <= {2} and run.marks - {","} == {"("}
    may_be_loose = are_enough and is_open and run.holds_throughout(values.face)
    if may_be_loose and not read_as and _may_be_a_die_each(run.lengths):
        cause = "each line could be one die. If so, start them with 'Die 1' and 'Die 2'"
        return in_doubt(rolls, cause, AS_FACES)
    if (may_be_loose or read_as) and all(run.turns):
        first, second = dice = run.in_turns(2)
        has_a_one = not read_as and not run.holds_throughout(values.total)
        if has_a_one or look_like_dice(first, second, read_as):
            return Layout(rolls, dice)
    if not read_as and run.is_run and (tied := _sum_in(run)):
        return in_doubt(rolls, f"{quoted(tied)} could be one roll or several", AS_TOTALS)
    forms = sorted(_forms(run, read_as), key=lambda form: -run.share(_READERS[form]))
    fitting = [form for form in forms if run.holds(_READERS[form]) or (form == "faces" and may_be_loose)]
    if len(fitting) > 1 and not may_be_loose:
        fitting = [form for form in fitting if run.holds_throughout(_READERS[form])]
    if len(fitting) > 1:
        choices = [_CHOICES[form] for form in fitting]
        ways = " or ".join(choice.words.removeprefix("Read as ") for choice in choices)
        return in_doubt(rolls, f"values such as {quoted(' '.join(seen[:4]))} could be {ways}", *choices)
    late = [value.lower() for value in run.specimens().read()] if len(run.fields) == SAMPLE else []
    if (odd := _lookalikes(seen + late)) and not answers.notes:
        return in_doubt(rolls, f"{quoted(odd[0])} could be a roll or a note", READ_NOTES, SKIP_NOTES)
    unwanted = set(map(mask_of, odd)) if answers.notes == "skip" else []
    return Layout(rolls, down=answers.down, read=_READERS[(fitting or forms)[0]], unwanted=unwanted)
