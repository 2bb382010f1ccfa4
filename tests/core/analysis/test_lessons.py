"""The lessons on a game, and its worksheet."""

from fractions import Fraction

import pytest

import core
from core.analysis.lessons import derivation, worksheet
from core.analysis.lessons import topics as lessons
from core.analysis.lessons.report import report_of
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, GameRules
from core.report.data import as_rows
from core.report.text import as_text

SOLVED = [
    (USUAL, "244/495", "557/165"),
    (GameRules(6, (7,), (2, 3, 11, 12), 7), "433/990", "557/165"),
    (GameRules(6, (7,), (), 7), "6557/13860", "9613/2310"),
    (GameRules(8, (9, 15), (2, 3, 16), 9), "37319/80080", "23883/5005"),
]


def theory_of(game=USUAL, dice=FAIR):
    return derivation.to_explain(dice, game, None)


@pytest.mark.parametrize(("game", "chance", "rolls"), SOLVED)
def test_the_rows_add_up_to_the_known_answers(game, chance, rolls):
    analysis = theory_of(game)
    for work_out, answer in ((lessons.winning, chance), (lessons.length, rolls)):
        lesson = work_out(analysis)
        assert sum(figure.exact for figure in lesson.columns[-1].figures) == Fraction(answer)
        assert answer in lesson.conclusion


def test_a_lesson_is_revealed_a_column_at_a_time():
    lesson = lessons.winning(theory_of())
    assert lesson.table(0).rows[4] == ("Point 6", "5/36 = 13.9%", "?", "?")
    assert lesson.table(2).rows[4] == ("Point 6", "5/36 = 13.9%", "5/11 = 45.5%", "25/396 = 6.3%")
    assert [lesson.table(step).rows[-1][-1] for step in (2, 3)] == ["?", "244/495 = 49.3%"]


def test_winning_by_length_follows_the_rolls():
    first, second, *_ = rows = derivation.lengths(theory_of(), 7)
    assert (first.comes, first.then_wins) == (Fraction(1, 3), Fraction(2, 3))
    assert (second.comes, second.wins) == (Fraction(244, 1296), Fraction(100, 1296))
    assert sum(row.comes for row in rows) == 1


@pytest.mark.parametrize("dice", [FAIR, Dice.sevens(8, point_only=True), Dice.faces("0,1,1,1,1,0")])
def test_simulated_figures_lie_near_the_exact_ones(dice):
    header, *rows = as_rows(report_of(core.analyze(100_000, 1, dice=dice)))
    records = [dict(zip(header, row, strict=True)) for row in rows]
    compared = [record for record in records if record["simulated"] != ""]
    assert len(compared) > 20
    for record in compared:
        assert abs(record["simulated"] - record["exact"]) <= record["high_95"] - record["low_95"]


def test_only_the_key_gives_the_answers():
    blanks, key = (as_text(worksheet.worksheet(theory_of(), key)) for key in (False, True))
    for answer in ("244/495", "557/165", "5/11"):
        assert answer in key and answer not in blanks
    assert worksheet.BLANK not in key
