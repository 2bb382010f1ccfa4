"""Helpers for NumPy arrays, and for state that is kept in them.

Many sessions are played at once by giving each a lane: one index on the last axis of every array.
"""

from collections.abc import Sequence
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
L = TypeVar("L", bound="Lanes")

_FIRST_CAPACITY = 64
_LARGE_BLOCK_BYTES = 30 * 2**20


class Lanes:
    """The base of any state whose arrays all have one lane for each session.

    Its methods find the arrays among the attributes, so a subclass does not have to list them.
    """

    def only(self, lanes: Array) -> Self:
        """Return a copy that holds only the lanes with these indexes, which may repeat."""
        narrowed = object.__new__(type(self))
        vars(narrowed).update(vars(self))
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(narrowed, name, value.take(lanes, -1))
            elif isinstance(value, Lanes):
                setattr(narrowed, name, value.only(lanes))
        return narrowed

    def put(self, lanes: Array, source: Self) -> None:
        """Overwrite the lanes at these indexes with the lanes of `source`, in order."""
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                value.T[lanes] = getattr(source, name).T
            elif isinstance(value, Lanes):
                value.put(lanes, getattr(source, name))

    @staticmethod
    def joined(parts: Sequence[L]) -> L:
        """Return one state with the lanes of each part in turn. The parts must hold nothing but arrays."""
        whole = object.__new__(type(parts[0]))
        for name in vars(parts[0]):
            setattr(whole, name, np.concatenate([getattr(part, name) for part in parts], axis=-1))
        return whole


class Growing:
    """An array that can be added to at its end, like a list. `all` is a view of its contents."""

    def __init__(self, kind: DTypeLike = np.int64, width: tuple[int, ...] = ()) -> None:
        self._room: Array = np.zeros((_FIRST_CAPACITY, *width), kind)
        self.all = self._room[:0]

    def extend(self, values: Array) -> None:
        """Append these values. Spare room is kept, so that the array is seldom copied."""
        start, end = len(self.all), len(self.all) + len(values)
        if end > len(self._room):
            self._room = np.zeros((end + end // 2, *self._room.shape[1:]), self._room.dtype)
            self._room[:start] = self.all
        self._room[start:end] = values
        self.all = self._room[:end]

    def keep(self, mask: Array) -> None:
        """Keep only the entries where the mask is true."""
        kept, self.all = self.all[mask], self._room[:0]
        self.extend(kept)


def distinct(values: Array) -> Array:
    """Return the different values among these whole numbers, in ascending order.

    `np.unique` hashes, which is many times slower for whole numbers than sorting.
    """
    ordered = np.sort(values)
    return ordered.compress(np.diff(ordered, prepend=ordered[:1] - 1) != 0)


def look_up(values: Array, at: Array) -> Array:
    """Return `values[at]`, for indexes that are known to be in range.

    The "wrap" mode is chosen for speed alone: it spends the least time on checking the indexes.
    """
    return values.take(at, None, None, "wrap")


def keep_freed_memory() -> None:
    """Make glibc reuse the memory of temporary arrays, which speeds up NumPy on Linux.

    Until it has freed one large block, glibc hands each such array back to the system. So this allocates a
    large block and drops it.
    """
    np.empty(_LARGE_BLOCK_BYTES, np.uint8)
