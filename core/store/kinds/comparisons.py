"""Past comparisons: what each found, and all that it takes to play the same sessions again."""

import time
from dataclasses import replace
from typing import NamedTuple

from core.comparison.result import Comparison
from core.comparison.sentences import sentence
from core.game.dice import Dice
from core.planning.playing.evening_setup import setup_from_terms
from core.planning.playing.old_forms import read_evening, read_text
from core.planning.playing.packed import PackedMoves
from core.planning.playing.system import PlanSystem, plan_system
from core.sessions.setup import MOST_SESSIONS, Setup
from core.store.home import Home
from core.store.recent import Recent, Record
from core.strategy.errors import ScriptError
from core.strategy.system import System, system_of
from core.strategy.writing.upgrade import with_each, with_parlays_spelled_out
from core.text.formatting import counted
from core.text.parsing import parse_count

_LANGUAGE = 2  # a record without this number is from a release in which 'parlay' was not rounded
_OUTDATED = "Its figures came from an older meaning of 'parlay'. Open it in full to work them out again."


class PastComparison(NamedTuple):
    """A comparison as its page last gave it. `findings` has a sentence for each system."""

    when: str
    systems: tuple[System, ...]
    setup: Setup
    findings: tuple[str, ...]
    heading: str  # how the findings were found
    more_sessions: int = 0  # played after those of the setup, because a system was not solved

    @property
    def as_played(self) -> Setup:
        """The setup that gives the findings again."""
        return replace(self.setup, sessions=self.setup.sessions + self.more_sessions)

    @classmethod
    def of(cls, comparison: Comparison) -> "PastComparison":
        """Make an ended comparison's entry. A stopped one keeps the sessions that it finished."""
        return cls(
            time.strftime("%Y-%m-%d %H:%M"),
            tuple(result.system for result in comparison.strategies),
            replace(comparison.setup, sessions=comparison.sessions),
            _findings(comparison),
            comparison.heading,
        )

    def with_figures_of(self, comparison: Comparison) -> "PastComparison":
        """Return the same entry with newer findings, from more solutions or more sessions."""
        more = comparison.sessions - self.setup.sessions
        return self._replace(findings=_findings(comparison), heading=comparison.heading, more_sessions=more)


def _findings(comparison: Comparison) -> tuple[str, ...]:
    return tuple(f"{result.name}: {sentence(result)}" for result in comparison.strategies)


def system_record(system: System) -> Record:
    """Return all that `stored_system` needs to rebuild a system."""
    record: Record = {
        "id": system.id,
        "name": system.name,
        "source": system.source,
        "values": dict(system.values),
        "cautions": system.cautions,
        "plan": isinstance(system, PlanSystem),
    }
    if isinstance(system, PlanSystem):
        record["moves"] = system.moves.as_json() | {"description": system.description}
    return record


def _plan(record: Record) -> PlanSystem:
    """Rebuild a plan or a pocket rule from its stored moves, in today's form or an older one."""
    name = str(record["name"])
    if "moves" in record:
        description, moves = str(record["moves"]["description"]), PackedMoves.of_json(record["moves"])
        return PlanSystem("plan", name, description, str(record["source"]), (), moves=moves)
    description, table = (
        read_evening(record["evening"]) if "evening" in record else read_text(record["source"])
    )
    return plan_system(name, description, PackedMoves.of(table))


def stored_system(record: Record) -> System:
    """Rebuild a system from its stored text, with the values and the name that it was compared under."""
    system: System
    if record["plan"] or "evening" in record:
        system = _plan(record)
    else:
        # The first release took an amount on a group to be for each number, without the word.
        system = system_of(with_each(record["source"]), id=str(record["id"]))
    return replace(
        system.with_values(record["values"]),
        name=str(record["name"]),
        cautions=tuple(map(str, record["cautions"])),
    )


def _record(past: PastComparison) -> Record:
    terms = past.setup.as_json() | {"sessions": past.setup.sessions}
    if past.setup.unit is None:
        terms["unit"] = None  # so that the terms do not come back naming a unit that was never set
    return {
        "when": past.when,
        "systems": [system_record(system) for system in past.systems],
        "terms": terms,
        "findings": past.findings,
        "heading": past.heading,
        "language": _LANGUAGE,
        **({"more_sessions": past.more_sessions} if past.more_sessions else {}),
    }


def _past(record: Record) -> PastComparison:
    """Rebuild a comparison from its record. A damaged record raises an error."""
    systems = tuple(map(stored_system, record["systems"]))
    terms = dict(record["terms"])
    terms["dice"] = Dice.of_json(terms["dice"]) if "dice" in terms else None
    setup = setup_from_terms(terms)
    findings = tuple(map(str, record["findings"]))
    # An entry without a heading holds sampled findings.
    found_by = str(record.get("heading", counted(setup.sessions, "session")))
    more = parse_count(record["more_sessions"], "sessions", MOST_SESSIONS) if "more_sessions" in record else 0
    past = PastComparison(str(record["when"]), systems, setup, findings, found_by, more)
    return past if "language" in record else _with_older_parlays(past)


def _with_older_parlays(past: PastComparison) -> PastComparison:
    """Reword an older comparison's systems, so that their text and its seed still give its findings."""
    systems, findings = list(past.systems), list(past.findings)
    for at, system in enumerate(past.systems):
        if not system.in_the_language:
            continue
        try:
            reworded = system_of(with_parlays_spelled_out(system.source), id=system.id)
        except ScriptError:  # the new words can pass a limit, or meet a name that the system declares
            findings[at] = f"{system.name}: {_OUTDATED}"
        else:
            systems[at] = replace(system, source=reworded.source)
    return past._replace(systems=tuple(systems), findings=tuple(findings))


def _identity(record: Record) -> object:
    """Leave out the findings, so that a comparison is the same entry once they have been refined."""
    return record["when"], record["systems"], record["terms"]


def past_comparisons(home: Home) -> Recent[PastComparison]:
    """Return the list that Strategies shows as Past comparisons."""
    return Recent(home, "comparisons", _record, _past, identity=_identity)
