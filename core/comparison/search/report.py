"""Put a search into words, for the window and the command line alike."""

import textwrap

from core.comparison.report import terms_words
from core.comparison.search.candidates import OBJECTIVES, Candidate, Search, rolls_to_last
from core.comparison.sentences import bets_no_more_words, cost_words, how_often
from core.sessions.setup import time_at_table
from core.text.formatting import chance_words, columns, counted, money


def search_heading(search: Search) -> str:
    """Say how many systems were tried, and on what terms."""
    tried = f"{counted(search.tried, 'system')} tried" + ("" if search.done == 1 else " before it stopped")
    risk = f", going bust at most {chance_words(search.risk)} of the time" if search.risk < 1 else ""
    return f"{tried}{risk}. {terms_words(search.setup)}, seed {search.setup.seed}"


def aim_words(search: Search) -> str:
    """Name the figure that the search makes as large as it can. For survival, say for how long."""
    words, setup = OBJECTIVES[search.objective].words, search.setup
    if search.objective == "survival":
        return f"{words} after {time_at_table(rolls_to_last(setup), setup.pace)}"
    return words


def time_played(search: Search, candidate: Candidate) -> str:
    """Say how long the candidate's average session takes."""
    if not candidate.rolls.value:
        return "no time"
    return time_at_table(candidate.rolls.value, search.setup.pace)


def short_value(search: Search, candidate: Candidate) -> str:
    """Write the figure that ranks the candidate. A chance has one decimal, unless that would hide it."""
    return OBJECTIVES[search.objective].style.write(candidate.value, exact=False)


def _certainty(search: Search, candidate: Candidate) -> str:
    if candidate.exact:
        return "exact"
    return f"95%: {OBJECTIVES[search.objective].style.interval(candidate.value)}"


def value_words(search: Search, candidate: Candidate) -> str:
    """Write the figure that ranks the candidate, followed by "exact" or its 95% interval."""
    return f"{short_value(search, candidate)} ({_certainty(search, candidate)})"


def search_verdict(search: Search) -> str:
    """Name the winner, and say how well it does, how long it plays and what it costs."""
    if not search.leaders:
        return "No system that was tried keeps the chance of going bust that low."
    best, words = search.leaders[0], aim_words(search)
    ties = sum(map(search.ties, search.leaders))
    level = f" {counted(ties, 'other')} cannot be told from it." if ties else ""
    broke = how_often(best.bust)
    cost = cost_words(best.loss.value, search.setup, "" if best.exact else "about ")
    lead = "Best" if best.final and search.done == 1 else "Best so far, which flatters it"
    sentences = [
        f"{lead}: {best.name}.",
        f"{words}: {value_words(search, best)}.{level}",
        f"It plays for {time_played(search, best)} on average, and goes broke {broke}.",
        cost,
        bets_no_more_words(best.bets_no_more),
    ]
    return " ".join(sentences).strip()


def search_rows(search: Search) -> list[tuple[str, ...]]:
    """Return the ranking as rows of text: the headings, and then a row for each leader."""
    rows: list[tuple[str, ...]] = [("", "System", aim_words(search), "Time played", "Goes bust", "Cost")]
    for place, each in enumerate(search.leaders, 1):
        about = "" if each.exact else "≈"
        played, bust = time_played(search, each), chance_words(each.bust.value)
        figures = [about + words for words in (played, bust, money(each.loss.value, places=2))]
        rows.append(
            ("tie" if search.ties(each) else str(place), each.name, value_words(search, each), *figures)
        )
    return rows


def search_text(search: Search) -> str:
    """Return the ranking and the winner's text, as `craps search` prints them."""
    parts = [search_heading(search), textwrap.fill(search_verdict(search), 100)]
    if search.leaders:
        parts += [columns(search_rows(search), left=2), search.leaders[0].source.strip()]
    return "\n\n".join(parts)
