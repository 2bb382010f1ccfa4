"""Find which column of a class sheet holds what: by its heading, or else by its place."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from core.checking.classes.sheet.cells import Row, is_figure
from core.text.errors import InputError, quoted
from core.text.parsing import parse_count

ADD_HEADINGS = "Put the headings Name, Wins (or Percent) and Games above the columns."
_NEARLY_ALL = 0.85  # no craps program wins this share of its games, but wins and losses are this close

# The first pattern that a heading matches says what is under it, so "Games won" is wins.
_HEADINGS = {
    "other": r"\b(expected|exact|theor\w*|rolls?|seed|points?|p value|grade|comments?|notes?|date|time\w+)\b",
    "losses": r"\b(loss|losses|lost|loses?|l|verloren|perdid[ao]s|perdue?s)\b",
    "percent": r"%|\b(percent\w*|per cent|pct|rate|ratio|share|proportion|fraction|prob\w*|chance|prozent)\b",
    "wins": r"\b(wins?|won|w|victories|successes|gewonnen|siege|ganad[ao]s|victorias|gagnée?s|victoires)\b",
    "games": r"\b(games?|played|plays|trials|runs|sim\w+s|total|n|out of|spiele|partidas|juegos|parties)\b",
    "name": r"\b(\w*name|names|students?|pupils?|who|team|nombre|nom|élève|alumno|schüler)\b",
}


@dataclass
class Layout:
    """A layout says where the students' rows are, and the column of each of their figures.

    The figures are wins, percent, losses and games. A score is wins or a percentage, with no heading to
    say which.
    """

    rows: Sequence[Row]
    heading: Row | None
    figures: dict[str, int] = field(default_factory=dict)
    names: list[int] = field(default_factory=list)  # a first name and a last may have a column each
    note: str = ""

    def name_in(self, row: Row) -> str:
        """Return the student's name in a row."""
        return " ".join(filter(None, map(row.cell, self.names)))

    def figure_in(self, row: Row, figure: str) -> str:
        """Return one of a row's figures as it was written, or an empty text."""
        return row.cell(self.figures.get(figure))

    @property
    def width(self) -> int:
        """The number of cells that a usual row has."""
        widths = [len(row.cells) for row in self.rows if row.figures]
        return max(sorted(set(widths)), key=widths.count)


def _meaning(heading: str) -> str:
    """Return what a heading says is under it, or "other"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", heading).lower()
    meanings = [meaning for meaning, pattern in _HEADINGS.items() if re.search(pattern, words)]
    if not meanings or {"losses", "percent"} <= set(meanings):
        return "other"
    return meanings[0]


def _heading_row(rows: Sequence[Row]) -> Row | None:
    """Return the row above the figures that names the most columns, if any names one."""
    best, most = None, 1
    for row in rows:
        if row.figures >= 2:
            break
        named = len(set(map(_meaning, row.cells)) - {"other"})
        if named >= most and not row.figures and sum(map(bool, row.cells)) >= 2:
            best, most = row, named
    return best


def _read_headings(layout: Layout, heading: Row) -> None:
    for column, words in enumerate(heading.cells):
        meaning = _meaning(words)
        if meaning == "name":
            layout.names.append(column)
        elif meaning in layout.figures:
            first = quoted(heading.cells[layout.figures[meaning]])
            raise InputError(f"Both {first} and {quoted(words)} could be the {meaning}. Keep only one.")
        elif meaning != "other":
            layout.figures[meaning] = column


def _free_columns(layout: Layout) -> tuple[list[int], list[int]]:
    """Return the columns of text, and those of numbers, that no heading has claimed."""
    rows = [row for row in layout.rows if row.figures]
    texts, numbers = [], []
    for column in range(layout.width):
        cells = [row.cell(column) for row in rows if row.cell(column)]
        if not cells or column in layout.names or column in layout.figures.values():
            continue
        if 2 * sum(map(is_figure, cells)) >= len(cells):
            numbers.append(column)
        else:
            texts.append(column)
    return texts, numbers


def _size(cell: str) -> int:
    """Return a cell's whole number, or 0 for anything else, such as a percentage."""
    with suppress(InputError):
        return parse_count(cell)
    return 0


def _score_and_games(rows: Sequence[Row], first: int, second: int) -> dict[str, int]:
    """Tell two columns without headings apart: the games are the larger."""
    pairs = [(_size(row.cell(first)), _size(row.cell(second))) for row in rows if row.figures >= 2]
    if 2 * sum(one < _NEARLY_ALL * other for one, other in pairs) > len(pairs):
        return {"score": first, "games": second}
    if 2 * sum(other < _NEARLY_ALL * one for one, other in pairs) > len(pairs):
        return {"score": second, "games": first}
    raise InputError(
        f"The two columns of numbers could be wins and games, or wins and losses. {ADD_HEADINGS}"
    )


def _is_complete(figures: dict[str, int]) -> bool:
    if "games" in figures:
        return len(figures) > 1
    return "wins" in figures and "losses" in figures


def _place_the_rest(layout: Layout) -> None:
    """Find by their places the columns that no heading names."""
    texts, numbers = _free_columns(layout)
    if not layout.names and texts:
        layout.names = texts[:1] if layout.heading else [at for at in texts if at < max(numbers, default=0)]
        layout.names = layout.names or texts[:1]
    if _is_complete(layout.figures):
        layout.names = layout.names or numbers[:1]
        return
    missing = 2 - len(layout.figures)
    if len(numbers) == missing + 1 and numbers[0] < min(layout.names, default=1):
        roll_number = numbers.pop(0)
        layout.names = layout.names or [roll_number]
    if len(numbers) != missing or not missing:
        raise InputError(f"It is not clear which columns are the wins and the games. {ADD_HEADINGS}")
    if not layout.figures:
        layout.figures = _score_and_games(layout.rows, *numbers)
    elif "games" in layout.figures:
        layout.figures["score"] = numbers[0]
    else:
        layout.figures["games"] = numbers[0]
    places = [f"column {at + 1} as the {figure}" for figure, at in layout.figures.items()]
    layout.note = f"Headings were missing, so this takes {' and '.join(places)}."


def layout_of(rows: Sequence[Row]) -> Layout:
    """Find the layout of these rows, or raise an InputError that says what is unclear."""
    heading = _heading_row(rows)
    if heading:
        body = [row for row in rows if row.line > heading.line and row.cells != heading.cells]
    else:
        first = next((at for at, row in enumerate(rows) if row.figures and len(row.cells) > 1), 0)
        body = list(rows[first:])
    if not any(row.figures for row in body):
        raise InputError(
            "No student was found. Each row needs a name, the wins (or percentage) and the games."
        )
    layout = Layout(body, heading)
    if heading:
        _read_headings(layout, heading)
    _place_the_rest(layout)
    return layout
