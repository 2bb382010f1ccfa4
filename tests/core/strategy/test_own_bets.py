"""Systems that are played together keep to their own bets."""

import pytest

from core.strategy.combine import combined
from core.strategy.system import system_of
from tests.helpers import playback

OTHER = "after a point is set: bet 30 on place 6, bet 20 on place 9, bet 5 on hard 8"


@pytest.mark.parametrize(
    "rule",
    [
        "after any other roll: take down everything",
        "after any other roll: take down everything except 4",
        "after any other roll: take down inside",
        "after any other roll: take down place bets and hardways",
        "after any other roll: for each n in across: take down place n",
        "after any other roll: call everything off",
        "after any other roll: press everything",
        "after any other roll: press inside by 20 in all",
        "when everything wins: press",
        "when inside wins: press",
        "after any other roll if count of everything is 1: press place 5",
    ],
)
def test_together_they_net_what_they_net_apart(rule):
    systems = [system_of(f"after a point is set: bet 25 on place 5\n{rule}", "a"), system_of(OTHER, 'b "2"')]
    rolls = "4 3 6 5 9 6 5 7"
    apart = sum(playback(system.source, rolls).net for system in systems)
    assert playback(combined(systems).source, rolls).net == apart
    assert playback(combined(systems[::-1]).source, rolls).net == apart


def test_a_bet_that_has_travelled_is_still_its_systems():
    source = "after a point is set: bet 20 on don't come\nafter each roll if total is 3: take down everything"
    both = combined([system_of(source, "a"), system_of(OTHER, "b")])
    assert set(playback(both.source, "4 5 3 2").frames[-1].bets.stakes) == {"place 6", "place 9", "hard 8"}


def test_a_system_may_still_answer_anothers_bet():
    both = combined([system_of("when inside wins: bet 25 on field", "a"), system_of(OTHER, "b")])
    assert playback(both.source, "4 6 2").frames[-1].bets.stakes["field"] == 2500
