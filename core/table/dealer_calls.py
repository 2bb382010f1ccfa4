"""Turn what a player says to the dealer into changes to the stakes. docs/table.md lists the calls."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from core.game.rules import POINTS
from core.table.bets import bets_of
from core.table.definition import Bet, share_of, spoken, title
from core.table.names import (
    BET_SETS,
    GROUPS,
    NICKNAMES,
    IllegalBet,
    every_bet,
    find_bet,
    plain_letters,
    plain_name,
)
from core.table.seat import Seat
from core.text.errors import InputError, did_you_mean, quoted
from core.text.formatting import DOLLAR, listed, money
from core.text.parsing import parse_count, parse_dollars

_LONGEST = 200  # characters
_FILLER = re.compile(r"\b(?:the|my|a|an|please|me|give|put down|dollars?|bucks?)\b")
_EVERYTHING = ("everything", "bets", "all bets", "all", "it all", "place bets", "numbers")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_AMOUNT = r"\$? ?(?P<amount>\d[\d,.]*k?)"
_GOES_ON = r"(?:and|except|but|not|off|down|for|to|by|working|are|back|as|\w+ units?)\b|(?:on|each)$"
EXAMPLES = "Try '66 inside', '5 yo', 'press the 6' or 'everything off'."


def _plain(text: str) -> str:
    """Return the text in lower case, without punctuation or filler words such as 'please'."""
    words = re.sub(r"(?<=[a-z])[-–]|[!?]|\.(?!\d)", " ", plain_letters(text))
    return " ".join(_FILLER.sub(" ", words).split())


def calls_in(text: object) -> list[str]:
    """Split what the player said into separate calls, each in lower case and without filler words."""
    if not isinstance(text, str) or len(text) > _LONGEST:
        raise InputError(f"A call is a text of at most {_LONGEST} characters. {EXAMPLES}")
    # In '5 yo, 1 aces' the comma starts a call; in 'the 5, 6 and 8' it does not.
    parts = re.split(rf";|\bthen\b|(?:,| and) (?=\$?\d+ (?!{_GOES_ON})[a-z])", _plain(text))
    if not (calls := [part.strip(" ,") for part in parts if part.strip(" ,")]):
        raise InputError(f"Say what to bet. {EXAMPLES}")
    return calls


def _not_understood(words: str) -> InputError:
    known = [
        *every_bet(),
        *NICKNAMES,
        *GROUPS,
        *BET_SETS,
        *_EVERYTHING,
        "press",
        "take down",
        "max odds",
        "same bet",
    ]
    return InputError(
        f"The dealer does not understand {quoted(words)}.{did_you_mean(words, known) or ' ' + EXAMPLES}"
    )


class Dealer:
    """A dealer carries out one call at a time at a seat. `winners` are the bets that the last roll paid."""

    def __init__(self, seat: Seat, winners: Collection[str] = ()) -> None:
        self._seat, self._winners = seat, winners

    def carry_out(self, call: str) -> None:
        """Carry out one call. If it is refused it may be partly made, so the caller puts the table back."""
        forms: tuple[tuple[str, Callable[..., None]], ...] = (
            (r"(?:take down|take off|remove) (?P<bets>.+)", self._take_down),
            (r"(?:take )?(?P<bets>.+) down", self._take_down),
            (
                r"(?:turn |call )?(?P<bets>.+?) (?:are |is |back )*(?P<how>off|on|working|as usual)",
                self._call,
            ),
            (r"press(?: (?P<bets>.+?))??(?: (?:by )?(?P<units>\w+) units?)?", self._press),
            (
                rf"(?:bet )?{_AMOUNT}(?P<more> more)?(?P<each> each)?(?: on)? (?P<bets>.+?)(?P<last> each)?",
                self._bet,
            ),
            (rf"(?:bet |make )?(?P<bets>.+?) (?:for|to) {_AMOUNT}(?P<each> each)?", self._bet),
        )
        if to := re.fullmatch(rf"press (?P<bets>.+?) (?:to|(?P<more>by)) {_AMOUNT}", call):
            return self._bet(**to.groupdict(), each="each")
        for form, action in forms:
            if match := re.fullmatch(form, call):
                return action(**match.groupdict())
        names = self._named(call)
        example = money(
            sum(self._least_units(names) * share_of(self._seat.definition(name)) for name in names)
        )
        raise InputError(f"Say how much, as in '{example} {spoken(call)}'.")

    def _named(self, words: str, *, held: bool = False) -> list[str]:
        """Return the bets that a phrase means. With `held`, a bare number is whichever bet stands there."""
        seat = self._seat
        phrase, *exception = re.split(r" (?:except|but not|but|not|without) ", words, maxsplit=1)
        if held and phrase in _EVERYTHING:
            names = [
                n
                for n in seat.view.stakes
                if phrase not in ("place bets", "numbers") or seat.definition(n).proper_units
            ]
        else:
            names = list(self._listed(phrase, held))
        if not exception:
            return names
        numbers = {
            seat.point if word == "point" else int(word) for word in re.findall(r"point|\d+", exception[0])
        }
        if not numbers or re.sub(r"point|\d+|and|or|[, ]", "", exception[0]):
            raise _not_understood(exception[0])
        return [name for name in names if seat.definition(name).number not in numbers - {None}]

    def _listed(self, phrase: str, held: bool) -> Iterator[str]:
        """Yield the name of each bet in a list such as 'hard 6 and 8', where a kind carries on to later
        numbers.
        """
        seat, kind = self._seat, ""
        for part in re.split(r", ?(?:and )?|(?<!\bc) and ", phrase):
            name = plain_name(re.sub(r"^odds on (.*?)( \d+)?$", r"\1 odds\2", part.removesuffix(" bet")))
            name = name.replace("3 way", "three way").replace("hard ways", "hardways").removeprefix("all ")
            numbered = re.fullmatch(r"(?:(\D+?) )?(\d+(?: \d+)*|inside|outside|across)", name)
            if name in BET_SETS:
                yield from BET_SETS[name]
            elif name == "odds":
                lines = [
                    bet.name for bet in bets_of(seat.rules).values() if bet.backs and seat.stake(bet.backs)
                ]
                yield from lines if held else lines[:1] or ["pass odds"]
            elif numbered and (name not in every_bet() or numbered[1]):
                kind = numbered[1] or kind
                for number in GROUPS.get(numbered[2]) or numbered[2].split():
                    standing = [
                        each for each in ("place", "buy", "lay") if f"{each} {number}" in seat.view.stakes
                    ]
                    yield self._bet_called(
                        f"{kind or (standing[0] if held and standing else 'place')} {number}"
                    )
            else:
                yield self._bet_called(name)

    def _bet_called(self, name: str) -> str:
        if name not in every_bet():
            raise _not_understood(name)
        return find_bet(name, self._seat.rules).name

    def _held(self, words: str, verb: str) -> list[str]:
        """Return the named bets that have a stake, or raise IllegalBet if there is none to act on."""
        names = self._named(words, held=True)
        if not (held := [name for name in names if self._seat.stake(name)]):
            what = f"no {listed(map(spoken, names), 'or')} bet" if names else "nothing"
            raise IllegalBet(f"There is {what} to {verb}.")
        return held

    def _make(self, name: str, cents: int) -> None:
        if reason := self._seat.refusal(name, cents):
            raise IllegalBet(f"{title(name)}, {money(cents)}: {reason}")
        self._seat.bet(name, cents)

    def _take_down(self, bets: str) -> None:
        names = self._held(bets, "take down")
        if bets in _EVERYTHING:
            names = [name for name in names if not self._seat.refusal(name, 0)] or names
        for name in reversed(names):
            self._make(name, 0)

    def _call(self, bets: str, how: str) -> None:
        seat, names = self._seat, self._held(bets, f"call {how}")
        if bets.split(" except ")[0] in _EVERYTHING:
            names = [name for name in names if seat.definition(name).can_be_called] or names
        for name in names:
            seat.call(name, {"off": False, "as usual": None}.get(how, True))

    def _press(self, bets: str | None, units: str | None) -> None:
        """Double the named bets, or raise them by some units. With no name, press the last roll's winners."""
        seat = self._seat
        if bets in (None, "it", *_EVERYTHING):
            names = [name for name in seat.view.stakes if seat.definition(name).stays_up]
            names = [name for name in names if name in self._winners and bets in (None, "it")] or names
            if not names:
                raise IllegalBet("There is no place, buy, lay or hardway bet to press.")
        else:
            names = self._held(bets or "", "press")
        count = units and (_COUNTS.get(units) or parse_count(units, "number of units", 1000))
        for name in names:
            more = count * dealers_unit(seat.definition(name)) if count else seat.stake(name)
            self._make(name, seat.stake(name) + int(more))

    def _least_units(self, names: Sequence[str]) -> int:
        """Return the fewest equal units that bring every one of these bets up to its minimum."""
        return max(-(-self._seat.minimum(name) // share_of(self._seat.definition(name))) for name in names)

    def _bet(
        self, amount: str, bets: str, each: str | None, more: str | None = None, last: str | None = None
    ) -> None:
        """Stake an amount on each of the bets, or split it among them in equal units. `more` adds to the
        stakes.
        """
        seat, cents = self._seat, parse_dollars(amount, "stake", 1)
        names = list(dict.fromkeys(self._named(bets, held=bool(more))))
        if not names:
            raise IllegalBet("That leaves no bet to make.")
        shares = [share_of(seat.definition(name)) for name in names]
        stakes = [cents] * len(names)
        if len(names) > 1 and not (each or last):
            units, least = cents // sum(shares), 1 if more else self._least_units(names)
            if cents % sum(shares) or units < least:
                near = [
                    money(n * sum(shares)) for n in dict.fromkeys((max(least, units), max(least, units + 1)))
                ]
                raise IllegalBet(
                    f"{money(cents)} does not split into proper stakes there. Try {listed(near, 'or')}."
                )
            stakes = [units * share for share in shares]
        # Those that come down go first, so that their money can pay for the rest.
        for name, stake in sorted(
            zip(names, stakes, strict=True), key=lambda pair: pair[1] > seat.stake(pair[0])
        ):
            self._make(name, stake + (seat.stake(name) if more else 0))


def dealers_unit(bet: Bet) -> int:
    """Return what 'one unit' adds, in cents: $5, or $6 on the 6 and 8, or $1 in the centre."""
    if bet.from_a_dollar and not bet.backs:
        return DOLLAR
    return -(-5 * DOLLAR // share_of(bet)) * share_of(bet)


def group_call(seat: Seat, group: str, chip: int) -> str:
    """Return a call such as '22 inside', with about this chip on each number and at least the minimum."""
    names = [f"place {number}" for number in GROUPS[group]]
    units = -(-max(chip, seat.minimum(names[0])) // (5 * DOLLAR))
    return f"{units * sum(share_of(seat.definition(name)) for name in names) // DOLLAR} {group}"


def completions(seat: Seat, typed: str) -> list[str]:
    """Return whole calls that begin as this text does."""
    standing = [name.replace("place ", "the ") for name in seat.view.stakes]
    if amount := re.match(r"\$?\d[\d,]* ", typed):
        bets = [spoken(name) for name, bet in bets_of(seat.rules).items() if not bet.starts_as]
        phrases = [*GROUPS, *(f"{group} except the point" for group in GROUPS), *bets, *NICKNAMES, *BET_SETS]
        phrases += ["each on the 6 and 8", *(f"on the {n}" for n in POINTS)]
        calls = [amount[0] + phrase for phrase in phrases]
    else:
        calls = [group_call(seat, group, 0) for group in GROUPS]
        calls += [
            f"{verb} {spoken(name)}" for verb in ("press", "take down") for name in (*standing, "everything")
        ]
        calls += [f"{spoken(name)} {how}" for name in ("everything", *standing) for how in ("off", "on")]
        calls += ["max odds", "same bet", "bets on", "bets off"]
    start = typed.lower().replace("'", "")
    return [call for call in calls if call.lower().replace("'", "").startswith(start) and call != typed][:30]
