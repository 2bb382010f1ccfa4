"""Read an amount that a system spells out, such as 'twenty-five dollars', 'a hundred' or 'a quarter'.

`source` is the text's words, and `at` is an index into them. A name that the system declares has the kind
'name', so it is never read as one of these words.
"""

from collections.abc import Iterator

from core.strategy.reading.lexer import Word
from core.table.vocabulary import CHIP_NAMES, LONGEST_NUMBER, spelt_number
from core.text.formatting import DOLLAR

_HYPHENS = ("-", "‐", "–")


def _word_at(source: list[Word], at: int) -> str:
    """Return the word here, or an empty text if there is a declared name, a sign or anything else."""
    if at < len(source) and source[at].kind == "word":
        return source[at].text
    return ""


def _is_hyphen(source: list[Word], at: int) -> bool:
    """Return whether a dash here touches the words on both sides. With a space, it is a minus sign."""
    if not _word_at(source, at + 1) or source[at].kind != "sign" or source[at].text not in _HYPHENS:
        return False
    before, dash, after = source[at - 1 : at + 2]
    return before.column + before.length == dash.column and dash.column + 1 == after.column


def runs_at(source: list[Word], at: int, longest: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yield ever longer runs of words from here without their hyphens, each with how many words it takes."""
    run: tuple[str, ...] = ()
    for end in range(at, len(source)):
        if len(run) == longest or source[end].kind == "text":
            return
        if not (run and _is_hyphen(source, end)):
            run += (source[end].text,)
            yield end + 1 - at, run


def number_at(source: list[Word], at: int) -> tuple[int, int] | None:
    """Return how many words a spelt-out number here takes, and its value, or None if there is none."""
    found = None
    for length, run in runs_at(source, at, LONGEST_NUMBER):
        if not _word_at(source, at + length - 1):
            break
        if run[:2] in (("a", "hundred"), ("a", "thousand")):
            run = run[1:]
        if value := spelt_number(" ".join(run)):
            found = length, value
    return found


def chip_at(source: list[Word], at: int) -> tuple[int, int] | None:
    """Return how many words a chip's nickname here takes, with any 'a', and its worth in dollars."""
    name_at = at + 1 if _word_at(source, at) == "a" else at
    name = _word_at(source, name_at)
    if name not in CHIP_NAMES:
        return None
    return name_at + 1 - at, CHIP_NAMES[name] // DOLLAR


def says_dollars(source: list[Word], at: int) -> bool:
    """Return whether the word here is the 'dollars' that may follow a number."""
    return _word_at(source, at) in ("dollar", "dollars")
