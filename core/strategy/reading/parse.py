"""Parse a system's text with lark, and say where and why when that fails.

Lark is not given the text. It is fed one token at a time, because what a word means depends on what the
grammar can take next. A phrase is a run of words that makes one token, and a terminal is the grammar's name
for a kind of token. In this file, `source` is the text's words, `at` is an index into them, and `allowed` is
the terminals that can come next.
"""

from collections.abc import Container
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

from core.strategy.errors import MOST_CHARACTERS, MOST_NESTING, Node, ScriptError, fault
from core.strategy.reading.lexer import ITS, KINDS, PRESSING_VERBS, SOFT_PHRASES, SYNONYMS, Word, words
from core.strategy.reading.number_words import chip_at, number_at, runs_at, says_dollars
from core.strategy.reading.right_lines import BY_OPENING, right_line
from core.table.names import GROUPS, KIND_NAMES, NICKNAMES, every_bet, spelling_hint
from core.table.vocabulary import NUMBER_WORDS
from core.text.errors import did_you_mean, quoted
from resources import FOLDER

Phrase = tuple[str, ...]

_ACTIONS: tuple[str, ...] = ("bet", "take down", "call", "set", "leave", "lay to win", "if", "for each")
_ACTIONS += ("spread", "press", "parlay", "add", "remove", *PRESSING_VERBS)
_JOINERS = (",", ";", "and", "then")
_RESERVED_KINDS = frozenset(bet.kind for bet in every_bet().values())
_MOST_JOINERS = 3
_LONGEST_PHRASE = 5  # words


@cache
def _grammar() -> Lark:
    # Its tables take ten times as long to build as to load. Where they cannot be kept, lark builds them anew.
    kept = FOLDER / "__pycache__" / "language.pickle"
    text = (FOLDER / "language.lark").read_text("utf-8")
    return Lark(text, parser="lalr", lexer="basic", propagate_positions=True, cache=str(kept))


@cache
def keywords() -> dict[str, str]:
    """Return each of the grammar's phrases, with its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in _grammar().terminals}


@cache
def phrases() -> dict[Phrase, tuple[str, str]]:
    """Return each way to write a phrase, with its terminal and its plain form."""
    known = {text: (terminal, text) for text, terminal in keywords().items()}
    known |= {other: known[text] for text, others in SYNONYMS.items() for other in others}
    known |= {text: ("KIND", kind) for text, kind in KINDS.items()}
    known |= {text: ("WORD", name) for text, name in ITS.items()}
    return {tuple(word.text for word in words(text)): meaning for text, meaning in known.items()}


def _phrase_at(source: list[Word], at: int, allowed: Container[str]) -> tuple[int, str, str] | None:
    """Return the length, terminal and plain form of the longest phrase here that the grammar can take.

    A reserved phrase of one word is returned even if it cannot be taken, so that it is never read as a name.
    """
    ahead = tuple('"' if word.kind == "text" else word.text for word in source[at : at + _LONGEST_PHRASE])
    if ahead[:3] == ("count", "of", "("):
        return None  # in 'step count of (1, 2)', count is a variable
    if "KIND" in allowed and (bet := _bet_at(source, at)):
        return bet
    could_be_a_name = source[at].kind == "name" and "WORD" in allowed
    for length in range(len(ahead), 0, -1):
        meaning = phrases().get(ahead[:length])
        if not meaning:
            continue
        terminal, plain = meaning
        if terminal == "KIND" and not (length == 1 and ahead[0] in _RESERVED_KINDS):
            continue
        yields_to_names = " ".join(ahead[:length]).replace(" from", " of") in SOFT_PHRASES
        if yields_to_names:
            if terminal in allowed and not could_be_a_name:
                return length, terminal, plain
        elif terminal in allowed or length == 1:
            return length, terminal, plain
    return None


def _bet_at(source: list[Word], at: int) -> tuple[int, str, str] | None:
    """Return the length, terminal and plain form of the longest name of a bet here, if there is one."""
    found = None
    for length, run in runs_at(source, at, _LONGEST_PHRASE):
        terminal, kind = phrases().get(run, ("", ""))
        if terminal != "KIND":
            continue
        last, following = source[at + length - 1 : at + length + 1]
        if last.kind == "number" and run[0] == "hop" and len(run) == 2 and following.text in ("-", "–"):
            continue  # the first of two faces, and no total
        if found and found[2] in KIND_NAMES and last.kind == "name" and _gives_way(" ".join(run)):
            continue  # in 'horn high yo', a variable called yo is the number
        if kind == "lay" and run != ("lay",) and not _starts_numbers(following):
            continue  # 'take down no bets' does not take down the lays
        found = length, terminal, kind
    return found


def _starts_numbers(word: Word) -> bool:
    """Return whether a word can begin the numbers that a bet is on."""
    return word.kind in ("number", "name") or word.text in (*NUMBER_WORDS, *GROUPS, "(", "point", "its")


def _gives_way(said: str) -> bool:
    """Return whether this is only a players' way to say a bet, and so reserves none of its words."""
    return said != KINDS.get(said) and said not in NICKNAMES


