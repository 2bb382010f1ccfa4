"""Net over time, beside what the bets were expected to cost."""

from core.table.history import NetPath
from gui.widgets.chart import Chart, money_ticks


def draw_nets(paths: dict[str, NetPath], chart: Chart) -> None:
    chart.axes("Rolls", "Net", y_ticks=money_ticks)
    amounts: list[float] = [-500, 500]
    for series, (name, (rolls, net, expected)) in enumerate(paths.items()):
        chart.line(rolls, net, name, series)
        amounts += net
        if len(paths) == 1:
            chart.reference(rolls, expected, "Expected")
            amounts += expected
    margin = 0.06 * (max(amounts) - min(amounts))
    chart.span(
        (0, max(5, *(rolls[-1] for rolls, *_ in paths.values()))),
        (min(amounts) - margin, max(amounts) + margin),
    )
