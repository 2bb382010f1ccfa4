import datetime
import io
import json
import random
import re
import shlex
import tracemalloc
import zipfile
from itertools import zip_longest
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError
from core.game.dice import ROLLS
from core.rolls.log import MOST_BYTES
from core.rolls.reader.questions import Answers, Question
from core.rolls.reader.read import read_content, read_file, read_text
from core.table.live_game import LiveGame
from core.text.decoding import decode
from core.text.export import csv_bytes
from tests.helpers import CASES, dice

FACES = "2-4 3-5 1-3 4-4 5-6 6-6 1-5 3-4"
TOTALS = "6 8 4 8 11 12 6 7"
SAMPLES = sorted(path for path in (CASES / "rolls").iterdir() if path.name.startswith(("totals", "faces")))


def read(content, **answers):
    log = read_content(content.encode() if isinstance(content, str) else content, Answers(**answers))
    return " ".join(log.first(len(log)))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_samples_however_they_are_saved(path):
    text, expected = decode(path.read_bytes()), FACES if "faces" in path.name else TOTALS
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"):
        for ending in ("\n", "\r\n", "\r", " \n", "\n\n"):
            assert read(text.replace("\n", ending).encode(encoding, "replace")) == expected, (
                encoding,
                ending,
            )
    assert read(text.upper()) == read(text.lower().rstrip()) == read(text.replace(" ", "\u00a0")) == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("refuse-missed-comma.txt", r"line 1, '811'"),
        ("refuse-ambiguous.txt", r"totals or pairs of faces[\s\S]*--as totals[\s\S]*--as faces"),
        ("refuse-wrong-total.csv", r"line 3, 3 and 5 make 8, not 9"),
    ],
)
def test_samples_that_are_refused(name, message):
    with pytest.raises(Question, match=message):
        read_file(CASES / "rolls" / name, Answers())


def table(header, row, separator=","):
    lines = [row.format(n=n, a=r.die1, b=r.die2, t=r.total) for n, r in enumerate(dice(FACES), 1)]
    return "\n".join([header, *lines]).strip("\n").replace("|", separator)


