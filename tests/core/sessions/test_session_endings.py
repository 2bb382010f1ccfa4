"""How sessions end: bust, by leaving, or by betting no more, and how long they last."""

import random

import numpy as np
import pytest

from core import InputError, compare, exact, search
from core.comparison.figures import Solved
from core.comparison.run import simulate
from core.report.text import as_text
from core.sessions.exact.effort import Effort
from core.sessions.exact.solver import solve
from core.sessions.last_bet.proof import session_program
from core.sessions.playback import play_back_session
from core.sessions.sampler.sampler import TABLE_BYTES, Sampler
from core.sessions.setup import setup_of
from core.sessions.throws import throws_of
from core.strategy.system import built_in, system_of
from core.table.house_rules import HouseRules
from core.work.jobs import finish

GIVES_UP = "before each roll if point is off and net > -100: bet 1 unit on pass"


def both_ways(system, **terms):
    setup = setup_of(HouseRules(minimum=15), **{"bankroll": 300, "seed": 1} | terms)
    (result,) = finish(simulate([system], setup, 0)).strategies
    return result.sample, Solved(setup, finish(solve(system, setup)))


def played(text, *, ending=True, table_bytes=0, sessions=200, **terms):
    system = system_of(text, "test")
    setup = setup_of(HouseRules(minimum=15), bankroll=300, sessions=sessions, seed=2, **terms)
    program = session_program(system, setup) if ending else system.program(setup.rules)
    sampler = Sampler(program, setup, table_bytes)
    sampler.allowance = float("inf")
    return finish(sampler.play(sessions, throws_of(2, 0)))


@pytest.mark.parametrize("answer", [compare, exact])
def test_the_bust_distribution_is_the_part_of_the_whole_that_went_bust(answer):
    (result,) = answer(["place-6-8"], bankroll=100, minimum=15, rolls=60, seed=1).strategies
    nets, chances = result.best.bust_distribution
    whole = dict(zip(*result.best.distribution, strict=True))
    assert chances.sum() == pytest.approx(result.p_bust, abs=1e-14)
    assert (np.diff(nets) > 0).all()
    assert all(0 < chance <= whole[net] for net, chance in zip(nets, chances, strict=True))
    assert nets.max() >= -8500  # bust with the table minimum in hand, since the 6 takes $18


@pytest.mark.parametrize("answer", [compare, exact])
def test_the_bust_distribution_is_empty_when_no_session_goes_bust(answer):
    (result,) = answer(["field"], rolls=3, sessions=20_000, seed=1).strategies
    assert [len(part) for part in result.best.bust_distribution] == [0, 0]


@pytest.mark.parametrize("sessions", [1, 2, 1000])
@pytest.mark.parametrize(
    "bets", ["before each roll: bet 5 on field", "before each roll if rolls is 0: bet 1 on fire"]
)
def test_sessions_that_all_cost_the_same_have_a_result(bets, sessions):
    sample, solved = both_ways(system_of(bets, "same"), bankroll=5000, unit=15, rolls=40, sessions=sessions)
    value, low, high = sample.figures["house_edge"]
    assert low <= value <= high
    assert value == pytest.approx(solved.figures["house_edge"].value)


def test_an_hour_on_the_field_costs_a_hundred_times_its_edge():
    (result,) = compare("field", hours=1, bankroll=5000, minimum=5, seed=1).strategies
    edge = exact("field", rolls=1).strategies[0].figures["house_edge"].value
    assert result.figures["cost_per_hour"].value == pytest.approx(100 * 500 * edge)


