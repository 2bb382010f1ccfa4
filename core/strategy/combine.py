"""Join several systems into one ordinary text, so that they play together from one bankroll."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from lark import Token

from core.strategy.errors import named
from core.strategy.playing.program import LONGEST_TITLE, Program
from core.strategy.reading.lexer import PRESSING_VERBS, SHARED_PHRASES, SOFT_PHRASES, words
from core.strategy.reading.parse import parse
from core.strategy.system import System, system_of
from core.strategy.writing.editor_support import renamed
from core.table.definition import spoken
from core.table.names import every_bet
from core.text.formatting import listed


def _own_names(source: str) -> list[Token]:
    """Return every mention of a name that the text declares: a parameter, a variable or a loop's number."""
    tree = parse(source)
    declaring = tree.find_pred(lambda node: node.data in ("parameter", "remember", "loop"))
    declared = {node.children[0] for node in declaring}
    mentions = tree.scan_values(lambda token: isinstance(token, Token) and token.type == "WORD")
    return [token for token in mentions if token in declared]


def _dealers_words(source: str) -> set[str]:
    """Return the words that a text uses as numbers, chips or pressing verbs."""
    tree, typed = parse(source), words(source)
    found: set[str] = set()
    for token in tree.scan_values(lambda token: isinstance(token, Token) and token.type == "NUMBER"):
        found.update(word.text for word in typed[token.start_pos : token.end_pos])
    actions = {node.data.removesuffix("_to").replace("_", " ") for node in tree.iter_subtrees()}
    found.update(verb.split()[0] for verb in PRESSING_VERBS if verb in actions)
    return found


def _body(source: str, new_names: Mapping[str, str]) -> str:
    """Return a system's text without its name and description, and with its own names changed to these."""
    lines = source.split("\n")
    lengths = {(word.line, word.column): word.length for word in words(source)}
    places = [(token.line or 0, token.column or 0, str(token)) for token in _own_names(source)]
    for line, column, name in sorted(places, reverse=True):
        text = lines[line - 1]
        lines[line - 1] = text[: column - 1] + new_names[name] + text[column - 1 + lengths[line, column] :]
    titles = {node.meta.line for node in parse(source).find_pred(lambda node: node.data in LONGEST_TITLE)}
    return "\n".join(text for number, text in enumerate(lines, 1) if number not in titles).strip()


def _clashes(systems: Sequence[System]) -> Iterator[str]:
    """Yield a caution for each pair of systems that can set the same bet."""
    for first, second in combinations(systems, 2):
        if shared := Program(first.source).bets & Program(second.source).bets:
            bets = listed(spoken(name) for name in every_bet() if name in shared)
            yield f"{first.name} and {second.name} both set {bets}: the stake set last stands, not their sum."


def _renamings(systems: Sequence[System]) -> list[dict[str, str]]:
    """Return, for each system, what each of its own names is called in the joined text."""
    names_by_system = [dict.fromkeys(map(str, _own_names(system.source))) for system in systems]
    declared_anywhere = {name for names in names_by_system for name in names}
    # A variable called 'press' would hide that word of the language from the other systems.
    taken = {phrase.split()[0] for phrase in SOFT_PHRASES - SHARED_PHRASES}
    for system in systems:
        taken |= _dealers_words(system.source)
    renamings = []
    for number, names in enumerate(names_by_system, 1):
        new_names = {}
        for name in names:
            new = name
            while new in taken or (new != name and new in declared_anywhere):
                new += f"_{number}"
            new_names[name] = new
            taken.add(new)
        renamings.append(new_names)
    return renamings


def combined(systems: Sequence[System]) -> System:
    """Return one system that plays all of these. If one of them leaves the table, all do.

    A name that an earlier system has too gets a number, as `size_2`.
    """
    parts: list[str] = []
    values: dict[str, float] = {}
    for system, new_names in zip(systems, _renamings(systems), strict=True):
        title = re.sub('["“”]', "'", " ".join(system.name.split()))
        parts.append(f'rules of "{title}"\n{_body(system.source, new_names)}\n')
        values |= {new_names[name]: value for name, value in system.values.items()}
    name = " + ".join(system.name for system in systems)
    text = 'description "Played together from one bankroll."\n\n' + "\n".join(parts)
    text = renamed(text, name[: LONGEST_TITLE["name"]])
    with named(name):
        whole = system_of(text, "+".join(system.id for system in systems))
    return replace(whole, values=values, cautions=tuple(_clashes(systems)))
