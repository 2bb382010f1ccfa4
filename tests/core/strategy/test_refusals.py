"""A line that the house refuses is named with the reason, and lack of money goes unmentioned."""

import pytest

import core
from core.planning.playing.system import system_for
from core.sessions.playback_steps import outcome
from core.sessions.sampler.sampler import Sampler
from core.sessions.setup import setup_of
from core.sessions.throws import throws_of
from core.strategy.finding import find_system
from core.strategy.system import BUILT_IN, system_of
from core.work.jobs import finish
from tests.helpers import playback

RULES = core.HouseRules(minimum=15)


def refusals(system, *, seed=0, table_bytes=0, bankroll=300):
    setup = setup_of(RULES, bankroll=bankroll, rolls=100, sessions=200, seed=seed)
    program = system.program(setup.rules)
    finish(Sampler(program, setup, table_bytes).play(200, throws_of(seed, 0)))
    return program.refusals()


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ("bet 10 each on across", "for $10 on the 4; the minimum is $15"),
        ("bet total on field", "for too little on field; the minimum is $15"),
        ("bet 9000 + total on field", "for too much on field; the maximum is $5,000"),
        ("bet 15 on come", "for $15 on come; a come bet is made only with a point on"),
        ("if point is on: bet 30 on pass odds", "for $30 on pass odds; odds need a pass bet"),
        (
            "bet 15 on pass, if point is on: bet 100 on pass odds",
            "for $100 on pass odds; the table takes 3-4-5x odds",
        ),
        (
            "bet 15 on pass, if point is on: take down pass",
            "to take down pass; with a point on, the pass bet is a contract",
        ),
        (
            "bet 30 on place the point",
            "for a place bet that does not exist; its number is not one that can be bet",
        ),
    ],
)
def test_a_line_has_one_sentence_whatever_the_dice(actions, words):
    system = system_of(f"\nbefore each roll: {actions}", "test")
    for seed, table_bytes in ((0, 0), (1, 10**7)):
        found = refusals(system, seed=seed, table_bytes=table_bytes, bankroll=100_000)
        assert found == (f"Line 2 asks {words}.",)


@pytest.mark.parametrize("id", [*BUILT_IN, "pass-odds+field"])
@pytest.mark.slow
def test_running_out_of_money_is_no_refusal(id):
    assert refusals(find_system(id), table_bytes=10**7) == ()


def test_betting_the_last_dollars_is_no_refusal():
    assert refusals(system_of("before each roll: bet min(rail, 70) on field", "test")) == ()


def test_a_plan_on_its_own_terms_has_none():
    assert refusals(system_for(core.plan(300, 360, minimum=15).best)) == ()


def test_a_watched_session_names_the_line():
    night = playback("before each roll: bet 10 on place 4", "5 6", rules=RULES)
    assert outcome(night).endswith(". Line 1 asks for $10 on the 4; the minimum is $15.")
    assert outcome(playback("martingale", "2 2 2", bankroll=50, rules=RULES)) == "It went bust. Net −$45."


@pytest.mark.slow
def test_a_comparison_tells_only_the_refusals_that_a_session_can_meet(tmp_path):
    rules = {"minimum": 10, "maximum": 500, "odds": 2}
    terms = {"rules": rules, "bankroll": 437, "rolls": 250, "seed": 159590893}
    too_little = tmp_path / "low.craps"
    too_little.write_text("before each roll: bet 5 on field")
    dolly, low = core.compare(["three-point-dolly", too_little], **terms).strategies
    assert dolly.best.refusals == ()
    assert low.best.refusals == ("Line 1 asks for $5 on field; the minimum is $10.",)
