"""A figure's kind decides how it is written, and an export holds its digits."""

import pytest

from core import Dice
from core.report.data import as_json, as_rows
from core.report.kinds import CHANCE, COUNT, EDGE, MEAN_COUNT, MONEY, NET, TIME, Chance, Count
from core.report.parts import Figure, Report
from core.report.tables import grid_table, on_paper, side_by_side
from core.report.text import as_text
from tests.results.every_part import every_part


@pytest.mark.parametrize(
    ("kind", "value", "words", "exported"),
    [
        (MONEY, 3700, "$37", 37),
        (MONEY, 3750, "$37.50", 37.5),
        (NET, -1270.1149, "−$12.70", -12.701149),
        (CHANCE, 0.42757, "42.8%", 0.42757),
        (CHANCE, 0.999999997, "over 99.9%", 0.999999997),
        (CHANCE, 1e-9, "under 0.1%", 1e-9),
        (CHANCE, 1, "100.0%", 1),
        (Chance(3, in_percent=True), 0.49292, "49.292%", 49.292),
        (EDGE, -0.0141, "−1.410%", -0.0141),
        (COUNT, 10**12, "1,000,000,000,000", 10**12),
        (Count(noun="roll"), 1, "1 roll", 1),
        (MEAN_COUNT, 3.376, "3.4", 3.376),
        (TIME, 0.1, "6 minutes", 0.1),
        (TIME, 0, "no time", 0),
    ],
)
def test_each_kind_is_written_and_exported(kind, value, words, exported):
    assert (kind.write(value), kind.export(value)) == (words, pytest.approx(exported))


def test_a_row_has_one_precision():
    reports = [Report(str(cents), figures=[Figure("net", "Net", MONEY, cents)]) for cents in (3700, 3750)]
    assert grid_table(side_by_side([*reports, Report("none")])).rows == [["Net", "$37.00", "$37.50", ""]]
    figure = Figure("net", "Net", MONEY, 3700, (3650, 3800))
    assert (figure.words, figure.certainty) == ("$37.00", "$36.50 to $38.00")


def test_sections_that_are_abreast_share_one_grid_on_paper():
    ann = Report("Ann", sentences=["She won."], figures=[Figure("net", "Net", NET, 500)])
    bo = Report("Bo", figures=[Figure("net", "Net", NET, -500)], notes=["He left early."])
    page = on_paper(Report("a night", sections={"players": [ann, bo]}, abreast=True))
    assert (page.sentences, page.all_sections) == (["Ann: She won.", "Bo: He left early."], [])
    assert grid_table(page.grids[0])[:2] == (["", "Ann", "Bo"], [["Net", "+$5", "−$5"]])


def test_the_text():
    assert [" ".join(line.split()) for line in as_text(every_part()).split("\n") if line] == [
        "$300 at a $15 table",
        "It went well.",
        "Result Expected How sure (95%)",
        "Ends ahead 36.4% 37.0% 35.0% to 38.0%",
        "Mean result −$12.70 exact",
        "It lasts 6 minutes",
        "Rolls to bust the session",
        "Who Net Goal",
        "=Ann +$37.00 over 99.9% (exact)",
        "Bo −$37.50 50.0% (40.0% to 60.0%)",
        "It may not again.",
        "bet $5 on the field",
        "Pass line",
        "Result",
        "Cost $5",
    ]


def test_the_json():
    assert as_json(every_part()) == {
        "bankroll": 300,
        "rules": {"bar": 12},
        "dice": Dice.sevens(7).as_json(),
        "p_ahead": 0.364441,
        "mean_net": pytest.approx(-12.701149),
        "hours": 0.1,
        "rolls": None,
        "hidden": 7,
        "intervals": {"p_ahead": [0.35, 0.38]},
        "exact": {"p_ahead": 0.37},
        "nights": [
            {"name": "=Ann", "net": 37, "p_goal": 0.999999997},
            {"name": "Bo", "net": -37.5, "p_goal": 0.5, "intervals": {"p_goal": [0.4, 0.6]}},
        ],
        "systems": [{"cost": 5}],
        "left_out": 0,
    }


def test_the_csv_is_one_table_that_opens_with_its_terms():
    assert [",".join(map(str, row)).rstrip(",") for row in as_rows(every_part())] == [
        "section,item,value,exact,low_95,high_95,method,"
        "name,net,p_goal,p_goal_low_95,p_goal_high_95,p_goal_method",
        "run,terms,$300 at a $15 table",
        "run,bankroll,300",
        "run,rules.bar,12",
        "run,dice,loaded dice (a 7 once in 7 rolls)",
        "result,p_ahead,0.364441,0.37,0.35,0.38,sampled",
        f"result,mean_net,{-1270.1149 / 100},,,,exact",
        "result,hours,0.1",
        "result,rolls",
        "result,hidden,7",
        "nights,,,,,,,=Ann,37,0.999999997,,,exact",
        "nights,,,,,,,Bo,-37.5,0.5,0.4,0.6,sampled",
        "Pass line,cost,5",
    ]
