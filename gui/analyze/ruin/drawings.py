"""The chart of the gambler's ruin."""

from core.analysis.ruin.report import ending_words
from core.analysis.ruin.result import Ruin
from core.text.formatting import counted, money
from gui.widgets.plot import Plot, money_ticks


def draw_paths(ruin: Ruin, plot: Plot) -> None:
    """Draw the first gamblers' money, game by game, between the goal and nothing."""
    start, goal = ruin.terms.start, ruin.terms.goal
    drawn = list(zip(ruin.gamblers, ruin.paths, strict=False))
    who = counted(len(drawn), "gambler")
    if len(drawn) < ruin.count:
        who = f"the first {who}"
    plot.axes(f"Games played by {who}", "Money", y_ticks=money_ticks)
    plot.name_ticks([(cents, money(cents)) for cents in _marked_amounts(start, goal)], "left")
    across = (0, 1.03 * max(gambler.games for gambler, _ in drawn))
    for end in (0, goal):
        plot.reference(across, [end, end])
    for reached, ink, symbol, mark in (
        (False, plot.colors.loss, "t", "▼"),
        (True, plot.colors.series[0], "t1", "▲"),
    ):
        alike = [(gambler, path) for gambler, path in drawn if gambler.reached_goal == reached]
        if not alike:
            continue
        paths = [path for _, path in alike]
        plot.strokes(paths, ink, 120)
        plot.dots([path.games[-1] for path in paths], [path.cents[-1] for path in paths], ink, 11, symbol)
        plot.key(mark, ink, f"{len(alike)} of the {len(drawn)} shown {ending_words(alike[0][0], goal)}")
    for number, (gambler, path) in enumerate(drawn, 1):
        words = f"Gambler {number} {ending_words(gambler, goal)} after {counted(gambler.games, 'game')}"
        plot.read(gambler.games, path.cents[-1], words)
    plot.span(across, (-0.09 * goal, 1.09 * goal))


def _marked_amounts(start: int, goal: int) -> list[int]:
    """Return both ends, and the start too unless its label would run into one of theirs."""
    if min(start, goal - start) < goal / 6:
        return [0, goal]
    return [0, start, goal]
