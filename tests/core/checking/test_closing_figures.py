"""The figures that a program prints after its last game."""

import pytest

from core.checking.referee.ruling import referee
from core.checking.rulings import Ruling
from tests.core.checking.test_printout_forms import games_of


def with_chips(seed):
    """A printout with a balance after each game, and those balances."""
    lines, balances = [], [500]
    for line in games_of(seed=seed).splitlines():
        lines.append(line)
        if line.startswith("You"):
            balances.append(balances[-1] + (10 if line == "You win" else -10))
            lines.append(f"Chips: {balances[-1]}")
    return "\n".join(lines) + "\n", balances[1:]


@pytest.mark.parametrize(
    "quote",
    [
        "In theory or not, you win 49.3% of the time",
        "Chance of winning: 0.4929",
        "You should lose 50.71%",
        "Your rate of loss is 1.41%",
        "A long run has an average of 3.376",
    ],
)
def test_an_exact_figure_of_the_game_accuses_nobody(quote):
    text = games_of()
    assert referee(f"{text}Wins: {text.count('win')}\n{quote}\n").ruling is not Ruling.WRONG


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_closing_balance_is_the_last_one(seed):
    text, balances = with_chips(seed)
    last = balances[-1]
    assert referee(f"{text}Final chips: {last}\nHighest chips: {max(balances)}\n").ruling is Ruling.RIGHT
    assert referee(f"{text}Highest chips: {max(balances)}\n").ruling is not Ruling.WRONG
    for stated in (last - 10, last + 10, 9999):
        assert referee(f"{text}Net: {last - 500}\nFinal chips: {stated}\n").ruling is Ruling.WRONG


def test_a_total_that_is_worded_as_a_sentence_is_no_game():
    text = games_of(games=24)
    wins = text.count("win")
    decision = referee(f"{text}The total number of wins is {wins}\nThe number of losses is {24 - wins}\n")
    assert (decision.ruling, decision.games_played) == (Ruling.RIGHT, 24)
