"""Find the bets that a phrase of a call means at one player's seat."""

from collections.abc import Callable, Collection

from core.table.bets import ONE_ROLL_TOTALS
from core.table.calls.call import Question
from core.table.calls.phrases import ODDS_ON, Crowd, OnNumber, Phrase, Target
from core.table.calls.words import number_of
from core.table.definition import spoken
from core.table.names import GROUPS, IllegalBet, find_bet
from core.table.seat import Seat
from core.text.formatting import listed

_STAND_ON_A_NUMBER = ("place", "buy", "lay", "place to lose")


class Targets:
    """The finder of bets for one call. `winners` are the bets that the last roll paid.

    `standing` is true if the call acts on bets that are there, as a press does, and false if it makes bets.
    `side` is the 'take' or 'lay' that was said of odds.
    """

    def __init__(self, seat: Seat, winners: Collection[str], *, standing: bool, side: str = "") -> None:
        self._seat = seat
        self._winners = winners
        self._standing = standing
        self._side = side

    def named(self, phrase: Phrase) -> list[str]:
        """Return the names of the bets that the phrase means, each once."""
        names = [name for target in phrase.targets for name in self._names(target)]
        for target in phrase.excepted:
            left_out = self._left_out(target, names)
            names = [name for name in names if name not in left_out]
        twice = [name for name in dict.fromkeys(names) if names.count(name) > 1]
        if twice and not self._standing:
            raise IllegalBet(f"That names {listed(map(spoken, twice))} twice.")
        return list(dict.fromkeys(names))

    def those_that(self, qualify: Callable[[str], object], phrase: Phrase, refusal: str) -> list[str]:
        """Return the bets of a phrase that qualify for a verb, such as those that stand.

        Every verb chooses its bets here, so that none that is named is passed over: a single bet must
        qualify, and so must some part of a group. In the `refusal`, {bets} stands for those that do not.
        """
        names = self.named(phrase)
        for target in phrase.targets:
            own = self._names(target)
            meant = [name for name in own if name in names]
            if not meant and not isinstance(target, Crowd):
                raise IllegalBet(f"That both names and leaves out {listed(map(spoken, own))}.")
            if not any(map(qualify, meant)):
                bets = "such" if isinstance(target, Crowd) else listed(map(spoken, meant), "or")
                raise IllegalBet(refusal.format(bets=bets))
        return list(filter(qualify, names))

    def numbers(self, word: str) -> tuple[int, ...]:
        """Return the numbers that a word stands for. On a come-out, 'point' stands for none."""
        number = self._seat.point if word == "point" else number_of(word)
        return (number,) if number else GROUPS.get(word, ())

    def _left_out(self, target: Target, names: list[str]) -> list[str]:
        """Return the bets that an exception spares. A bare number spares every bet on it."""
        there = [*names, *self._seat.view.stakes]
        if isinstance(target, OnNumber) and not target.kind:
            numbers = self.numbers(target.word)
            spared = [name for name in there if self._seat.definition(name).number in numbers]
            spared += [ONE_ROLL_TOTALS[number] for number in numbers if number in ONE_ROLL_TOTALS]
            if target.word == "point":
                return spared  # said by habit, wherever the point is
            what = f"bet on the {target.word}"
        else:
            spared = self._names(target)
            what = f"{listed(map(spoken, spared), 'or')} bet"
        if set(spared).isdisjoint(there):
            raise IllegalBet(f"There is no {what} to leave out.")
        return spared

    def _names(self, target: Target) -> list[str]:
        if isinstance(target, Crowd):
            return self._crowd(target)
        if not isinstance(target, OnNumber):
            return [find_bet(name, self._seat.rules).name for name in target]
        if not (numbers := self.numbers(target.word)):
            raise IllegalBet("There is no point yet.")
        return [self._on_number(target, number) for number in numbers]

    def _crowd(self, crowd: Crowd) -> list[str]:
        seat = self._seat
        held = list(seat.view.stakes)
        odds = self._open_odds()
        line_odds = [name for name in odds if seat.definition(name).follows_point]
        if crowd is Crowd.ODDS and self._standing:
            return odds or ["pass odds"]
        if crowd is Crowd.ODDS:
            on_numbers = [name for name in odds if name not in line_odds]
            meant = (line_odds if seat.point else on_numbers) or on_numbers
            return [_only(meant, "odds") or "pass odds"]
        if crowd is Crowd.LINE_ODDS:
            return [_only(line_odds, "bet behind the line") or "pass odds"]
        if crowd is Crowd.ALL and not self._standing:
            return [find_bet("all", seat.rules).name]
        if not self._standing:
            raise IllegalBet("Say which bets to make, as in '66 inside' or '18 each on the 6 and 8'.")
        if crowd is Crowd.MYSELF:
            return [name for name in held if name not in line_odds]
        if crowd is Crowd.NUMBERS:
            return [name for name in held if seat.definition(name).proper_units]
        if crowd is Crowd.WINNERS:
            return list(self._winners)
        return held

    def _open_odds(self) -> list[str]:
        """Return the odds bets whose flat bets are on the table, on the side that the call names."""
        seat = self._seat
        odds = [bet for bet in seat.tables.compiled.bets if bet.backs and seat.stake(bet.backs)]
        laid = [bet.name for bet in odds if bet.lays]
        if self._side == "lay":
            if not laid:
                raise IllegalBet("Odds are laid behind a don't pass or don't come bet, and you have none.")
            return laid
        if self._side == "take":
            return [bet.name for bet in odds if not bet.lays] or laid
        return [bet.name for bet in odds]

    def odds_on(self, number: int) -> str:
        """Return the odds behind the one flat bet that has this number."""
        odds = []
        for name in self._open_odds():
            bet = self._seat.definition(name)
            if number == (self._seat.point if bet.follows_point else bet.number):
                odds.append(name)
        if not odds:
            raise IllegalBet(f"You have no line, come or put bet on the {number} for odds to go behind.")
        return _only(odds, f"bet on the {number}")

    def _on_number(self, target: OnNumber, number: int) -> str:
        if target.kind == ODDS_ON:
            return self.odds_on(number)
        if target.kind:
            return self.of_kind(target.kind, number)
        seat = self._seat
        held = seat.view.stakes
        there = [name for kind in _STAND_ON_A_NUMBER if (name := f"{kind} {number}") in held]
        place = f"place {number}"
        if target.word in GROUPS and (place in there or not self._standing):
            return place
        if one_roll := ONE_ROLL_TOTALS.get(number):
            # At a crapless table the spelt word is still the name of the one-roll bet.
            if not seat.rules.crapless or (target.word == one_roll and not self._standing):
                return one_roll
            if self._standing and one_roll in held:
                there.append(one_roll)
        return _only(there, f"bet on the {number}") or self.of_kind("place", number)

    def of_kind(self, kind: str, number: int) -> str:
        """Return the name of the bet of this kind on this number, or say which numbers the kind takes."""
        numbers = [bet.number for bet in self._seat.tables.compiled.bets if bet.kind == kind and bet.number]
        if numbers and number not in numbers:
            raise IllegalBet(f"A {spoken(kind)} bet goes on {listed(numbers, 'or')}, not on {number}.")
        return find_bet(f"{kind} {number}", self._seat.rules).name


def _only(names: list[str], what: str) -> str:
    """Return the one bet among these, or no text if there is none. If there are several, ask which."""
    if len(names) > 1:
        raise Question(f"Which {what} do you mean: {listed(map(spoken, names), 'or')}?")
    return names[0] if names else ""
