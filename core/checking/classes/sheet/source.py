"""A sheet's cells with the columns that were chosen, which can be stored and read again."""

from dataclasses import dataclass, replace
from typing import Any

from core.checking.classes.sheet.cells import Row


@dataclass(frozen=True)
class SheetSource:
    """The rows of a sheet. With no `columns`, the sheet must prove which they are."""

    rows: tuple[Row, ...]
    columns: str = ""  # as `--columns` takes it
    notes: tuple[str, ...] = ()  # on the file that the rows came from

    def with_columns(self, columns: str) -> "SheetSource":
        """Return the same cells, to be read by these columns."""
        return replace(self, columns=columns)

    def as_json(self) -> dict[str, Any]:
        """Return the form in which the sheet is stored."""
        rows = [[row.line, list(row.cells)] for row in self.rows]
        return {"rows": rows, "columns": self.columns, "notes": list(self.notes)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "SheetSource":
        """Return the sheet that `as_json` was called on."""
        rows = tuple(Row(line, list(cells)) for line, cells in stored["rows"])
        return cls(rows, stored["columns"], tuple(stored["notes"]))
