import datetime
import io
import json
import pickle
import random
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError
from core.game.dice import ROLLS
from core.rolls.log import MOST_BYTES
from core.rolls.reader.questions import Question
from core.rolls.reader.read import read_content, read_file, read_text
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.shown import recipes_for_clicks, show
from core.table.live.game import LiveGame
from core.text.decoding import decode
from core.text.export import csv_bytes
from tests.helpers import CASES, dice

FACES = "2-4 3-5 1-3 4-4 5-6 6-6 1-5 3-4"
TOTALS = "6 8 4 8 11 12 6 7"
COUNTS = {total: TOTALS.split().count(str(total)) for total in range(2, 13)}


def samples(*kinds):
    paths = sorted(path for path in (CASES / "rolls").iterdir() if path.name.startswith(kinds))
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def log_of(content, **recipe):
    return read_content(content.encode() if isinstance(content, str) else content, Recipe(**recipe))


def read(content, **recipe):
    log = log_of(content, **recipe)
    return " ".join(log.first(len(log)))


def question_of(content):
    with pytest.raises(Question) as raised:
        read(content)
    return raised.value


def table(header, row):
    rows = [row.format(n=n, a=r.die1, b=r.die2, t=r.total) for n, r in enumerate(dice(FACES), 1)]
    return "\n".join([header, *rows]).strip("\n")


def lines(rows, separator):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def book_of(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@samples("totals", "faces")
def test_samples_however_they_are_saved(path):
    text = decode(path.read_bytes())
    expected = FACES if "faces" in path.name else TOTALS
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        for ending in ("\r\n", "\r", " \n", "\n\n"):
            assert read(text.replace("\n", ending).encode(encoding, "replace")) == expected
    assert read(text.upper()) == read(text.lower().rstrip()) == read(text.replace(" ", "\u00a0")) == expected


@samples("totals", "faces")
def test_no_line_that_holds_a_roll_is_called_skipped(path):
    log = read_file(path, Recipe())
    assert len(log.lines) == len(log)
    assert not {skipped.line for skipped in log.skipped} & set(log.lines)


@samples("either")
def test_a_sample_in_doubt_has_a_right_answer(path):
    question = question_of(path.read_bytes())
    assert {TOTALS, FACES} & {each.opening for each in question.proposals if each.rolls == 8}


@samples("either", "refuse")
def test_the_printed_flags_give_the_promised_rolls(craps, path):
    status, out, _ = craps(["rolls", str(path), "--json"])
    question = question_of(path.read_bytes())
    assert (status, json.loads(out)["question"]) == (2, question.cause)
    for answer, proposal in zip(json.loads(out)["answers"], question.proposals, strict=True):
        log = read_file(path, proposal.recipe)
        found = json.loads(craps(["rolls", str(path), *answer["flags"], "--json"])[1])
        assert found["rolls"] == answer["rolls"] == len(log)
        assert found["totals"] == {str(total): log.totals.count(total) for total in COUNTS}
        assert log.opening(8) == proposal.opening
        assert [line.text for line in proposal.preview] == question.shown.lines
        assert Recipe.of_json(json.loads(json.dumps(proposal.recipe.as_json()))) == proposal.recipe


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("refuse-missed-comma.txt", r"line 1, '811'"),
        ("refuse-ambiguous.txt", r"totals or pairs of faces[\s\S]*--as totals[\s\S]*--as faces"),
        ("refuse-wrong-total.csv", r"line 3, 3 and 5 make 8, not 9[\s\S]*--skip-bad"),
    ],
)
def test_samples_that_are_refused(name, message):
    with pytest.raises(Question, match=message) as raised:
        read_file(CASES / "rolls" / name, Recipe())
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        "6* 8 4h 8! yo 12 6p 7x",
        "6 (point), 8, hard 4, 8 easy, yo, boxcars, 6 point made, 7 seven out",
        "6-8-4-8-11-12-6-7",
        "6.0 8.0 4.0 8.0 11.0 12.0 6.0 7.0",
        "6 8 4 8 E b 6 7.",
        "Rolls: 6 8 4 8 11 12 6 7",
        "5 March 2024: 6 8 4\n6 March 2024: 8 11 12 6 7",
        "Player: 6\nAnn: 8 4\nBob: 8 11 12 6 7",
        "Ann: 6 8 4\nBob: 8 11\nCy: 12 6 7",
        "2024-03-05\n6 8 4 8\n3/6/2024 21:15\n11 12 6 7",
        "Bankroll: 10\nMinimum: 5\nTable: 3\n6 8 4 8 11 12 6 7\nRolls: 8",
        "6 8 4 8 # 2 hard ways\n// 5 6 7 were practice\n11 12 6 7",
        '{"table": 3, "bets": [5, 10], "rolls": [6, 8, 4, 8, 11, 12, 6, 7]}',
        table("Toss,Sum,Tally", "{n},{t},"),
        table("Nr;Augensumme;Einsatz", "{n};{t},0;10"),
        table("Shooter Roll", "Ann {t}"),
        table("", "Roll {n}: {t}"),
        table("", "You rolled {t}") + "\nLosses: 6",
    ],
)
def test_totals_that_are_proved(text):
    assert read(text) == TOTALS


