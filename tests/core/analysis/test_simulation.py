import random
from fractions import Fraction
from functools import reduce
from operator import add

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Dice, analyze
from core.analysis import charts, report, theory
from core.analysis.lessons import derivation
from core.analysis.result import Analysis
from core.analysis.simulator.batch import play_batch
from core.analysis.simulator.draws import Draws
from core.analysis.simulator.run import batches, simulate
from core.analysis.tally import Tally
from core.game.dice import FAIR
from core.game.game_rules import CRAPLESS, USUAL, game_rules_of
from core.game.rules import chance_of_winning
from core.stats.binomial import p_value
from core.stats.estimates import chi_square_tail, student_95, wilson

GAMES = {
    "usual": (FAIR, USUAL),
    "crapless": (FAIR, CRAPLESS),
    "few sevens": (Dice.sevens(6.5), USUAL),
    "loaded with a point on": (Dice.sevens("7.123456789", point_only=True), USUAL),
    "only sevens with a point on": (Dice.sevens(1, point_only=True), USUAL),
    "a face missing": (Dice.faces([1, 0, 2, 3, 1, 1]), USUAL),
    "always twelve": (Dice.faces([0, 0, 0, 0, 0, 1]), USUAL),
    "chances that end in binary": (FAIR, game_rules_of(sides=4, out=7)),
    "two sides": (FAIR, game_rules_of(sides=2, wins_on=[], loses_on=[3], out=3)),
    "twenty sides": (FAIR, game_rules_of(sides=20, out=2)),
}
# The textbooks' chances of a win and of a loss on a roll.
ON_ROLL = {
    1: (2 / 9, 1 / 9),
    2: (0.077160494, 1 / 9),
    3: (0.055041152, 0.079732510),
    20: (203302e-9, 327774e-9),
}


def chi_square(bars):
    return sum((bar.hits - bar.trials * bar.exact) ** 2 / (bar.trials * bar.exact) for bar in bars)


