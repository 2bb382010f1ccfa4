"""Check that the bets which an action names can be made at this table."""

from dataclasses import replace

from core.strategy.errors import fault
from core.strategy.playing.context import Context
from core.strategy.playing.targets import Target, odds_on
from core.table.definition import Bet, depends_on_faces, spoken
from core.table.names import not_offered


def makeable(target: Target, context: Context, *, odds: bool) -> Target:
    """Return the bets that staking on a target makes, and note in the context that the system makes them.

    With `odds`, these are the odds behind the bets that are named.
    """
    if target.node.data == "everything":
        raise fault(target.node, "Name the bets to make, such as 'pass' or 'inside'.")
    if odds:
        target = odds_on(target)
        if not target.bets:
            raise fault(target.node, "Odds go only behind a pass, don't pass, come, don't come or put bet.")
    elif target.whole_kind and not target.bets[0].backs:
        target = _without_a_number(target)
    offered = _offered(target, context)
    context.made.update(bet.name for bet in offered)
    if context.own is not None:
        context.own.update(bet.name for bet in offered)
    if needs_faces := [bet for bet in offered if depends_on_faces(bet)]:
        context.faces = f"bets on {needs_faces[0].name}"
    return replace(target, bets=offered, own=None)


def _without_a_number(target: Target) -> Target:
    """Narrow a kind to its one bet that has no number, as 'come' means the come box."""
    first = target.bets[0]
    if first.number is not None:
        example = target.bets[len(target.bets) // 4]  # past the numbers that only a crapless table takes
        raise fault(target.node, f"Say which number, as in '{spoken(example.name)}'.")
    return replace(target, bets=[first], whole_kind=False)


def _offered(target: Target, context: Context) -> list[Bet]:
    """Return the target's bets that the table takes. Only a whole kind may have some that it does not."""
    offered = [bet for bet in target.bets if bet.name in context.bets]
    if context.rules is None:
        return offered
    missing = [bet for bet in target.bets if bet.name not in context.bets]
    if missing and not (offered and target.whole_kind):
        raise fault(target.node, not_offered(missing[0].name, context.rules))
    if not offered:
        raise fault(target.node, "This table has no such bet.")
    return offered
