"""Rule on someone's count of wins, alone or in a class, and find the usual mistakes that would explain it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from core.checking.levels import FITS, SMALLEST_MISTAKE, WRONG, games_to_catch, games_to_tell_apart
from core.checking.mistakes import mistakes_of
from core.checking.rulings import Ruling
from core.checking.win_count import Count
from core.game.game_rules import USUAL, GameRules
from core.game.rules import chance_of_winning
from core.report.kinds import COUNT, RARITY, Chance
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.stats.binomial import likely_counts, uses_normal_curve
from core.text.formatting import counted

_SHARE_WON = Chance(2)  # some mistakes differ only in the second decimal
_ASK_FOR_PRINTOUT = "Check the program's printout: a few games of rolls and verdicts can prove a mistake."


class Suspect(NamedTuple):
    """A mistake that would explain a count of wins."""

    mistake: str
    chance: Fraction  # of winning a game, in a program with that mistake
    p: float  # the p-value of the count, in such a program


@dataclass(frozen=True)
class Claim:
    """Someone's count of wins, and the ruling on it. It is wrong if its p-value is below `level`."""

    count: Count
    game: GameRules = USUAL
    level: float = WRONG

    @cached_property
    def chance(self) -> Fraction:
        """The share of games that a correct program wins."""
        return chance_of_winning(game=self.game)

    @cached_property
    def p(self) -> float:
        """The two-sided p-value: the chance that a correct program gives a count as unlikely as this one."""
        return self.count.p_value(float(self.chance))

    @property
    def p_is_approximate(self) -> bool:
        """True if the p-value comes from the normal curve."""
        return uses_normal_curve(self.count.games, float(self.chance))

    @property
    def is_unusual(self) -> bool:
        """True if the count is too far off to pass, however long the run and however large the class."""
        return self.p < FITS

    @property
    def _enough_games(self) -> int:
        return games_to_catch(float(self.chance), self.level)

    @property
    def ruling(self) -> Ruling:
        """The one rule for a count. A run that is too short to catch a mistake is never right."""
        if self.p < self.level:
            return Ruling.WRONG
        if self.is_unusual or self.count.games < self._enough_games:
            return Ruling.UNSURE
        return Ruling.RIGHT

    def _fitting(self, least: float) -> list[Suspect]:
        """Return the mistakes under which the count has at least this p-value, best fit first."""
        tried = [
            Suspect(name, share, self.count.p_value(float(share)))
            for name, share in mistakes_of(self.game)
            if self.count.p_value_ceiling(float(share)) >= least
        ]
        return sorted((each for each in tried if each.p >= least), key=lambda each: -each.p)

    @cached_property
    def suspects(self) -> list[Suspect]:
        """The mistakes that explain an unusual count better than the rules do, best fit first."""
        return self._fitting(max(WRONG, self.p)) if self.is_unusual else []

    @cached_property
    def candidates(self) -> list[Fraction]:
        """The shares won, lowest first, by the mistakes that could give this count."""
        fitting = self.suspects if self.is_unusual else self._fitting(FITS)
        return sorted({suspect.chance for suspect in fitting})

    @property
    def games_to_settle(self) -> int | None:
        """The length of run that would settle an unsure ruling, or None for any other."""
        if self.ruling is not Ruling.UNSURE:
            return None
        if not self.is_unusual:
            return self._enough_games
        gap = abs(self.count.wins / self.count.games - self.chance)
        return games_to_catch(float(self.chance), self.level, min(gap, SMALLEST_MISTAKE))

    @property
    def games_needed(self) -> int | None:
        """The games that would settle the ruling, or else tell apart the programs that could give it."""
        if self.ruling is Ruling.UNSURE:
            return self.games_to_settle
        if self.ruling is Ruling.RIGHT:
            pairs = [(self.chance, share) for share in self.candidates]
        else:
            pairs = list(pairwise(self.candidates))
        return max((games_to_tell_apart(*pair) for pair in pairs), default=None)

    @property
    def advice(self) -> str:
        """What the count leaves open, and what would settle it. It is empty if nothing is left open."""
        if self.games_needed is not None:
            games = counted(self.games_needed, "game")
            doubts = {
                Ruling.UNSURE: f"Play {games} or more, and check again.",
                Ruling.RIGHT: f"A small mistake could still hide in it: about {games} would tell.",
                Ruling.WRONG: f"More than one explanation fits, and about {games} would tell them apart.",
            }
            return f"{doubts[self.ruling]} {_ASK_FOR_PRINTOUT}"
        if self.ruling is Ruling.RIGHT:
            return ""
        if self.suspects:
            return f"A mistake that fits is not proved. {_ASK_FOR_PRINTOUT}"
        return f"None of the usual mistakes fits it. {_ASK_FOR_PRINTOUT}"

    @property
    def _doubt(self) -> str:
        return "the count is unusual, but may be luck" if self.is_unusual else "too few games to tell"

    @property
    def headline(self) -> str:
        """The ruling in a few words, with no full stop."""
        rules = "the rules of craps" if self.game.is_usual else "the rules of this game"
        if self.ruling is Ruling.RIGHT:
            return f"Right: that fits {rules}"
        if self.ruling is Ruling.WRONG:
            return f"Wrong: that does not fit {rules}"
        return f"Unsure: {self._doubt}"

    @property
    def _against_expected(self) -> str:
        won = _SHARE_WON.write(self.count.wins / self.count.games)
        return f"{won}, where {_SHARE_WON.write(float(self.chance))} is expected"

    @property
    def feedback(self) -> str:
        """One sentence for the student."""
        if self.ruling is Ruling.RIGHT:
            return "The count fits the rules."
        if self.games_to_settle:
            return f"{self._doubt.capitalize()}: play {counted(self.games_to_settle, 'game')} or more."
        if not self.suspects:
            return f"The program wins {self._against_expected}, and none of the usual mistakes explains that."
        mistake = self.suspects[0].mistake
        cause = mistake[0].lower() + mistake[1:]
        return f"The program wins {self._against_expected}; a mistake that could explain it is that {cause}."

    @property
    def reason(self) -> str:
        """The figures behind the ruling, and what to do next."""
        count = self.count
        low, high = likely_counts(count.games, float(self.chance))
        wins = f"{'About ' if count.is_rounded else ''}{counted(count.wins, 'win')}"
        words = [
            f"{wins} in {counted(count.games, 'game')} is {self._against_expected}.",
            f"A correct program wins from {low:,} to {high:,} in 19 runs of 20.",
            f"Its chance of a count as unlikely as this one is {RARITY.write(self.p)}.",
        ]
        if count.is_rounded:
            words.append(f"That allows for the rounding: {count.fewest:,} to {count.most:,} wins.")
        if self.p_is_approximate:
            words.append("At this size that chance comes from the normal approximation.")
        if not self.game.is_usual:
            words.insert(0, f"This is for {self.game.title}.")
        if self.advice:
            words.append(self.advice)
        return " ".join(words)

    def report(self) -> Report:
        """Return the ruling, with the mistakes that fit."""
        sentences = [f"{self.headline}.", self.reason]
        columns = (
            Column("mistake", "Mistakes that fit"),
            Column("p_win", "Wins", _SHARE_WON),
            Column("p_value", "P-value", RARITY, shown=False),
        )
        return Report(
            "a count of wins",
            Terms(
                f"Checked against {self.game.title}, with fair dice",
                {"wins": self.count.wins, "games": self.count.games, "game": self.game},
            ),
            sentences,
            figures=[
                Figure("p_value", "P-value", RARITY, self.p, shown=False),
                Figure("games_needed", "Games needed", COUNT, self.games_needed, shown=False),
            ],
            grids=[Grid("mistakes", columns, [(name, float(share), p) for name, share, p in self.suspects])],
            more_json=lambda: {
                "method": "normal approximation" if self.p_is_approximate else "exact binomial",
                "rounded": self.count.is_rounded,
                "ruling": self.ruling.value,
                "fits": self.ruling.fits,
                "verdict": " ".join(sentences),
            },
        )
