"""Write a run of games in words, as JSON and as spreadsheet rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.analysis import charts, theory
from core.analysis.result import Analysis
from core.analysis.wording import decimals, dice_words, share_words, terms_words
from core.game.dice import Dice
from core.game.game_rules import USUAL, GameRules
from core.stats.binomial import p_value
from core.text.formatting import columns, counted, money, one_in, percent

FIGURES = ("Games won", "Games lost", "Percentage won", "Money at $1 a game", "Average per game")
HEADERS = ("", "Result", "Expected", "95% interval")
LIST_HEADERS = ("Games", "Won", "Dice")


class Figure(NamedTuple):
    """A result as it is written, beside what theory expects."""

    label: str
    value: str
    expected: str = ""
    interval: str = ""


def figures(analysis: Analysis) -> list[Figure]:
    """Return the five figures that lead every result, in the order of FIGURES."""
    games, share, net, average = analysis.games, analysis.share, analysis.net, analysis.average
    places = decimals(games)

    def each(dollars: float) -> str:
        return money(100 * dollars, sign=True, places=places + 2)

    def whole(dollars: float) -> str:
        return money(100 * dollars, sign=True, places=2 if games < 1000 else 0)

    cells = [
        (f"{analysis.wins:,}",),
        (f"{analysis.losses:,}",),
        (
            share_words(share.value, games),
            share_words(analysis.chance, games),
            f"{share_words(share.low, games)} to {share_words(share.high, games)}",
        ),
        (
            money(100 * analysis.net_dollars, sign=True),
            whole(float(analysis.expected_net)),
            f"{whole(net.low)} to {whole(net.high)}",
        ),
        (
            each(average.value),
            each(float(analysis.expected_average)),
            f"{each(average.low)} to {each(average.high)}",
        ),
    ]
    return [Figure(name, *texts) for name, texts in zip(FIGURES, cells, strict=True)]


def list_row(analysis: Analysis, dice_in_use: Dice, game_in_use: GameRules = USUAL) -> tuple[str, str, str]:
    """Return a run's row in a list of runs, to go under LIST_HEADERS.

    The interval is written with ± unless it is lopsided, as in a short run. Then its two ends are given.
    """
    games = f"{analysis.games:,}"
    if analysis.stopped:
        games += "\nstopped"
    value, low, high = analysis.share
    lopsided = abs(high + low - 2 * value) > 0.02 * (high - low)
    if lopsided:
        spread = f"{percent(low, 0)} to {percent(high, 0)}"
    else:
        spread = f"±{percent(max(value - low, high - value), decimals(analysis.games))}"
    dice = "fair" if analysis.dice.fair else "loaded"
    if analysis.game.sides != USUAL.sides:
        dice = f"{analysis.game.sides} sides"
    elif not analysis.game.is_usual:
        dice += ", other rules"
    if analysis.dice != dice_in_use or analysis.game != game_in_use:
        dice += "\nnot in use"
    return games, f"{share_words(value, analysis.games)}\n{spread}", dice


def _played(analysis: Analysis) -> str:
    if analysis.stopped:
        return f"Stopped after {analysis.games:,} of {counted(analysis.asked, 'game')}"
    return counted(analysis.games, "game")


def title(analysis: Analysis) -> str:
    """Say what was played, with which dice, and under which rules."""
    return f"{_played(analysis)}. {terms_words(analysis.dice, analysis.game)}"


def heading(analysis: Analysis) -> str:
    """Say all that it takes to get the same run again: the games, the seed, the dice and the rules."""
    if analysis.seed is None:
        return title(analysis)
    return f"{_played(analysis)}, seed {analysis.seed}. {terms_words(analysis.dice, analysis.game)}"


def verdict(analysis: Analysis) -> str:
    """Say whether the run's gap from the expected result is ordinary luck."""
    if analysis.games == 1:
        return "One game is either won or lost, so it says nothing of the chance. Try a thousand."
    if analysis.chance in (0, 1):
        return "This game always ends the same way, so luck has no part in the result."
    often = p_value(analysis.wins, analysis.games, float(analysis.chance))
    if often > 0.99:
        return "This run came about as close to the expected result as a run this long can hope to."
    if often >= 0.05:
        return (
            f"The gap from the expected result is ordinary luck: {percent(often, 0)} of runs this long are "
            "at least as surprising."
        )
    return f"This run was unusual: the chance of a run this long being so surprising is {one_in(often)}."


def as_text(analysis: Analysis) -> str:
    """Return the run as `craps analyze` prints it."""
    grid = columns([HEADERS, *figures(analysis)])
    return f"{heading(analysis)}\n\n{grid}\n\n{verdict(analysis)}"


def as_json(analysis: Analysis) -> dict[str, Any]:
    """Return the run as `craps analyze --json` prints it. Money is in dollars."""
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
        "game": analysis.game.as_json(),
        "exact": {
            "win_percent": float(100 * analysis.chance),
            "net_dollars": float(analysis.expected_net),
            "average_per_game": float(analysis.expected_average),
            "mean_rolls": float(theory.mean_rolls(analysis.dice, analysis.game)),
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
    """Return the run's figures and the counts behind its charts, as rows for a spreadsheet."""
    games = analysis.games
    rows: list[Sequence[object]] = [
        ["section", "item", "value", "exact", "low_95", "high_95"],
        ["run", "games", games],
        ["run", "seed", analysis.seed],
        ["run", "stopped", "yes" if analysis.stopped else "no"],
        ["run", "dice", dice_words(analysis.dice)],
        ["run", "game", analysis.game.title],
        ["result", "wins", analysis.wins, float(analysis.chance * games)],
        ["result", "losses", analysis.losses, float((1 - analysis.chance) * games)],
    ]
    for name, (value, low, high), exact in (
        ("win_percent", analysis.share.scaled(100), 100 * analysis.chance),
        ("net_dollars", analysis.net, analysis.expected_net),
        ("average_per_game", analysis.average, analysis.expected_average),
    ):
        rows.append(["result", name, value, float(exact), low, high])
    for section, bars in (
        ("totals", charts.totals(analysis.totals, analysis.dice, analysis.game)),
        ("lengths", charts.lengths(analysis)),
        ("decisions", charts.decisions(analysis)),
    ):
        for bar in bars:
            _, low, high = bar.share.scaled(bar.trials)
            rows.append([section, bar.label, bar.hits, float(bar.exact * bar.trials), low, high])
    return rows
