"""What an editor warns of: things that a system may say, but that its writer is unlikely to mean."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from core.errors import quoted
from core.formatting import DOLLAR, money
from core.jobs import Job
from core.sessions.sampling import Sampler
from core.sessions.setup import Setup
from core.sessions.throws import throws_of
from core.strategy.errors import ScriptError
from core.strategy.parse import parse
from core.strategy.program import Program
from core.table.rules import HouseRules, summary

_SESSIONS, _ROLLS = 400, 250


class Remark(NamedTuple):
    """`mended` is the whole text with this put right, where there is one way to do that."""

    line: int
    words: str
    mended: str = ""


def _totals_taken_for_each(source: str) -> Iterator[Remark]:
    for bet in parse(source).find_data("bet"):
        amount, _, each, bets = cast(list[Any], bet.children)
        groups = [str(group.children[0]) for group in bets.find_data("group")]
        if amount.data == "number" and groups and not each:
            lines, cents = source.split("\n"), round(float(amount.children[0]) * DOLLAR)
            text, start = lines[bet.meta.line - 1], bet.meta.column - 1
            lines[bet.meta.line - 1] = text[:start] + re.sub(
                r"(?i)bet(.*?)\bon\b", r"spread\1over", text[start:], count=1
            )
            words = f"This bets {money(cents)} on each number {groups[0]}. Write 'each' if you mean that."
            yield Remark(bet.meta.line, words, "\n".join(lines))


def review(source: str, rules: HouseRules) -> Job[list[Remark]]:
    """Rules and stakes are judged by playing: with a modest bankroll, and with one that is never short."""
    program = Program(source, rules)
    remarks = list(_totals_taken_for_each(source))
    remarks += [Remark(name.line or 1, f"{quoted(name)} is never used.") for name in program.unused_names()]
    try:
        for units in (20, 2000):
            setup = Setup(rules, units * DOLLAR * rules.minimum, _ROLLS, _SESSIONS, 0)
            yield from Sampler(program, setup, 0).play(_SESSIONS, throws_of(0, 0))
    except ScriptError as error:
        return sorted([*remarks, Remark(error.line, f"In a trial: {error.cause}")])
    remarks += [
        Remark(line, f"This never fired in {2 * _SESSIONS} trial sessions.") for line in program.idle_lines()
    ]
    always = f"This stake was always cut or skipped at a table of {summary(rules)}."
    return sorted(remarks + [Remark(line, always) for line in program.lines_always_cut()])
