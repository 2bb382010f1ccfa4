"""The referee finds where a program breaks the rules, and never accuses one that keeps them."""

import json
import random
from pathlib import Path

import pytest

from core.checking.referee.flags import Flags
from core.checking.referee.games import games_to_feed
from core.checking.referee.ruling import referee
from core.checking.rulings import Ruling
from core.game.game_rules import USUAL, GameRules
from core.text.errors import InputError

CASES = Path(__file__).parents[2] / "cases" / "printouts"
EIGHT = GameRules(8, (9, 15), (2, 3, 16), 9)
# Each is a roll, and what follows it when the point is on, when the game is won, and when it is lost.
STYLES = [
    ("You rolled {t}", "", "\nYou made it. You win!", "\nYou rolled a {t} before your point. You lose."),
    ("Dice roll: {t}", "\nRoll {p} and you win", "\nYou win 10", "\nYou lose 10"),
    ("First die: {a}, second die: {b}. Sum: {t}", "\nWinning number: {p}", "\nA winner", "\nYou have lost"),
    ("You rolled {a} + {b} = {t}", "\nRoll a {p} to win", "\nYou win!", "\nYou lose."),
    ("Rolled {t}", ". Point is {p}", " - you win", " - you lose"),
    ("Roll {n}: {t}", "\nYou need {p} to win, 7 loses", "\nWINNER\nWins: {w}, Losses: {l}", "\nLOSER"),
    ("dice: {a} and {b}, total {t}", "\nIf you roll a 7, you lose.", "\nYou won $10!", "\nHouse wins"),
    ("Die 1: {a}\nDie 2: {b}\nTotal: {t}", "\nPoint: {p}", "\nPlayer wins", "\nPlayer loses"),
    ("Player rolled {a} + {b} = {t}", "", "\nYou rolled a {t} and won", "\nSorry, you lost"),
    ("You rolled a {a} and a {b} for a total of {t}.", " Keep rolling!", " Win! Play again?", " Loss"),
    ("Roll #{n}: ({a}, {b}) -> {t}", "\nNo win yet", "\nGame {g}: won", "\nGame {g}: lost"),
    (
        "You rolled {t} ({a}+{b})",
        "\nPress Enter to roll",
        "\nYou win in {n} rolls",
        "\nYou lose.",
    ),
    ("{a} + {b} = {t}", "\n{p} wins, 7 loses", " win", " lose"),
    ("The roll is {t}", "\nThe point is now {p}. Roll {p} before 7 to win.", "\nWon", "\nLost"),
]
UNCLEAR_STYLES = [
    ("You rolled {t}", "\nYou win by rolling {p}\nYou lose on a 7", "\nYou win", "\nYou lose on a {t}"),
    ("You rolled {t} ({a}+{b})", "", "\nYou win in {n} rolls", "\nYou lose. Balance: 90"),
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
    wins = 0
    for number in range(1, games + 1):
        point = None
        for count in range(1, 999):
            a, b = (dice.randint(1, top or game.sides) for _ in "ab")
            event = game.event_of(point, a + b)
            point = game.point_after(point, a + b)
            wins += event.wins
            after = goes_on if point else (won if event.wins else lost)
            lines.append(
                (roll + after).format(a=a, b=b, t=a + b, p=point, n=count, g=number, w=wins, l=number - wins)
            )
            if point is None:
                break
    closing = [f"Wins: {wins}, Losses: {games - wins}", f"You won {wins} of {games} games."]
    return "\n".join([*lines, *closing, f"Win rate: {wins / games:.1%}"])


ALLOWED = {
    "right": {Ruling.RIGHT},
    "fair": {Ruling.RIGHT, Ruling.UNSURE},
    "doubt": {Ruling.WRONG, Ruling.UNSURE},
}


def sample(name):
    return referee((CASES / f"{name}.txt").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "path", sorted({*CASES.iterdir()} - {CASES / "README.md"}), ids=lambda path: path.stem
)
def test_each_sample_gets_its_ruling(path):
    decision = referee(path.read_text(encoding="utf-8"))
    assert decision.ruling in ALLOWED.get(path.stem.split("-")[0], {Ruling.WRONG}), decision.feedback


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("point-overwritten", "Line 6 says you win, but the point was 10 and this roll was 5."),
        ("plays-on-after-a-seven", "Line 5 rolls again, but the game was lost on line 4"),
        ("wrong-a-list-for-each-game", "games that roll an 11 with a point on."),
        ("wrong-summary", "reports 21 wins, but the program's own games have 49."),
        ("wrong-last-roll-used-again", "games with a point, the next starts with that game's last roll."),
        ("doubt-balance-never-falls", "the balance stays at 110 after a loss."),
        ("doubt-another-point-announced", "Line 2 has the number 9"),
        ("fair-same-seed", "the generator was restarted with one seed"),
        ("fair-last-roll-in-words", "Some rolls may be unprinted."),
        ("fair-first-rolls-only", "Some rolls may be unprinted."),
    ],
)
def test_what_is_said_of_a_sample(name, words):
    assert words in sample(name).feedback


