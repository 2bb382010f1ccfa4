"""List the built-in betting systems, or show one's source."""

from argparse import ArgumentParser, Namespace

from core.cli.terminal import say
from core.text.formatting import columns


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the name of a system to show, which is left out to list them all."""
    parser.add_argument("system", nargs="?", metavar="SYSTEM", help="a built-in's id, or a file to check")


def run(arguments: Namespace) -> int:
    """Print the list, or one system's text."""
    from core.strategy.finding import find_system
    from core.strategy.system import BUILT_IN, built_in

    if arguments.system:
        say(find_system(arguments.system).source.rstrip())
    else:
        say(columns([(id, built_in(id).description) for id in BUILT_IN], left=2))
    return 0
