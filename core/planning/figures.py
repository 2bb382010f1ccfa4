"""Figures that a plan and its pocket rule both give."""

from collections.abc import Mapping

from core.report.kinds import CHANCE, Money
from core.report.parts import Column, Figure, Grid


def ranking(chances: Mapping[str, float]) -> Grid:
    """List ways to play for the same goal by their chances, the best first."""
    columns = [Column("system", "Same goal"), Column("chance", "Chance", CHANCE)]
    return Grid("systems", columns, sorted(chances.items(), key=lambda pair: -pair[1]))


class _LossOrGain(Money):
    """Money that is written with no sign, because its label says which way it goes."""

    def write(self, value: float) -> str:
        return super().write(abs(value))


def expected_loss(cents: float) -> Figure:
    """Return the average loss, which loaded dice can turn into a gain. Exports give a gain as negative."""
    label = "Expected gain" if round(cents) < 0 else "Expected loss"
    return Figure("expected_loss", label, _LossOrGain(places=2), cents, exact=True, leads=True)
