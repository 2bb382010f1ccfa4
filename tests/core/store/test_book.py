from dataclasses import replace

from core.rolls.book.pages import BookPage
from core.rolls.reader.recipe import Recipe
from core.store.home import Home
from core.store.kinds.book import Book
from core.store.settings import Settings


def home_in(folder):
    return Home(folder, [].append)


def test_a_page_comes_back_whole(tmp_path):
    page = BookPage("11 12 12 11", "Friday", Recipe(read_as="totals"))
    Book(home_in(tmp_path)).add(page)
    assert Book(home_in(tmp_path)).pages() == [page]


def test_two_windows_that_write_on_one_page_both_keep_their_throws(tmp_path):
    first, second, page = Book(home_in(tmp_path)), Book(home_in(tmp_path)), BookPage("2-4")
    first.add(page)
    first.save(page, replace(page, text="2-4 1-1"))
    second.save(page, replace(page, text="2-4 6-6"))
    assert {each.text for each in first.pages()} == {"2-4 1-1", "2-4 6-6"}


def test_the_rolls_typed_in_version_1_become_a_page_once(tmp_path):
    home = home_in(tmp_path)
    Settings(home).set("rolls.text", "6 8 7")
    book = Book(home)
    book.take_in_typed_rolls(Settings(home))
    (page,) = book.pages()
    assert page.text == "6 8 7"
    book.remove(page)
    book.take_in_typed_rolls(Settings(home))
    assert book.pages() == []


def test_the_typed_rolls_stay_in_the_settings_until_their_page_is_saved(tmp_path):
    home = home_in(tmp_path)
    Settings(home).set("rolls.text", "6 8 7")
    (tmp_path / "craps.db").mkdir()
    Book(home).take_in_typed_rolls(Settings(home))
    assert Settings(home).get("rolls.text", "") == "6 8 7"
