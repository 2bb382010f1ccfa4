"""Find the columns that a sheet proves, by its headings or by its arithmetic."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from statistics import median

from core.checking.classes.sheet.cells import size_of
from core.checking.classes.sheet.columns import Columns
from core.checking.classes.sheet.counts import Counter
from core.checking.classes.sheet.headings import (
    Role,
    games_stated,
    is_foreign,
    names_a_side,
    role_proved,
    speaks_of_losing,
)
from core.checking.classes.sheet.layout import Layout
from core.checking.classes.sheet.scores import COUNT, PERCENT
from core.text.errors import quoted
from core.text.formatting import listed

_NEARLY_ALL = 0.85  # no class wins this share of its games, but wins and losses are this close
_HARDLY_ANY = 0.1  # nor does a class win as few as this
_AGREED = 0.8  # the share of rows in which a sum must hold
_SAMPLE = 30  # rows on which a sum is tried
_MOST_TRIED = 12  # columns among which a sum is sought
_COUNTS = (Role.WINS, Role.LOSSES)
_SHARES = (Role.PERCENT, Role.LOSS_PERCENT)


class Unproved(Exception):
    """The sheet does not prove its columns. The message says what is in doubt."""


def usual_size(layout: Layout, column: int) -> float:
    """Return the median of a column's numbers."""
    return median([size for cell in layout.filled(column) if (size := size_of(cell)) is not None] or [0])


def _has_shares(layout: Layout, column: int) -> bool:
    return 0 < usual_size(layout, column) < 1 or all(cell.endswith("%") for cell in layout.filled(column))


def _headed(layout: Layout, role: Role) -> int | None:
    """Return the one column whose heading proves this role. Copies of it count as one."""
    headed = [at for at in range(layout.width) if role_proved(layout.heading.cell(at)) is role]
    headed = list(filter(layout.filled, headed))
    if role in _COUNTS:  # beside "Wins", a column "Won" may have the share
        headed = [at for at in headed if not _has_shares(layout, at)] or headed
    columns = {tuple(row.cell(at) for row in layout.rows): at for at in reversed(headed)}
    if len(columns) > 1:
        raise Unproved(
            f"The {role.words} could be {listed(map(layout.title_of, sorted(columns.values())), 'or')}."
        )
    return next(iter(columns.values()), None)


def _all_headed(layout: Layout, roles: Sequence[Role]) -> dict[Role, int]:
    return {role: at for role in roles if (at := _headed(layout, role)) is not None}


def _with_stated_games(layout: Layout, columns: Columns) -> Columns:
    """Add the games that a heading states, as "Wins out of 10,000" does. A column of games must agree."""
    stated = {games for at in columns.figures.values() if (games := games_stated(layout.heading.cell(at)))}
    in_column = {usual_size(layout, at) for role, at in columns.figures.items() if role is Role.GAMES}
    if len(stated) > 1 or (stated and in_column - stated):
        raise Unproved("The sheet gives two different numbers of games.")
    return columns.with_games(stated.pop()) if stated and not in_column else columns


def _holds(layout: Layout, figures: dict[Role, int]) -> bool:
    """Say whether three columns agree in nearly every row that has them all, and in two different rows."""
    rows = [row for row in layout.rows if all(map(row.cell, figures.values()))][:_SAMPLE]
    counts = Counter(replace(layout, rows=rows), Columns(figures)).counts() if rows else []
    if len(set(counts)) < 2 or len(counts) < _AGREED * len(rows):
        return False
    return _HARDLY_ANY < median(count.wins / count.games for count in counts) < _NEARLY_ALL


def _games_by_arithmetic(layout: Layout, figures: dict[Role, int], free: Sequence[int]) -> int | None:
    """Return the one column that the wins and losses add up to, or that their percentage is of."""
    known = next((role for role in _COUNTS if role in figures), None)
    if known is None:
        return None
    other = Role.LOSSES if known is Role.WINS else Role.WINS
    free = [at for at in free if not is_foreign(layout.heading.cell(at))][:_MOST_TRIED]
    trials = [{Role.GAMES: games, other: rest} for games, rest in permutations(free, 2)]
    trials += [
        {Role.GAMES: games, role: figures[role]} for games in free for role in _SHARES if role in figures
    ]
    found = {trial[Role.GAMES] for trial in trials if _holds(layout, {known: figures[known], **trial})}
    return found.pop() if len(found) == 1 else None


def _by_headings(layout: Layout, numbers: Sequence[int]) -> Columns:
    figures = _all_headed(layout, (*_COUNTS, Role.GAMES))
    columns = _with_stated_games(layout, Columns(figures))
    if not columns.missing:
        return _with_percent_for_gaps(layout, columns)
    figures |= _all_headed(layout, _SHARES)
    free = [at for at in numbers if at not in figures.values()]
    columns = _with_stated_games(layout, Columns(figures))
    if not columns.has_games and (games := _games_by_arithmetic(layout, figures, free)) is not None:
        counts = {role: at for role, at in figures.items() if role in _COUNTS}
        return Columns({**counts, Role.GAMES: games})
    if columns.missing:
        raise Unproved(f"No heading says for certain which column has {columns.missing}.")
    percent = figures.get(Role.PERCENT)
    rivals = [at for at in free if not is_foreign(layout.heading.cell(at))]
    if percent is not None and rivals and not names_a_side(layout.heading.cell(percent)):
        raise Unproved(f"It is not certain that {layout.title_of(percent)} is the percentage won.")
    return columns


