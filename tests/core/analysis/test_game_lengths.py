"""The figures that textbooks ask for, exactly and in a run."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from statistics import median_low

import pytest

from core import Dice, GameRules, analyze
from core.analysis import theory
from core.analysis.game_lengths import report_of
from core.game.dice import FAIR
from core.game.game_rules import CRAPLESS, USUAL

ALWAYS_WON = GameRules(2, (2, 3, 4), (), 3)
TERMS = [
    (FAIR, USUAL),
    (FAIR, CRAPLESS),
    (FAIR, GameRules(8, (9, 15), (2, 3, 16), 9)),
    (FAIR, GameRules(6, (), (2,), 2)),
    (Dice.sevens(8, point_only=True), USUAL),
    (Dice.faces([3, 1, 0, 1, 1, 2]), USUAL),
]


def test_the_usual_game_has_the_figures_of_the_textbooks():
    rows = theory.outcomes_by_length(20)
    assert rows[0] == (Fraction(2, 9), Fraction(1, 9))
    assert rows[1] == pytest.approx((0.077160494, 1 / 9), abs=5e-10)
    assert rows[2] == pytest.approx((0.055041152, 0.079732510), abs=5e-10)
    assert rows[19] == pytest.approx((0.000203302, 0.000327774), abs=5e-10)
    assert [sum(column) for column in zip(*rows, strict=True)] == [Fraction(244, 495), Fraction(251, 495)]
    assert theory.mean_rolls_when(won=True) == Fraction(9858, 3355)
    assert theory.mean_rolls_when(won=False) == Fraction(52473, 13805)
    assert (theory.median_rolls(), theory.commonest_rolls()) == (2, 1)


def walked(dice, game):
    """The chances of a win and of a loss on each roll, by following every total until little is left."""
    chances = {
        point: [(total, float(game.chance(total, point, dice))) for total in game.totals]
        for point in (None, *game.points)
    }
    playing, won, lost = {None: 1.0}, Counter(), Counter()
    for roll in range(1, 400):
        before, playing = playing, defaultdict(float)
        for point, reached in before.items():
            for total, chance in chances[point]:
                event = game.event_of(point, total)
                if event.decides:
                    (won if event.wins else lost)[roll] += reached * chance
                else:
                    playing[game.point_after(point, total)] += reached * chance
    return won, lost


@pytest.mark.parametrize(("dice", "game"), TERMS)
def test_any_game_and_dice_agree_with_a_walk_through_every_roll(dice, game):
    won, lost = walked(dice, game)
    columns = zip(*theory.outcomes_by_length(20, dice, game), strict=True)
    for is_win, chances, column in zip((True, False), (won, lost), columns, strict=True):
        assert column == pytest.approx(theory.pooled_counts(chances, 20), abs=1e-8)
        mean = sum(roll * chance for roll, chance in chances.items()) / chances.total()
        assert theory.mean_rolls_when(won=is_win, dice=dice, game=game) == pytest.approx(mean)
    ended, median = won + lost, theory.median_rolls(dice, game)
    assert theory.commonest_rolls(dice, game) == max(ended, key=ended.get)
    assert sum(ended[roll] for roll in range(median)) < 0.5 <= sum(ended[roll] for roll in range(median + 1))


@pytest.mark.parametrize(("dice", "game"), TERMS)
def test_a_run_gives_its_own_figures_near_the_exact_ones(dice, game):
    run = analyze(20_000, 1, dice=dice, game=game)
    said = report_of(run)
    assert said.figure("median_rolls").value == median_low(run.tally.lengths.elements())
    assert said.figure("longest_game").value == max(run.lengths)
    won, lost = said.figure("mean_rolls_won"), said.figure("mean_rolls_lost")
    assert won.value * run.wins + lost.value * run.losses == pytest.approx(run.rolls)
    for figure in said.figures[:-1]:
        low, high = figure.interval
        assert abs(figure.value - figure.expected) <= high - low, figure.key
    _, wins, expected_wins, losses, _ = zip(*said.grid("by_roll"), strict=True)
    assert [sum(each.value for each in column) for column in (wins, losses)] == [run.wins, run.losses]
    assert sum(expected_wins) == pytest.approx(run.chance * run.games)


def test_one_game_claims_no_certainty():
    said = report_of(analyze(1, 1, game=ALWAYS_WON))
    assert [(each.words, each.expected_words, each.certainty) for each in said.figures] == [
        ("1.00", "1.00", "too little data"),
        ("no such game", "", ""),
        ("1", "1", "too little data"),
        ("1", "1", "too little data"),
        ("1", "", ""),
    ]


def test_a_run_of_an_earlier_release_says_what_it_lacks():
    said = report_of(replace(analyze(200, 1), seed=None, retired_seed=1))
    assert [figure.key for figure in said.figures] == ["median_rolls", "commonest_rolls", "longest_game"]
    assert not said.grids and "earlier release" in said.notes[0]


def test_the_command_lists_each_roll_when_asked_and_always_in_json(craps):
    plain = craps("analyze 1000 --seed 1")[1]
    assert "Average rolls to win" in plain and "after 20" not in plain
    assert "after 20" in craps("analyze 1000 --seed 1 --lengths")[1]
    document = json.loads(craps("analyze 1000 --seed 1 --runs 2 --json")[1])
    first = document["game_lengths"]["by_roll"][0]
    assert (first["won"], first["lost"], first["expected_won"]) == (203, 133, 2000 / 9)
    assert document["game_lengths"]["longest_game"] == 19 and "runs" in document
