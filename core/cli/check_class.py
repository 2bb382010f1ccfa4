"""Mark a class sheet, for `craps check --class`."""

import textwrap
from argparse import Namespace

from core.cli.terminal import say
from core.game.game_rules import GameRules
from core.text.export import json_text
from core.text.formatting import columns

_WIDTH = 100


def run(arguments: Namespace, game: GameRules) -> int:
    """Print each student's verdict, the pooled result, and the rows that could not be marked."""
    from core.checking.classes import report as class_report
    from core.checking.classes.marks import mark_class
    from core.checking.classes.sheet.read import read_file

    result = mark_class(read_file(arguments.class_file), game)
    if arguments.json:
        say(json_text(class_report.as_document(result)))
        return 0
    say(f"{class_report.headline(result)}.\n")
    say(columns(class_report.shown_rows(result), left=2))
    for words in (
        *class_report.remarks(result),
        class_report.pooled_words(result),
        class_report.terms(result),
    ):
        say(f"\n{textwrap.fill(words, _WIDTH)}")
    return 0
