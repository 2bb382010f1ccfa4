"""Analyze's past runs, each kept whole."""

from collections import Counter

from core.analysis.result import Analysis
from core.analysis.tally import Tally
from core.game.dice import FAIR, Dice
from core.game.rules import Event
from core.store.home import Home
from core.store.recent import Recent, Record
from core.text.parsing import parse_count, parse_seed

MOST_RUNS = 100


def _record(analysis: Analysis) -> Record:
    tally = analysis.tally
    return {
        "seed": analysis.seed,
        "asked": analysis.asked,
        "totals": sorted(tally.totals.items()),
        "lengths": sorted(tally.lengths.items()),
        "decisions": [[event.value, point, count] for (event, point), count in tally.decisions.items()],
        "trace": analysis.trace,
        "dice": None if analysis.dice.fair else analysis.dice.as_json(),
    }


def _analysis(record: Record) -> Analysis:
    tally = Tally(
        Counter({int(total): int(count) for total, count in record["totals"]}),
        Counter({int(rolls): int(count) for rolls, count in record["lengths"]}),
        Counter({(Event(event), point): int(count) for event, point, count in record["decisions"]}),
    )
    trace = tuple((int(games), int(wins)) for games, wins in record["trace"])
    adds_up = trace[-1] == (tally.games, tally.wins) and tally.games == tally.decisions.total()
    if not adds_up or not tally.totals or any(not 0 <= wins <= games > 0 for games, wins in trace):
        raise ValueError("the counts disagree")
    dice = Dice.of_json(record["dice"]) if record["dice"] else FAIR
    return Analysis(parse_seed(record["seed"]), parse_count(record["asked"]), tally, trace, dice)


def past_runs(home: Home) -> Recent[Analysis]:
    """The list in runs.json."""
    return Recent(home, "runs", MOST_RUNS, _record, _analysis)
