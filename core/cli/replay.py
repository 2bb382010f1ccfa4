"""Play a betting system on a log of real rolls."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import follow, show
from core.sessions.setup import PACE
from core.text.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the system, the log, the terms of play and the house rules."""
    parser.add_argument("system", metavar="SYSTEM", help="a built-in's id, a .craps file, or plan")
    options.add_log(parser)
    options.add_play(parser)
    evening = parser.add_argument_group("for the plan of an evening")
    evening.add_argument("--rolls", metavar="R", help="the length of the evening")
    evening.add_argument("--hours", metavar="H", help="its length, in place of --rolls")
    evening.add_argument("--pace", metavar="R", help=f"rolls an hour (default {PACE})")
    options.add_seed(parser)
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    """Print how the system did on the log's rolls, and how that ranks among simulated sessions."""
    from core.planning.playing.system import means_plan
    from core.rolls.reader.read import read_file
    from core.rolls.replay.ranking import rank
    from core.rolls.replay.report import report_of
    from core.rolls.replay.run import replay

    if not means_plan(arguments.system) and (arguments.rolls or arguments.hours):
        raise InputError("A replay is as long as its log. Only the system 'plan' takes --rolls or --hours.")
    setup = options.setup_from(arguments, [arguments.system])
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
