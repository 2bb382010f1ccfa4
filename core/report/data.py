"""Render a report as JSON and as CSV, with every digit of every number. docs/formats.md describes both."""

from collections.abc import Iterator, Mapping
from typing import Any

from core.report.kinds import Kind
from core.report.parts import Cell, Described, Figure, Grid, Report, Row, is_known

_FIRST_COLUMNS = ("section", "item", "value", "exact", "low_95", "high_95", "method")
_Record = dict[str, object]  # a row of the CSV, by the names of its columns


def _exported(cell: Cell, kind: Kind | None) -> object:
    if isinstance(cell, Figure):
        return _exported(cell.value, cell.kind)
    if isinstance(cell, str | bool):
        return cell
    if cell is None or not is_known(cell):
        return None
    return kind.export(cell) if kind else cell


def _interval(figure: Figure) -> list[object]:
    return [_exported(end, figure.kind) for end in figure.interval or (None, None)]


def _cells(grid: Grid, row: Row) -> _Record:
    pairs = zip(grid.columns, row, strict=True)
    return {column.key: _exported(cell, column.kind) for column, cell in pairs}


def _figures_in(grid: Grid, row: Row) -> dict[str, Figure]:
    pairs = zip(grid.columns, row, strict=True)
    return {column.key: cell for column, cell in pairs if isinstance(cell, Figure)}


def _intervals_json(figures: Mapping[str, Figure]) -> dict[str, Any]:
    intervals = {key: _interval(figure) for key, figure in figures.items() if figure.interval}
    return {"intervals": intervals} if intervals else {}


def as_json(report: Report) -> dict[str, Any]:
    """Return the report as `--json` prints it."""
    document: dict[str, Any] = {}
    for key, term in report.terms.values.items():
        document[key] = term.as_json() if isinstance(term, Described) else term
    figures = {figure.key: figure for figure in report.figures}
    document |= {key: _exported(figure, None) for key, figure in figures.items()}
    document |= _intervals_json(figures)
    for key, figure in figures.items():
        if figure.expected is not None:
            document.setdefault("exact", {})[key] = _exported(figure.expected, figure.kind)
    for grid in report.grids:
        if grid.in_json:
            document[grid.key] = [_cells(grid, row) | _intervals_json(_figures_in(grid, row)) for row in grid]
    for key, inner in report.sections.items():
        document[key] = as_json(inner) if isinstance(inner, Report) else list(map(as_json, inner))
    return document | dict(report.more_json())


def _term_records(terms: Mapping[str, object], prefix: str = "") -> Iterator[_Record]:
    """Yield a record for each term. One that has terms within it gives a record for each of those."""
    for key, term in terms.items():
        if isinstance(term, Mapping):
            yield from _term_records(term, f"{prefix}{key}.")
        elif isinstance(term, Described):
            yield {"item": prefix + key, "value": term.title}
        elif isinstance(term, list | tuple):
            yield {"item": prefix + key, "value": "; ".join(map(str, term))}
        else:
            yield {"item": prefix + key, "value": term}


def _certainty_record(figure: Figure, prefix: str = "") -> _Record:
    low, high = _interval(figure)
    method = "exact" if figure.exact else "sampled" if figure.interval else None
    return {f"{prefix}low_95": low, f"{prefix}high_95": high, f"{prefix}method": method}


def _grid_records(grid: Grid) -> Iterator[_Record]:
    for row in grid:
        record = _cells(grid, row)
        for key, figure in _figures_in(grid, row).items():
            record |= _certainty_record(figure, "" if key == "value" else f"{key}_")
        yield record


def _records(report: Report, title: str = "") -> Iterator[_Record]:
    """Yield a report's records, each with its `section`. A report within another has a `title`."""
    words = {"terms": " ".join(report.terms.words.split())} if report.terms.words else {}
    for record in _term_records({**words, **report.terms.values}):
        yield {"section": title or "run"} | record
    for figure in report.figures:
        yield {
            "section": title or "result",
            "item": figure.key,
            "value": _exported(figure, None),
            "exact": _exported(figure.expected, figure.kind),
            **_certainty_record(figure),
        }
    for grid in report.grids:
        for record in _grid_records(grid):
            yield {"section": f"{title}: {grid.key}" if title else grid.key} | record
    for section in report.all_sections:
        yield from _records(section, section.title)


def _for_spreadsheet(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else value


def as_rows(report: Report) -> list[list[object]]:
    """Return the report as one table: a heading, the terms, the figures, and then the rows of each grid."""
    records = list(_records(report))
    names = list(dict.fromkeys([*_FIRST_COLUMNS, *(name for record in records for name in record)]))
    return [[*names], *([_for_spreadsheet(record.get(name)) for name in names] for record in records)]
