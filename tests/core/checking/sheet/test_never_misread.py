"""Sheets are made at random from known counts. Each is read rightly or asked about."""

import csv
import io
import random

import pytest

from core.checking.classes.sheet.question import SheetQuestion
from core.checking.classes.sheet.read import read_text

HEADINGS = {
    "wins": ["Wins", "Games won", "Q2: How many games did you win?", "House losses", "Response 1", "Победы"],
    "losses": ["Losses", "House wins", "Dealer won", "Computer wins", "Games not won", "Response 2"],
    "games": ["Games", "Total games", "N", "481: How many games did it play?", "Total", "Response 3"],
    "won%": ["Win %", "Percent", "Win rate", "Probability", "Response 4"],
    "lost%": ["Loss %", "House win %", "Percent lost", "Percent not won"],
}
FIGURES = [("wins", "games"), ("wins", "losses"), ("losses", "games"), ("won%", "games"), ("lost%", "games")]
FIGURES += [("wins", "losses", "games"), ("wins", "won%", "games"), ("wins",), ("losses",)]
DECOYS = {
    "Total rolls": lambda rng, games: round(games * rng.gauss(3.376, 0.02)),
    "Come-out wins": lambda rng, games: round(games * rng.gauss(0.222, 0.01)),
    "Points won": lambda rng, games: round(games * rng.gauss(0.271, 0.01)),
    "Expected wins": lambda rng, games: round(games * 244 / 495),
    "Money won ($)": lambda rng, games: rng.randint(-200, 200),
    "Longest game": lambda rng, games: rng.randint(25, 50),
    "Score": lambda rng, games: rng.randint(40, 100),
    "Grade %": lambda rng, games: rng.randint(40, 100),
    "Points - Wins": lambda rng, games: rng.randint(0, 1),
    "Seed": lambda rng, games: rng.randint(1, 20000),
    "Student ID": lambda rng, games: rng.randint(10000, 19999),
}
FORMS = [
    ["Name"],
    ["Timestamp", "Email Address", "What is your name?"],
    ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback"],
    ["Last name", "Email address", "Status", "Started", "Completed", "Duration", "Grade/10.00"],
    ["name", "id", "sis_id", "section", "section_id", "submitted", "attempt", "1.0", "n correct"],
]


def about(heading, student):
    heading = heading.lower()
    if "name" in heading:
        return f"Student{chr(65 + student)}"
    if "mail" in heading:
        return f"s{student}@example.edu"
    if any(word in heading for word in ("time", "started", "completed", "submitted")):
        return f"2026-10-03 14:{student:02}:00"
    fixed = {"id": student + 1, "sis_id": 9000 + student, "section_id": 331, "status": "Finished"}
    return (fixed | {"section": "A", "duration": "5 mins 2 secs", "quiz feedback": ""}).get(heading, 1)


def made_up(rng):
    """Return a sheet's text, each student's wins and games, and whether the sheet has the games."""
    form, kinds = rng.choice(FORMS), rng.choice(FIGURES)
    columns = [*kinds, *rng.sample(list(DECOYS), rng.randint(0, 3))]
    rng.shuffle(columns)
    rows = [[*form, *(rng.choice(HEADINGS.get(each, [each])) for each in columns)]]
    grouping = rng.choice(["", ","])
    counts = []
    for student in range(rng.randint(1, 12)):
        games = rng.choice([1000, 10_000, 100_000])
        wins = round(games * rng.gauss(rng.choice([0.4929] * 5 + [0.45]), 0.005))
        counts.append((wins, games))
        cells = {
            kind: f"{n:{grouping}}"
            for kind, n in (("wins", wins), ("losses", games - wins), ("games", games))
        }
        cells |= {"won%": f"{wins / games:.2%}", "lost%": f"{100 - 100 * wins / games:.2f}"}
        figures = [cells[each] if each in cells else DECOYS[each](rng, games) for each in columns]
        rows.append([*(about(heading, student) for heading in form), *figures])
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t")).writerows([["Homework 3"]] * rng.randint(0, 1) + rows)
    return text.getvalue(), counts, len(kinds) > 1


def is_right(sheet, counts):
    return len(sheet.students) == len(counts) and all(
        student.count.games == games and student.count.fewest <= wins <= student.count.most
        for student, (wins, games) in zip(sheet.students, counts, strict=True)
    )


def outcome(seed):
    text, counts, has_games = made_up(random.Random(seed))
    try:
        return "read" if is_right(read_text(text), counts) else "misread"
    except SheetQuestion as question:
        offered = any(is_right(read_text(text, answer.columns), counts) for answer in question.answers)
        return "offered" if offered else "not offered" if has_games else "no games"


@pytest.mark.slow
def test_a_sheet_is_read_rightly_or_asked_about():
    outcomes = [outcome(seed) for seed in range(300)]
    assert [seed for seed, each in enumerate(outcomes) if each == "misread"] == []
    assert outcomes.count("read") > 75
    assert "not offered" not in outcomes
