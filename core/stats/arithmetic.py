"""Whole-number arithmetic that the planners share."""

from typing import TypeVar

from core.stats.arrays import Array

Whole = TypeVar("Whole", int, Array)


def divide_up(amount: Whole, size: Whole | int) -> Whole:
    """Divide and round up, with no floats: return how many of `size` it takes to cover `amount`."""
    return -(-amount // size)
