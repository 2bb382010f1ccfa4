"""The words round a roll, as a user gives them: 'threw {total}'."""

import re

from core.text.errors import InputError, quoted

NUMBER = r"(?<![\d.])\d++(?:\.\d++)?+"
SLOTS = ("{die1}", "{die2}", "{total}")
_LONGEST_PATTERN = 200  # characters


def compiled(pattern: str) -> re.Pattern[str]:
    """Return the expression for a pattern. Case and spacing do not matter, and 'a' matches 'an'."""
    pieces = re.findall(r"\{\w*\}|[^\W\d]+|\S", pattern.lower().replace('"', " "))
    slots = tuple(sorted(piece for piece in pieces if piece.startswith("{") and len(piece) > 2))
    if slots not in (SLOTS, SLOTS[:2], SLOTS[2:]) or len(pattern) > _LONGEST_PATTERN:
        raise InputError(
            f"A pattern needs {{total}}, or {{die1}} and {{die2}}, once each and within {_LONGEST_PATTERN} "
            f'characters, as in "threw {{total}}". Not {quoted(pattern)}.'
        )
    parts = []
    for piece in pieces:
        if piece in SLOTS:
            parts.append(f"(?P<{piece[1:-1]}>{NUMBER})")
        elif piece == "{}":
            parts.append(NUMBER)
        elif piece == "^" and not parts:
            parts.append("^")
        elif piece.isalpha():
            word = "an?" if piece in ("a", "an") else piece
            parts.append(rf"(?<![^\W\d]){word}(?![^\W\d])")
        else:
            parts.append(re.escape(piece))
    return re.compile(r"\s*+".join(parts))
