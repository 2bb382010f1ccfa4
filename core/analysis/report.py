"""An analysis in words, as JSON and as spreadsheet rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.analysis import charts
from core.analysis.result import Analysis
from core.estimates import chance_of_gap
from core.formatting import columns, counted, money, one_in, percent

FIGURES = ("Games won", "Games lost", "Percentage won", "Money at $1 a game", "Average per game")
HEADERS = ("", "Result", "Expected", "95% interval")


class Figure(NamedTuple):
    """A result as it is written, beside what theory expects."""

    label: str
    value: str
    expected: str = ""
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
            percent(analysis.chance, places),
            f"{percent(share.low, places)} to {percent(share.high, places)}",
        ),
        (
            money(100 * analysis.net_dollars, sign=True),
            whole(float((2 * analysis.chance - 1) * games)),
            f"{whole(net.low)} to {whole(net.high)}",
        ),
        (
            each(average.value),
            each(float(2 * analysis.chance - 1)),
            f"{each(average.low)} to {each(average.high)}",
        ),
    ]
    return [Figure(name, *texts) for name, texts in zip(FIGURES, cells, strict=True)]


def list_row(analysis: Analysis) -> tuple[str, str, str]:
    """A run in a list of runs: its games, the share won with its interval, and its seed."""
    (value, low, high), places = analysis.share, _places(analysis.games)
    spread = f"±{percent(max(value - low, high - value), places)}"
    if abs(high + low - 2 * value) > 0.02 * (high - low):
        spread = f"{percent(low, 0)} to {percent(high, 0)}"  # it is lopsided
    notes = ["stopped"] * analysis.stopped + ["loaded"] * (not analysis.dice.fair)
    games = f"{analysis.games:,}\n{', '.join(notes)}".rstrip()
    return games, f"{percent(value, places)}\n{spread}", str(analysis.seed)


def heading(analysis: Analysis) -> str:
    """All that it takes to run it again."""
    played = counted(analysis.games, "game")
    if analysis.stopped:
        played = f"Stopped after {analysis.games:,} of {counted(analysis.asked, 'game')}"
    return f"{played}, seed {analysis.seed}" + ("" if analysis.dice.fair else f". {analysis.dice.warning}")


def verdict(analysis: Analysis) -> str:
    """Whether the result is ordinary luck."""
    if analysis.games == 1:
        return "One game is either won or lost, so it says nothing of the chance. Try a thousand."
    often = chance_of_gap(analysis.wins, analysis.games, float(analysis.chance))
    if often > 0.99:
        return "This run came as close to the expected result as a run this long can hope to."
    if often >= 0.05:
        return (
            f"The gap from the expected result is ordinary luck: {percent(often, 0)} of runs this long are "
            "as far off."
        )
    return f"This run was unusual: the chance of a run this long being so far off is {one_in(often)}."


def as_text(analysis: Analysis) -> str:
    """As the command prints it."""
    table = columns([HEADERS, *figures(analysis)])
    return f"{heading(analysis)}\n\n{table}\n\n{verdict(analysis)}"


def as_json(analysis: Analysis) -> dict[str, Any]:
    """Money is dollars."""
    return {
        "games": analysis.games,
        "wins": analysis.wins,
        "losses": analysis.losses,
        "win_percent": analysis.win_percent,
        "net_dollars": analysis.net_dollars,
        "average_per_game": analysis.average_per_game,
        "seed": analysis.seed,
        "stopped": analysis.stopped,
        **({} if analysis.dice.fair else {"dice": analysis.dice.as_json()}),
        "exact": {
            "win_percent": float(100 * analysis.chance),
            "net_dollars": float((2 * analysis.chance - 1) * analysis.games),
            "average_per_game": float(2 * analysis.chance - 1),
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


def as_rows(analysis: Analysis) -> list[Sequence[object]]:
    """For a spreadsheet."""
    games = analysis.games
    rows: list[Sequence[object]] = [
        ["section", "item", "value", "exact", "low_95", "high_95"],
        ["run", "games", games],
        ["run", "seed", analysis.seed],
        ["run", "stopped", "yes" if analysis.stopped else "no"],
        *([] if analysis.dice.fair else [["run", "dice", analysis.dice.warning]]),
        ["result", "wins", analysis.wins, float(analysis.chance * games)],
        ["result", "losses", analysis.losses, float((1 - analysis.chance) * games)],
    ]
    for name, (value, low, high), exact in (
        ("win_percent", analysis.share.scaled(100), 100 * analysis.chance),
        ("net_dollars", analysis.net, (2 * analysis.chance - 1) * games),
        ("average_per_game", analysis.average, (2 * analysis.chance - 1)),
    ):
        rows.append(["result", name, value, float(exact), low, high])
    for section, bars in (
        ("totals", charts.totals(analysis.totals, analysis.dice)),
        ("lengths", charts.lengths(analysis)),
        ("decisions", charts.decisions(analysis)),
    ):
        for bar in bars:
            _, low, high = bar.share.scaled(bar.trials)
            rows.append([section, bar.label, bar.hits, float(bar.exact * bar.trials), low, high])
    return rows
