"""Find the best line play for a goal, or for an evening of a set length."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from core.cli import options
from core.cli.terminal import follow, show
from core.report.parts import Report
from core.sessions.setup import BANKROLL, PACE
from core.text.errors import InputError
from core.work.jobs import Job

if TYPE_CHECKING:
    from core.planning.aim import Aim


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the bankroll, the goal, the time, the limits on the line bet and the house rules."""
    parser.add_argument("--bankroll", metavar="B", default=BANKROLL, help=f"in dollars (default {BANKROLL})")
    parser.add_argument(
        "--goal", metavar="TOTAL", help="the dollars to leave with (with a time, the default is only to last)"
    )
    parser.add_argument("--hours", metavar="H", help="bet on every game for this long")
    parser.add_argument("--rolls", metavar="R", help="the time to play for, in place of --hours")
    parser.add_argument("--pace", metavar="R", help=f"rolls an hour (default {PACE})")
    parser.add_argument(
        "--side", default="either", metavar="pass|dont|either", help="the line bet (default either)"
    )
    parser.add_argument("--most", metavar="X", help="the largest line bet, for a longer evening")
    parser.add_argument("--card", action="store_true", help="add a rule short enough to remember")
    options.add_json(parser)
    options.add_dice(parser)
    options.add_rules(parser)


def _answer(aim: "Aim", card: bool) -> Job[Report]:
    """Solve the aim, and return the report of its plan."""
    from core.planning.best.solver import with_boldest

    plan, cost_of_cap = yield from with_boldest(aim)
    report = plan.report(cost_of_cap)
    return replace(report, sections={"rule": plan.rule.report(plan.chance)}) if card else report


def run(arguments: Namespace) -> int:
    """Print the plan. Nothing is printed if it is stopped, because half a plan is of no use."""
    from core.planning.aim import aim_of

    if arguments.goal is None and arguments.hours is None and arguments.rolls is None:
        raise InputError("Give a --goal to reach, or the --hours or --rolls to play for, or both.")
    aim = aim_of(
        options.rules_of(arguments),
        arguments.bankroll,
        arguments.goal,
        arguments.side,
        arguments.most,
        options.dice_from(arguments),
        rolls=arguments.rolls,
        hours=arguments.hours,
        pace=arguments.pace,
    )
    answer, status = follow(_answer(aim, arguments.card), float)
    if not status:
        show(cast(Report, answer), in_json=arguments.json)
    return status
