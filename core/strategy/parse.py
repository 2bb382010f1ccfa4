"""Parse a system's text with lark, and say where and why when that fails."""

from collections.abc import Container
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

from core.strategy.errors import MOST_CHARACTERS, MOST_NESTING, Node, ScriptError, fault
from core.strategy.lexer import ITS, KINDS, SOFT_PHRASES, SYNONYMS, Word, words
from core.table.definition import spoken
from core.text.errors import did_you_mean, quoted
from core.text.formatting import listed
from resources import FOLDER

Phrase = tuple[str, ...]

_ACTIONS: tuple[str, ...] = ("bet", "take down", "call", "set", "leave", "lay to win", "if", "for each")
_ACTIONS += ("spread", "press", "parlay", "add", "remove")
_LONGEST_PHRASE = 5
_NAMES = {"WORD": "a name", "NUMBER": "a number", "TEXT": "text in double quotes", "KIND": "a bet"}
# What can only lengthen a value: listing these as expected would bury the word that is missing.
_OPERATORS = {"+", "-", "*", "/", "mod", "<", "<=", ">", ">=", "is", "is not", "in", "is not in"}
_OPERATORS |= {
    "and",
    "or",
    "at",
    "unit",
    "x odds",
    "except",
    "=",
    "each",
    "in all",
    "rounded up",
    "rounded down",
}


@cache
def _grammar() -> Lark:
    # Its tables take ten times as long to build as to load. Where they cannot be kept, lark builds them anew.
    kept = FOLDER / "__pycache__" / "language.pickle"
    text = (FOLDER / "language.lark").read_text("utf-8")
    return Lark(text, parser="lalr", lexer="basic", propagate_positions=True, cache=str(kept))


