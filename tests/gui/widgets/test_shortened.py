"""Long names, cut for places that cannot wrap."""

import re

import pytest

from gui.widgets.controls import shortened

NUMBER = r"\$?\d+(?:[.,]\d+)*"


@pytest.mark.parametrize("name", ["Pocket rule to $1,600 in 2.5 hours", "Martingale from $15 up to $12,500"])
def test_a_shortened_name_shows_only_whole_numbers(name):
    for most in range(16, len(name)):
        short = shortened(name, most)
        assert len(short) <= most and "…" in short
        assert set(re.findall(NUMBER, short)) <= set(re.findall(NUMBER, name))


def test_names_that_differ_only_at_the_end_stay_apart():
    assert shortened("x" * 40 + "_1.txt") != shortened("x" * 40 + "_2.txt")
