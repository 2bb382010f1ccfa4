"""Every example in the language's docs is accepted."""

import re

import pytest

from core.strategy.system import system_of
from tests.helpers import ROOT

MANUAL = (ROOT / "docs/language.md").read_text("utf-8")
REFERENCE = (ROOT / "resources/language.md").read_text("utf-8")
NAMES = "".join(f"remember {name} = 1\n" for name in ("hits", "a", "b", "n", "x"))
NAMES += "remember heat = 0 for each number\nremember ladder = list of (1, 2, 3)\n"


def section(heading):
    return REFERENCE.split(f"### {heading}\n")[1].split("###")[0]


def quoted_in(text):
    return re.findall("`([^`…]+)`", re.sub("`[^`]*`", lambda code: "" if "…" in code[0] else code[0], text))


def bets_made(rules):
    return system_of(f"{NAMES}{rules}\nbefore each roll: bet 5 on field", "test").program(None).bets


@pytest.mark.parametrize("source", re.findall(r"```craps\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_systems(source):
    assert "place 6" in system_of(source, "test").program(None).bets


def test_the_manuals_actions():
    bets = MANUAL.split("## Bets")[1].split("```")[0]
    actions = [code for code in quoted_in(bets) if re.match(r"(bet|spread|press|lay to win) .*\d", code)]
    assert len(actions) >= 8
    assert "lay 4" in bets_made("when place 6 wins:\n" + "\n".join(actions))


def test_the_references_heading_and_actions():
    heading, actions = ("\n".join(re.findall("(?m)^    .*", section(s))) for s in ("Heading", "Actions"))
    assert "hard 4" in system_of(f"{heading}\nwhen place 6 wins:\n{actions}", "test").program(None).bets


def test_the_references_triggers_bets_and_amounts():
    rules = [f"{trigger}: leave" for trigger in quoted_in(section("Rules").split("**Triggers")[1])]
    not_whole = {"except the point", "each", "spread", "in all", "+ - * / mod", "when"}
    bets, amounts = (set(quoted_in(section(s))) - not_whole for s in ("Bets", "Amounts"))
    rules += [f"before each roll: bet 1 unit on {bet}" for bet in bets]
    rules += [f"when pass wins: bet {amount} on big 6" for amount in amounts]
    assert {"big 6", "hop 3-4"} <= bets_made("\n".join(rules))
