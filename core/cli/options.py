"""Flags that several commands share."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from core.cli.terminal import complain
from core.game.dice import FAIR, Dice
from core.rolls.reader.questions import NOTES, READ_AS, Answers
from core.sessions.setup import BANKROLL, PACE, USUAL_ROLLS, Setup, check_system_count, setup_of
from core.sessions.stop_rules import STOP_RULES
from core.table.house_rules import HOUSE_RULES, HouseRules, written
from core.text.errors import InputError, quoted

if TYPE_CHECKING:
    from core.strategy.system import System


def add_json(parser: ArgumentParser) -> None:
    """For output that a program reads."""
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_seed(parser: ArgumentParser) -> None:
    """For dice that can be repeated."""
    parser.add_argument("--seed", help="repeat the dice of an earlier run")


def add_workers(parser: ArgumentParser) -> None:
    """For how many cores to use."""
    parser.add_argument("--workers", help="processes to use; the result is the same with any number")


def add_rules(parser: ArgumentParser) -> None:
    """A flag for each house rule."""
    group, usual = parser.add_argument_group("house rules"), HouseRules()
    for name, rule in HOUSE_RULES.items():
        flag, default = f"--{name.replace('_', '-')}", getattr(usual, name)
        if isinstance(default, bool):
            group.add_argument(flag, action="store_true", help=rule.label)
        else:
            metavar = "|".join(map(str, rule.choices.values())).replace(" ", "-") if rule.choices else "X"
            group.add_argument(flag, metavar=metavar, help=f"{rule.label} (default {written(default)})")


def rules_of(arguments: Namespace) -> HouseRules:
    """The house rules that the flags ask for."""
    return HouseRules(
        **{name: value for name in HOUSE_RULES if (value := getattr(arguments, name)) is not None}
    )


def add_dice(parser: ArgumentParser) -> None:
    """Dice that are not fair."""
    group = parser.add_argument_group("loaded dice")
    kinds = group.add_mutually_exclusive_group()
    kinds.add_argument("--sevens", metavar="R", help="a 7 once in R rolls (fair dice: 6)")
    kinds.add_argument("--faces", metavar="1,1,1,1,1,2", help="weights for the faces 1 to 6")
    kinds.add_argument("--dice-from", metavar="LOG", help="the frequencies in a log of rolls")
    group.add_argument("--point-only", action="store_true", help="keep the come-out fair")


def dice_from(arguments: Namespace, *, point_only_alone: bool = False) -> Dice:
    """The dice that the flags ask for."""
    point_only = arguments.point_only
    if arguments.sevens is not None:
        return Dice.sevens(arguments.sevens, point_only=point_only)
    if arguments.faces is not None:
        return Dice.faces(arguments.faces, point_only=point_only)
    if arguments.dice_from is not None:
        from core.rolls.as_dice import dice_of, how_little_it_shows
        from core.rolls.reader.read import read_file

        log = read_file(arguments.dice_from, Answers())
        complain(f"Warning: {how_little_it_shows(log)}")
        return dice_of(log, point_only=point_only)
    if point_only and not point_only_alone:
        raise InputError("--point-only needs dice to apply to: give --sevens, --faces or --dice-from.")
    return FAIR


def add_play(parser: ArgumentParser) -> None:
    """The terms on which a system plays."""
    parser.add_argument("--bankroll", metavar="B", default=BANKROLL, help=f"in dollars (default {BANKROLL})")
    parser.add_argument("--unit", metavar="U", help="in dollars (default: the table minimum)")
    for name, rule in STOP_RULES.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}", metavar="X" if rule.with_money else "N", help=rule.help
        )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a system's parameter; martingale.size=2 or 1.size=2 sets it for one system",
    )


def add_length(parser: ArgumentParser) -> None:
    """How long a session is."""
    parser.add_argument(
        "--rolls",
        metavar="R",
        help=f"in a session (default {USUAL_ROLLS}, or no limit with --goal or --shooters)",
    )
    parser.add_argument("--hours", metavar="H", help="the length of a session, in place of --rolls")
    parser.add_argument("--pace", metavar="R", help=f"rolls an hour (default {PACE})")


def add_systems(parser: ArgumentParser) -> None:
    """One or more, by name."""
    parser.add_argument(
        "systems",
        nargs="+",
        metavar="SYSTEM",
        help="a built-in's id, a .craps file, two joined by +, or plan",
    )


def add_session(parser: ArgumentParser) -> None:
    """All that the commands which play whole sessions have in common."""
    add_length(parser)
    add_play(parser)
    add_workers(parser)
    add_json(parser)
    add_dice(parser)
    add_rules(parser)


def setup_from(arguments: Namespace) -> Setup:
    """The session's terms, from whichever of their flags a command has."""
    return setup_of(
        rules_of(arguments), dice_from(arguments) if "sevens" in arguments else None, **vars(arguments)
    )


def systems_from(arguments: Namespace, names: list[str], setup: Setup) -> "list[System]":
    """The systems of these names, with the parameters of `--set`."""
    from core.planning.plan_system import named_system
    from core.strategy.system import with_parameters

    check_system_count(len(names))
    return with_parameters([named_system(name, setup) for name in names], _parameters(arguments))


def _parameters(arguments: Namespace) -> dict[str, str]:
    if wrong := [setting for setting in arguments.set if "=" not in setting]:
        raise InputError(f"--set takes NAME=VALUE, such as size=2, not {quoted(wrong[0])}.")
    return dict(setting.split("=", 1) for setting in arguments.set)


def add_log(parser: ArgumentParser) -> None:
    """A log, and the answers to its questions."""
    parser.add_argument("file", metavar="FILE", help="a log of rolls, or - for standard input")
    group = parser.add_argument_group("for a log that can be read more than one way")
    group.add_argument("--as", dest="read_as", choices=READ_AS, help="what the values are")
    group.add_argument(
        "--columns", default="", metavar="A,B", help="the rolls' columns, by number or heading"
    )
    group.add_argument("--down", action="store_true", help="read one column after the other")
    group.add_argument("--sheet", help="a workbook's sheet, by name or number")
    group.add_argument("--notes", choices=NOTES, help="what to do with lines that mix words and rolls")
    group.add_argument("--skip-bad", action="store_true", help="leave out impossible values, and report them")


def answers_of(arguments: Namespace) -> Answers:
    """What the flags say about a log."""
    columns = tuple(filter(None, arguments.columns.split(",")))
    return Answers(
        arguments.read_as, columns, arguments.sheet, arguments.notes, arguments.skip_bad, arguments.down
    )
