"""Read a log of rolls, in whatever form it was kept."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.decoding import decode, plain_lines, read_bytes
from core.errors import InputError, quoted
from core.formatting import listed, shell_word
from core.rolls.log import MOST_BYTES, MOST_ROLLS, Log
from core.rolls.reader.assembly import TOO_MANY_ROLLS, assemble
from core.rolls.reader.json_logs import json_as_text
from core.rolls.reader.questions import Answers, Choice, NoRolls, Question, with_tried_answers
from core.rolls.reader.records import Records
from core.rolls.reader.tidying import with_plain_marks
from core.rolls.reader.workbooks import sheets

_TASTE = 200_000  # characters, from which the rolls in a very long text are reckoned


def _from_workbook(book: dict[str, Records], hidden: set[str], answers: Answers) -> Log:
    names, found = list(book), dict[str, Log | InputError]()
    if answers.sheet is not None:
        names = [name for at, name in enumerate(book, 1) if answers.sheet.lower() in (name.lower(), str(at))]
        if not names:
            raise InputError(
                f"There is no sheet {quoted(answers.sheet)}. It has {listed(map(quoted, book))}."
            )
    for name in names[: 1 if answers.sheet else None]:
        try:
            found[name] = assemble(book[name], answers)
        except InputError as error:
            found |= {} if isinstance(error, NoRolls) else {name: error}
    if not (names := [name for name in found if name not in hidden] or list(found)):
        raise NoRolls("No rolls were found in the workbook. If 2-4 turns into a date, format it as text.")
    if names[1:]:
        choices = [Choice(f"Read {quoted(n)}", f"--sheet {shell_word(n)}", {"sheet": n}) for n in names]
        raise Question("More than one sheet holds rolls.", *choices)
    if isinstance(log := found[names[0]], InputError):
        raise log
    log.source += f" in sheet {quoted(names[0])}"
    log.left_out += [f"sheet {quoted(name)}" for name in book if name != names[0] and any(book[name].texts)]
    return log


def read_text(text: str, answers: Answers) -> Log:
    """Typed or pasted text. One of too many rolls is refused from its start, before it is all cut up."""
    if len(text) > MOST_BYTES:
        raise InputError(f"The text is too large: the limit is {MOST_BYTES // 10**6} MB.")
    text, keys = with_plain_marks(plain_lines(text)), list[str]()
    if len(text) > MOST_ROLLS and not re.match(r"\s*(?:\[\s*)?\{", text):
        start = re.findall(r"(?s).*\n|.*[\])]|.*[\s,;]|.*", text[:_TASTE])[0]
        with suppress(NoRolls):
            log = with_tried_answers(partial(assemble, Records(start)), answers)
            if log.ordered and len(log) * len(text) / len(start) > 1.05 * MOST_ROLLS:
                raise InputError(TOO_MANY_ROLLS)
    lines = json_as_text(text, keys)
    log = with_tried_answers(partial(assemble, Records(lines or text, from_json=bool(lines))), answers)
    log.left_out += map(quoted, dict.fromkeys(keys))
    return log


def read_content(content: bytes, answers: Answers) -> Log:
    """The bytes of a text file or a workbook."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or a locked workbook. Save it as .xlsx or CSV, without a password.")
    if not content.startswith(b"PK\3\4"):
        return read_text(decode(content), answers)
    texts, hidden = sheets(content)
    book = {name: Records(text) for name, text in texts.items()}
    return with_tried_answers(partial(_from_workbook, book, hidden), answers)


def read_file(path: Path | str, answers: Answers) -> Log:
    """A file, or standard input for '-'."""
    content, name = read_bytes(path, MOST_BYTES), Path(path).name
    if name.startswith("~$") and not content.startswith(b"PK"):
        raise InputError(f"{name} only marks a workbook as open in Excel. The rolls are in {name[2:]}.")
    return read_content(content, answers)
