"""A search in words."""

import textwrap

from core.comparison.sentences import cost_words, how_often
from core.formatting import chance_words, columns, counted, money
from core.planning.candidates import OBJECTIVES, Candidate, Search


def search_heading(search: Search) -> str:
    """How far it got, and on what terms."""
    tried = f"{counted(search.tried, 'system')} tried" + ("" if search.done == 1 else " before it stopped")
    risk = f", going bust at most {chance_words(search.risk)} of the time" if search.risk < 1 else ""
    return f"{tried}{risk}: {search.setup}"


def value_words(search: Search, candidate: Candidate) -> str:
    """Its figure, with how sure that is."""
    style = OBJECTIVES[search.objective].style
    sure = "exact" if candidate.exact else f"95%: {style.interval(candidate.value)}"
    return f"{style.write(candidate.value, exact=candidate.exact)} ({sure})"


def search_verdict(search: Search) -> str:
    """The winner, with what it costs."""
    if not search.leaders:
        return "No system that was tried keeps the chance of going bust that low."
    best, words = search.leaders[0], OBJECTIVES[search.objective].words
    ties = sum(map(search.ties, search.leaders))
    level = f" {counted(ties, 'other')} cannot be told from it." if ties else ""
    broke = how_often(best.bust)
    cost = cost_words(best.loss.value, search.setup, "" if best.exact else "about ")
    lead = "Best" if best.final and search.done == 1 else "Best so far, which flatters it"
    return f"{lead}: {best.name}. {words}: {value_words(search, best)}.{level} It goes broke {broke}. {cost}"


def search_rows(search: Search) -> list[tuple[str, ...]]:
    """The headings, and a line for each leader."""
    rows: list[tuple[str, ...]] = [("", "System", OBJECTIVES[search.objective].words, "Goes bust", "Cost")]
    for place, each in enumerate(search.leaders, 1):
        about = "" if each.exact else "≈"
        figures = about + chance_words(each.bust.value), about + money(each.loss.value, places=2)
        rows.append(
            ("tie" if search.ties(each) else str(place), each.name, value_words(search, each), *figures)
        )
    return rows


def search_text(search: Search) -> str:
    """As the command prints it."""
    parts = [search_heading(search), textwrap.fill(search_verdict(search), 100)]
    if search.leaders:
        parts += [columns(search_rows(search), left=2), search.leaders[0].source.strip()]
    return "\n\n".join(parts)
