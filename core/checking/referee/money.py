"""Find a printout's bets and its balance, and check that the balance follows the results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from statistics import median
from typing import NamedTuple

from core.checking.referee.candidates import is_typed, mostly
from core.checking.referee.decision import Finding
from core.checking.referee.play import Played
from core.checking.referee.scores import GAMES, LOSSES, WINS, Score
from core.checking.referee.shapes import Slot
from core.checking.referee.words import BALANCE, CURRENCY, NET, OTHER_SIDE
from core.checking.rulings import Ruling
from core.game.game_rules import Event

_FEW = 3  # games, which are too few for a pattern
_SHORTEST_RUN = 8  # games, on average, where no banner shows that runs were joined
_MOST_SLOTS = 16  # that are tried as the balance
_ENDINGS = {
    Event.NATURAL: "won on the first roll",
    Event.CRAPS: "lost on the first roll",
    Event.POINT_MADE: "won with a point",
    Event.SEVEN_OUT: "lost with a point",
}


class Step(NamedTuple):
    """A balance before and after one game."""

    game: Played
    before: float
    after: float
    at: int

    @property
    def gain(self) -> float:
        """The change in the direction that the result calls for."""
        return round(self.after - self.before if self.game.won else self.before - self.after, 2)


def is_money(slot: Slot) -> bool:
    """Say whether a number has a currency beside it."""
    return bool(CURRENCY.search(slot.before[-2:]) or CURRENCY.match(slot.after.lstrip()))


def _is_called_balance(slot: Slot) -> bool:
    return bool(BALANCE.search(slot.before[-24:])) and not is_typed(slot)


def _starts_with_funds(steps: list[Step]) -> bool:
    """Say whether a number starts at many bets, and then never moves against the results."""
    gains = [step.gain for step in steps]
    return len(gains) > 2 * _FEW and min(gains) >= 0 and 0 < 2 * max(gains) < steps[0].before


class Money:
    """The balance and the bets. `slots` are the numbers that nothing else explains."""

    def __init__(self, score: Score, slots: list[Slot]) -> None:
        self._score = score
        self._play = score.play
        self._latest = score.play.rolls.latest
        slots = [slot for slot in slots if self._comes_once_a_game(slot)]
        self.totals = [slot for slot in slots if self._sums_the_bets(slot)]
        slots = [slot for slot in slots if slot not in self.totals]
        self.balance = self._balance_among(
            sorted((s for s in slots if not is_typed(s) or s.varies), key=lambda slot: -len(slot.values))[
                :_MOST_SLOTS
            ]
        )
        self.amounts = self._amounts(self.balance)
        self.steps = self._steps(self.balance)
        self.totals += [
            slot for slot in slots if slot not in self.balance and self._is_less_a_bet(slot, slots)
        ]
        slots = [slot for slot in slots if slot not in self.totals]
        self.bets = [slot for slot in slots if slot not in self.balance and self._is_bet(slot)]

    def _games_before(self, at: int) -> int:
        return self._score.counts[GAMES][self._latest[at]]

    def _comes_once_a_game(self, slot: Slot) -> bool:
        is_between = all(self._latest[at] in self._play.said or self._latest[at] < 0 for at in slot.shape.ats)
        return (
            is_between
            or is_money(slot)
            or is_typed(slot)
            or _is_called_balance(slot)
            or mostly((self._latest[at] in self._play.said for at in slot.shape.ats), 0.8)
        )

    def _amounts(self, slots: Sequence[Slot]) -> list[tuple[int, float]]:
        return sorted(pair for slot in slots for pair in zip(slot.shape.ats, slot.values, strict=True))

    def _is_new_run(self, earlier: int, at: int) -> bool:
        rolls = range(max(0, self._latest[earlier]), self._latest[at] + 1)
        return not self._play.rolls.run_ends.isdisjoint(rolls)

    def _steps(self, slots: Sequence[Slot]) -> list[Step]:
        """Return the games that have a balance on each side, within one run."""
        steps = []
        amounts = self._amounts(slots)
        for (earlier, before), (at, after) in pairwise(amounts):
            games = self._games_before(at)
            if games == self._games_before(earlier) + 1:
                step = Step(self._play.finished[games - 1], before, after, at)
                is_topped_up = before == 0 and step.gain <= 0 and after > 0
                if not self._is_new_run(earlier, at) and not is_topped_up:
                    steps.append(step)
        return steps

    def _balance_among(self, slots: list[Slot]) -> list[Slot]:
        """Return the slots that together move most like a balance, which may have several wordings."""

        def worth(group: list[Slot]) -> float:
            steps = self._steps(group)
            clashes = sum(
                a[1] != b[1] and self._games_before(a[0]) == self._games_before(b[0])
                for a, b in pairwise(self._amounts(group))
            )
            return sum(1 if step.gain > 0 else 0.1 if step.gain == 0 else -1 for step in steps) - clashes

        called = [slot for slot in slots if _is_called_balance(slot)]
        pairs = [list(pair) for pair in combinations(slots[:6], 2) if pair[0].shape is not pair[1].shape]
        group = max([*([slot] for slot in slots), *pairs, called], key=worth)
        for slot in slots:
            least_gain = 0 if slot in called or len(slot.values) <= 2 else 0.5
            if slot not in group and worth([*group, slot]) >= worth(group) + least_gain:
                group = [*group, slot]
        steps = self._steps(group)
        # A number that is seen across only a few of the games may follow them by luck.
        is_named = any(_is_called_balance(slot) or is_money(slot) for slot in group)
        is_borne_out = is_named or 2 * len(steps) >= len(self._play.finished) - 1
        if steps and is_borne_out and mostly((step.gain > 0 for step in steps), 0.8):
            return group
        return called or (group if _starts_with_funds(steps) else [])

    def _is_bet(self, slot: Slot) -> bool:
        """Say whether a number could be a free choice: it neither climbs nor follows the results."""
        if is_typed(slot) or self._is_the_stake(slot):
            return True
        values = slot.values
        is_bare = slot.shape.name == "#" or (
            slot.before.rstrip().endswith((":", ">", "$")) and not slot.after
        )
        is_steady = mostly((b >= a for a, b in pairwise(values)), 0.9) and len(set(values)) > _FEW
        steps = self._steps([slot])
        follows = any(
            len(own) > 2 * _FEW and mostly((step.gain > 0 for step in own), 0.95)
            for own in ([step for step in steps if step.game.won is won] for won in (True, False))
        )
        opens_a_game = self._latest[slot.shape.ats[0]] < 0
        return (is_money(slot) or (is_bare and opens_a_game)) and not is_steady and not follows

    def _stakes_by_game(self, slot: Slot) -> dict[Played, float]:
        """Return a slot's number for each game: the game to come if it is printed first, or else the last."""
        finished = self._play.finished
        is_first = (
            self._latest[slot.shape.ats[0]] < 0 or self._latest[slot.shape.ats[0]] not in self._play.said
        )
        is_first = is_first or (slot.shape not in self._play.verdicts and is_typed(slot) and not slot.after)
        numbers = ((self._games_before(at) - (not is_first), n) for at, n in self._amounts([slot]))
        return {finished[index]: abs(value) for index, value in numbers if 0 <= index < len(finished)}

    def _is_the_stake(self, slot: Slot) -> bool:
        stakes = self._stakes_by_game(slot)
        agree = [abs(step.gain) == stakes[step.game] for step in self.steps if step.game in stakes]
        return bool(agree) and mostly(agree, 0.8)

    def _is_less_a_bet(self, slot: Slot, others: list[Slot]) -> bool:
        """Say whether a number is the balance with the next bet taken from it."""
        balances = {self._games_before(at): amount for at, amount in self.amounts}
        left = {self._games_before(at): amount for at, amount in self._amounts([slot])}
        for bet in filter(is_typed, others[:_MOST_SLOTS]):
            bets = {self._games_before(at): amount for at, amount in self._amounts([bet])}
            games = balances.keys() & left.keys() & bets.keys()
            if bet is not slot and games and all(balances[n] - bets[n] == left[n] for n in games):
                return True
        return False

    def _sums_the_bets(self, slot: Slot) -> bool:
        """Say whether a number is the money won so far, or lost so far, counted from nothing."""
        if _is_called_balance(slot) or NET.search(slot.before):
            return False
        moves = [
            (self._latest[earlier], self._latest[at], after - before)
            for (earlier, before), (at, after) in pairwise(self._amounts([slot]))
            if not self._is_new_run(earlier, at)
        ]
        rises = [rise for _, _, rise in moves]
        if not any(rises) or min(rises) < 0 or slot.values[0] > max(rises):
            return False
        return any(
            all((rise > 0) == (counts[last] > counts[first]) for first, last, rise in moves)
            for counts in (self._score.counts[WINS], self._score.counts[LOSSES])
        )

    def stakes(self) -> list[dict[Played, float]]:
        """Return each printed bet by its game. Those of the verdicts are taken together."""
        said: dict[Played, float] = {}
        found = []
        for slot in self.bets:
            if slot.shape in self._play.verdicts:
                said |= self._stakes_by_game(slot)
            else:
                found.append(self._stakes_by_game(slot))
        return [*found, said]

    def findings(self) -> Iterator[Finding]:
        """Yield the first place where the balance does not follow a result."""
        steps = self._without_restarts()
        if bad := [step for step in steps if step.gain <= 0]:
            yield self._finding(steps, bad, "", is_certain=self._is_the_players(steps))
        elif bad := [step for step in steps if not self._is_by_the_bet(step)]:
            # A casino may pay more than the bet, but no rule takes more or less than the bet.
            stake = f"The bet was {self._bets_on(bad[0].game)[0]:,.10g}. "
            yield self._finding(steps, bad, stake, is_certain=not any(step.game.won for step in bad))
        elif not self._stakes:
            yield from self._uneven(steps)

    @cached_property
    def _stakes(self) -> list[dict[Played, float]]:
        """The printed bets that the balance often moves by."""
        found = []
        for stakes in self.stakes():
            agree = [abs(step.gain) == stakes[step.game] for step in self.steps if step.game in stakes]
            found += [stakes] if agree and mostly(agree, 0.3) else []
        return found

    def _bets_on(self, game: Played) -> list[float]:
        return [stakes[game] for stakes in self._stakes if game in stakes]

    def _is_by_the_bet(self, step: Step) -> bool:
        return not self._bets_on(step.game) or step.gain in self._bets_on(step.game)

    def _without_restarts(self) -> list[Step]:
        """Return the steps, but for a few that go back to about the first balance, as a new run does."""
        if not self.steps:
            return []
        usual = median(abs(step.gain) for step in self.steps)
        is_fixed = mostly((step.gain == usual for step in self.steps), 0.8)
        odd = [
            s
            for s in self.steps
            if s.gain <= 0 or not self._is_by_the_bet(s) or (is_fixed and s.gain != usual)
        ]
        reach = 2 * max([usual, *(stake for stakes in self._stakes for stake in stakes.values())])
        go_back = all(
            step.after != step.before and abs(step.after - self.amounts[0][1]) <= reach for step in odd
        )
        if go_back and len(odd) <= len(self.steps) // _SHORTEST_RUN:
            return [step for step in self.steps if step not in odd]
        return self.steps

    def _uneven(self, steps: list[Step]) -> Iterator[Finding]:
        """Yield a doubt if the bet seems fixed, but one kind of ending moves the balance by more."""
        sizes = defaultdict(set)
        for step in steps:
            sizes[self._score.event_of(step.game)].add(step.gain)
        if len(steps) > 2 * _FEW and all(len(own) == 1 for own in sizes.values()):
            least = min(step.gain for step in steps)
            if bad := [step for step in steps if step.gain != least]:
                yield self._finding(steps, bad, f"Other games move it by {least:,.10g}. ", is_certain=False)

    def _is_the_players(self, steps: list[Step]) -> bool:
        """Say whether the balance is surely the player's own money."""
        is_named = any(_is_called_balance(slot) or is_money(slot) for slot in self.balance)
        is_houses = any(OTHER_SIDE.search(s.before) for s in self.balance) and all(s.gain < 0 for s in steps)
        moves = any(step.gain for step in steps)
        return moves and not is_houses and (is_named or _starts_with_funds(steps))

    def _finding(self, steps: list[Step], bad: list[Step], more: str, *, is_certain: bool) -> Finding:
        """Tell of the first bad step. It is wrong only if all games that end some way have one."""
        step, wrong = bad[0], set(bad)
        piece = self._play.rolls.printout.pieces[step.at]
        moves = f"goes from {step.before:,.10g} to" if step.after != step.before else "stays at"
        result = "win" if step.game.won else "loss"
        words = f"On line {piece.line:,} the balance {moves} {step.after:,.10g} after a {result}. {more}"
        failing = {self._score.event_of(each.game) for each in bad}
        alike = [each in wrong for each in steps if self._score.event_of(each.game) in failing]
        if is_certain and len(bad) >= _FEW and mostly(alike, 0.9):
            which = " or ".join(name for event, name in _ENDINGS.items() if event in failing)
            pattern = f"It is wrong after {len(bad):,} of the {len(alike):,} games that are {which}."
            return Finding(Ruling.WRONG, words + pattern, piece.line, piece.shape.name)
        advice = "If that is meant, choose to ignore the line's numbers in the key."
        return Finding(Ruling.UNSURE, words + advice, piece.line, piece.shape.name)
