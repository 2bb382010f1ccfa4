"""Check your own craps program by its count of wins or by its printout, or mark a class."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from core.cli import options
from core.cli.terminal import say, show
from core.game.game_rules import GameRules
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError
from core.text.export import json_text


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the things that can be checked, and how to read a printout."""
    parser.add_argument("wins", metavar="WINS", nargs="?", help="a count, or a share such as 47.8%% or 0.495")
    parser.add_argument("games", metavar="GAMES", nargs="?")
    parser.add_argument("--printout", metavar="FILE", help="a program's rolls and verdicts, or - for input")
    parser.add_argument(
        "--class",
        dest="class_file",
        metavar="FILE",
        help="a sheet of counts, or a folder or zip of printouts",
    )
    parser.add_argument("--gradebook", metavar="FILE", help="also write a class's marks to a new CSV file")
    parser.add_argument("--hide-names", action="store_true", help="print a number for each student")
    parser.add_argument("--test-games", action="store_true", help="print games that reach every rule")
    parser.add_argument("--win-words", default="", metavar="A,B", help="a printout's own words for a win")
    parser.add_argument("--lose-words", default="", metavar="A,B", help="and for a loss")
    options.add_json(parser)
    options.add_game(parser)
    options.add_reading(
        parser.add_argument_group("for a printout that can be read more than one way"),
        columns_help="the rolls' columns, or a class sheet's, as wins=B,games=C",
        skip_bad_help="an impossible roll is a finding even so",
    )
    parser.set_defaults(down=False, by=None)  # a printout is read in the order of play, with no labels


def run(arguments: Namespace) -> int:
    """Check the one thing that was given."""
    given = [arguments.wins, arguments.printout, arguments.class_file, arguments.test_games or None]
    if len(given) - given.count(None) != 1 or (arguments.wins is not None and arguments.games is None):
        raise InputError("Give one of these: WINS and GAMES, --printout FILE, --class FILE, or --test-games.")
    if arguments.class_file is None and (arguments.gradebook or arguments.hide_names):
        raise InputError("--gradebook and --hide-names go only with --class.")
    recipe = options.recipe_of(arguments)
    if arguments.class_file is not None:
        recipe = replace(recipe, columns=())  # they are the sheet's
    says_how_to_read = recipe != Recipe() or arguments.win_words or arguments.lose_words
    if says_how_to_read and arguments.printout is None:
        raise InputError("The flags that say how to read rolls and verdicts go only with --printout.")
    game = options.game_from(arguments)
    if arguments.class_file is not None:
        from core.cli import check_class

        return check_class.run(arguments, game)
    if arguments.printout is not None:
        _check_printout(arguments, game)
    elif arguments.test_games:
        _print_test_games(arguments, game)
    else:
        _check_count(arguments, game)
    return 0


def _check_count(arguments: Namespace, game: GameRules) -> None:
    from core.checking.typed_count import claim_of

    claim = claim_of(arguments.wins, arguments.games, game)
    show(claim.report(), in_json=arguments.json)


def _check_printout(arguments: Namespace, game: GameRules) -> None:
    from core.checking.referee.flags import Flags
    from core.checking.referee.report import report_of
    from core.checking.referee.ruling import referee
    from core.checking.referee.source import text_of

    recipe = options.recipe_of(arguments)
    flags = Flags(
        win_words=arguments.win_words,
        lose_words=arguments.lose_words,
        pattern=recipe.pattern,
        columns=recipe.columns,
        read_as=recipe.read_as,
        drop=recipe.drop,
        notes=recipe.notes,
    )
    decision = referee(text_of(arguments.printout, recipe.sheet), game, flags=flags)
    show(report_of(decision), in_json=arguments.json)


def _print_test_games(arguments: Namespace, game: GameRules) -> None:
    from core.checking.referee.games import games_to_feed

    text = games_to_feed(game)
    if arguments.json:
        say(json_text({"game": game.as_json(), "lines": text.splitlines()}))
    else:
        say(text.rstrip())
