"""Rounding up in whole numbers, for one amount or for an array of them."""

from typing import TypeVar

from core.stats.arrays import Array

Whole = TypeVar("Whole", int, Array)


def divide_up(amount: Whole, size: Whole | int) -> Whole:
    """Divide and round up, with no floats: return how many of `size` it takes to cover `amount`."""
    return -(-amount // size)


def rounded_up(amount: Whole, step: Whole | int) -> Whole:
    """Return the least multiple of the step that is at least this amount."""
    return divide_up(amount, step) * step
