"""Write a gambler's ruin in words, as JSON and as spreadsheet rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.analysis.many_runs.report import terms_words
from core.analysis.ruin.result import BET, Gambler, Ruin
from core.text.formatting import chance_words, counted, json_dollars, money


class Figure(NamedTuple):
    """This is an exact figure, with what the simulated gamblers made of it."""

    name: str
    exact: str
    simulated: str
    interval: str


def _played(ruin: Ruin) -> str:
    terms = ruin.terms
    who = counted(ruin.count, "gambler")
    if ruin.stopped:
        who += f" (stopped short of {terms.gamblers:,})"
    return f"{who} bet {money(BET)} a game, from {money(terms.start)} until {money(terms.goal)} or nothing"


def title(ruin: Ruin) -> str:
    """Say what was played, with which game and dice."""
    return f"{_played(ruin)}. {terms_words(ruin.terms.dice, ruin.terms.game)}"


def heading(ruin: Ruin) -> str:
    """Say all that it takes to get the same gamblers again: the title, and the seed."""
    return f"{_played(ruin)}, seed {ruin.terms.seed}. {terms_words(ruin.terms.dice, ruin.terms.game)}"


def chance_figure(ruin: Ruin) -> Figure:
    """Set the chance of reaching the goal beside the share of gamblers who did."""
    share, low, high = map(chance_words, ruin.share)
    return Figure(
        f"Exact chance of reaching {money(ruin.terms.goal)}",
        chance_words(ruin.terms.exact.p_goal, 2),
        f"Here {ruin.reached:,} of {ruin.count:,} did: {share}",
        f"95% interval: {low} to {high}",
    )


def length_figure(ruin: Ruin) -> Figure:
    """Set the expected number of games beside the gamblers' average."""
    low, high = ruin.mean_games_interval
    return Figure(
        "Expected length",
        f"{ruin.terms.exact.mean_games:,.1f} games",
        f"Here the average was {ruin.mean_games:,.1f}",
        f"95% interval: {low:,.1f} to {high:,.1f}",
    )


def summary(ruin: Ruin) -> list[str]:
    """Return a paragraph for each figure."""
    figures = chance_figure(ruin), length_figure(ruin)
    return [f"{figure.name}: {figure.exact}. {figure.simulated} ({figure.interval})." for figure in figures]


def ending_words(gambler: Gambler, goal: int) -> str:
    """Say how a gambler ended."""
    return f"reached {money(goal)}" if gambler.reached_goal else "went broke"


def as_document(ruin: Ruin) -> dict[str, Any]:
    """Return the terms, the figures and every gambler, for a JSON file."""
    terms = ruin.terms
    return {
        "start": json_dollars(terms.start),
        "goal": json_dollars(terms.goal),
        "bet": json_dollars(BET),
        "seed": terms.seed,
        "dice": terms.dice.words,
        "game": terms.game.as_json(),
        "stopped": ruin.stopped,
        "exact": terms.exact._asdict(),
        "reached": ruin.reached,
        "p_goal": ruin.share.value,
        "p_goal_interval": [ruin.share.low, ruin.share.high],
        "mean_games": ruin.mean_games,
        "mean_games_interval": ruin.mean_games_interval,
        "gamblers": [gambler._asdict() for gambler in ruin.gamblers],
    }


def as_rows(ruin: Ruin) -> list[Sequence[object]]:
    """Return a heading and then a row for each gambler, for a spreadsheet."""
    rows: list[Sequence[object]] = [(heading(ruin), "", ""), ("gambler", "ending", "games")]
    for number, gambler in enumerate(ruin.gamblers, 1):
        rows.append((number, ending_words(gambler, ruin.terms.goal), gambler.games))
    return rows
