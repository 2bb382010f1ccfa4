"""One rule for a count, alone or in a class, and what a class's report says."""

import csv
import json

import numpy as np
import pytest

from core.checking.claims import Claim
from core.checking.classes.counts import chance_of_a_match
from core.checking.classes.funnel import funnel_of, outer_funnel_of
from core.checking.classes.marking import marking
from core.checking.classes.sheet.read import open_text
from core.checking.levels import games_to_catch, level_for
from core.checking.rulings import Ruling
from core.checking.win_count import Count
from core.stats.binomial import masses
from core.work.jobs import finish
from tests.helpers import CASES

CLASSES = CASES / "classes"
CHANCE = 244 / 495


def ruling_on(wins, games, students=1):
    return Claim(Count.exactly(wins, games), level=level_for(students)).ruling


def marked(text):
    return finish(marking(open_text(f"Name,Wins,Games\n{text}")))


@pytest.fixture
def sample(craps):
    def mark(name, flags=""):
        status, out, err = craps(f"check --class {(CLASSES / name).as_posix()} --json {flags}")
        assert status == 0, err
        return json.loads(out)

    return mark


def rulings(document):
    return {student["name"]: student["ruling"] for student in document["students"]}


@pytest.mark.parametrize(
    ("typed", "ruling", "fits", "wins"),
    [
        ("4929 10000", "right", True, 4929),
        ("4.929 10.000", "right", True, 4929),
        ("4545 10000", "wrong", False, 4545),
        ("5,100 10k", "wrong", False, 5100),
        ("5030 10000", "unsure", None, 5030),
        ("493 1000", "unsure", None, 493),
        ("22 100", "wrong", False, 22),
        ("47.8% 2000", "unsure", None, 956),
        ("0.495 50000", "right", True, 24750),
        ("49,3 10000", "right", True, 4930),
        ("49% 1000000", "right", True, 490_000),
        ("49.00% 1000000", "wrong", False, 490_000),
    ],
)
def test_the_ruling_on_one_count(craps, typed, ruling, fits, wins):
    status, out, _ = craps(f"check {typed} --json")
    found = json.loads(out)
    assert (status, found["ruling"], found["fits"], found["wins"]) == (0, ruling, fits, wins)
    if ruling == "unsure":
        assert found["games_needed"] > found["games"]
        assert ruling_on(round(CHANCE * found["games_needed"]), found["games_needed"]) is Ruling.RIGHT


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("49.290 1000000", "or a percentage"), ("101% 100", "more than 100%"), ("49.29% 100", "rounds to")],
)
def test_a_doubtful_share_is_refused(craps, typed, cause):
    status, _, err = craps(f"check {typed}")
    assert (status, cause in err) == (2, True)


@pytest.mark.parametrize("students", [1, 30, 500])
@pytest.mark.parametrize("gap", [-0.04, 0.04])
def test_the_shortest_run_that_passes_catches_four_points_9_times_in_10(students, gap):
    games = games_to_catch(CHANCE, level_for(students))
    counts, chances = masses(games, CHANCE + gap, reach=4)
    caught = [ruling_on(wins, games, students) is Ruling.WRONG for wins in counts.tolist()]
    assert 0.9 <= chances[caught].sum() < 0.93
    assert ruling_on(round(CHANCE * games), games - 1, students) is Ruling.UNSURE


@pytest.mark.parametrize("students", [2, 30])
def test_a_class_neither_passes_nor_accuses_a_count_that_alone_would_not_be(students):
    for wins in range(4700, 5150, 3):
        assert ruling_on(wins, 10_000, students) in (ruling_on(wins, 10_000), Ruling.UNSURE)


def test_thirty_right_programs_have_none_accused_19_times_in_20():
    classes = np.random.default_rng(1).binomial(10_000, CHANCE, (4000, 30))
    accused = [wins for wins in np.unique(classes).tolist() if ruling_on(wins, 10_000, 30) is Ruling.WRONG]
    assert np.isin(classes, accused).any(axis=1).mean() == pytest.approx(0.05, abs=0.01)


