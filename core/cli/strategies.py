"""List the built-in betting systems by family, or show one's source."""

from argparse import ArgumentParser, Namespace

from core.cli.terminal import say
from core.text.errors import InputError, quoted


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the name of a system to show and the words to search for. With neither, all are listed."""
    wanted = parser.add_mutually_exclusive_group()
    wanted.add_argument("system", nargs="?", metavar="SYSTEM", help="a built-in's id, or a file to check")
    wanted.add_argument(
        "--search",
        default="",
        metavar="WORDS",
        help="list only the systems with all these words in their name, description or family",
    )


def run(arguments: Namespace) -> int:
    """Print the list, or one system's text."""
    from core.strategy.finding import find_system

    if arguments.system:
        say(find_system(arguments.system).source.rstrip())
    else:
        say(_listing(arguments.search))
    return 0


def _listing(search: str) -> str:
    """Return the id and description of each system that the search finds, under the name of its family."""
    from core.strategy.families import FAMILIES, matches
    from core.strategy.system import BUILT_IN, built_in

    width = max(map(len, BUILT_IN))
    paragraphs = []
    for family, ids in FAMILIES.items():
        lines = []
        for system in map(built_in, ids):
            if matches(search, family, system.id, system.name, system.description):
                lines.append(f"  {system.id:{width}}  {system.description}")
        if lines:
            paragraphs.append("\n".join([family, *lines]))
    if not paragraphs:
        raise InputError(f"No built-in system matches {quoted(search)}. 'craps strategies' lists them all.")
    return "\n\n".join(paragraphs)
