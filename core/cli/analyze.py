"""Simulate many games at $1 each."""

import sys
from argparse import ArgumentParser, Namespace

from core.analysis import report
from core.analysis.run import simulate
from core.cli import options
from core.cli.terminal import follow, prompt, say
from core.errors import InputError
from core.export import json_text
from core.parse_numbers import parse_count, parse_seed
from core.process_pool import parse_workers


def add_arguments(parser: ArgumentParser) -> None:
    # Several words, so that 1 000 000 needs no quotes.
    parser.add_argument("games", nargs="*", metavar="GAMES", help="1 to 10^12, such as 1,000,000 or 2.5M")
    options.add_seed(parser)
    options.add_workers(parser)
    options.add_json(parser)


def _ask_for_games(aside: bool) -> int:
    while True:
        try:
            return parse_count(prompt("How many games? ", aside=aside))
        except InputError as error:
            if not sys.stdin.isatty():
                raise
            print(error, file=sys.stderr)


def run(arguments: Namespace) -> int:
    seed, workers = parse_seed(arguments.seed), parse_workers(arguments.workers)
    games = parse_count(" ".join(arguments.games)) if arguments.games else _ask_for_games(arguments.json)
    analysis, status = follow(simulate(games, seed, workers), lambda so_far: so_far.games / games)
    if analysis.games:
        say(json_text(report.as_json(analysis)) if arguments.json else report.as_text(analysis))
    return status
