"""These functions set out a plan's bets, and the chances beside it, as rows of text."""

from collections.abc import Mapping, Sequence

from core.planning.best.evening.plan import Evening
from core.planning.best.goal.plan import PLAN_HEADERS, Plan, chances_told_apart
from core.table.definition import title
from core.text.formatting import chance_words, money

_TIMES_LISTED = 12


def ranked_rows(chances: Mapping[str, float]) -> list[tuple[str, str]]:
    """Return each name with its chance, the best first."""
    names = sorted(chances, key=lambda name: -chances[name])
    return list(zip(names, chances_told_apart([chances[name] for name in names]), strict=True))


def evening_rows(evening: Evening, rolls_played: int) -> list[tuple[str, ...]]:
    """Return the bet at this time for each amount of money, to go under PLAN_HEADERS."""
    rows: list[tuple[str, ...]] = []
    _, solved_levels = evening.kinds.shape
    for level in range(solved_levels):
        if step := evening.step_at(rolls_played, level * evening.chip):
            bet = f"{title(step.bet)} {money(step.stake)}"
            amount = money(step.money)
            if level == solved_levels - 1:
                amount += " or more"
            rows.append((amount, bet, step.odds_words, chance_words(step.chance, 2)))
    return rows


def all_rows(plan: Plan | Evening) -> list[Sequence[object]]:
    """Return a plan for a spreadsheet. An evening is listed at about a dozen times, evenly spaced."""
    if isinstance(plan, Plan):
        return [(str(plan.aim), "", "", ""), PLAN_HEADERS, *plan.rows()]
    rolls = len(plan.kinds)
    rows: list[Sequence[object]] = [(str(plan.aim), "", "", "", ""), ("Rolls left", *PLAN_HEADERS)]
    for played in range(0, rolls, max(1, rolls // _TIMES_LISTED)):
        rows += [(rolls - played, *cells) for cells in evening_rows(plan, played)]
    return rows
