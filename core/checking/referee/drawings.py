"""Read dice that are drawn with characters, as boxes of pips."""

import re

_PIPS = "oO0*●•@#xX.·○◉⬤■+"
_WALLS = "|│║┃"
_ROW = re.compile(rf"[{_WALLS}]([ {re.escape(_PIPS)}]{{3,15}})[{_WALLS}]")
_HEIGHT = 3  # rows of pips
_MOST_PIPS = 9


def _pips_in(line: str) -> list[int]:
    """Return the pips that each die has in this line, if it is a row of drawn dice."""
    rows = _ROW.findall(line)
    return [len(row.replace(" ", "")) for row in rows] if len(rows) <= 2 else []


def with_faces_written(lines: list[str]) -> list[str]:
    """Return the lines, with each drawing's faces written in its middle row, and its other rows empty."""
    pips = {line: _pips_in(line) for line in set(lines)}
    written = list(lines)
    at = 0
    while at + _HEIGHT <= len(lines):
        if pips[lines[at]]:
            rows = [pips[line] for line in lines[at : at + _HEIGHT]]
            if all(len(row) == len(rows[0]) for row in rows):
                faces = [sum(die) for die in zip(*rows, strict=True)]
                if max(faces) <= _MOST_PIPS:
                    beside = [_ROW.sub("", line).strip() for line in lines[at : at + _HEIGHT]]
                    middle = " ".join([*(f"[{face}]" for face in faces), *beside])
                    written[at : at + _HEIGHT] = ["", middle, ""]
                    at += _HEIGHT - 1
        at += 1
    return written
