"""A system that is saved from a felt makes that felt's stakes again."""

import random

import pytest

from core.game.rules import points
from core.sessions.worked_stakes import ladder_in_dollars
from core.strategy.writing.felt_bets import from_the_felt
from core.strategy.writing.ladders import STEPS, Hit, Ladder, LineBet
from core.table.bets import bets_of
from core.table.house_rules import PRESETS, HouseRules
from core.table.seat import Seat
from core.table.side_bets.definitions import SIDE_BETS
from tests.helpers import dice, playback

FIFTEEN = HouseRules(minimum=15)
TABLES = [
    *PRESETS.values(),
    HouseRules(minimum=25, odds="full double", auto_buy=True, side_bets=tuple(SIDE_BETS)),
]


def cents(**dollars):
    return {name.replace("_", " "): 100 * amount for name, amount in dollars.items()}


def stakes_after(ladder, rolls, rules=FIFTEEN):
    """The stakes that stand for the roll after these."""
    return playback(ladder.source, f"{rolls} 3", rules=rules, bankroll=1_000_000).frames[-1].bets.stakes


def random_felt(rules, chance):
    """Bet at random at a real seat, and return the stakes with the rolls that led to them."""
    seat = Seat(rules, 10**9)
    point, *others = chance.sample(points(crapless=rules.crapless), 4)
    travels = sorted(others[: chance.randrange(4)])
    box = "come" if rules.crapless else chance.choice(["come", "dont come"])

    def bet(name):
        least, most = seat.minimum(name), seat.most(name)
        if least <= most and not seat.stake(name):
            stake = min(most, least + 100 * chance.randrange(40))
            seat.bet(
                name, (seat.max_odds(name) or stake) if "odds" in name and chance.random() < 0.5 else stake
            )

    for name in ("pass", "dont pass", "fire", "small", "all"):
        if name in bets_of(rules) and chance.random() < 0.5:
            bet(name)
    seat.roll(*dice(str(point)))
    for number in travels:
        bet(box)
        seat.roll(*dice(str(number)))
    for name, definition in bets_of(rules).items():
        usual = definition.backs or definition.kind in ("place", box)
        if name not in {"pass", "come", "dont come"} - {box} and chance.random() < (0.6 if usual else 0.08):
            bet(name)
    return dict(seat.view.stakes), " ".join(map(str, [point, *travels]))


@pytest.mark.slow
@pytest.mark.parametrize("rules", TABLES)
def test_the_system_makes_the_very_stakes_of_many_felts(rules):
    chance = random.Random(1)
    for _ in range(40):
        stakes, rolls = random_felt(rules, chance)
        felt = from_the_felt(stakes, rules)
        assert not felt.left_out
        assert stakes_after(felt.ladder, rolls, rules) == stakes, felt.ladder.source


def test_the_usual_felt_is_a_short_text():
    stakes = cents(pass_odds=75, place_5=15, place_6=18, place_8=18) | {"pass": 1500}
    assert from_the_felt(stakes, FIFTEEN).ladder.source == (
        'name "Pass $15 with odds, $51 placed"\n\n'
        "before each roll if the point is off: bet $15 on pass\n"
        "before each roll if the point is on: bet max odds on pass\n\n"
        "before each roll if the point is on:\n"
        "    bet $15 on place 5\n"
        "    bet $18 each on place 6 and 8\n"
    )


def test_odds_that_are_full_on_only_some_points_stay_in_dollars():
    ladder = from_the_felt({"pass": 1500, "pass odds": 4500}, FIFTEEN).ladder
    assert stakes_after(ladder, "6")["pass odds"] == 4500


@pytest.mark.parametrize("name", [name for name, bet in bets_of(TABLES[-1]).items() if bet.machine])
def test_a_side_bet_is_asked_for_only_when_the_house_takes_it(name):
    source = from_the_felt({name: 500}, TABLES[-1]).ladder.source
    frames = playback(source, "2 3 7 4 5 6 4 8 9 10 11 12 8 7 6 7 3", rules=TABLES[-1]).frames
    assert frames[0].bets.stakes == frames[-1].bets.stakes == {name: 500}
    assert not [move for frame in frames for move in frame.before if move.refusal]


def test_a_bet_that_the_casino_lacks_is_said_to_be_left_out():
    felt = from_the_felt(cents(dont_pass=15, hard_8=5), HouseRules(crapless=True))
    assert felt.left_out == ("Left out: $15 on don't pass. Crapless craps has no don't pass bet.",)
    assert f"# {felt.left_out[0]}" in felt.ladder.source
    assert felt.also == "Also from the felt: $5 on hard 8."


@pytest.mark.parametrize("step", STEPS)
def test_each_step_treats_a_felts_numbers_as_it_treats_a_group(step):
    hits = (Hit("Press all by…", 30), Hit(step, 30))
    line = LineBet("Pass", 1, odds="2x odds")
    own = from_the_felt(cents(place_5=15, place_6=18, place_8=18, place_9=15), FIFTEEN).ladder
    stakes = stakes_after(own._replace(hits=hits, line=line), "4 6 5")
    assert stakes == stakes_after(Ladder("Inside", 1, hits, line=line), "4 6 5")
    assert (stakes["pass"], stakes["pass odds"]) == (1500, 3000)


def test_a_line_bet_and_its_ladder_are_given_in_dollars():
    ladder = Ladder("6 and 8", 1, (Hit("Double it"),), line=LineBet("Pass", 1, odds="Full odds"))
    assert ladder_in_dollars(ladder, FIFTEEN).split("\n") == [
        "At a $15 table:",
        "$15 on pass, with odds of $45 on 4 or 10; $60 on 5 or 9; $75 on 6 or 8.",
        "If one number hits again and again:",
        "6 or 8: $18 → $36 → $36",
    ]


def test_a_come_bet_on_a_number_is_not_promised_that_number():
    also = from_the_felt(cents(come_5=15), FIFTEEN).also
    assert (
        also == "Also from the felt: $15 on come 5. The dice choose the numbers of come and don't come bets."
    )
