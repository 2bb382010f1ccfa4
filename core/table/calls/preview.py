"""Say in plain words what a call would do to the bets, or what it did."""

from typing import NamedTuple

from core.table.definition import spoken
from core.table.record import View
from core.text.formatting import listed, money

_PAST = {
    "bet": "bet",
    "raise": "raised",
    "lower": "lowered",
    "take down": "took down",
    "turn off": "turned off",
    "turn on": "turned on",
}


class Changes(NamedTuple):
    """The changes to a table: the words that follow each verb, the stakes in all, and any vig paid."""

    by_verb: dict[str, list[str]]
    staked_before: int
    staked_after: int
    vig: int  # negative if it was handed back


def changes_between(before: View, after: View) -> Changes:
    """Return what differs between two views of a table. Bets that change alike are named together."""
    alike: dict[tuple[str, str], list[str]] = {}
    for name in {**before.stakes, **after.stakes}:
        old = before.stakes.get(name, 0)
        new = after.stakes.get(name, 0)
        if old != new:
            alike.setdefault(_change_of_stake(old, new), []).append(name)
        if old and new and (name in before.resting) != (name in after.resting):
            verb = "turn off" if name in after.resting else "turn on"
            alike.setdefault((verb, "{bets}"), []).append(name)
    by_verb: dict[str, list[str]] = {}
    for (verb, wording), names in alike.items():
        each = " each" if len(names) > 1 else ""
        by_verb.setdefault(verb, []).append(wording.format(bets=_named(names), each=each))
    return Changes(by_verb, before.on_table, after.on_table, vig=before.net - after.net)


def _change_of_stake(old: int, new: int) -> tuple[str, str]:
    """Return the verb for this change, and the words that follow it."""
    if not new:
        return "take down", "{bets}"
    if not old:
        return "bet", money(new) + "{each} on {bets}"
    return "raise" if new > old else "lower", "{bets} to " + money(new) + "{each}"


def _named(names: list[str]) -> str:
    """List bets, saying a kind once where it repeats: 'place 6 and 8'."""
    words = []
    last_kind = ""
    for name in names:
        kind, _, number = name.rpartition(" ")
        if not number[0].isdecimal():
            kind = ""
        words.append(number if kind and kind == last_kind else spoken(name))
        last_kind = kind
    return listed(words)


def would_do(changes: Changes) -> str:
    """Return the sentence that is shown before a call is made."""
    if not changes.by_verb:
        return "The bets already stand that way."
    clauses = [f"{verb} {', '.join(words)}" for verb, words in changes.by_verb.items()]
    return f"The dealer would {'; '.join(clauses)}.{_cost(changes)}"


def did(changes: Changes) -> str:
    """Return the sentence that is shown after a call is made."""
    if not changes.by_verb:
        return "The bets already stood that way."
    clauses = [f"{_PAST[verb]} {', '.join(words)}" for verb, words in changes.by_verb.items()]
    return f"The dealer {'; '.join(clauses)}.{_cost(changes)}"


def _cost(changes: Changes) -> str:
    return _more_at_stake(changes) + _vig(changes.vig)


def _vig(cents: int) -> str:
    if cents > 0:
        return f" The vig is {money(cents)}, up front."
    if cents < 0:
        return f" You get {money(-cents)} of vig back."
    return ""


def _more_at_stake(changes: Changes) -> str:
    more = changes.staked_after - changes.staked_before
    if not more:
        return ""
    return f" That is {money(abs(more))} {'more' if more > 0 else 'less'} at stake."
