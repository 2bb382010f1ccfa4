"""Search for the rolls' places that make the most sense of a printout.

A key costs a little for each roll that it reads, more for each number like a roll that it cannot explain, and
most for each verdict that breaks the rules. From a first guess, the search changes one shape at a time while
the cost falls. The key of a wrong program is found too, since hiding its rolls costs more than its faults.
"""

import math
from typing import NamedTuple

from core.checking.referee.candidates import candidates, framing_shapes, is_fresh, kin_of, likeness_to_dice
from core.checking.referee.echoes import Echoes
from core.checking.referee.flags import Given
from core.checking.referee.key import NO_ROLL, Places
from core.checking.referee.play import Play, Rolls
from core.checking.referee.shapes import Printout, Shape, Slot
from core.checking.referee.verdicts import play_of, with_misplaced_verdicts, worded_play_of
from core.game.game_rules import GameRules

# What a key costs for each of these.
_ROLL = 0.3
_BAD_ROLL = 0.5  # that is impossible, or whose sum is wrong
_UNHEEDED = 0.5  # line that reads like a verdict, and is not taken for one
_UNREAD = 2.0  # number that could be a roll
_UNPROVED = 1.0  # if no point is made, and again if none is lost
_FAULT = 3.0

_OPENING = 600  # pieces, on which most of the key is found
_WORK_OF_A_SLOT = 10  # pieces, which take as long as looking for what one slot repeats
MOST_WORK = 100_000  # pieces played, in each of the search's two stages
MOST_SHAPES = 150  # that are tried, the commonest first
_STARTS = 3  # of the guesses, that are improved
_COMMON = 8  # shapes, whose kin are looked for
_KIN = 0.5  # the least likeness to dice of a number that is worded as a roll is
_FEWEST_KEYS = 2  # that are tried, however long the printout

Reading = dict[str, Places]  # by the names of the shapes that have a roll


class Found(NamedTuple):
    """The games by the best key."""

    play: Play
    cost: float
    is_clean: bool  # nothing breaks the rules, and no number like a roll is left unread
    rival: str | None  # if it breaks the rules, a shape that can be read another way so that it does not
    work: int  # pieces played


