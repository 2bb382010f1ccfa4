"""Flags that several commands share."""

from argparse import ArgumentParser, Namespace

from core.errors import InputError, quoted
from core.lab.setup import BANKROLL
from core.rolls.log import NOTES, READ_AS, Hints
from core.table.rules import PARSERS, HouseRules, written

_RULES = {
    "minimum": "table minimum in dollars",
    "maximum": "table maximum in dollars",
    "odds": "3-4-5x, or a whole multiple from 0 to 100",
    "field_2": "the field pays 2 or 3 to 1 on a 2",
    "field_12": "the field pays 2 or 3 to 1 on a 12",
    "vig": "on-win or up-front",
    "rounding": "payouts round down to the dollar or the cent",
    "hardways_work_on_come_out": "hardways work on the come-out",
    "bar": "the total that pushes a don't bet, 12 or 2",
    "crapless": "2, 3, 11 and 12 are points",
    "fire_pays": "for 4, 5 and 6 points, such as 10/200/2000",
    "small_tall_pays": "what small and tall pay to 1",
    "all_pays": "what all pays to 1",
}


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", help="repeat the dice of an earlier run")


def add_workers(parser: ArgumentParser) -> None:
    parser.add_argument("--workers", help="processes to use; the result is the same with any number")


def add_rules(parser: ArgumentParser) -> None:
    group, usual = parser.add_argument_group("house rules"), HouseRules()
    for name, words in _RULES.items():
        flag, default = f"--{name.replace('_', '-')}", getattr(usual, name)
        if isinstance(default, bool):
            group.add_argument(flag, action="store_true", help=words)
        else:
            group.add_argument(flag, metavar="X", help=f"{words} (default {written(default)})")


def rules_of(arguments: Namespace) -> HouseRules:
    return HouseRules(**{name: value for name in PARSERS if (value := getattr(arguments, name)) is not None})


def add_play(parser: ArgumentParser) -> None:
    """The terms on which a system plays."""
    parser.add_argument("--bankroll", metavar="B", default=BANKROLL, help=f"in dollars (default {BANKROLL})")
    parser.add_argument("--unit", metavar="U", help="in dollars (default: the table minimum)")
    parser.add_argument("--stop-win", metavar="X", help="leave once this many dollars ahead")
    parser.add_argument("--stop-loss", metavar="X", help="leave once this many dollars behind")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a system's parameter; martingale.size=2 or 1.size=2 sets it for one system",
    )


def parameters_of(arguments: Namespace) -> dict[str, str]:
    if wrong := [setting for setting in arguments.set if "=" not in setting]:
        raise InputError(f"--set takes NAME=VALUE, such as size=2, not {quoted(wrong[0])}.")
    return dict(setting.split("=", 1) for setting in arguments.set)


def add_log(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a log of rolls, or - for standard input")
    group = parser.add_argument_group("for a log that can be read more than one way")
    group.add_argument("--as", dest="read_as", choices=READ_AS, help="what the values are")
    group.add_argument(
        "--columns", default="", metavar="A,B", help="the rolls' columns, by number or heading"
    )
    group.add_argument("--sheet", help="a workbook's sheet, by name or number")
    group.add_argument("--notes", choices=NOTES, help="what to do with lines that mix words and rolls")
    group.add_argument("--skip-bad", action="store_true", help="leave out impossible values, and report them")


def hints_of(arguments: Namespace) -> Hints:
    columns = tuple(filter(None, arguments.columns.split(",")))
    return Hints(arguments.read_as, columns, arguments.sheet, arguments.notes, arguments.skip_bad)