def _with_percent_for_gaps(layout: Layout, columns: Columns) -> Columns:
    """Add a column of percentages for the rows that have no count, if it agrees with those that have."""
    counts = [at for role, at in columns.figures.items() if role in _COUNTS]
    gaps = [row for row in layout.rows if not any(map(row.cell, counts))]
    for at, heading in enumerate(layout.heading.cells):
        if role_proved(heading) is Role.PERCENT and any(row.cell(at) for row in gaps):
            wider = columns.with_role(at, Role.PERCENT)
            is_of_wins = names_a_side(heading) or _holds(layout, dict(wider.figures))
            if is_of_wins and len(Counter(layout, wider).counts()) > len(Counter(layout, columns).counts()):
                return wider
    return columns


def _could_be_ids(layout: Layout, column: int) -> bool:
    """Say whether a column's numbers are all different, close together and seldom round."""
    sizes = [size for cell in layout.filled(column) if (size := size_of(cell))]
    if not 1 < len(sizes) == len(set(sizes)):
        return False
    return max(sizes) < 2 * min(sizes) and 2 * sum(size % 50 == 0 for size in sizes) <= len(sizes)


def _by_size(layout: Layout, numbers: Sequence[int]) -> Columns:
    """Tell two columns without headings apart: the games are the larger."""
    if len(numbers) != 2:
        raise Unproved(
            "The sheet has no headings, so it is not clear which columns are the wins and the games."
        )
    score, games = sorted(numbers, key=lambda at: usual_size(layout, at))
    columns = Columns({Role.SCORE: score, Role.GAMES: games})
    counter = Counter(layout, columns)
    shares = [count.wins / count.games for count in counter.counts()]
    if usual_size(layout, score) > _NEARLY_ALL * usual_size(layout, games):
        raise Unproved("The two columns of numbers could be wins and games, or wins and losses.")
    if not shares:
        raise Unproved(f"It is not clear whether {layout.title_of(score)} has wins or a percentage.")
    if median(shares) < _HARDLY_ANY or _could_be_ids(layout, games):
        raise Unproved(f"It is not certain that {layout.title_of(games)} has the games.")
    kinds = counter.kinds[Role.SCORE]
    role = Role.WINS if kinds == {COUNT} else Role.PERCENT if kinds <= {PERCENT} else Role.SCORE
    plainer = columns.with_role(score, role)
    return plainer if Counter(layout, plainer).counts() == counter.counts() else columns


def _check_words(layout: Layout, columns: Columns) -> None:
    """Raise Unproved if the headings may be out of line, or other words suggest losses."""
    widest = max(len(row.cells) for row in layout.rows)
    if any(map(role_proved, layout.heading.cells[widest:])):
        raise Unproved("There are more headings than columns, so they may not line up.")
    if layout.heading.cells:
        first = min(columns.figures.values())
        near = [cell for row in layout.titles for cell in row.cells[max(first, 1) :]]
    else:
        near = [cell for row in (*layout.titles, *layout.rows) for cell in row.cells]
    if doubtful := next(filter(speaks_of_losing, near), None):
        raise Unproved(f"The sheet says {quoted(doubtful)}, so its numbers may be losses.")


def _check_cells(layout: Layout, columns: Columns) -> None:
    """Raise Unproved if the cells do not look like what their columns were taken for."""
    counter = Counter(layout, columns)
    if counter.share_read() < 0.5:
        raise Unproved(f"Most rows cannot be read with {columns.words(layout)}.")
    games = median(count.games for count in counter.counts())
    for role, at in columns.figures.items():
        sizes = [size for cell in layout.filled(at) if (size := size_of(cell)) is not None]
        if sum(size < 0 for size in sizes) > _HARDLY_ANY * len(sizes):
            raise Unproved(f"There are negative numbers in {layout.title_of(at)}, so it may be money.")
        is_small = usual_size(layout, at) <= min(100, _HARDLY_ANY * games)
        if role in _COUNTS and is_small and all(cell.isdigit() for cell in layout.filled(at)):
            raise Unproved(
                f"The numbers in {layout.title_of(at)} are so small that they may not be {role.words}."
            )


def proved_columns(layout: Layout, numbers: Sequence[int]) -> Columns:
    """Return the columns of the figures, or raise Unproved. `numbers` leave out IDs and times."""
    columns = _by_headings(layout, numbers) if layout.heading.cells else _by_size(layout, numbers)
    _check_words(layout, columns)
    _check_cells(layout, columns)
    return columns


def columns_in_order(layout: Layout, chosen: Sequence[int]) -> Columns:
    """Give roles to a plain list of columns: any names, the wins, and then the games or the losses."""
    numbers = [at for at in chosen if at in layout.numbers]
    names = tuple(at for at in chosen if at not in numbers)
    figures = {role: at for at in numbers if (role := role_proved(layout.heading.cell(at)))}
    unnamed = [at for at in numbers if at not in figures.values()]
    if unnamed and not set(figures) - {Role.GAMES}:
        figures[Role.WINS] = unnamed.pop(0)
    if len(unnamed) == 1 and Role.GAMES not in figures:
        size = usual_size(layout, unnamed[0])
        first = usual_size(layout, next(iter(figures.values())))
        if first < _NEARLY_ALL * size:
            figures[Role.GAMES] = unnamed.pop()
        elif size > _NEARLY_ALL * first and set(figures) == {Role.WINS}:
            figures[Role.LOSSES] = unnamed.pop()
    columns = _with_stated_games(layout, Columns(figures, names=names))
    if unnamed or columns.missing:
        raise Unproved("It is not clear what each of those columns holds.")
    return columns
