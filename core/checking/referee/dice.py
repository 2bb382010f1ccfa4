"""Test a printout's dice: each face and total, and their order."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from core.checking.referee.decision import Finding
from core.checking.referee.games import totals_to_feed
from core.checking.referee.play import Play, Roll
from core.checking.rulings import Ruling
from core.game.game_rules import GameRules
from core.stats.binomial import p_value
from core.stats.estimates import chi_square_tail
from core.text.formatting import counted, listed

# The levels of each test. There are about ten, so fair dice are accused less than once in 100,000 printouts,
# and doubted about once in 1,000.
_ACCUSE = 1e-6
_DOUBT = 2e-4
_ENOUGH_FOR_EACH_FACE = 10  # rolls. With fewer, even a missing face is often not found.


class _Test(NamedTuple):
    p: float
    words: str
    line: int | None = None


class DiceTest(NamedTuple):
    """What is said of the dice, and anything that is found against the program."""

    words: str
    finding: Finding | None = None

    @property
    def fits(self) -> bool:
        """Whether the dice could be fair."""
        return self.finding is None or self.finding.ruling is not Ruling.WRONG


def _spread(values: Sequence[int], chances: dict[int, float]) -> tuple[float, int]:
    """Return the p-value of the likelihood-ratio test, and the value whose count is furthest out."""
    counts = Counter(values)
    expected = {value: chance * len(values) for value, chance in chances.items()}
    statistic = 2 * sum(count * math.log(count / expected[value]) for value, count in counts.items())
    worst = max(expected, key=lambda value: (counts[value] - expected[value]) ** 2 / expected[value])
    return chi_square_tail(max(statistic, 1e-9), len(chances) - 1), worst


def _face_tests(faces: list[int], game: GameRules, which: str) -> Iterator[_Test]:
    throws = counted(len(faces), "throw")
    if missing := sorted(set(game.faces) - set(faces)):
        luck = math.comb(game.sides, len(missing)) * (1 - len(missing) / game.sides) ** len(faces)
        yield _Test(luck, f"{which} never showed {listed(missing, 'or')}, in {throws}.")
    else:
        p, worst = _spread(faces, dict.fromkeys(game.faces, 1 / game.sides))
        expected = f"where about {len(faces) / game.sides:,.0f} are expected"
        yield _Test(p, f"{which} showed {worst} in {faces.count(worst):,} of {throws}, {expected}.")


def _pair_tests(pairs: list[tuple[int, ...]], game: GameRules) -> Iterator[_Test]:
    yield from _face_tests(list(chain.from_iterable(pairs)), game, "The dice")
    doubles = sum(a == b for a, b in pairs)
    words = f"The two dice are alike in {doubles:,} of {counted(len(pairs), 'roll')}"
    expected = f"where about {len(pairs) / game.sides:,.0f} are expected"
    yield _Test(p_value(doubles, len(pairs), 1 / game.sides), f"{words}, {expected}.")
    is_sorted = all(a <= b for a, b in pairs) or all(a >= b for a, b in pairs)
    if not is_sorted:
        yield from _face_tests([pair[0] for pair in pairs], game, "The first die")
        yield from _face_tests([pair[1] for pair in pairs], game, "The second die")


def _total_tests(totals: list[int], game: GameRules) -> Iterator[_Test]:
    chances = {total: float(game.chance(total)) for total in game.totals}
    rolls = counted(len(totals), "roll")
    lowest, highest = min(totals), max(totals)
    beyond = [total for total in game.totals if not lowest <= total <= highest]
    never = f" No roll was {listed(beyond, 'or')}." if beyond else ""
    start = "The totals are not those of two fair dice:"
    p, worst = _spread(totals, chances)
    expected = f"where about {chances[worst] * len(totals):,.0f} are expected"
    yield _Test(
        p, f"{start} {worst} came {counted(totals.count(worst), 'time')} in {rolls}, {expected}.{never}"
    )
    if beyond:
        luck = (1 - sum(chances[total] for total in beyond)) ** len(totals)
        yield _Test(luck, f"No roll was {listed(beyond, 'or')}, in {rolls}.")
    # Two usual mistakes are one die too small, and one random number for the total.
    middle = game.sides + 1
    high = [total for total in game.totals if total > middle + 1]
    ends = [total for total in game.totals if abs(total - middle) > game.sides / 2]
    for group in filter(None, (high, ends)):
        chance = sum(chances[total] for total in group)
        count = sum(total in group for total in totals)
        words = f"{start} {listed(group, 'or')} came {counted(count, 'time')} in {rolls}"
        expected = f"where about {chance * len(totals):,.0f} are expected"
        yield _Test(p_value(count, len(totals), chance), f"{words}, {expected}.{never}")


def _repeat_test(play: Play, indices: list[int], tell: Callable[[int, int], str]) -> Iterator[_Test]:
    """Test how often these rolls repeat the one before. Each has at most the chance of the likeliest such."""
    rolls, game = play.rolls.all, play.rolls.game
    has_faces = all(rolls[index].faces and rolls[index - 1].faces for index in indices)
    if has_faces:
        repeats = [index for index in indices if sorted(rolls[index].faces) == sorted(rolls[index - 1].faces)]
    else:
        repeats = [index for index in indices if rolls[index].total == rolls[index - 1].total]
    chance = 2 / game.sides**2 if has_faces else 1 / game.sides
    if len(repeats) > chance * len(indices):
        line = play.rolls.line_of(repeats[0])
        words = f"Line {line:,} repeats the roll before it. {tell(len(repeats), len(indices))}"
        yield _Test(p_value(len(repeats), len(indices), chance), words, line)


def _some(part: int, whole: int) -> str:
    return f"all {whole:,}" if part == whole else f"{part:,} of {whole:,}"


def _order_tests(play: Play) -> Iterator[_Test]:
    games = play.games
    after_points = [b.first for a, b in pairwise(games) if a.last > a.first]
    again = "the next starts with that game's last roll"
    yield from _repeat_test(
        play, after_points, lambda n, of: f"After {_some(n, of)} games with a point, {again}."
    )
    starts = [game.first for game in games[1:]]
    yield from _repeat_test(play, starts, lambda n, of: f"After {_some(n, of)} games, {again}.")
    seconds = [game.first + 1 for game in games if game.last > game.first]
    yield from _repeat_test(play, seconds, lambda n, of: f"So does the second roll of {_some(n, of)} games.")
    every = list(range(1, len(play.rolls.all)))
    yield from _repeat_test(play, every, lambda n, of: f"So do {_some(n, of)} rolls, which is far too many.")


def _replayed(play: Play) -> tuple[int, int] | None:
    """Return the first rolls of two games from which the dice run alike for far too long."""
    rolls, game = play.rolls.all, play.rolls.game
    throws = [(roll.total, roll.faces) for roll in rolls]
    chance = 1 / game.sides**2 * 2 if all(roll.faces for roll in rolls) else 1 / game.sides
    length = math.ceil(math.log(_ACCUSE / len(play.games) ** 2) / math.log(chance))
    seen: dict[tuple[tuple[int, tuple[int, ...]], ...], int] = {}
    for played in play.games:
        run = tuple(throws[played.first : played.first + length])
        if len(run) == length and seen.setdefault(run, played.first) != played.first:
            return seen[run], played.first
    return None


def _are_test_games(rolls: list[Roll], game: GameRules) -> bool:
    return [roll.total for roll in rolls] == list(chain.from_iterable(totals_to_feed(game)))


def judge_dice(play: Play) -> DiceTest:
    """Test rolls that are all possible."""
    rolls, game = play.rolls.all, play.rolls.game
    if _are_test_games(rolls, game):
        return DiceTest("These are the rolls of the test games, so the dice are not tested.")
    if replayed := _replayed(play):
        first, again = map(play.rolls.line_of, replayed)
        words = (
            f"The games from line {again:,} repeat those from line {first:,}, so the generator was restarted "
            "with one seed. Seed it once, at the start, and run the program again."
        )
        return DiceTest(words, Finding(Ruling.UNSURE, words, again))
    pairs = [roll.faces for roll in rolls if roll.faces]
    tests = [*_order_tests(play), *(_pair_tests(pairs, game) if pairs else ())]
    tests += _total_tests([roll.total for roll in rolls], game)
    for test in tests:
        if test.p < _ACCUSE:
            return DiceTest(test.words, Finding(Ruling.WRONG, test.words, test.line))
    worst = min(tests, key=lambda test: test.p)
    if worst.p < _DOUBT:
        words = (
            f"{worst.words} That could be rare luck. Print {3 * len(play.games):,} new games to settle it."
        )
        return DiceTest(words, Finding(Ruling.UNSURE, words, worst.line))
    count = counted(len(rolls), "roll")
    if len(rolls) < _ENOUGH_FOR_EACH_FACE * game.sides:
        return DiceTest(
            f"With only {count}, little can be said of the dice. Print a few hundred to test them."
        )
    return DiceTest(f"In {count}, nothing is found wrong with the dice.")