class _Search:
    """Tries keys on one printout, until its work is spent."""

    def __init__(
        self, printout: Printout, game: GameRules, given: Given, names: set[str], framing: set[str]
    ) -> None:
        """`names` are the shapes whose reading may change. Those of `framing` need no reading."""
        self._framing = framing
        self._printout, self._game = printout, game
        shapes = printout.shapes
        self.fixed = {shapes[name]: won for name, won in given.verdicts.items() if name in shapes}
        self._ways: dict[str, list[Places]] = {}
        self._likeness: dict[Slot, float] = {}
        for shape in sorted(shapes.values(), key=lambda shape: -len(shape.ats))[:MOST_SHAPES]:
            if shape.name in names and shape.name not in given.rolls and shape.slots:
                ways = [way for way in candidates(shape, game) if given.flags.allow(shape, way)]
                if shape.name in framing and len(shape.slots) > 2:  # a banner has no half of a roll
                    ways = [way for way in ways if len(way.faces) != 1]
                self._ways |= {shape.name: ways} if ways else {}
            if shape.name in self._ways and shape.name not in framing:
                self._likeness |= {slot: likeness_to_dice(slot, game) for slot in shape.slots}
        self._kin: dict[tuple[str, Places], list[Shape]] = {}
        self._find_kin([shapes[name] for name in names if name not in given.rolls and name not in framing])
        self._worded = [shape for shape in shapes.values() if shape.name not in framing]
        self._worded = [shape for shape in self._worded if shape.says is not None]
        self._tried: dict[frozenset[tuple[str, Places]], Found] = {}
        self.work = 0

    def _find_kin(self, free: list[Shape]) -> None:
        """Let each shape be read as the common shapes are that begin with the same words."""
        free.sort(key=lambda shape: shape.ats[0])
        for name in list(self._ways)[:_COMMON]:
            shape = self._printout.shapes[name]
            for way in self._ways[name][:3]:
                if all(self._likeness.get(shape.slots[place]) == 1 for place in way.all):
                    self._kin[name, way] = kin_of(shape, way, free)
        for (_, way), kin in self._kin.items():
            for shape in kin:
                ways = self._ways.setdefault(shape.name, [])
                ways += [way] if way not in ways else []
                for slot in (shape.slots[place] for place in way.all):
                    self._likeness[slot] = max(self._likeness.get(slot, 0), _KIN)

    def _with_kin(self, reading: Reading) -> Reading:
        """Return a reading in which the kin of each shape are read as it is. The commonest prevails."""
        kin = [(shape.name, way) for name, way in reading.items() for shape in self._kin.get((name, way), [])]
        return reading | dict(reversed(kin))

    def guesses(self) -> list[Reading]:
        """Return the readings to start from: the numbers that look new, several parts of them, and all."""
        shapes = self._printout.shapes
        ways = {name: ways for name, ways in self._ways.items() if name not in self._framing}
        likeliest = {name: own[0] for name, own in ways.items()}
        fresh = {name: way for name, way in likeliest.items() if is_fresh(self._printout, shapes[name], way)}
        totals = {name: way for name, own in ways.items() for way in reversed(own) if not way.faces}
        totals = {name: way for name, way in totals.items() if is_fresh(self._printout, shapes[name], way)}
        commonest = [dict(list(fresh.items())[:count]) for count in (1, 2, 3)]
        dice = {name: way for name, way in fresh.items() if way.faces}
        return [*map(self._with_kin, (fresh, dice, totals, *commonest)), fresh, likeliest]

    @property
    def _is_spent(self) -> bool:
        return self.work >= MOST_WORK and len(self._tried) >= _FEWEST_KEYS

    def tried(self, reading: Reading) -> Found:
        """Return the games by this reading, and its cost."""
        key = frozenset((name, places) for name, places in reading.items() if places != NO_ROLL)
        if key not in self._tried:
            shapes = self._printout.shapes
            rolls = Rolls(self._printout, {shapes[n]: at for n, at in key if n in shapes}, self._game)
            self._tried[key] = self._costed(play_of(rolls, self.fixed))
            self.work += len(self._printout.pieces) + _WORK_OF_A_SLOT * len(self._likeness)
        return self._tried[key]

    def _costed(self, play: Play) -> Found:
        rolls = play.rolls.all
        bad_sums = sum(1 for roll in rolls if roll.faces and sum(roll.faces) != roll.total)
        impossible = sum(not 2 <= roll.total <= 2 * self._game.sides for roll in rolls)
        flaws = _FAULT * play.fault_count + _BAD_ROLL * (bad_sums + impossible) + _UNREAD * self._unread(play)
        flaws += _UNPROVED * (2 - len(play.points_seen)) * bool(self._game.points)
        flaws += _UNHEEDED * sum(len(shape.ats) for shape in self._worded if shape not in play.verdicts)
        cost = flaws + _ROLL * len(rolls) if rolls else math.inf
        return Found(play, cost, bool(rolls) and not flaws, None, 0)

    def _unread(self, play: Play) -> float:
        """Count the numbers that could be rolls, and that are neither read as one nor repeat one."""
        echoes = Echoes(play)
        rolls = play.rolls
        unread = 0.0
        for slot, likeness in self._likeness.items():
            if likeness and slot.place not in rolls.places.get(slot.shape, NO_ROLL).all:
                misses = len(echoes.of(slot).misses)
                unread += likeness * min(len(slot.values), 2 * misses)
        return unread

    def improved(self, reading: Reading) -> Found:
        """Change one shape at a time, for as long as the cost falls."""
        best = self.tried(reading)
        is_better = True
        while is_better:
            is_better = False
            for name, ways in self._ways.items():
                for way in [NO_ROLL] if best.is_clean else [NO_ROLL, *ways]:
                    if self._is_spent:
                        return best
                    if (found := self.tried(reading | {name: way})).cost < best.cost - 1e-9:
                        best, reading, is_better = found, reading | {name: way}, True
        return best

    def best_from(self, known: Reading) -> Found:
        """Return the best key that starts from any of the guesses."""
        guesses: list[Reading] = []
        for guess in self.guesses():
            if not guesses or not (self._is_spent or self.tried(guesses[-1]).is_clean):
                self.tried(guess | known)
                guesses.append(guess | known)
        best = None
        for guess in sorted(guesses, key=lambda guess: self.tried(guess).cost)[:_STARTS]:
            found = self.improved(guess)
            best = found if best is None or found.cost < best.cost else best
            if best.is_clean or self._is_spent:
                break
        assert best is not None
        return best._replace(rival=self._rival_of(best.play), work=self.work)

    def _rival_of(self, play: Play) -> str | None:
        """Return a shape that another key, which keeps the rules in about as many games, reads otherwise."""
        for found in self._tried.values() if play.faulty else ():
            other = found.play
            if (
                not other.fault_count
                and len(other.points_seen) == 2
                and len(other.kept) >= 0.9 * len(play.finished)
            ):
                for shape in sorted(self._printout.shapes.values(), key=lambda shape: -len(shape.ats)):
                    if other.rolls.places.get(shape) != play.rolls.places.get(shape):
                        return shape.name
        return None


def search(printout: Printout, game: GameRules, given: Given) -> Found:
    """Return the games by the key that makes the most sense of a printout."""
    opening = printout if len(printout.pieces) <= _OPENING else printout.opening(_OPENING)
    framing = framing_shapes(printout, game)
    stage = _Search(opening, game, given, set(opening.shapes), framing)
    found = stage.best_from(given.rolls)
    if opening is not printout:
        # A shape that the opening shows only once or twice is not settled by it.
        sure = {name for name, shape in opening.shapes.items() if len(shape.ats) > 2}
        known = {
            shape.name: places for shape, places in found.play.rolls.places.items() if shape.name in sure
        }
        stage = _Search(printout, game, given, set(printout.shapes) - sure, framing)
        whole = stage.best_from(known | given.rolls)
        found = whole._replace(work=found.work + whole.work, rival=whole.rival)
    play = found.play
    if play.faulty:
        worded = worded_play_of(play.rolls, stage.fixed)
        if len(worded.kept) >= len(play.kept) or not {True, False} <= set(play.verdicts.values()):
            play = worded
        play = with_misplaced_verdicts(play, stage.fixed)
    return found._replace(play=play)
