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
    """The dice and the house."""
    options.add_json(parser)
    options.add_dice(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    """Print the odds sheet."""
    from core.table.break_even import break_even_words, break_evens
    from core.table.odds_sheet import HEADERS, NOTE, odds_sheet

    rules, dice = options.rules_of(arguments), options.dice_from(arguments, point_only_alone=True)
    rows, evens = odds_sheet(rules, dice), finish(break_evens(rules, point_only=arguments.point_only))
    if arguments.json:
        bets = [odds.as_json() | {"break_even": evens[odds.bet]} for odds in rows]
        say(
            json_text(
                {"bets": bets, "rules": asdict(rules)} | ({} if dice.fair else {"dice": dice.as_json()})
            )
        )
    else:
        table = columns(
            [HEADERS, *((*odds.cells, break_even_words(evens[odds.bet])) for odds in rows)], left=2
        )
        say("\n\n".join(filter(None, [dice.warning, summary(rules), table, textwrap.fill(NOTE, 100)])))
    return 0
