"""Make a log's text plain, so that one thing is written one way. Lines keep their numbers."""

import re
import unicodedata

from core.dice import TOTALS
from core.rolls.reader.roles import NUMBERED

_PLAIN = {**dict.fromkeys("‐‑‒–—−", "-"), **dict.fromkeys("“”„", '"'), "×": "x", "│": "|", "→": ">"}
_PLAIN |= {face: str(n) for n, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
# One stray byte makes a whole file read as Windows-1252, and each of these marks then comes as two or three.
_GARBLED = {
    mark.encode().decode("cp1252", "ignore"): plain for mark, plain in (_PLAIN | {"\ufeff": ""}).items()
}
_DECIMAL_COMMA = re.compile(r",0+(?![\d,])")
_SHORT_DATE = re.compile(r"([-/.])(\d\d?\1)(0\d|1[3-9]|[2-9]\d)(?![-/.]?\d)")
_NUMBER_AND_DASH = re.compile(rf"(?i)\b((?:roll|throw|{'|'.join(sorted(NUMBERED))}) ?#?\d+) - ")
_LINES_IN_A_CELL = re.compile(r'"(?<![^\n,;\t]")[^",;\t\n][^"\n]*(?:\n[^"\n]*){1,9}"(?=[,;\t\n]|$).*')
_EVERY_TOTAL = re.compile(r"\D*" + r"[^\w\n]+".join(map(str, TOTALS)) + r"\D*")


def _without_decimal_comma(match: re.Match[str]) -> str:
    """6,0 is a number, unless it stands in a longer list."""
    before = match.string[max(0, match.start() - 12) : match.start()]
    return "" if re.search(r"(?<![\d,])[1-9]\d*$", before) else match[0]


def _with_whole_year(match: re.Match[str]) -> str:
    """3-5-24 is a date, but 5-9-10 is three rolls."""
    before = match.string[max(0, match.start() - 4) : match.start()]
    is_date = re.search(r"(?<![-/.\d])\d\d?$", before)
    return f"{match[1]}{match[2]}20{match[3]}" if is_date else match[0]


def _on_one_line(match: re.Match[str]) -> str:
    return match[0].replace("\n", " ") + "\n" * match[0].count("\n")


def _upright(text: str) -> str:
    """A tally with the totals across the top, turned to run down."""
    lines = [line for line in text.split("\n") if re.search(r"\d", line)] if len(text) < 2000 else []
    if len(lines) < 2 or not _EVERY_TOTAL.fullmatch(lines[0]):
        return text
    counts = re.findall(r"\d+", lines[1])
    if len(counts) != len(TOTALS) or (lines[2:] and not re.search(r"[^\W\d]", lines[1])):
        return text
    return "\n".join(
        [
            "Total\tCount",
            *(f"{n}\t{count}" for n, count in zip(TOTALS, counts, strict=True)),
            *(f"# {line}" for line in lines[2:]),
        ]
    )


def with_plain_marks(text: str) -> str:
    """With the dashes, quotes, spaces and digits of a keyboard."""
    if text.isascii():
        return text
    for mark, plain in (_GARBLED | _PLAIN).items():
        text = text.replace(mark, plain)
    return unicodedata.normalize("NFKC", text)


def tidy(text: str) -> str:
    """The same log, with plain marks, numbers and rows."""
    text = _DECIMAL_COMMA.sub(_without_decimal_comma, with_plain_marks(text))
    text = _SHORT_DATE.sub(_with_whole_year, text)
    if " - " in text:
        text = _NUMBER_AND_DASH.sub(r"\1: ", text)
    return _upright(_LINES_IN_A_CELL.sub(_on_one_line, text))
