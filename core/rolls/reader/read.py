"""Read a log of rolls from a text or a file. What cannot be proved raises a Question."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from core.rolls.book.form import read_titled_text
from core.rolls.log import MOST_BYTES, MOST_ROLLS, TOO_MANY_ROLLS, Log
from core.rolls.reader.applying import UNPROVED, apply
from core.rolls.reader.document import Document, of_sheet, of_text
from core.rolls.reader.proposals import proposal_of, proposals
from core.rolls.reader.prose import loose_rolls
from core.rolls.reader.questions import Doubt, NoRolls, Proposal, Question
from core.rolls.reader.recipe import Recipe
from core.text.decoding import decode, plain_lines, read_bytes
from core.text.errors import InputError, quoted
from core.text.formatting import listed
from core.text.workbooks import is_workbook, sheets

_TASTE = 200_000  # characters, from which the rolls in a very long text are reckoned
_PREVIEW_LINES = 30
_PREVIEW_WIDTH = 300  # characters


def read_text(text: str, recipe: Recipe) -> Log:
    """Read typed or pasted text."""
    if recipe == Recipe() and (page := read_titled_text(text)):
        return page
    return _read(_documents_of_text(text), recipe)


def read_content(content: bytes, recipe: Recipe) -> Log:
    """Read the bytes of a text file or a workbook."""
    if is_workbook(content):
        return _read(_documents_of_content(content), recipe)
    return read_text(decode(content), recipe)


def read_file(path: Path | str, recipe: Recipe) -> Log:
    """Read a file, or standard input for '-'."""
    return read_content(_content_of(path), recipe)


def document_of(source: Path | str, recipe: Recipe) -> Document:
    """Return a text, or the sheet of a file that the recipe names, or else its first with figures."""
    if isinstance(source, Path):
        return _sheets_to_try(_documents_of_content(_content_of(source)), recipe)[0]
    return _documents_of_text(source)[0]


def _content_of(path: Path | str) -> bytes:
    content = read_bytes(path, MOST_BYTES)
    name = Path(path).name
    if name.startswith("~$") and not is_workbook(content):
        raise InputError(f"{name} only marks a workbook as open in Excel. The rolls are in {name[2:]}.")
    return content


def _documents_of_content(content: bytes) -> list[Document]:
    if is_workbook(content):
        return [of_sheet(sheet) for sheet in sheets(content)]
    return _documents_of_text(decode(content))


def _documents_of_text(text: str) -> list[Document]:
    if len(text) > MOST_BYTES:
        raise InputError(f"The text is too large: the limit is {MOST_BYTES // 10**6} MB.")
    text = plain_lines(text)
    if len(text) > MOST_ROLLS and _rolls_reckoned(text) > 1.05 * MOST_ROLLS:
        raise InputError(TOO_MANY_ROLLS)
    return [of_text(text)]


def _rolls_reckoned(text: str) -> float:
    """Reckon the rolls in a long text from its start, so that too many are refused before it is cut up."""
    start = re.findall(r"(?s).*\n|.*[\])]|.*[\s,;]|.*", text[:_TASTE])[0]
    for read_as in (None, "totals"):
        with suppress(Doubt, InputError):
            log = apply(of_text(start), Recipe(read_as=read_as, skip_bad=True))
            return len(log) * len(text) / len(start) if log.ordered else 0
    return 0


def _sheets_to_try(documents: list[Document], recipe: Recipe) -> list[Document]:
    """Return the sheet that the recipe names, or those with figures. Hidden sheets count if no other has."""
    if recipe.sheet is None or documents[0].sheet is None:
        with_figures = [each for each in documents if re.search(r"\d", "".join(each.start.lines))]
        return [each for each in with_figures if not each.is_hidden] or with_figures or documents[:1]
    wanted = recipe.sheet.lower()
    by_name = [each for each in documents if str(each.sheet).lower() == wanted]
    by_number = [each for at, each in enumerate(documents, 1) if str(at) == wanted]
    if not by_name and not by_number:
        names = listed(quoted(each.sheet) for each in documents)
        raise InputError(f"There is no sheet {quoted(recipe.sheet)}. The sheets are {names}.")
    return by_name or by_number


def _read_one(document: Document, recipe: Recipe) -> Log:
    try:
        return apply(document, recipe)
    except Doubt as doubt:
        in_sheet = replace(recipe, sheet=document.sheet)
        found = proposals(document, in_sheet, doubt.ways)
        if doubt.cause == UNPROVED and not found and not any(map(loose_rolls, document.start.lines)):
            raise NoRolls from None
        raise Question(doubt.cause, tuple(found), document.shown) from None


def _read(documents: list[Document], recipe: Recipe) -> Log:
    """Read the one document that holds rolls, and ask which if there are several."""
    candidates = _sheets_to_try(documents, recipe)
    outcomes: list[tuple[Document, Log | Question]] = []
    for document in candidates:
        try:
            outcomes.append((document, _read_one(document, recipe)))
        except Question as question:
            outcomes.append((document, question))
        except InputError as error:
            may_be_elsewhere = isinstance(error, NoRolls) or recipe.columns
            if len(candidates) == 1 or not may_be_elsewhere:
                raise
    if not outcomes:
        raise NoRolls("No rolls were found in the workbook. If 2-4 turns into a date, format it as text.")
    if len(outcomes) > 1:
        raise _which_sheet(outcomes, recipe)
    document, log = outcomes[0]
    if isinstance(log, Question):
        raise log
    if document.sheet is not None:
        log.source += f" in sheet {quoted(document.sheet)}"
        others = [each for each in documents if each is not document and any(map(str.strip, each.lines))]
        log.left_out += [f"sheet {quoted(each.sheet)}" for each in others]
    log.shape = document.shown.shape
    _shorten_preview(log)
    return log


def _which_sheet(outcomes: list[tuple[Document, Log | Question]], recipe: Recipe) -> Question:
    found: list[Proposal] = []
    for document, outcome in outcomes:
        if isinstance(outcome, Log):
            found.append(proposal_of(replace(recipe, sheet=document.sheet), outcome))
        else:
            found += outcome.proposals[:2]
    return Question("More than one sheet holds rolls.", tuple(found), outcomes[0][0].shown)


def _shorten_preview(log: Log) -> None:
    """Keep only the first few lines of the preview, since a log is shown in a small space."""
    lines = log.preview[:_PREVIEW_LINES]
    log.preview = []
    for line in lines:
        taken = [place for place in line.taken if place.stop <= _PREVIEW_WIDTH]
        log.preview.append(line._replace(text=line.text[:_PREVIEW_WIDTH], taken=taken))
