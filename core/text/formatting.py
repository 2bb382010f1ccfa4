"""Write money, chances, counts and times as people read them."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

MINUS = "−"
DOLLAR = 100  # cents


def dollars(cents: int) -> Decimal:
    """Convert cents to exact dollars, which is how scripts are given money."""
    return Decimal(cents).scaleb(-2)


def json_dollars(cents: int) -> int | float:
    """Convert cents to dollars for JSON, as an integer if the dollars are whole."""
    return cents // 100 if cents % 100 == 0 else cents / 100


def money(cents: float | Fraction, *, sign: bool = False, places: int | None = None) -> str:
    """Write cents as '$1,234' or '$5.83'. `places` fixes the decimals, and `sign` marks a gain with a plus.

    An amount that rounds to zero has no sign.
    """
    if places is None:
        places = 0 if round(cents) % 100 == 0 else 2
    digits = f"{abs(float(cents)) / 100:,.{places}f}"
    if not digits.strip("0.,"):
        return f"${digits}"
    if cents < 0:
        return f"{MINUS}${digits}"
    return f"+${digits}" if sign else f"${digits}"


def percent(share: float | Fraction, places: int = 2) -> str:
    """Write a share such as 0.25 as '25.00%', with a true minus sign if it is negative."""
    # Two ways to one share can differ in the last bit, which must not decide a tie such as 13.75%.
    return f"{round(float(share) * 100, 12):.{places}f}%".replace("-", MINUS)


def chance_words(share: float | Fraction, places: int = 1) -> str:
    """Write a chance as a percentage. One that would round to never or always is given as a bound."""
    step = 10.0 ** -(places + 2)
    if 0 < share < step / 2:
        return f"under {percent(step, places)}"
    if 1 - step / 2 <= share < 1:
        return f"over {percent(1 - step, places)}"
    return percent(share, places)


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, as '1 roll' or '2,000 rolls'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """Join one or more items as in a sentence: 'a, b and c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def first_few(names: Sequence[str], most: int) -> list[str]:
    """Return up to `most` of these names, and then any others as a count such as '3 more'."""
    others = len(names) - most
    return [*names[:most], f"{others:,} more"] if others > 0 else list(names)


def duration(seconds: float) -> str:
    """Write a length of time roughly, in seconds, minutes or hours."""
    if seconds < 90:
        return counted(max(1, round(seconds)), "second")
    if seconds < 5400:
        return counted(round(seconds / 60), "minute")
    return f"{seconds / 3600:,.1f} hours"


def hours_words(hours: float) -> str:
    """Write a time at the table, in minutes or in hours."""
    minutes = round(60 * hours)
    if minutes < 60:
        return counted(max(1, minutes), "minute")
    digits = f"{hours:,.1f}".removesuffix(".0")
    return "1 hour" if digits == "1" else f"{digits} hours"


def one_in(chance: float) -> str:
    """Write a small chance as 'about 1 in 250', to two significant figures."""
    if chance < 1e-12:
        return "less than 1 in a trillion"
    return f"about 1 in {float(f'{1 / chance:.2g}'):,.0f}"


def columns(rows: Iterable[Iterable[str]], left: int = 1) -> str:
    """Lay rows out in columns of text. The first `left` columns are aligned left, and the rest right."""
    from tabulate import tabulate  # the window never waits for it

    cells = [list(row) for row in rows]
    sides = ["left" if at < left else "right" for at in range(len(cells[0]))]
    return tabulate(cells, tablefmt="plain", colalign=sides, disable_numparse=True)


def shell_word(text: str) -> str:
    """Quote text for this computer's shell, so that a flag suggested in a message can be pasted."""
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.-]+", text) else '"' + text.replace('"', '""') + '"'
    return shlex.quote(text)


def time_left(done: float, seconds: float) -> str:
    """Say how long a run has to go, from the share that is done and the seconds that it has taken."""
    if done <= 0 or seconds < 0.7:
        return "Working out the time left"
    return f"About {duration(seconds * (1 - done) / done)} left"
