"""A file's bytes become its text, however it was saved."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.rolls.reader.read import read_file
from core.rolls.reader.recipe import Recipe
from core.strategy.system import read_system
from core.text.decoding import decode
from core.text.errors import InputError
from tests.helpers import CASES

ROLLS = "6\n8\n4\n8\n11\n12\n6\n7\n"
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["7", "68", "3-4\n", "Würfel\n" + ROLLS])
def test_short_files_are_read_exactly(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("name", ["Иван", "Zoë", "Łukasz", "Ελένη", "李雷", "محمد", "Nguyễn", "🎲"])
@pytest.mark.parametrize("form", ["{}", "Name,Wins,Games\n{},493,1000\n", "# {}\n" + ROLLS * 50])
def test_valid_utf_8_is_never_taken_for_another_encoding(name, form):
    assert decode(form.format(name).encode()) == form.format(name)


@given(st.text(st.characters(categories=["L", "N", "P", "S"])))
def test_any_utf_8_comes_back_as_it_was_saved(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_empty_file_is_an_empty_text(encoding, caplog):
    assert decode("".encode(encoding)) == ""
    assert not caplog.records


@pytest.mark.parametrize(
    ("heading", "encoding"),
    [("出目、合計", "shift_jis"), ("Сумма", "cp1251"), ("点数", "gbk"), ("합계", "cp949")],
)
def test_a_heading_in_another_code_page_leaves_the_digits_alone(heading, encoding):
    assert decode(f"{heading}\n{ROLLS}".encode(encoding)).endswith("\n" + ROLLS)


def test_the_log_with_a_japanese_heading_is_read():
    log = read_file(CASES / "rolls" / "totals-japanese-heading.csv", Recipe())
    assert list(log.first(len(log))) == ROLLS.split()


def test_utf_16_without_its_byte_order_mark_is_refused_with_advice():
    with pytest.raises(InputError, match="save it again as UTF-8"):
        decode(ROLLS.encode("utf-16-le"))


def test_a_picture_is_not_taken_for_a_system(tmp_path):
    (tmp_path / "picture.craps").write_bytes(PICTURE)
    with pytest.raises(InputError, match="not a text file"):
        read_system(tmp_path / "picture.craps")