@pytest.mark.parametrize(
    "text",
    [
        "2435134456661534",
        "2 4 3 5 1 3 4 4 5 6 6 6 1 5 3 4",
        "⚁⚃ ⚂⚄ ⚀⚂ ⚃⚃ ⚄⚅ ⚅⚅ ⚀⚄ ⚂⚃",
        json.dumps(dice(FACES), indent=2),
        json.dumps({"rolls": dice(FACES)}),
        json.dumps([(*roll, roll.total) for roll in dice(FACES)]),
        table("", "{a},{b}"),
        table("", "{a},{b},{t}"),
        table("", "{a}-{b}-{t}"),
        table("", "{a}+{b}={t},").replace("\n", " "),
        table("", '{{"d1": {a}, "d2": {b}}}'),
        table("", "Die 1: {a}  Die 2: {b}  Total: {t}"),
        table("", "Ann threw \x1b[1;32m{t}\x1b[0m ({a}, {b})"),
        table("Die 2,Die 1", "{b},{a}"),
        table("Roll   Die 1   Die 2   Total", "{n}      {a}       {b}       {t}"),
        table("Бросок,Первый,Второй,Очки", "{n},{a},{b},{t}"),
        table("Roll,Dice,Note", '{n},{a} {b},"fine,\nreally"'),
    ],
)
def test_faces_that_are_proved(text):
    assert read(text) == FACES


@pytest.mark.parametrize(
    ("text", "cause", "rolls"),
    [
        ("9 6 8 4\n9 8 11\n9 12 6 7", "first value of each line is the same", TOTALS),
        ("2 6 8 4\n3 8 11\n4 12 6 7", "counts up", TOTALS),
        ("6 8 4 3\n8 11 2\n12 6 7 3", "counts the line", TOTALS),
        ("Ann: 6 8 4 8\nBob: 11 12 6 7\nBeers: 3", "line 3", TOTALS),
        ("6 8 4 8 11 12 6 7\nPoints made: 4, 6, 8", "line 2", TOTALS),
        (table("Roll,Luck", "{t},{b}"), "'Luck'", TOTALS),
        (table("Roll,Point", "{t},9"), "not the point", TOTALS),
        (table("", "Ann got {t}"), "Nothing shows", TOTALS),
        (table("", "You rolled {t}") + "\nBest roll: 12", "line 9", TOTALS),
        (table("Rojo,Azul", "{a},{b}"), "columns", FACES),
        ("Game,Rolls\n1,4\n2,7\n3,5", "columns", "4 7 5"),
        ("6 4-4 9", "more than one way", "6 4-4 9"),
        ("6\n8\nseven out\n9", "line 3", "6 8 7 9"),
    ],
)
def test_what_is_not_proved_is_asked_about(text, cause, rolls):
    question = question_of(text)
    assert cause in question.cause
    assert rolls in [proposal.opening for proposal in question.proposals]


@pytest.mark.parametrize(
    ("text", "recipe", "rolls"),
    [
        ("24,56\n35,66\n13,15\n44,34", {"down": True, "read_as": "faces"}, FACES),
        ("2-4,5-6\n3-5,6-6\n1-3,1-5\n4-4,3-4", {"down": True, "read_as": "faces"}, FACES),
        ("2 3 1 4 5 6 1 3\n4 5 3 4 6 6 5 4", {"down": True, "read_as": "faces"}, FACES),
        (table("x,y,z", "{a},9,{b}"), {"columns": ("x", "3")}, FACES),
        (table("", "Ann got a {t} for 5"), {"pattern": "GOT an {total}"}, TOTALS),
        (table("", "{n}: {b} after {a}"), {"pattern": "{die2} after {die1}"}, FACES),
        ("6 8\n4 13 7", {"skip_bad": True}, "6 8 4 7"),
    ],
)
def test_a_recipe_is_followed(text, recipe, rolls):
    assert read(text, **recipe) == rolls


