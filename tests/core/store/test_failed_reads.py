"""A read that fails is never taken to mean that nothing is there."""

from dataclasses import replace

import pytest

from core import HouseRules, InputError
from core.game.dice import ROLLS
from core.practice.drill_questions import Question
from core.rolls.book.pages import BookPage
from core.store.database import file as database
from core.store.home import Home
from core.store.kinds.book import Book
from core.store.kinds.drill import Sitting, drill_sittings
from core.store.kinds.house_rules import NamedRules
from tests.core.store.damage import locked

PAGE = BookPage("2-4")


@pytest.fixture(autouse=True)
def short_wait(monkeypatch):
    monkeypatch.setattr(database, "WAIT", 0.05)


@pytest.fixture
def stale(home, data):
    """The book of a window that still shows PAGE, to which another window has added a throw."""
    first = Book(Home(home))
    first.add(PAGE)
    first.save(PAGE, replace(PAGE, text="2-4 1-1"))
    return Book(data)


def texts(home):
    return sorted(page.text for page in Book(Home(home)).pages())


def test_a_stale_page_that_was_written_during_a_lock_becomes_its_own(home, data, stale):
    with locked(home):
        page = stale.save(PAGE, replace(PAGE, text="2-4 6-6"))
        page = stale.save(page, replace(page, text="2-4 6-6 5-5"))
    assert data.save_the_rest() and texts(home) == ["2-4 1-1", "2-4 6-6 5-5"]
    page = stale.save(page, replace(page, text="2-4 6-6 5-5 4-4"))
    assert texts(home) == ["2-4 1-1", "2-4 6-6 5-5 4-4"] and page.id != PAGE.id


def test_deleting_a_page_that_became_its_own_spares_the_other(home, data, stale):
    with locked(home):
        page = stale.save(PAGE, replace(PAGE, text="2-4 6-6"))
    data.save_the_rest()
    stale.remove(page)
    assert texts(home) == ["2-4 1-1"]


def test_a_stale_page_that_is_emptied_or_deleted_during_a_lock_takes_nothing_with_it(home, data, stale):
    for discard in (stale.remove, lambda page: stale.save(page, replace(page, text=""))):
        with locked(home):
            discard(PAGE)
        assert data.save_the_rest() and texts(home) == ["2-4 1-1"]


def test_a_lock_alone_makes_no_second_page(home, data):
    book = Book(data)
    book.add(PAGE)
    with locked(home):
        page = book.save(PAGE, replace(PAGE, text="2-4 6-6"))
        book.save(page, replace(page, text="2-4 6-6 5-5"))
    assert data.save_the_rest() and texts(home) == ["2-4 6-6 5-5"]


def test_a_page_that_is_brought_back_does_not_replace_a_later_one(home, stale):
    stale.add(PAGE)
    assert texts(home) == ["2-4", "2-4 1-1"]


def test_a_name_that_another_window_gave_is_kept(home, data):
    Book(Home(home)).add(replace(PAGE, name="Friday"))
    Book(data).save(PAGE, replace(PAGE, text="2-4 6-6"))
    assert {(page.name, page.text) for page in Book(data).pages()} == {("Friday", "2-4"), ("", "2-4 6-6")}


def test_each_spell_of_failed_reads_is_told(home, stale, told):
    for _ in range(2):
        with locked(home):
            assert stale.pages() == stale.pages() == []
        assert stale.pages()
    assert len(told) == 2 and "locked" in told[1]


def test_house_rules_that_cannot_be_read_are_not_called_absent_or_deleted(home, data):
    named = NamedRules(data)
    named.save("Downtown", HouseRules(minimum=10))
    with locked(home):
        with pytest.raises(InputError, match="locked"):
            named.get("Downtown")
        with pytest.raises(InputError, match="unchanged"):
            named.delete("Downtown")
        assert named.get("Standard") is not None


def test_a_drill_that_could_not_read_the_earlier_misses_keeps_them(home, data):
    old, new = (Question("field", stake, 0, ROLLS[0]) for stake in (500, 1000))
    drill_sittings(data).add(Sitting("first", {}, [old]))
    sittings = drill_sittings(data)
    with locked(home):
        assert sittings.entries == []
    sittings.add(Sitting("second", {}, [new]))
    assert drill_sittings(data).entries[0].missed == [new, old]
