"""Which of a file's lines are its rolls. In a program's printout, most are notes or echoes."""

from collections.abc import Iterator

from core.game.dice import TOTALS
from core.rolls.reader.columns import Column
from core.rolls.reader.layouts import Layout
from core.rolls.reader.odd_lines import odd_shapes
from core.rolls.reader.questions import READ_NOTES, SKIP_NOTES, Answers, Choice, Question
from core.rolls.reader.ranking import Found, ranked
from core.rolls.reader.records import SAMPLE, Records
from core.rolls.reader.shapes import Shape
from core.rolls.reader.story import Story, Wordings, echoes_within, wordings_of
from core.rolls.reader.strays import strays_in
from core.rolls.reader.trust import Trust, is_a_refrain, is_rival
from core.text.errors import quoted

Taken = dict[Shape, Layout]
_Claims = Iterator[tuple[Shape, str]]  # each shape that may hold rolls, and any doubt of it
_NOTE, _ECHO = "could be rolls or a note", "and lines like it repeat other rolls"


def _claims_of_surest(surest: Found) -> _Claims:
    layout, wordings = surest.layout, wordings_of(surest.layout)
    echoes, odd = echoes_within(wordings), odd_shapes(layout, surest.table[0])
    for shape in layout.shapes:
        repeats, totals = echoes.get(shape.wording, 0), {t for _, t in wordings.get(shape.wording, [])}
        if surest.trust >= Trust.LIKELY and shape not in odd:
            # So many lines may repeat a roll by luck: more if all are one total, as naturals are.
            luck = (1 if layout.dice else 2) + (2 if len(totals) == 1 else 0)
            yield shape, _ECHO if repeats > luck else ""
        elif repeats <= (0 if layout.dice else 2):
            yield shape, _NOTE


def _claims_of_other(other: Found, surest: Found, story: Story, strays: Wordings) -> _Claims:
    layout, wordings = other.layout, wordings_of(other.layout)
    echoes, odd = story.echoes(wordings), odd_shapes(layout, other.table[0])
    # 'You rolled 6' and 'Your first roll was 6' cannot both be taken on trust, but two lists can.
    is_peer = other.trust is surest.trust and not any(e.is_lone or e.times for e in (layout, surest.layout))
    is_close = is_peer or is_rival(layout, other.trust, surest.layout) or strays.keys() & wordings.keys()
    luck = 0 if layout.dice or layout.rolls[0].name else 1  # a line that starts with its roll may repeat one
    for shape in layout.shapes:
        said, repeats = wordings.get(shape.wording, []), echoes.get(shape.wording, 0)
        has_no_total = said and layout.is_lone and not any(total in TOTALS for _, total in said)
        if shape.wording in strays and not is_peer:
            yield shape, _NOTE
        elif has_no_total or is_a_refrain(layout, said):
            continue
        elif is_peer and other.trust >= Trust.LIKELY and shape not in odd:
            yield shape, _ECHO if repeats > (1 if layout.dice else 2) else ""
        elif is_close and repeats <= luck:
            yield shape, _NOTE


def _question(records: Records, at: int, doubt: str, *choices: Choice) -> Question:
    return Question(f"On {records.where(at)}, {quoted(records.texts[at].strip(), 50)} {doubt}.", *choices)


def weigh(records: Records, tables: list[list[Column]], answers: Answers) -> Taken:
    """The layout of each shape whose records are rolls. The rest are echoes or notes, or are asked about."""
    if not (found := ranked(tables, answers)):
        return {}
    surest, *others = found
    if surest.trust is Trust.NONE and surest.layout.is_lone and len(surest.layout.rolls[0].values) < 3:
        return {}
    rolls = surest.layout.first_totals()
    strays = strays_in([other.layout for other in others], rolls)
    story, taken = Story(rolls, *strays.values()), {}
    for each in found:
        claims = _claims_of_surest(each) if each is surest else _claims_of_other(each, surest, story, strays)
        for shape, doubt in claims:
            if doubt and not answers.notes:
                raise _question(records, records.shapes.index(shape), doubt, READ_NOTES, SKIP_NOTES)
            if not doubt or answers.notes == "read":
                taken[shape] = each.layout
    for at, shape in enumerate([] if answers.notes else records.shapes[:SAMPLE]):
        if (shape in taken or not shape.values) and story.lacks_the_end(at, shape.wording):
            raise _question(records, at, "tells of a roll, but not in figures", SKIP_NOTES)
    return taken
