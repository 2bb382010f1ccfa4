"""Find the editor's warnings: things that a system may say, but that its writer is unlikely to mean."""

from typing import NamedTuple

from core.sessions.sampler.sampler import Sampler
from core.sessions.setup import Setup
from core.sessions.throws import throws_of
from core.strategy.errors import ScriptError
from core.strategy.playing.program import Program
from core.strategy.playing.refusals import one_for_each_line
from core.table.house_rules import HouseRules
from core.text.errors import quoted
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_SESSIONS = 400  # in each trial
_ROLLS = 250
_BANKROLLS = (20, 2000)  # in table minimums: a modest one, and one that is never short


class Remark(NamedTuple):
    """A remark is a warning about one line of a system."""

    line: int
    words: str


def review(source: str, rules: HouseRules) -> Job[list[Remark]]:
    """Return the warnings about a system's text, in order of line.

    The system is played in a trial with each of two bankrolls, to find errors, rules that never fire, and
    bets that the house refuses.
    """
    program = Program(source, rules)
    remarks = [Remark(name.line or 1, f"{quoted(name)} is never used.") for name in program.unused_names()]
    try:
        for units in _BANKROLLS:
            setup = Setup(rules, units * DOLLAR * rules.minimum, _ROLLS, _SESSIONS, seed=0)
            yield from Sampler(program, setup, 0).play(_SESSIONS, throws_of(0, 0))
    except ScriptError as error:
        return sorted([*remarks, Remark(error.line, f"In a trial: {error.cause}")])
    sessions = len(_BANKROLLS) * _SESSIONS
    for line in program.idle_lines():
        remarks.append(Remark(line, f"This never came into play in {sessions} trial sessions."))
    remarks += [Remark(each.line, f"This {each.words}.") for each in one_for_each_line(program.refused)]
    return sorted(remarks)
