"""Work out the figures that explain a game: its chance of winning, and its length.

The working has a "branch" for each thing that the first roll can be: a win, a loss, or one of the points.
`topics` puts these figures on the screen step by step, and `worksheet` puts them on paper.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction

from core.analysis import theory
from core.analysis.result import Analysis
from core.analysis.wording import share_words
from core.game.dice import Dice
from core.game.game_rules import USUAL, GameRules
from core.game.rules import Event
from core.text.formatting import listed

_LARGEST_DENOMINATOR = 10**6  # a longer fraction is harder to read than a decimal
_MOST_TOTALS_NAMED = 4
_MOST_WRITTEN = 15  # with more branches than this, points of equal chance share a written row


@dataclass(frozen=True)
class Branch:
    """The games that start with one of `totals`.

    `comes` is the chance of such a start, and `wins` is the chance of such a start and then a win. `decides`
    is the chance that one roll with the point on ends the game, or None if the first roll has ended it.
    `played` and `won` count the games of a run.
    """

    name: str
    totals: tuple[int, ...]
    comes: Fraction
    wins: Fraction
    decides: Fraction | None
    played: int
    won: int

    @property
    def point(self) -> int | None:
        """The point that the first roll sets, or None if it ends the game."""
        return None if self.decides is None else self.totals[0]

    @property
    def then_wins(self) -> Fraction:
        """The chance of winning after such a start."""
        return self.wins / self.comes

    @property
    def mean_rolls(self) -> Fraction:
        """The average length of these games, with the first roll counted."""
        if self.decides is None:
            return Fraction(1)
        return 1 + 1 / self.decides

    @property
    def adds_rolls(self) -> Fraction:
        """What the branch adds to the length of the average game."""
        return self.comes * self.mean_rolls


@dataclass(frozen=True)
class Length:
    """The games of one length: the chance of it, of it and a win, and how many a run played."""

    name: str
    comes: Fraction
    wins: Fraction
    played: int

    @property
    def then_wins(self) -> Fraction:
        """The share of these games that are won."""
        return self.wins / self.comes


def to_explain(dice: Dice, game: GameRules, run: Analysis | None) -> Analysis:
    """Return the run if it is of this game and these dice, or else a run of no games, with only theory."""
    if run is not None and run.dice == dice and run.game == game:
        return run
    return Analysis(seed=0, asked=0, dice=dice, game=game)


def branches_of(analysis: Analysis) -> list[Branch]:
    """Return a branch for each way that a game can start. Starts that can never come are left out."""
    dice, game = analysis.dice, analysis.game
    exact = theory.decisions(dice, game)
    seen = analysis.tally.decisions
    found = []
    for event, verb in ((Event.NATURAL, "Wins"), (Event.CRAPS, "Loses")):
        comes = exact.get((event, None))
        if not comes:
            continue
        totals = tuple(total for total in game.totals if game.event_of(None, total) is event)
        name = listed(totals, "or") if len(totals) <= _MOST_TOTALS_NAMED else f"{verb} at once"
        played = seen[event, None]
        if event.wins:
            found.append(Branch(name, totals, comes, comes, None, played, played))
        else:
            found.append(Branch(name, totals, comes, Fraction(0), None, played, 0))
    for point in game.points:
        comes = game.chance(point, None, dice)
        if not comes:
            continue
        won = seen[Event.POINT_MADE, point]
        played = won + seen[Event.SEVEN_OUT, point]
        decides = theory.chance_of_deciding(point, dice, game)
        wins = exact[Event.POINT_MADE, point]
        found.append(Branch(f"Point {point}", (point,), comes, wins, decides, played, won))
    return found


def lengths(analysis: Analysis, longest: int) -> list[Length]:
    """Return the games of each possible length up to `longest`, and then all longer ones together."""
    dice, game = analysis.dice, analysis.game
    names = [*map(str, range(1, longest + 1)), f"{longest + 1} or more"]
    counts_and_chances = theory.pooled(analysis.tally.lengths, longest, dice, game)
    outcomes = theory.outcomes_by_length(longest, dice, game)
    found = [
        Length(name, comes, wins, played)
        for name, (played, comes), (wins, _) in zip(names, counts_and_chances, outcomes, strict=True)
    ]
    return [length for length in found if length.comes]


def fraction_words(number: Fraction, over: Fraction | int = 1) -> str:
    """Write a number as a fraction of `over` if that is exact, or else in lowest terms.

    The text is empty if the fraction is too long to read.
    """
    if number in (0, 1):
        return str(number)
    if over > 1 and over.denominator == 1 and (number * over).denominator == 1:
        return f"{number * over}/{over}"
    if number.denominator < _LARGEST_DENOMINATOR:
        return str(number)
    return ""


def deciding_rolls(branch: Branch, game: GameRules) -> Fraction:
    """Return how many of the rolls decide a branch's point, the natural denominator of its chance."""
    if branch.decides is None:
        return Fraction(1)
    return len(game.rolls) * branch.decides


