"""Find the best line play for a goal."""

from argparse import ArgumentParser, Namespace
from typing import Any, cast

from core.cli import options
from core.cli.terminal import follow, say
from core.sessions.setup import BANKROLL
from core.text.export import json_text
from core.text.formatting import columns
from core.work.jobs import Job


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the bankroll, the goal, the limits on the line bet and the house rules."""
    parser.add_argument("--bankroll", metavar="B", default=BANKROLL, help=f"in dollars (default {BANKROLL})")
    parser.add_argument("--goal", metavar="TOTAL", required=True, help="the dollars to leave with")
    parser.add_argument(
        "--side", default="either", metavar="pass|dont|either", help="the line bet (default either)"
    )
    parser.add_argument("--most", metavar="X", help="the largest line bet, for a longer evening")
    parser.add_argument("--card", action="store_true", help="in $5 chips, with every move listed")
    options.add_json(parser)
    options.add_dice(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    """Print the plan. Nothing is printed if it is stopped, because half a plan is of no use."""
    from core.planning.aim import aim_of
    from core.planning.best_play import pocket_card, with_boldest
    from core.planning.plan import PLAN_HEADERS, Plan

    rules = options.rules_of(arguments)
    dice = options.dice_from(arguments)
    aim = aim_of(rules, arguments.bankroll, arguments.goal, arguments.side, arguments.most, dice)
    job: Job[Any] = pocket_card(aim) if arguments.card else with_boldest(aim)
    found, status = follow(job, float)
    if status:
        return status
    if arguments.card:
        plan = cast(Plan, found)
        postscript = columns([PLAN_HEADERS, *plan.rows()], left=3)
    else:
        plan, postscript = cast(tuple[Plan, str], found)  # the postscript says what a cap costs
    if arguments.json:
        say(json_text(plan.as_json()))
    elif postscript:
        say(f"{plan.as_text()}\n\n{postscript}")
    else:
        say(plan.as_text())
    return 0
