"""The net over time, thinned to what a chart can show."""

from collections.abc import Callable

_CHART_POINTS = 400
# Rolls, net and expected net from the start, thinned to what a chart can show.
NetPath = tuple[list[int], list[int], list[float]]


def net_path(count: int, after: Callable[[int], tuple[int, float]]) -> NetPath:
    """`after` gives the net and the expected net after the roll at an index.

    The stride doubles as the rolls grow, so most points stay the same from roll to roll.
    """
    stride = 1 << (count // _CHART_POINTS).bit_length()
    rolls = [*range(stride, count, stride), count] if count else []
    nets = [(0, 0.0), *(after(n - 1) for n in rolls)]
    return [0, *rolls], [net for net, _ in nets], [expected for _, expected in nets]
