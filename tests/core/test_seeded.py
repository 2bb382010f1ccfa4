"""A seed gives the same dice, counts and cents in every release, and other figures to 1e-9.

`cases/seeded.json` holds the answers of release 1.0.0, and for Analyze those of the release after 1.2.0.
"""

import json
import re
from pathlib import Path

import pytest

import core
from core import Dice, Game, HouseRules, Table, analyze, compare
from core.cli import main
from core.rolls.check import examine
from core.rolls.reader.recipe import Recipe
from tests.helpers import CASES

RELEASED = json.loads((CASES / "seeded.json").read_text("utf-8"))
# Every other figure of a comparison is made from whole counts or cents alone, and must be the very same.
FIGURES_WITH_ROUNDING = {"expected_loss", "p_ahead_low", "p_ahead_high"}


def analysis(games, seed, sevens=None, game=None):
    result = analyze(games, seed, dice=sevens and Dice.sevens(sevens), game=game)
    won_on_roll = [result.tally.wins_by_length[roll] for roll in range(1, 21)]
    lengths = [result.tally.lengths[roll] for roll in range(1, 21)]
    return [
        result.wins,
        result.rolls,
        list(result.totals.values()),
        lengths,
        won_on_roll,
        max(result.lengths),
    ]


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
    figures = {key: found[key] for key in keys}
    for key in ("p_ahead", "median_net"):
        figures[f"{key}_low"], figures[f"{key}_high"] = found["intervals"][key]
    return figures


@pytest.mark.parametrize(("terms", "expected"), RELEASED["analyze"])
@pytest.mark.slow
def test_an_analysis_keeps_its_counts(terms, expected):
    assert analysis(*terms) == expected


@pytest.mark.parametrize(("seed", "one_game", "at_the_table"), RELEASED["play"])
def test_a_game_and_a_table_keep_their_dice(seed, one_game, at_the_table):
    assert (game(seed), table(seed)) == (one_game, at_the_table)


@pytest.mark.parametrize("case", RELEASED["compare"], ids=lambda case: f"{case[0]}-{case[1]['seed']}")
@pytest.mark.slow
def test_a_comparison_keeps_its_counts_and_cents_and_other_figures_to_1e_9(case):
    system, terms, rules, expected = case
    figures = comparison(system, terms, rules, RELEASED["keys"])
    for (key, found), released in zip(figures.items(), expected, strict=True):
        if key in FIGURES_WITH_ROUNDING:
            assert found == pytest.approx(released, rel=1e-9, abs=1e-9), key
        else:
            assert found == released, key


@pytest.mark.parametrize(("system", "expected"), RELEASED["replay"].items())
def test_a_replay_keeps_its_counts_and_cents(system, expected, capsys):
    main(["replay", system, str(CASES / "rolls" / "faces-dashes.txt"), "--seed", "4", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("rolls", "of_totals", "of_faces"),
    [
        (8, 0.5845, 0.2242),
        (100, 0.9246, 0.27215),
        (226, 0.62025, 0.624057258754),
        (1799, 0.75865, 0.06973037001),
        (1800, 0.151177654999, 0.964425726288),
        (5000, 0.425859167289, 0.680444318144),
    ],
)
def test_a_log_keeps_its_p_values(rolls, of_totals, of_faces):
    played = Table(seed=rolls)
    found = examine(" ".join("{}-{}".format(*played.roll().dice) for _ in range(rolls)), Recipe())
    assert (found.totals_test.p, found.faces_test.p) == pytest.approx((of_totals, of_faces), abs=1e-9)


def test_only_the_raw_stream_of_numpy_is_used():
    """NumPy may change what any other part of its `random` package draws."""
    source = "".join(path.read_text("utf-8") for path in Path(core.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"\b(?:np|numpy)\.random\b\.?(\w*)", source)) == {
        "BitGenerator",
        "SeedSequence",
        "SFC64",
    }
