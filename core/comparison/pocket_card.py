"""One system's pocket card: its rules in dollars, what to bring, and what it costs an hour."""

from dataclasses import replace

from core.comparison.costs import COST
from core.comparison.needs import win_to_leave
from core.comparison.ranking import full_name, row_figures
from core.comparison.sentences import first_refusals, no_amount_to_bring, refused_bets, short_of_opening
from core.comparison.system_report import system_report
from core.comparison.system_result import SystemResult
from core.report.parts import Figure, Report, is_known
from core.sessions.in_dollars import rules_in_dollars
from core.sessions.setup import time_at_table
from core.strategy.telling.moves import numbered
from core.text.formatting import money


def _with_certainty(figure: Figure) -> str:
    """Write an exact figure as it is, and an estimate with its interval."""
    return figure.words if figure.exact else f"about {figure.words} (95%: {figure.certainty})"


def _what_to_bring(result: SystemResult, bring: Figure) -> list[str]:
    setup = result.best.setup
    if why := no_amount_to_bring(result):
        return [why, f"This card is for {money(setup.bankroll)}."]
    if not is_known(bring.value):
        reason = "the session has no set length" if setup.open_ended else "no amount was found that lasts"
        return [f"That is not known: {reason}."]
    length = "the session" if setup.open_ended else time_at_table(setup.rolls, setup.pace)
    sentences = [
        f"Bring {_with_certainty(bring)}.",
        f"That is enough to make every bet in full for {length}, 19 times in 20.",
    ]
    if win := win_to_leave(setup):
        sentences.append(f"Leave once you are {money(win)} up.")
    return sentences


def _cost_in_full(result: SystemResult, cost: Figure) -> Figure | None:
    """Return the cost an hour with money for every bet, if that is clearly not the `cost` as played."""
    in_full, as_played = result.needs.cost_per_hour, result.figures[cost.key]
    if in_full is None or (in_full.low <= as_played.high and in_full.high >= as_played.low):
        return None
    figure = Figure("cost_per_hour_in_full", cost.label, COST, in_full.value, (in_full.low, in_full.high))
    return None if figure.words == cost.words else figure


def pocket_card(result: SystemResult) -> Report:
    """Return the card of a system that has been sampled."""
    section = system_report(result)
    figures = row_figures(section)
    bring, cost = figures["bankroll_95"], figures["cost_per_hour"]
    setup = result.best.setup
    bankroll = money(setup.bankroll)
    costs = [f"With {bankroll}, the average for an hour of play is {_with_certainty(cost)}."]
    if in_full := _cost_in_full(result, cost):
        costs.append(f"With money for every bet, it is {_with_certainty(in_full)}.")
        cost = replace(cost, label=f"{cost.label} with {bankroll}")
    warning = short_of_opening(result)
    return Report(
        full_name(section),
        setup.as_terms(),
        numbered(rules_in_dollars(result.system, setup)),
        [replace(bring, leads=is_known(bring.value)), replace(cost, leads=True)],
        notes=[
            f"With {bankroll}, it {warning.lower()}" if warning else "",
            " ".join([refused_bets(result), *first_refusals(result)]).strip(),
        ],
        sections={
            "bring": Report("What to bring", sentences=_what_to_bring(result, bring)),
            "cost": Report("What it costs", sentences=costs),
        },
    )
