"""The noises of dice and chips. Each is a few tones that die away, with a burst of hiss for the impact."""

from functools import cache

import numpy as np

from core.stats.arrays import Array

RATE = 44_100  # samples a second
_SECONDS = 0.09
_PEAK = 0.4  # of full scale, which leaves room for two at once


def _knock(tones: dict[int, float], ring: float, hiss: float) -> Array:
    """Return one impact. `tones` gives loudness by hertz, and they fall to 1/e in `ring` seconds."""
    time = np.arange(round(_SECONDS * RATE)) / RATE
    ringing = sum(loudness * np.sin(2 * np.pi * hertz * time) for hertz, loudness in tones.items())
    noise = np.random.default_rng(0).uniform(-hiss, hiss, len(time))
    wave = ringing * np.exp(-time / ring) + noise * np.exp(-time / 0.002)
    # A wave that starts or stops away from zero would click.
    wave *= np.minimum(1, np.minimum(time, time[-1] - time) / 0.0004)
    samples: Array = (_PEAK * wave / np.abs(wave).max()).astype(np.float32)
    return samples


@cache
def die_on_wall() -> Array:
    """A die against the rubber at the far end."""
    return _knock({310: 1, 740: 0.7, 1_900: 0.5, 3_100: 0.3}, ring=0.011, hiss=1.2)


@cache
def die_on_felt() -> Array:
    """A die bouncing on cloth over wood."""
    return _knock({190: 1, 430: 0.6, 1_250: 0.3}, ring=0.009, hiss=0.5)


@cache
def chip() -> Array:
    """One clay chip against another."""
    return _knock({2_650: 1, 4_150: 0.8, 6_300: 0.4}, ring=0.006, hiss=0.8)
