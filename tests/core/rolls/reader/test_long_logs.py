"""Logs that are longer than one batch, with something odd far from their start."""

import json
import random

import pytest

from core.game.dice import ROLLS
from core.rolls.reader.grids import grid_of
from core.rolls.reader.json_logs import json_lines
from core.rolls.reader.read import read_text
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError

THROWN = random.Random(4).choices(ROLLS, k=9_000)
LATE = 8_000
LAYOUTS = {
    "a list": json.dumps,
    "indented": lambda objects: json.dumps(objects, indent=1),
    "one a line": lambda objects: "\n".join(map(json.dumps, objects)),
}


def as_objects():
    return [{"die1": roll.die1, "die2": roll.die2} for roll in THROWN]


def as_lines():
    return ["die1\tdie2", *(f"{roll.die1}\t{roll.die2}" for roll in THROWN)]


@pytest.mark.parametrize("write", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(
    ("value", "heading", "cell"),
    [
        ("Ann", "note", "Ann"),
        ("}, {", "note", "}, {"),
        ([1, True], "note", "[1, True]"),
        ({"by": "Ann"}, "note/by", "Ann"),
    ],
)
def test_a_late_key_gets_its_column(write, value, heading, cell):
    objects = as_objects()
    objects[LATE]["note"] = value
    expected = [f"{line}\t" for line in as_lines()]
    expected[0] += heading
    expected[LATE + 1] += cell
    assert json_lines(write(objects)) == expected


def test_a_list_keeps_its_place_among_other_keys():
    lines = json_lines(json.dumps({"table": 3, "rolls": as_objects(), "bets": [{"on": "pass"}]}))
    assert lines[:2] == ["table\trolls/die1\trolls/die2\tbets/on", "3\t\t\t"]
    assert lines[2:] == [*(f"\t{line}\t" for line in as_lines()[1:]), "\t\t\tpass"]


@pytest.mark.parametrize("write", [lambda dice: dice, lambda dice: list(dice.values())])
def test_rolls_that_are_grouped_in_hands_keep_their_order(write):
    rolls = list(map(write, as_objects()))
    hands = [{"shooter": "Ann", "rolls": rolls[at : at + 7]} for at in range(0, len(rolls), 7)]
    log = read_text(json.dumps({"hands": hands}), Recipe())
    assert list(log.rolls) == [roll.code for roll in THROWN]


def test_broken_json_is_refused_with_its_line():
    lines = list(map(json.dumps, as_objects()))
    lines[LATE] = '{"die1": 3 "die2": 4}'
    with pytest.raises(InputError, match=f"broken on line {LATE + 1}:"):
        json_lines("\n".join(lines))


@pytest.mark.parametrize("at", [497, 498, 499, 500, LATE])
def test_a_cell_of_several_lines_shifts_no_roll(at):
    rows = [f"{roll.die1},{roll.die2},Ann" for roll in THROWN]
    rows[at] = rows[at].replace("Ann", '"Ann\nand\nBob"')
    log = read_text("\n".join(["Die 1,Die 2,Shooter", *rows]), Recipe())
    assert list(log.rolls) == [roll.code for roll in THROWN]
    assert list(log.lines) == [*range(2, at + 3), *range(at + 5, len(THROWN) + 4)]


def test_a_late_wide_row_pads_all_the_others():
    lines = as_lines()
    lines[LATE] += "\tnew dice"
    lines[10] = ""
    grid = grid_of(lines)
    assert grid.fields[2].cells == [""] * (LATE - 2) + ["new dice"] + [""] * (len(THROWN) - LATE)
    assert [lines[LATE][place] for place in grid.places(LATE)] == lines[LATE].split("\t")
    assert grid.places(10) == []
