"""Systems take the dealer's verbs, numbers in words and chips, and a declared name wins over them."""

import pytest

import core
from core.sessions.exact.solver import solve
from core.sessions.last_bet.proof import session_program
from core.sessions.playback import play_back_session
from core.sessions.sampler.sampler import Sampler
from core.sessions.setup import setup_of
from core.sessions.throws import throws_of
from core.strategy.combine import combined
from core.strategy.errors import ScriptError
from core.strategy.system import built_in, system_of
from core.strategy.writing.editor_support import with_defaults
from core.table.house_rules import HouseRules
from core.table.vocabulary import CHIP_NAMES, NUMBER_WORDS
from core.work.jobs import finish
from tests.helpers import dice, playback

RULES = HouseRules(minimum=15)


def last_stakes(source, rolls):
    stakes = playback(source, rolls, rules=RULES).frames[-1].bets.stakes
    return {name: cents // 100 for name, cents in stakes.items()}


def on_a_hit(total, action):
    return f"after a point is set: spread {total} over inside\nwhen inside wins: {action}"


@pytest.mark.parametrize(
    ("total", "action", "stakes"),
    [
        (66, "power press", (15, 42, 18, 15)),
        (66, "power press the 6", (15, 42, 18, 15)),
        (66, "power press inside", (15, 42, 18, 15)),
        (66, "power press place 8", (15, 18, 18, 15)),
        (66, "half press", (15, 24, 18, 15)),
        (66, "half press the six and eight", (15, 24, 18, 15)),
        (66, "full press the 6", (15, 42, 18, 15)),
        (66, "regress, full press", (15, 42, 18, 15)),
        (66, "parlay", (15, 36, 18, 15)),
        (66, "parlay the 6", (15, 36, 18, 15)),
        (66, "parlay the 8", (15, 18, 18, 15)),
        (66, "parlay inside", (15, 36, 18, 15)),
        (66, "press by its payout", (15, 39, 18, 15)),
        (66, "press by $5 rounded up", (15, 24, 18, 15)),
        (66, "press by its payout rounded down", (15, 36, 18, 15)),
        (66, "press by a unit", (15, 36, 18, 15)),
        (88, "regress to 66 inside", (15, 18, 18, 15)),
        (88, "regress to sixty-six dollars on the inside", (15, 18, 18, 15)),
        (88, "regress inside to $66 in all", (15, 18, 18, 15)),
        (88, "regress to the minimum", (15, 18, 18, 15)),
        (88, "regress inside to the minimum", (15, 18, 18, 15)),
        (88, "regress", (15, 18, 18, 15)),
        (88, "regress to one unit across", (15, 18, 18, 15)),
        (88, "regress the 6 to 18", (20, 18, 24, 20)),
        (88, "regress to 48 inside except (6, 8)", (20, 24, 24, 20)),
        (88, "regress inside to 5 units", (20, 24, 24, 20)),
        (88, "power press, then regress place 5 and 9", (15, 54, 24, 15)),
    ],
)
def test_the_stakes_after_the_6_has_paid(total, action, stakes):
    expected = dict(zip(("place 5", "place 6", "place 8", "place 9"), stakes, strict=True))
    assert last_stakes(on_a_hit(total, action), "4 6 3") == expected


@pytest.mark.parametrize("verb", ["press", "half press", "parlay", "power press"])
@pytest.mark.parametrize("stake", [15, 17, 18, 25, 44])
@pytest.mark.parametrize(
    ("bet", "wins_on"),
    [*((f"place {n}", n) for n in (4, 5, 6)), ("buy 4", 4), ("lay 5", 7), ("hard 8", 8)],
)
def test_a_press_word_stakes_what_the_dealer_does(verb, stake, bet, wins_on):
    faces = "4-4" if wins_on == 8 else wins_on
    table = core.Table(1000, RULES)
    table.roll(5, 5)
    table.bet(bet, stake)
    table.roll(*dice(str(faces))[0])
    table.tell(f"{verb} {bet}")
    source = f"after a point is set: bet {stake} on {bet}\nwhen {bet} wins: {verb}"
    assert last_stakes(source, f"10 {faces} 3") == table.bets


def test_a_parlay_onto_another_bet_is_made_proper_there():
    source = "before each roll if rolls is 0: bet 20 on pass\nwhen pass wins: parlay place 6"
    assert last_stakes(source, "7 3") == {"place 6": 36}


def test_a_press_rounds_only_a_place_bet_as_the_dealer_does():
    # A $30 lay on the 4 wins $15, and half of that makes $37.
    source = "before each roll if rolls is 0: bet 30 on lay 4\nwhen lay 4 wins: half press"
    assert last_stakes(source, "7 5") == {"lay 4": 37}


def test_a_bare_number_is_the_bet_that_stands_on_it():
    source = "after a point is set: bet 60 on buy 4\nafter any other roll: regress the 4 to 20"
    assert last_stakes(source, "6 5 5") == {"buy 4": 20}


@pytest.mark.parametrize(
    ("action", "stakes"),
    [
        ("bet a quarter on place five", {"place 5": 25}),
        ("bet eighteen on place six and eight", {"place 6": 18, "place 8": 18}),
        ("bet two on two, three and twelve", {"two": 2, "three": 2, "twelve": 2}),
        ("bet 18 on place six and twelve", {"place 6": 18, "twelve": 18}),
        ("bet three on three way craps", {"two": 1, "three": 1, "twelve": 1}),
        ("bet a nickel on horn high eleven", {"horn high 11": 5}),
        ("bet twenty-two on yo, bet twenty two on aces", {"eleven": 22, "two": 22}),
        ("bet twenty - two on yo", {"eleven": 18}),
        ("if total is four: bet 10 dollars on the hard six bet", {"hard 6": 10}),
    ],
)
def test_numbers_in_words_and_chips(action, stakes):
    assert last_stakes(f"before each roll if the point is on: {action}", "4 5") == stakes


def test_every_shared_word_is_an_amount():
    for word, dollars in (NUMBER_WORDS | {name: cents // 100 for name, cents in CHIP_NAMES.items()}).items():
        (parameter,) = (
            system_of(f"parameter x = {word}\nbefore each roll: leave", "x").program(None).parameters
        )
        assert parameter.default == dollars


@pytest.mark.parametrize("name", ["six", "quarter", "dollars", "a", "regress", "half", "power", "repeater"])
def test_a_declared_name_wins(name):
    source = f"parameter {name} = 8\nbefore each roll if 1 is 1 and {name} is 8: bet {name} on hard {name}"
    assert last_stakes(source, "4") == {"hard 8": 8}


def test_joined_systems_keep_their_names_unless_another_uses_the_word():
    def names(*systems):
        return {parameter.name for parameter in combined(systems).program(None).parameters}

    assert "regress" in names(built_in("press-and-regress"), built_in("field"))
    named = system_of("parameter dime = 3\nparameter regress = 1\nbefore each roll: bet dime on yo", "named")
    spoken = system_of("before each roll: bet a dime on aces, regress", "spoken")
    assert last_stakes(combined([named, spoken]).source, "4") == {"eleven": 3, "two": 10}


def test_a_default_in_words_can_be_replaced():
    source = 'parameter x = a quarter "Bet"\nparameter y = -$1,000\nbefore each roll: bet x on field'
    assert with_defaults(source, {"x": 30, "y": 2}) == source.replace("a quarter", "30").replace(
        "-$1,000", "2"
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("before each roll: power press", "just won"),
        ("when field loses: half press", "just won"),
        ("when place 6 wins: power press the 8", "another bet"),
        ("when inside wins: regress inside to 66", "'regress inside to 66 in all'"),
        ("when inside wins: regress to 66", "'regress to 66 each'"),
        ("when inside wins: regress the 7", "no place 7"),
        ("before each roll: bet 5 on place nickel", "nickel"),
    ],
)
def test_what_is_refused(source, cause):
    with pytest.raises(ScriptError, match=cause):
        system_of(source, "x")


@pytest.mark.parametrize("action", ["power press", "half press the 6", "regress to 22 inside", "regress"])
def test_sampled_exact_and_watched_sessions_agree(action):
    system = system_of(on_a_hit(44, action), "x")
    setup = setup_of(None, bankroll=70, rolls=5, sessions=4000, seed=1)
    samplers = [Sampler(system.program(setup.rules), setup, size) for size in (0, 10**8)]
    samplers[1].allowance = float("inf")
    lanes, table = (finish(sampler.play(4000, throws_of(1, 0))) for sampler in samplers)
    assert (lanes.net == table.net).all()
    for index in range(20):
        assert finish(play_back_session(system, setup, index + 1)).net == lanes.net[index]
    error = lanes.net.std() / 4000**0.5
    assert abs(finish(solve(system, setup)).means["gain"] - lanes.net.mean()) <= 4 * error


@pytest.mark.parametrize("action", ["regress", "regress to 66 inside"])
def test_a_regress_does_not_keep_a_finished_session_going(action):
    source = f"before each roll if rolls is under one: bet a quarter on field\nafter each roll: {action}"
    setup = setup_of(RULES, bankroll=300, rolls=200, sessions=20, seed=1)
    sampler = Sampler(session_program(system_of(source, "x"), setup), setup, 0)
    assert finish(sampler.play(20, throws_of(1, 0))).rolls.max() == 1
