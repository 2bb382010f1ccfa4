"""Mark a class sheet, for `craps check --class`."""

from argparse import Namespace

from core.cli.terminal import show
from core.game.game_rules import GameRules


def run(arguments: Namespace, game: GameRules) -> int:
    """Print each student's verdict, the pooled result, and the rows that could not be marked."""
    from core.checking.classes.marks import mark_class
    from core.checking.classes.report import report_of
    from core.checking.classes.sheet.read import read_file

    result = mark_class(read_file(arguments.class_file), game)
    show(report_of(result), in_json=arguments.json)
    return 0
