"""Every roll is kept, and all else in a log is reported or asked about."""

import io
import json
import random
import zipfile
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError
from core.checking.classes.sheet.read import read_file as read_class
from core.game.dice import ROLLS
from core.game.rules import Event, event_of, point_after
from core.rolls.reader.questions import Question
from core.rolls.reader.read import read_text
from core.rolls.reader.recipe import Recipe
from core.text.export import csv_bytes
from tests.core.rolls.reader.test_reading import book_of, log_of, question_of, read, saved

NAMES = ("Ann", "Mary Jane", "Max", "B", "Иван", "O'Neil", "May")
LABELS = ["=1+1", 'O\'Neil "q"', "Иван"]
UNUSUAL_LABELS = ["V²", "V2", "Nº1", "½ turn", "น้ำ", "Ｊｏ™", "Jose\u0301", "A—“b”", 'Ｏ "q"']
MARKS = ('"', '""""', "''", "?", "-", "—", "*", "...", "/", "〃", "()", "[]", "{ }")
# A heading, and the line of one roll.
FORMS = (
    ("", "{roll}"),
    ("", "6 {roll} 9"),
    ("", "5,{roll}"),
    ("", "Shooter {n}: {roll}"),
    ("Roll", "{roll}"),
    ("n,Roll", "{n},{roll}"),
    ("Shooter\tRoll", "Ann\t{roll}"),
    ("", "You rolled {roll}"),
    ("", "Total: {roll} (bet 5)"),
)


def hands(seed, count):
    source = random.Random(seed)
    found, point = [[]], None
    while len(found) <= count:
        total = source.choice(ROLLS).total
        found[-1].append(total)
        if event_of(point, total) is Event.SEVEN_OUT:
            found.append([])
        point = point_after(point, total)
    return found[:count]


def lines_of(heading, line, rolls):
    return [heading] * bool(heading) + [line.format(n=n, roll=roll) for n, roll in enumerate(rolls, 1)]


@pytest.mark.parametrize("separator", [" ", ",", ", ", "\t"])
@pytest.mark.parametrize("count", [2, 6, 30])
@pytest.mark.slow
def test_one_hand_a_line_is_read_with_no_question(separator, count):
    for seed in range(20):
        rows = hands(seed, count)
        text = "\n".join(separator.join(map(str, row)) for row in rows)
        assert list(log_of(text).totals) == list(chain(*rows)), text


@pytest.mark.parametrize(
    "text", ["6,8,4,7\n5,7,,\n9,4,7,", "6 8 4 7\n5 7\n9 4 7.", "Ann: 6 8 4 7\nMax: 5 7\nBo: 9 4 7"]
)
def test_hands_however_they_are_laid_out(text):
    assert read(text) == "6 8 4 7 5 7 9 4 7"


def test_a_bet_in_front_of_each_hand_is_still_asked_about():
    assert question_of("10 6 8 7\n10 5 7\n10 9 4 7").proposals[0].opening == "6 8 7 5 7 9 4 7"


@pytest.mark.parametrize("separator", [" ", ","])
@pytest.mark.parametrize("count", [1, 3, 30])
@pytest.mark.slow
def test_with_names_in_front_the_first_answer_keeps_every_roll(separator, count):
    for seed in range(10):
        rows = hands(seed, count)
        names = [NAMES[at % len(NAMES)] for at in range(count)]
        text = "\n".join(
            separator.join(map(str, [name, *row])) for name, row in zip(names, rows, strict=True)
        )
        log = read_text(text, question_of(text).proposals[0].recipe)
        assert list(log.totals) == list(chain(*rows)), text
        assert ([label for _, label in log.labels], log.skips) == (names, 0)


def test_a_number_that_is_part_of_the_name_is_first_offered_as_that():
    assert question_of("Pit 2 6 8 4 8\nPit 3 11 12 6 7").proposals[0].opening == "6 8 4 8 11 12 6 7"


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize(("heading", "line"), FORMS)
def test_a_mark_in_the_place_of_a_roll_is_asked_about(heading, line, mark):
    for rolls in ([8, mark, 4, 9, 6, 10], [8, 4, 9, 6, 10, mark], [8, mark, 4, mark, 6, 10]):
        question_of("\n".join(lines_of(heading, line, rolls)))


@pytest.mark.parametrize("line", ["-----", "|---|---|", ",,", "[", '""'])
def test_ruled_and_empty_rows_are_reported_with_no_question(line):
    log = log_of(f"6\n{line}\n8\n \t\n9")
    assert (log.first(9), [(at, text) for at, _, text in log.skipped]) == (["6", "8", "9"], [(2, line)])


