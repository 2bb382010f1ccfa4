"""Check a count of wins from your own craps program."""

import textwrap
from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import say
from core.text.export import json_text
from core.text.formatting import columns


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the counts of wins and of games."""
    parser.add_argument("wins", metavar="WINS")
    parser.add_argument("games", metavar="GAMES")
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    """Print the verdict, and the mistakes that would explain the count."""
    from core.analysis.claims import claim_of

    claim = claim_of(arguments.wins, arguments.games)
    if arguments.json:
        say(json_text(claim.as_json()))
    else:
        say(textwrap.fill(f"{claim.headline}. {claim.reason}", 100))
        if claim.suspects:
            say(f"\n{columns(claim.rows)}")
    return 0
