"""NumPy arrays, and state that is kept in them with a lane for each table or session."""

from collections.abc import Sequence
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
L = TypeVar("L", bound="Lanes")


class Lanes:
    """State whose every array has a lane on its last axis, so that nothing has to list them."""

    def only(self, lanes: Array) -> Self:
        """A copy that holds these lanes, which may repeat."""
        narrowed = object.__new__(type(self))
        vars(narrowed).update(vars(self))
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(narrowed, name, value.take(lanes, -1))
            elif isinstance(value, Lanes):
                setattr(narrowed, name, value.only(lanes))
        return narrowed

    def put(self, lanes: Array, source: Self) -> None:
        """Write the lanes of `source` over these."""
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                value.T[lanes] = getattr(source, name).T
            elif isinstance(value, Lanes):
                value.put(lanes, getattr(source, name))

    @staticmethod
    def joined(parts: Sequence[L]) -> L:
        """The lanes of each in turn. They hold nothing but arrays."""
        whole = object.__new__(type(parts[0]))
        for name in vars(parts[0]):
            setattr(whole, name, np.concatenate([getattr(part, name) for part in parts], axis=-1))
        return whole


class Growing:
    """An array that is added to at its end."""

    def __init__(self, kind: DTypeLike = np.int64, width: tuple[int, ...] = ()) -> None:
        self._room: Array = np.zeros((64, *width), kind)
        self.all = self._room[:0]

    def extend(self, values: Array) -> None:
        """Add these, in amortised constant time each."""
        start, end = len(self.all), len(self.all) + len(values)
        if end > len(self._room):
            self._room = np.zeros((end + end // 2, *self._room.shape[1:]), self._room.dtype)
            self._room[:start] = self.all
        self._room[start:end] = values
        self.all = self._room[:end]

    def keep(self, mask: Array) -> None:
        """Drop all but these."""
        kept, self.all = self.all[mask], self._room[:0]
        self.extend(kept)


def distinct(values: Array) -> Array:
    """In order. `np.unique` hashes, which is many times slower for whole numbers than sorting."""
    ordered = np.sort(values)
    return ordered.compress(np.diff(ordered, prepend=ordered[:1] - 1) != 0)


def look_up(values: Array, at: Array) -> Array:
    """For places that are known to be in range. This mode is the one that spends least on checking."""
    return values.take(at, None, None, "wrap")


def keep_freed_memory() -> None:
    """Until glibc has freed one large block, it hands each temporary array back to the system."""
    np.empty(30 << 20, np.uint8)
