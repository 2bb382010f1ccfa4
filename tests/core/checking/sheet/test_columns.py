import json
from pathlib import Path

import openpyxl
import pytest

from core.checking.classes.sheet.question import SheetQuestion
from core.checking.classes.sheet.read import open_text, question_about, read_file, read_sheet, read_text
from core.checking.classes.sheet.source import SheetSource
from core.cli import main
from core.text.errors import InputError

CASES = Path(__file__).parents[3] / "cases" / "classes"
TWO = [("Ann", 4929, 10000), ("Bo", 512, 1000)]
RESPONSES = 'Name,"Won, I think",Response 2,B\nAnn,4929,5071,10000\nBo,512,488,1000'


def figures(sheet):
    return [(each.name, each.count.wins, each.count.games) for each in sheet.students]


def question_of(text):
    with pytest.raises(SheetQuestion) as raised:
        read_text(text)
    return raised.value


@pytest.mark.parametrize(
    ("name", "students", "first"),
    [
        ("plain.csv", 5, ("A", 4929, 10000)),
        ("quiz-export.csv", 30, ("Ana Smith", 49317, 100000)),
        ("with-money.csv", 30, ("Ana Smith", 49317, 100000)),
        ("games-in-the-heading.tsv", 19, ("Ben Jones", 5045, 10000)),
        ("house-wins.csv", 5, ("Fa", 49176, 100000)),
        ("loss-percent.csv", 2, ("Ann", 49290, 100000)),
        ("percent-cells.xlsx", 3, ("Ann", 490000, 1000000)),
        ("cyrillic-name.csv", 3, ("Иван", 4929, 10000)),
        ("short-runs-all-wrong.tsv", 30, ("S1", 462, 1000)),
        ("handed-in-twice.csv", 27, ("Ana Smith", 49317, 100000)),
    ],
)
def test_the_samples_are_read_unaided(name, students, first):
    sheet = read_file(CASES / name)
    assert (len(sheet.students), figures(sheet)[0]) == (students, first)
    assert figures(read_file(CASES / name, sheet.columns)) == figures(sheet)


def test_the_command_asks_and_takes_its_own_answer(capsys):
    command = ["check", "--class", str(CASES / "numbered-responses.csv"), "--json"]
    assert main(command) == 2
    first, second = json.loads(capsys.readouterr().out)["answers"]
    assert (first["flags"][1], second["flags"][1]) == ("wins=F,losses=G", "wins=G,losses=F")
    assert main([*command, *first["flags"]]) == 0
    printed = capsys.readouterr().out
    assert json.loads(printed)["students"][0]["wins"] == 4952
    assert "the wins from column F ('Response 1')" in printed