TOTALS_FORMS = [
    table("Toss|Sum|Tally", "{n}|{t}|"),
    "Ann (1 pts): 6 8 4 8\nBob (0 pts): 11 12 6 7",
    "1) 6 2) 8 3) 4 4) 8 5) 11 6) 12 7) 6 8) 7",
    "Roll,1,2,3,4,5,6,7,8\nTotal,6,8,4,8,11,12,6,7",
    "1 2 3 4 5 6 7 8\n6 8 4 8 11 12 6 7",
    "6 8 4 8 W11 L12 6 L7",
    table("", "{t}") + "\nI threw 7 twice\nBest roll was 12",
    table("10 dollar minimum", "{t}"),
    '{"players": [{"seat": 3}, {"seat": 5}], "log": [' + table("", '{{"roll": {t}}},')[:-1] + "]}",
    table("", "You rolled {t}") + "\nLosses: 6",
    table("", "Result {t} # cold"),
    table("", "1 | {t} | Bob", "|"),
    "6848E\nB6\n7",
    "     6\n6    8\n6    4\n6    8\n6    11\n6    12\n6    6\n     7",
    "6-8-4\n8-11-12\n6 7",
    "3-5-24\n6 8 4 8 11 12 6 7",
    "6* 8 4h 8! yo 12 6p 7x",
    "6 (point), 8, hard 4, 8 easy, yo, boxcars, 6 point made, 7 seven out",
    "bets [5, 10]\n[6, 8, 4, 8, 11, 12, 6, 7]",
    "Ann,6,8,4\nBob,8,11,12,6,7",
    table("", "You rolled a {t}.\nThe point is 6\nBankroll: 10"),
    table("", "Ann {t}"),
    table("", "21:0{n} Ann {t}"),
    table("", "Roll {n} - {t}"),
    table("", "Player 2,{t}"),
    table("", "Roll {n}\nTotal: {t}"),
    table("", '{{"x": {t}}}'),
    table("Shooter Roll", "Ann {t}"),
    json.dumps(dict(enumerate(map(int, TOTALS.split()), 1))),
    "6 8 4 8 11 12 6 7\nPoints made: 4, 6, 8",
    "Ann: 6 8 4\nBob: 8 11\nCy: 12 6 7",
    "6\n8\n4\n8\n11\n12\n6\n7",
    "6;8;4;8\n11;12;6;7\n",
    "6, 8, 4\n8, 11, 12\n6, 7",
    "6.0 8.0 4.0 8.0 11.0 12.0 6.0 7.0",
    "6E+00 8E+00 4E+00 8E+00 1.1E+01 1.2E+01 6E+00 7E+00",
    "06 08 04 08 11 12 06 07",
    "6-8-4-8-11-12-6-7",
    "6 8 4 8 E b 6 7.",
    "6848\neb67",
    "６ ８ ４ ８ １１ １２ ６ ７",
    "2024-03-05\n6 8 4 8\n3/6/2024 21:15\n11 12 6 7\n12/25",
    "Friday night table 3\n6 8 4 8\n11 12 6 7",
    "Friday night, table 3\n6,8\n4,8\n11,12\n6,7",
    "Bankroll: 10\nMinimum: 5\nTable: 3\n6 8 4 8 11 12 6 7\nRolls: 8",
    "Shooter 1: 6 8 4 8\nShooter 2: 11 12 6 7",
    "Rolls: 6 8 4 8 11 12 6 7",
    "Ann [6,8] then Bob [4,8,11]\nlater [12, 6, 7] and 3 drinks",
    "rolls = [\n 6, 8, 4, 8,\n 11, 12, 6, 7\n]",
    "6 8 4 8 # 2 hard ways\n// 5 6 7\n11 12 6 7",
    "1 6 8 4\n2 8 11\n3 12 6 7",
    "[6, 8, 4, 8, 11, 12, 6, 7]",
    '["6", "8", "4", "8", "11", "12", "6", "7"]',
    "[[6, 8], [4, 8, 11], [12, 6, 7]]",
    '{"table": 3, "bets": [5, 10], "rolls": [6, 8, 4, 8, 11, 12, 6, 7]}',
    '[{"shooter": 1, "rolls": [6, 8, 4]}, {"shooter": 2, "rolls": [8, 11, 12, 6, 7]}]',
    table("Total", "{t}"),
    table("Wurf", '"{t},0"'),
    table("", "{n}|{t}"),
    table("", "{n}. {t}"),
    table("", "Roll {n}: {t}"),
    table("Roll|Result", "{n}|{t}.00", "\t"),
    table("Nr|Augensumme|Einsatz", "{n}|{t},0|10", ";"),
    table("番号|出目", "{n}|{t}"),
    table("Shooter|Roll|Point|Bet", "2|{t}|6|5"),
    table("time|who|x", "21:0{n}|Ann|{t}"),
    table("sep=;\nRoll #|Total|Notes", "{n}|{t}|", ";") + "\nAverage;7,75;",
    "6 8 4 (3)\n8 (1)\n11 12 (2)\n6 7 (2)",
    "Ann,3,6,8,4\nBob,1,8\nCy,2,11,12\nDi,2,6,7",
    "Ann (3): 6, 8, 4\nBob (5): 8, 11, 12, 6, 7",
    "6-8-4-8-11-12\n6-7",
    "6 8 4 8 11W 12L 6 7L",
    "int rolls[24] = {6,8,4,8,11,12,6,7};",
    table(",0", "{n}|{t}"),
    '{"history": [6, 8, 4, 8, 11, 12, 6, 7], "streaks": [3, 4, 2, 6]}',
    "Rolls: 6 8 4 8 11 12 6 7\nSorted: 4 6 6 7",
    '{"lastRoll": [3, 4], "rolls": [6, 8, 4, 8, 11, 12, 6, 7], "totals": {"6": 2, "8": 2}}',
    "+6 +8 +4 +8 +11 +12 +6 +7",
    table("", "{n} - {t}"),
    table("", "No. {n}: {t}"),
    table("", "[1] {t}"),
    " [1]  6  8  4  8 11\n [6] 12  6  7",
    table("    0", "{n}  {t}").replace("\n1 ", "\n0 "),
    "3-4-5x odds\n5 March\n6, 8, 4, 8, 11 W, 12 L, 6, 7",
    "Bets: pass 10, place 6 and 8 for 12\n" + table("", "21:0{n} Ann: {t}"),
    table("", "- roll: {n}\n  total: {t}") + "\nWins: 4  Losses: 6",
    "Ann: 6 8 4 8\nBob: 11 12 6 7\nYos: 3\nHard ways: 2",
    "1\t2\t6 8\n2\t1\t4\n3\t3\t8 11 12\n4\t2\t6 7",
    "Roll,,Total,Count\n"
    + "\n".join(
        f"{roll},,{t},{TOTALS.split().count(str(t))}"
        for roll, t in zip_longest(TOTALS.split(), range(2, 13), fillvalue="")
    ),
]
FACES_FORMS = [
    table("", "{a} {b} {t}").replace("\n", " "),
    table("", "{t} {a}-{b}").replace("\n", ", "),
    table("", "{a}\n{b}\n{t}"),
    "2 3 1 4 5 6 1 3\n4 5 3 4 6 6 5 4\n6 8 4 8 11 12 6 7",
    "Red,2,3,1,4,5,6,1,3\nBlue,4,5,3,4,6,6,5,4",
    json.dumps({"red": [r.die1 for r in dice(FACES)], "blue": [r.die2 for r in dice(FACES)]}),
    table("", "Left die {a}, right die {b}"),
    table("", "Die A={a} Die B={b}"),
    table("", "Wurf {n}: {a} und {b}"),
    table("Roll 1 Roll 2", "{a} {b}"),
    "Saved 2024-12-25-2\n2-4 3-5 1-3 4-4\n5-6 6-6 1-5 3-4",
    "# place 4-5-6-8-9-10\n2-4, 3-5, 1-3, 4-4\n5-6, 6-6, 1-5, 3-4",
    "Die 1,2,3,1,4,5,6,1,3\nDie 2,4,5,3,4,6,6,5,4",
    table("", "1-{n}: {a}-{b}"),
    json.dumps({f"d{die + 1}": {n: roll[die] for n, roll in enumerate(dice(FACES))} for die in (0, 1)}),
    table("", "Hand {n} - {a}-{b}"),
    table("", "Ann threw \x1b[1;32m{t}\x1b[0m ({a}, {b})"),
    "2 4; 3 5; 1 3; 4 4\n5 6; 6 6; 1 5; 3 4",
    "Point  Die 1  Die 2\n       2      4\n" + table("", "6      {a}      {b}").partition("\n")[2],
    table(
        "",
        "Dice out!\nShooter rolled {t} [{a} {b}]\nPoint is On (6)\nPlayer 0: Bankroll=95.0, Bet amount=5.0",
    ),
    table("", "Roll {n}: {a}, {b} (total {t})"),
    table("", "Die 1: {a}  Die 2: {b}  Total: {t}"),
    table("", "Die 1: {a}\nDie 2: {b}\nTotal: {t}\n"),
    table("", "You rolled a {a} and a {b}\nThat makes {t}"),
    table("", "Dice: {a} {b}\n{t}"),
    table("CREATE TABLE rolls(id INT, d1 INT, d2 INT);", "INSERT INTO rolls VALUES({n},{a},{b},{t});"),
    "INSERT INTO t VALUES " + table("", "({n},{a},{b},{t}),").replace("\n", ""),
    table("<rolls>", '<roll n="{n}" d1="{a}" d2="{b}"/>'),
    table("rolls:", "  - die1: {a}\n    die2: {b}"),
    table("", "2024-03-05 21:15:0{n},123 INFO table=3 dice={a}-{b} total={t} rail=$95"),
    table("", "{a}-{b}-{t}"),
    table("", "{t} ({a},{b})").replace("\n", " "),
    table("", "{a}-{b} ({t})").replace("\n", " "),
    table("", '{{"roll": {{"d1": {a}, "d2": {b}}}, "bets": [{{"on": 6, "stake": 6}}]}}'),
    table("+---+---+\n| d1 | d2 |\n+---+---+", "| {a} | {b} |", "|") + "\n+---+---+\n8 rows in set",
    json.dumps([(*roll, roll.total) for roll in dice(FACES)]),
    table("Die 2|Die 1", "{b}|{a}"),
    table("Versuch|W1|W2", "{n}|{a}|{b}", ";"),
    table("", r"{n} & {a} & {b} & {t} \\"),
    table("", "Tirada {n}: dado 1 = {a}, dado 2 = {b}"),
    table("", "[Point 6] {a} {b}").replace("6", "Off", 1),
    table("", '{{"type": "roll", "a": {a}, "b": {b}}}') + '\n{"type": "end", "rolls": 8}',
    table("n|Die 1|Die 2\n-|pips|pips", "{n}|{a}|{b}")
    .replace("\n1,", "\n#N/A,")
    .replace("\n3,", "\n#DIV/0!,")
    .replace("\n2,", "\nabout 2,"),
    "2 4\n3 5\n1 3\n4 4\n5 6\n6 6\n1 5\n3 4",
    "2 4 3 5 1 3 4 4 5 6 6 6 1 5 3 4",
    "2435134456661534",
    "(2,4) (3,5) (1,3) (4,4) (5,6) (6,6) (1,5) (3,4)",
    "2+4=6, 3+5=8, 1+3=4, 4+4=8, 5+6=11, 6+6=12, 1+5=6, 3+4=7",
    "2 – 4, 3 – 5, 1 – 3, 4 – 4, 5 – 6, 6 – 6, 1 – 5, 3 – 4",
    "⚁⚃ ⚂⚄ ⚀⚂ ⚃⚃ ⚄⚅ ⚅⚅ ⚀⚄ ⚂⚃",
    FACES.replace("-", "/").replace(" ", "\n"),
    json.dumps(dice(FACES)),
    json.dumps(dice(FACES), indent=2),
    json.dumps({"rolls": dice(FACES)}),
    json.dumps([{"n": n, "dice": roll, "total": roll.total} for n, roll in enumerate(dice(FACES))], indent=1),
    json.dumps({"die1": [r.die1 for r in dice(FACES)], "die2": [r.die2 for r in dice(FACES)]}),
    table("", '{{"d1": {a}, "d2": {b}}}'),
    table("", "{a}|{b}"),
    table("", "{a}|{b}|{t}"),
    table("", "{n}|{a}|{b}", "\t"),
    table("", "{n}|{t}|{a}.0|{b}.0", ";"),
    table("Roll   Die 1   Die 2   Total", "{n}      {a}       {b}       {t}"),
    table("Rojo|Azul", "{a}|{b}"),
    table("N°|Dé 1|Dé 2|Somme|Joueur", "{n}|{a}|{b}|{t}|Zoé", ";"),
    table("Бросок|Первый|Второй|Очки", "{n}|{a}|{b}|{t}"),
    table("group|left|right|table", "1|{a}|{b}|3"),
    table("|d1|d2", '{n}|"{a}"|"{b}"'),
    table("Roll|Dice|Sum", "{n}|{a}{b}|{t}"),
    table("Roll|Dice|Note", '{n}|{a} {b}|"fine,\nreally"'),
    table("| Die 1 | Die 2 |\n|---|---|", "| {a} | {b} |", "|"),
    table("Class 3B,,\nDate,2024-03-05,\nDie A|Die B|Sum", "{a}|{b}|{t}")
    + "\n,,0\nDie A,Die B,Sum\nTotal,37,62",
]


