"""Search hundreds of systems, or the numbers of one, for the best."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import follow, show
from core.sessions.setup import SESSIONS
from core.work.process_pool import parse_workers


def add_arguments(parser: ArgumentParser) -> None:
    """Declare what to search for, what to vary, the session's terms and the house rules."""
    parser.add_argument("system", nargs="?", metavar="SYSTEM", help="the one whose numbers --vary sweeps")
    parser.add_argument(
        "--for", dest="objective", required=True, metavar="goal|ahead|median|survival", help="the aim"
    )
    parser.add_argument("--risk", metavar="P", help="the largest chance of going bust, as 0.25 or 25%%")
    parser.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="NAME=FROM..TO[:STEP]",
        help="a parameter, or bankroll, unit, stop-win or stop-loss; once or twice",
    )
    parser.add_argument(
        "--sessions", metavar="N", help=f"for each finalist that is sampled (default {SESSIONS:,})"
    )
    options.add_seed(parser)
    options.add_session(parser)


def run(arguments: Namespace) -> int:
    """Print the leaders, even of a search that was stopped."""
    from core.comparison.search.run import begin, run_search

    setup = options.setup_from(arguments)
    system = options.systems_from(arguments, [arguments.system], setup)[0] if arguments.system else None
    start = begin(setup, arguments.objective.lower(), arguments.risk)
    steps = run_search(start, system, arguments.vary, parse_workers(arguments.workers))
    search, status = follow(steps, lambda so_far: so_far.done)
    if search.tried:
        show(search.report(), in_json=arguments.json)
    return status
