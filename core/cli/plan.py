"""Find the best play for a goal."""

from argparse import ArgumentParser, Namespace

from core.cli import options
from core.cli.terminal import follow, say
from core.export import json_text
from core.formatting import columns
from core.sessions.setup import BANKROLL


def add_arguments(parser: ArgumentParser) -> None:
    """The money, the goal and the house."""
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
    """Print the plan."""
    from core.planning.aim import aim_of
    from core.planning.best_play import best_play, pocket_card
    from core.planning.plan import PLAN_HEADERS, Plan

    rules, dice = options.rules_of(arguments), options.dice_from(arguments)
    aim = aim_of(rules, arguments.bankroll, arguments.goal, arguments.side, arguments.most, dice)
    plan, status = follow(pocket_card(aim) if arguments.card else best_play(aim), float)
    if isinstance(plan, Plan):
        say(json_text(plan.as_json()) if arguments.json else plan.as_text())
        if arguments.card and not arguments.json:
            say(f"\n{columns([PLAN_HEADERS, *plan.rows()], left=3)}")
    return status