@pytest.mark.parametrize("text", TOTALS_FORMS)
def test_totals(text):
    assert read(text) == TOTALS


@pytest.mark.parametrize("text", FACES_FORMS)
def test_faces(text):
    assert read(text) == FACES


@pytest.mark.parametrize(
    ("text", "cause", "answers", "rolls"),
    [
        ("6 6\n8 8\n9 9\n4 4", "could each hold", {"columns": ("1",)}, "6 8 9 4"),
        ("Roll,Total\n6,10\n8,5\n9,10", "could each hold", {"columns": ("1",)}, "6 8 9"),
        ("event,value\nbet,5\nroll,8\nbet,10\nroll,4", "line 2", {"notes": "skip"}, "8 4"),
        ("Total,Count\n6,2\n7,1.5", "'1.5' is not the count", {"skip_bad": True}, "6 6"),
        ("6 6 8 8 9 9 4 4", "could each hold", {"columns": ("1",)}, "6 8 9 4"),
        ("6 8 (4-4) 9 10 (5-5) 7", "'8 (4-4)' could be one roll", None, None),
        ("(2, 4) = 6\n(3, 5) = 8 8\n(4, 4) = 8\n(5, 6) = 11", "could be one roll", None, None),
        ("6 8\n4 13 7", "line 2, '13'", {"skip_bad": True}, "6 8 4 7"),
        (
            "A,B,C\n4,5,7\n7,8,7\n,7,6",
            "each hold",
            {"columns": tuple("123"), "down": True},
            "4 7 5 8 7 7 7 6",
        ),
        ("6 8 7 (3)\n5 7 (2)", "could each hold", {"columns": ("1",)}, "6 8 7 5 7"),
        ("Dice: 2-4 3-5 1-1\nSums: 6 8 2", "repeat other rolls", {"notes": "skip"}, "2-4 3-5 1-1"),
        ("2 3 1 6 6\n4 5 3 1 2", "could be one die", {"read_as": "faces"}, "2-3 1-6 6-4 5-3 1-2"),
        ("2,3,4,5,6,7,8,9,10,11,12\n,,,,x,,,,,,\n,x,,,,,,,,,", "like the headings of a chart", None, None),
        (
            "\n".join(
                f"{bet} {total}" for bet, total in zip([5, 10] * 5, f"{TOTALS} 9 3".split(), strict=True)
            ),
            "could each hold",
            {"columns": ("2",)},
            f"{TOTALS} 9 3",
        ),
        (
            "6 7 = 5\n4 9 7 = 10\n8 3 2 7 = 5\n6 = 5",
            "could each hold",
            {"columns": ("1",)},
            "6 7 4 9 7 8 3 2 7 6",
        ),
        ("9 6 7\n9 4 5 7\n9 8 3 2 7\n9 6", "could each hold", {"columns": ("2",)}, "6 7 4 5 7 8 3 2 7 6"),
        ("8 [9]\n9 [9]\n7 [8]\n11 [4]", "could each hold", {"columns": ("1",)}, "8 9 7 11"),
        ("6 8 4 7\n+10", "'+10' is not a total", {"skip_bad": True}, "6 8 4 7"),
        ("6\n8\nseven out\n9\n4\nout", "line 3", {"notes": "read"}, "6 8 7 9 4 7"),
        ("6, 8, 4, seven out", "not in figures", {"notes": "skip"}, "6 8 4"),
        ("You rolled 6\nYou rolled 8\nYou rolled your point!", "not in figures", {"notes": "skip"}, "6 8"),
        ("March 5\nAnn: 6\nAnn: 7\nMary Jane: 9", "'March 5'", {"notes": "skip"}, "6 7 9"),
        ("First roll 2+4=6\nthen 5\nthen 9\nthen 6", "'then 5'", {"notes": "read"}, "2-4 5 9 6"),
        ("P9\n2\nX\nP6\n5\n6", "could be rolls", {"notes": "read"}, "9 2 7 6 5 6"),
        (
            "Come out;Later\n6;11 5 7\n7;\n9;4 9",
            "could each hold",
            {"columns": ("1", "2"), "read_as": "totals"},
            "6 11 5 7 7 9 4 9",
        ),
        (
            '[{"comeOut": 9, "rolls": [4, 8, 5, 8, 7]}, {"comeOut": 6, "rolls": [8, 3, 5, 6]}]',
            "could be rolls",
            {"notes": "read"},
            "9 4 8 5 8 7 6 8 3 5 6",
        ),
        (
            "Roll,Total,,Roll,Total\n1,9,,6,8\n2,8,,7,5\n3,9,,8,6\n4,8,,9,3\n5,8,,10,4",
            "could each hold",
            {"columns": ("2", "5"), "down": True},
            "9 8 9 8 8 8 5 6 3 4",
        ),
        ("1-4 5-6 5-2 7 out 2-3 4-3 7 out", "'7 out' could be", {"notes": "skip"}, "1-4 5-6 5-2 2-3 4-3"),
        ("A,B,C,D\n8,8,6,12\n7,9,8,9", "could each hold", {"columns": ("4",)}, "12 9"),
        ("Ann B 6 8 7\nBob T 5 11 7", "'b' could be", {"notes": "skip"}, "6 8 7 5 11 7"),
        ("7\npoint 8\n5\n8\n11", "'point 8' could be", {"notes": "read"}, "7 8 5 8 11"),
        (
            "4 - roll again\n9 - roll again\n3 - roll again\n4 - you have won",
            "line 4",
            {"notes": "read"},
            "4 9 3 4",
        ),
        ("lose 8 5 4 9 6 6 3 7\nwin 6 6", "line 1", {"notes": "read"}, "8 5 4 9 6 6 3 7 6 6"),
        ("8 2-6; 5 3-2", "'2-6' could be a roll", {"notes": "skip"}, "8 5"),
        ("5\n6 x2\n7", "'6 x2'", {"skip_bad": True}, "5 7"),
        ("1,3,6 8 7\n2,4,5 9 4 7", "could each hold", {"columns": ("3",)}, "6 8 7 5 9 4 7"),
        ("6848EB67\n\nShooter,Rolls\nAnn,5\nBob,3", "line 4", {"notes": "skip"}, TOTALS),
        (
            "hand,throw,left,right\n1,1,6,4\n1,2,3,4\n2,1,5,2\n2,2,1,5",
            "could each hold",
            {"columns": ("3", "4"), "read_as": "faces"},
            "6-4 3-4 5-2 1-5",
        ),
        ("6 8 1 7", "line 1, '1'", {"skip_bad": True}, "6 8 7"),
        ("6 8 -4 7 9", "'-4'", {"skip_bad": True}, "6 8 7 9"),
        ("6 8 4.5 7", "'4.5'", {"skip_bad": True}, "6 8 7"),
        ("6,8,86,7", "'86'", {"read_as": "keys"}, "6 8 8 6 7"),
        ("68418", "'1' in '68418'", None, None),
        ("2-4 3-7 1-1", "'3-7'", {"skip_bad": True}, "2-4 1-1"),
        ("24 35 70 13", "'70'", {"skip_bad": True}, "2-4 3-5 1-3"),
        ("2 4\n1 7\n1 5", "line 2, '7'", {"skip_bad": True}, "2-4 1-5"),
        ("2+4=7 1+1=2", "2 and 4 make 6, not 7", {"skip_bad": True}, "1-1"),
        ("11 12 12 11", "totals or pairs", {"read_as": "faces"}, "1-1 1-2 1-2 1-1"),
        ("2 4 3 5 6 6", "totals or pairs", {"read_as": "totals"}, "2 4 3 5 6 6"),
        ("6456", "one key a roll or pairs", {"read_as": "keys"}, "6 4 5 6"),
        ("1,4\n2,5\n3,3", "totals or pairs", {"read_as": "totals"}, "4 5 3"),
        ("6 8 4\n9 5 oops 10 7", "line 2", {"notes": "read"}, "6 8 4 9 5 10 7"),
        ("6 8 4 7\nThen Bob: 6 8 9 5 4 7", "line 2", {"notes": "skip"}, "6 8 4 7"),
        ("6\n8\n9 cold\n5", "line 3", {"notes": "read"}, "6 8 9 5"),
        ("6 11 yo 7", "'yo' could be a roll", {"notes": "skip"}, "6 11 7"),
        ("6 8 6 out 7", "'6 out'", {"skip_bad": True}, "6 8 7"),
        (
            "You rolled 6\nPrevious roll: 9\nYou rolled 8\nPrevious roll: 4\nYou rolled 7",
            "line 2",
            {"notes": "skip"},
            "6 8 7",
        ),
        (
            "event,d1,d2\nroll,2,4\npoint,2,4\nroll,3,5\nroll,1,5\nmade,1,5\nroll,2,2\npoint,2,2\nroll,1,1",
            "repeat",
            {"notes": "read"},
            "2-4 2-4 3-5 1-5 1-5 2-2 2-2 1-1",
        ),
        (
            "id,d1,d2,bet\n1,2,4,5\n1,2,4,9\n2,3,5,5\n2,3,5,9\n3,1,1,5\n3,1,1,9",
            "share a roll",
            {"notes": "skip"},
            "2-4 3-5 1-1",
        ),
        ("4,1\n6,2\n7,1\n8,2", "like a tally", {"read_as": "tally"}, "4 6 6 7 8 8"),
        ('[6, "x", 8]', "line 1", {"notes": "read"}, "6 8"),
        ("n,Total\n1,6\n2,9\nnew table,8\n3,7", "line 4", {"notes": "skip"}, "6 9 7"),
        ("[[2, 4], [3, 7]]", "entry 2 of the JSON, '7'", {"read_as": "totals"}, "2 4 3 7"),
        (
            "Who,R1,R2,R3\nAnn,6,8,\nBob,9,10,7",
            "could each hold",
            {"columns": ("2", "3", "4"), "read_as": "totals"},
            "6 8 9 10 7",
        ),
        ("3/5\n6 8 4 7", "line 1", {"notes": "skip"}, "6 8 4 7"),
        ("Ann,Bob\n6,9\n8,7\n4,10", "'Ann' and 'Bob'", {"columns": ("2",)}, "9 7 10"),
        ("Die 1,Die 2\n2,4\n3,\n1,1", "line 3, a die is missing", {"skip_bad": True}, "2-4 1-1"),
        ("Die 1,Die 2\n7,4\n1,1", "line 2, '7'", {"skip_bad": True}, "1-1"),
        ("n,Total\n1,6\n2,seven\n3,8", "line 3, 'seven'", {"skip_bad": True}, "6 8"),
        ("n,Total\n1,6\n2,7,9\n3,8", "line 3, there are 3 values", {"skip_bad": True}, "6 8"),
        ("n,Dice\n1,4-Feb\n2,5-Mar", "is a date", None, None),
        ('[{"total": 6}, {"total": 14}]', "entry 2 of the JSON", {"skip_bad": True}, "6"),
    ],
)
def test_questions_name_the_line_the_cause_and_a_way_out(text, cause, answers, rolls):
    with pytest.raises(Question, match=re.escape(cause)) as raised:
        read(text)
    if answers:
        assert answers in [choice.answers for choice in raised.value.choices]
        assert read(text, **answers) == rolls


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "No rolls"),
        ("My rolls\nRoll #;Die 1;Die 2;Total\n", "No rolls"),
        ("I rolled 6 times\nYou rolled 8 times", "No rolls"),
        ("[6, null, 8]", "null"),
        ('{"rolls": [6, 8', "broken on line 1"),
        pytest.param('{"a":' * 50_000, "nests", id="deep"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (b"PK\3\4 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "Save it as"),
    ],
)
def test_what_is_no_log(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_skipped_lines_are_reported():
    log = read_content(b"Friday\n6 8 4\n\n2024-03-05\n9 7 # cold", Answers())
    assert log.left_out == ["comments"]
    assert [(line, text) for line, _, text in log.skipped] == [
        (1, "Friday"),
        (4, "2024-03-05"),
    ]


def test_totals_among_faces_leave_the_faces_unknown():
    log = read_content(b"6 4-4 9", Answers())
    assert (list(log.totals), log.has_faces) == ([6, 8, 9], False)


def test_workbooks():
    rows = [[n, r.die1, float(r.die2), f"=B{n + 3}+C{n + 3}"] for n, r in enumerate(dice(FACES), 1)]
    night = [["Friday", datetime.date(2024, 3, 5)], [], ["Roll", "Die 1", "Die 2", "Total"], *rows]
    assert read(workbook(Notes=[["Cold table"]], Replay=night)) == FACES
    assert read(workbook(Row=[[None, *map(int, TOTALS.split())]])) == TOTALS
    both = workbook(Friday=night, Saturday=[[9], [7]])
    with pytest.raises(Question, match="--sheet Saturday"):
        read(both)
    assert read(both, sheet="saturday") == "9 7"
    with pytest.raises(InputError, match="date"):
        read(workbook(Dates=[["n", "Dice"], [1, datetime.datetime(2024, 2, 4)], [2, "6-6"]]))


def test_size_limits(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MOST_BYTES + 1))
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    for name in ("big.xlsx", "big.txt"):
        with pytest.raises(InputError, match="limit is 100 MB"):
            read_file(tmp_path / name, Answers())


