"""A ladder's money on known rolls, at a $15 table."""

import pytest

from core.planning.ladders import NUMBERS, STEPS, Ladder
from core.strategy.system import system_of
from core.table.house_rules import HouseRules
from tests.helpers import playback


@pytest.mark.parametrize(
    ("ladder", "rolls", "net"),
    [
        # $18 pays 21, $42 pays 49, $66 pays 77, and then $18 is lost on each number.
        (Ladder("6 and 8", 1, ("Power press it", "Half press it", "Regress to one unit")), "4 6 6 6 7", 111),
        # $36 pays 42, $15 pays 21, and nothing is up for the 8 or the 7. The next shooter loses $132.
        (Ladder("Inside", 2, ("Regress to one unit", "Take all down")), "4 6 5 8 7 4 7", -69),
        # 21, then 42, and the same again.
        (Ladder("6 and 8", 1, ("Double it", "Start again")), "4 6 6 6 6", 126),
        # 21, 21, 42 and 63, and then $72 on the 6 and $18 on the 8 are lost.
        (Ladder("6 and 8", 1, ("Collect",), "Press it one unit"), "4 6 6 6 6 7", 57),
        # 21, 42 on the 8, and then $18 is lost on each.
        (Ladder("6 and 8", 1, ("Press all one unit", "Regress to the first bet")), "4 6 8 7", 27),
        (Ladder("6 and 8", 1, ("Collect",), win=40), "4 6 8 7", 42),
    ],
)
def test_the_net_on_known_rolls(ladder, rolls, net):
    assert playback(ladder.source, rolls, rules=HouseRules(minimum=15)).net == net * 100


@pytest.mark.parametrize("numbers", NUMBERS)
def test_every_step_writes_a_system(numbers):
    for step in STEPS:
        assert system_of(Ladder(numbers, 2, (step,), step, 50, 100).source, "x").program(None).bets
