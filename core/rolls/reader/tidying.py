"""Make a log's text plain, so that one thing is written one way. Lines keep their numbers."""

import re
import unicodedata
from itertools import chain, pairwise

from core.game.dice import TOTALS_IN_WORDS
from core.rolls.reader.roles import NUMBERED
from core.rolls.reader.values import SPOILT, face

_PLAIN = {**dict.fromkeys("‐‑‒–—−", "-"), **dict.fromkeys("“”„", '"'), "×": "x", "│": "|", "→": ">"}
_PLAIN |= {face: str(n) for n, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)} | {"\ufeff": ""}
# One stray byte makes a whole file read as Windows-1252, and each of these marks then comes as two or three.
_GARBLED = {mark.encode().decode("cp1252", "ignore"): plain for mark, plain in _PLAIN.items()}
_DIE = r"(?i)\n[^\w\n]*(?:die|dice|d|würfel)[ _#]*"
_DATE = r"[{0}](?:(?<=[^-/.\d]\d.)|(?<=[^-/.\d]\d\d.))(\d\d?[{0}])(0\d|1[3-9]|[2-9]\d)(?![-/.]?\d)"
# Each pattern starts with a fixed mark, which is quick to look for.
_REWRITES = {
    # A terminal's colours.
    r"\x1b\[[\d;]*m": "",
    # What NumPy prints before a list.
    r"\A\narray\((?=\[)": "\n",
    # A row of a LaTeX table.
    r" & (?=.{0,200}\\\\)": " | ",
    # 6,0 is a number, unless it stands in a longer list.
    r",0(?:(?<=[^-\d,][1-9],0)|(?<=[^\d,][1-9]\d,0))0*(?![\d,])": "",
    # 3-5-24 is a date, but 5-9-10 is three rolls.
    **{_DATE.format(mark): rf"{mark}\g<1>20\2" for mark in "-/."},
    # A line that is only a year is a comment. So are pandas' headings 0, 1..., and a first line of a day.
    r"\n((?:19|20)\d\d(?:[01]\d[0-3]\d)?(?![^\n]))": r"\n# \1",
    r"\n(?:[,;\t|](0(?:[,;\t|]\d)*)(?=\n[01]\b)|[ \t]+(0(?:[ \t]+\d)*)(?=\n *0\b))": r"\n# \1\2",
    rf"(?i)\A\n((?:{SPOILT}|[^\d\n]+ \d\d?/\d\d)(?=\n+\d+[\s,]))": r"\n# \1",
}
# These are looked for throughout only if the log starts with them.
_HABITS = {
    # A roll that is called only in words, unless a 7 stands just before.
    r"(?i)\n(?=[ors])(?<!\D7\n)((?:roll \d+: )?(?:seven[- ])?out)[.!]*(?![^\n])": r"\n\1 (7)",
    r"\n(?<=\d\n)[xX](?![^\n])": r"\nout (7)",
    r"(?i)\npt?(\d\d?)(?![^\n])": r"\npoint \1",
    # Headings that count up.
    r"\n([,;\t]?1\W2\W3\W4\W5\W6\W7\W8(?:\W\d+)*)(?=\n[\d,;\t])": r"\n# \1",
}
# (2,4) becomes 2-4, but keeps its brackets after a number that may be its total.
_UNBRACKETED = {
    r",(?<=[(\[]\d,) ?(?=\d[)\]])": "-",
    r"[(\[](?<![^#:\d]\d .)(?<![^#:\d]\d\d .)(?=\d-\d[)\]])": " ",
    r"[)\]](?<= \d-\d.)": " ",
}
_LINES_IN_A_CELL = re.compile(r'"(?<![^\n,;\t]")[^",;\t\n][^"\n]*+(?:\n[^"\n]*+){1,9}"(?=[,;\t\n]|$).*')
_DASHED = re.compile(r"(?<![-\w])\d\d?(?:-\d\d?)++(?![-\d])")
_BEFORE_A_DASH = re.compile(r"\n *(?:[^\W\d]+ )?(\d{1,9}) - (?=(\d+))")
_RANGE = re.compile(r"\n *(\d{1,9})-(\d{1,9})(?=[,;\t |]+\d)")
_INDEXED = re.compile(r"\n *\[(\d{1,9})\](?= +\d)")
_NUMBERS = {word: total for total, word in TOTALS_IN_WORDS.items()}
_SPELT = re.compile(rf"(?ai)\n(?=[efnst])({'|'.join(_NUMBERS)})(?![^\n])")  # on a line of its own
_FIRST = 20_000  # characters, which show a long log's habits