def rows_of(rolls):
    return [(n, roll.die1, roll.die2, roll.total) for n, roll in enumerate(rolls, 1)]


def lines(rows, separator):
    return "\n".join(separator.join(map(str, row)) for row in rows)


HEADER = [("Roll", "Die 1", "Die 2", "Total")]
# Each form, and whether it keeps the faces.
WRITERS = [
    *((lambda rolls, s=s: s.join(str(r.total) for r in rolls), False) for s in (" ", ",", "\n", "\t", "; ")),
    (lambda rolls: "".join("23456789TEB"[r.total - 2] for r in rolls), False),
    (lambda rolls: json.dumps([r.total for r in rolls]), False),
    (lambda rolls: lines([(n, t) for n, *_, t in rows_of(rolls)], ","), False),
    (
        lambda rolls: lines([[r.total for r in rolls[at : at + 5]] for at in range(0, len(rolls), 5)], ","),
        False,
    ),
    (lambda rolls: f"Notes of 3 May\n{[r.total for r in rolls]}\n{len(rolls)} rolls", False),
    *(
        (lambda rolls, f=f: " ".join(f.format(*r) for r in rolls), True)
        for f in ("{}-{},", "{}{}", "({}, {})")
    ),
    (json.dumps, True),
    (lambda rolls: f"rolls = {list(map(tuple, rolls))}", True),
    (lambda rolls: "array(" + json.dumps(rolls).replace("],", "],\n") + ")", True),
    (lambda rolls: lines(rolls, ","), True),
    *((lambda rolls, s=s: lines(HEADER + rows_of(rolls), s), True) for s in ",;\t|"),
    (lambda rolls: lines(rows_of(rolls), ";"), True),
    (lambda rolls: workbook(Rolls=HEADER + rows_of(rolls)), True),
]


