"""Declare the flags that several commands share, and turn their values into the objects of `core`."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, _ArgumentGroup
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from core.cli.terminal import complain
from core.game.dice import FAIR, Dice
from core.game.game_rules import GameRules, game_rules_of
from core.rolls.reader.recipe import ENDS, NOTES, READ_AS, Recipe
from core.sessions.setup import BANKROLL, PACE, USUAL_ROLLS, Setup, check_system_count
from core.sessions.stop_rules import STOP_RULES
from core.table.house_rules import HOUSE_RULES, HouseRules, written
from core.text.errors import InputError, quoted

if TYPE_CHECKING:
    from core.strategy.system import System


def _flag(name: str) -> str:
    """Spell a Python name as a flag: stop_win becomes --stop-win."""
    return "--" + name.replace("_", "-")


def add_json(parser: ArgumentParser) -> None:
    """Add `--json`, for output that a program reads."""
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_seed(parser: ArgumentParser) -> None:
    """Add `--seed`, which repeats the dice of an earlier run."""
    parser.add_argument("--seed", help="repeat the dice of an earlier run")


def add_workers(parser: ArgumentParser) -> None:
    """Add `--workers`, the number of processes to use."""
    parser.add_argument("--workers", help="processes to use; the result is the same with any number")


def add_rules(parser: ArgumentParser) -> None:
    """Add a flag for each house rule, and one that chooses a named set of them."""
    group = parser.add_argument_group("house rules")
    group.add_argument(
        "--house-rules", metavar="NAME", help="start from a preset, or from rules saved in the window"
    )
    usual = HouseRules()
    for name, rule in HOUSE_RULES.items():
        flag = _flag(name)
        default = getattr(usual, name)
        if isinstance(default, bool):
            group.add_argument(flag, action=BooleanOptionalAction, help=rule.label)
        else:
            metavar = "|".join(map(str, rule.choices.values())).replace(" ", "-") if rule.choices else "X"
            group.add_argument(flag, metavar=metavar, help=f"{rule.label} (default {written(default)})")


def rules_of(arguments: Namespace) -> HouseRules:
    """Return the house rules that the flags ask for. A rule's own flag overrides `--house-rules`."""
    rules = HouseRules()
    if arguments.house_rules is not None:
        from core.store.home import Home
        from core.store.kinds.house_rules import NamedRules

        rules = NamedRules(Home(tell=complain)).find(arguments.house_rules)
    values = {name: getattr(arguments, name) for name in HOUSE_RULES}
    return replace(rules, **{name: value for name, value in values.items() if value is not None})


def add_game(parser: ArgumentParser) -> None:
    """Add the flags that change the game."""
    group = parser.add_argument_group("another game")
    group.add_argument("--sides", metavar="N", help="of each of the two dice, from 2 to 20 (default 6)")
    group.add_argument("--wins-on", metavar="7,11", help="the first rolls that win, or none")
    group.add_argument("--loses-on", metavar="2,3,12", help="the first rolls that lose, or none")
    group.add_argument("--out", metavar="7", help="the total that loses once there is a point")


def game_from(arguments: Namespace) -> GameRules:
    """Return the game that the flags ask for, which is the usual one if none is given."""
    return game_rules_of(arguments.sides, arguments.wins_on, arguments.loses_on, arguments.out)


def add_dice(parser: ArgumentParser) -> None:
    """Add the flags that describe loaded dice."""
    group = parser.add_argument_group("loaded dice")
    kinds = group.add_mutually_exclusive_group()
    kinds.add_argument("--sevens", metavar="R", help="a 7 once in R rolls (fair dice: 6)")
    kinds.add_argument("--faces", metavar="1,1,1,1,1,2", help="weights for the faces 1 to 6")
    kinds.add_argument("--dice-from", metavar="LOG", help="the frequencies in a log of rolls")
    group.add_argument("--point-only", action="store_true", help="keep the come-out fair")


def dice_from(arguments: Namespace, *, point_only_alone: bool = False) -> Dice:
    """Return the dice that the flags ask for, which are fair if none is given.

    `--point-only` without loaded dice is refused, unless the command has a use for it and passes
    `point_only_alone`.
    """
    point_only = arguments.point_only
    if arguments.sevens is not None:
        return Dice.sevens(arguments.sevens, point_only=point_only)
    if arguments.faces is not None:
        return Dice.faces(arguments.faces, point_only=point_only)
    if arguments.dice_from is not None:
        from core.rolls.as_dice import dice_of, how_little_it_shows
        from core.rolls.reader.read import read_file

        log = read_file(arguments.dice_from, Recipe())
        complain(f"Warning: {how_little_it_shows(log)}")
        return dice_of(log, point_only=point_only)
    if point_only and not point_only_alone:
        raise InputError("--point-only needs dice to apply to: give --sevens, --faces or --dice-from.")
    return FAIR


