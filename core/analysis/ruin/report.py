"""The report of a gambler's ruin."""

from collections.abc import Iterator

from core.analysis.ruin.result import BET, Gambler, Ruin
from core.analysis.wording import terms_words
from core.report.kinds import CHANCE, COUNT, MEAN_COUNT
from core.report.parts import Column, Figure, Grid, Report, Row, Terms
from core.text.formatting import counted, json_dollars, money

_COLUMNS = (
    Column("gambler", "Gambler", COUNT),
    Column("ending", "Ending"),
    Column("reached_goal", "Reached the goal"),
    Column("games", "Games", COUNT),
)


def _played(ruin: Ruin) -> str:
    terms = ruin.terms
    who = counted(ruin.count, "gambler")
    if ruin.stopped:
        who += f" (stopped short of {terms.gamblers:,})"
    start, goal = money(terms.start), money(terms.goal)
    return f"{who} bet {money(BET)} a game, starting with {start} and stopping at {goal} or $0"


def title(ruin: Ruin) -> str:
    """Say what was played, with which game and dice."""
    return f"{_played(ruin)}. {terms_words(ruin.dice, ruin.game)}"


def ending_words(gambler: Gambler, goal: int) -> str:
    """Say how a gambler ended."""
    return f"reached {money(goal)}" if gambler.reached_goal else "went broke"


def _terms(ruin: Ruin) -> Terms:
    values = {
        "start": json_dollars(ruin.terms.start),
        "goal": json_dollars(ruin.terms.goal),
        "bet": json_dollars(BET),
        "seed": ruin.seed,
        "dice": ruin.dice,
        "game": ruin.game,
        "stopped": ruin.stopped,
    }
    return Terms(f"{_played(ruin)}, seed {ruin.seed}. {terms_words(ruin.dice, ruin.game)}", values)


def _rows(ruin: Ruin) -> Iterator[Row]:
    for number, gambler in enumerate(ruin.gamblers, 1):
        yield number, ending_words(gambler, ruin.terms.goal), gambler.reached_goal, gambler.games


def report_of(ruin: Ruin) -> Report:
    """Set what the gamblers came to beside the exact chance and length."""
    goal, exact = money(ruin.terms.goal), ruin.terms.exact
    share, *share_interval = ruin.share
    chance = Figure(
        "p_goal", f"Reached {goal}", CHANCE, share, share_interval, expected=exact.p_goal, leads=True
    )
    length = Figure(
        "mean_games",
        "Games played, on average",
        MEAN_COUNT,
        ruin.mean_games,
        ruin.mean_games_interval,
        expected=exact.mean_games,
        leads=True,
    )
    return Report(
        "the gambler's ruin",
        _terms(ruin),
        sentences=[
            f"The exact chance of reaching {goal} is {chance.expected_words}.",
            f"Here {ruin.reached:,} of {ruin.count:,} did.",
        ],
        figures=[
            chance,
            length,
            Figure("reached", "Gamblers who reached it", COUNT, ruin.reached, shown=False),
        ],
        grids=[Grid("gamblers", _COLUMNS, lambda: _rows(ruin), shown=False)],
        more_json=lambda: {"p_goal_interval": chance.interval, "mean_games_interval": length.interval},
    )
