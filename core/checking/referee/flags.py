"""The command line's ways to settle part of a key."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from core.checking.referee.key import NO_ROLL, Places, Settled
from core.checking.referee.shapes import NUMBER, Printout, Shape, plain
from core.checking.referee.words import LOSS, WIN
from core.text.cells import SEPARATORS, cut
from core.text.errors import InputError, quoted
from core.text.patterns import compiled

_KEYS = {"T": "10", "E": "11", "B": "12"}


def _parted(typed: str) -> list[str]:
    return [word.strip() for word in typed.lower().split(",") if word.strip()]


@dataclass(frozen=True)
class Flags:
    """What a user has said of a printout's rolls and words. All but the words are as for a log."""

    win_words: str = ""  # with commas between them
    lose_words: str = ""
    pattern: str | None = None
    columns: tuple[str, ...] = ()
    read_as: str | None = None
    drop: str | None = None
    notes: str | None = None

    def __post_init__(self) -> None:
        for word in set(_parted(self.win_words)) & set(_parted(self.lose_words)):
            raise InputError(f"{quoted(word)} cannot mean both a win and a loss.")
        if self.read_as == "tally":
            raise InputError("A tally does not show the order of the rolls, so it cannot be checked.")

    def spelled_out(self, texts: list[str]) -> list[str]:
        """Return the lines, with any rolls that are written as one key each written as totals."""
        if self.read_as != "keys":
            return texts
        keys = re.compile(r"(?<!\S)[2-9TEBteb]+(?![^\s,])")
        return [
            keys.sub(lambda run: " ".join(_KEYS.get(k, k) for k in run[0].upper()), each) for each in texts
        ]

    def allow(self, shape: Shape, places: Places) -> bool:
        """Say whether a shape's roll may be in these places."""
        if (self.read_as == "faces" and not places.faces) or (self.read_as == "totals" and places.faces):
            return False
        if self.notes == "skip" and re.search(r"[^\W\d]", LOSS.sub("", WIN.sub("", shape.name))):
            return False
        return not set(places.all) & set(self._dropped(shape))

    def _dropped(self, shape: Shape) -> range:
        count = len(shape.slots)
        if self.drop in ("first", "numbered") and not shape.name.startswith("…"):
            return range(1)
        if self.drop == "last" and not shape.is_listed:
            return range(count - 1, count)
        if self.drop == "label" and ":" in shape.name:
            return range(shape.name.partition(":")[0].count("#"))
        return range(0)


NO_FLAGS = Flags()


@dataclass
class Given:
    """The part of a key that is not searched for, by the names of its shapes."""

    rolls: dict[str, Places] = field(default_factory=dict)
    verdicts: dict[str, bool | None] = field(default_factory=dict)
    ignored: set[str] = field(default_factory=set)
    flags: Flags = NO_FLAGS


def given_by(settled: Settled, flags: Flags, printout: Printout, texts: list[str]) -> Given:
    """Return all that the user has settled of this printout's key."""
    given = Given(flags=flags)
    pattern = compiled(flags.pattern) if flags.pattern else None
    columns = _Columns(flags.columns, texts) if flags.columns else None
    for name, shape in printout.shapes.items():
        sample = texts[printout.pieces[shape.ats[0]].line - 1]
        if pattern and not shape.is_listed:
            given.rolls[name] = _places_by_pattern(pattern, sample)
        elif columns and not shape.is_listed:
            given.rolls[name] = columns.places_in(sample)
        if (won := _by_own_words(name, flags)) is not None:
            given.verdicts[name] = won
        if name in settled:
            given.rolls[name], given.verdicts[name] = settled[name].roll, settled[name].won
            if settled[name].ignored:
                given.ignored.add(name)
        if any(place >= len(shape.slots) for place in given.rolls.get(name, NO_ROLL).all):
            given.rolls[name] = NO_ROLL
    return given


def _by_own_words(name: str, flags: Flags) -> bool | None:
    """Return what the longest of the user's words in a shape says."""
    words = dict.fromkeys(_parted(flags.win_words), True) | dict.fromkeys(_parted(flags.lose_words), False)
    for word in sorted(words, key=len, reverse=True):
        if re.search(rf"(?<![a-z]){re.escape(NUMBER.sub('#', plain(word)))}(?![a-z])", name.lower()):
            return words[word]
    return None


def _places_by_pattern(pattern: re.Pattern[str], sample: str) -> Places:
    text = plain(sample).lower().replace("№", "#")
    match = pattern.search(text)
    if match is None:
        return NO_ROLL
    places = {name: len(NUMBER.findall(text[: match.start(name)])) for name in match.groupdict()}
    return Places(tuple(places[die] for die in ("die1", "die2") if die in places), places.get("total"))


class _Columns:
    """The columns of a table that the user has named, by number or heading."""

    def __init__(self, names: tuple[str, ...], texts: list[str]) -> None:
        self._separator = max(SEPARATORS, key=lambda sign: sum(sign in text for text in texts[:50]))
        if not any(self._separator in text for text in texts[:50]):
            self._separator = " "
        above = [self._cells(text.lower()) for text in takewhile(bool, filter(str.strip, texts[:50]))]
        self._columns = [self._column_of(name.strip().lower(), above) for name in names]

    def _cells(self, text: str) -> list[str]:
        return [cell.strip() for cell in cut([text.strip(" ")], self._separator)[0]]

    def _column_of(self, name: str, rows: list[list[str]]) -> int:
        if name.isdecimal() and int(name):
            return int(name) - 1
        for cells in rows:
            if name in cells:
                return cells.index(name)
        raise InputError(f"The printout has no column {quoted(name)}.")

    def places_in(self, sample: str) -> Places:
        """Return the places of these columns' numbers in a row."""
        cells = self._cells(sample)
        columns = [at for at, cell in enumerate(cells) for _ in NUMBER.findall(cell)]
        if any(re.search(r"[^\W\d]{2}", cells[at]) for at in self._columns if at < len(cells)):
            return NO_ROLL  # a heading, such as "Die 1"
        places = [place for wanted in self._columns for place, at in enumerate(columns) if at == wanted]
        if len(places) == 1:
            return Places(total=places[0])
        return Places(tuple(places[:2]), *places[2:3]) if places else NO_ROLL
