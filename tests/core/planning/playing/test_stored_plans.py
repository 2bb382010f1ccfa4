"""A plan that was stored as text opens as the same moves, and a damaged one is refused."""

import pytest

import core
from core.planning.best.goal.system import plan_system, system_for
from core.planning.best.goal.text import PlanMove
from core.text.errors import InputError

STORED = """# The best line bet and odds for each amount of money: an example.
# Leave with $200.5. Odds are for the points 4, 5, 6, 8, 9, 10.
with $10: pass 10, odds 0 0 0 0 0 0
with $100.25: dont pass 10, odds 30 40 50 50 40 30"""


def test_stored_text_is_read_in_cents():
    system = plan_system(STORED)
    assert system.source == STORED
    assert system.moves.goal == 20_050
    assert system.moves.moves[1] == PlanMove(10_025, "dont pass", 1000, (3000, 4000, 5000, 5000, 4000, 3000))


@pytest.mark.parametrize(("bankroll", "goal", "minimum"), [(300, 360, 15), (20, 47, 5)])
def test_a_plan_opens_as_it_was_stored(bankroll, goal, minimum):
    system = system_for(core.plan(bankroll, goal, minimum=minimum))
    assert plan_system(system.source) == system


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("9, 10", "9, 99", 2),
        ("pass 10, odds 0", "field 10, odds 0", 3),
        (" 40 30", "", 4),
        ("100.25", "5", 4),
    ],
)
def test_a_damaged_line_is_refused_by_its_number(old, new, line):
    with pytest.raises(InputError, match=f"Line {line} cannot be read"):
        plan_system(STORED.replace(old, new))
