"""What a program prints, and where."""

from dataclasses import dataclass

from tests.core.checking.generator import mistakes

_TOTALS_ONLY = ("total", "list")
_FACES_AND_TOTAL = ("sum", "faces and total", "dice apart and total")
_FACES_ONLY = ("faces", "dice apart")
_CLOSING = ("games", "wins", "losses", "percent", "money", "average")
_CLOSING_NEEDED = {
    "the summary misses made points": "wins",
    "the percentage is wins over losses": "percent",
    "the percentage is rounded to 0": "percent",
    "the money ignores losses": "money",
    "the average misses first rolls": "average",
}


@dataclass(frozen=True)
class Layout:
    runs: tuple  # The games in each of the runs that are joined.
    roll: str
    one_line: bool
    prompt: str | None  # "same line" or "own line"
    banner: str | None  # "title" or "rules"
    counts_games: bool
    counts_rolls: bool
    names_point: bool
    reminds: bool
    four_verdicts: bool
    verdict_beside_roll: bool
    asks_again: bool
    colours: bool
    score: bool
    bets: tuple
    balance: int | None  # The money at the start, if it is printed.
    cents: bool
    closing: tuple
    closing_on_one_line: bool
    decimals: int
    between_games: str | None
    shell_prompt: str | None

    @property
    def shows_faces(self):
        return self.roll not in _TOTALS_ONLY


def layout_for(mistake, chance):
    """A layout that prints whatever the mistake is in."""
    roll = _roll_for(mistake, chance)
    one_line = roll == "list" or (not roll.startswith("dice apart") and chance.happens(0.12))
    has_balance = mistake in mistakes.OF_THE_BALANCE or chance.happens(0.25)
    return Layout(
        runs=_runs(chance),
        roll=roll,
        one_line=one_line,
        prompt=None if one_line else chance.pick([None, None, None, "same line", "own line"]),
        banner=chance.pick([None, "title", "rules"]),
        counts_games=chance.happens(0.5),
        counts_rolls=not one_line and chance.happens(0.15),
        names_point=not one_line and chance.happens(0.85),
        reminds=not one_line and chance.happens(0.2),
        four_verdicts=chance.happens(0.5),
        verdict_beside_roll=chance.happens(0.15),
        asks_again=not one_line and chance.happens(0.25),
        colours=chance.happens(0.12),
        score=mistake in mistakes.OF_THE_SCORE or chance.happens(0.15),
        bets=chance.pick([(10,), (5,), (5, 10, 20, 25, 50)]) if has_balance else (1,),
        balance=chance.pick([500, 1000, 2000]) if has_balance else None,
        cents=chance.happens(0.3),
        closing=_closing_for(mistake, chance),
        closing_on_one_line=chance.happens(0.25),
        decimals=chance.pick([1, 2, 2, 4]),
        between_games=None if one_line else chance.pick([None, "", "", "-" * 24]),
        shell_prompt=chance.pick([None, None, None, "$ python3 craps.py", r"C:\cs101\lab4> java Craps"]),
    )


def _roll_for(mistake, chance):
    if mistake == "one number from 2 to 12":
        return chance.pick(_TOTALS_ONLY)
    if mistake in mistakes.OF_A_SUM:
        return chance.pick(_FACES_AND_TOTAL)
    return chance.pick(("total", "total", "sum", *_TOTALS_ONLY, *_FACES_AND_TOTAL, *_FACES_ONLY))


def _runs(chance):
    if chance.happens(0.2):
        return tuple(chance.between(15, 30) for _ in range(chance.between(2, 4)))
    return (chance.pick([30, 40, 50, 100, chance.between(30, 120)]),)


def _closing_for(mistake, chance):
    needed = _CLOSING_NEEDED.get(mistake)
    if needed is None and chance.happens(0.35):
        return ()
    chances = {"games": 0.4, "wins": 0.9, "losses": 0.75, "percent": 0.6, "money": 0.25, "average": 0.25}
    return tuple(figure for figure in _CLOSING if figure == needed or chance.happens(chances[figure]))