@pytest.mark.parametrize(
    ("content", "recipe", "cause"),
    [
        ("", {}, "No rolls"),
        ('{"rolls": [6, 8', {}, "broken on line 1"),
        pytest.param('{"a":' * 50_000, {}, "nests", id="deep"),
        pytest.param('{"a":' + "[" * 20 + "7" + "]" * 20 + "}", {}, "nests", id="just too deep"),
        pytest.param('{"a":' + "[" * 50_000 + "]" * 50_000 + "}", {}, "nests", id="deep lists"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), {}, "not a text file"),
        (b"PK\3\4 cut short", {}, "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0", {}, "Save it as"),
        (TOTALS, {"pattern": "threw"}, "needs {total}"),
        (table("n,Roll", "{n},{t}"), {"by": "who"}, "no column 'who'"),
    ],
)
def test_what_cannot_be_read(content, recipe, cause):
    with pytest.raises(InputError, match=cause):
        read(content, **recipe)


def test_what_is_left_out_is_reported():
    log = log_of("Friday\n6 8 4\n\n2024-03-05\n9 7 # cold")
    assert log.left_out == ["dates and comments"]
    assert [(line, text) for line, _, text in log.skipped] == [(1, "Friday"), (4, "2024-03-05")]
    assert list(log.lines) == [2, 2, 2, 5, 5]


def test_an_impossible_face_is_reported_with_its_line():
    log = log_of(table("", "You rolled {a} + {b} = {t}") + "\nYou rolled 0 + 4 = 4", skip_bad=True)
    assert [(line, reason[:3]) for line, reason, _ in log.skipped] == [(9, "'0'")]


def test_labels_come_from_colons_or_from_a_column():
    assert log_of("Ann: 6 8 4\nBob: 8 11\nBob: 12 6 7").labels == [(0, "Ann"), (3, "Bob")]
    text = "Grip,Roll\nV,6\nV,8\nFlat,4"
    assert log_of(text).label_choices == ["Grip"]
    assert log_of(text, by="grip").labels == [(0, "V"), (2, "Flat")]


@pytest.mark.parametrize(
    ("text", "clicks", "rolls"),
    [
        (table("x,y,z", "{a},9,{b}"), [(1, 0), (1, 4)], FACES),
        (table("x,y", "{b},{t}"), [(2, 2)], TOTALS),
        (table("", "Bet 5, got {t}"), [(0, 11)], TOTALS),
        (table("", "Got {a} then {b}"), [(0, 4), (0, 11)], FACES),
    ],
)
def test_pointing(text, clicks, rolls):
    best = recipes_for_clicks(text, clicks, Recipe())[0]
    assert best.opening == read_text(text, best.recipe).opening(8) == rolls
    lit = [line.text[place] for line in best.preview for place in line.taken]
    assert lit == rolls.replace("-", " ").split()


def test_pointing_at_a_word_is_explained():
    with pytest.raises(InputError, match="Click on a number"):
        recipes_for_clicks("Ann got 6", [(0, 1)], Recipe())


def test_files_of_one_form_have_one_shape():
    first, second, other = (show(text, Recipe()).shape for text in ("x,y\n2,4", "x,y\n5,6\n1,1", "x,z\n2,4"))
    assert first == second != other


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "rolls" / "tally-with-gaps.csv").read_text(),
        (CASES / "rolls" / "tally-a-row-each-night.csv").read_text(),
        json.dumps(COUNTS),
        lines([COUNTS, COUNTS.values()], ","),
        lines(COUNTS.items(), ": "),
        lines([("Sum", "Rolls"), *COUNTS.items(), ("Total", 8)], ";"),
        lines([("Total", *COUNTS), ("Count", *COUNTS.values())], ","),
    ],
)
def test_a_tally_is_checked_but_not_replayed(craps, text):
    found = json.loads(craps("rolls - --json", text)[1])
    assert (found["totals"], found["shooters"]) == ({str(total): n for total, n in COUNTS.items()}, None)
    status, _, err = craps("replay pass -", text)
    assert (status, "order" in err) == (2, True)


