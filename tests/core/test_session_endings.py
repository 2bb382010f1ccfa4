"""How sessions end: bust, by leaving, or by betting no more, and how long they last."""

import numpy as np
import pytest

from core import compare, exact


@pytest.mark.parametrize("answer", [compare, exact])
def test_the_bust_distribution_is_the_part_of_the_whole_that_went_bust(answer):
    (result,) = answer(["place-6-8"], bankroll=100, minimum=15, rolls=60, seed=1).strategies
    nets, chances = result.best.bust_distribution
    whole = dict(zip(*result.best.distribution, strict=True))
    assert chances.sum() == pytest.approx(result.p_bust, abs=1e-14)
    assert (np.diff(nets) > 0).all()
    assert all(0 < chance <= whole[net] for net, chance in zip(nets, chances, strict=True))
    assert nets.max() >= -8500  # bust with the table minimum in hand, since the 6 takes $18


@pytest.mark.parametrize("answer", [compare, exact])
def test_the_bust_distribution_is_empty_when_no_session_goes_bust(answer):
    (result,) = answer(["field"], rolls=3, sessions=20_000, seed=1).strategies
    assert [len(part) for part in result.best.bust_distribution] == [0, 0]
