"""Lists, totals, blocks and the table's own words in a system, and the editor's warnings."""

import pytest

import core
from core.sessions.exact.solver import solve
from core.sessions.lint import review
from core.sessions.sampler.sampler import Sampler
from core.sessions.setup import setup_of
from core.sessions.throws import throws_of
from core.strategy.finding import find_system
from core.strategy.reading.lexer import SOFT_PHRASES
from core.strategy.system import built_in, system_of
from core.table.house_rules import HouseRules
from core.text.errors import InputError
from core.work.jobs import finish
from tests.helpers import playback

SOURCES = {
    "before each roll: spread $110 over inside": (
        "4",
        {"place 5": 25, "place 6": 30, "place 8": 30, "place 9": 25},
    ),
    "before each roll if point is on: spread 55 over inside except the point": (
        "6 4",
        {"place 5": 15, "place 8": 18, "place 9": 15},
    ),
    "before each roll if point is on: bet 1 unit on place 6 and 8 except the point": ("6 4", {"place 8": 6}),
    "before each roll: bet 1 on midnight, bet 6 on three way craps": (
        "4",
        {"two": 2, "three": 2, "twelve": 2},
    ),
    "before each roll: bet 2 each on the hardways except 4": ("5", {"hard 6": 2, "hard 8": 2, "hard 10": 2}),
    "before each roll: bet 20 rounded down on place 6, bet 21 rounded up on place 5": (
        "4",
        {"place 5": 25, "place 6": 18},
    ),
    "after a point is set: bet 6 on place 6 and 8\nwhen place 6 and 8 wins: press": (
        "4 6 6 5",
        {"place 6": 24, "place 8": 6},
    ),
    "after a point is set: bet 6 on place 6\nafter any other roll: press inside by 1 unit": (
        "4 5 5",
        {"place 6": 12},
    ),
    "before each roll if stake on field is 0: bet 5 on field\nwhen field wins: parlay": (
        "3 2 5",
        {"field": 30},
    ),
    "before each roll if point is on: bet 5 on field\notherwise: bet 5 on pass": ("7", {"pass": 5}),
    "before each roll:\n if point is on:\n  bet 5 on field\n  if total is 9:\n   bet 1 on yo"
    "\n  end\n otherwise:\n  bet 5 on pass\n end\n bet 1 on aces": (
        "4 9 5",
        {"pass": 5, "field": 5, "two": 1, "eleven": 1},
    ),
    "before each roll if staked this shooter is under 15: bet 5 on field": ("5 6 8 6", {}),
    "before each roll: bet 5 + lost this shooter + won this shooter on field": ("5 6 3 7 5 6", {"field": 10}),
    "remember ladder = empty list\nafter each roll: add total to ladder"
    "\nbefore each roll: bet 5 + last of ladder * length of ladder on field": (
        "4 9 5",
        {"field": 23},
    ),
}


@pytest.mark.parametrize("source", SOURCES)
def test_the_bets_at_the_last_roll(source):
    rolls, bets = SOURCES[source]
    stakes = playback(source, rolls).frames[-1].bets.stakes
    assert {name: cents // 100 for name, cents in stakes.items()} == bets


@pytest.mark.parametrize("source", SOURCES)
def test_each_plays_alike_in_all_three_ways(source):
    system, setup = system_of(source, "x"), setup_of(None, bankroll=200, rolls=4, sessions=4000, seed=1)
    samplers = [Sampler(system.program(setup.rules), setup, size) for size in (0, 10**8)]
    samplers[1].allowance = float("inf")
    lanes, table = (finish(sampler.play(4000, throws_of(1, 0))) for sampler in samplers)
    assert (lanes.net == table.net).all()
    assert (
        abs(finish(solve(system, setup)).means["gain"] - lanes.net.mean()) <= 4 * lanes.net.std() / 4000**0.5
    )


@pytest.mark.parametrize(
    "name",
    sorted({phrase.split()[0] for phrase in SOFT_PHRASES} - {"any", "big", "dont", "hop", "pass", "three"}),
)
def test_a_new_word_still_names_a_variable(name):
    source = f"""remember {name} = 2
        after each roll if 1 is 1 and {name} is 2:
        set {name} to if {name} > 1 and {name} > 0 then {name} + 1 else {name}
        before each roll: bet step {name} of (5, 6, 7) + {name} on field, bet 1 on yo"""
    assert playback(source, "4 4").frames[-1].bets.stakes == {"field": 1000, "eleven": 100}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("before each roll:\n if net > 0:\n  leave", "needs an 'end'"),
        ("before each roll: leave\notherwise: leave", "no 'if' just above"),
        ("before each roll: leave\nend", "no 'if' above"),
        ("before each roll: parlay", "just won"),
        ("remember a = 1\nbefore each roll: add 1 to a", "not a list"),
        ("remember a = empty list\nbefore each roll: bet a on field", "is a list"),
        ("remember a = empty list\nbefore each roll: add 1 to a", "limit is 64"),
        ("before each roll:\n" + "if net > 0:\n" * 900, "nests too deeply"),
    ],
)
def test_faults(source, cause):
    with pytest.raises(InputError, match=cause):
        playback(source, "4 " * 70)


def test_two_systems_share_a_bankroll():
    terms = {"bankroll": 10**5, "rolls": 30, "sessions": 200, "seed": 1}
    both, *apart = core.compare(["pass-odds+field", "pass-odds", "field"], **terms).strategies
    assert both.mean_net == pytest.approx(sum(each.mean_net for each in apart))
    assert (both.system.cautions, list(both.system.settings)) == ((), ["size", "size_2"])
    assert "both set pass:" in find_system("martingale + paroli").cautions[0]


def test_the_editors_warnings():
    source = (
        "remember idle = 0\nbefore each roll: bet $110 each on inside\nwhen field wins: set idle to idle + "
        "1\nbefore each roll: bet 9000 on big 6"
    )
    remarks = finish(review(source, HouseRules()))
    causes = ["never used", "never came into play", "asks for $9,000 on big 6; the maximum is"]
    assert [(remark.line, cause in remark.words) for remark, cause in zip(remarks, causes, strict=True)] == [
        (n, True) for n in (1, 3, 4)
    ]


@pytest.mark.parametrize("id", ["labouchere", "three-point-dolly", "press-and-regress", "paroli"])
@pytest.mark.slow
def test_built_ins_get_no_warning(id):
    assert finish(review(built_in(id).source, HouseRules())) == []
