"""The report of many runs, and the words on their charts."""

from dataclasses import replace

from core.analysis.many_runs.result import ManyRuns, WinsBar
from core.analysis.wording import decimals, dice_words, terms_words
from core.report.data import as_json
from core.report.kinds import CHANCE, COUNT, Chance
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.text.formatting import counted

_COLUMNS = (Column("run", "Run", COUNT), Column("wins", "Wins", COUNT))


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


def _terms(runs: ManyRuns) -> Terms:
    return Terms(
        f"{_played(runs)}, seed {runs.seed}. {terms_words(runs.dice, runs.game)}",
        {
            "games": runs.games,
            "seed": runs.seed,
            "dice": runs.dice,
            "game": runs.game,
            "stopped": runs.stopped,
        },
    )


def _sentences(runs: ManyRuns) -> list[str]:
    share = Chance(decimals(runs.games))
    the_chance = "the exact chance" if runs.p_ahead_is_exact else "by the normal curve, the chance"
    the_game = runs.game.title if runs.game.is_usual else "this game"
    games = counted(runs.games, "game")
    sentences = [
        f"In {the_game}, {the_chance} of being ahead after {games} is {CHANCE.write(runs.p_ahead)}.",
        f"Here {runs.ahead:,} of {counted(runs.count, 'run')} ended ahead.",
    ]
    if runs.count:
        worst, best = map(share.write, runs.extremes)
        if worst != best:
            sentences.append(f"The worst run won {worst}, and the best {best}.")
        true = share.write(runs.chance)
        sentences.append(f"The 95% interval missed the true {true} in {counted(runs.missed, 'run')}.")
    return [" ".join(sentences)]


def _figures(runs: ManyRuns) -> list[Figure]:
    is_exact = runs.p_ahead_is_exact
    return [
        Figure("p_ahead", "Chance of ending ahead", CHANCE, runs.p_ahead, exact=is_exact, leads=True),
        Figure("ahead", "Runs that ended ahead", COUNT, runs.ahead, leads=True),
        Figure("misses", "95% intervals that missed", COUNT, runs.missed, leads=True),
    ]


def section_of(runs: ManyRuns) -> Report:
    """Return the runs as they follow a single run in `craps analyze --runs N`, under the key "runs"."""
    wins = runs.wins.tolist()
    return Report(
        "Many runs",
        _terms(runs),
        _sentences(runs),
        _figures(runs),
        [Grid("runs", _COLUMNS, lambda: enumerate(wins, 1), shown=False, in_json=False)],
        more_json=lambda: {"wins": wins},
    )


def report_of(runs: ManyRuns) -> Report:
    """Return the runs by themselves. Their JSON has the key "runs" too, so one script reads both."""
    section = section_of(runs)
    return replace(section, title="many runs", more_json=lambda: {"runs": as_json(section)})


def bar_words(bar: WinsBar) -> str:
    """Say what one bar of the histogram holds."""
    wins = f"{bar.fewest:,}"
    if bar.most > bar.fewest:
        wins += f" to {bar.most:,}"
    seen = f"{counted(bar.runs, 'run')}, or {CHANCE.write(bar.share)}"
    return f"{wins} won: {seen}. Expected {CHANCE.write(bar.chance)}"
