"""Simulate many games at $1 each."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from core.analysis.report import report_of
from core.analysis.result import Analysis
from core.analysis.simulator.run import simulate
from core.cli import options
from core.cli.terminal import follow, prompt, show
from core.game.dice import Dice
from core.game.game_rules import GameRules, check_dice
from core.text.errors import InputError
from core.text.parsing import parse_count, parse_seed
from core.work.process_pool import parse_workers


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the count of games, and the flags for the seed, the game, the dice and many runs."""
    # Several words, so that 1 000 000 needs no quotes.
    parser.add_argument("games", nargs="*", metavar="GAMES", help="1 to 10^12, such as 1,000,000 or 2.5M")
    options.add_seed(parser)
    options.add_workers(parser)
    parser.add_argument("--runs", metavar="N", help="also make this many runs of that length, up to 100,000")
    parser.add_argument(
        "--lengths", action="store_true", help="also list the games won and lost on each roll"
    )
    options.add_json(parser)
    options.add_game(parser)
    options.add_dice(parser)


def _ask_for_games(aside: bool) -> int:
    """Ask for a count of games. A person at a terminal is asked again after a bad answer."""
    while True:
        try:
            return parse_count(prompt("How many games? ", aside=aside))
        except InputError as error:
            if not sys.stdin.isatty():
                raise
            print(error, file=sys.stderr)


def run(arguments: Namespace) -> int:
    """Print the five figures, even of a run that was stopped."""
    seed = parse_seed(arguments.seed)
    workers = parse_workers(arguments.workers)
    game = options.game_from(arguments)
    games = parse_count(" ".join(arguments.games)) if arguments.games else _ask_for_games(arguments.json)
    dice = options.dice_from(arguments)
    check_dice(game, dice)
    if arguments.runs is not None:
        return _run_many(arguments, games, seed, workers, dice, game)
    analysis, status = _follow_one(games, seed, workers, dice, game)
    _print_one(analysis, arguments)
    return status


def _follow_one(games: int, seed: int, workers: int, dice: Dice, game: GameRules) -> tuple[Analysis, int]:
    return follow(simulate(games, seed, workers, dice, game), lambda so_far: so_far.games / games)


def _print_one(analysis: Analysis, arguments: Namespace) -> None:
    if analysis.games:
        show(report_of(analysis, each_roll=arguments.lengths), in_json=arguments.json)


def _run_many(arguments: Namespace, games: int, seed: int, workers: int, dice: Dice, game: GameRules) -> int:
    """Play and print the single run, and then the many runs that `--runs` asks for."""
    from core.analysis.many_runs.report import section_of
    from core.analysis.many_runs.run import many_runs, parse_runs

    count = parse_runs(arguments.runs, games)
    analysis, status = _follow_one(games, seed, workers, dice, game)
    if status:
        _print_one(analysis, arguments)
        return status
    runs, status = follow(
        many_runs(games, count, seed, workers, dice, game=game), lambda so_far: so_far.count / count
    )
    # A program is told that no run was finished; a person has just seen it stopped.
    sections = {"runs": section_of(runs)} if runs.count or arguments.json else {}
    report = report_of(analysis, each_roll=arguments.lengths)
    show(replace(report, sections={**report.sections, **sections}), in_json=arguments.json)
    return status
