"""Carry out a call that `call_grammar` has read. docs/calls.md lists the calls. Money is in cents."""

from collections.abc import Callable, Mapping

from core.stats.arithmetic import rounded_up
from core.table import pressing
from core.table.bets import true_odds
from core.table.calls.call import MOST_ODDS, ODDS_MULTIPLES, Call, Question, Verb
from core.table.calls.doubts import beyond_doubt
from core.table.calls.grammar import examples
from core.table.calls.phrases import Crowd, OnNumber, Phrase
from core.table.calls.stakes import least_stake, least_total, shared
from core.table.calls.targets import Targets
from core.table.calls.words import number_of
from core.table.definition import proper_step, share_of, spoken, title
from core.table.names import GROUPS, IllegalBet
from core.table.record import BetResult
from core.table.seat import Seat
from core.text.errors import InputError
from core.text.formatting import DOLLAR, listed, money

_NOTHING_TO_BACK = "Odds go behind a line, come or put bet that has its number."
_EVERYTHING = Phrase((Crowd.EVERYTHING,))
_WINNERS = Phrase((Crowd.WINNERS,))
_WORKING = {Verb.OFF: False, Verb.ON: True, Verb.AS_USUAL: None}
_PAID_PRESSES: dict[Verb, Callable[[int, int, int], int]] = {
    Verb.POWER_PRESS: pressing.power_press,
    Verb.HALF_PRESS: pressing.half_press,
    Verb.PARLAY: pressing.parlay,
}


