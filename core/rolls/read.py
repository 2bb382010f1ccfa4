"""Read a log of rolls, in whatever form it was kept. docs/logs.md has the forms."""

import re
import unicodedata
from pathlib import Path

from core.decoding import decode, plain_lines, read_bytes
from core.errors import InputError, quoted
from core.formatting import listed, shell_word
from core.rolls.documents import json_lines, sheets
from core.rolls.grid import read_grid
from core.rolls.log import MOST_BYTES, MOST_ROLLS, Choice, Hints, Log, NoRolls, Question
from core.rolls.stream import read_stream

_PLAIN = {**dict.fromkeys("‐‑‒–—−", "-"), **dict.fromkeys("“”„", '"'), "×": "x"}
_PLAIN |= {face: str(n) for n, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


def _tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        for mark, plain in _PLAIN.items():
            text = text.replace(mark, plain)
    return text


def _from_lines(lines: list[str], hints: Hints) -> Log:
    log = read_grid(lines, hints)
    log = read_stream(lines, hints) if log is None else log
    if len(log) > MOST_ROLLS:
        raise InputError(f"The log has too many rolls: the limit is {MOST_ROLLS:,}.")
    if not log:
        first = f" Line {log.skipped[0].line} is {quoted(log.skipped[0].text)}." if log.skipped else ""
        raise NoRolls(f"No rolls were found.{first} Write totals (6 8 11) or faces (2-4 3-5).")
    return log


def _from_workbook(content: bytes, hints: Hints) -> Log:
    book = {name: [_tidy(line) for line in lines] for name, lines in sheets(content).items()}
    if hints.sheet is not None:
        names = [name for at, name in enumerate(book, 1) if hints.sheet.lower() in (name.lower(), str(at))]
        if not names:
            raise InputError(
                f"There is no sheet {quoted(hints.sheet)}. The sheets are {listed(map(quoted, book))}."
            )
        book = {names[0]: book[names[0]]}
    found: dict[str, Log | InputError] = {}
    for name, lines in book.items():
        try:
            found[name] = _from_lines(lines, hints)
        except NoRolls:
            continue
        except InputError as error:
            found[name] = error
    if not found:
        raise NoRolls(
            "No rolls were found in the workbook. If 2-4 has turned into a date, format the column as text."
        )
    if len(found) > 1:
        choices = [
            Choice(f"Read {quoted(name)}", f"--sheet {shell_word(name)}", {"sheet": name}) for name in found
        ]
        raise Question("More than one sheet holds rolls.", *choices[:12])
    ((name, log),) = found.items()
    if isinstance(log, InputError):
        raise log
    log.source += f" in sheet {quoted(name)}"
    return log


def read_text(text: str, hints: Hints) -> Log:
    if len(text) > MOST_BYTES:
        raise InputError(f"The text is too large: the limit is {MOST_BYTES // 10**6} MB.")
    text = _tidy(plain_lines(text))
    if (lines := json_lines(text)) is None:
        return _from_lines(text.split("\n"), hints)
    try:
        return _from_lines(lines, hints)
    except Question as question:
        # The lines were made from the JSON's entries, and the first may be their keys.
        raise Question(_by_entry(question.cause, lines), *question.choices) from None


def _by_entry(cause: str, lines: list[str]) -> str:
    def entry(match: re.Match[str]) -> str:
        number = int(match[2].replace(",", ""))
        keys = any(c.isalpha() for c in lines[0])
        return f"{'In' if match[1] == 'On' else match[1]} entry {number - keys:,} of the JSON"

    return re.sub(r"^(On|From) line ([\d,]*\d)", entry, cause)


def read_content(content: bytes, hints: Hints) -> Log:
    if content.startswith(_OLD_WORKBOOK):
        raise InputError(
            "This is an old or a locked Excel workbook. Save it as .xlsx or CSV, without a password."
        )
    return (
        _from_workbook(content, hints) if content.startswith(b"PK\3\4") else read_text(decode(content), hints)
    )


def read_file(path: Path | str, hints: Hints) -> Log:
    return read_content(read_bytes(path, MOST_BYTES), hints)
