"""A row for each student, for a report and for a gradebook."""

from core.analysis.wording import decimals
from core.checking.classes.marks import ClassMarks, Mark
from core.checking.classes.sheet.layout import OWN_COLUMN, ROUNDING_COLUMN
from core.checking.classes.sheet.students import BadRow
from core.report.kinds import CHANCE, COUNT, Chance
from core.report.parts import Cell, Column, Grid

NOT_MARKED = "not marked"


def _figure_columns(result: ClassMarks) -> list[Column]:
    games = Column("games", "Games", COUNT)
    if not result.is_of_counts:
        return [games]
    is_rounded = any(mark.claim and mark.claim.count.is_rounded for mark in result.marks)
    return [
        Column("wins", "Wins", COUNT),
        games,
        Column("share_won", "Won", Chance(decimals(max(mark.games for mark in result.marks)))),
        Column("games_needed", "Games needed", COUNT),
        Column("p_value", "p-value", CHANCE, shown=False),
        *([Column(*ROUNDING_COLUMN, shown=False)] if is_rounded else []),
    ]


def _cells(student: Mark | BadRow) -> dict[str, Cell]:
    cells: dict[str, Cell] = {OWN_COLUMN + heading: text for heading, text in student.identity}
    if isinstance(student, BadRow):
        name = student.name or f"Line {student.line}"
        return cells | {"name": name, "ruling": NOT_MARKED, "feedback": student.cause}
    cells |= {"name": student.name, "ruling": student.ruling.value}
    cells |= {"feedback": student.feedback, "games": student.games}
    if claim := student.claim:
        cells |= {"wins": claim.count.wins, "share_won": claim.count.share.value}
        cells |= {"games_needed": claim.games_to_settle, "p_value": claim.p}
        if claim.count.is_rounded:
            cells[ROUNDING_COLUMN[0]] = f"{claim.count.fewest} to {claim.count.most}"
    return cells


def students_grid(result: ClassMarks) -> Grid:
    """Return a row for each mark in order, and then for each student who could not be marked."""
    students: list[Mark | BadRow] = [*result.marks, *result.bad_rows]
    headings = dict.fromkeys(heading for student in students for heading, _ in student.identity)
    columns = [
        Column("name", "Student"),
        *(Column(OWN_COLUMN + heading, heading, shown=False) for heading in headings),
        Column("ruling", "Ruling"),
        Column("feedback", "Feedback", shown=not result.is_of_counts),  # a count's figures say as much
        *_figure_columns(result),
    ]
    rows = [[cells.get(column.key) for column in columns] for cells in map(_cells, students)]
    return Grid("students", columns, rows, in_json=False)


def gradebook_rows(result: ClassMarks) -> list[list[object]]:
    """Return the grid as a heading and a row for each student, under the class's own identifying columns."""
    grid = students_grid(result)
    has_own_columns = any(column.key.startswith(OWN_COLUMN) for column in grid.columns)
    table: list[list[object]] = [[column.label for column in grid.columns]]
    table += [["" if cell is None else cell for cell in row] for row in grid]
    return [row[1:] for row in table] if has_own_columns else table
