"""A seed gives what it gave in release 1.0.0. `cases/seeded.json` holds that release's answers."""

import json

import pytest

from core import Game, HouseRules, Table, analyze, compare
from core.cli import main
from tests.helpers import CASES

RELEASED = json.loads((CASES / "seeded.json").read_text("utf-8"))


def analysis(games, seed):
    result = analyze(games, seed)
    return [result.wins, result.rolls, list(result.totals.values()), list(result.lengths.values())]


def game(seed):
    played = Game(seed=seed)
    while not played.over:
        played.roll()
    return [list(roll.dice) for roll in played.rolls]


def table(seed):
    played = Table(seed=seed)
    return [list(played.roll().dice) for _ in range(12)]


def comparison(system, terms, rules, keys):
    (found,) = compare(system, rules=HouseRules(**rules), workers=1, **terms).as_json()["strategies"]
    return [found[key] for key in keys] + found["intervals"]["p_ahead"] + found["intervals"]["median_net"]


@pytest.mark.parametrize(("games", "seed", "expected"), RELEASED["analyze"])
def test_analyze(games, seed, expected):
    assert analysis(games, seed) == expected


@pytest.mark.parametrize(("seed", "one_game", "at_the_table"), RELEASED["play"])
def test_play(seed, one_game, at_the_table):
    assert (game(seed), table(seed)) == (one_game, at_the_table)


@pytest.mark.parametrize("case", RELEASED["compare"], ids=lambda case: f"{case[0]}-{case[1]['seed']}")
def test_compare(case):
    system, terms, rules, expected = case
    assert comparison(system, terms, rules, RELEASED["keys"]) == expected


@pytest.mark.parametrize(("system", "expected"), RELEASED["replay"].items())
def test_replay(system, expected, capsys):
    main(["replay", system, str(CASES / "rolls" / "faces-dashes.txt"), "--seed", "4", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert {key: found[key] for key in expected} == expected
