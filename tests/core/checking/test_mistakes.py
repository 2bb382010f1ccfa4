"""The usual mistakes are solved exactly, and a count of wins is matched with them."""

from fractions import Fraction

import pytest

from core.checking.claims import Claim
from core.checking.mistakes import mistakes_of
from core.checking.win_count import Count
from core.game.game_rules import USUAL, GameRules

TWO_ROLLS = Fraction(2, 9) + sum(
    2 * c * c / (1 - (1 - c) * 5 / 6) for c in (Fraction(n, 36) for n in (3, 4, 5))
)


def claim_on(wins, games, game=USUAL):
    return Claim(Count.exactly(wins, games), game)


@pytest.mark.parametrize(
    ("start", "share"),
    [
        ("One die from 2 to 12", Fraction(5, 11)),
        ("One number from 2 to 11", Fraction(1, 2)),
        ("Each die runs from 1 to 7", Fraction(245821, 490490)),
        ("Each roll that decides nothing", pytest.approx(0.47880, abs=5e-6)),
        ("The 7 counts a loss", Fraction(4, 9)),
        ("One roll is compared", TWO_ROLLS),
        ("A point is never won", Fraction(2, 9)),
        ("Wins and losses", Fraction(251, 495)),
    ],
)
def test_the_share_that_a_mistake_wins(start, share):
    assert [each.share for each in mistakes_of(USUAL) if each.name.startswith(start)] == [share]


@pytest.mark.parametrize("game", [USUAL, GameRules(8, (9, 15), (2, 3, 16), 9), GameRules(2, (3,), (), 3)])
@pytest.mark.slow
def test_each_mistake_fits_its_own_count(game):
    for name, share in mistakes_of(game):
        assert name in [suspect.mistake for suspect in claim_on(round(share * 10**7), 10**7, game).suspects]


def test_the_printout_is_asked_for_when_a_count_settles_nothing():
    assert "printout" in claim_on(49, 100).reason
    assert "None of the usual mistakes" in claim_on(9000, 10_000).reason
    assert "printout" not in claim_on(4_929_293, 10**7).reason


def test_the_games_needed_do_tell_the_candidates_apart():
    claim = claim_on(4500, 10_000)
    games = claim.games_needed
    shares = set(claim.candidates)
    assert len(shares) > 1
    for share in shares:
        assert shares & set(claim_on(round(share * games), games).candidates) == {share}


@pytest.mark.parametrize("games", [1, 7, 100, 20_000])
def test_no_mistake_that_fits_is_passed_over(games):
    for wins in range(0, games + 1, 1 + games // 23):
        count = Count(wins, games, max(0, wins - games // 200), wins)
        for _, share in mistakes_of():
            assert count.p_value(float(share)) <= count.p_value_ceiling(float(share)) + 1e-200
