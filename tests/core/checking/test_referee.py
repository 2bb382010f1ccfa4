"""The referee finds where a program breaks the rules, and never accuses one that keeps them."""

import json
import random
from pathlib import Path

import pytest

from core.checking.referee.games import games_to_feed
from core.checking.referee.ruling import referee
from core.checking.referee.words import verdict_words
from core.game.game_rules import USUAL, GameRules
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError

CASES = Path(__file__).parents[2] / "cases" / "printouts"
EIGHT = GameRules(8, (9, 15), (2, 3, 16), 9)
# Each is a roll, and what follows it when the point is on, when the game is won, and when it is lost.
STYLES = [
    ("You rolled {t}", "", "\nYou made it. You win!", "\nYou rolled a {t} before your point. You lose."),
    ("Dice roll: {t}", "\nRoll {p} and you win", "\nYou win 10", "\nYou lose 10"),
    ("You rolled {t}", "\nYou win by rolling {p}\nYou lose on a 7", "\nYou win", "\nYou lose on a {t}"),
    ("First die: {a}, second die: {b}. Sum: {t}", "\nWinning number: {p}", "\nA winner", "\nYou have lost"),
    ("You rolled {a} + {b} = {t}", "\nRoll a {p} to win", "\nYou win!", "\nYou lose."),
    ("Rolled {t}", ". Point is {p}", " - you win", " - you lose"),
    ("Roll {n}: {t}", "\nYou need {p} to win, 7 loses", "\nWINNER\nWins: 3, Losses: 2", "\nLOSER"),
    ("dice: {a} and {b}, total {t}", "\nIf you roll a 7, you lose.", "\nYou won $10!", "\nHouse wins"),
    ("Die 1: {a}\nDie 2: {b}\nTotal: {t}", "\nPoint: {p}", "\nPlayer wins", "\nPlayer loses"),
    ("Player rolled {a} + {b} = {t}", "", "\nYou rolled a {t} and won", "\nSorry, you lost"),
    ("You rolled a {a} and a {b} for a total of {t}.", " Keep rolling!", " Win! Play again?", " Loss"),
    ("Roll #{n}: ({a}, {b}) -> {t}", "\nNo win yet", "\nGame {g}: won", "\nGame {g}: lost"),
    (
        "You rolled {t} ({a}+{b})",
        "\nPress Enter to roll",
        "\nYou win in {n} rolls",
        "\nYou lose. Balance: 90",
    ),
    ("{a} + {b} = {t}", "\n{p} wins, 7 loses", " win", " lose"),
    ("The roll is {t}", "\nThe point is now {p}. Roll {p} before 7 to win.", "\nWon", "\nLost"),
]
OTHER_STYLES = [
    ("{t}", "", "\nwin", "\nlose"),
    ("{a}-{b}", "", " win", " lose"),
    ("{a} {b} {t}", "", "\nWIN", "\nLOSE"),
]


def printout(style, game=USUAL, games=40, seed=1, top=None):
    dice = random.Random(seed)
    roll, goes_on, won, lost = style
    lines = ["Welcome to craps! Roll 7 or 11 to win, and 2, 3 or 12 to lose."]
    for number in range(1, games + 1):
        point = None
        for count in range(1, 999):
            a, b = (dice.randint(1, top or game.sides) for _ in "ab")
            event = game.event_of(point, a + b)
            point = game.point_after(point, a + b)
            after = goes_on if point else (won if event.wins else lost)
            lines.append((roll + after).format(a=a, b=b, t=a + b, p=point, n=count, g=number))
            if point is None:
                break
    return "\n".join([*lines, "Wins: 3, Losses: 2", "You won 3 of 5 games.", "Win rate: 60.0%"])


@pytest.mark.parametrize(
    ("name", "games", "line"),
    [("right", 4, None), ("point-overwritten", 1, 6), ("plays-on-after-a-seven", 0, 5)],
)
def test_the_samples(craps, monkeypatch, name, games, line):
    monkeypatch.chdir(CASES)
    found = json.loads(craps(f"check --printout {name}.txt --json")[1])
    assert (found["games"], found["fits"], found["line"]) == (games, line is None, line)


def test_the_reason_is_given():
    why = referee(CASES / "point-overwritten.txt").parting.why
    assert why == "Line 6 says the game is won. The point was 10, and this roll was 5."


@pytest.mark.parametrize("style", STYLES + OTHER_STYLES)
def test_a_right_program_is_not_accused(style):
    ruling = referee(printout(style))
    assert (ruling.parting, ruling.games, ruling.dice.fair) == (None, 40, True)


@pytest.mark.parametrize("style", STYLES + OTHER_STYLES)
def test_a_wrong_rule_is_found(style):
    assert referee(printout(style, GameRules(6, (7,), (2, 3, 11, 12), 7), games=100)).parting


@pytest.mark.parametrize("style", STYLES + OTHER_STYLES[:1])
def test_other_dice(style):
    ruling = referee(printout(style, EIGHT), EIGHT)
    assert (ruling.parting, ruling.games) == (None, 40)


def test_totals_that_never_go_high():
    assert "No roll was 11 or 12" in referee(printout(OTHER_STYLES[0], top=5)).dice.words


def test_a_die_that_never_shows_six():
    ruling = referee(printout(("{a} + {b} = {t}", "", " win", " lose"), top=5))
    assert (ruling.parting, ruling.dice.fair) == (None, False)
    assert "never showed 6" in ruling.dice.words


@pytest.mark.parametrize(
    "text", ["3 + 4 = 7\nwin\n0 + 4 = 4", "Rolled 7\nwin\nRolled 13", "3-4 win\n5-6 win\n7-1\n4-4 win"]
)
def test_an_impossible_roll_is_a_finding(text):
    assert referee(text).parting.line == 3


@pytest.mark.parametrize("game", [USUAL, EIGHT])
def test_columns(game):
    rows = [f"1,{game.out - 1},win", "1,1,lose", "2,2,", "1,3,win"]
    assert referee("\n".join(["die1,die2,result", *rows]), game).games == 3


def test_a_game_on_each_line():
    ruling = referee("Game 1: 4 5 10 4 win\nGame 2: 7 win\nGame 3: 8 11 7 lose\nGame 4: 6 9 9 win")
    assert (ruling.games, ruling.parting.line) == (3, 4)


def test_no_verdicts_get_a_message():
    with pytest.raises(InputError, match="no verdicts"):
        referee("Rolled 7\nRolled 4\nRoll a 4 to win\nWins: 1, Losses: 0")


def test_own_words_are_asked_for_and_used():
    text = "Rolled 7\nYou win\nRolled 2\nCraps!\nRolled 11\nYou win"
    with pytest.raises(InputError, match="own words"):
        referee(text)
    assert referee(text, words=verdict_words(losses="Craps")).games == 3


def test_a_pattern():
    ruling = referee(
        "Wurf 7\ngewonnen", recipe=Recipe(pattern="wurf {total}"), words=verdict_words("gewonnen")
    )
    assert (ruling.games, ruling.parting) == (1, None)


@pytest.mark.parametrize("game", [USUAL, EIGHT, GameRules(6, (7,), (), 7)])
def test_the_test_games_reach_every_rule(game):
    ruling = referee(games_to_feed(game), game)
    assert (ruling.parting, ruling.unreached, ruling.dice.fair) == (None, [], True)
