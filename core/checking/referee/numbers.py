"""Account for every number that is not a roll."""

from collections.abc import Iterator
from itertools import pairwise

from core.checking.referee.candidates import could_be_total, is_typed, kin_of, likeness_to_dice
from core.checking.referee.closing import check_summaries
from core.checking.referee.decision import Finding
from core.checking.referee.echoes import EARLIER_ROLL, POINT, Echoes
from core.checking.referee.key import NO_ROLL
from core.checking.referee.money import Money, is_money
from core.checking.referee.play import Play
from core.checking.referee.scores import LOSSES, ONE_KIND, WINS, Score
from core.checking.referee.shapes import Shape, Slot
from core.checking.referee.words import BALANCE, NO_FIGURE, PART, PLAYER, word_for
from core.checking.rulings import Ruling

_MOST_SLOTS = 200  # that vary. A printout with more is not from a few print statements.
_FEW = 3  # lines, which are too few for a pattern
_SETTLE = "Say in the key whether it is a roll, or choose to ignore the line's numbers."


class Accounts:
    """What each number is, and what is wrong or in doubt among them."""

    def __init__(self, play: Play, ignored: set[str]) -> None:
        self._play, self._rolls = play, play.rolls
        self._score, self._echoes = Score(play), Echoes(play)
        self.names: dict[Slot, str] = {}
        self.findings: list[Finding] = []
        self.may_be_rolls: list[Finding] = []  # the doubts that also undo an accusation
        self._labels: set[float] = set()
        self._fixed_bets: list[Slot] = []
        self._closing: list[Slot] = []
        self._worded_as_rolls = self._kin_of_rolls()
        slots = [
            slot
            for shape in self._rolls.printout.shapes.values()
            for slot in shape.slots
            if shape.name not in ignored and slot.place not in self._rolls.places.get(shape, NO_ROLL).all
        ]
        left = [slot for slot in slots if not self._is_fixed_or_closing(slot)]
        left = [slot for slot in left[:_MOST_SLOTS] if not self._is_repeat_or_count(slot)] + left[
            _MOST_SLOTS:
        ]
        money = Money(self._score, (left + self._fixed_bets)[:_MOST_SLOTS])
        for name, group in (
            ("a bet", money.bets),
            ("money that follows the bets", money.totals),
            ("the balance", money.balance),
        ):
            self.names |= dict.fromkeys(group, name)
        self.findings += money.findings()
        self.findings += [self._unexplained(slot) for slot in left[:_MOST_SLOTS] if slot not in self.names]
        self.findings += [self._doubt(slot, slot.shape.ats[0]) for slot in left[_MOST_SLOTS:][:1]]
        self.findings += check_summaries(self._score, money, self._closing[:_MOST_SLOTS], self._labels)

    def note_on(self, shape: Shape) -> str:
        """Return what a shape's other numbers were found to be."""
        return ", ".join(dict.fromkeys(self.names[slot] for slot in shape.slots if slot in self.names))

    def _kin_of_rolls(self) -> set[Slot]:
        """Return the slots that have the same words before them as a roll has."""
        rolls = self._rolls
        others = [
            s for s in rolls.printout.shapes.values() if s not in rolls.places and -1 not in rolls.followed[s]
        ]
        commonest = sorted(rolls.places, key=lambda shape: -len(shape.ats))[:_FEW]
        return {
            kin.slots[place]
            for shape in commonest
            for kin in kin_of(shape, rolls.places[shape], others)
            for place in rolls.places[shape].all
            if could_be_total(kin.slots[place], rolls.game)
        }

    def _closes_a_run(self, shape: Shape) -> bool:
        rolls = self._rolls
        followed = rolls.followed[shape]
        if shape in self._play.verdicts or -1 in followed or not rolls.is_rare(shape):
            return False
        ends = {len(rolls.all) - 1, *rolls.run_ends}
        is_after_verdicts = all(at > max(self._play.said.get(rolls.latest[at], [-1])) for at in shape.ats)
        return is_after_verdicts and not followed.isdisjoint(ends) and followed <= {*self._play.said, *ends}

    def _is_fixed_or_closing(self, slot: Slot) -> bool:
        followed = self._rolls.followed[slot.shape]
        if self._closes_a_run(slot.shape) and not is_typed(slot):
            is_cut_off = self._rolls.latest[slot.shape.ats[-1]] not in self._play.said
            if self._echoes.of(slot).misses or not (is_cut_off or slot.shape.says is not None):
                self._closing.append(slot)
                self.names[slot] = "a closing figure"
            return True
        if NO_FIGURE.match(slot.after.lstrip()) or (
            PLAYER.search(slot.before) and max(slot.values) <= _FEW + 1
        ):
            return True
        is_opening = -1 in followed and self._rolls.is_rare(slot.shape)
        if is_opening or (not slot.varies and not self._should_vary(slot)):
            is_a_sum = is_money(slot) or is_typed(slot) or BALANCE.search(slot.before)
            if is_a_sum or slot.values[0] > 2 * self._rolls.game.sides:
                self._labels |= set(slot.values[:20])
            if is_typed(slot) and not is_opening:
                self._fixed_bets.append(slot)
            return True
        return False

    def _should_vary(self, slot: Slot) -> bool:
        """Say whether a number that never changes is a balance or a score that is stuck, or a stray roll."""
        if slot in self._worded_as_rolls:
            return True
        if len(slot.values) < _FEW:
            index = self._rolls.latest[slot.shape.ats[0]]
            is_in_a_game = index >= 0 and index not in self._play.said and len(slot.shape.slots) == 1
            is_named = is_money(slot) or BALANCE.search(slot.before)
            is_like_a_roll = could_be_total(slot, self._rolls.game) and slot.values[0] != self._rolls.game.out
            return bool(is_named) or (is_in_a_game and is_like_a_roll)
        is_score = slot.values[0] == 0 and word_for(slot.label) is not None
        is_balance = (
            slot.before.rstrip(" $").endswith(":") and BALANCE.search(slot.before) and not is_typed(slot)
        )
        return is_score or bool(is_balance)

    def _is_repeat_or_count(self, slot: Slot) -> bool:
        if len(self._rolls.places.get(slot.shape, NO_ROLL).all) == 1 and set(slot.values) == {1, 2}:
            self.names[slot] = "which die it is"
            return True
        if not is_money(slot):
            echo = self._echoes.of(slot)
            if not echo.misses and (echo.name != EARLIER_ROLL or len(slot.values) < _FEW):
                self.names[slot] = echo.name
                return True
        count = self._score.count_in(slot)
        if not count.misses and not self._is_misnamed(slot, count.name):
            self.names[slot] = count.name
            return True
        return False

    def _is_misnamed(self, slot: Slot, name: str) -> bool:
        """Say whether a count of losses is called wins, or a count of some wins passes for all of them."""
        if name.startswith(f"a count of {ONE_KIND}"):
            return not PART.search(slot.label)
        other = {True: LOSSES, False: WINS}
        won = word_for(slot.label)
        is_running = slot.shape not in self._play.verdicts and len(slot.values) > 2 * _FEW
        return won is not None and is_running and name == f"a count of {other[won]}"

    def _unexplained(self, slot: Slot) -> Finding:
        ats = slot.shape.ats
        for finding in self._wrong_score(slot):
            return finding
        echo = self._echoes.of(slot)
        if (echo.name == POINT and 2 * len(echo.misses) < len(ats)) or (
            echo.name == EARLIER_ROLL and not echo.misses
        ):
            return self._doubt(slot, (echo.misses or ats)[0], "which is not the point")
        count = self._score.count_in(slot)
        nearest = min(echo.misses, count.misses, key=len) or ats
        doubt = self._doubt(slot, nearest[0] if 2 * len(nearest) < len(ats) else ats[0])
        is_like_a_roll = slot in self._worded_as_rolls or likeness_to_dice(slot, self._rolls.game) == 1
        if is_like_a_roll and 2 * len(nearest) > len(ats):
            self.may_be_rolls.append(doubt)
        return doubt

    def _wrong_score(self, slot: Slot) -> Iterator[Finding]:
        """Yield the first wrong number of a running score that is called the wins or the losses."""
        won = word_for(slot.label)
        values = slot.values
        is_steady = all(b - a in (0, 1, 2) or b <= 1 for a, b in pairwise(values))
        is_after_each = len(self._rolls.followed[slot.shape]) >= len(self._play.finished) - 1
        if won is None or is_money(slot) or not is_steady or not is_after_each or len(values) < 2 * _FEW:
            return
        if values[0] > 1 or "streak" in slot.shape.name.lower():
            return
        noun = WINS if won else LOSSES
        for at, value in zip(slot.shape.ats, values, strict=True):
            true = self._score.counts[noun][self._rolls.latest[at]]
            if value != true:
                piece = self._rolls.printout.pieces[at]
                words = (
                    f"Line {piece.line:,} gives the {noun} as {value:g}, but the games so far have {true:,}."
                )
                yield Finding(Ruling.WRONG, words, piece.line, slot.shape.name)

    def _doubt(self, slot: Slot, at: int, why: str = "which the games do not explain") -> Finding:
        piece = self._rolls.printout.pieces[at]
        words = f"Line {piece.line:,} has the number {piece.written[slot.place]}, {why}. {_SETTLE}"
        return Finding(Ruling.UNSURE, words, piece.line, slot.shape.name)
