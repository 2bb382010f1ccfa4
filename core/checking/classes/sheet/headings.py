"""What a heading says is under it.

A heading proves its column only if every word of it is on a closed list, so "Come-out wins" and "Total rolls"
prove nothing. A heading with other words is a hint, which only orders the answers to a question.
"""

import re
import unicodedata
from contextlib import suppress
from enum import Enum
from functools import lru_cache

from core.text.errors import InputError
from core.text.parsing import parse_count


class Role(Enum):
    """What a column holds. The values are the words of `--columns`."""

    NAME = "name"
    WINS = "wins"
    LOSSES = "losses"
    PERCENT = "percent"
    LOSS_PERCENT = "loss-percent"
    SCORE = "score"  # wins in some rows, and a percentage in others
    GAMES = "games"

    @property
    def words(self) -> str:
        """The role's name in a sentence."""
        longer = {
            "percent": "percentage won",
            "loss-percent": "percentage lost",
            "score": "wins or percentage",
        }
        return longer.get(self.value, self.value)


class Label(Enum):
    """What a column tells of a row besides its figures. The values are headings for a column with none."""

    NAME = "Name"
    EMAIL = "E-mail"
    ID = "ID"
    GROUP = "Section"
    TIME = "Time"


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WON = _set(
    "win wins won winning w victories successes gewonnen siege ganadas ganados victorias gagnees victoires"
)
_LOST = _set(
    "loss losses lost lose loses losing l verloren niederlagen perdidas perdidos derrotas perdues defaites"
)
_PERCENT = _set("% percent percentage pct rate share proportion fraction prozent porcentaje pourcentage")
_GAMES = _set("game games played play trials simulations n spiele partidas juegos parties jugadas jouees")
_HOUSE = _set("house casino dealer")
_PLAYER = _set("player shooter you")
_FILLERS = _set(
    "how many what number num count total of the a in out by for "
    "is was were did does do has have had get got "
    "your my it its s program programs code simulation simulate "
    "simulated observed run ran craps times all overall "
    "enter please report reported final de anzahl"
)
_LIKE_PERCENT = _PERCENT | _set("ratio probability prob chance p odds")
_LIKE_GAMES = _GAMES | _set("total plays rounds runs iterations hands size")
_FOREIGN = _set(
    "roll rolls point points pts score grade mark marks money dollars "
    "$ net balance bankroll bet amount seed id "
    "attempt correct incorrect feedback expected theoretical exact "
    "average mean longest streak seconds duration"
)

_ASKING = _set("what is your please enter the s of")
_LABELS = {
    Label.NAME: (
        r"((student|pupil|team) )?((first|last|full|given|family|middle|preferred|and) ?)*(sur"
        r"|fore)?names?( \d)?"
        r"( first| last| and)*"
        r"|name student|first|last|students?|pupils?|who|team|(vor|nach)name|nombre"
        r"|apellidos?|nom|prenom|eleve|alumno|schuler"
    ),
    Label.EMAIL: r"((student|school) )?e ?mail( address)?",
    Label.ID: (
        r"((student|pupil|sis|user|login|school|net|org defined) ?)*id( number| no)?|user ?name"
        r"|login|identifier"
        r"|(student|candidate|roll|registration|matriculation) (number|no)|matrikelnummer"
    ),
    Label.GROUP: r"section|class|period|group",
    Label.TIME: (
        r"time ?stamp|date|completed|completion time|(date |time )?submitted( at| on)?|submission (date|time)"
        r"|zeitstempel|marca temporal|horodateur"
    ),
}

_QUESTION_NUMBER = re.compile(r"^\s*(?:q(?:uestion)?\.? ?\d+[:.)]?|\d+[:.)])\s+", re.IGNORECASE)
_NUMBER = r"\d(?:[\d,.]|\s(?=\d{3}))*k?(?: million| thousand)?"
_STATED_GAMES = re.compile(rf"(?:out of|/) ?({_NUMBER})|({_NUMBER}) games", re.IGNORECASE)


def _words(heading: str) -> list[str]:
    """Return a heading's words in lower case, without accents or the number of its question."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _QUESTION_NUMBER.sub("", heading))
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = re.sub(r"\bno(\.| of\b)", "number ", text.casefold().replace("per cent", "percent"))
    return re.findall(r"[^\W\d_]+|\d+|[%$€£]", text)


def games_stated(text: str) -> int | None:
    """Return the games that a text states, as "Wins out of 10,000" does, if it states just one number."""
    stated = _STATED_GAMES.findall(text)
    if len(stated) == 1:
        with suppress(InputError):
            return parse_count("".join(stated[0]).rstrip(".,"))
    return None


def _role(words: set[str], *, is_percent: bool, is_games: bool) -> Role | None:
    won, lost = bool(words & _WON), bool(words & _LOST)
    if words & _HOUSE:
        if words & _PLAYER or won == lost:
            return None
        won, lost = lost, won
    if won and lost:
        return None
    if is_percent:
        return Role.LOSS_PERCENT if lost else Role.PERCENT
    if won or lost:
        return Role.WINS if won else Role.LOSSES
    return Role.GAMES if is_games else None


@lru_cache(1024)
def role_proved(heading: str) -> Role | None:
    """Return the figure that a heading names beyond doubt."""
    words = set(_words(_STATED_GAMES.sub("", heading) if games_stated(heading) else heading))
    if not words <= _WON | _LOST | _PERCENT | _GAMES | _HOUSE | _PLAYER | _FILLERS:
        return None
    if not words & (_WON | _LOST):
        if "game" in words and not words & {"count", "total"}:
            return None  # "Game number" counts rows
        if words & _PERCENT and words & _GAMES:
            return None  # "% of games" does not say which
    return _role(words, is_percent=bool(words & _PERCENT), is_games=bool(words & _GAMES))


@lru_cache(1024)
def role_hinted(heading: str) -> Role | None:
    """Return the figure that some of a heading's words suggest."""
    words = set(_words(heading))
    return _role(words, is_percent=bool(words & _LIKE_PERCENT), is_games=bool(words & _LIKE_GAMES))


def names_a_side(heading: str) -> bool:
    """Say whether a heading speaks of winning or losing, as a bare "Percent" does not."""
    return bool(set(_words(heading)) & (_WON | _LOST))


def speaks_of_losing(text: str) -> bool:
    """Say whether a text has a word for a loss, or for the house."""
    return bool(set(_words(text)) & (_LOST | _HOUSE))


@lru_cache(1024)
def is_foreign(heading: str) -> bool:
    """Say whether a heading speaks of something other than games, such as rolls, points or money."""
    return bool(set(_words(heading)) & _FOREIGN)


@lru_cache(1024)
def label_of(heading: str) -> Label | None:
    """Return what a heading says of who handed in, or when."""
    words = " ".join(word for word in _words(heading) if word not in _ASKING)
    return next((label for label, pattern in _LABELS.items() if re.fullmatch(pattern, words)), None)