def _joining_words(source: list[Word], at: int) -> int:
    """Return how many words here, as in ', and then', only lead on to another action. It may be 0."""
    if source[at].depth:
        return 0  # no action begins inside brackets
    end = at
    while end - at < _MOST_JOINERS and source[end].kind != "text" and source[end].text in _JOINERS:
        end += 1
    return end - at if _starts_an_action(source, end) else 0


def _starts_an_action(source: list[Word], at: int) -> bool:
    phrase = _phrase_at(source, at, {*keywords().values(), "WORD"})
    return phrase is not None and phrase[2] in _ACTIONS


def _number_at(source: list[Word], at: int, allowed: Container[str]) -> tuple[int, str] | None:
    """Return how many words a number here takes, and its digits, or None if no number is meant."""
    if "KIND" in allowed and _bet_at(source, at):
        return None  # where a bet can stand, 'two', 'twelve' and '3 way craps' are bets
    if source[at].kind == "number":
        return 1, source[at].text
    if "NUMBER" not in allowed:
        return None
    found = number_at(source, at)
    # A chip is an amount, and never the number of a bet: there is no 'place nickel'.
    takes_an_amount = keywords()["max odds"] in allowed or source[at - 1].text == "="
    if takes_an_amount and not found:
        found = chip_at(source, at)
    if not found:
        return None
    length, value = found
    return length, str(value)


def _token_at(source: list[Word], at: int, allowed: Container[str]) -> tuple[int, str | None, str]:
    """Return how many words the next token takes, its terminal (None for a word to ignore) and its value."""
    word = source[at]
    if word.kind == "text":
        return 1, "TEXT", word.text
    if number := _number_at(source, at, allowed):
        length, digits = number
        if says_dollars(source, at + length):
            length += 1
        return length, "NUMBER", digits
    if word.text == "\n":
        return 1, "_END", ""
    if "_NEXT" in allowed and (length := _joining_words(source, at)):
        return length, "_NEXT", word.text
    phrase = _phrase_at(source, at, allowed)
    if (word.kind, word.text) == ("word", "a") and "UNIT" in allowed and source[at + 1].text == "unit":
        return 1, None, ""
    # As in 'when a come bet wins'.
    if word.text in ("a", "an", "any") and not phrase and "KIND" in allowed and "WORD" not in allowed:
        return 1, None, ""
    if word.text in ("bet", "bets") and "BET" not in allowed and at and _ends_a_bet(source[at - 1]):
        return 1, None, ""
    return phrase or (1, "WORD" if word.kind in ("word", "name") else "?", word.text)


def _ends_a_bet(word: Word) -> bool:
    """Return whether a word can end the name of a bet, so that a 'bet' after it can be ignored."""
    if word.kind == "number" or word.text in NUMBER_WORDS:
        return True
    return any(kind.endswith(word.text) for kind in (*KINDS, "inside", "outside", "across"))


