"""Render a report for a terminal."""

import textwrap

from core.report.parts import Report
from core.report.tables import Table, lead_of, on_one_line, rest_of
from core.text.formatting import columns

_WIDTH = 100


def _paragraph(words: str) -> str:
    lines = (textwrap.fill(line, _WIDTH, break_on_hyphens=False) for line in words.split("\n"))
    return "\n".join(lines)


def _table(table: Table) -> str:
    rows = ([on_one_line(cell) for cell in row] for row in table.rows)
    return columns([table.headings, *rows], table.left)


def as_text(report: Report) -> str:
    """Return the report as a command prints it. Only its sections go under their titles."""
    parts = (*lead_of(report), *rest_of(report))
    blocks = [
        report.terms.words,
        *(_paragraph(part) if isinstance(part, str) else _table(part) for part in parts),
        report.listing.rstrip(),
        *(f"{section.title}\n{textwrap.indent(as_text(section), '  ')}" for section in report.all_sections),
    ]
    return "\n\n".join(filter(None, blocks))
