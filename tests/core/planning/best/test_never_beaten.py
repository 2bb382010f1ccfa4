"""No simpler play beats the plan, and easier terms never cost it more than half a point."""

import random

import pytest

import core
from core.planning.familiar import familiar_chances
from core.work.jobs import finish

HALF_A_POINT = 0.005
LINE_SYSTEMS = {"Pass line", "Don't pass", "Pass with odds", "Martingale"}
RULES = [
    {},
    {},
    {"odds": 0},
    {"odds": 1},
    {"odds": 2, "bar": 2},
    {"odds": 10, "maximum": 500},
    {"odds": 100},
    {"crapless": True},
    {"rounding": "cent"},
]
DICE = [None, None, None, core.Dice.sevens(6.5), core.Dice.sevens(5.5), core.Dice.faces("1,1,1,1,1,2")]


def terms_for(seed):
    """Ordinary terms for an even seed, and large ones for an odd seed."""
    draw = random.Random(seed)
    minimum = draw.choice([1, 3, 5, 5, 10, 15, 25, 100])
    bankroll = draw.randint(minimum, 40 * minimum) + seed % 2 * draw.randint(2_000, 45_000)
    rolls = draw.choice([None, None, 20, 60, 100])
    more = draw.choice([draw.randint(2, 10 * minimum), draw.randint(2, bankroll + 2)])
    if rolls and draw.random() < 0.3:
        more = -min(more, bankroll - 2)
    return {
        "bankroll": bankroll,
        "goal": bankroll + more,
        "rolls": rolls,
        "side": "pass",
        "most": draw.choice([None, minimum, 2 * minimum + 1, 5 * minimum]),
        "minimum": minimum,
        "rules": draw.choice(RULES),
        "dice": draw.choice(DICE),
    }


def easier(terms):
    """The same terms with more money, a lower goal, a looser cap, or a free choice of side."""
    gap = terms["goal"] - terms["bankroll"]
    some = max(1, abs(gap) // 20)
    yield {"bankroll": terms["bankroll"] + some}
    yield {"goal": max(1, terms["goal"] - some)}
    yield {"side": "either"}
    if terms["most"]:
        yield {"most": terms["most"] + 1}
        yield {"most": None}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_easier_terms_never_cost_half_a_point(seed):
    terms = terms_for(seed)
    plan = core.plan(**terms)
    assert plan.chance >= plan.rule.chance
    assert plan.chance >= core.plan(**terms | {"most": terms["minimum"]}).chance - 1e-12
    assert plan.bound is None or plan.chance <= plan.bound
    for change in easier(terms):
        assert core.plan(**terms | change).chance > plan.chance - HALF_A_POINT, change


@pytest.mark.slow
@pytest.mark.parametrize(
    ("terms", "simple_play"),
    [
        ({"bankroll": 25_000, "goal": 24_900, "rolls": 100, "most": 25}, 0.99995),
        ({"bankroll": 300, "goal": 8_000, "dice": core.Dice.sevens(6.5)}, 0.66),
        ({"bankroll": 29, "goal": 40, "rolls": 20, "minimum": 15}, 0.354),
        ({"bankroll": 22_000, "goal": 22_050, "rolls": 100, "most": 25}, 0.885),
    ],
)
def test_the_known_simple_plays_do_not_beat_it(terms, simple_play):
    plan = core.plan(**terms)
    assert plan.chance >= simple_play
    assert plan.best.moves.stakes.min() == 100 * plan.aim.rules.minimum


@pytest.mark.slow
@pytest.mark.parametrize(
    "terms",
    [
        {"bankroll": 100, "goal": None, "rolls": 60, "minimum": 15},
        {"bankroll": 75, "goal": 80, "side": "pass", "rules": {"odds": 0}},
        {"bankroll": 100, "goal": 130, "side": "dont", "most": 10, "rolls": 30},
    ],
)
def test_no_line_system_beside_it_beats_it(terms):
    plan = core.plan(**terms)
    beside = finish(familiar_chances(plan.aim))
    line_systems = [chance for name, chance in beside.items() if name in LINE_SYSTEMS]
    assert line_systems and max(line_systems) <= plan.chance + 1e-9


def test_a_line_system_that_breaks_the_players_own_limits_is_not_set_beside_it():
    aim = core.plan(20, 40, side="pass", most=10).aim
    assert LINE_SYSTEMS & set(finish(familiar_chances(aim))) == {"Pass line", "Pass with odds"}
