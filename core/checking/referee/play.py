"""Take the rolls from a printout by a key, and play the rules alongside them."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from core.checking.referee.key import Places
from core.checking.referee.shapes import Printout, Shape
from core.game.game_rules import GameRules

Verdicts = Mapping[Shape, bool]  # whether each shape that ends a game announces a win


class Roll(NamedTuple):
    """A roll, and the piece that completes it. Its stretch is the pieces from there to the next roll."""

    at: int
    total: int
    faces: tuple[int, ...]


class _Steps(dict[tuple[int | None, int], tuple[int | None, bool | None]]):
    """For a point and a total, the next point and whether the game is won. Each is worked out once."""

    def __init__(self, game: GameRules) -> None:
        self._game = game

    def __missing__(self, key: tuple[int | None, int]) -> tuple[int | None, bool | None]:
        event = self._game.event_of(*key)
        self[key] = self._game.point_after(*key), event.wins if event.decides else None
        return self[key]


steps_of = cache(_Steps)


class Rolls:
    """The rolls that a key reads from a printout."""

    def __init__(self, printout: Printout, places: Mapping[Shape, Places], game: GameRules) -> None:
        self.printout, self.places, self.game = printout, places, game
        self.all: list[Roll] = []
        self.latest: list[int] = []  # for each piece, the index of the latest roll, or -1
        self.odd_dice = 0  # that were printed alone, and found no partner
        self._read()

    def _read(self) -> None:
        die: int | None = None
        for at, (shape, numbers, _, _) in enumerate(self.printout.pieces):
            if places := self.places.get(shape):
                faces = tuple([int(numbers[place]) for place in places.faces])
                if len(faces) != 1:
                    total = sum(faces) if places.total is None else int(numbers[places.total])
                    self.all.append(Roll(at, total, faces))
                    self.odd_dice += die is not None
                    die = None
                elif die is None:
                    die = faces[0]
                else:
                    self.all.append(Roll(at, die + faces[0], (die, faces[0])))
                    die = None
            self.latest.append(len(self.all) - 1)

    @cached_property
    def followed(self) -> dict[Shape, set[int]]:
        """For each shape, the indices of the rolls in whose stretches it comes."""
        return {shape: {self.latest[at] for at in shape.ats} for shape in self.printout.shapes.values()}

    def is_rare(self, shape: Shape) -> bool:
        """Say whether a shape comes too seldom to be part of every game, as a banner or a summary does."""
        return shape not in self.places and len(self.followed[shape]) <= max(1, len(self.all) // 20)

    @cached_property
    def run_ends(self) -> set[int]:
        """The indices of the rolls after which the program's opening lines come again."""
        opening = [shape for shape, rolls in self.followed.items() if -1 in rolls and self.is_rare(shape)]
        return {index for shape in opening[:1] for index in self.followed[shape]}

    def line_of(self, index: int) -> int:
        """Return the line of the roll with this index."""
        return self.printout.pieces[self.all[index].at].line


class Fault(Enum):
    """A way in which a game's rolls and its verdict disagree."""

    OPPOSITE = auto()  # the verdict is the wrong one
    EARLY = auto()  # it comes with a point on
    PLAYS_ON = auto()  # the rolls go on after the game is decided
    SILENT = auto()  # the same, but they make sense as a new game
    BOTH = auto()  # a win and a loss are both announced


class Played(NamedTuple):
    """The rolls up to a verdict, or up to the end of a run."""

    first: int  # the index of its first roll
    last: int
    won: bool | None  # as announced
    said_at: int | None  # the piece that announces it
    fault: Fault | None
    decided: int | None  # the index of the roll that decides it by the rules
    missed: int  # how many verdicts were due before its last roll

    @property
    def is_kept(self) -> bool:
        """Whether it was finished by the rules."""
        return self.won is not None and self.fault is None


class Play:
    """The games that a key finds in a printout."""

    def __init__(self, rolls: Rolls, verdicts: Verdicts) -> None:
        self.rolls, self.verdicts = rolls, verdicts
        self.said: dict[int, list[int]] = {}  # the pieces with a verdict in each roll's stretch
        for at in sorted(at for shape in verdicts for at in shape.ats):
            self.said.setdefault(rolls.latest[at], []).append(at)
        self.due: list[bool | None] = []  # the verdict that each roll calls for
        self.games: list[Played] = []
        first = 0
        for last in sorted({*self.said, *rolls.run_ends, len(rolls.all) - 1} - {-1}):
            self.games.append(self._game(first, last))
            first = last + 1
        self.finished = [game for game in self.games if game.won is not None]
        self.faulty = [game for game in self.games if game.fault]
        self.kept = [game for game in self.games if game.is_kept]

    def says(self, at: int) -> bool:
        """Return whether the verdict in this piece is a win."""
        return self.verdicts[self.rolls.printout.pieces[at].shape]

    def _game(self, first: int, last: int) -> Played:
        steps = steps_of(self.rolls.game)
        point = due = None
        deciding = []
        for index in range(first, last + 1):
            point, due = steps[point, self.rolls.all[index].total]
            self.due.append(due)
            if due is not None:
                deciding.append(index)
        decided = deciding[0] if deciding else None
        missed = len(deciding) - (due is not None)
        if last not in self.said:
            return Played(first, last, None, None, Fault.SILENT if missed else None, decided, missed)
        said = self.said[last]
        said_at = next((at for at in said if self.says(at) != due), said[0])
        won = self.says(said_at)
        fault = None
        if missed:
            fault = Fault.SILENT if won == due else Fault.PLAYS_ON
        elif due is None:
            fault = Fault.EARLY
        elif won != due:
            fault = Fault.BOTH if any(self.says(at) == due for at in said) else Fault.OPPOSITE
        return Played(first, last, won, said_at, fault, decided, missed)

    @cached_property
    def game_of(self) -> list[Played]:
        """The game of each roll."""
        return [game for game in self.games for _ in range(game.first, game.last + 1)]

    @cached_property
    def verdicts_without_rolls(self) -> list[int]:
        """The pieces with a verdict that comes before the first roll, or again with no roll between."""
        found = list(self.said.get(-1, []))
        for shape in self.verdicts:
            stretches = len(self.rolls.followed[shape])
            if len(shape.ats) % stretches:  # else it is just printed twice each time
                latest = self.rolls.latest
                found += [b for a, b in zip(shape.ats, shape.ats[1:], strict=False) if latest[a] == latest[b]]
        return sorted(found)

    @property
    def points_seen(self) -> set[bool | None]:
        """True if a point is seen to be made, and False if one is seen to be lost."""
        return {game.won for game in self.kept if game.last > game.first}

    @property
    def fault_count(self) -> int:
        """How many verdicts are wrong, missing or out of place."""
        wrong = sum(game.missed + (game.fault is not Fault.SILENT) for game in self.faulty)
        return wrong + len(self.verdicts_without_rolls) + self.rolls.odd_dice
