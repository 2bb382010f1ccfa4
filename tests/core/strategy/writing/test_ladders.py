"""The systems that the builder writes: their money on known rolls, and the dealer's for the same words."""

import pytest

import core
from core.sessions.worked_stakes import ladder_in_dollars, recipe_in_dollars
from core.strategy.writing.ladders import NUMBERS, STEPS, Hit, Ladder
from core.strategy.writing.recipes import Recipe, dealer_rounds_odds
from core.table.house_rules import HouseRules
from tests.helpers import dice, playback

PLACED = {"Inside": (5, 6, 8, 9), "6 and 8": (6, 8), "Outside": (4, 5, 9, 10), "Across": (4, 5, 6, 8, 9, 10)}
# What a player would say for each step. The steps that take dollars are given $30.
CALLS = {
    "Collect": "",
    "Press it one unit": "press the {hit} one unit",
    "Press all one unit": "press everything one unit",
    "Press it by…": "press the {hit} by 30",
    "Press all by…": "press everything by 30 each",
    "Double it": "press the {hit}",
    "Half press it": "half press the {hit}",
    "Parlay it": "parlay the {hit}",
    "Power press it": "power press the {hit}",
    "Regress to the minimum": "regress to the minimum",
    "Regress to the first bet": "regress to {first}",
    "Regress each to…": "regress to 30 each",
    "Start again": "regress to {first}",
    "Take all down": "take down everything",
}


def ladder_of(numbers, size, steps, later="Collect", **more):
    return Ladder(numbers, size, tuple(Hit(step, 30) for step in steps), Hit(later), **more)


def cents_at(table):
    return {name: int(dollars * 100) for name, dollars in table.bets.items()}


@pytest.mark.parametrize(
    ("ladder", "rolls", "net"),
    [
        # $18 pays 21, $42 pays 49, $66 pays 77, and then $18 is lost on each number.
        (
            ladder_of("6 and 8", 1, ("Power press it", "Half press it", "Regress to the minimum")),
            "4 6 6 6 7",
            111,
        ),
        # $36 pays 42, $15 pays 21, and nothing is up for the 8 or the 7. The next shooter loses $132.
        (ladder_of("Inside", 2, ("Regress to the minimum", "Take all down")), "4 6 5 8 7 4 7", -69),
        # 21, then 42, and the same again.
        (ladder_of("6 and 8", 1, ("Double it", "Start again")), "4 6 6 6 6", 126),
        # 21, 21, 28 and 35, and then $36 on the 6 and $18 on the 8 are lost.
        (ladder_of("6 and 8", 1, ("Collect",), "Press it one unit"), "4 6 6 6 6 7", 51),
        # 21, 28 on the 8, and then $18 is lost on each.
        (ladder_of("6 and 8", 1, ("Press all one unit", "Regress to the first bet")), "4 6 8 7", 13),
        (ladder_of("6 and 8", 1, ("Collect",), win=40), "4 6 8 7", 42),
    ],
)
def test_the_net_on_known_rolls(ladder, rolls, net):
    assert playback(ladder.source, rolls, rules=HouseRules(minimum=15)).net == net * 100


@pytest.mark.parametrize("minimum", [5, 10, 15, 25])
@pytest.mark.parametrize("numbers", NUMBERS)
@pytest.mark.parametrize("step", STEPS)
def test_each_step_does_what_the_dealer_does(step, numbers, minimum):
    rules = HouseRules(minimum=minimum)
    # The first hit raises every bet, so that there is something to regress.
    source = ladder_of(numbers, 1, ("Press all by…", step)).source
    for hit in PLACED[numbers]:
        rolls = f"{14 - hit} {hit} {hit} 3"
        point, first_hit, second_hit, _ = dice(rolls)
        table = core.Table(10_000, rules)
        table.roll(*point)
        for number in PLACED[numbers]:
            table.bet(f"place {number}", minimum * 6 // 5 if number in (6, 8) else minimum)
        call = CALLS[step].format(hit=hit, first=f"{table.on_table:.0f} total")
        table.roll(*first_hit)
        table.tell(CALLS["Press all by…"])
        table.roll(*second_hit)
        if call:
            table.tell(call)
        assert playback(source, rolls, rules=rules).frames[-1].bets.stakes == cents_at(table), call


@pytest.mark.parametrize(
    "rules", [*(HouseRules(minimum=each) for each in (5, 7, 15, 25)), HouseRules(minimum=1, rounding="cent")]
)
@pytest.mark.parametrize("base", ["Pass, 1x odds", "Pass, 2x odds", "Pass, full odds"])
def test_a_recipes_odds_are_the_dealers(base, rules):
    check_odds(base, "pass", rules)


@pytest.mark.parametrize("minimum", [5, 7, 15, 25])
@pytest.mark.parametrize("base", ["Don't, 1x odds", "Don't, full odds"])
def test_a_recipes_laid_odds_are_the_dealers(base, minimum):
    check_odds(base, "don't pass", HouseRules(minimum=minimum))


def check_odds(base, line, rules):
    source = Recipe(base, "flat", rounds_odds=dealer_rounds_odds(rules)).source
    for point in PLACED["Across"]:
        table = core.Table(10_000, rules)
        table.bet(line, rules.minimum)
        table.roll(*dice(str(point))[0])
        table.tell(base.partition(", ")[2])
        assert playback(source, f"{point} 3", rules=rules).frames[-1].bets.stakes == cents_at(table)


def test_a_ladder_in_dollars_is_made_proper_and_shown():
    hits = Hit("Press it by…", 10), Hit("Regress to the first bet")
    ladder = Ladder("Inside", 25, hits, Hit("Take all down"), win=1, in_dollars=True)
    assert ladder_in_dollars(ladder, HouseRules(minimum=15)).split("\n")[2:] == [
        "5 or 9: $25 → $35 → $25 → $0",
        "6 or 8: $30 → $42 → $30 → $0",
    ]


def test_dollars_that_the_table_refuses_are_said():
    ladder = ladder_of("Inside", 10, ("Collect",), in_dollars=True)
    assert ladder_in_dollars(ladder, HouseRules(minimum=15)).endswith("minimum for this bet is $15.")
    assert "no don't pass" in recipe_in_dollars(Recipe("Don't pass", "flat"), HouseRules(crapless=True))


def test_a_recipe_in_dollars_follows_its_progression():
    source = Recipe("Pass", "Martingale", 20, in_dollars=True).source
    frames = playback(source, "2 2 7 7", rules=HouseRules(minimum=15)).frames
    assert [frame.bets.stakes["pass"] for frame in frames] == [2000, 4000, 8000, 2000]
