"""Show what every bet pays and costs."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from core.cli import options
from core.cli.terminal import say
from core.export import json_text
from core.formatting import columns
from core.table.rules import summary


def add_arguments(parser: ArgumentParser) -> None:
    options.add_json(parser)
    options.add_rules(parser)


def run(arguments: Namespace) -> int:
    from core.table.odds_sheet import HEADERS, NOTE, odds_sheet

    rules = options.rules_of(arguments)
    rows = odds_sheet(rules)
    if arguments.json:
        say(json_text({"bets": [odds.as_json() for odds in rows], "rules": asdict(rules)}))
    else:
        say(f"{summary(rules)}\n\n{columns([HEADERS, *(odds.cells for odds in rows)], left=2)}\n\n{NOTE}")
    return 0
