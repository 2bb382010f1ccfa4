"""Solve betting systems exactly, with no sampling."""

from argparse import SUPPRESS, ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import follow, show
from core.work.process_pool import parse_workers


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the same flags as `compare` has."""
    options.add_systems(parser)
    options.add_session(parser)
    # Taken and ignored, so that a line for `compare` works here as it stands.
    parser.add_argument("--sessions", help=SUPPRESS)
    parser.add_argument("--seed", help=SUPPRESS)


def run(arguments: Namespace) -> int:
    """Print the comparison. If it is stopped, print the systems that had been solved."""
    from core.comparison.run import solve_all

    setup = options.setup_from(arguments, arguments.systems)
    workers = parse_workers(arguments.workers)
    systems = options.systems_from(arguments, arguments.systems, setup)
    comparison, status = follow(solve_all(systems, setup, workers), lambda so_far: so_far.done)
    if comparison.strategies:
        show(comparison.report(), in_json=arguments.json)
    return status
