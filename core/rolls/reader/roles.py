"""What a heading, or the words beside a value, suggest that it is. The contents have the last word."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    """What a name says of its values."""

    DIE = auto()
    TOTAL = auto()
    ROLL = auto()  # the roll itself, or just as often its number
    COUNT = auto()  # how often something came
    LABEL = auto()  # it numbers a roll, a hand or a game
    OTHER = auto()
    NONE = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DICE = _words(
    "die dice d face faces wurfel wuerfel de des dado dados dadi dobbelsteen kostka tarning кубик 骰子"
)
_SIDES = _words("first second left right red blue white green one two a b 1 2 i ii")
_TOTALS = _words(
    "total totals sum summe augensumme somme suma soma somma totale totaal som summa gesamt сумма 合計"
)
_ROLLS = _DICE | _words(
    "roll rolls rolled rolling throw throws threw thrown toss tossed shoots result results outcome value "
    "score wurf ergebnis augen lancer jet "
    "gewurfelt wurfelt resultat tirada lanzamiento resultado lancio tiro risultato worp бросок"
)
NUMBERED = _words("shooter hand player game round session set spieler werfer joueur tireur jugador tirador")
_COUNTS = _words(
    "count counts frequency freq times tally seen observed occurrences haufigkeit anzahl mal frecuencia "
    "veces frequence effectif fois"
)
_OTHERS = NUMBERED | _words(
    "# no nr n num index id point points table bet bets stake wager bankroll balance amount odds place pays "
    "on sevens sixes eights average longest "
    "minimum seed net win wins won lose loses lost loss profit payout time date day hour note notes "
    "comment units chips running cumulative since punkt einsatz tisch mise punto apuesta mesa"
)
# After a number, these say that it counts something.
_UNITS = _words("rolls throws games hands hours minutes sevens shooters players dice dollars units chips")
NAMES_ROLLS = (Role.DIE, Role.TOTAL, Role.ROLL)
FOOTERS = _TOTALS | _words("average avg mean count min max median mittelwert moyenne promedio media")


@lru_cache(1024)
def words_of(heading: str) -> list[str]:
    """In lower case, without accents, and with die1 and dieOne taken apart."""

    plain = "".join(c for c in unicodedata.normalize("NFKD", heading[:80]) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+|\d+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", plain).lower())


@lru_cache(4096)
def role_of(heading: str) -> Role:
    """Of a column with this heading."""
    words = set(words_of(heading))
    if words & _DICE and words & _SIDES and not words & _TOTALS:
        return Role.TOTAL if words >= {"1", "2"} else Role.DIE  # d1+d2 is the total
    for known, role in (
        (_COUNTS, Role.COUNT),
        (_OTHERS, Role.OTHER),
        (_TOTALS, Role.TOTAL),
        (_ROLLS, Role.ROLL),
    ):
        if words & known:
            return role
    return Role.NONE


def role_in_line(before: Sequence[str], after: str, *, several: bool) -> Role:
    """Of one value, or of several in a row, from the nearest word that says anything."""
    if not several and after in _UNITS | {"times"}:
        return Role.COUNT if after in ("times", "rolls") else Role.OTHER
    if not several and before[-1:] == ["rolls"] and before[-2:-1] in ([], ["total"], ["of"]):
        return Role.COUNT
    if not several and role_of(" ".join(before[-2:])) is Role.DIE:
        return Role.DIE
    if {"need", "must"} & set(before):
        return Role.OTHER
    for back, word in enumerate(reversed(before[-4:])):
        role = role_of(word)
        if role is Role.TOTAL and role_of(" ".join(before[-2:])) is Role.OTHER and not back:
            return Role.TOTAL if before[-2] in NUMBERED else Role.OTHER  # as in 'bet total'
        # 'Shooter 3' is a shooter's number, but 'Shooter Ann: 7' and 'Shooter: 6 8' are rolls.
        if role is not Role.NONE and not (word in NUMBERED and (back or several)):
            return role
    return Role.NONE
