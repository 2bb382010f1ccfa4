"""A system's result in plain words."""

from core.comparison.system_result import SystemResult
from core.sessions.setup import Setup
from core.stats.estimates import Estimate
from core.text.formatting import counted, money

_MOST_LINES = 5  # of a system, that are named for one kind of trouble


def how_often(chance: Estimate, *, out_of: bool = True) -> str:
    """'34 times in 100', or words for a chance near an end. 'Never' needs the whole interval at zero."""
    if chance.value < 0.005:
        return "almost never" if chance.high else "never"
    if chance.value > 0.995:
        return "almost always" if chance.low < 1 else "always"
    return counted(max(1, round(100 * chance.value)), "time") + (" in 100" if out_of else "")


def cost_words(cents: float, setup: Setup, about: str = "") -> str:
    """What a session costs on average."""
    if round(cents) > 0:
        return f"It costs {about}{money(cents, places=2)} a session."
    if round(cents) == 0:
        return "In the long run its bets gain nothing."
    cause = "a pay table that no casino offers" if setup.dice.fair else "dice that are not fair"
    return f"It gains {about}{money(-cents, places=2)} a session, but only from {cause}."


def bets_no_more_words(chance: Estimate) -> str:
    """A sentence for sessions that end because their rules could never bet again, or none if none do."""
    if not chance.value:
        return ""
    often = "Rarely" if chance.value < 0.005 else how_often(chance).capitalize()
    return f"{often}, the session ends because its rules will bet no more."


def sentence(result: SystemResult) -> str:
    """How often it goes well, how often it goes broke, and what it costs."""
    figures, setup = result.figures, result.best.setup
    ending = bets_no_more_words(figures["p_bets_no_more"])
    if not figures["mean_total_bet"].value:
        return f"It had no bet decided, so it neither won nor lost. {ending}".strip()
    aim = f"reach the {money(setup.goal)} goal" if setup.goal else "end ahead"
    first = how_often(figures["p_goal" if setup.goal else "p_ahead"])
    second = how_often(figures["p_bust"], out_of=not first.endswith("100"))
    cost = cost_words(figures["expected_loss"].value, setup, "" if result.solved else "about ")
    return f"You {aim} {first}, and go broke {second}. {cost} {ending}".strip()


def cautions(result: SystemResult) -> list[str]:
    """What did not go as the system was written."""
    found = [*result.system.cautions, *result.best.refusals[:_MOST_LINES]]
    lines = result.system.source.split("\n")
    for line in sorted(result.best.idle_lines)[:_MOST_LINES]:
        found.append(f"Line {line} never fired: {lines[line - 1].strip()[:120]}")
    return found
