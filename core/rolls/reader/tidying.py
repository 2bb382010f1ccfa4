"""Make a log's text plain, so that one thing is written one way. Lines keep their numbers."""

import re
import unicodedata
from collections.abc import Callable
from itertools import zip_longest

from core.dice import TOTALS
from core.rolls.reader.roles import NUMBERED
from core.rolls.reader.values import SPOILT

_PLAIN = {**dict.fromkeys("‐‑‒–—−", "-"), **dict.fromkeys("“”„", '"'), "×": "x", "│": "|", "→": ">"}
_PLAIN |= {face: str(n) for n, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)} | {"\ufeff": ""}
# One stray byte makes a whole file read as Windows-1252, and each of these marks then comes as two or three.
_GARBLED = {mark.encode().decode("cp1252", "ignore"): plain for mark, plain in _PLAIN.items()}
_DAY_AND_MONTH = r"([-/.])(?:(?<=(?<![-/.\d])\d.)|(?<=(?<![-/.\d])\d\d.))(\d\d?\1)"
_DIE = r"\b(?:die|dice|d|würfel)[ _#]*"
_WORDS = ["roll", "throw", *NUMBERED.split()]
_INITIAL = f"(?=[{''.join(word[0] for word in _WORDS)}])"  # spares trying each word at every place
_NUMBERED = rf"{_INITIAL}(?:{'|'.join(_WORDS)}) ?#?\d+"
_FACES = r"\W+\d\b(?:[^\w\n]+\d+\b)*+"


def _dice_together(lines: re.Match[str]) -> str:
    firsts, seconds = re.findall(r"\d+", lines[2]), re.findall(r"\d+", lines[4])
    if len(firsts) == 1:
        return f"{lines[1]}{lines[2]} {lines[3]}{lines[4]}\n"
    return "dice " + " ".join(map("-".join, zip_longest(firsts, seconds, fillvalue="0"))) + "\n"


# Each has a sign that is quick to look for, a pattern, and what to write in its place.
_REWRITES: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    # A terminal's colours.
    ("\x1b", r"\x1b\[[\d;]*m", ""),
    # 6,0 is a number, unless it stands in a longer list.
    (",0", r",(?:(?<=(?<![\d,])[1-9],)|(?<=(?<![\d,])[1-9]\d,))0+(?![\d,])", ""),
    # 3-5-24 is a date, but 5-9-10 is three rolls.
    ("[-/.]", _DAY_AND_MONTH + r"(0\d|1[3-9]|[2-9]\d)(?![-/.]?\d)", r"\1\g<2>20\3"),
    # A year or a day that has a line to itself is a comment.
    ("\n", rf"(?im)^((?:19|20)\d\d(?:[01]\d[0-3]\d)?$|\A(?:{SPOILT})(?=\n+\d+[\s,]))", r"# \1"),
    # 'Hand 1 - 4' is no pair of faces.
    (" - ", rf"(?i)\b({_NUMBERED}) - ", r"\1: "),
    # pandas heads columns that have no names with 0, 1 and so on.
    (r"\A,0", r"\A(,0(?:,\d)*\n)", r"# \1"),
    # Headings with no rows under them.
    (r"[eEl] ?2\D*\Z", rf"(?im)^(?=.*{_DIE}1\W+{_DIE}2\D*\Z)", "# "),
    # Two dice that each have a line are one record, or one run of them.
    (
        r"\n(?<=[\d\s,;|]\n)[^\w\n]*[dDwW]",
        rf"(?i)({_DIE}(?:1|one|a))({_FACES})[^\w\n]*\s*?\n(\W*{_DIE}(?:2|two|b))({_FACES})",
        _dice_together,
    ),
]
_LINES_IN_A_CELL = re.compile(r'"(?<![^\n,;\t]")[^",;\t\n][^"\n]*(?:\n[^"\n]*){1,9}"(?=[,;\t\n]|$).*')
_DASHED = re.compile(r"(?<![-\w])\d\d?(?:-\d\d?)+")
_LONE_PAIR = re.compile(r"(?m)(?<![-\d])(?<!\d-\d[ ,;\t])(?<!\d-\d[,;] )(\d)-(\d)$")
_EVERY_TOTAL = r"[^\w\n]+".join(map(str, TOTALS))
_TALLY_ACROSS = re.compile(rf"\D*{_EVERY_TOTAL}\D*\n[^\d\n]*((?:\d+[^\w\n]+){{10}}\d+)[^\d\n]*(\n\D.*|\n)*")


def with_plain_marks(text: str) -> str:
    """With the dashes, quotes, spaces and digits of a keyboard."""
    if text.isascii():
        return text
    for mark, plain in (_GARBLED | _PLAIN).items():
        text = text.replace(mark, plain)
    return unicodedata.normalize("NFKC", text)


def _dashes_part_totals(text: str) -> bool:
    """Whether most of its first dashes are in runs like 6-8-4-7, so that 4-2 is a hand and not two faces."""
    dashes = [run.count("-") for run in _DASHED.findall(text[:20_000])]
    return sum(count for count in dashes if count > 2) > 2 * dashes.count(1)


def tidy(text: str) -> str:
    """The same log, with plain marks, numbers and rows. A tally runs down the page."""
    text = with_plain_marks(text)
    if len(text) < 2000 and (tally := _TALLY_ACROSS.fullmatch(text)):
        rows = map("{}\t{}".format, TOTALS, re.findall(r"\d+", tally[1]))
        return "\n".join(["Total\tCount", *rows, text[tally.end(1) :].replace("\n", "\n# ")])
    for sign, pattern, plain in _REWRITES:
        if re.search(sign, text):
            text = re.sub(pattern, plain, text)
    if _dashes_part_totals(text):
        text = _LONE_PAIR.sub(r"\1 \2", text)
    return _LINES_IN_A_CELL.sub(lambda cell: cell[0].replace("\n", " ") + "\n" * cell[0].count("\n"), text)
