"""Read the rows that are left in a damaged SQLite file, page by page.

SQLite reads nothing once the header, the schema or the top of a table is gone, though each page of rows
still makes sense alone. The format is described at https://www.sqlite.org/fileformat2.html.
"""

from collections.abc import Iterator
from contextlib import suppress

from core.store.database.layout import text_of

Row = tuple[int | str | None, ...]

_PAGE = 4096  # bytes, which is SQLite's default
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2  # the first byte of such a page
_MOST_ON_PAGE, _LEAST_ON_PAGE = _PAGE - 35, (_PAGE - 12) * 32 // 255 - 23  # bytes of one row
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # in bytes, by the code of a value's type
_CONSTANTS = {0: None, 8: 0, 9: 1}


class Remains:
    """The rows of every table and index in a file's content. A row that makes no sense is passed over."""

    def __init__(self, content: bytes) -> None:
        self._pages = {at // _PAGE + 1: content[at : at + _PAGE] for at in range(0, len(content), _PAGE)}
        self.is_cut_short = len(content) < max(_number(content, 28, 4), 2) * _PAGE
        for number in self._free_pages():
            self._pages.pop(number, None)

    def _free_pages(self) -> list[int]:
        """Return the pages that are out of use, which may still hold rows that were deleted or replaced."""
        free = []
        for page in self._pages.values():
            count = _number(page, 4, 4)
            if page[0] == 0 and count <= _PAGE // 4 - 2:  # only a list of free pages starts so
                free += [_number(page, 8 + 4 * place, 4) for place in range(count)]
        return free

    def table_rows(self) -> Iterator[tuple[int, Row]]:
        """Yield the id and the values of each row of a table."""
        for page, at in self._cells(_TABLE_LEAF, header=8):
            with suppress(LookupError, ValueError):
                size, at = _varint(page, at)
                row_id, at = _varint(page, at)
                yield row_id, _values(self._whole_row(page, at, size))

    def index_rows(self) -> Iterator[Row]:
        """Yield the values of each row of an index. The last is the id of the table's row."""
        cells = [*self._cells(_INDEX_LEAF, header=8)]
        cells += [(page, at + 4) for page, at in self._cells(_INDEX_BRANCH, header=12)]
        for page, at in cells:
            with suppress(LookupError, ValueError):
                size, at = _varint(page, at)
                yield _values(page[at : at + size])

    def _cells(self, page_type: int, header: int) -> Iterator[tuple[bytes, int]]:
        """Yield the page and the place of each row on the pages of one type."""
        for page in self._pages.values():
            if page[0] == page_type:
                for place in range(min(_number(page, 3, 2), _PAGE // 2)):
                    yield page, _number(page, header + 2 * place, 2)

    def _whole_row(self, page: bytes, at: int, size: int) -> bytes:
        """Return a row's bytes. A long row goes on along a chain of other pages."""
        if size <= _MOST_ON_PAGE:
            return page[at : at + size]
        here = _LEAST_ON_PAGE + (size - _LEAST_ON_PAGE) % (_PAGE - 4)
        if here > _MOST_ON_PAGE:
            here = _LEAST_ON_PAGE
        row, following = bytearray(page[at : at + here]), _number(page, at + here, 4)
        while len(row) < min(size, len(self._pages) * _PAGE):
            page = self._pages[following]
            row += page[4:].ljust(_PAGE - 4, b"\0")
            following = _number(page, 0, 4)
        return bytes(row[:size])


def _number(content: bytes, at: int, size: int) -> int:
    return int.from_bytes(content[at : at + size])


def _varint(content: bytes, at: int) -> tuple[int, int]:
    """Return a number that is written seven bits to a byte, and the place after it."""
    number = 0
    for place in range(at, at + 8):
        number = number << 7 | content[place] & 0x7F
        if content[place] < 0x80:
            return number, place + 1
    raise ValueError("The number is too long.")


def _values(row: bytes) -> Row:
    """Return a row's values. The codes of their types come first, and then the values themselves."""
    end_of_codes, code_at = _varint(row, 0)
    at = end_of_codes
    values: list[int | str | None] = []
    while code_at < end_of_codes:
        code, code_at = _varint(row, code_at)
        if code in _CONSTANTS:
            size = 0
            values.append(_CONSTANTS[code])
        elif code >= 13 and code % 2:
            size = (code - 13) // 2
            values.append(text_of(row[at : at + size]))
        else:
            size = _INTEGER_SIZES[code]
            values.append(_number(row, at, size))
        at += size
    if at != len(row):
        raise ValueError("The values do not fill the row.")
    return tuple(values)
