"""The forms that printouts take, the numbers in them, and the ways to settle a key."""

import json
import random
from pathlib import Path

import openpyxl
import pytest

from core.checking.referee.flags import Flags, Given
from core.checking.referee.key import Meaning, Places, settled_as_json, settled_of_json
from core.checking.referee.ruling import referee
from core.checking.referee.search import MOST_SHAPES, MOST_WORK, search
from core.checking.referee.shapes import printouts_of, texts_of
from core.checking.rulings import Ruling
from core.game.game_rules import USUAL, GameRules
from core.text.errors import InputError
from tests.core.checking.generator import program
from tests.core.checking.test_referee import printout, sample

PLAIN = ("Rolled {t}", "", "\nYou win", "\nYou lose")
ELEVEN_LOSES = GameRules(6, (7,), (2, 3, 11, 12), 7)
PIPS = [None, "   | o |   ", "o  |   |  o", "o  | o |  o", "o o|   |o o", "o o| o |o o", "o o|o o|o o"]


def games_of(style=PLAIN, **how):
    """The lines of the games alone, with no banner and no summary."""
    return "\n".join(printout(style, **how).splitlines()[1:-3]) + "\n"


def drawn(text):
    lines = []
    for line in text.splitlines():
        if line[0].isdigit():
            rows = zip(*(PIPS[int(face)].split("|") for face in line.split()), strict=True)
            lines += ["+---+ +---+", *(f"|{left}| |{right}|" for left, right in rows), "+---+ +---+"]
        else:
            lines.append(line)
    return "\n".join(lines)


@pytest.mark.parametrize(("game", "ruling"), [(USUAL, Ruling.RIGHT), (ELEVEN_LOSES, Ruling.WRONG)])
def test_drawn_dice(game, ruling):
    assert (
        referee(drawn(games_of(("{a} {b}", "", "\nvoitto", "\ntappio"), game=game, games=80))).ruling
        is ruling
    )


def test_a_printout_may_be_cut_off_anywhere():
    text = printout(("Roll {n}: {a} + {b} = {t}", "\nPoint {p}", "\nYou win", "\nYou lose"))
    rulings = {referee(text[:end]).ruling for end in range(len(text) - 400, len(text) - 90, 7)}
    assert rulings == {Ruling.RIGHT}


def test_a_start_that_has_scrolled_away_is_no_fault():
    lines = games_of().splitlines()
    assert Ruling.WRONG not in {referee("\n".join(lines[start:])).ruling for start in range(30)}


def test_a_run_that_was_stopped_in_mid_game_is_no_fault():
    text = f"{games_of()}Rolled 4\nRolled 5\nKeyboardInterrupt\nRolled 7\nYou win\n{games_of(seed=2)}"
    assert referee(text).ruling is Ruling.UNSURE


def test_rules_told_before_every_game_are_no_rolls():
    rules = "\nFirst roll 7, 11 = WIN\nFirst roll 2, 3, 12 = LOSE"
    assert (
        referee(games_of(("Sum {t}", "", f"\nYou win{rules}", f"\nYou lose{rules}"))).ruling is Ruling.RIGHT
    )


def test_verdicts_that_are_the_wrong_way_round_are_not_right():
    decision = referee(games_of(("Rolled {t}", "", "\nYou lose", "\nYou win")))
    assert decision.ruling is Ruling.UNSURE
    assert "Say in the key what it means." in decision.feedback


def test_a_summary_of_more_games_than_are_printed_is_a_doubt():
    decision = referee(games_of(games=10) + "Of 10000 games you won 4931 and lost 5069\nThat is 49.31%\n")
    assert decision.ruling is Ruling.UNSURE
    assert "Print every game" in decision.feedback


@pytest.mark.parametrize(
    "seed", [1074, 1777, 1816, 1950, 2495, 2894, 10141, 11015, 11108, 20240, 20754, 21350, 21603, 31799]
)
def test_a_coincidence_among_the_numbers_misleads_no_ruling(seed):
    made = program(seed)
    assert referee(made.text).ruling is not (Ruling.WRONG if made.right else Ruling.RIGHT)


@pytest.mark.parametrize("seed", [40312, 40762, 41215])
def test_a_wrong_score_or_sum_does_not_pass_for_another_figure(seed):
    made = program(seed)
    assert made.shows
    assert referee(made.text).ruling is not Ruling.RIGHT


@pytest.mark.parametrize(
    ("summary", "ruling"),
    [
        ("voitot {wins}\ntappiot {losses}", Ruling.RIGHT),
        ("Losses {losses}\nWins {wins}", Ruling.RIGHT),
        ("tappiot {losses}\nrahat {wins}", Ruling.UNSURE),
        ("Wins {wins}, losses {losses}, rahat {wins}", Ruling.UNSURE),
    ],
)
def test_an_unnamed_number_is_the_wins_only_if_the_next_bears_it_out(summary, ruling):
    text = games_of(games=41)
    closing = summary.format(wins=text.count("win"), losses=text.count("lose"))
    assert referee(f"{text}{closing}\n").ruling is ruling