@pytest.mark.parametrize(
    "text",
    [
        "Name,Total rolls,Wins,Games\nAnn,33757,4929,10000\nBo,3400,512,1000",
        "Name,No. of wins,Games,Notes\nAnn,4929,10000,\nBo,512,1000,\nTotal,5441,11000,all good",
        "Name,Casino wins,Player wins\nAnn,5071,4929\nBo,488,512",
        "Name,Wins,Mine,All of them\nAnn,4929,5071,10000\nBo,512,488,1000",
        "Name,Wins,Win %,Size\nAnn,4929,49.29,10000\nBo,512,51.2,1000",
        "Name,Wins,Percent,Games\nAnn,4929,100,10000\nBo,512,80,1000",
        "Name,Wins,Win %,Games\nAnn,4929,49.3,10000\nBo,,51.2,1000",
        "Name,Come-out wins,Wins,Games\nAnn,2222,4929 wins,10000 games\nBo,220,512,1000",
        "Name,Wins,Games\n  Points Possible,10,10\nAnn,4929,10000\nBo,512,1000\nOverall average,2720.5,5500",
        'Name,Code,Wins,Games\nAnn,"a;\n\tb; 1 2\n3 4",4929,10000\nBo,c;,512,1000',
    ],
)
def test_headings_or_arithmetic_prove_the_columns(text):
    sheet = read_text(text)
    assert (figures(sheet), sheet.bad_rows) == (TWO, [])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Wins,Total rolls\nAnn,4929,33757\nBo,512,3400",
        "Name,Score,Games\nAnn,95,100\nBo,48,100",
        "Name,Wins,Student ID\nAnn,4929,10234\nBo,4900,10235",
        "Ann,4929,10234\nBo,4900,10235",
        "Name,Computer wins,Games\nAnn,5071,10000",
        "Name,Wins,Wins,Games\nAnn,4929,4900,10000",
        "Name,Wins,Games\nAnn,49,10000\nBo,50,10000",
        "Name,Total won,Games\nAnn,-142,10000\nBo,240,1000",
        "Name,Percent,Mine,Games\nAnn,100,4929,10000",
        "Name,Probability of winning,Games\nAnn,0.4929,10000",
        "Name,Wins out of 1000,Games\nAnn,492,10000",
        "Name,Games,Wins\nAnn,4929,10000",
        "Name,No wins,Games\nAnn,5071,10000",
        "Name,% of games,Games\nAnn,33.3,10000",
        ",House,\nName,Wins,Games\nAnn,5071,10000",
        "Ann lost 5071 of 10000",
        "First name Wins Losses Games\nAnn 4929 5071 10000",
    ],
)
def test_what_is_not_proved_is_asked_about_with_answers_that_work(text):
    answers = question_of(text).answers
    assert answers
    for answer in answers:
        assert len(read_text(text, answer.columns).students) == answer.students


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Name,Wins,Total rolls\nAnn,4929,33757", "wins=B,games=10000"),
        ("Out of 5000 games\nName,Result\nAnn,2460", "wins=B,games=5000"),
        ("Имя,Игры,Победы\nИван,10000,4929", "wins=C,games=B"),
        ("A;49.290;1000000", "percent=B,games=C"),
    ],
)
def test_the_likeliest_answer_is_first(text, columns):
    assert question_of(text).answers[0].columns == columns


@pytest.mark.parametrize(
    "columns",
    [
        "wins=won, i think,losses=Response 2",
        "wins=2, games=B",
        "losses=c,games=4",
        "wins=column B,games=D",
        "2,3",
        "A,2,D",
    ],
)
def test_columns_are_named_by_heading_letter_or_number(columns):
    assert figures(read_text(RESPONSES, columns)) == TWO


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("wins=2", "Also give the games"),
        ("wins=Respons 2,games=D", "Did you mean 'Response 2'"),
        ("wins=C,games=C", "cannot be both"),
        ("wins=C,wins=2", "only once"),
        ("won=C", "Say what each column holds"),
        ("wins=C,games=4 each", r"more wins \(5,071\) than games \(4\)"),
    ],
)
def test_bad_columns_are_refused_with_the_cause(columns, cause):
    with pytest.raises(InputError, match=cause):
        read_text(RESPONSES, columns)


def test_a_stored_sheet_reads_the_same_and_can_be_asked_about_again():
    source = open_text(RESPONSES).with_columns("losses=C,games=D")
    again = SheetSource.from_json(json.loads(json.dumps(source.as_json())))
    assert figures(read_sheet(again)) == TWO
    assert question_about(again).answers[0].columns == "losses=C,games=D"


def test_a_class_that_is_mostly_absent_is_read():
    sheet = read_text("Name,Wins,Games\nAnn,4929,10000\nBo,absent,absent\nCy,absent,absent")
    assert (figures(sheet), len(sheet.bad_rows)) == (TWO[:1], 2)


def test_rows_under_other_headings_are_not_read_by_the_first():
    sheet = read_text("Name,Wins,Losses\nAnn,4929,5071\nName,Losses,Wins\nBo,488,512")
    assert (figures(sheet), [row.name for row in sheet.bad_rows]) == (TWO[:1], ["Bo"])


@pytest.mark.parametrize(
    ("value", "form", "span"),
    [
        (0.49, "0.00%", (489950, 490050)),
        (0.49, "0%", (485000, 495000)),
        (0.4929, "0%", (492850, 492950)),
        (1, "0.00%", (999950, 1000000)),
        (0.49, "0.000", (489500, 490500)),
        (49, '0.0"%"', (489500, 490500)),
    ],
)
def test_a_cells_format_gives_its_rounding(tmp_path, value, form, span):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Percent", "Games"])
    book.active.append(["Ann", value, 10**6])
    book.active["B2"].number_format = form
    book.save(tmp_path / "class.xlsx")
    assert read_file(tmp_path / "class.xlsx").students[0].count[2:] == span
