"""An assignment to write a program for a game with fair dice, and its answer key. Each takes one page."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from core.analysis import game_lengths, theory
from core.analysis.charts import LONGEST
from core.analysis.lessons.derivation import fraction_words
from core.analysis.lessons.worksheet import BLANK, NAME_LINE, rules_words
from core.analysis.wording import terms_words
from core.checking.levels import games_to_catch, level_for
from core.game.dice import FAIR
from core.game.game_rules import Event, GameRules
from core.game.rules import chance_of_winning
from core.report.kinds import COUNT, MEAN_COUNT, Chance, Count, Kind
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.stats.binomial import likely_counts
from core.text.formatting import counted

PRINTED_GAMES = 100  # enough for most rules to come up
LARGEST_CLASS = 500  # a larger class needs longer runs, since each count is given more room for luck
_MEAN = Count(places=4)
_DECIMAL = Count(places=9)  # as textbooks print these chances


def games_to_run(game: GameRules) -> int:
    """Return the games that make a count long enough to be ruled on, alone or in a class."""
    return games_to_catch(float(chance_of_winning(game=game)), level_for(LARGEST_CLASS))


def printed_game(rolls: Iterable[tuple[int, int]], game: GameRules) -> Iterator[str]:
    """Yield the lines that a program is asked to print for a game with these pairs of faces."""
    point = None
    for first, second in rolls:
        total = first + second
        yield f"Rolled {first} + {second} = {total}"
        event = game.event_of(point, total)
        if event is Event.POINT_SET:
            yield f"The point is {total}"
        elif event.decides:
            yield "You win" if event.wins else "You lose"
        point = game.point_after(point, total)


def _faces_for(total: int) -> tuple[int, int]:
    return total // 2, total - total // 2


def _examples(game: GameRules) -> Grid:
    """Return a short game for each way that this one can end."""
    games = {}
    if game.wins_on:
        games["Won at once"] = [game.wins_on[0]]
    if game.loses_on:
        games["Lost at once"] = [game.loses_on[0]]
    if game.points:
        first, last = game.points[0], game.points[-1]
        between = [total for total in game.totals if game.event_of(first, total) is Event.OTHER]
        games["The point is made"] = [first, *between[-1:], first]
        games["The point is lost"] = [last, game.out]
    row = ["\n".join(printed_game(map(_faces_for, totals), game)) for totals in games.values()]
    caption = (
        f"1. A printout of {PRINTED_GAMES} games, saved as a plain text file. Print every roll, the last one "
        "too, and then whether the game was won or lost. The words are up to you. For example:"
    )
    return Grid("examples", [Column(name, name) for name in games], [row], caption=caption)


def _terms(game: GameRules) -> Terms:
    return Terms(terms_words(FAIR, game), {"game": game})


def assignment(game: GameRules) -> Report:
    """Return the page for students: the rules, and what to hand in."""
    games = counted(games_to_run(game), "game")
    labels = (
        game_lengths.MEAN_OF_A_WIN,
        game_lengths.MEAN_OF_A_LOSS,
        game_lengths.MEDIAN,
        game_lengths.COMMONEST,
    )
    count = Grid(
        "count",
        [Column("games", "Games played"), Column("wins", "Games won")],
        [[f"\n{BLANK * 2}"] * 2],
        caption=f"2. A count. Play at least {games} without printing the rolls, and count the wins. "
        "In a shorter run, a mistake can pass for luck.",
    )
    lengths = Grid(
        "lengths",
        [Column(label, label) for label in labels],
        [[f"\n{BLANK}"] * len(labels)],
        caption=f"3. The lengths of the games in that run. Attach a table of the games won and lost on each "
        f"roll from 1 to {LONGEST}, and after that. Keep it out of the printout. Then fill these in:",
    )
    return Report(
        "write a program that plays it",
        _terms(game),
        sentences=[
            NAME_LINE,
            "Write a program, in any language, that plays this game many times. Roll each die by itself, "
            "at random.",
            f"The rules. {rules_words(game)}",
            "Hand in these three things.",
        ],
        grids=[_examples(game), count, lengths],
    )


def _exact(key: str, label: str, kind: Kind, value: Fraction | None) -> Figure:
    if value is None:
        return Figure(key, label, kind, None, unknown="no such game")
    fraction = fraction_words(value) if value.denominator > 1 else ""
    return Figure(key, label, kind, float(value), exact=True, note=fraction)


def _by_roll(game: GameRules, games: int) -> Grid:
    columns = (
        Column("roll", "Roll"),
        Column("p_won", "Chance of a win", _DECIMAL),
        Column("p_lost", "Chance of a loss", _DECIMAL),
        Column("expected_won", f"Wins in {games:,} games", MEAN_COUNT),
        Column("expected_lost", f"Losses in {games:,} games", MEAN_COUNT),
    )
    chances = theory.outcomes_by_length(LONGEST, game=game)
    rows = [
        (name, float(won), float(lost), float(won * games), float(lost * games))
        for name, (won, lost) in zip(game_lengths.ROLL_NAMES, chances, strict=True)
    ]
    return Grid("by_roll", columns, rows)


def answer_key(game: GameRules) -> Report:
    """Return the page for the teacher: the exact figures that the students' runs should come near."""
    chance, games = chance_of_winning(game=game), games_to_run(game)
    low, high = likely_counts(games, float(chance))
    of_a_win, of_a_loss = (theory.mean_rolls_when(won=won, game=game) for won in (True, False))
    return Report(
        "the assignment's answer key",
        _terms(game),
        sentences=[
            f"A right program wins from {low:,} to {high:,} of {counted(games, 'game')} in 19 runs of 20. "
            f"That many games are enough to mark a class of up to {LARGEST_CLASS}."
        ],
        figures=[
            _exact("p_win", "Chance of winning", Chance(4), chance),
            _exact("mean_rolls", "Average rolls in a game", _MEAN, theory.mean_rolls(game=game)),
            _exact("mean_rolls_won", game_lengths.MEAN_OF_A_WIN, _MEAN, of_a_win),
            _exact("mean_rolls_lost", game_lengths.MEAN_OF_A_LOSS, _MEAN, of_a_loss),
            Figure("median_rolls", game_lengths.MEDIAN, COUNT, theory.median_rolls(game=game), exact=True),
            Figure(
                "commonest_rolls",
                game_lengths.COMMONEST,
                COUNT,
                theory.commonest_rolls(game=game),
                exact=True,
            ),
        ],
        grids=[_by_roll(game, games)],
    )
