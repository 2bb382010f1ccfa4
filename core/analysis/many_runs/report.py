"""Write the result of many runs in words, as JSON and as spreadsheet rows."""

from collections.abc import Sequence
from typing import Any

from core.analysis.many_runs.result import ManyRuns, WinsBar
from core.analysis.wording import dice_words, share_words
from core.game.dice import Dice
from core.game.game_rules import GameRules
from core.stats.binomial import MOST_EXACT
from core.text.formatting import chance_words, counted, percent


def terms_words(dice: Dice, game: GameRules) -> str:
    """Name the dice and the game that made a result."""
    return f"{dice_words(dice)}, in {game.title}"


def _played(runs: ManyRuns) -> str:
    made = counted(runs.count, "run")
    if runs.stopped:
        made += f" (stopped short of {runs.asked:,})"
    return f"{made} of {counted(runs.games, 'game')}"


def title(runs: ManyRuns) -> str:
    """Say what was played, with which game and dice."""
    if runs.game.is_usual:  # the summary names it
        return f"{_played(runs)}. {dice_words(runs.dice)}"
    return f"{_played(runs)}. {terms_words(runs.dice, runs.game)}"


def heading(runs: ManyRuns) -> str:
    """Say all that it takes to get the same runs again: the title, and the seed."""
    return f"{_played(runs)}, seed {runs.seed}. {terms_words(runs.dice, runs.game)}"


def summary(runs: ManyRuns) -> str:
    """Say what the runs show, in a few sentences."""
    the_chance = "the exact chance" if runs.games <= MOST_EXACT else "by the normal curve, the chance"
    the_game = runs.game.title if runs.game.is_usual else "this game"
    games = counted(runs.games, "game")
    sentences = [
        f"In {the_game}, {the_chance} of being ahead after {games} is {chance_words(runs.p_ahead)}.",
        f"Here {runs.ahead:,} of {counted(runs.count, 'run')} ended ahead.",
    ]
    worst, best = (share_words(share, runs.games) for share in runs.extremes)
    if worst != best:
        sentences.append(f"The share won ran from {worst} to {best}.")
    true = share_words(runs.chance, runs.games)
    sentences.append(f"The 95% interval missed the true {true} in {counted(runs.missed, 'run')}.")
    return " ".join(sentences)


def bar_words(bar: WinsBar) -> str:
    """Say what one bar of the histogram holds."""
    wins = f"{bar.fewest:,}"
    if bar.most > bar.fewest:
        wins += f" to {bar.most:,}"
    seen = f"{counted(bar.runs, 'run')}, or {percent(bar.share, 1)}"
    return f"{wins} won: {seen}. Expected {chance_words(bar.chance)}"


def as_json(runs: ManyRuns) -> dict[str, Any]:
    """Return what `craps analyze --runs N --json` prints under the key "runs"."""
    return {
        "wins": runs.wins.tolist(),
        "ahead": runs.ahead,
        "p_ahead": runs.p_ahead,
        "misses": runs.missed,
        "stopped": runs.stopped,
    }


def as_document(runs: ManyRuns) -> dict[str, Any]:
    """Return the runs with their length, seed, dice and game, for a JSON file of their own."""
    return {
        "games": runs.games,
        "seed": runs.seed,
        "dice": runs.dice.words,
        "game": runs.game.as_json(),
        "runs": as_json(runs),
    }


def as_rows(runs: ManyRuns) -> list[Sequence[object]]:
    """Return a heading and then a row for each run, for a spreadsheet."""
    return [(heading(runs), ""), ("run", "wins"), *enumerate(runs.wins.tolist(), 1)]