def test_dittos_among_notes_swallow_no_rows():
    assert read('n,Roll,Note\n1,6,cold\n2,8,"\n3,5,hot\n4,9,"\n5,7,') == "6 8 5 9 7"


@given(
    st.sampled_from(FORMS),
    st.lists(st.integers(2, 12), min_size=3, max_size=8),
    st.lists(st.tuples(st.integers(1, 9), st.text("\"'?-*,;|[]()#. \tx", max_size=4)), max_size=3),
)
@settings(max_examples=300)
@pytest.mark.slow
def test_every_line_gives_a_roll_or_is_reported_under_every_answer(form, rolls, strays):
    lines = lines_of(*form, rolls)
    for at, stray in strays:
        lines.insert(at, stray)
    text = "\n".join(lines)
    try:
        logs = [read_text(text, Recipe())]
    except Question as question:
        logs = [read_text(text, proposal.recipe) for proposal in question.proposals]
    for log in logs:
        accounted = {*log.lines, *(skipped.line for skipped in log.skipped)}
        unaccounted = [line for at, line in enumerate(lines, 1) if line.strip() and at not in accounted]
        # One line may be the headings. The second die of a pair is on a line of its own.
        assert len(unaccounted) <= ("column" in log.source) or log.has_faces, (log.recipe, unaccounted)
        assert ("No line was skipped" in str(log)) == (not log.skipped)


@pytest.mark.parametrize(
    ("content", "by"),
    [
        ("\n".join(f"{label}: 2-4 6-1" for label in LABELS), None),
        (saved(book_of(A=[[f" {label}: 2-4 6-1"] for label in LABELS])), None),
        ('Who,Roll\n=1+1,6\n"O\'Neil ""q""",8\nИван,9', "Who"),
        (saved(book_of(A=[["Who", "Roll"], *([f" {label}", 6] for label in LABELS)])), "Who"),
        (json.dumps([{"who": label, "roll": 6} for label in LABELS]), "who"),
    ],
    ids=["list", "list in a workbook", "csv", "workbook", "json"],
)
def test_labels_keep_every_character(content, by):
    assert [label for _, label in log_of(content, by=by).labels] == LABELS


@pytest.mark.parametrize(
    ("content", "by"),
    [
        ("\n".join(f"{label}：　８ １０" for label in UNUSUAL_LABELS), None),
        (csv_bytes([["Roll", "Who"], *(["８", label] for label in UNUSUAL_LABELS)]), "Who"),
        (saved(book_of(A=[["Who", "Roll"], *([label, "８"] for label in UNUSUAL_LABELS)])), "Who"),
        (json.dumps([{"who": label, "roll": 8} for label in UNUSUAL_LABELS], ensure_ascii=False), "who"),
    ],
    ids=["list", "csv", "workbook", "json"],
)
def test_labels_stay_as_typed_while_wide_digits_are_rolls(content, by):
    log = log_of(content, by=by, read_as="totals")
    assert [label for _, label in log.labels] == UNUSUAL_LABELS
    assert set(log.totals) == ({8} if by else {8, 10})


def first_answer(text):
    log = read_text(text, question_of(text).proposals[0].recipe)
    return " ".join(map(str, log.totals)), log.labels


@pytest.mark.parametrize(
    ("text", "rolls", "labels"),
    [
        (
            "Ann: 8 5 7\nBob 6 8 4 7 Cy: 5 9 10 7\nDi: 9 9 7",
            "8 5 7 6 8 4 7 5 9 10 7 9 9 7",
            [(0, "Ann"), (3, "Bob"), (7, "Cy"), (11, "Di")],
        ),
        ("6 8 4 7 Bob: 5 9 10 7", "6 8 4 7 5 9 10 7", [(0, ""), (4, "Bob")]),
        ("6,8,7,Table 3: 5,9", "6 8 7 5 9", [(0, ""), (3, "Table 3")]),
        ("2-4 6-1 Bob: 5-4", "6 7 9", [(0, ""), (2, "Bob")]),
        ("Ann 7 Bob: 5 9", "7 5 9", [(0, "Ann"), (1, "Bob")]),
        ("7 Table 3: 5 9", "7 5 9", [(0, ""), (1, "Table 3")]),
        ("Shooter 6 8 7\nShooter 5 9 7", "6 8 7 5 9 7", [(0, "Shooter")]),
        ("Pit 2 Ann: 5 9", "5 9", [(0, "Pit 2 Ann")]),
        ("Bob: 5 9 # 10 3 7", "5 9 10 3 7", [(0, "Bob")]),
        ("5 9 8\n// 10, 3, 7 out", "5 9 8 10 3 7", []),
        (
            "Seat 2 6 8 7\nSeat 5 9 7\nSeat 3 4 7",
            "6 8 7 9 7 4 7",
            [(0, "Seat 2"), (3, "Seat 5"), (5, "Seat 3")],
        ),
        ("Shooter #1 6 8 7\nShooter #2 5 9 7", "6 8 7 5 9 7", [(0, "Shooter #1"), (3, "Shooter #2")]),
    ],
)
def test_the_first_answer_tells_rolls_from_labels_and_comments(text, rolls, labels):
    assert first_answer(text) == (rolls, labels)


