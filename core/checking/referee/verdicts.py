"""Find the shapes that announce a win or a loss, from where they come among the rolls."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from core.checking.referee.play import Play, Rolls
from core.checking.referee.shapes import Shape
from core.checking.referee.words import word_for

_ROUNDS = 3
_MOST_TRIED = 12  # shapes, as the verdict that a wrong program prints in the wrong place
_FEW = 3  # lines, which may all follow wins by luck

Fixed = Mapping[Shape, bool | None]  # None for a shape that is known to announce nothing


class _Evidence(NamedTuple):
    """What the rolls that a shape follows have in common."""

    shape: Shape
    won: bool
    agreeing: int
    stretches: int
    is_farewell: bool  # it comes only at the end of a run

    @property
    def rank(self) -> tuple[bool, bool, bool, float, bool]:
        """Shapes that always follow one result come first, and among them those that say so."""
        is_worded = self.shape.says is self.won
        is_sure = self.agreeing == self.stretches
        return (
            not self.is_farewell,
            is_sure,
            is_worded,
            self.agreeing / (self.stretches + 1),
            not self.shape.slots,
        )


def _evidence(play: Play, fixed: Fixed) -> list[_Evidence]:
    """Return the shapes that mostly come when a game is over, the surest first."""
    found = []
    ends = {len(play.due) - 1, *play.rolls.run_ends}
    for shape, indices in play.rolls.followed.items():
        if shape in fixed or (-1 in indices and shape.says is None):
            continue
        if shape.is_listed and shape.slots:  # a list's verdict is in its last piece, which has its words
            continue
        due = Counter(play.due[index] for index in indices if index >= 0)
        is_farewell = indices <= ends and shape not in play.rolls.places and shape.says is None
        if due[True] + due[False] > due[None] and not (is_farewell and shape.slots):
            won = due[True] > due[False] if due[True] != due[False] else bool(word_for(shape.name))
            found.append(_Evidence(shape, won, due[won], len(indices), is_farewell))
    return sorted(found, key=lambda evidence: evidence.rank, reverse=True)


def _chosen(play: Play, fixed: Fixed) -> dict[Shape, bool]:
    """Choose shapes until the finished games have verdicts. One that follows either result is no verdict."""
    followed = play.rolls.followed
    verdicts = {shape: won for shape, won in fixed.items() if won is not None}
    announced: dict[bool, set[int]] = {True: set(), False: set()}
    for shape, won in verdicts.items():
        announced[won] |= followed[shape]
    for shape, won, agreeing, count, _ in _evidence(play, fixed):
        if followed[shape] & announced[not won]:
            continue
        is_needed = any(play.due[index] is won for index in followed[shape] - announced[won] - {-1})
        if is_needed or (agreeing == count and shape.says is won):
            verdicts[shape] = won
            announced[won] |= followed[shape]
    return verdicts


def play_of(rolls: Rolls, fixed: Fixed) -> Play:
    """Return the games, with their verdicts found by the rules.

    A wrong verdict puts the rules out of step with the program. So the verdicts that are found end the games
    of the next round, which finds them better.
    """
    play = Play(rolls, {shape: won for shape, won in fixed.items() if won is not None})
    for _ in range(_ROUNDS):
        verdicts = _chosen(play, fixed)
        if verdicts == play.verdicts:
            break
        play = Play(rolls, verdicts)
        if not play.faulty:
            break
    return play


def worded_play_of(rolls: Rolls, fixed: Fixed) -> Play:
    """Return the games, with each line that plainly announces a result taken at its word."""
    worded: dict[Shape, bool | None] = {}
    for shape, indices in rolls.followed.items():
        is_framing = rolls.is_rare(shape) and (
            -1 in indices or (shape.slots and len(rolls.all) - 1 in indices)
        )
        if not is_framing and (won := shape.says) is not None:
            worded[shape] = won
    return play_of(rolls, {**worded, **fixed})


def _worth(play: Play) -> float:
    return len(play.kept) - play.fault_count / 2


def with_misplaced_verdicts(play: Play, fixed: Fixed) -> Play:
    """Add the verdicts that are seldom in the right place, and show by the new games that follow them."""
    followed = play.rolls.followed
    others = [shape for shape in followed if shape not in fixed and -1 not in followed[shape]]
    others = [shape for shape in others if followed[shape].isdisjoint(play.said)]
    others = [shape for shape in others if not (shape.is_listed and shape.slots)]
    others.sort(key=lambda shape: (shape.says is None, -len(shape.ats)))
    for shape in others[:_MOST_TRIED]:
        word = shape.says
        if not play.faulty or (word is None and len(shape.ats) < _FEW):
            continue
        if followed[shape].isdisjoint(play.said):
            ways = (True, False) if word is None else (word,)
            best = max((Play(play.rolls, {**play.verdicts, shape: won}) for won in ways), key=_worth)
            if _worth(best) > _worth(play) and len(best.kept) > len(play.kept):
                play = best
    return play
