"""What a column's heading suggests. The contents have the last word."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Hint(Enum):
    DIE = auto()
    TOTAL = auto()
    ROLL = auto()  # the roll itself, or just as often its number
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
    "roll rolls rolled throw throws toss result results outcome value score wurf ergebnis augen lancer jet "
    "resultat tirada lanzamiento resultado lancio tiro risultato worp бросок"
)
_OTHERS = _words(
    "# no nr n num index id count shooter player hand point game round session table bet bets stake wager "
    "bankroll net win won loss profit payout time date day hour note notes comment units chips running "
    "cumulative since spieler werfer punkt einsatz tisch joueur tireur mise jugador tirador punto "
    "apuesta mesa"
)
FOOTERS = _TOTALS | _words("average avg mean count min max median mittelwert moyenne promedio media")


@lru_cache(1024)
def words_of(heading: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", heading[:80]) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+|\d+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", plain).lower())


def hint_of(heading: str) -> Hint:
    words = set(words_of(heading))
    if words & _DICE and words & _SIDES and not words & _TOTALS:
        return Hint.TOTAL if words >= {"1", "2"} else Hint.DIE  # d1+d2 is the total
    if words & _OTHERS:
        return Hint.OTHER
    if words & _TOTALS:
        return Hint.TOTAL
    return Hint.ROLL if words & _ROLLS else Hint.NONE
