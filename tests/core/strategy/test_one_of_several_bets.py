"""A 'when' rule that joins its bets with 'or' runs once on a roll."""

import pytest

import core
from tests.helpers import playback

# The stake on hard 4 is one dollar more than the number of times that the rule has run.
COUNTING = """remember runs = 0
when {trigger}: set runs to runs + 1
before each roll if the point is on: bet $30 on place 5, 6, 8 and 9, bet $5 on field
before each roll: bet runs + 1 on hard 4
"""


@pytest.mark.parametrize(
    ("trigger", "rolls", "runs"),
    [
        ("place 6 or place 8 wins", "10 6 8 5 7", 2),
        ("place 6 or 8 wins", "10 6 8 5 7", 2),
        ("the place six or the place eight bet wins", "10 6 8 5 7", 2),
        ("place 6 or place 8 loses", "10 6 7 10 7", 2),
        ("place 5 or place 6 or place 8 wins", "10 6 8 5 9", 3),
        ("place 5, place 6 or place 8 loses", "10 7", 1),
        ("place 5, 6, or 8 loses", "10 7", 1),
        ("place 6 and 8 or field loses", "10 7", 1),
        ("place 9 or the field wins", "10 9 3 6", 2),
        ("inside or place 6 wins", "10 6", 1),
        ("place 6 or 8 except 6 wins", "10 8 6", 1),
        ("place 6 or 8 loses if its number is 6", "10 7", 1),
        ("place 6 or 8 loses if its number is 8", "10 7", 1),
        # Without 'or', a rule runs for each bet.
        ("place 6 and place 8 lose", "10 7", 2),
        ("place 5, place 6, place 8 loses", "10 7", 3),
        ("inside loses", "10 7", 4),
    ],
)
def test_how_often_the_rule_runs(trigger, rolls, runs):
    frames = playback(COUNTING.format(trigger=trigger), f"{rolls} 3").frames
    assert frames[-1].bets.stakes["hard 4"] == 100 * (runs + 1)


def test_a_bare_press_raises_the_bet_that_won():
    source = """before each roll if rolls is 1: bet $6 on place 6 and 8
    when place 6 or place 8 wins: press"""
    assert playback(source, "4 8 3").frames[-1].bets.stakes == {"place 6": 600, "place 8": 1200}


def test_many_sessions_at_once_each_count_one_loss(tmp_path):
    def mean_net(trigger):
        source = f"""remember losses = 0
        before each roll if the point is on: bet $6 on place 6 and 8
        when {trigger}: set losses to losses + 1
        after each roll if losses is at least 2: leave"""
        path = tmp_path / "losses.craps"
        path.write_text(source)
        result = core.compare([path], minimum=5, rolls=40, sessions=200, seed=1, workers=1)
        return result.strategies[0].mean_net

    assert mean_net("place 6 or 8 loses") == mean_net("place 6 loses") != mean_net("place 6 and 8 lose")
