"""Open what a class handed in, store it, and mark it."""

from pathlib import Path
from typing import Any

from core.checking.classes.counts import marking_counts
from core.checking.classes.marks import ClassMarks, Source
from core.checking.classes.printouts.files import MOST_BYTES, files_in_folder, files_in_zip, is_zip_of_files
from core.checking.classes.printouts.hand_ins import Printouts, printouts_among
from core.checking.classes.printouts.marking import marking_printouts
from core.checking.classes.sheet.read import open_file
from core.checking.classes.sheet.source import SheetSource
from core.game.game_rules import USUAL, GameRules
from core.text.decoding import read_bytes, user_path
from core.text.errors import InputError
from core.work.jobs import Job


def open_class(path: Path | str) -> Source:
    """Read a folder or a zip of printouts, or else a sheet. Standard input, or '-', is a sheet."""
    place = user_path(path)
    try:
        if path and place.is_dir():
            return printouts_among(files_in_folder(place))
        if place.is_file() and is_zip_of_files(content := read_bytes(path, MOST_BYTES)):
            return printouts_among(files_in_zip(content))
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
    return open_file(path)


def source_as_json(source: Source) -> dict[str, Any]:
    """Return the form in which a source is stored."""
    return {"sheet" if isinstance(source, SheetSource) else "printouts": source.as_json()}


def source_from_json(stored: dict[str, Any]) -> Source:
    """Return the source that `source_as_json` was given."""
    if "sheet" in stored:
        return SheetSource.from_json(stored["sheet"])
    return Printouts.from_json(stored["printouts"])


def marking(source: Source, game: GameRules = USUAL) -> Job[ClassMarks]:
    """Mark a class. A sheet that does not prove its columns raises a SheetQuestion."""
    if isinstance(source, SheetSource):
        return marking_counts(source, game)
    return marking_printouts(source, game)
