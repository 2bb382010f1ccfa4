"""An analysis in words, as JSON and as spreadsheet rows."""

from typing import NamedTuple

from core.analysis import charts, theory
from core.analysis.result import Analysis
from core.estimates import chance_of_gap
from core.formatting import columns, counted, money, one_in, percent

FIGURES = ("Games won", "Games lost", "Percentage won", "Money at $1 a game", "Average per game")
HEADERS = ("", "Result", "Expected", "95% interval")


class Figure(NamedTuple):
    label: str
    value: str
    exact: str = ""
    interval: str = ""


def _places(games: int) -> int:
    """Enough decimals of a percentage to tell the ends of its interval apart."""
    return max(2, (len(str(games)) - 1) // 2)


def figures(analysis: Analysis) -> list[Figure]:
    """The five figures that lead every result."""
    games, share, net, average = analysis.games, analysis.share, analysis.net, analysis.average
    places = _places(games)

    def each(dollars: float) -> str:
        return money(100 * dollars, sign=True, places=places + 2)

    def whole(dollars: float) -> str:
        return money(100 * dollars, sign=True, places=2 if games < 1000 else 0)

    cells = [
        (f"{analysis.wins:,}",),
        (f"{analysis.losses:,}",),
        (
            percent(share.value, places),
            percent(theory.WIN, places),
            f"{percent(share.low, places)} to {percent(share.high, places)}",
        ),
        (
            money(100 * analysis.net_dollars, sign=True),
            whole(float(theory.AVERAGE * games)),
            f"{whole(net.low)} to {whole(net.high)}",
        ),
        (each(average.value), each(float(theory.AVERAGE)), f"{each(average.low)} to {each(average.high)}"),
    ]
    return [Figure(name, *texts) for name, texts in zip(FIGURES, cells, strict=True)]


def list_row(analysis: Analysis) -> tuple[str, str, str]:
    """A run in a list of runs: its games, the share won with its larger margin, and its seed."""
    share, places = analysis.share, _places(analysis.games)
    margin = max(share.value - share.low, share.high - share.value)
    return (
        f"{analysis.games:,}" + ("\nstopped" if analysis.stopped else ""),
        f"{percent(share.value, places)}\n±{percent(margin, places)}",
        str(analysis.seed),
    )


def heading(analysis: Analysis) -> str:
    played = counted(analysis.games, "game")
    if analysis.stopped:
        played = f"Stopped after {analysis.games:,} of {counted(analysis.asked, 'game')}"
    return f"{played}, seed {analysis.seed}"


def verdict(analysis: Analysis) -> str:
    often = chance_of_gap(analysis.wins, analysis.games, float(theory.WIN))
    if often >= 0.05:
        runs = "nearly every run" if often > 0.99 else f"{percent(often, 0)} of runs"
        return f"The difference from the exact value is ordinary luck: {runs} this long would be as far off."
    return f"This run was unusual: luck puts {one_in(often)} runs this long as far from the exact value."


def as_text(analysis: Analysis) -> str:
    table = columns([HEADERS, *figures(analysis)])
    return f"{heading(analysis)}\n\n{table}\n\n{verdict(analysis)}"


def as_json(analysis: Analysis) -> dict[str, object]:
    return {
        "games": analysis.games,
        "wins": analysis.wins,
        "losses": analysis.losses,
        "win_percent": analysis.win_percent,
        "net_dollars": analysis.net_dollars,
        "average_per_game": analysis.average_per_game,
        "seed": analysis.seed,
        "stopped": analysis.stopped,
        "exact": {
            "win_percent": float(100 * theory.WIN),
            "net_dollars": float(theory.AVERAGE * analysis.games),
            "average_per_game": float(theory.AVERAGE),
        },
        "intervals": {
            "win_percent": analysis.win_percent_interval,
            "net_dollars": analysis.net[1:],
            "average_per_game": analysis.average[1:],
        },
        "rolls": analysis.rolls,
        "totals": {str(total): count for total, count in analysis.totals.items()},
        "lengths": {str(rolls): count for rolls, count in analysis.lengths.items()},
        "decisions": {bar.label: bar.hits for bar in charts.decisions(analysis)},
    }


def as_rows(analysis: Analysis) -> list[list[object]]:
    games = analysis.games
    rows: list[list[object]] = [
        ["section", "item", "value", "exact", "low_95", "high_95"],
        ["run", "games", games],
        ["run", "seed", analysis.seed],
        ["run", "stopped", "yes" if analysis.stopped else "no"],
        ["result", "wins", analysis.wins, float(theory.WIN * games)],
        ["result", "losses", analysis.losses, float((1 - theory.WIN) * games)],
    ]
    for name, (value, low, high), exact in (
        ("win_percent", analysis.share.scaled(100), 100 * theory.WIN),
        ("net_dollars", analysis.net, theory.AVERAGE * games),
        ("average_per_game", analysis.average, theory.AVERAGE),
    ):
        rows.append(["result", name, value, float(exact), low, high])
    for section, bars in (
        ("totals", charts.totals(analysis.totals)),
        ("lengths", charts.lengths(analysis)),
        ("decisions", charts.decisions(analysis)),
    ):
        for bar in bars:
            _, low, high = bar.share.scaled(bar.trials)
            rows.append([section, bar.label, bar.hits, float(bar.exact * bar.trials), low, high])
    return rows