def add_play(parser: ArgumentParser) -> None:
    """Add the terms on which a system plays: its money, its rules for stopping and its parameters."""
    parser.add_argument("--bankroll", metavar="B", default=BANKROLL, help=f"in dollars (default {BANKROLL})")
    parser.add_argument("--unit", metavar="U", help="in dollars (default: the table minimum)")
    for name, rule in STOP_RULES.items():
        parser.add_argument(_flag(name), metavar="X" if rule.with_money else "N", help=rule.help)
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a system's parameter; martingale.size=2 or 1.size=2 sets it for one system",
    )


def add_length(parser: ArgumentParser) -> None:
    """Add the flags that say how long a session is."""
    parser.add_argument(
        "--rolls",
        metavar="R",
        help=f"in a session (default {USUAL_ROLLS}, or no limit with --goal or --shooters)",
    )
    parser.add_argument("--hours", metavar="H", help="the length of a session, in place of --rolls")
    parser.add_argument("--pace", metavar="R", help=f"rolls an hour (default {PACE})")


def add_systems(parser: ArgumentParser) -> None:
    """Add the names of one or more systems."""
    parser.add_argument(
        "systems",
        nargs="+",
        metavar="SYSTEM",
        help="a built-in's id, a .craps file, two joined by +, or plan",
    )


def add_session(parser: ArgumentParser) -> None:
    """Add all the flags that the commands which play whole sessions have in common."""
    add_length(parser)
    add_play(parser)
    add_workers(parser)
    add_json(parser)
    add_dice(parser)
    add_rules(parser)


def setup_from(arguments: Namespace, names: Sequence[str] = ()) -> Setup:
    """Return the terms on which the systems of these names play, from the flags that this command has."""
    from core.planning.playing.system import setup_for

    rules = rules_of(arguments)
    has_dice_flags = "sevens" in arguments
    dice = dice_from(arguments) if has_dice_flags else None
    return setup_for(names, rules, dice, **vars(arguments))


def systems_from(arguments: Namespace, names: list[str], setup: Setup) -> "list[System]":
    """Find the systems of these names, and give them the parameters of `--set`."""
    from core.planning.playing.system import named_system
    from core.strategy.system import with_parameters

    check_system_count(len(names))
    return with_parameters([named_system(name, setup) for name in names], _parameters(arguments))


def _parameters(arguments: Namespace) -> dict[str, str]:
    """Return the values of `--set` by name, still as text."""
    parameters = {}
    for setting in arguments.set:
        if "=" not in setting:
            raise InputError(f"--set takes NAME=VALUE, such as size=2, not {quoted(setting)}.")
        name, value = setting.split("=", 1)
        parameters[name] = value
    return parameters


def add_log(parser: ArgumentParser) -> None:
    """Add the name of a log of rolls, and the flags that say how to read one that is ambiguous."""
    parser.add_argument("file", metavar="FILE", help="a log of rolls, or - for standard input")
    group = parser.add_argument_group("for a log that can be read more than one way")
    add_reading(
        group,
        columns_help="the rolls' columns, by number or heading",
        skip_bad_help="leave out impossible values, and report them",
    )
    group.add_argument("--down", action="store_true", help="read one column after the other")
    parser.add_argument("--by", metavar="COLUMN", help="the column that labels each roll")


def add_reading(group: _ArgumentGroup, *, columns_help: str, skip_bad_help: str) -> None:
    """Add the flags that say how to find the rolls in a log or a printout."""
    group.add_argument("--as", dest="read_as", choices=READ_AS, help="what the values are")
    group.add_argument("--columns", default="", metavar="A,B", help=columns_help)
    group.add_argument("--sheet", help="a workbook's sheet, by name or number")
    group.add_argument("--notes", choices=NOTES, help="what to do with lines that mix words and rolls")
    group.add_argument("--skip-bad", action="store_true", help=skip_bad_help)
    group.add_argument("--pattern", help='the words round a roll: "threw {total}", or {die1} and {die2}')
    group.add_argument(
        "--drop", choices=ENDS, help="leave out this number of each line, or say what its label is"
    )


def recipe_of(arguments: Namespace) -> Recipe:
    """Return what the flags say about how to read the log."""
    return Recipe(
        read_as=arguments.read_as,
        columns=tuple(filter(None, arguments.columns.split(","))),
        sheet=arguments.sheet,
        notes=arguments.notes,
        skip_bad=arguments.skip_bad,
        down=arguments.down,
        pattern=arguments.pattern,
        by=arguments.by,
        drop=arguments.drop,
    )
