"""Keep track of which line of a system is behind each of its bets."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from core.strategy.playing.player import Move
from core.strategy.system import System
from core.table.definition import spoken
from core.table.record import RollRecord, View

_LONGEST_QUOTE = 200  # characters of a line
_LEFT = "Left the table"
# A move that changes a bet names it in one of these ways.
_ABOUT_A_BET = re.compile(
    r"(?:Bet \S+ on|Skipped \S+ on|Took down|Called) (?P<bet>.+?)(?: on| off| as usual|[,.] .*)?"
)


def travelled(record: RollRecord) -> dict[str, str]:
    """Return the new name of each bet that this roll moved to a number, under its old name."""
    moved = [result.bet for result in record.results if result.result == "moved"]
    return {bet: f"{bet} {record.total}" for bet in moved}


@dataclass(frozen=True)
class Reasons:
    """The number of the line that last set each bet, and of the last line that did anything."""

    lines: Mapping[str, int] = field(default_factory=dict)
    last_line: int | None = None
    leaving_line: int | None = None  # the one that ended the session
    remark: str = ""  # the last words that changed no bet, in which a plan gives the game's whole move

    def after_roll(self, record: RollRecord, left: View) -> "Reasons":
        """Forget the bets that are not among those `left` after a roll. One that travels keeps its line."""
        new_names = travelled(record)
        lines = {bet: line for bet, line in self.lines.items() if bet not in new_names}
        for old, new in new_names.items():
            if old in self.lines:
                lines[new] = self.lines[old]
        return replace(self, lines={bet: line for bet, line in lines.items() if bet in left.stakes})

    def after_moves(self, moves: Iterable[Move], bets: Iterable[str]) -> "Reasons":
        """Add the lines that made these moves. `bets` are the names of all that the system can make."""
        names = {spoken(bet): bet for bet in bets}
        lines = dict(self.lines)
        last_line = self.last_line
        leaving_line = self.leaving_line
        remark = self.remark
        for move in moves:
            last_line = move.line
            if move.words == _LEFT:
                leaving_line = move.line
                continue
            about = _ABOUT_A_BET.fullmatch(move.words)
            if not about:
                remark = move.words
            elif about["bet"] in names:
                lines[names[about["bet"]]] = move.line
        return Reasons(lines, last_line, leaving_line, remark)


def quoted_line(system: System, line: int) -> str:
    """Return a line of the system's text after its number."""
    text = system.source.split("\n")[line - 1].strip()
    return f"The system's line {line}: {text[:_LONGEST_QUOTE]}"
