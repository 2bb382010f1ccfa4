"""Turn each row's figures into a count of wins, by a choice of columns."""

import re
from contextlib import suppress

from core.checking.classes.sheet.cells import Row, is_blank, is_figure, without_unit
from core.checking.classes.sheet.columns import Columns
from core.checking.classes.sheet.headings import Role, role_proved
from core.checking.classes.sheet.layout import ROUNDING_COLUMN, Layout
from core.checking.classes.sheet.scores import COUNT, PERCENT, readings_of, settled
from core.checking.win_count import Count
from core.text.errors import InputError, quoted
from core.text.formatting import listed
from core.text.parsing import parse_count

_KINDS = {
    Role.WINS: COUNT,
    Role.LOSSES: COUNT,
    Role.SCORE: "",
    Role.PERCENT: PERCENT,
    Role.LOSS_PERCENT: PERCENT,
}
_OF_LOSSES = (Role.LOSSES, Role.LOSS_PERCENT)


def _noun(role: Role) -> str:
    return "losses" if role in _OF_LOSSES else "wins"


class Counter:
    """Reads the rows of one sheet by one choice of columns."""

    def __init__(self, layout: Layout, columns: Columns) -> None:
        self._layout = layout
        self._columns = columns
        headings = enumerate(layout.heading.cells)
        self._rounding = next((at for at, heading in headings if heading in ROUNDING_COLUMN), None)
        self._scores = [role for role in _KINDS if role in columns.figures]
        self._of_shares = {role for role in self._scores if self._holds_shares(role)}
        self._mixed = {role for role in self._scores if self._mixes_in_percentages(role)}
        self.kinds = {role: self._kinds_proved(role) for role in self._scores}

    def _holds_shares(self, role: Role) -> bool:
        """Say whether a column of percentages has shares such as 0.49, so that a bare 1 means 100%."""
        cells = self._layout.filled(self._columns.figures[role])
        return _KINDS[role] == PERCENT and any(re.fullmatch(r"0?[.,]\d+", cell) for cell in cells)

    def _mixes_in_percentages(self, role: Role) -> bool:
        """Say whether a column of counts has a percentage, so that its bare numbers could be either."""
        cells = self._layout.filled(self._columns.figures[role])
        return _KINDS[role] == COUNT and any(cell.endswith("%") for cell in cells)

    def _kinds_proved(self, role: Role) -> set[str]:
        """Return the kinds of bare number that a column is proved to hold, by its role or by its rows."""
        if role in self._mixed:
            return {COUNT, PERCENT}
        kinds = {_KINDS[role]} - {""}
        for row in self._layout.rows:
            with suppress(InputError):
                readings = self._readings(row, role, self._games(row))
                if len(readings) == 1 and not self._figure(row, role).endswith("%"):
                    kinds.update(readings)
        return kinds

    def _figure(self, row: Row, role: Role) -> str:
        """Return a figure as it was written, but without a word that repeats its role: "4934 wins"."""
        cell = row.cell(self._columns.figures.get(role))
        number, unit = without_unit(cell)
        if unit and role_proved(unit) is role:
            return number
        return "" if is_blank(cell) else cell

    def is_empty(self, row: Row) -> bool:
        """Say whether a row has none of its figures, so that nothing was handed in."""
        return not any(self._figure(row, role) for role in self._columns.figures)

    def _games(self, row: Row) -> int:
        if games := self._columns.games or self._figure(row, Role.GAMES):
            return parse_count(games)
        won, lost = self._figure(row, Role.WINS), self._figure(row, Role.LOSSES)
        if not won or not lost:
            absent = "games" if Role.GAMES in self._columns.figures else "losses" if won else "wins"
            raise InputError(f"The number of {absent} is missing.")
        return parse_count(
            parse_count(won, "number of wins", least=0) + parse_count(lost, "number of losses", least=0)
        )

    def _readings(self, row: Row, role: Role, games: int) -> dict[str, Count]:
        score = self._figure(row, role)
        if score == "1" and role in self._of_shares:
            score = "1.0"
        kind = "" if role in self._mixed else _KINDS[role]
        return readings_of(score, games, self._figure(row, Role.GAMES), kind, _noun(role))

    def _count_by(self, row: Row, role: Role, games: int) -> Count:
        readings = self._readings(row, role, games)
        count = settled(self._figure(row, role), readings, self.kinds[role], _noun(role))
        if role in _OF_LOSSES:
            return Count(games - count.wins, games, games - count.most, games - count.fewest)
        return count

    def count(self, row: Row) -> Count:
        """Return the count on which all of a row's figures agree, or raise an InputError."""
        if any(map(is_figure, row.cells[self._layout.width :])):  # as when a comma has cut 4,929 in two
            raise InputError("It has too many cells. Put quotes round any name or number with a comma in it.")
        games = self._games(row)
        roles = [role for role in self._scores if self._figure(row, role)]
        if not roles:
            raise InputError(f"The figure for the {self._scores[0].words} is missing.")
        counts = [self._count_by(row, role, games) for role in roles]
        if max(count.fewest for count in counts) > min(count.most for count in counts):
            figures = (
                f"{quoted(self._figure(row, role))} {'lost' if role in _OF_LOSSES else 'won'}"
                for role in roles
            )
            raise InputError(f"{listed(figures)} do not make {games:,} games.")
        return self._with_rounding(row, min(counts, key=lambda count: count.most - count.fewest))

    def _with_rounding(self, row: Row, count: Count) -> Count:
        """Give back its rounding to a count that Craps worked out from a percentage and then exported."""
        span = re.fullmatch(r"(\d{1,20}) to (\d{1,20})", row.cell(self._rounding))
        if span and int(span[1]) <= count.wins <= int(span[2]) <= count.games:
            return count._replace(fewest=int(span[1]), most=int(span[2]))
        return count

    def counts(self) -> list[Count]:
        """Return the count of each row that can be read."""
        counts = []
        for row in self._layout.rows:
            with suppress(InputError):
                counts.append(self.count(row))
        return counts

    def share_read(self) -> float:
        """Return the share that can be read, of the rows that have a number in these columns."""
        columns = self._columns.figures.values()
        rows = sum(any(is_figure(row.cell(at)) for at in columns) for row in self._layout.rows)
        return len(self.counts()) / max(1, rows)