def _unexpected(source: list[Word], at: int, terminal: str, allowed: Container[str]) -> ScriptError:
    """Return the error for a word that the grammar cannot take, naming the likeliest mistake."""
    word = source[at]
    before = source[at - 1].text if at else ""
    if before in ("remember", "parameter") and word.kind in ("word", "name"):
        return fault(word, f"{quoted(word.text)} is a word of the language. Choose another name.")
    wanted = [text for text, name in keywords().items() if name in allowed]
    if word.kind == "sign" and word.text in '"“”„«':
        cause = "This text has no closing quote on its line."
    elif terminal == "_END" and before == ":":
        cause = "Put the action on this line, after the colon."
    elif ":" in wanted and (terminal == "_END" or _starts_an_action(source, at + _joining_words(source, at))):
        cause = "A colon is missing here."
    elif terminal == "_END":
        cause = "The line ends too soon."
    else:
        hint = _bet_hint(source, at) if "KIND" in allowed else _hint(source, at, wanted)
        # In 'after a win', the first word is right and the phrase is not.
        starts_a_phrase = any(text.startswith(f"{word.text} ") for text in wanted)
        wrong = " ".join(_words_ahead(source, at)) if starts_a_phrase else word.text
        cause = f"{quoted(wrong)} does not fit here."
        if hint:  # the spelling is the mistake, and another line would only distract from it
            return fault(word, cause + hint)
    return fault(word, f"{cause} Here is a right line: {right_line(source, word)}")


def _bet_hint(source: list[Word], at: int) -> str:
    """Mend the spelling of the words here, up to the next sign or keyword, if that makes a bet's name."""
    name: tuple[str, ...] = ()
    for length, run in runs_at(source, at, _LONGEST_PHRASE):
        terminal, _ = phrases().get(run[-1:], ("KIND", ""))
        if source[at + length - 1].kind == "sign" or (name and terminal != "KIND"):
            break
        name = run
    return spelling_hint(name)


def _words_ahead(source: list[Word], at: int) -> list[str]:
    """Return the next few words, up to a colon or the end of the line."""
    following = " ".join(word.text for word in source[at : at + _LONGEST_PHRASE])
    return following.partition("\n")[0].partition(":")[0].split()


def _hint(source: list[Word], at: int, known: list[str]) -> str:
    """Suggest the known phrase that the words ahead seem to misspell, trying longer phrases first."""
    ahead = _words_ahead(source, at)
    for length in range(len(ahead), 0, -1):
        if length == 1 and ahead[0] in BY_OPENING:
            break  # 'lay' is no slip for 'leave'
        candidates = [text for text in known if text.count(" ") == length - 1 and text[0] == ahead[0][0]]
        if hint := did_you_mean(" ".join(ahead[:length]), candidates, likeness=0.65 if length == 1 else 0.8):
            return hint
    return ""


def _check_depth(tree: Node) -> None:
    """Refuse a tree so deep that compiling it could exhaust Python's stack."""
    # Without recursion, which is what this protects. A level of nesting takes a few levels of the tree.
    pending = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > 4 * MOST_NESTING:
            raise fault(node, f"This nests too deeply: the limit is {MOST_NESTING} levels.")
        pending += [(child, depth + 1) for child in node.children if isinstance(child, Tree)]


def _with_names_marked(source: list[Word]) -> list[Word]:
    """Return the words, giving the kind 'name' to each mention of a name that the text itself declares."""
    declared = set()
    second_last = last = ""
    for word in source:
        text = word.text if word.kind == "word" else ""
        if last in ("remember", "parameter") or (second_last, last) == ("for", "each"):
            declared.add(text)
        second_last, last = last, text
    return [
        word._replace(kind="name") if word.kind == "word" and word.text in declared else word
        for word in source
    ]


def parse(text: str) -> Node:
    """Return the tree of a system's text, or raise a ScriptError that says where it is wrong."""
    if len(text) > MOST_CHARACTERS:
        raise ScriptError(f"The system is too long: the limit is {MOST_CHARACTERS:,} characters.", 1, 1)
    source = _with_names_marked(words(text + "\n"))
    at = 0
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
