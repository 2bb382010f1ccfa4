import json

import openpyxl
import pytest

from core.checking.classes.sheet.read import read_file, read_text
from core.text.errors import InputError

TWO = [("Ann Lee", 4929, 10000), ("Bo", 512, 1000)]


def figures(sheet):
    return [(each.name, each.count.wins, each.count.games) for each in sheet.students]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\t4,929\t10,000\nBo\t512\t1,000",
        "Ann Lee;4.929;10.000\nBo;512;1.000",
        "Ann Lee 4,929 10,000\nBo 512 1000",
        "Ann Lee   4 929   10 000\nBo   512   1 000",
        "1,Ann Lee,10000,4929\n2,Bo,1000,512",
        'Craps, period 3\n\nGames played,Student,Games won\n"10,000",Ann Lee,"4,929"\n1000,Bo,512\n,,',
        "First name,Last name,Losses,Wins\nAnn,Lee,5071,4929\nBo,,488,512",
        "Name;Win %;Games\nAnn Lee;49,29;10000\nBo;51,2;1000",
        "Name,Win rate,N\nAnn Lee,0.4929,1e4\nBo,.512,1k",
        "Name,Wins,Games\nAnn Lee,49.29%,10000\nBo,512,1000\nTotal,5441,11000",
        "| Name | Wins | Games |\n|---|---|---|\n| Ann Lee | 4929 | 10000 |\n| Bo | 512 | 1000 |",
    ],
)
def test_a_sheet_reads_alike_however_it_is_written(text):
    sheet = read_text(text)
    assert figures(sheet) == TWO
    assert not sheet.bad_rows


def test_workbooks_and_utf_16_read_alike(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Homework"],
        [],
        ["Name", "Percent", "Games"],
        ["Ann Lee", 0.4929, 1e4],
        ["Bo", 0.512, 1000],
    ):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    (tmp_path / "class.txt").write_text("Ann Lee\t4929\t10000\r\nBo\t512\t1000", "utf-16")
    assert figures(read_file(tmp_path / "class.xlsx")) == figures(read_file(tmp_path / "class.txt")) == TWO


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cy,absent,100", "not a number"),
        ("Cy,50,", "games is missing"),
        ("Cy,,100", "missing"),
        ("Cy,200,100", "more wins"),
        ("Cy,4,929,10000", "too many cells"),
        ("Cy,49.29%,100", "No number of wins"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_read(row, cause):
    sheet = read_text(f"Name,Wins,Games\nAnn Lee,4929,10000\n{row}\nBo,512,1000")
    (bad,) = sheet.bad_rows
    assert figures(sheet) == TWO
    assert (bad.line, bad.name) == (3, "Cy")
    assert cause in bad.cause


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A;49.290;1000000", "wins or a percentage"),
        ("A,4929,5071\nB,4950,5050", "wins and losses"),
        ("A,4,929,10,000", "not clear"),
        ("", "No student"),
        ("A,1,2\n" * 2001, "too long"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


def test_a_bare_number_among_percentages_is_not_taken_for_wins(craps):
    sheet = "Name,Wins,Games\nAda,4929,10000\nBen,49.1%,10000\nCy,49,10000\nDi,49,100\n"
    marked = json.loads(craps("check --class - --json", sheet)[1])
    assert [student["name"] for student in marked["students"]] == ["Ada", "Ben", "Di"]
    assert "could be 49 wins or a percentage" in marked["bad_rows"][0]["cause"]
