"""A right line of each kind, to show beside a line that cannot be read.

The kind is judged from the words that were typed. It only chooses the example, and never what a text means.
"""

from collections.abc import Sequence
from itertools import takewhile

from core.strategy.reading.lexer import Word

_BEFORE = "before each roll if the point is off: bet $15 on pass"
_SEVEN_OUT = "after a seven-out: take down everything"
_WIN = "when place 6 or place 8 wins: press"
_POINT = "after a point is set: bet 1 unit on inside"
_TOTAL = "after each roll if the total is in (6, 8): press place 6"
_CONDITION = "if the point is on and net is at least $50: leave"
_BET = "bet $18 on place 6 and 8"
_ODDS = "bet 2x odds on pass"
_SET = "set hits to hits + 1"
# Each right line, with the words that a player is apt to start such a line with.
RIGHT_LINES = {
    _BEFORE: ("before", "on", "at", "while", "every"),
    _SEVEN_OUT: ("after",),
    _WIN: ("when", "whenever", "once"),
    _POINT: (),
    _TOTAL: (),
    _CONDITION: ("if", "unless", "until"),
    _BET: ("bet", "place", "put", "buy", "wager", "play", "make"),
    _ODDS: (),
    _SET: ("set", "reset", "count"),
    'name "My system"': ("name", "title"),
    'description "One unit on the pass line."': ("description",),
    'parameter size = 2 "Units on each number"': ("parameter", "unit", "bankroll"),
    "remember streak = 0, reset each shooter": ("remember", "let", "var", "variable"),
    "otherwise: take down inside": ("otherwise", "else", "elif"),
    "for each n in (4, 10): bet $5 on hard n": ("for",),
    "lay to win $20 on lay 4": ("lay",),
    "spread $66 over inside": ("spread",),
    "press place 6 by $6": ("press", "increase", "raise", "double"),
    "power press the 6": ("power", "full"),
    "half press the 6": ("half",),
    "parlay the 6": ("parlay",),
    "regress inside to 1 unit": ("regress", "reduce", "lower", "decrease"),
    "take down place 6 and 8": ("take", "pull", "remove", "clear"),
    "call inside off": ("call", "turn"),
    "add 4 to ladder": ("add",),
    "remove first of ladder": ("remove first", "remove last"),
    "if net is at least $100: leave": ("leave", "stop", "quit", "walk", "exit", "cash", "color", "colour"),
}
BY_OPENING = {opening: line for line, openings in RIGHT_LINES.items() for opening in openings}
_BETWEEN_ACTIONS = (",", ";", "and", "then")
# Words that can open a line, but after a comma or an 'and' go on with a list or a condition.
_GO_ON = ("place", "put", "buy", "lay", "count", "reset", "for", "unit", "bankroll", "on", "at")


def right_line(source: Sequence[Word], wrong: Word) -> str:
    """Return a right line of the kind that was being written at the `wrong` word of a text."""
    on_its_line = [word for word in source if word.line == wrong.line]
    texts = ['"' if word.kind == "text" else word.text for word in on_its_line]
    start = _start_of_clause(texts, on_its_line.index(wrong))
    clause = [texts[start], *takewhile(lambda text: text != ":", texts[start + 1 :])]
    line = BY_OPENING.get(" ".join(clause[:2])) or BY_OPENING.get(clause[0])
    if line in (_BEFORE, _SEVEN_OUT, _WIN, _CONDITION):
        return _awaited(clause) or line
    if "odds" in clause and not {"down", "off"} & set(clause):
        return _ODDS
    if line:
        return line
    if {"=", "+"} & set(clause[:3]):
        return _SET
    is_an_action = start > 0 or any(text[:1].isdigit() for text in clause)
    return _BET if is_an_action else _BEFORE


def _start_of_clause(texts: Sequence[str], at: int) -> int:
    """Return where the trigger, condition or action starts in which this word of a line stands."""
    for index in range(at, 0, -1):
        before, text = texts[index - 1], texts[index]
        opens_an_action = before in _BETWEEN_ACTIONS and text in BY_OPENING and text not in _GO_ON
        if (before == ":" and text != "\n") or opens_an_action:
            return index
    return 0


def _awaited(clause: Sequence[str]) -> str:
    """Return the rule for the event that a trigger or a condition seems to wait for, if it names one."""
    said = set(clause)
    if said & {"wins", "win", "loses", "lose", "loss", "hit"}:
        return _WIN
    if said & {"rolled", "thrown", "shows"}:
        return _TOTAL
    if "out" in said:
        return _BEFORE if "come" in said else _SEVEN_OUT
    if "point" in said and clause[0] not in ("if", "before"):
        return _BEFORE if said & {"on", "off"} else _POINT
    return _WIN if "hits" in said and "if" not in said else ""