@pytest.mark.parametrize("label", ["Table 3", "Set 2 night 4", "Ann 2", "3-V set", "2. Bob", "Table 3 Ann"])
def test_a_number_that_belongs_to_a_label_needs_no_question(label):
    assert log_of(f"{label}: 6 8 7").labels == [(0, label)]


def test_a_comment_of_rolls_that_is_left_out_has_its_line_reported():
    log = log_of("Ann: 6 7 # cold\nBob: 5 9 # 10 3 7", notes="skip")
    assert (list(log.totals), [each.line for each in log.skipped]) == ([6, 7, 5, 9], [2])


@pytest.mark.parametrize("heading", ["Roll {}", "Throw{}", "R{}"])
@pytest.mark.parametrize("count", [1, 4, 30])
@pytest.mark.slow
def test_with_a_column_for_each_roll_the_first_answer_keeps_them_in_order(heading, count):
    for seed in range(10):
        rows = hands(seed, count)
        width = max(3, *map(len, rows))
        lines = [["Shooter", *map(heading.format, range(1, width + 1))]]
        lines += [["Ann", *map(str, row), *[""] * (width - len(row))] for row in rows]
        text = "\n".join(map(",".join, lines))
        assert first_answer(text)[0] == " ".join(map(str, chain(*rows))), text


def test_a_label_stays_text_in_a_spreadsheet():
    assert csv_bytes([LABELS]).decode("utf-8-sig") == '\'=1+1,"O\'Neil ""q""",Иван\r\n'


def altered(old, new):
    """A workbook with some text changed, in the names of its parts and in the parts."""
    whole = saved(book_of(Sheet1=[["Name", "Games", "Wins"], ["Ann", 100, 49]]))
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(whole)) as source, zipfile.ZipFile(file, "w") as copy:
        for name in source.namelist():
            copy.writestr(name.replace(old, new), source.read(name).replace(old.encode(), new.encode()))
    return file.getvalue()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml", "Strict"),
        ('Target="/xl/worksheets/sheet2', 'Target="/xl/worksheets/lost', "a sheet is missing"),
        ("<sheetData><row", '<sheetData xmlns="other"><row', "unknown form"),
        ("</sheetData>", "", "damaged"),
        ("xl/workbook.xml", "content.xml", "OpenDocument"),
        ("xl/workbook.xml", "word/document.xml", "another kind"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_said_to_be_so(tmp_path, old, new, cause):
    path = tmp_path / "book.xlsx"
    path.write_bytes(altered(old, new))
    with pytest.raises(InputError, match=f"cannot be read: .*{cause}"):
        read(path.read_bytes())
    with pytest.raises(InputError, match=f"cannot be read: .*{cause}"):
        read_class(path)


def test_a_class_on_a_hidden_sheet_is_not_called_empty(tmp_path):
    book = book_of(Marks=[["Name", "Games", "Wins"], ["Ann", 100, 49]])
    book["Marks"].sheet_state = "hidden"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(InputError, match="'Marks' is hidden"):
        read_class(tmp_path / "book.xlsx")


def test_a_line_break_in_a_quoted_cell_is_told_as_what_it_is(craps, tmp_path):
    rows = ["Shooter,Die 1,Die 2", *["Ann,2,4"] * 9, '"Bo,\nb",3,5', *["Ann,6,1"] * 10]
    (tmp_path / "night.csv").write_text("\n".join(rows), "utf-8")
    _, said, _ = craps(["rolls", str(tmp_path / "night.csv")])
    assert said.startswith("20 rolls") and "line 12: the rest of a quoted cell" in said
