"""Where a new table begins, as when a summary stands beside the log."""

import re
from itertools import compress, count, islice

from core.game.dice import TOTALS
from core.rolls.reader.grid import grid_of
from core.rolls.reader.roles import Role, is_a_footer, role_of
from core.rolls.reader.shapes import cut_line
from core.rolls.reader.values import is_roll

_MOST_TRIED = 200  # different lines that might be headings
_TITLES = 2  # values that may stand above the first headings
_ENDS = 500  # lines at each end of a log, among which its chart may be
_NO_HEADINGS = re.compile(r"""(?:^|[,;\t|:=]|  )[ "']*1|.{300}|^\W*\w*\W*$""")
_LABEL = re.compile(r"\W*(\d*)")


def _heads_a_table(lines: list[str], masks: list[str], *, stands_apart: bool) -> bool:
    """Among other lines, headings must be plainer than at the top: mostly single words."""
    grid = grid_of(lines, masks)
    if not grid or grid.start != 1:
        return False
    terse = [name for name in grid.headings if re.fullmatch(r"[^\W\d]*[ #%\d]*", name)]
    known = [name for name in terse if role_of(name) is not Role.NONE]
    if grid.separator == " ":  # as 'no roll' is too
        return stands_apart and len(known) == len(grid.headings)
    return bool(known) and 2 * len(terse) > len(grid.headings)


def _are_titles(lines: list[str], masks: list[str]) -> bool:
    """Whether they have too few values to be a log, and no run of keys."""
    found = (line[at] for line, mask in zip(lines, masks, strict=False) for at in cut_line(mask[:200]).values)
    first = list(islice(filter(is_roll, map(str.lower, islice(found, 50))), _TITLES + 1))
    return len(first) <= _TITLES and not any(value[4:] for value in first)


def _headed(lines: list[str], masks: list[str]) -> list[int]:
    """The first line, and each later line of headings that differ from those before."""
    likely = (mask for mask in dict.fromkeys(masks) if not _NO_HEADINGS.search(mask))
    headings, at = set(), 0
    for mask in islice(likely, _MOST_TRIED):
        at = masks.index(mask, at)
        if _heads_a_table(
            lines[at : at + 12], masks[at : at + 12], stands_apart="1" not in masks[at - 1] or not at
        ):
            headings.add(mask)
    starts = [0]
    for at in compress(count(), map(headings.__contains__, masks)) if headings else ():
        if masks[at] != masks[starts[-1]]:
            starts.append(at)
    if starts[1:] and _are_titles(lines[: starts[1]], masks):
        del starts[1]
    return starts


def _chart(lines: list[str], masks: list[str]) -> list[int]:
    """Where the lines for the totals 2 to 12 start and stop, with any headings and footers."""
    places = sorted({*range(len(lines))[:_ENDS], *range(len(lines))[-_ENDS:]})
    labels, totals = [_LABEL.findall(lines[at][:20])[0] for at in places], list(map(str, TOTALS))
    firsts = [at for at in range(len(labels)) if labels[at : at + len(totals)] == totals]
    firsts = [at for at in firsts if labels[at - 1 : at] != ["1"]]  # which would number the rows
    if len(firsts) != 1 or "13" in labels[firsts[0] : firsts[0] + len(totals) + 1]:
        return []
    start, stop = places[firsts[0]], places[firsts[0] + len(totals) - 1] + 1
    while start and not cut_line(masks[start - 1][:200]).values:
        start -= 1
    while stop < len(lines) and is_a_footer(lines[stop].strip(' "|')):
        stop += 1
    return [start, stop]


def section_starts(lines: list[str], masks: list[str]) -> list[int]:
    """The place of each table's first line."""
    starts = _headed(lines, masks)
    if chart := _chart(lines, masks):
        starts = [at for at in starts if not chart[0] < at < chart[1]] + chart
    return sorted(set(starts) - {len(lines)})
