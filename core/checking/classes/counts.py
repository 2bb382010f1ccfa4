"""Mark a class of counts, and find students who have the same count."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from core.checking.claims import Claim
from core.checking.classes.marks import ClassMarks, Mark, Match
from core.checking.classes.sheet.read import read_sheet
from core.checking.classes.sheet.source import SheetSource
from core.checking.levels import level_for
from core.checking.win_count import Count
from core.game.game_rules import GameRules
from core.report.kinds import RARITY
from core.text.formatting import counted
from core.work.jobs import Job

_SELDOM = 0.2  # a match that luck gives more often is not worth a teacher's time


def chance_of_a_match(count: Count, alike: int, runs: int) -> float:
    """Return about how often luck gives one count to `alike` of so many runs of this length.

    It goes by the share that they won, since programs with the same mistake are alike too.
    """
    variance = count.wins * (1 - count.wins / count.games)
    if variance < 1:
        return 1
    # The chance that a given group all agree is the integral of the normal curve to that power.
    log_agree = (1 - alike) / 2 * math.log(2 * math.pi * variance) - math.log(alike) / 2
    log_groups_expected = math.log(math.comb(runs, alike)) + log_agree
    return -math.expm1(-math.exp(min(log_groups_expected, 10)))


def _same_counts(counts: Sequence[Count]) -> Iterator[Match]:
    """Yield those with one count, where luck would seldom give that. Rounded counts often agree."""
    places = defaultdict(list)
    for place, count in enumerate(counts):
        if not count.is_rounded:
            places[count].append(place)
    runs = Counter(count.games for count in counts)
    for count, alike in places.items():
        if len(alike) > 1 and (luck := chance_of_a_match(count, len(alike), runs[count.games])) < _SELDOM:
            yield Match(
                alike,
                f"have the same count, {count.wins:,} of {counted(count.games, 'game')}. Among "
                f"{runs[count.games]:,} runs of that length, the chance of such a match by luck is "
                f"{RARITY.write(luck)}. The same seed would also give it.",
            )


def marking_counts(source: SheetSource, game: GameRules) -> Job[ClassMarks]:
    """Read a sheet and rule on each count, allowing for how many students there are."""
    sheet = read_sheet(source)
    level = level_for(len(sheet.students))
    marks: list[Mark] = []
    for student in sheet.students:
        yield len(marks) / len(sheet.students)
        claim = Claim(student.count, game, level)
        games = student.count.games
        marks.append(Mark(student.name, student.identity, claim.ruling, games, claim.feedback, claim))
    return ClassMarks(
        source,
        game,
        marks,
        bad_rows=sheet.bad_rows,
        used=sheet.used,
        notes=sheet.notes,
        remarks=sheet.repeats,
        matches=list(_same_counts([student.count for student in sheet.students])),
    )
