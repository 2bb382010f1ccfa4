"""Sum up a system's result in plain words."""

import math

from core.comparison.system_result import SystemResult
from core.report.kinds import MEAN_MONEY
from core.sessions.setup import Setup
from core.stats.estimates import Estimate
from core.text.formatting import chance_words, counted, money

CERTAINTY = "Each figure is exact, or is sampled and has its 95% interval."
_MOST_LINES = 5  # of a system, that are named for one kind of trouble
_LONGEST_QUOTE = 120  # characters of a line
_RARE = 0.005  # a smaller chance would round to 0 times in 100
_SELDOM = 0.02  # an interval that reaches past this rules out 'almost never'


def how_often(chance: Estimate, *, out_of: bool = True) -> str:
    """Put a chance into words, such as '34 times in 100' or 'almost never'.

    It says 'never' or 'always' only if the whole interval agrees. Without `out_of`, 'in 100' is left off.
    """
    if chance.value < _RARE:
        if chance.high > _SELDOM:
            return f"at most {_times(math.ceil(100 * chance.high), out_of)}"
        return "almost never" if chance.high else "never"
    if chance.value > 1 - _RARE:
        if chance.low < 1 - _SELDOM:
            return f"at least {_times(math.floor(100 * chance.low), out_of)}"
        return "almost always" if chance.low < 1 else "always"
    return _times(max(1, round(100 * chance.value)), out_of)


def _times(count: int, out_of: bool) -> str:
    return counted(count, "time") + (" in 100" if out_of else "")


def cost_words(cents: float, setup: Setup, about: str = "") -> str:
    """Return a sentence that says what a session costs on average. `about` goes before the amount."""
    if round(cents) > 0:
        return f"It costs {about}{MEAN_MONEY.write(cents)} a session."
    if round(cents) == 0:
        return "In the long run its bets gain nothing."
    cause = "a pay table that no casino offers" if setup.dice.fair else "dice that are not fair"
    return f"It gains {about}{MEAN_MONEY.write(-cents)} a session, but only from {cause}."


def bets_no_more_words(chance: Estimate) -> str:
    """Say how often sessions end because their rules can never bet again, or return '' if none do."""
    if not chance.value:
        return ""
    often = "Rarely" if chance.value < _RARE else how_often(chance).capitalize()
    return f"{often}, it stops betting before the session is over."


def sentence(result: SystemResult) -> str:
    """Say how often a system ends ahead or reaches its goal, how often it goes broke, and what it costs."""
    figures, setup = result.figures, result.best.setup
    ending = bets_no_more_words(figures["p_bets_no_more"])
    if not figures["mean_total_bet"].value:
        return f"It had no bet decided, so it neither won nor lost. {ending}".strip()
    if setup.goal:
        success = f"reach the {money(setup.goal)} goal {how_often(figures['p_goal'])}"
    else:
        success = f"end ahead {how_often(figures['p_ahead'])}"
    bust = how_often(figures["p_bust"], out_of=not success.endswith("in 100"))
    cost = cost_words(figures["expected_loss"].value, setup, "" if result.solved else "about ")
    return f"You {success}, and go broke {bust}. {cost} {ending}".strip()


def short_of_opening(result: SystemResult) -> str:
    """Say that the bankroll is less than a system's opening bets take, or return '' if it is not."""
    opening = result.needs.opening
    if opening is None or opening <= result.best.setup.bankroll:
        return ""
    return f"Cannot afford its opening bets, up to {money(opening)}."


def refused_bets(result: SystemResult) -> str:
    """Say that the house does not let a system play as written, or return '' if it does."""
    return "The house refuses some of its bets." if result.best.refusals else ""


def no_amount_to_bring(result: SystemResult) -> str:
    """Say why a system that bets by its money has no figure for what to bring, or return '' for any other."""
    if not result.needs.bets_by_its_money:
        return ""
    return "No figure for what to bring: its bets depend on the money in hand."


def row_warning(result: SystemResult) -> str:
    """Return what must be known to read a system's row in the ranking, or '' if there is nothing."""
    warnings = short_of_opening(result), refused_bets(result), no_amount_to_bring(result)
    return " ".join(filter(None, warnings))


def first_refusals(result: SystemResult) -> tuple[str, ...]:
    """Return a sentence for each of the first few lines that the house refuses."""
    return result.best.refusals[:_MOST_LINES]


def _bust_and_ahead(result: SystemResult) -> str:
    """Explain why a row's 'Ahead' is less than the chance of ending ahead, or return '' if it is not."""
    nets, chances = result.best.bust_distribution
    both = float(chances[nets > 0].sum())
    if not both:
        return ""
    about = "" if result.solved else "about "
    return (
        f"In {about}{chance_words(both)} of sessions it ends ahead, and yet with too little to bet. "
        "The ranking counts those as bust."
    )


def cautions(result: SystemResult) -> list[str]:
    """Return warnings about what did not go as written, such as refused bets and rules that never fired."""
    about_money = filter(
        None, (short_of_opening(result), no_amount_to_bring(result), _bust_and_ahead(result))
    )
    found = [*about_money, *result.system.cautions, *first_refusals(result)]
    lines = result.system.source.split("\n")
    for line in sorted(result.best.idle_lines)[:_MOST_LINES]:
        found.append(f"Line {line} never came into play: {lines[line - 1].strip()[:_LONGEST_QUOTE]}")
    return found
