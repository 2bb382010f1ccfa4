"""Check a log of real rolls against fair dice."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import say
from core.text.export import json_text


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the log, and the flags that say how to read it."""
    options.add_log(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    """Print the verdict and the counts."""
    from core.rolls import report
    from core.rolls.check import check
    from core.rolls.reader.read import read_file

    checked = check(read_file(arguments.file, options.recipe_of(arguments)))
    say(json_text(report.as_json(checked)) if arguments.json else report.as_text(checked))
    return 0