def test_the_funnels_hold_just_the_counts_with_their_rulings():
    result = marked("A,49,100\nB,4929,10000")
    for funnel, outside in ((funnel_of(result), Ruling.UNSURE), (outer_funnel_of(result), Ruling.WRONG)):
        for games, low, high in list(zip(*funnel, strict=True))[::12]:
            low, high = round(low * games), round(high * games)
            assert {ruling_on(low - 1, games), ruling_on(high + 1, games)} == {outside}
            assert outside not in {ruling_on(low, games), ruling_on(high, games)}


def test_only_b_is_wrong_in_the_sample_and_the_rest_are_pooled(sample):
    document = sample("plain.csv")
    assert rulings(document) == {"A": "right", "B": "wrong", "C": "right", "D": "unsure", "E": "unsure"}
    assert document["students"][4]["games_needed"] == 2400
    assert (document["pooled"]["wins"], document["pooled"]["games"]) == (59891, 121000)


def test_no_short_run_is_right(sample):
    assert set(rulings(sample("short-runs-all-wrong.tsv")).values()) == {"wrong", "unsure"}


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("house-wins.csv", ""),
        ("loss-percent.csv", ""),
        ("numbered-responses.csv", "--columns wins=F,losses=G"),
    ],
)
def test_samples_in_which_everyone_is_right(sample, name, flags):
    document = sample(name, flags)
    assert set(rulings(document).values()) == {"right"}
    assert "from column" in document["read"]


def test_a_workbooks_percent_cells(sample):
    found = rulings(sample("percent-cells.xlsx"))
    assert (found["Ann"], found["Bob"]) == ("wrong", "wrong")


def test_one_row_for_a_student_who_hands_in_twice_and_a_match_is_pointed_out(sample):
    document = sample("handed-in-twice.csv")
    assert [student["name"] for student in document["students"]].count("Eli Cohen") == 1
    assert document["matches"] == [["Vic Cruz", "Wen Li"]]
    hidden = json.dumps(sample("handed-in-twice.csv", "--hide-names"))
    assert [name for name in ("Cohen", "Cruz", "Fatima") if name in hidden] == []


def test_the_gradebook_opens_with_the_students_own_columns(sample, tmp_path):
    sample("with-money.csv", f"--gradebook {(tmp_path / 'book.csv').as_posix()}")
    heading, first, *rest = csv.reader((tmp_path / "book.csv").read_text("utf-8-sig").splitlines())
    assert heading[:5] == ["First name", "Last name", "Student ID", "Ruling", "Feedback"]
    assert (first[:5], len(rest)) == (["Ana", "Smith", "900100", "right", "The count fits the rules."], 29)


def test_rounding_is_allowed_for_and_no_more():
    result = marked("A,49%,1000000\nB,49.00%,1000000")
    assert [mark.ruling for mark in result.marks] == [Ruling.RIGHT, Ruling.WRONG]
    assert result.pooled.share.low < CHANCE < result.pooled.share.high


def test_the_chance_of_a_match_agrees_with_a_simulation():
    runs = np.sort(np.random.default_rng(1).binomial(100_000, CHANCE, (20_000, 11)))
    seen = (np.diff(runs) == 0).any(axis=1).mean()
    assert chance_of_a_match(Count.exactly(49161, 100_000), 2, 11) == pytest.approx(seen, abs=0.006)


def test_a_match_that_luck_often_gives_is_not_pointed_out():
    rows = "".join(f"S{at},{470 + at},1000\n" for at in range(30))
    assert not marked(f"{rows}T,490,1000\nU,0,500\nV,0,500").matches
    assert [match.places for match in marked(f"{rows}T,49161,100000\nU,49161,100000").matches] == [[30, 31]]


def test_the_gradebook_is_a_plain_table_and_replaces_no_file(craps, tmp_path):
    sheet, book = tmp_path / "class.csv", tmp_path / "book.csv"
    sheet.write_text("Name,Wins,Games\n=1+1,493,1000\nBo,absent,1000")
    line = f"check --class {sheet.as_posix()} --gradebook"
    assert craps(f"{line} {book.as_posix()}")[0] == 0
    first, second = csv.DictReader(book.read_text("utf-8-sig").splitlines())
    assert (next(iter(first.values())), first["Ruling"], first["Games needed"]) == ("'=1+1", "unsure", "2400")
    assert second["Ruling"] == "not marked"
    assert craps(f"{line} {sheet.as_posix()}")[0] == 2
    assert "absent" in sheet.read_text()
