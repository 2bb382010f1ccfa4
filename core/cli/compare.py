"""Play betting systems on the same dice, and compare them."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import INTERRUPTED, follow, say
from core.export import json_text
from core.lab.setup import ROLLS, SESSIONS, check_company, setup_of
from core.workers import parse_workers


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("systems", nargs="+", metavar="SYSTEM", help="a built-in's id, or a .craps file")
    parser.add_argument("--rolls", metavar="R", default=ROLLS, help=f"in a session (default {ROLLS})")
    parser.add_argument("--sessions", metavar="N", default=SESSIONS, help=f"to play (default {SESSIONS:,})")
    options.add_play(parser)
    options.add_seed(parser)
    options.add_workers(parser)
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    from core.lab import report
    from core.lab.run import processes_for, simulate, with_parameters
    from core.strategy.system import find_system

    setup, workers = (
        setup_of(options.rules_of(arguments), **vars(arguments)),
        parse_workers(arguments.workers),
    )
    check_company(len(arguments.systems))
    systems = with_parameters(
        [find_system(name) for name in arguments.systems], options.parameters_of(arguments)
    )
    comparison = follow(
        simulate(systems, setup, processes_for(systems, setup, workers)), lambda so_far: so_far.done
    )
    if comparison.sessions:
        say(json_text(report.as_json(comparison)) if arguments.json else report.as_text(comparison))
    return INTERRUPTED if comparison.stopped else 0