def test_workbooks():
    rows = [[n, r.die1, float(r.die2), f"=B{n + 3}+C{n + 3}"] for n, r in enumerate(dice(FACES), 1)]
    night = [["Friday", datetime.date(2024, 3, 5)], [], ["Roll", "Die 1", "Die 2", "Total"], *rows]
    assert read(saved(book_of(Notes=[["Cold table"]], Replay=night))) == FACES
    assert read(saved(book_of(Row=[[None, *map(int, TOTALS.split())]]))) == TOTALS
    both = saved(book_of(Friday=night, Saturday=[[9], [7]]))
    assert "--sheet Saturday" in str(question_of(both))
    assert read(both, sheet="saturday") == "9 7"


def test_what_a_workbook_has_lost_is_asked_about():
    assert "line 2, a formula has no stored" in question_of(saved(book_of(A=[[6], ["=3+5"], [7]]))).cause
    spoilt = [["n", "Dice"], [1, datetime.datetime(2024, 2, 4)], [2, "6-6"]]
    assert "is a date" in question_of(saved(book_of(A=spoilt))).cause


def test_hidden_sheets_and_rows_are_left_out_and_reported():
    book = book_of(Night=[[9], [5], [7]], Lists=[[4], [10]])
    book["Lists"].sheet_state = "hidden"
    book["Night"].row_dimensions[2].hidden = True
    log = log_of(saved(book))
    assert (log.first(9), log.left_out) == (["9", "7"], ["sheet 'Lists'"])
    assert log.skipped == [(2, "a hidden row", "5")]
    assert read(saved(book), notes="read") == "9 5 7"


def test_excels_lock_file(craps, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("~$night.xlsx").write_bytes(b"\x03Ann" + bytes(160))
    assert "The rolls are in night.xlsx" in craps("rolls ~$night.xlsx")[2]


def test_size_limits(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MOST_BYTES + 1))
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    for name in ("big.xlsx", "big.txt"):
        with pytest.raises(InputError, match="limit is 100 MB"):
            read_file(tmp_path / name, Recipe())


@pytest.mark.parametrize("separator", ["", " ", "\n"])
@pytest.mark.slow
def test_too_many_rolls_are_refused_from_their_start(separator):
    text = (separator.join("6879" * 10) + separator) * 300_000
    tracemalloc.start()
    with pytest.raises(InputError, match="limit is 10,000,000"):
        read_text(text, Recipe())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60_000_000


def test_a_log_with_its_newest_roll_first_is_pointed_out():
    rows = [f"{8 - at},{total}" for at, total in enumerate(TOTALS.split())]
    assert "column 'n' counts down" in str(log_of("\n".join(["n,Roll", *rows])))


def test_a_long_log_is_checked_to_its_end():
    totals = [roll.total for roll in random.Random(0).choices(ROLLS, k=3000)]
    question = question_of("\n".join(f"You rolled {total}" for total in [*totals, 13]))
    assert "line 3001" in question.cause
    assert question.proposals[0].rolls == 3000


@given(st.lists(st.sampled_from(ROLLS), min_size=1, max_size=12))
def test_the_tables_history_reads_back(rolls):
    game = LiveGame()
    for roll in rolls:
        game.roll(roll)
    assert read(csv_bytes(game.history.as_rows())) == " ".join(map(str, rolls))


@given(
    st.text('0123456789 ,;\t\n"[]{}:-.#teb', max_size=40) | st.text(max_size=30),
    st.builds(Recipe, st.sampled_from([None, "totals", "faces", "keys", "tally"]), skip_bad=st.booleans()),
)
@settings(max_examples=500)
def test_any_text_is_read_or_refused_clearly(text, recipe):
    try:
        assert all(2 <= total <= 12 for total in read_text(text, recipe).totals)
    except InputError as error:
        assert str(error)


def test_every_reading_from_a_click_takes_the_value_that_was_clicked():
    text = (CASES / "rolls" / "either-two-tables.sql").read_text()
    character = text.split("\n")[4].index("(2,1,6,4)") + len("(2,1,")
    found = recipes_for_clicks(text, [(4, character)], Recipe())
    assert {proposal.opening for proposal in found} == {"6 8 4 8 11 12 6 7"}


def test_brackets_in_a_json_string_are_not_nesting():
    note = 'a \\\\ and a \\" ' + "[" * 30
    assert read(f'[{{"total": 6, "note": "{note}"}}, {{"total": 8, "note": "x"}}]') == read("6 8")
