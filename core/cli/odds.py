"""Show what every bet pays and costs."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import show
from core.work.jobs import finish


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the flags for the dice and the house rules."""
    options.add_json(parser)
    options.add_dice(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    """Print each bet's payout and house edge, and how loaded the dice must be for it to break even."""
    from core.table.break_even import break_evens
    from core.table.odds_sheet import report_of

    rules = options.rules_of(arguments)
    dice = options.dice_from(arguments, point_only_alone=True)
    evens = finish(break_evens(rules, point_only=arguments.point_only))
    show(report_of(rules, dice, evens), in_json=arguments.json)
    return 0
