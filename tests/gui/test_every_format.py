"""Every kind of result goes through every format, and its own figures are found in what was written."""

import json
import re
from functools import cache

import pytest

from core.report.parts import Figure, Report, is_known
from core.report.tables import grid_table, on_paper
from core.report.text import as_text
from gui.widgets.commands import Command
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import offer_exports
from tests.gui.exports import csv_records, pdf_says, squeezed
from tests.results import RESULTS

DISPLAY_NUMBER = re.compile(r"[+−-]?(\$[\d,.]+|[\d.]+%|\d+(,\d{3})+|[\d.]+ (minutes?|hours?))( \(.*\))?")


@pytest.fixture(params=RESULTS)
def report(request):
    return made(request.param)


@cache
def made(name):
    return RESULTS[name]()


def with_sections(report):
    yield report
    for section in report.all_sections:
        yield from with_sections(section)


def phrases_of(report):
    """What a person must find: each figure beside its label, and each row of each grid."""
    for each in with_sections(report):
        yield from (each.terms.words, *each.sentences, *each.notes)
        for figure in each.figures:
            if figure.shown:
                yield figure.label + figure.words + figure.expected_words + figure.certainty
        for grid in each.grids:
            if grid.shown:
                yield from ("".join(row) for row in grid_table(grid).rows)


def number_of(cell, kind):
    if isinstance(cell, Figure):
        return number_of(cell.value, cell.kind)
    return kind.export(cell) if kind and not isinstance(cell, str) and is_known(cell) else None


def numbers_of(grid):
    """Each number of a grid, with its row and the key of its column."""
    for at, row in enumerate(grid):
        for column, cell in zip(grid.columns, row, strict=True):
            if (number := number_of(cell, column.kind)) is not None:
                yield at, column.key, number


def check_json(document, report):
    for figure in report.figures:
        assert document[figure.key] == number_of(figure, None), figure.key
    for grid in report.grids:
        if grid.in_json and grid.key not in report.more_json():
            for at, key, number in numbers_of(grid):
                assert document[grid.key][at][key] == number, (grid.key, at, key)
    for key, inner in report.sections.items():
        pairs = (
            [(document[key], inner)] if isinstance(inner, Report) else zip(document[key], inner, strict=True)
        )
        for part, section in pairs:
            check_json(part, section)


def check_csv(records, report, title=""):
    values = {row["item"]: row["value"] for row in records if row["section"] == (title or "result")}
    for figure in report.figures:
        number = number_of(figure, None)
        assert values[figure.key] == ("" if number is None else str(number)), figure.key
    for grid in report.grids:
        rows = [row for row in records if row["section"] == (f"{title}: {grid.key}" if title else grid.key)]
        for at, key, number in numbers_of(grid):
            assert float(rows[at][key]) == number, (grid.key, at, key)
    for section in report.all_sections:
        check_csv(records, section, section.title)


@pytest.mark.slow
def test_the_terminal(report):
    text = re.sub("[()]", "", squeezed(as_text(report)))
    assert any(each.figures or each.grids for each in with_sections(report))
    for phrase in phrases_of(report):
        assert re.sub("[()]", "", squeezed(phrase)) in text


@pytest.mark.slow
def test_the_window_and_its_exports(report, user, tmp_path):
    window = user.open()
    cards = FigureCards()
    window.centralWidget().layout().addWidget(cards)
    cards.show_figures(report.leading)
    offer_exports(cards, "result", lambda: report)
    user.wait(cards.isVisible)
    assert [card.stat.value.text() for card in cards.cards.values()] == [f.words for f in report.leading]

    pdf = user.choose_file(Command.SAVE_REPORT, tmp_path / "r.pdf")
    assert pdf_says(pdf, *phrases_of(on_paper(report)))

    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "r.json").read_text("utf-8"))
    check_json(document, report)
    assert isinstance(document.get("dice", {}), dict)

    records = csv_records(user.choose_file(Command.EXPORT_CSV, tmp_path / "r.csv"))
    assert list(records[0].values())[:3] == ["run", "terms", " ".join(report.terms.words.split())]
    check_csv(records, report)
    assert not [cell for row in records for cell in row.values() if DISPLAY_NUMBER.fullmatch(cell)]
