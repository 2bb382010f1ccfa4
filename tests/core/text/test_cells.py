import csv

import pytest

from core.checking.classes.sheet import read as class_sheet
from core.rolls.reader import read as log
from core.rolls.reader.recipe import Recipe
from core.text.cells import as_cell, cut
from core.text.errors import InputError


def test_a_row_over_several_lines_belongs_to_the_first():
    lines = ['"Lee, Ann", 4', '"Bo ', 'Ray",5', "Cy,6"]
    assert cut(lines, ",") == [["Lee, Ann", "4"], ["Bo Ray", "5"], [], ["Cy", "6"]]


def test_a_strict_cut_refuses_an_open_quote():
    with pytest.raises(csv.Error):
        cut(['"Ann,4', "Bo,5"], ",", strict=True)


@pytest.mark.parametrize("text", ['"', 'the "V" set', '"Ann"', "a,b"])
def test_a_cell_comes_back_as_it_was_written(text):
    assert cut([f"{as_cell(text)}\t7"], "\t") == [[text, "7"]]


@pytest.mark.parametrize("read", [class_sheet.read_file, lambda path: log.read_file(path, Recipe())])
def test_both_readers_say_what_to_do_with_an_old_workbook(tmp_path, read):
    path = tmp_path / "old.xls"
    path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(100))
    with pytest.raises(InputError, match="without a password"):
        read(path)
