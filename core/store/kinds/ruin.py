"""The last gambler's ruin, kept whole so that it need not be played again."""

from core.analysis.ruin.result import (
    Gambler,
    MoneyPath,
    Ruin,
    RuinTerms,
    parse_gamblers,
    parse_goal,
    parse_start,
)
from core.analysis.ruin.run import DRAWN
from core.game.dice import FAIR, Dice
from core.game.game_rules import GameRules
from core.store.home import Home
from core.store.recent import Recent, Record
from core.text.formatting import json_dollars
from core.text.parsing import parse_seed


def _record(ruin: Ruin) -> Record:
    terms = ruin.terms
    return {
        "start": json_dollars(terms.start),
        "goal": json_dollars(terms.goal),
        "asked": terms.gamblers,
        "seed": terms.seed,
        "dice": None if terms.dice.fair else terms.dice.as_json(),
        "game": terms.game.as_json(),
        "gamblers": ruin.gamblers,
        "paths": ruin.paths,
    }


def _ruin(record: Record) -> Ruin:
    """Rebuild a result from its record. A damaged record raises an error."""
    terms = RuinTerms(
        parse_start(record["start"]),
        parse_goal(record["goal"]),
        parse_gamblers(record["asked"]),
        parse_seed(record["seed"]),
        Dice.of_json(record["dice"]) if record["dice"] else FAIR,
        GameRules.of_json(record["game"]),
    )
    gamblers = [Gambler(bool(reached), int(games)) for reached, games in record["gamblers"]]
    paths = [MoneyPath(list(map(int, games)), list(map(int, cents))) for games, cents in record["paths"]]
    ruin = Ruin(terms, tuple(gamblers), tuple(paths))
    if not _adds_up(ruin):
        raise ValueError("the counts disagree")
    return ruin


def _adds_up(ruin: Ruin) -> bool:
    """Say whether there is a path for each of the first gamblers, which ends when that gambler did."""
    if not 0 < ruin.count <= ruin.terms.gamblers or len(ruin.paths) != min(ruin.count, DRAWN):
        return False
    for gambler, path in zip(ruin.gamblers, ruin.paths, strict=False):
        if len(path.games) != len(path.cents) or path.games[-1:] != [gambler.games]:
            return False
    return all(gambler.games > 0 for gambler in ruin.gamblers)


def last_ruin(home: Home) -> Recent[Ruin]:
    """Return the list of results. All are kept, and `entries` gives only the newest."""
    return Recent(home, "ruins", _record, _ruin, shown=1)
