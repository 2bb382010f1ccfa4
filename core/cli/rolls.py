"""Check a log of real rolls against fair dice."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import show


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the log, and the flags that say how to read it."""
    options.add_log(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    """Print the verdict and the counts."""
    from core.rolls.check import check
    from core.rolls.reader.read import read_file
    from core.rolls.report import report_of

    checked = check(read_file(arguments.file, options.recipe_of(arguments)))
    show(report_of(checked), in_json=arguments.json)
    return 0
