"""Mark a class's sheet or its printouts, for `craps check --class`."""

from argparse import Namespace

from core.checking.classes.grid import gradebook_rows
from core.checking.classes.marking import marking, open_class
from core.checking.classes.marks import ClassMarks, Source
from core.checking.classes.report import report_of
from core.checking.classes.sheet.question import SheetQuestion
from core.checking.classes.sheet.source import SheetSource
from core.cli.terminal import follow, say, show
from core.game.game_rules import GameRules
from core.text.decoding import user_path
from core.text.errors import InputError
from core.text.export import csv_bytes, json_text


def _source(arguments: Namespace) -> Source:
    source = open_class(arguments.class_file)
    if not arguments.columns:
        return source
    if not isinstance(source, SheetSource):
        raise InputError("A class of printouts has no columns, so leave out --columns.")
    return source.with_columns(arguments.columns)


def _write_gradebook(result: ClassMarks, path: str) -> None:
    """Write a new file only, since a slip could otherwise replace the class's own sheet."""
    try:
        with user_path(path).open("xb") as file:
            file.write(csv_bytes(gradebook_rows(result)))
    except FileExistsError:
        raise InputError(f"{path} is there already. Give the gradebook a new name.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def run(arguments: Namespace, game: GameRules) -> int:
    """Print each student's ruling, and write the gradebook if one was asked for."""
    try:
        result, status = follow(marking(_source(arguments), game), float)
    except SheetQuestion as question:
        if arguments.json:
            say(json_text(question.as_json()))
        raise
    if not isinstance(result, ClassMarks):
        return status
    if arguments.gradebook:
        _write_gradebook(result, arguments.gradebook)
    show(report_of(result.with_names_hidden() if arguments.hide_names else result), in_json=arguments.json)
    return 0