def test_one_shooter_lasts_as_long_as_a_hand():
    _, solved = both_ways(built_in("pass"), bankroll=10_000, shooters=1, sessions=10)
    assert solved.lasting(1).value == 1
    assert solved.lasting(2).value == pytest.approx(8 / 9)
    # The record hand, of 154 rolls or more, comes once in 5.59 billion.
    assert solved.lasting(153).value == pytest.approx(1 / 5.59e9, rel=0.01)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        (built_in("pass-odds").source, {"stop_win": 60, "stop_loss": 120}),
        (built_in("dont-pass").source, {"shooters": 4}),
        (built_in("place-6-8").source, {"bankroll": 100, "goal": 200}),
        ("before each roll: bet 1 unit on field\nafter each roll if net > 40: leave", {}),
        (GIVES_UP, {}),
    ],
)
def test_sampled_and_exact_agree_on_who_is_still_playing(text, terms):
    sample, solved = both_ways(system_of(text, "test"), rolls=60, **terms)
    for rolls in range(61):
        value, low, high = sample.lasting(rolls)
        assert abs(value - solved.lasting(rolls).value) <= high - low
    assert solved.lasting(60).value < 0.95 - solved.figures["p_bust"].value


def test_a_session_that_plays_to_the_end_has_lasted():
    for answer in both_ways(built_in("pass-odds"), rolls=50):
        assert answer.lasting(50).value == pytest.approx(1 - answer.figures["p_bust"].value)


@pytest.mark.slow
def test_a_search_for_survival_counts_leaving_and_tells_the_time_played():
    found = search("survival", "pass", vary=["stop-win=15..315:300"], minimum=15, hours=1)
    best, worst = found.ranked
    assert (best["settings"], worst["settings"]) == ({"stop-win": 315}, {"stop-win": 15})
    assert best["value"] > 0.99 > 0.25 > worst["value"]
    assert best["mean_hours"] == best["mean_rolls"] / 100 == pytest.approx(1, abs=0.001)
    words = " ".join(as_text(found.report()).split())
    assert "still playing after 1 hour" in words
    assert "It plays for 1 hour on average" in words


def test_a_session_that_will_bet_no_more_ends_and_says_so():
    system = system_of(GIVES_UP, "gives up")
    sample, solved = both_ways(system, goal=600, sessions=2000)
    odds = 251 / 244  # a gambler's ruin, with 7 bets to lose and 20 to win
    gives_up = 1 - (odds**7 - 1) / (odds**27 - 1)
    assert solved.figures["p_bets_no_more"].value == pytest.approx(gives_up)
    assert sample.figures["p_bets_no_more"].value == pytest.approx(gives_up, abs=0.03)
    playback = finish(play_back_session(system, sample.setup, sample.landmarks()["Worst"]))
    assert (playback.net, playback.ending) == (-10_500, "It ended, because its rules would never bet again.")


def test_the_result_says_that_sessions_bet_no_more(tmp_path):
    (path := tmp_path / "gives-up.craps").write_text(GIVES_UP)
    (result,) = exact(path, goal=600, minimum=15).as_json()["strategies"]
    assert "81 times in 100, it stops betting before the session is over." in result["summary"]
    assert result["p_bets_no_more"] == pytest.approx(1 - result["p_goal"])


@pytest.mark.parametrize(
    "text",
    [
        "before each roll if rolls < 5: bet 1 unit on field",
        "before each roll if shooters in (1, 2): bet 1 unit on pass, bet max odds on pass",
        "before each roll: bet (if rolls < 5 then 15 else 14) on field",
        "remember n = 0\nafter each roll: set n to n + 1\nbefore each roll if n < 5: bet 1 unit on field",
        "remember out = 0\nwhen field loses: set out to 1\nbefore each roll if out is 0: bet 1 unit on field",
        "remember left = list of (1, 2)\nwhen field loses: remove last of left\n"
        "before each roll if length of left > 0: bet 1 unit on field",
    ],
)
def test_every_kind_of_last_bet_ends_the_session(text):
    outcomes = played(text, goal=6000)
    assert outcomes.bets_no_more.all()
    assert outcomes.rolls.max() < 150


