"""Analyze's past runs, each kept whole."""

from collections import Counter

from core.analysis.result import Analysis
from core.analysis.tally import Tally
from core.game.dice import FAIR, Dice
from core.game.game_rules import Event, GameRules, check_dice
from core.store.home import Home
from core.store.recent import Recent, Record
from core.text.parsing import parse_count, parse_seed


def _record(analysis: Analysis) -> Record:
    tally = analysis.tally
    record = {
        "seed": analysis.retired_seed if analysis.seed is None else analysis.seed,
        "asked": analysis.asked,
        "totals": sorted(tally.totals.items()),
        "lengths": sorted(tally.lengths.items()),
        "decisions": [[event.value, point, count] for (event, point), count in tally.decisions.items()],
        "trace": analysis.trace,
        "dice": None if analysis.dice.fair else analysis.dice.as_json(),
        "game": analysis.game.as_json(),
    }
    if analysis.seed is not None:
        record["wins_by_length"] = sorted(tally.wins_by_length.items())
    return record


def _counts(pairs: list[list[int]]) -> Counter[int]:
    return Counter({int(key): int(count) for key, count in pairs})


def _analysis(record: Record) -> Analysis:
    """Rebuild a run from its record. A damaged record raises an error."""
    tally = Tally(
        _counts(record["totals"]),
        _counts(record["lengths"]),
        Counter({(Event(event), point): int(count) for event, point, count in record["decisions"]}),
        _counts(record.get("wins_by_length", [])),
    )
    trace = tuple((int(games), int(wins)) for games, wins in record["trace"])
    if not _adds_up(tally, trace):
        raise ValueError("the counts disagree")
    dice = Dice.of_json(record["dice"]) if record["dice"] else FAIR
    game = GameRules.of_json(record.get("game"))  # a run that names no game is of the usual one
    check_dice(game, dice)
    seed, asked = parse_seed(record["seed"]), parse_count(record["asked"])
    # The simulator that first counted these also changed what a seed gives.
    if "wins_by_length" not in record:
        return Analysis(None, asked, tally, trace, dice, game, retired_seed=seed)
    if tally.wins_by_length.total() != tally.wins or not tally.wins_by_length <= tally.lengths:
        raise ValueError("the wins of each length disagree with the other counts")
    return Analysis(seed, asked, tally, trace, dice, game)


def _adds_up(tally: Tally, trace: tuple[tuple[int, int], ...]) -> bool:
    """Say whether a run's counts agree with its trace, which is its (games, wins) along the way."""
    if not tally.totals or tally.games != tally.decisions.total():
        return False
    if trace[-1] != (tally.games, tally.wins):
        return False
    return all(games > 0 and 0 <= wins <= games for games, wins in trace)


def past_runs(home: Home) -> Recent[Analysis]:
    """Return the list that Analyze shows as Runs so far."""
    return Recent(home, "runs", _record, _analysis)
