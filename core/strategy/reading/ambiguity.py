"""Find the amounts that could be meant for each number of a group, or for all of them together.

A dealer takes '$66 inside' for a total, and 'one unit inside' for a unit on each number. A system must say
which it means of any amount that is not in units.
"""

from typing import Any, NamedTuple

from core.strategy.errors import Node, ScriptError, fault
from core.strategy.reading.passages import Edit, Passages
from core.table.names import BET_SETS

_LONGEST_QUOTED = 120  # characters


class Ambiguity(NamedTuple):
    """An action that can be read two ways, with the edit that would make it say each of them."""

    node: Node
    each: Edit
    total: Edit

    def error(self) -> ScriptError:
        """Return the error that refuses the action and quotes both readings."""
        each, total = self.each.words[:_LONGEST_QUOTED], self.total.words[:_LONGEST_QUOTED]
        return fault(
            self.node, f"Is this amount for each number, or for all together? Write '{each}' or '{total}'."
        )


def is_odds(amount: Node) -> bool:
    """Return whether an amount speaks of odds, which go behind each bet that is named."""
    return any(part.data in ("most_odds", "times_odds") for part in amount.iter_subtrees())


def _in_units(amount: Any) -> bool:
    """Return whether an amount is a count of units, however it turns out in play. Zero is zero units."""
    parts = amount.children
    if amount.data == "number":
        return float(parts[0]) == 0
    if amount.data == "negative":
        return _in_units(parts[1])
    if amount.data == "sum":
        return all(map(_in_units, parts[::2]))
    if amount.data == "product":
        return _product_in_units(parts)
    if amount.data == "choice":
        return all(map(_in_units, parts[1:]))
    if amount.data in ("least", "most", "step"):
        return all(map(_in_units, parts[-1].children))
    return amount.data in ("unit", "units")


def _product_in_units(parts: list[Any]) -> bool:
    """Return whether a product is in units. Multiplying by units brings them in; dividing cancels them."""
    in_units = _in_units(parts[0])
    for sign, factor in zip(parts[1::2], parts[2::2], strict=True):
        if sign.children[0] == "*":
            in_units = in_units or _in_units(factor)
        elif sign.children[0] == "/" and _in_units(factor):
            in_units = False
    return in_units


def is_the_minimum(amount: Any) -> bool:
    """Return whether an amount is just 'the minimum', which each bet has for itself."""
    return bool(amount.data == "word" and amount.children[0] == "minimum")


def shares_a_total(regress: Any) -> bool:
    """Return whether the amount of a 'regress' is for all of its bets together.

    As at the table, dollars that come before a group are a total, as in 'regress to 66 inside'.
    """
    if regress.data == "regress":
        sharing = regress.children[-1]
        return sharing is not None and sharing.data == "in_all"
    amount, _, sharing, bets = regress.children
    if sharing:
        return bool(sharing.data == "in_all")
    return _names_a_group(bets) and not _in_units(amount) and not is_odds(amount)


def _names_a_group(bets: Any) -> bool:
    """Return whether a list of bets includes 'inside', 'outside' or 'across'."""
    for target in bets.children:
        if target is not None and target.data == "target":
            numbers = target.children[-1]
            if numbers is not None and numbers.data == "numbers" and numbers.children[0].data == "group":
                return True
    return False


def _is_ambiguous(action: Any) -> bool:
    """Return whether an action puts dollars on a group, and says neither 'each' nor 'in all'."""
    if action.data == "regress":
        return _is_ambiguous_regress(*action.children)
    if action.data == "press":
        bets, amount, _, sharing = action.children
    elif action.data in ("bet", "lay_to_win"):
        amount, _, sharing, bets = action.children
    else:
        return False
    if sharing or not bets or not amount:
        return False
    return _names_a_group(bets) and not _in_units(amount) and not is_odds(amount)


def _is_ambiguous_regress(bets: Any, amount: Any, _rounding: Any, sharing: Any) -> bool:
    """Return whether a 'regress' takes a group, or every number, to dollars without 'each' or 'in all'."""
    if sharing or not amount or is_the_minimum(amount) or _in_units(amount):
        return False
    return bets is None or _names_a_group(bets)


def _is_named_set(target: Any) -> bool:
    """Return whether a phrase names a set of bets that share an amount, such as 'three way craps'."""
    return bool(target.data == "target" and target.children[0] in BET_SETS)


def _bet_on_each(passages: Passages, opening: str, bets: Any) -> str:
    """Reword a 'bet' as one action for each phrase, with 'each' on all but the named sets.

    One 'each' on the whole list would stop a named set from sharing its amount. `opening` is the action's
    words before 'on'.
    """
    *targets, exception = bets.children
    runs: list[list[Any]] = []
    for target in targets:
        if target.data == "another":  # a bare number, which takes the kind before it
            runs[-1].append(target)
        else:
            runs.append([target])
    actions = []
    for run in runs:
        named = passages.between(run[0].meta.start_pos, run[-1].meta.end_pos)
        action = f"{opening} on {named}" if _is_named_set(run[0]) else f"{opening} each on {named}"
        actions.append(f"{action} {passages.of(exception)}" if exception else action)
    return ", ".join(actions)


def _readings(passages: Passages, action: Any) -> tuple[str, str]:
    """Return two wordings of an action: with the amount for each number, and for all together."""
    whole = passages.of(action)
    if action.data in ("press", "regress"):
        return f"{whole} each", f"{whole} in all"
    start, bets = action.meta.start_pos, action.children[-1]
    on = passages.last_before("on", bets.meta.start_pos)
    opening = passages.between(start, on)
    closing = passages.between(on, action.meta.end_pos)
    gap = whole[len(opening) : -len(closing)] or " "  # the spacing that was typed before 'on'
    each = f"{opening} each{gap}{closing}"
    if action.data == "lay_to_win":
        return each, f"{opening} in all{gap}{closing}"
    if any(map(_is_named_set, filter(None, bets.children))):
        each = _bet_on_each(passages, opening, bets)
    return each, f"spread {passages.between(start + 1, on)} over {passages.of(bets)}"


def ambiguities(source: str, tree: Node) -> list[Ambiguity]:
    """Return the ambiguous actions of a text, from the top. `tree` is the text as parsed."""
    actions = sorted(filter(_is_ambiguous, tree.iter_subtrees()), key=lambda action: action.meta.start_pos)
    if not actions:
        return []
    passages = Passages(source)
    found = []
    for action in actions:
        start, end = passages.span(action.meta.start_pos, action.meta.end_pos)
        each, total = _readings(passages, action)
        found.append(Ambiguity(action, Edit(start, end, each), Edit(start, end, total)))
    return found
