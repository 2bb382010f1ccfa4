"""Runs of games, the lessons on them, and the worksheet."""

from dataclasses import replace

from core import Dice, analyze
from core.analysis.lessons import report as lessons
from core.analysis.lessons.worksheet import worksheet
from core.analysis.report import report_of

RESULTS = {
    "a run": lambda: report_of(analyze(5000, 1)),
    "a run of one game": lambda: report_of(analyze(1, 1, game={"sides": 8})),
    "a stopped run": lambda: report_of(replace(analyze(200, 1, dice=Dice.sevens(7)), asked=1000)),
    "a run of an earlier release": lambda: report_of(replace(analyze(200, 1), seed=None, retired_seed=1)),
    "the lessons": lambda: lessons.report_of(analyze(200, 1, game={"sides": 4})),
    "an answer key": lambda: worksheet(analyze(1, 1, dice=Dice.sevens(7)), key=True),
}
