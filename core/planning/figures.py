"""Figures that a plan and its pocket rule both give."""

import math

from core.report.kinds import Money
from core.report.parts import Figure


def short_of_certain(chance: float) -> float:
    """Keep a chance under 1, for one whose risk may have been too small for a float to hold."""
    return min(chance, math.nextafter(1, 0))


class _LossOrGain(Money):
    """Money that is written with no sign, because its label says which way it goes."""

    def write(self, value: float) -> str:
        return super().write(abs(value))


def expected_loss(cents: float) -> Figure:
    """Return the average loss, which loaded dice can turn into a gain. Exports give a gain as negative."""
    label = "Expected gain" if round(cents) < 0 else "Expected loss"
    return Figure("expected_loss", label, _LossOrGain(places=2), cents, exact=True, leads=True)
