import pytest

from core.checking.classes.grid import gradebook_rows
from core.checking.classes.marking import marking
from core.checking.classes.report import report_of
from core.checking.classes.sheet.read import open_text, read_text
from core.game.game_rules import USUAL
from core.report.data import as_rows
from core.text.export import csv_bytes
from core.work.jobs import finish
from tests.core.checking.sheet.test_columns import figures


def wins(text):
    return [student.count.wins for student in read_text(text).students]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026/10/3 1:10:07 PM EST", "2026/10/3 11:50:07 AM EST"),
        ("2026-10-04 01:10:00 UTC", "2026-10-03 14:10:00 UTC"),
        ("2026-10-04T01:10:00Z", "2026-10-03T14:10:00Z"),
        ("10/13/2026 9:00:00", "9/30/2026 10:00:00"),
        ("01.11.26 09:00", "30.10.26 10:00"),
        ("10 October 2026  2:10 PM", "9 October 2026  3:10 PM"),
        ("Saturday, October 10, 2026, 2:10 PM", "Friday, October 9, 2026, 3:10 PM"),
    ],
)
def test_the_later_hand_in_is_marked_wherever_it_stands(later, earlier):
    sheet = read_text(f"Timestamp\tName\tWins\tGames\n{later}\tAnn\t49\t100\n{earlier}\tann \t43\t100")
    assert figures(sheet) == [("Ann", 49, 100)]
    assert sheet.repeats == [
        ("Ann", "Handed in twice, on lines 2 and 3. Line 2 has the latest time, and is marked.")
    ]


def test_the_order_decides_where_the_times_do_not():
    sheet = read_text("Date,Name,Wins,Games\n3/4/2026,Ann,43,100\n4/3/2026,Ann,49,100")
    assert figures(sheet) == [("Ann", 49, 100)]
    assert "comes last" in sheet.repeats[0].words


@pytest.mark.parametrize(
    ("heading", "first", "second", "marked"),
    [
        ("Name,Email", "Ann Lee,a@x.edu", "Ann Lee,b@x.edu", [43, 49]),
        ("Name,Student ID", "Ann Lee,1", "Ann Lee,2", [43, 49]),
        ("Name,Section", "Ann Lee,A", "Ann Lee,B", [43, 49]),
        ("Name,Email", "Ann Lee,teacher@x.edu", "Bo Yu,teacher@x.edu", [43, 49]),
        ("Name,Email", ",anonymous", ",anonymous", [43, 49]),
        ("Name,Email", "Ann Lee,a@x.edu", "Annie Lee,A@x.edu", [49]),
        ("Name,Email", "Ann Lee,", "Ann Lee,a@x.edu", [49]),
        ("ID,Start time,Completion time,Name", "1,,,Ann Lee", "2,,,Ann Lee", [49]),
    ],
)
def test_rows_are_one_students_only_if_nothing_tells_them_apart(heading, first, second, marked):
    assert wins(f"{heading},Wins,Games\n{first},43,100\n{second},49,100") == marked


def test_an_attempt_with_no_answers_replaces_nothing():
    assert wins("Name,Wins,Games\nAnn,49,100\nAnn,-,-") == [49]


@pytest.mark.parametrize("export", [gradebook_rows, lambda result: as_rows(report_of(result))])
def test_an_export_reads_back_as_just_its_students(export):
    text = "First name,Last name,ID,Wins,Games\nAnn,Lee,7,49%,1000000\nAnn,Lee,8,4545,10000\nBo,Yu,9,512,1000"
    exported = csv_bytes(export(finish(marking(open_text(text), USUAL)))).decode()
    sheet = read_text(exported)
    assert (sheet.students, sheet.bad_rows) == (read_text(text).students, [])
    assert sheet.students[0].identity == (("First name", "Ann"), ("Last name", "Lee"), ("ID", "7"))


def test_an_unclear_number_of_losses_is_not_called_wins():
    sheet = read_text("Name,Losses,Games\nAnn,5071,10000\nBo,50.7%,10000\nCy,51,10000\nDi,5100,10000")
    (row,) = sheet.bad_rows
    assert "could be 51 losses or a percentage. Write 51 in a column headed Losses" in row.cause
