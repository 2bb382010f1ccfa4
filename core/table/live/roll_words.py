"""Say in plain words what a roll did to the player's bets."""

from core.table.definition import title
from core.table.live.stickman import call_of
from core.table.record import BetResult, RollRecord
from core.text.formatting import money

_NOTHING = "No bet won or lost."


def _sentence(result: BetResult, total: int) -> str:
    bet = title(result.bet)
    if result.result == "moved":
        return f"{bet} moved to the {total}."
    if result.result == "returned":
        return f"{bet} came back."
    if result.gain_cents > 0:
        return f"{bet} won {money(result.gain_cents)}."
    if result.gain_cents < 0:
        return f"{bet} lost {money(-result.gain_cents)}."
    return f"{bet} pushed."


def bet_by_bet(record: RollRecord) -> str:
    """Return a sentence for each bet that the roll touched, such as 'Pass lost $5. Field won $15.'"""
    return " ".join(_sentence(result, record.total) for result in record.results) or _NOTHING


def in_brief(record: RollRecord) -> str:
    """Return what the winners won and the losers lost, such as '3 bets won $70. Field lost $5.'"""
    winners = [result for result in record.results if result.gain_cents > 0]
    losers = [result for result in record.results if result.gain_cents < 0]
    sentences = []
    for results, verb in ((winners, "won"), (losers, "lost")):
        if len(results) == 1:
            sentences.append(_sentence(results[0], record.total))
        elif results:
            cents = abs(sum(result.gain_cents for result in results))
            sentences.append(f"{len(results)} bets {verb} {money(cents)}.")
    return " ".join(sentences) or _NOTHING


def in_all(record: RollRecord) -> str:
    """Return what the roll came to over all bets, such as 'You won $65 in all.'"""
    if not record.gain_cents:
        return "You broke even."
    verb = "won" if record.gain_cents > 0 else "lost"
    return f"You {verb} {money(abs(record.gain_cents))} in all."


def announcement(record: RollRecord, *, faces_known: bool = True) -> str:
    """Return what a screen reader says of a roll: the call, each bet's result, and the sum of several."""
    sentences = [f"{call_of(record, faces_known=faces_known)}.", bet_by_bet(record)]
    decided = [result for result in record.results if result.gain_cents]
    if len(decided) > 1:
        sentences.append(in_all(record))
    return " ".join(sentences)
