"""Read a log of rolls, in whatever form it was kept."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.decoding import decode, plain_lines, read_bytes
from core.errors import InputError, quoted
from core.formatting import listed, shell_word
from core.rolls.log import MOST_BYTES, MOST_ROLLS, Log
from core.rolls.reader.assembly import TOO_MANY_ROLLS, Assembly
from core.rolls.reader.documents import Worksheet, json_document, sheets
from core.rolls.reader.questions import Answers, Choice, NoRolls, Question, with_tried_answers
from core.rolls.reader.records import Records
from core.rolls.reader.tidying import tidy, with_plain_marks

_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_TASTE = 200_000  # characters, from which the rolls in a very long text are reckoned


def _log(records: Records, answers: Answers, left_out: Sequence[str] = ()) -> Log:
    log = Assembly(records, answers).log()
    if not log:
        first = f" Line {log.skipped[0].line} is {quoted(log.skipped[0].text)}." if log.skipped else ""
        raise NoRolls(f"No rolls were found.{first} Write totals (6 8 11) or faces (2-4 3-5).")
    log.left_out += left_out
    return log


def _from_workbook(book: dict[Worksheet, Records], answers: Answers) -> Log:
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
            found[sheet] = _log(book[sheet], answers)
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


def _check_length(text: str, answers: Answers) -> None:
    """Refuse a log of too many rolls from its start, before the whole of it is cut up."""
    if len(text) > MOST_BYTES:
        raise InputError(f"The text is too large: the limit is {MOST_BYTES // 10**6} MB.")
    if len(text) > MOST_ROLLS and not re.match(r"\s*(?:\[\s*)?\{", text):
        whole_records = re.match(r"(?s).*\n|.*[\])]|.*[\s,;]|.*", text[:_TASTE])
        assert whole_records
        with suppress(NoRolls):
            start = with_tried_answers(partial(_log, Records(tidy(whole_records[0]))), answers)
            if start.ordered and len(start) * len(text) / whole_records.end() > 1.05 * MOST_ROLLS:
                raise InputError(TOO_MANY_ROLLS)


def read_text(text: str, answers: Answers) -> Log:
    """Typed or pasted text."""
    text = with_plain_marks(plain_lines(text))
    _check_length(text, answers)
    if document := json_document(text):
        records = Records(tidy(document.text), from_json=True)
        return with_tried_answers(partial(_log, records, left_out=document.left_out), answers)
    return with_tried_answers(partial(_log, Records(tidy(text))), answers)


def read_content(content: bytes, answers: Answers) -> Log:
    """The bytes of a text file or a workbook."""
    if content.startswith(_OLD_WORKBOOK):
        raise InputError("This is an old or a locked workbook. Save it as .xlsx or CSV, without a password.")
    if content.startswith(b"PK\3\4"):
        book = {sheet: Records(tidy(sheet.text)) for sheet in sheets(content)}
        return with_tried_answers(partial(_from_workbook, book), answers)
    return read_text(decode(content), answers)


def read_file(path: Path | str, answers: Answers) -> Log:
    """A file, or standard input for '-'."""
    content, name = read_bytes(path, MOST_BYTES), Path(path).name
    if name.startswith("~$") and not content.startswith(b"PK"):
        raise InputError(f"{name} only marks a workbook as open in Excel. The rolls are in {name[2:]}.")
    return read_content(content, answers)