def with_plain_marks(text: str) -> str:
    """With the dashes, quotes, spaces and digits of a keyboard."""
    if text.isascii():
        return text
    for mark, plain in (_GARBLED | _PLAIN).items():
        text = text.replace(mark, plain)
    return unicodedata.normalize("NFKC", text)


def _is_numbered(text: str) -> bool:
    """Whether lines such as '1 - 8' count up, and cannot all be pairs of faces."""
    lines = _BEFORE_A_DASH.findall(text)
    counts_up = all(int(later) == int(number) + 1 for (number, _), (later, _) in pairwise(lines))
    are_enough = len(lines) > (1 if lines and lines[0][0] in ("0", "1") else 3)
    return are_enough and counts_up and not all(map(face, chain(*lines)))


def _has_ranges(text: str) -> bool:
    """Whether lines start with the numbers of their rolls: 1-5, then 6-10."""
    ranges = [(int(first), int(last)) for first, last in _RANGE.findall(text)]
    follow = all(first == last + 1 for (_, last), (first, _) in pairwise(ranges))
    return len(ranges) > 1 and ranges[0][0] == 1 and ranges[-1][1] > 6 and follow


def _lists_pairs(text: str) -> bool:
    """Whether brackets hold only pairs, several to a line. As 2-4, no label can put them out of step."""
    groups = re.findall(r"[(\[](\d+(?:, ?\d+)+)[)\]]", text)
    are_pairs = all(re.fullmatch("[1-6], ?[1-6]", group) for group in groups)
    return are_pairs and bool(re.search(r"\d[)\]][^\w\n]{0,4}[(\[]\d, ?\d[)\]]", text))


def tidy(text: str) -> str:
    """The same log, with plain marks, numbers and rows."""
    text = "\n" + with_plain_marks(text)  # so that the first line starts as the others do
    for pattern, plain in _REWRITES.items():
        text = re.sub(pattern, plain, text)
    for pattern, plain in _HABITS.items():
        if re.search(pattern, text[:_FIRST]):
            text = re.sub(pattern, plain, text)
    text = _SPELT.sub(lambda word: f"\n{_NUMBERS[word[1].lower()]}", text)
    if " - " in text[:_FIRST]:  # 'Hand 1 - 4' is no pair of faces
        text = re.sub(
            rf"(?i)\b((?:roll|throw|{NUMBERED}) ?#?\d+|\d\d?:\d\d|\d{{4}}-\d\d-\d\d) - ", r"\1: ", text
        )
        if _is_numbered(text[:_FIRST]):
            text = _BEFORE_A_DASH.sub(r"\n\1: ", text)
    if _lists_pairs(text[:_FIRST]):
        for pattern, plain in _UNBRACKETED.items():
            text = re.sub(pattern, plain, text)
    if _has_ranges(text[:_FIRST]):
        text = _RANGE.sub(r"\n#\1", text)
    indexes = list(map(int, _INDEXED.findall(text[:_FIRST])))  # as R prints them, and not [6] 2 4
    if indexes[:1] == [1] and indexes == sorted(indexes):
        text = _INDEXED.sub(r"\n#\1", text)
    if "+" in text[:_FIRST] and not re.search(r"(?<![+\d])\d", text):  # no winnings, if every number has it
        text = text.replace("+", " ")
    # Dice that have a line each must differ by more than a digit.
    if set(re.findall(rf"{_DIE}(\d)\W+(?:\d|is|rolled)", text)) == {"1", "2"}:
        text = re.sub(rf"{_DIE}1\b", "\ndie one", re.sub(rf"{_DIE}2\b", "\ndie two", text))
    if "\nD3: " in text[:_FIRST]:  # then D1 and D2 are labels too
        text = re.sub(r"\nD(?=\d+: )", "\n#", text)
    # Where most dashes are in runs like 6-8-4-7, a 4-2 is a hand and not two faces.
    dashes = [run.count("-") for run in _DASHED.findall(re.sub("# .*", "", text[:_FIRST]))]
    if sum(count for count in dashes if count > 2) > 2 * dashes.count(1):
        text = _DASHED.sub(lambda run: run[0].replace("-", " "), text)
    text = _LINES_IN_A_CELL.sub(lambda cell: cell[0].replace("\n", " ") + "\n" * cell[0].count("\n"), text)
    return text[1:]
