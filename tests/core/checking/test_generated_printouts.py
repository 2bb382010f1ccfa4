"""Over a thousand made-up programs, no ruling is false, and few are unsure."""

from collections import defaultdict

import pytest

from core.checking.referee.ruling import referee
from core.checking.rulings import Ruling
from tests.core.checking.generator import program


@pytest.mark.slow
def test_a_thousand_printouts():
    right, wrong = defaultdict(list), defaultdict(list)
    for made in map(program, range(1000)):
        assert made.games >= 30
        if made.right or made.shows:
            (right if made.right else wrong)[referee(made.text).ruling].append(made.seed)
    assert right[Ruling.WRONG] == []
    assert wrong[Ruling.RIGHT] == []
    assert len(right[Ruling.RIGHT]) >= 9 * len(right[Ruling.UNSURE])
    assert len(wrong[Ruling.WRONG]) >= 9 * len(wrong[Ruling.UNSURE])
