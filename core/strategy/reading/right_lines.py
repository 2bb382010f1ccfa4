"""A right line of each kind, to show beside a line that cannot be read.

The kind is judged from the words that were typed. It only chooses the example, and never what a text means.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from core.game.dice import TOTALS
from core.strategy.errors import ScriptError
from core.strategy.reading.lexer import KINDS, Word, words
from core.table.definition import spoken
from core.table.names import every_bet

_BEFORE = "before each roll if the point is off: bet $15 on pass"
_SEVEN_OUT = "after a seven-out: take down everything"
_WIN = "when place 6 or place 8 wins: press"
_POINT = "after a point is set: bet 1 unit on inside"
_TOTAL = "after each roll if the total is in (6, 8): press place 6"
_CONDITION = "if the point is on and net is at least $50: leave"
_BET = "bet $18 on place 6 and 8"
_ODDS = "bet 2x odds on pass"
_PRESS = "press place 6 by $6"
_MADE = "after a point is made: take down inside"
_SET = "set hits to hits + 1"
# Each right line, with the words that a player is apt to start such a line with.
RIGHT_LINES = {
    _BEFORE: ("before", "on", "at", "while", "every"),
    _SEVEN_OUT: ("after",),
    _WIN: ("when", "whenever", "once"),
    _POINT: (),
    _MADE: (),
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
    _PRESS: ("press", "increase", "raise", "double"),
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
_ROLLED = frozenset({"rolled", "thrown", "shows", "shown"})
# Words for what has happened, which a player puts after 'is' as if they were amounts.
HAPPENINGS = _ROLLED | {"made", "established", "hit"}
_ONE_OF_SEVERAL = re.compile(
    r"(?:\bis|\bequals|(?<![<>!=])==?)\s*(\d+(?:\s+or\s+\d+)+)(?=\s*(?::|and\b|then\b))", re.IGNORECASE
)


def with_a_right_line(error: ScriptError, text: str) -> ScriptError:
    """Return the error for a faulty condition, with its own line mended or else a right line of its kind."""
    typed = text.split("\n")[error.line - 1].partition("#")[0].strip()
    mended = _ONE_OF_SEVERAL.sub(lambda found: f" is in ({', '.join(re.findall('[0-9]+', found[1]))})", typed)
    if mended != typed:
        advice = f"Put the numbers in a list: {' '.join(mended.split())}"
    else:
        on_its_line = [word for word in words(text) if word.line == error.line]
        onward = takewhile(
            lambda word: word.text != ":", (w for w in on_its_line if w.column >= error.column)
        )
        condition = ["if", *(word.text for word in onward)]
        advice = f"Here is a right line: {_awaited(condition) or _CONDITION}"
    return ScriptError(f"{error.cause} {advice}", error.line, error.column)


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
    if line == _PRESS:
        return _raised(source[: source.index(wrong)], clause)
    if line:
        return line
    if {"=", "+"} & set(clause[:3]):
        return _SET
    is_an_action = start > 0 or any(text[:1].isdigit() for text in clause)
    return _BET if is_an_action else _BEFORE


def _raised(above: Sequence[Word], clause: Sequence[str]) -> str:
    """Return a line that raises a bet. Under a 'when', that is the rule's bet, made anew if it lost."""
    texts = [word.text for word in above if word.kind != "text"]
    openings = [at for at, text in enumerate(texts) if text in ("when", "before", "after")]
    trigger = list(takewhile(lambda text: text not in (":", "if"), texts[openings[-1] :])) if openings else []
    if trigger[:1] != ["when"]:
        return _PRESS
    name = " ".join(trigger[1:-1])
    name = KINDS.get(name, name)
    has_lost = trigger[-1] in ("loses", "lose")
    if name not in every_bet():
        name = "pass" if has_lost else "place 6"
    bet = spoken(name)
    if has_lost:
        return f"when {bet} loses: bet 2 * its stake on {bet}"
    return f"when {bet} wins: press" + (" by $6" if any(text[:1].isdigit() for text in clause) else "")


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
    total = next((text for text in clause if text in map(str, TOTALS)), "")
    ends_on_a_total = list(clause[-2:]) in (["if", total], [total, "rolls"])
    if said & _ROLLED or ends_on_a_total:
        return f"after each roll if the total is {total}: take down inside" if total else _TOTAL
    if "out" in said:
        return _BEFORE if "come" in said else _SEVEN_OUT
    if {"point", "made"} <= said:
        return _MADE
    if {"point", "established"} <= said:
        return _POINT
    if "point" in said and clause[0] not in ("if", "before"):
        return _BEFORE if said & {"on", "off"} else _POINT
    return _WIN if "hits" in said and "if" not in said else ""
