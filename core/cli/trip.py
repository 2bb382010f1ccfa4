"""Find how far a purse goes over several visits, each with --bankroll as its buy-in."""

from argparse import ArgumentParser, Namespace
from typing import cast

from core.cli import options
from core.cli.terminal import follow, show
from core.work.process_pool import parse_workers


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the system, the purse, the visits, the terms of one visit and the house rules."""
    parser.add_argument(
        "system", metavar="SYSTEM", help="a built-in's id, a .craps file, two joined by +, or plan"
    )
    parser.add_argument("--purse", metavar="P", required=True, help="the dollars for the whole trip")
    parser.add_argument("--visits", metavar="N", required=True, help="sessions to play, up to 100")
    parser.add_argument(
        "--sessions", metavar="N", help="to sample if the trip cannot be solved (kept from 100k to 2M)"
    )
    options.add_seed(parser)
    options.add_session(parser)


def run(arguments: Namespace) -> int:
    """Print the trip. Nothing is printed if it is stopped."""
    from core.planning.trip.run import Trip, check_purse, parse_purse, parse_visits, plan_trip

    setup = options.setup_from(arguments, [arguments.system])
    purse = parse_purse(arguments.purse)
    visits = parse_visits(arguments.visits)
    workers = parse_workers(arguments.workers)
    check_purse(purse, setup.bankroll)  # before a plan is solved
    [system] = options.systems_from(arguments, [arguments.system], setup)
    found, status = follow(plan_trip(system, setup, purse, visits, workers), float)
    if status:
        return status
    show(cast(Trip, found).report(), in_json=arguments.json)
    return 0
