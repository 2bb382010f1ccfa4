"""Keep the true score beside a printout, and find the numbers that count or average it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from core.checking.referee.play import Play, Played
from core.checking.referee.shapes import Slot, with_a_point
from core.game.game_rules import Event

ROLLS, GAMES, WINS, LOSSES = "rolls", "games", "wins", "losses"
ONE_KIND = "games of one kind"
_NET = "wins less losses"
_SHORTEST_RUN = 6  # games, on average, where no banner shows that runs were joined
_SHARES = {
    "the share won": (WINS, GAMES),
    "the share lost": (LOSSES, GAMES),
    "the rolls in an average game": (ROLLS, GAMES),
    "the wins for each loss": (WINS, LOSSES),
}


def rounds_to(true: float, written: str) -> bool:
    """Say whether a number is written as this, rounded or cut short."""
    written = with_a_point(written)
    places = min(len(written.partition(".")[2]), 5)
    step = 10.0**-places
    return -step / 2 - 1e-9 <= abs(true) - abs(float(written)) < step - 1e-9 and true * float(written) >= 0


def is_share(part: float, whole: float, written: str) -> bool:
    """Say whether a number is this share, as a fraction or a percentage."""
    if not whole:
        return not float(with_a_point(written))
    is_whole_number = "." not in with_a_point(written)
    is_fraction = rounds_to(part / whole, written) and not (is_whole_number and 0 < part < whole)
    return is_fraction or rounds_to(100 * part / whole, written)


class Count(NamedTuple):
    """What a slot comes nearest to counting, and the pieces where it does not."""

    name: str
    misses: list[int]


class Score:
    """The counts after each roll. Each list ends with a 0, for the pieces before the first roll."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self._latest = play.rolls.latest
        self.counts: dict[str, list[int]] = {
            GAMES: self._running(play.finished),
            ROLLS: [*range(1, len(play.rolls.all) + 1), 0],
            WINS: self._running([game for game in play.finished if game.won]),
            LOSSES: self._running([game for game in play.finished if not game.won]),
        }

    def _running(self, games: Sequence[Played]) -> list[int]:
        steps = [0] * len(self.play.rolls.all)
        for game in games:
            steps[game.last] = 1
        return [*accumulate(steps), 0]

    def event_of(self, game: Played) -> Event:
        """Return the way in which a game ended."""
        if game.first == game.last:
            return Event.NATURAL if game.won else Event.CRAPS
        return Event.POINT_MADE if game.won else Event.SEVEN_OUT

    @cached_property
    def _counters(self) -> list[tuple[str, list[int]]]:
        """Everything that only adds up, both as it stands after a roll and as it stood before."""
        counters = dict(self.counts)
        counters[_NET] = [w - n for w, n in zip(counters[WINS], counters[LOSSES], strict=True)]
        for event in (Event.NATURAL, Event.CRAPS, Event.POINT_MADE, Event.SEVEN_OUT):
            games = [game for game in self.play.finished if self.event_of(game) is event]
            counters[f"{ONE_KIND} ({event.value})"] = self._running(games)
        return [*counters.items(), *((name, [0, *after[:-2], 0]) for name, after in counters.items())]

    @cached_property
    def _in_game(self) -> list[tuple[str, list[int]]]:
        """Counts that start again with each game, or each streak."""
        rolled = [index - game.first + 1 for index, game in enumerate(self.play.game_of)]
        to_come = [0 if index in self.play.said else count for index, count in enumerate(rolled)]
        found = [("the rolls of this game", [*rolled, 0]), ("the rolls of this game", [*to_come, 0])]
        lengths = [game.last - game.first + 1 for game in self.play.game_of]
        found.append(("the rolls of this game", [*lengths[1:], 0, lengths[0]]))  # told before they are listed
        streaks: dict[bool | None, list[int]] = {True: [], False: []}
        for won, counts in streaks.items():
            streak = 0
            for game in self.play.games:
                counts += [streak] * (game.last - game.first)
                streak = streak + 1 if game.won is won else 0
                counts.append(streak)
        either = list(map(max, streaks[True], streaks[False]))
        return found + [("a streak", [*counts, 0]) for counts in (*streaks.values(), either)]

    def count_in(self, slot: Slot) -> Count:
        """Return what a slot comes nearest to counting."""
        best = Count("", slot.shape.ats)
        for count in self._ways(slot):
            if len(count.misses) < len(best.misses):
                best = count
            if not best.misses:
                break
        return best

    def _ways(self, slot: Slot) -> Iterator[Count]:
        ats = slot.shape.ats
        indices = [self._latest[at] for at in ats]
        for name, counts in self._counters:
            yield Count(
                f"a count of {name}", self._missteps(slot, [counts[index] for index in indices], name)
            )
        for name, counts in self._in_game:
            for start in (0, 1, -1):
                rows = zip(ats, slot.values, indices, strict=True)
                yield Count(name, [at for at, value, index in rows if value != counts[index] + start])
        yield Count("a count of these lines", self._missteps(slot, range(len(ats)), GAMES))
        for name, (part, whole) in _SHARES.items():
            yield Count(name, self._wrong_shares(slot, self.counts[part], self.counts[whole]))

    def _missteps(self, slot: Slot, counts: Sequence[int], name: str) -> list[int]:
        """Return the pieces where a number does not move as a count does. A new run starts it again."""
        is_numbering = name in (GAMES, ROLLS) and slot.varies  # which may start from anything
        start = slot.values[0] - counts[0] if is_numbering and len(counts) > 2 else 0
        if is_numbering and slot.values[0] - counts[0] == 1:
            start = 1
        offset, before = start, 0
        misses: list[int] = []
        restarts: list[int] = []
        for at, value, count in zip(slot.shape.ats, slot.values, counts, strict=True):
            if value != count + offset:
                could_be_new = abs(value - start) <= abs(count - before) or (name == _NET and abs(value) <= 1)
                (restarts if could_be_new and at != slot.shape.ats[0] else misses).append(at)
                offset = value - count
            before = count
        most_runs = max(len(self.play.rolls.run_ends), len(self.play.finished) // _SHORTEST_RUN)
        return misses if len(restarts) <= most_runs else sorted(misses + restarts)

    def _wrong_shares(self, slot: Slot, parts: list[int], wholes: list[int]) -> list[int]:
        misses = []
        start = before = -1  # the last roll of an earlier run
        for at in slot.shape.ats:
            index = self._latest[at]
            written = self.play.rolls.printout.pieces[at].written[slot.place]
            for since in (start, before):
                if is_share(parts[index] - parts[since], wholes[index] - wholes[since], written):
                    start = since
                    break
            else:
                misses.append(at)
            before = index
        return misses