def wait_words(branch: Branch, game: GameRules) -> str:
    """Write a branch's average length as its working, such as "1 + 36/9", if it has a short one."""
    ways = deciding_rolls(branch, game)
    if branch.point is None or ways.denominator != 1:
        return fraction_words(branch.mean_rolls)
    return f"1 + {len(game.rolls)}/{ways}"


def _with_equal_points_joined(branches: list[Branch]) -> list[Branch]:
    """Join the points that have the same chances, such as 4 and 10, into one branch."""
    joined = [branch for branch in branches if branch.point is None]
    alike = defaultdict(list)
    for branch in branches:
        if branch.point is not None:
            alike[branch.comes, branch.wins, branch.decides].append(branch)
    for group in alike.values():
        first = group[0]
        totals = tuple(branch.totals[0] for branch in group)
        name = f"Point {listed(totals, 'or')}"
        comes, wins = first.comes * len(group), first.wins * len(group)
        joined.append(replace(first, name=name, totals=totals, comes=comes, wins=wins))
    return joined


def branches(analysis: Analysis) -> list[tuple[str, ...]]:
    """Write out the working as it is done on paper, in a row of fractions for each branch.

    A row has the branch's name, its chance, the chance of then winning, their product, the sum of the
    products so far, the average rolls, and what those add to the average game.
    """
    game = analysis.game
    starts = branches_of(analysis)
    if len(starts) > _MOST_WRITTEN:
        starts = _with_equal_points_joined(starts)
    rows: list[tuple[str, ...]] = []
    so_far = Fraction(0)
    for branch in starts:
        so_far += branch.wins
        figures = (
            _on_paper(branch.comes, len(game.rolls)),
            _on_paper(branch.then_wins, deciding_rolls(branch, game)),
            _on_paper(branch.wins),
            _on_paper(so_far),
            wait_words(branch, game) or _on_paper(branch.mean_rolls),
            _on_paper(branch.adds_rolls),
        )
        rows.append((branch.name, *figures))
    return rows


def _on_paper(number: Fraction, over: Fraction | int = 1) -> str:
    return fraction_words(number, over) or f"{float(number):.5f}"


def first_roll_words(game: GameRules = USUAL) -> str:
    """Say how many of the rolls win, lose and set a point on the come-out."""
    ways = Counter(game.event_of(None, roll.total) for roll in game.rolls)
    return (
        f"The {len(game.rolls)} rolls: {ways[Event.NATURAL]} win at once, {ways[Event.CRAPS]} lose at once, "
        f"and {ways[Event.POINT_SET]} set a point"
    )


def question(analysis: Analysis) -> str:
    """Ask the question that the branches answer, with the chance written as in the run's own figures."""
    return f"Why {share_words(analysis.chance, analysis.games)}?"
