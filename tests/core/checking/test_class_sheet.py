import json
from argparse import Namespace
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from core.checking.classes import report as class_report
from core.checking.classes.funnel import passing_shares
from core.checking.classes.marks import level_for, mark_class
from core.checking.classes.sheet.read import read_file, read_text
from core.checking.classes.sheet.students import ClassSheet, Count, Student
from core.cli import check_class
from core.game.game_rules import USUAL
from core.report.data import as_rows
from core.text.errors import InputError
from core.text.export import csv_bytes

SAMPLE = Path(__file__).parents[2] / "cases" / "classes" / "class.csv"
CHANCE = 244 / 495
TWO = [("Ann Lee", 4929, 10000), ("Bo", 512, 1000)]


def figures(sheet):
    return [(each.name, each.count.wins, each.count.games) for each in sheet.students]


def test_only_b_fails_in_the_sample_and_the_rest_are_pooled(capsys):
    assert check_class.run(Namespace(class_file=SAMPLE, json=True), USUAL) == 0
    document = json.loads(capsys.readouterr().out)
    (failed,) = [student for student in document["students"] if not student["fits"]]
    assert (failed["name"], failed["wins"], failed["games"]) == ("B", 4545, 10000)
    assert failed["p_value"] < 1e-12
    assert (document["pooled"]["wins"], document["pooled"]["games"]) == (59891, 121000)


def test_thirty_right_programs_all_pass_19_times_in_20():
    classes = np.random.default_rng(1).binomial(10_000, CHANCE, (4000, 30))
    passes = {
        wins: Count.exactly(wins, 10_000).p_value(CHANCE) >= level_for(30)
        for wins in np.unique(classes).tolist()
    }
    all_pass = [all(passes[wins] for wins in counts) for counts in classes.tolist()]
    assert np.mean(all_pass) == pytest.approx(0.95, abs=0.01)
    for counts, expected in zip(classes[:20].tolist(), all_pass, strict=False):
        sheet = ClassSheet([Student("", Count.exactly(wins, 10_000)) for wins in counts])
        assert (not mark_class(sheet).failed) == expected


@pytest.mark.parametrize("games", [10, 100, 1000])
def test_the_funnel_holds_just_the_counts_that_pass(games):
    passing = [wins for wins in range(games + 1) if Count.exactly(wins, games).p_value(CHANCE) >= 0.01]
    assert passing_shares(games, CHANCE, 0.01) == (passing[0] / games, passing[-1] / games)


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
        ("A;49.290;1000000", "49,290 wins or a percentage"),
        ("A,4929,5071\nB,4950,5050", "wins and losses"),
        ("A,4,929,10,000", "not clear"),
        ("", "No student"),
        ("A,1,2\n" * 2001, "too long"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


def test_rounding_is_allowed_for_and_no_more():
    result = mark_class(read_text("A,49%,1000000\nB,49.00%,1000000"))
    assert [mark.fits for mark in result.marks] == [True, False]
    assert result.pooled.share.low < CHANCE < result.pooled.share.high


def test_exported_names_stay_text_and_the_export_reads_back():
    result = mark_class(read_text("Name,Wins,Games\n=1+1,493,1000"))
    exported = csv_bytes(as_rows(class_report.report_of(result))).decode()
    assert figures(read_text(exported)) == [("'=1+1", 493, 1000)]
