"""Put a comparison's systems in order, and say what stands in each one's row."""

from collections.abc import Sequence
from dataclasses import replace

from core.comparison.needs import win_to_leave
from core.comparison.sentences import row_warning
from core.comparison.system_result import SystemResult
from core.report.kinds import COUNT
from core.report.parts import Column, Figure, Grid, Report, Row
from core.sessions.setup import Setup
from core.text.formatting import money

# Every session ends in just one of these ways, from the worst to the best.
ENDINGS = {"p_bust": "Bust", "p_behind": "Behind", "p_even": "Even", "p_ahead_not_bust": "Ahead"}
_HEADINGS = {**ENDINGS, "p_goal": "Goal", "bankroll_95": "Bring", "cost_per_hour": "Cost an hour"}
_ABOUT_BRINGING = "Bring is the money that makes every bet in full and lasts the session 19 times in 20."
_PLACES = 9  # chances that agree to this many decimals are equal


def ranked(results: Sequence[SystemResult]) -> list[int]:
    """Return the systems' places in the comparison, best first. A tie goes to the one that busts less."""

    def standing(at: int) -> tuple[float, float]:
        figures = results[at].figures
        success = figures.get("p_goal", figures["p_ahead_not_bust"])
        return -round(success.value, _PLACES), figures["p_bust"].value

    return sorted(range(len(results)), key=standing)


def ranked_by(setup: Setup) -> str:
    """Say what the order goes by."""
    aim = f"reaching the {money(setup.goal)} goal" if setup.goal else "ending ahead"
    return f"Ranked by the chance of {aim}"


def _about_bringing(setup: Setup) -> str:
    if setup.goal and setup.open_ended:
        return "To see what to bring, give the session a length."
    if win := win_to_leave(setup):
        return f"{_ABOUT_BRINGING} It assumes that you leave once you are {money(win)} up."
    return _ABOUT_BRINGING


def about_ranking(results: Sequence[SystemResult], setup: Setup) -> str:
    """Say how to read the table."""
    sentences = []
    if any(result.sample for result in results):
        if not all(result.needs.bets_by_its_money for result in results):
            sentences.append(_about_bringing(setup))
        sentences.append("Each estimate has its 95% interval.")
    if len(results) > 1 and not all(result.solved for result in results):
        sentences.append("Systems whose intervals overlap could be in either order.")
    return " ".join(sentences)


def full_name(section: Report) -> str:
    """Return a system's name with any parameters that were changed, given its section of the report."""
    return ": ".join(filter(None, (section.title, section.terms.words)))


def row_figures(section: Report) -> dict[str, Figure]:
    """Return the figures of a system's row by their keys, each under the label of its column."""
    found = {figure.key: figure for figure in section.figures}
    return {key: replace(found[key], label=heading) for key, heading in _HEADINGS.items() if key in found}


def ranking_grid(results: Sequence[SystemResult], sections: Sequence[Report], setup: Setup) -> Grid:
    """Return a row for each system, best first. `sections` are the systems' reports."""
    figures = [row_figures(section) for section in sections]
    keys = [key for key in _HEADINGS if figures and all(key in each for each in figures)]
    columns = [
        Column("rank", "", COUNT, shown=False),
        Column("system", "System"),
        *(Column(key, _HEADINGS[key]) for key in keys),
        Column("warning", "", shown=False),
    ]
    rows: list[Row] = [
        [rank, full_name(sections[at]), *(figures[at][key] for key in keys), row_warning(results[at])]
        for rank, at in enumerate(ranked(results), 1)
    ]
    caption = f"{ranked_by(setup)}. {about_ranking(results, setup)}".strip()
    return Grid("ranking", columns, rows, caption=caption)
