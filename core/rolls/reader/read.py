"""Read a log of rolls, in whatever form it was kept."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.rolls.log import MOST_BYTES, MOST_ROLLS, TOO_MANY_ROLLS, Log
from core.rolls.reader.assembly import reading
from core.rolls.reader.json_logs import json_as_text
from core.rolls.reader.questions import Answers, Choice, NoRolls, Question, with_tried_answers
from core.rolls.reader.tidying import with_plain_marks
from core.rolls.reader.workbooks import Worksheet, sheets
from core.text.decoding import decode, plain_lines, read_bytes
from core.text.errors import InputError, quoted
from core.text.formatting import listed, shell_word

_TASTE = 200_000  # characters, from which the rolls in a very long text are reckoned


def _from_workbook(book: dict[Worksheet, Callable[[Answers], Log]], answers: Answers) -> Log:
    chosen = list(book)
    if answers.sheet is not None:
        wanted = answers.sheet.lower()
        chosen = [sheet for at, sheet in enumerate(book, 1) if wanted in (sheet.name.lower(), str(at))][:1]
        if not chosen:
            names = listed(quoted(sheet.name) for sheet in book)
            raise InputError(f"There is no sheet {quoted(answers.sheet)}. The sheets are {names}.")
    found: dict[Worksheet, Log | InputError] = {}
    for sheet in chosen:
        try:
            found[sheet] = book[sheet](answers)
        except NoRolls:
            continue
        except InputError as error:
            found[sheet] = error
    if not found:
        raise NoRolls("No rolls were found in the workbook. If 2-4 turns into a date, format it as text.")
    sheet, *others = [sheet for sheet in found if not sheet.hidden] or found
    if others:
        names_of = [each.name for each in (sheet, *others)]
        choices = [Choice(f"Read {quoted(n)}", f"--sheet {shell_word(n)}", {"sheet": n}) for n in names_of]
        raise Question("More than one sheet holds rolls.", *choices)
    log = found[sheet]
    if isinstance(log, InputError):
        raise log
    log.source += f" in sheet {quoted(sheet.name)}"
    log.left_out += [f"sheet {quoted(each.name)}" for each in book if each != sheet and each.text.strip()]
    return log


def read_text(text: str, answers: Answers) -> Log:
    """Typed or pasted text. One of too many rolls is refused from its start, before it is all cut up."""
    if len(text) > MOST_BYTES:
        raise InputError(f"The text is too large: the limit is {MOST_BYTES // 10**6} MB.")
    text, keys = with_plain_marks(plain_lines(text)), list[str]()
    if len(text) > MOST_ROLLS and not re.match(r"\s*(?:\[\s*)?\{", text):
        start = re.findall(r"(?s).*\n|.*[\])]|.*[\s,;]|.*", text[:_TASTE])[0]
        with suppress(NoRolls):
            log = with_tried_answers(reading(start), replace(answers, skip_bad=True))
            if log.ordered and len(log) * len(text) / len(start) > 1.05 * MOST_ROLLS:
                raise InputError(TOO_MANY_ROLLS)
    lines = json_as_text(text, keys)
    log = with_tried_answers(reading(lines or text, from_json=bool(lines)), answers)
    log.left_out += map(quoted, dict.fromkeys(keys))
    return log


def read_content(content: bytes, answers: Answers) -> Log:
    """The bytes of a text file or a workbook."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or a locked workbook. Save it as .xlsx or CSV, without a password.")
    if not content.startswith(b"PK\3\4"):
        return read_text(decode(content), answers)
    book = {sheet: reading(sheet.text) for sheet in sheets(content)}
    return with_tried_answers(partial(_from_workbook, book), answers)


def read_file(path: Path | str, answers: Answers) -> Log:
    """A file, or standard input for '-'."""
    content, name = read_bytes(path, MOST_BYTES), Path(path).name
    if name.startswith("~$") and not content.startswith(b"PK"):
        raise InputError(f"{name} only marks a workbook as open in Excel. The rolls are in {name[2:]}.")
    return read_content(content, answers)
