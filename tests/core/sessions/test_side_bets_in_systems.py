"""Systems can make the side bets that a table offers, and sampled results agree with exact ones."""

import pytest

import core
from core.table.side_bets.definitions import SIDE_BETS

RULES = {"side_bets": tuple(SIDE_BETS), "fire_pays": "6/29/149/299"}
SESSIONS = 20_000


def system_file(tmp_path, bet):
    path = tmp_path / "side.craps"
    path.write_text(f"before each roll: bet 5 on {bet}\n")
    return str(path)


@pytest.mark.parametrize("bet", ["repeater 2 and 11", "ride the line", "low dice", "high dice", "fire"])
def test_sampled_and_exact_agree(tmp_path, bet):
    path = system_file(tmp_path, bet)
    terms = {"rules": RULES, "bankroll": 200, "rolls": 12, "workers": 1}
    (exact,) = core.exact(path, **terms).strategies
    (sampled,) = core.compare(path, seed=2, sessions=SESSIONS, **terms).strategies
    error = (exact.p_ahead * (1 - exact.p_ahead) / SESSIONS) ** 0.5
    assert exact.p_ahead > 0.01
    assert sampled.p_ahead == pytest.approx(exact.p_ahead, abs=4 * error)


def test_a_side_bet_that_is_not_offered_is_refused(tmp_path):
    with pytest.raises(core.InputError, match="does not offer the low dice bet"):
        core.exact(system_file(tmp_path, "low dice"), workers=1)