@given(st.randoms(use_true_random=True), st.integers(12, 120))
@settings(max_examples=40)
def test_random_rolls_read_back_from_every_form(source, count):
    rolls = source.choices(ROLLS, k=count)
    for write, faces in WRITERS:
        assert read(write(rolls)) == " ".join(str(roll if faces else roll.total) for roll in rolls), write(
            rolls
        )


MADE_UP = {
    "every outcome in order": list(ROLLS) * 2,
    "sorted by total": sorted(ROLLS * 60, key=lambda roll: roll.total),
    "sorted downward": sorted(ROLLS * 60, key=lambda roll: -roll.total),
    "stuck on one roll": dice("3-4") * 1200,
}


@pytest.mark.parametrize("rolls", MADE_UP.values(), ids=MADE_UP)
def test_rolls_in_a_pattern_are_not_taken_for_row_numbers(rolls):
    for write, faces in WRITERS:
        expected = " ".join(str(roll if faces else roll.total) for roll in rolls)
        assert read(write(rolls)) == expected, write(rolls)[:80]


def test_a_long_line_of_marks_is_cut_between_its_rolls():
    assert read("7 out, " * 24 + "hard 8, " * 400) == " ".join("7" * 24 + "8" * 400)


def test_a_long_line_for_each_die():
    rolls = random.Random(0).choices(ROLLS, k=2000)
    text = lines([("Die 1", *(roll.die1 for roll in rolls)), ("Die 2", *(roll.die2 for roll in rolls))], ",")
    assert read(text) == " ".join(map(str, rolls))


