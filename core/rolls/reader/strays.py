"""Lines that are unlike the rolls and repeat none of them, yet whose lone numbers may well be rolls."""

from collections import defaultdict

from core.game.dice import TOTALS
from core.game.rules import Event
from core.rolls.reader.layouts import Layout, Totals
from core.rolls.reader.roles import NOT_ROLLS, Role, says
from core.rolls.reader.story import Story, Wordings, wordings_of
from core.rolls.reader.trust import vary

_CALLS = {
    Event.POINT_SET: "point",
    Event.POINT_MADE: "point win wins won winner",
    Event.NATURAL: "natural win wins won winner",
    Event.CRAPS: "craps crapping lose loses lost loss",
    Event.SEVEN_OUT: "out lose loses lost loss",
}


def _borne_out(lines: Wordings, rolls: Totals) -> set[str]:
    """Calls such as 'point 8' and 'craps 3', if they say what their numbers would do as rolls."""
    calls = {wording: said for wording, said in lines.items() if says(wording, " ".join(_CALLS.values()))}
    whole = Story(rolls, *calls.values())
    events = [(whole.event_at(at), wording) for wording, said in calls.items() for at, _ in said]
    fits = [says(wording, _CALLS.get(event, "")) for event, wording in events if event]
    is_plain = any(says(wording, "point natural craps out") for wording in calls)  # 'won 7' may be money
    fewest = 1 if is_plain else 2
    return set(calls) if sum(fits) >= max(fewest, 0.7 * len(fits)) else set()


def _lead(wording: str) -> str:
    return wording.partition(" ")[0]


def _unexplained(lines: Wordings, story: Story) -> set[str]:
    """Those that vary as rolls do, as 'then 10' may, or else all amid the rolls, if they are many."""
    totals = defaultdict[str, set[object]](set)  # by their first word
    for wording, said in lines.items():
        totals[_lead(wording)].update(total for _, total in said)
    amid = range(min(story.records, default=0) - 1, max(story.records, default=0))
    loose = {
        w for w, said in lines.items() if len(totals[_lead(w)]) > 1 or (len(said) == 1 and said[0][0] in amid)
    }
    if sum(len(lines[wording]) for wording in loose) >= max(2, len(story.totals) / 4):
        return loose
    return {wording for wording in lines if vary(totals[_lead(wording)], Role.NONE)}


def strays_in(others: list[Layout], rolls: Totals) -> Wordings:
    """From the tables beside the surest, whose first `rolls` these are."""
    story = Story(rolls)
    lines: Wordings = {}
    unnamed: Wordings = {}  # no word says that their numbers are something else
    for layout in others:
        first = layout.rolls[0]
        if not layout.is_lone or layout.dice or first.shape.is_row or first.lists_the_totals or first.counts:
            continue
        wordings = wordings_of(layout)
        for wording, repeats in story.echoes(wordings).items():
            if wording and not repeats and all(total in TOTALS for _, total in wordings[wording]):
                lines[wording] = wordings[wording]
                if first.role not in NOT_ROLLS:
                    unnamed[wording] = wordings[wording]
    strays = _borne_out(lines, rolls) | _unexplained(unnamed, story)
    return {wording: said for wording, said in lines.items() if wording in strays}