@cache
def keywords() -> dict[str, str]:
    """Each of the grammar's phrases, with its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in _grammar().terminals}


@cache
def phrases() -> dict[Phrase, tuple[str, str]]:
    """Each way to write a phrase, with its terminal and its plain form."""
    known = {text: (terminal, text) for text, terminal in keywords().items()}
    known |= {other: known[text] for text, others in SYNONYMS.items() for other in others}
    known |= {text: ("KIND", kind) for text, kind in KINDS.items()}
    known |= {text: ("WORD", name) for text, name in ITS.items()}
    return {tuple(word.text for word in words(text)): meaning for text, meaning in known.items()}


def _phrase_at(source: list[Word], at: int, allowed: Container[str]) -> tuple[int, str, str] | None:
    """The longest phrase here that the grammar can take, or failing that a one-word one."""
    ahead = tuple('"' if word.kind == "text" else word.text for word in source[at : at + _LONGEST_PHRASE])
    for length in range(len(ahead), 0, -1):
        # In 'step count of (1, 2)', count is a variable.
        meaning = phrases().get(ahead[:length]) if ahead[:3] != ("count", "of", "(") else None
        if not meaning:
            continue
        if " ".join(ahead[:length]).replace(" from", " of") in SOFT_PHRASES:
            if meaning[0] in allowed and not (source[at].kind == "name" and "WORD" in allowed):
                return length, *meaning
        elif meaning[0] in allowed or length == 1:
            return length, *meaning
    return None


def _joint(source: list[Word], at: int) -> int:
    """How many words here (a comma, 'and', 'then') only lead on to another action."""
    end = at
    while end - at < 3 and source[end].kind != "text" and source[end].text in (",", ";", "and", "then"):
        end += 1
    following = _phrase_at(source, end, {*keywords().values(), "WORD"})
    return end - at if following and following[2] in _ACTIONS and not source[at].depth else 0


def _token_at(source: list[Word], at: int, allowed: Container[str]) -> tuple[int, str | None, str]:
    """How many words the next token takes, its terminal (None for filler) and its value."""
    word = source[at]
    if word.kind in ("text", "number"):
        return 1, word.kind.upper(), word.text
    if word.text == "\n":
        return 1, "_END", ""
    if "_NEXT" in allowed and (length := _joint(source, at)):
        return length, "_NEXT", word.text
    phrase = _phrase_at(source, at, allowed)
    # As in 'when a come bet wins'.
    if word.text in ("a", "an", "any") and not phrase and "KIND" in allowed and "WORD" not in allowed:
        return 1, None, ""
    if word.text in ("bet", "bets") and "BET" not in allowed and at and _ends_a_bet(source[at - 1]):
        return 1, None, ""
    return phrase or (1, "WORD" if word.kind in ("word", "name") else "?", word.text)


def _ends_a_bet(word: Word) -> bool:
    return word.kind == "number" or any(
        kind.endswith(word.text) for kind in (*KINDS, "inside", "outside", "across")
    )


def _unexpected(source: list[Word], at: int, terminal: str, allowed: Container[str]) -> ScriptError:
    word, before = source[at], source[at - 1].text if at else ""
    wanted = [text for text, name in keywords().items() if name in allowed]
    if word.kind == "sign" and word.text in '"“”„«':
        return fault(word, "This text has no closing quote on its line.")
    if before in ("remember", "parameter") and word.kind in ("word", "name"):
        return fault(word, f"{quoted(word.text)} is a word of the language. Choose another name.")
    if terminal == "_END" and before == ":":
        return fault(word, "Put the action on this line, after the colon.")
    if "before each roll" in wanted:
        expected = "a rule, such as 'before each roll:', or an action, such as 'bet'"
    elif "NUMBER" in allowed and "max odds" in wanted:
        expected = "an amount or a condition"
    elif "KIND" in allowed:
        expected = "a bet, such as 'pass' or 'place 6'"
    else:
        choices = [f"'{text}'" for text in wanted if text not in _OPERATORS or len(wanted) < 3]
        choices += [name for kind, name in _NAMES.items() if kind in allowed]
        expected = listed([*choices[:6], *["the end of the line"] * ("_END" in allowed)] or ["more"], "or")
    if terminal == "_END":
        return fault(word, f"The line ends too soon: expected {expected}.")
    known = wanted + ([spoken(kind) for kind in KINDS if "hop " not in kind] if "KIND" in allowed else [])
    return fault(word, f"Expected {expected}, not {quoted(word.text)}.{_hint(source, at, known)}")


def _hint(source: list[Word], at: int, known: list[str]) -> str:
    """The nearest phrase, trying as many of the words ahead as each has."""
    ahead = (
        " ".join(word.text for word in source[at : at + _LONGEST_PHRASE]).split("\n")[0].split(":")[0].split()
    )
    for length in range(len(ahead), 0, -1):
        candidates = [text for text in known if text.count(" ") == length - 1 and text[0] == ahead[0][0]]
        if hint := did_you_mean(" ".join(ahead[:length]), candidates, likeness=0.55 if length == 1 else 0.8):
            return hint
    return did_you_mean(ahead[0], known) if ahead else ""


def _check_depth(tree: Node) -> None:
    # Without recursion, which is what this protects. A level of nesting takes a few levels of the tree.
    pending = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > 4 * MOST_NESTING:
            raise fault(node, f"This nests too deeply: the limit is {MOST_NESTING} levels.")
        pending += [(child, depth + 1) for child in node.children if isinstance(child, Tree)]


def _with_names_marked(source: list[Word]) -> list[Word]:
    """Each mention of what the text itself declares is of the kind 'name'."""
    texts = ["", "", *(word.text if word.kind == "word" else "" for word in source)]
    leads = zip(texts, texts[1:], texts[2:], strict=False)
    declared = {
        name for one, two, name in leads if two in ("remember", "parameter") or (one, two) == ("for", "each")
    }
    return [
        word._replace(kind="name") if word.kind == "word" and word.text in declared else word
        for word in source
    ]


def parse(text: str) -> Node:
    """The tree of a text, or a ScriptError."""
    if len(text) > MOST_CHARACTERS:
        raise ScriptError(f"The system is too long: the limit is {MOST_CHARACTERS:,} characters.", 1, 1)
    source, at = _with_names_marked(words(text + "\n")), 0
    parser: Any = _grammar().parse_interactive()
    while at < len(source):
        allowed, word = parser.choices(), source[at]
        length, terminal, value = _token_at(source, at, allowed)
        if terminal:
            end = at + length  # a position in the tree is the number of a word
            token = Token(terminal, value, at, word.line, word.column, word.line, word.column + 1, end)
            try:
                parser.feed_token(token)
            except UnexpectedToken:
                raise _unexpected(source, at, terminal, parser.accepts()) from None
        at += length
    tree: Node = parser.feed_eof()
    _check_depth(tree)
    return tree