@pytest.mark.slow
@pytest.mark.parametrize("files", ["docs/*.md", "core/game/*.py", "core/rolls/*.py", "resources/systems/*"])
def test_prose_and_source_are_neither_right_nor_wrong(files):
    texts = [path.read_text(encoding="utf-8") for path in Path(__file__).parents[3].glob(files)]
    assert {referee(text).ruling for text in texts} == {Ruling.UNSURE}


def test_a_summary_alone_is_a_doubt():
    assert "No rolls were found" in referee("Wins: 4931\nLosses: 5069\n").feedback


def test_a_text_that_no_program_printed_is_not_accused():
    chance = random.Random(1)
    lines = [f"{''.join(chance.choices('abcdefgh', k=6))} {chance.randint(1, 12)}" for _ in range(400)]
    assert referee("\n".join(lines)).ruling is Ruling.UNSURE


def test_the_numbers_of_a_text_with_no_pattern_are_not_looked_into():
    notes = "".join(f"{'z' * length} {length}\n" for length in range(1, 200))
    decision = referee(games_of(("Rolled {t}", "\nPoint {p}", "\nYou win", "\nYou lose")) + notes)
    assert "vary too much" in decision.feedback
    assert not any(entry.note for entry in decision.key)
    assert sum(bool(entry.numbers) for entry in decision.key) == MOST_SHAPES + 1


def test_the_search_stops_when_its_work_is_spent():
    chance = random.Random(1)
    lines = [
        f"{chance.choice('abcdefghijklmnop')} {chance.randint(1, 6)} {chance.randint(1, 6)}"
        for _ in range(500)
    ]
    (pieces,) = printouts_of(texts_of("\n".join(lines)), ends_in_mid_line=False)
    assert search(pieces, USUAL, Given()).work < 1.05 * MOST_WORK


def test_too_long_a_printout_is_refused():
    with pytest.raises(InputError, match="200,000 lines"):
        referee("7\n" * 200_001)


def test_the_key_has_each_shape_once():
    key = {entry.shape: entry for entry in sample("right").key}
    assert [entry.words for entry in key.values()] == [
        "Two dice and their total",
        "A win",
        "No roll or result",
        "A loss",
    ]
    assert (key["Your point is #"].lines, key["Your point is #"].sample) == ((4, 11), "Your point is 4")
    assert all(entry.meaning in entry.choices for entry in key.values())


def test_a_settled_meaning_changes_the_ruling_and_can_be_stored():
    text = games_of(("Kast {t}", "", "\nhurra", "\nuff"))
    settled = {"hurra": Meaning(won=False), "uff": Meaning(won=True), "Kast #": Meaning(Places(total=0))}
    stored = json.loads(json.dumps(settled_as_json(settled)))
    assert settled_of_json(stored) == settled
    assert (referee(text).ruling, referee(text, settled=settled).ruling) == (Ruling.RIGHT, Ruling.WRONG)


@pytest.mark.parametrize("record", [{"a": 1}, {"a": {"faces": [-1], "total": None, "won": None}}])
def test_a_damaged_key_is_refused(record):
    with pytest.raises(InputError, match="damaged"):
        settled_of_json(record)


def test_ignoring_a_strange_number_settles_the_doubt():
    chance = random.Random(1)
    text = "".join(f"{line}\nLuck {chance.randint(100, 999)}\n" for line in games_of().splitlines())
    assert [entry.shape for entry in referee(text).key if entry.is_doubted] == ["Luck #"]
    assert referee(text, settled={"Luck #": Meaning(ignored=True)}).ruling is Ruling.RIGHT


@pytest.mark.parametrize(
    ("style", "flags"),
    [
        (("{g},{a},{b}", ",", ",win", ",lose"), Flags(columns=("2", "3"))),
        (("{a} {b}", "", " win", " lose"), Flags(read_as="faces")),
        (("{n} {t}", "", " win", " lose"), Flags(drop="first", read_as="totals")),
        (("{t} {n}", "", " win", " lose"), Flags(drop="last")),
        (("Seat {n}: {t}", "", " win", " lose"), Flags(drop="label")),
        (("{t}", "", " win", " lose"), Flags(notes="skip")),
        (("{n} threw {a} & {b}", "", "\nja", "\nnej"), Flags("ja", "nej", pattern="threw {die1} & {die2}")),
    ],
)
def test_a_flag_settles_part_of_the_key(style, flags):
    decision = referee(games_of(style), flags=flags)
    assert (decision.ruling, decision.games) == (Ruling.RIGHT, 40), decision.feedback


def test_rolls_as_keys():
    decision = referee("7 win\n4T4 win\n6E7 lose\nB lose\n55 win\n", flags=Flags(read_as="keys"))
    assert [roll.total for roll in decision.rolls] == [7, 4, 10, 4, 6, 11, 7, 12, 5, 5]


def test_a_workbook_by_its_sheet_and_columns(craps, monkeypatch, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Marks", 12])
    sheet = book.create_sheet("Games")
    for row in ["die1,die2,result", *games_of(("{a},{b},", "", "win", "lose")).splitlines()]:
        sheet.append(row.split(","))
    book.save(tmp_path / "games.xlsx")
    monkeypatch.chdir(tmp_path)
    found = json.loads(craps("check --printout games.xlsx --sheet games --columns die1,die2 --json")[1])
    assert (found["ruling"], found["games"]) == ("right", 40)
