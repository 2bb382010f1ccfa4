"""Play betting systems on the same dice, and compare them."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import follow, show
from core.sessions.setup import SESSIONS
from core.work.process_pool import parse_workers


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the systems, the number of sessions, their terms and the house rules."""
    options.add_systems(parser)
    parser.add_argument("--sessions", metavar="N", default=SESSIONS, help=f"to play (default {SESSIONS:,})")
    options.add_seed(parser)
    options.add_session(parser)


def run(arguments: Namespace) -> int:
    """Print the comparison. If it is stopped, print the sessions that every system had finished."""
    from core.comparison.run import processes_for, simulate

    setup = options.setup_from(arguments, arguments.systems)
    workers = parse_workers(arguments.workers)
    systems = options.systems_from(arguments, arguments.systems, setup)
    comparison, status = follow(
        simulate(systems, setup, processes_for(systems, setup, workers)), lambda so_far: so_far.done
    )
    if comparison.sessions:
        show(comparison.report(), in_json=arguments.json)
    return status
