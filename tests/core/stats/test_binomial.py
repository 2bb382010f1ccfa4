import math
from fractions import Fraction

import pytest

from core.stats.binomial import chance_of_at_most, likely_counts, p_value

PASS = 244 / 495


@pytest.mark.parametrize(
    ("wins", "games", "chance", "expected"),
    [(5100, 10_000, PASS, 0.000648257), (60, 100, PASS, 0.035507844), (9, 10, 0.5, 22 / 1024)],
)
def test_known_p_values(wins, games, chance, expected):
    assert p_value(wins, games, chance) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("chance", [Fraction(244, 495), Fraction(1, 2), Fraction(1, 6), Fraction(1, 400)])
@pytest.mark.parametrize("games", [1, 7, 150])
def test_every_count_agrees_with_a_sum_of_fractions(games, chance):
    exact = [math.comb(games, k) * chance**k * (1 - chance) ** (games - k) for k in range(games + 1)]
    exact = [float(each) for each in exact]
    for wins, own in enumerate(exact):
        no_likelier = sum(each for each in exact if each <= own)
        assert p_value(wins, games, float(chance)) == pytest.approx(no_likelier, rel=1e-9, abs=1e-290)
        assert chance_of_at_most(wins, games, float(chance)) == pytest.approx(sum(exact[: wins + 1]))


@pytest.mark.parametrize("games", [10**9, 10**9 + 1, 10**12])
def test_a_long_run_two_deviations_off_has_the_normal_tail(games):
    wins = round(games * PASS + 2 * math.sqrt(games * PASS * (1 - PASS)))
    assert p_value(wins, games, PASS) == pytest.approx(0.0455003, abs=1e-5)


def test_a_long_run_of_a_game_that_is_hardly_ever_won_has_poissons_tail():
    under_five = sum(2**k / math.factorial(k) for k in range(5)) / math.e**2
    assert p_value(5, 10**12, 2e-12) == pytest.approx(1 - under_five)


@pytest.mark.parametrize("games", [10, 10**12])
def test_a_sure_result_allows_one_count(games):
    assert [p_value(wins, games, 1) for wins in (games, games - 1)] == [1, 0]


def test_the_likely_counts():
    assert likely_counts(100, 0.5) == (40, 60)
