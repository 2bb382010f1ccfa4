"""What a run of games says: its report, and its row in a list of runs."""

import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import cast

from core.analysis import charts, game_lengths, theory
from core.analysis.result import Analysis
from core.analysis.wording import decimals, rolls_kind, share_words, terms_words
from core.game.dice import Dice
from core.game.game_rules import USUAL, GameRules
from core.report.kinds import COUNT, MEAN_COUNT, Chance, Kind, Money
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.stats.binomial import p_value
from core.stats.estimates import Bar, Estimate
from core.text.formatting import DOLLAR, counted, one_in, percent

LIST_HEADERS = ("Games", "Won", "Dice")
_FEWEST_GAMES_IN_WHOLE_DOLLARS = 1000
_BAR_COLUMNS = (
    Column("item", ""),
    Column("value", "Count", COUNT),
    Column("exact", "Expected", MEAN_COUNT),
    Column("low_95", "Low", MEAN_COUNT),
    Column("high_95", "High", MEAN_COUNT),
)


def answer_of(analysis: Analysis) -> Report:
    """Return what a run of at least one game says first: its terms, its verdict and its figures."""
    terms = {
        "games": analysis.games,
        "seed": analysis.seed,
        "stopped": analysis.stopped,
        **analysis.dice.as_term,
        "game": analysis.game,
    }
    return Report("an analysis", Terms(heading(analysis), terms), [verdict(analysis)], _figures(analysis))


def report_of(analysis: Analysis, *, each_roll: bool = True) -> Report:
    """Return all that a run says. Without `each_roll`, only data has the wins and losses on each roll."""
    return replace(
        answer_of(analysis),
        grids=[
            _bars("totals", charts.totals(analysis.totals, analysis.dice, analysis.game)),
            _bars("lengths", charts.lengths(analysis)),
            _bars("decisions", charts.decisions(analysis)),
        ],
        sections={"game_lengths": game_lengths.report_of(analysis, each_roll=each_roll)},
        more_json=lambda: _counts(analysis),
    )


def _figures(analysis: Analysis) -> list[Figure]:
    games, chance, mean_rolls = analysis.games, analysis.chance, analysis.mean_rolls
    in_percent = Chance(decimals(games), in_percent=True)
    in_all = Money(2 if games < _FEWEST_GAMES_IN_WHOLE_DOLLARS else 0, signed=True)
    each = Money(decimals(games) + 2, signed=True)
    net, expected_net = DOLLAR * analysis.net_dollars, DOLLAR * analysis.expected_net
    return [
        _leading("wins", "Games won", COUNT, analysis.wins, chance * games),
        _leading("losses", "Games lost", COUNT, analysis.losses, (1 - chance) * games),
        _leading(
            "win_percent",
            "Percentage won",
            in_percent,
            Fraction(analysis.wins, games),
            chance,
            analysis.share,
        ),
        _leading("net_dollars", "Money at $1 a game", in_all, net, expected_net, analysis.net.scaled(DOLLAR)),
        _leading(
            "average_per_game",
            "Average per game",
            each,
            Fraction(net, games),
            expected_net / games,
            analysis.average.scaled(DOLLAR),
        ),
        Figure("rolls", "Rolls", COUNT, analysis.rolls, shown=False),
        Figure(
            "mean_rolls",
            "Rolls per game",
            rolls_kind(games),
            analysis.rolls / games,
            mean_rolls[1:] if mean_rolls else (math.nan, math.nan),
            expected=float(theory.mean_rolls(analysis.dice, analysis.game)),
            shown=False,
        ),
    ]


def _leading(
    key: str, label: str, kind: Kind, value: int | Fraction, expected: Fraction, seen: Estimate | None = None
) -> Figure:
    # Fractions are kept until they are exported, or 7 wins in 100 would be 7.000000000000001 percent.
    interval = seen[1:] if seen else None
    return Figure(key, label, kind, cast(float, value), interval, expected=cast(float, expected), leads=True)


def _bars(key: str, bars: Iterable[Bar]) -> Grid:
    """Return the counts behind a chart, for a spreadsheet."""
    rows = [
        (bar.label, bar.hits, float(bar.exact * bar.trials), *bar.share.scaled(bar.trials)[1:])
        for bar in bars
    ]
    return Grid(key, _BAR_COLUMNS, rows, shown=False, in_json=False)


def _counts(analysis: Analysis) -> dict[str, dict[str, int]]:
    """Return the same counts for JSON, which has each by its name and pools no lengths."""
    return {
        "totals": {str(total): count for total, count in analysis.totals.items()},
        "lengths": {str(rolls): count for rolls, count in analysis.lengths.items()},
        "decisions": {bar.label: bar.hits for bar in charts.decisions(analysis)},
    }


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
        return "This run came about as close to the expected result as it could."
    if often >= 0.05:
        return (
            f"The gap from the expected result is ordinary luck: {percent(often, 0)} of runs this long are "
            "at least as surprising."
        )
    return f"This run was unusual: the chance of a run this long being so surprising is {one_in(often)}."