@pytest.mark.parametrize(
    ("text", "answers", "rolls"),
    [
        (table("Roll|Total", "{n}|{t}"), {"read_as": "faces"}, TOTALS),
        (table("Dice|Total", "{a}-{b}|{t}"), {"read_as": "totals"}, FACES),
        (table("hand|dice", '1|"({a}, {b})"'), {"read_as": "totals"}, FACES),
        (f"Shooter 1: {TOTALS}", {"columns": ("1",)}, TOTALS),
        (json.dumps({"rolls": dice(FACES)}), {"columns": ("1", "2")}, FACES),
    ],
)
def test_an_answer_that_settles_nothing_changes_nothing(text, answers, rolls):
    assert read(text, **answers) == read(text) == rolls


@given(st.lists(st.sampled_from(ROLLS), min_size=1, max_size=12))
def test_the_tables_history_reads_back(rolls):
    game = LiveGame()
    for roll in rolls:
        game.roll(roll)
    assert read(csv_bytes(game.history.as_rows())) == " ".join(map(str, rolls))


@given(st.text('0123456789 ,;\t\n"[]{}:-.#teb', max_size=40) | st.text(max_size=30), st.booleans())
@settings(max_examples=1000)
def test_any_text_is_read_or_refused_clearly(text, skip_bad):
    try:
        assert all(
            2 <= total <= 12 for total in read_content(text.encode(), Answers(skip_bad=skip_bad)).totals
        )
    except InputError as error:
        assert str(error)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_no_line_that_holds_a_roll_is_called_skipped(path):
    log = read_file(path, Answers())
    assert not [
        text for _, _, text in log.skipped if re.search(r"threw|throw|shooter|^\d+[;,]", text.lower())
    ]
    assert log.skips == 0 or "nested" not in path.name