class Dealer:
    """A dealer carries out one call at a seat. `wins` holds what the last roll paid, by bet."""

    def __init__(self, seat: Seat, wins: Mapping[str, BetResult], call: Call) -> None:
        self._seat = seat
        self._wins = wins
        self._new = Targets(seat, wins, standing=False, side=call.side)
        self._standing = Targets(seat, wins, standing=True, side=call.side)
        self._call = beyond_doubt(call, seat, self._standing)

    def carry_out(self) -> None:
        """Carry out the call. If it is refused it may be partly made, so the caller puts the table back."""
        actions: dict[Verb, Callable[[Call], None]] = {
            Verb.BET: self._bet,
            Verb.ADD: self._add,
            Verb.PRESS: self._press,
            Verb.REGRESS: self._regress,
            Verb.REGRESS_TO: self._regress_to,
            Verb.MOVE: self._move,
            Verb.TAKE_DOWN: self._take_down,
            Verb.ODDS: self._take_odds,
            **dict.fromkeys((Verb.TAKE_TO, Verb.UP_TO, Verb.DOWN_TO), self._take_to),
            **dict.fromkeys(_PAID_PRESSES, self._press_with_payout),
            **dict.fromkeys(_WORKING, self._turn),
        }
        actions[self._call.verb](self._call)

    def _make(self, stakes: Mapping[str, int]) -> None:
        """Make these stakes. Those that fall go first, so that their money can pay for the rest."""
        seat = self._seat
        for name in sorted(stakes, key=lambda name: stakes[name] > seat.stake(name)):
            if reason := seat.refusal(name, stakes[name]):
                raise IllegalBet(f"{title(name)}, {money(stakes[name])}: {reason}")
            seat.bet(name, stakes[name])

    def _held(self, phrase: Phrase, verb: str) -> list[str]:
        """Return the named bets that have a stake, or raise IllegalBet if one that is named has none."""
        return self._standing.those_that(self._seat.stake, phrase, f"There is no {{bets}} bet to {verb}.")

    def _to_press(self, phrase: Phrase | None) -> list[str]:
        """Return the bets to press. With none named, they are the last roll's winners, or else all."""
        if phrase and not phrase.is_crowd:
            return self._held(phrase, "press")
        if names := self._staying_up(phrase or _WINNERS):
            return names
        names = self._staying_up(_EVERYTHING) if phrase in (None, _WINNERS) else []
        if not names:
            raise IllegalBet("There is no place, buy, lay or hardway bet to press.")
        if phrase and len(names) > 1:
            raise Question("The last roll paid no bet that is still up. Which bet is 'it'?")
        return names

    def _staying_up(self, phrase: Phrase) -> list[str]:
        seat = self._seat
        return [n for n in self._standing.named(phrase) if seat.stake(n) and seat.definition(n).stays_up]

    def _to_regress(self, phrase: Phrase | None) -> list[str]:
        """Return the bets to regress. With none named, they are the place and buy bets."""
        if phrase and not phrase.is_crowd:
            return self._held(phrase, "regress")
        bets = map(self._seat.definition, self._held(phrase or _EVERYTHING, "regress"))
        if not (names := [bet.name for bet in bets if bet.kind in ("place", "buy")]):
            raise IllegalBet("There is no place or buy bet to regress.")
        return names

    def _to_change(self, phrase: Phrase) -> list[str]:
        """Return the bets whose stakes a call changes, whether or not they stand."""
        if phrase.is_crowd:
            return self._to_press(phrase)
        if phrase.targets == (Crowd.ODDS,):
            return self._new.named(phrase)  # one bet, as in '30 odds'
        return self._standing.named(phrase)

    def _bet(self, call: Call) -> None:
        assert call.bets
        names = self._new.named(call.bets)
        if names and not (call.amount or call.units):
            example = f"{money(least_total(self._seat, names))} {_said(call.bets, names)}"
            raise InputError(f"Say how much, as in '{example}'.")
        self._make(shared(self._seat, call, names))

    def _raise_by(self, more: Mapping[str, int]) -> None:
        self._make({name: self._seat.stake(name) + cents for name, cents in more.items()})

    def _add(self, call: Call) -> None:
        assert call.bets
        self._raise_by(shared(self._seat, call, self._to_change(call.bets)))

    def _press(self, call: Call) -> None:
        """Raise bets by an amount or by units, or else double them."""
        names = self._to_press(call.bets)
        if call.amount or call.units:
            self._raise_by(shared(self._seat, call, names))
        else:
            self._raise_by({name: self._seat.stake(name) for name in names})

    def _take_to(self, call: Call) -> None:
        """Make stakes an amount, unless that goes against the call's 'press', 'up' or 'down'."""
        assert call.bets
        if call.verb is not Verb.TAKE_TO and not isinstance(call.bets.targets[0], Crowd):
            self._held(call.bets, "change")
        stakes = self._stakes_taken_to(call, call.bets)
        self._check_direction(call, stakes)
        self._make(stakes)

    def _stakes_taken_to(self, call: Call, phrase: Phrase) -> dict[str, int]:
        """Return the new stakes. A group's total goes on those of its bets that stand, or on all of them."""
        seat = self._seat
        names = self._to_change(phrase)
        held = [name for name in names if seat.stake(name)]
        if not (held and phrase.is_one_group):
            return shared(seat, call, names)
        try:
            stakes = shared(seat, call, held)
        except IllegalBet:
            return shared(seat, call, names)
        if call.stated_sharing == "total" and _also_fits(seat, call, names, stakes):
            raise Question("On the bets that stand, or on the whole group? Name the numbers, with 'total'.")
        return stakes

    def _check_direction(self, call: Call, stakes: Mapping[str, int]) -> None:
        """Refuse a press that would lower the stakes, and a regression that would raise them."""
        standing = sum(map(self._seat.stake, stakes))
        rise = sum(stakes.values()) - standing
        if rise < 0 and call.verb is Verb.UP_TO:
            raise IllegalBet(f"You have {money(standing)} there, so that is a regression, not a press.")
        if rise > 0 and call.verb in (Verb.DOWN_TO, Verb.REGRESS_TO):
            raise IllegalBet(f"You have {money(standing)} there, so that is a press, not a regression.")

    def _regress(self, call: Call) -> None:
        less = shared(self._seat, call, self._to_regress(call.bets))
        for name, cents in less.items():
            if cents > self._seat.stake(name):
                raise IllegalBet(f"{title(name)} has only {money(self._seat.stake(name))} on it.")
        self._make({name: self._seat.stake(name) - cents for name, cents in less.items()})

    def _regress_to(self, call: Call) -> None:
        seat = self._seat
        names = self._to_regress(call.bets)
        if call.minimum:
            self._make({name: min(seat.stake(name), least_stake(seat, name)) for name in names})
            return
        stakes = shared(seat, call, names)
        self._check_direction(call, stakes)
        for name in names:
            if call.stated_sharing == "each" and stakes[name] > seat.stake(name):
                raise IllegalBet(f"{title(name)} has only {money(seat.stake(name))} on it.")
        self._make(stakes)

    def _press_with_payout(self, call: Call) -> None:
        """Press winners with what the last roll paid them. Saying it twice spends the payout only once."""
        seat = self._seat
        phrase = call.bets or _WINNERS
        where = "" if phrase.is_crowd else " on {bets}"
        refusal = f"The last roll paid nothing{where}, so there is no payout to press with."
        paid = self._standing.those_that(self._wins.get, phrase, refusal)
        if phrase.is_crowd:
            paid = [name for name in paid if seat.definition(name).stays_up] or paid
        for name in paid:
            win = self._wins[name]
            cents = _PAID_PRESSES[call.verb](win.stake_cents, win.gain_cents, share_of(seat.definition(name)))
            if seat.stake(name) > max(cents, win.stake_cents):
                raise IllegalBet(f"{title(name)} is already pressed to {money(seat.stake(name))}.")
            self._make({name: max(cents, win.stake_cents)})

    def _move(self, call: Call) -> None:
        """Move one bet to another number, where it joins any stake and is rounded up to a proper one."""
        assert call.bets
        assert call.destination
        seat = self._seat
        sources = self._standing.named(call.bets)
        target = call.destination.targets[0]
        numbers = self._new.numbers(target.word) if isinstance(target, OnNumber) else ()
        if len(sources) != 1 or len(numbers) != 1 or call.destination != Phrase((target,)):
            raise InputError(f"Move one bet to one number. {examples(('move',))}")
        assert isinstance(target, OnNumber)
        source = seat.definition(self._held(call.bets, "move")[0])
        if not source.stays_up:
            raise IllegalBet(f"{title(source.name)} cannot be moved. Place, buy, lay and hardway bets can.")
        name = self._new.of_kind(target.kind or source.kind, numbers[0])
        if name == source.name:
            raise IllegalBet(f"That bet is already on the {source.number}.")
        joins = seat.stake(name)
        called = seat.called(source.name)
        cents = rounded_up(seat.stake(source.name) + joins, share_of(seat.definition(name)))
        self._make({source.name: 0, name: cents})
        if called is not None and not joins:
            seat.call(name, called)

    def _take_down(self, call: Call) -> None:
        seat = self._seat
        phrase = call.bets or _EVERYTHING
        names = self._held(phrase, "take down")
        if phrase.is_crowd:
            # Odds that are to stay need their flat bet.
            needed = [seat.definition(name).backs for name in seat.view.stakes if name not in names]
            if not (names := [name for name in names if name not in needed]):
                raise IllegalBet("Nothing can come down without its odds. Say 'take down everything'.")
            names = [name for name in names if not seat.refusal(name, 0)] or names
        self._make(dict.fromkeys(reversed(names), 0))

    def _turn(self, call: Call) -> None:
        seat = self._seat
        phrase = call.bets or _EVERYTHING
        names = self._held(phrase, f"call {call.verb.name.lower().replace('_', ' ')}")
        if phrase.is_crowd:
            names = [name for name in names if seat.definition(name).can_be_called] or names
        for name in names:
            seat.call(name, _WORKING[call.verb])

    def _take_odds(self, call: Call) -> None:
        """Put a multiple of the flat bet behind it, or the most allowed. Laid odds are laid to win it."""
        seat = self._seat
        for name in self._odds_named(call.bets):
            bet = seat.definition(name)
            number = seat.point if bet.follows_point else bet.number
            if not (bet.backs and seat.stake(bet.backs) and isinstance(number, int)):
                raise IllegalBet(_NOTHING_TO_BACK)
            if call.side == "lay" and not bet.lays:
                raise IllegalBet(f"{title(name)} are taken, not laid.")
            if call.times in MOST_ODDS:
                self._make({name: max(seat.stake(name), seat.max_odds(name))})
                continue
            cents = seat.stake(bet.backs) * (ODDS_MULTIPLES.get(call.times) or number_of(call.times) or 0)
            if bet.lays:
                cents = int(cents * true_odds(number))
            step = proper_step(bet, seat.point, seat.rules.rounding)
            self._make({name: cents // step * step or step})

    def _odds_named(self, phrase: Phrase | None) -> list[str]:
        """Return the odds behind the named flat bets, or behind all that have a number if none is named."""
        if not phrase:
            names = self._standing.named(Phrase((Crowd.ODDS,)))
            has_number = [n for n in names if self._seat.point or not self._seat.definition(n).follows_point]
            return has_number or names
        behind = {bet.backs: bet.name for bet in self._seat.tables.compiled.bets if bet.backs}
        names = []
        for target in phrase.targets:
            if isinstance(target, OnNumber) and not target.kind:
                names += map(self._standing.odds_on, self._standing.numbers(target.word))
            else:
                names += [behind.get(flat, flat) for flat in self._standing.named(Phrase((target,)))]
        if phrase.excepted or not names:
            raise InputError(f"Name the bets that are to have the odds. {examples(('odds',))}")
        return names


def take_all_odds(seat: Seat) -> None:
    """Put max odds behind every bet that can take them, or raise IllegalBet if none can be raised."""
    names = [bet.name for bet in seat.tables.compiled.bets if bet.backs and seat.stake(bet.backs)]
    if not names:
        raise IllegalBet(_NOTHING_TO_BACK)
    before = seat.view.stakes
    for name in names:
        seat.bet(name, max(seat.stake(name), seat.max_odds(name)))
    if seat.view.stakes == before:
        reason = seat.refusal(names[0], seat.stake(names[0]) + DOLLAR)
        raise IllegalBet(reason or "No larger odds that you can bet here would be paid in full.")


def _also_fits(seat: Seat, call: Call, names: list[str], stakes: Mapping[str, int]) -> bool:
    """Say whether the call's total could go on these bets too, and so give other stakes."""
    try:
        return shared(seat, call, names) != stakes
    except IllegalBet:
        return False


def _said(phrase: Phrase, names: list[str]) -> str:
    """Return words for the bets of a phrase, to show in an example."""
    for group in GROUPS:
        if phrase == Phrase((OnNumber(group),)):
            return group
    bets = listed(map(spoken, names))
    return f"total on {bets}" if len(names) > 1 else bets
