"""A choice of columns, and its text: `wins=Response 1,games=G` or `wins=2,games=10000`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.checking.classes.sheet.headings import Role
from core.checking.classes.sheet.layout import Layout, letter_of
from core.text.errors import InputError, did_you_mean, quoted
from core.text.formatting import listed
from core.text.parsing import parse_count

_ROLE = re.compile(rf"(?:^|,)\s*({'|'.join(role.value for role in Role)})\s*=", re.IGNORECASE)
_EACH = " each"  # after a number of games that could be taken for a column's


@dataclass(frozen=True)
class Columns:
    """The column of each figure, counted from 0. With no `names`, the sheet's own are found."""

    figures: Mapping[Role, int] = field(default_factory=dict)
    games: int | None = None  # that every student played, where no column has them
    names: tuple[int, ...] = ()

    @property
    def has_games(self) -> bool:
        """Whether the games are given, or can be added up."""
        return bool(self.games) or Role.GAMES in self.figures or {Role.WINS, Role.LOSSES} <= set(self.figures)

    @property
    def missing(self) -> str:
        """What is still needed to make a count, or an empty text."""
        if not set(self.figures) - {Role.GAMES}:
            return "the wins, the losses or a percentage"
        return "" if self.has_games else "the games"

    def role_of(self, column: int) -> Role | None:
        """Return what a column is taken for."""
        roles = (role for role, at in self.figures.items() if at == column)
        return next(roles, Role.NAME if column in self.names else None)

    def with_role(self, column: int, role: Role | None) -> "Columns":
        """Return the choice with this column taken for something else, or for nothing."""
        figures = {each: at for each, at in self.figures.items() if at != column}
        names = set(self.names) - {column}
        if role is Role.NAME:
            names.add(column)
        elif role:
            figures[role] = column
        return Columns(figures, None if role is Role.GAMES else self.games, tuple(sorted(names)))

    def with_games(self, games: int | None) -> "Columns":
        """Return the choice with one number of games for all, in place of any column of them."""
        figures = {role: at for role, at in self.figures.items() if not games or role is not Role.GAMES}
        return Columns(figures, games, self.names)

    def words(self, layout: Layout) -> str:
        """Say which columns these are, as the middle of a sentence."""
        parts = [f"the {role.words} from {layout.title_of(at)}" for role, at in self._in_order()]
        if self.games:
            parts.append(f"{self.games:,} games for every student")
        if self.names:
            parts.insert(0, f"the names from {listed(map(layout.title_of, self.names))}")
        return listed(parts)

    def text(self, layout: Layout) -> str:
        """Write the choice as `parse_columns` reads it."""
        pairs = [*((Role.NAME, at) for at in self.names), *self._in_order()]
        parts = [f"{role.value}={_reference(layout, at)}" for role, at in pairs]
        if self.games:
            parts.append(f"games={self.games}{_EACH if _columns_called(layout, str(self.games)) else ''}")
        return ",".join(parts)

    def _in_order(self) -> list[tuple[Role, int]]:
        return [(role, self.figures[role]) for role in Role if role in self.figures]


def _columns_called(layout: Layout, name: str) -> list[int]:
    """Return the columns with this heading, or else the one with this letter or number."""
    name = " ".join(name.split()).casefold()
    headed = [at for at, heading in enumerate(layout.heading.cells) if name and heading.casefold() == name]
    place = name.removeprefix("column ")
    return headed or [at for at in range(layout.width) if place in (letter_of(at).casefold(), str(at + 1))]


def _reference(layout: Layout, column: int) -> str:
    """Return a column's letter, spelled out if it is also another column's heading."""
    letter = letter_of(column)
    return letter if _columns_called(layout, letter) == [column] else f"column {letter}"


def _column(layout: Layout, name: str) -> int:
    columns = _columns_called(layout, name)
    if not columns:
        raise InputError(
            f"The sheet has no column {quoted(name)}.{did_you_mean(name, layout.heading.cells)} "
            f"Give a heading, a letter up to {letter_of(layout.width - 1)}, or a number up to {layout.width}."
        )
    if len(columns) > 1:
        raise InputError(f"Columns {listed(map(letter_of, columns))} are all {quoted(name)}. Give a letter.")
    return columns[0]


def _pairs(text: str) -> list[tuple[Role, str]]:
    """Return each role with its column's name, which may have commas in it."""
    before, *rest = _ROLE.split(text)
    if before.strip():
        roles = listed((role.value for role in Role if role is not Role.SCORE), "or")
        raise InputError(f"Say what each column holds, as in wins=B,games=C. A column may be {roles}.")
    return [(Role(role.lower()), name.strip()) for role, name in zip(rest[::2], rest[1::2], strict=True)]


def listed_columns(text: str, layout: Layout) -> list[int]:
    """Return the columns of a plain list such as `B,C`, or none if the text says what each holds."""
    if "=" in text:
        return []
    return [_column(layout, name) for name in ([text] if _columns_called(layout, text) else text.split(","))]


def parse_columns(text: str, layout: Layout) -> Columns:
    """Read a choice of columns, or raise an InputError that says what is wrong with it."""
    columns = Columns()
    for role, name in _pairs(text):
        if role in columns.figures or (role is Role.GAMES and columns.games):
            raise InputError(f"Give the {role.words} only once.")
        if role is Role.GAMES and name[:1].isdigit() and not _columns_called(layout, name):
            columns = columns.with_games(parse_count(name.removesuffix(_EACH)))
            continue
        column = _column(layout, name)
        if taken := columns.role_of(column):
            raise InputError(
                f"Column {letter_of(column)} cannot be both the {taken.words} and the {role.words}."
            )
        columns = columns.with_role(column, role)
    if columns.missing:
        raise InputError(f"Also give {columns.missing}, as in wins=B,games=C or wins=B,games=10000.")
    return columns
