"""The results of Many runs, each kept whole so that it need not be played again."""

import numpy as np

from core.analysis.many_runs.result import SHOWN, ManyRuns
from core.analysis.many_runs.run import parse_runs
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, GameRules, check_dice
from core.store.home import Home
from core.store.recent import Recent, Record
from core.text.parsing import parse_count, parse_seed


def _record(runs: ManyRuns) -> Record:
    return {
        "games": runs.games,
        "asked": runs.asked,
        "seed": runs.seed,
        "dice": None if runs.dice.fair else runs.dice.as_json(),
        "game": None if runs.game.is_usual else runs.game.as_json(),
        "wins": runs.wins.tolist(),
        "along": runs.along,
        "wins_along": runs.wins_along.tolist(),
    }


def _runs(record: Record) -> ManyRuns:
    """Rebuild a result from its record. A damaged record raises an error."""
    games = parse_count(record["games"])
    runs = ManyRuns(
        games,
        parse_runs(record["asked"], games),
        parse_seed(record["seed"]),
        Dice.of_json(record["dice"]) if record["dice"] else FAIR,
        np.array(record["wins"], np.int64),
        [int(count) for count in record["along"]],
        np.array(record["wins_along"], np.int64),
        GameRules.of_json(record["game"]) if record.get("game") else USUAL,
    )
    check_dice(runs.game, runs.dice)
    if not _adds_up(runs):
        raise ValueError("the counts disagree")
    return runs


def _adds_up(runs: ManyRuns) -> bool:
    """Say whether a result's counts could have come from real runs.

    `wins` has each run's final count. `wins_along` has a row for each of the first runs, with its wins
    after each number of games in `along`.
    """
    if runs.wins.ndim != 1 or not 0 < runs.count <= runs.asked:
        return False
    if runs.wins.min() < 0 or runs.wins.max() > runs.games:
        return False
    if runs.along != sorted(set(runs.along)) or runs.along[0] < 1 or runs.along[-1] != runs.games:
        return False
    if runs.wins_along.shape != (min(runs.count, SHOWN), len(runs.along)):
        return False
    if runs.wins_along.min() < 0 or (runs.wins_along > runs.along).any():
        return False
    return np.array_equal(runs.wins_along[:, -1], runs.wins[:SHOWN])


def last_many_runs(home: Home) -> Recent[ManyRuns]:
    """Return the list of results. All are kept, and `entries` gives only the newest."""
    return Recent(home, "many-runs", _record, _runs, shown=1)