@pytest.fixture
def without_luck(monkeypatch):
    """Play a vast batch in which just half of any bits are ones, so that every count is its exact share."""
    source = random.Random(0)
    monkeypatch.setattr(Draws, "ones", lambda _, bits: (bits + source.getrandbits(1)) // 2)
    return lambda dice, game: Analysis(0, 2**52, play_batch(0, 0, 2**52, dice, game), (), dice, game)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_without_luck_every_count_is_its_exact_share(name, without_luck):
    run = without_luck(*GAMES[name])
    bars = [*charts.totals(run.totals, run.dice, run.game), *charts.lengths(run), *charts.decisions(run)]
    assert [bar.hits / bar.trials for bar in bars] == pytest.approx([bar.exact for bar in bars], abs=1e-12)
    for length in derivation.lengths(run, 20):
        if length.name.isdigit():
            won = run.tally.wins_by_length[int(length.name)]
            assert won / run.games == pytest.approx(length.wins, abs=1e-12)


def mean_rolls(by_length, outcome):
    counts = {rolls: outcomes[outcome] for rolls, outcomes in by_length.items()}
    return sum(rolls * count for rolls, count in counts.items()) / sum(counts.values())


def test_without_luck_wins_and_losses_by_length_are_the_textbooks(without_luck):
    run = without_luck(FAIR, USUAL)
    by_length = run.outcomes_by_length
    for roll, chances in ON_ROLL.items():
        assert [count / run.games for count in by_length[roll]] == pytest.approx(chances, abs=1e-9)
    assert mean_rolls(by_length, 0) == pytest.approx(Fraction(9858, 3355), abs=1e-9)
    assert mean_rolls(by_length, 1) == pytest.approx(Fraction(52473, 13805), abs=1e-9)
    assert run.lengths[1] == max(run.lengths.values())
    assert run.lengths[1] < run.games / 2 < run.lengths[1] + run.lengths[2]


def test_a_real_run_wins_and_loses_on_each_roll_as_the_textbooks_say():
    run = analyze(10**7, 3)
    for roll, chances in ON_ROLL.items():
        for count, chance in zip(run.outcomes_by_length[roll], chances, strict=True):
            assert p_value(count, run.games, chance) > 0.001


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("games", [1, 64, 65, 100_000])
def test_the_counts_of_any_game_agree_with_each_other_and_with_theory(name, games):
    dice, game = GAMES[name]
    tally = play_batch(5, 0, games, dice, game)
    assert tally.games == tally.decisions.total() == games
    assert tally.totals.total() == sum(rolls * count for rolls, count in tally.lengths.items())
    assert tally.wins_by_length.total() == tally.wins and tally.wins_by_length <= tally.lengths
    assert p_value(tally.wins, games, float(chance_of_winning(None, dice, game))) > 1e-4
    for total, share in theory.shares_of_totals(dice, game).items():
        assert p_value(tally.totals[total], tally.totals.total(), float(share)) > 1e-5


@pytest.mark.parametrize("bits", [1, 63, 64, 65, 4000, 65_535, 65_536, 1_000_003])
def test_the_ones_among_any_number_of_bits_vary_as_independent_coins_do(bits):
    draws = Draws(1, 0)
    gaps = np.array([draws.ones(bits) - bits / 2 for _ in range(2000)]) / (bits / 4) ** 0.5
    assert abs(gaps.mean()) < 0.09
    assert abs(gaps.var() - 1) < 0.13
    assert abs((gaps[1:] * gaps[:-1]).mean()) < 0.09


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_diehard_craps(seed):
    analysis = analyze(200_000, seed)
    assert abs(analysis.wins - 98_585.86) < 3.3 * 223.58
    assert len(charts.lengths(analysis)) == 21
    assert 0.001 < chi_square_tail(chi_square(charts.lengths(analysis)), 20) < 0.999


@pytest.mark.slow
def test_a_long_run_agrees_with_theory_and_with_any_number_of_workers():
    one, three = (analyze("45M", 7, workers=workers) for workers in (1, 3))
    assert one == three
    assert one.tally == reduce(add, (play_batch(7, n, size) for n, size in enumerate(batches(45_000_000))))
    assert chi_square(charts.totals(one.totals)) < 29.6  # 99.9%, 10 degrees
    assert chi_square(charts.decisions(one)) < 34.5  # 99.9%, 13 degrees


@given(st.lists(st.integers(1, 500), min_size=1, max_size=5), st.randoms())
@settings(max_examples=25)
def test_tallies_merge_in_any_order(sizes, source):
    tallies = [play_batch(0, batch, size) for batch, size in enumerate(sizes)]
    merged = reduce(add, tallies, Tally())
    assert merged == reduce(add, source.sample(tallies, len(tallies)))
    assert merged.games == merged.decisions.total() == sum(sizes)
    assert merged.totals.total() == sum(rolls * count for rolls, count in merged.lengths.items())


def test_a_stopped_run_is_whole_and_says_so():
    steps = simulate(10**7, 5, 1)
    partial = next(step for step in steps if step.games > 1000)
    steps.close()
    assert partial.stopped
    assert partial.tally == analyze(partial.games, 5).tally
    assert report.heading(partial).startswith("Stopped after")


def test_the_trace_is_detailed_from_the_first_game():
    games = charts.convergence(analyze(100_000, 1)).games
    assert (games[:4], games[-1]) == ([1, 2, 3, 4], 100_000)


def test_intervals_and_tails():
    assert wilson(0, 1) == pytest.approx((0, 0, 0.7935), abs=1e-4)
    assert wilson(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe 1998
    assert [student_95(n) for n in (1, 2, 5, 30)] == pytest.approx([12.706, 4.303, 2.571, 2.042], abs=2e-3)
    assert chi_square_tail(18.307, 10) == pytest.approx(0.05, abs=1e-5)


def test_the_interval_covers_the_truth_at_small_counts():
    runs = [analyze(10, seed) for seed in range(200)]
    assert sum(run.share.low <= chance_of_winning() <= run.share.high for run in runs) >= 185


def test_the_verdict_tells_ordinary_from_unusual():
    runs = sorted((analyze(20, seed) for seed in range(150)), key=lambda run: abs(run.wins - 10))
    assert "as close" in report.verdict(runs[0])
    assert "unusual" in report.verdict(runs[-1])
