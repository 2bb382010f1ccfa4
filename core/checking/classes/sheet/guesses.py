"""Put the ways to read a sheet in order, the likeliest first. No guess here ever settles a sheet."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations

from core.checking.classes.sheet.columns import Columns
from core.checking.classes.sheet.headings import Role, games_stated, is_foreign, role_hinted, role_proved
from core.checking.classes.sheet.layout import Layout
from core.checking.classes.sheet.proof import usual_size

_SCORES = (Role.WINS, Role.LOSSES, Role.PERCENT, Role.LOSS_PERCENT)
_MOST_COLUMNS = 30
_FEW_GAMES = 20  # smaller numbers are more often points or attempts
_FAR_BEHIND = 5  # a way that is this much less likely than the best is not offered


def _fit_of_heading(heading: str, role: Role) -> int:
    if proved := role_proved(heading):
        return 3 if proved is role else -3
    if is_foreign(heading):
        return -2
    if hinted := role_hinted(heading):
        return 1 if hinted is role else -1
    return 0


def _round_double(size: float) -> int:
    """Return the round number of games of which this would be about half."""
    unit = 10 ** math.floor(math.log10(2 * size))
    return int(round(2 * size / unit) * unit)


def _as_share(layout: Layout, column: int, size: float) -> float:
    """Return the share that a column's usual number would be, if it were a percentage."""
    if size > 100 and not layout.filled(column)[0].isdigit():
        size /= 1000  # 49.290 was taken for thousands
    return size / 100 if size > 1 else size


def _ways(layout: Layout, sizes: dict[int, float]) -> Iterator[Columns]:
    for one, other in permutations(sizes, 2):
        yield Columns({Role.WINS: one, Role.LOSSES: other})
        for role in _SCORES:
            yield Columns({role: one, Role.GAMES: other})
    stated = [
        games
        for row in (*layout.titles, layout.heading)
        for cell in row.cells
        if (games := games_stated(cell))
    ]
    for at, size in sizes.items():
        for games in dict.fromkeys(stated[:3]):
            yield from (Columns({role: at}, games) for role in _SCORES)
        if size >= _FEW_GAMES and not stated:
            yield from (Columns({role: at}, _round_double(size)) for role in (Role.WINS, Role.LOSSES))


def _likelihood(layout: Layout, sizes: dict[int, float], columns: Columns) -> float:
    """Score a way by its headings, and by whether about half of a round number of games would be won."""
    (role, at), *_ = columns.figures.items()
    usual = {role: sizes[at] for role, at in columns.figures.items()}
    games = columns.games or usual.get(Role.GAMES) or sum(usual.values())
    share = sizes[at] / games
    if role in (Role.PERCENT, Role.LOSS_PERCENT):
        share = _as_share(layout, at, sizes[at])
    points = sum(_fit_of_heading(layout.heading.cell(at), role) for role, at in columns.figures.items())
    points += 4 if abs(share - 0.5) < 0.06 else 2 if abs(share - 0.5) < 0.3 else -4
    points += (games % 50 == 0) - 6 * (games < _FEW_GAMES) - 3 * bool(columns.games)
    return points - _SCORES.index(role) / 10


def likely_columns(layout: Layout, numbers: Sequence[int]) -> list[Columns]:
    """Return the choices among these columns that are worth trying."""
    likeliest = sorted(numbers, key=lambda at: is_foreign(layout.heading.cell(at)))[:_MOST_COLUMNS]
    sizes = {at: size for at in sorted(likeliest) if (size := usual_size(layout, at)) > 0}
    scored = [(_likelihood(layout, sizes, way), way) for way in _ways(layout, sizes)]
    scored.sort(key=lambda pair: -pair[0])
    if not scored:
        return []
    most, best = scored[0]
    # Beside the likeliest games, the other column is offered as each thing that it could hold.
    used = list(best.figures.values()) if Role.GAMES in best.figures else None
    return [
        way for points, way in scored if points > most - _FAR_BEHIND or list(way.figures.values()) == used
    ]
