"""What an editor warns of: things that a system may say, but that its writer is unlikely to mean."""

from typing import NamedTuple

from core.sessions.sampler.sampler import Sampler
from core.sessions.setup import Setup
from core.sessions.throws import throws_of
from core.strategy.errors import ScriptError
from core.strategy.program import Program
from core.strategy.refusals import one_for_each_line
from core.table.house_rules import HouseRules
from core.text.errors import quoted
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_SESSIONS, _ROLLS = 400, 250


class Remark(NamedTuple):
    """A warning about a line."""

    line: int
    words: str


def review(source: str, rules: HouseRules) -> Job[list[Remark]]:
    """Rules and stakes are judged by playing: with a modest bankroll, and with one that is never short."""
    program = Program(source, rules)
    remarks = [Remark(name.line or 1, f"{quoted(name)} is never used.") for name in program.unused_names()]
    try:
        for units in (20, 2000):
            setup = Setup(rules, units * DOLLAR * rules.minimum, _ROLLS, _SESSIONS, 0)
            yield from Sampler(program, setup, 0).play(_SESSIONS, throws_of(0, 0))
    except ScriptError as error:
        return sorted([*remarks, Remark(error.line, f"In a trial: {error.cause}")])
    remarks += [
        Remark(line, f"This never fired in {2 * _SESSIONS} trial sessions.") for line in program.idle_lines()
    ]
    remarks += [Remark(each.line, f"This {each.words}.") for each in one_for_each_line(program.refused)]
    return sorted(remarks)