@pytest.mark.parametrize(
    ("name", "rolls"), [("either-marker-rows.csv", FACES), ("either-unequal-columns.csv", TOTALS)]
)
def test_every_answer_was_tried_and_one_is_right(craps, name, rolls):
    with pytest.raises(Question) as raised:
        read_file(CASES / "rolls" / name, Answers())
    assert f"8 rolls: {rolls}" in [choice.gives for choice in raised.value.choices]
    for choice in raised.value.choices:
        out = craps(["rolls", str(CASES / "rolls" / name), *shlex.split(choice.flag), "--json"])[1]
        assert choice.gives.startswith(f"{json.loads(out)['rolls']} rolls")


@pytest.mark.parametrize(
    "text",
    ["Ann,Bob,Cy\n6,5,9\n8,7,4\n7,,10\n,,7", "Who,1st,2nd,3rd,4th\nAnn,6,8,7,\nBob,5,7,,\nCy,9,4,10,7"],
)
def test_a_row_or_a_column_for_each_shooter(text):
    assert read(text) == "6 8 7 5 7 9 4 10 7"


COUNTS = {total: TOTALS.split().count(str(total)) for total in range(2, 13)}


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "rolls" / "tally-with-gaps.csv").read_text(),
        json.dumps(COUNTS),
        str(COUNTS),
        "\n".join(f"Total of {total}: {count} rolls" for total, count in COUNTS.items()),
        lines([COUNTS, COUNTS.values()], ","),
        "\n".join(f"{total}s: {count}" for total, count in COUNTS.items()),
        lines(COUNTS.items(), ": "),
        lines([("Sum", "Rolls"), *COUNTS.items(), ("Total", 8)], ";"),
        lines([("Total", *COUNTS), ("Seen", *COUNTS.values())], ","),
        "\n".join(f"{total} was rolled {count} times" for total, count in COUNTS.items() if count),
    ],
)
def test_a_tally_is_checked_but_not_replayed(craps, text):
    found = json.loads(craps("rolls - --json", text)[1])
    assert (found["totals"], found["shooters"]) == ({str(total): n for total, n in COUNTS.items()}, None)
    status, _, err = craps("replay pass -", text)
    assert (status, "order" in err) == (2, True)


SUMMARIES = [
    lines([("Total", "Count"), *COUNTS.items(), ("Total", 8)], ","),
    "Distribution:\n" + lines(COUNTS.items(), ": "),
    "\n".join(f"{total:2} | {'#' * count}" for total, count in COUNTS.items()),
]
LOGS = [
    TOTALS,
    table("", "{t}"),
    table("", "{n} -> {a},{b}"),
    table("", "({a},{b})").replace("\n", " "),
    table("Roll|Total", "{n}|{t}"),
    table("d1|d2|sum", "{a}|{b}|{t}", ";"),
]


@pytest.mark.parametrize("summary", SUMMARIES)
@pytest.mark.parametrize("log", LOGS)
def test_a_summary_beside_the_log_is_skipped(log, summary):
    for text in (f"{log}\n\n{summary}", f"{summary}\n\n{log}"):
        assert read(text) == read(log)
        assert read_text(text, Answers()).skips >= len(COUNTS)


def test_a_table_of_points_beside_the_log_is_skipped():
    points = lines([("Point", "Wins", "Losses"), (4, 1, 2), (6, 3, 2), (8, 2, 4), (9, 2, 2)], ",")
    assert read(table("Roll|Total", "{n}|{t}") + f"\n\n{points}") == TOTALS


@pytest.mark.parametrize("form", ["{0.total}", "{0}"])
@pytest.mark.parametrize("odd", ["3/5", "11 yo", "8 (4, 4)", "6 x2", "Total,Count\n6,3\n7,5\n8,2"])
def test_what_is_odd_late_in_a_log_neither_adds_rolls_nor_loses_them(form, odd):
    rolls = random.Random(0).choices(ROLLS, k=900)
    rows = [" ".join(map(form.format, rolls[at : at + 10])) for at in range(0, len(rolls), 10)]
    try:
        log = read_text("\n".join([*rows[:80], odd, *rows[80:]]), Answers())
    except Question as question:
        assert question.choices
    else:
        assert list(log.totals) == [roll.total for roll in rolls]


def test_one_stray_byte_loses_nothing():
    assert read(b"caf\xe9\n" + FACES.replace("-", "–").encode()) == FACES


def test_what_a_workbook_has_lost_is_asked_about():
    with pytest.raises(Question, match="line 2, a formula has no stored value"):
        read(workbook(Night=[[6], ["=3+5"], [7]]))
    partly = [
        ["Ann", 6],
        ["Ann", datetime.datetime(2024, 4, 4)],
        ["Ann", datetime.datetime(2024, 2, 2)],
        ["Bob", 7],
    ]
    with pytest.raises(Question, match="is a date"):
        read(workbook(Night=partly))


def test_a_hidden_sheet_is_left_out():
    book, file = (
        openpyxl.load_workbook(io.BytesIO(workbook(Night=[[9], [7]], Lists=[[4], [10]]))),
        io.BytesIO(),
    )
    book["Lists"].sheet_state = "hidden"
    book.save(file)
    log = read_content(file.getvalue(), Answers())
    assert (log.first(9), log.left_out) == (["9", "7"], ["sheet 'Lists'"])


