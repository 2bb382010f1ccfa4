import random

import pytest

from core import InputError
from core.game.dice import ROLLS, Roll
from core.rolls.book.pages import (
    BookPage,
    addition_for,
    check_page,
    check_together,
    exported,
    is_from_pad,
    opening_for,
    read_page,
    without_last_throw,
)
from core.rolls.check import examine
from core.rolls.labels import stretches
from core.rolls.reader.recipe import Recipe
from core.rolls.report import verdict

LABELS = (
    "",
    "Ann",
    "3-V",
    "Set 2",
    "hard 8",
    "Hardway set",
    "12",
    "Total",
    "a: b",
    "=Zoë 🎲",
    "Point",
    "6-1",
    "=1+1",
    "'=1+1",
    'O\'Neil "q"',
    '"q"',
    "Иван",
)


def tapped(throws):
    text = ""
    for roll, label in throws:
        text += addition_for(BookPage(text), roll, label)
    return BookPage(text)


def labelled(log):
    return [label for label, start, end in stretches(log.labels, len(log)) for _ in range(start, end)]


def read_back(page, folder):
    (folder / "page.txt").write_bytes(exported(page))
    return examine(folder / "page.txt", Recipe()).log


def some_throws(seed):
    chance = random.Random(seed)
    throws = []
    for _ in range(chance.randint(1, 4)):
        label = chance.choice(LABELS) if seed % 4 else ""
        throws += [(chance.choice(ROLLS), label) for _ in range(chance.choice((1, 1, 2, 7, 13)))]
    return throws


@pytest.mark.parametrize("seed", range(40))
def test_tapped_throws_are_read_undone_and_exported_as_they_were(seed, tmp_path):
    throws = some_throws(seed)
    page = tapped(throws)
    log = read_page(page)
    assert list(log.rolls) == [roll.code for roll, _ in throws]
    assert labelled(log) == [label.replace(":", "") or "No label" for _, label in throws]
    assert without_last_throw(page.text) == tapped(throws[:-1]).text
    back = read_back(page, tmp_path)
    assert (back.rolls, labelled(back)) == (log.rolls, labelled(log))


@pytest.mark.parametrize("label", ["=1+1", "'=1+1", "@Ann", 'O\'Neil "q"', "Иван", "Zoë"])
@pytest.mark.parametrize("rolls", ["2-4 6-1", "6 8 4 7"])
def test_a_label_keeps_every_character_and_is_no_formula(label, rolls, tmp_path):
    page = BookPage(f"{label}: {rolls}\nBo: {rolls}")
    assert read_page(page).labels == read_back(page, tmp_path).labels
    assert read_page(page).labels == [(0, label), (len(rolls.split()), "Bo")]
    assert not any(line.startswith(tuple("=+-@")) for line in exported(page).decode().splitlines())


def test_a_label_with_no_throws_is_reported():
    assert read_page(BookPage("Ann: 2-4\nBo: \nCy: 3-3")).skipped == [(2, "no roll", "Bo:")]


def test_a_page_that_needed_a_recipe_is_exported_so_that_it_needs_none(tmp_path):
    page = BookPage("11 12 12 11", recipe=Recipe(read_as="totals"))
    assert list(read_back(page, tmp_path).totals) == [11, 12, 12, 11]


def test_a_throw_is_not_added_to_a_table():
    assert addition_for(BookPage("Roll,Total\n1,6\n2,8\n3,7\n"), Roll(2, 4), "") is None


def test_each_page_starts_with_a_new_shooter():
    found = check_together([BookPage("Ann: 2-2 3-3"), BookPage("3-4 2-2 3-4"), BookPage("Ann: 4-4")])
    assert (found.hands, found.unfinished) == ({3: 1}, [2, 1])
    assert [group[1:3] for group in found.pages] == [(2, 0), (3, 2), (1, 0)]
    assert [group[:3] for group in found.labels] == [("Ann", 3, 0), ("No label", 3, 2)]


def test_a_page_that_cannot_be_read_is_named():
    with pytest.raises(InputError, match="Friday"):
        check_together([BookPage("2-2"), BookPage("no rolls here", "Friday")])


def test_faces_and_totals_are_read_together():
    assert list(read_page(BookPage("1-2 3-4 8 6")).totals) == [3, 7, 8, 6]


def test_faces_with_their_own_totals_are_left_to_the_reader():
    assert not is_from_pad(BookPage("1-2 3\n3-4 7\n"))


@pytest.mark.parametrize(
    ("text", "opening"),
    [("", "Bo: "), ("Ann: 2-4 ", "\nBo: "), ("Bo: 2-4 ", ""), ("2-4\nCy: ", ""), ("Roll,Total\n", "")],
)
def test_a_label_opens_a_line_only_where_one_is_needed(text, opening):
    assert opening_for(BookPage(text), "Bo") == opening


def test_the_verdict_counts_a_short_log_in_rolls():
    assert verdict(check_page(BookPage("1-2 3-4 8 6")))[1].endswith("this log has 4 rolls.")
