"""Figures that a plan and its pocket rule both give."""

from collections.abc import Iterable, Mapping

from core.report.kinds import CHANCE, Chance, Money
from core.report.parts import Column, Figure, Grid

_MOST_PLACES = 3
_NEXT_TO_NONE = 0.0005  # rounds to nothing at one decimal


def is_extreme(chance: float) -> bool:
    """Say whether a chance is so near never or always that its digits make no difference to a player."""
    return not _NEXT_TO_NONE <= chance < 1 - _NEXT_TO_NONE


def told_apart(chances: Iterable[float]) -> Chance:
    """Return the kind with the fewest decimals that tell these chances apart, the extreme ones aside."""
    ordinary = [chance for chance in chances if not is_extreme(chance)]
    kinds = [Chance(places) for places in range(CHANCE.places, _MOST_PLACES + 1)]
    return max(kinds, key=lambda kind: len(set(map(kind.write, ordinary))))


def ranking(chances: Mapping[str, float]) -> Grid:
    """List ways to play for the same goal by their chances, the best first."""
    columns = [Column("system", "Same goal"), Column("chance", "Chance", told_apart(chances.values()))]
    return Grid("systems", columns, sorted(chances.items(), key=lambda pair: -pair[1]))


class _LossOrGain(Money):
    """Money that is written with no sign, because its label says which way it goes."""

    def write(self, value: float) -> str:
        return super().write(abs(value))


def expected_loss(cents: float) -> Figure:
    """Return the average loss, which loaded dice can turn into a gain. Exports give a gain as negative."""
    label = "Expected gain" if round(cents) < 0 else "Expected loss"
    return Figure("expected_loss", label, _LossOrGain(places=2), cents, exact=True, leads=True)
