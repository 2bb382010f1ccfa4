"""Show what every bet pays and costs."""

import textwrap
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from core.cli import options
from core.cli.terminal import say
from core.table.house_rules import summary
from core.text.export import json_text
from core.text.formatting import columns
from core.work.jobs import finish


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the flags for the dice and the house rules."""
    options.add_json(parser)
    options.add_dice(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    """Print each bet's payout and house edge, and how loaded the dice must be for it to break even."""
    from core.table.break_even import break_even_words, break_evens
    from core.table.odds_sheet import HEADERS, NOTE, odds_sheet

    rules = options.rules_of(arguments)
    dice = options.dice_from(arguments, point_only_alone=True)
    sheet = odds_sheet(rules, dice)
    evens = finish(break_evens(rules, point_only=arguments.point_only))
    if arguments.json:
        bets = [odds.as_json() | {"break_even": evens[odds.bet]} for odds in sheet]
        document: dict[str, object] = {"bets": bets, "rules": asdict(rules)}
        if not dice.fair:
            document["dice"] = dice.as_json()
        say(json_text(document))
        return 0
    rows = [(*odds.cells, break_even_words(evens[odds.bet])) for odds in sheet]
    paragraphs = [dice.warning, summary(rules), columns([HEADERS, *rows], left=2), textwrap.fill(NOTE, 100)]
    say("\n\n".join(paragraph for paragraph in paragraphs if paragraph))
    return 0