@pytest.mark.parametrize(
    ("name", "ruling", "fits", "games", "line"),
    [
        ("right", "right", True, 4, None),
        ("point-overwritten", "wrong", False, 1, 6),
        ("plays-on-after-a-seven", "wrong", False, 0, 5),
        ("fair-same-seed", "unsure", None, 20, None),
    ],
)
def test_the_json(craps, monkeypatch, name, ruling, fits, games, line):
    monkeypatch.chdir(CASES)
    status, output = craps(f"check --printout {name}.txt --json")[:2]
    found = json.loads(output)
    assert (status, found["ruling"], found["fits"], found["dice_fit"]) == (0, ruling, fits, True)
    assert (found["games"], found["line"]) == (games, line)


@pytest.mark.parametrize("style", UNCLEAR_STYLES)
def test_a_right_program_that_is_unclear_is_not_accused(style):
    assert referee(printout(style)).ruling is not Ruling.WRONG


@pytest.mark.parametrize("style", STYLES + OTHER_STYLES)
def test_a_right_program_is_right(style):
    decision = referee(printout(style))
    assert (decision.ruling, decision.games) == (Ruling.RIGHT, 40), decision.feedback


@pytest.mark.parametrize("style", STYLES + OTHER_STYLES)
def test_a_wrong_rule_is_found(style):
    decision = referee(printout(style, GameRules(6, (7,), (2, 3, 11, 12), 7), games=100))
    assert "says you lose, but a first roll of 11 wins" in decision.feedback
    assert decision.ruling is Ruling.WRONG


@pytest.mark.parametrize("style", STYLES + OTHER_STYLES)
def test_other_dice(style):
    decision = referee(printout(style, EIGHT), EIGHT)
    assert (decision.ruling, decision.games) == (Ruling.RIGHT, 40), decision.feedback


def test_totals_that_never_go_high():
    assert "No roll was 11 or 12" in referee(printout(OTHER_STYLES[0], top=5)).feedback


def test_a_die_that_never_shows_six():
    decision = referee(printout(("{a} + {b} = {t}", "", " win", " lose"), top=5))
    assert (decision.ruling, decision.line, decision.dice_fit) == (Ruling.WRONG, None, False)
    assert "never showed 6" in decision.feedback


@pytest.mark.parametrize(
    "text", ["3 + 4 = 7\nwin\n0 + 4 = 4", "Rolled 7\nwin\nRolled 13", "3-4 win\n5-6 win\n7-1\n4-4 win"]
)
def test_an_impossible_roll_is_a_finding(text):
    assert referee(text).line == 3


@pytest.mark.parametrize("game", [USUAL, EIGHT])
def test_columns(game):
    rows = [f"1,{game.out - 1},win", "1,1,lose", "2,2,", "1,3,win"]
    assert referee("\n".join(["die1,die2,result", *rows]), game).games == 3


def test_a_game_on_each_line():
    decision = referee("Game 1: 4 5 10 4 win\nGame 2: 7 win\nGame 3: 8 11 7 lose\nGame 4: 6 9 9 win")
    assert (decision.games, decision.line) == (3, 4)


def test_no_verdicts_get_a_message():
    decision = referee("Rolled 7\nRolled 4\nRoll a 4 to win\nWins: 1, Losses: 0")
    assert decision.ruling is Ruling.UNSURE
    assert "no verdicts" in decision.feedback


def test_own_words_are_found():
    assert referee("Rolled 7\nYou win\nRolled 2\nCraps!\nRolled 11\nYou win").games == 3


def test_a_pattern():
    decision = referee("Wurf 7\ngewonnen", flags=Flags("gewonnen", pattern="wurf {total}"))
    assert (decision.games, decision.line) == (1, None)


def test_a_word_cannot_mean_both():
    with pytest.raises(InputError, match="both a win and a loss"):
        Flags("over", "Over")


@pytest.mark.parametrize("game", [USUAL, EIGHT, GameRules(6, (7,), (), 7), GameRules(2, (3,), (), 3)])
def test_the_test_games_are_right_and_reach_every_rule(game):
    decision = referee(games_to_feed(game), game)
    assert (decision.ruling, decision.unreached) == (Ruling.RIGHT, [])