def test_excels_lock_file(craps, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert craps("rolls ~$night.xlsx")[0] == 2
    Path("~$night.xlsx").write_bytes(b"\x03Ann" + bytes(160))
    assert "The rolls are in night.xlsx" in craps("rolls ~$night.xlsx")[2]


@pytest.mark.parametrize("separator", ["", " ", "\n"])
def test_too_many_rolls_are_refused_from_their_start(separator):
    text = separator.join("6879" * 10).join(["", separator]) * 300_000
    tracemalloc.start()
    with pytest.raises(InputError, match="limit is 10,000,000"):
        read_text(text, Answers())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60_000_000


def test_a_log_with_its_newest_roll_first_is_pointed_out():
    rows = [f"{8 - at},{total}" for at, total in enumerate(TOTALS.split())]
    assert "column 'n' counts down" in str(read_text("\n".join(["n,Roll", *rows]), Answers()))
    assert "counts down" not in str(read_text("\n".join(["n,Roll", *rows[::-1]]), Answers()))


def test_the_preview_does_not_mark_the_length_of_a_hand():
    first = read_text("6 8 4 (3)\n8 (1)\n11 12 (2)\n6 7 (2)", Answers()).preview[0]
    assert [first.text[place] for place in first.taken] == ["6", "8", "4"]


def test_one_chance_sum_in_a_long_line_is_not_its_only_roll():
    totals = ["5", "7", "8", "3", "2", "9", "4", "7"] * 3
    assert read(" ".join(f"{n}) {total}" for n, total in enumerate(totals, 1))).split() == totals


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("Threw 1+4=5\nThrew 4+5=9\nRolls: 2", "1-4 4-5"),
        ("6,4-4,9\n5,3-3,7", "6 4-4 9 5 3-3 7"),
        ("Shooter 1: (3,4)", "3-4"),
        ("6\neight\n4\nTen", "6 8 4 10"),
        ("3-2\n1-6\nlost 5\n2-2\nwon 12", "3-2 1-6 2-2"),
        ("time=21:00 x=2 y=4\ntime=21:01 x=1 y=3\ntime=21:02 x=5 y=5", "2-4 1-3 5-5"),
        ("Aria 3/14\n7\n9\n11", "7 9 11"),
        ("46\n51\n52 out\n66", "4-6 5-1 5-2 6-6"),
        ("roll=7 hard=False\nroll=4 hard=True\nroll=9 hard=False", "7 4 9"),
        ("1-5,5,4,8,8,2\n6-10,9,9,8,5,9", "5 4 8 8 2 9 9 8 5 9"),
        ("3 8 7 out\n7 9 6", "3 8 7 7 9 6"),
        ("8 - 7 - 11\n9 - 10 - 9", "8 7 11 9 10 9"),
        ("1,2,3,4,5,6,7,8\n5,6,7,6,9,5,6,11\n8,9", "5 6 7 6 9 5 6 11 8 9"),
        ("Shooter A: 5 7\nShooter B: 6 8 7\nTeam E 9 7", "5 7 6 8 7 9 7"),
        ("A: 6 8 7\nB: 5 9 4 7\nE: 10 7", "6 8 7 5 9 4 7 10 7"),
        ("Ann B. 6 8 7\nBob T. 5 9 7", "6 8 7 5 9 7"),
        ("a=3 b=4\na=1 b=6\na=2 b=2", "3-4 1-6 2-2"),
        ("Period 2: 6 8 7\nPeriod 4: 5 9 4 7\nPeriod 5: 11", "6 8 7 5 9 4 7 11"),
        ("L1: 6 8 7\nL2: 5 9 7\nL3: 4 7", "6 8 7 5 9 7 4 7"),
        ("Turn 1: (3,2) (6,1)\nTurn 2: (5,4) (2,4) (2,1)", "3-2 6-1 5-4 2-4 2-1"),
        ("1.) [3, 2] [6, 1]\n2.) [5, 4] [2, 4] [2, 1]\n3.) [1, 1] [4, 3]", "3-2 6-1 5-4 2-4 2-1 1-1 4-3"),
        ("21:00 - 3/3 4/4 6/1\n21:05 - 2/4 5/2", "3-3 4-4 6-1 2-4 5-2"),
        ("$10 table: 6 8 7\n$10 table: 9 4 5 7", "6 8 7 9 4 5 7"),
        ("A) 6 8 7\nB) 5 9 4 7\nC) 10 7\nD) 4 7", "6 8 7 5 9 4 7 10 7 4 7"),
        ("D1: 6 8 7\nD2: 5 9 4 7\nD3: 10 7", "6 8 7 5 9 4 7 10 7"),
        ("6.0 8.0 7.0 L\n9.0 9.0 W", "6 8 7 9 9"),
        ("Bob,7,5\nBob,4,5\nBob,8,5\nBob,3,5", "7 4 8 3"),
        ("1;4-6;212\n1;5-6;206\n1;5-2;268\n1;3-3;275", "4-6 5-6 5-2 3-3"),
        ("Hand;Total\n1;4\n1;2\n1;6\n1;12\n1;10", "4 2 6 12 10"),
        ("6-8-4-7\n4-2", "6 8 4 7 4 2"),
        ("# place 4-5-6-8-9-10\n2-4 3-5", "2-4 3-5"),
        ("# log-2024-11-12-3\n2-4\n3-5", "2-4 3-5"),
        ('{"d1": [2, 3, 1], "d2": [4, 5, 3], "total": [6, 8, 4]}', "2-4 3-5 1-3"),
    ],
)
def test_short_logs(text, rolls):
    assert read(text) == rolls
