"""What an editor needs to know of the language: which words are which, and what could come next."""

import re
import textwrap
from collections.abc import Mapping
from functools import cache
from typing import Any

from core.game.rules import POINTS
from core.strategy.errors import ScriptError
from core.strategy.playing.program import LONGEST_TITLE
from core.strategy.playing.quantities import QUANTITIES
from core.strategy.reading.ambiguity import ambiguities
from core.strategy.reading.lexer import ITS
from core.strategy.reading.parse import keywords, parse, phrases
from core.strategy.reading.passages import Edit, Passages, edited
from core.table.definition import spoken
from core.table.names import every_bet
from core.text.decoding import plain_lines
from core.text.errors import InputError

_MOST_HIGHLIGHTED = 2000  # characters of one line
_LONGEST_COMPLETED = 40  # characters before the cursor

NEW_SYSTEM = """name "My system"
description "One unit on the pass line."

before each roll if the point is off: bet 1 unit on pass
"""


def copy_of(source: str) -> str:
    """Return a system's text with 'My' put before its name."""
    return re.sub(r'(?im)^(\s*name\s*["“])', r"\1My ", source, count=1)


def renamed(source: str, name: str) -> str:
    """Return a system's text with this name in its heading. A name line is added if there is none."""
    name = " ".join(re.sub('["“”]', "'", name).split())
    if not 0 < len(name) <= LONGEST_TITLE["name"]:
        raise InputError(f"A name has from 1 to {LONGEST_TITLE['name']} characters.")
    heading = re.compile(r'(?im)^[ \t]*name\s*["“”„«][^\n]*?["“”»](?=[ \t]*(?:#|$))')
    text, found = heading.subn(lambda _: f'name "{name}"', source, count=1)
    return text if found else f'name "{name}"\n{source}'


def with_description(source: str, description: str) -> str:
    """Add a description, cut to the length allowed, under the name on a text's first line."""
    name, rest = source.split("\n", 1)
    words = textwrap.shorten(description, LONGEST_TITLE["description"], placeholder="…")
    return f'{name}\ndescription "{words}"\n{rest}' if words else source


def _any_of(choices: list[tuple[str, ...]]) -> str:
    """Return a pattern for the longest of these phrases, however it is spaced. Signs are left out."""
    patterns = []
    for phrase in sorted(choices, key=len, reverse=True):
        if phrase[0].isalpha():
            patterns.append(r"\s*".join(re.escape(word) for word in phrase))
    return "|".join(patterns).replace("dont", "don['’]?t")


@cache
def _highlights() -> re.Pattern[str]:
    """Return a pattern with a named group for each kind of text that the editor colours."""
    # The 'odds on' of '2x odds on pass' is no part of the bet's name.
    bets = [
        phrase for phrase, (terminal, _) in phrases().items() if terminal == "KIND" and phrase[0] != "odds"
    ]
    others = [phrase for phrase, (terminal, _) in phrases().items() if terminal != "KIND"]
    return re.compile(
        r"""(?P<comment>\#.*)|(?P<text>["“„][^"“”]*["“”]?)"""
        rf"|\b(?:(?P<bet>(?!lay to win)(?:{_any_of(bets)}))|(?P<keyword>{_any_of(others)}))\b"
        r"|(?P<number>\$?\b\d[\d.]*)",
        re.IGNORECASE,
    )


def highlights(line: str) -> list[tuple[int, int, str]]:
    """Return the start, end and kind (comment, text, bet, keyword or number) of each part to colour."""
    matches = _highlights().finditer(line[:_MOST_HIGHLIGHTED])
    return [(match.start(), match.end(), match.lastgroup or "") for match in matches]


@cache
def _completions() -> list[str]:
    """Return every phrase worth offering: the usual bets, the longer keywords and the quantities."""
    bets = [b for b in every_bet().values() if b.number in (None, *POINTS) or b.kind in ("hop", "horn high")]
    words = [text for text in keywords() if text[0].isalpha() and len(text) > 3]
    return list(dict.fromkeys([*(spoken(bet.name).lower() for bet in bets), *words, *ITS, *QUANTITIES]))


def completions(before: str) -> tuple[int, list[str]]:
    """Return how many characters a completion replaces, and the phrases that could complete them.

    `before` is the line up to the cursor. The longest run of words that begins a phrase is the one completed.
    Nothing is offered in a comment or inside quotes.
    """
    if "#" in before or len(re.findall('["“”]', before)) % 2:
        return 0, []
    tail = before[-_LONGEST_COMPLETED:].lower()
    for start in (match.start() for match in re.finditer(r"(?<![\w'’])\w", tail)):
        typed = re.sub("['’]", "", tail[start:])
        found = [text for text in _completions() if text.replace("'", "").startswith(typed)]
        if found and len(typed) > 1:
            return len(tail) - start, found
    return 0, []


def mends_for(source: str, error: ScriptError) -> tuple[Edit, ...]:
    """Return edits of which any one would put this error right. Only an ambiguous amount has them."""
    try:
        tree = parse(plain_lines(source))
    except ScriptError:
        return ()
    for ambiguity in ambiguities(source, tree):
        if ambiguity.error().args == error.args:
            return ambiguity.each, ambiguity.total
    return ()


def with_defaults(source: str, values: Mapping[str, float]) -> str:
    """Return a system's text with these values written in as its parameters' defaults."""
    passages = Passages(source)
    edits = []
    parameter: Any
    for parameter in parse(plain_lines(source)).find_data("parameter"):
        name, minus, number, _ = parameter.children
        if str(name) in values:
            start, end = passages.span((minus or number).start_pos, number.end_pos)
            edits.append(Edit(start, end, f"{values[str(name)]:.12f}".rstrip("0").rstrip(".")))
    return edited(source, edits)
