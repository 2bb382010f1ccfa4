"""A tiny chance, an estimate with no upper end, and a grid that is too long to read."""

import math

from core.report.data import as_json
from core.report.kinds import COUNT, RARITY
from core.report.parts import Column, Figure, Grid, Report
from core.report.text import as_text


def test_a_small_chance_is_written_as_one_in_so_many():
    assert [RARITY.write(chance) for chance in (0.004, 0.13, 0.999)] == ["about 1 in 250", "13%", "over 99%"]


def test_an_infinite_estimate_keeps_its_lower_end():
    assert Figure("wait", "Wait", COUNT, math.inf, (17, math.inf)).certainty == "17 or more"


def test_a_long_grid_is_cut_only_for_people():
    def report(rows):
        grid = Grid("rows", [Column("n", "N", COUNT)], [(n,) for n in range(rows)], most_shown=2)
        return Report("", grids=[grid])

    assert as_text(report(2)).split() == ["N", "0", "1"]
    assert " ".join(as_text(report(3)).split()).startswith("N 0 1 Only the first 2 are shown.")
    assert len(as_json(report(3))["rows"]) == 3
