"""What an editor needs to know of the language: which words are which, and what could come next."""

import re
from collections.abc import Mapping
from functools import cache

from core.game.rules import POINTS
from core.strategy.ambiguity import ambiguities
from core.strategy.errors import ScriptError
from core.strategy.lexer import ITS
from core.strategy.parse import keywords, parse, phrases
from core.strategy.passages import Edit
from core.strategy.program import LONGEST_TITLE
from core.strategy.quantities import QUANTITIES
from core.table.definition import spoken
from core.table.names import every_bet
from core.text.decoding import plain_lines
from core.text.errors import InputError

NEW_SYSTEM = """name "My system"
description "One unit on the pass line."

before each roll if the point is off: bet 1 unit on pass
"""


def copy_of(source: str) -> str:
    """The same text, with 'My' before its name."""
    return re.sub(r'(?im)^(\s*name\s*["“])', r"\1My ", source, count=1)


def renamed(source: str, name: str) -> str:
    """A system's text with this name in its heading."""
    name = " ".join(re.sub('["“”]', "'", name).split())
    if not 0 < len(name) <= LONGEST_TITLE["name"]:
        raise InputError(f"A name has from 1 to {LONGEST_TITLE['name']} characters.")
    heading = re.compile(r'(?im)^[ \t]*name\s*["“”„«][^\n]*?["“”»](?=[ \t]*(?:#|$))')
    text, found = heading.subn(lambda _: f'name "{name}"', source, count=1)
    return text if found else f'name "{name}"\n{source}'


@cache
def _highlights() -> re.Pattern[str]:
    def any_of(kind: bool) -> str:
        texts = [words for words, (terminal, _) in phrases().items() if (terminal == "KIND") == kind]
        spaced = (
            r"\s*".join(map(re.escape, words))
            for words in sorted(texts, key=len, reverse=True)
            if words[0].isalpha()
        )
        return "|".join(spaced).replace("dont", "don['’]?t")

    return re.compile(
        r"""(?P<comment>\#.*)|(?P<text>["“„][^"“”]*["“”]?)"""
        rf"|\b(?:(?P<bet>(?!lay to win)(?:{any_of(True)}))|(?P<keyword>{any_of(False)}))\b"
        r"|(?P<number>\$?\b\d[\d.]*)",
        re.IGNORECASE,
    )


def highlights(line: str) -> list[tuple[int, int, str]]:
    """The start, end and kind (comment, text, bet, keyword or number) of each part of a line."""
    return [(*match.span(), match.lastgroup or "") for match in _highlights().finditer(line[:2000])]


@cache
def _completions() -> list[str]:
    bets = [b for b in every_bet().values() if b.number in (None, *POINTS) or b.kind in ("hop", "horn high")]
    words = [text for text in keywords() if text[0].isalpha() and len(text) > 3]
    return list(dict.fromkeys([*(spoken(bet.name).lower() for bet in bets), *words, *ITS, *QUANTITIES]))


def completions(before: str) -> tuple[int, list[str]]:
    """How many of the characters before the cursor a completion replaces, and the completions."""
    if "#" in before or len(re.findall('["“”]', before)) % 2:
        return 0, []
    tail = before[-40:].lower()
    for start in (match.start() for match in re.finditer(r"(?<![\w'’])\w", tail)):
        typed = re.sub("['’]", "", tail[start:])
        found = [text for text in _completions() if text.replace("'", "").startswith(typed)]
        if found and len(typed) > 1:
            return len(tail) - start, found
    return 0, []


def mends_for(source: str, error: ScriptError) -> tuple[Edit, ...]:
    """The edits of which any one would put this error right. Only an ambiguous amount has them."""
    try:
        tree = parse(plain_lines(source))
    except ScriptError:
        return ()
    for ambiguity in ambiguities(source, tree):
        if ambiguity.error().args == error.args:
            return ambiguity.each, ambiguity.total
    return ()


def with_defaults(source: str, values: Mapping[str, float]) -> str:
    """A system's text, with these values written in as its parameters' own."""
    lines = source.split("\n")
    for node in parse(source).find_data("parameter"):
        if (name := str(node.children[0])) in values:
            at, digits = node.meta.line - 1, f"{values[name]:.12f}".rstrip("0").rstrip(".")
            lines[at] = re.sub(r"=\s*[-−–]?\s*\$?\s*[\d.,]+", f"= {digits}", lines[at], count=1)
    return "\n".join(lines)