@pytest.mark.parametrize(
    "text",
    [
        built_in("five-count").source,
        "before each roll if rolls > 50: bet 1 unit on field",
        "before each roll if rolls mod 40 is 39: bet 1 unit on field",
        "before each roll if shooters >= 3: bet 1 unit on pass",
        "remember n = 0\nafter each roll: set n to if total is 7 then 0 else n + 1\n"
        "before each roll if n >= 7: bet 1 unit on field",
        "remember out = 0, reset each shooter\nwhen field loses: set out to 1\n"
        "before each roll if out is 0: bet 1 unit on field",
        "before each roll if lost this shooter < 20: bet 1 unit on field",
    ],
)
def test_a_system_that_is_only_waiting_plays_on(text):
    outcomes = played(text, rolls=80)
    assert not outcomes.bets_no_more.any()
    assert (outcomes.rolls == played(text, ending=False, rolls=80).rolls).all()


CONDITIONS = (
    *("net > -40", "rail / 20 >= 14", "rolls < 9", "rolls > 20", "shooters is 2", "not (a > 2)", "a * b > 3"),
    *("a - b is not 0", "total is 7", "point is on", "a mod 3 is 1", "b in (2, 5)", "max(a, b) <= 1"),
    *("length of c is 1", "d at 6 > 1", "-a < -4 or net > 10", "10 / (a + 1) < 3"),
)
TRIGGERS = ("after each roll", "after a seven-out", "before each roll", "when field loses", "after craps")
CHANGES = (
    "set a to a + 1",
    "set b to b - 1",
    "set b to a",
    "set a to 0",
    "remove last of c",
    "set d at 6 to a",
)
AMOUNTS = ("1 unit", "a units", "rail / 20", "13 + a", "step a of (0, 15)")


def generated(seed):
    pick = random.Random(seed).choice
    lines = [f"remember a = 0{pick(('', ', reset each point'))}", "remember b = 2"]
    lines += ["remember c = list of (1, 2)", "remember d = 0 for each number"]
    lines += [f"{pick(TRIGGERS)} if {pick(CONDITIONS)}: {pick(CHANGES)}" for _ in range(2)]
    lines.append(f"{pick(TRIGGERS)}: {pick(CHANGES)}")
    bet = f"bet {pick(AMOUNTS)} on {pick(('field', 'pass', 'place 6', 'hard 8'))}"
    return "\n".join([*lines, f"before each roll if ({pick(CONDITIONS)}) and ({pick(CONDITIONS)}): {bet}"])


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_ending_a_session_early_changes_no_cent(seed):
    text = generated(seed)
    plain = played(text, ending=False, rolls=40, sessions=60)
    lanes, table = (played(text, table_bytes=size, rolls=40, sessions=60) for size in (0, TABLE_BYTES))
    for name in ("net", "wagered", "broke", "drawdown", "luck"):
        assert (getattr(lanes, name) == getattr(plain, name)).all(), name
    for name, values in vars(lanes).items():
        assert (getattr(table, name) == values).all(), name


def test_the_solver_gives_up_at_the_same_roll_however_slow_the_machine(monkeypatch):
    def refusal():
        with pytest.raises(InputError, match="the work allowed got only to roll") as refused:
            finish(solve(built_in("pass"), setup_of(None, bankroll=420, goal=840), Effort(steps=10**7)))
        return str(refused.value)

    first, hours = refusal(), iter(range(0, 10**12, 3600))
    with monkeypatch.context() as patch:
        for clock in ("thread_time", "process_time", "monotonic", "perf_counter"):
            patch.setattr(f"time.{clock}", lambda: next(hours))
        assert refusal() == first


@pytest.mark.slow
def test_a_long_walk_to_a_goal_is_within_the_work_allowed():
    (result,) = exact("pass", bankroll=420, goal=840).strategies
    assert result.p_goal == pytest.approx(1 / (1 + (251 / 244) ** 84), abs=1e-9)
