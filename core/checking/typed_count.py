"""Read one count as a person typed it: wins, a percentage or a share, and the games."""

import re
from contextlib import suppress

from core.checking.claims import Claim
from core.checking.rulings import Ruling
from core.checking.win_count import as_count, as_percent
from core.game.game_rules import USUAL, GameRules
from core.text.errors import InputError, quoted
from core.text.parsing import parse_count

_DECIMAL = re.compile(r"\d{0,3}[.,]\d+")


def _check_not_a_share(won: str, claim: Claim) -> None:
    """Refuse to call a number such as 49.0 wrong as a count of wins, if it may be a right percentage."""
    as_share = None
    with suppress(InputError):
        as_share = Claim(as_percent(won, claim.count.games), claim.game)
    if as_share and claim.ruling is Ruling.WRONG and as_share.ruling is not Ruling.WRONG:
        wins = claim.count.wins
        raise InputError(f"{quoted(won)} could be {wins:,} wins or a percentage. Write {wins} or {won}%.")


def claim_of(won: str, played: object, game: GameRules = USUAL) -> Claim:
    """Make a Claim from what was typed, or raise an InputError that says what is wrong."""
    won, games = won.strip().replace("％", "%"), parse_count(played)
    if won.endswith("%"):
        return Claim(as_percent(won, games), game)
    if not _DECIMAL.fullmatch(won):
        return Claim(as_count(won, games), game)
    try:
        claim = Claim(as_count(won, games), game)
    except InputError as not_wins:
        try:
            return Claim(as_percent(won, games), game)
        except InputError as not_a_share:
            raise InputError(f"{not_wins} {not_a_share}") from None
    _check_not_a_share(won, claim)
    return claim
