"""Figures as people read them."""

import math

import pytest

from core.text.formatting import first_few, percent


@pytest.mark.parametrize("share", [0.1375, 0.0125, 0.4925, -0.0135])
def test_a_share_reads_the_same_whatever_its_last_bit(share):
    near = (math.nextafter(share, -1), share, math.nextafter(share, 1))
    assert len({percent(each, 1) for each in near}) == 1


def test_the_names_past_the_first_few_are_counted():
    assert first_few("abc", 3) == ["a", "b", "c"]
    assert first_few("abcde", 3) == ["a", "b", "c", "2 more"]
