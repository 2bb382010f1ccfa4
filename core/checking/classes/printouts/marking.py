"""Have each student's printouts refereed, and find students who have the same dice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from core.checking.classes.marks import ClassMarks, Mark, Match
from core.checking.classes.printouts.hand_ins import HandIn, Owner, Printouts, hand_ins_of
from core.checking.classes.sheet.students import BadRow, Identity, Note
from core.checking.referee.key import settled_of_json
from core.checking.referee.ruling import referee
from core.checking.rulings import Ruling
from core.game.game_rules import GameRules
from core.text.errors import InputError
from core.text.formatting import counted, listed
from core.work.jobs import Job

_OPENING = 20  # rolls. Two runs of fair dice open with the same 20 totals less than once in 10**18.
_NO_GAMES = "no games in it"
_FEWEST_ROLLS = 5  # a note such as "Homework 3" can be read as a roll or two


class _Refereed(NamedTuple):
    """All that a class's marks keep of the decision on one file."""

    hand_in: HandIn
    ruling: Ruling
    games: int
    feedback: str
    opening: tuple[int, ...]  # the first totals

    @property
    def shows_games(self) -> bool:
        return self.ruling is not Ruling.UNSURE or len(self.opening) >= _FEWEST_ROLLS


def _refereed(hand_in: HandIn, printouts: Printouts, game: GameRules) -> _Refereed:
    try:
        settled = settled_of_json(printouts.keys.get(hand_in.path, {}))
        found = referee(printouts.texts[hand_in.path], game, settled)
    except InputError as error:
        return _Refereed(hand_in, Ruling.UNSURE, 0, str(error), ())
    opening = tuple(roll.total for roll in found.rolls[:_OPENING])
    return _Refereed(hand_in, found.ruling, found.games_played, found.feedback, opening)


def _latest(files: Sequence[_Refereed]) -> list[_Refereed]:
    """Return the files that a student is judged by: the last to be handed in, of those that show games."""
    showing = [file for file in files if file.shows_games] or files
    last = max(file.hand_in.turn for file in showing)
    return [file for file in showing if file.hand_in.turn == last]


def _deciding(files: Sequence[_Refereed]) -> _Refereed:
    """Return the file that speaks for the rest. If one is right and one wrong, either may be the later."""
    longest_first = sorted(files, key=lambda file: -file.games)
    first_of = {file.ruling: file for file in reversed(longest_first)}
    wrong, right = first_of.get(Ruling.WRONG), first_of.get(Ruling.RIGHT)
    if wrong and right:
        feedback = "One printout is right and another is wrong, so hand in only that of the final program."
        return wrong._replace(ruling=Ruling.UNSURE, feedback=feedback)
    return wrong or right or longest_first[0]


def _remarks(owner: Owner, files: Sequence[_Refereed], deciding: _Refereed) -> Iterator[Note]:
    if deciding.hand_in.is_late:
        yield Note(owner.name, "Handed in late.")
    if any(file.shows_games and file.hand_in.turn < deciding.hand_in.turn for file in files):
        yield Note(owner.name, "Handed in more than one printout, and is judged by the latest.")
    elif len(latest := _latest(files)) > 1:
        yield Note(owner.name, f"Handed in {len(latest):,} files together, and each was checked.")


def _passed_over(files: Sequence[_Refereed]) -> dict[str, str]:
    latest = _latest(files)
    return {
        file.hand_in.path: "handed in earlier" if file.shows_games else _NO_GAMES
        for file in files
        if file not in latest
    }


def _same_dice(openings: Sequence[set[tuple[int, ...]]]) -> Iterator[Match]:
    """Yield the students whose printouts open with the same rolls. Dice that are stuck always do."""
    places = defaultdict(list)
    for place, own in enumerate(openings):
        for opening in own:
            if len(opening) == _OPENING and len(set(opening)) > 1:
                places[opening].append(place)
    words = f"have the same dice: their first {_OPENING} rolls agree. The same seed would give that."
    for alike in sorted({tuple(alike) for alike in places.values() if len(alike) > 1}):
        yield Match(alike, words)


def _identity(owner: Owner, with_id: bool) -> Identity:
    return (("Name", owner.name), ("ID", owner.id)) if with_id else (("Name", owner.name),)


def _is_no_student(owner: Owner, files: Sequence[_Refereed], with_ids: bool) -> bool:
    """Say whether these are only notes that lie among the class's files."""
    if owner.id or any(file.shows_games for file in files):
        return False
    return with_ids or owner.name.lower() in ("readme", "notes", "instructions")


def _no_printout(hand_ins: Sequence[HandIn]) -> str:
    endings = sorted({PurePosixPath(each.path).suffix.lower() or "other" for each in hand_ins})
    return f"No printout is among the {listed(endings)} files: hand in what the program prints, as text."


def marking_printouts(printouts: Printouts, game: GameRules) -> Job[ClassMarks]:
    """Give each student one mark, however many files they handed in."""
    students = hand_ins_of(printouts)
    with_ids = any(owner.id for owner in students)
    marks, bad_rows, openings = [], [], []
    remarks: list[Note] = []
    left_alone = dict(printouts.others)
    done = 0
    for owner, hand_ins in students.items():
        identity = _identity(owner, with_ids)
        files = []
        for hand_in in hand_ins:
            if hand_in.path in printouts.texts:
                yield done / len(printouts.texts)
                files.append(_refereed(hand_in, printouts, game))
                done += 1
        if not files:
            bad_rows.append(BadRow(0, owner.name, _no_printout(hand_ins), identity))
            continue
        if _is_no_student(owner, files, with_ids):
            left_alone |= {file.hand_in.path: _NO_GAMES for file in files}
            continue
        latest = _latest(files)
        file = _deciding(latest)
        marks.append(
            Mark(owner.name, identity, file.ruling, file.games, file.feedback, path=file.hand_in.path)
        )
        openings.append({each.opening for each in latest})
        remarks += _remarks(owner, files, file)
        left_alone |= _passed_over(files)
    if not marks and not bad_rows:
        raise InputError("No printout was found: none of the files shows a game.")
    total = len(printouts.texts) + len(printouts.others)
    return ClassMarks(
        printouts,
        game,
        marks,
        bad_rows,
        used=f"Read as printouts: {total - len(left_alone):,} of {counted(total, 'file')}.",
        remarks=remarks,
        matches=list(_same_dice(openings)),
        left_alone=left_alone,
    )
