import random
from collections import Counter
from functools import reduce
from operator import add

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Game, analyze
from core.analysis import charts, report
from core.analysis.bitdice import BitDice, count_planes
from core.analysis.run import batches, simulate
from core.analysis.tally import Tally, play, play_batch
from core.game.dice import ROLLS, WAYS
from core.game.rules import chance_of_winning
from core.stats.estimates import chi_square_tail, student_95, wilson


def chi_square(bars):
    return sum((bar.hits - bar.trials * bar.exact) ** 2 / (bar.trials * bar.exact) for bar in bars)


def test_each_roll_has_seven_patterns_and_four_are_drawn_again():
    assert Counter(BitDice.SLOT_OF.tolist()) == {0: 4} | {total: 7 * ways for total, ways in WAYS.items()}


@pytest.mark.parametrize("words", [1, 3, 48, 50])
def test_sorting_by_bit_planes_equals_looking_each_roll_up(words):
    planes = np.random.SFC64(words).random_raw(8 * words).reshape(8, words)
    patterns = sum(np.unpackbits(plane.view(np.uint8)).astype(int) << bit for bit, plane in enumerate(planes))
    expected = np.bincount(BitDice.SLOT_OF[patterns], minlength=13).tolist()
    assert count_planes(planes, np.empty((11, words), np.uint64)) == expected


@pytest.mark.parametrize("rolls", [1, 63, 24_575, 24_576, 1_000_003])
def test_exactly_as_many_rolls_as_asked(rolls):
    counts = BitDice(1, 0).roll(rolls)
    assert (sum(counts[2:]), counts[:2]) == (rolls, [0, 0])


def test_lockstep_play_equals_plain_games_on_the_same_dice():
    source, games, groups = random.Random(4), [Game() for _ in range(3000)], []

    def roll(count, _point):
        if not groups:
            playing = [game for game in games if not game.over]
            groups.extend(
                filter(None, ([g for g in playing if g.point == p] for p in (None, 4, 5, 6, 8, 9, 10)))
            )
        group = groups.pop(0)
        assert len(group) == count
        totals = Counter(game.roll(*source.choice(ROLLS)).total for game in group)
        return [totals[total] for total in range(13)]

    tally = play(len(games), roll)
    assert tally.wins == sum(game.won for game in games)
    assert tally.lengths == Counter(len(game.rolls) for game in games)
    assert tally.totals == Counter(throw.total for game in games for throw in game.rolls)
    assert tally.decisions == Counter((game.rolls[-1].event, game.rolls[-1].point) for game in games)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_diehard_craps(seed):
    analysis = analyze(200_000, seed)
    assert abs(analysis.wins - 98_585.86) < 3.3 * 223.58
    assert len(charts.lengths(analysis)) == 21
    assert 0.001 < chi_square_tail(chi_square(charts.lengths(analysis)), 20) < 0.999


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
