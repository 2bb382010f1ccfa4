"""A chart of the net gain or loss over time, beside what the bets were expected to cost."""

from core.table.live.net_path import NetPath
from gui.widgets.plot import Plot, money_ticks


def draw_nets(paths: dict[str, NetPath], plot: Plot) -> None:
    """Draw a line for each named path. A path that is alone is drawn with its expected net."""
    plot.axes("Rolls", "Net", y_ticks=money_ticks)
    amounts: list[float] = [-500, 500]  # the axis always reaches $5 either way
    for series, (name, (rolls, net, expected)) in enumerate(paths.items()):
        plot.line(rolls, net, name, series)
        amounts += net
        if len(paths) == 1:
            plot.reference(rolls, expected, "Expected")
            amounts += expected
    margin = 0.06 * (max(amounts) - min(amounts))
    plot.span(
        (0, max(5, *(rolls[-1] for rolls, *_ in paths.values()))),
        (min(amounts) - margin, max(amounts) + margin),
    )
