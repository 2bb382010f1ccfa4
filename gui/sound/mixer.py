"""Lays noises out in time, and hands the device as many samples as it asks for."""

from collections.abc import Generator, Iterable
from threading import Lock
from typing import NamedTuple

import numpy as np

from core.stats.arrays import Array
from gui.sound.samples import RATE


class Cue(NamedTuple):
    """A noise, to be heard this many milliseconds from now."""

    delay: float
    samples: Array
    loudness: float = 1


class Mixer:
    """The window's thread adds cues, and the device's thread takes samples."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._cues: list[tuple[int, Array]] = []  # where each starts, counted from the next sample

    def add(self, cues: Iterable[Cue]) -> None:
        """Play these as well as what is playing."""
        new = [(round(cue.delay * RATE / 1000), cue.loudness * cue.samples) for cue in cues]
        with self._lock:
            self._cues += new

    def drop_waiting(self) -> None:
        """Forget the cues that have not begun. One that has rings out, since to cut it would click."""
        with self._lock:
            self._cues = [(start, samples) for start, samples in self._cues if start < 0]

    def take(self, count: int) -> Array:
        """Return the next samples."""
        with self._lock:
            cues = self._cues
            self._cues = [(start - count, samples) for start, samples in cues if start + len(samples) > count]
        mixed = np.zeros(count, np.float32)
        for start, samples in cues:
            if start < count:
                part = samples[max(0, -start) : count - start]
                mixed[max(0, start) :][: len(part)] += part
        return mixed.clip(-1, 1)

    def stream(self) -> Generator[bytes, int, None]:
        """Yield samples in the way that miniaudio asks for them."""
        count = yield b""
        while True:
            count = yield self.take(count).tobytes()
