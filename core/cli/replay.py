"""Play a betting system on a log of real rolls."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import INTERRUPTED, follow, say
from core.export import json_text
from core.lab.setup import ROLLS, SESSIONS, setup_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("system", metavar="SYSTEM", help="a built-in's id, or a .craps file")
    options.add_log(parser)
    options.add_play(parser)
    options.add_seed(parser)
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    from core.lab.run import with_parameters
    from core.rolls import replay, report
    from core.rolls.read import read_file
    from core.strategy.system import find_system

    setup = setup_of(options.rules_of(arguments), rolls=ROLLS, sessions=SESSIONS, **vars(arguments))
    systems = with_parameters([find_system(arguments.system)], options.parameters_of(arguments))
    log = read_file(arguments.file, options.hints_of(arguments))
    nights = follow(replay.replay(systems, log, setup), float)
    if not isinstance(nights, list):
        return INTERRUPTED
    (night,) = nights
    if arguments.json:
        say(json_text(replay.as_json(night) | report.reading_json(log)))
    else:
        say(f"{report.understood(log)}\n\n{replay.as_text(night)}")
    return 0
