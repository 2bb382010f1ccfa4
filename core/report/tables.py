"""Set figures and grids as rows of words, for the terminal, the window and paper alike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from core.report.kinds import Kind
from core.report.parts import Cell, Column, Figure, Grid, Report, Row, alike, is_known


class Table(NamedTuple):
    """Words in columns, of which the first `left` are text. A second line in a cell says how sure it is."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: int = 1


def _words(cell: Cell, kind: Kind | None) -> str:
    if isinstance(cell, Figure):
        return f"{cell.words}\n{cell.certainty}".strip()
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if cell is None or not is_known(cell):
        return ""
    return kind.write(cell) if kind else str(cell)


def on_one_line(cell: str) -> str:
    """Return a table's cell with its second line, if any, in brackets."""
    return re.sub(r"\n(.+)", r" (\1)", cell)


def _with_figures_alike(row: Row) -> list[Cell]:
    figures = iter(alike([cell for cell in row if isinstance(cell, Figure)]))
    return [next(figures) if isinstance(cell, Figure) else cell for cell in row]


def _one_precision(kind: Kind, columns: Sequence[Column], rows: Sequence[Row]) -> Kind:
    """Return a kind with the precision that suits every column of that kind."""
    cells = (row[at] for at, column in enumerate(columns) if column.kind == kind for row in rows)
    return kind.alike_for(cell for cell in cells if isinstance(cell, int | float) and is_known(cell))


def grid_table(grid: Grid) -> Table:
    """Write the columns of a grid that are shown."""
    columns = [column for column in grid.columns if column.shown]
    rows = [
        [cell for cell, column in zip(row, grid.columns, strict=True) if column.shown]
        for row in islice(grid, grid.most_shown)
    ]
    kinds = [column.kind and _one_precision(column.kind, columns, rows) for column in columns]

    def is_text(at: int) -> bool:
        return columns[at].kind is None and not any(isinstance(row[at], Figure) for row in rows)

    return Table(
        [column.label for column in columns],
        [list(map(_words, _with_figures_alike(row), kinds)) for row in rows],
        left=len(list(takewhile(is_text, range(len(columns))))),
    )


def figure_table(figures: Sequence[Figure]) -> Table:
    """Write a row for each figure that is shown, with only the columns that have something to say."""
    headings = ("", "Result", "Expected", "How sure (95%)", "")
    rows = [
        (each.label, each.words, each.expected_words, each.certainty, each.note)
        for each in figures
        if each.shown
    ]
    used = [at for at in range(len(headings)) if any(row[at] for row in rows)]
    return Table([headings[at] for at in used], [[row[at] for at in used] for row in rows])


def side_by_side(reports: Sequence[Report]) -> Grid:
    """Return a grid with a column for each report, and a row for each figure that any of them shows."""
    shown = [{figure.key: figure for figure in report.figures if figure.shown} for report in reports]
    fullest_first = sorted(shown, key=len, reverse=True)
    labels = {key: figure.label for figures in fullest_first for key, figure in figures.items()}
    return Grid(
        "figures",
        [Column("figure", ""), *(Column(report.title, report.title) for report in reports)],
        [[label, *(figures.get(key) for figures in shown)] for key, label in labels.items()],
    )


def on_paper(report: Report) -> Report:
    """Return the report as a page has it. Sections that are abreast become their words and one grid."""
    if not report.abreast:
        return report
    sections = report.all_sections
    words = [f"{each.title}: {line}" for each in sections for line in (*each.sentences, *each.notes) if line]
    grids = [side_by_side(sections), *report.grids]
    return replace(report, sentences=[*report.sentences, *words], grids=grids, sections={}, abreast=False)


def lead_of(report: Report) -> Iterator[str | Table]:
    """Yield what opens a report: its sentences and its figures."""
    yield from filter(None, report.sentences)
    if (figures := figure_table(report.figures)).rows:
        yield figures


def rest_of(report: Report) -> Iterator[str | Table]:
    """Yield what follows the figures: the grids that are shown, and the notes."""
    for grid in report.grids:
        if grid.shown and (table := grid_table(grid)).rows:
            if grid.caption:
                yield grid.caption
            yield table
            if grid.most_shown and any(islice(grid, grid.most_shown, None)):
                yield f"Only the first {grid.most_shown:,} are shown. An export of the data has them all."
    yield from filter(None, report.notes)
