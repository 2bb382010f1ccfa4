"""Play a betting system on a log of real rolls."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import follow, show


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the system, the log, the terms of play and the house rules."""
    parser.add_argument("system", metavar="SYSTEM", help="a built-in's id, or a .craps file")
    options.add_log(parser)
    options.add_play(parser)
    options.add_seed(parser)
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    """Print how the system did on the log's rolls, and how that ranks among simulated sessions."""
    from core.rolls.reader.read import read_file
    from core.rolls.replay.ranking import rank
    from core.rolls.replay.report import report_of
    from core.rolls.replay.run import replay

    setup = options.setup_from(arguments)
    systems = options.systems_from(arguments, [arguments.system], setup)
    log = read_file(arguments.file, options.recipe_of(arguments))
    replays, status = follow(replay(systems, log, setup), lambda so_far: so_far.done)
    (playback,) = replays.playbacks
    ranking = None
    if not status:
        rankings, status = follow(rank([(playback.system, playback.net)], playback.setup), float)
        ranking = rankings[0] if isinstance(rankings, list) else None
    show(report_of(playback, ranking, log), in_json=arguments.json)
    return status
