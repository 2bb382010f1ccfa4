"""Thin a player's net over time to as many points as a chart can show."""

from collections.abc import Callable

_CHART_POINTS = 400
# The number of each roll that is kept, and the net and expected net after it.
NetPath = tuple[list[int], list[int], list[float]]


def net_path(count: int, after: Callable[[int], tuple[int, float]]) -> NetPath:
    """Pick evenly spaced rolls out of `count`, with the start and the last roll.

    `after` gives the net and the expected net after the roll at an index. The spacing doubles as the rolls
    grow, so most points stay the same from roll to roll.
    """
    stride = 1 << (count // _CHART_POINTS).bit_length()
    rolls = [*range(stride, count, stride), count] if count else []
    nets = [(0, 0.0), *(after(n - 1) for n in rolls)]
    return [0, *rolls], [net for net, _ in nets], [expected for _, expected in nets]
